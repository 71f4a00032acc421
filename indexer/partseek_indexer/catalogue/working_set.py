"""The division of the parent's catalogue into the rows that a run rebuilds, and those that stay in the store.

The driver compares keys. It reads only the rows of changed files, and the rows that share a part with one of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import CATALOGUE_SCHEMA, omit_skipped, select_files
from partseek_core.storage.manifest import Manifest
from partseek_core.utils.tables import concatenate_arrays, is_in
from partseek_indexer.catalogue.draft import DraftPartition
from partseek_indexer.catalogue.keys import FILE_KEY_COLUMNS, KeySet, compute_file_keys, compute_keys
from partseek_indexer.catalogue.stored_listing import StoredListing
from partseek_indexer.context import SCAN_SECONDS_PER_ROW, RunContext


class RetainedPartition(NamedTuple):
    """A partition of the parent, without the rows of the files `removed_paths`."""

    partition: DraftPartition
    removed_paths: pa.Array

    def read_rows(self, names: list[str]) -> pa.Table:
        """Return the columns `names`."""
        if not len(self.removed_paths):
            return self.partition.read_rows(names)
        rows = self.partition.read_rows(list(dict.fromkeys(["path", *names])))
        return rows.filter(pc.invert(pc.is_in(rows["path"], self.removed_paths))).select(names)


class RetainedCounts(NamedTuple):
    """The numbers of files outside the working set."""

    with_part: int
    succeeded: int
    failed: int
    skipped: int  # those that are not drawings


@dataclass(frozen=True)
class WorkingSet:
    files: pa.Table  # the rows of the listing that the run processes
    previous: pa.Table  # the parent's rows of those files, and of the files that are no longer listed
    partitions: list[DraftPartition]  # of the parent; empty if `previous` has all of its rows
    file_count: int  # of the whole listing
    has_listing_changed: bool = True

    def list_retained(self) -> list[RetainedPartition]:
        """Return the rows outside the working set."""
        paths = self.previous["path"]
        shards = self.previous["shard"].fill_null(len(self.partitions) - 1)
        return [
            RetainedPartition(partition, paths.filter(pc.equal(shards, number)).combine_chunks())
            for number, partition in enumerate(self.partitions)
        ]

    def add_files(self, context: RunContext, files: pa.Table) -> WorkingSet:
        """Return the working set with the rows `files` of the listing."""
        files = files.filter(pc.invert(is_in(files["path"], self.files["path"])))
        rows = self._select_retained(context, ["path"], files["path"])
        return replace(
            self, files=pa.concat_tables([self.files, files]), previous=pa.concat_tables([self.previous, rows])
        )

    def select_related(self, context: RunContext, *parts: pa.ChunkedArray) -> pa.Table:
        """Return the retained rows that have any of `parts`, and the bodies of the files among them."""
        return self._select_retained(context, ["part", "whole"], concatenate_arrays(*parts))

    def compute_part_keys(self, context: RunContext) -> list[np.ndarray]:
        """Return the keys of the parts of the retained rows, salted with the run's ID."""
        return self._map_retained(context, _compute_part_keys, context.lease.run)

    def summarise_retained(self, context: RunContext) -> tuple[list[np.ndarray], RetainedCounts]:
        """Return the shard rows that each partition's retained rows refer to, and the numbers of retained files."""
        results = self._map_retained(context, _summarise_partition)
        totals = sum((np.array(counts) for _, counts in results), np.zeros(len(RetainedCounts._fields), int))
        return [rows for rows, _ in results], RetainedCounts(*totals.tolist())

    def _select_retained(self, context: RunContext, names: list[str], values: pa.ChunkedArray) -> pa.Table:
        distinct = pc.unique(values.drop_null())
        tables = self._map_retained(context, _select_rows, names, distinct) if len(distinct) else []
        return pa.concat_tables([CATALOGUE_SCHEMA.empty_table(), *tables])

    def _map_retained[Value](
        self, context: RunContext, function: Callable[..., Value], *arguments: object
    ) -> list[Value]:
        tasks = [(retained, *arguments) for retained in self.list_retained()]
        return context.map_tasks(function, tasks, SCAN_SECONDS_PER_ROW * self.file_count)


