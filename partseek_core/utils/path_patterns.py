"""Matching of path patterns, for `--exclude`, `--include`, `--unit` and access rules.

Ambiguity always resolves towards hiding a file. A pattern that excludes or restricts matches *broadly*: under any
interpretation, and against any of a file's paths. One that grants, includes or re-includes matches *narrowly*.
"""

import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from copy import copy
from types import MappingProxyType
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.pattern_syntax import PathPattern, Strictness, format_pattern, parse_pattern
from partseek_core.utils.vault_patterns import VaultLayout

NO_ROOTS: Mapping[str, str] = MappingProxyType({})
ALIASES_TYPE = pa.list_(pa.string())
_NEVER_MATCHES = r"[^\s\S]"


class FilePaths:
    """Every path of each of n files, in Unicode normal form C.

    Args:
        paths: The path that results show, shape (n,).
        aliases: A list of each file's other paths, or null, shape (n,).
    """

    def __init__(self, paths: pa.ChunkedArray, aliases: pa.ChunkedArray | None = None) -> None:
        self.file_count = len(paths)
        self._alias_rows = np.zeros(0, np.int64)
        chunks = paths.cast(pa.string()).chunks
        if aliases is not None and aliases.null_count < len(aliases):
            alias_counts = pc.list_value_length(aliases).fill_null(0).to_numpy()
            self._alias_rows = np.repeat(np.arange(len(paths)), alias_counts)
            chunks += pc.list_flatten(aliases).cast(pa.string()).chunks
        # The n paths, followed by all aliases.
        self.spellings = pc.utf8_normalize(pa.chunked_array(chunks, pa.string()), "NFC")

    def reduce_to_files(self, is_match: np.ndarray) -> np.ndarray:
        """Return whether any spelling of each file matches, shape (n,), given a boolean for each spelling."""
        is_file_match = is_match[: self.file_count].copy()
        is_file_match[self._alias_rows[is_match[self.file_count :]]] = True
        return is_file_match

    def has_match(self, regex: str, /, with_aliases: bool = True) -> bool:
        """Implement `PathProbe`."""
        return bool(_match_regex(self.spellings if with_aliases else self.spellings[: self.file_count], regex).any())


class PathProbe(Protocol):
    """Returns whether `regex` matches the path or, `with_aliases`, an alias of any file in a set."""

    def __call__(self, regex: str, /, with_aliases: bool = True) -> bool: ...


class CompiledPatterns(NamedTuple):
    """A `PatternList` whose meaning no longer depends on the other files, so that it can be applied to any subset."""

    steps: tuple[tuple[str, bool], ...]  # a regex, and whether the paths that match it are selected
    is_restriction: bool

    def match_files(self, files: FilePaths) -> np.ndarray:
        """Return whether the patterns select each file, shape (n,).

        A restriction selects a file by any of its paths. A grant selects it only by the path that results show, and
        only if no alias is negated.
        """
        is_selected = np.zeros(len(files.spellings), bool)
        is_negated = np.zeros(len(files.spellings), bool)
        for regex, selects in self.steps:
            is_match = _match_regex(files.spellings, regex)
            is_selected[is_match] = selects
            is_negated[is_match] = not selects
        if self.is_restriction:
            return files.reduce_to_files(is_selected)
        return is_selected[: files.file_count] & ~files.reduce_to_files(is_negated)


class _Step(NamedTuple):
    """One step in the evaluation of a pattern list: paths that match get the verdict `is_selected`."""

    text: str
    is_selected: bool
    regex: str
    literal_regex: str | None = None  # replaces `regex` if it matches any path


