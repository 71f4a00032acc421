"""Matching of a planar pattern of holes against the holes of parts.

A part has a pattern if some of its holes are parallel, pass through one plane, can be entered from one side of it, and
lie within the tolerance of the pattern after a rotation, a translation and perhaps a reflection. Each hole's diameter,
or that of its counterbore, must be within the tolerance too.
"""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.hole_columns import COUNTERBORE_DIAMETER, DEPTH, DIAMETER, IS_THROUGH
from partseek_core.geometry.vector3 import (
    Vector3,
    compute_dot,
    compute_length,
    compute_perpendiculars,
    get_vector,
    remove_component,
    subtract_vectors,
)

ANY_DIAMETER = 0  # as the diameter of a pattern's hole
MIN_PARALLEL_COSINE = float(np.cos(np.radians(0.25)))

_MAX_LISTED_HOLES = 64  # a part with more has a histogram, since its pairs would dominate the sorted list
_BIN_COUNT = 4096
_MAX_LOOKUP_DISTANCES = 4
_SEARCH_RADIUS = 6  # in tolerances: the furthest that a hole can be from where the two anchor holes predict it
_MINIMAX_ITERATIONS = 30
_EXACT_DEVIATION = 0.01  # in tolerances: no better match is looked for

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class PatternMatches(NamedTuple):
    """The n parts that have a pattern of k holes."""

    rows: np.ndarray  # (n,)
    deviations: np.ndarray  # (n,) the largest error of a position or a diameter


