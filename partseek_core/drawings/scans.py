"""Preparation of a scanned sheet: white paper and no skew."""

import cv2
import numpy as np

from partseek_core.drawings.text_lines import INK_LEVEL
from partseek_core.imaging.framing import rotate_points
from partseek_core.imaging.masks import create_square_kernel
from partseek_core.imaging.photos import extract_photo_ink

_PAPER_SAMPLE_SIZE = 48  # pixels along the longer side of the image in which the paper's brightness is estimated
_PAPER_WINDOW = 17  # pixels of that image; shaded views are smaller
_MAX_SCAN_VARIATION = 40  # grey levels; less even paper was photographed, and may be ruled or lie on a desk
_WHITE_FRACTION = 0.96  # of the paper's brightness; lighter pixels are paper
_MAX_SKEW_DEGREES = 5
_SKEW_STEPS = (0.25, 0.025)  # degrees
_MIN_SKEW_DEGREES = 0.1
_MAX_SKEW_POINTS = 20_000


def normalise_paper(grey: np.ndarray) -> np.ndarray:
    """Return the greyscale image `grey` with dark lines on evenly white paper."""
    scale = _PAPER_SAMPLE_SIZE / max(grey.shape)
    sample = cv2.resize(grey, [max(1, round(side * scale)) for side in grey.shape[::-1]], interpolation=cv2.INTER_AREA)
    if np.median(grey[::4, ::4]) < min(128, sample.mean()):  # a blueprint or a screenshot
        grey, sample = 255 - grey, 255 - sample
    paper = cv2.morphologyEx(sample, cv2.MORPH_CLOSE, create_square_kernel(_PAPER_WINDOW))
    if np.ptp(paper) > _MAX_SCAN_VARIATION:
        return 255 - cv2.resize(extract_photo_ink([grey]), grey.shape[::-1])
    return cv2.divide(grey, cv2.resize(paper, grey.shape[::-1]), scale=255 / _WHITE_FRACTION)


def straighten_scan(grey: np.ndarray) -> tuple[np.ndarray, float]:
    """Rotate the greyscale image `grey` about its centre, so that most of its lines are horizontal or vertical.

    Returns the image, and the anticlockwise angle in degrees.
    """
    points = cv2.findNonZero((grey < INK_LEVEL).view(np.uint8))
    if points is None:
        return grey, 0.0
    points = points.reshape(-1, 2)[:: len(points) // _MAX_SKEW_POINTS + 1].astype(np.float32)
    points += np.random.default_rng(0).random(points.shape, np.float32)  # or the pixel grid would favour 0 degrees
    degrees, radius = 0.0, float(_MAX_SKEW_DEGREES)
    for step in _SKEW_STEPS:
        angles = np.arange(degrees - radius, degrees + radius + step / 2, step).tolist()
        degrees, radius = max(angles, key=lambda angle: _measure_alignment(rotate_points(points, angle))), step
    if abs(degrees) < _MIN_SKEW_DEGREES:
        return grey, 0.0
    size = grey.shape[::-1]
    rotation = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees, 1)
    return cv2.warpAffine(grey, rotation, size, borderValue=255), degrees


def _measure_alignment(points: np.ndarray) -> int:
    """Return the number of pairs of the (n, 2) `points` that share a row or a column two pixels wide."""
    return sum(int(np.square(np.bincount(((values - values.min()) / 2).astype(int))).sum()) for values in points.T)
