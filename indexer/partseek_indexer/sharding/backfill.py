"""Computation of the columns of new or changed extractors for existing shards. Other columns are not touched."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import select_files
from partseek_core.storage.manifest import Shard
from partseek_core.utils.tables import drop_duplicates, is_in, take_by_key
from partseek_indexer.catalogue.changes import fill_content
from partseek_indexer.catalogue.dependencies import resolve_assemblies
from partseek_indexer.catalogue.keys import KeySet, compute_keys
from partseek_indexer.catalogue.stored_listing import ListingChunks
from partseek_indexer.configuration import RunConfig
from partseek_indexer.context import RunContext
from partseek_indexer.extraction.checkpoints import get_checkpoint_directory, read_results, select_extracted
from partseek_indexer.extraction.job import ExtractionJob
from partseek_indexer.extraction.scheduler import extract_files
from partseek_indexer.sharding.planner import SECONDS_PER_ROW, STAGE_NAME, select_checkpoints
from partseek_indexer.sharding.writer import replace_columns


class Backfill(NamedTuple):
    shards: list[Shard]
    catalogue: pa.Table  # the rows whose parts have all current columns
    updated_extractors: set[str]
    processed_parts: pa.ChunkedArray  # those that were rendered again
    worker_seconds: dict[str, float]


def backfill_columns(
    context: RunContext,
    job: ExtractionJob,
    config: RunConfig,
    chunks: ListingChunks,
    shards: list[Shard],
    catalogue: pa.Table,
) -> Backfill:
    """Bring `shards` to the extractor versions of `job`, reading the files of their `catalogue` that are in `chunks`.

    A part whose file has changed or cannot be read is left out of the returned catalogue.
    """
    shards = [_drop_disabled_columns(shard, job.extractor_versions) for shard in shards]
    outdated = {
        name: version
        for name, version in job.extractor_versions.items()
        if any(name not in shard.column_groups or shard.column_groups[name].version != version for shard in shards)
    }
    if not outdated:
        return Backfill(shards, catalogue, set(), pa.chunked_array([], pa.string()), {})

    listing = chunks.read_listing()
    resumed = select_extracted(read_results(context.store, get_checkpoint_directory(outdated)))
    files = select_files(catalogue)
    files = files.filter(
        pc.and_(is_in(files["path"], listing.files["path"]), pc.invert(is_in(files["part"], resumed["part"])))
    )
    files = drop_duplicates(files, "part")
    results, worker_seconds = extract_files(
        context,
        replace(job, extractor_versions=outdated),
        take_by_key(listing.files, files["path"], key_column="path"),
        lambda: KeySet([compute_keys(resumed["part"], context.lease.run)]),
        resolve_assemblies(catalogue, listing, config, has_access_groups=job.has_access_groups),
        groups=files["shard"].to_numpy(),  # each shard then reads only its own checkpoints
    )
    processed = select_extracted(results)
    available = pa.concat_tables([resumed, processed])

    tasks = {}
    for number, shard in enumerate(shards):
        shard_parts = catalogue["part"].filter(pc.equal(catalogue["shard"], number))
        if sources := select_checkpoints(available.filter(is_in(available["part"], shard_parts))):
            tasks[number] = (context.store, context.lease, shard, sources, outdated)
    with context.start_stage(STAGE_NAME, SECONDS_PER_ROW * len(available)) as executor:
        for number, shard in zip(tasks, executor.map(replace_columns, tasks.values()), strict=True):
            shards[number] = shard
    updated_catalogue = fill_content(_drop_incomplete_files(catalogue, available["part"]), [available])
    rendered_parts = processed["part"] if "render" in worker_seconds else processed["part"][:0]
    return Backfill(shards, updated_catalogue, set(outdated), rendered_parts, worker_seconds)


def _drop_disabled_columns(shard: Shard, versions: Mapping[str, str]) -> Shard:
    groups = {name: group for name, group in shard.column_groups.items() if name in versions}
    return shard.model_copy(update={"column_groups": groups})


def _drop_incomplete_files(catalogue: pa.Table, available_parts: pa.ChunkedArray) -> pa.Table:
    """Remove each file whose own part, or the part of one of its bodies, is not among `available_parts`."""
    is_lost = pc.and_(catalogue["part"].is_valid(), pc.invert(is_in(catalogue["part"], available_parts)))
    return catalogue.filter(pc.invert(is_in(catalogue["path"], catalogue["path"].filter(is_lost))))
