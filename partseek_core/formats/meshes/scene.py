"""Conversion of a scene graph, whose nodes may scale and mirror shared meshes, to an assembly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from partseek_core.formats.assembly import MAX_INSTANCES, MAX_NESTING_DEPTH, assemble_document
from partseek_core.formats.document import Component, Document
from partseek_core.geometry.mesh import MAX_TRIANGLES, Body, Mesh
from partseek_core.utils.errors import InputError, TooLargeError

_SCALE_DIGITS = 5  # instances whose scale matrices agree to this precision are one body
_MIN_SCALE_RATIO = 1e-4  # of the smallest scale factor to the largest; below it, rounding could make a scale singular
_ROTATION_TOLERANCE = 1e-6  # below the precision of a scale, so that such a matrix needs no decomposition
_UNIT_NAMES = {  # by length in millimetres
    0.001: ("micron", "um"),
    1.0: ("millimeter", "millimetre", "mm"),
    10.0: ("centimeter", "centimetre", "cm"),
    25.4: ("inch", "inches", "in"),
    304.8: ("foot", "feet", "ft"),
    1000.0: ("meter", "metre", "m"),
}


@dataclass(frozen=True, eq=False)
class Node:
    """A node of a scene graph. Nodes and meshes may have several parents."""

    name: str  # empty if the file gives none
    transform: np.ndarray  # (4, 4), to its parent's coordinates; it maps column vectors, in the file's unit
    mesh: Mesh | None = None
    mesh_name: str = ""
    children: tuple[Node, ...] = ()

    @cached_property
    def node_count(self) -> int:
        """The size of the expanded subtree."""
        return 1 + sum(child.node_count for child in self.children)

    @cached_property
    def triangle_count(self) -> int:
        """The number of triangles in the expanded subtree."""
        own_count = 0 if self.mesh is None else len(self.mesh.faces)
        return own_count + sum(child.triangle_count for child in self.children)


def parse_unit(name: str) -> float:
    """Return the length in millimetres of the unit `name`, which may be plural or abbreviated."""
    spelling = name.strip().lower()
    for millimetres, names in _UNIT_NAMES.items():
        if spelling in names or spelling.removesuffix("s") in names:
            return millimetres
    known_names = ", ".join(names[0] for names in _UNIT_NAMES.values())
    raise InputError(f"the unit {name!r:.40} is not one of {known_names}; export the file again")


def check_nesting_depth(depth: int) -> None:
    """Raise `TooLargeError` if a node at `depth` exceeds the limit, as every cycle eventually does."""
    if depth >= MAX_NESTING_DEPTH:
        raise TooLargeError(
            f"the assembly contains itself, or is nested over {MAX_NESTING_DEPTH} levels deep; flatten it"
        )


def check_scene_size(node_count: int, triangle_count: int) -> None:
    """Raise `TooLargeError` if an expanded scene exceeds a limit."""
    if node_count > MAX_INSTANCES or triangle_count > MAX_TRIANGLES:
        raise TooLargeError(
            f"the model is over the limit of {MAX_INSTANCES:,} components or {MAX_TRIANGLES:,} triangles; "
            "export its subassemblies separately, or with a coarser tessellation"
        )


def assemble_scene(roots: Sequence[Node], millimetres_per_unit: float) -> Document:
    """Return the model that `roots` place.

    A body includes the scale and reflection of its instances but not their rotation, so that it is equal in every
    assembly and the components' transforms are rigid.
    """
    check_scene_size(sum(root.node_count for root in roots), sum(root.triangle_count for root in roots))
    builder = _ComponentBuilder(millimetres_per_unit)
    components = builder.convert_nodes(roots, np.eye(4), np.eye(4), depth=0)
    name = next((root.name for root in roots if root.triangle_count > 0), "")
    return replace(assemble_document(builder.bodies, components), name=name)


class _ComponentBuilder:
    """Expands nodes to components, and collects one body for each combination of a mesh and a scale."""

    def __init__(self, millimetres_per_unit: float) -> None:
        self.bodies: list[Body] = []
        self._millimetres_per_unit = millimetres_per_unit
        self._body_indices: dict[tuple[int, bytes], int] = {}

    def convert_nodes(
        self, nodes: Sequence[Node], parent_transform: np.ndarray, parent_pose: np.ndarray, depth: int
    ) -> tuple[Component, ...]:
        """Return the components of the `nodes` that have triangles.

        `parent_transform` maps the parent to the scene in the file's unit. `parent_pose` is its rigid part, in
        millimetres.
        """
        check_nesting_depth(depth)
        scene_to_parent = np.linalg.inv(parent_pose)
        components = []
        for node in nodes:
            transform = parent_transform @ node.transform
            if node.triangle_count == 0 or not transform[:3, :3].any():  # a scale of zero hides a node
                continue
            if not np.isfinite(transform).all():
                raise InputError(f"the transform of the component {node.name!r} is not finite; export the file again")
            pose = np.eye(4)
            pose[:3, :3], scale = _split_rotation(transform[:3, :3])
            pose[:3, 3] = transform[:3, 3] * self._millimetres_per_unit
            body_index = None if node.mesh is None else self._add_body(node.mesh_name, node.mesh, scale)
            children = self.convert_nodes(node.children, transform, pose, depth + 1) if node.children else ()
            components.append(Component(node.name or node.mesh_name, scene_to_parent @ pose, body_index, children))
        return tuple(components)

    def _add_body(self, name: str, mesh: Mesh, scale: np.ndarray) -> int:
        key = (id(mesh), scale.tobytes())
        if key not in self._body_indices:
            self._body_indices[key] = len(self.bodies)
            faces = mesh.faces[:, ::-1] if np.linalg.det(scale) < 0 else mesh.faces
            self.bodies.append(Body(name, 0, Mesh(mesh.vertices @ scale.T * self._millimetres_per_unit, faces)))
        return self._body_indices[key]


def _split_rotation(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Factor `matrix` (3, 3) as rotation @ scale. The scale is rounded, and negated if `matrix` is a reflection."""
    if np.abs(matrix.T @ matrix - np.eye(3)).max() < _ROTATION_TOLERANCE and np.linalg.det(matrix) > 0:
        return matrix, np.eye(3)
    left_axes, singular_values, axes = np.linalg.svd(matrix)
    rotation = left_axes @ axes
    sign = np.sign(np.linalg.det(rotation))
    scale = axes.T * singular_values @ axes
    largest = singular_values[0]
    if singular_values[-1] < _MIN_SCALE_RATIO * largest:
        return rotation * sign, scale * sign
    rounded = (scale / largest).round(_SCALE_DIGITS) * float(f"{largest:.{_SCALE_DIGITS}g}")
    scale = rounded * sign + 0.0  # adding zero turns -0.0 into 0.0
    return matrix @ np.linalg.inv(scale), scale  # the rotation absorbs the rounding error, so the product is exact
