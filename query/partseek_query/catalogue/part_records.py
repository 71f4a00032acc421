"""Conversion of occurrences into the parts of a response."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_core.utils.errors import NotFoundError
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.part_links import PartLinks, find_own_links, merge_links
from partseek_query.catalogue.partition.holes import describe_holes
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partition.table import OccurrenceTable
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import NO_CLASS, KnownClasses, OccurrenceKey, get_key_shards
from partseek_query.schemas import Part, Variant

_MAX_LISTED_HOLES = 1000  # per part
_MAX_HOLES_PER_RESPONSE = 100_000
_ABSOLUTE_LOCATION = re.compile(r"[\\/]|\w+:[\\/]")  # a POSIX, UNC or drive path, or a URL


@register_message
class PartRecord(NamedTuple):
    """What the row of an occurrence and its shard say about a part."""

    fields: dict[str, Any]  # of `Part`
    class_index: int
    holes: np.ndarray | None  # the first rows of its hole table
    millimetres_per_unit: float


@register_message
class GroupDescriptions(NamedTuple):
    """One partition's contribution to the parts of some groups of occurrences."""

    records: dict[int, PartRecord]  # by the index of each group whose first occurrence is own
    paths: dict[OccurrenceKey, str]  # of the own occurrences
    links: list[PartLinks]  # for each group


def build_parts(
    partitions: Partitions, groups: Sequence[Sequence[OccurrenceKey]], known: KnownClasses, class_names: Sequence[str]
) -> list[Part]:
    """Describe one part per group of occurrence keys. The first of a group is primary; the others are copies."""
    responses = partitions.call(describe_groups, list(map(list, groups)), known)
    records = {index: record for response in responses for index, record in response.records.items()}
    paths = {key: path for response in responses for key, path in response.paths.items()}
    _check_found(list(chain.from_iterable(groups)), paths)

    parts = []
    remaining_hole_count = _MAX_HOLES_PER_RESPONSE
    for index, group in enumerate(groups):
        fields, class_index, hole_table, unit = records[index]
        holes = None if hole_table is None else describe_holes(hole_table[:remaining_hole_count], unit)
        remaining_hole_count -= len(holes or ())
        parts.append(
            Part(
                **fields,
                **merge_links([response.links[index] for response in responses]),
                copies=[paths[key] for key in group[1:]],
                class_name=None if class_index == NO_CLASS else class_names[class_index],
                holes=holes,
            )
        )
    return parts


def build_variants(partitions: Partitions, keys: Sequence[OccurrenceKey]) -> tuple[list[Variant], np.ndarray]:
    """Implement `Catalogue.get_variants`."""
    responses = partitions.select_shards(get_key_shards(keys)).call(describe_variants, list(keys)) if keys else []
    rows = {row.pop("key"): row for response in responses for row in response}
    _check_found(keys, rows)
    variants = [Variant.model_validate(rows[key] | {"size": _round_extents(rows[key]["size"])}) for key in keys]
    return variants, np.array([rows[key]["size"] for key in keys], np.float32)


@register_operation
def describe_groups(
    partition: ScopedPartition, groups: list[list[OccurrenceKey]], known: KnownClasses
) -> GroupDescriptions:
    """Return what the partition knows about the `groups` of global keys."""
    table = partition.table
    global_keys = list(chain.from_iterable(groups))
    own_keys, _ = partition.find_own_keys(global_keys)
    paths = zip(table.global_keys[own_keys].tolist(), table.get_column("path").take(own_keys).to_pylist(), strict=True)
    primary_keys, group_indices = partition.find_own_keys([group[0] for group in groups])
    records = zip(group_indices.tolist(), _iter_records(partition, primary_keys, known), strict=True)
    remaining_keys = iter(table.find_keys(global_keys).tolist())
    links = [find_own_links(partition, list(islice(remaining_keys, len(group)))) for group in groups]
    return GroupDescriptions(dict(records), dict(paths), links)


