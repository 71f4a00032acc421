"""Timing of named stages."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class StageTimer:
    """Accumulates wall-clock seconds by stage name. The time of a nested stage counts only for that stage."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._active_stage: str | None = None

    @contextmanager
    def measure(self, stage: str) -> Iterator[None]:
        """Add the duration of the block to `stage`."""
        outer_stage = self._active_stage
        self._active_stage = stage
        start_time = time.perf_counter()
        try:
            yield
        finally:
            duration = time.perf_counter() - start_time
            self.seconds[stage] += duration
            if outer_stage is not None:
                self.seconds[outer_stage] -= duration
            self._active_stage = outer_stage

    def add_seconds(self, seconds_by_stage: Mapping[str, float]) -> None:
        """Add the totals of another timer."""
        for stage, seconds in seconds_by_stage.items():
            self.seconds[stage] += seconds
