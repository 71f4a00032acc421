"""k-means as a map step and a reduce step, so that the points can be partitioned across processes."""

from collections.abc import Callable, Iterable

import numpy as np

# The (centres, width) sum and the (centres,) count of the points assigned to each centre.
type ClusterSums = tuple[np.ndarray, np.ndarray]

_CHUNK_POINT_COUNT = 256  # small enough for a chunk's dot products to stay in the CPU cache


def find_nearest_centres(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return, for each of the (n, width) `points`, the index of the nearest of the (k, width) `centres`."""
    # Minimising |point - centre|² is equivalent to maximising point · centre - |centre|² / 2.
    half_squared_norms = np.einsum("ij,ij->i", centres, centres) / 2
    chunks = (points[start : start + _CHUNK_POINT_COUNT] for start in range(0, points.shape[0], _CHUNK_POINT_COUNT))
    return np.concatenate([(chunk @ centres.T - half_squared_norms).argmax(axis=1) for chunk in chunks])


def sum_clusters(points: np.ndarray, centres: np.ndarray) -> ClusterSums:
    """Run the map step: assign one partition's (n, width) `points` to the (k, width) `centres` and sum each cluster."""
    assignments = find_nearest_centres(points, centres)
    counts = np.bincount(assignments, minlength=len(centres))
    cluster_starts = np.cumsum(counts) - counts
    has_points = counts > 0
    sums = np.zeros(centres.shape)
    sums[has_points] = np.add.reduceat(points[assignments.argsort()], cluster_starts[has_points], dtype=float)
    return sums, counts


def refine_centres(
    centres: np.ndarray, sum_partitions: Callable[[np.ndarray], Iterable[ClusterSums]], max_iterations: int
) -> np.ndarray:
    """Return the (k, width) `centres` after up to `max_iterations` of Lloyd's algorithm.

    `sum_partitions(centres)` returns the result of `sum_clusters` for each partition of the points. The centre of an
    empty cluster does not move.
    """
    for _ in range(max_iterations):
        partition_sums, partition_counts = zip(*sum_partitions(centres), strict=True)
        sums = np.sum(partition_sums, axis=0)
        counts = np.sum(partition_counts, axis=0)[:, None]
        new_centres = np.where(counts > 0, sums / np.maximum(counts, 1), centres).astype(np.float32)
        if np.array_equal(new_centres, centres):
            break
        centres = new_centres
    return centres


def fit_kmeans(points: np.ndarray, centre_count: int, max_iterations: int = 4) -> np.ndarray:
    """Return (centre_count, width) centres of the (n, width) `points`, after up to `max_iterations` iterations.

    Initialisation is deterministic: the medoid, then repeatedly the point farthest from those already selected. It
    needs O(n²) memory, so this function suits small inputs.
    """
    gram = points @ points.T
    squared_distances = np.diag(gram)[:, None] + np.diag(gram) - 2 * gram
    initial_indices = [squared_distances.sum(axis=1).argmin()]
    while len(initial_indices) < centre_count:
        initial_indices.append(squared_distances[initial_indices].min(axis=0).argmax())
    return refine_centres(points[initial_indices], lambda centres: [sum_clusters(points, centres)], max_iterations)
