import numpy as np

from partseek_core.learning.sampling import sample_balanced


def test_sample_is_bounded_and_balanced_across_all_classes():
    labels = np.minimum(np.random.default_rng(0).zipf(1.3, 1_000_000), 500) - 1
    labels[::7] = -1

    sampled_labels = labels[sample_balanced(labels)]

    assert len(sampled_labels) == 4000
    assert set(np.bincount(sampled_labels)) == {8}
