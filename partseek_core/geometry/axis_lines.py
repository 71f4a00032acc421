"""The lines about which a solid's cylinders and cones revolve, and what lies along each line."""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.face_measures import FaceMeasures
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surfaces import AXIS, ORIGIN, RADIUS
from partseek_core.geometry.vector3 import (
    compute_dot,
    compute_length,
    compute_normal,
    compute_perpendiculars,
    get_triangle,
    get_vector,
    remove_component,
    subtract_vectors,
)

SECTOR_COUNT = 64  # around a line

_MIN_COAXIAL_COSINE = float(np.cos(np.radians(0.2)))
_MAX_RELATIVE_OFFSET = 0.005  # between coaxial faces, in radii
_SORT_DIRECTION = np.array([0.4812, 0.5637, 0.6713])  # no common pattern of holes is perpendicular to it
_SORT_WINDOW = 2e-3  # of the solid's size: the error in the position of a line that is recovered from a short face
_BARYCENTRIC_MARGIN = 1e-4  # a line through a vertex must not slip between its triangles
_MAX_CLOSURE_RADIUS = 2  # in radii of a line's largest face
_MAX_INTERSECTION_TESTS = 20_000_000  # above it, only faces small enough to be the bottom of a hole are tested

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class AxisLines(NamedTuple):
    """The k distinct axes of n faces. A height is a coordinate along a line, from its origin."""

    origins: np.ndarray  # (k, 3)
    directions: np.ndarray  # (k, 3) unit vectors
    face_lines: np.ndarray  # (n,) the line of each face
    # (n, 4) each face's lowest height, its radius there, its highest height, and its radius there
    profiles: np.ndarray
    sectors: np.ndarray  # (n,) uint64 with a bit for each sector around the line that the face covers


def find_axis_lines(solid: Solid, measures: FaceMeasures, faces: np.ndarray) -> AxisLines:
    """Group the cylinders and cones with the indices `faces` by their axes. The largest face defines each line."""
    parameters = solid.surfaces.parameters[faces]
    directions = np.ascontiguousarray(parameters[:, AXIS])
    centres = _project_onto_lines(measures.centroids[faces], parameters[:, ORIGIN], directions)
    keys = _project_onto_lines(centres.mean(axis=0), centres, directions) @ _SORT_DIRECTION
    order = np.argsort(keys)
    window = _SORT_WINDOW * (np.ptp(centres, axis=0).max() + measures.bounding_radii[faces].max())
    ranges = np.searchsorted(keys[order], keys[:, None] + [-window, window])
    radii = np.minimum(np.abs(parameters[:, RADIUS]), 2 * measures.bounding_radii[faces])
    face_lines, leaders = _group_coaxial_faces(
        centres, directions, radii, np.argsort(-measures.areas[faces]), order, ranges
    )

    rows = np.full(len(measures.areas), -1)
    rows[faces] = np.arange(len(faces))
    origins = centres[leaders]
    directions = directions[leaders]
    profiles, sectors = _measure_profiles(
        *solid.mesh, solid.surfaces.triangle_faces, rows, origins[face_lines], directions[face_lines]
    )
    return AxisLines(origins, directions, face_lines, profiles, sectors)


def find_crossings(
    solid: Solid, measures: FaceMeasures, origins: np.ndarray, directions: np.ndarray, radii: np.ndarray
) -> list[list[tuple[float, float]]]:
    """Return for each line the height at which it crosses each face, and the bounding radius of that face.

    `radii` holds the radius of the largest cylinder around each line.
    """
    triangle_faces = solid.surfaces.triangle_faces
    is_exhaustive = len(origins) * len(triangle_faces) <= _MAX_INTERSECTION_TESTS
    max_radii = np.full(len(radii), np.inf) if is_exhaustive else _MAX_CLOSURE_RADIUS * radii
    triangles = np.argsort(triangle_faces, kind="stable")
    starts = np.cumulative_sum(np.bincount(triangle_faces), include_initial=True)
    crossings: list[list[tuple[float, float]]] = [[] for _ in origins]
    for line, height, face_radius in _intersect_lines(
        *solid.mesh, triangles, starts, measures.centroids, measures.bounding_radii, origins, directions, max_radii
    ):
        crossings[line].append((height, face_radius))
    return crossings


