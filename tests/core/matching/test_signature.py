import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek.datasets.solids import convert_to_mesh, create_box, translate_solid
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.geometry.welding import weld_vertices
from partseek_core.matching.signature import compute_measures, compute_signature_distances, is_similar_size
from tests.support.similar_parts import (
    apply_random_pose,
    create_bar,
    create_bracket,
    create_shaft,
    create_shape_record,
    create_sheet,
    create_washer,
)


def measure_mesh(mesh):
    posed = compute_canonical_pose(validate_mesh(*mesh))
    return compute_measures(weld_vertices(posed.mesh), posed.radius)


def create_open_tube():
    vertices, faces = create_shaft()
    is_side_face = np.ptp(vertices[faces, 2], axis=1) > 0
    return Mesh(vertices, faces[is_side_face])


def create_bar_with_missing_face():
    vertices, faces = create_bar()
    return Mesh(vertices, faces[1:])


@given(st.integers(0, 10**6), st.floats(0, 1))
def test_area_and_volume_are_exact_for_unwelded_and_flipped_faces(seed, flipped_fraction):
    slotted_block = convert_to_mesh(create_box(10, 20, 30) - translate_solid(create_box(2, 4, 100), z=-50))
    vertices, faces = apply_random_pose(slotted_block, seed, distance=1e6)
    is_flipped = np.random.default_rng(seed).random((len(faces), 1)) < flipped_fraction

    measures = measure_mesh(Mesh(vertices, np.where(is_flipped, faces[:, ::-1], faces)))

    assert measures["area"] == pytest.approx(2200 - 16 + 360, rel=1e-5)
    assert measures["volume"] == pytest.approx(6000 - 240, rel=1e-5)


def test_volume_excludes_a_cavity():
    hollow_cube = convert_to_mesh(create_box(10, 10, 10) - translate_solid(create_box(2, 2, 2), z=3))

    assert measure_mesh(hollow_cube)["volume"] == pytest.approx(992)


@pytest.mark.parametrize("create_mesh", [create_open_tube, create_sheet, create_bar_with_missing_face])
def test_volume_of_an_open_surface_is_nan(create_mesh):
    assert np.isnan(measure_mesh(create_mesh())["volume"])


def test_signature_distances_rank_possible_duplicates_and_exclude_other_parts():
    meshes = {
        "bar": create_bar(),
        "coarse mirrored and scaled copy": apply_random_pose(create_bracket(16), scale=-3),
        "washer": create_washer(),
        "longer bracket": create_bracket(length=66),
        "moved copy": apply_random_pose(create_bracket()),
    }
    records = [create_shape_record(mesh) for mesh in meshes.values()]
    signatures = np.array([record.signature for record in records])
    roughness = np.array([record.roughness for record in records])

    distances = compute_signature_distances(create_shape_record(create_bracket()), signatures, roughness)

    ranked = [name for distance, name in sorted(zip(distances, meshes, strict=True)) if np.isfinite(distance)]
    assert ranked == ["moved copy", "coarse mirrored and scaled copy"]


def test_sizes_within_the_minimum_scale_difference_are_similar():
    assert is_similar_size(np.array([0.98, 0.99, 1, 1.01, 1.02])).tolist() == [False, True, True, True, False]
