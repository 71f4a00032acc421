"""Atomic operations on the files of a store, in a directory or in a bucket."""

import errno
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from http import HTTPStatus
from io import BufferedIOBase
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol
from uuid import uuid4

from partseek_core.utils.errors import StoreError
from partseek_core.utils.locations import Location, Url, wrap_io_errors

TEMPORARY_SUFFIX_PATTERN = r"\.[0-9a-f]{32}\.draft"  # of a local file that is still being written
_MAX_CONFLICT_RETRIES = 6
_FIRST_RETRY_SECONDS = 0.1
# link(2) documents EPERM for a file system without hard links. NFS, SMB and FUSE pass on their server's choice.
_NO_HARD_LINK_ERRORS = {
    errno.EPERM,
    errno.EACCES,
    errno.EINVAL,
    errno.EMLINK,
    errno.ENOSYS,
    errno.ENOTSUP,
    errno.EOPNOTSUPP,
    errno.EXDEV,
}


class ObjectStore(Protocol):
    """Files by name, relative to a root. Every method raises `StoreError` on failure."""

    url: str

    def read(self, name: str, start: int | None = None, stop: int | None = None) -> bytes:
        """Return the content of a file, or the byte range from `start` to `stop`."""

    def open(self, name: str) -> BufferedIOBase:
        """Open a file for streaming."""

    def write(self, name: str, content: bytes | Path) -> None:
        """Write bytes or a copy of a local file. Readers see either the whole file or none of it."""

    def create(self, name: str, content: bytes) -> bool:
        """Write a file unless it exists. Of several concurrent callers, exactly one gets True."""

    def exists(self, name: str) -> bool:
        """Return whether a file exists."""

    def list_files(self, directory: str) -> dict[str, int]:
        """Return the size in bytes of every file below `directory`, by name."""

    def delete(self, names: Iterable[str]) -> None:
        """Delete files. A missing file is not an error, but a rejected deletion is."""

    def check_file_system(self) -> None:
        """Raise `StoreError` if the store is on a file system that cannot implement `create`. Leave no file behind."""


def open_object_store(url: Url) -> ObjectStore:
    """Return the implementation for `url`, a local path or an `s3://` prefix."""
    location = Location(url, has_immutable_files=True)
    return LocalObjectStore(Path(location.url)) if location.is_local else FsspecObjectStore(location)


