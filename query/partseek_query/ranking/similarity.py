"""Reduction of the cosines between views to one score per part."""

import numpy as np

SOFT_MINIMUM_TEMPERATURE = 0.3


def compute_soft_maximum(values: np.ndarray, temperature: float) -> np.ndarray:
    """Reduce the last axis by log-mean-exp, so that matches in several views outscore a chance match in one."""
    values = np.ascontiguousarray(values, np.float32)  # fixes the order of summation for any number of rows
    maximum = values.max(axis=-1)
    mean_weight = np.exp((values - maximum[..., None]) / temperature).mean(axis=-1)
    return maximum + temperature * np.log(mean_weight, dtype=float)


def compute_symmetric_similarity(cosines: np.ndarray) -> np.ndarray:
    """Reduce `cosines` (query views, parts, part views) to how well each view of either side is matched by the other.

    The worst-matched views weigh most, and the worse direction counts, so a plain block does not resemble every part.
    """
    part_to_query = -compute_soft_maximum(-cosines.max(axis=0), SOFT_MINIMUM_TEMPERATURE)
    query_to_part = -compute_soft_maximum(-cosines.max(axis=2).T, SOFT_MINIMUM_TEMPERATURE)
    return np.minimum(part_to_query, query_to_part)


def average_over_images(values: np.ndarray) -> np.ndarray:
    """Return the float64 mean over the first axis, summed in an order that is independent of the other axes."""
    return sum(values[1:], values[0].astype(float)) / len(values)
