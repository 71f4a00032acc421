"""Evidence that a sheet shows each of several parts, in the natural logarithms of likelihood ratios.

A match counts for more the fewer of the parts share it, and a mismatch counts for nothing. A logo or a date that was
taken for a view or a dimension therefore costs the right part nothing.
"""

from typing import NamedTuple

import numpy as np

from partseek_core.utils.vectors import compute_softmax

MILLIMETRES_PER_INCH = 25.4
# A match that no other part shares has this likelihood ratio, whatever the number of parts.
_UNIQUE_MATCH_RATIO = 300
_VIEW_TEMPERATURE = 0.04
_VIEW_WEIGHT_EXPONENT = 1.5
_EXTENT_WEIGHT = 0.4
_HOLE_WEIGHT = 0.25
_ROUNDED_MATCH_WEIGHT = 0.5  # a nominal size, such as 45 for 44.75
_INCH_WEIGHT = 0.8  # both units are tried, because title blocks often name the wrong one
_EXACT_TOLERANCE = 0.003  # relative
_ROUNDED_TOLERANCE = 0.03
_ABSOLUTE_TOLERANCES = {1.0: 0.03, MILLIMETRES_PER_INCH: 0.13}  # millimetres, by unit; inches have two decimals
_EXTENT_PAIRS = [[0, 1], [0, 2], [1, 2]]  # of the sorted extents: the outline's sides in each face view
_SIDE_TOLERANCE = 0.01  # relative
_MIN_OUTLINE_SIMILARITY = 0.3
_FULL_OUTLINE_SIMILARITY = 0.8
_COMMON_SCALE_WEIGHT = 0.5
_KNOWN_SCALE_WEIGHT = 0.5


class DimensionEvidence(NamedTuple):
    """How the numbers of a sheet match several parts."""

    scores: np.ndarray  # (parts,)
    millimetres_per_unit: np.ndarray  # (parts,): the unit of the numbers that gave the score
    is_extent: np.ndarray  # boolean (parts, numbers)
    is_hole_diameter: np.ndarray  # boolean (parts, numbers)


