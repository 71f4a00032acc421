"""What the XLSX and CSV reports share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import batched
from typing import Any

_MAX_SHEET_ROWS = 2**20 - 1  # Excel's limit, less the heading row
_MIN_COLUMN_WIDTH = 14  # characters
_FILTER_BUTTON_WIDTH = 4


def add_table_sheets(
    workbook: Any, title: str, headings: Sequence[str], rows: Iterable[Sequence[object]], widths: Mapping[str, int]
) -> list[Any]:
    """Write a table with a filter to as many sheets of an XlsxWriter `workbook` as it needs, and return those.

    `widths` are in characters, by heading. The sheets are named `title` and a number.
    """
    bold = workbook.add_format({"bold": True})
    sheets = []
    for sheet_number, sheet_rows in enumerate(list(batched(rows, _MAX_SHEET_ROWS, strict=False)) or [()], 1):
        sheet = add_text_sheet(workbook, f"{title} {sheet_number}")
        for column, heading in enumerate(headings):
            default_width = max(_MIN_COLUMN_WIDTH, len(heading) + _FILTER_BUTTON_WIDTH)
            sheet.set_column(column, column, widths.get(heading, default_width))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(sheet_rows), len(headings) - 1)
        sheet.write_row(0, 0, headings, bold)
        for row_index, row in enumerate(sheet_rows, 1):
            for column, value in enumerate(row):  # `write_row` would stop at a cell that is truncated
                if value is not None and value != "":
                    sheet.write(row_index, column, value)
        sheets.append(sheet)
    return sheets


def add_text_sheet(workbook: Any, name: str) -> Any:
    """Add a sheet that keeps strings as text. By default, XlsxWriter converts some into formulas or hyperlinks."""
    sheet = workbook.add_worksheet(name)
    sheet.add_write_handler(str, type(sheet).write_string)
    return sheet


def name_metadata_columns(field_names: Iterable[str], taken: Collection[str]) -> list[str]:
    """Return the heading of each metadata field, which is its name unless that is among the headings `taken`."""
    return [f"metadata_{name}" if name in taken else name for name in field_names]
