"""The view manifold of Kurita and Ohbuchi (2013).

Locally linear embedding (LLE) maps the training points to a low-dimensional space. A radial basis function (RBF)
network, fitted to that mapping, extends it to any other point.
"""

from typing import NamedTuple

import numpy as np

from partseek_core.utils.vectors import compute_squared_distances, normalise_vectors

_RBF_REGULARISATION = 1e-2
_LLE_REGULARISATION = 1e-2
# Two points are duplicates below a squared distance of relative tolerance * mean squared distance + absolute tolerance.
_DUPLICATE_RELATIVE_TOLERANCE = 1e-4
_DUPLICATE_ABSOLUTE_TOLERANCE = 1e-6


class Manifold(NamedTuple):
    """A Gaussian RBF network. The field names are the names of the stored array files.

    Attributes:
        centres: (centres, features) RBF centres.
        sharpness: The scalar gamma in exp(-gamma * distance²), equal to 1 / (2 * radius²).
        weights: (centres, dimensions) output weights.
    """

    centres: np.ndarray
    sharpness: np.ndarray
    weights: np.ndarray

    def embed_points(self, points: np.ndarray) -> np.ndarray:
        """Map (..., features) `points` to (..., dimensions) unit vectors."""
        squared_distances = compute_squared_distances(points.reshape(-1, points.shape[-1]), self.centres)
        embeddings = _compute_rbf_activations(squared_distances, self.sharpness) @ self.weights
        return normalise_vectors(embeddings).reshape(*points.shape[:-1], -1)


def fit_manifold(points: np.ndarray, neighbour_count: int, dimension_count: int) -> Manifold:
    """Fit LLE with `neighbour_count` neighbours, then the RBF network, on (n, features) `points`.

    The output has `dimension_count` dimensions. If there are too few distinct points, the trailing ones are zero.
    """
    points, squared_distances = _drop_duplicate_points(points)  # LLE degenerates on duplicates
    point_count = len(points)
    if point_count > 2:
        embeddings = compute_lle(squared_distances, min(neighbour_count, point_count - 1), dimension_count)
    else:
        embeddings = np.eye(point_count)
    missing_dimension_count = max(dimension_count - embeddings.shape[1], 0)
    embeddings = np.pad(embeddings, ((0, 0), (0, missing_dimension_count)))[:, :dimension_count]

    # The RBF radius is half the median distance between centres.
    gamma = np.array(2 / max(np.median(squared_distances), 1e-6), np.float32)
    activations = _compute_rbf_activations(squared_distances, gamma)
    weights = np.linalg.solve(activations + _RBF_REGULARISATION * np.eye(point_count), embeddings)
    return Manifold(centres=points, sharpness=gamma, weights=weights.astype(np.float32))


def compute_lle(squared_distances: np.ndarray, neighbour_count: int, dimension_count: int) -> np.ndarray:
    """Return the (n, min(dimension_count, n - 1)) LLE of the points with the given (n, n) `squared_distances`.

    Using only distances makes the cost independent of the number of features.
    """
    from scipy.linalg import eigh

    point_count = len(squared_distances)
    neighbour_indices = np.argsort(squared_distances, axis=1)[:, 1 : neighbour_count + 1]
    residual = np.eye(point_count)  # I - W, where row i of W reconstructs point i from its neighbours
    for point, neighbours in enumerate(neighbour_indices):
        to_neighbours = squared_distances[point, neighbours]
        between_neighbours = squared_distances[np.ix_(neighbours, neighbours)]
        gram = (to_neighbours + to_neighbours[:, None] - between_neighbours) / 2
        regularised_gram = gram + _LLE_REGULARISATION * np.trace(gram) * np.eye(neighbour_count)
        weights = np.linalg.solve(regularised_gram, np.ones(neighbour_count))
        residual[point, neighbours] -= weights / weights.sum()
    # Adding 1 to every entry raises the eigenvalue of the uninformative constant eigenvector from 0 to n.
    last_index = min(dimension_count, point_count - 1) - 1
    _, eigenvectors = eigh(residual.T @ residual + 1, subset_by_index=(0, last_index))
    return eigenvectors * np.sqrt(point_count)


def _drop_duplicate_points(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the points that duplicate no earlier point, and the float64 squared distances between them."""
    squared_distances = compute_squared_distances(points, points)
    tolerance = _DUPLICATE_RELATIVE_TOLERANCE * squared_distances.mean() + _DUPLICATE_ABSOLUTE_TOLERANCE
    is_distinct = ~np.triu(squared_distances < tolerance, 1).any(axis=0)
    return points[is_distinct], squared_distances[is_distinct][:, is_distinct].astype(float)


def _compute_rbf_activations(squared_distances: np.ndarray, gamma: np.ndarray) -> np.ndarray:
    return np.exp(-gamma * squared_distances)
