"""Dense SIFT of a silhouette: upright descriptors at three scales, on and around its outline.

All keypoints share one set of smoothed gradient planes, which is about 20 times as fast as OpenCV's SIFT.
"""

import cv2
import numpy as np

from partseek_core.utils.vectors import normalise_vectors

_CELL_SIZES = (3, 6, 10)  # in pixels of the half-resolution image
_POINTS_PER_SCALE = 200
SIFT_POINT_COUNT = len(_CELL_SIZES) * _POINTS_PER_SCALE

_CELL_OFFSETS = np.array([-1.5, -0.5, 0.5, 1.5])  # from a keypoint to its 4 x 4 cells, in cells along each axis
_PADDING = 20  # pixels; keeps every cell inside the image
_MIN_RELATIVE_GRADIENT = 0.1  # at a keypoint, as a fraction of the image's largest smoothed gradient magnitude
_MAX_COMPONENT = 0.2  # SIFT's clipping threshold for a unit descriptor

_BIN_COUNT = 8
_BIN_ANGLES = np.arange(_BIN_COUNT) * 2 * np.pi / _BIN_COUNT
_BIN_DIRECTIONS = np.array([np.cos(_BIN_ANGLES), np.sin(_BIN_ANGLES)], np.float32)
_BIN_SPACING_COSINE = np.float32(0.707)


def compute_dense_sift(silhouette: np.ndarray) -> np.ndarray:
    """Return (SIFT_POINT_COUNT, 128) unit descriptors of the square bool image `silhouette`."""
    image = cv2.resize(silhouette.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    image = cv2.copyMakeBorder(image, _PADDING, _PADDING, _PADDING, _PADDING, cv2.BORDER_CONSTANT)
    image = cv2.GaussianBlur(image, ksize=(5, 5), sigmaX=0.8)
    gradient_x = cv2.Sobel(image, ddepth=-1, dx=1, dy=0)
    gradient_y = cv2.Sobel(image, ddepth=-1, dx=0, dy=1)
    magnitudes = cv2.magnitude(gradient_x, gradient_y)
    # Each gradient contributes to its two nearest direction bins.
    projections = cv2.merge([gradient_x, gradient_y]) @ _BIN_DIRECTIONS
    planes = np.maximum(projections - _BIN_SPACING_COSINE * magnitudes[..., None], 0)

    descriptors = np.concatenate([_extract_descriptors(planes, magnitudes, cell_size) for cell_size in _CELL_SIZES])
    return normalise_vectors(np.minimum(normalise_vectors(descriptors), _MAX_COMPONENT))


def _extract_descriptors(planes: np.ndarray, magnitudes: np.ndarray, cell_size: int) -> np.ndarray:
    """Return the unnormalised descriptors at one scale, given the padded (size, size, bins) gradient `planes`."""
    # Two box filters make a triangular filter, which interpolates bilinearly between cells.
    pooled_planes = cv2.blur(cv2.blur(planes, (cell_size, cell_size)), (cell_size, cell_size))
    y, x = _select_keypoints(magnitudes, cell_size)
    offsets = _PADDING + np.rint(_CELL_OFFSETS * cell_size).astype(int)
    cell_indices = (y[:, None, None] + offsets[:, None]) * len(planes) + x[:, None, None] + offsets
    return pooled_planes.reshape(-1, _BIN_COUNT).take(cell_indices, axis=0).reshape(_POINTS_PER_SCALE, -1)


def _select_keypoints(magnitudes: np.ndarray, cell_size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the unpadded y and x of pixels near the outline, evenly spaced in row-major order."""
    window_size = 2 * cell_size + 1
    smoothed = cv2.blur(magnitudes, (window_size, window_size))[_PADDING:-_PADDING, _PADDING:-_PADDING]
    candidates = np.flatnonzero(smoothed >= _MIN_RELATIVE_GRADIENT * smoothed.max())
    selected = candidates[np.linspace(0, len(candidates) - 1, _POINTS_PER_SCALE).astype(int)]
    return np.divmod(selected, len(smoothed))
