"""Writers for the tables that tests read. Each returns the file's path as a string."""

import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl import Workbook


def write_text_table(directory, content):
    path = directory / "export.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return str(path)


def create_workbook(*sheets):
    """Return a workbook with one worksheet, titled "Page 1" and so on, for each list of rows in `sheets`."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for number, rows in enumerate(sheets, 1):
        worksheet = workbook.create_sheet(f"Page {number}")
        for row in rows:
            worksheet.append(row)
    return workbook


def write_workbook(directory, workbook):
    workbook.save(directory / "export.xlsx")
    return str(directory / "export.xlsx")


def write_parquet(directory, **columns):
    pq.write_table(pa.table(columns), directory / "export.parquet")
    return str(directory / "export.parquet")
