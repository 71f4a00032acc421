"""The extension point for running tasks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from partseek_core.utils.errors import PartseekError

type Arguments = tuple[Any, ...]


class TaskResult[Value](NamedTuple):
    task_index: int
    value: Value
    node_id: str  # identifies the machine that ran the task


class Executor(ABC):
    """Calls module-level functions.

    A task may run more than once, so it must be idempotent. An attempt on a disconnected node can even outlast the run,
    so a task allocates the names of its output files itself.
    """

    worker_count: int

    @abstractmethod
    def run[Value](
        self,
        function: Callable[..., Value],
        tasks: Iterable[Arguments],
        on_failure: Callable[[int], None] | None = None,
    ) -> Iterator[TaskResult[Value]]:
        """Call `function` with the arguments of each task, and yield the results as they complete.

        An exception of `function` propagates. If a task repeatedly kills its worker, `on_failure` receives the task's
        index; without `on_failure`, that raises `PartseekError`. Idle workers are assigned tasks in a fixed order, so
        repeating a call finds the caches that `function` filled.
        """

    @abstractmethod
    def share_object[Shared](self, factory: Callable[..., Shared], *arguments: Any) -> Shared:
        """Return a handle to one `factory(*arguments)`, whose methods the caller and all tasks can call."""

    @abstractmethod
    def count_ready_workers(self) -> int:
        """Return the number of workers that could start a task now."""

    def map[Value](self, function: Callable[..., Value], tasks: Iterable[Arguments]) -> list[Value]:
        """Return the results of `run`, in the order of `tasks`."""
        results = sorted(self.run(function, tasks), key=lambda result: result.task_index)
        return [result.value for result in results]

    def call[Value](self, function: Callable[..., Value], *arguments: Any) -> Value:
        """Run a single task."""
        (value,) = self.map(function, [arguments])
        return value


class WorkerError(PartseekError):
    """Workers cannot start, or keep dying."""
