"""The executors for work that is too small to repay the start of Ray."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from partseek_core.utils.cancellation import CancellationToken
from partseek_indexer.execution.executor import Arguments, Executor, TaskResult


class InProcessExecutor(Executor):
    """Runs tasks one after another in the calling thread."""

    worker_count = 1

    def run[Value](
        self,
        function: Callable[..., Value],
        tasks: Iterable[Arguments],
        on_failure: Callable[[int], None] | None = None,
    ) -> Iterator[TaskResult[Value]]:
        return self._map(lambda task: TaskResult(task[0], function(*task[1]), node_id="local"), enumerate(tasks))

    def share_object[Shared](self, factory: Callable[..., Shared], *arguments: Any) -> Shared:
        return factory(*arguments)

    def count_ready_workers(self) -> int:
        return 1  # threads share the cache that a task fills

    def _map[Item, Value](self, function: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
        return map(function, items)


class ThreadExecutor(InProcessExecutor):
    """Runs tasks on threads. Parsers run in child processes and kernels release the GIL, so a few run in parallel."""

    def __init__(self, thread_count: int) -> None:
        self.worker_count = thread_count
        self._cancellation = CancellationToken()
        self._pool = ThreadPoolExecutor(thread_count, initializer=self._cancellation.bind_thread)

    def shutdown(self) -> None:
        """Discard the tasks that have not started, kill the child processes of the others, and wait for those."""
        self._cancellation.cancel()
        self._pool.shutdown(cancel_futures=True)

    def _map[Item, Value](self, function: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
        futures = [self._pool.submit(function, item) for item in items]
        return (future.result() for future in as_completed(futures))
