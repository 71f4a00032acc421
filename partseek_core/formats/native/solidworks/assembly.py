"""SolidWorks assemblies."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element

import numpy as np

from partseek_core.formats.document import Component, Document
from partseek_core.formats.native.binary import create_corruption_error
from partseek_core.formats.native.component_tree import TreeBuilder
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MILLIMETRES_PER_METRE,
    create_encrypted_document,
    is_encrypted,
)
from partseek_core.formats.native.solidworks.container import open_container, read_xml
from partseek_core.formats.native.solidworks.display_lists import DISPLAY_LISTS_STREAM
from partseek_core.formats.native.solidworks.embedded_meshes import EmbeddedMeshes
from partseek_core.formats.native.solidworks.metadata import find_active_configuration, read_properties
from partseek_core.formats.native.solidworks.part import FEATURE_TREE_STREAM, read_part
from partseek_core.formats.source import Source

_COMPONENT_TREE_STREAM = "swXmlContents/COMPINSTANCETREE"


def list_assembly_references(data: bytes) -> list[str]:
    """Return the paths of the visible components of a `.sldasm` file, at every level."""
    if is_encrypted(data):
        return []
    models = _ModelList(read_xml(open_container(data), _COMPONENT_TREE_STREAM))
    pending = [] if models.root is None else [models.root]
    visited: dict[Element, str] = {}
    while pending:
        for _, model in models.iter_instances(pending.pop()):
            if model not in visited:
                visited[model] = models.get_file(model).attrib["swPath"]
                pending.append(model)
    return list(dict.fromkeys(visited.values()))


def read_assembly(source: Source) -> Document:
    """Parse a `.sldasm` file in its active configuration.

    The saved preview is never returned, since it shows components that the caller may have to remove.
    """
    if is_encrypted(source.data):
        return create_encrypted_document()
    container = open_container(source.data)
    tree = read_xml(container, _COMPONENT_TREE_STREAM)
    properties = read_properties(container, tree)
    models = _ModelList(tree)
    if models.root is None:
        reason = f"the assembly has no component tree that this release can read; save it again, {EXPORT_REMEDY}"
        return Document(properties=properties, missing_geometry_reason=reason)
    embedded_meshes = EmbeddedMeshes(container.read_stream(DISPLAY_LISTS_STREAM) or b"", models.files.values())
    builder = TreeBuilder()
    prototypes: dict[Element, Component] = {}

    def build_children(parent: Element, depth: int) -> tuple[Component, ...]:
        builder.check_depth(depth)
        children = []
        for instance, model in models.iter_instances(parent):
            if model not in prototypes:
                prototypes[model] = build_prototype(model, depth + 1)
            children.append(prototypes[model]._replace(transform=_parse_transform(instance.attrib["swTransform"])))
        return tuple(children)

    def build_prototype(model: Element, depth: int) -> Component:
        file = models.get_file(model)
        path = file.attrib["swPath"]
        name = PureWindowsPath(path).stem
        is_assembly = file.get("swDocType") == "ASSEMBLY"
        if model.find("{*}swReference") is not None:
            return Component(name, np.eye(4), children=build_children(model, depth), reference=path)
        if not is_assembly and (mesh := embedded_meshes.find_mesh(model, file)):
            return builder.add_part(name, mesh, path)

        def read_referenced_file(referenced: Source) -> Document:
            # A file holds the mesh of its active configuration only.
            tree_name = _COMPONENT_TREE_STREAM if is_assembly else FEATURE_TREE_STREAM
            active = find_active_configuration(read_xml(open_container(referenced.data), tree_name))
            if active is not None and active.get("swName") != model.get("swConfigurationName"):
                return Document()
            return read_assembly(referenced) if is_assembly else read_part(referenced.data)

        return builder.add_reference(name, path, source, read_referenced_file)

    return replace(builder.build_document(build_children(models.root, depth=0)), properties=properties)


class _ModelList:
    """The `swModel` elements of a component tree. Each is one configuration of one file."""

    def __init__(self, tree: Element) -> None:
        self.files = {file.get("id"): file for file in tree.iterfind(".//{*}swFile")}
        self._models = {model.get("id"): model for model in tree.iterfind(".//{*}swModel")}
        configuration = find_active_configuration(tree)
        self.root = None if configuration is None else self._models.get(configuration.get("swModelRef"))

    def get_file(self, model: Element) -> Element:
        return self.files[model.get("swFileRef")]

    def iter_instances(self, parent: Element) -> Iterator[tuple[Element, Element]]:
        """Yield each visible `swReference` element of `parent`, with the model that it instantiates."""
        for instance in parent.iterfind("{*}swReference"):
            if "YES" not in (instance.get("swSuppressed"), instance.get("swHidden")):
                yield instance, self._models[instance.get("swModelRef")]


def _parse_transform(text: str) -> np.ndarray:
    """Convert a matrix for row vectors in metres to one for column vectors in millimetres."""
    matrix = np.array(text.split(), np.float64).reshape(4, 4)
    if not np.isfinite(matrix).all():
        raise create_corruption_error("a component's transform is not finite")
    transform = np.eye(4)
    transform[:3, :3] = matrix[:3, :3].T
    transform[:3, 3] = matrix[3, :3] * MILLIMETRES_PER_METRE
    return transform
