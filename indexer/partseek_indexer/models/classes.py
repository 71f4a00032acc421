"""The class ensemble, trained on the vault's labels or, without labels, on families that are found by clustering."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.learning.ensemble import Ensemble, TrainedClassifier, assemble_ensemble, train_classifier
from partseek_core.learning.families import cluster_families
from partseek_core.learning.kernels import ENSEMBLE_COLUMNS, SYNTHETIC_VIEWS_COLUMN, compute_set_similarities
from partseek_core.learning.sampling import MAX_CLASSES, sample_balanced
from partseek_core.storage.column_files import read_arrays, read_rows, write_arrays
from partseek_core.storage.columns import Columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, ModelConfig
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.group_names import Member
from partseek_core.utils.errors import InputError
from partseek_indexer.context import RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.models.trainer import FitResult, TrainingSet, read_sample
from partseek_indexer.sharding.selection import ShardSelection

# Families are clustered from a sample, and the classifier that is trained on part of it assigns all parts to them.
_MAX_CLUSTERED_PARTS = 2000
_MAX_FAMILY_TRAINING_PARTS = 1000
_EXAMPLES_PER_CLASS = 8  # more than one, because the most typical part may be removed or hidden
_MAX_EXAMPLE_CANDIDATES = 200


class ClassTrainer:
    name = "classes"
    input_columns: tuple[str, ...] = ENSEMBLE_COLUMNS
    input_models: tuple[str, ...] = ()
    rows_per_task = 4096
    seconds_per_part = 0.002

    def get_fit_inputs(self, config: ModelConfig, training_set: TrainingSet) -> object:
        if config.classes_from_folders:
            # Every new file has a label here, so only a change of the class names causes a refit.
            return config.amce_delta, sorted(pc.unique(training_set.parts["label"].drop_null()).to_pylist())
        return config.amce_delta, training_set.label_digest

    def fit(self, context: RunContext, config: ModelConfig, training_set: TrainingSet) -> FitResult:
        store = context.store
        class_names = sorted(pc.unique(training_set.parts["label"].drop_null()).to_pylist())
        if len(class_names) > MAX_CLASSES:
            raise InputError(
                f"the labels name {len(class_names):,} classes, over the limit of {MAX_CLASSES:,}; merge some classes"
            )
        notes: tuple[str, ...] = ()
        if len(class_names) == 1:
            notes = (f"The labels name only one class, {class_names[0]!r}, so families were clustered instead.",)
        is_labelled = len(class_names) > 1

        with context.start_stage(self.name, self.seconds_per_part * len(training_set), allows_threads=True) as executor:
            if is_labelled:
                all_labels = pc.index_in(training_set.parts["label"], pa.array(class_names)).fill_null(-1).to_numpy()
                indices = sample_balanced(all_labels)
                labels = all_labels[indices]
            else:
                indices = training_set.sample_indices(_MAX_CLUSTERED_PARTS)
                members = training_set.read_members(indices)
                labels = executor.call(_cluster_families, store, training_set.select_rows(indices), members)
                subset = sample_balanced(labels, _MAX_FAMILY_TRAINING_PARTS)
                indices, labels = indices[subset], labels[subset]
                class_names = [f"family {number + 1}" for number in range(labels.max() + 1)]
            sample = training_set.select_rows(indices)
            # The last classifier takes as long as the others together, so it starts first.
            tasks = [(store, sample, column, labels) for column in reversed(ENSEMBLE_COLUMNS)]
            classifiers = executor.map(_train_on_column, tasks)[::-1]
            class_arrays = {"names": np.array(class_names), "labelled": np.array(is_labelled)}
            bundle = executor.call(
                _write_ensemble, store, context.lease, sample, classifiers, labels, config.amce_delta, class_arrays
            )
        return FitResult(bundle, notes)

    def apply(
        self, store: SnapshotRepository, config: ModelConfig, model: Bundle, selection: ShardSelection
    ) -> Iterator[Columns]:
        ensemble = Ensemble(read_arrays(store, model))
        for chunk in read_rows(store, selection.shard.column_bundles, selection.rows, ENSEMBLE_COLUMNS):
            probabilities = ensemble.classify_parts(chunk)
            yield {
                "predicted": probabilities.argmax(axis=1).astype(np.int16),
                "probability": probabilities.max(axis=1).astype(np.float16),
            }


def _cluster_families(store: SnapshotRepository, sample: list[ShardSelection], members: list[Member]) -> np.ndarray:
    return cluster_families(read_sample(store, sample, list(ENSEMBLE_COLUMNS)), members)


def _train_on_column(
    store: SnapshotRepository, sample: list[ShardSelection], column: str, labels: np.ndarray
) -> TrainedClassifier:
    return train_classifier(column, read_sample(store, sample, [column])[column], labels)


def _write_ensemble(
    store: SnapshotRepository,
    lease: Lease,
    sample: list[ShardSelection],
    classifiers: list[TrainedClassifier],
    labels: np.ndarray,
    amce_delta: float,
    class_arrays: dict[str, np.ndarray],
) -> Bundle:
    parts = read_sample(store, sample, ["ids", SYNTHETIC_VIEWS_COLUMN])
    examples = []
    for label in range(labels.max() + 1):
        views = parts[SYNTHETIC_VIEWS_COLUMN][labels == label][:_MAX_EXAMPLE_CANDIDATES]
        most_typical_first = np.argsort(-compute_set_similarities(views, views).sum(axis=1), kind="stable")
        examples.append(np.resize(parts["ids"][labels == label][most_typical_first], _EXAMPLES_PER_CLASS))
    arrays = assemble_ensemble(classifiers, labels, amce_delta) | class_arrays | {"examples": np.array(examples)}
    return write_arrays(store, lease.allocate_name(BundleKind.MODEL), arrays)
