"""The occurrences of ranked parts, and the results that they form. The partition that owns an occurrence answers."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.grouping import encode_values
from partseek_query.catalogue.filters import ResolvedFilters
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.partition.results import order_by_preference
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import OccurrenceBatch, OccurrenceKey, ResultMembers, get_key_shards
from partseek_query.snapshot import RowAddress

_UNFILTERED = ResolvedFilters()
_BROWSE_DEPTH_FACTOR = 4  # more occurrences are sorted until enough remain without further copies and bodies
_BROWSE_ORDER = [(name, "ascending") for name in ("path_length", "path", "is_body", "key")]


def list_occurrences(partitions: Partitions, shards: np.ndarray, rows: np.ndarray) -> OccurrenceBatch:
    """Implement `Catalogue.list_occurrences`."""
    batches = partitions.select_shards(shards.tolist()).call(list_own_occurrences, shards, rows)
    merged = OccurrenceBatch(*map(np.concatenate, zip(*batches, strict=True)))
    order = np.argsort(merged.part_indices, kind="stable")
    return OccurrenceBatch(*(column[order] for column in merged))


def list_results(
    partitions: Partitions, shards: np.ndarray, rows: np.ndarray, units: np.ndarray | None, filters: ResolvedFilters
) -> list[ResultMembers]:
    """Implement `Catalogue.list_results`."""
    return _merge_results(
        partitions.select_shards(shards.tolist()).call(list_part_results, shards, rows, units, filters)
    )


def add_copies(partitions: Partitions, keys: Sequence[OccurrenceKey]) -> list[list[OccurrenceKey]]:
    """Return each of `keys`, followed by the other visible occurrences of its result."""
    if not keys:
        return []
    responses = partitions.select_shards(get_key_shards(keys)).call(list_own_copies, list(keys))
    copies = {key: members for response in responses for key, members in response.items()}
    return [list(dict.fromkeys([key, *copies[key]])) for key in keys]


def list_result_addresses(partitions: Partitions, address: RowAddress) -> list[RowAddress]:
    """Return the part at `address`, and every part that shares a result with it."""
    results = list_results(partitions, np.array([address.shard]), np.array([address.row]), None, _UNFILTERED)
    keys = [key for result in results for key in result.keys]
    return sorted(chain.from_iterable(partitions.call(list_own_addresses, keys)))


def sort_by_preference(partitions: Partitions, keys: Sequence[OccurrenceKey]) -> list[OccurrenceKey]:
    """Implement `Catalogue.sort_by_preference`."""
    if len(keys) <= 1:
        return list(keys)
    tables = partitions.select_shards(get_key_shards(keys)).call(read_preference_columns, list(keys))
    rows = pa.concat_tables(tables).sort_by("index")
    return rows["key"].take(order_by_preference(rows)).to_pylist()


def browse_results(partitions: Partitions, filters: ResolvedFilters, max_count: int) -> list[OccurrenceKey]:
    """Return the preferred occurrence of up to `max_count` results, shortest path first. Each file appears once."""
    depth = max_count
    while True:
        depth *= _BROWSE_DEPTH_FACTOR
        rows = pa.concat_tables(partitions.call(list_shortest_paths, filters, depth)).sort_by(_BROWSE_ORDER)[:depth]
        _, first_indices = np.unique(encode_values(rows["path"]), return_index=True)
        results = _merge_results(partitions.call(list_key_results, rows["key"].to_numpy()[first_indices], filters))
        if len(results) >= max_count or len(rows) < depth:
            return [result.keys[0] for result in results[:max_count]]


@register_operation
def list_own_occurrences(partition: ScopedPartition, shards: np.ndarray, rows: np.ndarray) -> OccurrenceBatch:
    """Return the visible occurrences of the own parts among those at `shards` and `rows`."""
    keys, part_indices = partition.list_occurrences(shards, rows, _UNFILTERED)
    return OccurrenceBatch(partition.table.global_keys[keys], part_indices, partition.table.millimetres_per_unit[keys])


@register_operation
def list_part_results(
    partition: ScopedPartition, shards: np.ndarray, rows: np.ndarray, units: np.ndarray | None, filters: ResolvedFilters
) -> list[ResultMembers]:
    """Return the results of the own parts among those at `shards` and `rows`."""
    keys, part_indices = partition.list_occurrences(shards, rows, filters)
    if units is not None:
        has_unit = partition.table.millimetres_per_unit[keys] == units[part_indices]
        keys, part_indices = keys[has_unit], part_indices[has_unit]
    return _describe_results(partition, keys, part_indices, filters)


@register_operation
def list_key_results(partition: ScopedPartition, keys: np.ndarray, filters: ResolvedFilters) -> list[ResultMembers]:
    """Return the results of the own occurrences among the ranked global `keys`."""
    return _describe_results(partition, *partition.find_own_keys(keys), filters)


@register_operation
def list_own_copies(partition: ScopedPartition, keys: list[OccurrenceKey]) -> dict[OccurrenceKey, list[OccurrenceKey]]:
    """Return the visible occurrences in the result of each own occurrence among the global `keys`."""
    global_keys, mask = partition.table.global_keys, partition.select_occurrences(_UNFILTERED)
    return {
        int(global_keys[key]): global_keys[partition.results.list_results([key], mask)[0]].tolist()
        for key in partition.find_own_keys(keys)[0].tolist()
    }


@register_operation
def list_own_addresses(partition: ScopedPartition, keys: list[OccurrenceKey]) -> set[RowAddress]:
    """Return the own parts of the global `keys`, and of the visible bodies whose part file is one of them."""
    bodies = partition.links.list_bodies(partition.table.find_keys(keys).tolist(), partition.scoped.is_counted)
    return set(map(partition.table.get_address, [*partition.find_own_keys(keys)[0].tolist(), *bodies]))


@register_operation
def read_preference_columns(partition: ScopedPartition, keys: list[OccurrenceKey]) -> pa.Table:
    """Return the columns for `order_by_preference` of the own global `keys`, with `key` and their `index` in `keys`."""
    own_keys, indices = partition.find_own_keys(keys)
    rows = partition.table.select_columns(["key", *partition.shape_groups.preference_columns]).take(own_keys)
    return rows.append_column("index", pa.array(indices))


@register_operation
def list_shortest_paths(partition: ScopedPartition, filters: ResolvedFilters, max_count: int) -> pa.Table:
    """Return the columns of `_BROWSE_ORDER` for the first `max_count` own occurrences that pass `filters`."""
    table, mask = partition.table, partition.select_occurrences(filters)
    keys = np.flatnonzero((mask if filters.kind else partition.drawings.omit_represented(mask)) & table.is_own)
    paths = table.get_column("path").take(keys)
    columns = {"path_length": pc.utf8_length(paths), "path": paths, "is_body": ~table.is_file[keys]}
    rows = pa.table(columns | {"key": table.global_keys[keys]})
    return rows.take(pc.select_k_unstable(rows, max_count, _BROWSE_ORDER)) if len(keys) else rows


def _describe_results(
    partition: ScopedPartition, keys: np.ndarray, indices: np.ndarray, filters: ResolvedFilters
) -> list[ResultMembers]:
    """Return the results of the ranked `keys`, each with the element of `indices` for its first key."""
    table, mask = partition.table, partition.select_occurrences(filters)
    result_ids = table.global_keys[partition.results.get_result_ids(keys, mask)].tolist()
    results = partition.results.list_results(keys.tolist(), mask)
    members = np.fromiter(chain.from_iterable(results.values()), int)
    member_keys, file_keys = iter(table.global_keys[members].tolist()), iter(table.global_file_keys[members].tolist())
    return [
        ResultMembers(
            int(indices[first]),
            result_ids[first],
            list(islice(member_keys, len(result))),
            list(islice(file_keys, len(result))),
        )
        for first, result in results.items()
    ]


def _merge_results(responses: Iterable[list[ResultMembers]]) -> list[ResultMembers]:
    """Keep the first entry of each result. Entries with one position come from one partition, and keep their order."""
    results: dict[OccurrenceKey, ResultMembers] = {}
    for result in sorted(chain.from_iterable(responses), key=lambda result: result.position):
        results.setdefault(result.result_id, result)
    return list(results.values())
