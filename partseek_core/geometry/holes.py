"""Recognition of the holes in a solid.

A *wall* is a run of coaxial cylindrical faces of one radius. A *bore* is a concave wall that covers most of a circle,
so a fillet or the end of a slot is none. Bores of one radius form one hole unless material separates them, and a larger
bore that adjoins a smaller one is its counterbore.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from partseek_core.geometry.axis_lines import SECTOR_COUNT, find_axis_lines, find_crossings
from partseek_core.geometry.face_measures import FaceMeasures
from partseek_core.geometry.hole_columns import DIAMETER, DIRECTION, HOLE_COLUMN_COUNT, POSITION
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surfaces import RADIUS, SurfaceType

MAX_HOLES = 20_000  # per part; the largest are kept

_MIN_SECTORS = int(0.77 * SECTOR_COUNT)  # more than the three quarters of a corner relief
_RADIUS_TOLERANCE = 2e-3  # relative
_CONTACT_TOLERANCE = 0.01  # in radii: faces whose heights are this close adjoin
_MAX_TAPER = 1.8  # height per unit of radius, of a drill point or a chamfer; 1.73 for a centre drill
_MIN_COUNTERSINK_RATIO = 1.3  # a cone of a smaller diameter, relative to the hole's, is a chamfer
_MAX_BOTTOM_RADIUS = 2  # in radii: a larger face that is clear of the hole's end is another wall of the part


@dataclass
class _Wall:
    radius: float
    low: float  # heights along the line
    high: float
    sectors: int


class _Cone(NamedTuple):
    low: float
    low_radius: float
    high: float
    high_radius: float


class _End(NamedTuple):
    """One end of a hole."""

    height: float
    is_closed: bool
    counterbore_radius: float = 0
    counterbore_depth: float = 0
    countersink_radius: float = 0


def find_holes(solid: Solid, measures: FaceMeasures) -> np.ndarray:
    """Return the holes of `solid` by ascending diameter, as a table with the layout of `hole_columns`."""
    _, types, parameters = solid.surfaces
    is_cylinder = types == SurfaceType.CYLINDER
    if not (is_cylinder & measures.is_reversed).any():
        return np.empty((0, HOLE_COLUMN_COUNT))
    faces = np.flatnonzero(is_cylinder | ((types == SurfaceType.CONE) & measures.is_reversed))
    lines = find_axis_lines(solid, measures, faces)

    concave_walls: defaultdict[int, list[_Wall]] = defaultdict(list)  # by line
    convex_walls: defaultdict[int, list[_Wall]] = defaultdict(list)
    cones: defaultdict[int, list[_Cone]] = defaultdict(list)
    for face, line, profile, sectors in zip(
        faces.tolist(), lines.face_lines.tolist(), lines.profiles.tolist(), lines.sectors.tolist(), strict=True
    ):
        if is_cylinder[face]:
            walls = concave_walls if measures.is_reversed[face] else convex_walls
            walls[line].append(_Wall(float(parameters[face, RADIUS]), profile[0], profile[2], sectors))
        else:
            cones[line].append(_Cone(*profile))
    bores_by_line = {
        line: bores for line, walls in concave_walls.items() if (bores := _find_bores(walls, convex_walls[line]))
    }

    indices = list(bores_by_line)
    radii = np.array([max(bore.radius for bore in bores) for bores in bores_by_line.values()])
    crossings = find_crossings(solid, measures, lines.origins[indices], lines.directions[indices], radii)
    rows = [
        (line, *hole)
        for (line, bores), line_crossings in zip(bores_by_line.items(), crossings, strict=True)
        for hole in _describe_holes(bores, cones[line], line_crossings)
    ]
    values = np.array(rows).reshape(-1, 3 + HOLE_COLUMN_COUNT - DIAMETER)
    hole_lines = values[:, 0].astype(int)
    holes = np.empty((len(values), HOLE_COLUMN_COUNT))
    holes[:, POSITION] = lines.origins[hole_lines] + values[:, 1:2] * lines.directions[hole_lines]
    holes[:, DIRECTION] = values[:, 2:3] * lines.directions[hole_lines]
    holes[:, DIAMETER:] = values[:, 3:]
    return holes[np.argsort(holes[:, DIAMETER], kind="stable")[-MAX_HOLES:]]


def _find_bores(concave_walls: list[_Wall], convex_walls: list[_Wall]) -> list[_Wall]:
    """Return the bores of one line. The outer wall of a ring groove, which surrounds a boss, is none."""
    bosses = _merge_walls(convex_walls)
    return [
        wall
        for wall in _merge_walls(concave_walls)
        if not any(
            boss.radius < wall.radius * (1 - _RADIUS_TOLERANCE)
            and min(boss.high, wall.high) - max(boss.low, wall.low) > (wall.high - wall.low) / 2
            for boss in bosses
        )
    ]


def _merge_walls(walls: list[_Wall]) -> list[_Wall]:
    """Join the `walls` of equal radius that adjoin or overlap, and return those that cover most of a circle."""
    merged: list[_Wall] = []
    for group in _group_by_radius(walls):
        merged.append(replace(group[0]))
        for wall in group[1:]:
            last = merged[-1]
            if wall.low <= last.high + _CONTACT_TOLERANCE * wall.radius:
                last.high = max(last.high, wall.high)
                last.sectors |= wall.sectors
            else:
                merged.append(replace(wall))
    return [wall for wall in merged if wall.sectors.bit_count() >= _MIN_SECTORS]


def _group_by_radius(walls: list[_Wall]) -> list[list[_Wall]]:
    """Return the groups of equal radius in ascending order, each sorted by height."""
    groups: list[list[_Wall]] = []
    for wall in sorted(walls, key=lambda wall: wall.radius):
        if not groups or wall.radius > groups[-1][0].radius * (1 + _RADIUS_TOLERANCE):
            groups.append([])
        groups[-1].append(wall)
    return [sorted(group, key=lambda wall: wall.low) for group in groups]


def _describe_holes(
    bores: list[_Wall], cones: list[_Cone], crossings: list[tuple[float, float]]
) -> Iterator[tuple[float, ...]]:
    """Yield each hole on one line: its entry's height, the sign of its direction, and the columns from `DIAMETER`."""
    heights = sorted(height for height, _ in crossings)
    chambers: defaultdict[int, list[_Wall]] = defaultdict(list)  # bores without material between them
    for bore in bores:
        chambers[bisect(heights, (bore.low + bore.high) / 2)].append(bore)
    for chamber in chambers.values():
        for group in _group_by_radius(chamber):
            own_bores = [bore for bore in group if not any(_is_counterbore(bore, other) for other in chamber)]
            if not own_bores:
                continue
            hole = replace(own_bores[0], high=own_bores[-1].high)
            lower, upper = (_describe_end(hole, sign, chamber, cones, crossings) for sign in (-1, 1))
            if lower.is_closed and upper.is_closed:  # a void
                continue
            entry, far_end = sorted((upper, lower), key=_rank_entry, reverse=True)
            yield (
                entry.height,
                1 if entry is lower else -1,
                2 * hole.radius,
                upper.height - lower.height,
                2 * entry.counterbore_radius,
                entry.counterbore_depth,
                2 * entry.countersink_radius,
                not far_end.is_closed,
            )


