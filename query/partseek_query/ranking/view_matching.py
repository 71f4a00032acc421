"""The default method's use of lines: it matches the query's sketches or views against every view of a part.

Its encoded query has these int8 arrays of shape (images, orientations, width): either "sketches" or "model", with the
line embeddings; and "mirrored", with those of the model's mirror image.
`drawing_matching` describes the arrays of a drawing.
"""

from dataclasses import dataclass
from functools import partial, reduce
from itertools import permutations
from typing import override

import numpy as np

from partseek_core.features.encoders import Encoders
from partseek_core.learning.cosine_similarity import compute_cosines, find_best_orientations
from partseek_core.rendering.cameras import FACE_VIEWS, VIEW_COUNT
from partseek_core.rendering.views import render_views
from partseek_core.utils.vectors import quantise_vectors
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import ORIENTATION_COUNT, PartQuery, QueryInput, SketchQuery
from partseek_query.ranking.diffusion import diffuse_scores
from partseek_query.ranking.drawing_matching import encode_drawing, score_drawing, shortlist_by_drawing
from partseek_query.ranking.method import EncodedQuery, QueryContext, RankingMethod, RowScores
from partseek_query.ranking.shortlist import ShortlistParameters, ShortlistSize, shortlist_by_images, shortlist_by_model
from partseek_query.ranking.similarity import average_over_images, compute_soft_maximum, compute_symmetric_similarity
from partseek_query.snapshot import ShardReader, Snapshot

_MIRROR_SCALE = np.array([1, 1, -1], np.float32)  # the canonical pose of a mirror image differs in the last axis alone


@dataclass(frozen=True)
class ViewMatchingParameters:
    """The weights and switches of `ViewMatching`."""

    temperature: float = 0.06  # of the soft maximum over a part's views
    upright_bonus: float = 0.1  # for the orientation in which a sketch is upright in the file's coordinates
    perpendicular_weight: float = 0.4  # of the penalty for matching several sketches along one axis
    mirror_penalty: float = 0.005
    like_weight: float = 0.5
    unlike_weight: float = 0.6
    use_straightening: bool = True  # also match a skewed sketch after straightening it
    use_diffusion: bool = True
    shortlist: ShortlistParameters = ShortlistParameters()  # noqa: RUF009 - it is frozen


