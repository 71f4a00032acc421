"""Approximate selection of the rows of a shard that view matching then scores exactly.

Each shortlist is a cascade: a scan of the prototypes of all allowed rows, then a finer estimate for the best of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from partseek_core.learning.cosine_similarity import compute_cosines
from partseek_query.ranking.prototype_estimates import (
    compute_prototype_cosines,
    estimate_soft_maxima,
    refine_soft_maximum,
)
from partseek_query.ranking.similarity import SOFT_MINIMUM_TEMPERATURE, compute_symmetric_similarity
from partseek_query.snapshot import ShardReader

_GROWTH_EXPONENT = 2 / 3  # recall stays constant if the shortlist grows with this power of the part count
_MIN_REFINEMENT_FACTOR = 4
_MODEL_REFINEMENT_DIVISOR = 2  # all views of a model count, so the errors of their prototypes partly cancel
_SYNTHETIC_CHUNK_ROWS = 512  # their cosines stay in the level 2 cache

# Maps some rows and the estimates of their line scores (rows,), or of soft maxima (images, rows), to final scores.
type ScoreFunction = Callable[[np.ndarray, np.ndarray], np.ndarray]


class ShortlistSize(NamedTuple):
    """The number of rows of one shard that pass each step of the cascade."""

    refined_count: int
    scored_count: int


@dataclass(frozen=True)
class ShortlistParameters:
    """The sizes of the shortlists, which trade recall against speed."""

    min_rows_per_shard: int = 400
    min_total_rows: int = 1000  # of all shards
    growth: float = 0.4  # the shortlists of all shards total this times the part count to the `_GROWTH_EXPONENT`
    refinement_factor: float = 15  # the rows that get a finer estimate, for each row of the shortlist
    views_per_row: float = 3.3  # that are read for the finer estimate of an image
    use_annoy: bool = False  # whether Annoy replaces the scan of prototypes for a model

    def compute_size(self, shard_row_count: int, snapshot_part_count: int, min_count: int) -> ShortlistSize:
        """Return the size for one shard, with at least `min_count` scored rows."""
        shard_fraction = shard_row_count / snapshot_part_count
        count = max(self.min_rows_per_shard, shard_fraction * self.growth * snapshot_part_count**_GROWTH_EXPONENT)
        scored_count = int(max(count, min_count, shard_fraction * self.min_total_rows))
        refined_count = int(max(self.refinement_factor * count, _MIN_REFINEMENT_FACTOR * scored_count))
        return ShortlistSize(refined_count, scored_count)


def shortlist_by_images(
    shard: ShardReader,
    embeddings: np.ndarray,
    rows: np.ndarray,
    size: ShortlistSize,
    compute_scores: ScoreFunction,
    *,
    views_per_row: float,
    temperature: float,
    upright_bonus: float = 0,
) -> np.ndarray:
    """Return the best `size.scored_count` of the ascending `rows`, in ascending order.

    `embeddings` are int8 (images, orientations, 160), and `compute_scores` receives their soft maxima.
    `refine_soft_maximum` describes the other parameters.
    """
    if len(rows) <= size.scored_count:
        return rows
    prototype_cosines = compute_prototype_cosines(shard, embeddings)
    if len(rows) > size.refined_count:
        rows = take_best_rows(
            rows, compute_scores(rows, estimate_soft_maxima(shard, prototype_cosines, rows)), size.refined_count
        )
    views_per_row *= size.refined_count / len(rows)  # fewer rows get the same number of views in total
    soft_maxima = [
        refine_soft_maximum(
            shard,
            image,
            cosines,
            rows,
            views_per_row=views_per_row,
            temperature=temperature,
            upright_bonus=upright_bonus,
        )
        for image, cosines in zip(embeddings, prototype_cosines, strict=True)
    ]
    return take_best_rows(rows, compute_scores(rows, np.array(soft_maxima)), size.scored_count)


def shortlist_by_model(
    shard: ShardReader,
    embeddings: np.ndarray,
    rows: np.ndarray,
    size: ShortlistSize,
    compute_scores: ScoreFunction,
    *,
    use_annoy: bool,
) -> np.ndarray:
    """Return the best `size.scored_count` of the ascending `rows` for a model's int8 `embeddings` (views, 160).

    Prototypes or Annoy narrow a large shard, and the synthetic views narrow the remainder.
    """
    if len(rows) <= size.scored_count:
        return rows
    size = size._replace(refined_count=size.refined_count // _MODEL_REFINEMENT_DIVISOR)
    if len(rows) > size.refined_count and use_annoy:
        rows = _narrow_by_annoy(shard, embeddings, rows, size)
    elif len(rows) > size.refined_count:
        # The soft minimum, over a part's views, of the best cosine between the view's prototype and the model.
        cosines = compute_prototype_cosines(shard, embeddings[None])
        soft_minima = -estimate_soft_maxima(shard, -cosines, rows, SOFT_MINIMUM_TEMPERATURE)[0]
        rows = take_best_rows(rows, compute_scores(rows, soft_minima), size.refined_count)
    chunks = np.array_split(rows, len(rows) // _SYNTHETIC_CHUNK_ROWS + 1)
    scores = [_compare_synthetic_views(embeddings, shard.columns["synthetic"], chunk) for chunk in chunks]
    return take_best_rows(rows, compute_scores(rows, np.concatenate(scores)), size.scored_count)


def take_best_rows(rows: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` of `rows` that have the highest `scores`, in their given order. Earlier rows win ties."""
    threshold = np.partition(scores, -count)[-count]
    indices = np.flatnonzero(scores >= threshold)
    tied = np.flatnonzero(scores[indices] == threshold)
    return rows[np.delete(indices, tied[len(tied) - (len(indices) - count) :])]


def _compare_synthetic_views(embeddings: np.ndarray, synthetic: np.ndarray, rows: np.ndarray) -> np.ndarray:
    _, view_count, width = synthetic.shape
    # The rows vary fastest in memory, because NumPy is slow to reduce a short innermost axis.
    views = rows * view_count + np.arange(view_count)[:, None]
    cosines = compute_cosines(embeddings[:, None], synthetic.reshape(-1, 1, width), views.ravel())
    return compute_symmetric_similarity(cosines.reshape(-1, *views.shape).swapaxes(1, 2))


def _narrow_by_annoy(shard: ShardReader, embeddings: np.ndarray, rows: np.ndarray, size: ShortlistSize) -> np.ndarray:
    # Annoy cannot filter, so the fewer rows are allowed, the more neighbours are requested.
    neighbour_count = size.refined_count * shard.row_count // len(rows)
    if neighbour_count >= len(rows):
        return rows
    neighbours = rows[np.isin(rows, shard.neighbours.find_nearest_rows(embeddings, neighbour_count))]
    # A filter may exclude most neighbours, and some builds of Annoy return only one.
    return neighbours if len(neighbours) >= size.scored_count else rows
