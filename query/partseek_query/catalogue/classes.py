"""The names, sizes and examples of the classes that a caller knows."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.grouping import rank_within_groups
from partseek_query.catalogue.family_names import describe_members, name_families
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.classes import count_classes
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import NO_CLASS, KnownClasses, OccurrenceKey
from partseek_query.catalogue.summary import ScopeSummary
from partseek_query.schemas import PartClass
from partseek_query.snapshot import Snapshot

_MAX_SAMPLED_MEMBERS = 48  # per family, so that naming takes the same time in any vault


@register_message
class ClassExample(NamedTuple):
    """A part that may picture a class. The least tuple is the best."""

    rank: int
    key: OccurrenceKey
    path: str  # of the file that represents its result
    part_id: str


class ClassNames(NamedTuple):
    """The texts of each class of the classifier, by index."""

    names: list[str]
    identifiers: list[str]  # a label, or a family's number


def name_classes(snapshot: Snapshot, partitions: Partitions, summary: ScopeSummary) -> ClassNames:
    """Name the classes of a snapshot that has a classifier. The families of format 1 keep their numbers as names."""
    model = snapshot.models["classes"]
    if model["labelled"]:
        return ClassNames(model["names"].tolist(), model["names"].tolist())
    # Families are renumbered, because a gap in "family 1, family 3" would reveal a hidden one.
    is_hidden = np.isin(np.arange(len(model["names"])), list(summary.all_classes - summary.visible_classes))
    identifiers = model["names"][np.cumsum(~is_hidden) - 1].tolist()
    names = list(identifiers)
    if snapshot.manifest.sources.is_recorded:
        samples = _sample_families(partitions, summary.known_classes, len(names))
        for index, name in zip(samples, name_families(list(samples.values())), strict=True):
            names[index] = name
    return ClassNames(names, identifiers)


def summarise_classes(partitions: Partitions, known: KnownClasses, texts: ClassNames) -> dict[int, PartClass]:
    """Return the classes that have a visible part, by index."""
    counts, examples = zip(*partitions.call(count_own_classes, known), strict=True)
    part_counts, label_counts = np.sum(counts, axis=0)
    classes = {}
    for index in np.flatnonzero(part_counts).tolist():
        example = min((candidates[index] for candidates in examples if index in candidates), default=None)
        if example is None:  # its parts are in omitted shards
            continue
        classes[index] = PartClass(
            name=texts.names[index],
            alias=None if texts.names[index] == texts.identifiers[index] else texts.identifiers[index],
            parts=part_counts[index],
            labelled=label_counts[index],
            example=example.path,
            example_part=example.part_id,
        )
    return classes


def find_class_examples(
    partitions: Partitions, known: KnownClasses, shards: np.ndarray, rows: np.ndarray
) -> dict[int, ClassExample]:
    """Return the first of the parts at `shards` and `rows` for each class that any of them has."""
    responses = partitions.select_shards(shards.tolist()).call(find_own_class_examples, known, shards, rows)
    entries = sorted((entry for examples in responses for entry in examples.items()), reverse=True)
    return dict(entries)


@register_operation
def count_own_classes(partition: ScopedPartition, known: KnownClasses) -> tuple[np.ndarray, dict[int, ClassExample]]:
    """Return the numbers (2, classes) of own results and of the labelled ones, and an example of each class.

    That is the model's most typical part if possible, or else the first.
    """
    table, classes = partition.table, partition.get_classes(known)
    offsets, model = table.part_offsets, partition.snapshot.models["classes"]
    keys = np.flatnonzero(partition.scoped.is_counted & table.has_geometry)
    source_offsets = offsets[classes.source_keys[keys[classes.result_ids[keys] == keys]]]
    counts = [
        count_classes(values[source_offsets], classes.class_count)
        for values in (classes.part_classes, classes.part_labels)
    ]

    typical_ids = model["examples"].astype(str)  # (classes, examples), most typical first
    key_classes = classes.part_classes[offsets[keys]]
    ranks = np.full(len(keys), typical_ids.shape[1])
    is_typical = pc.is_in(table.get_column("part"), pa.array(typical_ids.ravel())).to_numpy()[keys]
    if model["labelled"]:  # a part must not stand for a label that only its hidden copy has
        is_typical &= classes.part_labels[offsets[keys]] != NO_CLASS
    for index in np.flatnonzero(is_typical).tolist():
        is_match = typical_ids[key_classes[index]] == table.get_column("part")[keys[index]].as_py()
        ranks[index] = np.append(is_match, True).argmax()
    return np.array(counts), _select_examples(partition, known, keys, ranks)


@register_operation
def find_own_class_examples(
    partition: ScopedPartition, known: KnownClasses, shards: np.ndarray, rows: np.ndarray
) -> dict[int, ClassExample]:
    """Implement `find_class_examples` for one partition. An example's rank is its index in `rows`."""
    keys, part_indices = partition.table.list_occurrences(shards, rows)
    is_counted = partition.scoped.is_counted[keys]
    return _select_examples(partition, known, keys[is_counted], part_indices[is_counted])