@dataclass(frozen=True)
class ViewMatching(RankingMethod):
    """Scores a shortlist by the cosines between view embeddings, and reranks the best by diffusion."""

    parameters: ViewMatchingParameters = ViewMatchingParameters()

    required_columns = ("codes", "synthetic", "upright")
    accepts_feedback = True
    prefers_same_size = True

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        encoders = context.snapshot.encoders
        if isinstance(query, DrawingQuery):
            arrays = encode_drawing(query)
        elif isinstance(query, SketchQuery):
            arrays = self._encode_sketches(query)
        else:
            arrays = _encode_model(query, encoders, includes_mirror_image=context.includes_mirror_images)
        liked = [part["codes"] for part in context.liked_parts]
        unliked = [part["codes"] for part in context.unliked_parts]
        return EncodedQuery(arrays, liked, unliked)

    @override
    def select_candidates(
        self, snapshot: Snapshot, query: EncodedQuery, shard: int, allowed: np.ndarray, depth: int
    ) -> np.ndarray:
        size = self.parameters.shortlist.compute_size(len(allowed), snapshot.manifest.parts, min_count=2 * depth)
        return reduce(np.union1d, self._list_shortlists(query, snapshot.shards[shard], np.flatnonzero(allowed), size))

    def _list_shortlists(
        self, query: EncodedQuery, shard: ShardReader, rows: np.ndarray, size: ShortlistSize
    ) -> list[np.ndarray]:
        parameters = self.parameters
        fuse_scores = partial(self._fuse_scores, query.arrays, shard)
        shortlist_model = partial(
            shortlist_by_model, shard, rows=rows, size=size, use_annoy=parameters.shortlist.use_annoy
        )
        models = [query.arrays[name][:, 0] for name in ("model", "mirrored") if name in query.arrays]
        shortlists = [shortlist_model(model, compute_scores=fuse_scores) for model in models]
        shortlists += [shortlist_model(part, compute_scores=lambda _, scores: scores) for part in query.liked]
        if "drawing" in query.arrays:
            shortlists.append(shortlist_by_drawing(shard, query.arrays, rows, size))
        if (sketches := query.arrays.get("sketches")) is not None:
            shortlist = shortlist_by_images(
                shard,
                sketches,
                rows,
                size,
                lambda rows, soft_maxima: fuse_scores(rows, soft_maxima.mean(axis=0)),
                views_per_row=parameters.shortlist.views_per_row,
                temperature=parameters.temperature,
                upright_bonus=parameters.upright_bonus,
            )
            shortlists.append(shortlist)
        return shortlists

    @override
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        reader = snapshot.shards[shard]
        scores, views = self._score_rows(query.arrays, reader, rows)
        return RowScores(self._apply_feedback(scores, query, reader, rows), views)

    @override
    def rerank(self, scores: np.ndarray, synthetic_views: np.ndarray) -> np.ndarray:
        if not self.parameters.use_diffusion:
            return scores
        count = self.min_candidate_count
        return np.concatenate([diffuse_scores(scores[:count], synthetic_views[:count]), scores[count:]])

    def _encode_sketches(self, query: SketchQuery) -> dict[str, np.ndarray]:
        embeddings = query.embeddings if self.parameters.use_straightening else query.embeddings[:, :ORIENTATION_COUNT]
        return {"sketches": quantise_vectors(embeddings)}

    def _score_rows(self, arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> RowScores:
        if "drawing" in arrays:
            return score_drawing(arrays, shard, rows)
        scores, views = (self._score_sketches if "sketches" in arrays else self._score_model)(arrays, shard, rows)
        return RowScores(self._fuse_scores(arrays, shard, rows, scores), views)

    def _fuse_scores(
        self, arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray, line_scores: np.ndarray
    ) -> np.ndarray:
        """Return the scores of `rows` from their exact or estimated `line_scores`. A subclass adds other evidence."""
        return line_scores

    def _score_sketches(self, arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> RowScores:
        parameters = self.parameters
        cosines, orientations = find_best_orientations(
            arrays["sketches"], shard.columns["codes"], rows, shard.columns["upright"][rows], parameters.upright_bonus
        )
        scores = average_over_images(compute_soft_maximum(cosines, parameters.temperature))
        if len(cosines) > 1:
            scores -= parameters.perpendicular_weight * _compute_axis_reuse_gain(cosines)

        views = cosines.argmax(axis=2)
        view_orientations = np.take_along_axis(orientations, views[..., None], axis=2)[..., 0].astype(int)
        return RowScores(scores, (views + VIEW_COUNT * view_orientations).T)

    def _score_model(self, arrays: dict[str, np.ndarray], shard: ShardReader, rows: np.ndarray) -> RowScores:
        cosines = compute_cosines(arrays["model"], shard.columns["codes"], rows)
        scores = compute_symmetric_similarity(cosines)
        if "mirrored" in arrays:
            mirrored_scores = _compare_embeddings(arrays["mirrored"], shard.columns["codes"], rows)
            scores = np.maximum(scores, mirrored_scores - self.parameters.mirror_penalty)
        return RowScores(scores, cosines.max(axis=0).argmax(axis=1)[:, None])

    def _apply_feedback(
        self, scores: np.ndarray, query: EncodedQuery, shard: ShardReader, rows: np.ndarray
    ) -> np.ndarray:
        def compare_parts(parts: list[np.ndarray]) -> list[np.ndarray]:
            return [_compare_embeddings(part[:, None], shard.columns["codes"], rows) for part in parts]

        liked_scores = scores
        if query.liked:
            liked_scores = np.mean(compare_parts(query.liked), axis=0)
            scores = (1 - self.parameters.like_weight) * scores + self.parameters.like_weight * liked_scores
        if query.unliked:
            # Penalise only the rows that resemble an unliked part more than they do the query and the liked parts.
            excess = np.max(compare_parts(query.unliked), axis=0) - np.maximum(scores, liked_scores)
            scores = scores - self.parameters.unlike_weight * np.maximum(excess, 0)
        return scores


def _encode_model(query: PartQuery, encoders: Encoders, *, includes_mirror_image: bool) -> dict[str, np.ndarray]:
    arrays = {"model": query.get_column("codes")[:, None]}
    if includes_mirror_image:
        mesh = query.mesh
        views = render_views(mesh._replace(vertices=mesh.vertices * _MIRROR_SCALE))
        arrays["mirrored"] = quantise_vectors(encoders.line.encode(views.lines))[:, None]
    return arrays


def _compare_embeddings(model: np.ndarray, column: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return compute_symmetric_similarity(compute_cosines(model, column, rows))


def _compute_axis_reuse_gain(cosines: np.ndarray) -> np.ndarray:
    """Return what each part gains by matching several sketches along one axis, from `cosines` (sketches, rows, views).

    The front, top and side views of a part lie along different axes, so that gain indicates a false match.
    """
    sketches = np.arange(len(cosines))
    axis_cosines = cosines[:, :, FACE_VIEWS].max(axis=3)  # (sketches, rows, axes)
    assignments = permutations(range(3), len(sketches))
    distinct_axes_score = np.max([average_over_images(axis_cosines[sketches, :, axes]) for axes in assignments], axis=0)
    return average_over_images(axis_cosines.max(axis=2)) - distinct_axes_score
