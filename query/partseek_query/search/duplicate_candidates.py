"""Selection of the visible parts whose stored measures are near those of a model."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from partseek_core.matching.signature import (
    ShapeRecord,
    compute_measure_distances,
    compute_signature_distances,
    is_similar_size,
)
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_query.catalogue.filters import ResolvedFilters
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.records import OccurrenceKey
from partseek_query.inputs.queries import PartQuery
from partseek_query.search.view import SnapshotView
from partseek_query.snapshot import RowAddress

_MAX_SIMILAR_DISTANCE = 0.25  # see `compute_measure_distances`

register_message(ShapeRecord)


@register_message
class DuplicateCandidate(NamedTuple):
    """The visible occurrences of one part in one unit. The same bytes read in two units are two candidates."""

    distance: float
    keys: list[OccurrenceKey]
    address: RowAddress
    millimetres_per_unit: float

    @property
    def identity(self) -> tuple[RowAddress, float]:
        """The part and its unit."""
        return self.address, self.millimetres_per_unit


def select_duplicate_candidates(
    view: SnapshotView, query: PartQuery, tolerance_mm: float, max_same_size_count: int, max_scaled_count: int
) -> list[DuplicateCandidate]:
    """Return the nearest parts whose signatures are compatible with the query's, those of the same size first."""
    record = query.shape_record
    radius_mm = record.radius * query.millimetres_per_unit
    responses = view.catalogue.partitions.call(
        find_compatible_parts, record, radius_mm, tolerance_mm, max_same_size_count, max_scaled_count
    )
    same_size, scaled = zip(*responses, strict=True)
    return _merge_candidates(same_size, max_same_size_count) + _merge_candidates(scaled, max_scaled_count)


def select_nearest_candidates(view: SnapshotView, query: PartQuery, max_count: int) -> list[DuplicateCandidate]:
    """Return the parts whose measures in millimetres are nearest to the query's."""
    record = query.shape_record
    radius_mm = record.radius * query.millimetres_per_unit
    return _merge_candidates(
        view.catalogue.partitions.call(find_nearest_parts, record, radius_mm, max_count), max_count
    )


@register_operation
def find_compatible_parts(
    partition: ScopedPartition,
    record: ShapeRecord,
    radius_mm: float,
    tolerance_mm: float,
    max_same_size_count: int,
    max_scaled_count: int,
) -> tuple[list[DuplicateCandidate], list[DuplicateCandidate]]:
    """Return the nearest own candidates with the RMS radius `radius_mm`, and those with another."""
    relative_tolerance = tolerance_mm / radius_mm

    def compute_distances(columns: MappedColumns) -> np.ndarray:
        return compute_signature_distances(record, columns["signature"], columns["roughness"], relative_tolerance)

    pool = _CandidatePool(partition, compute_distances, np.inf)
    is_same_size = is_similar_size(pool.radii_mm / radius_mm, relative_tolerance)
    distances = pool.distances + np.where(is_same_size, np.abs(np.log(pool.radii_mm / radius_mm)), 0)
    return (
        pool.take_nearest(np.where(is_same_size, distances, np.inf), max_same_size_count),
        pool.take_nearest(np.where(is_same_size, np.inf, distances), max_scaled_count),
    )


@register_operation
def find_nearest_parts(
    partition: ScopedPartition, record: ShapeRecord, radius_mm: float, max_count: int
) -> list[DuplicateCandidate]:
    """Implement `select_nearest_candidates` for one partition."""
    pool = _CandidatePool(
        partition,
        lambda columns: compute_measure_distances(record.signature, columns["signature"]),
        _MAX_SIMILAR_DISTANCE,
    )
    distances = pool.distances + np.abs(np.log(pool.radii_mm / radius_mm))
    return pool.take_nearest(np.where(distances < _MAX_SIMILAR_DISTANCE, distances, np.inf), max_count)


def _merge_candidates(lists: Iterable[list[DuplicateCandidate]], max_count: int) -> list[DuplicateCandidate]:
    return sorted(chain.from_iterable(lists))[:max_count]


class _CandidatePool:
    """The visible own occurrences of the parts whose distance is below `max_distance`.

    `compute_distances` returns the distance of each row of a shard, given its columns.

    Attributes:
        distances: (occurrences,) the distance of each occurrence's part.
        radii_mm: (occurrences,) RMS radii.
    """

    def __init__(
        self, partition: ScopedPartition, compute_distances: Callable[[MappedColumns], np.ndarray], max_distance: float
    ) -> None:
        self._table = partition.table
        batches = [(np.empty(0, int), np.empty(0, int), np.empty(0, np.float32), np.empty(0, np.float32))]
        for shard in self._table.shard_numbers:
            columns = partition.snapshot.shards[shard].columns
            distances = compute_distances(columns)
            rows = np.flatnonzero(distances < max_distance)
            rows = rows[columns["radius"][rows] > 0]  # a file without geometry has a row of zeros
            batches.append((np.full(len(rows), shard), rows, distances[rows], columns["radius"][rows]))
        shards, rows, part_distances, radii = map(np.concatenate, zip(*batches, strict=True))
        self._keys, part_indices = partition.list_occurrences(shards, rows, ResolvedFilters())
        self.distances = part_distances[part_indices]
        self.radii_mm = radii[part_indices] * self._table.millimetres_per_unit[self._keys]

    def take_nearest(self, distances: np.ndarray, max_count: int) -> list[DuplicateCandidate]:
        """Return the `max_count` candidates with the lowest finite `distances` (occurrences,)."""
        table = self._table
        finite = np.flatnonzero(np.isfinite(distances))
        candidates: dict[tuple[RowAddress, float], DuplicateCandidate] = {}
        for index in finite[np.argsort(distances[finite], kind="stable")]:
            key = self._keys[index]
            identity = table.get_address(key), float(table.millimetres_per_unit[key])
            if identity not in candidates and len(candidates) == max_count:
                break
            candidate = candidates.setdefault(identity, DuplicateCandidate(float(distances[index]), [], *identity))
            candidate.keys.append(int(table.global_keys[key]))
        return list(candidates.values())
