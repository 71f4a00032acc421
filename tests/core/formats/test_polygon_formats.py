"""OBJ, OFF and PLY, and the triangulation that they share."""

import struct

import numpy as np
import pytest

from partseek_core.formats.meshes.triangulation import create_polygon_mesh
from partseek_core.utils.errors import InputError
from tests.support.documents import read_mesh
from tests.support.mesh_files import (
    BOX_FACES,
    BOX_MEASURES,
    BOX_QUADS,
    BOX_VERTICES,
    CHANNEL,
    CHANNEL_MEASURES,
    create_ply,
    create_prism,
    format_obj,
    format_off,
    measure_mesh,
)

OBJ = format_obj(*CHANNEL)
OFF = format_off(*CHANNEL)
TRIANGLE_OFF = format_off(BOX_VERTICES, BOX_FACES)
PLY_ENCODINGS = ["ascii", "binary_little_endian", "binary_big_endian"]


def triangulate(vertices, polygons):
    return create_polygon_mesh(vertices, np.concatenate(polygons), np.array([len(polygon) for polygon in polygons]))


def is_closed(mesh):
    edges = np.stack([mesh.faces, np.roll(mesh.faces, 1, axis=1)], axis=-1).reshape(-1, 2)
    return sorted(edges.tolist()) == sorted(edges[:, ::-1].tolist())


@pytest.mark.parametrize("corner_count", [4, 5, 9, 40, 200])
def test_random_concave_prisms_are_closed_and_have_their_volume(corner_count):
    rng = np.random.default_rng(corner_count)
    for _ in range(20):
        angles = (np.arange(corner_count) + rng.uniform(0, 0.9, corner_count)) * 2 * np.pi / corner_count
        outline = rng.uniform(0.1, 1, (corner_count, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])
        following = np.roll(outline, -1, axis=0)
        cap_area = np.linalg.det(np.stack([outline, following], axis=1)).sum() / 2
        perimeter = np.linalg.norm(following - outline, axis=1).sum()
        vertices, polygons = create_prism(outline, 1)
        rotation = np.linalg.qr(rng.normal(size=(3, 3))).Q

        mesh = triangulate(vertices @ rotation * np.linalg.det(rotation), polygons)

        assert measure_mesh(mesh) == pytest.approx((2 * cap_area + perimeter, cap_area))
        assert is_closed(mesh)


@pytest.mark.parametrize("start", range(13))
def test_collinear_corners_stay_connected(start):
    outline = [(0, 0), (2, 0), (4, 0), (6, 0), (6, 2), (6, 4), (5, 4), (5, 1), (3, 1), (1, 1), (1, 4), (0, 4), (0, 1)]

    mesh = triangulate(*create_prism(np.roll(outline, start, axis=0), 2))

    assert measure_mesh(mesh) == CHANNEL_MEASURES
    assert is_closed(mesh)


def test_polygon_with_a_bridge_to_a_hole_keeps_the_hole():
    outline = [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 3), (3, 3), (3, 1), (1, 1)]

    assert measure_mesh(triangulate(np.pad(outline, ((0, 0), (0, 1))), [range(10)]))[0] == pytest.approx(12)


def test_non_planar_concave_polygons_stay_closed():
    vertices, polygons = CHANNEL

    mesh = triangulate(vertices + np.random.default_rng(0).normal(0, 0.01, vertices.shape), polygons)

    assert measure_mesh(mesh) == pytest.approx((76, 24), rel=0.02)
    assert is_closed(mesh)


OBJ_VARIANTS = {
    "plain": OBJ,
    "byte-order mark": "\ufeff" + OBJ,
    "tabs and indentation": "\t" + OBJ.replace(" ", "\t").replace("\n", "\n  "),
    "cr": OBJ.replace("\n", "\r"),
    "comments": "# C:\\parts\\\n" + OBJ.replace("\n", " # f 1 2 3\n"),
    "continuations": OBJ.replace(" ", " \\\n").replace("\n", "\r\n"),
    "vertex colours": format_obj(*CHANNEL, vertex_suffix=" 0.1 0.2 0.3"),
    "some weights": OBJ.replace("\n", " 1.0\n", 3),
    "texture indices": "vt 0 0\n" + format_obj(*CHANNEL, "{}/1"),
    "normal indices": "vn 0 0 1\n" + format_obj(*CHANNEL, "{}//-1"),
    "negative indices": format_obj(*CHANNEL, "{}/1/1", first_index=-16) + "v 9 9 9\n",
    "lines and points": OBJ + "v 9 9 9\nvp 1\nl 1 2 17\np 17\ng v 1\nusemtl surf\n",
}


@pytest.mark.parametrize("name", OBJ_VARIANTS)
def test_obj_variant_is_read(name):
    assert measure_mesh(read_mesh(OBJ_VARIANTS[name].encode(), "obj")) == CHANNEL_MEASURES


def test_utf16_obj_is_read():
    assert measure_mesh(read_mesh(OBJ.encode("utf-16"), "obj")) == CHANNEL_MEASURES


def test_negative_obj_indices_count_back_from_their_own_line():
    data = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\nv 0 0 5\nv 4 0 5\nv 0 4 5\nf -3 -2 -1\n"

    assert measure_mesh(read_mesh(data, "obj"))[0] == 8.5


