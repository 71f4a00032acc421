"""Merging of the adjacent faces that lie on one surface, such as the halves into which exporters split a cylinder."""

import numba
import numpy as np

from partseek_core.geometry.half_edges import find_twin_half_edges
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surface_fitting import get_axis, get_origin
from partseek_core.geometry.surfaces import HALF_ANGLE, MINOR_RADIUS, RADIUS, Surfaces, SurfaceType
from partseek_core.geometry.vector3 import compute_dot, compute_length, remove_component, subtract_vectors

_MIN_PARALLEL_COSINE = 1 - 1e-10
_LENGTH_TOLERANCE = 1e-4  # millimetres
_ANGLE_TOLERANCE = 1e-5  # radians

_kernel = numba.njit(cache=True, nogil=True)


def merge_split_faces(solid: Solid) -> Solid:
    """Return `solid` with maximal faces, in the order of their first members. Recovered faces are maximal already."""
    if not solid.is_exact:
        return solid
    triangle_faces, types, parameters = solid.surfaces
    roots = _find_roots(find_twin_half_edges(solid.mesh.faces), triangle_faces, types, parameters)
    kept_faces, labels = np.unique(roots, return_inverse=True)
    surfaces = Surfaces(labels.astype(np.int32)[triangle_faces], types[kept_faces], parameters[kept_faces])
    return solid._replace(surfaces=surfaces)


@_kernel
def _find_roots(twins: np.ndarray, triangle_faces: np.ndarray, types: np.ndarray, parameters: np.ndarray) -> np.ndarray:
    """Return the lowest face of each face's group, by union-find."""
    parents = np.arange(len(types))
    for half_edge, twin in enumerate(twins):
        if twin < half_edge:
            continue
        face, other = triangle_faces[half_edge // 3], triangle_faces[twin // 3]
        if (
            face != other
            and types[face] == types[other]
            and _is_same_surface(types[face], parameters[face], parameters[other])
        ):
            while parents[face] != face:
                face = parents[face]
            while parents[other] != other:
                other = parents[other]
            parents[max(face, other)] = min(face, other)
    for face in range(len(types)):
        parents[face] = parents[parents[face]]
    return parents


@_kernel
def _is_same_surface(surface_type: int, first: np.ndarray, second: np.ndarray) -> bool:
    """Compare two surfaces of one type that share an edge."""
    cosine = compute_dot(get_axis(first), get_axis(second))
    if surface_type == SurfaceType.FREEFORM or (
        surface_type != SurfaceType.SPHERE and abs(cosine) < _MIN_PARALLEL_COSINE
    ):
        return False
    if surface_type == SurfaceType.PLANE:
        return True
    offset = subtract_vectors(get_origin(first), get_origin(second))
    if surface_type in (SurfaceType.CYLINDER, SurfaceType.CONE):
        offset = remove_component(offset, get_axis(first))
    if compute_length(offset) > _LENGTH_TOLERANCE:
        return False
    if surface_type == SurfaceType.CONE:
        return abs(first[HALF_ANGLE] - cosine * second[HALF_ANGLE]) <= _ANGLE_TOLERANCE
    return (
        max(abs(first[RADIUS] - second[RADIUS]), abs(first[MINOR_RADIUS] - second[MINOR_RADIUS])) <= _LENGTH_TOLERANCE
    )
