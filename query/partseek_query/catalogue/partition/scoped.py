"""A partition as one access scope sees it, which is the first argument of every operation."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from partseek_query.catalogue.access_scope import CompiledScope
from partseek_query.catalogue.filters import ResolvedFilters, WordPlan
from partseek_query.catalogue.partition.classes import ScopedClasses
from partseek_query.catalogue.partition.drawings import DrawingLinks, read_candidate_links
from partseek_query.catalogue.partition.filtering import apply_filters
from partseek_query.catalogue.partition.links import LinkIndex
from partseek_query.catalogue.partition.results import ScopedResults, ShapeGroups
from partseek_query.catalogue.partition.table import NO_KEY, OccurrenceTable, ScopedTable
from partseek_query.catalogue.partition.visibility import find_visible_occurrences
from partseek_query.catalogue.records import KnownClasses, OccurrenceKey, RowSelection
from partseek_query.catalogue.words.matching import WordMatch, match_words
from partseek_query.snapshot import RowAddress, Snapshot

CACHED_SCOPE_COUNT = 16
_CACHED_SELECTION_COUNT = 16  # the web page repeats the same filters after every stroke
_CACHED_WORD_MATCH_COUNT = 4  # a search by words calls several operations


class PartitionIndex:
    """The part of a partition that all callers share."""

    def __init__(self, snapshot: Snapshot, shard_numbers: Collection[int]) -> None:
        self.table = OccurrenceTable(snapshot, shard_numbers)
        self.links = LinkIndex(self.table)
        self.shape_groups = ShapeGroups(self.table)
        self.drawing_candidates = read_candidate_links(self.table)


class ScopedPartition:
    """The occurrences of a partition that `scope` may see. Keys are rows of `table` unless they are called global."""

    def __init__(self, index: PartitionIndex, scope: CompiledScope) -> None:
        self.snapshot = index.table.snapshot
        self.table = table = index.table
        self.links = index.links
        self.shape_groups = index.shape_groups
        self.scoped = ScopedTable(table, find_visible_occurrences(table, scope))
        self.drawings = DrawingLinks(self.scoped, index.drawing_candidates)
        self._is_omitted = np.isin(table.shards, list(scope.omitted_shards))
        # No cache refers to `self`: a reference cycle would keep a replaced snapshot in memory.
        self._caches: dict[str, dict[Any, Any]] = {}

    @cached_property
    def results(self) -> ScopedResults:
        """The results that the visible occurrences form."""
        return ScopedResults(self.shape_groups, self.links.original_keys, self.scoped.is_visible)

    def get_cached[T](self, cache_name: str, key: object, compute: Callable[[], T], max_size: int = 1) -> T:
        """Return the result of `compute`, which is kept for the `max_size` most recent values of `key`."""
        cache = self._caches.get(cache_name, {})
        value: T = cache[key] if key in cache else compute()
        # The dictionary is replaced as a whole, because other threads read it.
        entries = [*(item for item in self._caches.get(cache_name, {}).items() if item[0] != key), (key, value)]
        self._caches[cache_name] = dict(entries[-max_size:])
        return value

    def get_classes(self, known: KnownClasses) -> ScopedClasses:
        """Return the classes of the visible parts, in a snapshot that has a classifier."""

        def create_classes() -> ScopedClasses:
            result_ids = self.results.get_result_ids(np.arange(len(self.table)), self.scoped.is_visible)
            return ScopedClasses(self.scoped, result_ids, known)

        return self.get_cached("classes", known, create_classes)

    def match_words(self, plan: WordPlan) -> WordMatch:
        """Return the evaluation of `plan` for the visible occurrences."""
        evaluate = partial(match_words, self.table.text_index, self.snapshot.synonyms, plan, self.scoped.is_visible)
        return self.get_cached("words", plan, evaluate, _CACHED_WORD_MATCH_COUNT)

    def select_occurrences(self, filters: ResolvedFilters) -> np.ndarray:
        """Return the mask (occurrences,) of those that pass `filters`, including related ones. Do not modify it."""

        def evaluate_filters() -> np.ndarray:
            mask = apply_filters(self.scoped, filters) & ~self._is_omitted
            return mask & self.match_words(filters.words).mask if filters.words else mask

        return self.get_cached("occurrences", filters, evaluate_filters, _CACHED_SELECTION_COUNT)

    def select_parts(self, selection: RowSelection) -> np.ndarray:
        """Return the mask (part_count,) of the parts in `selection`, including related ones."""
        table = self.table
        part_mask = table.reduce_to_parts(self.select_occurrences(selection.filters) & self._select_kind(selection))
        if selection.classes:
            part_mask &= np.isin(self.get_classes(selection.known_classes).part_classes, selection.classes)
        if selection.included is not None:
            part_mask &= self._select_addresses(selection.included)
        return part_mask & ~self._select_addresses(selection.excluded)

    def select_rows(self, selection: RowSelection) -> dict[int, np.ndarray]:
        """Return the mask of the rows in `selection`, for each own shard that has any. Do not modify them."""
        return self.get_cached(
            "rows", selection, lambda: self._split_by_shard(self.select_parts(selection)), _CACHED_SELECTION_COUNT
        )

    @cached_property
    def row_masks_by_unit(self) -> dict[float, dict[int, np.ndarray]]:
        """For each number of millimetres per unit, the masks of the own rows with geometry that occur in that unit."""
        units = self.table.millimetres_per_unit
        mask = self.scoped.is_counted & self.table.has_geometry
        return {
            unit: self._split_by_shard(self.table.reduce_to_parts(mask & (units == unit)))
            for unit in np.unique(units[mask]).tolist()
        }

    def list_occurrences(
        self, shards: np.ndarray, rows: np.ndarray, filters: ResolvedFilters
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return `OccurrenceTable.list_occurrences` for the own occurrences that pass `filters`."""
        keys, part_indices = self.table.list_occurrences(shards, rows)
        is_selected = self.select_occurrences(filters)[keys] & self.table.is_own[keys]
        return keys[is_selected], part_indices[is_selected]

    def find_own_keys(self, global_keys: Sequence[OccurrenceKey] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the keys of those of `global_keys` that are own and visible, and their indices in `global_keys`."""
        keys = self.table.find_keys(global_keys)
        indices = np.flatnonzero(keys != NO_KEY)
        indices = indices[self.scoped.is_counted[keys[indices]]]
        return keys[indices], indices

    @cached_property
    def _is_unrepresented(self) -> np.ndarray:
        """The mask that leaves out each drawing whose model a search by shape can find."""
        table = self.table
        return self.drawings.omit_represented(self.scoped.is_visible & (table.has_geometry | table.is_drawing))

    def _select_kind(self, selection: RowSelection) -> np.ndarray | bool:
        match selection.documents:
            case "geometry":
                return self.table.has_geometry
            case "models":
                return ~self.table.is_drawing
            case "drawings":
                return self.table.is_drawing & (bool(selection.filters.kind) or self._is_unrepresented)
            case "all":
                return True

    def _select_addresses(self, addresses: Sequence[RowAddress]) -> np.ndarray:
        keys, _ = self.table.list_occurrences(*np.array(addresses, int).reshape(-1, 2).T)
        return self.table.reduce_to_parts(keys)

    def _split_by_shard(self, part_mask: np.ndarray) -> dict[int, np.ndarray]:
        masks = {shard: self.table.expand_to_rows(part_mask, shard) for shard in self.table.shard_numbers}
        return {shard: mask for shard, mask in masks.items() if mask.any()}


class LocalPartition:
    """The shards `shard_numbers` of `snapshot` in this process. It caches the most recent scopes."""

    def __init__(self, snapshot: Snapshot, shard_numbers: Collection[int]) -> None:
        index = PartitionIndex(snapshot, shard_numbers)
        self.snapshot = snapshot
        self.manifest = snapshot.manifest
        self.table = index.table
        self.open_scope = lru_cache(CACHED_SCOPE_COUNT)(partial(ScopedPartition, index))
