"""The listing of a run. Its rows are in temporary files of the store, and the driver holds only their keys."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.formats.registry import NATIVE_SUFFIXES
from partseek_core.storage.catalogue import read_table, write_table
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.tables import count_true
from partseek_indexer.catalogue.changes import add_reader_versions
from partseek_indexer.catalogue.keys import compute_file_keys
from partseek_indexer.configuration import RunConfig
from partseek_indexer.context import SCAN_SECONDS_PER_ROW, RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.sources.listing import LISTING_SCHEMA, FileListing, VaultLister
from partseek_indexer.sources.native_files import remove_backups
from partseek_indexer.sources.source_rules import find_unmatched_unit_rules

_SECONDS_PER_FILE = 4e-6  # to read its status, on a local disk


class ListingChunks(NamedTuple):
    """The stored rows of a listing. Each bundle has the files of one chunk, followed by its buffers."""

    store: SnapshotRepository
    bundles: list[Bundle]
    file_counts: list[int]

    def read_listing(self, columns: list[str] | None = None) -> FileListing:
        """Return `columns` (default: all) of every chunk."""
        tables = [read_table(self.store, bundle, columns) for bundle in self.bundles]
        pairs = list(zip(tables, self.file_counts, strict=True))
        return FileListing(
            pa.concat_tables(table.slice(0, count) for table, count in pairs),
            pa.concat_tables(table.slice(count) for table, count in pairs),
        )

    def select_files(self, context: RunContext, masks: Sequence[np.ndarray]) -> pa.Table:
        """Return the files that a boolean mask for each chunk selects."""
        tasks = [
            (self.store, bundle, np.flatnonzero(mask))
            for bundle, mask in zip(self.bundles, masks, strict=True)
            if mask.any()
        ]
        tables = context.map_tasks(_take_rows, tasks, SCAN_SECONDS_PER_ROW * sum(self.file_counts))
        return pa.concat_tables([LISTING_SCHEMA.empty_table(), *tables])


class StoredListing(NamedTuple):
    chunks: ListingChunks
    keys: list[np.ndarray]  # of the files of each chunk
    buffer_digest: str
    prefixes: set[str]  # the vault prefixes with which the path of a file starts
    skipped: Counter[str]  # the number of files of other types, by suffix
    dangling: list[str]  # links without a target, such as one to an unmounted share
    notes: list[str]

    @property
    def file_count(self) -> int:
        return sum(self.chunks.file_counts)


class _Chunk(NamedTuple):
    bundle: Bundle
    keys: np.ndarray
    buffer_key_sum: int
    prefixes: set[str]
    backup_count: int
    unmatched_rules: list[str]


def walk_vaults(config: RunConfig) -> VaultLister:
    """Find the names of the files in the vaults of `config`."""
    return VaultLister(
        config.vaults,
        {suffix: name for name, reader in config.readers.items() for suffix in reader.suffixes},
        include=config.sources.include,
        exclude=config.sources.exclude,
        files_from=config.sources.files_from,
        encoding=config.sources.files_from_encoding,
        roots=config.roots,
    )


def write_listing(context: RunContext, config: RunConfig, lister: VaultLister, previous_count: int) -> StoredListing:
    """List the files of `lister`. `previous_count`, the last run's number of files, estimates the size of a bucket."""
    executor = context.executors.get_executor(_SECONDS_PER_FILE * max(lister.file_count, previous_count))
    chunks, skipped, dangling, notes = lister.list_files(
        executor, partial(_write_chunk, context.store, context.lease, config)
    )
    unmatched_rules = [rule for rule in config.sources.unit if all(rule in chunk.unmatched_rules for chunk in chunks)]
    return StoredListing(
        ListingChunks(context.store, [chunk.bundle for chunk in chunks], [len(chunk.keys) for chunk in chunks]),
        [chunk.keys for chunk in chunks],
        f"{sum(chunk.buffer_key_sum for chunk in chunks):x}",
        {prefix for chunk in chunks for prefix in chunk.prefixes},
        skipped + Counter({"(backup)": sum(chunk.backup_count for chunk in chunks)}),
        dangling,
        [*notes, *(f"--unit {rule} matches no file." for rule in unmatched_rules)],
    )


def _write_chunk(store: SnapshotRepository, lease: Lease, config: RunConfig, listing: FileListing) -> _Chunk:
    native_formats = [name for name in config.sources.formats if f".{name}" in NATIVE_SUFFIXES]
    files, backup_count = remove_backups(listing.files, native_formats)
    files = add_reader_versions(files, config.readers)
    directory = lease.allocate_name(BundleKind.TEMPORARY)
    return _Chunk(
        write_table(store, directory, pa.concat_tables([files, listing.buffers]), "listing.parquet"),
        compute_file_keys(files, lease.run),
        sum(compute_file_keys(listing.buffers, salt="").tolist()),
        {prefix for prefix in config.vaults if count_true(pc.starts_with(files["path"], prefix))},
        backup_count,
        find_unmatched_unit_rules(listing.files, config.sources.unit, config.vaults, config.roots),
    )


def _take_rows(store: SnapshotRepository, bundle: Bundle, indices: np.ndarray) -> pa.Table:
    return read_table(store, bundle).take(indices).cast(LISTING_SCHEMA)
