"""Lookup of an occurrence by its part ID or its path."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from partseek_core.utils.errors import InputError, NotFoundError
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions, PartitionUnavailableError
from partseek_query.catalogue.records import Occurrence
from partseek_query.snapshot import RowAddress


@register_message
class NameMatch(NamedTuple):
    """An occurrence that a name may denote. The least tuple is the best match."""

    spelling_rank: int
    occurrence: Occurrence
    body_name: str | None  # as PATH#BODY; None for a file
    geometry_error: str | None


def find_occurrence(partitions: Partitions, name: str, *, requires_geometry: bool) -> Occurrence:
    """Implement `Catalogue.find_occurrence`."""
    # A name that an omitted shard may have must not be reported as unknown.
    partitions = partitions.select_shards([*partitions.shards, *partitions.scope.omitted_shards])
    match = next(_iter_matches(partitions, name), None)
    if match is None:
        raise NotFoundError(f"{name}: no indexed part has this path or ID; give it as search results show it")
    if requires_geometry and match.geometry_error is not None:
        raise InputError(f"{name} has no geometry: {match.geometry_error}")
    return match.occurrence


def find_addresses(partitions: Partitions, part_ids: Sequence[str]) -> set[RowAddress]:
    """Implement `Catalogue.find_addresses`."""
    responses = partitions.call(find_by_ids, list(part_ids)) if part_ids else []
    return {match.occurrence.address for matches in responses for match in matches}


def _iter_matches(partitions: Partitions, name: str) -> Iterator[NameMatch]:
    """Yield the occurrences with the part ID `name`, then the files with that path, the exact spelling first.

    Last comes the body that `name` denotes as PATH#BODY or PATH#BODY#ID. An ID or an exact path is unique, so those are
    found even if other partitions are unavailable.
    """
    name = name.encode(errors="backslashreplace").decode()
    for matches in partitions.call_available(find_by_ids, [name]).results:
        yield from matches
    responses, missing = partitions.call_available(find_by_path, name)
    yield from sorted(match for match in responses if match and not (missing and match.spelling_rank))
    if missing:
        raise PartitionUnavailableError(missing)
    if "#" in name:
        yield from _select_bodies(name, sorted(body for own in partitions.call(find_bodies, name) for body in own))


def _select_bodies(name: str, bodies: list[NameMatch]) -> list[NameMatch]:
    """ID is a prefix of the part ID. It changes when the body is edited, so it only selects among equal names."""
    for body_name, id_prefix in [(name, ""), name.rsplit("#", 1)]:
        namesakes = [body for body in bodies if body.body_name == body_name]
        if len(namesakes) == 1:
            return namesakes
        if namesakes and id_prefix:
            return [body for body in namesakes if body.occurrence.part_id.startswith(id_prefix)]
    return []


@register_operation
def find_by_ids(partition: ScopedPartition, part_ids: list[str]) -> list[NameMatch]:
    """Return the first visible occurrence of each own part among `part_ids`."""
    is_counted = partition.scoped.is_counted
    key_ranges = map(partition.table.find_keys_by_id, part_ids)
    first_keys = (next((key for key in keys if is_counted[key]), None) for keys in key_ranges)
    return [_describe_match(partition, key) for key in first_keys if key is not None]


@register_operation
def find_by_path(partition: ScopedPartition, path: str) -> NameMatch | None:
    """Return the visible own file whose path is the nearest spelling of `path`."""
    for rank, keys in enumerate(partition.table.iter_keys_by_path(path)):
        for key in keys:
            if partition.scoped.is_counted[key]:
                return _describe_match(partition, key, rank)
    return None


@register_operation
def find_bodies(partition: ScopedPartition, name: str) -> list[NameMatch]:
    """Return the visible own bodies whose PATH#BODY is `name`, or `name` without its last "#" and what follows."""
    keys = partition.table.find_body_keys([name[:index] for index, character in enumerate(name) if character == "#"])
    matches = (_describe_match(partition, key) for key in keys[partition.scoped.is_visible[keys]].tolist())
    return [match for match in matches if match.body_name in (name, name.rpartition("#")[0])]


def _describe_match(partition: ScopedPartition, key: int, spelling_rank: int = 0) -> NameMatch:
    table = partition.table
    path, body, part_id, error = (
        table.get_column(name)[key].as_py() for name in ("path", "body", "part", "geometry_error")
    )
    unit, is_drawing = table.millimetres_per_unit[key], bool(table.is_drawing[key])
    occurrence = Occurrence(int(table.global_keys[key]), part_id, table.get_address(key), unit, is_drawing)
    return NameMatch(spelling_rank, occurrence, None if body is None else f"{path}#{body}", error)
