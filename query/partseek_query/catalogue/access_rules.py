"""Evaluation of the access file's path rules.

The meaning of a pattern can depend on the paths that exist. The gateway therefore compiles the rules once, for all
partitions.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from partseek_core.utils.path_patterns import CompiledPatterns, FilePaths, PathProbe, PatternList, has_directory
from partseek_core.utils.vault_patterns import VaultLayout
from partseek_query.catalogue.operations import register_message

type CompiledRules = tuple[CompiledPatterns, ...]

register_message(CompiledPatterns)


class RuleVerdict(NamedTuple):
    """A rule's patterns, and whether the rule names one of the caller's groups."""

    patterns: tuple[str, ...]
    admits: bool


def compile_rules(
    verdicts: Sequence[RuleVerdict], vaults: Mapping[str, str], roots: Mapping[str, str], has_path: PathProbe
) -> CompiledRules:
    """Translate the rules into regular expressions. Raises `InputError` if a pattern cannot be interpreted.

    Args:
        verdicts: One for each rule.
        vaults: Each vault's URL, by prefix.
        roots: Each vault's `--map-root`, by prefix.
        has_path: Searches the paths and aliases to which the rules will be applied.
    """
    layout = _create_layout(vaults, roots, has_path)
    return tuple(
        PatternList(patterns, layout, is_restriction=not admits, match_former_prefixes=True).compile_patterns(has_path)
        for patterns, admits in verdicts
    )


def find_visible_paths(files: FilePaths, rules: CompiledRules) -> np.ndarray:
    """Return whether the caller may see each of n `files`, shape (n,).

    A file is visible if some rule matches it and every rule that matches it admits the caller, so the order of the
    rules is irrelevant.
    """
    is_granted = np.zeros(files.file_count, bool)
    is_restricted = np.zeros(files.file_count, bool)
    for rule in rules:
        if rule.is_restriction:
            is_restricted |= rule.match_files(files)
        else:
            is_granted |= rule.match_files(files)
    return is_granted & ~is_restricted


def find_unmatched_patterns(
    patterns: Sequence[str], vaults: Mapping[str, str], roots: Mapping[str, str], has_path: PathProbe
) -> list[str]:
    """Return the `patterns` that match no file under any interpretation. See `compile_rules` for the arguments."""
    layout = _create_layout(vaults, roots, has_path)
    matching: set[str] = set()
    # A negated pattern matches broadly in a grant, and any other pattern in a restriction.
    for is_restriction in (True, False):
        remaining = [pattern for pattern in patterns if pattern not in matching]
        rule = PatternList(remaining, layout, is_restriction=is_restriction, match_former_prefixes=True)
        matching |= rule.probe_patterns(has_path)
    return [pattern for pattern in patterns if pattern not in matching]


def _create_layout(vaults: Mapping[str, str], roots: Mapping[str, str], has_path: PathProbe) -> VaultLayout:
    """Return a layout that looks directories up in the catalogue, because the service may not mount the vaults."""
    return VaultLayout(vaults, roots, partial(has_directory, has_path, list(vaults)))