class LocalObjectStore:
    """A directory. Reading works on any file system, but `create` needs hard links.

    No other call is both exclusive and atomic between the clients of a share. `O_EXCL` exposes an incomplete file, and
    for `RENAME_NOREPLACE` Linux's SMB client lets the server replace the target.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.url = str(root)

    def read(self, name: str, start: int | None = None, stop: int | None = None) -> bytes:
        with _wrap_errors(self, f"read {name}"), self.open(name) as file:
            file.seek(start or 0)
            return file.read(-1 if stop is None else stop - file.tell())

    def open(self, name: str) -> BufferedIOBase:
        with _wrap_errors(self, f"read {name}"):
            return (self.root / name).open("rb")

    def write(self, name: str, content: bytes | Path) -> None:
        with _wrap_errors(self, f"write {name}"):
            self._write_atomically(self.root / name, content, is_exclusive=False)

    def create(self, name: str, content: bytes) -> bool:
        with _wrap_errors(self, f"write {name}"):
            try:
                self._write_atomically(self.root / name, content, is_exclusive=True)
            except FileExistsError:
                # NFS can report a conflict with the link that the same, retransmitted request created.
                return self.read(name) == content
        return True

    def exists(self, name: str) -> bool:
        with _wrap_errors(self, f"look up {name}"), suppress(FileNotFoundError, NotADirectoryError):
            (self.root / name).stat()
            return True
        return False

    def list_files(self, directory: str) -> dict[str, int]:
        # Any other error is raised, because an incomplete listing would select the wrong snapshot as live.
        sizes: dict[str, int] = {}
        with _wrap_errors(self, f"list {directory}/"), suppress(FileNotFoundError, NotADirectoryError):
            for entry in list(os.scandir(self.root / directory)):
                name = f"{directory}/{entry.name}"
                with suppress(FileNotFoundError):  # it was deleted after the scan
                    sizes |= self.list_files(name) if entry.is_dir() else {name: entry.stat().st_size}
        return sizes

    def delete(self, names: Iterable[str]) -> None:
        paths = [self.root / name for name in names]
        for path in paths:
            with _wrap_errors(self, f"delete {path.relative_to(self.root)}"):
                path.unlink(missing_ok=True)
        for bundle_directory in {path.parent for path in paths if path.parent.parent != self.root}:
            with suppress(OSError):  # it contains other files
                bundle_directory.rmdir()

    def check_file_system(self) -> None:
        with _wrap_errors(self, "write a file"):
            directory = next(path for path in (self.root, *self.root.parents) if path.exists())
            with TemporaryDirectory(prefix=".partseek-", dir=directory) as probe_directory:
                source = Path(probe_directory, "source")
                source.touch()
                self._create_hard_link(source, source.with_name("target"))

    def _create_hard_link(self, source: Path, target: Path) -> None:
        try:
            target.hardlink_to(source)
        except OSError as error:
            if error.errno not in _NO_HARD_LINK_ERRORS:
                raise
            raise StoreError(
                f"store {self.url}: its file system does not support hard links ({error.strerror}), without which one "
                "run could overwrite the snapshot of another; put the store on a local disk, on a share that has hard "
                "links, or in an s3:// bucket"
            ) from error

    def _write_atomically(self, target: Path, content: bytes | Path, *, is_exclusive: bool) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary_path = target.with_name(f"{target.name}.{uuid4().hex}.draft")
        try:
            if isinstance(content, Path):
                shutil.copyfile(content, temporary_path)
            else:
                temporary_path.write_bytes(content)
            _sync_to_disk(temporary_path)
            if is_exclusive:
                self._create_hard_link(temporary_path, target)
            else:
                temporary_path.replace(target)
            _sync_to_disk(target.parent)
            _sync_to_disk(target.parent.parent)
        finally:
            temporary_path.unlink(missing_ok=True)


class FsspecObjectStore:
    """A prefix in a bucket whose server supports conditional writes."""

    def __init__(self, location: Location) -> None:
        self.url = location.url
        self._location = location
        self._fs = location.fs

    def read(self, name: str, start: int | None = None, stop: int | None = None) -> bytes:
        with _wrap_errors(self, f"read {name}"):
            return self._fs.cat_file(self._location.path(name), start=start, end=stop)

    def open(self, name: str) -> BufferedIOBase:
        with _wrap_errors(self, f"read {name}"):
            return self._fs.open(self._location.path(name), "rb")

    def download(self, name: str, target: Path) -> None:
        """Copy a file to the local path `target`."""
        with _wrap_errors(self, f"download {name}"):
            self._fs.get_file(self._location.path(name), str(target))

    def write(self, name: str, content: bytes | Path) -> None:
        with _wrap_errors(self, f"write {name}"):
            if isinstance(content, Path):
                self._fs.put_file(str(content), self._location.path(name))
            else:
                self._fs.pipe_file(self._location.path(name), content)

    def create(self, name: str, content: bytes) -> bool:
        with _wrap_errors(self, f"write {name}"):
            for retry_count in count():
                try:
                    self._fs.pipe_file(self._location.path(name), content, mode="create")
                    break
                except OSError as error:
                    # Servers differ in the error for an existing key, and a retry may conflict with its first attempt.
                    if self.exists(name):
                        return self.read(name) == content
                    if not _is_conflict(error) or retry_count == _MAX_CONFLICT_RETRIES:
                        raise
                time.sleep(_FIRST_RETRY_SECONDS * 2**retry_count)
        return True

    def exists(self, name: str) -> bool:
        with _wrap_errors(self, f"look up {name}"):
            return bool(self._fs.exists(self._location.path(name)))

    def list_files(self, directory: str) -> dict[str, int]:
        root_prefix = self._location.path("")
        with _wrap_errors(self, f"list {directory}/"), suppress(FileNotFoundError):
            entries = self._fs.find(self._location.path(directory), detail=True).values()
            return {
                entry["name"].removeprefix(root_prefix): entry["size"] for entry in entries if entry["type"] == "file"
            }
        return {}

    def delete(self, names: Iterable[str]) -> None:
        requested = set(names)
        if not requested:
            return
        with _wrap_errors(self, "delete files"):
            self._fs.rm([self._location.path(name) for name in requested])
        # s3fs ignores the per-key errors of a bulk deletion, so only a listing shows whether it succeeded.
        directories = {name.partition("/")[0] for name in requested}
        remaining = [name for directory in directories for name in self.list_files(directory) if name in requested]
        if remaining:
            raise StoreError(
                f"store {self.url}: the server failed to delete {len(remaining):,} of {len(requested):,} files, "
                f"such as {min(remaining)}; check the bucket's permissions and retention settings"
            )

    def check_file_system(self) -> None:
        """Do nothing: a bucket has no file system, and acquiring a lease tests its conditional writes."""


def _wrap_errors(objects: ObjectStore, action: str) -> AbstractContextManager[None]:
    return wrap_io_errors(f"store {objects.url}: cannot {action}", StoreError)


def _is_conflict(error: OSError) -> bool:
    """Return whether S3 answered 409, which it does for concurrent conditional writes and asks clients to retry."""
    response = getattr(error.__cause__, "response", None) or {}
    return response.get("ResponseMetadata", {}).get("HTTPStatusCode") == HTTPStatus.CONFLICT


def _sync_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
