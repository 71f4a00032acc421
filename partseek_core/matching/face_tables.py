"""A compact table of a part's faces, and the search for an arrangement of faces in such tables.

The search is tolerant enough for any tessellation, so its matches are candidates, which `regions` verifies.
"""

import numba
import numpy as np

from partseek_core.geometry.face_measures import FaceMeasures, measure_faces
from partseek_core.geometry.face_merging import merge_split_faces
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surfaces import MINOR_RADIUS, RADIUS, Surfaces, SurfaceType
from partseek_core.geometry.vector3 import Vector3, compute_dot, compute_length, get_vector, subtract_vectors

MAX_STORED_FACES = 2000  # per part; the largest are kept

# The float32 columns of a face table. Lengths are in the file's unit.
_CENTROID = slice(0, 3)  # relative to the mean of all centroids
_NORMAL = slice(3, 6)  # the mean normal
_KIND = 6  # the `SurfaceType`, negated for a concave face
_SIDE_LENGTH = 7  # the square root of the area
_CURVATURE_RADIUS = 8  # of a cylinder, a sphere or a torus's tube; otherwise 0
_BOUNDING_RADIUS = 9
_COLUMN_COUNT = 10
_LENGTH_COLUMNS = [0, 1, 2, _SIDE_LENGTH, _CURVATURE_RADIUS, _BOUNDING_RADIUS]

_LENGTH_SLACK = 0.04  # relative; the side length of a decagon is 3.3% below that of its circle
_NORMAL_SLACK = 0.05
_MAX_SEARCH_STEPS = 20_000_000  # per part

_kernel = numba.njit(cache=True, nogil=True)


def build_face_table(solid: Solid) -> np.ndarray:
    """Return the table of the largest maximal faces of `solid`, to be stored."""
    merged = merge_split_faces(solid)
    table = tabulate_faces(merged.surfaces, measure_faces(merged.mesh, merged.surfaces))
    return table[np.argsort(-table[:, _SIDE_LENGTH])[:MAX_STORED_FACES]]


def tabulate_faces(surfaces: Surfaces, measures: FaceMeasures) -> np.ndarray:
    """Return a table with one row for each of `surfaces`."""
    _, types, parameters = surfaces
    has_radius = (types == SurfaceType.CYLINDER) | (types == SurfaceType.SPHERE)
    is_concave = measures.is_reversed & (types != SurfaceType.PLANE)
    table = np.empty((len(types), _COLUMN_COUNT), np.float32)
    table[:, _CENTROID] = measures.centroids - measures.centroids.mean(axis=0)
    table[:, _NORMAL] = measures.mean_normals
    table[:, _KIND] = np.where(is_concave, -1, 1) * types
    table[:, _SIDE_LENGTH] = np.sqrt(measures.areas)
    table[:, _CURVATURE_RADIUS] = np.where(has_radius, parameters[:, RADIUS], parameters[:, MINOR_RADIUS])
    table[:, _BOUNDING_RADIUS] = measures.bounding_radii
    return table


def scale_face_table(table: np.ndarray, factor: float) -> np.ndarray:
    """Return `table` with all lengths multiplied by `factor`."""
    scaled = table.copy()
    scaled[:, _LENGTH_COLUMNS] *= factor
    return scaled


def find_candidate_rows(
    tables: np.ndarray, offsets: np.ndarray, rows: np.ndarray, region: np.ndarray, tolerance: float
) -> np.ndarray:
    """Return those of the parts `rows` that may have the faces of the table `region`.

    `tables` holds the concatenated tables of a shard's parts, and `offsets` the start of each.
    """
    return rows[_test_parts(_make_read_only(tables), _make_read_only(offsets), rows, region, tolerance)]


def list_assignments(table: np.ndarray, region: np.ndarray, tolerance: float, max_count: int) -> np.ndarray:
    """Return up to `max_count` ways (n, faces) to assign the rows of `region` to similar rows of `table`."""
    return _search_assignments(_make_read_only(table), region, tolerance, max_count)


def _make_read_only(array: np.ndarray) -> np.ndarray:
    """Give a kernel one signature, whether or not its argument is a memory map."""
    view = array.view()
    view.flags.writeable = False
    return view


@_kernel
def _test_parts(
    tables: np.ndarray, offsets: np.ndarray, rows: np.ndarray, region: np.ndarray, tolerance: float
) -> np.ndarray:
    is_candidate = np.zeros(len(rows), np.bool_)
    for index, row in enumerate(rows):
        table = tables[offsets[row] : offsets[row + 1]]
        is_candidate[index] = len(_search_assignments(table, region, tolerance, np.int64(1))) > 0
    return is_candidate


@_kernel
def _search_assignments(table: np.ndarray, region: np.ndarray, tolerance: float, max_count: int) -> np.ndarray:
    """Search depth first. `current[depth]` is the row of `table` that is being tried for that row of `region`."""
    assignments = np.empty((max_count, len(region)), np.int64)
    current = np.full(len(region), -1)
    count = 0
    depth = 0
    for _ in range(_MAX_SEARCH_STEPS):
        current[depth] += 1
        if current[depth] == len(table):
            current[depth] = -1
            depth -= 1
            if depth < 0:
                break
        elif _is_consistent(table, region, current, depth, tolerance):
            if depth + 1 < len(region):
                depth += 1
                continue
            for face in range(len(region)):
                assignments[count, face] = current[face]
            count += 1
            if count == max_count:
                break
    return assignments[:count]


@numba.njit(cache=True, nogil=True, inline="always")
def _is_consistent(table: np.ndarray, region: np.ndarray, current: np.ndarray, face: int, tolerance: float) -> bool:
    """Return whether the row that `current` assigns to `face` resembles it, and lies alike among the earlier ones."""
    row = current[face]
    radius = region[face, _BOUNDING_RADIUS]
    side_length = region[face, _SIDE_LENGTH]
    is_consistent = (
        table[row, _KIND] == region[face, _KIND]
        and abs(table[row, _CURVATURE_RADIUS] - region[face, _CURVATURE_RADIUS]) <= tolerance
        and abs(table[row, _BOUNDING_RADIUS] - radius) <= _LENGTH_SLACK * radius + 2 * tolerance
        # Moving a face's outline by the tolerance changes its area by at most about this much.
        and abs(table[row, _SIDE_LENGTH] ** 2 - side_length**2)
        <= 2 * _LENGTH_SLACK * side_length**2 + 8 * radius * tolerance
    )
    earlier = 0
    while is_consistent and earlier < face:
        other = current[earlier]
        offset = subtract_vectors(get_vector(table, row), get_vector(table, other))
        expected = subtract_vectors(get_vector(region, face), get_vector(region, earlier))
        slack = _LENGTH_SLACK * (radius + region[earlier, _BOUNDING_RADIUS]) + 2 * tolerance
        normal, expected_normal = _get_normal(table, row), _get_normal(region, face)
        cosine_error = compute_dot(normal, _get_normal(table, other)) - compute_dot(
            expected_normal, _get_normal(region, earlier)
        )
        height_error = compute_dot(normal, offset) - compute_dot(expected_normal, expected)
        is_consistent = (
            other != row
            and abs(compute_length(offset) - compute_length(expected)) <= slack
            and abs(cosine_error) <= 2 * _NORMAL_SLACK
            and abs(height_error) <= slack + _NORMAL_SLACK * compute_length(expected)
        )
        earlier += 1
    return is_consistent


@_kernel
def _get_normal(table: np.ndarray, row: int) -> Vector3:
    return np.float64(table[row, 3]), np.float64(table[row, 4]), np.float64(table[row, 5])
