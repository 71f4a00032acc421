"""Ranking and counting of the results that match a query's words.

A file appears once, by its best occurrence, and a result counts once. Both can span partitions, so the partitions first
report those that do, and then rank their own occurrences.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from partseek_core.utils.grouping import encode_values, find_first_indices
from partseek_query.catalogue.filters import ResolvedFilters, WordPlan
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.results import order_by_preference
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partition.table import TIE_COLUMNS, compute_tie_ranks
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import OccurrenceKey, RowSelection

_DEPTH_GROWTH_FACTOR = 4  # a result usually has fewer occurrences than this
_SCORE_DECIMALS = 4
_NO_KEYS = np.empty(0, np.int64)


@register_message
class WordSearch(NamedTuple):
    """A search by words."""

    plan: WordPlan
    filters: ResolvedFilters  # without words
    selections: tuple[RowSelection, ...]  # if there are any, a part must be in one of them


class RankedResults(NamedTuple):
    """The preferred occurrence and the score of the best results, and the number of all results."""

    keys: list[OccurrenceKey]
    scores: list[float]  # from 0 to 1, which only an exact part number reaches
    total: int


class _Matches(NamedTuple):
    """The best matching own occurrence of each file. All arrays but `mask` have shape (files,)."""

    mask: np.ndarray  # (occurrences,) all matches
    keys: np.ndarray
    scores: np.ndarray
    sort_keys: np.ndarray  # unique, and higher for a better match
    result_ids: np.ndarray
    max_score: int


def rank_results(partitions: Partitions, search: WordSearch, max_count: int) -> RankedResults:
    """Rank the results that match `search` by their best occurrence, and return the first `max_count`."""
    is_split = partitions.transport.partition_count > 1
    superseded_keys, shared_results = _resolve_shared_matches(partitions, search) if is_split else (_NO_KEYS, _NO_KEYS)
    responses = partitions.call(rank_own_matches, search, superseded_keys, shared_results, max_count)
    tables, totals, (max_score, *_) = zip(*responses, strict=True)
    rows = pa.concat_tables(tables).sort_by("key")
    scores = rows["score"].to_numpy()
    exact_indices = np.flatnonzero(scores > max_score)
    tie_ranks = _rank_exact_matches(compute_tie_ranks(rows), exact_indices, rows)
    order = np.lexsort((tie_ranks, -scores))
    best = order[np.unique(find_first_indices(rows["result_id"].to_numpy()[order]))][:max_count]
    best_scores = np.minimum(scores[best] / max_score, 1).round(_SCORE_DECIMALS)
    return RankedResults(rows["preferred_key"].take(best).to_pylist(), best_scores.tolist(), sum(totals))


def _resolve_shared_matches(partitions: Partitions, search: WordSearch) -> tuple[np.ndarray, np.ndarray]:
    """Return the matches that are superseded in another partition, and the results that their owner must count."""
    tables, result_ids = zip(*partitions.call(list_shared_matches, search), strict=True)
    rows = pa.concat_tables(tables).sort_by("key")
    rows = rows.take(np.lexsort((compute_tie_ranks(rows), -rows["score"].to_numpy())))
    is_best = find_first_indices(encode_values(rows["path"])) == np.arange(len(rows))
    shared_results = np.concatenate([*result_ids, rows["result_id"].to_numpy()[is_best]])
    return np.sort(rows["key"].to_numpy()[~is_best]), np.unique(shared_results)


@register_operation
def list_shared_matches(partition: ScopedPartition, search: WordSearch) -> tuple[pa.Table, np.ndarray]:
    """Return the matches whose file other partitions share, and the further results whose first key they own."""
    table, matches = partition.table, _find_matches(partition, search)
    is_split = table.is_file_split[matches.keys]
    result_ids = matches.result_ids[~is_split]
    return (
        _describe_matches(partition, matches, np.flatnonzero(is_split), []),
        table.global_keys[result_ids[~table.is_own[result_ids]]],
    )


@register_operation
def rank_own_matches(
    partition: ScopedPartition,
    search: WordSearch,
    superseded_keys: np.ndarray,
    shared_results: np.ndarray,
    max_count: int,
) -> tuple[pa.Table, int, int]:
    """Return the best occurrence of the best `max_count` results, the number of own results, and the maximum score.

    `superseded_keys` and `shared_results` are the global keys of `_resolve_shared_matches`.
    """
    table, matches = partition.table, _find_matches(partition, search)
    is_superseded = np.zeros(len(table), bool)
    is_superseded[partition.find_own_keys(superseded_keys)[0]] = True
    indices = np.flatnonzero(~is_superseded[matches.keys])
    is_result = np.zeros(len(table), bool)
    is_result[matches.result_ids[indices]] = True

    count = depth = min(max_count, int(np.count_nonzero(is_result)))
    sort_keys = matches.sort_keys[indices]
    best = np.empty(0, int)
    groups: dict[int, list[int]] = {}
    while len(groups) < count:
        depth = min(_DEPTH_GROWTH_FACTOR * depth, len(indices))
        best = np.argpartition(sort_keys, -depth)[-depth:]
        best = indices[best[np.argsort(-sort_keys[best])]]
        groups = partition.results.list_results(matches.keys[best].tolist(), matches.mask)
    first_indices = list(groups)[:count]
    rows = _describe_matches(partition, matches, best[first_indices], partition.shape_groups.preference_columns)
    preferred_keys = table.global_keys[[groups[index][0] for index in first_indices]]

    is_result[partition.find_own_keys(shared_results)[0]] = True
    total = int(np.count_nonzero(is_result & table.is_own))
    return rows.append_column("preferred_key", pa.array(preferred_keys)), total, matches.max_score


def select_allowed(partition: ScopedPartition, search: WordSearch) -> np.ndarray:
    """Return the mask (occurrences,) of those that pass the filters and selections of `search`."""
    mask = partition.select_occurrences(search.filters)
    if not search.selections:
        return mask
    part_mask = np.logical_or.reduce([partition.select_parts(selection) for selection in search.selections])
    return mask & part_mask[partition.table.part_offsets]


def _find_matches(partition: ScopedPartition, search: WordSearch) -> _Matches:
    def evaluate_search() -> _Matches:
        table, match = partition.table, partition.match_words(search.plan)
        mask = select_allowed(partition, search) & match.mask
        if not search.filters.kind:
            mask = partition.drawings.omit_represented(mask)
        keys = np.flatnonzero(mask & table.is_own)
        scores, max_score = match.compute_scores(keys)
        rows = table.select_columns(partition.shape_groups.preference_columns)
        tie_ranks = _rank_exact_matches(table.tie_ranks[keys], np.flatnonzero(scores > max_score), rows, keys)
        sort_keys = scores.astype(np.int64) * len(table) - tie_ranks
        if len(superseded := _find_superseded(partition, keys, sort_keys)):
            keys, scores, sort_keys = (np.delete(values, superseded) for values in (keys, scores, sort_keys))
        return _Matches(mask, keys, scores, sort_keys, partition.results.get_result_ids(keys, mask), max_score)

    return partition.get_cached("matches", search, evaluate_search)


def _rank_exact_matches(
    tie_ranks: np.ndarray, exact_indices: np.ndarray, rows: pa.Table, keys: np.ndarray | None = None
) -> np.ndarray:
    """Order the matches of a whole part number by preference, since its revisions may differ in shape.

    `keys` holds the index in `rows` of each element of `tie_ranks`, unless that is its own index.
    """
    if len(exact_indices):
        order = order_by_preference(rows.take(exact_indices if keys is None else keys[exact_indices]))
        tie_ranks[exact_indices[order]] = np.arange(len(order))
    return tie_ranks


def _find_superseded(partition: ScopedPartition, keys: np.ndarray, sort_keys: np.ndarray) -> np.ndarray:
    """Return the indices into `keys` of each occurrence that ranks below another of its file."""
    table = partition.table
    indices = np.flatnonzero(table.shares_file[keys])
    file_keys = table.file_keys[keys[indices]]
    best_sort_keys = np.zeros(len(table), np.int64)
    np.maximum.at(best_sort_keys, file_keys, sort_keys[indices])
    return indices[sort_keys[indices] < best_sort_keys[file_keys]]


def _describe_matches(
    partition: ScopedPartition, matches: _Matches, indices: np.ndarray, columns: list[str]
) -> pa.Table:
    """Return `key`, `score`, `result_id`, the `TIE_COLUMNS` and `columns` for the matches at `indices`."""
    table = partition.table
    rows = table.select_columns(list(dict.fromkeys(["key", *TIE_COLUMNS, *columns]))).take(matches.keys[indices])
    rows = rows.append_column("score", pa.array(matches.scores[indices]))
    return rows.append_column("result_id", pa.array(table.global_keys[matches.result_ids[indices]]))
