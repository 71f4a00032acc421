"""The comparison of two solids: a proof that they are the same, mirrored or scaled, or else their deviations."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from partseek_core.geometry.solid import Solid
from partseek_core.matching.alignment import (
    MAX_ATTEMPTS,
    NORMAL_PENALTY,
    PRECISION,
    find_closest_alignment,
    find_congruence,
    find_near_alignment,
    iter_sample_sets,
)
from partseek_core.matching.distance import POSITION, measure_distances
from partseek_core.matching.flats import align_flats, measure_flat_deviation
from partseek_core.matching.registration import compute_scale, transform_points, transform_samples
from partseek_core.matching.shape import Shape
from partseek_core.matching.signature import MIN_SCALE_DIFFERENCE
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM

DuplicateKind = Literal["same", "mirror", "scaled"]
Relation = Literal["same", "mirror", "scaled", "different"]

# The tolerance shrinks in proportion for a part with a smaller RMS radius. Otherwise all models that are drawn in
# metres and read as millimetres would be the same.
SMALL_PART_RADIUS_MM = 2.0
_SPREAD_TOLERANCE = 0.01  # in RMS radii, beyond what the tolerance and the chord errors explain
_SEED_COUNT = 4  # for the search of the largest deviation, in each direction
_SEARCH_STEP_COUNT = 12
_SEARCH_STEP_DECAY = 0.65
_SEARCH_OFFSETS = np.concatenate([np.zeros((1, 3)), np.random.default_rng(0).normal(0, 0.6, (15, 3))])


class Match(NamedTuple):
    """A proven relation, and the (4, 4) transform from the coordinates of one `Shape` to those of the other."""

    kind: DuplicateKind
    transform: np.ndarray


class Deviations(NamedTuple):
    """The distances in millimetres from one shape to the other.

    Attributes:
        vertices: (n,) for each vertex of the shape's solid.
        triangles: (m,) for the centroid of each triangle of the shape's envelope.
        maximum: The largest over the whole surface.
    """

    vertices: np.ndarray
    triangles: np.ndarray
    maximum: float


@dataclass(frozen=True)
class ShapeComparison:
    """The result of a comparison.

    Attributes:
        first: The first shape.
        second: The second shape.
        relation: How they are related. A part that is both mirrored and scaled is `different`.
        alignment: (4, 4) transform from the coordinates of `first` to those of `second`. It includes the reflection
            of a mirror image and the scale of a scaled copy.
        tolerance_mm: The tolerance that was applied.
        first_deviations: From `first` to `second`, after the alignment.
        second_deviations: From `second` to `first`.
    """

    first: Shape
    second: Shape
    relation: Relation
    alignment: np.ndarray
    tolerance_mm: float
    first_deviations: Deviations
    second_deviations: Deviations

    @property
    def max_deviation_mm(self) -> float:
        """The largest distance from either surface to the other."""
        return max(self.first_deviations.maximum, self.second_deviations.maximum)

    @property
    def transform(self) -> np.ndarray:
        """The (4, 4) transform from the coordinates of the first solid to those of the second, in millimetres."""
        return np.linalg.inv(self.second.frame_mm) @ self.alignment @ self.first.frame_mm

    @property
    def is_verified(self) -> bool:
        """Whether both shapes have their full geometry, rather than a preview."""
        return not (self.first.is_preview or self.second.is_preview)


def compare_solids(first: Solid, second: Solid, tolerance_mm: float = DEFAULT_TOLERANCE_MM) -> ShapeComparison:
    """Compare two solids whose coordinates are millimetres. For other units, use `compare_shapes`."""
    return compare_shapes(Shape(first), Shape(second), tolerance_mm)


def compare_shapes(first: Shape, second: Shape, tolerance_mm: float = DEFAULT_TOLERANCE_MM) -> ShapeComparison:
    """Find the relation of two shapes, align them on their unchanged faces, and measure their deviations."""
    return measure_shapes(first, second, match_shapes(first, second, tolerance_mm), tolerance_mm)


def measure_shapes(first: Shape, second: Shape, match: Match | None, tolerance_mm: float) -> ShapeComparison:
    """Return the comparison of two shapes for which `match_shapes` returned `match`."""
    tolerance = _get_effective_tolerance(first, second, tolerance_mm)
    alignment = find_closest_alignment(first, second, tolerance) if match is None else match.transform
    return _measure_alignment(first, second, "different" if match is None else match.kind, alignment, tolerance)


def measure_near_shapes(
    first: Shape, second: Shape, tolerance_mm: float, max_deviation_mm: float
) -> ShapeComparison | None:
    """Return the comparison of two shapes as `different`, or None if no pose brings them within `max_deviation_mm`."""
    tolerance = _get_effective_tolerance(first, second, tolerance_mm)
    alignment = find_near_alignment(first, second, tolerance, max_deviation_mm)
    return None if alignment is None else _measure_alignment(first, second, "different", alignment, tolerance)


def _measure_alignment(
    first: Shape, second: Shape, relation: Relation, alignment: np.ndarray, tolerance: float
) -> ShapeComparison:
    forward, backward = _measure_deviations(first, second, alignment, tolerance)
    if relation == "different" and max(forward.maximum, backward.maximum) <= tolerance:
        flat_deviation = measure_flat_deviation(first, second, alignment, tolerance)
        forward = forward._replace(maximum=max(forward.maximum, flat_deviation))
    return ShapeComparison(first, second, relation, alignment, tolerance, forward, backward)


def match_shapes(
    first: Shape,
    second: Shape,
    tolerance_mm: float = DEFAULT_TOLERANCE_MM,
    kinds: tuple[DuplicateKind, ...] = ("same", "mirror", "scaled"),
    max_attempts: int = MAX_ATTEMPTS,
) -> Match | None:
    """Return the first of `kinds` that can be proven within `tolerance_mm`, or None.

    This measures no deviations, so it rejects a pair far faster than `compare_shapes`. The tolerance of a scaled copy
    applies at the size of the larger part. `max_attempts` limits the alignments that are tried at one size.
    """
    tolerance = _get_effective_tolerance(first, second, tolerance_mm)
    for kind in kinds:
        if kind == "scaled":
            transform = find_scaled_congruence(first, second, tolerance_mm, chirality=1)
        elif _has_equal_spreads(first, second, 1.0, tolerance):
            chirality: Literal[1, -1] = 1 if kind == "same" else -1
            transform = find_congruence(first, second, tolerance, chirality, max_attempts=max_attempts)
            transform = None if transform is None else align_flats(first, second, transform, tolerance)
        else:
            transform = None
        if transform is not None:
            return Match(kind, transform)
    return None


def find_scaled_congruence(
    first: Shape, second: Shape, tolerance_mm: float, chirality: Literal[1, -1]
) -> np.ndarray | None:
    """Return a transform that proves `second` to be a scaled copy of `first` or of its mirror image, or None."""
    scale = second.radius / first.radius
    tolerance = _get_effective_tolerance(first, second, tolerance_mm) * min(scale, 1)
    if abs(np.log(scale)) < MIN_SCALE_DIFFERENCE or not _has_equal_spreads(first, second, scale, tolerance):
        return None
    return find_congruence(first, second, tolerance, chirality, fit_scale=True)


def _get_effective_tolerance(first: Shape, second: Shape, tolerance_mm: float) -> float:
    size_factor = min(max(first.radius, second.radius) / SMALL_PART_RADIUS_MM, 1)
    return max(tolerance_mm * size_factor, first.min_tolerance, second.min_tolerance)


def _has_equal_spreads(first: Shape, second: Shape, scale: float, tolerance: float) -> bool:
    """Return whether the standard deviations along the principal axes permit a match at `scale`."""
    difference = np.abs(np.sort(first.spreads) * scale - np.sort(second.spreads)).max()
    difference -= _SPREAD_TOLERANCE * second.radius + tolerance
    return bool(difference <= 0 or difference <= first.max_chord_error * scale + second.max_chord_error)


def _measure_deviations(
    first: Shape, second: Shape, alignment: np.ndarray, tolerance: float
) -> tuple[Deviations, Deviations]:
    inverse = np.linalg.inv(alignment)
    forward, first_seeds = _measure_samples(first, second, alignment, tolerance)
    backward, second_seeds = _measure_samples(second, first, inverse, tolerance)
    if max(forward.maximum, backward.maximum) <= tolerance:
        return forward, backward
    # A feature of one shape lies over a region of the other that may contain no sample, so the seeds are shared.
    seeds = np.concatenate([first_seeds, transform_points(inverse, second_seeds)])
    step = max(forward.maximum, backward.maximum)
    first_maximum = _search_maximum(first, second, alignment, seeds, step, tolerance)
    second_maximum = _search_maximum(second, first, inverse, transform_points(alignment, seeds), step, tolerance)
    return (
        forward._replace(maximum=max(forward.maximum, first_maximum)),
        backward._replace(maximum=max(backward.maximum, second_maximum)),
    )


def _measure_samples(
    source: Shape, target: Shape, transform: np.ndarray, tolerance: float
) -> tuple[Deviations, np.ndarray]:
    """Return the deviations of the samples of `source`, and the positions (k, 3) of the worst samples."""
    sample_sets = list(iter_sample_sets(source, target, np.linalg.inv(transform), tolerance))
    samples = np.concatenate(sample_sets)
    distances = _measure_moved_samples(samples, target, transform, tolerance)
    _, triangles, vertices, *_ = np.split(distances, np.cumsum([len(sample_set) for sample_set in sample_sets]))
    worst = np.argpartition(distances, -_SEED_COUNT)[-_SEED_COUNT:]
    return Deviations(vertices, triangles, float(distances.max())), samples[worst, POSITION]


def _measure_moved_samples(samples: np.ndarray, target: Shape, transform: np.ndarray, tolerance: float) -> np.ndarray:
    """Return the distances of `samples` from `target`, at the size of the larger shape."""
    magnification = max(1 / compute_scale(transform), 1)
    distances, _ = measure_distances(
        target.envelope,
        transform_samples(transform, samples),
        resolution=PRECISION * tolerance / magnification,
        normal_penalty=NORMAL_PENALTY * tolerance / magnification,
    )
    return distances * magnification


def _search_maximum(
    source: Shape, target: Shape, transform: np.ndarray, seeds: np.ndarray, step: float, tolerance: float
) -> float:
    """Return the largest deviation that a pattern search on `source` reaches from the points `seeds` (k, 3)."""
    maximum = 0.0
    for iteration in range(_SEARCH_STEP_COUNT):
        offsets = (-_SEARCH_STEP_DECAY) ** iteration * step * _SEARCH_OFFSETS
        points = (seeds[:, None] + offsets).reshape(-1, 3)
        samples = source.sample_near_points(points, resolution=0)
        distances = _measure_moved_samples(samples, target, transform, tolerance).reshape(len(seeds), -1)
        seeds = samples[np.arange(len(seeds)) * len(offsets) + distances.argmax(axis=1), POSITION]
        maximum = max(maximum, float(distances.max()))
    return maximum
