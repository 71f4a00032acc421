"""Converting the rows below a header to Arrow tables."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import batched
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files.headers import Header, RequiredKeys, Row, is_file_name, parse_header

LINE_COLUMN = "#"  # holds line numbers; `normalise_heading` never returns it
_BATCH_ROW_COUNT = 50_000


class Defect(NamedTuple):
    """Cells of one row whose text may not be what the author of the file intended."""

    line: int
    columns: Container[int]
    message: str  # cause and remedy


class SkippedSheet(NamedTuple):
    """A worksheet that is not read, because it is hidden or is not a table of files."""

    name: str  # as in `Sheet`
    leading_rows: list[Row]
    hidden_header: Header | None  # the header with the required columns, if the worksheet is hidden and has one


@dataclass
class Sheet:
    """A worksheet, or the whole of a CSV or Parquet file. Consuming `rows` fills the other fields."""

    name: str  # the file's URL and the worksheet's title, for error messages
    rows: Iterator[Row] = field(default_factory=lambda: iter(()))
    defects: list[Defect] = field(default_factory=list)
    unterminated_cell: tuple[int, int] | None = None  # line and column at which a CSV file ends without a line break
    skipped_sheets: list[SkippedSheet] = field(default_factory=list)  # of the same workbook


@dataclass(frozen=True)
class Section:
    """The rows of a sheet that share one header."""

    sheet: Sheet
    header: Header
    table: pa.Table  # `LINE_COLUMN`, then one string column per key; null where a cell is empty

    def find_defects(self, key: str) -> dict[int, str]:
        """Return the message of each defect in the column `key`, by line number."""
        columns = [column for column, other_key in enumerate(self.header.keys) if other_key == key]
        return {
            defect.line: defect.message
            for defect in self.sheet.defects
            if any(column in defect.columns for column in columns)
        }

    def get_unterminated_line(self, key: str) -> int | None:
        """Return the last line's number if the file ends in the column `key` without a line break."""
        if self.sheet.unterminated_cell is None:
            return None
        line, column = self.sheet.unterminated_cell
        return line if self.header.keys[column : column + 1] == [key] else None


class SectionReader:
    """Reads the rows of a sheet below `header`. A later header with other columns starts another section."""

    def __init__(self, sheet: Sheet, header: Header, required: RequiredKeys, *, is_delimited: bool = False) -> None:
        self._sheet = sheet
        self._required = required
        self._is_delimited = is_delimited
        self._next_header: Header | None = header

    def __iter__(self) -> Iterator[Section]:
        while header := self._next_header:
            self._next_header = None
            yield Section(self._sheet, header, self._build_table(header))

    def _iter_data_rows(self, header: Header) -> Iterator[Row]:
        """Yield the rows up to the next different header, padded to the length of `header`."""
        # Only a row with one of these cells can be a header, which saves normalising every cell.
        headings = {*header.cells, *(key.replace("_", " ") for key in self._required[0])} - {""}
        headings = {spell(heading) for heading in headings for spell in (str, str.upper, str.title, str.capitalize)}
        column_count = len(header.keys)
        named_column_count = max(column for column, key in enumerate(header.keys) if key) + 1
        misaligned_rows = []
        row_lengths = set()
        for row in self._sheet.rows:
            line, cells = row
            if line <= header.line or not any(cells):
                continue
            if not headings.isdisjoint(cells) and (later := self._parse_later_header(row, header)):
                if later.keys == header.keys:
                    continue
                self._next_header = later
                break
            row_lengths.add(len(cells))
            if len(cells) != column_count:
                self._reject_surplus_cells(row, column_count)
                if self._is_delimited and not named_column_count <= len(cells) <= column_count:
                    misaligned_rows.append(row)
                cells = (cells + [""] * column_count)[:column_count]
            yield line, cells
        if row_lengths != {column_count + 1}:  # some exporters end every data row with a separator
            self._sheet.defects += (_describe_misaligned_row(row, column_count) for row in misaligned_rows)

    def _reject_surplus_cells(self, row: Row, column_count: int) -> None:
        line, cells = row
        surplus = {cell for cell in cells[column_count:] if cell.strip()}
        if surplus and not self._is_delimited:  # a merged cell can extend past the last heading
            surplus.discard(cells[column_count - 1])
        if surplus:
            raise InputError(
                f"{self._sheet.name}, line {line}: more cells than headings ({len(cells)} and {column_count}); "
                "add the missing heading, or quote values that contain the separator"
            )

    def _parse_later_header(self, row: Row, header: Header) -> Header | None:
        """Return `row` as a header, unless it is a data row with a value such as "Document"."""
        later = parse_header(row, self._required)
        if later is None or later.keys == header.keys:
            return later
        shared_keys = set(later.keys) & set(header.keys) - {"", *self._required[0]}
        has_same_position = not set(later.file_columns).isdisjoint(header.file_columns)
        is_header = (has_same_position or bool(shared_keys)) and not any(map(is_file_name, row[1]))
        return later if is_header else None

    def _build_table(self, header: Header) -> pa.Table:
        batches = []
        for rows in batched(self._iter_data_rows(header), _BATCH_ROW_COUNT, strict=False):
            lines, cells = zip(*rows, strict=True)
            columns = {LINE_COLUMN: pa.array(lines, pa.int64())}
            for key, column_cells in zip(header.keys, zip(*cells, strict=True), strict=True):
                if key:
                    values = pa.array([cell.strip("\0").strip() or None for cell in column_cells], pa.string())
                    columns[key] = self._merge_columns(key, columns[key], values) if key in columns else values
            batches.append(pa.record_batch(columns))
        keys = dict.fromkeys(filter(None, header.keys), pa.string())
        return pa.Table.from_batches(batches, pa.schema({LINE_COLUMN: pa.int64()} | keys))

    def _merge_columns(self, key: str, first: pa.Array, second: pa.Array) -> pa.Array:
        """Combine two columns with one heading, as a merged heading produces, unless their values conflict."""
        if pc.any(pc.not_equal(first, second)).as_py():
            raise InputError(f"{self._sheet.name} has two columns named {key!r} with different values; rename one")
        return pc.coalesce(first, second)


def _describe_misaligned_row(row: Row, column_count: int) -> Defect:
    """Return the empty cells of a row that is truncated, or whose values may have moved to other columns."""
    line, cells = row
    filled_columns = [column for column, cell in enumerate(cells) if cell.strip()]
    is_short = len(cells) < column_count
    end = column_count if is_short else max(filled_columns, default=0)
    message = (
        f"the row has {'fewer' if is_short else 'more'} cells than the header ({len(cells)} and {column_count}), "
        "so it is truncated or misaligned; export the file again with one cell for each heading"
    )
    columns = tuple(column for column in range(end) if column not in filled_columns)
    return Defect(line, columns, message)
