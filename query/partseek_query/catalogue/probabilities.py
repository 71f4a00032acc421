"""Class probabilities as a caller may see them."""

import numpy as np

MIN_PROBABILITY = 1e-12  # added to every probability, so that no sum of them is zero


def restrict_probabilities(probabilities: np.ndarray, class_mask: np.ndarray) -> np.ndarray:
    """Rescale `probabilities` (..., classes) to sum to 1 over the non-empty `class_mask`, and zero the others.

    A smaller sum would tell the caller that the shape resembles parts that are hidden.
    """
    restricted = np.where(class_mask, probabilities + MIN_PROBABILITY, 0)
    return restricted / restricted.sum(axis=-1, keepdims=True)
