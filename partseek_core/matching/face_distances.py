"""Distances from points to single faces of a solid."""

import numba
import numpy as np

from partseek_core.geometry.surface_fitting import measure_distance
from partseek_core.geometry.surfaces import SurfaceType
from partseek_core.geometry.vector3 import (
    Vector3,
    add_vectors,
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
    normalise_vector,
    scale_vector,
    set_vector,
    subtract_vectors,
)

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


@_kernel
def measure_surface_distances(
    points: np.ndarray, point_faces: np.ndarray, types: np.ndarray, parameters: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each point's signed distance (n,) from its face's surface, and the gradient (n, 3); zero if freeform."""
    distances = np.zeros(len(points))
    gradients = np.zeros((len(points), 3))
    for row, face in enumerate(point_faces):
        if types[face] != SurfaceType.FREEFORM:
            distances[row], gradient = measure_distance(
                np.int64(types[face]), parameters[face], get_vector(points, row)
            )
            set_vector(gradients, row, gradient)
    return distances, gradients


@_kernel
def measure_mesh_distance(points: np.ndarray, vertices: np.ndarray, triangles: np.ndarray) -> float:
    """Return the largest distance of `points` (n, 3) from the nearest of `triangles` (m, 3)."""
    max_distance = 0.0
    for row in range(len(points)):
        point = get_vector(points, row)
        distance = np.inf
        for triangle in range(len(triangles)):
            a, b, c = get_triangle(vertices, triangles, triangle)
            normal = normalise_vector(compute_normal(a, b, c))
            is_above = True
            for start, end in ((a, b), (b, c), (c, a)):
                if compute_dot(compute_normal(start, end, point), normal) <= 0:
                    is_above = False
                    distance = min(distance, _measure_segment_distance(point, start, end))
            if is_above:
                distance = min(distance, abs(compute_dot(subtract_vectors(point, a), normal)))
            if distance <= max_distance:
                break
        max_distance = max(max_distance, distance)
    return max_distance


@_kernel
def compute_chord_errors(
    vertices: np.ndarray,
    corners: np.ndarray,
    triangle_faces: np.ndarray,
    types: np.ndarray,
    parameters: np.ndarray,
    freeform_errors: np.ndarray,
) -> np.ndarray:
    """Return for each face the largest distance from an edge's midpoint to its surface, over all edges that touch it.

    `freeform_errors` (f,) are assumed for the freeform faces.
    """
    vertex_errors = np.zeros(len(vertices))
    for triangle, face in enumerate(triangle_faces):
        for corner in range(3):
            start, end = corners[triangle, corner], corners[triangle, (corner + 1) % 3]
            error = freeform_errors[face]
            if types[face] != SurfaceType.FREEFORM:
                midpoint = scale_vector(add_vectors(get_vector(vertices, start), get_vector(vertices, end)), 0.5)
                error = abs(measure_distance(np.int64(types[face]), parameters[face], midpoint)[0])
            vertex_errors[start] = max(vertex_errors[start], error)
            vertex_errors[end] = max(vertex_errors[end], error)
    errors = np.zeros(len(types))
    for triangle, face in enumerate(triangle_faces):
        for vertex in corners[triangle]:
            errors[face] = max(errors[face], vertex_errors[vertex])
    return errors


@_kernel
def _measure_segment_distance(point: Vector3, start: Vector3, end: Vector3) -> float:
    edge = subtract_vectors(end, start)
    offset = subtract_vectors(point, start)
    fraction = min(max(compute_dot(offset, edge) / max(compute_dot(edge, edge), 1e-300), 0.0), 1.0)
    return compute_length(subtract_vectors(offset, scale_vector(edge, fraction)))
