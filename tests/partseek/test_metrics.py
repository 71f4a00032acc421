"""Retrieval metrics and their confidence intervals."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, ndcg_score

from partseek.evaluation.metrics import compute_metrics, estimate_mean, interpolate_precisions


def test_metrics_count_a_file_that_was_not_returned_as_missed():
    expected = {"nn": 0, "hit10": 1, "ft": 1 / 3, "st": 2 / 3, "map": (1 / 2 + 2 / 5) / 3, "ndcg": 0.4776}

    assert compute_metrics(np.array([2, 5]), relevant_count=3) == pytest.approx(expected, abs=1e-4)


def test_precision_is_zero_at_a_recall_that_was_not_reached():
    precisions = interpolate_precisions(np.array([2, 5]), relevant_count=3)

    assert precisions[[0, 10, 19]] == pytest.approx([0.5, 0.4, 0])


@given(st.lists(st.booleans(), min_size=2, max_size=30).filter(any))
def test_average_precision_and_ndcg_equal_those_of_scikit_learn(is_relevant):
    scores = -np.arange(len(is_relevant))

    metrics = compute_metrics(np.flatnonzero(is_relevant) + 1, sum(is_relevant))

    assert metrics["map"] == pytest.approx(average_precision_score(is_relevant, scores))
    assert metrics["ndcg"] == pytest.approx(ndcg_score([is_relevant], [scores]))


def test_confidence_interval_extends_two_standard_errors_from_the_mean():
    assert estimate_mean([0, 1] * 200) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)
