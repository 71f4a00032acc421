"""Comparison of a query's appearance vector with those of a shard."""

import numba
import numpy as np

from partseek_query.ranking.shortlist import take_best_rows
from partseek_query.snapshot import ShardReader

NO_APPEARANCE = -np.inf  # the cosine of a file that has neither geometry nor a preview image


def compute_appearance_cosines(shard: ShardReader, vector: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return the cosine between the int8 `vector` (width,) and that of each of `rows`, or `NO_APPEARANCE`."""
    return _compute_cosines(vector.astype(np.int16), shard.columns["appearance"], rows)


def shortlist_by_appearance(shard: ShardReader, vector: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """Return the best `count` of `rows`, in their given order.

    With one vector for each part, an exact scan of a shard takes less time than encoding the query.
    """
    return rows if len(rows) <= count else take_best_rows(rows, compute_appearance_cosines(shard, vector, rows), count)


@numba.njit(cache=True, nogil=True)
def _compute_cosines(query: np.ndarray, vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The sums are exact integers, so a cosine does not depend on the shard."""
    query_square = max(int(np.sum(query.astype(np.int64) ** 2)), 1)
    cosines = np.empty(len(rows))
    for index, row in enumerate(rows):
        vector = vectors[row]
        product = square = np.int32(0)
        for k in range(len(vector)):
            # The casts keep the sums in 32 bits, which vectorises; numba would widen them to 64.
            value = np.int32(vector[k])
            product = np.int32(product + value * np.int32(query[k]))
            square = np.int32(square + value * value)
        cosines[index] = product / np.sqrt(square * query_square) if square else NO_APPEARANCE
    return cosines
