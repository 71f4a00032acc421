"""Ink extraction from a photo with uneven lighting, sensor noise and possibly a desk around the paper."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from partseek_core.imaging.clutter import find_clutter, remove_outliers
from partseek_core.imaging.masks import apply_mask, create_square_kernel, get_border_pixels, pad_image
from partseek_core.imaging.ruled_lines import remove_ruled_lines
from partseek_core.utils.errors import InputError

_WORKING_SIZE = 1400  # maximum pixels along the longer side of the image in which ink is detected
_MIN_SHORT_SIDE = 8  # pixels at the working size; the noise estimate samples every fourth row and column
_PAPER_DETECTION_SIZE = 200  # maximum pixels along the longer side of the image in which the paper is detected
_MAX_STROKE_WIDTH = 1 / 28  # fraction of the longer side; wider dark regions are shadows
_MIN_ILLUMINATION = 30  # grey level; limits the amplification of noise in dark regions
_MAX_SMOOTH_RATIO = 1.18  # brightest to darkest pixel in a 3 x 3 neighbourhood that contains no edge
_CONFIDENT_NOISE_MULTIPLE = 1.6  # contrast that certainly indicates a mark, as a multiple of the noise threshold
# Hysteresis thresholds, as fractions of the typical darkness of the strokes.
_WEAK_THRESHOLD = 0.3
_STRONG_THRESHOLD = 0.55
_MIN_STRONG_PIXELS = 4  # in each connected stroke


def extract_photo_ink(channels: Sequence[np.ndarray]) -> np.ndarray:
    """Return a uint8 image that is 255 on ink and 0 elsewhere, at most `_WORKING_SIZE` pixels long.

    `channels` holds the photo's one greyscale or three RGB channels, each (height, width) uint8.
    """
    grey = _downscale_image(_convert_to_grey(channels), _WORKING_SIZE)
    if min(grey.shape) < _MIN_SHORT_SIDE:
        raise InputError(
            f"the photo is too narrow: its shorter side is {min(grey.shape)} pixels after scaling and the minimum is "
            f"{_MIN_SHORT_SIDE}; crop it to the whole sketch"
        )
    grey = cv2.GaussianBlur(grey, (0, 0), sigmaX=0.5 + 0.3 * max(grey.shape) / _WORKING_SIZE)
    if _is_light_on_dark(grey):
        grey = 255 - grey
    background = _estimate_background(grey)
    background_bias, noise_threshold = _estimate_noise(grey, background)
    contrast = cv2.subtract(background - grey, np.full_like(grey, background_bias))
    paper_mask = _find_paper(background, contrast > noise_threshold)

    # Ink absorbs a fixed fraction of the light, so darkness is contrast relative to the illumination. Sensor noise is
    # the same in shadow, so it is compared with the absolute contrast.
    illumination = cv2.max(background, np.full_like(background, _MIN_ILLUMINATION))
    darkness = apply_mask(cv2.divide(contrast, illumination, scale=255), paper_mask)
    unruled_darkness = remove_ruled_lines(darkness, paper_mask)
    unruled_contrast = cv2.multiply(unruled_darkness, background, scale=1 / 255)
    marks = apply_mask(unruled_darkness, unruled_contrast > noise_threshold)
    marks = apply_mask(marks, find_clutter((marks > 0).view(np.uint8), paper_mask) == 0)
    is_confident = unruled_contrast > _CONFIDENT_NOISE_MULTIPLE * noise_threshold
    ink, min_ink_darkness = _threshold_with_hysteresis(marks, is_confident)

    # Removing the ruled lines cuts the strokes that cross them. Restore the removed dark pixels next to strokes.
    near_ink = cv2.morphologyEx(cv2.dilate(ink, None), cv2.MORPH_CLOSE, create_square_kernel(9))
    crossings = near_ink & (darkness > 1.5 * min_ink_darkness) & (darkness // 2 > unruled_darkness)
    return 255 * remove_outliers(ink | crossings)


def _convert_to_grey(channels: Sequence[np.ndarray]) -> np.ndarray:
    """Average the middle (green) channel with the brightest, in which blue and red ruled lines are faint."""
    return cv2.addWeighted(reduce(cv2.max, channels), 0.5, channels[len(channels) // 2], 0.5, 0)


def _downscale_image(image: np.ndarray, max_size: int) -> np.ndarray:
    scale = min(max_size / max(image.shape), 1)
    size = [max(round(side * scale), 1) for side in image.shape[::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def _is_light_on_dark(grey: np.ndarray) -> bool:
    """Return whether the central rows are dark, with details that are mostly brighter than their surroundings."""
    height = len(grey)
    centre = np.ascontiguousarray(grey[height // 5 : 4 * height // 5 : 2, ::2])
    if not centre.size or np.percentile(centre[::4, ::4], 80) > 128:
        return False
    # Cubing weights strokes above noise.
    detail = (centre.astype(np.float32) - cv2.medianBlur(centre, 15)).clip(-25, 25) ** 3
    return detail[detail > 0].sum() > -2 * detail[detail < 0].sum()


def _estimate_background(grey: np.ndarray) -> np.ndarray:
    """Remove the strokes by morphological closing, which unlike a blur does not move the edges of shadows."""
    radius = int(max(grey.shape) * _MAX_STROKE_WIDTH / 2) + 2
    padding = 2 * radius
    padded = pad_image(grey, padding, cv2.BORDER_REPLICATE)
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, create_square_kernel(2 * radius + 1))
    return closed[padding:-padding, padding:-padding]


def _estimate_noise(grey: np.ndarray, background: np.ndarray) -> tuple[float, float]:
    """Return the bias of `background` and the noise threshold, both in grey levels.

    Closing follows the brightest noise, so blank paper is darker than `background` by the bias. Noise can darken it
    further by up to the threshold.
    """
    is_well_lit = background[3::4, 3::4] >= 0.8 * np.percentile(background[::4, ::4], 70)
    residuals = (background - grey)[3::4, 3::4][is_well_lit]
    # In a normal distribution, the 16th percentile is one standard deviation below the median.
    percentile_10, percentile_16, median = np.percentile(residuals, [10, 16, 50])

    # Dense ruled lines may cover over half of the paper, but cancel out of a difference along both axes.
    levels = grey.astype(np.int16)
    horizontal_differences = levels[:, 3:] - levels[:, :-3]
    mixed_differences = np.abs(horizontal_differences[3:] - horizontal_differences[:-3])[::4, ::4][is_well_lit]
    deviation = min(median - percentile_16, 0.9 * np.median(mixed_differences) + 0.4)

    bias = min(median, percentile_10 + 2 * deviation)
    noise_threshold = 3.5 * max(deviation, 0.7) + 1
    return bias, noise_threshold


def _find_paper(background: np.ndarray, foreground: np.ndarray) -> np.ndarray:
    """Return a convex mask of the largest bright region without a sharp edge and of the shadows on it."""
    coarse = _downscale_image(background, _PAPER_DETECTION_SIZE).astype(np.float32) + 8  # stabilises ratios near 0
    is_smooth = cv2.dilate(coarse, None) < _MAX_SMOOTH_RATIO * cv2.erode(coarse, None)
    region_count, labels = cv2.connectedComponents(is_smooth.view(np.uint8), connectivity=4)  # label 0 is the edges
    if region_count < 2:
        return np.ones_like(background)

    areas = np.bincount(labels.ravel())

    def compute_region_means(image: np.ndarray) -> np.ndarray:
        return np.bincount(labels.ravel(), image.ravel()) / np.maximum(areas, 1)

    brightness = compute_region_means(coarse)
    coarse_foreground = cv2.resize(foreground.view(np.uint8), labels.shape[::-1], interpolation=cv2.INTER_NEAREST)
    texture = compute_region_means(coarse_foreground)
    border_labels = get_border_pixels(labels)
    border_fractions = np.bincount(border_labels, minlength=region_count) / len(border_labels)
    main_label = 1 + (areas * brightness**3)[1:].argmax()

    # Unlike paper in shadow, a desk is very dark, has a grain, lacks the paper's ruled lines or surrounds the paper.
    max_border_fraction = 0.6 if border_fractions[main_label] > 0.05 else 0.12
    is_paper = (
        (areas > 0.02 * labels.size)
        & (brightness > 0.35 * brightness[main_label])
        & (texture < texture[main_label] + 0.12)
        & (texture > 0.4 * texture[main_label] - 0.04)
        & (border_fractions < max_border_fraction)
    )
    is_paper[0] = False
    is_paper[main_label] = True

    hull = cv2.convexHull(cv2.findNonZero(is_paper[labels].view(np.uint8)))
    coarse_mask = cv2.fillConvexPoly(np.zeros(labels.shape, np.uint8), hull, 255)
    return (cv2.resize(coarse_mask, background.shape[::-1]) > 200).view(np.uint8)


def _threshold_with_hysteresis(darkness: np.ndarray, is_confident: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the mask of the strokes and the weak threshold, which every pixel of theirs exceeds.

    Pencil pressure varies, so faint pixels are kept where they are connected to dark ones that are `is_confident`.
    """
    # Weighting the histogram by darkness stops many faint residual pixels from determining the typical value.
    cumulative_weights = np.cumsum(np.bincount(darkness[is_confident], minlength=256) * np.arange(256))
    typical_darkness = int(np.searchsorted(cumulative_weights, 0.7 * cumulative_weights[-1]))
    weak_threshold = _WEAK_THRESHOLD * typical_darkness
    label_count, labels = cv2.connectedComponents((darkness > weak_threshold).view(np.uint8))
    is_strong = is_confident & (darkness > _STRONG_THRESHOLD * typical_darkness)
    is_stroke = np.bincount(labels[is_strong], minlength=label_count) >= _MIN_STRONG_PIXELS
    is_stroke[0] = False
    return is_stroke.view(np.uint8)[labels], weak_threshold
