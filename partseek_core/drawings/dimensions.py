"""The lengths that a sheet's text states."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from partseek_core.drawings.sheet import Box, Sheet

type DimensionKind = Literal["length", "diameter", "radius"]

MAX_DIMENSIONS = 500  # per sheet
_MAX_LINE_LENGTH = 200  # characters
_MAX_LETTERS = 14  # a line with more is a note, in which only sizes such as 20 x 40 count
_BORDER = 0.05  # the fraction of the sheet's shorter side in which a single digit is a grid reference
_NUMBER = r"(?:\d{1,5}[.,]\d{1,4}|\d{1,5}|[.,]\d{1,4})"
# Dates, scales, tolerances, angles, masses, percentages, counts of holes, page numbers, standards and thread classes.
_OTHER_NUMBERS = re.compile(
    rf"\d+([-./])\d+\1\d+|{_NUMBER}\s*:\s*{_NUMBER}|(?:±|\+/?-?|(?<!\w)-)\s*{_NUMBER}"
    rf"|{_NUMBER}\s*(?:°|%|k?g\b|gram|deg|hole|pl(?:ace|c)s\b|pcs\b)|\d+ of \d+"
    r"|(?<![\w.,])\d+\s?x(?!\s?[\d.])|(?<![\w.,])\d+-(?=[Ø⌀∅φMR])|\b(?:DIN|ISO|EN|ASTM|ASME|JIS)\s?\d+|(?<=\d)-\d[GH]\b",
    re.IGNORECASE,
)
_DIMENSION = re.compile(
    rf"(?:(?P<diameter>[Ø⌀∅øφΦϕ]|\bM)\s?|(?P<radius>\bS?R)\s?|(?<![\w.,/])|(?<=[\d ][xX]))"
    rf"(?:(?:(?P<whole>\d{{1,3}})[ -])?(?P<numerator>\d{{1,2}})/(?P<denominator>64|32|16|8|4|2)|(?P<number>{_NUMBER}))"
    r"(?=mm|in\b|[xX]|[a-zA-Z]\d{1,2}\b|[^\w./,-]|[.,](?!\d)|-\d?[.,]|$)"
)
_TAP_DRILLS = {2: 1.6, 2.5: 2.05, 3: 2.5, 4: 3.3, 5: 4.2, 6: 5, 8: 6.8, 10: 8.5, 12: 10.2, 16: 14, 20: 17.5}  # ISO 2306
_SIZE = re.compile(r"\d\s?(?:mm)?\s?[xX]\s?\d|\d\s?mm\b")


class Dimension(NamedTuple):
    """A number on a sheet that may be a length of the part."""

    value: float  # as written, in millimetres or inches
    kind: DimensionKind
    text: str  # the line of text that contains it
    box: Box


def find_dimensions(sheet: Sheet) -> list[Dimension]:
    """Return up to `MAX_DIMENSIONS` numbers in the text of `sheet` that may be lengths."""
    return [
        Dimension(value, kind, text, box)
        for text, box in sheet.texts
        if len(text) <= _MAX_LINE_LENGTH and not _is_grid_reference(text, box, sheet.size)
        for value, kind in _parse_lengths(text)
    ][:MAX_DIMENSIONS]


def _is_grid_reference(text: str, box: Box, sheet_size: tuple[float, float]) -> bool:
    left, top, right, bottom = box
    width, height = sheet_size
    return len(text) == 1 and min(left, top, width - right, height - bottom) < _BORDER * min(sheet_size)


def _parse_lengths(text: str) -> Iterator[tuple[float, DimensionKind]]:
    text = unicodedata.normalize("NFKC", text).replace("\N{MULTIPLICATION SIGN}", "x").replace("*", "x")
    if sum(map(str.isalpha, text)) > _MAX_LETTERS and not _SIZE.search(text):
        return
    for match in _DIMENSION.finditer(_OTHER_NUMBERS.sub(" ", text)):
        if match["number"]:
            value = float(match["number"].replace(",", "."))
        else:
            value = int(match["whole"] or 0) + int(match["numerator"]) / int(match["denominator"])
        if value:
            yield value, "diameter" if match["diameter"] else "radius" if match["radius"] else "length"
        if match["diameter"] == "M" and value in _TAP_DRILLS:  # a model's tapped hole usually has the drill's size
            yield _TAP_DRILLS[value], "diameter"
