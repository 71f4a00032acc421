"""The choice between the calling thread, a few threads, and Ray."""

import os
import sys
from contextlib import ExitStack

from partseek_core.utils.timing import StageTimer
from partseek_indexer.execution.executor import Executor
from partseek_indexer.execution.in_process import InProcessExecutor, ThreadExecutor
from partseek_indexer.progress import Progress

RAY_START_SECONDS = 5.0  # until the workers of a local Ray have imported their libraries
_MAX_THREAD_SPEED_UP = 3  # the GIL limits it
_MAX_THREADED_SECONDS = 180.0  # on one core; a longer stage gets Ray's isolation of crashes at little relative cost


class ExecutorProvider(ExitStack):
    """Starts threads or Ray for the first stage that is worth it, reuses them later, and stops them on exit."""

    def __init__(
        self,
        address: str | None,
        worker_count: int | None,
        gpu_count: int | None,
        progress: Progress,
        timer: StageTimer,
    ) -> None:
        """With an `address`, or an existing connection to Ray, every stage runs on that cluster.

        None for `worker_count` or `gpu_count` uses all CPUs or GPUs. An explicit `worker_count` excludes threads.
        """
        super().__init__()
        self._address = address or os.environ.get("RAY_ADDRESS")
        self._worker_count = worker_count
        self._gpu_count = gpu_count
        self._progress = progress
        self._timer = timer
        self._ray_executor: Executor | None = None
        self._thread_executor: ThreadExecutor | None = None

    def get_executor(self, estimated_seconds: float, *, allows_threads: bool = False) -> Executor:
        """Return an executor for work that takes `estimated_seconds` on one core.

        `allows_threads` states that the work mostly releases the GIL, and that its memory may be the driver's.
        """
        if self._ray_executor is None:
            is_long = estimated_seconds > RAY_START_SECONDS
            uses_threads = is_long and allows_threads and self._prefers_threads(estimated_seconds)
            if self._has_cluster() or (is_long and not uses_threads):
                self._start_ray()
            elif uses_threads and self._thread_executor is None:
                self._start_threads()
        return self._ray_executor or (self._thread_executor if allows_threads else None) or InProcessExecutor()

    def _has_cluster(self) -> bool:
        return bool(self._address) or ("ray" in sys.modules and sys.modules["ray"].is_initialized())

    def _prefers_threads(self, estimated_seconds: float) -> bool:
        ray_seconds = RAY_START_SECONDS + estimated_seconds / (os.process_cpu_count() or 1)
        is_faster = estimated_seconds / _count_thread_cores() < ray_seconds
        return is_faster and estimated_seconds <= _MAX_THREADED_SECONDS and self._worker_count is None

    def _start_threads(self) -> None:
        self._thread_executor = ThreadExecutor(_count_thread_cores() + 1)  # one runs while another awaits the GIL
        self.callback(self._thread_executor.shutdown)

    def _start_ray(self) -> None:
        self._progress("start Ray", 0, 0)
        with self._timer.measure("start Ray"):
            # Importing Ray takes a second.
            from partseek_indexer.execution.ray_executor import RayExecutor
            from partseek_indexer.execution.ray_session import connect_ray

            self.enter_context(connect_ray(self._address, self._worker_count))
            self._ray_executor = RayExecutor(self._worker_count, self._gpu_count)
        self.callback(self._ray_executor.shutdown)


def _count_thread_cores() -> int:
    return min(os.process_cpu_count() or 1, _MAX_THREAD_SPEED_UP)
