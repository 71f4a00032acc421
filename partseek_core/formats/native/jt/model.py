"""Building a document from the scene graph and shapes of a JT file."""

from dataclasses import replace
from pathlib import PureWindowsPath

import numpy as np

from partseek_core.formats.document import Component, Document
from partseek_core.formats.native.binary import ByteReader, create_corruption_error
from partseek_core.formats.native.component_tree import TreeBuilder
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MissingGeometryError,
    create_encrypted_document,
    is_encrypted,
    merge_meshes,
)
from partseek_core.formats.native.jt.scene_graph import TRIANGLE_SET_NODE, UNSUPPORTED_SURFACE_NODES, Node, SceneGraph
from partseek_core.formats.native.properties import select_properties
from partseek_core.formats.source import Source
from partseek_core.geometry.mesh import Mesh

_MILLIMETRES_PER_UNIT = {
    "micrometers": 0.001,
    "millimeters": 1.0,
    "centimeters": 10.0,
    "decimeters": 100.0,
    "meters": 1000.0,
    "mils": 0.0254,
    "inches": 25.4,
    "feet": 304.8,
    "yards": 914.4,
}
_TRIANGLE_SET_ELEMENT = 0x10DD10AB


def list_references(data: bytes) -> list[str]:
    """Return the names of the files that hold the parts of a `.jt` assembly."""
    try:
        return [] if is_encrypted(data) else SceneGraph(data).list_file_names()
    except MissingGeometryError:
        return []


def read_model(source: Source) -> Document:
    """Parse a `.jt` file at its finest level of detail, and place the files in `source.references`."""
    if is_encrypted(source.data):
        return create_encrypted_document()
    try:
        graph = SceneGraph(source.data)
        units = (str(values.get("JT_PROP_MEASUREMENT_UNITS")).lower() for values in graph.properties.values())
        scale = next(filter(None, map(_MILLIMETRES_PER_UNIT.get, units)), None)
        document = _ModelReader(graph, source, scale or 1.0).build_document()
    except MissingGeometryError as error:
        return Document(missing_geometry_reason=str(error))
    root_properties = graph.properties.get(graph.root_id, {}).items()
    properties = select_properties((name, value) for name, value in root_properties if isinstance(value, str))
    return replace(document, is_unitless=scale is None, properties=properties)


def read_embedded_mesh(data: bytes, millimetres_per_unit: float) -> Mesh | None:
    """Return the mesh of a JT document within another file, in millimetres, unless it has no surface."""
    return _ModelReader(SceneGraph(data), Source(data), millimetres_per_unit).build_document().mesh


class _ModelReader:
    """Makes a body of the shapes under each part, and a component of each named or transformed node."""

    def __init__(self, graph: SceneGraph, source: Source, scale: float) -> None:
        self._graph = graph
        self._source = source
        self._scale = scale
        self._builder = TreeBuilder()
        self._components: dict[int, Component | None] = {}  # by node ID
        self._references: dict[str, Component] = {}  # by file name

    def build_document(self) -> Document:
        root = self._build_component(self._graph.root_id, "body", depth=0)
        if root is None:
            return Document(missing_geometry_reason=f"the file has no tessellated surface; {EXPORT_REMEDY}")
        is_plain_group = root.children and root.reference is None and np.array_equal(root.transform, np.eye(4))
        return self._builder.build_document(root.children if is_plain_group else [root])

    def _build_component(self, node_id: int, parent_name: str, depth: int) -> Component | None:
        self._builder.check_depth(depth)
        if node_id not in self._components:
            node = self._graph.read_node(node_id)
            self._components[node_id] = node and self._convert_node(node_id, node, parent_name, depth)
        return self._components[node_id]

    def _convert_node(self, node_id: int, node: Node, parent_name: str, depth: int) -> Component | None:
        # A name has the form "bracket.part;0;1:".
        saved_name = str(self._graph.properties.get(node_id, {}).get("JT_PROP_NAME", "")).partition(";")[0]
        name = saved_name.removesuffix(".part").removesuffix(".asm") or parent_name
        if node.type_id in UNSUPPORTED_SURFACE_NODES:
            raise MissingGeometryError(f"JT polygon sets and primitive sets are not supported; {EXPORT_REMEDY}")
        children = []
        shape_ids = [node_id] if node.type_id == TRIANGLE_SET_NODE else []
        for child_id in node.child_ids:
            if self._is_untransformed_shape(child_id):
                shape_ids.append(child_id)
            elif child := self._build_component(child_id, name, depth + 1):
                children.append(child)
        if meshes := [mesh for mesh in map(self._read_shape, dict.fromkeys(shape_ids)) if len(mesh.faces)]:
            children.append(self._builder.add_part(name, merge_meshes(meshes, self._scale)))
        if path := node.file_name:
            if path not in self._references:
                stem = PureWindowsPath(path).stem
                self._references[path] = self._builder.add_reference(stem, path, self._source, read_model)
            children.append(self._references[path])

        transform = node.transform.copy()
        transform[:3, 3] *= self._scale
        if len(children) == 1:
            return children[0]._replace(transform=transform @ children[0].transform)
        return Component(name, transform, children=tuple(children)) if children else None

    def _is_untransformed_shape(self, node_id: int) -> bool:
        node = self._graph.read_node(node_id)
        return node is not None and node.type_id == TRIANGLE_SET_NODE and np.array_equal(node.transform, np.eye(4))

    def _read_shape(self, node_id: int) -> Mesh:
        from partseek_core.formats.native.jt import version8, version9  # they import numba, which is slow

        segment_id = self._graph.properties.get(node_id, {}).get("JT_LLPROP_SHAPEIMPL")
        if not isinstance(segment_id, bytes):
            raise MissingGeometryError(f"a JT shape has no mesh in this file; {EXPORT_REMEDY}")
        reader = ByteReader(self._graph.read_segment(segment_id))
        if reader.read_fields("<4xI13x") != (_TRIANGLE_SET_ELEMENT,):
            raise create_corruption_error("a JT shape segment holds no triangle set")
        if self._graph.version == 8:
            return version8.read_shape(reader)
        reader.skip_bytes(4)  # the object ID
        return version9.read_shape(reader)
