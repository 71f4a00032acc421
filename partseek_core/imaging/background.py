"""Background subtraction: separating ink from paper."""

import math
from functools import reduce

import cv2
import numpy as np

from partseek_core.imaging.masks import create_square_kernel, get_border_pixels
from partseek_core.imaging.photos import extract_photo_ink
from partseek_core.imaging.ruled_lines import remove_ruled_lines

_BACKGROUND_TOLERANCE = 6  # grey levels by which a uniform background may vary
_SAMPLE_SIZE = 128  # pixels along the longer side of the subsample in which the background is estimated
_MIN_SOLID_INK_DARKNESS = 100  # median darkness that distinguishes solid ink from shading
_MAX_STROKE_COVERAGE = 0.2  # fraction of the page that faint strokes may cover
_MAX_FILL_COVERAGE = 0.15  # fraction of the page that faint filled regions may cover
_MIN_RULED_COVERAGE = 0.9  # fraction of the page that the bounding box of ruled lines covers


def compute_darkness(pixels: np.ndarray) -> np.ndarray:
    """Return a (height, width) uint8 image of how much each pixel differs from the paper: 0 is blank paper.

    `pixels` is a greyscale, RGB or RGBA uint8 image with ink of any colour. An image with a non-uniform background
    is processed as a photo, and its result may be smaller than `pixels`.
    """
    channels = cv2.split(pixels)
    if len(channels) == 4:
        *colours, alpha = channels
        if cv2.countNonZero(alpha) < alpha.size / 2:  # on a transparent background, every opaque pixel is ink
            return alpha
        channels = [_composite_on_white(colour, alpha) for colour in colours]

    step = math.ceil(max(pixels.shape) / _SAMPLE_SIZE)
    paper_colour = [_compute_mode(channel[::step, ::step]) for channel in channels]
    darkness = reduce(cv2.max, map(_compute_absolute_difference, channels, paper_colour, strict=True))
    if not _has_uniform_background(darkness[::step, ::step], is_paper_dark=max(paper_colour) < 128):
        return extract_photo_ink(channels)

    _, foreground = cv2.threshold(darkness, _BACKGROUND_TOLERANCE, 1, cv2.THRESH_BINARY)
    *_, width, height = cv2.boundingRect(foreground)
    if width * height > _MIN_RULED_COVERAGE * darkness.size:
        return remove_ruled_lines(darkness)
    return darkness


def _composite_on_white(channel: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    return cv2.add(cv2.multiply(channel, alpha, scale=1 / 255), 255 - alpha)


def _compute_mode(channel: np.ndarray) -> int:
    return int(np.bincount(channel.ravel()).argmax())


def _compute_absolute_difference(channel: np.ndarray, level: int) -> np.ndarray:
    return cv2.absdiff(channel, np.full_like(channel, level))


def _has_uniform_background(darkness: np.ndarray, *, is_paper_dark: bool) -> bool:
    """Return whether the foreground is only strokes or a filled shape.

    A shadow or a desk differs from those in being wide and reaching the image border.
    """
    foreground = (darkness > _BACKGROUND_TOLERANCE).view(np.uint8)
    wide_regions = cv2.morphologyEx(foreground, cv2.MORPH_OPEN, create_square_kernel(7))
    if not wide_regions.any():
        return bool(foreground.mean() < _MAX_STROKE_COVERAGE) or _is_solid_ink(darkness, foreground)
    if get_border_pixels(foreground).any():
        return False
    if wide_regions.mean() < _MAX_FILL_COVERAGE:
        return True
    return not is_paper_dark and _is_solid_ink(darkness, wide_regions)


def _is_solid_ink(darkness: np.ndarray, mask: np.ndarray) -> bool:
    return bool(np.median(darkness[mask > 0]) > _MIN_SOLID_INK_DARKNESS)
