"""The access rights of a caller, and their evaluation against the access groups in the metadata."""

from collections.abc import Iterable
from typing import NamedTuple

from partseek_query.catalogue.access_rules import CompiledRules, RuleVerdict
from partseek_query.catalogue.operations import register_message


class AccessScope(NamedTuple):
    """Determines the visible files: both the path rules and a file's access groups must admit the caller."""

    verdicts: tuple[RuleVerdict, ...] = ()  # one per path rule; empty if there are no rules
    groups: frozenset[str] | None = None  # case-folded; None disables the check, for a service without sign-in

    def keep_groups(self, relevant_groups: frozenset[str]) -> AccessScope:
        """Return the scope without other groups, so that callers who see the same files have equal scopes."""
        return self if self.groups is None else self._replace(groups=self.groups & relevant_groups)


@register_message
class CompiledScope(NamedTuple):
    """An `AccessScope` as partitions receive it. A kind of path whose rules are None is not restricted by path."""

    file_rules: CompiledRules | None = None
    dependency_rules: CompiledRules | None = None
    unresolved_rules: CompiledRules | None = None  # for the recorded paths of components that have no file
    groups: frozenset[str] | None = None
    omitted_shards: frozenset[int] = frozenset()  # their rows are not returned, because no server has them

    def is_admitted_by(self, groups_cell: str) -> bool:
        """Return whether the caller meets every condition in a cell of the catalogue's `groups` column."""
        groups = self.groups
        return groups is None or all(not groups.isdisjoint(condition) for condition in _parse_conditions(groups_cell))


UNRESTRICTED = AccessScope()


def collect_group_names(groups_cells: Iterable[str]) -> frozenset[str]:
    """Return the case-folded names of all groups in cells of the catalogue's `groups` column."""
    return frozenset(name for cell in groups_cells for condition in _parse_conditions(cell) for name in condition)


def _parse_conditions(groups_cell: str) -> list[list[str]]:
    """Return the group names of each condition. An empty line is a condition that nobody meets."""
    return [line.split(";") if line else [] for line in groups_cell.casefold().split("\n")]
