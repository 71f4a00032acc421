"""The class ensemble: one SVM per feature column, and the weights that combine their probabilities."""

from collections.abc import Mapping
from functools import cached_property
from itertools import compress, permutations
from typing import NamedTuple

import numpy as np

from partseek_core.imaging.shape_descriptors import SHAPE_DESCRIPTOR_NAMES
from partseek_core.learning.combination import WEIGHTED_RULES, combine_outputs, fit_weights, select_view_permutation
from partseek_core.learning.kernels import (
    ENSEMBLE_COLUMNS,
    SYNTHETIC_VIEWS_COLUMN,
    DescriptorKernel,
    compute_kernel,
    compute_set_similarities,
    compute_sketch_kernel,
    convert_to_kernel,
)
from partseek_core.learning.similarity_estimator import MIN_SUPPORT_COUNT, SimilarityEstimator, fit_similarity_estimator
from partseek_core.learning.svm import Svm, assign_folds, fit_svm
from partseek_core.utils.vectors import normalise_vectors

type NamedArrays = Mapping[str, np.ndarray]

DEFAULT_RULE = "amce"  # one of WEIGHTED_RULES
_MIN_WEIGHT = 1e-3  # a classifier with less cannot change a probability by more, and is not evaluated
_CHUNK_PART_COUNT = 128  # small enough for a kernel matrix to stay in the CPU cache
_PRINCIPAL_VIEW_COUNT = 3
_VIEW_PERMUTATIONS = np.array(list(permutations(range(_PRINCIPAL_VIEW_COUNT))))


class TrainedClassifier(NamedTuple):
    """The result of training on one feature column."""

    arrays: dict[str, np.ndarray]  # `<column>.NAME`, for `support` and the fields of `Svm` and `SimilarityEstimator`
    out_of_fold_outputs: np.ndarray  # (held-out parts, classes) probabilities


def train_classifier(column: str, features: np.ndarray, labels: np.ndarray) -> TrainedClassifier:
    """Fit the SVM for `column` on (parts, views, width) `features` and (parts,) class indices."""
    arrays = {"support": features}
    if column == SYNTHETIC_VIEWS_COLUMN and len(features) >= MIN_SUPPORT_COUNT:
        similarities = compute_set_similarities(features, features)
        arrays |= fit_similarity_estimator(features, similarities)._asdict()
        kernel = convert_to_kernel(similarities)
    else:
        kernel = compute_kernel(column, features, features)
    svm, out_of_fold_outputs = fit_svm(kernel, labels)
    arrays |= svm._asdict()
    return TrainedClassifier({f"{column}.{name}": array for name, array in arrays.items()}, out_of_fold_outputs)


def assemble_ensemble(classifiers: list[TrainedClassifier], labels: np.ndarray, delta: float) -> dict[str, np.ndarray]:
    """Fit the combination weights and return the arrays of an `Ensemble`.

    `classifiers` has one entry per element of `ENSEMBLE_COLUMNS`, in that order, each trained on `labels`. `delta` is
    the parameter δ of the `amce` loss.
    """
    outputs = np.array([classifier.out_of_fold_outputs for classifier in classifiers])
    held_out_labels = labels[assign_folds(labels) >= 0]
    arrays = {name: array for classifier in classifiers for name, array in classifier.arrays.items()}
    return arrays | {"weights": fit_weights(outputs, held_out_labels, delta)}