def compute_view_evidence(similarities: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the evidence (candidates, parts) from the cosines `similarities` of that shape.

    `weights` (candidates,) are those of the candidate views. One that resembles no part counts for little.
    """
    ratios = _UNIQUE_MATCH_RATIO * compute_softmax(similarities / _VIEW_TEMPERATURE)
    confidences = similarities.max(axis=1).clip(min=0) ** 2 * weights**_VIEW_WEIGHT_EXPONENT
    return np.asarray(np.log1p(ratios) * confidences[:, None])


def sum_over_views(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Reduce `values` (candidates, ...) to the sum of the highest in each of their `groups` (candidates,)."""
    return sum((values[groups == group].max(axis=0) for group in np.unique(groups)), np.zeros(values.shape[1:]))


def compute_dimension_evidence(
    numbers: np.ndarray, extents: np.ndarray, hole_diameters: np.ndarray, hole_parts: np.ndarray
) -> DimensionEvidence:
    """Match a sheet's distinct `numbers`, in millimetres or inches, with each part's extents and holes.

    `extents` is (parts, 3). `hole_diameters` (holes,) are distinct within a part, and `hole_parts` holds their parts'
    indices. Both are in millimetres.
    """
    metric, imperial = (
        _match_in_unit(numbers, unit, extents, hole_diameters, hole_parts) for unit in _ABSOLUTE_TOLERANCES
    )
    imperial = imperial._replace(scores=_INCH_WEIGHT * imperial.scores)
    is_imperial = imperial.scores > metric.scores
    return DimensionEvidence(*(np.where(is_imperial, a.T, b.T).T for a, b in zip(imperial, metric, strict=True)))


def match_lengths(
    lengths: np.ndarray, numbers: np.ndarray, millimetres_per_unit: float, tolerance: float = _EXACT_TOLERANCE
) -> np.ndarray:
    """Return a mask (..., numbers) of which `lengths` (...), in millimetres, equal `numbers` in the given unit."""
    values = numbers * millimetres_per_unit
    tolerances = np.maximum(tolerance * values, _ABSOLUTE_TOLERANCES[millimetres_per_unit])
    return np.asarray(np.abs(lengths[..., None] - values) <= tolerances)


def _match_in_unit(
    numbers: np.ndarray, unit: float, extents: np.ndarray, hole_diameters: np.ndarray, hole_parts: np.ndarray
) -> DimensionEvidence:
    is_extent = match_lengths(extents, numbers, unit).any(axis=1)
    is_rounded_extent = match_lengths(extents, numbers, unit, _ROUNDED_TOLERANCE).any(axis=1)
    extent_evidence = np.maximum(
        _weigh_by_rarity(is_extent), _ROUNDED_MATCH_WEIGHT * _weigh_by_rarity(is_rounded_extent)
    )
    extent_scores = np.sort(extent_evidence, axis=1)[:, -3:].sum(axis=1)

    is_hole_diameter = np.zeros_like(is_extent)
    holes, matched_numbers = np.nonzero(match_lengths(hole_diameters, numbers, unit, tolerance=0))
    is_hole_diameter[hole_parts[holes], matched_numbers] = True
    is_hole_diameter &= ~is_extent
    # A part with many sizes of hole has more chance matches.
    size_counts = np.bincount(hole_parts, minlength=len(extents)).clip(min=1)
    hole_scores = _weigh_by_rarity(is_hole_diameter).sum(axis=1) / np.sqrt(size_counts)
    scores = _EXTENT_WEIGHT * extent_scores + _HOLE_WEIGHT * hole_scores
    return DimensionEvidence(scores, np.full(len(extents), unit), is_extent, is_hole_diameter)


def _weigh_by_rarity(is_match: np.ndarray) -> np.ndarray:
    """Return the evidence of each match in the mask `is_match` (parts, numbers)."""
    return np.asarray(is_match * np.log1p(_UNIQUE_MATCH_RATIO / (is_match.sum(axis=0) + 1)))


def compute_scale_evidence(
    similarities: np.ndarray,
    sides: np.ndarray,
    precisions: np.ndarray,
    groups: np.ndarray,
    extents: np.ndarray,
    scales: np.ndarray,
) -> np.ndarray:
    """Return the evidence (parts,) that the candidates of one sheet are face views of each part at one scale.

    Args:
        similarities: (candidates, parts) cosines, multiplied by the candidates' weights.
        sides: (candidates, 2) widths and heights on the sheet.
        precisions: (candidates,) the largest errors of `sides`.
        groups: (candidates,) the view that each candidate shows.
        extents: (parts, 3) in millimetres.
        scales: The likely lengths on the sheet of one millimetre of the part, if any are known.
    """
    short_sides, long_sides = np.sort(sides, axis=1).T[..., None, None]
    short_extents, long_extents = np.moveaxis(np.sort(extents, axis=1)[:, _EXTENT_PAIRS], 2, 0)
    implied_scales = long_sides / np.maximum(long_extents, np.finfo(np.float32).tiny)  # (candidates, parts, faces)
    errors = np.abs(implied_scales * short_extents - short_sides)
    has_same_aspect = errors.min(axis=2) < precisions[:, None] + _SIDE_TOLERANCE * short_sides[..., 0]
    log_scales = np.log(np.take_along_axis(implied_scales, errors.argmin(axis=2)[..., None], axis=2)[..., 0])
    tolerances = _SIDE_TOLERANCE / 2 + precisions[:, None] / long_sides[..., 0]
    support = has_same_aspect * np.interp(similarities, (_MIN_OUTLINE_SIMILARITY, _FULL_OUTLINE_SIMILARITY), (0, 1))

    # Each candidate proposes a scale, which the views that imply the same one support.
    is_same_scale = np.abs(log_scales[:, None] - log_scales) < tolerances[:, None] + tolerances
    total_support = sum_over_views(is_same_scale * support[:, None], groups)
    is_known_scale = (np.abs(log_scales[..., None] - np.log(scales)) < tolerances[..., None]).any(axis=2)
    known_scale_evidence = _KNOWN_SCALE_WEIGHT * np.log1p(_UNIQUE_MATCH_RATIO / max(len(scales), 1) ** 2)
    evidence = _COMMON_SCALE_WEIGHT * (total_support - support) + known_scale_evidence * is_known_scale * support
    return np.asarray((evidence * (support > 0)).max(axis=0))
