"""Retrieval of the best candidates from a snapshot's shards."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from partseek_core.storage.columns import Row
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import NO_CLASS, KnownClasses, RowSelection
from partseek_query.ranking.method import EncodedQuery, RankingMethod
from partseek_query.ranking.registry import RankingMethods
from partseek_query.ranking.sheet_matching import SHEET_METHOD, SheetMatching
from partseek_query.snapshot import RowAddress, Snapshot

_ROWS_PER_TASK = 1024
_MAX_PARTS_WITHOUT_THREADS = 20_000

_thread_pool = ThreadPoolExecutor(os.cpu_count())
_sheet_matching = SheetMatching()


@register_message
class ShardRequest(NamedTuple):
    """A search among the parts in `selection`."""

    method: str
    query: EncodedQuery
    depth: int  # the number of candidates to return
    is_exact: bool  # whether to score every allowed row instead of the method's selection
    selection: RowSelection


@register_message
class Candidates(NamedTuple):
    """Scored parts, with one row per part in each array."""

    scores: np.ndarray
    ids: np.ndarray
    shards: np.ndarray
    rows: np.ndarray
    views: np.ndarray  # see `RowScores`
    synthetic: np.ndarray  # the synthetic views, for reranking and for collapsing near-duplicates
    appearance: np.ndarray  # the appearance vectors, which have a width of 0 unless the query has one

    def take_best(self, count: int) -> Candidates:
        """Return the `count` highest scores in descending order, with ties in the order of their IDs."""
        order = np.lexsort((self.ids, -self.scores))[:count]
        return Candidates(*(column[order] for column in self))


def merge_candidates(batches: Iterable[Candidates], count: int) -> Candidates:
    """Return the best `count` candidates of one or more `batches`."""
    return Candidates(*map(np.concatenate, zip(*batches, strict=True))).take_best(count)


def add_internal_methods(methods: RankingMethods) -> RankingMethods:
    """Return `methods`, and those that a `ShardRequest` may name but a user may not."""
    return {**methods, SHEET_METHOD: _sheet_matching}


class Shards:
    """The shards in `partitions`, which are searched with `methods`."""

    def __init__(self, partitions: Partitions, methods: RankingMethods) -> None:
        self._partitions = partitions
        self._methods = add_internal_methods(methods)

    def search(self, request: ShardRequest) -> Candidates | None:
        """Return the best `request.depth` candidates in descending order, or None if no part is selected."""
        included = request.selection.included
        partitions = self._partitions if included is None else self._select_owners(included)
        batches = list(filter(None, partitions.call(find_candidates, self._methods[request.method], request)))
        return merge_candidates(batches, request.depth) if batches else None

    def read_values(self, addresses: Sequence[RowAddress], names: Sequence[str]) -> list[Row]:
        """Return those of the columns `names` that the shard has, for each of `addresses`."""
        if not addresses:
            return []
        responses = self._select_owners(addresses).call(read_own_values, list(addresses), list(names))
        rows = {index: row for response in responses for index, row in response.items()}
        return [rows[index] for index in range(len(addresses))]

    def read_features(self, address: RowAddress) -> Row:
        """Return every column of one part except its assets."""
        return self._select_owners([address]).call(read_own_features, address)[0]

    def read_asset(self, address: RowAddress, name: str) -> bytes:
        """Return the asset `name` of one part, such as "thumbnail" or "preview"."""
        return self.read_values([address], [name])[0][name]

    def _select_owners(self, addresses: Iterable[RowAddress]) -> Partitions:
        return self._partitions.select_shards(address.shard for address in addresses)


def list_addresses(shards: np.ndarray, rows: np.ndarray) -> list[RowAddress]:
    """Return the addresses of the parts at `shards` and `rows`, both of shape (parts,)."""
    return list(map(RowAddress, shards.tolist(), rows.tolist(), strict=True))


@register_operation
def read_own_values(partition: ScopedPartition, addresses: list[RowAddress], names: list[str]) -> dict[int, Row]:
    """Implement `Shards.read_values` for the own `addresses`, by their index."""
    own_columns = {shard: partition.snapshot.shards[shard].columns for shard in partition.table.shard_numbers}
    return {
        index: {name: columns.get_value(name, row) for name in names if name in columns}
        for index, (shard, row) in enumerate(addresses)
        if (columns := own_columns.get(shard))
    }


@register_operation
def read_own_features(partition: ScopedPartition, address: RowAddress) -> Row:
    """Implement `Shards.read_features`."""
    return partition.snapshot.shards[address.shard].read_features(address.row)


@register_operation
def find_candidates(partition: ScopedPartition, method: RankingMethod, request: ShardRequest) -> Candidates | None:
    """Implement `Shards.search` for one partition."""
    snapshot = partition.snapshot
    allowed = partition.select_rows(request.selection)
    if not allowed:
        return None
    if method.requires_row_classes:
        arrays = request.query.arrays | _list_row_classes(partition, request.selection.known_classes)
        request = request._replace(query=replace(request.query, arrays=arrays))

    def select_rows(shard: int) -> np.ndarray:
        if request.is_exact:
            return np.flatnonzero(allowed[shard])
        return method.select_candidates(snapshot, request.query, shard, allowed[shard], request.depth)

    manifest = snapshot.manifest
    map_tasks = _thread_pool.map if manifest.parts + manifest.drawing_count > _MAX_PARTS_WITHOUT_THREADS else map
    tasks = [
        (shard, rows[start : start + _ROWS_PER_TASK])
        for shard, rows in zip(allowed, map_tasks(select_rows, allowed), strict=True)
        for start in range(0, len(rows), _ROWS_PER_TASK)
    ]
    best = merge_candidates(map_tasks(lambda task: _score_rows(snapshot, method, request, *task), tasks), request.depth)
    addresses = list(zip(best.shards.tolist(), best.rows.tolist(), strict=True))

    def read_column(name: str) -> np.ndarray:
        return np.array([snapshot.shards[shard].columns[name][row] for shard, row in addresses])

    appearance = read_column("appearance") if "appearance" in request.query.arrays else best.appearance
    return best._replace(synthetic=read_column("synthetic"), appearance=appearance)


def _list_row_classes(partition: ScopedPartition, known: KnownClasses) -> dict[str, np.ndarray]:
    table, part_classes = partition.table, partition.get_classes(known).part_classes
    return {f"classes.{shard}": table.expand_to_rows(part_classes, shard, NO_CLASS) for shard in table.shard_numbers}


def _score_rows(
    snapshot: Snapshot, method: RankingMethod, request: ShardRequest, shard: int, rows: np.ndarray
) -> Candidates:
    """Return the best `request.depth` of `rows` and all that tie with the last, without their vectors."""
    scores, views = method.score(snapshot, request.query, shard, rows)
    is_kept = scores >= np.sort(scores)[-min(request.depth, len(rows))]
    rows = rows[is_kept]
    return Candidates(
        scores=scores[is_kept].astype(float),
        ids=snapshot.shards[shard].columns["ids"][rows],
        shards=np.full(len(rows), shard),
        rows=rows,
        views=views[is_kept],
        synthetic=np.empty((len(rows), 0)),
        appearance=np.empty((len(rows), 0)),
    )
