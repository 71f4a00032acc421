"""Matching of files with each other, and of bodies with files, in a bounded number of comparisons for each."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from partseek_core.utils.grouping import combine_codes, encode_unordered_pairs, find_first_indices
from partseek_indexer.duplicates.access_partitions import MAX_PARTITIONS
from partseek_indexer.duplicates.comparison_cache import ComparisonCache
from partseek_indexer.duplicates.link_candidates import NEIGHBOUR_COUNT, LinkCandidates

_REFERENCE_COUNT = 4  # in a group of up to one more shape than this, every pair is compared


def match_bodies(
    candidates: LinkCandidates, cache: ComparisonCache, bodies: np.ndarray, files: np.ndarray
) -> np.ndarray:
    """Return (k, 2) row indices: each of `bodies` that has a match, and the first of `files` that it matches."""
    pairs = candidates.pair_bodies(bodies, files)
    links = [pairs[:0]]
    while len(pairs):
        _, first_indices = np.unique(pairs[:, 0], return_index=True)
        batch, pairs = pairs[first_indices], np.delete(pairs, first_indices, axis=0)
        links.append(batch[cache.compare_pairs(batch)])
        pairs = pairs[~np.isin(pairs[:, 0], links[-1][:, 0])]
    return np.concatenate(links)


def match_files(
    candidates: LinkCandidates, cache: ComparisonCache, files: np.ndarray, shapes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Compare `files`, which are row indices in order of preference. `shapes` has the shape ID of every row.

    A shape ID is the index of a row with that shape. Returns the (k, 2) IDs of the shapes that are proven the same,
    and for each row the lowest ID that a chain of such pairs connects it to.
    """
    matches = np.empty((0, 2), np.int64)
    groups = shapes
    access = candidates.access

    def add_matches(pairs: np.ndarray) -> np.ndarray:
        pairs = _drop_repeated_pairs(np.sort(shapes[pairs], axis=1))
        pairs = pairs[pairs[:, 0] != pairs[:, 1]]
        return _drop_repeated_pairs(np.concatenate([matches, pairs[cache.compare_pairs(pairs)]]))

    targets = sources = _select_first(files, combine_codes(shapes, access.group_sets))
    matches = add_matches(np.concatenate([candidates.pair_namesakes(files), candidates.pair_nearest(sources, targets)]))
    while not np.array_equal(groups, merged := _find_components(matches, shapes)):
        # The nearest neighbours of a large group's members are its other members, so it searches again as a whole.
        groups = merged
        shape_counts = np.bincount(groups[_select_first(files, shapes)])
        targets = _select_first(files, combine_codes(groups, access.group_sets))
        sources = targets[shape_counts[groups[targets]] > NEIGHBOUR_COUNT]
        matches = add_matches(candidates.pair_nearest(sources, targets))

    # A match is not transitive, and any file may be hidden, so each is compared with those that may represent it.
    members = files[np.isin(groups[files], groups[matches[:, 0]])]
    identities = candidates.identities
    for codes in ([], [identities.part_numbers, identities.materials]):
        subgroups = combine_codes(groups, *codes)
        pair_batches = [
            _pair_with_references(members, subgroups, shapes, _REFERENCE_COUNT),
            _pair_with_references(members, subgroups, access.partitions, MAX_PARTITIONS),
            _pair_with_references(members, subgroups, access.directories, _REFERENCE_COUNT),
            _pair_with_references(members, combine_codes(subgroups, access.group_sets), shapes, _REFERENCE_COUNT),
            _pair_with_references(members, combine_codes(subgroups, access.directories), shapes, 1),
        ]
        matches = add_matches(candidates.select_compatible(_drop_repeated_pairs(np.concatenate(pair_batches))))
    return matches, groups


def _drop_repeated_pairs(pairs: np.ndarray) -> np.ndarray:
    return pairs[np.unique(encode_unordered_pairs(*pairs.T), return_index=True)[1]]


def _select_first(rows: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return the first of the row indices `rows` with each code, in their order."""
    return rows[find_first_indices(codes[rows]) == np.arange(len(rows))]


def _find_components(matches: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    graph = coo_array((np.ones(len(matches), bool), matches.T), (len(shapes), len(shapes)))
    return find_first_indices(connected_components(graph, directed=False)[1])[shapes]


def _pair_with_references(rows: np.ndarray, groups: np.ndarray, codes: np.ndarray, max_count: int) -> np.ndarray:
    """Pair each of the row indices `rows` with the references of its group that precede it.

    The references are the first row with each of the group's first `max_count` distinct `codes`.
    """
    rows = rows[np.argsort(groups[rows], kind="stable")]
    is_reference = find_first_indices(combine_codes(groups[rows], codes[rows])) == np.arange(len(rows))
    preceding_counts = np.cumsum(is_reference) - is_reference
    group_offsets = preceding_counts[np.searchsorted(groups[rows], groups[rows])]
    indices, ranks = np.nonzero((preceding_counts - group_offsets)[:, None] > np.arange(max_count))
    return np.column_stack([rows[indices], rows[is_reference][group_offsets[indices] + ranks]])
