"""Reading and writing CSV files."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from typing import TextIO

from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files.headers import Header, RequiredKeys, Row, find_header, take_leading_rows
from partseek_core.utils.table_files.sections import Section, SectionReader, Sheet

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_LINES = 200
_FORMULA_PREFIXES = tuple("=+-@\t\r")


def write_csv(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """Write `rows` to `file`, with an apostrophe before each cell that a spreadsheet would evaluate as a formula."""
    writer = csv.writer(file)
    for row in rows:
        writer.writerow(f"'{cell}" if str(cell).startswith(_FORMULA_PREFIXES) else cell for cell in row)


def read_delimited(url: str, text: str, required: RequiredKeys) -> list[Section]:
    """Parse `text` with the separator that gives the best header. Return no section if none gives a header."""
    lines = StringIO(text, newline="").readlines()
    headers: dict[str, Header] = {}
    for separator in _SEPARATORS:
        # With the wrong separator, a quotation mark can open a cell that exceeds the parser's size limit.
        with suppress(InputError):
            rows = ((line, cells) for line, _, cells in _iter_records(url, lines[:_HEADER_SEARCH_LINES], separator))
            if header := find_header(take_leading_rows(rows), required):
                headers[separator] = header
    if not headers:
        return []
    separator, header = max(headers.items(), key=lambda item: _score_header(item[1]))
    sheet = Sheet(url)
    sheet.rows = _iter_rows(sheet, lines, separator, header)
    return list(SectionReader(sheet, header, required, is_delimited=True))


def _score_header(header: Header) -> tuple[bool, int, int]:
    return header.is_confirmed, header.key_count, len(header.cells)


def _iter_records(url: str, lines: list[str], separator: str) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the first line number, the last line number and the cells of each record."""
    # With the extra line, an unclosed quotation mark always gives a record of several lines.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    first_line = 1
    try:
        for cells in reader:
            yield first_line, reader.line_num, cells
            first_line = reader.line_num + 1
    except csv.Error as error:
        raise _create_quote_error(url, first_line) from error


def _iter_rows(sheet: Sheet, lines: list[str], separator: str, header: Header) -> Iterator[Row]:
    for first_line, last_line, cells in _iter_records(sheet.name, lines, separator):
        if last_line > first_line and _has_stray_quote(lines[first_line - 1 : last_line], separator, header):
            raise _create_quote_error(sheet.name, first_line)
        if last_line == len(lines) and not lines[-1].endswith(("\n", "\r", '"')):
            sheet.unterminated_cell = (first_line, len(cells) - 1)
        yield first_line, cells


def _has_stray_quote(lines: list[str], separator: str, header: Header) -> bool:
    """Return whether a record of several `lines` is malformed, or contains a line that is a data row in itself."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    rows = [cells for line in lines if len(cells := line.split(separator)) >= header.key_count]
    if header.is_confirmed:
        return sum(map(header.has_file_name, rows)) > 1
    return len(rows) == len(lines)  # without file suffixes, only the number of cells identifies a data row


def _create_quote_error(url: str, line: int) -> InputError:
    return InputError(
        f"{url}, line {line}: an unclosed quote makes the rest of the row, or the rows after it, part of one cell; "
        'close the quote, and write a quotation mark inside a quoted value as ""'
    )
