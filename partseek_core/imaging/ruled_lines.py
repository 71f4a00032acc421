"""Removal of the printed lines of ruled or squared paper.

Printed lines may have the same darkness and colour as the strokes. They differ in that they cross the whole sheet,
and all lines of one direction share a vanishing point, whatever the camera pose.
"""

import cv2
import numpy as np

from partseek_core.imaging.masks import create_square_kernel

_SEGMENT_COUNT = 24  # each line is divided into segments, so that it may fade or bend slightly
_SAMPLES_PER_SEGMENT = 7
_MIN_LINE_COUNT = 8
_MIN_LINE_DARKNESS = 4  # grey levels
_MAX_MISSING_FRACTION = 0.25  # of a printed line's length
_SPACING_TOLERANCE = 0.25  # fraction of the median spacing
_MIN_REGULAR_FRACTION = 0.6  # of the spacings, which must be within the tolerance
_HOUGH_COLUMN_STEP = 6  # a subsample of the columns gives enough votes
_MAX_HOUGH_LINES = 40
_SLOPE_TOLERANCE = 0.004


def remove_ruled_lines(darkness: np.ndarray, paper_mask: np.ndarray | None = None) -> np.ndarray:
    """Return the (height, width) uint8 `darkness` without regularly spaced lines that cross the whole paper.

    `paper_mask` is given for a photo, and is 1 on the paper. Irregular edge-to-edge lines, such as a margin line,
    are then removed too.
    """
    if min(darkness.shape) < 4 * _SEGMENT_COUNT:
        return darkness
    mask = np.ones_like(darkness) if paper_mask is None else paper_mask
    horizontal = _LineFamily(darkness, mask)
    vertical = _LineFamily(cv2.transpose(darkness), cv2.transpose(mask))

    def render_both_directions(max_missing_fraction: float) -> tuple[np.ndarray, np.ndarray]:
        return horizontal.render_lines(max_missing_fraction), cv2.transpose(vertical.render_lines(max_missing_fraction))

    if horizontal.has_regular_spacing() or vertical.has_regular_spacing():
        ruled_lines = cv2.add(*render_both_directions(_MAX_MISSING_FRACTION))
        return cv2.divide(cv2.subtract(darkness, ruled_lines), 255 - ruled_lines // 2, scale=255)
    if paper_mask is None:
        return darkness
    unbroken_lines = [lines for lines in render_both_directions(0) if lines.any()]
    if len(unbroken_lines) == 1:  # lines in both directions are a drawing frame
        return cv2.subtract(darkness, unbroken_lines[0])
    return darkness


class _LineFamily:
    """The lines within 45 degrees of horizontal that share a vanishing point.

    The image is rectified by a homography, after which each line lies along one row.
    """

    def __init__(self, darkness: np.ndarray, paper_mask: np.ndarray) -> None:
        height, width = darkness.shape
        slope, slope_gradient = _estimate_slopes(darkness)
        # A tilted line may leave the image before the centre column, so the rectified image has extra rows.
        padding = int((abs(slope) + abs(slope_gradient) * height / 2) * width / 2) + 1
        rectified_height = height + 2 * padding
        to_centre = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
        rectification = np.array([[1, 0, 0], [-slope, 1, 0], [slope_gradient, 0, 1]])
        from_centre = np.array([[1, 0, width / 2], [0, 1, rectified_height / 2], [0, 0, 1]])

        self._width = width
        self._height = height
        self._rectified_height = rectified_height
        self._homography = from_centre @ rectification @ to_centre
        # Both are (rectified_height, _SEGMENT_COUNT).
        self._segment_darkness = np.median(self._sample_segments(darkness), axis=2).astype(np.float32)
        self._is_on_paper = self._sample_segments(paper_mask)[:, :, [0, -1]].all(axis=2)

    def has_regular_spacing(self) -> bool:
        """Return whether there are enough lines, mostly evenly spaced, to be ruled paper."""
        row_darkness = self._compute_row_darkness(_MAX_MISSING_FRACTION)
        is_line = row_darkness > max(_MIN_LINE_DARKNESS, 0.3 * np.percentile(row_darkness, 97))
        line_starts = np.flatnonzero(is_line[1:] & ~is_line[:-1])
        if len(line_starts) < _MIN_LINE_COUNT:
            return False
        spacings = np.diff(line_starts)
        is_regular = np.abs(spacings / np.median(spacings) - 1) < _SPACING_TOLERANCE
        return bool(is_regular.mean() > _MIN_REGULAR_FRACTION)

    def render_lines(self, max_missing_fraction: float) -> np.ndarray:
        """Return a slight overestimate of the darkness that the lines add to each pixel of the original image."""
        row_darkness = self._compute_row_darkness(max_missing_fraction)[:, None]
        row_darkness[row_darkness < _MIN_LINE_DARKNESS] = 0
        if not row_darkness.any():
            return np.zeros((self._height, self._width), np.uint8)
        segments = np.where(self._is_on_paper, self._segment_darkness, row_darkness)
        # A stroke drawn along a line is darker than the rest of that line. The cap preserves the difference.
        segments = cv2.dilate(np.minimum(segments, 1.25 * row_darkness), create_square_kernel(3))
        rectified = cv2.resize(cv2.convertScaleAbs(segments, alpha=1.1), (self._width, self._rectified_height))
        return cv2.warpPerspective(
            rectified,
            self._homography,
            (self._width, self._height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )

    def _sample_segments(self, image: np.ndarray) -> np.ndarray:
        """Return the rectified `image` with shape (rows, _SEGMENT_COUNT, _SAMPLES_PER_SEGMENT)."""
        sample_count = _SEGMENT_COUNT * _SAMPLES_PER_SEGMENT
        homography = np.diag([sample_count / self._width, 1, 1]) @ self._homography
        samples = cv2.warpPerspective(image, homography, (sample_count, self._rectified_height))
        return samples.reshape(-1, _SEGMENT_COUNT, _SAMPLES_PER_SEGMENT)

    def _compute_row_darkness(self, max_missing_fraction: float) -> np.ndarray:
        """Return each rectified row's minimum darkness on the paper, ignoring its faintest `max_missing_fraction`."""
        dilated = cv2.dilate(self._segment_darkness, np.ones((5, 1), np.uint8))  # tolerates two rows of drift
        segment_counts = self._is_on_paper.sum(axis=1)
        sorted_darkness = np.sort(np.where(self._is_on_paper, dilated, 255), axis=1)
        ranks = (max_missing_fraction * segment_counts).astype(int)
        row_darkness = sorted_darkness[np.arange(len(dilated)), ranks]
        min_segment_count = 1 if max_missing_fraction else _SEGMENT_COUNT // 3 + 1
        return np.where(segment_counts >= min_segment_count, row_darkness, 0)


def _estimate_slopes(darkness: np.ndarray) -> tuple[float, float]:
    """Return the slope of the ruled line through the image centre, and the change in slope per row."""
    height, width = darkness.shape
    lines = _detect_lines(darkness)
    if lines is None or not len(lines):
        return 0.0, 0.0
    distances, angles, votes = lines.reshape(-1, 3)[:_MAX_HOUGH_LINES].astype(float).T
    slopes = -1 / np.tan(angles)
    rows = distances / np.sin(angles) + slopes * width / 2 - height / 2  # at the centre column, from the centre
    min_separation = height / 10

    # Each pair of lines proposes a gradient. Select the proposal with the best-supported inliers, and fit to those.
    separations = rows[:, None] - rows
    pair_gradients = (slopes[:, None] - slopes) / np.where(separations, separations, 1)
    gradients = np.where(np.abs(separations) > min_separation, pair_gradients, 0)
    gradients[np.abs(gradients) * height > 0.5] = 0  # implausibly strong perspective
    residuals = slopes[:, None, None] + gradients[:, :, None] * (rows - rows[:, None, None]) - slopes
    inliers_by_pair = (np.abs(residuals) < _SLOPE_TOLERANCE).reshape(-1, len(rows))
    inliers = inliers_by_pair[(inliers_by_pair @ votes**2).argmax()]
    if np.ptp(rows[inliers]) < min_separation:
        return slopes[inliers][0], 0.0
    slope_gradient, slope = np.polyfit(rows[inliers], slopes[inliers], 1, w=votes[inliers])
    return slope, slope_gradient


def _detect_lines(darkness: np.ndarray) -> np.ndarray | None:
    """Return the distance, angle and vote count of each near-horizontal Hough line, by descending vote count."""
    columns = cv2.blur(darkness, (3, 1))[:, ::_HOUGH_COLUMN_STEP].astype(np.int16)
    centre = columns[3:-3]
    is_peak = (centre >= columns[2:-4]) & (centre > columns[4:-2])
    prominence = centre - np.maximum(columns[:-6], columns[6:])
    ridges = np.zeros_like(darkness)
    ridges[3:-3, ::_HOUGH_COLUMN_STEP] = is_peak & (prominence > _MIN_LINE_DARKNESS)
    return cv2.HoughLinesWithAccumulator(
        ridges,
        rho=1.5,
        theta=np.radians(0.15),
        threshold=darkness.shape[1] // 30,
        min_theta=np.pi / 4,
        max_theta=3 * np.pi / 4,
    )
