"""The services that the stages of a run use."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.timing import StageTimer
from partseek_indexer.execution.executor import Arguments, Executor
from partseek_indexer.execution.provider import ExecutorProvider
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.progress import Progress

SCAN_SECONDS_PER_ROW = 2e-6  # to read and compare a few columns of the catalogue, on one core
JOIN_SECONDS_PER_ROW = 1e-5  # to relate the rows of all partitions to each other, or to write them


@dataclass(frozen=True)
class RunContext:
    store: SnapshotRepository
    lease: Lease
    executors: ExecutorProvider
    progress: Progress
    timer: StageTimer

    @contextmanager
    def start_stage(self, name: str, estimated_seconds: float, *, allows_threads: bool = False) -> Iterator[Executor]:
        """Report and time the stage `name`, and yield the result of `ExecutorProvider.get_executor`."""
        executor = self.executors.get_executor(estimated_seconds, allows_threads=allows_threads)
        self.progress(name, 0, 0)
        with self.timer.measure(name):
            yield executor

    def map_tasks[Value](
        self, function: Callable[..., Value], tasks: Sequence[Arguments], estimated_seconds: float
    ) -> list[Value]:
        """Return the results of `tasks`, which together take `estimated_seconds` on one core."""
        return self.executors.get_executor(estimated_seconds).map(function, tasks) if tasks else []

    def run_join[Value](self, row_count: int, function: Callable[..., Value], *arguments: object) -> Value:
        """Run one task that holds some columns of `row_count` rows. If they are many, it does not run in the driver."""
        return self.executors.get_executor(JOIN_SECONDS_PER_ROW * row_count).call(function, *arguments)
