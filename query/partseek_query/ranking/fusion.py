"""The default method, which adds the deep encoder's appearance vectors to view matching if the snapshot has them.

Appearance tells what kind of part a query shows, and lines tell which one. The encoded query gains "appearance", an
int8 vector. For a photo or a description, it is the only array.
"""

from dataclasses import dataclass, replace
from typing import override

import numpy as np

from partseek_core.utils.vectors import normalise_vectors
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import QueryInput
from partseek_query.ranking.appearance import NO_APPEARANCE, compute_appearance_cosines, shortlist_by_appearance
from partseek_query.ranking.diffusion import smooth_values
from partseek_query.ranking.method import EncodedQuery, QueryContext, RowScores
from partseek_query.ranking.shortlist import ShortlistSize
from partseek_query.ranking.view_matching import ViewMatching
from partseek_query.snapshot import ShardReader

_APPEARANCE_WEIGHT = 2.0
_GOOD_SKETCH_COSINE = 0.5
_REFINED_COUNT = 100
_DIVERSITY_GAIN = 2.0  # the weight is unchanged if the candidates' mean cosine to one another is 0.5
_TAIL_GAP = 1e-9  # keeps the other candidates behind the refined ones


@dataclass(frozen=True)
class FusedMatching(ViewMatching):
    """Scores the shortlists of both encoders. Without an appearance vector, it is `ViewMatching`.

    Appearance multiplies the line distance, which is 1 minus the line score. So a close match of lines is hard to
    overturn, and the order does not depend on the scale of a line encoder's distances.
    """

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        encoded = super().encode_query(query, context)
        if context.is_lines_only or not context.snapshot.has_appearance or isinstance(query, DrawingQuery):
            return encoded
        return replace(encoded, arrays=encoded.arrays | {"appearance": query.appearance})

    @override
    def refine_scores(self, query: EncodedQuery, scores: np.ndarray, appearance_vectors: np.ndarray) -> np.ndarray:
        has_score = scores != NO_APPEARANCE
        return refine_fused_scores(query.arrays, scores[has_score], appearance_vectors[has_score])

    @override
    def _list_shortlists(
        self, query: EncodedQuery, shard: ShardReader, rows: np.ndarray, size: ShortlistSize
    ) -> list[np.ndarray]:
        shortlists = super()._list_shortlists(query, shard, rows, size)
        if (vector := query.arrays.get("appearance")) is not None:
            shortlists.append(shortlist_by_appearance(shard, vector, rows, size.scored_count))
        return shortlists

    @override
    def _score_rows(self, arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> RowScores:
        if arrays.keys() == {"appearance"}:
            return RowScores.from_scores(compute_appearance_cosines(shard, arrays["appearance"], rows))
        return super()._score_rows(arrays, shard, rows)

    @override
    def _fuse_scores(
        self, arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray, line_scores: np.ndarray
    ) -> np.ndarray:
        if "appearance" not in arrays:
            return line_scores
        cosines = compute_appearance_cosines(shard, arrays["appearance"], rows)
        reference, weight = _get_reference_and_weight(arrays)
        distances = (1 - line_scores) * np.exp(weight * (reference - cosines))
        return 1 / (1 + distances)


def refine_fused_scores(arrays: dict[str, np.ndarray], scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Return new scores for the best candidates, which have descending `scores` and int8 appearance `vectors`.

    Candidates that look alike share their cosines to the query, so lines decide among them. The more alike all the
    candidates look, the less appearance weighs. A query without both lines and appearance keeps its scores.
    """
    if "appearance" not in arrays or len(arrays) == 1 or len(scores) < 2:
        return scores
    head_scores = scores[:_REFINED_COUNT]
    unit_vectors = normalise_vectors(vectors[:_REFINED_COUNT]).astype(float)
    cosines = unit_vectors @ normalise_vectors(arrays["appearance"])
    similarities = unit_vectors @ unit_vectors.T
    reference, weight = _get_reference_and_weight(arrays)
    refined_weight = weight * _DIVERSITY_GAIN * (1 - similarities.mean())
    log_factors = refined_weight * (reference - smooth_values(cosines, similarities)) - weight * (reference - cosines)

    # Multiply each distance by its factor. Only an unliked part makes a score negative.
    clipped = head_scores.clip(0, 1)
    refined = clipped / (clipped + (1 - clipped) * np.exp(log_factors)) + head_scores.clip(max=0)
    return np.concatenate([refined, scores[_REFINED_COUNT:] - max(head_scores[-1] - refined.min(), 0) - _TAIL_GAP])


def _get_reference_and_weight(arrays: dict[str, np.ndarray]) -> tuple[float, float]:
    """Return the appearance cosine that leaves a line distance unchanged, and the weight of the difference from it."""
    if "sketches" not in arrays:
        return 1.0, _APPEARANCE_WEIGHT
    # Further sketches add much to the evidence of lines, and little to that of appearance.
    return _GOOD_SKETCH_COSINE, _APPEARANCE_WEIGHT / len(arrays["sketches"]) ** 0.5
