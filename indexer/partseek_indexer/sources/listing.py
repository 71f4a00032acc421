"""Listing of the CAD files in one or more vaults."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import batched, chain
from pathlib import PurePosixPath
from typing import NamedTuple
from zlib import crc32

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import BUFFER_SUFFIX
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Location, Url
from partseek_core.utils.path_patterns import ALIASES_TYPE, NO_ROOTS
from partseek_core.utils.tables import replace_column
from partseek_core.utils.vault_patterns import VaultLayout
from partseek_indexer.execution.executor import Executor
from partseek_indexer.sources.file_filter import FileFilter, PatternMatches
from partseek_indexer.sources.file_list import read_file_list
from partseek_indexer.sources.links import LinkGraph
from partseek_indexer.sources.native_files import add_unversioned_aliases
from partseek_indexer.sources.traversal import Directory, FileEntry, VaultWalker

LISTING_SCHEMA = pa.schema(
    [
        ("path", pa.string()),  # as results show it
        ("vault", pa.string()),  # the vault's prefix
        ("name", pa.binary()),  # within the vault, as the file system spells it
        ("format", pa.string()),
        ("location", pa.string()),  # with `--files-from`, the file that users should open
        ("aliases", ALIASES_TYPE),  # the file's other paths, or null
        ("stamp", pa.string()),  # the fingerprint
        ("size", pa.int64()),  # in bytes
        ("modified", pa.int64()),  # in nanoseconds since the epoch, or 0 if unknown
        ("changed", pa.int64()),  # likewise
    ]
)
FILES_PER_CHUNK = 100_000  # on average; a directory is never split
_BATCH_ROWS = 50_000

type _Chunk = list[Directory] | pa.Table  # or the entries of `--files-from`


class FileListing(NamedTuple):
    """Some or all of the listed files."""

    files: pa.Table  # of `LISTING_SCHEMA`
    buffers: pa.Table  # the files that a glTF model may refer to, with the same columns


class ListingResult[Value](NamedTuple):
    """The result of `VaultLister.list_files`."""

    chunks: list[Value]
    skipped: Counter[str]  # the number of files of other types, by suffix
    dangling: list[str]  # links without a target, such as one to an unmounted share
    notes: list[str]  # messages about patterns that match nothing


class _ChunkResult[Value](NamedTuple):
    value: Value
    skipped: Counter[str]
    cad_matches: PatternMatches
    other_matches: PatternMatches


class Vault(Location):
    """A vault's root, with the other given vaults that lie inside it."""

    nested_urls: Sequence[str] = ()


def assign_vault_prefixes(urls: Sequence[Url]) -> dict[str, Location]:
    """Return the distinct, outermost vaults by the prefix of their files' paths.

    The prefix is empty for a single vault. Otherwise it is as many of each root's last directories as make the
    prefixes distinct.
    """
    if not urls:
        raise InputError("no vault was given; name a directory or an s3:// URL")
    distinct = {resolve_canonical_path(vault): vault for vault in map(Vault, urls)}
    vaults = []
    for root, vault in distinct.items():
        if not any(other in root.parents for other in distinct):
            vault.nested_urls = [nested.url for other, nested in distinct.items() if root in other.parents]
            vaults.append(vault)
    if len(vaults) == 1:
        return {"": vaults[0]}
    components = [PurePosixPath(vault.url.lstrip("/")).parts for vault in vaults]
    depth = 1
    while len({names[-depth:] for names in components}) < len(vaults):
        depth += 1
    return {"/".join(names[-depth:]) + "/": vault for names, vault in zip(components, vaults, strict=True)}


def resolve_canonical_path(location: Location) -> PurePosixPath:
    """Return a canonical path, which is equal for all spellings of one location."""
    return PurePosixPath(os.path.realpath(location.url) if location.is_local else location.url)


def create_layout(vaults: Mapping[str, Location], roots: Mapping[str, str]) -> VaultLayout:
    """Return the layout against which patterns are interpreted, given vaults and mapped roots by prefix."""
    return VaultLayout({prefix: vault.url for prefix, vault in vaults.items()}, roots)


