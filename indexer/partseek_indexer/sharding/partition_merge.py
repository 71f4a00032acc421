"""Merging the rows that a run has built with the retained rows, in one task for each partition that changes."""

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import CATALOGUE_SCHEMA, FIELD_PREFIX, select_columns, write_partition
from partseek_core.storage.column_files import read_arrays
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.tables import replace_column, take_by_key
from partseek_indexer.catalogue.draft import CatalogueDraft, DraftPartition
from partseek_indexer.catalogue.working_set import RetainedPartition, WorkingSet
from partseek_indexer.context import JOIN_SECONDS_PER_ROW, RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.sharding.planner import ShardLayout

_SORT_KEYS = [(name, "ascending") for name in ("row", "is_body", "path", "body", "problem")]


def merge_rows(
    context: RunContext, working_set: WorkingSet, rows: pa.Table, layout: ShardLayout, fields: list[str]
) -> CatalogueDraft:
    """Return the catalogue in which `rows` replace the previous rows of `working_set`, whose parent has `fields`."""
    retained = working_set.list_retained()
    last_number = len(layout.shards)
    numbers = take_by_key(layout.addresses, rows["part"], key_column="part")["shard"].fill_null(last_number)
    names = [*CATALOGUE_SCHEMA.names, *(FIELD_PREFIX + name for name in fields)]
    bundles = {}
    tasks = {}
    for number, origins in enumerate([*layout.origins, [-1]]):
        sources = [retained[origin] for origin in origins] if retained else []
        added = rows.filter(pc.equal(numbers, number))
        if number not in layout.new_numbers and sources and not len(added) and not len(sources[0].removed_paths):
            bundles[number] = sources[0].partition.base
        else:
            ids = layout.shards[number].ids if number < last_number else None
            tasks[number] = (context.store, context.lease, sources, added, ids, names)
    row_count = max(working_set.file_count, len(rows))
    estimated_seconds = JOIN_SECONDS_PER_ROW * row_count * len(tasks) / (last_number + 1)
    bundles |= zip(tasks, context.map_tasks(_merge_partition, list(tasks.values()), estimated_seconds), strict=True)
    partitions = [
        DraftPartition(context.store, number if number < last_number else None, bundles[number])
        for number in range(last_number + 1)
    ]
    return CatalogueDraft(partitions, fields, row_count, has_new_rows=bool(tasks) or len(working_set.previous) > 0)


def _merge_partition(
    store: SnapshotRepository,
    lease: Lease,
    sources: list[RetainedPartition],
    added: pa.Table,
    ids: Bundle | None,
    names: list[str],
) -> Bundle:
    """Write the rows of `sources` and `added` whose parts are in the shard with `ids`, or all if that is None."""
    rows = pa.concat_tables([*(source.read_rows(names) for source in sources), select_columns(added, names)])
    if ids:
        part_ids = pa.array(read_arrays(store, ids)["ids"]).cast(pa.string())
        rows = replace_column(rows, "row", pc.index_in(rows["part"], part_ids))
        rows = rows.filter(rows["row"].is_valid())
    rows = rows.take(pc.sort_indices(rows.append_column("is_body", rows["body"].is_valid()), _SORT_KEYS))
    return write_partition(store, lease.allocate_name(BundleKind.TEMPORARY), rows, reusable=())
