"""The content of one page or layout of a drawing, in the form that every drawing reader returns.

All coordinates of a sheet are in one unit, with the origin at its top left corner and y pointing down. A box is left,
top, right and bottom.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

type Box = tuple[float, float, float, float]

_MARGIN = 0.03  # around the content of a sheet without paper, as a fraction of its longer side


class LineStyle(NamedTuple):
    """What distinguishes a part's outline from the other lines of a sheet."""

    width: float = 0.0  # of the pen, in any one unit; 0 for a hairline, or if it is unknown
    is_dashed: bool = False  # by its pattern: a hidden line or a centre line
    is_annotation: bool = False  # whether the file marks it as a dimension, leader, hatching or border
    is_filled: bool = False  # whether it bounds a filled region without a pen, such as an arrowhead or a glyph
    group: str = ""  # the layer or colour


class Strokes(NamedTuple):
    """All lines of one style."""

    style: LineStyle
    segments: np.ndarray  # float32 (n, 2, 2): the x, y of the start and of the end of each straight segment


class TextItem(NamedTuple):
    """One line of text, as it is displayed: "4X Ø6.5 THRU", without the format's control codes."""

    text: str
    box: Box


class SheetImage(NamedTuple):
    """An embedded image, such as a shaded view, a logo or a scan of the whole sheet."""

    pixels: np.ndarray  # uint8 greyscale (height, width), RGB (height, width, 3) or RGBA (height, width, 4)
    box: Box


@dataclass(frozen=True)
class Sheet:
    """One page or layout."""

    size: tuple[float, float]  # width and height
    strokes: tuple[Strokes, ...] = ()
    texts: tuple[TextItem, ...] = ()
    images: tuple[SheetImage, ...] = ()
    # The length of one unit on the paper or, in model space, on the part. None if the file does not state it.
    millimetres_per_unit: float | None = None
    is_full_scale: bool = False  # whether the lines have the part's own size, as in model space
    name: str = ""  # of the layout
    attributes: tuple[dict[str, str], ...] = ()  # for each block reference that has attributes: their values by tag


def rotate_sheet(sheet: Sheet, quarter_turns: int) -> Sheet:
    """Return `sheet` after `quarter_turns` anticlockwise turns."""
    for _ in range(quarter_turns % 4):
        sheet = _rotate_once(sheet)
    return sheet


def _rotate_once(sheet: Sheet) -> Sheet:
    width, height = sheet.size

    def rotate_box(box: Box) -> Box:
        left, top, right, bottom = box
        return (top, width - right, bottom, width - left)

    return replace(
        sheet,
        size=(height, width),
        strokes=tuple(
            Strokes(style, np.stack([segments[..., 1], width - segments[..., 0]], axis=-1))
            for style, segments in sheet.strokes
        ),
        texts=tuple(TextItem(text, rotate_box(box)) for text, box in sheet.texts),
        images=tuple(SheetImage(np.rot90(pixels).copy(), rotate_box(box)) for pixels, box in sheet.images),
    )


class SheetBuilder:
    """Collects a sheet's content in the file's coordinates, which must have y pointing down."""

    def __init__(self) -> None:
        self._segments: defaultdict[LineStyle, list[np.ndarray]] = defaultdict(list)
        self._texts: list[TextItem] = []
        self._images: list[SheetImage] = []

    def add_polyline(self, points: np.ndarray, style: LineStyle) -> None:
        """Add the line through the (n, 2) x, y `points`. A closed one must repeat its first point."""
        self.add_segments(np.stack([points[:-1], points[1:]], axis=1), style)

    def add_segments(self, segments: np.ndarray, style: LineStyle) -> None:
        """Add (n, 2, 2) straight `segments`. Those that are not finite are dropped."""
        self._segments[style].append(segments)

    def add_text(self, text: str, box: Box) -> None:
        """Add one line of text, unless it is blank or its `box` is not finite."""
        if text.strip() and np.isfinite(box).all():
            self._texts.append(TextItem(text.strip(), box))

    def add_image(self, pixels: np.ndarray, box: Box) -> None:
        """Add an image, oriented as it is displayed, that fills `box`."""
        self._images.append(SheetImage(pixels, box))

    def build_sheet(
        self,
        paper: Box | None = None,
        *,
        millimetres_per_unit: float | None = None,
        is_full_scale: bool = False,
        name: str = "",
    ) -> Sheet:
        """Return the sheet that covers the box `paper`, or else all of the content with a margin."""
        segments_by_style = {}
        for style, batches in self._segments.items():
            segments = np.concatenate(batches)
            segments_by_style[style] = segments[np.isfinite(segments).all(axis=(1, 2))]
        left, top, right, bottom = paper or self._compute_bounds(list(segments_by_style.values()))

        def translate_box(box: Box) -> Box:
            return (box[0] - left, box[1] - top, box[2] - left, box[3] - top)

        return Sheet(
            size=(right - left, bottom - top),
            strokes=tuple(
                Strokes(style, (segments - (left, top)).astype(np.float32))
                for style, segments in segments_by_style.items()
                if len(segments)
            ),
            texts=tuple(TextItem(text, translate_box(box)) for text, box in self._texts),
            images=tuple(SheetImage(pixels, translate_box(box)) for pixels, box in self._images),
            millimetres_per_unit=millimetres_per_unit,
            is_full_scale=is_full_scale,
            name=name,
        )

    def _compute_bounds(self, segment_arrays: list[np.ndarray]) -> Box:
        boxes = np.array([item.box for item in self._texts] + [image.box for image in self._images])
        points = np.concatenate([array.reshape(-1, 2) for array in (*segment_arrays, boxes)])
        if not len(points) or not (margin := _MARGIN * np.ptp(points, axis=0).max()):
            return (0, 0, 1, 1)
        left, top = (points.min(axis=0) - margin).tolist()
        right, bottom = (points.max(axis=0) + margin).tolist()
        return (left, top, right, bottom)
