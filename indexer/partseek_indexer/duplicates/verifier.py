"""Distribution of geometric comparisons to the workers."""

import math
from collections.abc import Callable, Sequence

from partseek_core.geometry.solid import unpack_solid
from partseek_core.storage.manifest import Shard
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_indexer.duplicates.comparison import (
    ChiralityMatcher,
    ComparisonTask,
    PartKey,
    list_geometry_bundles,
    match_chirality,
    run_comparisons,
)
from partseek_indexer.execution.provider import ExecutorProvider
from partseek_indexer.progress import Progress

_SECONDS_PER_TASK = 0.01
_SECONDS_PER_BATCH = 1.28


class PairVerifier:
    """Compares the parts of one snapshot."""

    def __init__(
        self,
        store: SnapshotRepository,
        shards: list[Shard],
        executors: ExecutorProvider,
        worker_count: int | None,
        progress: Progress,
        tolerance_mm: float = DEFAULT_TOLERANCE_MM,
        match_chirality: ChiralityMatcher = match_chirality,
    ) -> None:
        """A `worker_count` of 1 stays in this process and a larger one uses Ray. None decides by the amount of work.

        `match_chirality` is the module-level function with which `run_tasks` compares two shapes.
        """
        self._store = store
        self.tolerance_mm = tolerance_mm
        self._bundles = [list_geometry_bundles(shard) for shard in shards]
        store.verify_bundles(*(bundle for bundles in self._bundles for bundle in bundles))
        self._columns = [MappedColumns(store, *bundles) for bundles in self._bundles]
        self._executors = executors
        self._worker_count = worker_count
        self._progress = progress
        self._match_chirality = match_chirality

    def has_solid(self, shard: int) -> bool:
        """Return whether the parts of `shard` have their full geometry, rather than only previews."""
        return "solid" in self._columns[shard].names

    def is_exact(self, key: PartKey) -> bool:
        """Return whether a part has the exact faces of its file."""
        return self.has_solid(key.shard) and unpack_solid(self._columns[key.shard].get_value("solid", key.row)).is_exact

    def run_tasks(self, stage: str, tasks: list[ComparisonTask]) -> list[tuple[int, int]]:
        """Return the result of `run_comparisons` for each task, reporting the progress under the name `stage`."""
        return self.map_tasks(stage, run_comparisons, tasks, _SECONDS_PER_TASK, self._match_chirality)

    def map_tasks[Result](
        self,
        stage: str,
        run_batch: Callable[..., list[Result]],
        tasks: Sequence[object],
        seconds_per_task: float,
        *arguments: object,
    ) -> list[Result]:
        """Return one result per task from `run_batch`, a module-level function.

        It receives the store, the bundles, the tolerance and some tasks as `run_comparisons` does, then `arguments`.
        """
        if self._worker_count is None:
            estimated_seconds = seconds_per_task * len(tasks)
        else:
            estimated_seconds = math.inf if self._worker_count > 1 else 0
        executor = self._executors.get_executor(estimated_seconds, allows_threads=True)
        batch_size = min(math.ceil(_SECONDS_PER_BATCH / seconds_per_task), len(tasks) // executor.worker_count + 1)
        batches = [
            (self._store, self._bundles, self.tolerance_mm, tasks[start : start + batch_size], *arguments)
            for start in range(0, len(tasks), batch_size)
        ]
        results_by_batch = {}
        completed_count = 0
        self._progress(stage, 0, len(tasks))
        for batch_index, batch_results, _ in executor.run(run_batch, batches):
            results_by_batch[batch_index] = batch_results
            completed_count += len(batch_results)
            self._progress(stage, completed_count, len(tasks))
        return [result for batch_index in range(len(batches)) for result in results_by_batch[batch_index]]
