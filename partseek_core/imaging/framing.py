"""Normalisation of a sketch's position, scale and orientation to match the rendered views."""

from collections.abc import Sequence

import cv2
import numpy as np

from partseek_core.rendering.cameras import VIEW_MARGIN, VIEW_SIZE
from partseek_core.utils.errors import InputError

STROKE_GRID_SIZE = 256  # pixels along each side of the grid on which strokes are sampled
_MIN_STROKE_SPAN = 1e-9  # in the strokes' unit
_MIN_SKEW_DEGREES = 12
_NO_LINES_MESSAGE = "the sketch is blank: no stroke has two distinct points; draw the part's outline"


def draw_points(points: np.ndarray, size: int = VIEW_SIZE) -> np.ndarray:
    """Return a (size, size) boolean image of the (n, 2) x, y `points`, centred and scaled to fit the view margin."""
    lower = points.min(axis=0)
    upper = points.max(axis=0)
    scale = size * (1 - 2 * VIEW_MARGIN) / max((upper - lower).max(), 1e-6)
    columns, rows = ((points - (lower + upper) / 2) * scale + (size - 1) / 2).astype(int).T
    image = np.zeros((size, size), bool)
    image[rows, columns] = True
    return image


def sample_strokes(strokes: Sequence[np.ndarray]) -> np.ndarray:
    """Return (n, 2) float32 x, y points along `strokes`, which are (m, 2) polylines in any unit.

    The points are the pixels that the strokes cover on a fixed grid. Whatever the length of the segments, there are
    at most `STROKE_GRID_SIZE ** 2` points, and time and memory are linear in the number of vertices.
    """
    vertices = np.concatenate([*strokes, np.empty((0, 2))])
    if not len(vertices):
        raise InputError(_NO_LINES_MESSAGE)
    origin = vertices.min(axis=0)
    span = (vertices.max(axis=0) - origin).max()
    if not span > _MIN_STROKE_SPAN:  # also true for NaN
        raise InputError(_NO_LINES_MESSAGE)

    polylines = [np.rint((stroke - origin) / span * (STROKE_GRID_SIZE - 1)).astype(np.int32) for stroke in strokes]
    grid = cv2.polylines(np.zeros((STROKE_GRID_SIZE, STROKE_GRID_SIZE), np.uint8), polylines, False, 1)
    points = cv2.findNonZero(grid)
    if points is None:  # a stroke of one vertex draws nothing
        raise InputError(_NO_LINES_MESSAGE)
    return points.reshape(-1, 2).astype(np.float32)


def compute_skew(points: np.ndarray) -> float:
    """Return the angle for `rotate_points` that aligns the minimum-area rectangle of `points` with the axes.

    `points` is (n, 2) float32. The angle is between -45 and 45 degrees, and 0 if the points are nearly aligned.
    """
    *_, rectangle_degrees = cv2.minAreaRect(points)
    degrees = (rectangle_degrees + 45) % 90 - 45
    return degrees if abs(degrees) >= _MIN_SKEW_DEGREES else 0.0


def rotate_points(points: np.ndarray, degrees: float) -> np.ndarray:
    """Rotate the (n, 2) x, y `points` about the origin, anticlockwise as displayed with y pointing down."""
    rotation = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    return points @ rotation.T.astype(np.float32)


def generate_orientations(images: np.ndarray) -> np.ndarray:
    """Return the (..., 8, size, size) orientations of the (..., size, size) `images`.

    Orientation `2 * k` is rotated anticlockwise by `k` right angles, and `2 * k + 1` is its left-right mirror image.
    """
    orientations = []
    for right_angles in range(4):
        rotated = np.rot90(images, right_angles, axes=(-2, -1))
        orientations += [rotated, rotated[..., ::-1]]
    return np.stack(orientations, axis=-3)


def undo_orientation(image: np.ndarray, orientation_index: int) -> np.ndarray:
    """Apply to `image` the inverse of the transform that `generate_orientations` uses at `orientation_index`."""
    right_angles, is_mirrored = divmod(orientation_index, 2)
    if is_mirrored:
        image = image[:, ::-1]
    return np.ascontiguousarray(np.rot90(image, -right_angles))
