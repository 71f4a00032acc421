"""Estimates of chord error: the distance between a mesh and the curved surface that it approximates.

A chord of length `c` across an arc that turns through a small angle `a` lies `c * a / 8` below the arc.
"""

import numba
import numpy as np

from partseek_core.geometry.half_edges import BOUNDARY
from partseek_core.geometry.vector3 import (
    compute_cross,
    compute_dot,
    compute_length,
    get_triangle,
    get_vector,
    subtract_vectors,
)

# An angle between adjacent normals in this range, in radians, is attributed to the tessellation of a curved surface.
# A regular 12-gon can therefore be a circle, and a 10-gon cannot.
_MIN_CURVE_ANGLE = 0.004
_MAX_CURVE_ANGLE = 0.56
_MAX_WIDTH_RATIO = 3  # a face that is wider relative to its neighbour is a planar face next to a fillet


@numba.njit(cache=True, nogil=True, fastmath=True)
def estimate_face_chord_errors(
    vertices: np.ndarray, faces: np.ndarray, twins: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each face's chord error in the unit of `vertices`, and the angle of its arc in radians.

    Both are 0 for a face of a planar surface. `twins` is from `find_twin_half_edges`.
    """
    edge_angles = np.zeros(faces.size, np.float32)  # set on the lower-numbered half-edge of each curved edge
    face_widths = np.zeros(faces.size, np.float32)  # perpendicular to each half-edge
    is_on_curved_edge = np.zeros(len(vertices), np.bool_)
    for half_edge, twin in enumerate(twins):
        if twin > half_edge:
            face = half_edge // 3
            triangle = get_triangle(vertices, faces, face)
            start = triangle[half_edge % 3]
            edge = subtract_vectors(triangle[(half_edge + 1) % 3], start)
            normal = compute_cross(edge, subtract_vectors(triangle[(half_edge + 2) % 3], start))
            twin_apex = get_vector(vertices, _get_opposite_vertex(faces, twin))
            twin_normal = compute_cross(subtract_vectors(twin_apex, start), edge)
            # Both are scaled by the lengths of the two normals.
            sine = compute_length(compute_cross(normal, twin_normal))
            cosine = compute_dot(normal, twin_normal)
            if np.tan(_MIN_CURVE_ANGLE) * cosine < sine < np.tan(_MAX_CURVE_ANGLE) * cosine:
                edge_angles[half_edge] = np.arctan(sine / cosine)
                face_widths[half_edge] = compute_length(normal) / compute_length(edge)
                face_widths[twin] = compute_length(twin_normal) / compute_length(edge)
                is_on_curved_edge[faces[face, half_edge % 3]] = True
                is_on_curved_edge[faces[face, (half_edge + 1) % 3]] = True

    chord_errors = np.zeros(len(faces), np.float32)
    arc_angles = np.zeros(len(faces), np.float32)
    for curved_edge in np.flatnonzero(edge_angles):
        pair = curved_edge, np.int64(twins[curved_edge])
        angle = edge_angles[curved_edge]
        # A shallow angle with no other beside it is a designed fold, not tessellation.
        if (
            is_on_curved_edge[_get_opposite_vertex(faces, pair[0])]
            or is_on_curved_edge[_get_opposite_vertex(faces, pair[1])]
        ):
            for curved_half_edge in pair:
                curved_face = curved_half_edge // 3
                chord = min(face_widths[curved_half_edge], _MAX_WIDTH_RATIO * face_widths[twins[curved_half_edge]])
                chord_errors[curved_face] = max(chord_errors[curved_face], chord * angle / 8)
                arc_angles[curved_face] = max(arc_angles[curved_face], angle)
    return chord_errors, arc_angles


@numba.njit(cache=True, nogil=True, fastmath=True)
def estimate_boundary_chord_errors(vertices: np.ndarray, faces: np.ndarray, twins: np.ndarray) -> np.ndarray:
    """Return the chord error of an open surface's boundary curve at each vertex, in the unit of `vertices`.

    It is 0 at interior vertices and at sharp corners. `twins` is from `find_twin_half_edges`.
    """
    chord_errors = np.zeros(len(vertices), np.float32)
    previous_neighbours = np.full(len(vertices), -1, np.int32)
    for half_edge in np.flatnonzero(twins == BOUNDARY):
        face = half_edge // 3
        start, end = faces[face, half_edge % 3], faces[face, (half_edge + 1) % 3]
        for vertex, neighbour in ((start, end), (end, start)):
            if previous_neighbours[vertex] >= 0:
                position = get_vector(vertices, vertex)
                incoming = subtract_vectors(position, get_vector(vertices, previous_neighbours[vertex]))
                outgoing = subtract_vectors(get_vector(vertices, neighbour), position)
                angle = np.arctan2(compute_length(compute_cross(incoming, outgoing)), compute_dot(incoming, outgoing))
                chord = min(compute_length(incoming), compute_length(outgoing))
                chord_errors[vertex] = chord * angle / 8 if angle < _MAX_CURVE_ANGLE else 0.0
            previous_neighbours[vertex] = neighbour
    return chord_errors


@numba.njit(inline="always")
def _get_opposite_vertex(faces: np.ndarray, half_edge: int) -> int:
    """Return the index of the vertex of `half_edge`'s face that is not on `half_edge`."""
    return faces[half_edge // 3, (half_edge + 2) % 3]
