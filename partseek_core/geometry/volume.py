"""The volume that a mesh encloses, even if its faces are wound inconsistently."""

import numba
import numpy as np

from partseek_core.geometry.vector3 import add_vectors, compute_length, compute_normal, get_triangle

_MAX_FLUX_ERROR = 0.005  # fraction of the volume; a surface whose cracks cause less error counts as closed
_ROUNDING_MARGIN = 1e-9  # stops rounding noise from passing as the volume of a flat surface


def compute_enclosed_volume(vertices: np.ndarray, faces: np.ndarray, twins: np.ndarray) -> float:
    """Return the volume of a welded mesh, or NaN if its surface is open.

    The mesh must be centred on the origin and of about unit size. `twins` is from `find_twin_half_edges`.

    By the divergence theorem, the flux of coordinate i along axis j through a closed surface is the volume if
    i == j, and zero otherwise. Testing that does not require watertight edges, which CAD exports seldom have.
    """
    signs, _ = compute_winding_signs(vertices, faces, twins)
    flux = _integrate_flux(vertices, faces, signs)
    volume = np.trace(flux) / 3
    flux_error = np.abs(flux - volume * np.eye(4, 3)).max()
    is_closed = flux_error < _MAX_FLUX_ERROR * abs(volume) - _ROUNDING_MARGIN
    return abs(float(volume)) if is_closed else np.nan


@numba.njit(cache=True, nogil=True, fastmath=True)
def compute_winding_signs(vertices: np.ndarray, faces: np.ndarray, twins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each face's sign, and the index of its connected shell.

    The sign is 1 if the face is wound like most of the area of its shell, and -1 otherwise.
    """
    shells = np.empty(len(faces), np.int32)
    shell_count = 0
    signs = np.zeros(len(faces), np.int8)  # 0 until the breadth-first search reaches the face
    queue = np.empty(len(faces), np.int32)
    tail = 0
    for seed_face in range(len(faces)):
        if signs[seed_face]:
            continue
        shell_start = head = tail
        signs[seed_face] = 1
        queue[tail] = seed_face
        tail += 1
        signed_area = 0.0
        while head < tail:
            face = queue[head]
            head += 1
            shells[face] = shell_count
            a, b, c = get_triangle(vertices, faces, face)
            signed_area += signs[face] * compute_length(compute_normal(a, b, c))
            for corner in range(3):
                twin = twins[3 * face + corner]
                neighbour = twin // 3
                if twin >= 0 and not signs[neighbour]:
                    # Consistently wound faces traverse their shared edge in opposite directions.
                    is_flipped = faces[face, corner] == faces[neighbour, twin % 3]
                    signs[neighbour] = -signs[face] if is_flipped else signs[face]
                    queue[tail] = neighbour
                    tail += 1
        if signed_area < 0:
            for face in queue[shell_start:tail]:
                signs[face] = -signs[face]
        shell_count += 1
    return signs, shells


@numba.njit(cache=True, nogil=True, fastmath=True)
def _integrate_flux(vertices: np.ndarray, faces: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Return the (4, 3) surface integrals of x, y, z and 1, each multiplied by the unit normal."""
    flux = np.zeros((4, 3))
    for face in range(len(faces)):
        a, b, c = get_triangle(vertices, faces, face)
        normal = compute_normal(a, b, c)
        corner_sum = add_vectors(add_vectors(a, b), c)
        for j in range(3):
            flux[3, j] += signs[face] * normal[j] / 2
            for i in range(3):
                flux[i, j] += signs[face] * corner_sum[i] * normal[j] / 6
    return flux
