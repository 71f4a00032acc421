"""CATIA V5 parts, whose display mesh is in a nested container."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.native.binary import ByteReader, create_corruption_error
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MissingGeometryError,
    create_encrypted_document,
    create_part_document,
    is_encrypted,
    merge_meshes,
    triangulate_strips,
)
from partseek_core.formats.native.previews import find_preview
from partseek_core.geometry.mesh import Mesh
from partseek_core.utils.errors import InputError

_SIGNATURE = b"V5_CFV2\0"
_STREAM_NAME = re.compile(re.escape("MainDataStream".encode("utf-16-le")))
_MESH_MARKER = re.compile(rb"\xff\xff\x02\0\x01")
_PACKET_MARKER = re.compile(rb"\x01[\x41-\x4f]")
_LONG_COUNT = 0xFF
_PRIMITIVE_FLAGS = (1, 2, 4)  # triangles, strips and fans
_PLANAR_FLAG = 8
# For each two-bit vertex code, which coordinates are stored. The others repeat the previous vertex's.
_STORED_COORDINATES = np.array([[1, 1, 1], [0, 0, 0], [0, 0, 1], [0, 1, 1]], bool)


def read_part(data: bytes) -> Document:
    """Parse a `.CATPart` file."""
    if is_encrypted(data):
        return create_encrypted_document()
    if not data.startswith(_SIGNATURE):
        raise InputError("not a CATIA V5 file (it has no V5_CFV2 signature); save it again")
    _read_directory(data, 0)  # it ends the file, so this detects truncation
    try:
        if meshes := [mesh for stream in _iter_streams(data) for mesh in _iter_meshes(stream)]:
            return create_part_document(meshes)
        reason = f"the file was saved without a display mesh that this release can read; {EXPORT_REMEDY}"
    except MissingGeometryError as error:
        reason = str(error)
    return Document(preview_image=find_preview(data), missing_geometry_reason=reason)


def _read_directory(data: bytes, container_offset: int) -> bytes:
    offset, size_bytes = ByteReader(data, container_offset + len(_SIGNATURE)).read_fields(">2I")
    return ByteReader(data, container_offset + offset).read_bytes(size_bytes)


def _iter_streams(data: bytes) -> Iterator[bytes]:
    """Yield the data streams of the nested container."""
    container_offset = data.find(_SIGNATURE, 1)
    if container_offset < 0:
        return
    directory = _read_directory(data, container_offset)
    total_bytes = 0
    for match in _STREAM_NAME.finditer(directory):
        reader = ByteReader(directory, match.end() + 3)
        size_bytes, extent_count = reader.read_fields(">12xI64xI")
        extents = reader.read_array(">u4", 5 * extent_count).reshape(-1, 5)[:, :2].tolist()
        total_bytes += size_bytes
        if sum(length for _, length in extents) != size_bytes or total_bytes > len(data):
            raise create_corruption_error(f"the extents of a stream do not add up to its {size_bytes:,} bytes")
        yield b"".join(ByteReader(data, container_offset + offset).read_bytes(length) for offset, length in extents)


def _iter_meshes(stream: bytes) -> Iterator[Mesh]:
    reader = ByteReader(stream)
    while match := _MESH_MARKER.search(stream, reader.offset):
        reader.offset = match.end()
        vertices = _read_vertices(reader)
        if vertices is None:
            reader.offset = match.end()
            continue
        faces = _read_faces(reader, len(vertices))
        if len(np.unique(faces)) < len(vertices):
            raise MissingGeometryError(f"the display mesh is incomplete or has an unknown layout; {EXPORT_REMEDY}")
        yield merge_meshes([Mesh(vertices, faces)])


def _read_count(reader: ByteReader) -> int:
    count = reader.read_uint(1)
    return reader.read_uint() if count == _LONG_COUNT else count


def _read_vertices(reader: ByteReader) -> np.ndarray | None:
    """Return the vertices (n, 3) at the cursor, or None if the counts show that no mesh starts there."""
    try:
        vertex_count = _read_count(reader)
        _read_count(reader)
        reader.skip_bytes(4)
        packed_codes = reader.read_array("u1", (vertex_count + 3) // 4)
        values = reader.read_array("<f4", _read_count(reader))
    except InputError:
        return None
    codes = (packed_codes[:, None] >> np.array([0, 2, 4, 6], np.uint8) & 3).ravel()[:vertex_count]
    is_stored = _STORED_COORDINATES[codes]
    if vertex_count == 0 or codes[0] != 0 or is_stored.sum() != len(values):
        return None
    value_indices = np.where(is_stored, np.cumsum(is_stored).reshape(-1, 3) - 1, 0)
    return values[np.maximum.accumulate(value_indices)]


def _read_faces(reader: ByteReader, vertex_count: int) -> np.ndarray:
    """Return the triangles (m, 3) of the first run of valid packets after the cursor. Each packet is one face."""
    triangles: list[int] = []
    strip_indices: list[int] = []
    strip_lengths: list[int] = []
    is_in_run = False
    while match := (_PACKET_MARKER.match if is_in_run else _PACKET_MARKER.search)(reader.data, reader.offset):
        reader.offset = match.end()
        try:
            loose_indices, strips, fans = _read_packet(reader, match[0][1], vertex_count)
        except InputError:
            reader.offset = match.end()
            if is_in_run:
                break
            continue
        is_in_run = True
        triangles += loose_indices
        for strip in strips:
            strip_indices += strip
            strip_lengths.append(len(strip))
        for fan in fans:
            for second, third in pairwise(fan[1:]):
                triangles += (fan[0], second, third)
    strip_faces = np.array(strip_indices, np.int64)[triangulate_strips(np.array(strip_lengths))]
    return np.concatenate([np.array(triangles, np.int64).reshape(-1, 3), strip_faces])


def _read_packet(
    reader: ByteReader, flags: int, vertex_count: int
) -> tuple[list[int], list[list[int]], list[list[int]]]:
    """Return the vertex indices of a packet's separate triangles, of each strip, and of each fan."""
    triangle_count, strip_count, fan_count = (_read_count(reader) if flags & flag else 0 for flag in _PRIMITIVE_FLAGS)
    marker, index_count = reader.read_fields("<BI")
    if marker != _LONG_COUNT or not 0 < 3 * (triangle_count + strip_count + fan_count) <= index_count < len(
        reader.data
    ):
        raise create_corruption_error("a face packet has an invalid header")
    if flags & _PLANAR_FLAG:
        reader.skip_bytes(12)  # the normal
    lengths = [3 * triangle_count, *(_read_count(reader) for _ in range(strip_count + fan_count))]
    index_bytes = (vertex_count.bit_length() + 7) // 8
    digits = reader.read_array("u1", index_count * index_bytes).reshape(-1, index_bytes)
    indices = (digits @ 256 ** np.arange(index_bytes)[::-1]).tolist()  # big-endian
    if sum(lengths) != index_count or max(indices) >= vertex_count:
        raise create_corruption_error("a face packet has invalid indices")
    primitives = []
    start = 0
    for length in lengths:
        primitives.append(indices[start : start + length])
        start += length
    return primitives[0], primitives[1 : 1 + strip_count], primitives[1 + strip_count :]