class PatternList:
    """Patterns of which the last that matches a path, or one of its parent directories, decides.

    Args:
        patterns: The patterns as typed. A leading `!` negates one.
        layout: The vaults that the paths belong to.
        is_restriction: Whether a match hides a file, as opposed to granting or including it.
        match_former_prefixes: See `VaultLayout.translate_broadly`.
    """

    def __init__(
        self, patterns: Sequence[str], layout: VaultLayout, *, is_restriction: bool, match_former_prefixes: bool = False
    ) -> None:
        self._layout = layout
        self._is_restriction = is_restriction
        self._match_former_prefixes = match_former_prefixes
        self._patterns: list[PathPattern] = []
        for pattern in map(parse_pattern, patterns):
            has_predecessor = bool(self._patterns)
            self._patterns.append(layout.resolve_pattern(pattern, is_broad=self._is_broad(pattern)))
            # `!Archive/` may name a directory. A grant assumes so only if there is nothing to negate.
            if pattern.is_negated and (is_restriction or not has_predecessor):
                segments = ("/!" + pattern.segments[0][1:], *pattern.segments[1:])
                self._patterns.append(pattern._replace(segments=segments, is_negated=False, vault_segment_count=0))
        self._steps = self._translate_patterns(match_descendants=True)

    def compile_patterns(self, has_path: PathProbe) -> CompiledPatterns:
        """Return the meaning of the patterns for the files that `has_path` searches."""
        steps = tuple(
            (
                step.literal_regex if step.literal_regex and has_path(step.literal_regex) else step.regex,
                step.is_selected,
            )
            for step in self._steps
        )
        return CompiledPatterns(steps, self._is_restriction)

    def match_files(self, files: FilePaths) -> np.ndarray:
        """Return whether the patterns select each file, shape (n,). See `CompiledPatterns.match_files`."""
        return self.compile_patterns(files.has_match).match_files(files)

    def find_matching_patterns(self, files: FilePaths) -> set[str]:
        """Return the patterns, as typed, that match at least one of `files`."""
        return self.probe_patterns(files.has_match)

    def probe_patterns(self, has_path: PathProbe) -> set[str]:
        """Return the patterns, as typed, that match at least one of the files that `has_path` searches."""
        return {
            step.text
            for pattern, step in zip(self._patterns, self._steps, strict=True)
            if any(has_path(regex, self._is_broad(pattern)) for regex in (step.regex, step.literal_regex) if regex)
        }

    def find_literal_steps(self, files: FilePaths | None = None) -> frozenset[int]:
        """Return the indices of the steps with a literal interpretation that matches any of `files`, if given."""
        return frozenset(
            index
            for index, step in enumerate(self._steps)
            if step.literal_regex and (files is None or _match_regex(files.spellings, step.literal_regex).any())
        )

    def select_interpretations(self, literal_steps: Container[int]) -> PatternList:
        """Return a copy that interprets exactly `literal_steps` literally, so that no file affects another's match."""
        selected = copy(self)
        selected._steps = [
            _Step(step.text, step.is_selected, (index in literal_steps and step.literal_regex) or step.regex)
            for index, step in enumerate(self._steps)
        ]
        return selected

    def list_patterns_of_missing_vaults(self) -> list[str]:
        """Return the patterns, as typed, that apply to every vault because the vault that they name is absent."""
        broad_patterns = filter(self._is_broad, self._patterns)
        return [pattern.text for pattern in broad_patterns if self._layout.is_vault_missing(pattern)]

    def _is_broad(self, pattern: PathPattern) -> bool:
        return self._is_restriction != pattern.is_negated

    def _translate_patterns(self, *, match_descendants: bool) -> list[_Step]:
        steps = []
        for pattern in self._patterns:
            if match_descendants:
                end = "/" if pattern.is_directory_only else "(?:/|$)"
            else:
                end = "/$" if pattern.is_directory_only else "/?$"
            if self._is_broad(pattern):
                regexes = self._layout.translate_broadly(
                    pattern, end, match_former_prefixes=self._match_former_prefixes
                )
                steps.append(_Step(pattern.text, not pattern.is_negated, _join_regexes(regexes)))
            else:
                likely = _join_regexes(self._layout.translate_narrowly(pattern, Strictness.LIKELY, end))
                literal = _join_regexes(self._layout.translate_narrowly(pattern, Strictness.LITERAL, end))
                steps.append(
                    _Step(pattern.text, not pattern.is_negated, likely, None if literal == likely else literal)
                )
        return steps


