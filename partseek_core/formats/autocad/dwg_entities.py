"""Conversion of ezdwg's entities to those of ezdxf."""

import re
from collections.abc import Mapping
from typing import Any

import ezdwg
from ezdxf.entities import DXFGraphic, Insert
from ezdxf.layouts import BaseLayout

type Attributes = Mapping[str, Any]

_TEXT_NAMES = ("text", "insert", "align_point", "height", "rotation", "width", "halign", "valign")
_REFERENCE_NAMES = ("insert", "xscale", "yscale", "zscale", "rotation")
_VIEW_NAMES = ("center", "width", "height", "view_height", "view_twist_angle")
# For each type of ezdwg: the type in ezdxf, the attributes that have one name in both, and ezdxf's names of others.
_CONVERSIONS: dict[str, tuple[str, tuple[str, ...], dict[str, str]]] = {
    "LINE": ("LINE", ("start", "end"), {}),
    "CIRCLE": ("CIRCLE", ("center", "radius"), {}),
    "ARC": ("ARC", ("center", "radius", "start_angle", "end_angle"), {}),
    "ELLIPSE": (
        "ELLIPSE",
        ("center", "major_axis"),
        {"axis_ratio": "ratio", "start_angle": "start_param", "end_angle": "end_param"},
    ),
    "SPLINE": ("SPLINE", ("degree",), {}),
    "LWPOLYLINE": ("LWPOLYLINE", (), {}),
    "POLYLINE_2D": ("LWPOLYLINE", (), {}),
    "POLYLINE_3D": ("LWPOLYLINE", (), {}),
    "LEADER": ("LEADER", (), {}),
    "SOLID": ("SOLID", (), {}),
    "TRACE": ("TRACE", (), {}),
    "3DFACE": ("3DFACE", (), {}),
    "HATCH": ("HATCH", ("solid_fill",), {}),
    "TEXT": ("TEXT", _TEXT_NAMES, {}),
    "ATTRIB": ("ATTRIB", _TEXT_NAMES, {"attribute_flags": "flags"}),
    "ATTDEF": ("ATTDEF", _TEXT_NAMES, {"attribute_flags": "flags"}),
    "MTEXT": (
        "MTEXT",
        ("insert", "text_direction", "char_height", "attachment_point", "line_spacing_factor"),
        {"rect_width": "width"},
    ),
    "INSERT": ("INSERT", _REFERENCE_NAMES, {}),
    "MINSERT": ("INSERT", (*_REFERENCE_NAMES, "column_count", "row_count", "column_spacing", "row_spacing"), {}),
    "DIMENSION": ("DIMENSION", ("defpoint", "defpoint2", "defpoint3", "text_midpoint", "insert", "angle", "text"), {}),
    "VIEWPORT": (
        "VIEWPORT",
        _VIEW_NAMES,
        {
            "view_center": "view_center_point",
            "view_target": "view_target_point",
            "view_direction": "view_direction_vector",
            "status_flags": "flags",
        },
    ),
}
ENTITY_TYPES = tuple(_CONVERSIONS)

_DIMENSION_TYPES = ("LINEAR", "ALIGNED", "ANG2LN", "DIAMETER", "RADIUS", "ANG3PT", "ORDINATE")  # by DXF code
_INVALID_NAME_CHARACTER = re.compile(r'[<>/\\":;?=`|,]|(?<=.)\*')


def sanitise_name(name: str) -> str:
    """Return the layer or layout `name` without the characters that ezdxf rejects."""
    return _INVALID_NAME_CHARACTER.sub("_", name)


def add_entity(container: BaseLayout, entity: ezdwg.Entity, common: Attributes, block_name: str) -> DXFGraphic:
    """Add a copy of `entity` to `container`, and return it.

    `common` holds its layer, linetype, lineweight and visibility. `block_name` is the block that it shows, if it is a
    block reference or a dimension.
    """
    source = entity.dxf
    copy: Any = container.new_entity(_CONVERSIONS[entity.dxftype][0], _convert_attributes(entity) | dict(common))
    match copy.dxftype():
        case "SPLINE":
            copy.control_points, copy.fit_points = source["control_points"], source["fit_points"]
            copy.knots, copy.weights = source["knots"], source["weights"]
        case "LWPOLYLINE":
            points = source.get("interpolated_points") or source["points"]
            bulges = source.get("bulges") or []
            bulges = bulges if len(bulges) == len(points) else [0.0] * len(points)
            copy.set_points([(x, y, bulge) for (x, y, *_), bulge in zip(points, bulges, strict=True)], "xyb")
            copy.closed = source["closed"]
        case "LEADER":
            copy.set_vertices(source["points"])
        case "SOLID" | "TRACE" | "3DFACE":
            copy.dxf.update({f"vtx{index}": point for index, point in enumerate(source["points"])})
        case "HATCH":
            for boundary in source["paths"]:
                copy.paths.add_polyline_path([point[:2] for point in boundary["points"]], boundary["closed"])
        case "MTEXT":
            copy.text = source["raw_text"]
        case "INSERT":
            copy.dxf.name = block_name
        case "DIMENSION":
            copy.dxf.geometry = block_name
            copy.dxf.dimtype = _DIMENSION_TYPES.index(source["dimtype"])
        case "VIEWPORT":
            copy.dxf.id = 0  # a DWG file has no viewport IDs
            copy.frozen_layers = map(sanitise_name, source.get("frozen_layers", ()))
    return copy


def add_attribute(reference: Insert, entity: ezdwg.Entity, common: Attributes) -> None:
    """Attach a copy of the ATTRIB `entity`, with the attributes `common`, to `reference`."""
    attributes = _convert_attributes(entity) | dict(common)
    reference.add_attrib(entity.dxf["tag"] or "", attributes["text"], attributes["insert"], attributes)


def _convert_attributes(entity: ezdwg.Entity) -> dict[str, Any]:
    _, names, renamed = _CONVERSIONS[entity.dxftype]
    target_names = {name: name for name in names} | renamed
    if entity.dxftype not in ("3DFACE", "VIEWPORT"):
        target_names["extrusion"] = "extrusion"
    return {target: value for name, target in target_names.items() if (value := entity.dxf.get(name)) is not None}
