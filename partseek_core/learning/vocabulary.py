"""A vocabulary of visual words: an extremely randomised clustering tree with one word per leaf."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from partseek_core.imaging.sift import compute_dense_sift
from partseek_core.utils.vectors import normalise_vectors

_CANDIDATE_SPLIT_COUNT = 24
_MAX_SPLIT_SAMPLE_SIZE = 256  # descriptors of a node on which its candidate splits are compared


class Vocabulary(NamedTuple):
    """A binary tree as (nodes,) arrays, with the root at index 0. The field names are those of the stored array files.

    Attributes:
        dimension: The index of the descriptor component that the node tests.
        threshold: A descriptor whose component exceeds this value goes to the right child. It is infinite at a leaf.
        child: The index of the left child; the right child is at the next index. A leaf holds its own index.
        word: The word ID of a leaf.
    """

    dimension: np.ndarray
    threshold: np.ndarray
    child: np.ndarray
    word: np.ndarray

    @property
    def size(self) -> int:
        """The number of words."""
        return int(self.word.max()) + 1

    def quantise_descriptors(self, descriptors: np.ndarray) -> np.ndarray:
        """Return the word ID of each of the (n, width) `descriptors`."""
        rows = np.arange(len(descriptors))
        nodes = np.zeros(len(descriptors), int)
        while (self.child[nodes] != nodes).any():
            is_right = descriptors[rows, self.dimension[nodes]] > self.threshold[nodes]
            nodes = self.child[nodes] + is_right
        return self.word[nodes]

    def extract_words(self, silhouettes: np.ndarray) -> np.ndarray:
        """Return the sorted word IDs of the SIFT points of (..., size, size) `silhouettes`, as (..., points).

        This is a sparse histogram: each ID is repeated once per occurrence.
        """
        images = silhouettes.reshape(-1, *silhouettes.shape[-2:])
        descriptors = np.concatenate([compute_dense_sift(image) for image in images])
        return np.sort(self.quantise_descriptors(descriptors).reshape(*silhouettes.shape[:-2], -1))


def fit_vocabulary(descriptors: np.ndarray, word_count: int) -> Vocabulary:
    """Fit a tree on (n, width) `descriptors`.

    The leaf with the most descriptors is split until there are `word_count` leaves or no leaf can be split.
    """
    rng = np.random.default_rng(0)
    max_node_count = 2 * word_count - 1
    dimensions = np.zeros(max_node_count, int)
    thresholds = np.full(max_node_count, np.inf, np.float32)
    children = np.arange(max_node_count)
    node_count = 1
    leaf_heap = [(-len(descriptors), 0, np.arange(len(descriptors)))]  # (-descriptor count, node, descriptor rows)
    while leaf_heap and node_count < max_node_count:
        _, node, rows = heapq.heappop(leaf_heap)
        stride = math.ceil(len(rows) / _MAX_SPLIT_SAMPLE_SIZE)
        split = _select_split(descriptors[rows[::stride]].astype(np.float32), rng)
        if split is None:
            continue
        dimensions[node], thresholds[node] = split
        children[node] = node_count
        is_right = descriptors[rows, dimensions[node]] > thresholds[node]
        for child_rows in (rows[~is_right], rows[is_right]):
            heapq.heappush(leaf_heap, (-len(child_rows), node_count, child_rows))
            node_count += 1
    is_leaf = children[:node_count] == np.arange(node_count)
    words = np.maximum(np.cumsum(is_leaf) - 1, 0).astype(np.uint16)
    return Vocabulary(dimensions[:node_count], thresholds[:node_count], children[:node_count], words)


def count_words(words: np.ndarray, vocabulary_size: int) -> np.ndarray:
    """Convert (..., points) word IDs to (..., vocabulary_size) float32 counts."""
    counts = [
        np.bincount(image_words, minlength=vocabulary_size).astype(np.float32)
        for image_words in words.reshape(-1, words.shape[-1])
    ]
    return np.reshape(counts, (*words.shape[:-1], vocabulary_size))


def compute_histograms(words: np.ndarray, vocabulary_size: int) -> np.ndarray:
    """Convert (..., points) word IDs to (..., vocabulary_size) unit vectors for k-means and LLE.

    The counts are square-rooted, so that Euclidean distance is proportional to Hellinger distance.
    """
    return normalise_vectors(np.sqrt(count_words(words, vocabulary_size)))


def _select_split(sample: np.ndarray, rng: np.random.Generator) -> tuple[int, float] | None:
    """Return the (dimension, threshold) of the random candidate that most reduces the variance of `sample`.

    Return None if that candidate leaves one side empty.
    """
    dimensions = rng.integers(sample.shape[1], size=_CANDIDATE_SPLIT_COUNT)
    components = sample[:, dimensions]
    thresholds = rng.uniform(components.min(axis=0), components.max(axis=0)).astype(np.float32)
    right_indicators = (components > thresholds).astype(np.float32)
    right_counts = right_indicators.sum(axis=0)
    left_counts = len(sample) - right_counts
    centred_right_sums = right_indicators.T @ (sample - sample.mean(axis=0))
    variance_reductions = (centred_right_sums**2).sum(axis=1) / np.maximum(right_counts * left_counts, 1)
    best = variance_reductions.argmax()
    if left_counts[best] == 0 or right_counts[best] == 0:
        return None
    return int(dimensions[best]), float(thresholds[best])
