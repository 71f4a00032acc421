"""Extraction of the files that are new or changed, followed by the assemblies whose components have changed."""

from functools import cache
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.tables import concatenate_arrays, is_in
from partseek_core.utils.timing import StageTimer
from partseek_indexer.catalogue.changes import detect_changes, resolve_outcomes, select_outcomes
from partseek_indexer.catalogue.dependencies import REFERENCE_COLUMNS, OutdatedAssemblies, find_outdated_assemblies
from partseek_indexer.catalogue.keys import KeySet, compute_keys
from partseek_indexer.catalogue.stored_listing import ListingChunks
from partseek_indexer.catalogue.working_set import WorkingSet
from partseek_indexer.configuration import RunConfig
from partseek_indexer.context import RunContext
from partseek_indexer.extraction.checkpoints import get_checkpoint_directory, read_results, select_extracted
from partseek_indexer.extraction.job import ExtractionJob
from partseek_indexer.extraction.scheduler import extract_files


class Extraction(NamedTuple):
    working_set: WorkingSet  # extended by the assemblies that were read again
    related: pa.Table  # the retained rows that have a part of the working set, before or after this run
    outcomes: pa.Table  # one row per file of the working set
    results: pa.Table  # of all checkpoints, including those of interrupted runs
    processed_parts: pa.ChunkedArray  # those that this run extracted
    worker_seconds: dict[str, float]


def extract_changes(
    context: RunContext,
    job: ExtractionJob,
    config: RunConfig,
    chunks: ListingChunks,
    working_set: WorkingSet,
    *,
    retry_failed: bool,
    resolves_references: bool,
) -> Extraction:
    """Process the files of `working_set` that neither its previous rows nor a checkpoint has in their current state.

    Without `resolves_references`, the references of the retained assemblies are known to denote the same files.
    """
    with context.timer.measure("compare"):
        resumed = read_results(context.store, get_checkpoint_directory(job.extractor_versions))
        previous = working_set.previous
        related = working_set.select_related(context, resumed["part"])
        stored_parts = concatenate_arrays(previous["part"], related["part"], select_extracted(resumed)["part"])
        changes = detect_changes(
            working_set.files, select_outcomes(previous, resumed), stored_parts, retry_failed=retry_failed
        )
    initial_set = working_set

    @cache
    def compute_stored_keys() -> KeySet:
        with context.timer.measure("compare"):
            keys = compute_keys(stored_parts.drop_null(), context.lease.run)
            return KeySet([keys, *initial_set.compute_part_keys(context)])

    file_batches = extract_files(context, job, changes.to_read, compute_stored_keys)
    outcomes = pa.concat_tables([changes.unchanged, select_outcomes(file_batches.results)])

    # Every file's references are known now, so nested ones can be resolved.
    with context.timer.measure("compare"):
        assemblies = OutdatedAssemblies(working_set.files.slice(0, 0), {})
        if resolves_references or any(len(table["references"].drop_null()) for table in (outcomes, previous)):
            arguments = (outcomes.select(REFERENCE_COLUMNS), working_set.list_retained(), chunks, config)
            assemblies = context.run_join(
                working_set.file_count, find_outdated_assemblies, *arguments, job.has_access_groups
            )
        working_set = working_set.add_files(context, assemblies.files)
    assembly_batches = extract_files(context, job, assemblies.files, compute_stored_keys, assemblies.resolutions)
    outcomes = outcomes.filter(pc.invert(is_in(outcomes["path"], assemblies.files["path"])))
    outcomes = pa.concat_tables([outcomes, select_outcomes(assembly_batches.results)])

    with context.timer.measure("compare"):
        results = pa.concat_tables([file_batches.results, assembly_batches.results])
        processed_parts = select_extracted(results)["part"]
        previous = working_set.previous
        related = working_set.select_related(context, previous["part"], resumed["part"], results["part"])
        all_parts = concatenate_arrays(stored_parts, previous["part"], related["part"], processed_parts)
        known_outcomes = select_outcomes(previous, related, resumed)
        outcomes = resolve_outcomes(outcomes, select_outcomes(previous), known_outcomes, all_parts)
    worker_timer = StageTimer()
    for batches in (file_batches, assembly_batches):
        worker_timer.add_seconds(batches.seconds_by_stage)
    all_results = pa.concat_tables([resumed, results])
    return Extraction(working_set, related, outcomes, all_results, processed_parts, worker_timer.seconds)
