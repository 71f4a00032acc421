"""Locating the header row among the title rows and data rows of a sheet."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

type Row = tuple[int, list[str]]
"""A line number, starting at 1, and the text of the row's cells."""

type RequiredKeys = Sequence[Collection[str]]
"""For each required column, the keys that it may have. The first column identifies files."""

_MAX_LEADING_ROWS = 40
# Excludes the e-mail addresses, domains and export file names that title rows contain.
_FILE_NAME = re.compile(r"[^@]*\.(?!(com|org|net|csv|xlsx?)$)\d?[a-z]\w{1,9}(\.\d+)?", re.IGNORECASE)


class Header(NamedTuple):
    """A row that has all required headings."""

    line: int
    cells: list[str]
    keys: list[str]  # one per cell; "" for an empty heading
    file_columns: list[int]  # indices of the columns that may identify files
    is_confirmed: bool = False  # whether a file name was found below it
    upper_row: Row | None = None  # the row directly above, if it also has the required headings

    @property
    def key_count(self) -> int:
        return len(set(self.keys) - {""})

    def has_file_name(self, cells: list[str]) -> bool:
        """Return whether the row `cells` has a file name in one of `file_columns`."""
        return any(is_file_name(cells[column]) for column in self.file_columns if column < len(cells))


def normalise_heading(heading: str) -> str:
    """Return the key of a column heading: `Part No.` becomes `part_no`."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def is_file_name(cell: str) -> bool:
    """Return whether `cell` ends in a file suffix."""
    return _FILE_NAME.fullmatch(cell.strip(' "\r\n')) is not None


def take_leading_rows(rows: Iterable[Row]) -> list[Row]:
    """Consume and return the first non-empty `rows`, which are searched for the header."""
    return list(islice((row for row in rows if any(map(str.strip, row[1]))), _MAX_LEADING_ROWS))


def parse_header(row: Row, required: RequiredKeys) -> Header | None:
    """Return `row` as a header, or None if it lacks a `required` column."""
    line, cells = row
    keys = [normalise_heading(cell) for cell in cells]
    if not all(any(key in keys for key in alternatives) for alternatives in required):
        return None
    return Header(line, cells, keys, [column for column, key in enumerate(keys) if key in required[0]])


def find_header(leading_rows: list[Row], required: RequiredKeys) -> Header | None:
    """Return the header among `leading_rows`, or None.

    A title row can contain a required heading such as "Document", so the header is the last candidate above the first
    file name. If no row has a file name, it is the first of the candidates with the most headings.
    """
    candidates: list[Header] = []
    for row in leading_rows:
        if candidates and candidates[-1].has_file_name(row[1]):
            return candidates[-1]._replace(is_confirmed=True)
        if header := parse_header(row, required):
            if candidates and candidates[-1].line == header.line - 1:
                header = header._replace(upper_row=(candidates[-1].line, candidates[-1].cells))
            candidates.append(header)
    return max(candidates, key=lambda header: header.key_count, default=None)
