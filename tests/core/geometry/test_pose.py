import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from partseek.datasets.families import FAMILIES
from partseek.datasets.solids import convert_to_mesh, create_box, create_cylinder, translate_solid
from partseek.datasets.vault import generate_part
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.utils.errors import InputError
from tests.support.helpers import transform_randomly

families = st.sampled_from(sorted(FAMILIES))
seeds = st.integers(0, 1000)


def test_largest_perpendicular_planes_define_the_axes():
    plate_with_pin = convert_to_mesh(create_box(5, 3, 1) + translate_solid(create_cylinder(0.4, 3), 1, 0.5))

    axes = compute_canonical_pose(plate_with_pin).axes

    assert np.abs(axes) == pytest.approx(np.array([[0, 0, 1], [0, 1, 0], [1, 0, 0]]), abs=1e-6)


def test_size_is_in_the_unit_of_the_file():
    assert compute_canonical_pose(convert_to_mesh(create_box(50, 30, 6))).size == pytest.approx([6, 30, 50])


@given(families, seeds)
def test_pose_is_invariant_to_rotation_translation_and_scale(family, seed):
    part = generate_part(family, seed)

    expected = compute_canonical_pose(part).mesh.vertices
    actual = compute_canonical_pose(transform_randomly(part, seed)).mesh.vertices

    # The sign of an axis is arbitrary if the part is symmetric along it.
    np.testing.assert_allclose(np.abs(actual), np.abs(expected), rtol=0, atol=2e-3)


@given(families, seeds)
def test_pose_never_mirrors_a_part(family, seed):
    posed = compute_canonical_pose(transform_randomly(generate_part(family, seed), seed))

    assert np.linalg.det(posed.axes) == pytest.approx(1)


@given(seeds)
def test_asymmetric_part_without_planes_has_a_unique_pose(seed):
    sphere = trimesh.creation.icosphere(3)
    vertices = sphere.vertices * [3, 2, 1] + 0.3 * np.roll(sphere.vertices, 1, axis=1) ** 2 + 0.5 * sphere.vertices**2
    part = Mesh(np.array(vertices), np.array(sphere.faces, np.int32))

    expected = compute_canonical_pose(part).mesh.vertices
    actual = compute_canonical_pose(transform_randomly(part, seed)).mesh.vertices

    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-3)


def test_mesh_without_area_is_rejected():
    with pytest.raises(InputError, match="no area"):
        compute_canonical_pose(Mesh(np.zeros((3, 3)), np.array([[0, 1, 2]], np.int32)))