class Ensemble:
    """A fitted ensemble, loaded from the `arrays` that `assemble_ensemble` returns.

    Attributes:
        weights: (weighted rules, classifiers) combination weights.
        support: For each column, the (parts, views, width) training features.
    """

    def __init__(self, arrays: NamedArrays) -> None:
        self.weights = arrays["weights"]
        self.support = {column: arrays[f"{column}.support"] for column in ENSEMBLE_COLUMNS}
        self._svms = {
            column: Svm(*(arrays[f"{column}.{field}"] for field in Svm._fields)) for column in ENSEMBLE_COLUMNS
        }
        names = [f"{SYNTHETIC_VIEWS_COLUMN}.{field}" for field in SimilarityEstimator._fields]
        self._estimator = SimilarityEstimator(*(arrays[name] for name in names)) if names[0] in arrays else None

    @cached_property
    def _descriptor_kernels(self) -> dict[str, DescriptorKernel]:
        return {column: DescriptorKernel(column, self.support[column]) for column in SHAPE_DESCRIPTOR_NAMES}

    @cached_property
    def _support_views(self) -> np.ndarray:
        return normalise_vectors(self.support[SYNTHETIC_VIEWS_COLUMN])

    def compute_outputs(self, features: NamedArrays, columns: tuple[str, ...] = ENSEMBLE_COLUMNS) -> np.ndarray:
        """Return (columns, parts, classes) probabilities, given (parts, views, width) `features` for each column."""
        return np.array([self._predict_probabilities(column, features[column]) for column in columns])

    def _predict_probabilities(self, column: str, features: np.ndarray) -> np.ndarray:
        chunks = np.split(features, range(_CHUNK_PART_COUNT, len(features), _CHUNK_PART_COUNT))
        svm = self._svms[column]
        return np.concatenate([svm.predict_probabilities(self._compute_kernel(column, chunk)) for chunk in chunks])

    def _compute_kernel(self, column: str, features: np.ndarray) -> np.ndarray:
        if column != SYNTHETIC_VIEWS_COLUMN:
            return self._descriptor_kernels[column].compute_rows(features)
        if self._estimator is None:
            return compute_kernel(column, features, self.support[column])
        return convert_to_kernel(self._estimator.estimate_similarities(features, self._support_views))

    def classify_parts(self, features: NamedArrays) -> np.ndarray:
        """Return (parts, classes) probabilities combined by `DEFAULT_RULE`, given (parts, views, width) `features`."""
        is_used = self.weights[WEIGHTED_RULES.index(DEFAULT_RULE)] >= _MIN_WEIGHT
        outputs = self.compute_outputs(features, tuple(compress(ENSEMBLE_COLUMNS, is_used)))
        return combine_outputs(outputs, DEFAULT_RULE, self.weights[:, is_used])

    def compute_sketch_outputs(
        self, embeddings: np.ndarray, descriptors: NamedArrays, *, permute: bool = True
    ) -> np.ndarray:
        """Return (classifiers, 1, classes) probabilities for the sketches of one part.

        The shape descriptors need all three principal views. With fewer sketches, every classifier's output is that
        of the synthetic-view classifier.

        Args:
            embeddings: (sketches, orientations, width) embeddings.
            descriptors: (sketches, length) values for each of `SHAPE_DESCRIPTOR_NAMES`.
            permute: Whether to select the most certain order of the sketches instead of using the given order.
        """
        svm = self._svms[SYNTHETIC_VIEWS_COLUMN].limit_confidence()
        kernel = compute_sketch_kernel(embeddings, self.support[SYNTHETIC_VIEWS_COLUMN])
        embedding_outputs = svm.predict_probabilities(kernel)[None]
        if len(embeddings) < _PRINCIPAL_VIEW_COUNT:
            return embedding_outputs.repeat(len(ENSEMBLE_COLUMNS), axis=0)

        permuted_descriptors = {name: descriptors[name][_VIEW_PERMUTATIONS] for name in SHAPE_DESCRIPTOR_NAMES}
        descriptor_outputs = self.compute_outputs(permuted_descriptors, SHAPE_DESCRIPTOR_NAMES)
        permutation_index = select_view_permutation(descriptor_outputs) if permute else 0
        return np.concatenate([descriptor_outputs[:, [permutation_index]], embedding_outputs])

    def classify_sketches(
        self, embeddings: np.ndarray, descriptors: NamedArrays, rule: str = DEFAULT_RULE
    ) -> np.ndarray:
        """Return (classes,) probabilities: the result of `compute_sketch_outputs`, combined by `rule`."""
        return combine_outputs(self.compute_sketch_outputs(embeddings, descriptors), rule, self.weights)[0]
