"""The method that ranks indexed drawings, by their candidate views and the lengths that they state.

Its encoded query has "embeddings", int8 (images, orientations, width). That of a model has one image, with its views
in place of orientations, with "spans" and, optionally, "extents" in millimetres. That of sketches or a drawing has
"weights" and "view_ids" for the images, and that of a drawing also has "numbers".

It scores a model's row too, as if that were a drawing, which tells where a drawing belongs among models.
"""

from typing import override

import numpy as np

from partseek_core.drawings.evidence import MILLIMETRES_PER_INCH, match_lengths, sum_over_views
from partseek_core.drawings.indexed_matching import (
    SLOTS_PER_VIEW,
    compute_length_evidence,
    compute_scale_factors,
    convert_to_similarities,
    score_views,
)
from partseek_core.features.encoders import Encoders
from partseek_core.formats.indexed_pages import list_lengths
from partseek_core.imaging.framing import generate_orientations
from partseek_core.learning.cosine_similarity import compute_cosines, find_best_orientations
from partseek_core.rendering.cameras import FACE_VIEWS, VIEW_COUNT, VIEW_FRAMES
from partseek_core.rendering.views import render_views
from partseek_core.utils.vectors import quantise_vectors
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import PartQuery, QueryInput, SketchQuery
from partseek_query.ranking.method import EncodedQuery, QueryContext, RankingMethod, RowScores
from partseek_query.snapshot import ShardReader, Snapshot

SHEET_METHOD = "sheets"  # its name in a request to a shard; users select it by the kind of result
_SHORTLIST_SLOTS = np.array([0, 1, 2, 3, 4, 6, 7, 9])  # the best candidates of the best four views
_STATED_LENGTH_BONUS = 0.5
_SLOT_WEIGHT_EXPONENT = 0.5  # against images, which may show a small view of the sheet
_VIEW_WEIGHT_EXPONENT = 1.5  # against a model
_LENGTH_EVIDENCE_WEIGHT = 0.08
_SHARED_NUMBERS_WEIGHT = 0.3


class SheetMatching(RankingMethod):
    """Scores drawings against a sketch, a drawing or a model. At least `shortlist_size` rows of a shard are scored."""

    required_columns = ("codes", "sheet_weights", "sheet_spans", "sheet_numbers")

    def __init__(self, shortlist_size: int = 2000) -> None:
        self._shortlist_size = shortlist_size

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        if isinstance(query, PartQuery):
            return EncodedQuery(_encode_model(query, context.snapshot.encoders))
        if isinstance(query, DrawingQuery):
            arrays = {"weights": query.weights, "view_ids": query.view_ids}
            arrays["numbers"] = list_lengths([page.content for page in query.pages])
            return EncodedQuery(arrays | {"embeddings": quantise_vectors(query.candidate_embeddings)})
        assert isinstance(query, SketchQuery)
        count = len(query.embeddings)
        return EncodedQuery(
            {"embeddings": quantise_vectors(query.embeddings), "weights": np.ones(count), "view_ids": np.arange(count)}
        )

    @override
    def select_candidates(
        self, snapshot: Snapshot, query: EncodedQuery, shard: int, allowed: np.ndarray, depth: int
    ) -> np.ndarray:
        """Estimate the scores from the leading slots, and from whether a sheet states the model's longest extent."""
        rows = np.flatnonzero(allowed)
        count = max(self._shortlist_size, 2 * depth)
        if len(rows) <= count:
            return rows
        columns = snapshot.shards[shard].columns
        cells = np.ix_(rows, _SHORTLIST_SLOTS)
        cosines = compute_cosines(query.arrays["embeddings"], columns["codes"][cells], np.arange(len(rows)))
        estimates = (convert_to_similarities(cosines) * columns["sheet_weights"][cells]).max(axis=2).mean(axis=0)
        if "extents" in query.arrays:
            length, numbers = query.arrays["extents"].max(), columns["sheet_numbers"][rows]
            is_stated = np.logical_or(*(match_lengths(length, numbers, unit) for unit in (1.0, MILLIMETRES_PER_INCH)))
            estimates += _STATED_LENGTH_BONUS * is_stated.any(axis=1)
        return np.sort(rows[np.argpartition(estimates, -count)[-count:]])

    @override
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        is_by_model = "spans" in query.arrays
        if snapshot.manifest.shards[shard].document_type == "drawing":
            score_rows = _score_drawings_by_model if is_by_model else _score_drawings_by_images
        else:
            score_rows = _score_models_by_model if is_by_model else _score_by_images
        return RowScores.from_scores(score_rows(query.arrays, snapshot.shards[shard], rows))


