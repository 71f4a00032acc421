"""The numerical kernels of the ranking methods, against their plain definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from partseek_core.learning.cosine_similarity import compute_cosines
from partseek_core.learning.vocabulary import count_words
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors
from partseek_query.ranking.bag_of_features import SMOOTHING, compute_divergences
from partseek_query.ranking.diffusion import diffuse_scores

SEEDS = st.integers(0, 1000)


def diffuse_random_scores(seed):
    """Return descending scores that start with an exact match, and the same scores after diffusion."""
    rng = np.random.default_rng(seed)
    scores = np.r_[1, np.sort(rng.uniform(0.2, 0.99, 39))[::-1]]
    return scores, diffuse_scores(scores, quantise_vectors(rng.normal(size=(40, 8, 16))))


@given(SEEDS)
def test_integer_cosines_equal_floating_point_cosines(seed):
    rng = np.random.default_rng(seed)
    query = quantise_vectors(rng.normal(size=(2, 8, 50)))
    parts = quantise_vectors(rng.normal(size=(5, 3, 50)))
    rows = np.array([4, 1])

    expected = np.einsum("iow,rvw->irvo", normalise_vectors(query), normalise_vectors(parts[rows])).max(axis=3)

    assert compute_cosines(query, parts, rows) == pytest.approx(expected, abs=1e-5)


@given(SEEDS)
def test_sparse_divergence_equals_symmetric_kullback_leibler(seed):
    query_words, part_words = np.sort(np.random.default_rng(seed).integers(40, size=(2, 1, 1, 60), dtype=np.uint16))
    query_counts = count_words(query_words, 40)[0, 0]
    p = query_counts + SMOOTHING
    q = count_words(part_words, 40)[0, 0] + SMOOTHING

    actual = compute_divergences(query_counts[:, None], part_words, np.arange(1)).item()

    assert actual == pytest.approx(entropy(p, q) + entropy(q, p), rel=1e-4)


@given(SEEDS)
def test_diffusion_keeps_an_exact_match_first(seed):
    _, diffused = diffuse_random_scores(seed)

    assert diffused[0] == 1 > diffused[1:].max()


@given(SEEDS)
def test_diffusion_keeps_scores_above_the_lowest(seed):
    scores, diffused = diffuse_random_scores(seed)

    assert diffused.min() >= scores.min() - 1e-9
