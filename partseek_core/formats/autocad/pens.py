"""The properties with which an entity is drawn, and their inheritance from layers and block references."""

import re
from collections.abc import Set
from typing import NamedTuple

from ezdxf.document import Drawing
from ezdxf.entities.dxfgfx import DXFGraphic
from ezdxf.entities.layer import Layer
from ezdxf.lldxf.const import LINEWEIGHT_BYBLOCK, LINEWEIGHT_BYLAYER

from partseek_core.drawings.sheet import LineStyle

_INHERITING_LAYER = "0"
_SYSTEM_LAYER_PREFIX = "*"  # such layers hold parametric constraints and lights, which are not plotted
_DEFAULT_LINEWEIGHT = 25  # hundredths of a millimetre
_DASH_LENGTH_CODE = 49  # in a linetype's pattern; a negative length is a gap
_ANNOTATION_TYPES = {"DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MULTILEADER", "MLEADER"}
_ANNOTATION_TYPES |= {"HATCH", "ACAD_TABLE"}
_FILLED_TYPES = {"SOLID", "TRACE"}
# Names that can also denote a part, such as "frame", are not listed.
_ANNOTATION_LAYER = re.compile(
    r"(?<![a-z])(dim(s|ensions?)?|title(block)?|border|hatch(ing)?|annotations?|defpoints"
    r"|bema(ss|ß)ung|schriftfeld|schraffur|cotation|cartouche|hachures?|cotas|cajet[ií]n|cartiglio)(?![a-z])"
    r"|标注|尺寸|图框|标题栏|剖面线|寸法|図枠"
)


class Pen(NamedTuple):
    """An entity's properties before those of its layer are applied. Names are in lower case."""

    layer: str
    linetype: str  # a name, "bylayer" or "byblock"
    lineweight: int  # hundredths of a millimetre, or one of ezdxf's negative LINEWEIGHT constants
    is_annotation: bool
    is_filled: bool
    reference_layers: frozenset[str] = frozenset()  # of the enclosing block references; freezing one hides the entity


def get_pen(entity: DXFGraphic) -> Pen:
    """Return the properties that `entity` itself declares."""
    attributes = entity.dxf
    entity_type = entity.dxftype()
    return Pen(
        attributes.get("layer", _INHERITING_LAYER).lower(),
        attributes.get("linetype", "bylayer").lower(),
        attributes.get("lineweight", LINEWEIGHT_BYLAYER),
        is_annotation=entity_type in _ANNOTATION_TYPES,
        is_filled=entity_type in _FILLED_TYPES or (entity_type == "HATCH" and bool(attributes.solid_fill)),
    )


class StyleTables:
    """The layers and linetypes of a drawing."""

    def __init__(self, drawing: Drawing) -> None:
        self._layers = {layer.dxf.name.lower(): layer for layer in drawing.layers}
        self._default_layer = Layer()
        self._dashed_linetypes = {
            linetype.dxf.name.lower()
            for linetype in drawing.linetypes
            if any(code == _DASH_LENGTH_CODE and length < 0 for code, length in linetype.pattern_tags.tags)
        }

    def inherit_pen(self, pen: Pen, reference: Pen) -> Pen:
        """Return the `pen` of an entity in a block, as it applies under a block reference whose pen is `reference`."""
        if reference.layer != _INHERITING_LAYER:
            reference = self._apply_layer(reference)._replace(reference_layers=frozenset({reference.layer}))
        return Pen(
            reference.layer if pen.layer == _INHERITING_LAYER else pen.layer,
            reference.linetype if pen.linetype == "byblock" else pen.linetype,
            reference.lineweight if pen.lineweight == LINEWEIGHT_BYBLOCK else pen.lineweight,
            pen.is_annotation or reference.is_annotation,
            pen.is_filled,
            pen.reference_layers | reference.reference_layers,
        )

    def is_visible(self, pen: Pen, frozen_layers: Set[str] = frozenset()) -> bool:
        """Return whether `pen` draws anything in a viewport that also freezes `frozen_layers`."""
        is_on = self._get_layer(pen.layer).is_on() and not pen.layer.startswith(_SYSTEM_LAYER_PREFIX)
        return is_on and not any(
            name in frozen_layers or self._get_layer(name).is_frozen() for name in (pen.layer, *pen.reference_layers)
        )

    def resolve_style(self, pen: Pen) -> LineStyle:
        """Return the style in which `pen` draws, with its width in millimetres."""
        pen = self._apply_layer(pen)
        is_annotation = (
            pen.is_annotation
            or not self._get_layer(pen.layer).dxf.plot
            or any(map(_ANNOTATION_LAYER.search, (pen.layer, *pen.reference_layers)))
        )
        return LineStyle(
            width=(pen.lineweight if pen.lineweight >= 0 else _DEFAULT_LINEWEIGHT) / 100,
            is_dashed=pen.linetype in self._dashed_linetypes,
            is_annotation=is_annotation,
            is_filled=pen.is_filled,
            group=pen.layer,
        )

    def _apply_layer(self, pen: Pen) -> Pen:
        layer = self._get_layer(pen.layer).dxf
        return pen._replace(
            linetype=layer.linetype.lower() if pen.linetype == "bylayer" else pen.linetype,
            lineweight=layer.lineweight if pen.lineweight == LINEWEIGHT_BYLAYER else pen.lineweight,
        )

    def _get_layer(self, name: str) -> Layer:
        return self._layers.get(name, self._default_layer)
