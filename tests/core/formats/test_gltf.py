import struct

import DracoPy
import meshopt
import numpy as np
import pytest

from partseek_core.formats.registry import READERS
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.documents import read_document, read_mesh
from tests.support.mesh_files import BOX_FACES, BOX_MEASURES, BOX_VERTICES, GltfFile, measure_mesh

QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about the z axis


@pytest.fixture
def gltf():
    return GltfFile()


def read_file(gltf):
    return read_mesh(gltf.encode_text(), "gltf")


def compress_with_draco(gltf, stream):
    for accessor in gltf.root["accessors"]:
        del accessor["bufferView"]
    compression = {"bufferView": gltf.add_view(stream), "attributes": {"POSITION": 0}}
    gltf.primitive["extensions"] = {"KHR_draco_mesh_compression": compression}
    gltf.root["extensionsRequired"] = ["KHR_draco_mesh_compression"]


def compress_with_meshopt(gltf, extension):
    arrays = {"ATTRIBUTES": np.float32(BOX_VERTICES / 1000), "TRIANGLES": np.uint16(BOX_FACES).ravel()}
    for view, (mode, values) in zip(gltf.root["bufferViews"][:2], arrays.items(), strict=True):
        stream = gltf.root["bufferViews"][gltf.add_view(meshopt.encode_gltf_buffer(values, mode))]
        layout = {"mode": mode, "count": len(values), "byteStride": values[0].nbytes}
        view |= {"buffer": 1, "extensions": {extension: stream | layout}}
    gltf.root["buffers"] = [{"byteLength": 999, "uri": "fallback.bin", "extensions": {extension: {"fallback": True}}}]
    gltf.root["extensionsRequired"] = [extension]


def test_binary_container_is_read(gltf):
    assert measure_mesh(read_mesh(gltf.encode_binary(), "glb")) == BOX_MEASURES


def test_truncated_binary_container_is_rejected(gltf):
    with pytest.raises(InputError, match="truncated"):
        read_mesh(gltf.encode_binary()[:-8], "glb")


@pytest.mark.parametrize("is_normalised", [False, True])
def test_quantised_interleaved_positions_are_read(gltf, is_normalised):
    rows = np.int16(np.pad(BOX_VERTICES * -8000, ((0, 0), (2, 1)), constant_values=77))
    view = gltf.add_view(rows.tobytes(), byteStride=12)
    gltf.positions |= {"bufferView": view, "byteOffset": 4, "componentType": 5122, "normalized": is_normalised}
    gltf.node["scale"] = [(32767 if is_normalised else 1) / 8e6] * 3

    assert read_file(gltf).vertices == pytest.approx(-BOX_VERTICES)


@pytest.mark.parametrize("has_base", [False, True])
def test_sparse_accessor_replaces_values(gltf, has_base):
    del gltf.positions["bufferView"]
    if has_base:
        gltf.positions["bufferView"] = gltf.add_view(np.float32(BOX_VERTICES).tobytes())
    gltf.positions["sparse"] = {
        "count": 7,
        "indices": {"bufferView": gltf.add_view(bytes(range(1, 8))), "componentType": 5121},
        "values": {"bufferView": 0, "byteOffset": 12},
    }

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


def test_strips_and_fans_are_read_and_lines_are_ignored(gltf):
    index_lists = [(5, [4, 0, 5, 1, 6, 2, 7, 3, 4, 0]), (6, [3, 2, 1, 0]), (6, [4, 5, 6, 7]), (1, [0, 2, 4, 6, 1, 7])]
    gltf.root["meshes"][0]["primitives"] = [
        gltf.primitive | {"mode": mode, "indices": gltf.add_accessor(np.c_[indices], "uint8")}
        for mode, indices in index_lists
    ]

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


def test_primitive_without_indices_is_read(gltf):
    del gltf.primitive["indices"]
    gltf.primitive["attributes"]["POSITION"] = gltf.add_accessor(BOX_VERTICES[BOX_FACES.ravel()] / 1000)

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


def test_gpu_instances_are_placed_inside_their_node(gltf):
    attributes = {
        "TRANSLATION": gltf.add_accessor([[0, 0, 0], [0.01, 0, 0]]),
        "ROTATION": gltf.add_accessor([[0, 0, 0, 1], QUARTER_TURN]),
    }
    gltf.node |= {
        "name": "pad",
        "scale": [2, 2, 2],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}},
    }

    document = read_document(gltf.encode_text(), "gltf")

    assert [(body.name, body.instance_count) for body in document.bodies] == [("pad", 2)]
    assert document.mesh.vertices.max(axis=0) == pytest.approx([20, 8, 2], abs=1e-4)


def test_draco_mesh_is_decoded(gltf):
    compress_with_draco(gltf, DracoPy.encode(BOX_VERTICES / 1000, BOX_FACES, quantization_bits=16))

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


def test_invalid_draco_stream_is_rejected(gltf):
    compress_with_draco(gltf, b"DRACO" + bytes(20))

    with pytest.raises(InputError, match="Draco"):
        read_file(gltf)


