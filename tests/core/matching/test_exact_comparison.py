import numpy as np
import pytest

from partseek_core.formats.registry import READERS
from partseek_core.geometry.solid import build_solid
from partseek_core.matching.comparison import compare_solids, measure_near_shapes
from partseek_core.matching.differences import describe_differences
from partseek_core.matching.registration import transform_points
from partseek_core.matching.shape import Shape
from tests.support import machined_parts
from tests.support.exact_parts import (
    create_block,
    create_bushing,
    create_o_ring,
    create_plate,
    create_prism,
    create_rod,
    create_sphere,
    create_stepped_shaft,
    cut_shapes,
    move_randomly,
    read_solid,
)

FILE_TYPES = ["step", "stl"]


def compare_models(first, second, file_type="step", scale=1.0, **options):
    """Compare `first` as STEP with `second` in another pose as `file_type`."""
    return compare_solids(read_solid(first), read_solid(move_randomly(second, 1, scale), file_type), **options)


@pytest.mark.parametrize("file_type", FILE_TYPES)
@pytest.mark.parametrize(
    "create_part", [create_plate, create_bushing, create_stepped_shaft, create_sphere, create_o_ring]
)
def test_part_is_the_same_in_another_pose(create_part, file_type):
    comparison = compare_models(create_part(), create_part(), file_type)

    assert (comparison.relation, describe_differences(comparison)) == ("same", [])
    assert comparison.max_deviation_mm <= 0.02


@pytest.mark.parametrize(
    ("scale", "relation", "expected"), [(-1, "mirror", ["mirror image"]), (2.5, "scaled", ["scaled by 2.5"])]
)
def test_mirrored_and_scaled_copies_are_recognised(scale, relation, expected):
    comparison = compare_models(create_plate(), create_plate(), scale=scale)

    assert (comparison.relation, describe_differences(comparison)) == (relation, expected)


@pytest.mark.parametrize("file_type", FILE_TYPES)
@pytest.mark.parametrize(
    ("create_part", "change", "deviation", "expected"),
    [
        (create_plate, {"diameter": 9.2}, 0.1, "hole Ø9.0 → Ø9.2 (4\u00d7)"),
        (create_plate, {"extra_hole": 6.6}, 4, "hole Ø6.6 added"),
        (create_plate, {"pin": (31, 12)}, 1, "hole Ø5 moved 1 mm"),
        (create_plate, {"length": 84}, 4, "length 80 → 84"),
        (create_plate, {"length": 80.03}, 0.03, "length 80.00 → 80.03"),
        (create_plate, {"chamfer": 2}, 2**0.5, "chamfer 2 added"),
        (create_plate, {"fillet": 3}, 3 * (2**0.5 - 1), "fillet R3 added"),
        (create_plate, {"pocket_depth": 2.5}, 0.5, "face moved 0.5 mm"),
        (create_bushing, {"bore": 20.05}, 0.025, "hole Ø20.00 → Ø20.05"),
        (create_bushing, {"chamfer": 1}, 0.5**0.5, "chamfer 1 added"),
        (create_stepped_shaft, {"journal": 24.5}, 0.25, "diameter Ø25.0 → Ø24.5"),
    ],
)
def test_edit_is_measured_and_described(create_part, change, deviation, expected, file_type):
    comparison = compare_models(create_part(), create_part(**change), file_type)

    assert comparison.relation == "different"
    assert comparison.max_deviation_mm == pytest.approx(deviation, rel=0.1)
    assert describe_differences(comparison) == [expected]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"fillet": 2}, {"fillet": 3}, "fillet R2 → R3"),
        ({"chamfer": 1}, {"chamfer": 2}, "chamfer 1 → 2"),
        ({"chamfer": 1}, {}, "chamfer 1 removed"),
        ({"extra_hole": 3}, {}, "hole Ø3 removed"),
    ],
)
def test_changed_or_removed_feature_is_described(before, after, expected):
    assert describe_differences(compare_models(create_plate(**before), create_plate(**after))) == [expected]


def test_unrecognised_change_is_described_by_its_size_and_position():
    notched = cut_shapes(create_plate(), create_block((6, 4, 3), (44, 20, 5)))

    comparison = compare_solids(read_solid(create_plate()), read_solid(notched))

    assert describe_differences(comparison) == ["region 6 \u00d7 4 \u00d7 3 at (47, 22, 6.5) differs by up to 3 mm"]


@pytest.mark.parametrize("side_count", [12, 48])
def test_exact_prism_is_not_a_cylinder(side_count):
    assert compare_models(create_rod(40, 30), create_prism(side_count, 40, 30)).relation == "different"


def test_exact_prism_is_the_same_as_its_mesh():
    assert compare_models(create_prism(12, 40, 30), create_prism(12, 40, 30), "stl").relation == "same"


@pytest.mark.parametrize(("create_part", "size"), [(create_sphere, 40.06), (create_o_ring, 4.06)])
def test_doubly_curved_part_of_another_size_is_different(create_part, size):
    assert compare_models(create_part(), create_part(size)).relation == "different"


def test_hole_in_a_thin_shim_is_found():
    shim = create_block((100, 60, 0.03))

    assert compare_models(shim, cut_shapes(shim, create_rod(1, 1, (37, 21, 0)))).relation == "different"


@pytest.mark.parametrize(("tolerance_mm", "expected"), [(0.14, "different"), (0.16, "same")])
def test_tolerance_decides_the_relation(tolerance_mm, expected):
    assert compare_models(create_bushing(), create_bushing(20.3), tolerance_mm=tolerance_mm).relation == expected


def test_transform_maps_the_first_file_onto_the_second():
    first, second = read_solid(create_plate()), read_solid(move_randomly(create_plate(extra_hole=4), 1))

    moved = transform_points(compare_solids(first, second).transform, np.array([[0.0, 0, 0], [80, 50, 8]]))

    assert np.linalg.norm(second.mesh.vertices[:, None] - moved, axis=2).min(axis=0).max() < 0.002


def test_only_the_vertices_of_changed_faces_deviate():
    second = read_solid(create_plate(length=84))

    deviations = compare_solids(read_solid(create_plate()), second).second_deviations.vertices

    assert deviations == pytest.approx(np.where(second.mesh.vertices[:, 0] > 83, 4, 0), abs=0.002)


@pytest.mark.parametrize(("has_flat", "expected"), [(True, "same"), (False, "different")])
def test_flat_within_the_chord_error_of_a_mesh_is_found(has_flat, expected):
    shaft = machined_parts.create_cylinder(100, 50)
    flattened = cut_shapes(shaft, machined_parts.create_box((5, 50, 50), (49.8, -25, 0)))
    mesh = READERS["stl"].parse(machined_parts.export_stl(flattened if has_flat else shaft)).mesh

    assert compare_solids(read_solid(flattened), build_solid(mesh, None)).relation == expected


def test_near_comparison_admits_an_added_chamfer():
    first, second = (Shape(read_solid(create_bushing(chamfer=size))) for size in (0, 0.5))

    assert describe_differences(measure_near_shapes(first, second, 0.02, 0.6)) == ["chamfer 0.5 added"]


def test_two_sizes_of_a_nut_are_aligned_on_their_axes():
    small, large = (
        cut_shapes(create_prism(6, width, height), create_rod(bore, height))
        for width, height, bore in [(6.35, 2.4, 3), (18.48, 8.4, 10)]
    )

    differences = describe_differences(compare_models(small, large))

    assert "height 2.4 → 8.4" in differences
