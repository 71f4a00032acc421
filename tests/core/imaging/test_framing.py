import cv2
import numpy as np
import pytest

from partseek_core.imaging.framing import STROKE_GRID_SIZE, compute_skew, rotate_points, sample_strokes
from partseek_core.utils.errors import InputError

# The limits of a query.
MAX_STROKES = 10_000
MAX_VERTICES_PER_STROKE = 20_000


@pytest.mark.parametrize("degrees", [-40, -20, 25, 60])
def test_rotating_by_the_skew_aligns_a_rectangle_with_the_axes(degrees):
    corners = cv2.boxPoints(((0, 0), (100, 20), degrees))

    aligned_corners = rotate_points(corners, compute_skew(corners))

    assert sorted(np.ptp(aligned_corners, axis=0)) == pytest.approx([20, 100], abs=0.01)


def test_segment_is_sampled_once_per_grid_column():
    points = sample_strokes([np.array([(-5e8, 7), (5e8, 7)])])

    assert points.tolist() == [[column, 0] for column in range(STROKE_GRID_SIZE)]


def test_point_count_is_bounded_for_long_zigzag_segments():
    zigzag = np.random.default_rng(0).uniform(-1e9, 1e9, (MAX_VERTICES_PER_STROKE, 2))
    zigzag[0::2, 0] = -1e9
    zigzag[1::2, 0] = 1e9

    assert len(sample_strokes([zigzag] * 5)) <= STROKE_GRID_SIZE**2


def test_point_count_does_not_grow_with_the_stroke_count():
    zigzag = np.array([(index % 2 * 100, index * 5) for index in range(20)])

    np.testing.assert_array_equal(sample_strokes([zigzag] * MAX_STROKES), sample_strokes([zigzag]))


@pytest.mark.parametrize(
    "polylines",
    [[], [[(3, 4)]], [[(3, 4), (3, 4)]], [[(0, 0)], [(50, 20)]]],
    ids=["no strokes", "one dot", "zero length", "separate dots"],
)
def test_strokes_without_a_line_are_rejected(polylines):
    with pytest.raises(InputError, match="the sketch is blank"):
        sample_strokes([np.array(polyline) for polyline in polylines])
