"""Flattening of DXF curves, projected onto the XY plane."""

import math
from collections.abc import Iterable

import numpy as np
from ezdxf import path
from ezdxf.entities import Arc, Circle, DXFGraphic, Hatch, Leader, Line, Polyline, Spline
from ezdxf.math import Vec3

from partseek_core.drawings.segments import split_polyline

CURVE_TYPES = {"LINE", "ARC", "CIRCLE", "ELLIPSE", "SPLINE", "LWPOLYLINE", "POLYLINE", "3DFACE"}
CURVE_TYPES |= {"SOLID", "TRACE", "HATCH", "LEADER"}

_SEGMENTS_PER_CIRCLE = 48
_SEGMENTS_PER_BEZIER_CURVE = 12  # ezdxf approximates a quarter of a circle by one curve
_SEGMENTS_PER_CONTROL_POINT = 4
_NO_SEGMENTS = np.empty((0, 2, 2))


def flatten_curve(entity: DXFGraphic) -> np.ndarray:
    """Return (n, 2, 2) segments for `entity`, whose type is in `CURVE_TYPES`. Of a hatch, they are the boundary."""
    match entity:
        case Line():
            start, end = entity.dxf.start, entity.dxf.end
            return np.array([((start.x, start.y), (end.x, end.y))])
        case Circle():
            return _flatten_arc(entity)
        case Spline():
            spline = entity.construction_tool()
            return _connect_vertices(spline.approximate(_SEGMENTS_PER_CONTROL_POINT * spline.count))
        case Leader():
            return _connect_vertices(Vec3.generate(entity.vertices))
        case Hatch():
            return np.concatenate([_NO_SEGMENTS, *map(_flatten_path, path.from_hatch(entity))])
        case Polyline() if entity.is_polygon_mesh or entity.is_poly_face_mesh:
            return _NO_SEGMENTS
        case _:
            return _flatten_path(path.make_path(entity))


def _flatten_arc(entity: Circle) -> np.ndarray:
    attributes = entity.dxf
    start_degrees, span_degrees = 0.0, 360.0
    if isinstance(entity, Arc):
        start_degrees = attributes.start_angle
        span_degrees = (attributes.end_angle - start_degrees) % 360 or 360.0
    segment_count = math.ceil(_SEGMENTS_PER_CIRCLE * span_degrees / 360)
    angles = math.radians(start_degrees) + np.arange(segment_count + 1) * math.radians(span_degrees / segment_count)
    # Points of the XY plane are complex numbers here. A mirrored arc has its own coordinate system.
    axes = entity.ocs()
    centre, x_axis, y_axis = (complex(point.x, point.y) for point in (axes.to_wcs(attributes.center), axes.ux, axes.uy))
    points = centre + attributes.radius * (np.cos(angles) * x_axis + np.sin(angles) * y_axis)
    return split_polyline(points.view(float).reshape(-1, 2))


def _flatten_path(curve: path.Path) -> np.ndarray:
    return _connect_vertices(curve.approximate(_SEGMENTS_PER_BEZIER_CURVE))


def _connect_vertices(vertices: Iterable[Vec3]) -> np.ndarray:
    return split_polyline(np.array([(vertex.x, vertex.y) for vertex in vertices]).reshape(-1, 2))
