"""The catalogue of a run before it is published. Its rows are in the store, where tasks read them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa

from partseek_core.storage.catalogue import read_table, select_columns, write_table
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.lifecycle.leases import Lease


@dataclass(frozen=True)
class DraftPartition:
    """A published partition or a temporary file, and the columns that have been replaced in it."""

    store: SnapshotRepository
    shard: int | None  # None for the rows without a part
    base: Bundle
    overrides: dict[str, Bundle] = field(default_factory=dict)  # by column name

    def read_rows(self, names: Sequence[str]) -> pa.Table:
        """Return the catalogue columns `names`. One that is not stored is null."""
        # `row` gives the number of rows even if no other column is stored.
        table = read_table(self.store, self.base, ["row", *(name for name in names if name not in self.overrides)])
        columns = dict(zip(table.column_names, table.columns, strict=True))
        columns["shard"] = pa.repeat(pa.scalar(self.shard, pa.int32()), len(table))
        bundles = {bundle.directory: bundle for name, bundle in self.overrides.items() if name in names}
        for bundle in bundles.values():
            table = read_table(self.store, bundle, [name for name in names if self.overrides.get(name) == bundle])
            columns |= dict(zip(table.column_names, table.columns, strict=True))
        return select_columns(pa.table(columns), names)


@dataclass(frozen=True)
class CatalogueDraft:
    partitions: list[DraftPartition]  # one for each shard, and a last one for the rows without a part
    fields: list[str]
    row_count: int  # an estimate, which determines where tasks run
    has_new_rows: bool  # whether rows have been added, removed or moved since the parent snapshot

    def read_rows(self, names: Sequence[str]) -> pa.Table:
        """Return the columns `names` of all partitions. Only a task of `RunContext.run_join` calls this."""
        return pa.concat_tables(partition.read_rows(names) for partition in self.partitions)

    def has_changes(self, names: Collection[str]) -> bool:
        """Return whether the rows, or any of the columns `names`, may differ from those of the parent snapshot."""
        return self.has_new_rows or any(name in partition.overrides for partition in self.partitions for name in names)

    def replace_columns(self, lease: Lease, columns: pa.Table) -> CatalogueDraft:
        """Return the draft with `columns`, which have a row for each of its rows. Only differences are written."""
        names = columns.column_names
        columns = select_columns(columns, names)
        partitions = []
        start = 0
        for partition in self.partitions:
            current = partition.read_rows(names)
            new = columns.slice(start, len(current))
            start += len(current)
            overrides = partition.overrides
            if changed := [name for name in names if not new[name].equals(current[name])]:
                directory = lease.allocate_name(BundleKind.TEMPORARY)
                bundle = write_table(partition.store, directory, new.select(changed), "columns.parquet")
                overrides = overrides | dict.fromkeys(changed, bundle)
            partitions.append(replace(partition, overrides=overrides))
        return replace(self, partitions=partitions)
