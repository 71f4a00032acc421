"""FreeCAD documents, read from the shapes that they save. Nothing is recomputed, and no embedded code is run."""

from dataclasses import replace
from tempfile import NamedTemporaryFile

import numpy as np
from OCP.BinTools import BinTools
from OCP.BRep import BRep_Builder
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Quaternion, gp_Trsf, gp_Vec
from OCP.TopAbs import TopAbs_SOLID
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Shape

from partseek_core.formats.assembly import MAX_INSTANCES, MAX_NESTING_DEPTH, assemble_document
from partseek_core.formats.brep.bodies import BodyCollector, create_part_component, list_leaf_shapes
from partseek_core.formats.brep.fcstd_archive import FreecadArchive, FreecadObject
from partseek_core.formats.brep.shapes import convert_to_matrix, remove_location
from partseek_core.formats.document import Component, Document
from partseek_core.formats.references import create_reference_error
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError, TooLargeError, wrap_parser_errors

_PLACEMENT_ATTRIBUTES = ("Px", "Py", "Pz", "Q0", "Q1", "Q2", "Q3")  # a translation, and a quaternion with w last
_SCALE_ATTRIBUTES = ("valueX", "valueY", "valueZ")
_LIST_HEADER_BYTES = 4  # a uint32 count
_NO_SOLID_REASON = "the FreeCAD document has no visible solid; show its solids and save it again, or export it as STEP"


def read_fcstd(source: Source) -> Document:
    """Parse a `.FCStd` file. The model is its visible solids, with those that it links in `source.references`."""
    builder = _TreeBuilder()
    root = _OpenDocument(source)
    components = builder.place_objects(root, root.list_top_level_objects(), depth=0)
    missing_references = tuple(builder.missing_references)
    if builder.collector.bodies:
        document = assemble_document(builder.collector.bodies, components)
    else:
        reason = str(create_reference_error(missing_references)) if missing_references else _NO_SOLID_REASON
        document = Document(preview_image=root.archive.read_thumbnail(), missing_geometry_reason=reason)
    return replace(
        document,
        missing_references=missing_references,
        name=root.archive.document.get_value("Label"),
        properties=root.get_properties(),
    )


class _OpenDocument:
    """One document, and the components that have been built from its objects."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.archive = FreecadArchive(source.data)
        self.hidden_names = self.archive.find_hidden_objects()
        self.contents: dict[str, Component] = {}  # by object name, without the object's placement

    def list_top_level_objects(self) -> list[str]:
        """Return the names of the objects that belong to no part, body or link array."""
        member_names = {name for item in self.archive.objects.values() for name in _list_members(item)}
        return [name for name in self.archive.objects if name not in member_names]

    def get_properties(self) -> dict[str, str]:
        """Return `Document.properties`, from the document and from its top-level part if it has exactly one."""
        objects = [self.archive.objects[name] for name in self.list_top_level_objects()]
        parts = [item for item in objects if item.type_name == "App::Part"]
        properties: dict[str, str] = {}
        for item in [self.archive.document, *(parts if len(parts) == 1 else ())]:
            values = {
                "part_number": item.get_value("Id"),
                "description": item.get_value("Comment") or item.get_value("Label2"),
                "material": _get_map_value(item, "Material", "name") or _get_map_value(item, "Meta", "material"),
                "revision": _get_map_value(item, "Meta", "revision"),
            }
            properties |= {key: value.strip() for key, value in values.items() if value.strip()}
        return properties


class _TreeBuilder:
    """Builds the components of a document and of those that it links. Each object is tessellated once."""

    def __init__(self) -> None:
        self.collector = BodyCollector()
        self.missing_references: dict[str, None] = {}  # an ordered set
        self._linked_documents: dict[int, _OpenDocument | None] = {}  # by the `id` of a source

    def place_objects(self, document: _OpenDocument, names: list[str], depth: int) -> list[Component]:
        """Return a component for each of the objects `names` that is visible and has geometry."""
        components = [
            _apply_transform(self._get_content(document, name, depth), _get_placement(document.archive.objects[name]))
            for name in names
            if name in document.archive.objects and name not in document.hidden_names
        ]
        return [component for component in components if _has_content(component)]

    def _get_content(self, document: _OpenDocument, name: str, depth: int) -> Component:
        if depth > MAX_NESTING_DEPTH:
            raise TooLargeError(f"the document is nested over {MAX_NESTING_DEPTH} levels deep; flatten it")
        if name not in document.contents:
            item = document.archive.objects[name]
            document.contents[name] = self._build_content(document, item, item.get_value("Label") or name, depth)
        return document.contents[name]

    def _build_content(self, document: _OpenDocument, item: FreecadObject, label: str, depth: int) -> Component:
        is_link = "LinkedObject" in item.properties
        # An assembly saves the compound of its members as a shape, in which they have no names.
        if not is_link and (member_name := item.get_value("Shape", "file")) and not _is_assembly(item):
            solids = _read_solids(document.archive.read_member(member_name), is_binary=member_name.endswith(".bin"))
            return create_part_component(label, np.eye(4), self.collector.add_product(label, solids))
        if member_names := _list_members(item):
            return Component(label, np.eye(4), children=tuple(self.place_objects(document, member_names, depth + 1)))
        if not is_link and "PlacementList" not in item.properties:
            return Component(label, np.eye(4))
        target = self._follow_link(document, item, depth + 1)._replace(name=label)
        placements = _list_array_placements(document.archive, item)
        if placements is None or not _has_content(target):
            return target
        return Component(label, np.eye(4), children=tuple(_apply_transform(target, matrix) for matrix in placements))

    def _follow_link(self, document: _OpenDocument, link: FreecadObject, depth: int) -> Component:
        """Return the object that a link or a Draft array repeats, whether or not that object is visible itself."""
        reference = link.get_value("LinkedObject", "file") or None
        name = link.get_value("LinkedObject", "name") or link.get_value("LinkedObject") or link.get_value("Base")
        # A link to a subobject has the path "Part.Body.", and inherits the placements along it.
        path = [name, *link.get_value("LinkedObject", "sub").split(".")[:-1]]
        owner = document if reference is None else self._open_linked_document(document.source.references.get(reference))
        if owner is None or not all(name in owner.archive.objects for name in path):
            if reference is not None:
                self.missing_references[reference] = None
            return Component("", np.eye(4), reference=reference)
        target = self._get_content(owner, path[-1], depth)
        for name in reversed(path if link.get_value("LinkTransform") == "true" else path[1:]):
            target = _apply_transform(target, _get_placement(owner.archive.objects[name]))
        return target if reference is None else target._replace(reference=reference)

    def _open_linked_document(self, source: Source | None) -> _OpenDocument | None:
        if source is not None and id(source) not in self._linked_documents:
            try:
                with wrap_parser_errors("fcstd"):
                    self._linked_documents[id(source)] = _OpenDocument(source)
            except InputError:  # the linked file's own entry in the report gives the cause
                self._linked_documents[id(source)] = None
        return self._linked_documents.get(id(source))


def _read_solids(data: bytes, *, is_binary: bool) -> list[TopoDS_Shape]:
    """Return the solids of a saved shape, without the location that repeats its object's placement."""
    if not data:
        return []
    shape = TopoDS_Shape()
    with NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        is_read = BinTools.Read_s(shape, file.name) if is_binary else BRepTools.Read_s(shape, file.name, BRep_Builder())
    if not is_read or shape.IsNull():
        if b"TShapes 0" in data:  # a null shape
            return []
        raise ValueError("a saved shape is invalid")
    BRepTools.Clean_s(shape)  # a saved triangulation depends on the author's display settings
    return [leaf for leaf in list_leaf_shapes(remove_location(shape)) if leaf.ShapeType() == TopAbs_SOLID]


