"""Flattening of SVG's paths and basic shapes."""

from contextlib import suppress
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from partseek_core.drawings.segments import split_polyline
from partseek_core.formats.svg.styles import get_tag, parse_length

SHAPE_TAGS = {"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"}

_BEZIER_PARAMETERS = np.linspace(0, 1, 13)
_ARC_PARAMETERS = np.linspace(0, 1, 25)
_CIRCLE_ANGLES = np.linspace(0, 2 * np.pi, 49)
_UNIT_CIRCLE = np.column_stack([np.cos(_CIRCLE_ANGLES), np.sin(_CIRCLE_ANGLES)])
_NO_SEGMENTS = np.empty((0, 2, 2))


def read_point(element: Element, names: tuple[str, str], viewport_size: tuple[float, float]) -> np.ndarray:
    """Return the horizontal and the vertical length in the attributes `names`. Percentages are of `viewport_size`."""
    return np.array([parse_length(element.get(name), side) for name, side in zip(names, viewport_size, strict=True)])


def flatten_shape(element: Element, viewport_size: tuple[float, float]) -> np.ndarray:
    """Return the (n, 2, 2) segments of `element`, whose tag is in `SHAPE_TAGS`, in its own coordinates."""

    def read_pair(*names: str) -> np.ndarray:
        return read_point(element, (names[0], names[-1]), viewport_size)

    match get_tag(element):
        case "line":
            return np.array([(read_pair("x1", "y1"), read_pair("x2", "y2"))])
        case "circle" | "ellipse" as tag:
            radii = read_pair("r") if tag == "circle" else read_pair("rx", "ry")
            return split_polyline(read_pair("cx", "cy") + radii * _UNIT_CIRCLE) if radii.all() else _NO_SEGMENTS
        case "rect":
            size, radii = read_pair("width", "height"), read_pair("rx", "ry")
            if not (size > 0).all():
                return _NO_SEGMENTS
            radii = np.minimum(np.where(radii > 0, radii, radii.max()), size / 2)
            return _flatten_path(svgelements.Rect(*read_pair("x", "y"), *size, *radii).segments())
        case "polyline" | "polygon" as tag:
            return _flatten_path(_parse_path(f"M{element.get('points', '')}{'Z' if tag == 'polygon' else ''}"))
        case _:
            return _flatten_path(_parse_path(element.get("d", "")))


def _parse_path(data: str) -> svgelements.Path:
    path = svgelements.Path()
    with suppress(ValueError, TypeError, IndexError):  # a path is drawn up to its first error
        path.parse(data)
    return path


def _flatten_path(path: svgelements.Path) -> np.ndarray:
    lines = []
    curves = []
    for segment in path:
        if isinstance(segment, svgelements.Move) or segment.start is None or segment.end is None:
            continue
        if isinstance(segment, svgelements.Linear):
            lines.append((segment.start.x, segment.start.y, segment.end.x, segment.end.y))
        else:
            parameters = _ARC_PARAMETERS if isinstance(segment, svgelements.Arc) else _BEZIER_PARAMETERS
            curves.append(split_polyline(np.array(segment.npoint(parameters), float)))
    return np.concatenate([np.array(lines, float).reshape(-1, 2, 2), *curves])
