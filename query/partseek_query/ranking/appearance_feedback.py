"""Relevance feedback for a photo or a description, by Rocchio's method.

The feedback moves the query's appearance vector, so a score remains one cosine. Line scores have another scale, and a
file without geometry has none.
"""

from collections.abc import Sequence

import numpy as np

from partseek_core.utils.vectors import normalise_vectors, quantise_vectors

_UNLIKE_WEIGHT = 0.3  # relative to the unliked part's cosine to the query, which is far lower for a description


def apply_feedback(query: np.ndarray, liked: Sequence[np.ndarray], unliked: Sequence[np.ndarray]) -> np.ndarray:
    """Return the int8 vector `query` (width,), moved towards the `liked` vectors and away from the `unliked` ones."""
    if not liked and not unliked:
        return query
    vector = normalise_vectors(query)
    if liked:
        vector = normalise_vectors(vector + normalise_vectors(np.array(liked)).mean(axis=0))
    if unliked:
        # What an unliked part shares with the query is no reason to penalise another part.
        rejected = normalise_vectors(np.array(unliked))
        cosines = rejected @ vector
        differences = rejected - cosines[:, None] * vector
        vector = vector - _UNLIKE_WEIGHT * (cosines.clip(0)[:, None] * differences).mean(axis=0)
    return quantise_vectors(vector)
