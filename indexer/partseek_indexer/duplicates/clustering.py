"""Clustering of parts by shape, with a bounded number of comparisons per part.

In each round, a part is compared with its nearest candidates and joins the cluster of the first that matches. Only each
cluster's representative enters the next round, so a thousand parts of one shape cost about a thousand comparisons.
A match within a tolerance is not transitive, so each member of a cluster is finally confirmed against one reference.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from partseek_core.matching.signature import (
    MAX_SIGNATURE_DISTANCE,
    is_same_size,
    is_scaled_size,
    is_signature_compatible,
    widen_tessellation_errors,
)
from partseek_indexer.duplicates.access_partitions import AccessLabels, PartitionedTree
from partseek_indexer.duplicates.comparison import ComparisonTask, PartMeasures
from partseek_indexer.duplicates.verifier import PairVerifier

_CONFIRMATION_STAGE = "confirm groups"
_QUERY_BATCH_SIZE = 4096


class _ClusteringPass(NamedTuple):
    stage: str  # shown in progress reports
    fit_scale: bool
    max_mismatches: int  # failed comparisons, after which a part starts no more


_SAME_SIZE_PASS = _ClusteringPass("compare at one size", fit_scale=False, max_mismatches=32)
# Ignoring size produces far more false candidates, and a missed scaled copy matters less.
_ANY_SIZE_PASS = _ClusteringPass("compare at any size", fit_scale=True, max_mismatches=4)


class ShapeClusters(NamedTuple):
    """The clusters of n parts, as (n,) arrays. A cluster's label is the index of its representative part.

    Attributes:
        congruent: Label shared by parts of the same shape and size, including mirror images.
        similar: Label shared by parts of the same shape at any size, including mirror images.
        chirality: -1 if the part is a mirror image of its `similar` representative, else 1.
    """

    congruent: np.ndarray
    similar: np.ndarray
    chirality: np.ndarray


def cluster_parts(parts: PartMeasures, verifier: PairVerifier) -> ShapeClusters:
    """Cluster `parts` at equal size, then at any size. `verifier` runs the surface comparisons."""
    congruent, chirality = cluster_congruent_parts(parts, verifier, np.arange(len(parts.radii)))
    parts = _widen_errors(parts, verifier.tolerance_mm)
    similar, chirality, _ = _merge_clusters(parts, verifier, _ANY_SIZE_PASS, np.unique(congruent), congruent, chirality)
    return ShapeClusters(congruent, similar, chirality)


def cluster_congruent_parts(
    parts: PartMeasures, verifier: PairVerifier, active: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Cluster the parts at the indices `active` at equal size, including mirror images.

    Returns two (n,) arrays: the index of each part's representative, and its chirality relative to that.
    """
    parts = _widen_errors(parts, verifier.tolerance_mm)
    congruent = np.arange(len(parts.radii))
    chirality = np.ones(len(congruent), np.int8)
    unconfirmed = active
    while len(unconfirmed):
        congruent, chirality, targets = _merge_clusters(
            parts, verifier, _SAME_SIZE_PASS, unconfirmed, congruent, chirality
        )
        unconfirmed = _confirm_members(parts, verifier, unconfirmed, targets, congruent, chirality)
    return congruent, chirality


def find_neighbour_pairs(
    parts: PartMeasures, active: np.ndarray, deviation_mm: float, access: AccessLabels | None = None
) -> np.ndarray:
    """Return (k, 2) of the indices `active`: the nearest pairs whose measures permit a match within `deviation_mm`.

    The rows are grouped by their first part, with its nearest neighbour first. With `access`, the labels of `active`,
    the nearest are taken from each partition.
    """
    return _find_candidate_pairs(_widen_errors(parts, deviation_mm), active, _SAME_SIZE_PASS, access)


def _widen_errors(parts: PartMeasures, deviation_mm: float) -> PartMeasures:
    relative_tolerances = np.minimum(deviation_mm / parts.radii, MAX_SIGNATURE_DISTANCE)
    errors = widen_tessellation_errors(parts.tessellation_errors, parts.signatures, relative_tolerances)
    return parts._replace(tessellation_errors=errors)


def _confirm_members(
    parts: PartMeasures,
    verifier: PairVerifier,
    members: np.ndarray,
    targets: np.ndarray,
    labels: np.ndarray,
    chirality: np.ndarray,
) -> np.ndarray:
    """Compare `members` with the references of their clusters, unless `targets` shows that they have matched them.

    The reference is an exact model if there is one, because a mesh can match both a prism and a cylinder. This updates
    `labels` and `chirality` in place, and returns the members that do not match, each as a cluster of its own.
    """
    members = members[np.bincount(labels)[labels[members]] > 2]
    references: dict[int, int] = {}
    for member in sorted(members.tolist(), key=lambda member: labels[member] != member):
        if labels[member] not in references and verifier.is_exact(parts.get_key(member)):
            references[labels[member]] = member
    member_references = np.array([references.get(label, label) for label in labels[members].tolist()], int)
    chirality[members] *= chirality[member_references]
    labels[members] = member_references

    is_confirmed = (members == member_references) | (targets[members] == member_references)
    members = members[~is_confirmed & (targets[member_references] != members)]
    if len(members) == 0:
        return members
    tasks = [ComparisonTask(parts.get_key(member), [parts.get_key(labels[member])], False) for member in members]
    chirality[members] = np.array(verifier.run_tasks(_CONFIRMATION_STAGE, tasks))[:, 1]
    rejected = members[chirality[members] == 0]
    labels[rejected] = rejected
    chirality[rejected] = 1
    return rejected


