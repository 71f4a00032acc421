"""Bounds-checked reading and capped decompression of untrusted binary data."""

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from partseek_core.utils.errors import InputError, TooLargeError

MAX_DECOMPRESSED_BYTES = 2**30


def create_corruption_error(detail: str) -> InputError:
    """Return the error for a file that violates its format as `detail` describes."""
    return InputError(f"the file is corrupt or truncated ({detail}); restore it, or save it again")


class ByteReader:
    """A cursor that checks every size against the remaining bytes."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data = data
        self.offset = offset

    def skip_bytes(self, size: int) -> int:
        """Advance by `size` bytes, and return the previous offset."""
        start = self.offset
        if size < 0 or not 0 <= start <= len(self.data) - size:
            raise create_corruption_error(f"{size:,} bytes are declared at offset {start:,} of {len(self.data):,}")
        self.offset += size
        return start

    def read_bytes(self, size: int) -> bytes:
        return self.data[self.skip_bytes(size) : self.offset]

    def read_fields(self, layout: str) -> tuple[Any, ...]:
        """Return the fields of the `struct` format `layout`."""
        return struct.unpack_from(layout, self.data, self.skip_bytes(struct.calcsize(layout)))

    def read_uint(self, size: int = 4) -> int:
        """Return a little-endian unsigned integer of `size` bytes."""
        return int.from_bytes(self.read_bytes(size), "little")

    def read_array(self, dtype: DTypeLike, count: int) -> np.ndarray:
        """Return a read-only view of `count` items."""
        return np.frombuffer(self.data, dtype, count, self.skip_bytes(count * np.dtype(dtype).itemsize))

    def read_utf16(self) -> str:
        """Return a string that is prefixed by its 32-bit count of code units."""
        return self.read_bytes(2 * self.read_uint()).decode("utf-16-le", "replace")


def check_decompressed_size(size_bytes: int) -> None:
    """Raise `TooLargeError` if `size_bytes` exceeds `MAX_DECOMPRESSED_BYTES`."""
    if size_bytes > MAX_DECOMPRESSED_BYTES:
        raise TooLargeError(
            f"a stream decompresses to over the limit of {MAX_DECOMPRESSED_BYTES // 2**20:,} MB; "
            "save the file with a lower image quality"
        )


def inflate_stream(data: bytes, expected_bytes: int | None = None, *, is_raw: bool = False) -> bytes:
    """Decompress a complete zlib stream, or a deflate stream if `is_raw`, and check its size."""
    max_bytes = MAX_DECOMPRESSED_BYTES if expected_bytes is None else expected_bytes
    check_decompressed_size(max_bytes)
    decompressor = zlib.decompressobj(-zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS)
    try:
        output = decompressor.decompress(data, max_bytes + 1)
    except zlib.error as error:
        raise create_corruption_error(str(error)) from error
    check_decompressed_size(len(output))
    if not decompressor.eof or expected_bytes not in (None, len(output)):
        raise create_corruption_error("a compressed stream does not have its declared size")
    return output


def inflate_chunks(data: bytes, offset: int = 0) -> bytes:
    """Decompress the chunks at `offset`: (decompressed size, compressed size, zlib stream), until a size of zero."""
    reader = ByteReader(data, offset)
    chunks = []
    total_bytes = 0
    while size_bytes := reader.read_uint():
        total_bytes += size_bytes
        check_decompressed_size(total_bytes)
        chunks.append(inflate_stream(reader.read_bytes(reader.read_uint()), size_bytes))
    return b"".join(chunks)
