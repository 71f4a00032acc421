"""Reading Parquet files."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from partseek_core.utils.table_files.cell_formats import format_value
from partseek_core.utils.table_files.headers import RequiredKeys, Row, parse_header
from partseek_core.utils.table_files.sections import Defect, Section, SectionReader, Sheet
from partseek_core.utils.tables import create_buffer_reader

_NULL_MESSAGE = "the value is null or holds only nulls, which is not the same as empty; write an empty list or string"


def read_parquet(url: str, data: bytes, required: RequiredKeys) -> list[Section]:
    """Parse `data`, numbering its rows from 1. Return no section if it lacks a `required` column."""
    table = pq.ParquetFile(create_buffer_reader(data)).read()
    header = parse_header((0, table.column_names), required)
    if header is None:
        return []
    return list(SectionReader(Sheet(url, _iter_rows(table), list(_find_defects(table))), header, required))


def _iter_rows(table: pa.Table) -> Iterator[Row]:
    line = 1
    for batch in table.to_batches(max_chunksize=50_000):
        yield from enumerate(map(list, zip(*map(_format_column, batch.columns), strict=True)), line)
        line += len(batch)


def _format_column(column: pa.Array) -> Iterator[str]:
    if pa.types.is_float32(column.type):  # widening it directly would turn 1.1 into 1.10000002384186
        column = column.cast(pa.string()).cast(pa.float64())
    return map(format_value, column.to_pylist())


def _find_defects(table: pa.Table) -> Iterator[Defect]:
    """Yield the nulls of the columns that have another way to represent an empty value."""
    for column_index, column in enumerate(table.columns):
        if pa.types.is_nested(column.type):
            is_defective = [value != [] and not any(value or ()) for value in column.to_pylist()]
        elif column.null_count and "" in pc.unique(column).to_pylist():
            is_defective = column.is_null().to_pylist()
        else:
            continue
        for line, has_defect in enumerate(is_defective, 1):
            if has_defect:
                yield Defect(line, (column_index,), _NULL_MESSAGE)