def _project_onto_lines(points: np.ndarray, origins: np.ndarray, directions: np.ndarray) -> np.ndarray:
    return origins + np.vecdot(points - origins, directions)[:, None] * directions


@_kernel
def _group_coaxial_faces(
    centres: np.ndarray,
    directions: np.ndarray,
    radii: np.ndarray,
    seeds: np.ndarray,
    order: np.ndarray,
    ranges: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the group of each face, and the first face of each group. Candidates are `ranges` of `order`."""
    groups = np.full(len(centres), -1)
    leaders = np.empty(len(centres), np.int64)
    count = 0
    for seed in seeds:
        if groups[seed] >= 0:
            continue
        groups[seed] = count
        direction = get_vector(directions, seed)
        for other in order[ranges[seed, 0] : ranges[seed, 1]]:
            if groups[other] < 0 and abs(compute_dot(direction, get_vector(directions, other))) >= _MIN_COAXIAL_COSINE:
                offset = subtract_vectors(get_vector(centres, other), get_vector(centres, seed))
                if compute_length(remove_component(offset, direction)) <= _MAX_RELATIVE_OFFSET * max(
                    radii[seed], radii[other]
                ):
                    groups[other] = count
        leaders[count] = seed
        count += 1
    return groups, leaders[:count]


@_kernel
def _measure_profiles(
    vertices: np.ndarray,
    corners: np.ndarray,
    triangle_faces: np.ndarray,
    face_rows: np.ndarray,
    origins: np.ndarray,
    directions: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    profiles = np.zeros((len(origins), 4))
    for row in range(len(origins)):
        profiles[row, 0] = np.inf
        profiles[row, 2] = -np.inf
    sectors = np.zeros(len(origins), np.uint64)
    for triangle, face in enumerate(triangle_faces):
        row = face_rows[face]
        if row < 0:
            continue
        direction = get_vector(directions, row)
        first, second = compute_perpendiculars(direction)
        low = high = reference = np.nan  # angles, in sectors
        for point in get_triangle(vertices, corners, triangle):
            offset = subtract_vectors(point, get_vector(origins, row))
            x, y, height = compute_dot(offset, first), compute_dot(offset, second), compute_dot(offset, direction)
            if height < profiles[row, 0]:
                profiles[row, 0], profiles[row, 1] = height, np.hypot(x, y)
            if height > profiles[row, 2]:
                profiles[row, 2], profiles[row, 3] = height, np.hypot(x, y)
            angle = np.arctan2(y, x) / (2 * np.pi) * SECTOR_COUNT
            if np.isnan(reference):
                low = high = reference = angle
            angle -= SECTOR_COUNT * np.rint((angle - reference) / SECTOR_COUNT)
            low = min(low, angle)
            high = max(high, angle)
        for sector in range(int(np.ceil(low - 0.5)), int(np.floor(high - 0.5)) + 1):
            sectors[row] |= np.uint64(1) << np.uint64(sector % SECTOR_COUNT)
    return profiles, sectors


@_kernel
def _intersect_lines(
    vertices: np.ndarray,
    corners: np.ndarray,
    triangles: np.ndarray,
    starts: np.ndarray,
    centroids: np.ndarray,
    bounding_radii: np.ndarray,
    origins: np.ndarray,
    directions: np.ndarray,
    max_radii: np.ndarray,
) -> list[tuple[int, float, float]]:
    crossings = []
    for line in range(len(origins)):
        origin = get_vector(origins, line)
        direction = get_vector(directions, line)
        for face, radius in enumerate(bounding_radii):
            offset = remove_component(subtract_vectors(get_vector(centroids, face), origin), direction)
            if radius > max_radii[line] or compute_dot(offset, offset) > radius * radius:
                continue
            for position in range(starts[face], starts[face + 1]):
                a, b, c = get_triangle(vertices, corners, triangles[position])
                normal = compute_normal(a, b, c)
                projected_area = compute_dot(normal, direction)
                is_inside = projected_area != 0
                for start, end in ((a, b), (b, c), (c, a)):
                    weight = compute_dot(compute_normal(start, end, origin), direction) / projected_area
                    is_inside = is_inside and weight >= -_BARYCENTRIC_MARGIN
                if is_inside:
                    crossings.append((line, compute_dot(subtract_vectors(a, origin), normal) / projected_area, radius))
    return crossings
