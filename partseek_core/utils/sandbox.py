"""A child process with a timeout, a memory limit and no secrets, in which untrusted files are parsed."""

import os
import signal
import socket
import subprocess
import sys
import weakref
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from partseek_core.utils.cancellation import make_cancellable
from partseek_core.utils.errors import InputError, TransientInputError

DEFAULT_TIMEOUT_SECONDS = 120.0
DEFAULT_MEMORY_BYTES = 8 * 2**30

# The child inherits only the variables that locate the interpreter, its libraries and its caches.
_INHERITED_VARIABLES = (
    "DYLD_LIBRARY_PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "NUMBA_CACHE_DIR",
    "OPENBLAS_CORETYPE",
    "PATH",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "TMPDIR",
    "XDG_CACHE_HOME",
)
_SINGLE_THREAD_VARIABLES = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class SandboxProcess:
    """Reuses one child process for many calls, and replaces it after a timeout or a crash. Not thread-safe."""

    def __init__(
        self, timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS, memory_bytes: int = DEFAULT_MEMORY_BYTES
    ) -> None:
        self.timeout_seconds = timeout_seconds
        self._memory_bytes = memory_bytes
        self._child: subprocess.Popen[bytes] | None = None

    def run[Result](self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return `function(*arguments)`, computed in the child. `function` must be importable by its name."""
        if self._child is None or self._child.poll() is not None:
            self._child = self._start_child()
        try:
            with make_cancellable(self._child.kill):
                self._connection.send((function, arguments, self.timeout_seconds))
                result: Result | InputError = self._connection.recv()
        except EOFError, OSError:
            raise self._create_exit_error(self._child.wait()) from None
        except BaseException:
            # After an interrupt, the child's pending result would be returned for the next call.
            _kill_process(self._child)
            raise
        if isinstance(result, InputError):
            raise result
        return result

    def _start_child(self) -> subprocess.Popen[bytes]:
        environment = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
        parent_socket, child_socket = socket.socketpair()
        with child_socket:
            descriptor = child_socket.fileno()
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__name__}_child", str(descriptor), str(self._memory_bytes)],
                pass_fds=[descriptor],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,  # OpenCascade logs to standard output
                stderr=subprocess.DEVNULL,
                env=environment | _SINGLE_THREAD_VARIABLES,
            )
        self._connection = Connection(parent_socket.detach())
        weakref.finalize(self, _kill_process, child)
        return child

    def _create_exit_error(self, exit_code: int) -> InputError:
        if exit_code == -signal.SIGALRM:
            return TransientInputError(
                f"parsing took over {self.timeout_seconds:g} s; export the file with less detail, or raise the timeout"
            )
        if -exit_code in (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE):
            return InputError(f"the file crashed the parser ({signal.Signals(-exit_code).name}); export it again")
        return TransientInputError(f"the parser process exited with status {exit_code}, possibly for lack of memory")


def _kill_process(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
