"""Axis-aligned bounding boxes.

A box is an array of left, top, right and bottom in pixels; right and bottom are exclusive. Arguments of shape
(..., 4) broadcast against each other.
"""

import numpy as np

TRANSPOSED_COORDINATES = [1, 0, 3, 2]  # indices that map a box to the transposed image
_ALIGNMENT_TOLERANCE = 0.04  # fraction of the box's width or height


def compute_centres(boxes: np.ndarray) -> np.ndarray:
    """Return the (..., 2) x, y centres of `boxes`."""
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def compute_sizes(boxes: np.ndarray) -> np.ndarray:
    """Return the (..., 2) widths and heights of `boxes`."""
    return boxes[..., 2:] - boxes[..., :2]


def compute_gaps(boxes: np.ndarray, other_boxes: np.ndarray) -> np.ndarray:
    """Return the larger of the horizontal and vertical gap between boxes, in pixels; negative where they overlap."""
    return np.maximum(boxes[..., :2] - other_boxes[..., 2:], other_boxes[..., :2] - boxes[..., 2:]).max(axis=-1)


def merge_boxes(boxes: np.ndarray) -> np.ndarray:
    """Return the smallest box that contains all (n, 4) `boxes`."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def is_aligned(boxes: np.ndarray, other_boxes: np.ndarray) -> np.ndarray:
    """Return whether boxes share their left and right, or their top and bottom, as orthographic views do."""
    start_offsets = np.abs(boxes[..., :2] - other_boxes[..., :2])
    end_offsets = np.abs(boxes[..., 2:] - other_boxes[..., 2:])
    return (np.maximum(start_offsets, end_offsets) < _ALIGNMENT_TOLERANCE * compute_sizes(boxes)).any(axis=-1)


def is_inside(points: np.ndarray, box: np.ndarray) -> np.ndarray:
    """Return whether each of the (..., 2) x, y `points` lies in `box`."""
    return np.asarray(((points >= box[:2]) & (points < box[2:])).all(axis=-1))


def crop_image(image: np.ndarray, box: np.ndarray) -> np.ndarray:
    """Return the region of `image` within `box`. The result shares memory with `image`."""
    left, top, right, bottom = box
    return image[top:bottom, left:right]


def compute_intersections(boxes: np.ndarray, other_boxes: np.ndarray) -> np.ndarray:
    """Return the area that boxes share."""
    sizes = np.minimum(boxes[..., 2:], other_boxes[..., 2:]) - np.maximum(boxes[..., :2], other_boxes[..., :2])
    return np.asarray(sizes.clip(min=0).prod(axis=-1))


def compute_overlaps(boxes: np.ndarray, other_boxes: np.ndarray) -> np.ndarray:
    """Return the area of the intersection of boxes divided by that of their union, or 0 if they have no area."""
    intersections = compute_intersections(boxes, other_boxes)
    unions = compute_sizes(boxes).prod(axis=-1) + compute_sizes(other_boxes).prod(axis=-1) - intersections
    return np.divide(intersections, unions, out=np.zeros(np.shape(unions)), where=unions > 0)
