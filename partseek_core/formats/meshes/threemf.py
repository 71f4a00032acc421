"""3MF: the core specification and its production extension."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from lxml import etree

from partseek_core.formats.document import Document
from partseek_core.formats.meshes.scene import Node, assemble_scene, check_nesting_depth, parse_unit
from partseek_core.formats.meshes.slicer_settings import (
    ObjectSettings,
    PartSettings,
    is_cura_modifier,
    read_slicer_settings,
)
from partseek_core.formats.meshes.text import parse_numbers
from partseek_core.formats.meshes.threemf_package import XML_OPTIONS, Element, Package, normalise_path
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.utils.errors import InputError

_SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
_PATH_ATTRIBUTE = f"{{{_SCHEMAS}/production/2015/06}}path"
# The extensions that are implemented, or that do not affect geometry.
_SUPPORTED_NAMESPACES = {
    f"{_SCHEMAS}/{name}" for name in ("core/2015/02", "production/2015/06", "material/2015/02", "trianglesets/2021/07")
}
_NON_MODEL_TYPES = ("support", "solidsupport", "other")
_GENERATED_NAME = re.compile(r"|body\d+")  # SolidWorks numbers its meshes, and names the object that holds each


class _Instance(NamedTuple):
    """A build item or a component."""

    path: str  # of the model that defines the object
    object_id: str
    transform: np.ndarray  # (4, 4)
    settings: PartSettings = PartSettings()


class _Object(NamedTuple):
    name: str
    mesh: Mesh | None
    components: list[_Instance]


class _Model(NamedTuple):
    """One model entry of the package. Its lengths are in the unit of the root model."""

    objects: dict[str, _Object]
    build_items: list[_Instance]


def read_3mf(data: bytes) -> Document:
    """Parse the objects in the build of a 3MF file, without supports and modifiers."""
    builder = _SceneBuilder(Package(data))
    roots = [builder.create_node(item, depth=0) for item in builder.root_model.build_items]
    return assemble_scene(roots, builder.millimetres_per_unit)


class _SceneBuilder:
    """Converts objects to nodes, and parses each model entry when it is first needed."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._nodes: dict[tuple[str, str], Node] = {}
        self._models: dict[str, _Model] = {}
        root_path = package.find_root_model_path()
        self.millimetres_per_unit = 0.0  # until the root model declares it
        self.root_model = self._load_model(root_path, read_slicer_settings(package))

    def create_node(self, instance: _Instance, depth: int) -> Node:
        """Return the node that places the object of `instance`."""
        check_nesting_depth(depth)
        key = (instance.path, instance.object_id)
        if key not in self._nodes:
            self._nodes[key] = self._convert_object(instance, depth)
        node = replace(self._nodes[key], transform=instance.transform @ self._nodes[key].transform)
        if name := instance.settings.name:
            return replace(node, name=name, mesh_name=name)
        return node

    def _convert_object(self, instance: _Instance, depth: int) -> Node:
        definition = self._load_model(instance.path, {}).objects.get(instance.object_id)
        if definition is None:
            raise InputError(f"the object {instance.object_id} is used but {instance.path} lacks it; export it again")
        name = definition.name
        children = [self.create_node(component, depth + 1) for component in definition.components]
        children = [child for child in children if child.triangle_count > 0]
        if name and definition.mesh is None and len(children) == 1:
            (child,) = children
            if child.mesh is not None and _GENERATED_NAME.fullmatch(child.name):
                # SolidWorks appends the configuration and the display state: "plate(Default)Display State 1".
                part_name = (name.partition("(")[0] or name) if child.name else name
                return replace(child, name=part_name, mesh_name=part_name)
        named_children = [child if child.name or not name else replace(child, mesh_name=name) for child in children]
        return Node(name, np.eye(4), definition.mesh, name or instance.object_id, tuple(named_children))

    def _load_model(self, path: str, settings: dict[str, ObjectSettings]) -> _Model:
        if path not in self._models:
            self._models[path] = self._parse_model(path, settings)
        return self._models[path]

    def _parse_model(self, path: str, settings: dict[str, ObjectSettings]) -> _Model:
        model = _Model({}, [])
        scale = 1.0
        with self._package.open_entry(path) as stream:
            tags = ("{*}model", "{*}object", "{*}item")
            for event, element in etree.iterparse(stream, ("start", "end"), tag=tags, **XML_OPTIONS):
                match event, etree.QName(element).localname:
                    case "start", "model":
                        _check_required_extensions(element)
                        unit_name = element.get("unit")
                        unit = parse_unit(unit_name) if unit_name else self.millimetres_per_unit or 1.0
                        self.millimetres_per_unit = self.millimetres_per_unit or unit
                        scale = unit / self.millimetres_per_unit
                    case "end", "object":
                        object_id = element.attrib["id"]
                        if object_id in model.objects:
                            raise InputError(f"{path} has two objects with the ID {object_id}; export it again")
                        object_settings = settings.get(object_id, ObjectSettings())
                        model.objects[object_id] = _parse_object(element, path, scale, object_settings)
                        element.clear()
                    case "end", "item":
                        model.build_items.append(_parse_instance(element, path, scale))
        return model