class ExclusionList(PatternList):
    """The patterns of `--exclude`. As in `.gitignore`, `!` cannot re-include a file whose directory is excluded."""

    def __init__(self, patterns: Sequence[str], layout: VaultLayout) -> None:
        super().__init__(patterns, layout, is_restriction=True)
        self._exact_steps = self._translate_patterns(match_descendants=False)
        self._compiled_steps = [(re.compile(step.regex), step.is_selected) for step in reversed(self._exact_steps)]
        self._directory_verdicts = {"": False}

    def match_files(self, files: FilePaths) -> np.ndarray:
        """Return whether each file is excluded under any of its paths, shape (n,)."""
        if all(step.is_selected for step in self._steps):
            return super().match_files(files)
        directories = pc.replace_substring_regex(files.spellings, "[^/]+$", "").combine_chunks().dictionary_encode()
        verdicts = np.array([self.is_directory_excluded(path) for path in directories.dictionary.to_pylist()], bool)
        is_excluded = np.zeros(len(files.spellings), bool)
        for step in self._exact_steps:
            is_excluded[_match_regex(files.spellings, step.regex)] = step.is_selected
        return files.reduce_to_files(is_excluded | verdicts[directories.indices.to_numpy()])

    def is_directory_excluded(self, path: str) -> bool:
        """Return whether the directory `path`, which ends with a slash, or one of its parents is excluded."""
        if not self._steps:
            return False
        if path not in self._directory_verdicts:
            normalised_path = unicodedata.normalize("NFC", path)
            verdicts = (is_selected for regex, is_selected in self._compiled_steps if regex.match(normalised_path))
            parent = path[: path.rfind("/", 0, -1) + 1]
            self._directory_verdicts[path] = self.is_directory_excluded(parent) or next(verdicts, False)
        return self._directory_verdicts[path]


def find_excluded(
    paths: pa.ChunkedArray,
    aliases: pa.ChunkedArray,
    vaults: Mapping[str, str],
    roots: Mapping[str, str],
    patterns: Sequence[str],
) -> np.ndarray:
    """Return whether the `--exclude` patterns exclude each file, shape (n,).

    Args:
        paths: The path that results show, shape (n,).
        aliases: A list of each file's other paths, or null, shape (n,).
        vaults: Each vault's URL, by prefix.
        roots: Each vault's `--map-root`, by prefix.
        patterns: The patterns in order, as typed or as `normalise_pattern` returned them.
    """
    if not patterns:
        return np.zeros(len(paths), bool)
    return ExclusionList(patterns, VaultLayout(vaults, roots)).match_files(FilePaths(paths, aliases))


def normalise_pattern(pattern: str, vaults: Mapping[str, str], roots: Mapping[str, str]) -> str:
    """Return the spelling under which an `--exclude` pattern is stored and compared.

    It is relative and in lower case, and it marks a vault's prefix, as in `<vault east>/secret/`. It is therefore
    valid, and excludes at least the same files, after vaults are added, removed or moved. `vaults` and `roots` map
    each prefix to a URL and a `--map-root`. Raises `InputError` if `pattern` cannot be interpreted.
    """
    parsed = parse_pattern(pattern)
    return format_pattern(VaultLayout(vaults, roots).resolve_pattern(parsed, is_broad=not parsed.is_negated))


def validate_pattern(pattern: str) -> None:
    """Raise `InputError` if `pattern` cannot be interpreted, whatever the vaults are."""
    parse_pattern(pattern)


def has_directory(has_path: PathProbe, prefixes: Sequence[str], name: str) -> bool:
    """Return whether any path starts with the directory `name`, alone or after one of `prefixes`."""
    starts = (unicodedata.normalize("NFC", f"{prefix}{name}/") for prefix in ("", *prefixes))
    return has_path(_join_regexes([re.escape(start) for start in starts]))


def _join_regexes(regexes: Sequence[str]) -> str:
    return f"(?is)^(?:{'|'.join(dict.fromkeys(regexes)) or _NEVER_MATCHES})"


def _match_regex(paths: pa.ChunkedArray, regex: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(paths, regex).to_numpy(), bool)
