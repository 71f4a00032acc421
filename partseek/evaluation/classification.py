"""Evaluating the class ensemble as Hou and Ramani do: train on half of each class, and test on the other half."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from partseek_core.imaging.shape_descriptors import SHAPE_DESCRIPTOR_NAMES
from partseek_core.learning.combination import COMBINATION_RULES, combine_outputs
from partseek_core.learning.ensemble import DEFAULT_RULE, Ensemble, assemble_ensemble, train_classifier
from partseek_core.learning.kernels import ENSEMBLE_COLUMNS, SYNTHETIC_VIEWS_COLUMN
from partseek_core.storage.columns import Columns
from partseek_indexer.progress import Progress

# The name of each column's classifier in the results, where "codes" denotes the synthetic-view embeddings.
CLASSIFIER_NAMES = tuple("codes" if column == SYNTHETIC_VIEWS_COLUMN else column for column in ENSEMBLE_COLUMNS)
_SPLIT_COUNT = 5
_MAX_RANK = 20


class SketchSet(NamedTuple):
    """The features of the front, top and side sketches of one part."""

    embeddings: np.ndarray  # (3, orientations, width)
    descriptors: Columns  # (3, length) for each shape descriptor


class Classification(NamedTuple):
    """The accuracy of each classifier and combination rule, pooled over all splits.

    Attributes:
        parts: The number of parts.
        classes: The number of classes.
        accuracy: The top-1 accuracy of each classifier, then of each rule.
        within: With the same keys, RCA(K) from K = 1: the fraction of parts whose true class is in the top K.
        sketches: Statistics of the true class's rank for simulated sketches, with and without view permutation: the
            average rank (AR), each part's best (ABR) and worst (AWR) averaged, the standard deviation (SD), and the
            fraction in the top 3.
    """

    parts: int
    classes: int
    accuracy: dict[str, float]
    within: dict[str, np.ndarray]
    sketches: dict[str, dict[str, float]]


def evaluate_ensemble(
    features: Columns, labels: np.ndarray, sketch_sets: dict[int, list[SketchSet]], delta: float, progress: Progress
) -> Classification:
    """Train and test the ensemble on five seeded splits.

    Args:
        features: (parts, views, width) values for each of `ENSEMBLE_COLUMNS`.
        labels: (parts,) consecutive class indices from 0.
        sketch_sets: Equally many sets for each of some parts, by part index.
        delta: The parameter δ of the `amce` combination rule; see `partseek_core.learning.combination`.
        progress: Called before each split.
    """
    part_ranks: dict[str, list[int]] = defaultdict(list)
    sketch_ranks: dict[str, list[np.ndarray]] = defaultdict(list)
    for seed in range(_SPLIT_COUNT):
        progress("class ensemble", seed, _SPLIT_COUNT)
        is_training = _select_training_half(labels, seed)
        ensemble = _train_ensemble(_select_rows(features, is_training), labels[is_training], delta)
        for name, probabilities in _classify_parts(ensemble, _select_rows(features, ~is_training)):
            part_ranks[name].extend(_rank_true_classes(probabilities, labels[~is_training]))
        for part_index, part_sketch_sets in sketch_sets.items():
            if not is_training[part_index]:
                true_labels = labels[part_index].repeat(len(part_sketch_sets))
                for name, probabilities in _classify_sketches(ensemble, part_sketch_sets):
                    sketch_ranks[name].append(_rank_true_classes(probabilities, true_labels))

    class_count = int(labels.max()) + 1
    cutoffs = np.arange(1, min(_MAX_RANK, class_count) + 1)
    rca_curves = {name: (np.array(ranks)[:, None] <= cutoffs).mean(axis=0) for name, ranks in part_ranks.items()}
    return Classification(
        parts=len(labels),
        classes=class_count,
        accuracy={name: float(curve[0]) for name, curve in rca_curves.items()},
        within=rca_curves,
        sketches={name: _summarise_ranks(np.array(sketch_ranks[name])) for name in sorted(sketch_ranks)},
    )


def _select_training_half(labels: np.ndarray, seed: int) -> np.ndarray:
    """Return a mask of half of each class, rounded up."""
    rng = np.random.default_rng(seed)
    is_training = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        shuffled_indices = rng.permutation(np.flatnonzero(labels == label))
        is_training[shuffled_indices[::2]] = True
    return is_training


def _select_rows(features: Columns, mask: np.ndarray) -> Columns:
    return {column: values[mask] for column, values in features.items()}


def _train_ensemble(features: Columns, labels: np.ndarray, delta: float) -> Ensemble:
    classifiers = [train_classifier(column, features[column], labels) for column in ENSEMBLE_COLUMNS]
    return Ensemble(assemble_ensemble(classifiers, labels, delta))


def _classify_parts(ensemble: Ensemble, features: Columns) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the name and the (parts, classes) probabilities of each classifier, then of each combination rule."""
    outputs = ensemble.compute_outputs(features)
    yield from zip(CLASSIFIER_NAMES, outputs, strict=True)
    for rule in COMBINATION_RULES:
        yield rule, combine_outputs(outputs, rule, ensemble.weights)


def _classify_sketches(ensemble: Ensemble, sketch_sets: list[SketchSet]) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the name and the (sketch sets, classes) probabilities of each way to classify sketches."""
    for permute, suffix in [(True, "with view permutation"), (False, "without view permutation")]:
        outputs = np.concatenate(
            [ensemble.compute_sketch_outputs(*sketch_set, permute=permute) for sketch_set in sketch_sets], axis=1
        )
        yield f"ensemble, {suffix}", combine_outputs(outputs, DEFAULT_RULE, ensemble.weights)
        # Only the paper's shape descriptors depend on the order of the views, so they are also reported separately.
        yield f"the paper's three, {suffix}", outputs[: len(SHAPE_DESCRIPTOR_NAMES)].mean(axis=0)


def _rank_true_classes(probabilities: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the 1-based rank of each row's true class. A tie gives the worse rank."""
    true_probabilities = probabilities[np.arange(len(labels)), labels]
    return (probabilities >= true_probabilities[:, None]).sum(axis=1)


def _summarise_ranks(ranks: np.ndarray) -> dict[str, float]:
    """`ranks` has shape (parts, sketch sets)."""
    return {
        "AR": float(ranks.mean()),
        "ABR": float(ranks.min(axis=1).mean()),
        "AWR": float(ranks.max(axis=1).mean()),
        "SD": float(ranks.std()),
        "top 3": float((ranks <= 3).mean()),
    }
