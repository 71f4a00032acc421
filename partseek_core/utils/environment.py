"""Environment variables that configure third-party libraries."""

import os
import stat
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parents[1]


def configure_libraries() -> None:
    """Set the variables that onnxruntime and numba read when they are imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    if "NUMBA_CACHE_DIR" not in os.environ and not _has_writable_numba_cache():
        os.environ["NUMBA_CACHE_DIR"] = _create_private_cache_directory()
        if "numba" in sys.modules:
            sys.modules["numba"].config.reload_config()


@contextmanager
def override_environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set `variables` in `os.environ`, and restore their previous values on exit."""
    previous = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(previous)


def _has_writable_numba_cache() -> bool:
    """Return whether numba can cache beside the source or in the user's cache directory. Otherwise its import fails."""
    if _is_writable(_PACKAGE_DIRECTORY / "__pycache__"):
        return True
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 - Path raises without a home
    return _is_writable(Path(user_cache, "numba"))


def _is_writable(directory: Path) -> bool:
    """Return whether `directory` is writable, or can be created."""
    nearest_existing = next(path for path in (directory, *directory.parents) if os.path.lexists(path))
    return nearest_existing.is_dir() and os.access(nearest_existing, os.W_OK | os.X_OK)


def _create_private_cache_directory() -> str:
    """Return a temporary directory that only this user can write. numba executes the code that it finds there."""
    directory = Path(tempfile.gettempdir(), f"partseek-numba-{os.getuid()}")
    with suppress(FileExistsError):
        directory.mkdir(mode=0o700)
    status = directory.lstat()
    is_private = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o077
    return str(directory) if is_private else tempfile.mkdtemp(prefix="partseek-numba-")
