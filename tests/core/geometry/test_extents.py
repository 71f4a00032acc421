import numpy as np
import pytest

from partseek_core.features.encoders import get_packaged_encoders, use_packaged_weights
from partseek_core.features.part import PartModel
from partseek_core.features.registry import run_extractors
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.storage.manifest import FeatureConfig
from tests.support.machined_parts import (
    create_box,
    create_cone,
    create_cylinder,
    create_sphere,
    create_torus,
    cut_shapes,
    fuse_shapes,
    move_randomly,
    read_model,
)

SHAPES = {
    "shaft": (create_cylinder(32, 200), [32, 32, 200]),
    "disc": (create_cylinder(90, 3), [3, 90, 90]),
    "cone": (create_cone(30, 0, 70), [30, 30, 70]),
    "sphere": (create_sphere(25), [25, 25, 25]),
    "ring": (create_torus(20, 3), [6, 46, 46]),
    "shaft_with_flat": (cut_shapes(create_cylinder(20, 80), create_box((5, 20, 80), (8, -10, 0))), [18, 20, 80]),
    "ball_pin": (fuse_shapes(create_cylinder(8, 40), create_sphere(14)), [14, 14, 47]),
}


def extract_measures(shape):
    document = read_model(shape, "step")
    config = use_packaged_weights(FeatureConfig())
    posed = compute_canonical_pose(document.mesh)
    part = PartModel(posed, config, get_packaged_encoders(config), source_mesh=document.mesh, brep=document.brep)
    return run_extractors(part, ["pose", "measures"])


@pytest.mark.parametrize("name", SHAPES)
def test_size_of_an_exact_model_is_exact_in_any_pose(name):
    shape, expected = SHAPES[name]
    for seed in range(2):
        assert sorted(extract_measures(move_randomly(shape, seed))["size"]) == pytest.approx(expected, abs=1e-3)


def test_area_and_volume_of_an_exact_model_are_exact():
    columns = extract_measures(move_randomly(create_cylinder(32, 200), 0))
    assert columns["area"] == pytest.approx(np.pi * (32 * 200 + 2 * 16**2), rel=1e-6)
    assert columns["volume"] == pytest.approx(np.pi * 16**2 * 200, rel=1e-6)
