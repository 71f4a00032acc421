"""The scene of a glTF 2.0 file, as JSON or in a binary container."""

import re

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.meshes.gltf_asset import MESHOPT_EXTENSIONS, Asset, JsonObject, get_extension
from partseek_core.formats.meshes.gltf_primitives import DRACO_EXTENSION, read_primitives
from partseek_core.formats.meshes.scene import Node, assemble_scene, check_nesting_depth, check_scene_size, parse_unit
from partseek_core.formats.source import Source
from partseek_core.geometry.mesh import Mesh
from partseek_core.utils.errors import InputError

_STANDARD_UNIT = "meter"
_INSTANCING_EXTENSION = "EXT_mesh_gpu_instancing"
_VISIBILITY_EXTENSION = "KHR_node_visibility"
_IMPLEMENTED_EXTENSIONS = {
    DRACO_EXTENSION,
    *MESHOPT_EXTENSIONS,
    _INSTANCING_EXTENSION,
    _VISIBILITY_EXTENSION,
    "KHR_mesh_quantization",
}
_NON_GEOMETRIC_EXTENSION = re.compile(r"[A-Z0-9]+_(?:material|texture|image|light|technique|animation|audio|xmp)")
_DEFAULT_TRS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def read_gltf(source: Source) -> Document:
    """Parse the default scene of a `.gltf` or `.glb` file. External buffers are taken from `source.references`."""
    asset = Asset(source)
    for name in asset.root.get("extensionsRequired", ()):
        if name not in _IMPLEMENTED_EXTENSIONS and not _NON_GEOMETRIC_EXTENSION.match(name):
            raise InputError(
                f"the file requires the glTF extension {name}, which is not supported; export it without that extension"
            )
    return assemble_scene(_SceneBuilder(asset).create_roots(), parse_unit(_get_unit_name(asset.root)))


def _get_unit_name(root: JsonObject) -> str:
    """Return the unit of lengths. trimesh does not convert to metres, and states its unit in every mesh's `extras`."""
    extras = [mesh.get("extras") for mesh in root.get("meshes", ())]
    names = {
        str(entry.get("units") or _STANDARD_UNIT) if isinstance(entry, dict) else _STANDARD_UNIT for entry in extras
    }
    return names.pop() if len(names) == 1 else _STANDARD_UNIT


