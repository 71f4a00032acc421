"""Reading of the stored catalogue, one Parquet row group at a time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from partseek_core.storage.cache import fetch_file
from partseek_core.storage.catalogue import CATALOGUE_FILENAME, select_columns
from partseek_core.storage.manifest import Bundle
from partseek_query.catalogue.records import SHARD_SHIFT
from partseek_query.snapshot import Snapshot


@dataclass(frozen=True)
class RowGroup:
    """Some rows of one row group of a catalogue file."""

    file: pq.ParquetFile
    index: int
    start: int  # the index of the group's first row in the file
    shards: np.ndarray  # (rows of the group,)
    mask: np.ndarray  # (rows of the group,) the selected rows

    def read_columns(self, names: Sequence[str], mask: np.ndarray | None = None) -> pa.Table:
        """Return the selected rows or those of them in `mask`, with the columns `names`, `shard` and `key`."""
        indices = np.flatnonzero(self.mask)
        indices = indices if mask is None else indices[mask]
        table = select_columns(self.file.read_row_group(self.index, names), names)
        table = table if len(indices) == len(table) else table.take(indices)
        shards = self.shards[indices]
        keys = (shards.astype(np.int64) << SHARD_SHIFT) + self.start + indices
        return table.append_column("shard", pa.array(shards)).append_column("key", pa.array(keys))


def iter_row_groups(snapshot: Snapshot, shard_numbers: Collection[int]) -> Iterator[RowGroup]:
    """Yield the rows of `shard_numbers` in order. The number of shards stands for the rows without a part."""
    manifest = snapshot.manifest
    is_single_file = isinstance(manifest.catalogue, Bundle)  # before format 3
    for number in sorted(shard_numbers)[: 1 if is_single_file else None]:
        file = pq.ParquetFile(fetch_file(snapshot.store, manifest.get_catalogue_bundle(number), CATALOGUE_FILENAME))
        start = 0
        for index in range(file.num_row_groups):
            shards = np.full(file.metadata.row_group(index).num_rows, number, np.int32)
            if is_single_file:
                shards[:] = file.read_row_group(index, ["shard"])["shard"].fill_null(len(manifest.shards))
            if (mask := np.isin(shards, list(shard_numbers))).any():
                yield RowGroup(file, index, start, shards, mask)
            start += len(shards)


def create_empty_rows(names: Sequence[str]) -> pa.Table:
    """Return a table without rows that has the schema of `RowGroup.read_columns`."""
    table = select_columns(pa.table({}), [*names, "shard"])
    return table.append_column("key", pa.array([], pa.int64()))


def match_values(column: pa.ChunkedArray, values: pa.Array) -> np.ndarray:
    """Return the mask of the elements of `column` that are among `values`. Null matches nothing."""
    return pc.is_in(column, values, skip_nulls=True).to_numpy()
