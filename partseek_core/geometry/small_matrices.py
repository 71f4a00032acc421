"""Linear algebra on matrices of a few rows, for numba kernels. At that size a LAPACK call costs more than the work."""

import numba
import numpy as np

_JACOBI_SWEEP_COUNT = 6

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


@_kernel
def solve_least_squares(rows: np.ndarray, damping: float) -> np.ndarray:
    """Return x (k,) that minimises `|A x - b|² + damping * n * |x|²`, where `rows` (n, k + 1) is A beside b."""
    size = rows.shape[1] - 1
    system = np.empty((size, size + 1))  # the upper triangle of the normal equations
    for i in range(size):
        # Three sums at a time stay in registers, and hide the latency of each other's additions.
        for j in range(i, size + 1, 3):
            first, second, third = np.uint32(j), np.uint32(min(j + 1, size)), np.uint32(min(j + 2, size))
            first_sum = second_sum = third_sum = 0.0
            for row in range(len(rows)):
                value = rows[row, i]
                first_sum += value * rows[row, first]
                second_sum += value * rows[row, second]
                third_sum += value * rows[row, third]
            system[i, first], system[i, second], system[i, third] = first_sum, second_sum, third_sum
    for i in range(size):
        system[i, i] += damping * len(rows)
        for j in range(i + 1, size):
            factor = system[i, j] / system[i, i]
            for k in range(j, size + 1):
                system[j, k] -= factor * system[i, k]
    solution = np.empty(size)
    for i in range(size - 1, -1, -1):
        value = system[i, size]
        for j in range(i + 1, size):
            value -= system[i, j] * solution[j]
        solution[i] = value / system[i, i]
    return solution


@_kernel
def compute_principal_axes(vectors: np.ndarray) -> np.ndarray:
    """Return as rows (3, 3) the eigenvectors of `vectors.T @ vectors`, by ascending eigenvalue."""
    matrix = np.zeros((3, 3))
    axes = np.zeros((3, 3))
    for i in range(3):
        axes[i, i] = 1
        for j in range(3):
            for row in range(len(vectors)):
                matrix[i, j] += vectors[row, i] * vectors[row, j]
    for step in range(3 * _JACOBI_SWEEP_COUNT):
        p = step % 3
        q = (step + 1) % 3
        # This rotation clears the element (p, q), and leaves the smaller eigenvalue at the lower index.
        p, q = min(p, q), max(p, q)
        angle = np.arctan2(2 * matrix[p, q], matrix[q, q] - matrix[p, p]) / 2
        cosine = np.cos(angle)
        sine = np.sin(angle)
        for k in range(3):
            matrix[p, k], matrix[q, k] = _rotate_pair(matrix[p, k], matrix[q, k], cosine, sine)
            axes[p, k], axes[q, k] = _rotate_pair(axes[p, k], axes[q, k], cosine, sine)
        for k in range(3):
            matrix[k, p], matrix[k, q] = _rotate_pair(matrix[k, p], matrix[k, q], cosine, sine)
    return axes


@_kernel
def _rotate_pair(x: float, y: float, cosine: float, sine: float) -> tuple[float, float]:
    return cosine * x - sine * y, sine * x + cosine * y