@register_operation
def count_family_members(partition: ScopedPartition, known: KnownClasses) -> dict[int, np.ndarray]:
    """Return the number (classes,) of each family's members in each own shard."""
    class_count = partition.get_classes(known).class_count
    return {shard: count_classes(families, class_count) for shard, (_, families) in _list_members(partition, known)}


@register_operation
def sample_family_members(
    partition: ScopedPartition, known: KnownClasses, steps: np.ndarray, starts: dict[int, np.ndarray]
) -> pa.Table:
    """Return `describe_members` and `family` for each member whose index in its family is a multiple of its step.

    `steps` has shape (classes,), and so has the index of each family's first member in each shard, in `starts`.
    """
    samples = [np.empty((2, 0), int)]
    for shard, (keys, families) in _list_members(partition, known):
        order = np.argsort(families, kind="stable")
        indices = starts[shard][families[order]] + rank_within_groups(families[order])
        sampled = np.sort(order[indices % steps[families[order]] == 0])
        samples.append(np.array([keys[sampled], families[sampled]]))
    keys, families = np.concatenate(samples, axis=1)
    return describe_members(partition.table, keys).append_column("family", pa.array(families))


def _sample_families(partitions: Partitions, known: KnownClasses, class_count: int) -> dict[int, pa.Table]:
    """Return evenly spaced members of each family that has any, in the order of their keys."""
    counts = {shard: row for own in partitions.call(count_family_members, known) for shard, row in own.items()}
    totals = np.zeros(class_count, int)
    starts = {}
    for shard in sorted(counts):
        starts[shard], totals = totals, totals + counts[shard]
    steps = np.ceil(totals / _MAX_SAMPLED_MEMBERS).astype(int)
    members = pa.concat_tables(partitions.call(sample_family_members, known, steps, starts)).sort_by("key")
    families = members["family"].to_numpy()
    return {index: members.filter(families == index) for index in np.flatnonzero(totals).tolist()}


def _list_members(partition: ScopedPartition, known: KnownClasses) -> list[tuple[int, tuple[np.ndarray, np.ndarray]]]:
    """Return for each own shard the visible files and the first occurrences of results, with their families."""
    table, result_ids = partition.table, partition.get_classes(known).result_ids
    is_member = table.is_file | (result_ids == np.arange(len(table)))
    keys = np.flatnonzero(partition.scoped.is_counted & table.has_geometry & is_member)
    families = table.class_outputs[0][table.part_offsets[result_ids[keys]]]
    shards = table.shards[keys]
    ranges = {shard: slice(*np.searchsorted(shards, [shard, shard + 1])) for shard in table.shard_numbers}
    return [(shard, (keys[indices], families[indices])) for shard, indices in ranges.items()]


def _select_examples(
    partition: ScopedPartition, known: KnownClasses, keys: np.ndarray, ranks: np.ndarray
) -> dict[int, ClassExample]:
    """Return for each class the first of `keys` that has the lowest of `ranks`."""
    table, classes = partition.table, partition.get_classes(known)
    order = np.argsort(ranks, kind="stable")
    class_indices, first_indices = np.unique(classes.part_classes[table.part_offsets[keys[order]]], return_index=True)
    best = order[first_indices]
    rows = table.select_columns(["path", "part"]).take(classes.result_ids[keys[best]]).to_pylist()
    return {
        index: ClassExample(int(ranks[position]), int(table.global_keys[keys[position]]), row["path"], row["part"])
        for index, position, row in zip(class_indices.tolist(), best, rows, strict=True)
    }
