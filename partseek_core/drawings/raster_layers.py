"""Separation of a scanned sheet or an embedded image into masks of lines."""

from collections.abc import Iterator

import cv2
import numpy as np

from partseek_core.imaging.masks import apply_mask, create_square_kernel
from partseek_core.imaging.thinning import thin_strokes

_MIN_DARKNESS = 24  # grey levels below the paper
_MIN_SHADED_WIDTH = 9  # pixels; a wider area that is not blank is a shaded face
_MIN_SHADED_FRACTION = 0.35  # of the marks of a shaded view
_MIN_SHADED_SPAN = 30  # pixels
_MAX_SHADED_VIEWS = 12
_EDGE_IMAGE_SIZE = 320  # pixels along the longer side of the image in which a shaded view's edges are detected
_EDGE_THRESHOLDS = (30, 70)
_SHADING_GAMMA = 0.6  # brightens dark faces, whose edges have little contrast
_GAMMA_TABLE = (255 * np.linspace(1, 0, 256) ** _SHADING_GAMMA).astype(np.uint8)
_MIN_LINE_FRACTION = 0.01  # of the area of the shaded views; fewer other marks are their remains
_BLUR_SIGMA = 1.2  # pixels; after blurring, a line's darkness is proportional to its width
_WEIGHT_THRESHOLDS = (150, 118, 85, 40)


def iter_raster_layers(darkness: np.ndarray) -> Iterator[np.ndarray]:
    """Yield masks of the lines in the uint8 image `darkness`: the edges of shaded views, then ever lighter lines."""
    edges, shaded = _trace_shaded_views(darkness)
    yield edges
    unshaded = apply_mask(darkness, 1 - shaded)
    if cv2.countNonZero(unshaded) < _MIN_LINE_FRACTION * cv2.countNonZero(shaded):
        return
    weights = cv2.GaussianBlur(unshaded, (0, 0), _BLUR_SIGMA)
    for threshold in _WEIGHT_THRESHOLDS:
        yield (weights > threshold).view(np.uint8)


def _trace_shaded_views(darkness: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a mask of the edges of the shaded views, and one of their area."""
    marks = (darkness > _MIN_DARKNESS).view(np.uint8)
    faces = cv2.morphologyEx(marks, cv2.MORPH_OPEN, create_square_kernel(_MIN_SHADED_WIDTH))
    # Ribs and wires are narrower than a face, but wider than a dimension line.
    bodies = cv2.morphologyEx(marks, cv2.MORPH_OPEN, create_square_kernel(_MIN_SHADED_WIDTH // 2 + 1))
    contours, _ = cv2.findContours(bodies, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    edges = np.zeros_like(marks)
    shaded = np.zeros_like(marks)
    for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:_MAX_SHADED_VIEWS]:
        left, top, width, height = cv2.boundingRect(contour)
        window = np.s_[max(top - 3, 0) : top + height + 3, max(left - 3, 0) : left + width + 3]
        offset = (-window[1].start, -window[0].start)
        area = cv2.drawContours(np.zeros_like(marks[window]), [contour], 0, 1, cv2.FILLED, offset=offset)
        is_shaded = cv2.countNonZero(faces[window] & area) > _MIN_SHADED_FRACTION * cv2.countNonZero(
            marks[window] & area
        )
        if is_shaded and max(width, height) >= _MIN_SHADED_SPAN:
            shaded[window] |= cv2.dilate(area, None)
            edges[window] |= _detect_edges(apply_mask(darkness[window], area))
            cv2.drawContours(edges, [contour], 0, 1)
    return edges, shaded


def _detect_edges(darkness: np.ndarray) -> np.ndarray:
    scale = min(1, _EDGE_IMAGE_SIZE / max(darkness.shape))
    size = [max(1, round(side * scale)) for side in darkness.shape[::-1]]
    small = cv2.resize(cv2.LUT(darkness, _GAMMA_TABLE), size, interpolation=cv2.INTER_AREA)
    edges = cv2.Canny(cv2.GaussianBlur(small, (0, 0), 0.8), *_EDGE_THRESHOLDS, L2gradient=True)
    # A drawn edge has a gradient on either side, and closing joins the two.
    edges = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, create_square_kernel(3))
    return cv2.resize(thin_strokes(edges > 0, 4).view(np.uint8), darkness.shape[::-1], interpolation=cv2.INTER_NEAREST)
