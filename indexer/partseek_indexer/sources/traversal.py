"""Traversal of directories and buckets. The driver finds the names, and workers read each file's status."""

import os
from collections import deque
from collections.abc import Callable, Container, Iterator, Mapping
from errno import ELOOP, ENOENT
from functools import cache
from operator import attrgetter
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from partseek_core.formats.registry import get_suffix
from partseek_core.utils.errors import VaultError
from partseek_core.utils.locations import Location, wrap_io_errors
from partseek_core.utils.pattern_syntax import escape_undecodable
from partseek_indexer.sources.links import LinkGraph

_NANOSECONDS_PER_MICROSECOND = 1_000
_MICROSECONDS_PER_SECOND = 1_000_000

# A file's fingerprint, size in bytes, and modification and change times in nanoseconds since the epoch.
type FileStatus = tuple[str, int, int, int]
# The status of a file that is missing or inaccessible. Reading the file reports the cause.
UNKNOWN_STATUS: FileStatus = ("", 0, 0, 0)

type _VisitedLocations = dict[tuple[int, int], str]  # by device and inode


class FileEntry(NamedTuple):
    """A row of `listing.LISTING_SCHEMA`, except that it has a suffix in place of a format."""

    path: str
    vault: str
    name: bytes
    suffix: str
    location: str | None
    aliases: list[str] | None
    fingerprint: str
    size: int
    modified: int
    changed: int


class Directory(NamedTuple):
    """The files directly in a local directory, or all objects of a bucket vault."""

    vault: str  # the vault's prefix
    name: str  # within the vault, with a trailing slash; empty for the root
    filenames: bytes = b""  # each followed by a null byte; empty for a bucket

    @property
    def file_count(self) -> int:
        return self.filenames.count(0)


def compute_fingerprint(stat_result: os.stat_result) -> str:
    """Return a text that changes whenever the file does."""
    # The change time reveals an edit by a tool that restores the modification time.
    return f"{stat_result.st_size:x}-{stat_result.st_mtime_ns:x}-{stat_result.st_ctime_ns:x}"


def convert_stat_result(stat_result: os.stat_result) -> FileStatus:
    """Return the status of a local file."""
    return compute_fingerprint(stat_result), stat_result.st_size, stat_result.st_mtime_ns, stat_result.st_ctime_ns


def list_objects(vault: Location) -> Iterator[tuple[str, FileStatus]]:
    """Yield the name and status of every object in a remote vault."""
    _check_bucket(vault)
    for key, details in vault.fs.find(vault.root, detail=True).items():
        name = key.removeprefix(vault.path(""))
        if details["type"] == "file" and not name.endswith("/"):
            seconds = details["LastModified"].timestamp() if details.get("LastModified") else 0
            modified = round(seconds * _MICROSECONDS_PER_SECOND) * _NANOSECONDS_PER_MICROSECOND
            yield name, (str(details.get("ETag") or vault.fs.ukey(key)), details["size"], modified, modified)


