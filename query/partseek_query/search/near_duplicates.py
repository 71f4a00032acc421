"""Collapsing of nearly identical shapes into one result, so that hundreds of similar screws do not fill a page."""

import numpy as np

from partseek_core.learning.cosine_similarity import compute_cosines
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_query.ranking.similarity import compute_symmetric_similarity

COLLAPSE_DEPTH = 600  # the number of candidates that are grouped
_MIN_SIMILARITY = 0.9
_SIZE_TOLERANCE = 0.002  # relative; tessellation changes an extent by about this much


def collapse_near_duplicates(synthetic_views: np.ndarray, max_count: int) -> list[np.ndarray]:
    """Group ranked candidates by their int8 `synthetic_views` (candidates, views, 160).

    Returns up to `max_count` arrays of indices. Each holds the best remaining candidate and those that resemble it.
    """
    groups: list[np.ndarray] = []
    remaining = np.arange(len(synthetic_views))
    while len(remaining) and len(groups) < max_count:
        best_views = synthetic_views[remaining[0]]
        # The mean of the best cosines is an upper bound on the symmetric similarity, and is much faster to compute.
        upper_bounds = compute_cosines(best_views[None], synthetic_views, remaining)[0].mean(axis=1)
        is_similar = upper_bounds >= _MIN_SIMILARITY
        cosines = compute_cosines(best_views[:, None], synthetic_views, remaining[is_similar])
        is_similar[is_similar] = compute_symmetric_similarity(cosines) >= _MIN_SIMILARITY
        is_similar[0] = True
        groups.append(remaining[is_similar])
        remaining = remaining[~is_similar]
    return groups


def count_sizes(extents: np.ndarray) -> int:
    """Return the number of distinct sizes among `extents` (parts, 3), in millimetres and longest first."""
    order = extents.argsort(axis=0)
    ascending = np.take_along_axis(extents, order, axis=0)
    tolerances = np.maximum(DEFAULT_TOLERANCE_MM, _SIZE_TOLERANCE * ascending)
    is_new_length = np.diff(ascending, axis=0, prepend=ascending[:1]) > tolerances
    length_numbers = np.empty_like(order)
    np.put_along_axis(length_numbers, order, is_new_length.cumsum(axis=0), axis=0)
    return len(set(map(tuple, length_numbers.tolist())))