def _list_members(item: FreecadObject) -> list[str]:
    """Return the names of the objects that are in the coordinates of `item`. A plain group has no coordinates."""
    return item.list_links("ElementList") + (item.list_links("Group") if "Placement" in item.properties else [])


def _list_array_placements(archive: FreecadArchive, link: FreecadObject) -> list[np.ndarray] | None:
    """Return the (4, 4) transform of each visible element of a link array, or None if `link` is not an array."""
    element_count = int(link.get_value("ElementCount") or link.get_value("Count") or 0)
    member_name = link.get_value("PlacementList", "file")
    if not element_count or not member_name:
        return None
    if element_count > MAX_INSTANCES:
        raise TooLargeError(f"a link array has {element_count:,} elements, over the limit of {MAX_INSTANCES:,}")
    values = np.frombuffer(archive.read_member(member_name), "<f8", offset=_LIST_HEADER_BYTES)
    rows = values.reshape(-1, len(_PLACEMENT_ATTRIBUTES))[:element_count]
    visibilities = link.get_value("VisibilityList")[::-1]  # a bit string, with the first element last
    return [_create_matrix(row) for index, row in enumerate(rows) if visibilities[index : index + 1] != "0"]


def _get_placement(item: FreecadObject) -> np.ndarray:
    """Return the (4, 4) transform of `item`, including the scale of a link."""
    if not item.get_value("Placement", "Px"):
        return np.eye(4)
    matrix = _create_matrix(np.array([item.get_value("Placement", name) for name in _PLACEMENT_ATTRIBUTES], float))
    if "LinkedObject" in item.properties:
        scale = item.get_value("Scale") or 1
        matrix[:3, :3] *= [float(item.get_value("ScaleVector", name) or scale) for name in _SCALE_ATTRIBUTES]
    return matrix


def _create_matrix(placement: np.ndarray) -> np.ndarray:
    """Return the (4, 4) matrix of the seven numbers that `_PLACEMENT_ATTRIBUTES` names."""
    transformation = gp_Trsf()
    transformation.SetTransformation(gp_Quaternion(*placement[3:]).Normalized(), gp_Vec(*placement[:3]))
    return convert_to_matrix(TopLoc_Location(transformation))


def _get_map_value(item: FreecadObject, property_name: str, key: str) -> str:
    """Return the value that a map property has for the lower-case `key`, ignoring case, or an empty string."""
    entries = item.properties.get(property_name, ())
    return next((entry.get("value", "") for entry in entries if entry.get("key", "").lower() == key), "")


def _apply_transform(component: Component, matrix: np.ndarray) -> Component:
    return component._replace(transform=matrix @ component.transform)


def _has_content(component: Component) -> bool:
    return component.body_index is not None or bool(component.children) or component.reference is not None


def _is_assembly(item: FreecadObject) -> bool:
    return item.type_name == "App::Part" or item.type_name.startswith("Assembly::")
