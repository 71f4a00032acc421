"""Simulation of a drawing sheet: several views, optionally with a frame, title block, captions and dimensions."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

ANNOTATION_TYPES = ("frame", "title", "captions", "dimensions")
# The grid column and row of each view.
_LAYOUTS = (
    ((0, 1), (0, 0), (1, 1)),
    ((0, 0), (1, 0), (0, 1)),
    ((0, 0), (1, 0), (2, 0)),
    ((0, 0), (0, 1), (0, 2)),
)
_CAPTIONS = ("FRONT", "Top view", "SIDE (1:2)")
_TITLE_ROWS = (("Sheet 1 of 1", "REV B"), ("STEEL S235", "1:2"), ("PART 4711-08", "A3"))  # from the bottom up
# Lengths in pixels.
_TITLE_ROW_HEIGHT = 42
_TITLE_RIGHT_COLUMN_WIDTH = 130
_TITLE_AREA_HEIGHT = 140
_GRID_MARGIN = 60
_ARROWHEAD_LENGTH = 13
_ARROWHEAD_HALF_WIDTH = 4


def simulate_sheet(views: Sequence[np.ndarray], rng: Generator, annotations: Sequence[str] | None = None) -> np.ndarray:
    """Return a greyscale sheet with up to three `views`, which are dark-on-white greyscale images.

    `annotations` is a subset of `ANNOTATION_TYPES`. By default each type is included with probability 2/3.
    """
    if annotations is None:
        annotations = [annotation for annotation in ANNOTATION_TYPES if rng.random() < 2 / 3]
    cells = np.array(_LAYOUTS[rng.integers(len(_LAYOUTS))])
    cell_size = max(max(view.shape) for view in views) + int(rng.integers(90, 200))
    width, height = ((cells.max(axis=0) + 1) * cell_size + 2 * _GRID_MARGIN).tolist()
    canvas = _SheetCanvas(width, height + _TITLE_AREA_HEIGHT, rng)

    for view, cell, caption in zip(views, cells, _CAPTIONS, strict=False):
        left, top, view_width, view_height = cv2.boundingRect((view < 128).view(np.uint8))
        centring_offset = (cell_size - np.array([view_width, view_height])) // 2
        x, y = (_GRID_MARGIN + cell * cell_size + centring_offset + rng.integers(-15, 15, 2)).tolist()
        canvas.image.paste(Image.fromarray(view[top : top + view_height, left : left + view_width]), (x, y))
        if "dimensions" in annotations:
            top_left, top_right, bottom_right = np.array(
                [(x, y), (x + view_width, y), (x + view_width, y + view_height)]
            )
            canvas.draw_dimension(top_left, top_right, outward=np.array([0, -1]))
            canvas.draw_dimension(top_right, bottom_right, outward=np.array([1, 0]))
        if "captions" in annotations:
            canvas.draw_text(x + view_width / 2, y + view_height + rng.uniform(22, 45), caption)

    margin = int(rng.integers(10, 40))
    if "frame" in annotations:
        canvas.draw_frame(margin)
    if "title" in annotations:
        canvas.draw_title_block(margin + int(rng.choice([0, 0, 14])))  # attached to the frame, or detached
    return np.asarray(canvas.image)


class _SheetCanvas:
    """A white image with a random drafting style."""

    def __init__(self, width: int, height: int, rng: Generator) -> None:
        self.image = Image.new("L", (width, height), 255)
        self._rng = rng
        self._draw = ImageDraw.Draw(self.image)
        self._font = ImageFont.load_default(int(rng.integers(14, 30)))
        self._line_width = int(rng.integers(1, 3))
        self._extension_line_gap = int(rng.choice([0, 4, 9]))
        self._arrowhead_style = rng.choice(["filled", "open", "none"])

    def draw_text(self, x: float, y: float, text: str, anchor: str = "mm") -> None:
        self._draw.text((x, y), text, fill=0, font=self._font, anchor=anchor)

    def draw_frame(self, margin: int) -> None:
        """Draw a single or double frame, whose inner line is `margin` pixels from the image border."""
        width, height = self.image.size
        line_count = self._rng.integers(1, 3)
        for inset, line_width in [(margin, 3), (margin - 8, 1)][:line_count]:
            self._draw.rectangle((inset, inset, width - inset, height - inset), outline=0, width=line_width)

    def draw_title_block(self, margin: int) -> None:
        """Draw a table `margin` pixels from the bottom right corner."""
        right = self.image.width - margin
        is_full_width = self._rng.random() < 0.2
        left = margin if is_full_width else right - int(self._rng.integers(380, 560))
        divider = right - _TITLE_RIGHT_COLUMN_WIDTH
        for row_index, texts in enumerate(_TITLE_ROWS):
            bottom = self.image.height - margin - row_index * _TITLE_ROW_HEIGHT
            for cell_left, cell_right, text in zip((left, divider), (divider, right), texts, strict=True):
                self._draw.rectangle((cell_left, bottom - _TITLE_ROW_HEIGHT, cell_right, bottom), outline=0, width=2)
                self.draw_text(cell_left + 10, bottom - _TITLE_ROW_HEIGHT // 2, text, anchor="lm")

    def draw_dimension(self, start: np.ndarray, end: np.ndarray, outward: np.ndarray) -> None:
        """Dimension the axis-aligned segment from `start` to `end`, on the side of the unit vector `outward`."""
        offset = int(self._rng.integers(25, 45))
        direction = np.sign(end - start)
        for origin, inward in ((start, direction), (end, -direction)):
            tip = origin + offset * outward
            self._draw_line(origin + self._extension_line_gap * outward, tip + 7 * outward)
            base = tip + _ARROWHEAD_LENGTH * inward
            arrowhead = [base + _ARROWHEAD_HALF_WIDTH * outward, tip, base - _ARROWHEAD_HALF_WIDTH * outward]
            if self._arrowhead_style == "filled":
                self._draw.polygon(np.ravel(arrowhead).tolist(), fill=0)
            elif self._arrowhead_style == "open":
                self._draw_line(*arrowhead)
        self._draw_line(start + offset * outward, end + offset * outward)

        x, y = (start + end) / 2 + (offset + 6) * outward
        value = self._rng.uniform(5, 150)
        decimal_count = self._rng.integers(2)
        self.draw_text(x, y, f"{value:.{decimal_count}f}", anchor="lm" if outward[0] else "mb")

    def _draw_line(self, *points: np.ndarray) -> None:
        self._draw.line(np.ravel(points).tolist(), fill=0, width=self._line_width)
