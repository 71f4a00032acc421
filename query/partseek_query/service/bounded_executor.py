"""A thread pool with a bounded queue. The API has one per kind of work, so slow uploads delay no sketch search."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import HTTPException


class BoundedExecutor:
    """Runs tasks on `thread_count` threads, with at most `queue_size` more waiting. Use it from one event loop.

    Each thread calls `initializer` when it starts.
    """

    def __init__(self, thread_count: int, queue_size: int, initializer: Callable[[], None] | None = None) -> None:
        self._pool = ThreadPoolExecutor(thread_count, initializer=initializer)
        self._free_slot_count = thread_count + queue_size

    async def run[Result](self, task: Callable[[], Result]) -> Result:
        """Return the result of `task`, or raise status 429 if the queue is full."""
        if self._free_slot_count == 0:
            raise HTTPException(429, "too many requests are queued; try again in a moment")
        self._free_slot_count -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, task)
        finally:
            self._free_slot_count += 1
