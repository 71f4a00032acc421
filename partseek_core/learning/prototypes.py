"""A shard's prototypes: a vector quantisation codebook of its view embeddings.

A sketch is compared with the prototypes once. A part's approximate score then costs one table lookup per view.
"""

from collections.abc import Callable, Iterable

import numpy as np

from partseek_core.learning.cosine_similarity import find_best_orientations
from partseek_core.learning.kmeans import refine_centres, sum_clusters
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors

_MAX_PROTOTYPE_COUNT = 4096
_PARTS_PER_PROTOTYPE = 16
_SAMPLES_PER_PROTOTYPE = 32
_ITERATION_COUNT = 4


def fit_prototypes(iter_chunks: Callable[[], Iterable[np.ndarray]], part_count: int) -> dict[str, np.ndarray]:
    """Fit prototypes by spherical k-means on a sample of views, and assign every view to its nearest prototype.

    Args:
        iter_chunks: Returns the shard's int8 embeddings in (parts, views, width) chunks. It is called twice.
        part_count: The total number of parts in the chunks.

    Returns:
        `prototypes`, the (prototypes, width) int8 codebook, and `nearest`, (part_count, views) indices into it.
    """
    prototype_count = min(part_count // _PARTS_PER_PROTOTYPE + 1, _MAX_PROTOTYPE_COUNT)
    sample = _sample_views(iter_chunks(), part_count, prototype_count * _SAMPLES_PER_PROTOTYPE)
    centres = sample[:prototype_count]
    for _ in range(_ITERATION_COUNT):
        centres = normalise_vectors(
            refine_centres(centres, lambda current: [sum_clusters(sample, current)], max_iterations=1)
        )
    prototypes = quantise_vectors(centres)
    nearest = [_find_nearest_prototypes(prototypes, chunk) for chunk in iter_chunks()]
    return {"prototypes": prototypes, "nearest": np.concatenate(nearest)}


def _sample_views(chunks: Iterable[np.ndarray], part_count: int, sample_size: int) -> np.ndarray:
    """Return about `sample_size` unit embeddings in random order, drawn from each chunk in proportion to its size."""
    rng = np.random.default_rng(0)
    samples = [
        rng.choice(chunk.reshape(-1, chunk.shape[2]), sample_size * len(chunk) // part_count + 1, replace=False)
        for chunk in chunks
    ]
    return normalise_vectors(rng.permutation(np.concatenate(samples)))


def _find_nearest_prototypes(prototypes: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
    # With the prototypes as the orientations of one query image, the best orientation is the nearest prototype.
    _, prototype_indices = find_best_orientations(prototypes[None], embeddings, np.arange(len(embeddings)))
    return prototype_indices[0]
