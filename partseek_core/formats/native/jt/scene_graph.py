"""The segments and the logical scene graph of a JT 8 or JT 9 document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from partseek_core.formats.native.binary import ByteReader, create_corruption_error, inflate_stream
from partseek_core.formats.native.display_mesh import EXPORT_REMEDY, MissingGeometryError
from partseek_core.utils.errors import InputError

# The first 32 bits of the GUIDs of element types.
PARTITION_NODE = 0x10DD103E
TRIANGLE_SET_NODE = 0x10DD1077
UNSUPPORTED_SURFACE_NODES = (0x10DD1048, 0xE40373C1)  # polygon sets and primitive sets
_INSTANCE_NODE = 0x10DD102A
_LEVEL_OF_DETAIL_NODES = (0x10DD102C, 0x10DD104C)
_SWITCH_NODE = 0x10DD10F3
_GROUP_NODES = (0x10DD101B, 0xCE357244, 0xCE357245, PARTITION_NODE, _SWITCH_NODE, *_LEVEL_OF_DETAIL_NODES)
_TRANSFORM_ATTRIBUTE = 0x10DD1083
_STRING_ATOM = 0x10DD106E
_LATE_LOADED_ATOM = 0xE0B05BE5
_END_OF_ELEMENTS = 0xFFFFFFFF

_VERSION = re.compile(rb"Version (\d+)\.\d+")
_SUPPORTED_VERSIONS = (8, 9)
_SEGMENT_HEADER_BYTES = 24
_ZLIB_COMPRESSION = 2
_IGNORED_NODE_FLAG = 1
_IGNORED_ATTRIBUTE_FLAG = 4


class Node(NamedTuple):
    """A node of the scene graph."""

    type_id: int
    transform: np.ndarray  # (4, 4), for column vectors in the document's unit
    child_ids: list[int]  # those that are displayed, at the finest level of detail
    file_name: str  # of a partition whose content is in another file


class SceneGraph:
    """A parsed document. Raises `MissingGeometryError` for an unsupported version."""

    def __init__(self, data: bytes) -> None:
        match = _VERSION.match(data)
        if match is None:
            raise InputError("not a JT file (it has no version header); export it again")
        self.version = int(match[1])
        reader = ByteReader(data, 80)
        is_big_endian, table_offset, graph_segment_id = reader.read_fields("<B4xI16s")
        if self.version not in _SUPPORTED_VERSIONS or is_big_endian:
            variant = f"{'big-endian ' if is_big_endian else ''}JT {self.version}"
            raise MissingGeometryError(f"{variant} is not supported; save it as JT 9.5, {EXPORT_REMEDY}")
        self._data = data
        self._version_bytes = 2 if self.version >= 9 else 0  # JT 9 prefixes each class's fields with a version
        self._segments: dict[bytes, tuple[int, int]] = {}
        reader.offset = table_offset
        for _ in range(reader.read_uint()):
            segment_id, offset, size_bytes = reader.read_fields("<16s2I4x")
            ByteReader(data, offset).skip_bytes(size_bytes)
            self._segments[segment_id] = offset, size_bytes

        reader = ByteReader(self.read_segment(graph_segment_id))
        flag, size_bytes, algorithm = reader.read_fields("<2IB")
        if flag == algorithm == _ZLIB_COMPRESSION:
            reader = ByteReader(inflate_stream(reader.read_bytes(size_bytes - 1)))
        self._elements = dict(_iter_elements(reader))
        self.root_id = next(iter(self._elements))
        self.properties = self._read_properties(reader)

    def read_segment(self, segment_id: bytes) -> bytes:
        """Return the payload of a segment."""
        if segment_id not in self._segments:
            raise create_corruption_error(f"the JT segment {segment_id.hex()} is missing")
        offset, size_bytes = self._segments[segment_id]
        return self._data[offset + _SEGMENT_HEADER_BYTES : offset + size_bytes]

    def read_node(self, node_id: int) -> Node | None:
        """Return the node `node_id`, unless it is flagged as ignored."""
        type_id, body = self._elements[node_id]
        reader = ByteReader(body, self._version_bytes)
        if reader.read_uint() & _IGNORED_NODE_FLAG:
            return None
        transform = np.eye(4)
        for attribute_id in reader.read_array("<u4", reader.read_uint()).tolist():
            attribute_type, attribute = self._elements.get(attribute_id, (0, b""))
            if attribute_type == _TRANSFORM_ATTRIBUTE:
                transform = transform @ self._parse_transform(attribute)
        child_ids = []
        file_name = ""
        if type_id == _INSTANCE_NODE or type_id in _GROUP_NODES:
            reader.skip_bytes(self._version_bytes)
            child_ids = reader.read_array("<u4", 1 if type_id == _INSTANCE_NODE else reader.read_uint()).tolist()
        if type_id in _LEVEL_OF_DETAIL_NODES:
            child_ids = child_ids[:1]
        elif type_id == _SWITCH_NODE:
            (selected,) = reader.read_fields("<2xi")
            child_ids = [child_ids[selected]] if selected >= 0 else []
        elif type_id == PARTITION_NODE and not child_ids and node_id != self.root_id:
            reader.skip_bytes(4)
            file_name = reader.read_utf16()
        return Node(type_id, transform, child_ids, file_name)

    def list_file_names(self) -> list[str]:
        """Return the names of the files that hold the content of partitions."""
        partitions = (self.read_node(key) for key, (type_id, _) in self._elements.items() if type_id == PARTITION_NODE)
        return list(dict.fromkeys(node.file_name for node in partitions if node and node.file_name))

    def _parse_transform(self, body: bytes) -> np.ndarray:
        reader = ByteReader(body, self._version_bytes)
        (state,) = reader.read_fields("<B4x")
        reader.skip_bytes(self._version_bytes)
        is_stored = (reader.read_uint(2) >> np.arange(16)[::-1] & 1).astype(bool)
        count = int(is_stored.sum())
        matrix = np.eye(4)
        if not state & _IGNORED_ATTRIBUTE_FLAG:
            is_double = len(body) - reader.offset >= 8 * count
            matrix.flat[np.flatnonzero(is_stored)] = reader.read_array("<f8" if is_double else "<f4", count)
        if not np.isfinite(matrix).all():
            raise create_corruption_error("a JT transform is not finite")
        return matrix.T

    def _read_properties(self, reader: ByteReader) -> dict[int, dict[str, str | bytes]]:
        """Return the properties of each node: strings, and the IDs of late-loaded segments."""
        atoms: dict[int, str | bytes] = {}
        for atom_id, (type_id, body) in _iter_elements(reader):
            atom = ByteReader(body, 4 + 2 * self._version_bytes)
            if type_id == _STRING_ATOM:
                atoms[atom_id] = atom.read_utf16().rstrip("\0")
            elif type_id == _LATE_LOADED_ATOM:
                atoms[atom_id] = atom.read_bytes(16)
        properties: dict[int, dict[str, str | bytes]] = {}
        for _ in range(*reader.read_fields("<2xI")):
            values = properties.setdefault(reader.read_uint(), {})
            while key_id := reader.read_uint():
                value = atoms.get(reader.read_uint())
                if isinstance(key := atoms.get(key_id), str) and value is not None:
                    values[key.removesuffix("::")] = value  # the suffix marks a property as visible
        return properties


def _iter_elements(reader: ByteReader) -> Iterator[tuple[int, tuple[int, bytes]]]:
    """Yield the object ID, type and body of each element until the end marker."""
    while True:
        element = ByteReader(reader.read_bytes(reader.read_uint()))
        type_id = element.read_uint()
        if type_id == _END_OF_ELEMENTS:
            return
        (object_id,) = element.read_fields("<13xI")
        yield object_id, (type_id, element.data[element.offset :])
