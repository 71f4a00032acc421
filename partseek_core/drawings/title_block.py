"""The fields of a sheet's title block, from its block attributes and from the positions of its text."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from partseek_core.drawings.cells import RuledGrid
from partseek_core.drawings.labels import Label, find_field, parse_label
from partseek_core.drawings.sheet import Box, Sheet, rotate_sheet
from partseek_core.drawings.statements import find_scale, find_unit, parse_scale, parse_unit

FIELDS = ("part_number", "drawing_number", "description", "material", "revision", "finish", "scale", "unit")

_MAX_VALUE_LENGTH = 120  # characters
_MAX_LABELS = 400  # a sheet with more is a parts list; those nearest to its bottom right corner are used
_MIN_ATTRIBUTE_FIELDS = 2  # of a block that is a title block
# Distances, as multiples of the height of a label.
_MAX_CELL_HEIGHT = 16
_MAX_GAP_BESIDE = 8
_MAX_GAP_BELOW = 2.5
_PLACEHOLDER = re.compile(r"[\W_]*|n/?a|tbd|x{3,}|<.*>|\$PRP.*|.*not specified.*", re.IGNORECASE)
_REVISION = re.compile(r"[^\W\d_]{1,2}|[^\W\d_]{0,2}[.-]?\d{1,3}(\.\d{1,3}){0,2}[A-Za-z]?")
_IDENTIFIER = re.compile(r"\S*\d\S*")


def read_title_block(sheet: Sheet) -> dict[str, str]:
    """Return those of `FIELDS` that `sheet` states. `scale` has the form "1:2", and `unit` is "mm" or "in"."""
    fields = _read_attributes(sheet)
    for field, text in _TextLayout(rotate_upright(sheet)).iter_values():
        if field not in fields and (value := _normalise_value(field, text)):
            fields[field] = value
    for field, value in (("scale", find_scale(sheet)), ("unit", find_unit(sheet))):
        if value:
            fields.setdefault(field, value)
    # Many templates print the file's name under the label of the drawing number.
    if not _IDENTIFIER.search(fields.get("drawing_number", "0")):
        fields.setdefault("description", fields.pop("drawing_number"))
    return fields


def rotate_upright(sheet: Sheet) -> Sheet:
    """Return `sheet`, turned so that its title block is at the bottom if most of its labels run vertically."""
    lefts, tops, rights, bottoms = np.reshape([sheet.texts[index].box for index in find_labels(sheet)], (-1, 4)).T
    if 2 * np.count_nonzero(bottoms - tops > rights - lefts) <= len(lefts):
        return sheet
    return rotate_sheet(sheet, 1 if np.median(lefts) < sheet.size[0] / 2 else -1)


def _read_attributes(sheet: Sheet) -> dict[str, str]:
    """Return the fields of the block with most of them. Blocks that repeat are rows of a list, or balloons."""
    block_counts = Counter(frozenset(values) for values in sheet.attributes)
    candidates = [
        {
            field: value
            for tag, text in values.items()
            if (field := find_field(tag)) in FIELDS and (value := _normalise_value(field, text))
        }
        for values in sheet.attributes
        if block_counts[frozenset(values)] == 1 and "item" not in map(find_field, values)
    ]
    fields = max(candidates, key=len, default={})
    return fields if len(fields) >= _MIN_ATTRIBUTE_FIELDS else {}


def _normalise_value(field: str, text: str) -> str | None:
    """Return `text` as the value of `field`, or None if it cannot be one."""
    text = " ".join(text.split()).lstrip(": ")
    if len(text) > _MAX_VALUE_LENGTH or _PLACEHOLDER.fullmatch(text):
        return None
    match field:
        case "scale":
            return parse_scale(text)
        case "unit":
            return parse_unit(text)
        case "revision":
            return text if _REVISION.fullmatch(text) else None
        case "part_number":
            return text if _IDENTIFIER.search(text) else None
    return text


def find_labels(sheet: Sheet) -> dict[int, Label]:
    """Return the labels of `sheet`, by their index in `sheet.texts`."""
    labels = (parse_label(text) for text, _ in sheet.texts)
    return {index: label for index, label in enumerate(labels) if label and _is_label(label)}


def _is_label(label: Label) -> bool:
    """Return whether `label` is one for certain. "Rev B" and "Scale 1:2" are, but "Material tray" is a title."""
    if label.is_delimited:
        return True
    if label.field in ("part_number", "drawing_number"):
        return bool(_IDENTIFIER.fullmatch(label.value))
    if label.field in ("revision", "scale", "unit"):
        return bool(_normalise_value(label.field, label.value))
    return label.field == "sheet" and label.value[0].isdigit()


class _TextLayout:
    """Assigns the text of a sheet to its labels."""

    def __init__(self, sheet: Sheet) -> None:
        self._texts = [item.text for item in sheet.texts]
        self._boxes = np.array([item.box for item in sheet.texts]).reshape(-1, 4)
        self._centres = (self._boxes[:, :2] + self._boxes[:, 2:]) / 2
        self._heights = self._boxes[:, 3] - self._boxes[:, 1]
        labels = find_labels(sheet)
        indices = sorted(labels, key=lambda index: -self._centres[index].sum())
        self._labels = {index: labels[index] for index in indices[:_MAX_LABELS]}
        self._is_label = np.isin(np.arange(len(self._texts)), indices)
        self._grid = RuledGrid(sheet)

    def iter_values(self) -> Iterator[tuple[str, str]]:
        """Yield each field with a text that may be its value, the most reliable first."""
        if not self._labels:
            return
        # A field's label can recur in a view's caption or a revision table, away from the other labels.
        centre = np.median(self._centres[list(self._labels)], axis=0)
        indices = sorted(self._labels, key=lambda index: float(np.linalg.norm(self._centres[index] - centre)))
        labels = [(index, self._labels[index]) for index in indices if self._labels[index].field in FIELDS]
        unresolved = []
        for index, label in labels:
            if value := label.value or self._read_own_cell(index):
                yield label.field, value
            elif not self._is_column_heading(index):
                unresolved.append((index, label))
        for index, label in unresolved:
            yield label.field, self._read_adjacent_text(index)
        if not any(label.field == "description" for _, label in labels):
            for index in indices:
                if self._labels[index].field == "name":
                    yield "description", self._read_own_cell(index)

    def _find_cell(self, index: int) -> Box | None:
        cell = self._grid.find_cell(*self._centres[index])
        return cell if cell and cell[3] - cell[1] <= _MAX_CELL_HEIGHT * self._heights[index] else None

    def _select_inside(self, cell: Box) -> np.ndarray:
        return ((self._centres >= cell[:2]) & (self._centres <= cell[2:])).all(axis=1)

    def _read_own_cell(self, index: int) -> str:
        """Return the text that shares a cell with the label at `index`. Of several labels, the nearest applies."""
        if (cell := self._find_cell(index)) is None:
            return ""
        is_inside = self._select_inside(cell)
        if (is_inside & self._is_label).sum() > 1:
            return self._read_nearest_text(index, is_inside)
        return self._join_lines(is_inside & ~self._is_label)

    def _read_adjacent_text(self, index: int) -> str:
        """Return the text of the first cell right of, below or above the label's that has no label of its own."""
        if (cell := self._find_cell(index)) is None:
            return self._read_nearest_text(index, np.ones(len(self._texts), bool))
        x, y = self._centres[index]
        step = self._heights[index] / 2
        if cell[3] - y > _MAX_GAP_BELOW * self._heights[index]:  # the cell has room for the value, and is blank
            return ""
        points = [(cell[2] + step, y), (x, cell[3] + step), (x, cell[1] - step)]
        previous_cell = self._grid.find_cell(cell[0] - step, y)
        if previous_cell and self._is_label[self._select_inside(previous_cell)].tolist() == [True]:
            del points[0]  # in a row of labels, the next cell has a label too, whether or not it is a known one
        for point in points:
            neighbour = self._grid.find_cell(*point)
            if neighbour and _has_common_side(cell, neighbour, step):
                is_inside = self._select_inside(neighbour)
                if not (is_inside & self._is_label).any():
                    return self._join_lines(is_inside)
        return ""

    def _read_nearest_text(self, index: int, is_candidate: np.ndarray) -> str:
        """Return the next text right of the label at `index` or else below it, if it is near and is not a label."""
        left, top, right, bottom = self._boxes[index]
        height = self._heights[index]
        lefts, tops, rights, bottoms = self._boxes.T
        is_beside = (self._centres[:, 0] > right) & (tops < (top + bottom) / 2) & (bottoms > (top + bottom) / 2)
        is_below = (self._centres[:, 1] > bottom) & (lefts < right + _MAX_GAP_BESIDE * height) & (rights > left)
        for is_aligned, gaps, max_gap in (
            (is_beside, lefts - right, _MAX_GAP_BESIDE),
            (is_below, tops - bottom + np.maximum(lefts - right, 0) / _MAX_GAP_BESIDE, _MAX_GAP_BELOW),
        ):
            gaps = np.where(is_aligned & is_candidate, gaps, np.inf)
            nearest = int(gaps.argmin())
            if gaps[nearest] <= max_gap * height and not self._is_label[nearest]:
                return self._texts[nearest]
        return ""

    def _is_column_heading(self, index: int) -> bool:
        """Return whether the label at `index` is in the heading row of a parts list or of a revision table."""
        offsets = np.abs(self._centres[:, 1] - self._centres[index, 1])
        fields = {label.field for other, label in self._labels.items() if offsets[other] < self._heights[index]}
        return "item" in fields or {"revision", "date"} <= fields

    def _join_lines(self, is_selected: np.ndarray) -> str:
        """Return the selected texts in reading order."""
        indices = np.flatnonzero(is_selected)
        x, y = self._centres[indices].T
        rows = np.round((y - y.min(initial=np.inf)) / self._heights[indices].max(initial=np.finfo(float).tiny))
        return " ".join(self._texts[index] for index in indices[np.lexsort((x, rows))])


def _has_common_side(first: Box, second: Box, tolerance: float) -> bool:
    """Return whether two adjacent cells have the same top and bottom, or the same left and right."""
    differences = np.abs(np.subtract(first, second))
    return bool(min(differences[0::2].max(), differences[1::2].max()) <= tolerance)
