"""A part thinner than the welding grid loses all its faces when it is welded."""

import pytest

from partseek.datasets.solids import convert_to_mesh, create_box
from partseek_core.features.registry import run_extractors
from partseek_core.matching.shape import Shape
from tests.support.documents import create_part_model


@pytest.fixture(scope="module")
def wire_columns():
    return run_extractors(create_part_model(convert_to_mesh(create_box(1e6, 1, 1))), ["measures", "preview"])


def test_part_with_an_empty_preview_is_measured(wire_columns):
    assert wire_columns["area"] == pytest.approx(4e6, rel=1e-3)


def test_empty_preview_has_no_shape(wire_columns):
    assert Shape.from_preview(wire_columns["preview"], wire_columns["radius"]) is None
