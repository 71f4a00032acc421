"""The `--unit` and `--map-root` rules: each file's unit, and the directory in which users find each vault."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from partseek_core.geometry.units import get_millimetres_per_unit
from partseek_core.utils.errors import InputError, prefix_errors
from partseek_core.utils.locations import Location
from partseek_core.utils.path_patterns import FilePaths, PatternList
from partseek_indexer.sources.listing import create_layout, resolve_canonical_path


def compute_units(
    files: pa.Table, rules: Sequence[str], vaults: Mapping[str, Location], roots: Mapping[str, str]
) -> np.ndarray:
    """Return the millimetres per unit of each file, as float32 of shape (n,).

    Args:
        files: A table with the columns `path`, `aliases` and `is_unitless`. Rules apply only to unitless files.
        rules: Each is `UNIT` or `PATTERN=UNIT`. The last rule that matches a file decides.
        vaults: The vaults, by prefix.
        roots: Each vault's `--map-root`, by prefix.
    """
    units = np.ones(len(files), np.float32)
    if not any(rules):
        return units
    paths = FilePaths(files["path"], files["aliases"])
    is_unitless = np.asarray(files["is_unitless"].to_numpy(), bool)
    for rule in filter(None, rules):
        with prefix_errors(f"--unit {rule}"):
            patterns, unit = _parse_unit_rule(rule, vaults, roots)
            units[patterns.match_files(paths) & is_unitless] = get_millimetres_per_unit(unit)
    return units


def find_unmatched_unit_rules(
    files: pa.Table, rules: Sequence[str], vaults: Mapping[str, Location], roots: Mapping[str, str]
) -> list[str]:
    """Return the `PATTERN=UNIT` rules that match no file. See `compute_units` for the arguments."""
    pattern_rules = [rule for rule in rules if "=" in rule]
    if not pattern_rules:
        return []
    paths = FilePaths(files["path"], files["aliases"])
    return [rule for rule in pattern_rules if not _parse_unit_rule(rule, vaults, roots)[0].match_files(paths).any()]


def resolve_roots(vaults: Mapping[str, Location], rules: Sequence[str]) -> dict[str, str]:
    """Return each vault's mapped root by prefix, given rules `VAULT=DIRECTORY` or, for a single vault, `DIRECTORY`."""
    prefixes = {resolve_canonical_path(vault): prefix for prefix, vault in vaults.items()}
    default_prefix = "" if "" in vaults else None
    roots = {}
    for rule in filter(None, rules):
        url, _, root = rule.rpartition("=")
        prefix = prefixes.get(resolve_canonical_path(Location(url))) if url else default_prefix
        if prefix is None:
            urls = ", ".join(vault.url for vault in vaults.values())
            raise InputError(f"--map-root {rule} names no indexed vault; write VAULT=DIRECTORY with one of: {urls}")
        roots[prefix] = root
    return roots


def _parse_unit_rule(rule: str, vaults: Mapping[str, Location], roots: Mapping[str, str]) -> tuple[PatternList, str]:
    pattern, _, unit = rule.rpartition("=")
    # A rule is stored, so like a restriction it must keep matching when the vaults' prefixes change.
    return PatternList([pattern or "*"], create_layout(vaults, roots), is_restriction=True), unit
