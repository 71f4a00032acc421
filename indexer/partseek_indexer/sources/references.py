"""Resolution of the file names in an assembly to files of the vault. Nothing outside the listing is ever opened."""

import json
import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

import pyarrow as pa

from partseek_core.formats.assembly import MAX_NESTING_DEPTH
from partseek_core.storage.catalogue import BUFFER_SUFFIX
from partseek_indexer.sources.native_files import split_creo_version

# SolidWorks stores a virtual component inside its assembly, and records the path of a temporary copy in this directory.
_VIRTUAL_COMPONENT_DIRECTORY = "vc~~"


class ListedFile(NamedTuple):
    """The columns of a vault listing that a worker needs to fetch a file."""

    path: str
    stamp: str
    size: int
    vault: str
    name: bytes
    format: str

    @property
    def embeds_components(self) -> bool:
        """Whether the format can store the tree and the meshes of the files that it refers to."""
        return self.format == "sldasm"


@dataclass(frozen=True, eq=False)
class ResolvedFile:
    """A file, and the files that its references denote. The keys are the names as the file writes them."""

    file: ListedFile
    references: Mapping[str, ResolvedFile] = field(default_factory=dict)
    # References that denote an excluded file, or might. Their components are removed, even if they are embedded.
    withheld: frozenset[str] = frozenset()
    # References that denote no listed file. Their components keep their names and any embedded mesh.
    unresolved: frozenset[str] = frozenset()

    @cached_property
    def dependencies(self) -> dict[str, ResolvedFile]:
        """Every directly or indirectly referenced file, by path."""
        files = {}
        for child in self.references.values():
            files[child.file.path] = child
            files |= child.dependencies
        return files

    @property
    def dependency_bytes(self) -> int:
        """The total size of `dependencies`."""
        return sum(dependency.file.size for dependency in self.dependencies.values())

    @cached_property
    def all_withheld(self) -> frozenset[str]:
        """The withheld references of this file and of its dependencies."""
        return self.withheld.union(*(resolved_file.withheld for resolved_file in self.dependencies.values()))

    def list_unresolved_paths(self) -> list[str]:
        """Return the paths in the vault that the unresolved references of this file and its dependencies could have."""
        files = (self, *self.dependencies.values())
        return sorted(
            {
                path
                for resolved_file in files
                for name in resolved_file.unresolved
                for path in _list_spellings(resolved_file.file.path, name)
            }
        )

    def compute_digest(self, describe_file: Callable[[ListedFile], str]) -> str:
        """Return a hash of how all references are resolved, and of `describe_file` for each dependency."""
        state = [
            [
                sorted((name, child.file.path) for name, child in resolved_file.references.items()),
                sorted(resolved_file.withheld),
                sorted((name, resolved_file.file.path) for name in resolved_file.unresolved),
                "" if resolved_file is self else describe_file(resolved_file.file),
            ]
            for resolved_file in (self, *(self.dependencies[path] for path in sorted(self.dependencies)))
        ]
        return sha256(json.dumps(state).encode()).hexdigest()[:32]

    @cached_property
    def fingerprint(self) -> str:
        """A value that changes when a dependency changes, appears or disappears."""
        return self.compute_digest(lambda file: file.stamp)


