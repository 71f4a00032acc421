import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from partseek_core.learning.kmeans import refine_centres, sum_clusters


@given(seed=st.integers(0, 1000), partition_count=st.integers(1, 5))
def test_partitioned_kmeans_matches_scikit_learn(seed, partition_count):
    points = make_blobs(300, 8, centers=5, cluster_std=4, random_state=seed)[0].astype(np.float32)
    partitions = np.array_split(points, partition_count)
    initial_centres = points[:5]

    centres = refine_centres(
        initial_centres,
        lambda current: [sum_clusters(partition, current) for partition in partitions],
        max_iterations=100,
    )

    expected = KMeans(5, init=initial_centres, n_init=1, tol=0).fit(points).cluster_centers_
    assert centres == pytest.approx(expected, abs=1e-3)


def test_centre_of_empty_cluster_does_not_move():
    points = np.float32([[0], [2]])

    centres = refine_centres(
        np.float32([[0], [100]]), lambda current: [sum_clusters(points, current)], max_iterations=3
    )

    assert centres.tolist() == [[1], [100]]
