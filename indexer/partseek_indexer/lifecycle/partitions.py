"""Writing the partitions of a catalogue, after a run or a rollback has changed it."""

from collections.abc import Sequence

import pyarrow as pa

from partseek_core.storage.catalogue import list_field_names, split_catalogue, write_partition
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, PartitionedCatalogue
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.lifecycle.leases import Lease


def write_catalogue(
    store: SnapshotRepository, lease: Lease, catalogue: pa.Table, shard_count: int, reusable: Sequence[Bundle] = ()
) -> PartitionedCatalogue:
    """Write those partitions of the sorted `catalogue` that are not among `reusable`."""
    partitions = [
        write_partition(store, lease.allocate_name(BundleKind.CATALOGUE), rows, reusable)
        for rows in split_catalogue(catalogue, shard_count)
    ]
    return PartitionedCatalogue(partitions=partitions, fields=list_field_names(catalogue))
