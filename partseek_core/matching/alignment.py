"""The search for a transform between two shapes: one that proves them congruent, or else the closest one.

A transform maps the coordinates of the first `Shape` to those of the second.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from partseek_core.matching.diameters import has_compatible_diameters
from partseek_core.matching.distance import SAMPLE_WIDTH, measure_distances, measure_sample_groups
from partseek_core.matching.hypotheses import Chirality, iter_hypotheses
from partseek_core.matching.registration import (
    compute_scale,
    refine_transform,
    transform_points,
    transform_sample_copies,
    transform_samples,
)
from partseek_core.matching.shape import Shape

PRECISION = 0.05  # of registration and of distances, relative to the tolerance
NORMAL_PENALTY = 2.0  # relative to the tolerance

_MAX_ATTEMPTS_PER_BATCH = 3
MAX_ATTEMPTS = 16  # registrations per chirality
_MAX_OUTLIERS = 16  # a verification stops after finding this many
_MAX_INITIAL_ERROR = 0.08  # in RMS radii; a hypothesis that misplaces a sample by more is discarded
_COUNTEREXAMPLE_WEIGHT = 4.0  # relative to the mean of the other samples
_SCREENING_SAMPLE_COUNT = 16
_MAX_SCREENED_HYPOTHESES = 48
_MAX_REFINED_HYPOTHESES = 5
_MAX_SELECTION_SAMPLES = 1500
_MIN_RESIZED_RATIO = 1.3  # of the spreads along every axis; such shapes share too little surface to be aligned on it
# Nearly identical shapes share their landmarks, so their alignment is among the first hypotheses.
_NEAR_BATCH_COUNT = 2
_MAX_NEAR_REFINED_HYPOTHESES = 2


class Counterexample(NamedTuple):
    """A sample (11,) that does not lie on the other shape, and whether it is a sample of the second shape."""

    sample: np.ndarray
    is_reversed: bool


def find_congruence(
    first: Shape,
    second: Shape,
    tolerance: float,
    chirality: Chirality,
    *,
    fit_scale: bool = False,
    max_attempts: int = MAX_ATTEMPTS,
    normal_penalty: float = NORMAL_PENALTY,
    reuses_matches: bool = True,
) -> np.ndarray | None:
    """Return a transform under which each shape is within `tolerance` of the other, or None if none is found.

    Each failed attempt yields a counterexample, which demotes the other hypotheses that have the same fault.
    `reuses_matches` is as for `refine_transform`.
    """
    if not fit_scale and not has_compatible_diameters(first.envelope, second.envelope, tolerance):
        return None
    scale = second.radius / first.radius if fit_scale else 1.0
    max_error = _MAX_INITIAL_ERROR * second.radius + tolerance
    screening_samples = _select_evenly(first.probes, _SCREENING_SAMPLE_COUNT)
    counterexamples: list[Counterexample] = []
    for hypotheses in iter_hypotheses(first, second, scale, chirality):
        distances = _measure_hypotheses(
            screening_samples, second, hypotheses, tolerance, max_error, can_stop_early=True
        )
        is_viable = distances.max(axis=1) < max_error
        viable, costs = hypotheses[is_viable], np.sqrt(distances[is_viable]).mean(axis=1)
        applied_count = 0
        for _ in range(_MAX_ATTEMPTS_PER_BATCH):
            for counterexample in counterexamples[applied_count:]:
                errors = _measure_counterexample(counterexample, first, second, viable, tolerance, max_error)
                is_viable = errors < max_error
                viable, costs = viable[is_viable], (costs + _COUNTEREXAMPLE_WEIGHT * np.sqrt(errors))[is_viable]
            applied_count = len(counterexamples)
            if len(viable) == 0:
                break
            best = costs.argmin()
            transform = _refine(
                first, second, viable[best], tolerance, fit_scale=fit_scale, reuses_matches=reuses_matches
            )
            failure = find_counterexample(first, second, transform, tolerance, normal_penalty)
            if failure is None:
                return transform
            counterexamples.append(failure)
            if len(counterexamples) == max_attempts:
                return None
            viable, costs = np.delete(viable, best, axis=0), np.delete(costs, best)
    return None


def find_counterexample(
    first: Shape, second: Shape, transform: np.ndarray, tolerance: float, normal_penalty: float = NORMAL_PENALTY
) -> Counterexample | None:
    """Return a sample of either shape that is further than `tolerance` from the other, or None if there is none.

    `tolerance` is a length in the coordinates of `second`, and `normal_penalty` is relative to it.
    """
    inverse = np.linalg.inv(transform)
    forward = iter_sample_sets(first, second, inverse, tolerance)
    backward = iter_sample_sets(second, first, transform, tolerance * compute_scale(inverse))
    for first_samples, second_samples in zip(forward, backward, strict=True):
        for samples, target, matrix, is_reversed in (
            (first_samples, second, transform, False),
            (second_samples, first, inverse, True),
        ):
            limit = tolerance * compute_scale(inverse) if is_reversed else tolerance
            distances, _ = measure_distances(
                target.envelope,
                transform_samples(matrix, samples),
                resolution=limit,
                normal_penalty=normal_penalty * limit,
                max_outliers=_MAX_OUTLIERS,
            )
            if distances.max(initial=0) > limit:
                return Counterexample(samples[distances.argmax()], is_reversed)
    return None


def iter_sample_sets(shape: Shape, other: Shape, from_other: np.ndarray, tolerance: float) -> Iterator[np.ndarray]:
    """Yield all samples of `shape` that a comparison with `other` tests, the smallest set first."""
    yield shape.probes
    yield shape.triangle_samples
    yield shape.vertex_samples
    yield shape.interior_samples
    points = transform_points(from_other, other.find_exterior_points(tolerance / compute_scale(from_other)))
    yield shape.sample_near_points(points, PRECISION * tolerance)


def find_closest_alignment(first: Shape, second: Shape, tolerance: float) -> np.ndarray:
    """Return the rigid transform under which most of the two surfaces coincide.

    If one shape is larger along every axis, return the rotation under which they would coincide at one size.
    """
    smaller, larger = sorted((first, second), key=lambda shape: shape.radius)
    if not (np.sort(larger.spreads) > _MIN_RESIZED_RATIO * np.sort(smaller.spreads)).all():
        return _find_scaled_alignment(first, second, tolerance, 1.0)
    scaled_alignment = _find_scaled_alignment(first, second, tolerance, second.radius / first.radius)
    rotation = np.eye(4)
    rotation[:3, :3] = scaled_alignment[:3, :3] / compute_scale(scaled_alignment)
    return rotation


def _find_scaled_alignment(first: Shape, second: Shape, tolerance: float, scale: float) -> np.ndarray:
    hypotheses = np.concatenate(list(iter_hypotheses(first, second, scale, 1)))
    return _refine_best_hypotheses(first, second, hypotheses, tolerance, _MAX_REFINED_HYPOTHESES)


def find_near_alignment(first: Shape, second: Shape, tolerance: float, max_deviation: float) -> np.ndarray | None:
    """Return the closest alignment of shapes that some transform brings within `max_deviation`, or else None.

    This is several times faster than `find_closest_alignment`, and rejects most other pairs faster still.
    """
    # A small added face, such as a chamfer, is parallel to no face of the other shape.
    coarse_transform = find_congruence(
        first, second, max_deviation, chirality=1, normal_penalty=0, reuses_matches=False
    )
    if coarse_transform is None:
        return None
    hypotheses = np.concatenate(list(islice(iter_hypotheses(first, second, 1.0, 1), _NEAR_BATCH_COUNT)))
    samples = _select_evenly(first.probes, _SCREENING_SAMPLE_COUNT)
    distances = _measure_hypotheses(samples, second, hypotheses, tolerance, 2 * max_deviation, can_stop_early=True)
    hypotheses = np.concatenate([[coarse_transform], hypotheses[distances.max(axis=1) < 2 * max_deviation]])
    return _refine_best_hypotheses(first, second, hypotheses, tolerance, _MAX_NEAR_REFINED_HYPOTHESES)


def _refine_best_hypotheses(
    first: Shape, second: Shape, hypotheses: np.ndarray, tolerance: float, max_count: int
) -> np.ndarray:
    """Refine up to `max_count` of `hypotheses` (k, 4, 4), and return the one with the most coincident surface."""
    max_error = _MAX_INITIAL_ERROR * max(first.radius, second.radius)

    def compute_costs(transforms: np.ndarray, first_samples: np.ndarray, second_samples: np.ndarray) -> np.ndarray:
        forward = _measure_hypotheses(first_samples, second, transforms, tolerance, max_error)
        backward = _measure_hypotheses(second_samples, first, np.linalg.inv(transforms), tolerance, max_error)
        return np.log1p(forward / tolerance).mean(axis=1) + np.log1p(backward / tolerance).mean(axis=1)

    screening_samples = [_select_evenly(shape.probes, _SCREENING_SAMPLE_COUNT) for shape in (first, second)]
    hypotheses = hypotheses[np.argsort(compute_costs(hypotheses, *screening_samples))[:_MAX_SCREENED_HYPOTHESES]]
    hypotheses = hypotheses[np.argsort(compute_costs(hypotheses, first.probes, second.probes), kind="stable")]

    refined: list[np.ndarray] = []
    while len(hypotheses) and len(refined) < max_count:
        refined.append(_refine(first, second, hypotheses[0], tolerance, fit_scale=False))
        displacements = np.abs((hypotheses - hypotheses[0]) * [*[second.radius] * 3, 1]).max(axis=(1, 2))
        hypotheses = hypotheses[displacements > tolerance]
    if len(refined) == 1:
        return refined[0]
    selection_samples = [
        np.concatenate([shape.probes, _select_evenly(shape.triangle_samples, _MAX_SELECTION_SAMPLES)])
        for shape in (first, second)
    ]
    return refined[compute_costs(np.array(refined), *selection_samples).argmin()]


def _refine(
    first: Shape,
    second: Shape,
    transform: np.ndarray,
    tolerance: float,
    *,
    fit_scale: bool,
    reuses_matches: bool = False,
) -> np.ndarray:
    precision = PRECISION * tolerance
    return refine_transform(
        first.probes,
        second.envelope,
        transform,
        radius=second.radius,
        precision=precision,
        fit_scale=fit_scale,
        reuses_matches=reuses_matches,
    )


def _select_evenly(samples: np.ndarray, max_count: int) -> np.ndarray:
    return np.ascontiguousarray(samples[:: -(-len(samples) // max_count)])


def _measure_counterexample(
    counterexample: Counterexample,
    first: Shape,
    second: Shape,
    hypotheses: np.ndarray,
    tolerance: float,
    max_error: float,
) -> np.ndarray:
    """Return the distance of `counterexample` from the other shape under each of `hypotheses` (k, 4, 4)."""
    samples = counterexample.sample[None]
    if not counterexample.is_reversed:
        return _measure_hypotheses(samples, second, hypotheses, tolerance, max_error)[:, 0]
    return _measure_hypotheses(samples, first, np.linalg.inv(hypotheses), tolerance, max_error)[:, 0]


def _measure_hypotheses(
    samples: np.ndarray,
    target: Shape,
    hypotheses: np.ndarray,
    tolerance: float,
    max_error: float,
    *,
    can_stop_early: bool = False,
) -> np.ndarray:
    """Return the (k, s) distances to `target` of `samples` (s, 11) under each of `hypotheses` (k, 4, 4).

    With `can_stop_early`, a row is filled with `max_error` from the first sample that reaches it.
    """
    moved = transform_sample_copies(np.ascontiguousarray(hypotheses), samples)
    groups = moved if can_stop_early else moved.reshape(-1, 1, SAMPLE_WIDTH)
    distances = measure_sample_groups(
        target.envelope, groups, resolution=tolerance / 2, max_distance=max_error, normal_penalty=max_error / 2
    )
    return distances.reshape(moved.shape[:2]).clip(tolerance / 2)
