"""Wavefront OBJ. Its groups are not bodies, because they usually separate colours."""

import re

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.meshes.records import compute_offsets
from partseek_core.formats.meshes.text import count_fields_per_line, normalise_text, parse_numbers, remove_comments
from partseek_core.formats.meshes.triangulation import create_polygon_mesh
from partseek_core.formats.references import create_reference_error
from partseek_core.utils.errors import InputError


def read_obj(data: bytes) -> Document:
    """Parse the faces of an OBJ file. Points, lines, curves, colours, normals and textures are ignored."""
    # Comments are removed first, because one can end with the backslash of a Windows path.
    text = b"\n" + re.sub(rb"\\[ \t]*\n", b" ", remove_comments(normalise_text(data)))
    if b"surf" in text and _find_statements(text, b"surf"):
        raise InputError("the file has free-form surfaces, which are not supported; export it as polygons or as STEP")
    if b"call" in text and (included := _find_statements(text, b"call")):
        raise create_reference_error([name.strip().decode(errors="replace") for name in included])
    return Document(create_polygon_mesh(_parse_vertices(text), *_parse_faces(text)))


def _find_statements(text: bytes, keyword_pattern: bytes) -> list[bytes]:
    """Return the arguments of each statement whose keyword matches `keyword_pattern`."""
    return re.findall(rb"\n[ \t]*+%b(?!\S)(.*)" % keyword_pattern, text)


def _parse_vertices(text: bytes) -> np.ndarray:
    """Return the positions (n, 3). A weight or a colour may follow each."""
    lines = _find_statements(text, b"v")
    vertex_text = b"\n".join(lines)
    field_counts = count_fields_per_line(vertex_text)[: len(lines)]
    if (field_counts < 3).any():
        raise InputError(f"vertex {np.argmax(field_counts < 3) + 1:,} has fewer than 3 coordinates; export it again")
    return parse_numbers(vertex_text)[compute_offsets(field_counts)[:, None] + np.arange(3)]


def _parse_faces(text: bytes) -> tuple[np.ndarray, np.ndarray]:
    """Return the faces' concatenated zero-based vertex indices, and their corner counts."""
    lines = _find_statements(text, b"fo?")  # "fo" is an obsolete synonym
    face_text = re.sub(rb"/\S*", b"", b"\n".join(lines))
    corner_counts = count_fields_per_line(face_text)[: len(lines)]
    if (corner_counts[-1:] < 3).any() and (corner_counts[:-1] >= 3).all():
        raise InputError("the file is truncated (its last face has fewer than 3 vertices); export it again")
    indices = parse_numbers(face_text, np.int64)
    if (indices >= 0).all():
        return indices - 1, corner_counts
    # A negative index counts back from the last vertex that precedes its face.
    is_vertex = np.array(re.findall(rb"\n[ \t]*+(v|fo?)(?!\S)", text)) == b"v"
    preceding_counts = np.repeat(np.cumsum(is_vertex)[~is_vertex], corner_counts)
    return np.where(indices < 0, indices + preceding_counts, indices - 1), corner_counts