class ReferenceResolver:
    """Resolves names regardless of their separators, letter case and the machine on which they were written."""

    def __init__(
        self,
        files: pa.Table,
        names_by_path: Mapping[str, Sequence[str]],
        find_excluded: Callable[[list[str]], Iterable[bool]],
        *,
        is_listing_complete: bool,
        has_access_groups: bool,
    ) -> None:
        """Prepare to resolve `names_by_path`, the references of each assembly, among the rows of the listing `files`.

        `find_excluded` tells which of some paths an exclusion matches. Unless `is_listing_complete`, a name that
        denotes no listed file may denote one that was left out deliberately. With `has_access_groups`, it may
        denote a restricted file that was renamed or removed.
        """
        self._names_by_path = names_by_path
        self._is_listing_complete = is_listing_complete
        self._withholds_unresolved = has_access_groups or not is_listing_complete
        self._resolved: dict[str, ResolvedFile] = {}
        filenames = {_split_path(name)[-1] for names in names_by_path.values() for name in names}
        paths = files["path"].to_pylist()
        indices = [
            index for index, path in enumerate(paths) if path in names_by_path or _split_path(path)[-1] in filenames
        ]
        rows = files.select(ListedFile._fields).take(pa.array(indices, pa.int64())).to_pylist()
        self._files = {row["path"]: ListedFile(**row) for row in rows}
        self._paths_by_filename: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._files):
            self._paths_by_filename[_split_path(path)[-1]].append(path)

        spellings = set()
        if not is_listing_complete:
            spellings = {
                spelling
                for path, names in names_by_path.items()
                for name in names
                for spelling in _list_spellings(path, name)
            }
        ordered = list(spellings)
        self._excluded_spellings = {path for path, flag in zip(ordered, find_excluded(ordered), strict=True) if flag}

    def resolve_file(self, path: str, ancestors: tuple[str, ...] = ()) -> ResolvedFile:
        """Return the listed file `path` with its references. One that would close a cycle is withheld."""
        if path not in self._resolved:
            references = {}
            withheld = set()
            unresolved: set[str] = set()
            for name in self._names_by_path.get(path, ()):
                if _VIRTUAL_COMPONENT_DIRECTORY in _split_path(name)[:-1]:
                    if _join_to_directory(path, _split_path(name)[-1]) in self._excluded_spellings:
                        withheld.add(name)
                    continue
                target = self._find_target(path, name)
                if target is None:
                    is_ambiguous = _split_path(name)[-1] in self._paths_by_filename
                    (withheld if is_ambiguous or self._withholds_unresolved else unresolved).add(name)
                elif (
                    target in (path, *ancestors)
                    or len(ancestors) >= MAX_NESTING_DEPTH
                    or self._is_possible_substitute(path, name, target)
                ):
                    withheld.add(name)
                else:
                    references[name] = self.resolve_file(target, (*ancestors, path))
            self._resolved[path] = ResolvedFile(
                self._files[path], references, frozenset(withheld), frozenset(unresolved)
            )
        return self._resolved[path]

    def _find_target(self, referrer: str, name: str) -> str | None:
        """Return the path that `name` denotes in the file `referrer`, or None if no file or several fit equally."""
        written = _split_path(name)
        relative = _split_path(_join_to_directory(referrer, name))
        directory = _split_path(referrer)[:-1]

        def rank_candidate(path: str) -> tuple[bool, int, int, int]:
            segments = _split_path(path)
            common_tail_length = _count_common_segments(segments[::-1], written[::-1])
            common_directory_length = _count_common_segments(segments[:-1], directory)
            return segments == relative, common_tail_length, common_directory_length, -len(segments)

        ranks = {path: rank_candidate(path) for path in self._paths_by_filename.get(written[-1], ())}
        if written[-1].endswith(BUFFER_SUFFIX):  # unrelated models commonly give their buffers the same name
            ranks = {path: rank for path, rank in ranks.items() if _split_path(path) == relative}
        best_rank = max(ranks.values(), default=None)
        best_paths = [path for path, rank in ranks.items() if rank == best_rank]
        if len(best_paths) > 1:  # only letter case can tell them apart
            best_paths = [path for path in best_paths if path == _join_to_directory(referrer, name)]
        return best_paths[0] if best_paths else None

    def _is_possible_substitute(self, referrer: str, name: str, target: str) -> bool:
        """Return whether `name` may denote an unlisted file with the same file name as the listed file `target`."""
        segments = _split_path(target)
        if self._is_listing_complete or segments == _split_path(_join_to_directory(referrer, name)):
            return False
        matched_length = _count_common_segments(segments[::-1], _split_path(name)[::-1])
        is_sibling = segments[:-1] == _split_path(referrer)[:-1]
        # Excluded directories are not walked, so an equal file name does not show whose mesh is embedded.
        if self._files[referrer].embeds_components and matched_length == 1 and not is_sibling:
            return True
        # An excluded file has precedence if more of `name` matches it, or as much and it is nearer to `referrer`.
        tails = _list_tails(name)[::-1]
        spellings = [
            *tails[matched_length:],
            *(_join_to_directory(referrer, tail) for tail in tails[matched_length - 1 :]),
        ]
        return not self._excluded_spellings.isdisjoint(spellings)


def _split_path(path: str) -> list[str]:
    """Return the normalised segments of a path from any operating system, without a Creo version number."""
    normalised = unicodedata.normalize("NFC", path).casefold().replace("\\", "/")
    return split_creo_version(posixpath.normpath(normalised))[0].split("/")


def _count_common_segments(first: list[str], second: list[str]) -> int:
    """Return the length of the common prefix."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, first, second, strict=False)))


def _join_to_directory(referrer: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(referrer), name.replace("\\", "/")))


def _list_tails(name: str) -> list[str]:
    segments = _split_path(name)
    return ["/".join(segments[start:]) for start in range(len(segments))]


def _list_spellings(referrer: str, name: str) -> list[str]:
    """Return the paths that `name` could have in the vault: each tail, from the root or from `referrer`'s directory."""
    tails = _list_tails(name)
    return [*tails, *(_join_to_directory(referrer, tail) for tail in tails)]