def _check_required_extensions(model: Element) -> None:
    for prefix in model.get("requiredextensions", "").split():
        namespace = model.nsmap.get(prefix, prefix)
        if namespace not in _SUPPORTED_NAMESPACES:
            raise InputError(
                f"the file requires the 3MF extension {namespace}, which is not supported; export it as a plain mesh"
            )


def _parse_object(element: Element, path: str, scale: float, settings: ObjectSettings) -> _Object:
    components = []
    for component in element.iterfind("{*}components/{*}component"):
        instance = _parse_instance(component, path, scale)
        if remaining_parts := settings.parts.get(instance.object_id):
            instance = instance._replace(settings=remaining_parts.pop(0))
        if not instance.settings.is_modifier:
            components.append(instance)
    mesh_element = element.find("{*}mesh")
    mesh = None
    if mesh_element is not None and element.get("type") not in _NON_MODEL_TYPES and not is_cura_modifier(element):
        mesh = _parse_mesh(mesh_element, scale, settings.modifier_triangles)
    return _Object(element.get("name") or settings.name, mesh, components)


def _parse_instance(element: Element, path: str, scale: float) -> _Instance:
    transform = np.eye(4)
    if text := element.get("transform"):
        values = parse_numbers(text.encode())
        if len(values) != transform[:3].size:
            raise InputError(f"a transform has {len(values)} values instead of 12; export the file again")
        transform[:3] = values.reshape(4, 3).T
        transform[:3, 3] *= scale
    other_path = element.get(_PATH_ATTRIBUTE)
    return _Instance(normalise_path(other_path) if other_path else path, element.attrib["objectid"], transform)


def _parse_mesh(element: Element, scale: float, modifier_triangles: list[slice]) -> Mesh | None:
    vertices = _parse_attributes(element, "vertex", ("x", "y", "z"), np.float64)
    faces = _parse_attributes(element, "triangle", ("v1", "v2", "v3"), np.int64)
    is_model = np.ones(len(faces), bool)
    for triangles in modifier_triangles:
        is_model[triangles] = False
    return validate_mesh(vertices * scale, faces[is_model]) if is_model.any() else None


def _parse_attributes(mesh: Element, tag: str, names: tuple[str, str, str], dtype: type[np.number]) -> np.ndarray:
    """Return the (n, 3) values of the attributes `names` of the elements `tag` in a `<mesh>`."""
    first, second, third = names
    elements = mesh.iter(etree.QName(etree.QName(mesh).namespace, tag).text)
    rows = [f"{element.get(first)} {element.get(second)} {element.get(third)}" for element in elements]
    return parse_numbers(" ".join(rows).encode(), dtype).reshape(len(rows), 3)
