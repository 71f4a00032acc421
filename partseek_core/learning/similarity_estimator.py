"""The set similarities of many parts to a large support set, at a tenth of the cost of `compute_set_similarities`.

A linear regression on a part's pooled views estimates its similarity to every support part. The most similar ones
dominate an exponential kernel, so those are then computed exactly.
"""

from typing import NamedTuple

import numpy as np

from partseek_core.learning.kernels import average_best_cosines
from partseek_core.learning.kmeans import refine_centres, sum_clusters
from partseek_core.utils.vectors import normalise_vectors

MIN_SUPPORT_COUNT = 640  # with fewer support parts, the regression is underdetermined and saves little
_ANCHOR_COUNT = 256
_ANCHOR_SAMPLE_SIZE = 8000  # views
_ANCHOR_ITERATION_COUNT = 3
_REGULARISATION = 0.01
_EXACT_COUNT = 96  # support parts for each part


class SimilarityEstimator(NamedTuple):
    """The field names are the names of the stored array files.

    Attributes:
        anchors: (anchors, width) unit vectors, the centres of clusters of the support's views.
        regression: (anchors + width + 1, support parts) weights of the pooled views.
    """

    anchors: np.ndarray
    regression: np.ndarray

    def estimate_similarities(self, parts: np.ndarray, support: np.ndarray) -> np.ndarray:
        """Return the (n, m) similarities of (n, views, width) `parts` to the (m, views, width) unit `support`."""
        views = normalise_vectors(parts)
        similarities = _pool_views(views, self.anchors) @ self.regression
        nearest = np.argpartition(similarities, -_EXACT_COUNT, axis=1)[:, -_EXACT_COUNT:]
        _, view_count, width = support.shape
        cosines = np.array(
            [support[rows].reshape(-1, width) @ part.T for rows, part in zip(nearest, views, strict=True)]
        )
        cosines = np.ascontiguousarray(cosines.reshape(*nearest.shape, view_count, -1).transpose(0, 2, 3, 1))
        np.put_along_axis(similarities, nearest, average_best_cosines(cosines), axis=1)
        return similarities


def fit_similarity_estimator(support: np.ndarray, similarities: np.ndarray) -> SimilarityEstimator:
    """Fit an estimator to the (m, views, width) `support` and its exact (m, m) `similarities`."""
    views = normalise_vectors(support)
    sample = np.random.default_rng(0).permutation(views.reshape(-1, views.shape[2]))[:_ANCHOR_SAMPLE_SIZE]
    anchors = normalise_vectors(
        refine_centres(sample[:_ANCHOR_COUNT], lambda centres: [sum_clusters(sample, centres)], _ANCHOR_ITERATION_COUNT)
    )
    inputs = _pool_views(views, anchors).astype(float)
    pseudo_inverse = np.linalg.solve(inputs.T @ inputs + _REGULARISATION * np.eye(inputs.shape[1]), inputs.T)
    return SimilarityEstimator(anchors, pseudo_inverse.astype(np.float32) @ similarities)


def _pool_views(views: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """Return for each part the highest cosine of its `views` with each anchor, their mean, and a constant."""
    cosines = (views.reshape(-1, views.shape[2]) @ anchors.T).reshape(*views.shape[:2], -1)
    return np.hstack([cosines.max(axis=1), views.mean(axis=1), np.ones((len(views), 1), np.float32)])
