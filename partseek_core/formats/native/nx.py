"""NX parts, which embed a JT document for each body."""

import re
from dataclasses import replace
from xml.etree import ElementTree

from partseek_core.formats.document import Document
from partseek_core.formats.native.binary import ByteReader, create_corruption_error
from partseek_core.formats.native.compound_file import CompoundFile
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MILLIMETRES_PER_METRE,
    MissingGeometryError,
    create_part_document,
)
from partseek_core.formats.native.jt.model import read_embedded_mesh
from partseek_core.formats.native.previews import find_preview
from partseek_core.formats.native.properties import select_properties
from partseek_core.utils.errors import InputError

MASTER_STORAGE_SIGNATURE = b"SPLMSSTR"

_HEADER_DIRECTORY_OFFSET = 25
_JT_HEADER = re.compile(rb"Version \d+\.\d+ JT")


class _MasterStorage:
    """The container of recent NX versions, which has one directory in its header and another in its footer."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._extents: dict[str, tuple[int, int]] = {}
        for marker, offset in ((b"HEADER", _HEADER_DIRECTORY_OFFSET), (b"FOOTER", ByteReader(data, 17).read_uint(6))):
            reader = ByteReader(data, offset)
            if reader.read_bytes(len(marker)) != marker:
                raise create_corruption_error(f"there is no directory at offset {offset:,}")
            for _ in range(reader.read_uint()):
                name = reader.read_bytes(reader.read_uint()).decode(errors="replace")
                self._extents[name.removeprefix("/Root/")] = reader.read_fields("<2Q")
        self.stream_names = list(self._extents)

    def read_stream(self, name: str) -> bytes | None:
        if name not in self._extents:
            return None
        offset, size_bytes = self._extents[name]
        return ByteReader(self._data, offset).read_bytes(size_bytes)


def read_part(data: bytes) -> Document:
    """Parse an NX `.prt` file."""
    file = _MasterStorage(data) if data.startswith(MASTER_STORAGE_SIGNATURE) else CompoundFile(data)
    if not any(name.startswith("UG_PART") for name in file.stream_names):
        raise InputError("not an NX part (it has no UG_PART storage); export it as STEP, or exclude it")
    properties = _parse_attributes(file.read_stream("part/attrs") or b"")
    stream = file.read_stream("UG_PART/DisplayJT") or file.read_stream("UG_PART/JT") or b""
    offsets = [match.start() for match in _JT_HEADER.finditer(stream)]
    try:
        documents = (stream[start:end] for start, end in zip(offsets, [*offsets[1:], None], strict=False))
        if meshes := [mesh for jt in documents if (mesh := read_embedded_mesh(jt, MILLIMETRES_PER_METRE))]:
            return replace(create_part_document(meshes), properties=properties)
        reason = f"the file is an assembly, or was saved without a display mesh; {EXPORT_REMEDY}"
    except MissingGeometryError as error:
        reason = str(error)
    # The preview of an assembly shows every component.
    has_components = b".prt" in (file.read_stream("UG_PART/ExternalReferences") or b"").lower()
    preview = None if has_components else find_preview(file.read_stream("images/preview"))
    return Document(properties=properties, preview_image=preview, missing_geometry_reason=reason)


def _parse_attributes(stream: bytes) -> dict[str, str]:
    if not stream:
        return {}
    attributes = ElementTree.fromstring(stream.rstrip(b"\0").decode(errors="replace")).iter("Attribute")
    return select_properties(
        (attribute.get("utf8title", attribute.get("title")), attribute.get("utf8value", attribute.get("value", "")))
        for attribute in attributes
        if attribute.get("owner", "part") == "part"
    )
