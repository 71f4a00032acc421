import numpy as np
import pytest

from partseek_core.imaging.sift import SIFT_POINT_COUNT, compute_dense_sift

VERTICAL_BAR = np.pad(np.ones((120, 60), bool), ((4, 4), (34, 34)))


def test_sift_returns_one_unit_descriptor_per_point():
    descriptors = compute_dense_sift(VERTICAL_BAR)

    assert descriptors.shape == (SIFT_POINT_COUNT, 128)
    assert np.linalg.norm(descriptors, axis=1) == pytest.approx(1, abs=1e-4)


def test_sift_of_vertical_bar_peaks_in_horizontal_gradient_bins():
    bin_totals = compute_dense_sift(VERTICAL_BAR).reshape(-1, 8).sum(axis=0)

    assert set(np.argsort(bin_totals)[-2:]) == {0, 4}
