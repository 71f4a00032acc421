"""The search for shapes that several part numbers share, exactly or nearly.

A part is compared only if its measures are close to those of a part with another number, and with a bounded number of
such parts, so the formats and revisions of one number cost nothing and the work grows linearly.
"""

from collections import defaultdict
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.storage.shape_relations import NearPair, ShapeRelations, StandardisationSettings
from partseek_core.utils.grouping import encode_unordered_pairs
from partseek_indexer.duplicates.access_partitions import AccessLabels, select_first_pairs
from partseek_indexer.duplicates.clustering import cluster_congruent_parts, find_neighbour_pairs
from partseek_indexer.duplicates.comparison import PartMeasures, read_part_measures
from partseek_indexer.duplicates.near_matches import NearTask, match_quickly, run_near_tasks
from partseek_indexer.duplicates.verifier import PairVerifier
from partseek_indexer.execution.provider import ExecutorProvider
from partseek_indexer.progress import Progress

_MAX_NEAR_CANDIDATES = 8  # that one shape starts a comparison with, in each access partition
_SECONDS_PER_NEAR_TASK = 0.05
_SEVERAL_NUMBERS = -1


def find_shape_relations(
    store: SnapshotRepository,
    manifest: Manifest,
    executors: ExecutorProvider,
    worker_count: int | None,
    progress: Progress,
    files: pa.Table,
    number_labels: np.ndarray,
    settings: StandardisationSettings,
) -> ShapeRelations:
    """Return the relations among `files`, catalogue rows with `path`, `groups`, `part`, `shard`, `row` and `unit`.

    `number_labels` (files,) are not negative, and are equal for the files of one part number. `worker_count` is as for
    `PairVerifier`.
    """
    relations = ShapeRelations(created=datetime.now(UTC), settings=settings, shapes=[], near_pairs=[])
    if len(files) == 0:
        return relations
    verifier = PairVerifier(
        store, manifest.shards, executors, worker_count, progress, settings.tolerance_mm, match_quickly
    )
    file_keys = np.column_stack([files[name].to_numpy() for name in ("shard", "row", "unit")])
    part_keys, first_files, part_indices = np.unique(file_keys, axis=0, return_index=True, return_inverse=True)
    parts = read_part_measures(store, manifest.shards, part_keys[:, :2].astype(np.int32), part_keys[:, 2])
    part_numbers = _merge_numbers(number_labels, part_indices, len(part_keys))

    pairs = find_neighbour_pairs(parts, np.arange(len(part_keys)), settings.tolerance_mm)
    active = np.unique(pairs[_have_different_numbers(part_numbers, pairs)])
    congruent, _ = cluster_congruent_parts(parts, verifier, active)
    representatives, shapes = _select_representatives(parts, congruent)
    shape_numbers = _merge_numbers(part_numbers, shapes, len(representatives))

    file_representatives = representatives[shapes[part_indices]]
    pairs = _find_near_pairs(
        parts, file_representatives, shapes, number_labels, AccessLabels.from_rows(files), settings
    )
    tasks = _create_near_tasks(parts, pairs, settings)
    matches = verifier.map_tasks("measure differences", run_near_tasks, tasks, _SECONDS_PER_NEAR_TASK)

    is_related = shape_numbers == _SEVERAL_NUMBERS
    is_related[shapes[pairs[[match is not None for match in matches]]]] = True
    saved_indices = (np.cumsum(is_related) - 1)[shapes]
    related_parts = np.flatnonzero(is_related[shapes])
    keys_by_shape = defaultdict(list)
    for part, row in zip(related_parts, files.take(first_files[related_parts]).to_pylist(), strict=True):
        keys_by_shape[saved_indices[part]].append((row["part"], row["unit"]))
    near_pairs = [
        NearPair(first=first, second=second, **match._asdict())
        for (first, second), match in zip(saved_indices[pairs].tolist(), matches, strict=True)
        if match
    ]
    saved_shapes = [keys_by_shape[index] for index in range(len(keys_by_shape))]
    return relations.model_copy(update={"shapes": saved_shapes, "near_pairs": near_pairs})


def _merge_numbers(numbers: np.ndarray, set_indices: np.ndarray, set_count: int) -> np.ndarray:
    """Return for each set the value of `numbers` that all its elements have, or else `_SEVERAL_NUMBERS`."""
    merged = np.empty(set_count, np.int64)
    merged[set_indices] = numbers
    merged[set_indices[merged[set_indices] != numbers]] = _SEVERAL_NUMBERS
    return merged


def _have_different_numbers(numbers: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    first, second = numbers[pairs].T
    return np.asarray((first != second) | (first == _SEVERAL_NUMBERS))


def _select_representatives(parts: PartMeasures, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the most finely tessellated part with each of `labels`, and each part's index into that array."""
    order = np.argsort(parts.tessellation_errors[:, 0], kind="stable")
    distinct_labels, first_indices = np.unique(labels[order], return_index=True)
    return order[first_indices], np.searchsorted(distinct_labels, labels)


def _find_near_pairs(
    parts: PartMeasures,
    file_representatives: np.ndarray,
    shapes: np.ndarray,
    file_numbers: np.ndarray,
    file_access: AccessLabels,
    settings: StandardisationSettings,
) -> np.ndarray:
    """Return the (k, 2) representatives to compare: the nearest with different numbers and close enough volumes.

    `shapes` has the shape of each part, and the other arrays have an element for each file. A shape has one *entry*
    for each set of access groups among its files, so that hidden files change neither its number nor its slots.
    """
    keys = np.column_stack([shapes[file_representatives], file_access.group_sets])
    _, first_files, entry_indices = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    representatives, access = file_representatives[first_files], file_access.take(first_files)
    entries = PartMeasures._make(values[representatives] for values in parts)
    pairs = find_neighbour_pairs(
        entries, np.arange(len(first_files)), max(settings.near_mm, settings.tolerance_mm), access
    )
    pairs = pairs[np.ptp(representatives[pairs], axis=1) > 0]
    pairs = pairs[_have_different_numbers(_merge_numbers(file_numbers, entry_indices, len(first_files)), pairs)]

    log_volumes = entries.signatures[:, 5] + 3 * np.log(entries.radii)
    volume_limits = np.log1p(settings.near_percent / 100) + np.ptp(entries.tessellation_errors[pairs, 2], axis=1)
    pairs = pairs[~(np.ptp(log_volumes[pairs], axis=1) > volume_limits)]  # an open surface has a NaN volume
    pairs = representatives[select_first_pairs(pairs, access, _MAX_NEAR_CANDIDATES)]
    return pairs[np.sort(np.unique(encode_unordered_pairs(*pairs.T), return_index=True)[1])]


def _create_near_tasks(parts: PartMeasures, pairs: np.ndarray, settings: StandardisationSettings) -> list[NearTask]:
    """Return a task for each of `pairs` (k, 2)."""
    lengths_mm = parts.extents[pairs].max(axis=(1, 2), initial=0).astype(float)
    limits_mm = np.minimum(settings.near_mm, settings.near_percent / 100 * lengths_mm).clip(settings.tolerance_mm)
    return [
        NearTask(parts.get_key(first), parts.get_key(second), limit_mm)
        for (first, second), limit_mm in zip(pairs, limits_mm.tolist(), strict=True)
    ]
