"""The main module of a `SandboxProcess` child: `python -m ... SOCKET_DESCRIPTOR MEMORY_BYTES`. Unix only."""

import os
import resource
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from partseek_core.utils.errors import InputError, TooLargeError


def serve_calls(connection: Connection, memory_bytes: int) -> None:
    """Run each call that arrives on `connection`, and send back its result or its `InputError`."""
    with suppress(ValueError):  # the system's own limit may be lower, and macOS rejects any limit
        resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.nice(5)  # a slow parser must not delay searches
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    while True:
        function, arguments, timeout_seconds = connection.recv()
        # The kernel enforces the timeout, so it also applies inside native code and after the parent has exited.
        signal.setitimer(signal.ITIMER_REAL, timeout_seconds)
        try:
            result = function(*arguments)
        except MemoryError:
            result = TooLargeError(
                f"parsing needs over {memory_bytes / 2**30:g} GB of memory; export the file with less detail"
            )
        except InputError as error:
            result = error
        signal.setitimer(signal.ITIMER_REAL, 0)
        connection.send(result)
        del arguments, result


if __name__ == "__main__":
    serve_calls(Connection(int(sys.argv[1])), int(sys.argv[2]))
