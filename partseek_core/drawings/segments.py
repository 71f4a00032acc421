"""Operations on straight segments, in arrays of shape (n, 2, 2), and the limit on their number."""

import numpy as np

from partseek_core.drawings.sheet import Box
from partseek_core.utils.errors import TooLargeError

MAX_SEGMENTS = 5_000_000


def check_segment_count(segment_count: int) -> None:
    """Raise `TooLargeError` if `segment_count` exceeds `MAX_SEGMENTS`."""
    if segment_count > MAX_SEGMENTS:
        raise TooLargeError(
            f"the drawing's curves exceed the limit of {MAX_SEGMENTS:,} segments; export only the part's views"
        )


def split_polyline(points: np.ndarray) -> np.ndarray:
    """Return the segments of the polyline through the (n, 2) `points`."""
    return np.concatenate([points[:-1], points[1:]], axis=1).reshape(-1, 2, 2)


def transform_points(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Apply the affine (3, 2) `matrix`, whose last row is the translation, to the (..., 2) `points`."""
    return (points.reshape(-1, 2) @ matrix[:2] + matrix[2]).reshape(points.shape)


def compute_box(points: np.ndarray) -> Box:
    """Return the bounding box of the (n, 2) `points`."""
    left, top = points.min(axis=0).tolist()
    right, bottom = points.max(axis=0).tolist()
    return (left, top, right, bottom)


def clip_segments(segments: np.ndarray, box: Box) -> np.ndarray:
    """Return the parts of `segments` that lie inside `box`, by the Liang-Barsky algorithm."""
    if ((segments >= box[:2]) & (segments <= box[2:])).all():
        return segments
    starts = segments[:, 0]
    directions = segments[:, 1] - starts
    # A segment parallel to an edge gives infinite parameters, or NaN if it lies on the edge; fmax and fmin skip NaN.
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = (np.reshape(box, (2, 1, 2)) - starts) / directions
    entries = np.fmax.reduce(crossings.min(axis=0), axis=1, initial=0)
    exits = np.fmin.reduce(crossings.max(axis=0), axis=1, initial=1)
    is_inside = entries < exits
    parameters = np.stack([entries, exits], axis=1)[is_inside, :, None]
    return starts[is_inside, None] + parameters * directions[is_inside, None]
