"""Partitions of files by who may see them. Each has its own candidate slots, so that hidden files take no others.

The indexer knows each file's access groups, but not the service's path rules, which usually name directories.
"""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from scipy.spatial import KDTree

from partseek_core.utils.grouping import combine_codes, encode_values, rank_within_groups
from partseek_core.utils.tables import get_directories

MAX_PARTITIONS = 16  # bounds the slots of one file, and so keeps the cost linear
_LABEL_SPACING = 1e3  # along an extra axis of a k-d tree; far beyond any search radius


class AccessLabels(NamedTuple):
    """Codes for n files, each (n,). Every label divides the files more finely than the previous one."""

    partitions: np.ndarray  # one for each of the most frequent `group_sets`; the others share the last
    group_sets: np.ndarray  # equal for equal access groups
    directories: np.ndarray  # equal for equal access groups in one directory

    @classmethod
    def from_rows(cls, rows: pa.Table, directories: pa.Array | None = None) -> Self:
        """Return the labels of catalogue `rows`, which have the columns `path` and `groups`.

        `directories` replace those of the paths.
        """
        has_groups = rows["groups"].is_valid().to_numpy()
        group_sets = combine_codes(encode_values(rows["groups"].fill_null("")), has_groups)
        ranks = np.argsort(np.argsort(-np.bincount(group_sets), kind="stable"))
        directory_codes = encode_values(get_directories(rows["path"]) if directories is None else directories)
        return cls(
            np.minimum(ranks[group_sets], MAX_PARTITIONS - 1), group_sets, combine_codes(group_sets, directory_codes)
        )

    @classmethod
    def create_uniform(cls, file_count: int) -> Self:
        """Return labels that put `file_count` files in one directory of one partition."""
        return cls(*np.zeros((len(cls._fields), file_count), np.int64))

    def take(self, indices: np.ndarray) -> Self:
        """Return the labels of the files at `indices`."""
        return type(self)(*(codes[indices] for codes in self))


class PartitionedTree:
    """Finds the nearest of `points` (n, d) in each partition of their `labels`."""

    def __init__(self, points: np.ndarray, labels: AccessLabels) -> None:
        self._points = points
        self._labels = labels
        self._partition_codes = np.unique(labels.partitions)
        self._tree = KDTree(points)

    def find_neighbours(
        self, queries: np.ndarray, labels: AccessLabels, count: int, radius: float, norm: float = 2
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return distinct (k, 2) indices into `queries` (q, d) and the points, sorted, and their (k,) distances.

        A query with `labels` gets the `count` nearest points within `radius` in each partition, in its own set of
        groups, and in its own directory. `norm` is that of the Minkowski distance.
        """

        def search_tree(tree: KDTree, points: np.ndarray, indices: np.ndarray) -> np.ndarray:
            _, neighbours = tree.query(points[indices], range(1, count + 1), p=norm, distance_upper_bound=radius)
            rows, columns = np.nonzero(neighbours < tree.n)
            return np.column_stack([indices[rows], neighbours[rows, columns]])

        pairs = search_tree(self._tree, queries, np.arange(len(queries)))
        # A query with a free slot already has every point within the radius.
        saturated = np.flatnonzero(np.bincount(pairs[:, 0]) == count)
        if len(saturated):
            searches = [
                *(("partitions", np.full(len(queries), code)) for code in self._partition_codes),
                ("group_sets", labels.group_sets),
                ("directories", labels.directories),
            ]
            batches = [
                search_tree(tree, _append_labels(queries, codes), saturated)
                for name, codes in searches
                if (tree := self._labelled_trees.get(name))
            ]
            pairs = np.concatenate([pairs, *batches])
        pairs = np.column_stack(np.divmod(np.unique(pairs[:, 0] * self._tree.n + pairs[:, 1]), self._tree.n))
        return pairs, np.linalg.norm(queries[pairs[:, 0]] - self._points[pairs[:, 1]], norm, axis=1)

    @cached_property
    def _labelled_trees(self) -> dict[str, KDTree]:
        """A tree for each label that divides the points, in which those with different codes are far apart."""
        labels = self._labels._asdict().items()
        return {name: KDTree(_append_labels(self._points, codes)) for name, codes in labels if np.ptp(codes)}


def select_first_pairs(pairs: np.ndarray, labels: AccessLabels, count: int) -> np.ndarray:
    """Return those of `pairs` (k, 2), indices into `labels`, that fill the slots of their first element.

    It has `count` slots for each partition, for its own set of groups, and for its own directory.
    """
    sources, targets = pairs.T
    is_selected = _count_predecessors(combine_codes(sources, labels.partitions[targets])) < count
    for codes in (labels.group_sets, labels.directories):
        indices = np.flatnonzero(codes[sources] == codes[targets])
        is_selected[indices] |= _count_predecessors(sources[indices]) < count
    return pairs[is_selected]


def _count_predecessors(codes: np.ndarray) -> np.ndarray:
    """Return for each of `codes` the number of equal ones before it."""
    order = np.argsort(codes, kind="stable")
    return rank_within_groups(codes[order])[np.argsort(order)]


def _append_labels(points: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return np.column_stack([points, codes * _LABEL_SPACING])
