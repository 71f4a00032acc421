"""The facts about a caller's whole catalogue on which the evaluation in each partition depends."""

from typing import NamedTuple

import numpy as np

from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.classes import read_memberships
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import NO_CLASS, KnownClasses


@register_message
class ScopeSummary(NamedTuple):
    """What one access scope sees of a partition, or of all."""

    has_field: dict[str, bool]  # whether a visible occurrence has a value, for every stored field
    visible_classes: frozenset[int]
    all_classes: frozenset[int]  # those that have a member, visible or not
    part_count: int  # with geometry
    file_count: int
    drawing_count: int

    @property
    def field_names(self) -> list[str]:
        """The metadata fields that exist for the caller."""
        return [name for name, has_value in self.has_field.items() if has_value]

    @property
    def known_classes(self) -> KnownClasses:
        """The classes that exist for the caller."""
        return KnownClasses(tuple(sorted(self.visible_classes)), self.visible_classes != self.all_classes)


def summarise_scope(partitions: Partitions) -> ScopeSummary:
    """Return the summary of all `partitions`."""
    summaries = partitions.call(summarise_partition)
    return ScopeSummary(
        {name: any(summary.has_field[name] for summary in summaries) for name in summaries[0].has_field},
        frozenset[int]().union(*(summary.visible_classes for summary in summaries)),
        frozenset[int]().union(*(summary.all_classes for summary in summaries)),
        sum(summary.part_count for summary in summaries),
        sum(summary.file_count for summary in summaries),
        sum(summary.drawing_count for summary in summaries),
    )


@register_operation
def summarise_partition(partition: ScopedPartition) -> ScopeSummary:
    """Return the summary of the own occurrences."""
    table, mask = partition.table, partition.scoped.is_counted
    has_classes = "classes" in partition.snapshot.models
    memberships = read_memberships(table) if has_classes else np.full(len(table), NO_CLASS)
    return ScopeSummary(
        {
            name: bool((table.get_column(FIELD_PREFIX + name).is_valid().to_numpy() & mask).any())
            for name in table.field_names
        },
        frozenset(np.unique(memberships[mask]).tolist()) - {NO_CLASS},
        frozenset(np.unique(memberships).tolist()) - {NO_CLASS},
        int(np.count_nonzero(table.reduce_to_parts(mask & table.has_geometry))),
        int(np.count_nonzero(mask & table.is_file)),
        int(np.count_nonzero(mask & table.is_drawing)),
    )