def find_working_set(
    context: RunContext, listing: StoredListing, parent: Manifest, *, retry_failed: bool
) -> WorkingSet:
    """Return the files that are new, changed, missing or due to be retried since the format 3 snapshot `parent`."""
    shard_numbers = [*range(len(parent.shards)), None]
    partitions = [
        DraftPartition(context.store, number, bundle)
        for number, bundle in zip(shard_numbers, parent.catalogue_bundles, strict=True)
    ]
    estimated_seconds = SCAN_SECONDS_PER_ROW * max(listing.file_count, parent.summary.files)
    tasks = [(partition, context.lease.run, retry_failed) for partition in partitions]
    stored_keys, retried_keys = zip(*context.map_tasks(_compute_row_keys, tasks, estimated_seconds), strict=True)

    retried = KeySet(retried_keys)
    is_new = _find_missing_keys(listing.keys, KeySet(stored_keys))
    is_outdated = _find_missing_keys(list(stored_keys), KeySet(listing.keys))
    files = listing.chunks.select_files(
        context, [mask | retried.match_keys(keys) for mask, keys in zip(is_new, listing.keys, strict=True)]
    )
    selections = [
        (partition, indices)
        for partition, mask, keys in zip(partitions, is_outdated, stored_keys, strict=True)
        if len(indices := np.flatnonzero(mask | retried.match_keys(keys)))
    ]
    previous = pa.concat_tables(
        [CATALOGUE_SCHEMA.empty_table(), *context.map_tasks(_take_rows, selections, estimated_seconds)]
    )
    has_listing_changed = any(mask.any() for mask in (*is_new, *is_outdated))
    return WorkingSet(files, previous, partitions, listing.file_count, has_listing_changed)


def _find_missing_keys(arrays: list[np.ndarray], others: KeySet) -> list[np.ndarray]:
    return [~others.match_keys(keys) for keys in arrays]


def _compute_row_keys(partition: DraftPartition, salt: str, retry_failed: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return the keys of all rows, and those of the files that are read again even if they are unchanged."""
    rows = partition.read_rows([*FILE_KEY_COLUMNS, "body", "problem", "reader"])
    keys = compute_file_keys(rows, salt)
    is_retried = pc.and_(rows["body"].is_null(), rows["problem"].is_valid())
    if not retry_failed:
        is_retried = pc.and_(is_retried, rows["reader"].is_null())
    return keys, keys[is_retried.to_numpy()]


def _take_rows(partition: DraftPartition, indices: np.ndarray) -> pa.Table:
    return partition.read_rows(CATALOGUE_SCHEMA.names).take(indices)


def _select_rows(retained: RetainedPartition, names: list[str], values: pa.Array) -> pa.Table:
    columns = retained.read_rows(names).columns
    indices = np.flatnonzero(np.any([pc.is_in(column, values).to_numpy() for column in columns], axis=0))
    return retained.read_rows(CATALOGUE_SCHEMA.names).take(indices) if len(indices) else CATALOGUE_SCHEMA.empty_table()


def _compute_part_keys(retained: RetainedPartition, salt: str) -> np.ndarray:
    return compute_keys(retained.read_rows(["part"])["part"].drop_null(), salt)


def _summarise_partition(retained: RetainedPartition) -> tuple[np.ndarray, RetainedCounts]:
    rows = retained.read_rows(["row", "body", "problem"])
    files = select_files(rows)
    errors = omit_skipped(files)["problem"]
    return pc.unique(rows["row"].drop_null()).to_numpy(), RetainedCounts(
        with_part=len(files) - files["row"].null_count,
        succeeded=errors.null_count,
        failed=len(errors) - errors.null_count,
        skipped=len(files) - len(errors),
    )
