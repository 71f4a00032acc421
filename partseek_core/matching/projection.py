"""Closest points on triangles and on analytic surfaces, for numba kernels."""

import numba
import numpy as np

from partseek_core.geometry.surfaces import HALF_ANGLE, MINOR_RADIUS, RADIUS, SurfaceType
from partseek_core.geometry.vector3 import (
    Triangle,
    Vector3,
    add_vectors,
    compute_cross,
    compute_dot,
    compute_length,
    get_vector,
    scale_vector,
    subtract_vectors,
)

TINY = 1e-30  # keeps the divisor of a degenerate triangle or vector from being zero
MAX_SAG_FACTOR = 4 / 3

_MIN_SQUARED_SINE = 1e-14  # of a corner; a thinner triangle is treated as its edges
_MIN_CHORD_RADIUS = 0.9  # relative to the radius of its arc
_PLANE = int(SurfaceType.PLANE)
_SPHERE = int(SurfaceType.SPHERE)
_TORUS = int(SurfaceType.TORUS)
_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


@_kernel
def project_onto_surface(point: Vector3, types: np.ndarray, parameters: np.ndarray, face: int) -> tuple[float, Vector3]:
    """Return the signed distance of `point` from the untrimmed analytic surface of `face`, and the unit normal there.

    The closest point is `point - distance * normal`. `types` and `parameters` are those of `Surfaces`.
    """
    offset = subtract_vectors(point, get_vector(parameters, face))
    axis = parameters[face, 3], parameters[face, 4], parameters[face, 5]
    radius = parameters[face, RADIUS]
    if types[face] == _SPHERE:
        length = compute_length(offset)
        return length - radius, scale_vector(offset, 1 / (length + TINY))
    height = compute_dot(offset, axis)
    if types[face] == _PLANE:
        return height, axis

    # A surface of revolution is a curve in the half-plane through its axis and the point. That half-plane also
    # contains the mirror image of any part of the curve that crosses the axis: a cone's other nappe, or the inner
    # sheet of a spindle torus.
    radial = subtract_vectors(offset, scale_vector(axis, height))
    axis_distance = compute_length(radial)
    distance, radial_component, axial_component = 1 / TINY, 0.0, 0.0
    for side in (1.0, -1.0):
        x = side * axis_distance - radius
        if types[face] == _TORUS:
            length = np.sqrt(x * x + height * height) + TINY
            cosine, sine = x / length, height / length
            candidate = length - parameters[face, MINOR_RADIUS]
        else:
            cosine, sine = 1.0, 0.0
            if parameters[face, HALF_ANGLE] != 0:
                cosine, sine = np.cos(parameters[face, HALF_ANGLE]), -np.sin(parameters[face, HALF_ANGLE])
            candidate = x * cosine + height * sine
        if abs(candidate) < abs(distance):
            distance, radial_component, axial_component = candidate, side * cosine, sine
    radial = scale_vector(radial, radial_component / (axis_distance + TINY))
    return distance, add_vectors(radial, scale_vector(axis, axial_component))


@_kernel
def project_onto_triangle(point: Vector3, triangle: Triangle) -> Vector3:
    """Return the barycentric coordinates of the point of `triangle` that is closest to `point`."""
    a, b, c = triangle
    ab, ac, offset = subtract_vectors(b, a), subtract_vectors(c, a), subtract_vectors(point, a)
    ab_ab, ab_ac, ac_ac = compute_dot(ab, ab), compute_dot(ab, ac), compute_dot(ac, ac)
    along_ab, along_ac = compute_dot(offset, ab), compute_dot(offset, ac)
    determinant = ab_ab * ac_ac - ab_ac * ab_ac
    if determinant > _MIN_SQUARED_SINE * ab_ab * ac_ac:
        v = (ac_ac * along_ab - ab_ac * along_ac) / determinant
        w = (ab_ab * along_ac - ab_ac * along_ab) / determinant
        if v >= 0 and w >= 0 and v + w <= 1:
            return 1 - v - w, v, w

    ab_fraction, ab_distance = _project_onto_edge(point, a, b)
    bc_fraction, bc_distance = _project_onto_edge(point, b, c)
    ca_fraction, ca_distance = _project_onto_edge(point, c, a)
    if ab_distance <= min(bc_distance, ca_distance):
        return 1 - ab_fraction, ab_fraction, 0.0
    if bc_distance <= ca_distance:
        return 0.0, 1 - bc_fraction, bc_fraction
    return ca_fraction, 0.0, 1 - ca_fraction


@_kernel
def interpolate_corners(triangle: Triangle, weights: Vector3) -> Vector3:
    """Return the point of `triangle` with the barycentric coordinates `weights`."""
    a, b, c = triangle
    return add_vectors(
        scale_vector(a, weights[0]), add_vectors(scale_vector(b, weights[1]), scale_vector(c, weights[2]))
    )


@_kernel
def interpolate_about_axis(triangle: Triangle, weights: Vector3, parameters: np.ndarray, face: int) -> Vector3:
    """Like `interpolate_corners`, but interpolate the distance from the axis of `face` too.

    The result stays on a narrow fillet, which a long chord leaves.
    """
    origin = get_vector(parameters, face)
    axis = parameters[face, 3], parameters[face, 4], parameters[face, 5]
    radius = 0.0
    for corner in range(3):
        radius += weights[corner] * compute_length(compute_cross(subtract_vectors(triangle[corner], origin), axis))
    point = interpolate_corners(triangle, weights)
    offset = subtract_vectors(point, origin)
    radial = subtract_vectors(offset, scale_vector(axis, compute_dot(offset, axis)))
    chord_radius = compute_length(radial)
    if chord_radius <= _MIN_CHORD_RADIUS * radius:  # the triangle spans the axis
        return point
    return add_vectors(point, scale_vector(radial, radius / chord_radius - 1))


@_kernel
def compute_sag_factor(weights: Vector3) -> float:
    """Bound the distance to a curved surface through a triangle's corners, relative to its edges' largest chord error.

    The factor is 0 at a corner, 1 at the midpoint of an edge and `MAX_SAG_FACTOR` at the centroid.
    """
    return 4 * (weights[0] * weights[1] + weights[1] * weights[2] + weights[2] * weights[0])


@_kernel
def _project_onto_edge(point: Vector3, start: Vector3, end: Vector3) -> tuple[float, float]:
    """Return the closest point's fraction of the way from `start` to `end`, and its squared distance."""
    edge, offset = subtract_vectors(end, start), subtract_vectors(point, start)
    fraction = min(max(compute_dot(offset, edge) / (compute_dot(edge, edge) + TINY), 0.0), 1.0)
    residual = subtract_vectors(offset, scale_vector(edge, fraction))
    return fraction, compute_dot(residual, residual)
