"""The six classifier combination rules of Hou and Ramani (2007).

Three rules are fixed: majority vote, product and average. Three take a weighted sum, whose weights minimise the mean
squared error (`mse`), the minimum classification error loss (`mce`) or the paper's variant of that loss (`amce`).
"""

import numpy as np

WEIGHTED_RULES = ("mse", "mce", "amce")
COMBINATION_RULES = ("vote", "product", "average", *WEIGHTED_RULES)
_MCE_SIGMOID_SLOPE = 10.0
_EPSILON = 1e-9  # keeps products and logarithms of probabilities away from zero


def combine_outputs(outputs: np.ndarray, rule: str, weights: np.ndarray) -> np.ndarray:
    """Combine (classifiers, parts, classes) probabilities into (parts, classes) probabilities.

    `rule` is one of `COMBINATION_RULES`. `weights` is (len(WEIGHTED_RULES), classifiers), from `fit_weights`.
    """
    if rule == "vote":
        vote_counts = (outputs == outputs.max(axis=2, keepdims=True)).sum(axis=0)
        # Half the mean probability is less than one vote, so it only breaks ties.
        scores = vote_counts + outputs.mean(axis=0) / 2
    elif rule == "product":
        scores = (outputs.astype(float) + _EPSILON).prod(axis=0)
    elif rule == "average":
        scores = outputs.mean(axis=0)
    else:
        scores = np.tensordot(weights[WEIGHTED_RULES.index(rule)], outputs, 1)
    return scores / scores.sum(axis=1, keepdims=True)


def fit_weights(outputs: np.ndarray, labels: np.ndarray, delta: float) -> np.ndarray:
    """Return the (len(WEIGHTED_RULES), classifiers) weights that minimise each rule's loss on the unit simplex.

    `outputs` holds (classifiers, parts, classes) out-of-fold probabilities, `labels` the (parts,) true classes, and
    `delta` is the parameter δ of the `amce` loss. With no parts or a single class, the weights are uniform.
    """
    from scipy.optimize import minimize

    classifier_count, part_count, class_count = outputs.shape
    uniform_weights = np.full(classifier_count, 1 / classifier_count)
    if part_count == 0 or class_count < 2:
        return np.tile(uniform_weights, (len(WEIGHTED_RULES), 1))
    solutions = [
        minimize(
            compute_loss,
            uniform_weights,
            args=(rule, outputs, labels, delta),
            method="SLSQP",
            bounds=[(0, 1)] * classifier_count,
            constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
        ).x
        for rule in WEIGHTED_RULES
    ]
    weights = np.maximum(solutions, 0)
    return weights / weights.sum(axis=1, keepdims=True)


def compute_loss(weights: np.ndarray, rule: str, outputs: np.ndarray, labels: np.ndarray, delta: float) -> float:
    """Return the mean loss of `rule` for the (classifiers,) `weights`. The other parameters are as in `fit_weights`."""
    scores = np.tensordot(weights, outputs, 1)
    rows = np.arange(len(labels))
    true_scores = scores[rows, labels]
    false_scores = scores.copy()
    false_scores[rows, labels] = 0
    if rule == "mse":
        return float(((1 - true_scores) ** 2 + (false_scores**2).sum(axis=1)).mean())

    best_false_scores = false_scores.max(axis=1)
    if rule == "mce":
        misclassification = _MCE_SIGMOID_SLOPE * (best_false_scores - true_scores)
    else:
        misclassification = np.log(best_false_scores + _EPSILON) - (1 + delta) * np.log(true_scores + _EPSILON)
    return float((1 / (1 + np.exp(-misclassification))).mean())


def select_view_permutation(outputs: np.ndarray) -> int:
    """Return the index of the view permutation that the classifiers are most certain of (adaptive view permutation).

    `outputs` holds (classifiers, permutations, classes) probabilities. Each classifier ranks the permutations by
    certainty, which is 1 minus the normalised entropy; the permutation with the lowest rank sum is selected.
    """
    max_entropy = np.log2(max(outputs.shape[2], 2))
    certainty = 1 + (outputs * np.log2(outputs + _EPSILON)).sum(axis=2) / max_entropy
    ranks = (certainty[:, None, :] > certainty[:, :, None]).sum(axis=2)
    # Total certainty breaks ties; breaking them by index would make the result depend on the input order.
    return int(np.lexsort((-certainty.sum(axis=0), ranks.sum(axis=0)))[0])