def _encode_model(query: PartQuery, encoders: Encoders) -> dict[str, np.ndarray]:
    """A sheet shows a face view in any orientation, and the other views upright, as the model's own set has them."""
    mesh = query.mesh
    face_indices = FACE_VIEWS.T.ravel()
    face_images = generate_orientations(render_views(mesh, VIEW_FRAMES[FACE_VIEWS[:, 0]]).lines)
    face_embeddings = quantise_vectors(encoders.line.encode(face_images))
    embeddings = np.concatenate([query.get_column("codes"), *face_embeddings])
    view_indices = np.concatenate([np.arange(VIEW_COUNT), face_indices.repeat(face_images.shape[1])])
    spans = np.array([np.ptp(frame[:2] @ mesh.vertices.T, axis=1).max() for frame in VIEW_FRAMES])
    millimetres_per_radius = query.get_column("radius") * query.millimetres_per_unit
    return {
        "embeddings": embeddings[None],
        "spans": millimetres_per_radius * spans[view_indices],
        "extents": query.extents,
    }


def _score_drawings_by_model(arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> np.ndarray:
    columns = shard.columns
    (cosines,), (best_indices,) = find_best_orientations(arrays["embeddings"], columns["codes"], rows)
    similarities = convert_to_similarities(cosines)
    weights = columns["sheet_weights"][rows].astype(float) ** _VIEW_WEIGHT_EXPONENT
    if "extents" not in arrays:  # the model's size is ignored
        return score_views(similarities, weights)
    scale_factors = compute_scale_factors(columns["sheet_spans"][rows], arrays["spans"][best_indices])
    # Lengths that do not match cost nothing, because many sheets do not state the part's extents.
    length_evidence = compute_length_evidence(columns["sheet_numbers"][rows], arrays["extents"]).clip(min=0)
    return np.asarray(score_views(similarities * scale_factors, weights) + _LENGTH_EVIDENCE_WEIGHT * length_evidence)


def _score_models_by_model(arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> np.ndarray:
    """Score each model as a drawing of its three face views."""
    (cosines,) = compute_cosines(arrays["embeddings"], shard.columns["codes"], rows)
    similarities, weights = np.zeros((2, *cosines.shape))
    slots = SLOTS_PER_VIEW * np.arange(len(FACE_VIEWS))
    similarities[:, slots] = convert_to_similarities(cosines[:, FACE_VIEWS[:, 0]])
    weights[:, slots] = 1
    return score_views(similarities, weights)


def _score_drawings_by_images(arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> np.ndarray:
    slot_weights = shard.columns["sheet_weights"][rows].astype(np.float32) ** _SLOT_WEIGHT_EXPONENT
    scores = _score_by_images(arrays, shard, rows, slot_weights)
    if "numbers" not in arrays:
        return scores
    query_numbers, numbers = arrays["numbers"][arrays["numbers"] > 0], shard.columns["sheet_numbers"][rows]
    shared_counts = np.isin(numbers, query_numbers).sum(axis=1)
    union_counts = len(query_numbers) + np.count_nonzero(numbers, axis=1) - shared_counts
    return np.asarray(scores + _SHARED_NUMBERS_WEIGHT * shared_counts / union_counts.clip(min=1))


def _score_by_images(
    arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray, slot_weights: np.ndarray | float = 1
) -> np.ndarray:
    """Return the weighted mean, over the query's views, of the similarity of each row's best slot."""
    cosines = compute_cosines(arrays["embeddings"], shard.columns["codes"], rows)
    similarities = (convert_to_similarities(cosines) * slot_weights).max(axis=2)
    weights, view_ids = arrays["weights"], arrays["view_ids"]
    return np.asarray(sum_over_views(weights[:, None] * similarities, view_ids) / sum_over_views(weights, view_ids))
