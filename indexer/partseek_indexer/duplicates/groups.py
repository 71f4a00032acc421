"""Grouping of the files and bodies in a snapshot's catalogue into sets of duplicates."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.matching.comparison import DuplicateKind
from partseek_core.storage.catalogue import read_catalogue
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.duplicates.clustering import cluster_parts
from partseek_indexer.duplicates.comparison import read_part_measures
from partseek_indexer.duplicates.verifier import PairVerifier


class Member(NamedTuple):
    """A file, or one body of a file, in a group of duplicates.

    Attributes:
        path: Path of the file.
        body: Name of the body, or None for a whole file.
        variant: Number from 1, shared by identical members. Variants differ in chirality or size.
        size: Extents in millimetres, longest first.
        place: Shard index and row of the part in the snapshot.
        has_solid: Whether the store has the part's full geometry, rather than only its preview.
    """

    path: str
    body: str | None
    variant: int
    size: tuple[float, float, float]
    place: tuple[int, int]
    has_solid: bool = True


class Group(NamedTuple):
    """A set of duplicates.

    Attributes:
        kind: Whether the members are identical, mirror images or scaled copies.
        members: Sorted by variant; within a variant, whole files precede bodies, each sorted by name.
    """

    kind: DuplicateKind
    members: list[Member]

    @property
    def verified(self) -> bool:
        """Whether the relation is proven. It is not if it rests on the previews of a format 1 store."""
        is_one_part = len({(member.place, member.size) for member in self.members}) == 1
        return is_one_part or all(member.has_solid for member in self.members)

    @property
    def paths(self) -> list[str]:
        """The paths of the members that are whole files."""
        return [member.path for member in self.members if member.body is None]

    @property
    def bodies(self) -> list[dict[str, str]]:
        """The `path` and `body` of each member that is a body."""
        return [{"path": member.path, "body": member.body} for member in self.members if member.body is not None]


def find_groups(store: SnapshotRepository, manifest: Manifest, verifier: PairVerifier) -> list[Group]:
    """Return the duplicate groups of the snapshot `manifest`: `same`, then `mirror`, then `scaled`, largest first.

    `verifier` runs the surface comparisons.
    """
    entries = read_catalogue(store, manifest, ["path", "body", "shard", "row", "unit", "geometry_error"])
    entries = entries.filter(pc.and_(entries["shard"].is_valid(), entries["geometry_error"].is_null()))
    if len(entries) == 0:
        return []
    entry_keys = np.column_stack([entries[name].to_numpy() for name in ("shard", "row", "unit")])
    part_keys, part_indices = np.unique(entry_keys, axis=0, return_inverse=True)
    parts = read_part_measures(store, manifest.shards, part_keys[:, :2].astype(np.int32), part_keys[:, 2])
    clusters = cluster_parts(parts, verifier)

    is_reported = ~_is_redundant_body(entries, clusters.similar[part_indices])
    entries = entries.filter(is_reported)
    part_indices = part_indices[is_reported]

    # Each array has one label per entry. Entries with the same variant label are identical.
    chirality = clusters.chirality[part_indices]
    variant_labels = _split_labels_by_chirality(clusters.congruent[part_indices], chirality)
    group_labels: dict[DuplicateKind, np.ndarray] = {
        "same": variant_labels,
        "mirror": clusters.congruent[part_indices],
        "scaled": _split_labels_by_chirality(clusters.similar[part_indices], chirality),
    }

    def create_group(kind: DuplicateKind, rows: np.ndarray) -> Group:
        extents = parts.extents[part_indices[rows]]
        addresses = parts.addresses[part_indices[rows]]
        members = _create_members(entries.take(rows), variant_labels[rows], extents, addresses)
        return Group(kind, [member._replace(has_solid=verifier.has_solid(member.place[0])) for member in members])

    groups = []
    for kind, labels in group_labels.items():
        # A mirror or scaled group needs more than one variant.
        groups_of_kind = [
            create_group(kind, rows)
            for rows in _iter_repeated_label_rows(labels)
            if kind == "same" or np.ptp(variant_labels[rows]) > 0
        ]
        groups += sorted(groups_of_kind, key=lambda group: (-len(group.members), _get_sort_key(group.members[0])))
    return groups


def _split_labels_by_chirality(labels: np.ndarray, chirality: np.ndarray) -> np.ndarray:
    """Return labels that are equal only where both `labels` and `chirality` are."""
    return 2 * labels + np.where(chirality < 0, 1, 0)


def _is_redundant_body(entries: pa.Table, shape_labels: np.ndarray) -> np.ndarray:
    """Return whether each entry is a body with the same shape as the whole file that contains it."""
    file_indices = pc.dictionary_encode(entries["path"].combine_chunks()).indices.to_numpy().astype(np.int64)
    keys = file_indices * len(entries) + shape_labels
    is_whole_file = entries["body"].is_null().to_numpy()
    return ~is_whole_file & np.isin(keys, keys[is_whole_file])


def _iter_repeated_label_rows(labels: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the indices of each value that occurs more than once in `labels`."""
    rows = np.flatnonzero(np.bincount(labels)[labels] > 1)
    if len(rows) == 0:
        return
    rows = rows[np.argsort(labels[rows], kind="stable")]
    yield from np.split(rows, np.flatnonzero(np.diff(labels[rows])) + 1)


def _create_members(
    entries: pa.Table, variant_labels: np.ndarray, extents: np.ndarray, addresses: np.ndarray
) -> list[Member]:
    """Return one group's members, with `variant_labels` renumbered from 1 in the order of the members' names."""
    members = [
        Member(path, body, variant_label, tuple(sorted(size, reverse=True)), tuple(address))
        for path, body, variant_label, size, address in zip(
            entries["path"].to_pylist(),
            entries["body"].to_pylist(),
            variant_labels.tolist(),
            extents.tolist(),
            addresses.tolist(),
            strict=True,
        )
    ]
    members.sort(key=_get_sort_key)
    distinct_labels = dict.fromkeys(member.variant for member in members)
    variant_numbers = {label: number for number, label in enumerate(distinct_labels, start=1)}
    members = [member._replace(variant=variant_numbers[member.variant]) for member in members]
    return sorted(members, key=lambda member: member.variant)


def _get_sort_key(member: Member) -> tuple[bool, str, str]:
    """Order whole files before bodies, then by path and body name."""
    return member.body is not None, member.path, member.body or ""
