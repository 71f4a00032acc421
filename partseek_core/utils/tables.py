"""Keyed lookups on Arrow tables."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def is_in(values: pa.ChunkedArray, candidates: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return whether each of `values` occurs in `candidates`. A null value never does."""
    return pc.is_in(values, value_set=candidates.drop_null())


def take_by_key(table: pa.Table, keys: pa.ChunkedArray, *, key_column: str) -> pa.Table:
    """Return one row of `table` per element of `keys`, in the same order.

    Each row is the first whose `key_column` equals the key. A null or unmatched key produces a row of nulls.
    """
    return table.take(pc.index_in(keys, value_set=table[key_column], skip_nulls=True))


def drop_duplicates(table: pa.Table, key_column: str) -> pa.Table:
    """Return the first row of `table` for each distinct non-null value of `key_column`."""
    return take_by_key(table, pc.unique(table[key_column].drop_null()), key_column=key_column)


def count_true(mask: pa.ChunkedArray) -> int:
    """Return the number of true elements in a boolean `mask` without nulls."""
    return int(np.count_nonzero(mask.to_numpy()))


def create_buffer_reader(data: bytes) -> pa.BufferReader:
    """Return a reader over a copy of `data` that Arrow owns.

    A Parquet reader's threads can release their buffer after the read has returned. Releasing a Python object needs
    the GIL, and aborts the process if the interpreter is already shutting down.
    """
    stream = pa.BufferOutputStream()
    stream.write(data)
    return pa.BufferReader(stream.getvalue())


def append_columns(table: pa.Table, other: pa.Table) -> pa.Table:
    """Return the columns of `table` followed by those of `other`, which has the same number of rows."""
    return pa.table([*table.columns, *other.columns], [*table.column_names, *other.column_names])


def concatenate_arrays(*arrays: pa.ChunkedArray) -> pa.ChunkedArray:
    """Join chunked arrays of one type without copying them."""
    return pa.chunked_array([chunk for array in arrays for chunk in array.chunks], arrays[0].type)


def replace_column(table: pa.Table, name: str, values: pa.ChunkedArray | pa.Array) -> pa.Table:
    """Return `table` with `values` as its column `name`."""
    return table.set_column(table.column_names.index(name), name, values)


def get_directories(paths: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return each of `paths` without its file name."""
    return pc.replace_substring_regex(paths, "[^/]*$", "", max_replacements=1)
