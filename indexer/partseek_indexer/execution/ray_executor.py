"""An executor whose workers are long-lived Ray actors. A worker that dies or hangs is replaced."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import ray
from ray.exceptions import RayError, RayTaskError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from partseek_core.utils.errors import PartseekError
from partseek_indexer.execution.executor import Arguments, Executor, TaskResult, WorkerError
from partseek_indexer.execution.ray_internals import get_autoscaling_limits
from partseek_indexer.execution.ray_worker import ObjectHost, ObjectProxy, Worker

_MAX_ATTEMPTS = 3
_WORKER_START_TIMEOUT_SECONDS = 1800
_TASK_TIMEOUT_SECONDS = 3 * 3600  # a task can hang on an unresponsive file server
_POLL_SECONDS = 10


class _Task(NamedTuple):
    task_index: int
    arguments: Arguments
    attempt: int


@dataclass(eq=False)
class _WorkerState:
    actor: Any
    pending: Any  # the reference to the result of its current call; None while it is idle
    task: _Task | None = None  # None while it is starting or idle
    task_start_time: float = 0.0
    node_id: str = ""

    def has_timed_out(self) -> bool:
        return self.task is not None and time.monotonic() - self.task_start_time > _TASK_TIMEOUT_SECONDS


class RayExecutor(Executor):
    """Requires a connection to Ray."""

    def __init__(self, worker_count: int | None, gpu_count: int | None) -> None:
        """Start `worker_count` workers (default: one per CPU) that share `gpu_count` GPUs (default: all)."""
        self.worker_count = worker_count or max(int(ray.cluster_resources().get("CPU", 0)), 1)
        if gpu_count is None:
            gpu_count = count_cluster_gpus()
        gpu_fraction = compute_gpu_fraction(self.worker_count, gpu_count)
        self._actor_class: Any = ray.remote(Worker).options(num_cpus=1, num_gpus=gpu_fraction)
        self._workers = [self._start_worker() for _ in range(self.worker_count)]
        self._object_hosts: list[Any] = []
        self._failed_start_count = 0

    def shutdown(self) -> None:
        """Stop all actors."""
        for actor in (*(worker.actor for worker in self._workers), *self._object_hosts):
            ray.kill(actor)

    def count_ready_workers(self) -> int:
        return sum(worker.pending is None or bool(ray.wait([worker.pending], timeout=0)[0]) for worker in self._workers)

    def share_object[Shared](self, factory: Callable[..., Shared], *arguments: Any) -> Shared:
        # On the driver's node, the object outlasts the loss of any worker node.
        on_driver_node = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
        host = (
            ray.remote(ObjectHost).options(num_cpus=0, scheduling_strategy=on_driver_node).remote(factory, *arguments)
        )
        self._object_hosts.append(host)
        return cast(Shared, ObjectProxy(host))

    def run[Value](
        self,
        function: Callable[..., Value],
        tasks: Iterable[Arguments],
        on_failure: Callable[[int], None] | None = None,
    ) -> Iterator[TaskResult[Value]]:
        queue = deque(_Task(task_index, arguments, attempt=1) for task_index, arguments in enumerate(tasks))
        while queue or any(worker.task for worker in self._workers):
            self._assign_tasks(function, queue)
            worker = self._wait_for_worker()
            task = worker.task
            try:
                value = ray.get(worker.pending, timeout=0 if worker.has_timed_out() else None)
            except RayTaskError as error:
                self._mark_idle(worker)
                raise (error.cause if isinstance(error.cause, PartseekError) else error) from None
            except RayError as error:
                self._replace_worker(worker, error)
                if task is None:
                    continue
                if task.attempt < _MAX_ATTEMPTS:
                    queue.appendleft(task._replace(attempt=task.attempt + 1))
                elif on_failure is not None:
                    on_failure(task.task_index)
                else:
                    raise WorkerError(
                        f"{_MAX_ATTEMPTS} workers in a row died in {function.__name__}; give the workers more memory"
                    ) from None
                continue
            self._mark_idle(worker)
            if task is None:
                worker.node_id = value
            else:
                yield TaskResult(task.task_index, value, worker.node_id)

    def _assign_tasks(self, function: Callable[..., Any], queue: deque[_Task]) -> None:
        for worker in self._workers:
            if worker.pending is None and queue:
                worker.task = queue.popleft()
                worker.pending = worker.actor.call.remote(function, *worker.task.arguments)
                worker.task_start_time = time.monotonic()

    def _wait_for_worker(self) -> _WorkerState:
        """Return the next worker that has started, completed its task, died or timed out."""
        busy_workers = {worker.pending: worker for worker in self._workers if worker.pending is not None}
        has_running_task = any(worker.task for worker in busy_workers.values())
        start_deadline = time.monotonic() + _WORKER_START_TIMEOUT_SECONDS
        while has_running_task or time.monotonic() < start_deadline:
            for worker in busy_workers.values():
                if worker.has_timed_out():
                    return worker
            ready, _ = ray.wait(list(busy_workers), timeout=_POLL_SECONDS)
            if ready:
                return busy_workers[ready[0]]
        raise WorkerError(
            f"the Ray cluster started no worker in {_WORKER_START_TIMEOUT_SECONDS // 60} minutes; "
            "check its nodes and their free CPUs and GPUs"
        )

    def _mark_idle(self, worker: _WorkerState) -> None:
        worker.pending = None
        worker.task = None
        self._failed_start_count = 0

    def _start_worker(self) -> _WorkerState:
        actor = self._actor_class.remote()
        return _WorkerState(actor, pending=actor.get_node_id.remote())

    def _replace_worker(self, worker: _WorkerState, error: RayError) -> None:
        if worker.task is None:
            self._failed_start_count += 1
        if self._failed_start_count > _MAX_ATTEMPTS * self.worker_count:
            raise WorkerError(f"workers fail to start; install this partseek release on every node. {error}")
        ray.kill(worker.actor)
        self._workers[self._workers.index(worker)] = self._start_worker()
        # If the whole node is lost, each of its idle workers would otherwise use up one attempt of the retried task.
        for other in self._workers:
            if other.pending is None and other.node_id == worker.node_id:
                other.pending = other.actor.get_node_id.remote()


def count_cluster_gpus() -> int:
    """Return the number of GPUs that the cluster has or, if it scales on demand, can add."""
    return int(max(ray.cluster_resources().get("GPU", 0), get_autoscaling_limits().get("GPU", 0)))


def compute_gpu_fraction(worker_count: int, gpu_count: int) -> float:
    """Return the largest `num_gpus` with which all workers fit, at Ray's precision of 0.0001."""
    if gpu_count == 0:
        return 0.0
    workers_per_gpu = math.ceil(worker_count / gpu_count)
    return (10_000 // workers_per_gpu) / 10_000
