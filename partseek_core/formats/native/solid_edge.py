"""Solid Edge parts and assemblies."""

import re

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.native.binary import ByteReader, create_corruption_error, inflate_chunks
from partseek_core.formats.native.compound_file import OLE_SIGNATURE, CompoundFile, parse_property_sets
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MILLIMETRES_PER_METRE,
    create_encrypted_document,
    is_encrypted,
    merge_meshes,
    triangulate_strips,
)
from partseek_core.formats.native.previews import find_preview
from partseek_core.formats.native.properties import select_properties
from partseek_core.geometry.mesh import Mesh
from partseek_core.utils.errors import InputError

_FINEST_LEVEL_STREAM = "L0-T1"
_SECTOR_PADDING = bytes(512)  # the nested compound file omits the unused end of its last sector
_FACE_MARKER = re.compile(rb"\x02\0\x03\x02")
_POINT_BYTES = 24
_MIN_SEPARATOR_VALUE = 1e300


def read_part(data: bytes) -> Document:
    """Parse a `.par` or `.psm` file."""
    if is_encrypted(data):
        return create_encrypted_document()
    file = _open_file(data)
    properties = _read_properties(file)
    faces = []
    if cache := file.read_stream("Display/Cache0"):
        chunks = CompoundFile(cache + _SECTOR_PADDING).read_stream(_FINEST_LEVEL_STREAM)
        faces = _find_faces(inflate_chunks(chunks)) if chunks else []
    if faces:
        return Document(merge_meshes(faces, MILLIMETRES_PER_METRE), properties=properties)
    return Document(
        properties=properties,
        preview_image=find_preview(*file.read_property_streams()),
        missing_geometry_reason=f"the file was saved without a display mesh; {EXPORT_REMEDY}",
    )


def read_assembly(data: bytes) -> Document:
    """Parse the properties of an `.asm` file. Its preview is omitted, since it shows every component."""
    return Document(
        properties=_read_properties(_open_file(data)),
        missing_geometry_reason=f"the geometry of a Solid Edge assembly is not read; {EXPORT_REMEDY}",
    )


def _open_file(data: bytes) -> CompoundFile:
    if not data.startswith(OLE_SIGNATURE):
        raise InputError("not a Solid Edge file (it has no OLE signature); save it again")
    return CompoundFile(data)


def _read_properties(file: CompoundFile) -> dict[str, str]:
    return select_properties(
        item
        for stream in file.read_property_streams()
        for property_set in parse_property_sets(stream).values()
        for item in property_set.items()
    )


def _find_faces(stream: bytes) -> list[Mesh]:
    faces = []
    reader = ByteReader(stream)
    while match := _FACE_MARKER.search(stream, reader.offset):
        reader.offset = match.end()
        size_bytes, point_count, separator_count = reader.read_fields("<3I4x")
        if not 0 < point_count * _POINT_BYTES <= size_bytes <= len(stream):  # the marker occurs by chance
            reader.offset = match.end()
            continue
        points = reader.read_array("<f8", 3 * point_count).reshape(-1, 3)
        is_separator = points[:, 0] > _MIN_SEPARATOR_VALUE
        separators = np.flatnonzero(is_separator)
        if len(separators) != separator_count:
            raise create_corruption_error(f"a face has {len(separators):,} of {separator_count:,} strip separators")
        strip_lengths = np.diff(np.concatenate([[-1], separators, [point_count]])) - 1
        faces.append(Mesh(points[~is_separator], triangulate_strips(strip_lengths)))
    return faces
