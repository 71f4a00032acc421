"""Temporary directories."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def create_scratch_directory() -> Iterator[Path]:
    """Yield a private temporary directory, which is deleted on exit."""
    with TemporaryDirectory(prefix="partseek-") as directory:
        yield Path(directory)
