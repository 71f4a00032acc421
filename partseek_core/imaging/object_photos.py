"""Recognition of a photo or a shaded screenshot of an object, and of the object's position in it.

An object shows as steps between wide regions, which turn corners. A sketch or a sheet shows as thin lines on paper, and
its only steps are the smooth edges of the paper and of shadows.
"""

import cv2
import numpy as np

from partseek_core.imaging.masks import convert_to_grey, create_square_kernel, get_border_pixels

# Lengths are in pixels of an image whose longer side is `_WORKING_SIZE`, and contrasts are in grey levels.
_WORKING_SIZE = 400
_MIN_SHORT_SIDE = 16
_MAX_STROKE_WIDTH = 13
_MAX_LINE_WIDTH = 7  # a wider mark may as well be shading
_STEP_WIDTH = 5
_CORNER_WINDOW = 21
_MIN_STEP_CONTRAST = 10
_MIN_LINE_CONTRAST = 8
_FULL_LINE_CONTRAST = 20
_MIN_PAPER_AREA = 0.1  # fraction of the image
_MIN_PAPER_BRIGHTNESS = 0.35  # relative to the brightest tenth of the image
_MIN_STEP_RATIO = 0.7  # of an object: its step pixels per line pixel
_MIN_SHARP_STEP_RATIO = 0.3  # the same, without the steps of shadows and the lines of textures
_MIN_STEPS_PER_DARK_LINE = 4  # sharp step pixels per pixel of a line that is as dark as ink
_MIN_INK_ABSORPTION = 0.2  # fraction of the paper's brightness
_MIN_STEP_SHARPNESS = 0.6  # a step's contrast within `_STEP_WIDTH`, as a fraction of that within `_MAX_STROKE_WIDTH`
_FULL_ISOTROPY = 0.5  # lines whose directions are less varied than this count proportionally less
_FLAT_TOLERANCE = 3  # by which a fill or a digital background may vary
_MIN_SHADED_AREA = 0.1  # fraction of the foreground

_MIN_EDGE_FRACTION = 0.12  # of the strongest edges' contrast
_MIN_REGION_WEIGHT = 0.3  # relative to the main region; a lighter one is another object, and is cropped off
_BOX_MARGIN = 0.04  # fraction of the box's longer side


def is_object_photo(pixels: np.ndarray) -> bool:
    """Return whether the uint8 image `pixels` shows a shaded object, and not lines or a plain filled outline."""
    grey = convert_to_grey(pixels)
    if _has_only_strokes(grey):
        return False
    grey = _resize_to_working_size(grey)
    if min(grey.shape) < _MIN_SHORT_SIDE or _is_unshaded_artwork(grey):
        return False
    grey = cv2.GaussianBlur(grey, (0, 0), 0.7)
    return _are_steps_dominant(grey, is_paper_dark=False) and _are_steps_dominant(255 - grey, is_paper_dark=True)