class VaultWalker:
    """Lists the files of vaults, following links and entering each directory once.

    fsspec's own walk silently skips unreadable directories, and cannot detect a cycle of links.

    Args:
        vaults: The vaults, by prefix.
        links: Receives every link that is found.
        suffixes: The suffixes of CAD files.
        is_pruned: Returns whether to skip a directory, given its path and its aliases, each with a trailing slash.
    """

    def __init__(
        self,
        vaults: Mapping[str, Location],
        links: LinkGraph,
        suffixes: Container[str],
        is_pruned: Callable[[str, list[str]], bool],
    ) -> None:
        self._vaults = vaults
        self._links = links
        self._suffixes = suffixes
        self._is_pruned = is_pruned
        self._pending_links: deque[tuple[str, str]] = deque()  # the prefix and name of each link to a directory
        self.dangling_paths: list[str] = []

    def walk_vaults(self) -> list[Directory]:
        """Return the directories that are not pruned, and record all links. Only links have their status read."""
        directories: list[Directory] = []
        visited: _VisitedLocations = {}
        for prefix, vault in self._vaults.items():
            with wrap_io_errors(f"cannot list the vault {vault.url}", VaultError):
                if vault.is_local:
                    directories += self._walk_tree(prefix, "", visited)
                else:
                    _check_bucket(vault)
                    directories.append(Directory(prefix, ""))
        # Links are followed last, so that a directory in any vault is listed under its real name.
        while self._pending_links:
            directories += self._walk_tree(*self._pending_links.popleft(), visited)
        return directories

    def iter_entries(self, directory: Directory) -> Iterator[FileEntry]:
        """Yield every regular file and dangling link of a result of `walk_vaults`."""
        vault = self._vaults[directory.vault]
        with wrap_io_errors(f"cannot list the vault {vault.url}", VaultError):
            yield from self._iter_local_entries(directory) if vault.is_local else self._walk_bucket(directory.vault)

    def _walk_bucket(self, prefix: str) -> Iterator[FileEntry]:
        @cache
        def is_skipped(directory: str) -> bool:
            if not directory:
                return False
            return is_skipped(directory.rpartition("/")[0]) or self._is_pruned(f"{prefix}{directory}/", [])

        for name, status in list_objects(self._vaults[prefix]):
            if not is_skipped(name.rpartition("/")[0]):
                yield _create_entry(prefix, name, status)

    def _iter_local_entries(self, directory: Directory) -> Iterator[FileEntry]:
        prefix = directory.vault
        location = self._vaults[prefix].path(directory.name)
        try:
            # This raises on a node that lacks the vault's mount, where every file would appear to have been deleted.
            descriptor = os.open(location, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            raise _create_listing_error(location, error) from error
        try:
            for filename in os.fsdecode(directory.filenames).split("\0")[:-1]:
                name = directory.name + filename
                try:
                    stat_result = os.stat(filename, dir_fd=descriptor)
                except OSError as error:
                    if error.errno != ENOENT or Path(location, filename).is_symlink():  # otherwise it was deleted
                        self._check_inaccessible(prefix, name, error)
                        yield _create_entry(prefix, name, UNKNOWN_STATUS)
                    continue
                if S_ISREG(stat_result.st_mode):
                    yield _create_entry(prefix, name, convert_stat_result(stat_result))
        finally:
            os.close(descriptor)

    def _walk_tree(self, prefix: str, start: str, visited: _VisitedLocations) -> Iterator[Directory]:
        """Walk from `start`, which is empty for the vault's root, or else the name of a link and a slash."""
        vault = self._vaults[prefix]
        stack = [start]
        while stack:
            directory = stack.pop()
            location = vault.path(directory)
            aliases = self._links.list_directory_paths(location) if start else []
            if directory and self._is_pruned(prefix + escape_undecodable(directory), aliases):
                continue
            try:
                entries = self._scan_once(location, visited)
            except OSError as error:
                if not directory:
                    raise
                raise _create_listing_error(location, error) from error
            filenames = []
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    stack.append(f"{directory}{entry.name}/")
                elif entry.is_symlink() and self._add_link(prefix, directory + entry.name, entry):
                    self._pending_links.append((prefix, f"{directory}{entry.name}/"))
                else:
                    filenames.append(entry.name)
            if filenames:
                yield Directory(prefix, directory, os.fsencode("\0".join(filenames) + "\0"))

    def _add_link(self, prefix: str, name: str, entry: os.DirEntry[str]) -> bool:
        """Record the symbolic link `entry`, and return whether its target is a directory."""
        try:
            self._links.add_link(entry.path)
            return S_ISDIR(entry.stat().st_mode)
        except OSError:
            path = prefix + escape_undecodable(name)
            if not self._is_pruned(f"{path}/", []):
                self.dangling_paths.append(path)
            return False

    def _scan_once(self, location: str, visited: _VisitedLocations) -> list[os.DirEntry[str]]:
        """Return the entries of a directory in order of name, or none if it was scanned before."""
        stat_result = Path(location).stat()
        key = (stat_result.st_dev, stat_result.st_ino)
        if key in visited:
            self._links.add_duplicate(location, visited[key])
            return []
        visited[key] = location
        return sorted(os.scandir(location), key=attrgetter("name"))

    def _check_inaccessible(self, prefix: str, name: str, error: OSError) -> None:
        """Raise `VaultError` if an entry whose status cannot be read may be a directory that is not pruned."""
        may_be_directory = error.errno not in (ENOENT, ELOOP) and get_suffix(name) not in self._suffixes
        if may_be_directory and not self._is_pruned(f"{prefix}{escape_undecodable(name)}/", []):
            raise _create_listing_error(self._vaults[prefix].path(name), error) from error


def _check_bucket(vault: Location) -> None:
    if not vault.fs.isdir(vault.root):
        vault.fs.ls(vault.root)  # raises the cause, which `isdir` suppresses
        raise VaultError(f"the vault {vault.url} is not a directory; give the directory that contains the CAD files")


def _create_entry(prefix: str, name: str, status: FileStatus) -> FileEntry:
    display_name = escape_undecodable(name)
    return FileEntry(prefix + display_name, prefix, os.fsencode(name), get_suffix(display_name), None, None, *status)


def _create_listing_error(location: str, error: OSError) -> VaultError:
    return VaultError(f"cannot list {location}: {error.strerror}; restore access, or --exclude it")
