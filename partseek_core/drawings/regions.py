"""Segmentation of a mask of lines into the regions that may be views."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from partseek_core.imaging.masks import create_square_kernel, pad_image

MIN_REGION_SPAN = 24  # pixels
_MIN_FRAME_AREA = 0.3  # as a fraction of the sheet
_MIN_FRAME_SOLIDITY = 0.85  # the area within a frame, as a fraction of its box
_MAX_FRAME_DEPTH = 3
_MAX_OUTLINES = 16  # per level of frames; the largest are kept
_OPENING_SIZE = 7  # pixels; narrower protrusions are leaders, centre lines or extension lines
_MAX_LINE_WIDTH = 3  # pixels, on average, of a dilated line
_WHOLE_SHEET_SOLIDITY = 0.05  # so that it counts only if no outline is closed
_MIN_CORE_AREA = 0.05  # as a fraction of the region before the opening


class Region(NamedTuple):
    """The lines within one closed or open outline."""

    ink: np.ndarray  # a mask, cropped to the lines
    left: int
    top: int
    solidity: float  # the area that the outline encloses, as a fraction of its convex hull; near 0 if it is open
    is_frame_like: bool = False  # whether it is a large rectangle, which is a plate or the sheet's frame

    @property
    def box(self) -> np.ndarray:
        """The left, top, right and bottom in pixels; right and bottom are exclusive."""
        return np.array([self.left, self.top, self.left + self.ink.shape[1], self.top + self.ink.shape[0]])


def find_regions(ink: np.ndarray, sheet_area: float) -> Iterator[Region]:
    """Yield each outline of the mask `ink` with the lines inside it, both with and without its thin protrusions.

    The outlines within a frame-like one are yielded too, and so is all of the ink, which is the only view of a sketch
    whose strokes do not meet. `sheet_area` is in pixels.
    """
    x, y, ink_width, ink_height = cv2.boundingRect(ink)
    if not ink_width:
        return
    origin = (max(x - 1, 0), max(y - 1, 0))
    joined = cv2.dilate(ink[origin[1] : y + ink_height + 1, origin[0] : x + ink_width + 1], None)
    for outline, is_frame_like in _iter_outlines(joined, origin, _MIN_FRAME_AREA * sheet_area):
        left, top, width, height = cv2.boundingRect(outline)
        outline = outline - (left, top)
        lines = ink[top : top + height, left : left + width]
        filled = _fill_contour(outline, lines.shape)
        if is_frame_like:
            yield from _crop_region(lines & filled, left, top, 1, is_frame_like=True)
            continue
        is_line = cv2.contourArea(outline) < _MAX_LINE_WIDTH * cv2.arcLength(outline, closed=True) / 2
        cores = [] if is_line else _find_cores(filled)
        yield from _crop_region(lines & filled, left, top, _compute_solidity(cores, outline))
        for core in cores:
            if cv2.boundingRect(core)[2:] == (width, height):
                continue
            yield from _crop_region(
                lines & _fill_contour(core, lines.shape), left, top, _compute_solidity([core], core)
            )
    yield from _crop_region(ink, 0, 0, _WHOLE_SHEET_SOLIDITY)


def _iter_outlines(
    mask: np.ndarray, origin: tuple[int, int], min_frame_area: float
) -> Iterator[tuple[np.ndarray, bool]]:
    """Yield the largest outer contours of `mask` that only frame-like ones contain, and whether each is frame-like."""
    contours, hierarchy = cv2.findContours(mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE, offset=origin)
    parents = hierarchy.reshape(-1, 4)[:, 3]
    sizes = np.array([cv2.boundingRect(contour)[2:] for contour in contours])
    spans = sizes.max(axis=1)
    level = np.flatnonzero(parents < 0)
    for _ in range(_MAX_FRAME_DEPTH + 1):
        frames = []
        for index in level[np.argsort(-spans[level], kind="stable")][:_MAX_OUTLINES]:
            min_area = max(min_frame_area, _MIN_FRAME_SOLIDITY * sizes[index].prod())
            if is_frame_like := bool(cv2.contourArea(contours[index]) > min_area):
                frames.append(index)
            if spans[index] >= MIN_REGION_SPAN:
                yield contours[index], is_frame_like
        if not frames:
            return
        holes = np.flatnonzero(np.isin(parents, frames))
        level = np.flatnonzero(np.isin(parents, holes))


def _fill_contour(contour: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    return cv2.drawContours(np.zeros(shape, np.uint8), [contour], 0, 1, cv2.FILLED)


def _find_cores(filled: np.ndarray) -> list[np.ndarray]:
    """Return the contour of each large area of the mask `filled` that is wider than a line."""
    opened = cv2.morphologyEx(pad_image(filled, 1), cv2.MORPH_OPEN, create_square_kernel(_OPENING_SIZE))
    contours, _ = cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(-1, -1))
    min_area = _MIN_CORE_AREA * cv2.countNonZero(filled)
    return [contour for contour in contours if cv2.contourArea(contour) > min_area]


def _compute_solidity(cores: list[np.ndarray], outline: np.ndarray) -> float:
    return float(sum(map(cv2.contourArea, cores)) / max(cv2.contourArea(cv2.convexHull(outline)), 1))


def _crop_region(
    ink: np.ndarray, left: int, top: int, solidity: float, *, is_frame_like: bool = False
) -> Iterator[Region]:
    """Yield the mask `ink`, whose corner is at `left` and `top`, as a region unless it is too small."""
    x, y, width, height = cv2.boundingRect(ink)
    if max(width, height) >= MIN_REGION_SPAN:
        yield Region(ink[y : y + height, x : x + width], left + x, top + y, solidity, is_frame_like)
