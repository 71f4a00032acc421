"""OLE compound files and their property sets."""

from io import BytesIO
from uuid import UUID

import numpy as np
import olefile

from partseek_core.formats.native.binary import ByteReader, create_corruption_error

OLE_SIGNATURE = olefile.MAGIC

_SECTOR_SHIFTS = (9, 12)
_DICTIONARY_ID = 0
_CODE_PAGE_ID = 1
_UTF16_CODE_PAGE = 1200
_DEFAULT_CODE_PAGE = 1252
_MAX_SECTIONS = 2
_BYTE_STRING_TYPES = (8, 30)  # VT_BSTR and VT_LPSTR
_WIDE_STRING_TYPE = 31  # VT_LPWSTR
_MAX_STRING_BYTES = 4096  # longer values are truncated

type PropertySet = dict[int | str, str]  # string values, by property ID and also by name where there is one


class CompoundFile:
    """The streams of a compound file. olefile trusts declared sizes, so they are checked against the file's here."""

    def __init__(self, data: bytes) -> None:
        sector_shift, *sector_counts = ByteReader(data).read_fields("<30xH12xI16xI4xI")
        if sector_shift not in _SECTOR_SHIFTS or sum(sector_counts) << sector_shift > len(data):
            raise create_corruption_error("the allocation tables exceed the file's size")
        self._size_bytes = len(data)
        self._file = olefile.OleFileIO(BytesIO(data))
        next_sectors = np.asarray(self._file.fat)
        is_past_end = (next_sectors >= self._file.nb_sect) & (next_sectors <= olefile.MAXREGSECT)
        if is_past_end.any() or self._file.root.size > len(data):
            raise create_corruption_error("a stream continues past the end of the file")
        self.stream_names = ["/".join(path) for path in self._file.listdir()]

    def read_stream(self, name: str) -> bytes | None:
        """Return the stream whose slash-separated path is `name`, if there is one."""
        if name not in self.stream_names:
            return None
        size_bytes = self._file.get_size(name)
        if size_bytes > self._size_bytes or len(data := self._file.openstream(name).read()) != size_bytes:
            raise create_corruption_error(f"the stream {name!r} is incomplete")
        return data

    def read_property_streams(self) -> list[bytes]:
        """Return the top-level streams that hold property sets."""
        return [self.read_stream(name) or b"" for name in self.stream_names if name.startswith("\x05")]


def parse_property_sets(stream: bytes) -> dict[UUID, PropertySet]:
    """Return the property sets of a stream by format ID.

    olefile's parser is not used: it reads no names, and overruns Solid Edge's UTF-16 values.
    """
    if not stream.startswith(b"\xfe\xff"):
        return {}
    reader = ByteReader(stream, 24)
    sections = [reader.read_fields("<16sI") for _ in range(min(reader.read_uint(), _MAX_SECTIONS))]
    return {UUID(bytes_le=format_id): _parse_section(stream[offset:]) for format_id, offset in sections}


def _parse_section(section: bytes) -> PropertySet:
    reader = ByteReader(section, 4)
    offsets = dict(reader.read_array("<u4", 2 * reader.read_uint()).reshape(-1, 2).tolist())
    code_page = _DEFAULT_CODE_PAGE
    if _CODE_PAGE_ID in offsets:
        code_page = ByteReader(section, offsets.pop(_CODE_PAGE_ID) + 4).read_uint(2)
    names = {}
    if _DICTIONARY_ID in offsets:
        names = _parse_dictionary(ByteReader(section, offsets.pop(_DICTIONARY_ID)), code_page)

    values: PropertySet = {}
    for property_id, offset in offsets.items():
        reader = ByteReader(section, offset)
        value_type = reader.read_uint(2)
        if value_type not in (*_BYTE_STRING_TYPES, _WIDE_STRING_TYPE):
            continue
        (length,) = reader.read_fields("<2xI")
        is_wide = value_type == _WIDE_STRING_TYPE
        # Solid Edge counts bytes where the specification counts code units, so the terminator ends the value.
        encoded = section[reader.offset : reader.offset + min(2 * length if is_wide else length, _MAX_STRING_BYTES)]
        values[property_id] = _decode_string(encoded, _UTF16_CODE_PAGE if is_wide else code_page)
        if property_id in names:
            values[names[property_id]] = values[property_id]
    return values


def _parse_dictionary(reader: ByteReader, code_page: int) -> dict[int, str]:
    names = {}
    for _ in range(reader.read_uint()):
        property_id, length = reader.read_fields("<2I")
        if code_page == _UTF16_CODE_PAGE:
            length = 2 * (length + length % 2)  # code units, padded to four bytes
        names[property_id] = _decode_string(reader.read_bytes(length), code_page)
    return names


def _decode_string(encoded: bytes, code_page: int) -> str:
    try:
        text = encoded.decode("utf-16-le" if code_page == _UTF16_CODE_PAGE else f"cp{code_page}", "replace")
    except LookupError:
        text = encoded.decode("ascii", "replace")
    return text.partition("\0")[0]
