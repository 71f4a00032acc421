"""Progress on standard error: a bar on a terminal, and otherwise a log line at intervals."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from partseek.cli.output import print_stderr
from partseek_indexer.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_LOG_INTERVAL_SECONDS = 10
_MIN_RATE_SECONDS = 1  # a rate measured over a shorter time is not shown


@contextmanager
def show_progress(unit: str) -> Iterator[Progress]:
    """Yield a callback that displays progress. `unit` names the counted items, such as "files"."""
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    columns = (
        rich.progress.SpinnerColumn(),
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TextColumn("{task.fields[status]}"),
    )
    with rich.progress.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        yield _ProgressDisplay(bar, unit).update


class _ProgressDisplay:
    def __init__(self, bar: rich.progress.Progress, unit: str) -> None:
        self._bar = bar
        self._unit = unit
        self._task = bar.add_task("", total=None, status="")
        self._stage = ""
        self._next_log_time = 0.0
        # The rate is measured from a stage's first completed items, since workers start and compile before those.
        self._baseline_time = 0.0
        self._baseline_count = 0

    def update(self, stage: str, completed_count: int, total_count: int) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self._start_stage(stage, now)
        if completed_count and (not self._baseline_count or completed_count < self._baseline_count):
            self._baseline_time = now
            self._baseline_count = completed_count
        status = self._format_status(completed_count, total_count, now)
        self._bar.update(self._task, completed=completed_count, total=total_count or None, status=status)
        if not self._bar.console.is_terminal and now >= self._next_log_time:
            self._next_log_time = now + _LOG_INTERVAL_SECONDS
            print_stderr(f"{stage}: {status}" if status else stage)

    def _start_stage(self, stage: str, now: float) -> None:
        self._stage = stage
        self._baseline_count = 0
        # The listing is logged only if it is slow, so that a missing vault prints nothing but its error.
        self._next_log_time = now + _LOG_INTERVAL_SECONDS if stage == "list" else now
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(stage, total=None, status="")

    def _format_status(self, completed_count: int, total_count: int, now: float) -> str:
        if not completed_count:
            return ""
        status = f"{completed_count:,} of {total_count:,} {self._unit}"
        elapsed_seconds = now - self._baseline_time
        if completed_count > self._baseline_count and elapsed_seconds > _MIN_RATE_SECONDS:
            rate = (completed_count - self._baseline_count) / elapsed_seconds
            remaining_time = timedelta(seconds=round((total_count - completed_count) / rate))
            status += f", {rate:,.1f} per second, {remaining_time} left"
        return status
