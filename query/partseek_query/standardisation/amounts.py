"""Parsing of costs and quantities in the regional formats of exports, such as `1.234,50 €` and `$1,234.50`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_AMOUNT = re.compile(
    r"(?P<prefix>[^\d.,(+-]*)(?P<digits>[.,]?\d[\d.,'’\s]*?)"  # noqa: RUF001
    r"(?:[.,]-{1,2})?(?P<suffix>[^\d.,]*|\s*\w+\.)"  # a dash stands for zero decimals, as in "12,-"
)
_SPACES = re.compile(r"['’\s]")  # noqa: RUF001 - Swiss numbers separate thousands with an apostrophe
# By decimal separator. The other character groups the digits in threes, or in India partly in twos.
_NUMBER_FORMATS = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?"),
}
_MAX_LENGTH = 40  # characters of a cell that is parsed


class Amount(NamedTuple):
    """A number that is not negative, and the text before or after it, such as a currency or "pcs"."""

    value: float
    unit: str


class _Cell(NamedTuple):
    values: dict[str, float]  # for each decimal separator with which the number is valid
    unit: str

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1


class AmountParser:
    """Parses the cells of a column whose distinct values are `texts`.

    `1,250` is read as the other cells with the same unit show. If they do not, it has no value, unless `is_count`
    and some cell is not a multiple of a thousand, since a count of `1,250` pieces has no fraction.
    """

    def __init__(self, texts: Iterable[str], *, is_count: bool) -> None:
        cells = [cell for text in texts if (cell := _split_cell(text))]
        self.units = {cell.unit for cell in cells}
        self._is_count = is_count
        self._separators: dict[str, set[str]] = defaultdict(set)
        for cell in cells:
            if len(cell.values) == 1:
                self._separators["" if is_count else cell.unit].update(cell.values)
        self._has_integers = is_count and any(
            not cell.is_ambiguous or max(cell.values.values()) % 1000 for cell in cells
        )

    def parse_amount(self, text: str) -> Amount | None:
        """Return the amount in `text`, or None if it has none or an ambiguous one."""
        cell = _split_cell(text)
        if cell is None:
            return None
        separators = self._separators.get("" if self._is_count else cell.unit, set())
        if cell.is_ambiguous and len(separators) == 1:
            return Amount(cell.values[next(iter(separators))], cell.unit)
        if not cell.is_ambiguous or (self._has_integers and not separators):
            return Amount(max(cell.values.values()), cell.unit)
        return None


def _split_cell(text: str) -> _Cell | None:
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip()) if len(text) <= _MAX_LENGTH else None
    if match is None:
        return None
    digits = _SPACES.sub("", match["digits"])
    values = {
        separator: float(digits.replace("," if separator == "." else ".", "").replace(",", "."))
        for separator, number_format in _NUMBER_FORMATS.items()
        if number_format.fullmatch(digits)
    }
    return _Cell(values, (match["prefix"].strip() + match["suffix"].strip()).removesuffix(".")) if values else None
