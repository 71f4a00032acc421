"""Cancellation of threads that wait for child processes. A signal interrupts only the main thread."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

_thread_state = threading.local()


class CancellationToken:
    """Ends the `make_cancellable` blocks of the threads that are bound to it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_cancelled = False
        self._kill_functions: list[Callable[[], None]] = []

    def bind_thread(self) -> None:
        """Make this the token of the calling thread."""
        _thread_state.token = self

    def cancel(self) -> None:
        """Kill the child processes of the blocks that are running, and fail all later blocks."""
        with self._lock:
            self._is_cancelled = True
            for kill_child in self._kill_functions:
                with suppress(ProcessLookupError):
                    kill_child()

    @contextmanager
    def _register_child(self, kill_child: Callable[[], None]) -> Iterator[None]:
        try:
            with self._lock:
                self._kill_functions.append(kill_child)
            if not self._is_cancelled:
                yield
        finally:
            with self._lock:
                self._kill_functions.remove(kill_child)
            if self._is_cancelled:  # it replaces the block's error, which would be recorded as that of a file
                raise CancelledError


@contextmanager
def make_cancellable(kill_child: Callable[[], None]) -> Iterator[None]:
    """If the calling thread's token is cancelled, end the block with `kill_child` and raise `CancelledError`."""
    token = getattr(_thread_state, "token", None) or CancellationToken()
    with token._register_child(kill_child):
        yield
