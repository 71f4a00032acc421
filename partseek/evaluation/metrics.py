"""Metrics of one ranking, and confidence intervals for their means over many queries.

In this module, `ranks` holds the ascending 1-based ranks of the relevant files that a search returned, and
`relevant_count` also counts the relevant files that it did not return.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from partseek_query.schemas import Result

RECALL_LEVELS = np.linspace(0.05, 1, 20)
_BOOTSTRAP_SAMPLE_COUNT = 1000
_ROUNDING_TOLERANCE = 1e-9


class Estimate(NamedTuple):
    """A mean over queries, with its 95% bootstrap confidence interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.3f} ({self.low:.2f}-{self.high:.2f})"


def find_relevant_ranks(results: Iterable[Result], relevant_paths: set[str], ignored_paths: set[str]) -> np.ndarray:
    """Return the `ranks` of `relevant_paths`. A result's copies follow it, and `ignored_paths` take up no rank."""
    paths = (path for result in results for path in (result.path, *result.copies) if path not in ignored_paths)
    return np.flatnonzero([path in relevant_paths for path in paths]) + 1


def compute_metrics(ranks: np.ndarray, relevant_count: int) -> dict[str, float]:
    """Return the nearest-neighbour accuracy, hit@10, first tier, second tier, average precision and nDCG."""
    ideal_ranks = np.arange(1, relevant_count + 1)
    return {
        "nn": float(1 in ranks),
        "hit10": float((ranks <= 10).any()),
        "ft": float((ranks <= relevant_count).sum() / relevant_count),
        "st": float((ranks <= 2 * relevant_count).sum() / relevant_count),
        "map": float(_compute_precisions(ranks).sum() / relevant_count),
        "ndcg": _compute_discounted_gain(ranks) / _compute_discounted_gain(ideal_ranks),
    }


def interpolate_precisions(ranks: np.ndarray, relevant_count: int) -> np.ndarray:
    """Return, for each of `RECALL_LEVELS`, the highest precision at that recall or any higher one."""
    precisions = np.pad(_compute_precisions(ranks), (0, relevant_count - len(ranks)))
    interpolated = np.maximum.accumulate(precisions[::-1])[::-1]
    required_counts = np.ceil(RECALL_LEVELS * relevant_count - _ROUNDING_TOLERANCE).astype(int)
    return interpolated[required_counts - 1]


def estimate_mean(values: Sequence[float]) -> Estimate:
    """Return the mean of `values` with a confidence interval. The resampling is seeded."""
    sample_means = np.random.default_rng(0).choice(values, (_BOOTSTRAP_SAMPLE_COUNT, len(values))).mean(axis=1)
    low, high = np.percentile(sample_means, [2.5, 97.5]).tolist()
    return Estimate(float(np.mean(values)), low, high)


def _compute_precisions(ranks: np.ndarray) -> np.ndarray:
    return np.arange(1, len(ranks) + 1) / ranks


def _compute_discounted_gain(ranks: np.ndarray) -> float:
    return float((1 / np.log2(ranks + 1)).sum())
