"""Interpretation of path patterns relative to a set of vaults: absolute paths and vault prefixes.

A path is a vault's prefix followed by the file's name in that vault. The prefix is empty for a single vault, and
otherwise consists of the last directories of the vault's URL, so it changes when vaults are added or removed.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence

from partseek_core.utils.errors import InputError
from partseek_core.utils.pattern_syntax import (
    RECURSIVE_WILDCARD,
    PathPattern,
    Strictness,
    escape_undecodable,
    translate_segments,
)

_MOUNT_DIRECTORIES = ("mnt", "volumes")
_ANY_DIRECTORY = "(?:.*/)?"


class VaultLayout:
    """The vaults that patterns refer to.

    Args:
        vaults: Each vault's URL, by prefix.
        roots: Each vault's `--map-root`, by prefix.
        has_directory: Returns whether any vault has a top-level directory of the given name, which distinguishes
            the anchored pattern `/data/old` from an absolute path. By default the file system is queried.
    """

    def __init__(
        self, vaults: Mapping[str, str], roots: Mapping[str, str], has_directory: Callable[[str], bool] | None = None
    ) -> None:
        self._vaults = dict(vaults) or {"": ""}
        self._roots = roots
        self._has_directory = has_directory or self._has_local_directory

    def resolve_pattern(self, pattern: PathPattern, *, is_broad: bool) -> PathPattern:
        """Return `pattern` as a relative pattern, with the segments that name a vault marked.

        Raises `InputError` for an absolute path outside every vault.
        """
        if pattern.is_absolute or (pattern.has_leading_separator and len(pattern.segments) > 1):
            pattern = self._make_relative(pattern, is_broad=is_broad)
        if pattern.vault_segment_count:
            return pattern
        return pattern._replace(vault_segment_count=self._count_vault_segments(pattern, is_broad=is_broad))

    def translate_narrowly(self, pattern: PathPattern, strictness: Strictness, end: str) -> list[str]:
        """Return alternative regular expressions for a resolved pattern that grants, includes or re-includes.

        Each matches from the start of a path. `end` is the regular expression that must follow the last segment.
        """
        if not pattern.vault_segment_count:
            return _translate_directly(pattern, strictness, end)
        head, tail = _split_pattern(pattern, pattern.vault_segment_count)
        prefixes = [prefix for prefix, url in self._vaults.items() if _is_url_suffix(head, url)]
        return _translate_in_vaults(prefixes if len(prefixes) == 1 else [], tail, strictness, end)

    def translate_broadly(self, pattern: PathPattern, end: str, *, match_former_prefixes: bool) -> list[str]:
        """Return alternative regular expressions for a resolved pattern that excludes or restricts.

        The pattern matches with and without a vault's prefix. With `match_former_prefixes`, its leading segments
        also match any prefix that a vault could have had. Access rules need that because, unlike stored exclusions,
        they do not record which segments named a vault when they were written.
        """
        end = f" *{end}"  # parsing strips surrounding spaces, which may have been part of a name
        regexes = _translate_directly(pattern, Strictness.BROAD, end)
        if pattern.is_anchored or len(pattern.segments) > 1:
            regexes += _translate_in_vaults(list(self._vaults), pattern.segments, Strictness.BROAD, end)
        for count in range(1, len(pattern.segments) + 1):
            head, tail = _split_pattern(pattern, count)
            if count == pattern.vault_segment_count:
                prefixes = list(self._vaults) if self.is_vault_missing(pattern) else self._find_vaults(head, tail)
            elif match_former_prefixes and not (_is_wildcard_only(head) and _is_open_ended(tail)):
                # `*old*` is not meant for a directory that happens to lie above the vault.
                prefixes = self._find_vaults(head, tail, match_ancestors=not re.search(r"[*?]", "".join(head)))
            else:
                continue
            regexes += _translate_in_vaults(prefixes, tail, Strictness.BROAD, end)
        return regexes

    def is_vault_missing(self, pattern: PathPattern) -> bool:
        """Return whether `pattern` names a path in a vault that is absent.

        A renamed vault cannot be told from a removed one, so such a pattern restricts that path in every vault.
        """
        head, tail = _split_pattern(pattern, pattern.vault_segment_count)
        return bool(head) and tail not in ((), (RECURSIVE_WILDCARD,)) and not self._find_vaults(head, tail)

    def list_root_spellings(self) -> Iterator[tuple[str, str]]:
        """Yield each vault's prefix with its root as given, as resolved and as mapped, in `fold_path` form."""
        for prefix, url in self._vaults.items():
            resolved_url = os.path.realpath(url) if url.startswith("/") else url
            for root in dict.fromkeys(map(fold_path, (url, resolved_url, self._roots.get(prefix, "")))):
                if root:
                    yield prefix, root

    def _make_relative(self, pattern: PathPattern, *, is_broad: bool) -> PathPattern:
        relative = pattern._replace(is_absolute=False, has_leading_separator=False)
        prefixes, tail = self._strip_root(pattern.segments)
        if not prefixes and not pattern.is_absolute and not self._is_system_path(pattern.segments):
            return relative
        if not pattern.is_absolute and self._has_directory(pattern.segments[0][1:]):
            # With the vault /cad, `/cad/old` may mean `old` or `cad/old`.
            is_ambiguous = is_broad and prefixes and tail
            return relative._replace(vault_segment_count=len(pattern.segments) - len(tail) if is_ambiguous else 0)
        if not prefixes and pattern.has_leading_separator:
            resolved_path = os.path.realpath("".join(pattern.segments))
            prefixes, tail = self._strip_root(tuple(re.findall(r"/[^/]+", resolved_path)))
        if not prefixes:
            roots = ", ".join([*self._vaults.values(), *self._roots.values()])
            raise InputError(
                f"the pattern '{pattern.text}' is an absolute path outside every vault ({roots}); "
                "write the path from the vault's root, starting with ./"
            )
        prefix = unicodedata.normalize("NFC", prefixes[0]) if len(prefixes) == 1 else ""
        head = tuple(f"/{name}" for name in prefix.split("/") if name)
        if tail:
            return relative._replace(segments=(*head, "/" + tail[0][1:], *tail[1:]))
        return relative._replace(segments=(*head, RECURSIVE_WILDCARD), is_directory_only=False)

    def _strip_root(self, segments: tuple[str, ...]) -> tuple[list[str], tuple[str, ...]]:
        """Return the prefixes of the vaults with the longest root that `segments` start with, and the remainder."""
        roots = list(self.list_root_spellings())
        for count in range(len(segments), 0, -1):
            spellings = _list_literal_spellings(segments[:count])
            if prefixes := [prefix for prefix, root in roots if root in spellings]:
                return prefixes, segments[count:]
        return [], segments

    def _is_system_path(self, segments: tuple[str, ...]) -> bool:
        """Return whether `segments` start like a path of this machine, as opposed to a path in a vault."""
        roots = [root for root in (*self._vaults.values(), *self._roots.values()) if re.match(r"/[^/]", root)]
        top_directories = {*_MOUNT_DIRECTORIES, *(fold_path(root).split("/")[1] for root in roots)}
        return fold_path(segments[0])[1:] in top_directories or os.path.lexists("".join(segments[:2]))

    def _has_local_directory(self, name: str) -> bool:
        return any(
            fold_path(prefix).startswith(fold_path(name)) or os.path.lexists(f"{url}/{name}")
            for prefix, url in self._vaults.items()
        )

    def _count_vault_segments(self, pattern: PathPattern, *, is_broad: bool) -> int:
        """Return how many leading segments of `pattern` name a vault, or 0."""
        splits = [_split_pattern(pattern, count) for count in range(len(pattern.segments), 0, -1)]
        for head, tail in splits:
            if tail and any(fold_path(prefix) in _list_literal_spellings(head) for prefix in self._vaults):
                return len(head)
        if not is_broad:
            return 0
        for head, tail in splits:
            # `*` and `**/name` match the same files whatever the prefix is.
            matches_everything = len(pattern.segments) == 1 and not pattern.is_directory_only
            if (head == (RECURSIVE_WILDCARD,) and tail) or (matches_everything and _is_wildcard_only(head)):
                continue
            start = "^/" if pattern.is_anchored else "/"
            if any(_has_match(start, head, f"/{prefix}", is_partial=_is_open_ended(tail)) for prefix in self._vaults):
                return len(head)
        for head, tail in splits:
            if tail and any(_is_url_suffix(head, url) for url in self._vaults.values()):
                return len(head)
        return 0

    def _find_vaults(self, head: Sequence[str], tail: Sequence[str], *, match_ancestors: bool = True) -> list[str]:
        """Return the prefixes of the vaults that `head` names in the pattern `head + tail`."""
        prefixes = [prefix for prefix, url in self._vaults.items() if _has_match("/", head, f"/{url}/")]
        if not _is_open_ended(tail):
            return prefixes
        # `/defence/` also covers the vault with the prefix `defence/cad/`, even once that prefix is shorter.
        prefixes += [prefix for prefix in self._vaults if _has_match("/", head, f"/{prefix}", is_partial=True)]
        if prefixes or not match_ancestors:
            return prefixes
        return [prefix for prefix, url in self._vaults.items() if _has_match("/", head, f"/{url}/", is_partial=True)]


