import numpy as np
import pytest

from partseek_core.geometry import axis_lines
from partseek_core.geometry.face_measures import measure_faces
from partseek_core.geometry.hole_columns import DIAMETER, DIRECTION, POSITION
from partseek_core.geometry.holes import find_holes
from tests.support.machined_parts import (
    DOWN,
    create_box,
    create_cone,
    create_cylinder,
    create_plate,
    cut_shapes,
    fuse_shapes,
    move_randomly,
    read_solid,
)

PLATE = create_plate([], (40, 30, 10))


def create_drill(diameter, depth, x=0):
    return create_cylinder(diameter, depth, (x, 0, 0), DOWN)


# Each hole is: diameter, depth, counterbore diameter and depth, countersink diameter, and whether it is through.
CASES = {
    "through": (cut_shapes(PLATE, create_drill(5, 10)), [[5, 10, 0, 0, 0, 1]]),
    "flat_bottom": (cut_shapes(PLATE, create_drill(5, 6)), [[5, 6, 0, 0, 0, 0]]),
    "drill_point": (
        cut_shapes(PLATE, create_drill(5, 6), create_cone(5, 0, 1.5, (0, 0, -6), DOWN)),
        [[5, 6, 0, 0, 0, 0]],
    ),
    "counterbore": (cut_shapes(PLATE, create_drill(6.6, 10), create_drill(11, 4)), [[6.6, 10, 11, 4, 0, 1]]),
    "blind_counterbore": (cut_shapes(PLATE, create_drill(4, 8), create_drill(8, 3)), [[4, 8, 8, 3, 0, 0]]),
    "countersink": (
        cut_shapes(PLATE, create_drill(5, 10), create_cone(10, 5, 2.5, direction=DOWN)),
        [[5, 10, 0, 0, 10, 1]],
    ),
    "chamfer": (
        cut_shapes(PLATE, create_drill(10, 10), create_cone(11, 10, 0.5, direction=DOWN)),
        [[10, 10, 0, 0, 0, 1]],
    ),
    "inner_groove": (cut_shapes(PLATE, create_drill(8, 10), create_cylinder(10, 2, (0, 0, -6))), [[8, 10, 0, 0, 0, 1]]),
    "clevis": (cut_shapes(PLATE, create_drill(5, 10), create_box((30, 30, 4), (-10, -15, -7))), [[5, 10, 0, 0, 0, 1]]),
    "slit": (cut_shapes(PLATE, create_drill(12, 10), create_box((20, 1, 10), (0, -0.5, -10))), [[12, 10, 0, 0, 0, 1]]),
    "crossing": (
        cut_shapes(PLATE, create_drill(4, 10), create_cylinder(6, 40, (-20, 0, -5), (1, 0, 0))),
        [[4, 10, 0, 0, 0, 1], [6, 40, 0, 0, 0, 1]],
    ),
    "opposite_blind": (
        cut_shapes(PLATE, create_drill(5, 4), create_cylinder(5, 4, (0, 0, -10))),
        [[5, 4, 0, 0, 0, 0]] * 2,
    ),
    "off_centre_in_a_rim": (
        cut_shapes(create_cylinder(130, 10), create_cylinder(3, 32, (70, 42, 5), (-1, 0, 0))),
        [[3, np.sqrt(65**2 - 40.5**2) - 38, 0, 0, 0, 0]],
    ),
    "boss": (fuse_shapes(PLATE, create_cylinder(8, 5)), []),
    "slot": (
        cut_shapes(PLATE, create_drill(6, 10), create_drill(6, 10, 10), create_box((10, 6, 10), (0, -3, -10))),
        [],
    ),
    "ring_groove": (cut_shapes(PLATE, cut_shapes(create_drill(20, 2), create_drill(16, 2))), []),
    "void": (cut_shapes(PLATE, create_cylinder(5, 4, (0, 0, -7))), []),
}


def extract_holes(shape, file_type, step_degrees=12):
    solid = read_solid(shape, file_type, step_degrees)
    return find_holes(solid, measure_faces(solid.mesh, solid.surfaces))


@pytest.mark.parametrize(("file_type", "step_degrees"), [("step", None), ("stl", 5), ("stl", 25)])
@pytest.mark.parametrize("name", CASES)
def test_holes_are_described_in_any_pose(name, file_type, step_degrees):
    shape, expected = CASES[name]
    holes = extract_holes(move_randomly(shape, len(name)), file_type, step_degrees)
    assert holes[:, DIAMETER:] == pytest.approx(np.reshape(expected, (-1, 6)), abs=0.03 if "rim" in name else 2e-3)


@pytest.mark.parametrize("name", ["flat_bottom", "counterbore", "countersink"])
def test_hole_starts_at_its_entry_and_points_into_the_material(name):
    (hole,) = extract_holes(CASES[name][0], "step")
    assert hole[POSITION] == pytest.approx([0, 0, 0], abs=1e-6)
    assert hole[DIRECTION] == pytest.approx(DOWN)


def test_blind_holes_are_recognised_when_only_small_faces_are_intersected(monkeypatch):
    monkeypatch.setattr(axis_lines, "_MAX_INTERSECTION_TESTS", 0)
    shape, expected = CASES["opposite_blind"]
    assert extract_holes(shape, "step")[:, DIAMETER:] == pytest.approx(np.array(expected))
