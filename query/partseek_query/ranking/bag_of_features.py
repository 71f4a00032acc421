"""The baseline of Kurita and Ohbuchi: histograms of visual words, compared by symmetric Kullback-Leibler divergence."""

from dataclasses import dataclass
from typing import override

import numba
import numpy as np

from partseek_core.learning.vocabulary import Vocabulary, count_words
from partseek_query.inputs.queries import QueryInput
from partseek_query.options import MAX_SKETCHES
from partseek_query.ranking.method import EncodedQuery, QueryContext, RankingMethod, RowScores
from partseek_query.snapshot import Snapshot

SMOOTHING = 0.05  # added to the count of every word


@dataclass(frozen=True)
class BagOfFeatures(RankingMethod):
    """Scores a part by the mean divergence between its views and the query's silhouettes."""

    required_models = ("bof",)
    index_extra = "bof"

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        return EncodedQuery({"words": extract_words(context.snapshot, query)})

    @override
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        words = query.arrays["words"]
        image_count, orientation_count, point_count = words.shape
        counts = count_words(words.reshape(-1, point_count), snapshot.manifest.hyperparameters.words)
        part_words = snapshot.shards[shard].model_outputs["bof"]["words"]
        divergences = compute_divergences(np.ascontiguousarray(counts.T), part_words, rows)
        # Keep the best orientation of each image for each view, leaving (rows, views, images).
        divergences = divergences.reshape(*divergences.shape[:2], image_count, orientation_count).min(axis=3)
        return RowScores(-divergences.mean(axis=(1, 2)), divergences.argmin(axis=1)[:, :MAX_SKETCHES])


def extract_words(snapshot: Snapshot, query: QueryInput) -> np.ndarray:
    """Return the visual words (images, orientations, points) of the silhouettes of `query`."""
    return Vocabulary(**snapshot.models["bof"].get_arrays()).extract_words(query.silhouettes)


@numba.njit(cache=True, nogil=True, fastmath=True)
def compute_divergences(query_counts: np.ndarray, part_words: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return the divergences (rows, views, images) between the query's images and the views of `rows`.

    `query_counts` is a dense histogram (words, images). `part_words` (parts, views, points) is sorted along its last
    axis. The sum of (p - q) log(p / q) starts at its value for an empty view, and is corrected for each word present.
    """
    _, view_count, point_count = part_words.shape
    word_count, image_count = query_counts.shape
    query_logs = np.log1p(query_counts / np.float32(SMOOTHING))
    log_by_count = np.log1p(np.arange(point_count + 1) / SMOOTHING).astype(np.float32)
    empty_view_totals = (query_counts * query_logs).sum(axis=0)
    divergences = np.empty((len(rows), view_count, image_count), np.float32)
    for index in range(len(rows)):
        for view in range(view_count):
            words = part_words[rows[index], view]
            totals = empty_view_totals.copy()
            start = 0  # of the current run of equal words
            for stop in range(1, point_count + 1):
                if stop == point_count or words[stop] != words[start]:
                    word = words[start]
                    count = np.float32(stop - start)
                    log = log_by_count[stop - start]
                    for image in range(image_count):
                        totals[image] += count * (log - query_logs[word, image]) - query_counts[word, image] * log
                    start = stop
            divergences[index, view] = totals / np.float32(point_count + SMOOTHING * word_count)
    return divergences
