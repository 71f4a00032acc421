"""Clustering of unlabelled parts into families, by their shapes and the words in their names."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from partseek_core.learning.kernels import ENSEMBLE_COLUMNS, SYNTHETIC_VIEWS_COLUMN, compute_kernel
from partseek_core.text.group_names import Member, list_words, name_groups
from partseek_core.utils.grouping import encode_values
from partseek_core.utils.vectors import compute_squared_distances, normalise_vectors

_MAX_FAMILIES = 80
_FAMILIES_PER_ROOT = 2  # per square root of the number of parts
_MIN_MEAN_FAMILY_SIZE = 2
_FAMILIES_PER_BRANCH = 8  # on average; only clusters in one branch of the dendrogram are merged
_CLUSTERS_PER_FAMILY = (2, 1.7, 1.4, 1.2, 1)  # the first cut that leaves few enough families after merging is used
# Each shape distance is divided by its mean, so that these weights suit any encoder. The synthetic views have weight 1.
_DESCRIPTOR_WEIGHT = 1 / 6
_WORD_WEIGHT = 0.5
_MIN_MEAN_DISTANCE = 1e-6


def cluster_families(features: Mapping[str, np.ndarray], members: Sequence[Member]) -> np.ndarray:
    """Return the family number of each of n parts, by Ward's method, in O(n²) time and memory. Family 0 is the largest.

    `features` has (n, views, width) values for each of `ENSEMBLE_COLUMNS`, and `members` has each part's texts.
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    part_count = len(members)
    family_count = min(round(_FAMILIES_PER_ROOT * part_count**0.5), part_count // _MIN_MEAN_FAMILY_SIZE, _MAX_FAMILIES)
    if family_count <= 1:
        return np.zeros(part_count, int)
    squared_distances = _WORD_WEIGHT * _compute_word_distances(members)
    for column in ENSEMBLE_COLUMNS:
        kernel = compute_kernel(column, features[column], features[column])
        distances = -np.log(kernel.clip(np.finfo(np.float32).tiny, 1))
        weight = 1 if column == SYNTHETIC_VIEWS_COLUMN else _DESCRIPTOR_WEIGHT
        squared_distances += weight * distances / max(distances.mean(), _MIN_MEAN_DISTANCE)

    dendrogram = linkage(np.sqrt(squareform(squared_distances, checks=False)), "ward")
    branches = fcluster(dendrogram, max(family_count // _FAMILIES_PER_BRANCH, 1), "maxclust")
    for factor in _CLUSTERS_PER_FAMILY:
        clusters = fcluster(dendrogram, round(factor * family_count), "maxclust")
        families = _merge_namesakes(encode_values(clusters), branches, members)
        if families.max() < family_count:
            break
    return np.argsort(np.argsort(-np.bincount(families), kind="stable"))[families]


def _compute_word_distances(members: Sequence[Member]) -> np.ndarray:
    """Return (n, n) distances from 0 to 1 between TF-IDF vectors. Directory names alone give shorter vectors."""
    words_by_member = [list_words(member) for member in members]
    counts = Counter(word for words in words_by_member for word in words)
    columns = {word: column for column, word in enumerate(word for word, count in counts.items() if count > 1)}
    weights = np.zeros((len(members), len(columns) + 1), np.float32)
    for row, words in enumerate(words_by_member):
        for word in words.keys() & columns.keys():
            weights[row, columns[word]] = words[word]
    rarities = np.log(len(members) / np.count_nonzero(weights, axis=0).clip(1))
    vectors = normalise_vectors(weights * rarities) * weights.max(axis=1, keepdims=True)
    return compute_squared_distances(vectors, vectors) / 2


def _merge_namesakes(clusters: np.ndarray, branches: np.ndarray, members: Sequence[Member]) -> np.ndarray:
    """Merge the clusters of one branch that no words tell apart, such as the short and the long sizes of a screw."""
    indices_by_cluster = [np.flatnonzero(clusters == cluster).tolist() for cluster in range(clusters.max() + 1)]
    names = name_groups([[members[index] for index in indices] for indices in indices_by_cluster])
    keys = [
        f"{branches[indices[0]]} {name}" if name else str(cluster)
        for cluster, (name, indices) in enumerate(zip(names, indices_by_cluster, strict=True))
    ]
    return encode_values(np.array(keys))[clusters]
