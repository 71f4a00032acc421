import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from partseek_core.learning.kernels import compute_kernel, compute_set_similarities, compute_spread
from partseek_core.learning.similarity_estimator import MIN_SUPPORT_COUNT, fit_similarity_estimator
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors


@pytest.fixture(scope="module")
def parts():
    """The views of 700 parts, which are variants of 50 shapes."""
    rng = np.random.default_rng(0)
    shapes = rng.normal(size=(50, 4, 16))
    return quantise_vectors(rng.choice(shapes, 700) + 0.4 * rng.normal(size=(700, 4, 16)))


def test_similarities_within_a_set_equal_those_with_its_copy(parts):
    expected = compute_set_similarities(parts, parts.copy())

    np.testing.assert_allclose(compute_set_similarities(parts, parts), expected, atol=1e-5)


def test_estimated_similarities_are_close_and_exact_for_the_nearest_parts(parts):
    support, queries = np.split(parts, [MIN_SUPPORT_COUNT])
    estimator = fit_similarity_estimator(support, compute_set_similarities(support, support))

    estimates = estimator.estimate_similarities(queries, normalise_vectors(support))
    expected = compute_set_similarities(queries, support)
    errors = estimates - expected

    assert np.abs(errors).mean() < 0.03
    assert np.abs(np.take_along_axis(errors, np.argsort(expected)[:, -5:], axis=1)).max() < 1e-5


def test_descriptor_kernel_is_a_radial_basis_function():
    features, support = np.split(np.random.default_rng(0).random((30, 3, 8)), [10])
    gamma = 2 / compute_spread("fourier", support)

    expected = rbf_kernel(np.sqrt(features).reshape(10, -1), np.sqrt(support).reshape(20, -1), gamma=gamma)
    np.testing.assert_allclose(compute_kernel("fourier", features, support), expected, atol=1e-5)


def test_descriptor_kernel_of_identical_parts_is_one():
    support = np.tile(np.random.default_rng(0).random((1, 3, 8)), (50, 1, 1))

    np.testing.assert_allclose(compute_kernel("fourier", support, support), 1, atol=1e-3)