def find_object_box(pixels: np.ndarray) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of the main object in `pixels`, in fractions of the width and height.

    On a cluttered background, the box is nearly the whole image.
    """
    image = _resize_to_working_size(pixels if pixels.shape[2:] == (3,) else convert_to_grey(pixels))
    height, width = image.shape[:2]
    contrast = np.atleast_3d(_measure_steps(cv2.medianBlur(image, _MAX_LINE_WIDTH))).max(axis=2)
    edges = contrast > max(_MIN_LINE_CONTRAST, _MIN_EDGE_FRACTION * np.percentile(contrast, 99.5))
    joined = cv2.dilate(edges.view(np.uint8), create_square_kernel(_MAX_STROKE_WIDTH))
    _, labels = cv2.connectedComponents(joined)
    weights = np.bincount(labels[edges], _compute_centre_weights(edges.shape)[edges])
    if not weights.any():
        return 0.0, 0.0, 1.0, 1.0
    is_object = edges & np.isin(labels, np.flatnonzero(weights >= _MIN_REGION_WEIGHT * weights.max()))
    left, top, box_width, box_height = cv2.boundingRect(is_object.view(np.uint8))
    margin = _BOX_MARGIN * max(box_width, box_height)
    corners = np.array([[left - margin, top - margin], [left + box_width + margin, top + box_height + margin]])
    left, top, right, bottom = (corners / (width, height)).clip(0, 1).round(3).ravel().tolist()
    return left, top, right, bottom


def _resize_to_working_size(image: np.ndarray) -> np.ndarray:
    scale = _WORKING_SIZE / max(image.shape[:2])
    size = [max(round(side * scale), 1) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _has_only_strokes(grey: np.ndarray) -> bool:
    """Return whether `grey` is even once its dark or its light strokes are removed. It takes no resampling."""
    stride = max(max(grey.shape) // _WORKING_SIZE, 1)
    sample = np.ascontiguousarray(grey[::stride, ::stride])
    kernel = create_square_kernel(max(_MAX_STROKE_WIDTH * max(sample.shape) // _WORKING_SIZE, 1))
    return any(np.ptp(remove(sample, kernel)) <= _MIN_STEP_CONTRAST for remove in (cv2.dilate, cv2.erode))


def _is_unshaded_artwork(grey: np.ndarray) -> bool:
    """Return whether `grey` has a perfectly even background, and on it only strokes or fills of one tone."""
    border = get_border_pixels(grey)
    darkness = cv2.absdiff(grey, np.full_like(grey, np.median(border)))
    if np.median(get_border_pixels(darkness)) > 0 or np.mean(darkness <= _FLAT_TOLERANCE) < _MIN_PAPER_AREA:
        return False
    is_foreground = darkness > _MIN_STEP_CONTRAST
    tones = grey[is_foreground & (_measure_steps(grey) < darkness // 3)]
    if len(tones) <= _MIN_SHADED_AREA * np.count_nonzero(is_foreground):
        return True
    return bool(np.ptp(np.percentile(tones, [5, 95])) <= _FLAT_TOLERANCE)


def _are_steps_dominant(grey: np.ndarray, *, is_paper_dark: bool) -> bool:
    """Compare the steps in `grey` with its dark lines on paper. With `is_paper_dark`, `grey` is a negative."""
    background, fine_background = (
        cv2.morphologyEx(grey, cv2.MORPH_CLOSE, create_square_kernel(width))
        for width in (_MAX_STROKE_WIDTH, _MAX_LINE_WIDTH)
    )
    ink = background - grey
    steps = _measure_steps(background)
    is_step = steps > _MIN_STEP_CONTRAST

    _, labels = cv2.connectedComponents(1 - cv2.dilate(is_step.view(np.uint8), create_square_kernel(_MAX_LINE_WIDTH)))
    is_paper = (labels > 0) & (np.bincount(labels.ravel()) > _MIN_PAPER_AREA * grey.size)[labels]
    is_paper &= background > (127 if is_paper_dark else _MIN_PAPER_BRIGHTNESS * np.percentile(background, 90))
    is_line = is_paper & (ink > _MIN_LINE_CONTRAST) & (fine_background - grey > 0.6 * ink)
    is_step &= ink < 0.3 * steps  # dense strokes merge into wide regions in `background`

    centre_weights = _compute_centre_weights(grey.shape)
    line_weights = np.sqrt(centre_weights) * (ink / _FULL_LINE_CONTRAST).clip(max=1) * is_line
    step_weights = centre_weights * _measure_cornerness(background) * is_step
    if step_weights.sum() > _MIN_STEP_RATIO * line_weights.sum():
        return True
    # The faint lines of a textured background, or of the object's own creases, can outweigh a sharp outline.
    is_sharp = steps > _MIN_STEP_SHARPNESS * _measure_steps(background, _MAX_STROKE_WIDTH)
    sharp_total = step_weights[is_sharp].sum()
    return bool(
        sharp_total > _MIN_STEPS_PER_DARK_LINE * line_weights[ink > _MIN_INK_ABSORPTION * background].sum()
        and sharp_total > _MIN_SHARP_STEP_RATIO * _sum_drawn_lines(ink, line_weights)
    )


def _sum_drawn_lines(ink: np.ndarray, line_weights: np.ndarray) -> float:
    """Sum the `line_weights` of the pixels of `ink`, without specks and discounting parallel lines such as a grain."""
    _, labels, statistics, _ = cv2.connectedComponentsWithStats((line_weights > 0).view(np.uint8))
    is_drawn = (labels > 0) & (statistics[:, 2:4].max(axis=1) >= _MAX_STROKE_WIDTH)[labels]
    weights = line_weights[is_drawn]
    gradients = np.array([gradient[is_drawn] for gradient in cv2.spatialGradient(ink)], float)
    smaller, larger = np.linalg.eigvalsh(weights * gradients @ gradients.T).clip(min=1e-9)
    return float(weights.sum() * min(np.sqrt(smaller / larger) / _FULL_ISOTROPY, 1))


def _measure_steps(image: np.ndarray, width: int = _STEP_WIDTH) -> np.ndarray:
    return cv2.morphologyEx(image, cv2.MORPH_GRADIENT, create_square_kernel(width))


def _measure_cornerness(grey: np.ndarray) -> np.ndarray:
    """Return 0 for each pixel near which all edges are parallel, rising to 1 where they have several directions."""
    eigenvalues = cv2.cornerEigenValsAndVecs(grey, _CORNER_WINDOW, 3)
    larger, smaller = eigenvalues[..., 0], eigenvalues[..., 1].clip(min=0)
    return (3 * np.sqrt(smaller / (larger.clip(min=0) + 1e-12)) - 0.3).clip(0, 1)


def _compute_centre_weights(shape: tuple[int, ...]) -> np.ndarray:
    """Return weights that fall from 1 at the centre of an image of `shape` to 0 at its border."""
    return np.outer(np.hanning(shape[0]), np.hanning(shape[1]))
