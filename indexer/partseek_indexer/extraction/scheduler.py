"""Division of files into batches, and their distribution to the workers."""

import math
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.timing import StageTimer
from partseek_indexer.catalogue.keys import KeySet
from partseek_indexer.context import RunContext
from partseek_indexer.execution.executor import Arguments, Executor
from partseek_indexer.execution.provider import RAY_START_SECONDS
from partseek_indexer.extraction.batch_processor import BatchResult, extract_batch
from partseek_indexer.extraction.checkpoints import RESULT_SCHEMA
from partseek_indexer.extraction.claims import ClaimRegistry
from partseek_indexer.extraction.job import ExtractionJob
from partseek_indexer.sources.references import ListedFile, ResolvedFile

STAGE_NAME = "describe"
MAX_BATCH_FILES = 64
_MAX_BATCH_PARSE_SECONDS = 4.0  # 64 MB of meshes
_MIN_BATCHES_PER_WORKER = 12  # so that all workers finish at about the same time
_DEEP_SECONDS_PER_FILE = 0.4
# So few files cannot keep many workers busy, so they are worth starting Ray for only if they are very large.
_SMALL_RUN_FILES = 10
_SMALL_RUN_SECONDS = 30.0
_MAX_THREADED_PARSE_SECONDS = 10.0  # a larger file could exhaust the memory of the driver
_WORKER_DIED_MESSAGE = "the file repeatedly killed its worker, possibly for lack of memory"


def extract_files(
    context: RunContext,
    job: ExtractionJob,
    files: pa.Table,
    compute_stored_keys: Callable[[], KeySet],
    resolutions: Mapping[str, ResolvedFile] | None = None,
    groups: np.ndarray | None = None,
) -> BatchResult:
    """Process the rows `files` of a listing, and return the results of all batches.

    Parts in `compute_stored_keys()`, whose keys are salted with the run's ID, are not extracted again.
    `resolutions` holds the resolved references of the assemblies among them, by path. If `groups` gives a number
    for each file, a batch contains the files of one group only.
    """
    if len(files) == 0:
        return BatchResult(RESULT_SCHEMA.empty_table(), {})
    resolutions = resolutions or {}
    files = files.select(ListedFile._fields).combine_chunks()
    file_seconds, parse_seconds = _estimate_costs(job, files, resolutions)
    estimated_seconds = file_seconds.sum() + parse_seconds.sum()
    if len(files) <= _SMALL_RUN_FILES and estimated_seconds < _SMALL_RUN_SECONDS:
        estimated_seconds = min(estimated_seconds, RAY_START_SECONDS)
    # An OpenGL context belongs to one thread, and the deep encoder's model is loaded without a lock.
    allows_threads = job.features.renderer != "gl" and job.features.encoder != "deep"
    allows_threads &= parse_seconds.max() <= _MAX_THREADED_PARSE_SECONDS

    tables = []
    worker_timer = StageTimer()
    completed_count = 0
    with context.start_stage(STAGE_NAME, estimated_seconds, allows_threads=allows_threads) as executor:
        context.progress(STAGE_NAME, 0, len(files))
        batches = _plan_batches(
            parse_seconds, np.zeros(len(files)) if groups is None else groups, executor.worker_count
        )
        claims = executor.share_object(ClaimRegistry, compute_stored_keys(), context.lease.run)
        for results, seconds_by_stage in _run_batches(context, executor, job, claims, files, resolutions, batches):
            tables.append(results)
            worker_timer.add_seconds(seconds_by_stage)
            completed_count += results["body"].null_count
            context.progress(STAGE_NAME, completed_count, len(files))
    return BatchResult(pa.concat_tables(tables).combine_chunks(), worker_timer.seconds)


def _estimate_costs(
    job: ExtractionJob, files: pa.Table, resolutions: Mapping[str, ResolvedFile]
) -> tuple[np.ndarray, np.ndarray]:
    """Return the fixed and the size-dependent time for each file, in seconds on one core."""
    readers = list(job.readers.values())
    reader_indices = pc.index_in(files["format"], pa.array(job.readers)).to_numpy()
    file_seconds = np.array([reader.seconds_per_file for reader in readers])[reader_indices]
    if job.features.encoder == "deep":
        file_seconds += _DEEP_SECONDS_PER_FILE
    seconds_per_megabyte = np.array([reader.seconds_per_megabyte for reader in readers])[reader_indices]
    sizes = files["size"].to_numpy().copy()
    for index, path in enumerate(files["path"].to_pylist() if resolutions else ()):
        if path in resolutions:
            sizes[index] += resolutions[path].dependency_bytes
    return file_seconds, seconds_per_megabyte * sizes / 2**20


def _plan_batches(parse_seconds: np.ndarray, groups: np.ndarray, worker_count: int) -> list[np.ndarray]:
    """Return the file indices of each batch.

    Files are assigned round-robin in order of decreasing cost, so batches cost about the same and the largest files
    start early.
    """
    order = np.lexsort((-parse_seconds, groups))
    batches = []
    for group in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
        batch_count = max(
            math.ceil(len(group) / MAX_BATCH_FILES),
            int(parse_seconds[group].sum() / _MAX_BATCH_PARSE_SECONDS),
            _MIN_BATCHES_PER_WORKER * worker_count if worker_count > 1 else 1,
        )
        batches += [group[first::batch_count] for first in range(min(batch_count, len(group)))]
    return batches


def _run_batches(
    context: RunContext,
    executor: Executor,
    job: ExtractionJob,
    claims: ClaimRegistry,
    files: pa.Table,
    resolutions: Mapping[str, ResolvedFile],
    batches: list[np.ndarray],
    *,
    is_retry: bool = False,
) -> Iterator[BatchResult]:
    """A batch that repeatedly kills its worker is retried one file at a time. Its ID is the index of its first file."""
    failed_indices: list[int] = []

    def abandon_batch(task_index: int) -> None:
        claims.release_parts(int(batches[task_index][0]))
        failed_indices.extend(batches[task_index].tolist())

    def create_task(batch: np.ndarray) -> Arguments:
        listing = files.take(batch)
        selected = {path: resolutions[path] for path in listing["path"].to_pylist() if path in resolutions}
        return job, claims, int(batch[0]), context.lease, listing, selected

    for result in executor.run(extract_batch, map(create_task, batches), abandon_batch):
        yield result.value
    if failed_indices and not is_retry:
        single_files = [np.array([index]) for index in failed_indices]
        yield from _run_batches(context, executor, job, claims, files, resolutions, single_files, is_retry=True)
    elif failed_indices:
        rows = [file | {"problem": _WORKER_DIED_MESSAGE} for file in files.take(failed_indices).to_pylist()]
        yield BatchResult(pa.Table.from_pylist(rows, RESULT_SCHEMA), {})
