"""A one-vs-rest least-squares SVM (Suykens and Vandewalle, 1999) with temperature-scaled probabilities."""

from typing import NamedTuple, Self

import numpy as np

from partseek_core.utils.vectors import compute_softmax

PENALTY = 30.0  # the regularisation parameter C
_FOLD_COUNT = 3
_DEFAULT_INVERSE_TEMPERATURE = 4.0  # suits decision values that are about 2 apart
_LOG_INVERSE_TEMPERATURE_BOUNDS = (-2, 4)


class Svm(NamedTuple):
    """A fitted SVM for a precomputed kernel. The field names are the names of the stored array files.

    Attributes:
        coefficients: (training parts, classes) dual coefficients.
        intercepts: (classes,) intercepts of the decision functions.
        sharpness: The scalar inverse temperature of the softmax over the decision values.
    """

    coefficients: np.ndarray
    intercepts: np.ndarray
    sharpness: np.ndarray

    def limit_confidence(self) -> Self:
        """Return a copy with the inverse temperature capped at its default, for inputs unlike the calibration data."""
        return self._replace(sharpness=np.minimum(self.sharpness, _DEFAULT_INVERSE_TEMPERATURE))

    def predict_probabilities(self, kernel: np.ndarray) -> np.ndarray:
        """Return (n, classes) probabilities, given the (n, training parts) `kernel` matrix."""
        return compute_softmax(self.sharpness * (kernel @ self.coefficients + self.intercepts))


def assign_folds(labels: np.ndarray) -> np.ndarray:
    """Return each part's cross-validation fold, assigned round-robin within its class.

    The only member of a class is never held out, and gets fold -1.
    """
    folds = np.empty(len(labels), int)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % _FOLD_COUNT
    class_sizes = np.bincount(labels)
    return np.where(class_sizes[labels] > 1, folds, -1)


def fit_svm(kernel: np.ndarray, labels: np.ndarray) -> tuple[Svm, np.ndarray]:
    """Fit an SVM on the (n, n) `kernel` matrix and (n,) class indices, and calibrate it by cross-validation.

    Returns:
        The SVM, and (held-out parts, classes) out-of-fold probabilities for the parts that `assign_folds` holds out.
    """
    class_count = labels.max() + 1
    folds = assign_folds(labels)
    is_held_out = folds >= 0
    decision_values = np.zeros((len(labels), class_count))
    for fold in np.unique(folds[is_held_out]):
        is_training = folds != fold
        training_kernel = kernel[np.ix_(is_training, is_training)]
        coefficients, intercepts = _fit_one_vs_rest(training_kernel, labels[is_training], class_count)
        decision_values[~is_training] = kernel[np.ix_(~is_training, is_training)] @ coefficients + intercepts
    held_out_values = decision_values[is_held_out]
    inverse_temperature = _fit_inverse_temperature(held_out_values, labels[is_held_out])

    coefficients, intercepts = _fit_one_vs_rest(kernel, labels, class_count)
    svm = Svm(coefficients.astype(np.float32), intercepts.astype(np.float32), np.array(inverse_temperature, np.float32))
    return svm, compute_softmax(inverse_temperature * held_out_values)


def _fit_one_vs_rest(kernel: np.ndarray, labels: np.ndarray, class_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the (n, class_count) dual coefficients and (class_count,) intercepts, all zero for a single class.

    Each class solves (kernel + I / PENALTY) coefficients + intercept = ±1, with coefficients that sum to zero. The
    matrix is the same for all classes, so it is factorised once.
    """
    from scipy.linalg import lu_factor, lu_solve

    if class_count == 1:
        return np.zeros((len(labels), 1)), np.zeros(1)
    matrix = np.array(kernel.T, np.float32, order="F")  # it is symmetric, but not always positive definite
    matrix[np.diag_indices_from(matrix)] += 1 / PENALTY
    targets = np.where(labels[:, None] == np.arange(class_count), 1, -1)
    right_sides = np.column_stack([targets, np.ones(len(labels))]).astype(np.float32)
    solutions = lu_solve(lu_factor(matrix, overwrite_a=True), right_sides)
    intercepts = solutions[:, :-1].sum(axis=0, dtype=float) / solutions[:, -1].sum(dtype=float)
    return (solutions[:, :-1] - solutions[:, -1:] * intercepts).astype(np.float32), intercepts


def _fit_inverse_temperature(decision_values: np.ndarray, labels: np.ndarray) -> float:
    """Minimise the log loss of the (n, classes) out-of-fold `decision_values`.

    If no part is misclassified, the optimal temperature is zero and every prediction would have probability 1, so the
    default is returned instead.
    """
    if (decision_values.argmax(axis=1) == labels).all():
        return _DEFAULT_INVERSE_TEMPERATURE

    from scipy.optimize import minimize_scalar

    def compute_log_loss(log_inverse_temperature: float) -> float:
        probabilities = compute_softmax(np.exp(log_inverse_temperature) * decision_values)
        return float(-np.log(probabilities[np.arange(len(labels)), labels] + 1e-300).mean())

    solution = minimize_scalar(
        compute_log_loss, bounds=_LOG_INVERSE_TEMPERATURE_BOUNDS, method="bounded", options={"xatol": 1e-7}
    )
    return float(np.exp(solution.x))
