"""The size and position of each face of a solid."""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.surface_fitting import measure_distance
from partseek_core.geometry.surfaces import Surfaces, SurfaceType
from partseek_core.geometry.vector3 import (
    add_vectors,
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
    scale_vector,
    set_vector,
    subtract_vectors,
)


class FaceMeasures(NamedTuple):
    """Measures of the triangles of f faces, in the unit of the mesh."""

    areas: np.ndarray  # (f,)
    centroids: np.ndarray  # (f, 3)
    bounding_radii: np.ndarray  # (f,) the largest distance of a vertex from the centroid
    # (f,) whether the face's normals oppose its surface's: it is concave, or a plane that faces away from its `AXIS`
    is_reversed: np.ndarray
    mean_normals: np.ndarray  # (f, 3) weighted by area; a unit vector for a plane, and zero for a whole cylinder


def measure_faces(mesh: Mesh, surfaces: Surfaces) -> FaceMeasures:
    """Measure the `surfaces` of an outward-wound `mesh`."""
    return FaceMeasures(*_measure_faces(*mesh, *surfaces))


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _measure_faces(
    vertices: np.ndarray, corners: np.ndarray, triangle_faces: np.ndarray, types: np.ndarray, parameters: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    areas = np.zeros(len(types))
    centroids = np.zeros((len(types), 3))
    mean_normals = np.zeros((len(types), 3))
    alignments = np.zeros(len(types))
    for triangle, face in enumerate(triangle_faces):
        a, b, c = get_triangle(vertices, corners, triangle)
        normal = compute_normal(a, b, c)
        centre = scale_vector(add_vectors(add_vectors(a, b), c), 1 / 3)
        area = max(compute_length(normal) / 2, 1e-100)
        areas[face] += area
        shift = scale_vector(subtract_vectors(centre, get_vector(centroids, face)), area / areas[face])
        set_vector(centroids, face, add_vectors(get_vector(centroids, face), shift))
        shift = scale_vector(
            subtract_vectors(scale_vector(normal, 0.5 / area), get_vector(mean_normals, face)), area / areas[face]
        )
        set_vector(mean_normals, face, add_vectors(get_vector(mean_normals, face), shift))
        if types[face] != SurfaceType.FREEFORM:
            point = a if types[face] == SurfaceType.TORUS else centre  # a chord can pass behind a thin tube's centre
            alignments[face] += compute_dot(normal, measure_distance(np.int64(types[face]), parameters[face], point)[1])
    radii = np.zeros(len(types))
    for triangle, face in enumerate(triangle_faces):
        for point in get_triangle(vertices, corners, triangle):
            radii[face] = max(radii[face], compute_length(subtract_vectors(point, get_vector(centroids, face))))
    return areas, centroids, radii, alignments < 0, mean_normals