def fold_path(path: str) -> str:
    r"""Return a form of a literal path for comparison: `P:\CAD\` becomes `/p:/cad`."""
    names = re.findall(r"[^/\\]+", unicodedata.normalize("NFC", path).casefold())
    return "".join(f"/{name}" for name in names)


def _split_pattern(pattern: PathPattern, count: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return pattern.segments[:count], pattern.segments[count:]


def _list_literal_spellings(segments: Sequence[str]) -> set[str]:
    """Return `segments` in `fold_path` form, with their backslashes as separators and as escapes."""
    text = "".join(segments).replace("\\]", "]")
    return {fold_path(text), fold_path(text.replace("\\", ""))}


def _is_url_suffix(segments: Sequence[str], url: str) -> bool:
    return fold_path(url).endswith(tuple(_list_literal_spellings(segments)))


def _is_open_ended(tail: Sequence[str]) -> bool:
    return not tail or tail[0] == RECURSIVE_WILDCARD


def _is_wildcard_only(segments: Sequence[str]) -> bool:
    return not "".join(segments).strip("/*")


def _has_match(start: str, segments: Sequence[str], directory: str, *, is_partial: bool = False) -> bool:
    """Return whether `segments`, after the regex `start`, match the end of `directory`, or any part if `is_partial`."""
    regex = start + translate_segments(segments, Strictness.BROAD) + ("/" if is_partial else "/$")
    return re.search(regex, unicodedata.normalize("NFC", directory), re.IGNORECASE | re.DOTALL) is not None


def _translate_directly(pattern: PathPattern, strictness: Strictness, end: str) -> list[str]:
    """Return alternative regular expressions that match `pattern` against whole paths, prefix included."""
    if pattern.is_anchored:
        return _translate_in_vaults([""], pattern.segments, strictness, end)
    regex = translate_segments(pattern.segments, strictness) + end
    if strictness is Strictness.BROAD:
        return [f"{_ANY_DIRECTORY} *{regex}"]
    if len(pattern.segments) > 1:
        # A backslash that is a separator anchors the pattern; one that is an escape does not.
        return [regex, _ANY_DIRECTORY + translate_segments(pattern.segments, Strictness.LITERAL) + end]
    return [_ANY_DIRECTORY + regex]


def _translate_in_vaults(
    prefixes: Sequence[str], segments: Sequence[str], strictness: Strictness, end: str
) -> list[str]:
    """Return a regular expression for `segments` under any of `prefixes`. Without segments it matches every file."""
    if not prefixes:
        return []
    any_prefix = "|".join(re.escape(unicodedata.normalize("NFC", escape_undecodable(prefix))) for prefix in prefixes)
    if not segments:
        return [f"(?:{any_prefix})."]
    padding = "[ /]*" if strictness is Strictness.BROAD else ""
    return [f"(?:{any_prefix}){padding}{translate_segments(segments, strictness)}{end}"]
