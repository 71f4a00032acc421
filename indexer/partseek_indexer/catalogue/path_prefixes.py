"""Inferring, from all the paths in a table, where the vault's root is.

A path that lies elsewhere can end in the path of a vault file by coincidence, so no single path decides.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from partseek_indexer.catalogue.path_keys import normalise_path

# How many times as many paths an interpretation must match to override a simpler one.
OVERRIDE_RATIO = 4

_ABSOLUTE_PATH = re.compile(r"/|\$/|[a-z][a-z0-9+]*:")


class RootPrefixes(NamedTuple):
    """The prefixes of a table's paths that may denote a vault's root. Each is normalised and ends in "/"."""

    accepted: Sequence[str] = ()  # if there are several, a file must be listed under every one
    rivals: Sequence[str] = ()  # less probable; paths under them can only restrict access


def is_absolute(path: str) -> bool:
    """Return whether the normalised `path` starts at a drive, a server, a URL scheme or a PDM system's `$/`."""
    return _ABSOLUTE_PATH.match(path) is not None


def compute_url_prefix(vault_prefix: str, vault_url: str) -> str:
    """Return the normalised directories that precede a file's catalogue path in its URL."""
    return (normalise_path(vault_url).rstrip("/") + "/").removesuffix(normalise_path(vault_prefix) + "/")


def infer_root_prefixes(
    stems_by_prefix: Mapping[str, set[str]], unprefixed_count: int, vault_name: str
) -> RootPrefixes:
    """Choose among the prefixes whose removal turns paths of a table into paths of one vault.

    Args:
        stems_by_prefix: For each non-empty prefix, the vault's stems that the table lists under it.
        unprefixed_count: The number of the table's paths that match a file without the removal of a prefix.
        vault_name: The normalised name of the vault's root directory.
    """
    # A match that includes a directory is much stronger evidence than a match of a file name.
    nested = [prefix for prefix, stems in stems_by_prefix.items() if any("/" in stem for stem in stems)]
    support = {prefix: len(stems_by_prefix[prefix]) for prefix in nested or stems_by_prefix}
    if not support:
        return RootPrefixes()
    best = max(support, key=lambda prefix: (support[prefix], -len(prefix)))
    plausible = [prefix for prefix in support if 2 * support[prefix] > support[best]]
    if support[best] <= unprefixed_count * (1 if is_absolute(best) else OVERRIDE_RATIO):
        return RootPrefixes(rivals=[prefix for prefix in plausible if is_absolute(prefix)])

    named = [prefix for prefix in plausible if is_named(prefix, vault_name)]
    if len(named) == 1:
        return RootPrefixes(named)
    # A subdirectory such as "archive" can repeat the vault's paths, and list more of them than the root does.
    ancestors = [
        prefix for prefix in support if best.startswith(prefix) and OVERRIDE_RATIO * support[prefix] >= support[best]
    ]
    root = min(ancestors, key=len)
    descendants = [prefix for prefix in plausible if prefix != root and prefix.startswith(root)]
    return RootPrefixes([root, *(prefix for prefix in plausible if not prefix.startswith(root))], descendants)


def is_named(prefix: str, directory_name: str) -> bool:
    """Return whether the last directory of `prefix` is `directory_name`."""
    return f"/{prefix}".endswith(f"/{directory_name}/")


def infer_omitted_prefixes(support: Counter[str], path_count: int, vault_sizes: Mapping[str, int]) -> set[str]:
    """Return the directories of the catalogue to which the paths of a table are relative.

    Args:
        support: For each directory, the number of the table's paths that match a file when appended to it.
        path_count: The number of the table's paths that match any file. The result must account for most of them.
        vault_sizes: For each vault's prefix, the number of stems in the vault.
    """
    prefixes = {prefix for prefix, size in vault_sizes.items() if 2 * support[prefix] > size}
    ranking = support.most_common(2)
    if len(ranking) == 1 or (ranking and ranking[0][1] >= 2 * ranking[1][1]):
        prefixes.add(ranking[0][0])
    return prefixes if 2 * sum(support[prefix] for prefix in prefixes) > path_count else set()
