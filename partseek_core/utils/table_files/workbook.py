"""Reading XLSX workbooks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain
from typing import IO, Any

from lxml import etree
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import MAX_COLUMN

from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files.cell_formats import find_currency_symbol, format_cell
from partseek_core.utils.table_files.headers import (
    Header,
    RequiredKeys,
    Row,
    find_header,
    is_file_name,
    take_leading_rows,
)
from partseek_core.utils.table_files.sections import Defect, Section, SectionReader, Sheet, SkippedSheet

_FORMULA_MESSAGE = "the cell is a formula without a cached value; recalculate and save the workbook, or export values"
_HIDDEN_ROW_MESSAGE = "the row is hidden, so it may be obsolete; unhide it or delete it"
_XML_TRUE = ("1", "true")


@dataclass
class _Layout:
    """The properties of a worksheet that openpyxl's streaming reader omits."""

    merged_ranges: list[CellRange] = field(default_factory=list)
    uncached_formulas: set[tuple[int, int]] = field(default_factory=set)  # line and zero-based column
    hidden_lines: list[int] = field(default_factory=list)  # excluding rows that a filter or an outline hides


def read_workbook(url: str, data: bytes, required: RequiredKeys) -> list[Section]:
    """Parse every visible worksheet of `data` that has a header with the `required` columns."""
    sheets = []
    skipped_sheets = []
    for sheet, is_visible in _iter_sheets(url, data):
        leading_rows = take_leading_rows(sheet.rows)
        header = find_header(leading_rows, required)
        if is_visible:
            sheet.rows = chain(leading_rows, sheet.rows)
            sheets.append((sheet, leading_rows, header))
        else:
            skipped_sheets.append(SkippedSheet(sheet.name, leading_rows, header))
    headers = [header for _, _, header in sheets if header]
    confirmed_keys = {key for header in headers if header.is_confirmed for key in _get_file_keys(header)}

    sections: list[Section] = []
    for sheet, leading_rows, header in sheets:
        # A cover sheet can have a cell such as "Document" without being a table of files.
        if header and (not confirmed_keys or not confirmed_keys.isdisjoint(_get_file_keys(header))):
            sections += SectionReader(sheet, header, required)
        elif headers and _is_file_list(leading_rows):
            raise InputError(f"{sheet.name} lists files but has no header row; add the header, or hide the sheet")
        else:
            skipped_sheets.append(SkippedSheet(sheet.name, leading_rows, None))
    for section in sections:
        section.sheet.skipped_sheets = skipped_sheets
    return sections


def _get_file_keys(header: Header) -> list[str]:
    return [header.keys[column] for column in header.file_columns]


def _is_file_list(rows: list[Row]) -> bool:
    """Return whether at least half of `rows` contain a file name."""
    file_row_count = sum(any(map(is_file_name, cells)) for _, cells in rows)
    return file_row_count > 0 and 2 * file_row_count >= len(rows)


def _iter_sheets(url: str, data: bytes) -> Iterator[tuple[Sheet, bool]]:
    """Yield each worksheet, and whether it is visible."""
    reader = ExcelReader(BytesIO(data), read_only=True, data_only=True)
    reader.read()
    xml_paths = {entry.name: relationship.target for entry, relationship in reader.parser.find_sheets()}
    for worksheet in reader.wb.worksheets:
        sheet = Sheet(f"{url}, sheet {worksheet.title!r}", _iter_rows(worksheet))
        is_visible = worksheet.sheet_state == "visible"
        if is_visible:
            with reader.archive.open(xml_paths[worksheet.title]) as xml_file:
                layout = _read_layout(xml_file)
            sheet.rows = _expand_merged_cells(sheet.rows, layout)
            sheet.defects = list(_find_defects(layout))
        yield sheet, is_visible


