"""The comparisons of an indexing run, whose results are stored so that the next run compares only new pairs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.matching.comparison import match_shapes
from partseek_core.storage.catalogue import read_table, write_table
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_core.utils.tables import drop_duplicates, is_in, take_by_key
from partseek_indexer.context import JOIN_SECONDS_PER_ROW, RunContext
from partseek_indexer.duplicates.comparison import PartKey, PartMeasures, create_shape_loader, list_geometry_bundles
from partseek_indexer.duplicates.verifier import PairVerifier
from partseek_indexer.lifecycle.leases import Lease

# `pair` is the part ID and the unit of both parts.
_SCHEMA = pa.schema([("pair", pa.string()), ("is_same", pa.bool_())])
_SECONDS_PER_PAIR = 0.02
_MIN_BUDGET_SECONDS = 1.0

type _Pair = tuple[PartKey, PartKey]


class _PendingComparisons(Exception):
    """Ends a task that needs more comparisons than one worker should run."""


class ComparisonResults:
    """The `known` results of comparisons. It compares new pairs for up to `budget_seconds`, as estimated."""

    def __init__(self, store: SnapshotRepository, shards: list[Shard], known: pa.Table, budget_seconds: float) -> None:
        self._store = store
        self._bundles = [list_geometry_bundles(shard) for shard in shards]
        self._verified_shards: set[int] = set()
        self._budget_seconds = budget_seconds
        self.known = known
        self.used = [_SCHEMA.empty_table()]
        self.pending: dict[str, _Pair] = {}

    def add_pairs(self, pairs: dict[str, _Pair]) -> None:
        """Compare `pairs`, which are given by key. If they exceed the budget, they become `pending` instead."""
        self._budget_seconds -= _SECONDS_PER_PAIR * len(pairs)
        if self._budget_seconds < 0:
            self.pending = pairs
            raise _PendingComparisons
        numbers = {key.shard for pair in pairs.values() for key in pair} - self._verified_shards
        self._store.verify_bundles(*(bundle for number in numbers for bundle in self._bundles[number]))
        self._verified_shards |= numbers
        results = _compare_batch(self._store, self._bundles, DEFAULT_TOLERANCE_MM, list(pairs.values()))
        self.known = pa.concat_tables([self.known, pa.table([list(pairs), results], schema=_SCHEMA)])


class ComparisonCache:
    """Compares the catalogue `rows`, whose measures are `parts`, unless `results` has the pair."""

    def __init__(self, results: ComparisonResults, rows: pa.Table, parts: PartMeasures) -> None:
        self._results = results
        self._parts = parts
        self._part_keys = pc.binary_join_element_wise(rows["part"], pc.cast(rows["unit"], pa.string()), " ")

    def compare_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Return whether each of `pairs`, (k, 2) indices of the rows, is proven the same. Their order is irrelevant."""
        results = self._results
        is_reversed = np.asarray(pc.greater(self._part_keys.take(pairs[:, 0]), self._part_keys.take(pairs[:, 1])))
        pairs = np.where(is_reversed[:, None], pairs[:, ::-1], pairs)
        keys = pc.binary_join_element_wise(self._part_keys.take(pairs[:, 0]), self._part_keys.take(pairs[:, 1]), " ")
        new = pa.table({"pair": keys, "index": np.arange(len(pairs))})
        new = drop_duplicates(new.filter(pc.invert(is_in(keys, results.known["pair"]))), "pair")
        if len(new):
            get_key = self._parts.get_key
            tasks = [(get_key(first), get_key(second)) for first, second in pairs[new["index"].to_numpy()]]
            results.add_pairs(dict(zip(new["pair"].to_pylist(), tasks, strict=True)))
        results.used.append(take_by_key(results.known, keys, key_column="pair"))
        return results.used[-1]["is_same"].to_numpy()


class _Attempt[Value](NamedTuple):
    outcome: tuple[Value, Bundle | None] | None  # None if comparisons are pending
    new_results: pa.Table
    pending: dict[str, _Pair]


def run_with_comparisons[Value](
    context: RunContext,
    shards: list[Shard],
    stored: Bundle | None,
    row_count: int,
    function: Callable[[ComparisonResults], Value],
) -> tuple[Value, Bundle | None]:
    """Run `function`, which joins `row_count` rows, in a task. Also return the bundle of the results that it used.

    `stored` has the results of the last run. If the task needs many further comparisons, it ends, all workers compare
    those pairs, and the task starts again.
    """
    new_results = _SCHEMA.empty_table()
    verifier = None
    budget_seconds = max(_MIN_BUDGET_SECONDS, JOIN_SECONDS_PER_ROW * row_count)
    while True:
        arguments = (context.store, context.lease, shards, stored, new_results, budget_seconds, function)
        outcome, new_results, pending = context.run_join(row_count, _run_attempt, *arguments)
        if outcome:
            return outcome
        verifier = verifier or PairVerifier(context.store, shards, context.executors, None, context.progress)
        is_same = verifier.map_tasks("link", _compare_batch, list(pending.values()), _SECONDS_PER_PAIR)
        new_results = pa.concat_tables([new_results, pa.table([list(pending), is_same], schema=_SCHEMA)])


def _run_attempt[Value](
    store: SnapshotRepository,
    lease: Lease,
    shards: list[Shard],
    stored: Bundle | None,
    new_results: pa.Table,
    budget_seconds: float,
    function: Callable[[ComparisonResults], Value],
) -> _Attempt[Value]:
    stored_results = read_table(store, stored) if stored else _SCHEMA.empty_table()
    results = ComparisonResults(store, shards, pa.concat_tables([stored_results, new_results]), budget_seconds)
    try:
        value = function(results)
    except _PendingComparisons:
        return _Attempt(None, results.known.slice(len(stored_results)).combine_chunks(), results.pending)
    used = drop_duplicates(pa.concat_tables(results.used), "pair")
    if not len(used):
        stored = None
    elif len(results.known) > len(stored_results):
        stored = write_table(store, lease.allocate_name(BundleKind.ARTEFACT), used, "comparisons.parquet")
    return _Attempt((value, stored), _SCHEMA.empty_table(), {})


def _compare_batch(
    store: SnapshotRepository,
    bundles_by_shard: list[list[Bundle]],
    tolerance_mm: float,
    pairs: list[_Pair],
) -> list[bool]:
    load_shape = create_shape_loader(store, bundles_by_shard)
    shape_pairs = ((load_shape(first), load_shape(second)) for first, second in pairs)
    return [
        bool(first and second and match_shapes(first, second, tolerance_mm, kinds=("same",)))
        for first, second in shape_pairs
    ]
