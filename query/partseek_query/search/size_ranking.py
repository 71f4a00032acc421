"""The preference of a search by model for parts of the model's size."""

from itertools import pairwise

import numpy as np

from partseek_core.matching.signature import compute_measure_distances
from partseek_query.inputs.queries import PartQuery
from partseek_query.search.shards import Candidates, list_addresses
from partseek_query.search.view import SnapshotView

# The ratios of sizes that a wrong unit explains: inches, centimetres or metres read as millimetres, or the reverse.
_UNIT_LOG_RATIOS = np.log([25.4, 10, 1000])
_WRONG_UNIT_DISTANCE = 0.01  # a part of the right size precedes one in a wrong unit
_SIZE_WEIGHT = 0.01  # the largest penalty for another size
_HALF_PENALTY_LOG_RATIO = 0.5
# The views hardly separate the versions of one part, so those are ordered by their measures. A part gains this much for
# each factor of e by which its distance is below `_MAX_VERSION_DISTANCE`.
_VERSION_WEIGHT = 0.3
_MAX_VERSION_DISTANCE = 0.1
_MIN_VERSION_DISTANCE = 0.002  # tessellation explains less
_SCORE_STEP = 2e-6  # between reordered parts; it survives the rounding of the scores


def rerank_by_size(
    view: SnapshotView, query: PartQuery, candidates: Candidates, count: int
) -> tuple[Candidates, set[bytes]]:
    """Reorder the first `count` of `candidates` in favour of those with the size and the measures of `query`.

    A part keeps its score, unless a part with a lower score has overtaken it: then its score is just below that one.
    Also returns the IDs of the parts that have about the size of `query`.
    """
    size_distances, measure_distances = _measure_distances(
        view, query, candidates.shards[:count], candidates.rows[:count]
    )
    version_distances = (size_distances + measure_distances + _MIN_VERSION_DISTANCE).clip(max=_MAX_VERSION_DISTANCE)
    preferences = candidates.scores[:count] + _VERSION_WEIGHT * np.log(_MAX_VERSION_DISTANCE / version_distances)
    preferences -= _SIZE_WEIGHT * size_distances / (size_distances + _HALF_PENALTY_LOG_RATIO)
    order = np.argsort(-preferences, kind="stable")

    scores = candidates.scores.copy()
    for previous, current in pairwise(order):
        if scores[current] > scores[previous] or (scores[current] == scores[previous] and current < previous):
            scores[current] = scores[previous] - _SCORE_STEP
    return candidates._replace(scores=scores), set(candidates.ids[:count][size_distances < _MAX_VERSION_DISTANCE])


def _measure_distances(
    view: SnapshotView, query: PartQuery, shards: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return how far each part is from `query` in size, as a log ratio that forgives a wrong unit, and in shape."""
    record = query.shape_record
    measures = view.shards.read_values(list_addresses(shards, rows), ["radius", "signature"])
    radii = np.array([row["radius"] for row in measures], float)
    signatures = np.array([row["signature"] for row in measures], float).reshape(-1, len(record.signature))

    occurrences = view.catalogue.list_occurrences(shards, rows)
    radii_mm = radii[occurrences.part_indices] * occurrences.millimetres_per_unit
    log_ratios = np.abs(np.log(radii_mm / (record.radius * query.millimetres_per_unit)))
    wrong_unit_distances = np.abs(log_ratios[:, None] - _UNIT_LOG_RATIOS).min(axis=1) + _WRONG_UNIT_DISTANCE
    size_distances = np.full(len(rows), np.finfo(np.float32).max, float)
    np.minimum.at(size_distances, occurrences.part_indices, np.minimum(log_ratios, wrong_unit_distances))
    return size_distances, compute_measure_distances(record.signature, signatures)
