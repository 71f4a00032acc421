"""Reranking by diffusion, in which similar candidates share their scores."""

import numpy as np

from partseek_core.learning.cosine_similarity import compute_cosines

_NEIGHBOUR_COUNT = 6
_NEIGHBOUR_WEIGHT = 0.85
_TEMPERATURE = 0.1
_EXACT_MATCH_MARGIN = 0.15  # within this distance of a score of 1, the neighbours' weight falls linearly to zero
_ITERATION_COUNT = 6


def diffuse_scores(scores: np.ndarray, synthetic_views: np.ndarray) -> np.ndarray:
    """Return new scores for candidates with descending `scores` and int8 `synthetic_views` (candidates, views, 160).

    No score falls below the last one, so the candidates that follow these stay behind them.
    """
    if len(scores) <= 2 * _NEIGHBOUR_COUNT:
        return scores
    weights = _compute_weights(_compute_similarities(synthetic_views))
    weights *= np.clip((1 - scores) / _EXACT_MATCH_MARGIN, 0, 1)[:, None]
    initial = np.minimum(scores, scores[1])  # the best part's lead over the second is not shared
    return scores + _propagate_values(initial, weights) - initial


def smooth_values(values: np.ndarray, similarities: np.ndarray) -> np.ndarray:
    """Move each of `values` (n,) towards those of its nearest neighbours by the symmetric `similarities` (n, n)."""
    if len(values) <= 2 * _NEIGHBOUR_COUNT:
        return values
    return _propagate_values(values, _compute_weights(similarities))


def _propagate_values(initial: np.ndarray, weights: np.ndarray) -> np.ndarray:
    diffused = initial
    for _ in range(_ITERATION_COUNT):
        diffused = initial + weights @ diffused - weights.sum(axis=1) * initial
    return diffused


def _compute_similarities(synthetic_views: np.ndarray) -> np.ndarray:
    count, view_count, width = synthetic_views.shape
    # The candidates vary fastest in memory, because NumPy is slow to reduce a short innermost axis.
    views = synthetic_views.swapaxes(0, 1).reshape(1, -1, width)
    directed = compute_cosines(synthetic_views, views, np.arange(1)).reshape(count, view_count, count).mean(axis=1)
    return (directed + directed.T) / 2


def _compute_weights(similarities: np.ndarray) -> np.ndarray:
    """Return the weights (candidates, candidates) of the nearest-neighbour graph. Each row sums to less than 1."""
    similarities = similarities - 2 * np.eye(len(similarities))  # no part is its own neighbour
    is_neighbour = similarities >= np.sort(similarities, axis=1)[:, [-_NEIGHBOUR_COUNT]]
    affinities = np.where(is_neighbour, np.exp((similarities - 1) / _TEMPERATURE), 0)
    affinities = (affinities + affinities.T) / 2
    degrees = affinities.sum(axis=1)
    # The median keeps weak affinities weak, so a part that resembles no other keeps its score.
    return _NEIGHBOUR_WEIGHT * affinities / (degrees + np.median(degrees) / 2)[:, None]
