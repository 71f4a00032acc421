import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek.datasets.families import FAMILIES
from partseek.datasets.solids import convert_to_mesh, create_cylinder, create_through_hole, translate_solid
from partseek.datasets.vault import generate_part
from partseek_core.geometry.mesh import Mesh
from partseek_core.matching.comparison import match_shapes
from partseek_core.matching.stored import is_proven_same
from tests.support.similar_parts import (
    apply_random_pose,
    create_ball,
    create_bar,
    create_bracket,
    create_cube,
    create_flange,
    create_folded_plate,
    create_panel,
    create_perforated_plate,
    create_preview_shape,
    create_screw,
    create_shaft,
    create_shape,
    create_sheet,
    create_washer,
)

CHIRAL_PARTS = [create_bracket, create_flange, create_cube]
ACHIRAL_PARTS = [create_panel, create_screw, create_washer]
SIDE_COUNTS = [16, 25, 96]

families = st.sampled_from(sorted(FAMILIES))
seeds = st.integers(0, 10**6)


def classify_meshes(first, second, create=create_shape):
    """Classify a pair of meshes, and check that their order does not matter."""
    shapes = create(first), create(second)
    forward, backward = (match and match.kind for match in (match_shapes(*shapes), match_shapes(*shapes[::-1])))
    assert forward == backward
    return forward


@pytest.mark.parametrize("sides", SIDE_COUNTS)
@pytest.mark.parametrize("create_part", CHIRAL_PARTS)
@pytest.mark.parametrize(("scale", "expected"), [(1, "same"), (-1, "mirror"), (1.1, "scaled"), (-2, None)])
def test_chiral_part_is_classified_in_any_pose_and_tessellation(create_part, sides, scale, expected):
    assert classify_meshes(create_part(), apply_random_pose(create_part(sides), sides, scale)) == expected


@pytest.mark.parametrize("sides", SIDE_COUNTS)
@pytest.mark.parametrize("create_part", ACHIRAL_PARTS)
@pytest.mark.parametrize(("scale", "expected"), [(1, "same"), (-1, "same"), (1.1, "scaled"), (-2, "scaled")])
def test_achiral_part_is_classified_in_any_pose_and_tessellation(create_part, sides, scale, expected):
    assert classify_meshes(create_part(), apply_random_pose(create_part(sides), sides, scale)) == expected


@pytest.mark.parametrize(
    ("create_part", "change"),
    [
        (create_bracket, {"hole": 4.25}),
        (create_bracket, {"length": 60.3}),
        (create_panel, {"hole_x": 101}),
        (create_panel, {"hole_radius": 2}),
        (create_panel, {"thickness": 2.1}),
        (create_flange, {"pin_angle": 22}),
        (create_screw, {"turns": 17}),
        (create_screw, {"length": 40.5}),
        (create_washer, {"bore_radius": 5.5}),
        (create_cube, {"hole_depth": 3.3}),
        (create_ball, {"angle": 65}),
        (create_sheet, {"hole_x": 11}),
        (create_bar, {"length": 100.5}),
        (create_shaft, {"length": 101}),
        (create_folded_plate, {"rise": 11}),
        (create_perforated_plate, {"hole_x": 2}),
    ],
)
def test_part_with_one_small_change_is_unrelated(create_part, change):
    assert classify_meshes(create_part(), apply_random_pose(create_part(**change))) is None


def test_decimated_previews_of_one_part_match():
    finer = apply_random_pose(create_perforated_plate(200))

    assert classify_meshes(create_perforated_plate(), finer, create_preview_shape) == "same"


def test_decimated_previews_of_different_parts_do_not_match():
    longer_thread = apply_random_pose(create_screw(300, turns=19))

    assert classify_meshes(create_screw(300), longer_thread, create_preview_shape) is None


@pytest.mark.parametrize(("create", "expected"), [(create_shape, True), (create_preview_shape, False)])
def test_only_full_geometry_proves_a_match(create, expected):
    assert is_proven_same(create_shape(create_bracket()), create(create_bracket())) == expected


@pytest.mark.parametrize("angle", [0, 360 / 32])
@pytest.mark.parametrize(("bore", "expected"), [(20, "same"), (20.1, None), (21, None)])
def test_coarse_tessellation_does_not_hide_another_bore(bore, expected, angle):
    first = create_cylinder(15, 40, 16) - create_through_hole(10, 16)
    second = create_cylinder(15, 40, 16) - create_through_hole(bore / 2, 16).rotate((0, 0, angle))

    assert classify_meshes(convert_to_mesh(first), apply_random_pose(convert_to_mesh(second))) == expected


@given(seeds)
def test_ball_with_holes_matches_itself_in_any_pose(seed):
    assert classify_meshes(create_ball(), apply_random_pose(create_ball(), seed)) == "same"


def test_faces_between_equal_vertices_are_compared():
    corners = np.array([[0, 0, 0], [50, 0, 0], [60, 30, 0.4], [0, 40, 0]])
    first, second = (Mesh(corners, np.array(faces)) for faces in ([[0, 1, 2], [0, 2, 3]], [[0, 1, 3], [1, 2, 3]]))

    assert classify_meshes(first, second) is None


@pytest.mark.parametrize(
    ("sides", "scale", "expected"), [(16, 1, "same"), (25, -1, "same"), (96, 1, "same"), (32, -2, "scaled")]
)
def test_open_sheet_is_classified_in_any_pose(sides, scale, expected):
    assert classify_meshes(create_sheet(), apply_random_pose(create_sheet(sides), sides, scale)) == expected


@pytest.mark.xfail(strict=True, reason="registration cannot refine the scale of a flat sheet within its plane")
def test_scaled_open_sheet_is_recognised_in_another_tessellation():
    assert classify_meshes(create_sheet(), apply_random_pose(create_sheet(16), 0, 2)) == "scaled"


def test_hole_in_an_open_sheet_is_found():
    vertices, faces = convert_to_mesh(create_cylinder(30, 1) - translate_solid(create_through_hole(0.5), 11, 7))
    pierced = Mesh(vertices, faces[(vertices[faces, 2] == 0).all(axis=1)])
    vertices, faces = convert_to_mesh(create_cylinder(30, 1))

    assert classify_meshes(pierced, Mesh(vertices, faces[(vertices[faces, 2] == 0).all(axis=1)])) is None


def test_models_in_metres_are_not_all_the_same():
    first, second = (apply_random_pose(create_bracket(hole=hole), scale=0.001, distance=0) for hole in (4, 5))

    assert classify_meshes(first, second) is None


@given(families, seeds)
def test_generated_part_matches_itself_far_from_the_origin(family, seed):
    part = generate_part(family, seed)

    assert classify_meshes(part, apply_random_pose(part, seed, distance=1e6)) == "same"


@given(families, seeds)
def test_generated_part_matches_its_mirror_image(family, seed):
    part = generate_part(family, seed)

    assert classify_meshes(part, apply_random_pose(part, seed, scale=-1)) in ("same", "mirror")


@given(families, seeds)
def test_generated_part_does_not_match_a_stretched_copy(family, seed):
    part = generate_part(family, seed)
    stretched = Mesh(part.vertices * (1, 1.03, 1.06), part.faces)

    assert classify_meshes(part, apply_random_pose(stretched, seed)) is None


@pytest.mark.parametrize(("declared_unit", "expected"), [(1, "scaled"), (25.4, "same")])
def test_sizes_are_compared_in_millimetres(declared_unit, expected):
    in_inches = create_shape(apply_random_pose(create_bracket(), scale=1 / 25.4), declared_unit)

    assert match_shapes(in_inches, create_shape(create_bracket())).kind == expected
