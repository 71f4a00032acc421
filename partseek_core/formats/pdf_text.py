"""Grouping of a PDF page's characters into lines."""

import ctypes
import sys
from collections.abc import Iterator

import pypdfium2
from pypdfium2 import raw

from partseek_core.drawings.sheet import Box

_MAX_GAP = 0.8  # between the characters of one line, as a multiple of the size of a character


def iter_text_lines(text_page: pypdfium2.PdfTextPage) -> Iterator[tuple[str, Box]]:
    """Yield each line's text, with its left, bottom, right and top in the page's coordinates.

    PDFium joins all text on one baseline, such as the cells of a table's row, so lines are split at wide gaps.
    """
    handle = text_page.raw
    rectangle = raw.FS_RECTF()
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    text = ""
    previous_cell: Box | None = None  # a cell has the full height of the font, and a box is that of the glyph
    boxes: list[Box] = []
    for index in range(text_page.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), sys.maxunicode))
        if character.isspace():
            text += " "
        elif character.isprintable() and raw.FPDFText_GetLooseCharBox(handle, index, rectangle):
            cell = (rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
            if previous_cell and not _is_adjacent(previous_cell, cell):
                yield _join_line(text, boxes)
                text, boxes = "", []
            text += character
            raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
            boxes.append((left.value, bottom.value, right.value, top.value))
            previous_cell = cell
    if boxes:
        yield _join_line(text, boxes)


def _is_adjacent(previous: Box, box: Box) -> bool:
    """Return whether the character in `box` continues the line, in any direction, after the one in `previous`."""
    size = max(box[2] - box[0], box[3] - box[1])
    gaps = [max(box[axis] - previous[axis + 2], previous[axis] - box[axis + 2]) for axis in range(2)]
    return max(gaps) < _MAX_GAP * size and min(gaps) < -size / 3


def _join_line(text: str, boxes: list[Box]) -> tuple[str, Box]:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return " ".join(text.split()), (min(lefts), min(bottoms), max(rights), max(tops))