class HoleIndex:
    """The holes of a shard's parts, and the distances between the parallel holes of each part.

    The distances of most parts are in one sorted list. Each part with many holes has a cumulative histogram instead.

    Args:
        holes: The concatenated hole tables of the parts.
        offsets: (parts + 1,) the start of each part in `holes`.
    """

    def __init__(self, holes: np.ndarray, offsets: np.ndarray) -> None:
        # Read-only views give the kernels one signature, whether or not the arrays are memory maps.
        self._holes = holes.view()
        self._offsets = offsets.view()
        self._holes.flags.writeable = self._offsets.flags.writeable = False
        self._hole_counts = np.diff(offsets)
        is_listed = self._hole_counts <= _MAX_LISTED_HOLES
        self._histogram_rows = np.flatnonzero(~is_listed)
        self._histograms, self._bin_widths = _build_histograms(self._holes, self._offsets, self._histogram_rows)
        capacity = (self._hole_counts * (self._hole_counts - 1) // 2)[is_listed].sum()
        distances, rows = _list_pair_distances(self._holes, self._offsets, np.flatnonzero(is_listed), capacity)
        order = np.argsort(distances)
        self._distances = distances[order]
        self._rows = rows[order]

    def find_candidates(self, pattern: np.ndarray, tolerance: float) -> np.ndarray:
        """Return the ascending rows of the parts that have enough pairs of holes at the distances in `pattern`."""
        is_candidate = self._hole_counts >= len(pattern)
        points = pattern[:_MAX_LISTED_HOLES, :2]
        first, second = np.triu_indices(len(points), 1)
        distances = np.linalg.norm(points[first] - points[second], axis=1)
        for _ in range(_MAX_LOOKUP_DISTANCES):
            if not len(distances):
                break
            is_in_range = distances >= distances.max() - tolerance
            margin = 2 * tolerance + np.finfo(np.float32).eps * distances.max()
            bounds = np.array([distances[is_in_range].min() - margin, distances.max() + margin], np.float32)
            is_candidate &= self._count_pairs(bounds) >= is_in_range.sum()
            distances = distances[~is_in_range]
        return np.flatnonzero(is_candidate)

    def match_pattern(self, pattern: np.ndarray, tolerance: float, rows: np.ndarray) -> PatternMatches:
        """Return those of the parts `rows` that have `pattern` (k, 3), whose columns are x, y and the diameter."""
        deviations = _match_parts(self._holes, self._offsets, rows, _order_pattern(pattern), float(tolerance))
        is_match = deviations <= tolerance
        return PatternMatches(rows[is_match], deviations[is_match])

    def _count_pairs(self, bounds: np.ndarray) -> np.ndarray:
        """Return for each part at least the number of its pair distances between the two `bounds`."""
        start, stop = np.searchsorted(self._distances, bounds)
        counts = np.bincount(self._rows[start:stop], minlength=len(self._hole_counts))
        bins = (bounds / self._bin_widths[:, None] + [0, 1]).clip(0, _BIN_COUNT).astype(int)
        counts[self._histogram_rows] = np.diff(np.take_along_axis(self._histograms, bins, axis=1))[:, 0]
        return counts


def _order_pattern(pattern: np.ndarray) -> np.ndarray:
    """Put two holes that are far apart first. They anchor each trial placement."""
    first = np.linalg.norm(pattern[:, :2] - pattern[:, :2].mean(axis=0), axis=1).argmax()
    order = np.argsort(-np.linalg.norm(pattern[:, :2] - pattern[first, :2], axis=1))
    return pattern[[first, *order[order != first]]].astype(np.float64)


@_kernel
def _get_direction(holes: np.ndarray, hole: int) -> Vector3:
    return holes[hole, 3], holes[hole, 4], holes[hole, 5]


@_kernel
def _write_pair_distances(holes: np.ndarray, hole: int, distances: np.ndarray) -> int:
    """Write the distance from `hole` to each earlier one of `holes` that is parallel to it. Return their count."""
    direction = _get_direction(holes, hole)
    count = 0
    for other in range(hole):
        if abs(compute_dot(direction, _get_direction(holes, other))) >= MIN_PARALLEL_COSINE:
            offset = subtract_vectors(get_vector(holes, hole), get_vector(holes, other))
            distances[count] = compute_length(remove_component(offset, direction))
            count += 1
    return count


@_kernel
def _list_pair_distances(
    holes: np.ndarray, offsets: np.ndarray, rows: np.ndarray, capacity: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the distance of each pair of parallel holes in the parts `rows`, and its row."""
    distances = np.empty(capacity, np.float32)
    pair_rows = np.empty(capacity, np.int32)
    count = 0
    for row in rows:
        part = holes[offsets[row] : offsets[row + 1]]
        for hole in range(len(part)):
            for _ in range(_write_pair_distances(part, hole, distances[count:])):
                pair_rows[count] = row
                count += 1
    return distances[:count], pair_rows[:count]


@_kernel
def _build_histograms(holes: np.ndarray, offsets: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return for the parts `rows` the number (n, bins + 1) of pair distances below each bin, and the bins' widths."""
    histograms = np.zeros((len(rows), _BIN_COUNT + 1), np.int32)
    bin_widths = np.empty(len(rows))
    for index, row in enumerate(rows):
        part = holes[offsets[row] : offsets[row + 1]]
        centre = get_vector(part, len(part) // 2)
        radius = 1e-30
        for hole in range(len(part)):
            radius = max(radius, compute_length(subtract_vectors(get_vector(part, hole), centre)))
        bin_widths[index] = 2 * radius / (_BIN_COUNT - 1)
        distances = np.empty(len(part), np.float32)
        for hole in range(len(part)):
            for pair in range(_write_pair_distances(part, hole, distances)):
                histograms[index, int(distances[pair] / bin_widths[index]) + 1] += 1
        for bin_index in range(_BIN_COUNT):
            histograms[index, bin_index + 1] += histograms[index, bin_index]
    return histograms, bin_widths


@_kernel
def _match_parts(
    holes: np.ndarray, offsets: np.ndarray, rows: np.ndarray, pattern: np.ndarray, tolerance: float
) -> np.ndarray:
    """Return the deviation of the best placement of `pattern` on each of the parts `rows`, or infinity."""
    deviations = np.full(len(rows), np.inf)
    for index, row in enumerate(rows):
        part = holes[offsets[row] : offsets[row + 1]]
        is_pending = np.zeros(len(part), np.bool_)
        for hole in range(len(part)):
            for point in range(len(pattern)):
                if _compute_diameter_error(part, hole, pattern[point, 2]) <= tolerance:
                    is_pending[hole] = True
                    break
        members = np.empty(len(part), np.int64)
        for leader in range(len(part)):
            if not is_pending[leader]:
                continue
            direction = _get_direction(part, leader)
            count = 0
            for hole in range(leader, len(part)):
                if is_pending[hole] and abs(compute_dot(direction, _get_direction(part, hole))) >= MIN_PARALLEL_COSINE:
                    is_pending[hole] = False
                    members[count] = hole
                    count += 1
            if count >= len(pattern):
                deviation = _match_parallel_holes(part, members[:count], direction, pattern, tolerance)
                deviations[index] = min(deviations[index], deviation)
    return deviations


@_kernel
def _compute_diameter_error(holes: np.ndarray, hole: int, diameter: float) -> float:
    if diameter == ANY_DIAMETER:
        return 0.0
    error = abs(holes[hole, DIAMETER] - diameter)
    counterbore = holes[hole, COUNTERBORE_DIAMETER]
    return min(error, abs(counterbore - diameter)) if counterbore else error


@_kernel
def _match_parallel_holes(
    holes: np.ndarray, members: np.ndarray, direction: Vector3, pattern: np.ndarray, tolerance: float
) -> float:
    """Return the least deviation of `pattern` on the `members` of `holes`, which are parallel to `direction`."""
    x_axis, y_axis = compute_perpendiculars(direction)
    xs = np.empty(len(members))
    for index, hole in enumerate(members):
        xs[index] = compute_dot(get_vector(holes, hole), x_axis)
    order = np.argsort(xs)
    sorted_holes = np.empty(len(members), np.int64)
    points = np.empty(len(members), np.complex128)  # in the plane, by ascending x
    for index in range(len(members)):
        hole = sorted_holes[index] = members[order[index]]
        points[index] = complex(xs[order[index]], compute_dot(get_vector(holes, hole), y_axis))
    targets = np.empty((2, len(pattern)), np.complex128)  # relative to the first anchor; as given, and mirrored
    for point in range(len(pattern)):
        targets[0, point] = complex(pattern[point, 0] - pattern[0, 0], pattern[point, 1] - pattern[0, 1])
        targets[1, point] = targets[0, point].conjugate()

    best = np.inf
    span = abs(targets[0, min(1, len(pattern) - 1)])
    chosen = np.empty(len(pattern), np.int64)
    for first in range(len(points)):
        first_error = _compute_diameter_error(holes, sorted_holes[first], pattern[0, 2])
        if len(pattern) == 1:
            best = min(best, first_error)
        if len(pattern) == 1 or first_error > tolerance:
            continue
        for second in range(_find_first(points, points[first].real - span - 2 * tolerance), len(points)):
            offset = points[second] - points[first]
            if offset.real > span + 2 * tolerance:
                break
            if second == first or abs(np.sqrt(offset.real**2 + offset.imag**2) - span) > 2 * tolerance:
                continue
            if _compute_diameter_error(holes, sorted_holes[second], pattern[1, 2]) > tolerance:
                continue
            chosen[0], chosen[1] = first, second
            for reflection_index in range(2):
                if not _choose_holes(
                    holes, sorted_holes, points, targets[reflection_index], pattern, tolerance, chosen
                ):
                    continue
                if _has_common_plane(holes, sorted_holes, chosen, direction, tolerance):
                    deviation = _compute_position_error(points, chosen, targets[reflection_index], tolerance)
                    for point in range(len(chosen)):
                        hole = sorted_holes[chosen[point]]
                        deviation = max(deviation, _compute_diameter_error(holes, hole, pattern[point, 2]))
                    best = min(best, deviation)
                    if best <= _EXACT_DEVIATION * tolerance:
                        return best
    return best


@_kernel
def _find_first(points: np.ndarray, x: float) -> int:
    """Return the index of the first of the sorted `points` whose real part is at least `x`."""
    low = 0
    high = len(points)
    while low < high:
        middle = (low + high) // 2
        if points[middle].real < x:
            low = middle + 1
        else:
            high = middle
    return low


@_kernel
def _choose_holes(
    holes: np.ndarray,
    sorted_holes: np.ndarray,
    points: np.ndarray,
    targets: np.ndarray,
    pattern: np.ndarray,
    tolerance: float,
    chosen: np.ndarray,
) -> bool:
    """Given the anchors in `chosen[:2]`, add the nearest hole to each target. Return whether all exist."""
    rotation = (points[chosen[1]] - points[chosen[0]]) * targets[1].conjugate()
    rotation *= 1 / abs(rotation)
    for point in range(2, len(targets)):
        expected = points[chosen[0]] + rotation * targets[point]
        radius = _SEARCH_RADIUS * tolerance
        chosen[point] = -1
        for index in range(_find_first(points, expected.real - radius), len(points)):
            offset = points[index] - expected
            if offset.real > radius:
                break
            if abs(offset.imag) > radius or abs(offset) > radius:
                continue
            # Of coaxial holes, such as those in opposite walls, only one is level with the anchor.
            is_level = _is_level(holes, sorted_holes[chosen[0]], sorted_holes[index], tolerance)
            if is_level and _compute_diameter_error(holes, sorted_holes[index], pattern[point, 2]) <= tolerance:
                chosen[point] = index
                radius = abs(offset)
        if chosen[point] < 0:
            return False
    return True


@_kernel
def _compute_height_range(holes: np.ndarray, hole: int, direction: Vector3) -> tuple[float, float]:
    entry = compute_dot(get_vector(holes, hole), direction)
    end = entry + holes[hole, DEPTH] * compute_dot(_get_direction(holes, hole), direction)
    return min(entry, end), max(entry, end)


@_kernel
def _is_level(holes: np.ndarray, hole: int, other: int, tolerance: float) -> bool:
    direction = _get_direction(holes, hole)
    low, high = _compute_height_range(holes, hole, direction)
    other_low, other_high = _compute_height_range(holes, other, direction)
    return max(low, other_low) <= min(high, other_high) + tolerance


@_kernel
def _has_common_plane(
    holes: np.ndarray, sorted_holes: np.ndarray, chosen: np.ndarray, direction: Vector3, tolerance: float
) -> bool:
    """Return whether the `chosen` holes pass through one plane, and the blind ones are open on the same side."""
    low = -np.inf
    high = np.inf
    blind_side = 0.0
    for index in chosen:
        hole = sorted_holes[index]
        hole_low, hole_high = _compute_height_range(holes, hole, direction)
        low = max(low, hole_low)
        high = min(high, hole_high)
        if not holes[hole, IS_THROUGH]:
            side = compute_dot(_get_direction(holes, hole), direction)
            if side * blind_side < 0:
                return False
            blind_side = side
    return low <= high + tolerance


@_kernel
def _compute_position_error(points: np.ndarray, chosen: np.ndarray, targets: np.ndarray, tolerance: float) -> float:
    """Return the largest distance between the `chosen` points and `targets`, after a rigid alignment.

    The alignment is by least squares. If that is not within `tolerance`, Lawson's reweighting approaches the alignment
    that minimises the largest distance.
    """
    weights = np.ones(len(chosen))
    best = np.inf
    for _ in range(_MINIMAX_ITERATIONS):
        total = 0.0
        centre = target_centre = rotation = 0j
        for point, index in enumerate(chosen):
            total += weights[point]
            centre += weights[point] * points[index]
            target_centre += weights[point] * targets[point]
        centre *= 1 / total
        target_centre *= 1 / total
        for point, index in enumerate(chosen):
            rotation += weights[point] * (points[index] - centre) * (targets[point] - target_centre).conjugate()
        rotation *= 1 / abs(rotation)
        max_error = 0.0
        mean_squared_error = 0.0
        for point, index in enumerate(chosen):
            error = abs(points[index] - centre - rotation * (targets[point] - target_centre))
            max_error = max(max_error, error)
            mean_squared_error += weights[point] / total * error * error
            weights[point] *= error / total
        best = min(best, max_error)
        if best <= tolerance or not mean_squared_error <= tolerance * tolerance:  # no alignment is better than that
            break
    return best
