"""Reading a table from a file of any supported format."""

from collections.abc import Iterable

import pyarrow as pa

from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_core.utils.table_files.delimited import read_delimited
from partseek_core.utils.table_files.headers import RequiredKeys
from partseek_core.utils.table_files.sections import Section
from partseek_core.utils.table_files.text import decode_text, read_bytes

_PARQUET_SIGNATURE = b"PAR1"
_ZIP_SIGNATURE = b"PK\3\4"


def read_sections(
    url: str, needed: RequiredKeys, *, encoding: str | None = None, data: bytes | None = None
) -> list[Section]:
    """Read a CSV, XLSX or Parquet file as one section per header, and at least one.

    Args:
        url: The file's path or URL.
        needed: For each required column, the keys that it may have. The first column identifies files.
        encoding: The encoding of a CSV file that has no byte-order mark. The default is UTF-8.
        data: The content of the file, if it has been read. `url` then only names it in messages.
    """
    data = read_bytes(url) if data is None else data
    remedy = "add one"
    with wrap_io_errors(f"{url} is not a readable table", InputError):
        if data.startswith(_PARQUET_SIGNATURE):
            from partseek_core.utils.table_files.parquet import read_parquet

            sections = read_parquet(url, data, needed)
        elif data.startswith(_ZIP_SIGNATURE):
            from partseek_core.utils.table_files.workbook import read_workbook

            sections = read_workbook(url, data, needed)
            remedy = "add one to a visible sheet"
        else:
            sections = read_delimited(url, decode_text(url, data, encoding), needed)
            remedy = "add one, or check the file's encoding (--encoding)"
    if not sections:
        headings = " and ".join(repr(next(iter(keys))) for keys in needed)
        raise InputError(f"{url} has no header row with {headings} in it; {remedy}")
    return sections


def read_table(url: str, needed: RequiredKeys, *, encoding: str | None = None, data: bytes | None = None) -> pa.Table:
    """Return the rows of all sections of a file. The parameters are those of `read_sections`.

    The table has `LINE_COLUMN` and one string column per heading, named by `normalise_heading`. Empty cells are null.
    """
    tables = [section.table for section in read_sections(url, needed, encoding=encoding, data=data)]
    for keys in needed:  # sections may use different headings for a required column
        section_keys = [next(key for key in keys if key in table.column_names) for table in tables]
        common_key = next(key for key in keys if key in section_keys)
        tables = [table.rename_columns({key: common_key}) for table, key in zip(tables, section_keys, strict=True)]
    return pa.concat_tables(tables, promote_options="default")


def get_column(table: pa.Table, keys: Iterable[str]) -> pa.ChunkedArray:
    """Return the column named by the first of `keys` that `table` has, or a string column of nulls."""
    for key in keys:
        if key in table.column_names:
            return table[key]
    return pa.chunked_array([pa.nulls(len(table), pa.string())])
