"""Assignment of new parts to shards, and compaction of the shards that are small or sparse."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.features.registry import EXTRACTORS
from partseek_core.storage.layout import parse_start_time
from partseek_core.storage.manifest import Bundle, Shard
from partseek_core.utils.tables import drop_duplicates, is_in
from partseek_indexer.context import RunContext
from partseek_indexer.extraction.checkpoints import select_extracted
from partseek_indexer.sharding.selection import CheckpointSelection, Selection, ShardSelection
from partseek_indexer.sharding.writer import build_shard, purge_assets

STAGE_NAME = "shards"
SECONDS_PER_ROW = 0.0012  # to write a shard, on one core
ADDRESS_SCHEMA = pa.schema([("part", pa.string()), ("shard", pa.int32()), ("row", pa.int32())])
_MIN_LIVE_FRACTION = 0.6  # a shard with fewer live rows is rewritten
# Most runs remove some part from a large shard, whose assets are too large to be rewritten that often.
_IMMEDIATE_PURGE_BYTES = 100 * 2**20
_PURGE_INTERVAL = timedelta(days=7)
_PURGE_BYTES_PER_SECOND = 100 * 2**20


class PreviousShards(NamedTuple):
    shards: list[Shard]
    retained_rows: list[np.ndarray]  # for each shard, the rows that stay live; empty if none do
    addresses: pa.Table  # the shard and row of some parts, in `ADDRESS_SCHEMA`


class ShardLayout(NamedTuple):
    shards: list[Shard]
    addresses: pa.Table  # the `shard` of each `part` that was requested
    origins: list[list[int]]  # for each shard, the numbers of the previous shards that have some of its rows
    new_numbers: range  # of the shards that this run has written


class _ShardPlan(NamedTuple):
    groups: list[list[Selection]]  # the rows of each new shard
    compacted: list[int]  # the numbers of the shards that those replace


def update_shards(
    context: RunContext,
    part_ids: pa.ChunkedArray,
    previous: PreviousShards,
    results: pa.Table,
    versions: Mapping[str, str],
    max_shard_rows: int,
) -> ShardLayout:
    """Return shards whose live rows are exactly `part_ids` and the retained rows of `previous`.

    Each part has an address in `previous`, or is in the checkpoints whose `results` are given. Both hold the columns of
    the extractors `versions`.
    """
    addresses = drop_duplicates(previous.addresses.filter(is_in(previous.addresses["part"], part_ids)), "part")
    addresses_by_shard = [addresses.filter(pc.equal(addresses["shard"], n)) for n in range(len(previous.shards))]
    live = []
    for number, (shard, table) in enumerate(zip(previous.shards, addresses_by_shard, strict=True)):
        is_live = np.zeros(shard.row_count, bool)
        is_live[table["row"].to_numpy()] = True
        if previous.retained_rows:
            is_live[previous.retained_rows[number]] = True
        rows = np.flatnonzero(is_live).astype(np.int32)
        live.append(ShardSelection(shard.reduce_live_count(len(rows)), rows))

    results = results.filter(
        pc.and_(is_in(results["part"], part_ids), pc.invert(is_in(results["part"], addresses["part"])))
    )
    plans = {name: _plan_shards(name, live, results, max_shard_rows) for name in ("model", "drawing")}
    groups = [(document_type, group) for document_type, plan in plans.items() for group in plan.groups]
    kept = [number for number in range(len(live)) if not any(number in plan.compacted for plan in plans.values())]

    shards = [live[number].shard for number in kept]
    members = [addresses_by_shard[number]["part"] for number in kept]
    origins = [[number] for number in kept]
    purged = {index: live[number] for index, number in enumerate(kept) if _is_purge_due(live[number].shard)}
    if groups or purged:
        purge_seconds = sum(_count_asset_bytes(rows.shard) for rows in purged.values()) / _PURGE_BYTES_PER_SECOND
        store = context.store
        row_count = sum(_count_rows(group) for _, group in groups)
        with context.start_stage(STAGE_NAME, SECONDS_PER_ROW * row_count + purge_seconds) as executor:
            purged_shards = executor.map(purge_assets, [(store, context.lease, rows) for rows in purged.values()])
            for index, shard in zip(purged, purged_shards, strict=True):
                shards[index] = shard
            tasks = [(store, context.lease, group, versions) for _, group in groups]
            for (document_type, group), (shard, new_part_ids) in zip(
                groups, executor.map(build_shard, tasks), strict=True
            ):
                update = {"slot": _find_free_slot(shards), "document_type": document_type}
                shards.append(shard.model_copy(update=update))
                members.append(pa.array(new_part_ids).cast(pa.string()))
                copied = [source.shard.ids for source in group if isinstance(source, ShardSelection)]
                origins.append([number for number, rows in enumerate(live) if rows.shard.ids in copied])
    tables = [pa.table({"part": parts, "shard": np.full(len(parts), n, np.int32)}) for n, parts in enumerate(members)]
    new_addresses = pa.concat_tables([ADDRESS_SCHEMA.empty_table().drop_columns("row"), *tables])
    new_addresses = new_addresses.filter(is_in(new_addresses["part"], part_ids))
    return ShardLayout(shards, new_addresses, origins, range(len(kept), len(shards)))


def select_checkpoints(results: pa.Table) -> list[Selection]:
    """Return selections that contain each extracted part of the batch `results` once."""
    extracted = drop_duplicates(select_extracted(results), "part")
    grouped = extracted.group_by("batch", use_threads=False).aggregate([("part", "list")]).sort_by("batch")
    return [CheckpointSelection(row["batch"], np.array(row["part_list"], "S32")) for row in grouped.to_pylist()]


def _plan_shards(document_type: str, live: list[ShardSelection], results: pa.Table, max_shard_rows: int) -> _ShardPlan:
    """Drawings have shards of their own, so that they do not affect the shortlist indexes of the models."""
    page_counts = results["page_count"]
    is_selected = page_counts.is_valid() if document_type == "drawing" else page_counts.is_null()
    sources = select_checkpoints(results.filter(is_selected))
    numbers = [number for number, rows in enumerate(live) if rows.shard.document_type == document_type]
    chosen = _choose_compacted_shards([live[number] for number in numbers], _count_rows(sources), max_shard_rows)
    compacted = [numbers[index] for index in chosen]
    sources += [live[number] for number in compacted if len(live[number].rows)]
    return _ShardPlan(_split_evenly(sources, max_shard_rows), compacted)


def _count_rows(sources: list[Selection]) -> int:
    return sum(len(source.rows) for source in sources)


def _find_free_slot(shards: list[Shard]) -> int:
    return min(set(range(len(shards) + 1)) - {shard.slot for shard in shards})


def _list_asset_bundles(shard: Shard) -> list[Bundle]:
    return [group.bundle for name, group in shard.column_groups.items() if EXTRACTORS[name].is_asset]


def _count_asset_bytes(shard: Shard) -> int:
    return sum(info.size for bundle in _list_asset_bundles(shard) for info in bundle.files.values())


def _is_purge_due(shard: Shard) -> bool:
    if shard.unpurged_count == 0:
        return False
    written = min(parse_start_time(bundle.directory) for bundle in _list_asset_bundles(shard))
    return _count_asset_bytes(shard) < _IMMEDIATE_PURGE_BYTES or datetime.now(UTC) - written > _PURGE_INTERVAL


def _choose_compacted_shards(live: list[ShardSelection], new_row_count: int, max_shard_rows: int) -> list[int]:
    """Return the numbers of the sparse shards, and of small shards at most twice the size of what is written anyway.

    Shard sizes then grow geometrically from one merge to the next, so each part is copied only a few times.
    """
    chosen = [number for number, (shard, rows) in enumerate(live) if len(rows) < _MIN_LIVE_FRACTION * shard.row_count]
    written_count = new_row_count + sum(len(live[number].rows) for number in chosen)
    others = [number for number in range(len(live)) if number not in chosen]
    for number in sorted(others, key=lambda number: len(live[number].rows)):
        row_count = len(live[number].rows)
        if row_count <= min(2 * written_count, max_shard_rows // 2):
            chosen.append(number)
            written_count += row_count
    return chosen


def _split_evenly(sources: list[Selection], max_rows: int) -> list[list[Selection]]:
    """Divide the rows of `sources` into the fewest groups of equal size that have at most `max_rows` each."""
    total_count = _count_rows(sources)
    groups: list[list[Selection]] = [[] for _ in range(math.ceil(total_count / max_rows))]
    assigned_count = 0
    for source in sources:
        group_indices = (assigned_count + np.arange(len(source.rows))) * len(groups) // total_count
        for group_index in np.unique(group_indices):
            groups[group_index].append(source._replace(rows=source.rows[group_indices == group_index]))
        assigned_count += len(source.rows)
    return groups