def _read_layout(xml_file: IO[bytes]) -> _Layout:
    layout = _Layout()
    has_filter = False
    line = 0
    tags = ("{*}row", "{*}mergeCell", "{*}filterColumn", "{*}tablePart")
    for _, element in etree.iterparse(xml_file, tag=tags, resolve_entities=False):
        match element.tag.rpartition("}")[2]:
            case "row":
                line = int(float(element.get("r", line + 1)))
                if element.get("hidden") in _XML_TRUE and element.get("outlineLevel", "0") == "0":
                    layout.hidden_lines.append(line)
                layout.uncached_formulas.update((line, column) for column in _find_uncached_formulas(element))
            case "mergeCell":
                layout.merged_ranges.append(CellRange(element.get("ref")))
            case _:  # the filter of an Excel table is stored outside the worksheet
                has_filter = True
        element.clear()
    if has_filter:
        layout.hidden_lines.clear()
    return layout


def _find_uncached_formulas(row: Any) -> Iterator[int]:
    """Yield the zero-based column of each formula without a result in the XML element `row`."""
    for formula in row.iter("{*}f"):
        cell = formula.getparent()
        value = cell.findtext("{*}v")
        is_cached = value or (value == "" and cell.get("t") == "str") or cell.find("{*}is") is not None
        if not is_cached:
            yield coordinate_to_tuple(cell.get("r"))[1] - 1 if cell.get("r") else row.index(cell)


def _find_defects(layout: _Layout) -> Iterator[Defect]:
    for line, column in layout.uncached_formulas:
        yield Defect(line, (column,), _FORMULA_MESSAGE)
    for merged in layout.merged_ranges:
        if (merged.min_row, merged.min_col - 1) in layout.uncached_formulas:
            for line in range(merged.min_row, merged.max_row + 1):
                yield Defect(line, range(merged.min_col - 1, merged.max_col), _FORMULA_MESSAGE)
    for line in layout.hidden_lines:
        yield Defect(line, range(MAX_COLUMN), _HIDDEN_ROW_MESSAGE)


def _iter_rows(worksheet: Any) -> Iterator[Row]:
    worksheet.reset_dimensions()  # some exporters declare a wrong size
    mixed_columns = _find_mixed_currency_columns(worksheet)
    for line, row in enumerate(worksheet.iter_rows(), 1):
        cells = ["" if cell.value is None else format_cell(cell.value, cell.number_format) for cell in row]
        for column in mixed_columns:
            if column < len(row) and (symbol := _get_currency_symbol(row[column])) not in cells[column]:
                cells[column] = symbol + cells[column]
        yield line, cells


def _find_mixed_currency_columns(worksheet: Any) -> list[int]:
    """Return the columns whose numbers are formatted in several currencies, and so must keep their symbols."""
    style_ids = range(len(worksheet.parent._cell_styles))
    styled_cells = (ReadOnlyCell(worksheet, 1, 1, 0, style_id=style_id) for style_id in style_ids)
    if len(set(map(_get_currency_symbol, styled_cells)) - {""}) < 2:  # spares most workbooks a second pass
        return []
    symbols_by_column = defaultdict(set)
    for row in worksheet.iter_rows():
        for column, cell in enumerate(row):
            symbols_by_column[column].add(_get_currency_symbol(cell))
    return [column for column, symbols in symbols_by_column.items() if len(symbols - {""}) > 1]


def _get_currency_symbol(cell: Any) -> str:
    return find_currency_symbol(cell.number_format) if isinstance(cell.value, int | float) else ""


def _expand_merged_cells(rows: Iterator[Row], layout: _Layout) -> Iterator[Row]:
    """Copy the top-left cell of each merged range to the other cells of the range."""
    ranges_by_first_line = defaultdict(list)
    for merged in layout.merged_ranges:
        ranges_by_first_line[merged.min_row].append(merged)
    active: list[tuple[CellRange, str]] = []
    for line, cells in rows:
        active = [(merged, text) for merged, text in active if line <= merged.max_row]
        for merged in ranges_by_first_line.get(line, ()):
            if merged.min_col <= len(cells) and cells[merged.min_col - 1]:
                active.append((merged, cells[merged.min_col - 1]))
        for merged, text in active:
            cells += [""] * (merged.max_col - len(cells))
            cells[merged.min_col - 1 : merged.max_col] = [text] * merged.size["columns"]
        yield line, cells
