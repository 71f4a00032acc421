"""Finding the type and parameters of a face's surface."""

from itertools import product
from typing import Any

import numpy as np
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepTools import BRepTools
from OCP.GeomAbs import GeomAbs_SurfaceType
from OCP.gp import gp_Pnt, gp_Vec
from OCP.TopoDS import TopoDS_Face

from partseek_core.formats.brep.surface_fitting import FREEFORM_SURFACE, Surface, fit_surface
from partseek_core.geometry.surfaces import SurfaceType

# Where each parameter range is sampled. The spacing is uneven, so that it matches no symmetry of the surface.
_SAMPLE_FRACTIONS = (0.04, 0.31, 0.67, 0.93)


def identify_surface(face: TopoDS_Face, vertices: np.ndarray) -> Surface:
    """Return the surface of `face`, whose tessellation has `vertices` (n, 3).

    A B-spline or swept surface that has an analytic shape is reported as that shape.
    """
    adaptor = BRepAdaptor_Surface(face, False)
    if (surface := _describe_surface(adaptor)) is not None:
        return surface
    u_min, u_max, v_min, v_max = BRepTools.UVBounds_s(face)
    point, u_tangent, v_tangent = gp_Pnt(), gp_Vec(), gp_Vec()
    rows = []
    for u, v in product(_SAMPLE_FRACTIONS, repeat=2):
        adaptor.D1(u_min + u * (u_max - u_min), v_min + v * (v_max - v_min), point, u_tangent, v_tangent)
        rows.append(point.Coord() + u_tangent.Crossed(v_tangent).Coord())
    samples, normals = np.hsplit(np.array(rows), 2)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    if not (np.isfinite(rows).all() and lengths.all() and np.ptp(samples, axis=0).any()):
        return FREEFORM_SURFACE
    return fit_surface(samples, normals / lengths, vertices)


def _describe_surface(adaptor: Any) -> Surface | None:
    match adaptor.GetType():
        case GeomAbs_SurfaceType.GeomAbs_Plane:
            return SurfaceType.PLANE, (*_get_axis(adaptor.Plane()), 0, 0, 0)
        case GeomAbs_SurfaceType.GeomAbs_Cylinder:
            cylinder = adaptor.Cylinder()
            return SurfaceType.CYLINDER, (*_get_axis(cylinder), cylinder.Radius(), 0, 0)
        case GeomAbs_SurfaceType.GeomAbs_Cone:
            cone = adaptor.Cone()
            return SurfaceType.CONE, (*_get_axis(cone), cone.RefRadius(), cone.SemiAngle(), 0)
        case GeomAbs_SurfaceType.GeomAbs_Sphere:
            sphere = adaptor.Sphere()
            return SurfaceType.SPHERE, (*sphere.Location().Coord(), 0, 0, 0, sphere.Radius(), 0, 0)
        case GeomAbs_SurfaceType.GeomAbs_Torus:
            torus = adaptor.Torus()
            return SurfaceType.TORUS, (*_get_axis(torus), torus.MajorRadius(), 0, torus.MinorRadius())
    return None


def _get_axis(surface: Any) -> tuple[float, ...]:
    """Return the origin and the direction of the axis of `surface`, as six numbers."""
    axis = surface.Axis()
    return axis.Location().Coord() + axis.Direction().Coord()
