"""The differences between the holes of two aligned shapes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from partseek_core.geometry import hole_columns as columns
from partseek_core.geometry.face_measures import measure_faces
from partseek_core.geometry.holes import find_holes
from partseek_core.matching.changed_faces import MIN_PARALLEL_COSINE
from partseek_core.matching.comparison import ShapeComparison
from partseek_core.matching.lengths import DIAMETER_SIGN, format_change, format_length
from partseek_core.matching.registration import transform_points
from partseek_core.matching.shape import Shape

_NEIGHBOUR_COUNT = 6
# A hole whose nearest counterpart is further than both of these is reported as removed, and the other as added.
_MAX_MOVE_DIAMETERS = 2
_MAX_MOVE_RADII = 0.3  # RMS radii of the part
_ZONE_MARGIN = 1.35  # the zone of a hole includes its chamfers
_LENGTH_COLUMNS = slice(columns.DIAMETER, columns.IS_THROUGH)


class HoleDifference(NamedTuple):
    """The description of a difference, and the rows of the one or two holes that it concerns."""

    text: str
    holes: tuple[np.ndarray, ...]


def compare_holes(comparison: ShapeComparison) -> list[HoleDifference]:
    """Return the holes that were changed, moved, removed or added, in the coordinates of the second shape."""
    first = _find_shape_holes(comparison.first, comparison.alignment)
    second = _find_shape_holes(comparison.second, np.eye(4))
    tolerance = comparison.tolerance_mm
    pairs = _pair_holes(first, second, _MAX_MOVE_RADII * comparison.second.radius, tolerance)
    differences = [
        HoleDifference(text, (first[index], second[other]))
        for index, other in pairs.items()
        for text in _describe_changes(first[index], second[other], tolerance)
    ]
    removed = np.delete(first, list(pairs), axis=0)
    added = np.delete(second, list(pairs.values()), axis=0)
    differences += [HoleDifference(f"{_name_hole(hole)} removed", (hole,)) for hole in removed]
    differences += [HoleDifference(f"{_name_hole(hole)} added", (hole,)) for hole in added]
    return differences


def is_within_hole(points: np.ndarray, hole: np.ndarray) -> np.ndarray:
    """Return whether each of `points` (k, 3) is in the cylinder around `hole`, its counterbore and its drill point."""
    radius = hole[[columns.DIAMETER, columns.COUNTERBORE_DIAMETER, columns.COUNTERSINK_DIAMETER]].max() / 2
    offsets = points - hole[columns.POSITION]
    heights = offsets @ hole[columns.DIRECTION]
    is_within_depth = (heights > -radius) & (heights < hole[columns.DEPTH] + radius)
    return is_within_depth & ((offsets**2).sum(axis=1) - heights**2 < (_ZONE_MARGIN * radius) ** 2)


def _find_shape_holes(shape: Shape, transform: np.ndarray) -> np.ndarray:
    holes = find_holes(shape.solid, measure_faces(shape.solid.mesh, shape.solid.surfaces))
    holes[:, columns.POSITION] = transform_points(transform @ shape.frame, holes[:, columns.POSITION])
    holes[:, columns.DIRECTION] = holes[:, columns.DIRECTION] @ (transform @ shape.frame_mm)[:3, :3].T
    holes[:, _LENGTH_COLUMNS] *= shape.millimetres_per_unit
    return holes


def _pair_holes(first: np.ndarray, second: np.ndarray, max_move: float, tolerance: float) -> dict[int, int]:
    """Map rows of `first` to rows of `second`: parallel holes on one axis, or of one diameter, the nearest first."""
    from scipy.spatial import KDTree

    if len(first) == 0 or len(second) == 0:
        return {}
    first_centres, second_centres = _compute_centres(first), _compute_centres(second)
    neighbour_count = min(_NEIGHBOUR_COUNT, len(second))
    distances, others = (array.ravel() for array in KDTree(second_centres).query(first_centres, neighbour_count))
    indices = np.repeat(np.arange(len(first)), neighbour_count)
    directions, diameters = first[indices, columns.DIRECTION], first[indices, columns.DIAMETER]
    offsets = second_centres[others] - first_centres[indices]
    lateral_offsets = np.linalg.norm(np.cross(offsets, directions), axis=1)

    is_parallel = np.abs((directions * second[others, columns.DIRECTION]).sum(axis=1)) > MIN_PARALLEL_COSINE
    is_overlapping = distances < (first[indices, columns.DEPTH] + second[others, columns.DEPTH]) / 2 + diameters
    has_same_diameter = np.abs(diameters - second[others, columns.DIAMETER]) <= tolerance
    is_near = distances < np.maximum(_MAX_MOVE_DIAMETERS * diameters, max_move)
    is_pair = is_parallel & ((is_overlapping & (lateral_offsets < diameters / 2)) | (has_same_diameter & is_near))

    pairs: dict[int, int] = {}
    paired_others: set[int] = set()
    costs = distances + np.abs(diameters - second[others, columns.DIAMETER])
    for candidate in np.flatnonzero(is_pair)[np.argsort(costs[is_pair], kind="stable")]:
        index, other = int(indices[candidate]), int(others[candidate])
        if index not in pairs and other not in paired_others:
            pairs[index] = other
            paired_others.add(other)
    return pairs


def _compute_centres(holes: np.ndarray) -> np.ndarray:
    return holes[:, columns.POSITION] + holes[:, columns.DIRECTION] * holes[:, columns.DEPTH, None] / 2


def _name_hole(hole: np.ndarray) -> str:
    return f"hole {DIAMETER_SIGN}{format_length(hole[columns.DIAMETER])}"


def _describe_changes(before: np.ndarray, after: np.ndarray, tolerance: float) -> Iterator[str]:
    is_changed = np.abs(after - before) > tolerance
    name = _name_hole(before)
    if is_changed[columns.DIAMETER]:
        yield f"hole {format_change(before[columns.DIAMETER], after[columns.DIAMETER], DIAMETER_SIGN)}"
    move = np.linalg.norm(np.cross((after - before)[columns.POSITION], before[columns.DIRECTION]))
    if move > tolerance:
        yield f"{name} moved {format_length(float(move))} mm"

    if before[columns.IS_THROUGH] != after[columns.IS_THROUGH]:
        yield f"{name} made {'through' if after[columns.IS_THROUGH] else 'blind'}"
    elif is_changed[columns.DEPTH] and not after[columns.IS_THROUGH]:
        yield f"{name}: depth {format_change(before[columns.DEPTH], after[columns.DEPTH])}"
    for feature, column in (
        ("counterbore", columns.COUNTERBORE_DIAMETER),
        ("countersink", columns.COUNTERSINK_DIAMETER),
    ):
        if is_changed[column] and before[column] and after[column]:
            yield f"{name}: {feature} {format_change(before[column], after[column], DIAMETER_SIGN)}"
        elif is_changed[column]:
            diameter = format_length(before[column] or after[column])
            yield f"{name}: {feature} {DIAMETER_SIGN}{diameter} {'added' if after[column] else 'removed'}"
    depths = before[columns.COUNTERBORE_DEPTH], after[columns.COUNTERBORE_DEPTH]
    if is_changed[columns.COUNTERBORE_DEPTH] and all(depths):
        yield f"{name}: counterbore depth {format_change(*depths)}"