def _merge_clusters(
    parts: PartMeasures,
    verifier: PairVerifier,
    clustering_pass: _ClusteringPass,
    active: np.ndarray,
    labels: np.ndarray,
    chirality: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Merge the clusters whose representatives, among `active`, match.

    Returns the new labels and chirality, and the part that each part has matched, or -1.
    """
    targets = np.full(len(labels), -1)
    labels = labels.copy()
    chirality = chirality.copy()
    part_count = len(labels)
    remaining_attempts = np.full(part_count, clustering_pass.max_mismatches)
    rejected_keys = np.empty(0, np.int64)

    # A part can only join one that precedes it in `active`. Finely tessellated meshes come first and so become the
    # representatives, because their tight tolerances give the fewest false matches.
    active = active[np.argsort(parts.tessellation_errors[active, 0], kind="stable")]
    while len(pairs := _find_candidate_pairs(parts, active, clustering_pass)):
        active = active[np.isin(active, pairs)]
        is_rejected = np.isin(_encode_pairs(pairs, part_count), rejected_keys)
        pairs = pairs[~is_rejected & (remaining_attempts[pairs[:, 0]] > 0)]
        if len(pairs) == 0:
            break

        # Each source part has one task, which covers a contiguous range of `pairs`.
        sources, starts, candidate_counts = np.unique(pairs[:, 0], return_index=True, return_counts=True)
        ends = starts + np.minimum(candidate_counts, remaining_attempts[sources])
        tasks = [
            _create_task(parts, pairs[start:end], fit_scale=clustering_pass.fit_scale)
            for start, end in zip(starts, ends, strict=True)
        ]
        mismatch_counts, match_chiralities = np.array(verifier.run_tasks(clustering_pass.stage, tasks)).T

        remaining_attempts[sources] -= mismatch_counts
        mismatch_ends = starts + mismatch_counts
        mismatches = np.concatenate([pairs[start:end] for start, end in zip(starts, mismatch_ends, strict=True)])
        rejected_keys = np.concatenate([rejected_keys, _encode_pairs(mismatches, part_count)])

        has_match = match_chiralities != 0
        matched_sources, matched_targets = pairs[mismatch_ends[has_match]].T
        labels[matched_sources] = targets[matched_sources] = matched_targets
        chirality[matched_sources] = match_chiralities[has_match]
        labels, chirality = _compress_paths(labels, chirality)
        active = active[labels[active] == active]
    return labels, chirality, targets


def _encode_pairs(pairs: np.ndarray, part_count: int) -> np.ndarray:
    """Return a unique integer key for each row of `pairs` (k, 2)."""
    return pairs[:, 0].astype(np.int64) * part_count + pairs[:, 1]


def _compress_paths(parents: np.ndarray, chirality: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each part's root in the forest `parents`, and its chirality relative to that root."""
    while (parents != parents[parents]).any():
        chirality = chirality * chirality[parents]
        parents = parents[parents]
    return parents, chirality


def _find_candidate_pairs(
    parts: PartMeasures, active: np.ndarray, clustering_pass: _ClusteringPass, access: AccessLabels | None = None
) -> np.ndarray:
    """Return (k, 2) part indices: a source, and a target that precedes it in `active`.

    The rows are grouped by source, with each source's nearest target first.
    """
    if len(active) < 2:
        return np.empty((0, 2), np.int64)
    batches = _iter_neighbour_batches(
        parts, active, clustering_pass, access or AccessLabels.create_uniform(len(active))
    )
    pair_batches, distance_batches = zip(*batches, strict=True)
    pairs = np.concatenate(pair_batches)
    distances = np.concatenate(distance_batches)
    _, unique_rows = np.unique(_encode_pairs(pairs, len(active)), return_index=True)
    order = unique_rows[np.lexsort((distances[unique_rows], pairs[unique_rows, 0]))]
    return active[pairs[order]]


def _iter_neighbour_batches(
    parts: PartMeasures, active: np.ndarray, clustering_pass: _ClusteringPass, access: AccessLabels
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield batches of the nearest neighbours whose signatures and sizes are compatible.

    A batch is (k, 2) indices into `active`, the higher first, and the (k,) distances between their search coordinates.
    """
    points = parts.compute_search_points(active, includes_size=not clustering_pass.fit_scale)
    tree = PartitionedTree(points, access)
    neighbour_count = clustering_pass.max_mismatches + 1  # a point is its own neighbour
    is_size_compatible = is_scaled_size if clustering_pass.fit_scale else is_same_size

    for start in range(0, len(points), _QUERY_BATCH_SIZE):
        batch = np.arange(start, min(start + _QUERY_BATCH_SIZE, len(points)))
        neighbours, distances = tree.find_neighbours(
            points[batch], access.take(batch), neighbour_count, MAX_SIGNATURE_DISTANCE
        )
        query_indices, neighbour_indices = (neighbours + np.array([start, 0])).astype(np.int32).T

        first, second = active[query_indices], active[neighbour_indices]
        errors = np.maximum(parts.tessellation_errors[first], parts.tessellation_errors[second])
        is_candidate = (
            (first != second)
            & is_signature_compatible(parts.signatures[first], parts.signatures[second], errors)
            & is_size_compatible(parts.radii[first] / parts.radii[second], errors)
        )
        pairs = np.column_stack(
            [np.maximum(query_indices, neighbour_indices), np.minimum(query_indices, neighbour_indices)]
        )
        yield pairs[is_candidate], distances[is_candidate].astype(np.float32)


def _create_task(parts: PartMeasures, pairs: np.ndarray, *, fit_scale: bool) -> ComparisonTask:
    """Return the task for `pairs` (k, 2), which all have the same source part."""
    return ComparisonTask(parts.get_key(pairs[0, 0]), [parts.get_key(target) for target in pairs[:, 1]], fit_scale)
