"""Landmarks: the patches of a surface, described in a way that does not depend on its tessellation.

A patch is a connected set of triangles on one surface. The two halves of a bore are one patch, and so is a smooth
region that has no analytic surface.
"""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.surfaces import AXIS, SurfaceType
from partseek_core.geometry.vector3 import (
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
)
from partseek_core.matching.envelope import ERROR_ABOVE, ERROR_BELOW, MAX_CURVE_ANGLE, Envelope
from partseek_core.matching.projection import TINY, project_onto_surface

_MAX_SURFACE_DIFFERENCE_MM = 1e-3  # between two faces that lie on one surface
_MIN_SMOOTH_COSINE = float(np.cos(MAX_CURVE_ANGLE))
_FREEFORM = int(SurfaceType.FREEFORM)
_PLANE = int(SurfaceType.PLANE)
_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class Landmarks(NamedTuple):
    """The p patches of an envelope with m triangles, by decreasing area.

    Attributes:
        centres: (p, 3) centroids.
        directions: (p, 3) unit vectors of arbitrary sign: the normal of a plane, or the axis of a curved patch.
        sizes: (p, 2) the square root of the area, and the RMS distance from the centroid.
        triangles: (p,) the index of each patch's largest triangle.
        triangle_patches: (m,) the index of each triangle's patch.
    """

    centres: np.ndarray
    directions: np.ndarray
    sizes: np.ndarray
    triangles: np.ndarray
    triangle_patches: np.ndarray


def find_landmarks(envelope: Envelope) -> Landmarks:
    """Return the landmarks of `envelope`."""
    labels, patch_count = _label_patches(envelope)
    areas, centres, spreads, normal_moments, triangles = _integrate_patches(envelope, labels, patch_count)
    eigenvalues, eigenvectors = np.linalg.eigh(normal_moments)
    is_largest_distinct = eigenvalues[:, 2] - eigenvalues[:, 1] > eigenvalues[:, 1] - eigenvalues[:, 0]
    directions = np.where(is_largest_distinct[:, None], eigenvectors[:, :, 2], eigenvectors[:, :, 0])

    faces = envelope.faces[triangles]
    has_axis = (envelope.curved_faces[triangles] >= 0) & (envelope.types[faces] != SurfaceType.SPHERE)
    directions[has_axis] = envelope.parameters[faces[has_axis], AXIS]
    order = np.argsort(-areas, kind="stable")
    sizes = np.column_stack([np.sqrt(areas), spreads])
    return Landmarks(centres[order], directions[order], sizes[order], triangles[order], np.argsort(order)[labels])


@_kernel
def _label_patches(envelope: Envelope) -> tuple[np.ndarray, int]:
    labels = np.full(len(envelope.triangles), -1, np.int32)
    stack = np.empty(len(labels), np.int64)
    patch_count = 0
    for seed in range(len(labels)):
        if labels[seed] >= 0:
            continue
        labels[seed] = patch_count
        stack[0] = seed
        stack_size = 1
        while stack_size:
            stack_size -= 1
            index = stack[stack_size]
            for half_edge in range(3 * index, 3 * index + 3):
                neighbour = np.int64(envelope.twins[half_edge] // 3)
                if neighbour < 0 or labels[neighbour] >= 0:
                    continue
                face = envelope.faces[index]
                is_same_face = face == envelope.faces[neighbour] and envelope.types[face] != _FREEFORM
                if is_same_face or _is_continuation(envelope, index, neighbour):
                    labels[neighbour] = patch_count
                    stack[stack_size] = neighbour
                    stack_size += 1
        patch_count += 1
    return labels, patch_count


@_kernel
def _is_continuation(envelope: Envelope, first: int, second: int) -> bool:
    """Return whether two adjacent triangles lie on one analytic surface, or on one smooth region without any."""
    bounds, types, parameters = envelope.bounds, envelope.types, envelope.parameters
    first_face, second_face = envelope.faces[first], envelope.faces[second]
    if abs(compute_dot(get_vector(bounds, first), get_vector(bounds, second))) < _MIN_SMOOTH_COSINE:
        return envelope.is_exact and first_face == second_face
    is_freeform = True
    for index in (first, second):
        face_type = types[envelope.faces[index]]
        is_facet = face_type == _PLANE and bounds[index, ERROR_BELOW] + bounds[index, ERROR_ABOVE] > 0
        is_freeform &= face_type == _FREEFORM or is_facet
    if is_freeform or types[first_face] != types[second_face]:
        return is_freeform
    for index, face in ((first, second_face), (second, first_face)):
        for corner in get_triangle(envelope.vertices, envelope.triangles, index):
            if abs(project_onto_surface(corner, types, parameters, face)[0]) > _MAX_SURFACE_DIFFERENCE_MM:
                return False
    return True


@_kernel
def _integrate_patches(
    envelope: Envelope, labels: np.ndarray, patch_count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return each patch's area, centroid, RMS spread, second moment of the normals, and largest triangle."""
    areas = np.zeros(patch_count)
    centres = np.zeros((patch_count, 3))
    spreads = np.zeros(patch_count)
    normal_moments = np.zeros((patch_count, 3, 3))
    largest_areas = np.zeros(patch_count)
    largest_triangles = np.zeros(patch_count, np.int64)
    for index, patch in enumerate(labels):
        a, b, c = get_triangle(envelope.vertices, envelope.triangles, index)
        area = compute_length(compute_normal(a, b, c)) / 2 + TINY
        areas[patch] += area
        for i in range(3):
            corner_sum = a[i] + b[i] + c[i]
            centres[patch, i] += area * corner_sum / 3
            spreads[patch] += area * (a[i] ** 2 + b[i] ** 2 + c[i] ** 2 + corner_sum**2) / 12
            for j in range(3):
                normal_moments[patch, i, j] += area * envelope.bounds[index, i] * envelope.bounds[index, j]
        if area > largest_areas[patch]:
            largest_areas[patch] = area
            largest_triangles[patch] = index
    for patch in range(patch_count):
        for i in range(3):
            centres[patch, i] /= areas[patch]
        centre = get_vector(centres, patch)
        spreads[patch] = np.sqrt(max(spreads[patch] / areas[patch] - compute_dot(centre, centre), TINY))
    return areas, centres, spreads, normal_moments, largest_triangles
