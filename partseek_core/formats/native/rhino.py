"""Rhino models, through the render meshes that they save."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import rhino3dm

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
from partseek_core.geometry.mesh import Mesh
from partseek_core.utils.errors import InputError

_SIGNATURE = b"3D Geometry File Format"
_HEADER_BYTES = 32  # the signature, and the archive version as text
_FIRST_64_BIT_VERSION = 50
_SHORT_CHUNK_FLAG = 0x80000000  # the chunk has a value in place of its length
_OBJECT_TABLE_CHUNK = 0x10000013
_OBJECT_RECORD_CHUNK = 0x20008070
_END_OF_FILE_CHUNK = 0x00007FFF
_RHINO: Any = rhino3dm  # its stubs omit most of the API


def read_model(data: bytes) -> Document:
    """Parse a `.3dm` file. Each visible surface, solid or mesh object is a body."""
    if is_encrypted(data):
        return create_encrypted_document()
    if not data.startswith(_SIGNATURE):
        raise InputError("not a Rhino file (it has no 3DM signature); save it again")
    object_count = _count_object_records(data)
    model = _RHINO.File3dm.FromByteArray(data)
    if model is None or len(model.Objects) < object_count:  # openNURBS skips corrupt objects silently
        raise create_corruption_error("openNURBS cannot read every object")
    try:
        return _ModelReader(model).build_document()
    except MissingGeometryError as error:
        return Document(missing_geometry_reason=str(error))


def _count_object_records(data: bytes) -> int:
    version = int(data[len(_SIGNATURE) : _HEADER_BYTES])
    length_bytes = 8 if version >= _FIRST_64_BIT_VERSION else 4

    def iter_chunks(reader: ByteReader) -> Iterator[tuple[int, bytes]]:
        type_code = 0
        while reader.offset < len(reader.data) and type_code != _END_OF_FILE_CHUNK:
            type_code = reader.read_uint()
            length = reader.read_uint(length_bytes)
            yield type_code, reader.read_bytes(0 if type_code & _SHORT_CHUNK_FLAG else length)

    object_table = dict(iter_chunks(ByteReader(data, _HEADER_BYTES))).get(_OBJECT_TABLE_CHUNK, b"")
    return sum(type_code == _OBJECT_RECORD_CHUNK for type_code, _ in iter_chunks(ByteReader(object_table)))


class _ModelReader:
    def __init__(self, model: Any) -> None:
        self._objects = {item.Attributes.ObjectId: item for item in model.Objects}
        self._blocks = {block.Id: block for block in model.InstanceDefinitions}
        self._hidden_layers = {layer.Index for layer in model.Layers if not layer.IsVisible}
        self._block_contents: dict[object, tuple[Component, ...]] = {}
        self._builder = TreeBuilder()
        self._body_numbers = count(1)  # for unnamed objects
        unit = model.Settings.ModelUnitSystem
        self._is_unitless = unit.name in ("None", "Unset", "CustomUnits")
        self._scale = 1.0 if self._is_unitless else _RHINO.RhinoMath.UnitScale(unit, _RHINO.UnitSystem.Millimeters)

    def build_document(self) -> Document:
        top_level = [item for item in self._objects.values() if not item.Attributes.IsInstanceDefinitionObject]
        components = self._build_components(top_level, depth=0)
        if not components:
            raise MissingGeometryError("the model has no visible surface, solid or mesh; show or add one, and save it")
        return replace(self._builder.build_document(components), is_unitless=self._is_unitless)

    def _build_components(self, items: list[Any], depth: int) -> tuple[Component, ...]:
        self._builder.check_depth(depth)
        components = []
        for item in items:
            attributes = item.Attributes
            if not attributes.Visible or attributes.LayerIndex in self._hidden_layers:
                continue
            geometry = item.Geometry
            if isinstance(geometry, _RHINO.InstanceReferenceGeometry):
                instance = self._build_instance(geometry, depth)
                if instance.children:
                    components.append(instance)
            elif meshes := _get_render_meshes(geometry):
                mesh = merge_meshes(list(map(_convert_mesh, meshes)), self._scale)
                name = attributes.Name or f"body {next(self._body_numbers)}"
                components.append(self._builder.add_part(name, mesh))
        return tuple(components)

    def _build_instance(self, instance: Any, depth: int) -> Component:
        block = self._blocks[instance.ParentIdefId]
        if block.Id not in self._block_contents:
            items = [self._objects[object_id] for object_id in block.GetObjectIds()]
            if not items and block.SourceArchive:
                raise MissingGeometryError(f"the model has a linked block; embed it and save again, {EXPORT_REMEDY}")
            self._block_contents[block.Id] = self._build_components(items, depth + 1)
        transform = np.reshape(instance.Xform.ToDoubleArray(True), (4, 4))  # in row-major order
        transform[:3, 3] *= self._scale
        return Component(block.Name, transform, children=self._block_contents[block.Id])


def _get_render_meshes(geometry: Any) -> list[Any]:
    """Return the meshes of an object, which are none for a curve or an annotation."""
    match geometry:
        case _RHINO.Mesh():
            meshes = [geometry]
        case _RHINO.Brep():
            meshes = [face.GetMesh(_RHINO.MeshType.Any) for face in geometry.Faces]
        case _RHINO.Extrusion():
            meshes = [geometry.GetMesh(_RHINO.MeshType.Any)]
        case _RHINO.Surface() | _RHINO.SubD():
            meshes = [None]
        case _:
            meshes = []
    if any(mesh is None for mesh in meshes):
        raise MissingGeometryError(
            "a visible object has no render mesh; shade the model in Rhino and save it without 'Save small', "
            + EXPORT_REMEDY
        )
    return [mesh for mesh in meshes if len(mesh.Faces)]


def _convert_mesh(mesh: Any) -> Mesh:
    return Mesh(
        np.reshape(mesh.Vertices.ToFloatArray(), (-1, 3)), np.reshape(mesh.Faces.ToIntArray(asTriangles=True), (-1, 3))
    )