@register_operation
def describe_variants(partition: ScopedPartition, keys: list[OccurrenceKey]) -> list[dict[str, Any]]:
    """Return `key` and the fields of a `Variant`, with the exact size, for each of the global `keys` that is own."""
    own_keys, _ = partition.find_own_keys(keys)
    rows = partition.table.select_columns(["key", "path", "body", "part"]).take(own_keys).to_pylist()
    extents = partition.table.compute_extents(own_keys).tolist()
    return [row | {"size": size} for row, size in zip(rows, extents, strict=True)]


def _check_found(keys: Sequence[OccurrenceKey], found: Mapping[OccurrenceKey, object]) -> None:
    if not found.keys() >= set(keys):
        raise NotFoundError("an occurrence key does not belong to this catalogue")


def _iter_records(partition: ScopedPartition, keys: np.ndarray, known: KnownClasses) -> Iterator[PartRecord]:
    table = partition.table
    field_columns = {name: FIELD_PREFIX + name for name in table.field_names}
    rows = table.select_columns(
        ["path", "body", "part", "location", "geometry_error", "page_count", *field_columns.values()]
    ).take(keys)
    has_classes = "classes" in table.snapshot.models
    for row, extents, area, volume, (class_index, probability), (holes, hole_count), unit in zip(
        rows.to_pylist(),
        table.compute_extents(keys).tolist(),
        table.compute_measure("area", keys).tolist(),
        table.compute_measure("volume", keys).tolist(),
        partition.get_classes(known).classify_occurrences(keys) if has_classes else [(NO_CLASS, None)] * len(keys),
        _iter_holes(table, keys),
        table.millimetres_per_unit[keys],
        strict=True,
    ):
        # The metadata in the row of a body describes its assembly.
        metadata_columns = field_columns if row["body"] is None else {}
        fields = {
            **{name: row[name] for name in ("path", "body", "part", "geometry_error", "page_count")},
            "size": _round_extents(extents),
            "location": _resolve_location(row["location"] or row["path"], table.snapshot.manifest.roots),
            "area": _round_measure(area),
            "volume": None if isnan(volume) or row["geometry_error"] else _round_measure(volume),
            "metadata": {name: row[column] for name, column in metadata_columns.items() if row[column]},
            "predicted": probability is not None,
            "probability": None if probability is None else round(probability, 3),
            "hole_count": hole_count,
            "document_type": "model" if row["page_count"] is None else "drawing",
        }
        yield PartRecord(fields, class_index, holes, unit)


def _iter_holes(table: OccurrenceTable, keys: np.ndarray) -> Iterator[tuple[np.ndarray | None, int | None]]:
    """Yield the holes that a response can list for each of the occurrences `keys`, and the number of all its holes."""
    remaining_count = _MAX_HOLES_PER_RESPONSE
    for key in keys.tolist():
        columns = table.snapshot.shards[table.shards[key]].columns if table.has_geometry[key] else None
        if columns is None or "holes" not in columns:
            yield None, None
            continue
        holes = columns.get_value("holes", int(table.rows[key]))
        listed = holes[: min(_MAX_LISTED_HOLES, remaining_count)]
        remaining_count -= len(listed)
        yield listed, len(holes)


def _resolve_location(path: str, roots: Mapping[str, str]) -> str:
    """Join a relative `path` to the root of its vault, with that root's kind of separator."""
    prefix = next((prefix for prefix in roots if path.startswith(prefix)), None)
    if prefix is None or _ABSOLUTE_LOCATION.match(path):
        return path
    root = roots[prefix]
    location = root.rstrip("\\/") + "/" + path.removeprefix(prefix)
    return location.replace("/", "\\") if "\\" in root else location


def _round_extents(extents: Sequence[float]) -> tuple[float, float, float]:
    length, width, thickness = map(_round_measure, extents)
    return length, width, thickness


def _round_measure(value: float) -> float:
    return float(f"{value:.5g}")
