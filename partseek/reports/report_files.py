"""The paths of reports."""

from collections.abc import Collection, Iterable
from os import PathLike
from pathlib import Path

from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Url


def list_paths(paths: Url | Iterable[Url]) -> list[Path]:
    """Return one path or several as a list."""
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def check_report_paths(paths: Iterable[Path], suffixes: Collection[str]) -> None:
    """Raise `InputError` unless each of `paths` has one of `suffixes` and is in a directory that exists."""
    for path in paths:
        if path.suffix.lower() not in suffixes:
            raise InputError(f"cannot write {path}: unknown report format; use one of {', '.join(suffixes)}")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: the directory {path.parent} does not exist; create it first")
