"""3D vector arithmetic for numba kernels. Vectors are tuples, which unlike small arrays need no allocation."""

import numba
import numpy as np

type Vector3 = tuple[float, float, float]
type Triangle = tuple[Vector3, Vector3, Vector3]

_kernel = numba.njit(cache=True, nogil=True)


@_kernel
def get_vector(array: np.ndarray, row: int) -> Vector3:
    """Return the first three columns of `array[row]`, in double precision."""
    return np.float64(array[row, 0]), np.float64(array[row, 1]), np.float64(array[row, 2])


@_kernel
def get_triangle(vertices: np.ndarray, faces: np.ndarray, face: int) -> Triangle:
    """Return the three corners of the face with index `face`."""
    return (
        get_vector(vertices, faces[face, 0]),
        get_vector(vertices, faces[face, 1]),
        get_vector(vertices, faces[face, 2]),
    )


@_kernel
def add_vectors(u: Vector3, v: Vector3) -> Vector3:
    """Return `u + v`."""
    return u[0] + v[0], u[1] + v[1], u[2] + v[2]


@_kernel
def subtract_vectors(u: Vector3, v: Vector3) -> Vector3:
    """Return `u - v`."""
    return u[0] - v[0], u[1] - v[1], u[2] - v[2]


@_kernel
def scale_vector(u: Vector3, factor: float) -> Vector3:
    """Return `u * factor`."""
    return u[0] * factor, u[1] * factor, u[2] * factor


@_kernel
def compute_dot(u: Vector3, v: Vector3) -> float:
    """Return the dot product of `u` and `v`."""
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]


@_kernel
def compute_cross(u: Vector3, v: Vector3) -> Vector3:
    """Return the cross product of `u` and `v`."""
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


@_kernel
def compute_length(u: Vector3) -> float:
    """Return the Euclidean length of `u`."""
    return np.sqrt(compute_dot(u, u))


@_kernel
def compute_normal(a: Vector3, b: Vector3, c: Vector3) -> Vector3:
    """Return the normal of the triangle `a`, `b`, `c`. Its length is twice the triangle's area."""
    return compute_cross(subtract_vectors(b, a), subtract_vectors(c, a))


@_kernel
def normalise_vector(u: Vector3) -> Vector3:
    """Return `u` at unit length. A zero vector stays zero."""
    return scale_vector(u, 1 / max(compute_length(u), 1e-150))


@_kernel
def remove_component(u: Vector3, axis: Vector3) -> Vector3:
    """Return the part of `u` that is perpendicular to the unit vector `axis`."""
    return subtract_vectors(u, scale_vector(axis, compute_dot(u, axis)))


@_kernel
def compute_perpendiculars(axis: Vector3) -> tuple[Vector3, Vector3]:
    """Return two unit vectors that form a right-handed basis with the unit vector `axis`."""
    reference = (1.0, 0.0, 0.0) if abs(axis[0]) < 0.8 else (0.0, 1.0, 0.0)
    first = normalise_vector(remove_component(reference, axis))
    return first, compute_cross(axis, first)


@_kernel
def set_vector(array: np.ndarray, row: int, u: Vector3) -> None:
    """Write `u` to the first three columns of `array[row]`."""
    array[row, 0], array[row, 1], array[row, 2] = u