class VaultLister:
    """Finds the names of the files in `vaults`, and then lists their CAD files in chunks, with one task for each.

    Args:
        vaults: The vaults by prefix, as `assign_vault_prefixes` returns them.
        formats: The format name for each suffix of a CAD file.
        include: If there are any, only files that match these patterns are listed.
        exclude: Files that match these patterns by any of their paths are omitted.
        files_from: A table of files to read instead of walking the vaults.
        encoding: The encoding of `files_from`.
        roots: Each vault's `--map-root`, by prefix.
    """

    def __init__(
        self,
        vaults: Mapping[str, Location],
        formats: Mapping[str, str],
        *,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        files_from: str | None = None,
        encoding: str | None = None,
        roots: Mapping[str, str] = NO_ROOTS,
    ) -> None:
        layout = create_layout(vaults, roots)
        file_filter = FileFilter(include, exclude, layout)
        links = _create_link_graph(vaults)
        walker = VaultWalker(vaults, links, formats, file_filter.is_pruned)
        self._reader = _ChunkReader(vaults, formats, file_filter, links, walker)
        self._chunks: list[_Chunk]
        if files_from:
            entries = _create_table(read_file_list(files_from, vaults, layout, links, formats, encoding))
            self.file_count = len(entries)
            self._chunks = [entries]
        else:
            # All links are known after the walk, so no later chunk can give a file an excluded alias.
            directories = walker.walk_vaults()
            self.file_count = sum(directory.file_count for directory in directories)  # excludes objects in buckets
            self._chunks = [*_group_directories(directories, max(math.ceil(self.file_count / FILES_PER_CHUNK), 1))]

    def list_files[Value](self, executor: Executor, convert: Callable[[FileListing], Value]) -> ListingResult[Value]:
        """Return `convert(listing)` for at least one chunk. It is called on a worker, possibly more than once."""

        def read_chunks(literal_steps: frozenset[int]) -> list[_ChunkResult[Value]]:
            return executor.map(_read_chunk, [(self._reader, chunk, literal_steps, convert) for chunk in self._chunks])

        file_filter = self._reader.file_filter
        results = read_chunks(file_filter.ambiguous_steps)
        # An inclusion is literal if that matches any CAD file of any chunk, as it usually does.
        literal_steps = frozenset(step for result in results for step in result.cad_matches.literal_steps)
        if literal_steps != file_filter.ambiguous_steps:
            results = read_chunks(literal_steps)
        return ListingResult(
            [result.value for result in results],
            sum((result.skipped for result in results), Counter()),
            self._reader.walker.dangling_paths,
            file_filter.list_notes(item for result in results for item in (result.cad_matches, result.other_matches)),
        )


class _ChunkReader(NamedTuple):
    vaults: Mapping[str, Location]
    formats: Mapping[str, str]
    file_filter: FileFilter
    links: LinkGraph
    walker: VaultWalker


def _group_directories(directories: list[Directory], group_count: int) -> list[list[Directory]]:
    """Paths that differ only in letter case share a group, because the versions of a Creo file are compared so."""
    groups: list[list[Directory]] = [[] for _ in range(group_count)]
    for directory in directories:
        groups[crc32(os.fsencode((directory.vault + directory.name).casefold())) % group_count].append(directory)
    return groups


def _create_table(entries: Iterable[FileEntry]) -> pa.Table:
    batches = batched(entries, _BATCH_ROWS, strict=False)
    tables = (pa.table(list(zip(*batch, strict=True)), schema=LISTING_SCHEMA) for batch in batches)
    return pa.concat_tables([LISTING_SCHEMA.empty_table(), *tables])


def _read_chunk[Value](
    reader: _ChunkReader, chunk: _Chunk, literal_steps: frozenset[int], convert: Callable[[FileListing], Value]
) -> _ChunkResult[Value]:
    vaults, formats, file_filter, links, walker = reader
    table = _create_table(chain.from_iterable(map(walker.iter_entries, chunk))) if isinstance(chunk, list) else chunk
    suffixes = pa.array([*formats, BUFFER_SUFFIX], pa.string())
    is_cad_file = pc.is_in(table["format"], suffixes)
    other_files, other_matches = file_filter.select_files(table.filter(pc.invert(is_cad_file)), literal_steps)
    skipped = Counter(suffix or "(none)" for suffix in other_files["format"].to_pylist())

    files = table.filter(is_cad_file)
    if links.has_aliases:
        files = replace_column(files, "aliases", _collect_aliases(files, vaults, links))
    files, cad_matches = file_filter.select_files(add_unversioned_aliases(files), literal_steps)
    is_buffer = pc.equal(files["format"], BUFFER_SUFFIX)
    buffers = files.filter(is_buffer)
    files = files.filter(pc.invert(is_buffer))
    skipped += Counter({BUFFER_SUFFIX: len(buffers)})
    format_names = pa.array(formats.values(), pa.string()).take(pc.index_in(files["format"], suffixes))
    listing = FileListing(replace_column(files, "format", format_names), buffers)
    return _ChunkResult(convert(listing), skipped, cad_matches, other_matches)


def _create_link_graph(vaults: Mapping[str, Location]) -> LinkGraph:
    links = LinkGraph()
    for prefix, vault in vaults.items():
        links.add_root(vault.url, prefix)
        # A pattern that was written for a vault must keep matching when an enclosing vault is added.
        for url in vault.nested_urls if isinstance(vault, Vault) else ():
            links.add_root(url, prefix, is_alias=True)
            links.add_root(url, f"{PurePosixPath(url).name}/", is_alias=True)
    return links


def _collect_aliases(files: pa.Table, vaults: Mapping[str, Location], links: LinkGraph) -> pa.ChunkedArray:
    """Return the `aliases` column of `files`, extended with the paths through links."""
    chunks = []
    for batch in files.select(["path", "vault", "name", "aliases"]).to_batches():
        rows = []
        for path, prefix, name, aliases in zip(*batch.to_pydict().values(), strict=True):
            link_paths = links.list_file_paths(f"{vaults[prefix].url}/{os.fsdecode(name)}")
            rows.append(sorted({*link_paths, *(aliases or ())} - {path}) or None)
        chunks.append(pa.array(rows, ALIASES_TYPE))
    return pa.chunked_array(chunks, ALIASES_TYPE)
