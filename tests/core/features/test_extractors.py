"""The contract that every registered extractor meets."""

from contextlib import nullcontext

import numpy as np
import pytest

from partseek.datasets.vault import generate_part
from partseek_core.features.encoders import Encoders, list_packaged_weights
from partseek_core.features.registry import EXTRACTORS, run_extractors
from partseek_core.storage.columns import pack_columns, stack_rows, unpack_columns
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.errors import StoreError
from tests.support.deep_model import use_model_directory, write_random_model
from tests.support.documents import create_part_model


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.deep if name == "appearance" else ()) for name in EXTRACTORS]
)
def extract_row(request, tmp_path):
    """The extractor, and a function that returns its row for a generated part."""
    is_deep = request.param == "appearance"

    def extract(family):
        part = create_part_model(generate_part(family, 0), encoder="deep" if is_deep else "default")
        return run_extractors(part, [request.param])

    with use_model_directory(write_random_model(tmp_path)) if is_deep else nullcontext():
        yield EXTRACTORS[request.param], extract


def test_extractor_returns_its_declared_columns(extract_row):
    extractor, extract = extract_row

    assert set(extract("flange")) == set(extractor.columns)


def test_extractor_is_deterministic(extract_row):
    _, extract = extract_row

    np.testing.assert_equal(extract("flange"), extract("flange"))


def test_rows_of_different_parts_survive_storage(extract_row):
    extractor, extract = extract_row
    rows = [extract("flange"), extract("shaft")]

    columns = unpack_columns(pack_columns(stack_rows(rows, extractor.variable_length_columns)))

    np.testing.assert_equal([{name: column[index] for name, column in columns.items()} for index in range(2)], rows)


def test_no_two_extractors_share_a_column():
    columns = [column for extractor in EXTRACTORS.values() for column in extractor.columns]

    assert len(columns) == len(set(columns))


def test_weights_of_another_revision_are_rejected():
    config = FeatureConfig(line_revision="1-000000000000")

    with pytest.raises(StoreError, match="encoder revision 1-000000000000"):
        Encoders(config, list_packaged_weights(config)).line  # noqa: B018 - the property loads the encoder
