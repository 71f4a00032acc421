"""Columns with one row per part, and their encoding as NumPy arrays.

A fixed-size column is one array. A variable-length column is held in memory as an object array whose elements are byte
strings, or arrays that differ in their first dimension. It is encoded as two arrays: the concatenated elements, and
`NAME.offsets` with the start of each element and the end of the last. One-dimensional uint8 values decode to bytes.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np

type Row = dict[str, Any]  # an array, a NumPy scalar or a byte string, by column name
type Columns = dict[str, np.ndarray]
type RangeReader = Callable[[str, int, int], np.ndarray]  # (name, start, stop) to that slice of an encoded array

OFFSETS_SUFFIX = ".offsets"


def to_object_array(values: Iterable[bytes | np.ndarray]) -> np.ndarray:
    """Return `values` as a variable-length column."""
    return np.fromiter(values, object)


def stack_rows(rows: Sequence[Row], variable_length: Container[str] = ()) -> Columns:
    """Transpose `rows` into columns. Byte strings and the columns named in `variable_length` may vary in length."""
    columns = {}
    for name, first_value in rows[0].items():
        values = [row[name] for row in rows]
        is_variable = type(first_value) is bytes or name in variable_length
        columns[name] = to_object_array(values) if is_variable else np.array(values)
    return columns


def concatenate_columns(chunks: Iterable[Columns]) -> Columns:
    """Join one or more chunks that have the same column names."""
    chunk_list = list(chunks)
    return {name: np.concatenate([chunk[name] for chunk in chunk_list]) for name in chunk_list[0]}


def clear_rows(column: np.ndarray, is_cleared: np.ndarray) -> np.ndarray:
    """Return a copy of `column` whose rows selected by the mask `is_cleared` are empty, or zero if fixed in size."""
    if column.dtype.hasobject:
        return to_object_array(
            value[:0] if cleared else value for value, cleared in zip(column, is_cleared, strict=True)
        )
    result = column.copy()
    result[is_cleared] = 0
    return result


def encode_columns(columns: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Return the arrays that represent `columns`, by name."""
    arrays = {}
    for name, column in columns.items():
        if not column.dtype.hasobject:
            arrays[name] = column
            continue
        is_bytes = len(column) == 0 or isinstance(column[0], bytes)
        arrays[name] = np.frombuffer(b"".join(column), np.uint8) if is_bytes else np.concatenate(list(column))
        arrays[name + OFFSETS_SUFFIX] = np.cumsum([0, *map(len, column)])
    return arrays


def decode_rows(read_range: RangeReader, name: str, start: int, stop: int, *, is_variable: bool) -> np.ndarray:
    """Return the rows from `start` to `stop` of the column `name`, reading its encoded arrays with `read_range`."""
    if not is_variable:
        return read_range(name, start, stop)
    offsets = read_range(name + OFFSETS_SUFFIX, start, stop + 1)
    values = read_range(name, int(offsets[0]), int(offsets[-1]))
    elements = (values[begin:end] for begin, end in pairwise(offsets - offsets[0]))
    is_bytes = values.dtype == np.uint8 and values.ndim == 1
    return to_object_array(element.tobytes() if is_bytes else element for element in elements)


def pack_columns(columns: Columns) -> bytes:
    """Serialise `columns` as an `.npz` file."""
    file = BytesIO()
    np.savez(file, allow_pickle=False, **encode_columns(columns))
    return file.getvalue()


def unpack_columns(data: bytes) -> Columns:
    """Parse the result of `pack_columns`."""
    arrays = dict(np.load(BytesIO(data)))

    def read_range(name: str, start: int, stop: int) -> np.ndarray:
        return arrays[name][start:stop]

    columns = {name: array for name, array in arrays.items() if not name.endswith(OFFSETS_SUFFIX)}
    for name in columns:
        if (offsets := arrays.get(name + OFFSETS_SUFFIX)) is not None:
            columns[name] = decode_rows(read_range, name, 0, len(offsets) - 1, is_variable=True)
    return columns
