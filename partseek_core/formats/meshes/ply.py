"""The Stanford polygon format, as text or in either byte order."""

import re
from typing import NamedTuple

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.meshes.records import Column, Field, RecordReader, convert_to_integers
from partseek_core.formats.meshes.text import normalise_text, parse_numbers
from partseek_core.formats.meshes.triangulation import triangulate_polygons, triangulate_strips
from partseek_core.geometry.mesh import validate_mesh
from partseek_core.utils.errors import InputError

_HEADER_END = re.compile(rb"[\r\n][ \t]*+end_header[ \t]*+(?:\r\n|\r|\n|\Z)")
_BYTE_ORDERS = {"ascii": "=", "binary_little_endian": "<", "binary_big_endian": ">"}
_TYPE_CODES = {
    name: code
    for code, names in {
        "b": ("char", "int8"),
        "B": ("uchar", "uint8"),
        "h": ("short", "int16"),
        "H": ("ushort", "uint16"),
        "i": ("int", "int32"),
        "I": ("uint", "uint32"),
        "q": ("int64",),
        "Q": ("uint64",),
        "e": ("float16",),
        "f": ("float", "float32"),
        "d": ("double", "float64"),
    }.items()
    for name in names
}
_INDEX_PROPERTIES = ("vertex_indices", "vertex_index")

type _Table = dict[str, Column]


class _Element(NamedTuple):
    name: str
    record_count: int
    fields: list[Field]


def read_ply(data: bytes) -> Document:
    """Parse the polygons and triangle strips of a PLY file. Other elements and properties are ignored."""
    tables = _read_tables(data)
    vertex_table = tables.get("vertex", {})
    vertices = np.empty((0, 3))
    if vertex_table:
        if not vertex_table.keys() >= set("xyz"):
            raise InputError("the vertices lack one of the properties x, y and z; export the file again")
        with np.errstate(invalid="ignore"):  # `validate_mesh` drops the faces that are not finite
            vertices = np.stack([vertex_table[axis].values for axis in "xyz"], axis=1, dtype=np.float64)
    faces = [np.empty((0, 3), np.int64)]
    if table := tables.get("face"):
        faces.append(triangulate_polygons(vertices, *_get_indices(table)))
    if table := tables.get("tristrips"):
        indices, lengths = _get_indices(table)
        triangles = triangulate_strips(np.insert(indices, np.cumsum(lengths), -1))
        is_degenerate = (triangles == np.roll(triangles, 1, axis=1)).any(axis=1)  # these only join strips
        faces.append(triangles[~is_degenerate])
    return Document(validate_mesh(vertices, np.concatenate(faces)))


def _get_indices(table: _Table) -> Column:
    for name in _INDEX_PROPERTIES:
        if name in table:
            return Column(convert_to_integers(table[name].values), table[name].lengths)
    raise InputError(f"the faces have no property {' or '.join(_INDEX_PROPERTIES)}; export the file again")


def _read_tables(data: bytes) -> dict[str, _Table]:
    """Return the table of each element that has records."""
    header_end = _HEADER_END.search(data)
    header = normalise_text(data[: header_end.start()]).decode("latin-1").lower() if header_end else ""
    if header_end is None or not header.lstrip().startswith("ply"):
        raise InputError("not a PLY file, or its header is truncated; export it again")
    encoding, elements = _parse_header(header)
    body = data[header_end.end() :]
    is_text = encoding == "ascii"
    # Text is converted to a binary body in which every value is a float64.
    reader = RecordReader(parse_numbers(normalise_text(body)).tobytes() if is_text else body)
    tables = {}
    for name, record_count, fields in elements:
        table = reader.read_table([_widen_field(field) for field in fields] if is_text else fields, record_count)
        for field in fields:
            if is_text and field.dtype == np.float32:
                with np.errstate(over="ignore"):
                    table[field.name] = table[field.name]._replace(values=table[field.name].values.astype(np.float32))
        if record_count > 0:
            tables[name] = table
    reader.check_exhausted()
    return tables


def _widen_field(field: Field) -> Field:
    dtype = np.dtype(np.float64)
    return Field(field.name, dtype, None if field.length_dtype is None else dtype)


def _parse_header(header: str) -> tuple[str, list[_Element]]:
    """Return the name of the body's encoding, and its elements in order."""
    encoding = ""
    elements: list[_Element] = []

    def get_dtype(type_name: str) -> np.dtype:
        return np.dtype(_BYTE_ORDERS[encoding] + _TYPE_CODES[type_name])

    for line in header.split("\n"):
        match line.split():
            case ["format", name, *_] if name in _BYTE_ORDERS:
                encoding = name
            case ["element", name, count] if encoding and count.isdecimal():
                elements.append(_Element(name, int(count), []))
            case ["property", "list", length_type, item_type, name] if elements and (
                {length_type, item_type} <= _TYPE_CODES.keys()
            ):
                elements[-1].fields.append(Field(name, get_dtype(item_type), get_dtype(length_type)))
            case ["property", item_type, name, *_] if elements and item_type in _TYPE_CODES:
                elements[-1].fields.append(Field(name, get_dtype(item_type)))
            case ["format" | "element" | "property", *_]:
                raise InputError(f"the header line {line.strip()!r:.80} is invalid; export the file again")
    return encoding, elements
