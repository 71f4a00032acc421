"""Runs that are too long for one thread, and too short for Ray."""

import os
import shutil
from concurrent.futures import CancelledError

import numpy as np
import pytest

import partseek
from partseek import snapshots
from partseek_core.formats.converter import create_converter_readers
from partseek_core.utils.sandbox import SandboxProcess
from partseek_core.utils.timing import StageTimer
from partseek_indexer.execution import provider
from partseek_indexer.execution.in_process import ThreadExecutor
from partseek_indexer.execution.provider import ExecutorProvider


@pytest.mark.parametrize(
    ("cpu_count", "worker_count", "seconds", "allows_threads", "expected"),
    [
        (2, None, 4, True, 1),
        (2, None, 6, True, 3),
        (2, None, 170, True, 3),
        (64, None, 10, True, 4),
        (64, None, 30, True, "Ray"),
        (2, None, 200, True, "Ray"),
        (2, None, 6, False, "Ray"),
        (2, 2, 6, True, "Ray"),
    ],
)
def test_executor_depends_on_the_work_and_the_machine(
    monkeypatch, cpu_count, worker_count, seconds, allows_threads, expected
):
    monkeypatch.setattr(os, "process_cpu_count", lambda: cpu_count)
    monkeypatch.setattr(ExecutorProvider, "_start_ray", lambda self: setattr(self, "_ray_executor", "Ray"))

    with ExecutorProvider(None, worker_count, 0, lambda *_: None, StageTimer()) as executors:
        executor = executors.get_executor(seconds, allows_threads=allows_threads)

    assert getattr(executor, "worker_count", executor) == expected


def test_threads_write_the_same_parts_as_one_thread(vault, tmp_path, monkeypatch):
    vault = shutil.copytree(vault, tmp_path / "vault")
    (vault / "corrupt.stl").write_text("This file contains no triangles.")
    partseek.index(vault, tmp_path / "expected")
    monkeypatch.setattr(provider, "RAY_START_SECONDS", 1.0)
    thread_counts = []
    monkeypatch.setattr(provider, "ThreadExecutor", lambda count: thread_counts.append(count) or ThreadExecutor(count))

    report = partseek.index(vault, tmp_path / "threaded")

    assert "start Ray" not in report.seconds
    assert thread_counts
    assert [failure.path for failure in report.failures] == ["corrupt.stl"]
    assert snapshots.verify(tmp_path / "threaded") == []
    expected, actual = (
        partseek.open(tmp_path / name).search(vault / "gear/spare.stl", top=100) for name in ("expected", "threaded")
    )
    assert [(part.path, part.copies) for part in actual] == [(part.path, part.copies) for part in expected]
    np.testing.assert_array_equal([part.score for part in actual], [part.score for part in expected])


def run_blocking_converter(fifo_path):
    command = f"sh -c 'exec 3> {fifo_path}; echo $$ >&3; exec sleep 60 3>&-' {{input}} {{output}}.stl"
    create_converter_readers(command, {})["catpart"].read(b"native", SandboxProcess())


def run_blocking_parser(fifo_path):
    SandboxProcess().run(
        exec, f"import os, pathlib, time; pathlib.Path('{fifo_path}').write_text(str(os.getpid())); time.sleep(60)"
    )


@pytest.mark.parametrize("run_child", [run_blocking_converter, run_blocking_parser])
def test_shutdown_kills_the_child_process_of_a_task_without_failing_its_file(tmp_path, run_child):
    fifo_path = tmp_path / "process_id"
    os.mkfifo(fifo_path)
    errors = []

    def record_error():
        try:
            run_child(fifo_path)
        except Exception as error:
            errors.append(type(error))

    executor = ThreadExecutor(2)
    executor.run(record_error, [()])
    process_id = int(fifo_path.read_text())
    executor.shutdown()

    assert errors == [CancelledError]
    with pytest.raises(ProcessLookupError):
        os.kill(process_id, 0)


def test_threads_need_no_named_semaphore(monkeypatch):
    """Such a semaphore needs /dev/shm, and starts a resource tracker process that outlives the run."""
    monkeypatch.delattr("multiprocessing.synchronize._multiprocessing.SemLock")

    executor = ThreadExecutor(2)

    assert executor.map(abs, [(-1,), (2,)]) == [1, 2]
    executor.shutdown()
