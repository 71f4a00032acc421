"""Recognising an analytic surface in samples of a B-spline or swept surface.

OpenCascade's own converter takes minutes on a part with many freeform faces.
"""

import math

import numpy as np

from partseek_core.geometry.surfaces import PARAMETER_COUNT, SurfaceType

type Surface = tuple[SurfaceType, tuple[float, ...]]  # a type, and a row of `Surfaces.parameters`

FREEFORM_SURFACE: Surface = (SurfaceType.FREEFORM, (0.0,) * PARAMETER_COUNT)
_TOLERANCE_MM = 0.001
_MAX_AXIS_RESIDUAL = 0.01  # of the normals, above which they define no axis


def fit_surface(samples: np.ndarray, normals: np.ndarray, vertices: np.ndarray) -> Surface:
    """Return the analytic surface that is within a micrometre of both `samples` (s, 3) and `vertices` (n, 3).

    `normals` (s, 3) are the unit normals at `samples`. The result is `FREEFORM_SURFACE` if there is no such surface.
    """
    centre = samples.mean(axis=0)
    samples = samples - centre
    points = np.concatenate([samples, vertices - centre])
    for fit in (_fit_plane, _fit_cylinder_or_cone, _fit_sphere, _fit_torus):
        if (surface := fit(samples, normals, points)) is not None:
            surface_type, parameters = surface
            return surface_type, (*(centre + parameters[:3]), *parameters[3:])
    return FREEFORM_SURFACE


def _fit_plane(_samples: np.ndarray, normals: np.ndarray, points: np.ndarray) -> Surface | None:
    return (SurfaceType.PLANE, (0, 0, 0, *normals[0], 0, 0, 0)) if _is_negligible(points @ normals[0]) else None


def _fit_cylinder_or_cone(samples: np.ndarray, normals: np.ndarray, points: np.ndarray) -> Surface | None:
    axis = _find_null_vector(normals - normals.mean(axis=0))  # every normal makes the same angle with it
    if axis is None:
        return None
    origin, radii, heights = _compute_profile(axis, samples, normals, points)
    if _is_negligible(radii - radii.mean()):
        return SurfaceType.CYLINDER, (*origin, *axis, radii.mean(), 0, 0)
    slope, radius = np.linalg.lstsq(np.column_stack([heights, np.ones_like(heights)]), radii)[0]
    half_angle = math.atan(slope)
    if _is_negligible((radius + slope * heights - radii) * math.cos(half_angle)):
        return SurfaceType.CONE, (*origin, *axis, radius, half_angle, 0)
    return None


def _fit_sphere(_samples: np.ndarray, _normals: np.ndarray, points: np.ndarray) -> Surface | None:
    sphere = _fit_centre_and_radius(points)
    return None if sphere is None else (SurfaceType.SPHERE, (*sphere[0], 0, 0, 0, sphere[1], 0, 0))


def _fit_torus(samples: np.ndarray, normals: np.ndarray, points: np.ndarray) -> Surface | None:
    # Every normal line meets the axis, which is a linear condition on the axis's Plücker coordinates.
    line = _find_null_vector(np.hstack([np.cross(samples / np.abs(samples).max(), normals), normals]))
    if line is None or not line[:3].any():
        return None
    axis = line[:3] / np.linalg.norm(line[:3])
    origin, radii, heights = _compute_profile(axis, samples, normals, points)
    circle = _fit_centre_and_radius(np.column_stack([radii, heights]))
    if circle is None or circle[0][0] <= 0:
        return None
    (major_radius, height), minor_radius = circle
    return SurfaceType.TORUS, (*(origin + height * axis), *axis, major_radius, 0, minor_radius)


def _compute_profile(
    axis: np.ndarray, samples: np.ndarray, normals: np.ndarray, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return a point of the line along `axis` that the normals meet, and the radius and height of each of `points`."""
    tangents = np.cross(axis, normals)
    origin = np.linalg.lstsq(np.vstack([tangents, axis]), np.append((tangents * samples).sum(axis=1), 0))[0]
    heights = (points - origin) @ axis
    return origin, np.linalg.norm(points - origin - heights[:, None] * axis, axis=1), heights


def _fit_centre_and_radius(points: np.ndarray) -> tuple[np.ndarray, float] | None:
    """Return the circle or sphere through `points` (n, 2) or (n, 3), if there is one."""
    centre = np.linalg.lstsq(np.column_stack([2 * points, np.ones(len(points))]), (points**2).sum(axis=1))[0][:-1]
    distances = np.linalg.norm(points - centre, axis=1)
    return (centre, distances.mean()) if _is_negligible(distances - distances.mean()) else None


def _find_null_vector(rows: np.ndarray) -> np.ndarray | None:
    """Return the unit vector that is perpendicular to all `rows`, if there is one."""
    _, singular_values, vectors = np.linalg.svd(rows, full_matrices=False)
    return vectors[-1] if singular_values[-1] < _MAX_AXIS_RESIDUAL * singular_values[0] else None


def _is_negligible(distances: np.ndarray) -> bool:
    return bool(np.abs(distances).max() <= _TOLERANCE_MM)