OFF_VARIANTS = {
    "plain": OFF,
    "byte-order mark": "\ufeff" + OFF,
    "counts after the keyword": format_off(*CHANNEL, "OFF "),
    "counts joined to the keyword": format_off(*CHANNEL, "OFF"),
    "no keyword": format_off(*CHANNEL, ""),
    "no edge count": OFF.replace(" 0\n", "\n", 1),
    "comments": "# an OFF file\n" + OFF.replace("\n", " # 1 2\n\n"),
    "colours": format_off(*CHANNEL, "COFF\n", " 255 0 0 255", " 0.5 0.5 0.5"),
    "normals": format_off(*CHANNEL, "NOFF\n", " 0 0 1"),
    "all attributes": format_off(*CHANNEL, "STCNOFF\n", " 0 0 1 1 1 1 1 0 0"),
    "homogeneous": format_off(CHANNEL[0] * 2, CHANNEL[1], "4OFF\n", " 2"),
    "dimension": format_off(*CHANNEL, "nOFF\n3\n"),
    "one line": OFF.replace("\n", " "),
    "points and edges": format_off(CHANNEL[0], [*CHANNEL[1], [0], [0, 1]]),
}


@pytest.mark.parametrize("name", OFF_VARIANTS)
def test_off_variant_is_read(name):
    assert measure_mesh(read_mesh(OFF_VARIANTS[name].encode(), "off")) == CHANNEL_MEASURES


def test_binary_off_is_read():
    vertices, polygons = CHANNEL
    faces = [struct.pack(f">{len(face) + 2}i3f", len(face), *face, 3, 1, 0, 0) for face in polygons]
    data = b"OFF BINARY\n" + struct.pack(">3i", 16, 10, 0) + vertices.astype(">f4").tobytes() + b"".join(faces)

    assert measure_mesh(read_mesh(data, "off")) == CHANNEL_MEASURES


def test_unreferenced_vertices_are_dropped():
    assert read_mesh(b"OFF\n4 1 0\n9 9 9\n0 0 0\n1 0 0\n0 1 0\n3 1 2 3\n", "off").vertices.max() == 1


@pytest.mark.parametrize("encoding", PLY_ENCODINGS)
class TestPly:
    @pytest.mark.parametrize("index_name", ["vertex_indices", "vertex_index"])
    def test_mixed_polygons_are_read(self, encoding, index_name):
        data = create_ply(*CHANNEL, encoding, index_name=index_name)

        assert measure_mesh(read_mesh(data, "ply")) == CHANNEL_MEASURES

    @pytest.mark.parametrize("polygons", [BOX_FACES, BOX_QUADS, [*BOX_FACES[:2], *BOX_QUADS[1:]]])
    def test_triangles_and_quads_are_read(self, encoding, polygons):
        assert measure_mesh(read_mesh(create_ply(BOX_VERTICES, polygons, encoding), "ply")) == BOX_MEASURES

    def test_triangle_strips_keep_their_winding(self, encoding):
        strips = [[4, 0, 5, 1, 6, 2, 7, 3, 4, 0, -1, 3, 2, 0, 1], [4, 5, 7, 6]]

        mesh = read_mesh(create_ply(BOX_VERTICES + 1, strips, encoding, "tristrips"), "ply")

        assert measure_mesh(mesh) == BOX_MEASURES

    def test_truncated_file_is_rejected(self, encoding):
        with pytest.raises(InputError, match="truncated"):
            read_mesh(create_ply(*CHANNEL, encoding)[:-20], "ply")

    def test_undeclared_faces_are_rejected(self, encoding):
        with pytest.raises(InputError, match="count in the header is too small"):
            read_mesh(create_ply(*CHANNEL, encoding).replace(b"face 10", b"face 9"), "ply")


@pytest.mark.parametrize(
    ("text", "format_name", "cause"),
    [
        ("v 0 0 0\nv 1 0 0\n", "obj", "no surface"),
        ("v 0 0\n" + OBJ, "obj", "vertex 1 has fewer than 3"),
        ("v 0 0 x\n" + OBJ, "obj", "not a valid number"),
        (OBJ + "f 0 1 2\n", "obj", "does not have"),
        (OBJ + "f 1 2 3 -40\n", "obj", "does not have"),
        (OBJ + "f 1 2", "obj", "truncated"),
        (OBJ + "surf 0 1 0 1 1 2 3 4\n", "obj", "free-form"),
        (OBJ + "call lid.obj\n", "obj", r"refers to other files \(lid.obj\)"),
        ("OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n", "off", "does not have"),
        (TRIANGLE_OFF[:-16], "off", "truncated"),
        (TRIANGLE_OFF.replace("8 12 0", "8 10 0"), "off", "too small"),
        (format_off(*CHANNEL, "nOFF\n5\n"), "off", "5 dimensions"),
        ("ply\nformat ascii 1.0\nelement vertex 1\nproperty real x\nend_header\n", "ply", "property real x"),
    ],
    ids=lambda value: value[-30:],
)
def test_invalid_file_error_names_the_cause(text, format_name, cause):
    with pytest.raises(InputError, match=cause):
        read_mesh(text.encode(), format_name)
