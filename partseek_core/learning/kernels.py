"""The kernel functions of the ensemble's SVMs: the similarity of two parts in each feature column."""

import numpy as np

from partseek_core.imaging.shape_descriptors import SHAPE_DESCRIPTOR_NAMES
from partseek_core.learning.cosine_similarity import compute_cosines
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors

SYNTHETIC_VIEWS_COLUMN = "synthetic"
ENSEMBLE_COLUMNS = (*SHAPE_DESCRIPTOR_NAMES, SYNTHETIC_VIEWS_COLUMN)

# Each kernel is exp(-gamma * dissimilarity).
_DESCRIPTOR_GAMMA = 2
_SYNTHETIC_VIEW_GAMMA = 5.0
_SKETCH_GAMMA = 10.0
_MAX_UNSPLIT_PART_COUNT = 256
_CHUNK_PART_COUNT = 32  # small enough for a chunk's dot products to stay in the CPU cache


def compute_kernel(column: str, features: np.ndarray, support: np.ndarray) -> np.ndarray:
    """Return the (n, m) kernel between (n, views, width) `features` and (m, views, width) `support` of `column`."""
    if column == SYNTHETIC_VIEWS_COLUMN:
        return convert_to_kernel(compute_set_similarities(features, support))
    return DescriptorKernel(column, support).compute_rows(features)


class DescriptorKernel:
    """The kernel of the shape descriptor `column` with a fixed (m, views, width) `support`."""

    def __init__(self, column: str, support: np.ndarray) -> None:
        gamma = np.float32(_DESCRIPTOR_GAMMA / compute_spread(column, support))
        vectors = _flatten_descriptors(support)
        # Centring keeps the rounding error small beside the distances, even if all parts are alike.
        self._centre = vectors.mean(axis=0)
        vectors -= self._centre
        squared_norms, ones = _append_norms(vectors)[:, -2:].T
        # -gamma * |x - y|² is one product, of (x, |x|², 1) with these rows.
        self._factors = -gamma * np.column_stack([-2 * vectors, ones, squared_norms])

    def compute_rows(self, features: np.ndarray) -> np.ndarray:
        """Return the (n, m) kernel for (n, views, width) `features`."""
        exponents = _append_norms(_flatten_descriptors(features) - self._centre) @ self._factors.T
        return np.exp(exponents, out=exponents)


def convert_to_kernel(similarities: np.ndarray) -> np.ndarray:
    """Return the kernel values of the synthetic views, given their set `similarities`."""
    return np.exp(_SYNTHETIC_VIEW_GAMMA * (similarities - 1))


def compute_sketch_kernel(embeddings: np.ndarray, support: np.ndarray) -> np.ndarray:
    """Return the (1, m) kernel between (sketches, orientations, width) `embeddings` and (m, views, width) `support`.

    A sketch is less similar to any part than parts are to each other, so the similarities are shifted to give the
    best match a kernel value of 1.
    """
    cosines = compute_cosines(quantise_vectors(embeddings), support, np.arange(len(support)))
    similarities = cosines.max(axis=2).mean(axis=0)
    return np.exp(_SKETCH_GAMMA * (similarities - similarities.max()))[None]


def compute_spread(column: str, support: np.ndarray) -> float:
    """Return the mean squared distance between the parts of `support`, which normalises distances in `column`."""
    if column == SYNTHETIC_VIEWS_COLUMN:
        return 1.0
    total_variance = float(_flatten_descriptors(support).var(axis=0).sum())
    return max(2 * total_variance, 1e-9)


def compute_set_similarities(parts: np.ndarray, other_parts: np.ndarray) -> np.ndarray:
    """Return the (n, m) similarities between (n, views, width) `parts` and (m, views, width) `other_parts`.

    Each view's highest cosine with a view of the other part is averaged over the views, then over both directions.
    """
    if parts is other_parts and len(parts) > _MAX_UNSPLIT_PART_COUNT:  # the matrix is symmetric
        first, second = np.array_split(parts, 2)
        between = compute_set_similarities(first, second)
        return np.block(
            [[compute_set_similarities(first, first), between], [between.T, compute_set_similarities(second, second)]]
        )
    width = other_parts.shape[2]
    other_views = normalise_vectors(other_parts).transpose(1, 0, 2).reshape(-1, width)
    similarities = []
    for start in range(0, len(parts), _CHUNK_PART_COUNT):
        chunk = normalise_vectors(parts[start : start + _CHUNK_PART_COUNT])
        cosines = (chunk.reshape(-1, width) @ other_views.T).reshape(*chunk.shape[:2], -1, len(other_parts))
        similarities.append(average_best_cosines(cosines))
    return np.concatenate(similarities)


def average_best_cosines(cosines: np.ndarray) -> np.ndarray:
    """Reduce (parts, views, other views, other parts) `cosines` to set similarities (parts, other parts)."""
    return (cosines.max(axis=1).mean(axis=1) + cosines.max(axis=2).mean(axis=1)) / 2


def _append_norms(vectors: np.ndarray) -> np.ndarray:
    """Return `vectors` (n, d) with two more columns: the squared norm, and 1."""
    return np.column_stack([vectors, np.square(vectors).sum(axis=1), np.ones(len(vectors), np.float32)])


def _flatten_descriptors(descriptors: np.ndarray) -> np.ndarray:
    """Return one vector per part. The square root keeps a few large entries from dominating the many small ones."""
    return np.sqrt(descriptors.reshape(len(descriptors), -1).astype(np.float32))