@pytest.mark.parametrize("extension", ["EXT_meshopt_compression", "KHR_meshopt_compression"])
def test_meshopt_views_are_decoded_without_the_fallback_buffer(gltf, extension):
    compress_with_meshopt(gltf, extension)

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


def test_only_the_default_scene_is_read(gltf):
    gltf.root["nodes"].insert(0, {"mesh": 0, "scale": [9, 9, 9]})
    gltf.root |= {"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}]}

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


@pytest.mark.parametrize("node", [{"scale": [0, 0, 0]}, {"extensions": {"KHR_node_visibility": {"visible": False}}}])
def test_hidden_node_is_omitted(gltf, node):
    gltf.root["nodes"].append({"mesh": 0, **node})
    gltf.node["children"] = [1]

    assert len(read_file(gltf).faces) == 12


def test_mirrored_parent_keeps_faces_outward(gltf):
    gltf.root["nodes"].append({"children": [0], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.005, 0, 0, 1]})
    gltf.root["scenes"] = [{"nodes": [1]}]

    mesh = read_file(gltf)

    assert measure_mesh(mesh) == BOX_MEASURES
    assert mesh.vertices.min(axis=0) == pytest.approx([1, 0, 0], abs=1e-5)


def test_default_morph_weights_apply(gltf):
    gltf.primitive["targets"] = [{"POSITION": 0}]
    gltf.root["meshes"][0]["weights"] = [0.5]

    assert read_file(gltf).vertices == pytest.approx(1.5 * BOX_VERTICES)


def test_skinned_mesh_is_placed_by_its_joints_alone(gltf):
    gltf.primitive["attributes"] |= {
        "JOINTS_0": gltf.add_accessor(np.zeros((8, 4)), "uint8"),
        "WEIGHTS_0": gltf.add_accessor(np.full((8, 4), 0.25)),
    }
    bind_matrices = gltf.add_accessor([np.diag([2, 2, 2, 1]).ravel()])
    gltf.root["skins"] = [{"joints": [1], "inverseBindMatrices": bind_matrices}]
    gltf.root["nodes"].append({"translation": [0.001, 0.001, 0.001]})
    gltf.node |= {"skin": 0, "scale": [9, 9, 9]}

    assert read_file(gltf).vertices == pytest.approx(2 * BOX_VERTICES + 1)


def test_unit_in_the_extras_of_every_mesh_applies(gltf):
    gltf.root["meshes"][0]["extras"] = {"units": "mm"}

    assert read_file(gltf).vertices == pytest.approx(BOX_VERTICES / 1000)


def test_required_material_and_texture_extensions_are_ignored(gltf):
    gltf.root["extensionsRequired"] = ["KHR_materials_unlit", "EXT_texture_webp", "KHR_lights_punctual"]

    assert measure_mesh(read_file(gltf)) == BOX_MEASURES


def test_references_are_decoded_buffer_uris_without_images(gltf):
    gltf.root["images"] = [{"uri": "paint.png"}]

    assert READERS["gltf"].list_references(gltf.encode_text("data/a%20b.bin")) == ["data/a b.bin"]
    assert READERS["gltf"].list_references(gltf.encode_text()) == []


def test_external_buffer_is_read_from_the_resolved_references(gltf):
    document = READERS["gltf"].parse(gltf.encode_text("a%20b.bin"), {"a b.bin": Source(gltf.buffer)})

    assert measure_mesh(document.mesh) == BOX_MEASURES


def test_unresolved_buffer_is_named(gltf):
    with pytest.raises(InputError, match=r"refers to other files \(a b.bin\)"):
        read_mesh(gltf.encode_text("a%20b.bin"), "gltf")


def test_glb_cannot_make_the_parser_open_another_file(gltf, tmp_path):
    (tmp_path / "other.bin").write_bytes(gltf.buffer)
    text = gltf.encode_text(str(tmp_path / "other.bin")).ljust(4096)

    with pytest.raises(InputError, match="refers to other files"):
        read_mesh(b"glTF" + struct.pack("<III", 2, 20 + len(text), len(text)) + b"JSON" + text, "glb")


def test_huge_sparse_accessor_is_rejected_before_allocation(gltf):
    del gltf.positions["bufferView"]
    gltf.positions |= {"count": 10**10, "sparse": {}}

    with pytest.raises(TooLargeError, match="decoded size"):
        read_file(gltf)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"extensionsRequired": ["ACME_voxels"]}, "extension ACME_voxels"),
        ({"asset": {"version": "1.0"}}, "version 1.0"),
        ({"nodes": [{"mesh": 0, "children": [0]}]}, "contains itself"),
        ({"nodes": [{"mesh": -1}]}, r"meshes\[-1\]"),
        ({"nodes": [{}]}, "no surface"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 12}]}, "does not fit"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 999}]}, "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_error_names_the_cause(gltf, changes, cause):
    gltf.root |= changes

    with pytest.raises(InputError, match=cause):
        read_file(gltf)
