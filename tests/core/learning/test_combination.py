from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.learning.combination import (
    WEIGHTED_RULES,
    combine_outputs,
    compute_loss,
    fit_weights,
    select_view_permutation,
)

OUTPUTS = np.array([[[0.6, 0.4]], [[0.6, 0.4]], [[0.1, 0.9]]])  # three classifiers, one part, two classes
WEIGHTS = np.array([[1, 0, 0], [0, 0, 1], [0.5, 0, 0.5]])


def test_vote_prefers_the_majority_to_the_mean():
    assert combine_outputs(OUTPUTS, "vote", WEIGHTS)[0, 0] > 0.5


@pytest.mark.parametrize(
    ("rule", "expected"), [("product", 0.2), ("average", 1.3 / 3), ("mse", 0.6), ("mce", 0.1), ("amce", 0.35)]
)
def test_rule_returns_expected_probability(rule, expected):
    assert combine_outputs(OUTPUTS, rule, WEIGHTS)[0, 0] == pytest.approx(expected)


@given(seed=st.integers(0, 1000))
def test_fitted_weights_favour_the_informative_classifier(seed):
    rng = np.random.default_rng(seed)
    labels = rng.integers(4, size=100)
    outputs = rng.dirichlet(np.ones(4), (3, 100))
    outputs[1] = 0.6 * outputs[1] + 0.4 * np.eye(4)[labels]
    delta = 0.1

    for rule, weights in zip(WEIGHTED_RULES, fit_weights(outputs, labels, delta), strict=True):
        uniform_loss = compute_loss(np.full(3, 1 / 3), rule, outputs, labels, delta)
        assert weights.argmax() == 1
        assert weights.sum() == pytest.approx(1)
        assert compute_loss(weights, rule, outputs, labels, delta) < uniform_loss


@pytest.mark.parametrize("input_order", list(permutations(range(3))))
def test_view_permutation_with_lowest_rank_sum_is_selected(input_order):
    first_class_probabilities = np.array([[0.99, 0.8, 0.5], [0.5, 0.7, 0.6], [0.5, 0.7, 0.6]])
    outputs = np.stack([first_class_probabilities, 1 - first_class_probabilities], axis=2)

    assert input_order[select_view_permutation(outputs[:, input_order])] == 1
