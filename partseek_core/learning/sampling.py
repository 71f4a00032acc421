"""Class-balanced sampling, which bounds the size of the training set for a vault of any size."""

import numpy as np

from partseek_core.utils.grouping import rank_within_groups

MAX_CLASSES = 1000
_MAX_TRAINING_PARTS = 4000


def sample_balanced(labels: np.ndarray, limit: int = _MAX_TRAINING_PARTS) -> np.ndarray:
    """Return the ascending indices of at most `limit` labelled parts. A label of -1 means unlabelled.

    Small classes are included entirely, and large classes are subsampled to a common size.
    """
    shuffled_indices = np.random.default_rng(0).permutation(np.flatnonzero(labels >= 0))
    indices_by_class = shuffled_indices[np.argsort(labels[shuffled_indices], kind="stable")]
    rank_in_class = rank_within_groups(labels[indices_by_class])
    return np.sort(indices_by_class[np.argsort(rank_in_class, kind="stable")[:limit]])
