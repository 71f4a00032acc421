"""Outward winding of a welded mesh."""

import numba
import numpy as np

from partseek_core.geometry.half_edges import find_twin_half_edges
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.vector3 import (
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
    subtract_vectors,
)
from partseek_core.geometry.volume import compute_winding_signs

# The normals of a closed surface cancel. It counts as closed if their sum is at most this fraction of its area.
_MAX_OPEN_AREA_FRACTION = 0.005
_MAX_ENCLOSING_SHELLS = 64  # only the largest shells are tested for containing a void


def orient_outwards(mesh: Mesh) -> tuple[Mesh, np.ndarray]:
    """Return `mesh` with its normals pointing away from the material, and the twins of its half-edges.

    An open surface has no outside, so it keeps the winding of most of its area. The triangles keep their order.
    """
    twins = find_twin_half_edges(mesh.faces)
    signs, shells = compute_winding_signs(mesh.vertices, mesh.faces, twins)
    is_reversed = signs * _find_shell_signs(mesh.vertices, mesh.faces, twins, signs, shells)[shells] < 0
    if not is_reversed.any():
        return mesh, twins
    faces = np.where(is_reversed[:, None], mesh.faces[:, ::-1], mesh.faces)
    return Mesh(mesh.vertices, faces), find_twin_half_edges(faces)


@numba.njit(cache=True, nogil=True)
def _find_shell_signs(
    vertices: np.ndarray, faces: np.ndarray, twins: np.ndarray, signs: np.ndarray, shells: np.ndarray
) -> np.ndarray:
    """Return -1 for each shell that is inside out, and 1 for the others."""
    shell_count = shells.max() + 1
    volumes = np.zeros(shell_count)
    is_watertight = np.ones(shell_count, np.bool_)
    minima = np.full((shell_count, 3), np.inf)
    maxima = np.full((shell_count, 3), -np.inf)
    normal_sum = np.zeros(3)
    area = 0.0
    origin = get_vector(vertices, faces[0, 0])
    for face in range(len(faces)):
        shell = shells[face]
        a, b, c = get_triangle(vertices, faces, face)
        normal = compute_normal(a, b, c)
        area += compute_length(normal)
        volumes[shell] += signs[face] * compute_dot(normal, subtract_vectors(a, origin))
        for i in range(3):
            normal_sum[i] += signs[face] * normal[i]
            minima[shell, i] = min(minima[shell, i], a[i], b[i], c[i])
            maxima[shell, i] = max(maxima[shell, i], a[i], b[i], c[i])
            if twins[3 * face + i] < 0:
                is_watertight[shell] = False

    shell_signs = np.ones(shell_count, np.int8)
    is_closed = compute_length((normal_sum[0], normal_sum[1], normal_sum[2])) <= _MAX_OPEN_AREA_FRACTION * area
    if is_closed and volumes.sum() < 0:
        shell_signs[:] = -1
    large_shells = np.argsort(-np.abs(volumes))[:_MAX_ENCLOSING_SHELLS]
    for shell in range(shell_count):
        if not is_watertight[shell] or shell_signs[shell] * volumes[shell] >= 0:
            continue
        is_void = False
        for other in large_shells:
            is_inside = True
            for i in range(3):
                is_inside &= minima[other, i] < minima[shell, i] and maxima[shell, i] < maxima[other, i]
            is_void |= is_inside
        if not is_void:
            shell_signs[shell] = -shell_signs[shell]
    return shell_signs
