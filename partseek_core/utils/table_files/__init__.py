"""Reading and writing CSV, XLSX and Parquet files as spreadsheets and PDM systems save them."""

from partseek_core.utils.table_files.delimited import write_csv
from partseek_core.utils.table_files.headers import normalise_heading
from partseek_core.utils.table_files.reader import get_column, read_sections, read_table
from partseek_core.utils.table_files.sections import LINE_COLUMN, Section
from partseek_core.utils.table_files.text import read_text

__all__ = [
    "LINE_COLUMN",
    "Section",
    "get_column",
    "normalise_heading",
    "read_sections",
    "read_table",
    "read_text",
    "write_csv",
]
