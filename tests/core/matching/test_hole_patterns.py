import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from partseek_core.geometry import hole_columns
from partseek_core.matching.hole_patterns import ANY_DIAMETER, HoleIndex

PATTERN = np.array([[-30, -18, 4.2], [28, -21, 4.2], [33, 14, 4.2], [-4, 24, 6]])
SQUARE = np.array([[0, 0, 5], [40, 0, 5], [40, 40, 5], [0, 40, 5]], float)


def create_holes(pattern, **columns):
    holes = np.zeros((len(pattern), hole_columns.HOLE_COLUMN_COUNT))
    holes[:, :2] = pattern[:, :2]
    defaults = {"diameter": pattern[:, 2], "direction": (0, 0, -1), "depth": 10, "is_through": 1}
    for name, value in (defaults | columns).items():
        holes[:, getattr(hole_columns, name.upper())] = value
    return holes


def find_rows(parts, pattern, tolerance=0.1):
    holes = np.concatenate(parts)
    rotation = Rotation.random(rng=0)
    holes[:, hole_columns.POSITION] = rotation.apply(holes[:, hole_columns.POSITION]) + 500
    holes[:, hole_columns.DIRECTION] = rotation.apply(holes[:, hole_columns.DIRECTION])
    index = HoleIndex(holes, np.cumsum([0, *map(len, parts)]))
    return index.match_pattern(pattern, tolerance, index.find_candidates(pattern, tolerance)).rows.tolist()


def test_pattern_is_found_mirrored_and_among_other_holes():
    others = np.random.default_rng(0).uniform([-50, -50, 4.2], [50, 50, 4.2], (20, 3))
    parts = [create_holes(holes) for holes in (PATTERN * [-1, 1, 1], others, np.vstack([others, PATTERN]), PATTERN[:3])]
    assert find_rows(parts, PATTERN) == [0, 2]


@pytest.mark.parametrize("seed", range(20))
def test_pattern_is_found_when_every_hole_is_off_by_nearly_the_tolerance(seed):
    angles = np.random.default_rng(seed).uniform(0, 2 * np.pi, len(PATTERN))
    errors = 0.098 * np.column_stack([np.cos(angles), np.sin(angles), np.cos(angles)])
    assert find_rows([create_holes(PATTERN + errors)], PATTERN) == [0]


@pytest.mark.parametrize("change", [[1.004, 1.004, 1], [1, 1, 1.03]], ids=["pitch", "diameter"])
def test_pattern_beyond_the_tolerance_is_found_only_with_a_wider_one(change):
    parts = [create_holes(SQUARE * change)]
    assert find_rows(parts, SQUARE) == []
    assert find_rows(parts, SQUARE, 0.2) == [0]


def test_diameters_can_be_ignored():
    pattern = SQUARE.copy()
    pattern[:, 2] = ANY_DIAMETER
    assert find_rows([create_holes(SQUARE, diameter=[3, 4, 5, 9])], pattern) == [0]


def test_counterbore_matches_a_diameter():
    assert find_rows([create_holes(SQUARE, diameter=3, counterbore_diameter=5)], SQUARE) == [0]


def test_holes_in_different_walls_are_no_pattern():
    holes = create_holes(SQUARE)
    holes[3, 2] = 50
    assert find_rows([holes], SQUARE) == []


def test_pattern_is_found_in_each_of_two_walls():
    far_wall = create_holes(SQUARE[:3])
    far_wall[:, 2] = 50
    assert find_rows([np.vstack([far_wall, create_holes(SQUARE), far_wall])], SQUARE) == [0]


def test_blind_holes_from_opposite_sides_are_no_pattern():
    holes = create_holes(SQUARE, is_through=0)
    holes[3, 2] = -15
    holes[3, hole_columns.DIRECTION] *= -1
    assert find_rows([holes], SQUARE) == []


def test_part_with_a_histogram_is_searched():
    grid = np.array([[10 * x, 10 * y, 5] for x in range(40) for y in range(40)], float)
    assert find_rows([create_holes(grid)], SQUARE) == [0]
    assert find_rows([create_holes(grid)], SQUARE * [1.05, 1, 1]) == []


def test_single_hole_matches_by_diameter():
    assert find_rows([create_holes(SQUARE), create_holes(PATTERN), create_holes(PATTERN[:0])], PATTERN[3:]) == [1]
