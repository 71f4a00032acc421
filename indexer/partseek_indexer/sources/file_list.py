"""Reading of `--files-from`: a PDM system's list of the files that it stores under opaque names."""

import os
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from hashlib import sha256
from posixpath import normpath, splitext
from stat import S_ISLNK

from partseek_core.formats.registry import get_suffix
from partseek_core.utils.errors import InputError, VaultError
from partseek_core.utils.locations import Location, wrap_io_errors
from partseek_core.utils.table_files import LINE_COLUMN, get_column, read_table
from partseek_core.utils.vault_patterns import VaultLayout, fold_path
from partseek_indexer.sources.links import LinkGraph
from partseek_indexer.sources.traversal import UNKNOWN_STATUS, FileEntry, FileStatus, convert_stat_result, list_objects

_LOCATION_HEADINGS = ("location", "path", "file")
_COLUMN_HEADINGS = (
    (LINE_COLUMN,),
    _LOCATION_HEADINGS,
    ("name", "display_name"),
    ("format", "type"),
    ("native", "native_file"),
)
_HASH_LENGTH = 8


def read_file_list(
    url: str,
    vaults: Mapping[str, Location],
    layout: VaultLayout,
    links: LinkGraph,
    suffixes: Container[str],
    encoding: str | None,
) -> Iterator[FileEntry]:
    """Yield an entry for each distinct row of the table at `url`, with the display name as its path.

    Args:
        url: A CSV, XLSX or Parquet file.
        vaults: The vaults that contain the files, by prefix.
        layout: The same vaults, with their mapped roots.
        links: Receives every link that a location passes through.
        suffixes: The suffixes of CAD files.
        encoding: The encoding of a CSV file, if it is given.
    """
    table = read_table(url, [_LOCATION_HEADINGS], encoding=encoding)
    columns = [get_column(table, headings).to_pylist() for headings in _COLUMN_HEADINGS]
    status_readers = {prefix: _StatusReader(vault, links) for prefix, vault in vaults.items()}
    roots = [root for _, root in layout.list_root_spellings()]
    root_names = {root.split("/")[1] for root in roots}
    entries = {}
    for line, location, display_name, file_type, native_location in zip(*columns, strict=True):
        if not location:
            continue
        match _split_location(location, vaults):
            case (prefix, name):
                source_path = prefix + name
            case None:
                raise InputError(f"{url}, line {line}: {location} lies in no vault; give it from the vault's root")
        path = normpath((display_name or source_path).replace("\\", "/")).lstrip("/")
        if file_type:
            suffix = f".{file_type.lower().lstrip('.')}"
        elif (suffix := get_suffix(name)) not in suffixes:
            suffix = get_suffix(path)
        aliases = None
        if path != source_path:
            # A pattern may name the location, or the display name with a vault's prefix or root.
            aliases = [source_path, prefix + path] if prefix else [source_path]
            if path.partition("/")[0].casefold() in root_names:
                aliases += [prefix + relative_path for relative_path in _strip_roots(path, roots)]
        fingerprint, *size_and_times = status_readers[prefix].read_status(name)
        entries[path, source_path] = FileEntry(
            path,
            prefix,
            os.fsencode(name),
            suffix,
            native_location or source_path,
            aliases,
            f"{fingerprint}|{suffix}",
            *size_and_times,
        )
    yield from _make_paths_unique(entries)


def _make_paths_unique(entries: Mapping[tuple[str, str], FileEntry]) -> Iterator[FileEntry]:
    """Append a hash of the location to each shared display name: a path must identify the same file in every run."""
    path_counts = Counter(path for path, _ in entries)
    for (path, source_path), entry in entries.items():
        if path_counts[path] == 1:
            yield entry
        else:
            stem, suffix = splitext(path)
            digest = sha256(source_path.encode()).hexdigest()[:_HASH_LENGTH]
            yield entry._replace(path=f"{stem} ({digest}){suffix}", aliases=[path, *(entry.aliases or ())])


def _split_location(location: str, vaults: Mapping[str, Location]) -> tuple[str, str] | None:
    """Return the prefix of the vault that contains `location`, and the file's name in that vault."""
    location = location.replace("\\", "/")
    for prefix, vault in vaults.items():
        for start in (vault.url.rstrip("/") + "/", prefix):
            if location.startswith(start):
                name = normpath(location.removeprefix(start))
                if not name.startswith(("/", "../")) and ":/" not in name:
                    return prefix, name
    return None


def _strip_roots(path: str, roots: Sequence[str]) -> list[str]:
    """Return `path` relative to each of `roots` (in `fold_path` form) that it starts with."""
    folded_path = fold_path(path)
    return [path.split("/", root.count("/"))[-1] for root in roots if folded_path.startswith(f"{root}/")]


class _StatusReader:
    """Reads the status of files in one vault by name."""

    def __init__(self, vault: Location, links: LinkGraph) -> None:
        self._vault = vault
        self._links = links
        self._directories = {""}
        with wrap_io_errors(f"cannot list the vault {vault.url}", VaultError):
            vault.fs.info(vault.root)
            # A bucket lists a thousand objects in the time that it takes to query one.
            self._objects = {} if vault.is_local else dict(list_objects(vault))

    def read_status(self, name: str) -> FileStatus:
        if not self._vault.is_local:
            return self._objects.get(name, UNKNOWN_STATUS)
        self._record_directory_links(name.rpartition("/")[0])
        location = self._vault.path(name)
        try:
            stat_result = os.lstat(location)
            if S_ISLNK(stat_result.st_mode):
                self._links.add_link(location)
                stat_result = os.stat(location)  # noqa: PTH116 - pathlib is slow for millions of files
        except OSError, ValueError:
            return UNKNOWN_STATUS
        return convert_stat_result(stat_result)

    def _record_directory_links(self, directory: str) -> None:
        while directory not in self._directories:
            self._directories.add(directory)
            if os.path.islink(self._vault.path(directory)):  # noqa: PTH114
                self._links.add_link(self._vault.path(directory))
            directory = directory.rpartition("/")[0]
