"""Normalisation, int8 quantisation and distances of feature vectors."""

import numpy as np

_EPSILON = 1e-20  # keeps a zero vector at zero, instead of dividing by zero
_INT8_MAX = 127


def normalise_vectors(vectors: np.ndarray) -> np.ndarray:
    """Return `vectors` (..., d) scaled to unit length, as float32.

    This also decodes the output of `quantise_vectors`.
    """
    floats = vectors.astype(np.float32, copy=False)
    lengths = np.sqrt(np.einsum("...i,...i->...", floats, floats) + np.float32(_EPSILON))
    return floats / lengths[..., None]


def quantise_vectors(vectors: np.ndarray) -> np.ndarray:
    """Return `vectors` (..., d) as int8, each scaled to use the full range, so only its direction is preserved."""
    scales = _INT8_MAX / (np.abs(vectors).max(axis=-1, keepdims=True) + _EPSILON)
    return np.rint(vectors * scales).astype(np.int8)


def compute_squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return the (n, k) squared Euclidean distances between `points` (n, d) and `centres` (k, d)."""
    point_norms = (points * points).sum(axis=1)
    centre_norms = (centres * centres).sum(axis=1)
    return np.maximum(point_norms[:, None] + centre_norms - 2 * (points @ centres.T), 0)


def compute_softmax(logits: np.ndarray) -> np.ndarray:
    """Return the probabilities that `logits` give along their last axis. SciPy's function is slow to import."""
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)
