"""k-means as map and reduce. The points stay on the workers, which return only sums and counts."""

from collections.abc import Callable, Sequence
from uuid import uuid4

import numpy as np

from partseek_core.learning.kmeans import ClusterSums, refine_centres, sum_clusters
from partseek_indexer.execution.executor import Executor

ITERATION_COUNT = 10

type PointLoader = Callable[[], np.ndarray]  # returns (n, dimensions)

_cached_points: dict[str, np.ndarray] = {}  # on a worker: the subset that it processed last


def run_distributed_kmeans(
    executor: Executor, loaders: Sequence[PointLoader], initial_centres: np.ndarray
) -> tuple[np.ndarray, int]:
    """Return the centres of all points of `loaders`, and the number of machines that took part.

    If a worker dies, another one loads its subset again.
    """
    subsets = [(uuid4().hex, loader) for loader in loaders]
    node_ids: set[str] = set()

    def sum_all_subsets(centres: np.ndarray) -> list[ClusterSums]:
        results = list(executor.run(_sum_subset, [(key, loader, centres) for key, loader in subsets]))
        node_ids.update(result.node_id for result in results)
        return [result.value for result in sorted(results, key=lambda result: result.task_index)]

    return refine_centres(initial_centres, sum_all_subsets, ITERATION_COUNT), len(node_ids)


def _sum_subset(key: str, loader: PointLoader, centres: np.ndarray) -> ClusterSums:
    points = _cached_points.get(key)
    if points is None:
        _cached_points.clear()
        points = _cached_points[key] = loader()
    return sum_clusters(points, centres)
