"""The facets in the graphics segment of an Inventor part."""

from compression import zstd
from typing import NamedTuple

import numpy as np

from partseek_core.formats.native.binary import (
    MAX_DECOMPRESSED_BYTES,
    ByteReader,
    check_decompressed_size,
    create_corruption_error,
    inflate_stream,
)
from partseek_core.formats.native.compound_file import CompoundFile
from partseek_core.formats.native.display_mesh import EXPORT_REMEDY, MissingGeometryError, merge_meshes
from partseek_core.geometry.mesh import Mesh

_MILLIMETRES_PER_CENTIMETRE = 10.0
_METADATA_PREFIX = "RSeStorage/M"
_BULK_PREFIX = "RSeStorage/B"
_BULK_HEADER_BYTES = 18
_GRAPHICS_SEGMENT = "PmGraphicsSegment"
_ZSTD_SIGNATURE = b"\x28\xb5\x2f\xfd"
_TABLE_ITEM_SIZES = (4, 10, 28, 28)  # blocks, two unused tables, and types
_STORED_FLAG = 1 << 31
_MAX_TRAILER_BYTES = 65536

_FACETS_TYPE = bytes.fromhex("f3d39ad77547afda0ca83a8b8b4c69c0")
_GROUP_TYPE = bytes.fromhex("cfac9ea7d11181c26000a38ab46bceb0")
_FACE_GROUP_FLAG = 0x1000  # a body has one group of faces and another of edges
_LIST_MARKER = b"\x02\0\0\x30"


class _Layout(NamedTuple):
    header_bytes: int  # of a record, before its first list
    floats_per_point: int
    has_body_groups: bool


_LAYOUTS = {7: _Layout(34, 4, has_body_groups=False), 8: _Layout(26, 3, has_body_groups=True)}  # by segment version


def read_body_meshes(file: CompoundFile) -> list[Mesh]:
    """Return a mesh for each body, in millimetres. Raise `MissingGeometryError` unless every face has facets."""
    for name in file.stream_names:
        if not name.startswith(_METADATA_PREFIX):
            continue
        reader = ByteReader(file.read_stream(name) or b"")
        reader.skip_bytes(reader.read_uint())
        (version,) = reader.read_fields("<H16x")
        if version not in _LAYOUTS:
            raise MissingGeometryError(f"Inventor segment version {version} is not supported; {EXPORT_REMEDY}")
        if reader.read_utf16() != _GRAPHICS_SEGMENT:
            continue
        reader.skip_bytes(28)
        for _ in ("created", "modified"):
            reader.skip_bytes(reader.read_uint())
        metadata = _decompress(reader.data[reader.offset + 1 :])
        bulk = _decompress((file.read_stream(name.replace(_METADATA_PREFIX, _BULK_PREFIX)) or b"")[_BULK_HEADER_BYTES:])
        if bodies := _build_bodies(_split_records(metadata, bulk), _LAYOUTS[version]):
            return bodies
    raise MissingGeometryError(
        f"the file was saved without a display mesh; open it in Inventor and save it again, {EXPORT_REMEDY}"
    )


def _decompress(data: bytes) -> bytes:
    if not data.startswith(_ZSTD_SIGNATURE):
        return inflate_stream(data)
    decompressor = zstd.ZstdDecompressor()
    output = decompressor.decompress(data, MAX_DECOMPRESSED_BYTES + 1)
    check_decompressed_size(len(output))
    if not decompressor.eof:
        raise create_corruption_error("a compressed stream ends early")
    return output


def _split_records(metadata: bytes, bulk: bytes) -> dict[bytes, list[bytes]]:
    """Return the payloads of the records in `bulk` by type ID, using the block and type tables in `metadata`."""
    reader = ByteReader(metadata, 14)
    tables = []
    for item_size in _TABLE_ITEM_SIZES:
        tables.append(reader.read_bytes(item_size * reader.read_uint()))
        reader.skip_bytes(4)
    blocks = np.frombuffer(tables[0], "<u4")
    type_ids = [tables[-1][offset : offset + 16] for offset in range(0, len(tables[-1]), _TABLE_ITEM_SIZES[-1])]

    records: dict[bytes, list[bytes]] = {type_id: [] for type_id in (*type_ids, _FACETS_TYPE, _GROUP_TYPE)}
    offset = 0
    trailer_bytes = 0
    # A record is a 32-bit type selector, the payload and the payload's length. Recent versions add a trailer, which is
    # one byte unless it has content, so the repeated length locates each record.
    for length in (blocks[blocks >= _STORED_FLAG] - _STORED_FLAG).tolist():
        encoded_length = length.to_bytes(4, "little")
        earliest_end = offset + 4 + length
        end = earliest_end + trailer_bytes
        if not bulk.startswith(encoded_length, end):
            end = bulk.find(encoded_length, earliest_end, earliest_end + _MAX_TRAILER_BYTES)
            trailer_bytes = min(end - earliest_end, 1)
        if end < 0 or (type_index := bulk[end - length - 4]) >= len(type_ids):
            raise create_corruption_error(f"the graphics record at offset {offset:,} is invalid")
        records[type_ids[type_index]].append(bulk[end - length : end])
        offset = end + 4
    return records


def _build_bodies(records: dict[bytes, list[bytes]], layout: _Layout) -> list[Mesh]:
    facets: dict[int, Mesh] = {}  # by the reference to their face
    for index, payload in enumerate(records[_FACETS_TYPE]):
        reader = ByteReader(payload, layout.header_bytes)
        points = _read_list(reader, "<f4", layout.floats_per_point)[:, :3]
        mesh = Mesh(points, _read_list(reader, "<u4").reshape(-1, 3))
        face = ByteReader(payload, layout.header_bytes - 8).read_uint() if layout.has_body_groups else index
        if len(mesh.faces) > (len(facets[face].faces) if face in facets else 0):  # the finest of several tolerances
            facets[face] = mesh
    if not facets:
        return []

    bodies = [list(facets)]
    if layout.has_body_groups:
        groups = [
            _read_list(ByteReader(payload, layout.header_bytes), "<u4").ravel().tolist()
            for payload in records[_GROUP_TYPE]
            if int.from_bytes(payload[8:10], "little") == _FACE_GROUP_FLAG
        ]
        faces = [face for group in groups for face in group]
        if missing_count := len(set(faces) - facets.keys()):
            raise MissingGeometryError(
                f"the file saves no display mesh for {missing_count:,} of its {len(faces):,} faces; "
                f"show all bodies in Inventor and save it again, {EXPORT_REMEDY}"
            )
        if len(faces) == len(set(faces)) == len(facets):
            bodies = list(filter(None, groups))
    return [merge_meshes([facets[face] for face in body], _MILLIMETRES_PER_CENTIMETRE) for body in bodies]


def _read_list(reader: ByteReader, dtype: str, width: int = 1) -> np.ndarray:
    """Return the items (n, `width`) of a list."""
    marker, count = reader.read_fields("<4sI")
    if marker != _LIST_MARKER:
        raise MissingGeometryError(f"the display mesh has an unknown layout; {EXPORT_REMEDY}")
    if count:
        reader.skip_bytes(8)
    return reader.read_array(dtype, count * width).reshape(-1, width)
