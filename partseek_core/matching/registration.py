"""Registration of samples to an envelope, by a robust point-to-plane iterative closest point (ICP) method.

Transforms are (4, 4) similarity matrices that map column vectors.
"""

import math

import numba
import numpy as np

from partseek_core.geometry.vector3 import compute_cross, compute_dot, get_vector, subtract_vectors
from partseek_core.matching.distance import (
    CENTRE_OFFSET,
    NOISE,
    POSITION,
    measure_distances,
    sample_envelope,
)
from partseek_core.matching.envelope import Envelope

_MAX_ITERATIONS = 14
_INITIAL_QUANTILE = 0.8  # of the residuals; it is the first scale of the weights
_SCALE_DECAY = 0.3  # per iteration
_RELATIVE_DAMPING = 1e-7  # per unit of total sample weight
_PARAMETER_COUNT = 7
_DAMPING_MATRIX = _RELATIVE_DAMPING * np.eye(_PARAMETER_COUNT)
_GOLDEN_RATIO = (1 + 5**0.5) / 2


def compute_scale(transform: np.ndarray) -> float:
    """Return the scale factor of `transform`."""
    return float(np.sqrt(transform[0, :3] @ transform[0, :3]))


def transform_points(transform: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return the transformed `points` (..., 3)."""
    return points @ transform[:3, :3].T + transform[:3, 3]


@numba.njit(cache=True, nogil=True)
def transform_samples(transform: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """Return a transformed copy of `samples` (k, 11)."""
    result = np.empty_like(samples)
    _fill_transformed_samples(transform, samples, result)
    return result


@numba.njit(cache=True, nogil=True)
def _fill_transformed_samples(transform: np.ndarray, samples: np.ndarray, result: np.ndarray) -> None:
    scale = np.sqrt(transform[0, 0] ** 2 + transform[0, 1] ** 2 + transform[0, 2] ** 2)
    for row in range(len(samples)):
        for axis in range(3):
            position, normal = transform[axis, 3], 0.0
            for column in range(3):
                position += transform[axis, column] * samples[row, column]
                normal += transform[axis, column] * samples[row, 3 + column]
            result[row, axis] = position
            result[row, 3 + axis] = normal / scale
        for column in range(CENTRE_OFFSET, samples.shape[1]):
            result[row, column] = samples[row, column] * scale


@numba.njit(cache=True, nogil=True)
def transform_sample_copies(transforms: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """Return the (t, k, 11) copies of `samples` (k, 11) under each of `transforms` (t, 4, 4)."""
    copies = np.empty((len(transforms), *samples.shape))
    for index in range(len(transforms)):
        _fill_transformed_samples(transforms[index], samples, copies[index])
    return copies


def refine_transform(
    samples: np.ndarray,
    target: Envelope,
    transform: np.ndarray,
    *,
    radius: float,
    precision: float,
    fit_scale: bool,
    reuses_matches: bool,
) -> np.ndarray:
    """Improve `transform` so that it maps as many as possible of `samples` (k, 11) exactly onto `target`.

    The scale of the Cauchy weights shrinks to `precision`, so faces that differ between the parts lose their
    influence, rather than share their deviation with the unchanged faces as they would under least squares.

    Args:
        samples: Samples of the source part.
        target: An envelope that is centred on the origin.
        transform: The initial transform.
        radius: The RMS radius of `target`.
        precision: The residual that counts as zero.
        fit_scale: Whether the scale may change.
        reuses_matches: Whether each sample's search starts at its previous match. That is over twice as fast, but keeps
            a match among equally near triangles, which can move the closest alignment of parts that differ.
    """
    residual_scale = 0.0
    start_triangles = np.empty(0, np.int64)
    for iteration in range(_MAX_ITERATIONS):
        moved = transform_samples(transform, samples)
        distances, triangles = measure_distances(
            target, moved, resolution=precision, normal_penalty=radius, start_triangles=start_triangles
        )
        if distances.max() <= precision:
            break
        if reuses_matches:
            start_triangles = triangles
        matches = sample_envelope(target, triangles, np.ascontiguousarray(moved[:, POSITION]))
        jacobian, residuals, noise, factors = _linearise_residuals(moved, matches, radius, fit_scale)
        if iteration == 0:
            rank = int(_INITIAL_QUANTILE * len(residuals))
            residual_scale = np.partition((np.abs(residuals) - noise).clip(0), rank)[rank]
        residual_scale = max(residual_scale * _SCALE_DECAY, precision)
        weights = factors / ((residual_scale + noise) ** 2 + residuals**2)

        # Damping is needed because some motions are unconstrained: a round part can rotate, and a sheet can slide.
        weighted = jacobian.T * weights
        hessian = weighted @ jacobian + _DAMPING_MATRIX * weights.sum()
        update = np.linalg.solve(hessian, -(weighted @ residuals))
        transform = _create_increment(update, radius) @ transform
        if residual_scale == precision and np.abs(jacobian @ update).max() < precision / 4:
            break
    return transform


@numba.njit(cache=True, nogil=True)
def _linearise_residuals(
    samples: np.ndarray, matches: np.ndarray, radius: float, fit_scale: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Compare `samples` (k, 11) with the tangent planes of their `matches` (k, 11).

    Returns the (k, 7) derivatives of the residuals by rotation vector (3), translation (3) and log scale, and then the
    residuals, their expected noise and a factor of their weights, each (k,).
    """
    jacobian = np.zeros((len(samples), _PARAMETER_COUNT))
    residuals, noise, factors = np.empty(len(samples)), np.empty(len(samples)), np.empty(len(samples))
    for row in range(len(samples)):
        point, normal = get_vector(samples, row), (matches[row, 3], matches[row, 4], matches[row, 5])
        by_rotation = compute_cross(point, normal)
        for axis in range(3):
            jacobian[row, axis], jacobian[row, 3 + axis] = by_rotation[axis] / radius, normal[axis]
        if fit_scale:
            jacobian[row, 6] = compute_dot(point, normal) / radius
        residuals[row] = compute_dot(subtract_vectors(point, get_vector(matches, row)), normal)
        noise[row] = samples[row, NOISE] + matches[row, NOISE]
        # A sample of a face that the target lacks is matched to an unrelated face.
        agreement = compute_dot(normal, (samples[row, 3], samples[row, 4], samples[row, 5])) ** 8 + _RELATIVE_DAMPING
        # Unequal weights break the tie between the two ends of a lengthened part.
        factors[row] = agreement * (0.5 + row * _GOLDEN_RATIO % 1)
    return jacobian, residuals, noise, factors


def _create_increment(update: np.ndarray, radius: float) -> np.ndarray:
    """Return the transform for a solution (7,) of the linearised problem, by the Cayley formula."""
    x, y, z = (update[:3] / (2 * radius)).tolist()
    *translation, scale_residual = update[3:].tolist()
    factor = math.exp(min(max(scale_residual / radius, -1), 1)) / (1 + x * x + y * y + z * z)
    increment = factor * np.array(
        [
            [1 + x * x - y * y - z * z, 2 * (x * y - z), 2 * (x * z + y), 0],
            [2 * (x * y + z), 1 - x * x + y * y - z * z, 2 * (y * z - x), 0],
            [2 * (x * z - y), 2 * (y * z + x), 1 - x * x - y * y + z * z, 0],
            [0, 0, 0, 0],
        ]
    )
    increment[:, 3] = [*translation, 1]
    return increment
