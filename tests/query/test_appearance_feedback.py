"""Relevance feedback on photos and descriptions, whose cosines to parts have different scales."""

import numpy as np
import pytest

from partseek_core.utils.vectors import normalise_vectors, quantise_vectors
from partseek_query.ranking.appearance_feedback import apply_feedback

QUERY_COSINES = {"photo": 0.7, "description": 0.14}
AXES = np.eye(8)
# Two parts each of two variants of the queried kind, and a part of another kind.
PARTS = normalise_vectors(
    np.array([*(2 * AXES[0] + AXES[1 + index // 2] + 0.3 * AXES[3 + index % 2] for index in range(4)), AXES[5]])
)


def score_parts(kind, liked=(), unliked=()):
    cosine = QUERY_COSINES[kind]
    query = quantise_vectors(cosine * AXES[0] + np.sqrt(1 - cosine**2) * AXES[7])
    vectors = quantise_vectors(PARTS)
    moved = apply_feedback(query, [vectors[index] for index in liked], [vectors[index] for index in unliked])
    return PARTS @ normalise_vectors(moved)


@pytest.mark.parametrize("kind", QUERY_COSINES)
def test_variant_of_the_liked_part_ranks_first(kind):
    assert np.argsort(-score_parts(kind, liked=[2]), kind="stable").tolist() == [2, 3, 0, 1, 4]


@pytest.mark.parametrize("kind", QUERY_COSINES)
def test_variant_of_the_unliked_part_ranks_below_the_other_variant_and_above_another_kind(kind):
    assert np.argsort(-score_parts(kind, unliked=[0]), kind="stable").tolist() == [3, 2, 1, 0, 4]


@pytest.mark.parametrize("kind", QUERY_COSINES)
def test_unliked_part_of_another_kind_changes_no_score(kind):
    assert score_parts(kind, unliked=[4]) == pytest.approx(score_parts(kind))
