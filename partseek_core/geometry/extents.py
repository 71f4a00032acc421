"""The size of a solid, measured on its analytic surfaces instead of their tessellation."""

import numba
import numpy as np

from partseek_core.geometry.face_measures import FaceMeasures
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surface_fitting import get_axis, get_origin
from partseek_core.geometry.surfaces import AXIS, MINOR_RADIUS, RADIUS, SurfaceType
from partseek_core.geometry.vector3 import (
    Triangle,
    Vector3,
    add_vectors,
    compute_cross,
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
    normalise_vector,
    remove_component,
    scale_vector,
    subtract_vectors,
)

_MIN_ALIGNED_COSINE = float(np.cos(np.radians(3)))  # between a face's axis and a canonical axis
_ALIGNED_WEIGHT = 20  # such a face counts this many times its area
_MIN_AREA_FRACTION = 0.02  # the weighted area of a face that defines an axis
_MAX_PERPENDICULAR_COSINE = 1e-3
_MIN_SUPPORT_COSINE = 0.8  # between a direction and the normal of a triangle that may hold its extreme point
_BARYCENTRIC_MARGIN = 0.1  # an extreme point on a face's boundary projects just outside the boundary's chord

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


def compute_extents(solid: Solid, faces: FaceMeasures, canonical_axes: np.ndarray) -> np.ndarray:
    """Return the extents (3,) of `solid` along the axes of its faces nearest to the rows of `canonical_axes`."""
    axes = _select_axes(solid, faces.areas, canonical_axes)
    supports = _compute_supports(*solid.mesh, *solid.surfaces, faces.is_reversed, np.concatenate([axes, -axes]))
    return supports[:3] + supports[3:]


def _select_axes(solid: Solid, areas: np.ndarray, canonical_axes: np.ndarray) -> np.ndarray:
    _, types, parameters = solid.surfaces
    has_axis = (types != SurfaceType.FREEFORM) & (types != SurfaceType.SPHERE)
    directions = parameters[has_axis, AXIS]
    is_aligned = np.abs(directions @ canonical_axes.T).max(axis=1) >= _MIN_ALIGNED_COSINE
    weights = areas[has_axis] / areas.sum() * np.where(is_aligned, _ALIGNED_WEIGHT, 1)
    if weights.max(initial=0) < _MIN_AREA_FRACTION:
        return canonical_axes
    first = directions[weights.argmax()]
    first_index = np.abs(canonical_axes @ first).argmax()
    second_index, third_index = (index for index in range(3) if index != first_index)

    weights[np.abs(directions @ first) > _MAX_PERPENDICULAR_COSINE] = 0
    second = directions[weights.argmax()] if weights.max() >= _MIN_AREA_FRACTION else canonical_axes[second_index]
    second = second - (second @ first) * first
    second /= np.linalg.norm(second)
    if abs(canonical_axes[third_index] @ second) > abs(canonical_axes[second_index] @ second):
        second_index, third_index = third_index, second_index
    axes = np.empty((3, 3))
    axes[[first_index, second_index, third_index]] = first, second, np.cross(first, second)
    return axes


@_kernel
def _compute_supports(
    vertices: np.ndarray,
    corners: np.ndarray,
    triangle_faces: np.ndarray,
    types: np.ndarray,
    parameters: np.ndarray,
    is_concave: np.ndarray,
    directions: np.ndarray,
) -> np.ndarray:
    """Return the largest coordinate of the solid along each of `directions`."""
    supports = np.full(len(directions), -np.inf)
    for vertex in range(len(vertices)):
        for index in range(len(directions)):
            supports[index] = max(
                supports[index], compute_dot(get_vector(vertices, vertex), get_vector(directions, index))
            )
    for triangle_index, face in enumerate(triangle_faces):
        if types[face] <= SurfaceType.PLANE.value or is_concave[face]:
            continue
        triangle = get_triangle(vertices, corners, triangle_index)
        a, b, c = triangle
        normal = normalise_vector(compute_normal(a, b, c))
        surface = parameters[face]
        # The surface above the triangle is within twice this distance of its first corner.
        reach = max(compute_length(subtract_vectors(b, a)), compute_length(subtract_vectors(c, a)))
        for index in range(len(directions)):
            direction = get_vector(directions, index)
            if compute_dot(a, direction) + 2 * reach < supports[index]:
                continue
            if types[face] != SurfaceType.SPHERE:
                for start, end in ((a, b), (b, c), (c, a)):
                    supports[index] = max(supports[index], _compute_arc_support(surface, start, end, direction))
            if types[face] >= SurfaceType.SPHERE.value and compute_dot(normal, direction) >= _MIN_SUPPORT_COSINE:
                point = _find_extreme_point(types[face] == SurfaceType.SPHERE, surface, triangle, direction)
                if _is_above_triangle(point, triangle, direction):
                    supports[index] = max(supports[index], compute_dot(point, direction))
    return supports


@_kernel
def _compute_arc_support(surface: np.ndarray, start: Vector3, end: Vector3, direction: Vector3) -> float:
    """Return the coordinate at which the arc about the axis from `start` to `end` faces `direction`, or -inf."""
    origin = get_origin(surface)
    axis = get_axis(surface)
    outward = remove_component(direction, axis)
    start = subtract_vectors(start, origin)
    end = subtract_vectors(end, origin)
    tangent = compute_cross(axis, outward)
    before = compute_dot(start, tangent)
    after = compute_dot(end, tangent)
    if before * after >= 0 or compute_dot(start, outward) <= 0 or compute_dot(end, outward) <= 0:
        return -np.inf
    fraction = before / (before - after)
    height = (1 - fraction) * compute_dot(start, axis) + fraction * compute_dot(end, axis)
    radius = (1 - fraction) * compute_length(remove_component(start, axis))
    radius += fraction * compute_length(remove_component(end, axis))
    return compute_dot(origin, direction) + height * compute_dot(axis, direction) + radius * compute_length(outward)


@_kernel
def _find_extreme_point(is_sphere: bool, surface: np.ndarray, triangle: Triangle, direction: Vector3) -> Vector3:
    """Return the point of a whole sphere or torus that is furthest along `direction`."""
    origin = get_origin(surface)
    if is_sphere:
        return add_vectors(origin, scale_vector(direction, surface[RADIUS]))
    outward = remove_component(direction, get_axis(surface))
    if compute_length(outward) <= _MAX_PERPENDICULAR_COSINE:  # a whole parallel is extreme
        centre = scale_vector(add_vectors(add_vectors(triangle[0], triangle[1]), triangle[2]), 1 / 3)
        outward = remove_component(subtract_vectors(centre, origin), get_axis(surface))
    tube_centre = add_vectors(origin, scale_vector(normalise_vector(outward), surface[RADIUS]))
    return add_vectors(tube_centre, scale_vector(direction, surface[MINOR_RADIUS]))


@_kernel
def _is_above_triangle(point: Vector3, triangle: Triangle, direction: Vector3) -> bool:
    a, b, c = triangle
    limit = -_BARYCENTRIC_MARGIN * compute_dot(compute_normal(a, b, c), direction)
    for start, end in ((a, b), (b, c), (c, a)):
        if compute_dot(compute_normal(start, end, point), direction) < limit:
            return False
    return True
