"""The tessellated bodies in the stream `Contents/DisplayLists`, which is an MFC archive."""

import re
import struct
from typing import NamedTuple

import numpy as np

from partseek_core.formats.native.binary import ByteReader
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MILLIMETRES_PER_METRE,
    MissingGeometryError,
    merge_meshes,
    triangulate_strips,
)
from partseek_core.geometry.mesh import Mesh

DISPLAY_LISTS_STREAM = "Contents/DisplayLists"

# A table starts with its item size, its item type and flags, which are followed by its item count.
_STRIP_TABLE = re.compile(re.escape(struct.pack("<3I", 4, 8, 2)))
_POINT_TABLE = struct.pack("<3I", 12, 100, 2)
_FACE_HEADER_SIZES = (8, 40)
_FACE_CLASS_NAME = b"uoTempFaceTessData_c"
_CLASS_DECLARATION_BYTES = 6 + len(_FACE_CLASS_NAME)
_CLASS_TAG_BYTES = 2


class DisplayBody(NamedTuple):
    """The faces of one body, as triangle strips."""

    offset: int  # of its first face in the stream
    strip_lengths: bytes  # uint32
    points: bytes  # float32 triples, in metres

    def build_mesh(self) -> Mesh:
        """Return the validated mesh, in millimetres."""
        faces = triangulate_strips(np.frombuffer(self.strip_lengths, "<u4"))
        return merge_meshes([Mesh(np.frombuffer(self.points, "<f4").reshape(-1, 3), faces)], MILLIMETRES_PER_METRE)


def find_bodies(stream: bytes) -> list[DisplayBody]:
    """Return the bodies of `stream`. Raise `MissingGeometryError` unless each has as many faces as it declares."""
    faces = _find_faces(stream)
    bodies = []
    face_index = 0
    while face_index < len(faces):
        offset = faces[face_index].offset
        face_count = _read_face_count(stream, offset)
        body_faces = faces[face_index : face_index + face_count]
        if not 0 < face_count == len(body_faces):
            raise MissingGeometryError(f"the display mesh is incomplete or has an unknown layout; {EXPORT_REMEDY}")
        _, strip_lengths, points = zip(*body_faces, strict=True)
        if any(points):
            bodies.append(DisplayBody(offset, b"".join(strip_lengths), b"".join(points)))
        face_index += face_count
    return bodies


def _find_faces(stream: bytes) -> list[DisplayBody]:
    """Return each face as a body of its own."""
    faces = []
    for match in _STRIP_TABLE.finditer(stream):
        strip_count = int.from_bytes(stream[match.end() : match.end() + 4], "little")
        if not stream.startswith(_POINT_TABLE, match.end() + 4 + 4 * strip_count):
            continue
        reader = ByteReader(stream, match.end() + 4)
        strip_lengths = reader.read_bytes(4 * strip_count)
        (point_count,) = reader.read_fields("<12xI")
        # Cosmetic threads have the same tables, without this header.
        header = struct.pack("<2I", max(point_count - 2 * strip_count, 0), strip_count)
        offsets = [match.start() - size for size in _FACE_HEADER_SIZES]
        offset = next((offset for offset in offsets if offset >= 0 and stream.startswith(header, offset)), None)
        if offset is not None and sum(memoryview(strip_lengths).cast("I")) == point_count:
            faces.append(DisplayBody(offset, strip_lengths, reader.read_bytes(12 * point_count)))
    return faces


def _read_face_count(stream: bytes, face_offset: int) -> int:
    """Return the count that precedes the class of a body's first face."""
    is_declaration = stream.endswith(_FACE_CLASS_NAME, 0, face_offset)
    end = face_offset - (_CLASS_DECLARATION_BYTES if is_declaration else _CLASS_TAG_BYTES)
    # The count has 16 bits. Zero is the upper half of a 32-bit one.
    return int.from_bytes(stream[end - 2 : end], "little") or int.from_bytes(stream[end - 4 : end], "little")
