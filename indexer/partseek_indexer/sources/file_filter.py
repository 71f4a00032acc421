"""Selection of the files to index, by `--include`, `--exclude` and the built-in list of system files."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.path_patterns import ExclusionList, FilePaths, PatternList
from partseek_core.utils.vault_patterns import VaultLayout

# Recycle bins and file servers' snapshots, which hold outdated copies and are often unreadable.
_SYSTEM_DIRECTORIES = {
    "$recycle.bin",
    "#recycle",
    "#snapshot",
    "~snapshot",
    "@eadir",
    "__macosx",
    "lost+found",
    "system volume information",
}
# AppleDouble files, and the lock files of Office and SolidWorks.
_SYSTEM_FILE_REGEX = r"(?:^|/)(?:\._|~\$)[^/]*$"


class PatternMatches(NamedTuple):
    """The patterns that match any file of one table."""

    include: frozenset[str] = frozenset()
    exclude: frozenset[str] = frozenset()
    literal_steps: frozenset[int] = frozenset()  # of `include`; see `PatternList.find_literal_steps`


class FileFilter:
    """Applies `include` and `exclude` patterns to directories and files."""

    def __init__(self, include: Sequence[str], exclude: Sequence[str], layout: VaultLayout) -> None:
        self._include = include
        self._exclude = exclude
        self._inclusions = PatternList(include, layout, is_restriction=False)
        self._exclusions = ExclusionList(exclude, layout)
        self.ambiguous_steps = self._inclusions.find_literal_steps()
        self._pruned_paths: list[str] = []

    def is_pruned(self, path: str, aliases: list[str]) -> bool:
        """Return whether to skip the directory with this `path` and these `aliases`, which end with a slash."""
        name = path[:-1].rpartition("/")[2].lower()
        paths = [path, *aliases]
        is_system_directory = name.startswith(".") or name in _SYSTEM_DIRECTORIES
        if is_system_directory or any(map(self._exclusions.is_directory_excluded, paths)):
            self._pruned_paths += paths
            return True
        return False

    def select_files(self, files: pa.Table, literal_steps: Container[int]) -> tuple[pa.Table, PatternMatches]:
        """Return the selected rows of a table with the columns `path` and `aliases`, and the patterns that match.

        `literal_steps` are those of `ambiguous_steps` that are interpreted literally.
        """
        is_selected = pc.invert(pc.match_substring_regex(files["path"], _SYSTEM_FILE_REGEX))
        if not self._include and not self._exclude:
            return files.filter(is_selected), PatternMatches()
        paths = FilePaths(files["path"], files["aliases"])
        is_selected = pc.and_not(is_selected, self._exclusions.match_files(paths))
        if self._include:
            is_selected = pc.and_(
                is_selected, self._inclusions.select_interpretations(literal_steps).match_files(paths)
            )
        return files.filter(is_selected), PatternMatches(
            frozenset(self._inclusions.find_matching_patterns(paths)),
            frozenset(self._exclusions.find_matching_patterns(paths)),
            self._inclusions.find_literal_steps(paths),
        )

    def list_notes(self, matches: Iterable[PatternMatches]) -> list[str]:
        """Return a message for each pattern that is in none of `matches` and pruned nothing, or lacks its vault."""
        pruned = FilePaths(pa.chunked_array([self._pruned_paths], pa.string()))
        matching_include: set[str] = set()
        matching_exclude = self._exclusions.find_matching_patterns(pruned)
        for include, exclude, _ in matches:
            matching_include |= include
            matching_exclude |= exclude
        unmatched = [f"--include '{pattern}'" for pattern in self._include if pattern not in matching_include]
        unmatched += [f"--exclude '{pattern}'" for pattern in self._exclude if pattern not in matching_exclude]
        return [f"{option} matches no file or directory; check its spelling." for option in unmatched] + [
            f"--exclude '{pattern}' names a vault that is not in this run, so it applies to every vault; "
            "remove it with --remove-exclude if that vault was not renamed."
            for pattern in self._exclusions.list_patterns_of_missing_vaults()
        ]
