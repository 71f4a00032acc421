"""Ranking in a space that locally linear embedding (LLE) has learned from the vault.

Queries are projected in float64, because in float32 the scores would depend on the number of BLAS threads.
"""

from typing import override

import numpy as np

from partseek_core.learning.cosine_similarity import compute_cosines
from partseek_core.learning.manifold import Manifold
from partseek_core.learning.vocabulary import compute_histograms
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors
from partseek_query.inputs.queries import QueryInput, SketchQuery
from partseek_query.ranking.bag_of_features import extract_words
from partseek_query.ranking.method import EncodedQuery, QueryContext, RankingMethod, RowScores
from partseek_query.ranking.similarity import average_over_images
from partseek_query.snapshot import Snapshot


class EmbeddingManifold(RankingMethod):
    """LLE of the line embeddings. Each image of the query is scored by a part's nearest synthetic view."""

    required_models = ("manifold",)

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        if isinstance(query, SketchQuery):
            embeddings = query.embeddings
        else:
            embeddings = normalise_vectors(query.get_column("synthetic")[:, None])
        manifold = Manifold(**context.snapshot.models["manifold"].get_arrays())
        return EncodedQuery({"embedding": quantise_vectors(manifold.embed_points(embeddings.astype(float)))})

    @override
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        part_embeddings = snapshot.shards[shard].model_outputs["manifold"]["embedding"]
        cosines = compute_cosines(query.arrays["embedding"], part_embeddings, rows)
        return RowScores.from_scores(average_over_images(cosines.max(axis=2)))


class HistogramManifold(RankingMethod):
    """LLE of the bag of features, as published. Each image is scored by its mean cosine to a part's features."""

    def __init__(self, model_name: str, *, index_extra: str) -> None:
        self._model_name = model_name
        self.required_models = (model_name, "bof")
        self.index_extra = index_extra

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        manifold = Manifold(**context.snapshot.models[self._model_name].get_arrays())
        histograms = compute_histograms(extract_words(context.snapshot, query), manifold.centres.shape[1])
        # A part's features are means over views in every orientation, so the query's orientations are averaged too.
        embeddings = manifold.embed_points(histograms.astype(float)).mean(axis=1, keepdims=True)
        return EncodedQuery({"embedding": quantise_vectors(embeddings)})

    @override
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        part_embeddings = snapshot.shards[shard].model_outputs[self._model_name]["embedding"]
        cosines = compute_cosines(query.arrays["embedding"], part_embeddings, rows)
        return RowScores.from_scores(average_over_images(cosines.mean(axis=2, dtype=float)))
