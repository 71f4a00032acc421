"""The steps of the default method that match a drawing's candidate views in a shard.

The encoded query has "drawing", the int8 embeddings (candidates, 4, width), and each candidate's "weights" and
"view_ids". A row's score only selects it: `search.drawing_ranking` then weighs the best rows against one another. For
that, a row's `views` hold each candidate's matching view, followed by each candidate's similarity in fixed point.
"""

import numpy as np

from partseek_core.drawings.evidence import sum_over_views
from partseek_core.learning.cosine_similarity import find_best_orientations
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_core.utils.vectors import quantise_vectors
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.ranking.method import RowScores
from partseek_query.ranking.shortlist import ShortlistSize, shortlist_by_images
from partseek_query.ranking.similarity import compute_soft_maximum
from partseek_query.snapshot import ShardReader

_PART_VIEW_TEMPERATURE = 0.03  # of the soft maximum over a part's views
_SHEET_VIEW_TEMPERATURE = 0.2  # of the soft maximum over the sheet's views
_SIMILARITY_SCALE = 10_000
_SHORTLIST_VIEWS_PER_ROW = 2
_REFINEMENT_GROWTH = 2  # relative to a sketch, because more candidates are reranked


def encode_drawing(query: DrawingQuery) -> dict[str, np.ndarray]:
    """Return the arrays of the encoded query."""
    embeddings = quantise_vectors(query.candidate_embeddings)
    return {"drawing": embeddings, "weights": query.weights, "view_ids": query.view_ids}


def shortlist_by_drawing(
    shard: ShardReader, arrays: dict[str, np.ndarray], rows: np.ndarray, size: ShortlistSize
) -> np.ndarray:
    """Return those of `rows` that have the best estimates of `score_drawing`, in their given order."""
    return shortlist_by_images(
        shard,
        arrays["drawing"],
        rows,
        size._replace(refined_count=_REFINEMENT_GROWTH * size.refined_count),
        lambda _, soft_maxima: combine_similarities(soft_maxima, arrays["weights"], arrays["view_ids"]),
        views_per_row=_SHORTLIST_VIEWS_PER_ROW,
        temperature=_PART_VIEW_TEMPERATURE,
    )


def score_drawing(arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> RowScores:
    """Score `rows` by the weighted soft maximum of their similarities to the sheet's views."""
    cosines, quarter_turns = find_best_orientations(arrays["drawing"], shard.columns["codes"], rows)
    similarities = compute_soft_maximum(cosines, _PART_VIEW_TEMPERATURE) + _PART_VIEW_TEMPERATURE * np.log(VIEW_COUNT)
    views = cosines.argmax(axis=2)
    orientations = 2 * np.take_along_axis(quarter_turns, views[..., None], axis=2)[..., 0].astype(int)
    packed = np.concatenate(
        [views + VIEW_COUNT * orientations, np.rint(similarities * _SIMILARITY_SCALE).astype(int)]
    ).T
    return RowScores(combine_similarities(unpack_matches(packed)[1], arrays["weights"], arrays["view_ids"]), packed)


def unpack_matches(views: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the matching views and the similarities, each (candidates, rows), from the `views` of `score_drawing`."""
    matched_views, similarities = np.split(views.T, 2)
    return matched_views, similarities / _SIMILARITY_SCALE


def combine_similarities(similarities: np.ndarray, weights: np.ndarray, view_ids: np.ndarray) -> np.ndarray:
    """Reduce `similarities` (candidates, rows) to one for each row."""
    total = sum_over_views(weights[:, None] * np.exp(similarities / _SHEET_VIEW_TEMPERATURE), view_ids)
    return np.asarray(_SHEET_VIEW_TEMPERATURE * np.log(total / sum_over_views(weights, view_ids)))
