"""Matching the paths in a table, as other systems write them, to the files of the vaults.

A listed path may differ from a file's path in its separators, its letter case and a native suffix, and may have more
or fewer leading directories. Below, an entry is an index into the listed paths, and a file one into the vaults' paths.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.formats.registry import NATIVE_SUFFIXES
from partseek_indexer.catalogue.path_keys import NATIVE_DRAWING_SUFFIXES, FileIndex, normalise_path, split_paths
from partseek_indexer.catalogue.path_prefixes import (
    OVERRIDE_RATIO,
    RootPrefixes,
    compute_url_prefix,
    infer_omitted_prefixes,
    infer_root_prefixes,
    is_absolute,
    is_named,
)


class Rank(IntEnum):
    """How closely a listed path matches a file. A file takes its values from the matches of the lowest rank."""

    EXACT = 0
    NORMALISED = auto()  # after `normalise_path`
    NATIVE_SUFFIX = auto()  # the native file from which the vault's file was exported, or no suffix
    LOOSE = auto()  # plausible in itself, but not confirmed by the other paths, or with another exchange format
    AMBIGUOUS = auto()  # supplies no values, but still restricts access


class PathMatches(NamedTuple):
    """Pairs of a listed path and a file, as three integer arrays of shape (pair_count,)."""

    entries: np.ndarray
    files: np.ndarray
    ranks: np.ndarray


def match_paths(
    file_paths: pa.ChunkedArray, listed_paths: pa.Array, vaults: Mapping[str, str], *, is_strict: bool
) -> PathMatches:
    """Return every pair of a listed path and a file that it may denote.

    Args:
        file_paths: The distinct catalogue paths of the files.
        listed_paths: The distinct paths in a table.
        vaults: For each path prefix, the URL of its vault.
        is_strict: Whether a match grants access. If so, what would be `Rank.LOOSE` is `Rank.AMBIGUOUS`.
    """
    exact_files = pc.index_in(listed_paths, file_paths.combine_chunks())
    if not exact_files.null_count:
        entry_count = len(listed_paths)
        return PathMatches(np.arange(entry_count), exact_files.to_numpy(), np.full(entry_count, Rank.EXACT))
    matcher = _PathMatcher(FileIndex(file_paths.to_pylist()), listed_paths.to_pylist(), vaults, is_strict=is_strict)
    return matcher.match_entries()


class _PathMatcher:
    def __init__(self, index: FileIndex, paths: list[str], vaults: Mapping[str, str], *, is_strict: bool) -> None:
        self._index = index
        self._paths = paths
        self._is_strict = is_strict
        self._loose_rank = Rank.AMBIGUOUS if is_strict else Rank.LOOSE
        # By normalised vault prefix. Without a URL, the name is "" and the URL prefix None.
        self._vaults: dict[str, tuple[str, str | None]] = {} if vaults else {"": ("", None)}
        for prefix, url in vaults.items():
            vault_name = normalise_path(url).rpartition("/")[2]
            self._vaults[prefix and normalise_path(prefix) + "/"] = (vault_name, compute_url_prefix(prefix, url))

        stems, self._suffixes = split_paths(paths)
        # Outside a vault's URL and a UNC path, a leading slash usually denotes the vault's root.
        roots = ("//", *(url_prefix for _, url_prefix in self._vaults.values() if url_prefix))
        self._stems = [stem if stem.startswith(roots) else stem.removeprefix("/") for stem in stems]
        self._entries_by_prefix = self._group_by_prefix()
        self._pairs: list[int] = []  # entry, file and rank of each pair in turn

    def match_entries(self) -> PathMatches:
        """Infer what the listed paths are relative to, then match each of them under that interpretation."""
        rooted = self._entries_by_prefix.pop("", [])
        abbreviated = self._find_abbreviated(rooted)
        roots = {vault: self._infer_roots(vault, [*rooted, *abbreviated]) for vault in self._vaults}
        accepted = tuple(prefixes.accepted[0] for prefixes in roots.values() if prefixes.accepted)
        prefixed = self._match_prefixed(roots)
        self._match_other_prefixes(roots, accepted, prefixed.union(rooted, abbreviated))

        rooted = [entry for entry in rooted if entry not in prefixed]
        abbreviated = [entry for entry in abbreviated if entry not in prefixed]
        nested_count = len(prefixed) + sum("/" in self._stems[entry] for entry in rooted)
        if len(abbreviated) > OVERRIDE_RATIO * nested_count:
            self._match_abbreviated(rooted, abbreviated)
        else:
            # If the root is a relative directory, a path outside that directory is outside the vault.
            min_rank = Rank.EXACT if all(map(is_absolute, accepted)) else self._loose_rank
            for entry in rooted:
                self._add_pairs(entry, self._index.files_by_stem[self._stems[entry]], min_rank)
            for entry in abbreviated:
                self._add_pairs(entry, self._index.find_by_tail(self._stems[entry]), self._loose_rank)
        return PathMatches(*np.array(self._pairs, np.int64).reshape(-1, 3).T)

    def _group_by_prefix(self) -> dict[str, list[int]]:
        """Return, for each prefix including "", the entries that match a file once it is removed."""
        entries_by_prefix = defaultdict(list)
        files_by_stem = self._index.files_by_stem
        for entry, stem in enumerate(self._stems):
            start = 0
            while True:
                if stem[start:] in files_by_stem:
                    entries_by_prefix[stem[:start]].append(entry)
                start = stem.find("/", start) + 1
                if not start:
                    break
        return dict(entries_by_prefix)

    def _find_abbreviated(self, rooted: list[int]) -> list[int]:
        """Return the entries that are not in `rooted`, and match a file if leading directories are added."""
        rooted_entries = set(rooted)
        return [
            entry
            for entry, stem in enumerate(self._stems)
            if entry not in rooted_entries and not is_absolute(stem) and self._index.find_by_tail(stem)
        ]

    def _infer_roots(self, vault: str, unprefixed: list[int]) -> RootPrefixes:
        """Return the prefixes that denote the root of the vault with the path prefix `vault`."""
        vault_name, url_prefix = self._vaults[vault]
        if url_prefix and any(stem.startswith(url_prefix + vault) for stem in self._stems):
            return RootPrefixes([url_prefix])
        stems_by_prefix = {
            prefix: stems for prefix in self._entries_by_prefix if (stems := self._list_stems(prefix, vault))
        }
        roots = infer_root_prefixes(stems_by_prefix, len(unprefixed), vault_name)
        if self._is_strict and roots.accepted:
            root = roots.accepted[0]
            if not is_named(root, vault_name) and self._is_coincidence(root, stems_by_prefix[root]):
                return RootPrefixes()
        return roots

    def _list_stems(self, prefix: str, vault: str) -> set[str]:
        """Return the stems of the vault with the path prefix `vault` that the table lists under `prefix`."""
        stems = (self._stems[entry][len(prefix) :] for entry in self._entries_by_prefix[prefix])
        return {stem for stem in stems if stem.startswith(vault)}

    def _is_coincidence(self, prefix: str, stems: set[str]) -> bool:
        """Return whether `stems`, the evidence for `prefix`, are a few file names that any directory may have."""
        if any("/" in stem for stem in stems) or 2 * len(stems) > len(self._index.files_by_stem):
            return False
        is_common = all(stem.startswith(prefix) for stem in self._list_file_stems())
        is_flat_vault = not any("/" in stem for stem in self._index.stems)
        return not (is_common and (len(stems) > 1 or is_flat_vault))

    def _list_file_stems(self) -> list[str]:
        """Return the listed stems without footers and non-CAD documents, or all of them if none has a CAD suffix."""
        return [stem for stem, suffix in zip(self._stems, self._suffixes, strict=True) if suffix] or self._stems

    def _match_prefixed(self, roots: Mapping[str, RootPrefixes]) -> set[int]:
        """Match the entries under the accepted prefixes, and return them."""
        matched = set()
        for vault, (accepted, _) in roots.items():
            stem_sets = (self._list_stems(prefix, vault) for prefix in accepted)
            common_stems = set.intersection(*stem_sets) if len(accepted) > 1 else None
            for prefix in accepted:
                for entry in self._entries_by_prefix.get(prefix, ()):
                    stem = self._stems[entry][len(prefix) :]
                    if stem.startswith(vault):
                        is_certain = common_stems is None or stem in common_stems
                        min_rank = Rank.EXACT if is_certain else self._loose_rank
                        self._add_pairs(entry, self._index.files_by_stem[stem], min_rank)
                        matched.add(entry)
        return matched

    def _match_other_prefixes(
        self, roots: Mapping[str, RootPrefixes], accepted: tuple[str, ...], matched: set[int]
    ) -> None:
        """Match the entries that are not in `matched` under the prefixes that were not accepted."""
        rivals = {prefix for prefixes in roots.values() for prefix in prefixes.rivals}
        for prefix in sorted(self._entries_by_prefix, key=len):
            for entry in self._entries_by_prefix[prefix]:
                if entry in matched:
                    continue
                stem = self._stems[entry][len(prefix) :]
                is_plausible = ("/" in stem or is_absolute(prefix)) and not prefix.startswith(accepted)
                is_loose = is_plausible and not self._is_strict
                if is_loose or prefix in rivals:
                    self._add_pairs(entry, self._index.files_by_stem[stem], Rank.LOOSE if is_loose else Rank.AMBIGUOUS)
                    matched.add(entry)

    def _match_abbreviated(self, rooted: list[int], abbreviated: list[int]) -> None:
        """Match the entries of a table that omits leading directories.

        Either it keeps a fixed number of directories, such as none, or its paths are relative to a subdirectory.
        """
        index = self._index
        depths = Counter(stem.count("/") for stem in self._list_file_stems())
        common_depth, common_count = depths.most_common(1)[0]
        has_fixed_depth = 2 * common_count > depths.total()
        omitted = self._infer_omitted([*rooted, *abbreviated]) if max(depths) > 0 else set()
        for entry in (*rooted, *abbreviated):
            stem = self._stems[entry]
            root_files = index.files_by_stem.get(stem, [])
            files = root_files + index.find_by_tail(stem)
            if omitted and (relative := [file for file in files if self._get_omitted(file, stem) in omitted]):
                self._add_pairs(entry, relative, Rank.NORMALISED)
            elif root_files and (not self._is_strict or ("/" in stem and not omitted)):
                self._add_pairs(entry, root_files, Rank.EXACT)
            elif has_fixed_depth and not omitted and stem.count("/") == common_depth:
                self._add_pairs(entry, files, Rank.NORMALISED)
            else:
                self._add_pairs(entry, files, self._loose_rank)

    def _infer_omitted(self, entries: list[int]) -> set[str]:
        """Return the directories to which `entries` are relative. File names alone confirm only a vault's root."""
        support = Counter[str]()
        confirmed = set(self._vaults)
        for entry in entries:
            stem = self._stems[entry]
            prefixes = {self._get_omitted(file, stem) for file in self._index.find_by_tail(stem)}
            support.update(prefixes)
            if "/" in stem:
                confirmed |= prefixes
        support = Counter({prefix: count for prefix, count in support.items() if prefix in confirmed})
        sizes = {vault: sum(stem.startswith(vault) for stem in self._index.files_by_stem) for vault in self._vaults}
        return infer_omitted_prefixes(support, len(entries), sizes)

    def _get_omitted(self, file: int, stem: str) -> str:
        """Return the leading directories of `file` that the listed `stem` omits."""
        segments = self._index.stems[file].rsplit("/", stem.count("/") + 1)
        return segments[0] + "/" if len(segments) > stem.count("/") + 1 else ""

    def _add_pairs(self, entry: int, files: list[int], min_rank: Rank) -> None:
        """Record the pairs of `entry` with those of the candidate `files` that it may denote."""
        if len(files) == 1:
            rank = self._rank_name(entry, files[0])
            if rank is not None:
                self._pairs += (entry, files[0], max(rank, min_rank))
            return
        ranks = {
            file: max(rank, min(min_rank, Rank.NORMALISED))
            for file in files
            if (rank := self._rank_name(entry, file)) is not None
        }
        best_rank = min(ranks.values(), default=Rank.EXACT)
        directories = {file: self._index.paths[file].rpartition("/")[0] for file in ranks}
        best_directories = {directories[file] for file, rank in ranks.items() if rank == best_rank}
        if len(best_directories) > 1:
            min_rank = Rank.AMBIGUOUS
        for file, rank in ranks.items():
            # The row of a native file also describes the exports beside it.
            if rank == best_rank or (rank == Rank.NATIVE_SUFFIX and directories[file] in best_directories):
                self._pairs += (entry, file, max(rank, min_rank))

    def _rank_name(self, entry: int, file: int) -> Rank | None:
        """Return the rank of a pair whose directories match, or None if the names are incompatible."""
        index = self._index
        suffix = self._suffixes[entry]
        creo_suffix = index.get_creo_suffix(file)
        if creo_suffix and self._stems[entry].rpartition("/")[2] != index.stems[file].rpartition("/")[2]:
            return Rank.NATIVE_SUFFIX if suffix == creo_suffix else None
        if suffix == index.suffixes[file]:
            return Rank.EXACT if self._paths[entry].replace("\\", "/").endswith(index.paths[file]) else Rank.NORMALISED
        is_native = suffix in NATIVE_SUFFIXES or suffix in NATIVE_DRAWING_SUFFIXES
        return Rank.NATIVE_SUFFIX if not suffix or is_native else self._loose_rank
