"""The refinement of fused scores among the best candidates."""

import numpy as np
import pytest

from partseek_core.utils.vectors import normalise_vectors, quantise_vectors
from partseek_query.ranking.fusion import refine_fused_scores

WIDTH = 256


def create_candidates(kind_count, count):
    """Return the arrays of a sketch of the first kind, and the appearance vectors of `count` candidates."""
    rng = np.random.default_rng(0)
    kinds = rng.normal(size=(kind_count, WIDTH))
    vectors = kinds[np.arange(count) % kind_count] + 0.4 * rng.normal(size=(count, WIDTH))
    query = kinds[0] + 1.5 * rng.normal(size=WIDTH)
    return {"sketches": np.zeros((1, 8, 160)), "appearance": quantise_vectors(query)}, quantise_vectors(vectors)


def compute_fused_scores(line_distances, arrays, vectors):
    cosines = normalise_vectors(vectors) @ normalise_vectors(arrays["appearance"])
    return 1 / (1 + line_distances * np.exp(2 * (0.5 - cosines)))


def test_lines_decide_among_parts_of_one_kind():
    arrays, vectors = create_candidates(kind_count=1, count=50)
    least_similar = (normalise_vectors(vectors) @ arrays["appearance"]).argmin()
    line_distances = np.where(np.arange(50) == least_similar, 0.38, 0.4)
    scores = compute_fused_scores(line_distances, arrays, vectors)
    assert scores.argmax() != least_similar

    assert refine_fused_scores(arrays, scores, vectors).argmax() == least_similar


def test_appearance_decides_among_kinds():
    arrays, vectors = create_candidates(kind_count=5, count=50)
    is_expected_kind = np.arange(50) % 5 == 0
    scores = compute_fused_scores(np.where(is_expected_kind, 0.5, 0.3), arrays, vectors)

    refined = refine_fused_scores(arrays, scores, vectors)

    assert refined[is_expected_kind].min() > refined[~is_expected_kind].max()


def test_candidates_beyond_the_first_hundred_change_no_score_and_stay_behind():
    arrays, vectors = create_candidates(kind_count=5, count=150)
    scores = np.linspace(0.8, 0.4, 150)

    refined = refine_fused_scores(arrays, scores, vectors)

    assert refined[:100] == pytest.approx(refine_fused_scores(arrays, scores[:100], vectors[:100]))
    assert refined[100:].max() < refined[:100].min()
