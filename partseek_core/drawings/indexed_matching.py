"""Scores of an indexed drawing against one model. Each depends on that pair alone, unlike those of `evidence`.

A drawing's row has one *slot* for each candidate view, in place of each of a model's 42 views. Every three consecutive
slots are alternative readings of one view. An unused slot has the weight 0.
"""

import numpy as np

from partseek_core.drawings.evidence import MILLIMETRES_PER_INCH
from partseek_core.rendering.cameras import VIEW_COUNT

SLOTS_PER_VIEW = 3
MAX_VIEWS = VIEW_COUNT // SLOTS_PER_VIEW
MAX_NUMBERS = 64  # the largest are kept

_UNRELATED_COSINE = 0.4
_SIMILARITY_EXPONENT = 3
_BEST_VIEW_WEIGHTS = np.array([4, 2, 1]) / 7
_ALL_VIEWS_WEIGHT = 0.3
_STANDARD_LOG_SCALES = np.log([1 / 20, 1 / 10, 1 / 5, 1 / 4, 1 / 3, 1 / 2, 1, 2, 3, 4, 5, 10, 20])
_SCALE_TOLERANCE = 0.02  # relative
_OTHER_SCALE_FACTOR = 0.77
# An extent is stated exactly, stated roughly (a nominal size, or a length without its ends), or not stated.
_EXACT_PROBABILITY = 0.4
_ROUGH_PROBABILITY = 0.3
_EXACT_DEVIATION = 0.002  # standard deviations of the logarithm
_ROUGH_DEVIATION = 0.08
_EQUAL_EXTENT_TOLERANCE = 0.003  # relative
_MIN_EXTENT = 1e-3  # millimetres; a flat surface has an extent of zero
# The numbers on an unrelated sheet are taken to be log-normal, with a floor for the tails.
_MEDIAN_NUMBER = 15  # millimetres
_NUMBER_DEVIATION = 1.4
_MIN_NUMBER_DENSITY = 0.002
# For each unit: its length and the deviation that rounding causes, in millimetres, and its log prior.
_UNITS = ((1.0, 0.03, 0.0), (MILLIMETRES_PER_INCH, 0.08, -1.0))


def convert_to_similarities(cosines: np.ndarray) -> np.ndarray:
    """Map `cosines` between views to similarities from 0 to 1, in which one good match outweighs several poor ones."""
    return ((cosines - _UNRELATED_COSINE) / (1 - _UNRELATED_COSINE)).clip(0, 1) ** _SIMILARITY_EXPONENT


def score_views(similarities: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return a score (rows,) from 0 to 1, given the `similarities` and the `weights` of the slots (rows, 42).

    It mixes the best three views, which junk cannot lower, with the mean of all views.
    """
    shape = (-1, MAX_VIEWS, SLOTS_PER_VIEW)
    view_scores = np.sort((similarities * weights).astype(float).reshape(shape).max(axis=2), axis=1)[:, ::-1]
    best_scores = (view_scores[:, : len(_BEST_VIEW_WEIGHTS)] * _BEST_VIEW_WEIGHTS).sum(axis=1)
    total_weights = weights.astype(float).reshape(shape).max(axis=2).sum(axis=1)
    mean_scores = view_scores.sum(axis=1) / np.maximum(total_weights, np.finfo(float).tiny)
    return np.asarray(best_scores + _ALL_VIEWS_WEIGHT * (mean_scores - best_scores))


def compute_scale_factors(sheet_spans: np.ndarray, model_spans: np.ndarray) -> np.ndarray:
    """Return a factor for each similarity, which is 1 if the view is drawn at a standard scale such as 2:1.

    The spans are the longer sides of the view on the sheet, 0 if unknown, and on the model, both in millimetres.
    """
    log_scales = np.log(np.maximum(sheet_spans, _MIN_EXTENT) / np.maximum(model_spans, _MIN_EXTENT))
    errors = np.abs(log_scales[..., None] - _STANDARD_LOG_SCALES).min(axis=-1)
    is_standard = np.exp(-np.square(errors / _SCALE_TOLERANCE))
    return np.asarray(_OTHER_SCALE_FACTOR + (1 - _OTHER_SCALE_FACTOR) * is_standard)


def compute_length_evidence(numbers: np.ndarray, extents: np.ndarray) -> np.ndarray:
    """Return the log-likelihood ratio (rows,) that each sheet states the `extents` (3,), which are in millimetres.

    `numbers` (rows, `MAX_NUMBERS`) are padded with zeros. A sheet without any has the evidence 0.
    """
    extents = np.sort(extents.astype(float).clip(min=_MIN_EXTENT))[::-1]
    extents = extents[np.append(True, -np.diff(extents) > _EQUAL_EXTENT_TOLERANCE * extents[1:]), None, None]
    counts = np.count_nonzero(numbers, axis=1)
    prior = _compute_density(np.log(extents[..., 0] / _MEDIAN_NUMBER), _NUMBER_DEVIATION) + _MIN_NUMBER_DENSITY
    log_numbers = np.log(numbers.astype(float), out=np.full(numbers.shape, -np.inf), where=numbers > 0)
    evidence_by_unit = []
    for unit, rounding, log_prior in _UNITS:
        errors = log_numbers + np.log(unit / extents)  # (extents, rows, numbers)
        densities = _EXACT_PROBABILITY * _compute_density(errors, np.maximum(_EXACT_DEVIATION, rounding / extents))
        densities += _ROUGH_PROBABILITY * _compute_density(errors, _ROUGH_DEVIATION)
        ratios = 1 - _EXACT_PROBABILITY - _ROUGH_PROBABILITY + densities.max(axis=2) / counts.clip(min=1) / prior
        evidence_by_unit.append(sum(np.log(ratios), np.full(len(numbers), log_prior)))
    return np.where(counts > 0, np.max(evidence_by_unit, axis=0), 0)


def _compute_density(values: np.ndarray, deviation: np.ndarray | float) -> np.ndarray:
    """Return the normal density without its constant factor, which cancels in a ratio."""
    return np.asarray(np.exp(-0.5 * np.square(values / deviation)) / deviation)
