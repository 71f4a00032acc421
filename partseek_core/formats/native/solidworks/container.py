"""The two containers of SolidWorks files: OLE, and the sequence of deflated blocks that replaced it in 2015."""

import re
import zlib
from xml.etree import ElementTree

from partseek_core.formats.native.binary import ByteReader, create_corruption_error, inflate_chunks, inflate_stream
from partseek_core.formats.native.compound_file import OLE_SIGNATURE, CompoundFile
from partseek_core.utils.errors import InputError

_BLOCK_HEADER = re.compile(rb"\x14\0\x06\0\x08\0(?=.{16}[^\0]\0\0\0)", re.DOTALL)
_STREAM_NAME = re.compile(rb"[ -~]+")
_SWAPPED_NIBBLES = bytes((value >> 4 | value << 4) & 0xFF for value in range(256))
_CHUNKED_SUFFIX = "__ZLB"
_CHUNKED_HEADER_BYTES = 16


class OleContainer(CompoundFile):
    """A compound file whose compressed streams are read under their plain names."""

    def read_stream(self, name: str) -> bytes | None:
        chunks = super().read_stream(name + _CHUNKED_SUFFIX)
        return inflate_chunks(chunks, _CHUNKED_HEADER_BYTES) if chunks else super().read_stream(name)


class BlockContainer:
    """Blocks that resemble ZIP's local entries, with obfuscated names. Each is decompressed on request."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._blocks: dict[str, tuple[int, int, int, int]] = {}
        block_end = 0
        while match := _BLOCK_HEADER.search(data, block_end):
            reader = ByteReader(data, match.end())
            checksum, compressed_bytes, size_bytes, name_length = reader.read_fields("<4x4I")
            name = data[reader.offset : reader.offset + name_length].translate(_SWAPPED_NIBBLES)
            # Cache cells share the header, with multiples of one value in place of the checksum and sizes.
            is_cache_cell = size_bytes > 0 and checksum == 2 * size_bytes
            block_end = match.end()
            if _STREAM_NAME.fullmatch(name) and not is_cache_cell:
                reader.skip_bytes(name_length)
                self._blocks[name.decode()] = reader.skip_bytes(compressed_bytes), reader.offset, size_bytes, checksum
                block_end = reader.offset
        self.stream_names = list(self._blocks)
        # A directory at the end of the file repeats every name.
        if self._blocks and data.count(self.stream_names[0].encode().translate(_SWAPPED_NIBBLES)) < 2:
            raise create_corruption_error("the directory of streams is missing")

    def read_stream(self, name: str) -> bytes | None:
        """Return the stream `name`, if there is one."""
        if name not in self._blocks:
            return None
        start, end, size_bytes, checksum = self._blocks[name]
        stream = inflate_stream(self._data[start:end], size_bytes, is_raw=True) if size_bytes else b""
        if zlib.crc32(stream) != checksum:
            raise create_corruption_error(f"the stream {name!r} fails its checksum")
        return stream


type Container = OleContainer | BlockContainer


def open_container(data: bytes) -> Container:
    """Return the streams of a SolidWorks file. Raise `InputError` if `data` is not one."""
    container = OleContainer(data) if data.startswith(OLE_SIGNATURE) else BlockContainer(data)
    if not any(name.startswith(("Contents", "Config-", "_MO_VERSION")) for name in container.stream_names):
        raise InputError("not a SolidWorks file, or a truncated one (it has no model streams); save it again")
    return container


def read_xml(container: Container, name: str) -> ElementTree.Element:
    """Return the root of the XML stream `name`, or an empty element if the stream is absent or empty."""
    stream = container.read_stream(name)
    if not stream:
        return ElementTree.Element("empty")
    text = stream.decode("utf-16" if stream.startswith(b"\xff\xfe") else "utf-8-sig", "replace")
    # SolidWorks writes control characters, which XML forbids.
    return ElementTree.fromstring(re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f]", "", text))
