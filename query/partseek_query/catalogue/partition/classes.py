"""The class of each visible part, without any trace of the classes that only hidden files have."""

from functools import cached_property
from itertools import batched

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.learning.kernels import ENSEMBLE_COLUMNS
from partseek_core.storage.column_files import read_rows
from partseek_core.storage.columns import Columns, concatenate_columns
from partseek_core.utils.grouping import find_first_indices
from partseek_query.catalogue.partition.table import OccurrenceTable, ScopedTable
from partseek_query.catalogue.probabilities import restrict_probabilities
from partseek_query.catalogue.records import NO_CLASS, KnownClasses

_CLASSIFICATION_BATCH_SIZE = 1024


class ScopedClasses:
    """The class of each part for one access scope, in a snapshot that has a classifier.

    The classes are either labels or clustered families. The caller knows a label only if a visible file has it, and a
    family only if it has a visible part. The stored predictions range over all classes, so where the caller does not
    know them all, the parts in question are classified again over the known ones, on first use.

    All files of a result have one class. `result_ids` (occurrences,) holds the key of the file that represents each.
    """

    def __init__(self, scoped: ScopedTable, result_ids: np.ndarray, known: KnownClasses) -> None:
        self._table = table = scoped.table
        self._is_visible = scoped.is_visible & table.has_geometry
        self.result_ids = result_ids
        self.class_count = len(table.snapshot.models["classes"]["names"])
        self._is_known = np.isin(np.arange(self.class_count), known.indices)

        labels = _read_labels(table)
        has_visible_label = self._is_visible & (labels != NO_CLASS)
        self.part_labels = np.full(table.part_count, NO_CLASS, np.int16)
        self.part_labels[table.part_offsets[has_visible_label]] = labels[has_visible_label]

        # For each occurrence, the one that decides its class: itself or another of its result if that has a label.
        is_labelled = self._is_visible & (self.part_labels[table.part_offsets] != NO_CLASS)
        labelled_keys = find_first_indices(result_ids, is_labelled)
        self.source_keys = np.where(labelled_keys >= 0, labelled_keys, result_ids)
        self.source_keys[is_labelled] = np.flatnonzero(is_labelled)

        # Per part, the predicted class and its probability. NaN marks a pair that `_reclassify` has yet to compute.
        self._predictions, self._probabilities = (values.copy() for values in table.class_outputs)
        self._predictions[table.part_offsets[~table.has_geometry]] = NO_CLASS
        if not known.indices:
            self._predictions[:] = NO_CLASS
        elif known.has_hidden:
            self._probabilities[:] = np.nan
        else:
            self._probabilities[~self._is_known[self._predictions]] = np.nan

    def classify_occurrences(self, keys: np.ndarray) -> list[tuple[int, float | None]]:
        """Return the class index of each of `keys` or `NO_CLASS`, and its probability if the class is predicted."""
        keys = self.source_keys[keys]
        offsets = self._table.part_offsets[keys]
        self._reclassify(keys[self.part_labels[offsets] == NO_CLASS])
        classes: list[tuple[int, float | None]] = []
        for offset in offsets.tolist():
            if (label := self.part_labels[offset]) != NO_CLASS:
                classes.append((int(label), None))
            elif (prediction := self._predictions[offset]) != NO_CLASS:
                classes.append((int(prediction), float(self._probabilities[offset])))
            else:
                classes.append((NO_CLASS, None))
        return classes

    @cached_property
    def part_classes(self) -> np.ndarray:
        """The class index of each part, with shape (part_count,); `NO_CLASS` for a hidden part."""
        offsets = self._table.part_offsets
        is_labelled = self.part_labels != NO_CLASS
        source_keys = self.source_keys[self._is_visible]
        has_unknown_prediction = ~is_labelled & ~self._is_known[self._predictions]
        self._reclassify(source_keys[has_unknown_prediction[offsets[source_keys]]])
        classes = np.full(self._table.part_count, NO_CLASS, np.int16)
        source_classes = np.where(is_labelled, self.part_labels, self._predictions)[offsets[source_keys]]
        classes[offsets[self._is_visible]] = source_classes
        return classes

    def _reclassify(self, keys: np.ndarray) -> None:
        """Predict the known class of each of `keys` whose probability is still NaN."""
        table = self._table
        keys = keys[np.isnan(self._probabilities[table.part_offsets[keys]]) & table.has_geometry[keys]]
        for batch in batched(np.unique(table.part_offsets[keys]).tolist(), _CLASSIFICATION_BATCH_SIZE, strict=False):
            offsets = np.array(batch)
            features = _read_classifier_inputs(table, table.part_keys[offsets])
            probabilities = restrict_probabilities(table.snapshot.ensemble.classify_parts(features), self._is_known)
            self._predictions[offsets] = probabilities.argmax(axis=1)
            self._probabilities[offsets] = probabilities.max(axis=1)


def read_memberships(table: OccurrenceTable) -> np.ndarray:
    """Return the class (occurrences,) that each occurrence makes known: its label, or without labels its family."""
    has_labels = table.snapshot.models["classes"]["labelled"]
    memberships = _read_labels(table) if has_labels else table.class_outputs[0][table.part_offsets]
    return np.where(table.has_geometry, memberships, NO_CLASS)


def count_classes(classes: np.ndarray, class_count: int) -> np.ndarray:
    """Return how often each class index occurs in `classes`, ignoring `NO_CLASS`."""
    return np.bincount(classes + 1, minlength=class_count + 1)[1:]


def _read_labels(table: OccurrenceTable) -> np.ndarray:
    names = pa.array(table.snapshot.models["classes"]["names"])
    return pc.index_in(table.get_column("label"), names).fill_null(NO_CLASS).to_numpy()


def _read_classifier_inputs(table: OccurrenceTable, keys: np.ndarray) -> Columns:
    """Read the ascending `keys`. Another partition's columns are too large to cache, so they are read by ranges."""
    snapshot = table.snapshot
    chunks: list[Columns] = []
    for reader, indices in table.iter_shards(keys):
        first_key, rows = keys[indices][0], table.rows[keys[indices]]
        if table.is_own[first_key]:
            chunks.append({name: reader.columns[name][rows] for name in ENSEMBLE_COLUMNS})
        else:
            bundles = snapshot.manifest.shards[table.shards[first_key]].column_bundles
            chunks += read_rows(snapshot.store, bundles, rows, ENSEMBLE_COLUMNS)
    return concatenate_columns(chunks)
