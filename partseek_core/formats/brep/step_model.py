"""The products of one STEP file, as OpenCascade translates them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
from OCP.collections import HSequence_Standard_Transient as EntitySequence
from OCP.collections import IndexedMap_TopoDS_Shape_TopTools_ShapeMapHasher as ShapeMap
from OCP.IFSelect import IFSelect_RetDone
from OCP.Interface import Interface_Static
from OCP.StepBasic import StepBasic_ProductDefinition
from OCP.STEPConstruct import STEPConstruct
from OCP.STEPControl import STEPControl_Reader
from OCP.StepRepr import (
    StepRepr_NextAssemblyUsageOccurrence,
    StepRepr_RepresentationItem,
)
from OCP.StepShape import (
    StepShape_ManifoldSolidBrep,
    StepShape_ShapeRepresentation,
)
from OCP.StepVisual import (
    StepVisual_ContextDependentOverRidingStyledItem,
    StepVisual_Invisibility,
    StepVisual_PresentationLayerAssignment,
    StepVisual_PresentationStyleByContext,
    StepVisual_StyledItem,
)
from OCP.TCollection import TCollection_AsciiString
from OCP.TopoDS import TopoDS_Shape

from partseek_core.formats.brep.bodies import list_leaf_shapes
from partseek_core.formats.brep.shapes import convert_to_matrix, remove_location
from partseek_core.formats.brep.step_references import decode_text

type Entity = Any  # an instance of one of OpenCascade's STEP entity classes

# These steps take half of the translation's time, and a valid file needs none of them.
_COSTLY_HEALING_STEPS = (
    *("SameParameter", "EdgeSameParameter", "VertexTolerance", "SelfIntersection", "IntersectingWires"),
    *("SmallAreaWire", "LoopWires", "SplitFace", "Small", "Lacking", "NotchedEdges", "ShellOrientation"),
)
# What exporters write where the user has entered nothing.
_PLACEHOLDER = re.compile(
    r"(?i)open ?cascade.*|.*\btranslator\b.*|\W*(none|null|unknown|unnamed|untitled|unspecified|any|n/?a|default"
    r"|not (specified|known)|no description|description|(first|last)[ _]version|version\d*|design)?\W*"
)
_GENERATED_SOLID_NAME = re.compile(
    r"(?i)(solid|body|part ?body|brep|manifold_solid_brep|compound|imported|volumenkörper|(boss|cut)-\w+?"
    r"|fillet|chamfer|revolve|mirror|combine|[lc]\w*pattern)?[\W_\d]*"
)


class StepModel:
    """A parsed STEP file. OpenCascade's plain STEP reader never opens the files that it refers to.

    The bindings pass null for any parameter of the type `Standard_Transient`, so an entity can be looked up only by its
    position or through a function that takes its own type. Each entity has one Python object, which is a valid key.
    """

    def __init__(self, data: bytes, *, is_fully_healed: bool) -> None:
        self._reader = STEPControl_Reader()
        Interface_Static.SetRVal_s("read.encoderegularity.angle", 0)  # skip marking the edges that are smooth
        if not data.isascii():  # OpenCascade takes any other byte for UTF-8
            data = decode_text(data).encode()
        if self._reader.ReadStream("model", BytesIO(data)) != IFSelect_RetDone:
            raise ValueError("invalid syntax")
        if not is_fully_healed:
            self._disable_costly_healing()
        self._reader.TransferRoots()
        self._model = self._reader.StepModel()
        self._process = self._reader.WS().TransferReader().TransientProcess()
        self._product_shapes = self._transfer_entities(StepBasic_ProductDefinition)
        self._occurrence_shapes = self._transfer_entities(StepRepr_NextAssemblyUsageOccurrence)

        self._occurrences: defaultdict[Entity, list[Entity]] = defaultdict(list)  # by parent product
        children = set()
        for occurrence in self._occurrence_shapes:
            parent, child = occurrence.RelatingProductDefinition(), occurrence.RelatedProductDefinition()
            if parent is not None and child is not None:
                self._occurrences[parent].append(occurrence)
                children.add(child)
        self.root_products = [product for product in self._product_shapes if product not in children]

        self._hidden_shapes = ShapeMap()
        for invisibility in self._list_entities(StepVisual_Invisibility):
            for index in range(1, invisibility.NbInvisibleItems() + 1):
                self._hide_item(invisibility.InvisibleItemsValue(index).Value())

        self._solids = ShapeMap()
        self._solid_names: dict[int, str] = {}  # by index in `_solids`
        for solid in self._list_entities(StepShape_ManifoldSolidBrep):
            name = _get_text(solid.Name())
            if not _GENERATED_SOLID_NAME.fullmatch(name):
                self._solid_names[self._solids.Add(self._find_item_shape(solid))] = name

    @property
    def has_hidden_items(self) -> bool:
        """Whether the file marks any shape as invisible."""
        return not self._hidden_shapes.IsEmpty()

    def find_product(self, position: int) -> Entity | None:
        """Return the entity at the one-based `position` in the file, if it is a product definition."""
        entity = self._model.Value(position) if position <= self._model.NbEntities() else None
        return entity if entity in self._product_shapes else None

    def get_solid_name(self, shape: TopoDS_Shape) -> str:
        """Return the name that the user gave to the solid `shape`, or an empty string."""
        return self._solid_names.get(self._solids.FindIndex(remove_location(shape)), "")

    def list_own_shapes(self, product: Entity) -> list[TopoDS_Shape]:
        """Return the visible solids, shells and faces of `product`, without those of its components."""
        component_shapes = ShapeMap()
        for occurrence in self._occurrences[product]:
            component_shapes.Add(remove_location(self._occurrence_shapes[occurrence]))

        def is_excluded(shape: TopoDS_Shape) -> bool:
            local_shape = remove_location(shape)
            return component_shapes.Contains(local_shape) or self._hidden_shapes.Contains(local_shape)

        return list_leaf_shapes(self._product_shapes[product], is_excluded)

    def iter_components(self, product: Entity) -> Iterator[tuple[Entity, np.ndarray]]:
        """Yield the product definition and the (4, 4) transform of each component of `product`."""
        for occurrence in self._occurrences[product]:
            child = occurrence.RelatedProductDefinition()
            location = self._occurrence_shapes[occurrence].Location()
            yield child, convert_to_matrix(location.Divided(self._product_shapes[child].Location()))

    def _disable_costly_healing(self) -> None:
        parameters = self._reader.GetShapeFixParameters()
        for step in _COSTLY_HEALING_STEPS:
            parameters.Bind(TCollection_AsciiString(f"FixShape.Fix{step}Mode"), TCollection_AsciiString("0"))
        self._reader.SetShapeFixParameters(parameters)

    def _select_entities(self, entity_class: Any) -> Any:
        """Return the instances of `entity_class` as an OpenCascade sequence."""
        iterator = self._model.Entities()
        iterator.SelectType(entity_class.get_type_descriptor_s(), True)
        return iterator.Content()

    def _list_entities(self, entity_class: Any) -> list[Entity]:
        entities = self._select_entities(entity_class)
        return [entities.Value(index) for index in range(1, entities.Length() + 1)]

    def _transfer_entities(self, entity_class: Any) -> dict[Entity, TopoDS_Shape]:
        """Return the shape, which may be null, of each instance of `entity_class`. The reader has cached them."""
        pending = self._select_entities(entity_class).ChangeSequence()
        shapes = {}
        while not pending.IsEmpty():
            last = EntitySequence()
            pending.Split(pending.Length(), last.ChangeSequence())
            self._reader.ClearShapes()
            self._reader.TransferList(last)
            shapes[last.Value(1)] = self._reader.OneShape()
        return dict(reversed(shapes.items()))

    def _find_item_shape(self, item: Entity) -> TopoDS_Shape:
        """Return the shape, which may be null, of a representation item in its own coordinates."""
        return remove_location(STEPConstruct.FindShape_s(self._process, item))

    def _hide_item(self, item: Entity) -> None:
        match item:
            case StepVisual_PresentationLayerAssignment():
                for index in range(1, item.NbAssignedItems() + 1):
                    self._hide_item(item.AssignedItemsValue(index).Value())
            case StepShape_ShapeRepresentation():
                for index in range(1, item.NbItems() + 1):
                    self._hide_item(item.ItemsValue(index))
            case StepVisual_ContextDependentOverRidingStyledItem():
                pass  # it applies to one occurrence, which OpenCascade does not parse
            case StepVisual_StyledItem():
                # A style with a context applies to one occurrence or view, and the item may be visible in others.
                styles = map(item.StylesValue, range(1, item.NbStyles() + 1))
                if not any(isinstance(style, StepVisual_PresentationStyleByContext) for style in styles):
                    self._hide_item(item.ItemAP242().Value())
            case StepRepr_RepresentationItem() if not (shape := self._find_item_shape(item)).IsNull():
                self._hidden_shapes.Add(shape)


def get_product_name(product: Entity) -> str:
    """Return the name of a product definition, else its ID, or an empty string if both are placeholders."""
    master = _get_master(product)
    return "" if master is None else _get_text(master.Name()) or _get_text(master.Id())


def get_product_properties(product: Entity) -> dict[str, str]:
    """Return the entries of `Document.properties` that a product definition has."""
    master = _get_master(product)
    if master is None:
        return {}
    name, part_number, description = map(_get_text, (master.Name(), master.Id(), master.Description()))
    properties = {
        # Most exporters copy the model's name into these two fields.
        "part_number": "" if part_number == name else part_number,
        "description": "" if description in (name, part_number) else description,
        "revision": _get_text(product.Formation().Id()),
    }
    return {key: value for key, value in properties.items() if value}


def _get_master(product: Entity) -> Entity | None:
    formation = product.Formation()
    return None if formation is None else formation.OfProduct()


def _get_text(string: Any) -> str:
    """Return an optional OpenCascade string, or an empty string for a placeholder."""
    if string is None:
        return ""
    try:
        text = string.ToCString().strip()
    except UnicodeDecodeError as error:  # an escape sequence is invalid
        text = decode_text(error.object).strip()
    return "" if _PLACEHOLDER.fullmatch(text) else text
