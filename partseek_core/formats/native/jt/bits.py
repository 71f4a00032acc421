"""The bit streams and predictors that JT's integer codecs share."""

import numpy as np
from numba import njit

from partseek_core.formats.native.binary import ByteReader, create_corruption_error

PRIMER_COUNT = 4  # the first values of a vector, which are stored without prediction

_MAX_VALUES_PER_BYTE = 64  # of the enclosing segment; constant vectors take no bits, but coordinates do


class BitReader:
    """Reads fields from bytes, most significant bit first."""

    def __init__(self, data: bytes, byte_offset: int = 0) -> None:
        self._data = data
        self.bit_offset = 8 * byte_offset

    def read_unsigned(self, width: int) -> int:
        start = self.bit_offset >> 3
        self.bit_offset += width
        end = (self.bit_offset + 7) >> 3
        if end > len(self._data) or width < 0:
            raise create_corruption_error("a JT bit stream ends early")
        return int.from_bytes(self._data[start:end]) >> (-self.bit_offset & 7) & ((1 << width) - 1)

    def read_signed(self, width: int) -> int:
        value = self.read_unsigned(width)
        return value - (1 << width) if width and value >> (width - 1) else value

    def read_records(self, count: int, widths: list[int]) -> np.ndarray:
        """Return (count, len(widths)) unsigned fields of up to 63 bits."""
        start = self.bit_offset
        self.bit_offset += count * sum(widths)
        if self.get_byte_offset() > len(self._data):
            raise create_corruption_error("a JT bit stream ends early")
        return _read_records(np.frombuffer(self._data, np.uint8), start, count, np.array(widths))

    def get_byte_offset(self) -> int:
        """Return the offset of the first byte of which no bit has been read."""
        return (self.bit_offset + 7) >> 3


@njit(cache=True, nogil=True, boundscheck=True)
def read_unsigned_field(data: np.ndarray, bit_offset: int, width: int) -> int:
    """Return `width` bits of the bytes `data`. Raise `IndexError` unless they are all within it."""
    if width < 0:
        raise IndexError("negative field width")
    value = 0
    for offset in range(bit_offset, bit_offset + width):
        value = value << 1 | data[offset >> 3] >> (7 - (offset & 7)) & 1
    return value


@njit(cache=True, nogil=True)
def read_signed_field(data: np.ndarray, bit_offset: int, width: int) -> int:
    """Return the bits that `read_unsigned_field` reads as a two's complement number."""
    value = read_unsigned_field(data, bit_offset, width)
    return value - (1 << width) if width > 0 and value >> (width - 1) else value


@njit(cache=True, nogil=True)
def _read_records(data: np.ndarray, bit_offset: int, count: int, widths: np.ndarray) -> np.ndarray:
    records = np.empty((count, len(widths)), np.int64)
    for row in range(count):
        for column, width in enumerate(widths):
            records[row, column] = read_unsigned_field(data, bit_offset, width)
            bit_offset += width
    return records


def read_code_words(reader: ByteReader, word_count: int) -> bytes:
    """Return little-endian 32-bit words as a bit stream."""
    return reader.read_array("<u4", word_count).byteswap().tobytes()


def check_value_count(count: int, reader: ByteReader) -> None:
    """Raise `InputError` if the segment that `reader` holds is too small to describe `count` values."""
    if not 0 <= count <= _MAX_VALUES_PER_BYTE * len(reader.data):
        raise create_corruption_error(f"a JT segment of {len(reader.data):,} bytes declares {count:,} values")


def undo_lag_prediction(residuals: np.ndarray) -> np.ndarray:
    """Return the values whose differences from their predecessors are `residuals`, modulo 2**32."""
    values = residuals.copy()
    values[PRIMER_COUNT - 1 :] = np.cumsum(residuals[PRIMER_COUNT - 1 :])
    return values & 0xFFFFFFFF
