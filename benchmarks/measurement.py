"""Measuring partseek commands and stores, and printing the results."""

import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from tests.support.helpers import PARTSEEK_COMMAND

CPU_COUNT = os.process_cpu_count() or 1
_MEMORY_SAMPLE_SECONDS = 2


class Measurement(NamedTuple):
    """The time and the peak memory of one command. All but `seconds` are sampled: 0 for a very short command."""

    seconds: float
    cpu_seconds: float  # of the command and all its descendants
    total_gb: float  # of the command and all its descendants, with shared pages counted once
    driver_gb: float  # the resident size of the command's own process
    worker_gb: float  # the resident size of its largest descendant
    stdout: str


def measure_command(*arguments: object, exit_codes: tuple[int, ...] = (0,)) -> Measurement:
    """Run `partseek ARGUMENTS`. Exit with its standard error if its exit code is not in `exit_codes`."""
    start_time = time.perf_counter()
    peak_bytes = np.zeros(3)
    cpu_seconds_by_process: dict[int, float] = {}
    command = [*PARTSEEK_COMMAND, *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while True:
        try:
            stdout, stderr = process.communicate(timeout=_MEMORY_SAMPLE_SECONDS)
            break
        except subprocess.TimeoutExpired:
            with suppress(psutil.Error):  # a descendant has just exited
                peak_bytes = np.maximum(peak_bytes, _sample_memory(process))
                for member in (process, *process.children(recursive=True)):
                    cpu_seconds_by_process[member.pid] = sum(member.cpu_times()[:2])
    seconds = time.perf_counter() - start_time
    if process.returncode not in exit_codes:
        raise SystemExit(stderr)
    total_gb, driver_gb, worker_gb = (peak_bytes / 1e9).tolist()
    return Measurement(seconds, sum(cpu_seconds_by_process.values()), total_gb, driver_gb, worker_gb, stdout)


def measure_store_size(store: Path, part_count: int) -> dict[str, float]:
    """Return the kilobytes per part of a local store's preview meshes, and of everything else."""
    sizes = {path: path.stat().st_size for path in store.rglob("*") if path.is_file()}
    preview_bytes = sum(size for path, size in sizes.items() if path.name.startswith("preview"))
    other_bytes = sum(sizes.values()) - preview_bytes
    return {"kb_per_part": other_bytes / 1e3 / part_count, "preview_kb_per_part": preview_bytes / 1e3 / part_count}


def print_result(**values: object) -> None:
    """Print one line of JSON, with floats rounded to three decimals."""
    rounded = {name: round(value, 3) if isinstance(value, float) else value for name, value in values.items()}
    print(json.dumps(rounded), flush=True)


def _sample_memory(process: psutil.Process) -> tuple[int, int, int]:
    """Return the total, driver and worker sizes of `Measurement`, in bytes."""
    driver = process.memory_full_info()
    descendants = [child.memory_full_info() for child in process.children(recursive=True)]
    total_bytes = driver.pss + sum(memory.pss for memory in descendants)
    return total_bytes, driver.rss, max((memory.rss for memory in descendants), default=0)
