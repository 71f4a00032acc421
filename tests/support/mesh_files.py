"""Builders of mesh files, and the measurements that their tests compare."""

import json
import struct
from base64 import b64encode
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
GLTF_COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}


def create_prism(outline, height):
    """Return the vertices and polygons of a prism over the anticlockwise `outline`."""
    count = len(outline)
    vertices = np.array([(x, y, z) for z in (0, height) for x, y in outline], float)
    sides = [[index, (index + 1) % count, (index + 1) % count + count, index + count] for index in range(count)]
    return vertices, [list(range(count))[::-1], list(range(count, 2 * count)), *sides]


BOX_VERTICES, BOX_QUADS = create_prism([(0, 0), (4, 0), (4, 2), (0, 2)], 1)
BOX_FACES = np.array([triangle for a, b, c, d in BOX_QUADS for triangle in ((a, b, c), (a, c, d))])
BOX_MEASURES = pytest.approx((28, 8), rel=1e-3)
CHANNEL = create_prism([(0, 0), (6, 0), (6, 4), (5, 4), (5, 1), (1, 1), (1, 4), (0, 4)], 2)
CHANNEL_MEASURES = pytest.approx((76, 24))


def measure_mesh(mesh):
    """Return the area and the signed volume."""
    corners = mesh.vertices[mesh.faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return np.linalg.norm(normals, axis=1).sum() / 2, np.linalg.det(corners).sum() / 6


def format_rows(rows, prefix="", suffix=""):
    return "".join(f"{prefix}{' '.join(map(str, row))}{suffix}\n" for row in rows)


def format_counted_rows(rows, suffix=""):
    return format_rows([[len(row), *row] for row in rows], suffix=suffix)


def format_obj(vertices, polygons, corner_format="{}", first_index=1, vertex_suffix=""):
    faces = [[corner_format.format(index + first_index) for index in polygon] for polygon in polygons]
    return format_rows(vertices, "v ", vertex_suffix) + format_rows(faces, "f ")


def format_off(vertices, polygons, keyword="OFF\n", vertex_suffix="", face_suffix=""):
    body = format_rows(vertices, suffix=vertex_suffix) + format_counted_rows(polygons, face_suffix)
    return f"{keyword}{len(vertices)} {len(polygons)} 0\n{body}"


def create_ply(vertices, lists, encoding, element="face", index_name="vertex_indices"):
    """Return a PLY file in which both elements have a property before and after their geometry."""
    header = (
        f"ply\nformat {encoding} 1.0\ncomment end_header is below\nelement vertex {len(vertices)}\n"
        "property uchar red\nproperty float x\nproperty float y\nproperty float z\n"
        f"element {element} {len(lists)}\nproperty short flags\nproperty list ushort int {index_name}\n"
        "property list uchar float texcoord\nend_header\n"
    )
    records = [("B3f", [7, *vertex]) for vertex in vertices]
    records += [(f"hH{len(indices)}iB2f", [1, len(indices), *indices, 2, 0.5, 0.5]) for indices in lists]
    if encoding == "ascii":
        return (header + format_rows(values for _, values in records)).encode()
    byte_order = ">" if "big" in encoding else "<"
    return header.encode() + b"".join(struct.pack(byte_order + layout, *values) for layout, values in records)


def format_3mf_mesh(object_id, attributes="", vertices=BOX_VERTICES, faces=BOX_FACES, metadata=""):
    vertex_text = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in vertices)
    face_text = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in faces)
    mesh = f"<mesh><vertices>{vertex_text}</vertices><triangles>{face_text}</triangles></mesh>"
    return f'<object id="{object_id}" {attributes}>{metadata}{mesh}</object>'


def format_3mf_group(object_id, components, attributes=""):
    elements = "".join(f"<component {component}/>" for component in components)
    return f'<object id="{object_id}" {attributes}><components>{elements}</components></object>'


def format_3mf_model(objects, items=(), attributes=""):
    build = "".join(f"<item {item}/>" for item in items)
    namespaces = f'xmlns="{SCHEMAS}/core/2015/02" xmlns:p="{SCHEMAS}/production/2015/06"'
    return f"<model {namespaces} {attributes}><resources>{objects}</resources><build>{build}</build></model>"


def create_zip(entries, compression=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def create_3mf(objects, items=('objectid="1"',), attributes="", entries=None):
    return create_zip({"3D/3dmodel.model": format_3mf_model(objects, items, attributes), **(entries or {})})


class GltfFile:
    """An editable glTF file that starts with one node, whose mesh is the box."""

    def __init__(self):
        self.buffer = b""
        self.node = {"mesh": 0}
        self.root = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "accessors": [], "bufferViews": []}
        self.primitive = {
            "attributes": {"POSITION": self.add_accessor(BOX_VERTICES / 1000)},
            "indices": self.add_accessor(BOX_FACES.reshape(-1, 1), "uint16"),
        }
        self.root |= {"nodes": [self.node], "meshes": [{"primitives": [self.primitive]}]}
        self.positions = self.root["accessors"][0]

    def add_view(self, data, **properties):
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data), **properties}
        self.root["bufferViews"].append(view)
        self.buffer += data + bytes(-len(data) % 4)
        return len(self.root["bufferViews"]) - 1

    def add_accessor(self, rows, dtype="float32"):
        values = np.array(rows, dtype)
        accessor_type = {1: "SCALAR", 16: "MAT4"}.get(values.shape[1], f"VEC{values.shape[1]}")
        accessor = {"componentType": GLTF_COMPONENT_TYPES[dtype], "count": len(values), "type": accessor_type}
        self.root["accessors"].append(accessor | {"bufferView": self.add_view(values.tobytes())})
        return len(self.root["accessors"]) - 1

    def encode_text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + b64encode(self.buffer).decode()
        buffers = [{"byteLength": len(self.buffer), "uri": uri}, *self.root.get("buffers", ())]
        return json.dumps(self.root | {"buffers": buffers}).encode()

    def encode_binary(self):
        text = json.dumps(self.root | {"buffers": [{"byteLength": len(self.buffer)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.buffer), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.buffer)) + chunks + self.buffer
