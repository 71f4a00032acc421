"""Binary tables whose rows can contain variable-length lists, as in PLY and OFF."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from partseek_core.formats.meshes.text import PADDING_BYTES
from partseek_core.utils.errors import InputError


class Field(NamedTuple):
    """A scalar of a record, or a list that is preceded by its length."""

    name: str
    dtype: np.dtype
    length_dtype: np.dtype | None = None  # None for a scalar


class Column(NamedTuple):
    """One field of all records."""

    values: np.ndarray  # concatenated
    lengths: np.ndarray  # the number of values of each record


def compute_offsets(lengths: np.ndarray) -> np.ndarray:
    """Return the start index of each of the consecutive runs that have `lengths`."""
    return np.cumsum(lengths) - lengths


def expand_ranges(starts: np.ndarray, lengths: np.ndarray, step: int = 1) -> np.ndarray:
    """Return the concatenated ranges that begin at `starts` and have `lengths` items, `step` apart."""
    return np.repeat(starts - step * compute_offsets(lengths), lengths) + step * np.arange(lengths.sum())


def convert_to_integers(values: np.ndarray) -> np.ndarray:
    """Return counts or indices as int64. Raise `InputError` if one has a fraction."""
    with np.errstate(invalid="ignore"):
        integers = values.astype(np.int64)
    if values.dtype.kind == "f" and (integers != values).any():
        raise InputError("a count or vertex index is not an integer; export the file again")
    return integers


def create_truncation_error() -> InputError:
    """Return the error for a file that has fewer records than it declares."""
    return InputError("the file is truncated, or a count in its header is too large; export it again")


def create_surplus_error() -> InputError:
    """Return the error for a file that has more records than it declares."""
    return InputError("data follows the last face, so a count in the header is too small; export the file again")


class RecordReader:
    """Reads consecutive tables from `data`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def read_table(self, fields: Sequence[Field], record_count: int) -> dict[str, Column]:
        """Read `record_count` records, and return their columns by field name."""
        min_record_bytes = sum(
            (field.dtype if field.length_dtype is None else field.length_dtype).itemsize for field in fields
        )
        if not 0 <= record_count * min_record_bytes <= len(self._data) - self._offset:
            raise create_truncation_error()
        if record_count == 0 or not fields:
            return {field.name: Column(np.empty(0, field.dtype), np.empty(0, np.int64)) for field in fields}
        return self._read_uniform_table(fields, record_count) or self._read_ragged_table(fields, record_count)

    def check_exhausted(self) -> None:
        """Raise `InputError` if anything but padding is unread."""
        if self._data[self._offset :].strip(PADDING_BYTES):
            raise create_surplus_error()

    def _read_uniform_table(self, fields: Sequence[Field], record_count: int) -> dict[str, Column] | None:
        """Read a table without a loop over its records, or return None unless all have the layout of the first."""
        starts, lengths, first_end = self._scan_records(fields, 1)
        stride = first_end - self._offset
        end = self._offset + stride * record_count
        if end > len(self._data):
            return None
        columns = {}
        for field, start, length in zip(fields, starts[0], lengths[0], strict=True):
            if field.length_dtype is not None:
                length_offset = start - field.length_dtype.itemsize
                if (np.ndarray(record_count, field.length_dtype, self._data, length_offset, stride) != length).any():
                    return None
            values = np.ndarray((record_count, length), field.dtype, self._data, start, (stride, field.dtype.itemsize))
            columns[field.name] = Column(values.reshape(-1), np.broadcast_to(length, record_count))
        self._offset = end
        return columns

    def _read_ragged_table(self, fields: Sequence[Field], record_count: int) -> dict[str, Column]:
        starts, lengths, self._offset = self._scan_records(fields, record_count)
        columns = {}
        for field, field_starts, field_lengths in zip(fields, starts.T, lengths.T, strict=True):
            item_bytes = field.dtype.itemsize
            value_at_offset = np.ndarray(max(len(self._data) - item_bytes + 1, 0), field.dtype, self._data, 0, 1)
            offsets = expand_ranges(field_starts, field_lengths, item_bytes)
            columns[field.name] = Column(value_at_offset[offsets], field_lengths)
        return columns

    def _scan_records(self, fields: Sequence[Field], record_count: int) -> tuple[np.ndarray, np.ndarray, int]:
        """Return the byte offsets and the lengths of the values, both (records, fields), and the end offset."""
        layout = [(field.dtype.itemsize, _create_length_format(field)) for field in fields]
        data = self._data
        offset = self._offset
        starts = []
        lengths = []
        for _ in range(record_count):
            for item_bytes, length_format in layout:
                length = 1
                if length_format is not None:
                    if offset + length_format.size > len(data):
                        raise create_truncation_error()
                    (length,) = length_format.unpack_from(data, offset)
                    if length < 0 or length % 1:
                        raise InputError(f"a list has the invalid length {length}; export the file again")
                    offset += length_format.size
                starts.append(offset)
                lengths.append(int(length))
                offset += int(length) * item_bytes
        if offset > len(data):
            raise create_truncation_error()
        return np.reshape(starts, (record_count, -1)), np.reshape(lengths, (record_count, -1)), offset


def _create_length_format(field: Field) -> struct.Struct | None:
    if field.length_dtype is None:
        return None
    byte_order = ">" if field.length_dtype.str.startswith(">") else "<"
    return struct.Struct(byte_order + field.length_dtype.char)
