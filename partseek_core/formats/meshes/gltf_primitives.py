"""Decoding of glTF mesh primitives, in the default pose of their morph targets and skin."""

from collections.abc import Callable, Sequence

import numpy as np

from partseek_core.formats.meshes.gltf_asset import Asset, JsonObject, get_extension, normalise_components
from partseek_core.formats.meshes.scene import check_scene_size
from partseek_core.formats.meshes.triangulation import triangulate_fans, triangulate_strips
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.utils.errors import InputError

DRACO_EXTENSION = "KHR_draco_mesh_compression"

# Lower modes are points and lines.
_TRIANGLES_MODE = 4
_TRIANGULATORS: dict[int, Callable[[np.ndarray], np.ndarray]] = {
    _TRIANGLES_MODE: lambda indices: indices.reshape(-1, 3),
    5: lambda indices: triangulate_strips(indices.astype(np.int64)),
    6: lambda indices: triangulate_fans(indices[None]),
}


def read_primitives(
    asset: Asset, primitives: Sequence[JsonObject], morph_weights: Sequence[float], joint_matrices: np.ndarray | None
) -> Mesh | None:
    """Return the triangles of `primitives` as one mesh, or None if they have none.

    `joint_matrices` (joints, 4, 4) is the pose of the skin, if there is one.
    """
    vertices = []
    faces = []
    vertex_count = 0
    triangle_count = 0
    for primitive in primitives:
        if primitive.get("mode", _TRIANGLES_MODE) < _TRIANGLES_MODE or "POSITION" not in primitive["attributes"]:
            continue
        attributes, triangles = _decode_primitive(asset, primitive)
        if len(triangles) == 0:
            continue
        triangle_count += len(triangles)
        check_scene_size(0, triangle_count)
        positions = attributes["POSITION"]
        for target, weight in zip(primitive.get("targets", ()), morph_weights, strict=False):
            if weight != 0 and "POSITION" in target:
                positions = positions + weight * asset.read_accessor(target["POSITION"]).astype(np.float64)
        if joint_matrices is not None and "JOINTS_0" in attributes:
            positions = _apply_skin(positions, attributes, joint_matrices)
        mesh = validate_mesh(positions, triangles)
        asset.reserve_bytes(mesh.vertices.nbytes + mesh.faces.nbytes)
        vertices.append(mesh.vertices)
        faces.append(mesh.faces + vertex_count)
        vertex_count += len(mesh.vertices)
    return Mesh(np.concatenate(vertices), np.concatenate(faces)) if faces else None


def _decode_primitive(asset: Asset, primitive: JsonObject) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Return the vertex attributes that affect geometry, by name, and the (m, 3) triangles."""
    accessor_indices = {
        name: index
        for name, index in primitive["attributes"].items()
        if name == "POSITION" or name.startswith(("JOINTS_", "WEIGHTS_"))
    }
    position_accessor = asset.get_item("accessors", accessor_indices["POSITION"])
    if position_accessor["type"] != "VEC3":
        raise InputError(f"the vertex positions have the type {position_accessor['type']}, not VEC3; export it again")
    compression = get_extension(primitive, DRACO_EXTENSION)
    if compression and "bufferView" not in position_accessor:  # otherwise the file has an uncompressed copy
        return _decode_draco(asset, compression, accessor_indices)
    if "bufferView" not in position_accessor and "sparse" not in position_accessor:
        raise InputError("the vertex positions have no data, or use an unknown compression; export it uncompressed")
    attributes = {name: asset.read_accessor(index) for name, index in accessor_indices.items()}
    if "indices" in primitive:
        indices = asset.read_accessor(primitive["indices"]).reshape(-1)
        check_scene_size(0, len(indices) // 3)
    else:
        indices = np.arange(len(attributes["POSITION"]))
    return attributes, _TRIANGULATORS[primitive.get("mode", _TRIANGLES_MODE)](indices)


def _decode_draco(
    asset: Asset, compression: JsonObject, accessor_indices: dict[str, int]
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    import DracoPy

    data = bytes(asset.read_view(compression["bufferView"]))
    try:
        mesh = DracoPy.decode(data)
        faces = np.asarray(mesh.faces, np.int64).reshape(-1, 3)
    except Exception as error:  # DracoPy's exceptions have no common base class
        raise InputError(f"the Draco-compressed mesh is invalid ({error}); export the file again") from error
    attributes = {}
    for name, index in accessor_indices.items():
        if name in compression["attributes"]:
            values = mesh.get_attribute_by_unique_id(compression["attributes"][name])["data"]
            attributes[name] = normalise_components(values, asset.get_item("accessors", index))
        else:
            attributes[name] = asset.read_accessor(index)
    return attributes, faces


def _apply_skin(positions: np.ndarray, attributes: dict[str, np.ndarray], joint_matrices: np.ndarray) -> np.ndarray:
    """Return `positions` (n, 3), each moved by the weighted sum of its joints' matrices."""
    skinned = np.zeros(positions.shape)
    for name, joint_set in attributes.items():
        if name.startswith("JOINTS_"):
            for joints, weights in zip(joint_set.T, attributes[name.replace("JOINTS", "WEIGHTS")].T, strict=True):
                matrices = joint_matrices[joints]
                skinned += weights[:, None] * (np.matvec(matrices[:, :3, :3], positions) + matrices[:, :3, 3])
    return skinned
