"""Conversion of the parts that have a hole pattern or a region into results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.records import OccurrenceKey, RowSelection
from partseek_query.schemas import Result
from partseek_query.search.view import SnapshotView

ROUNDING_MARGIN_MM = 1e-4  # added to a tolerance, so that a difference of exactly the tolerance matches

_DEVIATION_DECIMALS = 3
_BATCH_SIZE = 256
_DEPTH_GROWTH_FACTOR = 4


class Match(NamedTuple):
    """A part that matches when it is read in one unit. The same bytes may be indexed in several."""

    shard: int
    row: int
    millimetres_per_unit: float
    deviation_mm: float


def iter_shard_rows(partition: ScopedPartition, selection: RowSelection) -> Iterator[tuple[int, np.ndarray, float]]:
    """Yield each own shard with each unit, and the mask of the rows in `selection` that occur in that unit."""
    for unit, masks in partition.row_masks_by_unit.items():
        for shard, mask in partition.select_rows(selection).items():
            if (selected := mask & masks.get(shard, False)).any():
                yield shard, selected, unit


def iter_merged[T: tuple[object, ...]](list_first: Callable[[int], list[list[T]]]) -> Iterator[T]:
    """Yield the tuples of all partitions in ascending order. `list_first(n)` returns the least n of each partition."""
    start, depth = 0, _BATCH_SIZE
    while True:
        entries = sorted(chain.from_iterable(list_first(depth)))
        yield from entries[start:depth]
        if len(entries) < depth:
            return
        start, depth = depth, depth * _DEPTH_GROWTH_FACTOR


def build_results(
    view: SnapshotView,
    matches: Iterable[Match],
    filters: Filters,
    start: int,
    stop: int,
    *,
    batch_size: int = _BATCH_SIZE,
) -> list[Result]:
    """Return the results from `start` to `stop`. A file goes to the first of the `matches` that occurs in it.

    `matches` is consumed `batch_size` at a time, and no further than necessary.
    """
    page = list(islice(_iter_occurrence_groups(view, iter(matches), filters, batch_size), start, stop))
    parts = view.catalogue.get_parts([keys for _, keys in page])
    deviations = [round(match.deviation_mm, _DEVIATION_DECIMALS) for match, _ in page]
    return [
        Result(**vars(part), score=round(1 / (1 + deviation), 6), views=[], deviation_mm=deviation)
        for part, deviation in zip(parts, deviations, strict=True)
    ]


def _iter_occurrence_groups(
    view: SnapshotView, matches: Iterator[Match], filters: Filters, batch_size: int
) -> Iterator[tuple[Match, Sequence[OccurrenceKey]]]:
    listed_files: set[int] = set()
    while batch := list(islice(matches, batch_size)):
        shards, rows = np.array([(match.shard, match.row) for match in batch]).T
        units = np.array([match.millimetres_per_unit for match in batch])
        for position, _, keys, file_keys in view.catalogue.list_results(shards, rows, filters, units):
            if new_keys := [key for key, file_key in zip(keys, file_keys, strict=True) if file_key not in listed_files]:
                listed_files.update(file_keys)
                yield batch[position], new_keys