def _rank_entry(end: _End) -> tuple[bool, float, float]:
    return not end.is_closed, end.counterbore_radius, end.countersink_radius


def _is_counterbore(bore: _Wall, other: _Wall) -> bool:
    """Return whether `bore` is larger than `other` and adjoins it, directly or across a cone."""
    step = bore.radius - other.radius
    gap = max(bore.low - other.high, other.low - bore.high)
    return step > _RADIUS_TOLERANCE * other.radius and gap <= _MAX_TAPER * step + _CONTACT_TOLERANCE * bore.radius


def _describe_end(
    hole: _Wall, sign: int, chamber: Sequence[_Wall], cones: Sequence[_Cone], crossings: Sequence[tuple[float, float]]
) -> _End:
    """Describe the upper end of `hole` if `sign` is 1, and its lower end if it is -1."""

    def get_end_height(wall: _Wall | _Cone) -> float:
        return wall.high if sign > 0 else wall.low

    # Follow the steps of a counterbore outwards.
    steps = [hole]
    for bore in sorted(chamber, key=lambda bore: sign * get_end_height(bore)):
        if sign * (get_end_height(bore) - get_end_height(steps[-1])) > 0 and _is_counterbore(bore, steps[-1]):
            steps.append(bore)
    last = steps[-1]
    height = get_end_height(last)
    tolerance = _CONTACT_TOLERANCE * last.radius

    for crossing, face_radius in crossings:
        reach = _MAX_TAPER * last.radius if face_radius <= _MAX_BOTTOM_RADIUS * last.radius else 0
        if sign * (crossing - (last.low + last.high) / 2) > 0 and sign * (crossing - height) <= reach + tolerance:
            return _End(height, is_closed=True)

    mouth_radius = 0.0
    for cone in cones:
        inner_radius, outer_radius = (cone.low_radius, cone.high_radius)[::sign]
        inner_height, outer_height = (cone.low, cone.high)[::sign]
        adjoins = abs(inner_radius - last.radius) <= tolerance and sign * (inner_height - height) <= tolerance
        if adjoins and outer_radius > inner_radius and sign * (outer_height - height) > 0:
            height = outer_height
            mouth_radius = outer_radius
    if len(steps) > 1:
        floor = steps[1].low if sign > 0 else steps[1].high
        return _End(height, False, steps[1].radius, abs(height - floor))
    return _End(
        height, False, countersink_radius=mouth_radius if mouth_radius >= _MIN_COUNTERSINK_RATIO * hole.radius else 0
    )
