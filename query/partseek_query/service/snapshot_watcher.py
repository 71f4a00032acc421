"""Polls the store for new snapshots, and replaces the served snapshot once a newer one has loaded completely."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import CorruptionError, PartseekError, ServiceError
from partseek_query.service import metrics

_STARTUP_POLL_SECONDS = 0.5  # the polling interval until the first snapshot has loaded

logger = logging.getLogger("partseek")


class HasManifest(Protocol):
    """A loaded snapshot of any type."""

    manifest: Manifest


class SnapshotWatcher[SnapshotT: HasManifest]:
    """Holds the newest snapshot of `store` that loads, checking for a newer one every `poll_seconds`.

    `load` receives a snapshot number and the current snapshot, if any, and returns the loaded snapshot.
    `refresh` is called with the current snapshot at every poll.
    """

    def __init__(
        self,
        store: SnapshotRepository,
        load: Callable[[int, SnapshotT | None], SnapshotT],
        poll_seconds: float,
        refresh: Callable[[SnapshotT], object] = lambda _: None,
    ) -> None:
        self._store = store
        self._load = load
        self._poll_seconds = poll_seconds
        self._refresh = refresh
        self._current: SnapshotT | None = None

    @property
    def current(self) -> SnapshotT:
        """The snapshot being served. Raises ServiceError until one has loaded."""
        if self._current is None:
            raise ServiceError("no snapshot is loaded yet; try again")
        return self._current

    @contextmanager
    def poll_in_background(self) -> Iterator[None]:
        """Poll on a daemon thread until the context exits."""
        stop_event = threading.Event()
        threading.Thread(target=self._poll_until, args=(stop_event,), daemon=True).start()
        try:
            yield
        finally:
            stop_event.set()

    def poll(self) -> None:
        """Load and serve the newest intact snapshot, if it is newer than the current one."""
        previous = self._current
        if previous:
            self._refresh(previous)
        for number in reversed(self._store.list_snapshot_numbers()):
            if previous and number <= previous.manifest.number:
                return
            try:
                self._current = self._load(number, previous)
            except (CorruptionError, ServiceError) as error:
                # An older snapshot has older access groups. It is tried only if this one is corrupt or, at start-up,
                # if the partitions do not serve this one yet. Other errors may pass by the next poll.
                if previous and not isinstance(error, CorruptionError):
                    raise
                _record_load_failure(error)
            else:
                metrics.record_served_snapshot(self._current.manifest)
                logger.info("serving", extra={"fields": {"snapshot": self._current.manifest.number}})
                return

    def _poll_until(self, stop_event: threading.Event) -> None:
        while not stop_event.is_set():
            try:
                self.poll()
            except Exception as error:  # The current snapshot stays in service after any failure.
                _record_load_failure(error)
            stop_event.wait(self._poll_seconds if self._current else _STARTUP_POLL_SECONDS)


def _record_load_failure(error: Exception) -> None:
    metrics.RELOAD_FAILURE_COUNT.inc()
    traceback_source = None if isinstance(error, PartseekError) else error
    logger.error("cannot load a snapshot", extra={"fields": {"cause": str(error)}}, exc_info=traceback_source)