class _SceneBuilder:
    """Converts glTF nodes to scene nodes, and decodes each mesh once."""

    def __init__(self, asset: Asset) -> None:
        self._asset = asset
        nodes = asset.root.get("nodes", ())
        self._parents = {child: index for index, node in enumerate(nodes) for child in node.get("children", ())}
        self._nodes: dict[int, Node] = {}
        self._meshes: dict[tuple[int, tuple[float, ...], int | None], Mesh | None] = {}
        self._skinned_nodes: list[Node] = []
        self._instance_count = 0

    def create_roots(self) -> list[Node]:
        """Return the top-level nodes of the default scene, or all nodes without a parent if there is no scene."""
        root = self._asset.root
        if root.get("scenes"):
            indices = self._asset.get_item("scenes", root.get("scene", 0)).get("nodes", ())
        else:
            indices = [index for index in range(len(root.get("nodes", ()))) if index not in self._parents]
        roots = [self._create_node(index, depth=0) for index in dict.fromkeys(indices)]
        return roots + self._skinned_nodes

    def _create_node(self, index: int, depth: int) -> Node:
        check_nesting_depth(depth)
        if index not in self._nodes:
            self._nodes[index] = self._convert_node(self._asset.get_item("nodes", index), depth)
        return self._nodes[index]

    def _convert_node(self, node: JsonObject, depth: int) -> Node:
        name = str(node.get("name") or "")
        transform = _compute_local_transform(node)
        if not get_extension(node, _VISIBILITY_EXTENSION).get("visible", True):
            return Node(name, transform)
        children = tuple(self._create_node(child, depth + 1) for child in dict.fromkeys(node.get("children", ())))
        if "mesh" not in node:
            return Node(name, transform, children=children)
        mesh = self._read_mesh(node)
        mesh_name = str(self._asset.get_item("meshes", node["mesh"]).get("name") or name or f"mesh {node['mesh']}")
        if "skin" in node:  # its joints place it in the scene, and its own transform does not apply
            self._skinned_nodes.append(Node(name, np.eye(4), mesh, mesh_name))
            return Node(name, transform, children=children)
        if attributes := get_extension(node, _INSTANCING_EXTENSION).get("attributes"):
            instances = tuple(Node("", matrix, mesh, mesh_name) for matrix in self._read_instances(attributes))
            return Node(name or mesh_name, transform, children=instances + children)
        return Node(name, transform, mesh, mesh_name, children)

    def _read_mesh(self, node: JsonObject) -> Mesh | None:
        definition = self._asset.get_item("meshes", node["mesh"])
        weights = tuple(node.get("weights") or definition.get("weights", ()))
        key = (node["mesh"], weights, node.get("skin"))
        if key not in self._meshes:
            joint_matrices = self._compute_joint_matrices(node["skin"]) if "skin" in node else None
            self._meshes[key] = read_primitives(self._asset, definition["primitives"], weights, joint_matrices)
        return self._meshes[key]

    def _read_instances(self, attributes: dict[str, int]) -> np.ndarray:
        """Return the (n, 4, 4) transforms that the instancing extension's `attributes` define."""
        count = int(self._asset.get_item("accessors", next(iter(attributes.values())))["count"])
        self._instance_count += count
        check_scene_size(self._instance_count, 0)
        columns = [
            self._asset.read_accessor(attributes[name.upper()]) if name.upper() in attributes else default
            for name, default in _DEFAULT_TRS.items()
        ]
        return _compose_transforms(*(np.broadcast_to(column, (count, np.shape(column)[-1])) for column in columns))

    def _compute_joint_matrices(self, skin_index: int) -> np.ndarray:
        skin = self._asset.get_item("skins", skin_index)
        matrices = np.array([self._compute_global_transform(joint, depth=0) for joint in skin["joints"]])
        if "inverseBindMatrices" not in skin:
            return matrices
        return matrices @ self._asset.read_accessor(skin["inverseBindMatrices"])[: len(matrices)].reshape(-1, 4, 4).mT

    def _compute_global_transform(self, index: int, depth: int) -> np.ndarray:
        check_nesting_depth(depth)
        transform = _compute_local_transform(self._asset.get_item("nodes", index))
        if index not in self._parents:
            return transform
        return self._compute_global_transform(self._parents[index], depth + 1) @ transform


def _compute_local_transform(node: JsonObject) -> np.ndarray:
    matrix = np.array(node["matrix"], np.float64).reshape(4, 4).T if "matrix" in node else np.eye(4)
    if node.keys().isdisjoint(_DEFAULT_TRS):
        return matrix
    return matrix @ _compose_transforms(*(np.array([node.get(*item)], np.float64) for item in _DEFAULT_TRS.items()))[0]


def _compose_transforms(translations: np.ndarray, quaternions: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """Return (n, 4, 4) transforms that scale, rotate and then translate. `quaternions` (n, 4) are x, y, z, w."""
    quaternions = quaternions.astype(np.float64)
    norms = np.linalg.norm(quaternions, axis=1, keepdims=True)
    x, y, z, w = np.divide(quaternions, norms, out=quaternions, where=norms > 0).T
    rotations = np.eye(3)[..., None] + 2 * np.array(
        [
            [-y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, -x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, -x * x - y * y],
        ]
    )
    transforms = np.tile(np.eye(4), (len(translations), 1, 1))
    transforms[:, :3, :3] = rotations.transpose(2, 0, 1) * scales[:, None]
    transforms[:, :3, 3] = translations
    return transforms
