"""The cells of the tables on a sheet."""

import cv2
import numpy as np

from partseek_core.drawings.rasterising import compute_raster_shape, render_images
from partseek_core.drawings.sheet import Box, Sheet
from partseek_core.imaging.page import MAX_SCAN_SIZE

_MAX_SLOPE = 0.001  # of a horizontal or vertical line
_MIN_RULE_LENGTH = 0.008  # as a fraction of the sheet's longer side; the strokes of a stroke font are shorter
_MIN_SCANNED_RULE_LENGTH = 45  # pixels; the strokes of letters are shorter
_MAX_INK_LEVEL = 225


class RuledGrid:
    """The horizontal and vertical lines of a sheet."""

    def __init__(self, sheet: Sheet) -> None:
        solid = [segments for style, segments in sheet.strokes if not style.is_dashed]
        segments = np.sort(np.concatenate(solid or [_find_scanned_rules(sheet)]), axis=1)
        spans = segments[:, 1] - segments[:, 0]
        is_long = spans > _MIN_RULE_LENGTH * max(sheet.size)
        # For each axis, the lines that cross it: their coordinate on it, and their range on the other axis.
        self._rules = []
        for axis in (0, 1):
            rules = segments[is_long[:, 1 - axis] & (spans[:, axis] <= _MAX_SLOPE * spans[:, 1 - axis])]
            self._rules.append((rules[:, 0, axis], rules[:, 0, 1 - axis], rules[:, 1, 1 - axis]))

    def find_cell(self, x: float, y: float) -> Box | None:
        """Return the box between the nearest lines in all four directions from a point, or None if one is missing."""
        bounds = []
        for (coordinates, starts, ends), along, across in zip(self._rules, (x, y), (y, x), strict=True):
            crossed = coordinates[(starts <= across) & (across <= ends)]
            before, after = crossed[crossed < along], crossed[crossed >= along]
            if not (len(before) and len(after)):
                return None
            bounds.append((float(before.max()), float(after.min())))
        (left, right), (top, bottom) = bounds
        return (left, top, right, bottom)


def _find_scanned_rules(sheet: Sheet) -> np.ndarray:
    """Return (n, 2, 2) segments for the horizontal and vertical lines in the images of `sheet`."""
    shape, scale = compute_raster_shape(sheet, MAX_SCAN_SIZE)
    ink = (render_images(sheet.images, shape, scale) <= _MAX_INK_LEVEL).astype(np.uint8)
    segments = []
    for direction in np.eye(2, dtype=int):
        kernel = np.ones(np.maximum(_MIN_SCANNED_RULE_LENGTH * direction[::-1], 1), np.uint8)
        contours, _ = cv2.findContours(
            cv2.morphologyEx(ink, cv2.MORPH_OPEN, kernel), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        for rectangle in map(cv2.boundingRect, contours):
            corner, size = np.reshape(rectangle, (2, 2))
            segments.append([corner + size * (1 + sign * direction) / 2 for sign in (-1, 1)])
    return np.reshape(segments, (-1, 2, 2)) / scale
