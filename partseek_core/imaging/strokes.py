"""Conversion of strokes of any width to points along their centre lines."""

import cv2
import numpy as np

from partseek_core.imaging.masks import pad_image
from partseek_core.imaging.thinning import thin_strokes
from partseek_core.utils.errors import InputError

_WORKING_SIZE = 256  # pixels along the longer side of the image in which strokes are thinned
_MIN_CONTRAST = 24  # grey levels
_MIN_SKETCH_SIZE = 8  # pixels
_MAX_THINNED_WIDTH = 12  # pixels at the working size; wider marks are thinned only by this much
_MIN_FILLED_WIDTH = 2 * _MAX_THINNED_WIDTH  # wider marks are filled shapes, which are reduced to their outline
# Below Otsu's threshold, so that a thin, faint line stays connected on a page with a bold frame.
_INK_THRESHOLD_FACTOR = 0.55


def threshold_ink(darkness: np.ndarray) -> np.ndarray:
    """Return a mask of the marks in the (height, width) uint8 `darkness`. Raises `InputError` if it is blank."""
    contrast = darkness.max()
    if contrast < _MIN_CONTRAST:
        raise InputError(
            f"the sketch is blank: its contrast is {contrast} grey levels and the minimum is {_MIN_CONTRAST}; "
            "draw the part's outline"
        )
    _, ink = cv2.threshold(darkness, _INK_THRESHOLD_FACTOR * _compute_otsu_threshold(darkness), 1, cv2.THRESH_BINARY)
    return ink


def extract_centre_lines(darkness: np.ndarray) -> np.ndarray:
    """Return (n, 2) float32 x, y points along the strokes in `darkness`, a uint8 image cropped to its marks."""
    sketch_size = max(darkness.shape)
    if sketch_size < _MIN_SKETCH_SIZE:
        raise InputError(
            f"the sketch is only a dot: its size is {sketch_size} pixels and the minimum is {_MIN_SKETCH_SIZE}; "
            "draw the part's outline"
        )
    strokes = pad_image(_resize_to_mask(darkness), 1)
    stroke_width = _estimate_stroke_width(strokes)
    if stroke_width > _MIN_FILLED_WIDTH:
        lines = strokes - cv2.erode(strokes, None)
    else:
        iteration_count = int(min(stroke_width, _MAX_THINNED_WIDTH)) + 2
        lines = thin_strokes(strokes.view(bool), iteration_count).view(np.uint8)
    points = cv2.findNonZero(lines)
    if points is None:
        raise InputError("the sketch has only specks and no lines; draw the part's outline")
    return points.reshape(-1, 2).astype(np.float32)


def _resize_to_mask(darkness: np.ndarray) -> np.ndarray:
    """Return a mask of the strokes, scaled to `_WORKING_SIZE`."""
    scale = _WORKING_SIZE / max(darkness.shape)
    padded = pad_image(darkness, 2)
    threshold = _compute_otsu_threshold(padded)
    if scale < 1:
        # Threshold first and accept a low coverage, or a thin line on a large page would disappear.
        ink = (padded > threshold).astype(np.float32)
        is_stroke = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) > 0.4 * scale
    else:
        is_stroke = cv2.resize(padded, None, fx=scale, fy=scale) > 0.6 * threshold
    return is_stroke.view(np.uint8)


def _estimate_stroke_width(strokes: np.ndarray) -> float:
    """Return the mean stroke width in pixels: twice the area of the mask `strokes` divided by its perimeter."""
    perimeter = np.count_nonzero(strokes[1:] != strokes[:-1]) + np.count_nonzero(strokes[:, 1:] != strokes[:, :-1])
    return 2 * int(np.count_nonzero(strokes)) / max(int(perimeter), 1)


def _compute_otsu_threshold(darkness: np.ndarray) -> float:
    threshold, _ = cv2.threshold(darkness, 0, 1, cv2.THRESH_OTSU)
    return threshold
