import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn.datasets import make_blobs, make_s_curve
from sklearn.manifold import locally_linear_embedding

from partseek_core.learning.manifold import compute_lle, fit_manifold
from partseek_core.utils.vectors import compute_squared_distances


def test_lle_matches_scikit_learn():
    points, _ = make_s_curve(300, random_state=0)

    embeddings = compute_lle(compute_squared_distances(points, points), neighbour_count=12, dimension_count=2)

    expected, _ = locally_linear_embedding(points, n_neighbors=12, n_components=2, reg=1e-2, eigen_solver="dense")
    assert subspace_angles(embeddings, expected).max() < 1e-3


def test_new_points_are_embedded_near_their_cluster():
    points, labels = make_blobs(400, 16, centers=4, cluster_std=2, random_state=0)
    training_points, new_points = np.split(points, [300])
    duplicated_points = np.float32(training_points).repeat(2, axis=0)  # plain LLE degenerates on duplicates

    manifold = fit_manifold(duplicated_points, neighbour_count=10, dimension_count=3)

    nearest_indices = (manifold.embed_points(new_points) @ manifold.embed_points(training_points).T).argmax(axis=1)
    assert (labels[nearest_indices] == labels[300:]).all()


@pytest.mark.parametrize("point_count", [1, 2, 3, 8])
def test_manifold_of_few_points_returns_unit_vectors(point_count):
    points = np.random.default_rng(0).normal(size=(point_count, 16)).astype(np.float32)

    embeddings = fit_manifold(points, neighbour_count=40, dimension_count=50).embed_points(points)

    assert np.linalg.norm(embeddings, axis=1) == pytest.approx(1, abs=1e-4)
