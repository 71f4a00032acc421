"""Silhouettes: filling a sketch's outline, and their stored encoding."""

import zlib

import cv2
import numpy as np

from partseek_core.imaging.masks import create_square_kernel, pad_image
from partseek_core.rendering.cameras import VIEW_SIZE

_DILATION_RADII = (1, 3, 6, 10)  # pixels by which lines are thickened to close gaps, in the order tried
_MIN_FILL_FRACTION = 0.6  # of the bounding box, or else of the area that the largest radius fills
_EXTERIOR = 2  # flood fill value, distinct from the mask's 0 and 1


def fill_outline(lines: np.ndarray) -> np.ndarray:
    """Return a boolean image of the region that the (height, width) boolean `lines` enclose.

    Gaps in the outline are closed with the smallest dilation that encloses enough area.
    """
    padding = _DILATION_RADII[-1] + 1
    padded = pad_image(lines.view(np.uint8), padding)
    *_, width, height = cv2.boundingRect(padded)
    silhouette = _fill_enclosed_region(padded, _DILATION_RADII[0])
    if cv2.countNonZero(silhouette) < _MIN_FILL_FRACTION * width * height:
        min_area = _MIN_FILL_FRACTION * cv2.countNonZero(_fill_enclosed_region(padded, _DILATION_RADII[-1]))
        for radius in _DILATION_RADII[1:]:
            if cv2.countNonZero(silhouette) >= min_area:
                break
            silhouette = _fill_enclosed_region(padded, radius)
    return silhouette[padding:-padding, padding:-padding] > 0


def pack_silhouettes(silhouettes: np.ndarray) -> bytes:
    """Encode (n, VIEW_SIZE, VIEW_SIZE) boolean `silhouettes` as zlib-compressed bits."""
    return zlib.compress(np.packbits(silhouettes).tobytes())


def unpack_silhouettes(data: bytes) -> np.ndarray:
    """Decode the output of `pack_silhouettes` to an (n, VIEW_SIZE, VIEW_SIZE) boolean array."""
    bits = np.unpackbits(np.frombuffer(zlib.decompress(data), np.uint8))
    return bits.view(bool).reshape(-1, VIEW_SIZE, VIEW_SIZE)


def _fill_enclosed_region(lines: np.ndarray, radius: int) -> np.ndarray:
    kernel = create_square_kernel(2 * radius + 1)
    _, flooded, *_ = cv2.floodFill(cv2.dilate(lines, kernel), None, (0, 0), _EXTERIOR)
    return cv2.erode((flooded != _EXTERIOR).view(np.uint8), kernel)
