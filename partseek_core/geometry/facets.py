"""The facets of a mesh: its maximal connected sets of coplanar triangles."""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.half_edges import BOUNDARY
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.vector3 import (
    add_vectors,
    compute_cross,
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

_MAX_BOUNDARY_EDGES_PER_VERTEX = 16  # that are tested for overlap
_MIN_COPLANAR_COSINE = 0.9

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class Facets(NamedTuple):
    """The f facets of a mesh with m triangles."""

    vertices: np.ndarray  # of the mesh
    corners: np.ndarray  # (m, 3) vertex indices of the mesh's triangles
    labels: np.ndarray  # (m,) the facet of each triangle
    triangles: np.ndarray  # (m,) triangle indices, grouped by facet; each group starts with its largest
    starts: np.ndarray  # (f + 1,) the start of each facet in `triangles`
    neighbours: np.ndarray  # (3 * m,) the facet across each edge of `triangles`, or -1 within a facet or at a boundary
    normals: np.ndarray  # (f, 3) unit vectors
    centroids: np.ndarray  # (f, 3)
    areas: np.ndarray  # (f,)


def find_facets(mesh: Mesh, twins: np.ndarray, tolerance: float) -> Facets:
    """Return the facets of a welded `mesh`, whose vertices are within `tolerance` of their true positions."""
    adjacent = _find_adjacent_triangles(mesh.vertices, mesh.faces, twins, tolerance)
    seeds = np.argsort(-_compute_areas(mesh.vertices, mesh.faces))
    labels, triangles, starts, normals, centroids, areas = _grow_facets(*mesh, adjacent, seeds, tolerance)
    _label_neighbours(adjacent, labels)
    neighbours = adjacent.reshape(-1, 3).take(triangles, axis=0).ravel()
    return Facets(*mesh, labels, triangles, starts, neighbours, normals, centroids, areas)


@_kernel
def _compute_areas(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    areas = np.empty(len(faces))
    for triangle in range(len(faces)):
        a, b, c = get_triangle(vertices, faces, triangle)
        areas[triangle] = compute_length(compute_normal(a, b, c)) / 2
    return areas


@_kernel
def _find_adjacent_triangles(
    vertices: np.ndarray, faces: np.ndarray, twins: np.ndarray, tolerance: float
) -> np.ndarray:
    """Return the triangle across each half-edge, or -1. Edges that overlap at a T-junction are adjacent too."""
    adjacent = np.empty(len(twins), np.int32)
    # Linked lists of the boundary half-edges that end at each vertex.
    first_incoming = np.full(len(vertices), -1, np.int32)
    next_incoming = np.empty(len(twins), np.int32)
    for half_edge, twin in enumerate(twins):
        adjacent[half_edge] = twin // 3 if twin >= 0 else -1
        if twin == BOUNDARY:
            end = faces[half_edge // 3, (half_edge + 1) % 3]
            next_incoming[half_edge] = first_incoming[end]
            first_incoming[end] = half_edge
    for half_edge, twin in enumerate(twins):
        if twin != BOUNDARY:
            continue
        start = faces[half_edge // 3, half_edge % 3]
        origin = get_vector(vertices, start)
        edge = subtract_vectors(get_vector(vertices, faces[half_edge // 3, (half_edge + 1) % 3]), origin)
        other = first_incoming[start]
        for _ in range(_MAX_BOUNDARY_EDGES_PER_VERTEX):
            if other < 0:
                break
            other_edge = subtract_vectors(get_vector(vertices, faces[other // 3, other % 3]), origin)
            gap = compute_length(compute_cross(edge, other_edge)) / max(
                compute_length(edge), compute_length(other_edge)
            )
            if gap <= tolerance and compute_dot(edge, other_edge) > 0:
                adjacent[half_edge] = other // 3
                adjacent[other] = half_edge // 3
            other = next_incoming[other]
    return adjacent


@_kernel
def _grow_facets(
    vertices: np.ndarray, faces: np.ndarray, adjacent: np.ndarray, seeds: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    labels = np.full(len(faces), -1, np.int32)
    queue = np.empty(len(faces), np.int32)
    starts = np.empty(len(faces) + 1, np.int32)
    normals = np.empty((len(faces), 3))
    centroids = np.empty((len(faces), 3))
    areas = np.empty(len(faces))
    count = 0
    tail = 0
    for seed in seeds:
        if labels[seed] >= 0:
            continue
        starts[count] = head = tail
        labels[seed] = count
        queue[tail] = seed
        tail += 1
        origin = get_vector(vertices, faces[seed, 0])
        normal_sum = moment = normal = centroid = (0.0, 0.0, 0.0)
        weight = 1e-300
        while head < tail:
            triangle = queue[head]
            head += 1
            # The plane follows the area-weighted means, whose noise falls as the facet grows.
            a, b, c = get_triangle(vertices, faces, triangle)
            triangle_normal = compute_normal(a, b, c)
            triangle_weight = compute_length(triangle_normal)
            centre = subtract_vectors(scale_vector(add_vectors(add_vectors(a, b), c), 1 / 3), origin)
            normal_sum = add_vectors(normal_sum, triangle_normal)
            moment = add_vectors(moment, scale_vector(centre, triangle_weight))
            weight += triangle_weight
            normal = normalise_vector(normal_sum)
            centroid = add_vectors(origin, scale_vector(moment, 1 / weight))
            for half_edge in range(3 * triangle, 3 * triangle + 3):
                other = adjacent[half_edge]
                if other < 0 or labels[other] >= 0:
                    continue
                a, b, c = get_triangle(vertices, faces, other)
                distance = 0.0
                for corner in (a, b, c):
                    distance = max(distance, abs(compute_dot(subtract_vectors(corner, centroid), normal)))
                if distance > tolerance:
                    continue
                other_normal = compute_normal(a, b, c)
                # Noise decides the normal of a sliver.
                slack = tolerance * (compute_length(subtract_vectors(b, a)) + compute_length(subtract_vectors(c, a)))
                if compute_dot(other_normal, normal) + slack >= _MIN_COPLANAR_COSINE * compute_length(other_normal):
                    labels[other] = count
                    queue[tail] = other
                    tail += 1
        set_vector(normals, count, normal)
        set_vector(centroids, count, centroid)
        areas[count] = weight / 2
        count += 1
    starts[count] = tail
    return labels, queue, starts[: count + 1], normals[:count], centroids[:count], areas[:count]


@_kernel
def _label_neighbours(adjacent: np.ndarray, labels: np.ndarray) -> None:
    """Replace each triangle in `adjacent` with its facet, or with -1 if both sides of the edge are in one facet."""
    for half_edge, other in enumerate(adjacent):
        if other >= 0:
            adjacent[half_edge] = -1 if labels[other] == labels[half_edge // 3] else labels[other]
