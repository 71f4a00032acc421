"""Detection of marks in a photo that are not part of the sketch."""

import cv2
import numpy as np

from partseek_core.imaging.boxes import crop_image
from partseek_core.imaging.components import ConnectedComponent, draw_components, find_components
from partseek_core.imaging.masks import create_square_kernel

_MIN_CLUTTER_SPAN = 5  # pixels
_CLUSTERING_SIZE = 200  # pixels along the longer side of the image in which marks are clustered
_MIN_CLUSTER_FRACTION = 0.1  # of the largest cluster's pixel count


def find_clutter(foreground: np.ndarray, paper_mask: np.ndarray) -> np.ndarray:
    """Return a mask of the solid blobs, isolated straight lines and marks at the paper's edge in `foreground`.

    `paper_mask` has the same shape as `foreground` and is 1 on the sheet of paper.
    """
    image_span = max(foreground.shape)
    image_area = foreground.size
    paper_margin = paper_mask - cv2.erode(paper_mask, create_square_kernel(image_span // 18 + 1), borderValue=0)

    def is_clutter(component: ConnectedComponent) -> bool:
        if component.span < _MIN_CLUTTER_SPAN or component.hull_area >= image_area / 25:
            return False
        return (
            _is_solid_blob(component, image_area)
            or _is_long_straight_line(component, image_span)
            or _is_mostly_inside(component, paper_margin)
        )

    return draw_components(filter(is_clutter, find_components(foreground)), foreground.shape)


def remove_outliers(ink: np.ndarray) -> np.ndarray:
    """Return the mask `ink` without small marks that lie far from all others."""
    scale = _CLUSTERING_SIZE / max(ink.shape)
    coarse_ink = cv2.resize(ink * 255, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) > 0
    cluster_count, labels = cv2.connectedComponents(cv2.dilate(coarse_ink.view(np.uint8), create_square_kernel(7)))
    cluster_sizes = np.bincount(labels[coarse_ink], minlength=cluster_count)
    min_size = min(_MIN_CLUSTER_FRACTION * cluster_sizes.max(), _CLUSTERING_SIZE / 2)
    inliers = (cluster_sizes > min_size).view(np.uint8)[labels]
    return ink & cv2.resize(inliers, ink.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _is_solid_blob(component: ConnectedComponent, image_area: int) -> bool:
    """Return whether `component` is filled and thick, such as a punched hole or the tip of a shadow."""
    hull_area = component.hull_area
    area = cv2.countNonZero(component.mask)
    interior_area = cv2.countNonZero(cv2.erode(component.mask, None, iterations=2, borderValue=0))
    min_solidity = 0.45 if hull_area < image_area / 150 else 0.65
    return area > min_solidity * hull_area and interior_area > area / 2


def _is_long_straight_line(component: ConnectedComponent, image_span: int) -> bool:
    max_width = 0.012 * image_span
    return component.span > image_span / 3 and component.hull_area < max_width * component.span


def _is_mostly_inside(component: ConnectedComponent, mask: np.ndarray) -> bool:
    overlap = component.mask & crop_image(mask, component.box)
    return cv2.countNonZero(overlap) > cv2.countNonZero(component.mask) / 2
