"""Geomview's Object File Format, text and binary."""

import re

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.meshes.records import (
    Column,
    Field,
    RecordReader,
    compute_offsets,
    convert_to_integers,
    create_surplus_error,
    create_truncation_error,
    expand_ranges,
)
from partseek_core.formats.meshes.text import count_fields_per_line, normalise_text, parse_numbers, remove_comments
from partseek_core.formats.meshes.triangulation import create_polygon_mesh
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.utils.errors import InputError

# The keyword is [ST][C][N][4][n]OFF: texture coordinates, colours, normals, a homogeneous coordinate, a dimension.
_KEYWORD = rb"(?P<prefixes>(?:ST)?[CN]{0,2}4?n?)OFF"
_BINARY_HEADER = re.compile(_KEYWORD + rb"[ \t]+BINARY[^\n]*\n")
_TEXT_HEADER = re.compile(rb"\s*+(?:" + _KEYWORD + rb"|(?=\d))")  # the keyword is optional
_TEXT_COUNTS = re.compile(rb"\s*+(\d++)\s++(\d++)(?:[ \t]++\d++)?")  # of vertices, faces and edges
_EXTRA_VALUE_COUNTS = {b"ST": 2, b"C": 4, b"N": 3, b"4": 1}  # of a vertex, by prefix
_BINARY_INTEGER = np.dtype(">i4")
_BINARY_FLOAT = np.dtype(">f4")


def read_off(data: bytes) -> Document:
    """Parse an OFF file. Colours, normals and texture coordinates are ignored."""
    if mesh := _parse_plain_triangles(data):
        return Document(mesh)
    if header := _BINARY_HEADER.match(data):
        prefixes = header["prefixes"]
        vertices, faces = _parse_binary(data[header.end() :], prefixes)
    else:
        text = remove_comments(normalise_text(data))
        header = _TEXT_HEADER.match(text)
        if header is None:
            raise InputError("not an OFF file; export it again")
        prefixes = header["prefixes"] or b""
        vertices, faces = _parse_text(text[header.end() :], prefixes)
    with np.errstate(all="ignore"):  # `validate_mesh` drops the faces that are not finite
        positions = vertices[:, :3] / vertices[:, 3:4] if b"4" in prefixes else vertices[:, :3]
    return Document(create_polygon_mesh(positions, convert_to_integers(faces.values), faces.lengths))


def _parse_plain_triangles(data: bytes) -> Mesh | None:
    """Parse the usual file, which has only positions and triangles, at twice the speed. Return None for any other."""
    header = re.match(rb"OFF\s+(\d{1,9})\s+(\d+)\s+\d+\s*\n", data)
    if header is None:
        return None
    vertex_count, face_count = map(int, header.groups())
    *vertex_lines, face_text = data[header.end() :].split(b"\n", vertex_count)
    try:
        faces = parse_numbers(face_text, np.int64)
        if len(faces) != 4 * face_count or (faces[::4] != 3).any():
            return None
        coordinates = parse_numbers(b" ".join(vertex_lines))
    except InputError:
        return None
    if len(coordinates) != 3 * vertex_count:
        return None
    return validate_mesh(coordinates.reshape(-1, 3), faces.reshape(-1, 4)[:, 1:])


def _parse_text(text: bytes, prefixes: bytes) -> tuple[np.ndarray, Column]:
    """Return the vertices (n, 3 or more) and the faces, from the `text` after the keyword."""
    if b"n" in prefixes:
        dimension, text = text.split(maxsplit=1)
        _check_dimension(int(dimension))
    counts = _TEXT_COUNTS.match(text)
    if counts is None:
        raise InputError("the header has no vertex and face counts; export the file again")
    vertex_count, face_count = map(int, counts.groups())
    values = parse_numbers(text[counts.end() :])
    field_counts = count_fields_per_line(text[counts.end() :])
    field_counts = field_counts[field_counts > 0]
    coordinate_count = 4 if b"4" in prefixes else 3
    line_count = vertex_count + face_count
    if len(field_counts) >= line_count and (field_counts[:vertex_count] >= coordinate_count).all():
        line_starts = compute_offsets(field_counts)
        face_starts = line_starts[vertex_count:line_count]
        corner_counts = convert_to_integers(values[face_starts])
        if ((corner_counts >= 0) & (corner_counts < field_counts[vertex_count:line_count])).all():
            if (field_counts[line_count:] > 3).any():  # shorter lines list edges
                raise create_surplus_error()
            vertices = values[line_starts[:vertex_count, None] + np.arange(coordinate_count)]
            return vertices, Column(values[expand_ranges(face_starts + 1, corner_counts)], corner_counts)
    # Records need not be on separate lines. Faces then have no colours, which only a line break could delimit.
    face_fields = [Field("indices", values.dtype, values.dtype)]
    return _read_records(values.tobytes(), prefixes, values.dtype, vertex_count, face_fields, face_count)


def _parse_binary(data: bytes, prefixes: bytes) -> tuple[np.ndarray, Column]:
    """Return the vertices (n, 3 or more) and the faces, from the `data` after the keyword's line."""
    header = np.frombuffer(data, _BINARY_INTEGER, 4 if b"n" in prefixes else 3)
    *dimensions, vertex_count, face_count, _ = header.tolist()
    if dimensions:
        _check_dimension(*dimensions)
    face_fields = [Field("indices", _BINARY_INTEGER, _BINARY_INTEGER), Field("colour", _BINARY_FLOAT, _BINARY_INTEGER)]
    return _read_records(data[header.nbytes :], prefixes, _BINARY_FLOAT, vertex_count, face_fields, face_count)


def _read_records(
    data: bytes, prefixes: bytes, vertex_dtype: np.dtype, vertex_count: int, face_fields: list[Field], face_count: int
) -> tuple[np.ndarray, Column]:
    value_count = 3 + sum(count for prefix, count in _EXTRA_VALUE_COUNTS.items() if prefix in prefixes)
    if not 0 <= vertex_count * value_count * vertex_dtype.itemsize <= len(data):
        raise create_truncation_error()
    vertices = np.frombuffer(data, vertex_dtype, vertex_count * value_count)
    reader = RecordReader(data[vertices.nbytes :])
    faces = reader.read_table(face_fields, face_count)["indices"]
    reader.check_exhausted()
    return vertices.reshape(-1, value_count).astype(np.float64), faces


def _check_dimension(dimension: int) -> None:
    if dimension != 3:
        raise InputError(f"the vertices have {dimension} dimensions; export a model with 3")
