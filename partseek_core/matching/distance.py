"""Distances from samples of one envelope to another envelope.

A sample is a row of floats, indexed by the column constants below. It stands for the short segment, along its normal,
in which the true surface lies. All lengths are in millimetres.
"""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.surfaces import SurfaceType
from partseek_core.geometry.vector3 import (
    Vector3,
    add_vectors,
    compute_dot,
    compute_length,
    get_triangle,
    get_vector,
    scale_vector,
    subtract_vectors,
)
from partseek_core.matching import envelope as columns
from partseek_core.matching.envelope import NO_SURFACE, TRIANGLES_PER_LEAF, Envelope
from partseek_core.matching.projection import (
    MAX_SAG_FACTOR,
    compute_sag_factor,
    interpolate_about_axis,
    interpolate_corners,
    project_onto_surface,
    project_onto_triangle,
)

POSITION = slice(0, 3)  # the best estimate of the point on the true surface
NORMAL = slice(3, 6)
# The remaining columns are lengths.
CENTRE_OFFSET = 6  # of the segment's centre from the position, along the normal
HALF_LENGTH = 7  # of the segment
LATERAL_ERROR = 8  # how far outside the true face the sample may be
NOISE = 9  # the expected error of the position
WIDTH = 10  # of the sample's triangle; 0 if the normal is unreliable
SAMPLE_WIDTH = 11

_MIN_NORMAL_COSINE = 0.75  # between two triangles that approximate the same surface
_MAX_STACK_SIZE = 128
_NO_TRIANGLES = np.empty(0, np.int64)
_TORUS = int(SurfaceType.TORUS)
_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class Matches(NamedTuple):
    """For each of k samples, the (k,) distance to the envelope and index of the nearest triangle, or -1 if none."""

    distances: np.ndarray
    triangles: np.ndarray


def create_point_samples(points: np.ndarray) -> np.ndarray:
    """Return samples without error or normal at `points` (k, 3)."""
    samples = np.zeros((len(points), SAMPLE_WIDTH))
    samples[:, POSITION] = points
    return samples


@_kernel
def sample_envelope(envelope: Envelope, triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return the sample of each of `triangles` (k,) that is closest to the corresponding row of `points` (k, 3)."""
    bounds = envelope.bounds
    samples = np.empty((len(points), SAMPLE_WIDTH))
    for row, index in enumerate(triangles):
        corners = get_triangle(envelope.vertices, envelope.triangles, index)
        weights = project_onto_triangle(get_vector(points, row), corners)
        point, sag_factor = interpolate_corners(corners, weights), compute_sag_factor(weights)
        normal = get_vector(bounds, index)
        below = sag_factor * bounds[index, columns.ERROR_BELOW] + bounds[index, columns.DECIMATION_ERROR]
        above = sag_factor * bounds[index, columns.ERROR_ABOVE] + bounds[index, columns.DECIMATION_ERROR]
        noise = (above + below) / 2
        height = (above - below) / 3
        face = envelope.curved_faces[index]
        position = add_vectors(point, scale_vector(normal, height))
        if face != NO_SURFACE:
            position = point
            if envelope.types[face] == _TORUS:
                position = interpolate_about_axis(corners, weights, envelope.parameters, face)
            distance, surface_normal = project_onto_surface(position, envelope.types, envelope.parameters, face)
            position = subtract_vectors(position, scale_vector(surface_normal, distance))
            normal = scale_vector(surface_normal, 1.0 if compute_dot(surface_normal, normal) > 0 else -1.0)
            height = compute_dot(subtract_vectors(position, point), normal)
            if envelope.is_exact:
                below, above = -height, height
            else:
                below, above = max(below, -height), max(above, height)
        for axis in range(3):
            samples[row, axis] = position[axis]
            samples[row, 3 + axis] = normal[axis]
        samples[row, CENTRE_OFFSET] = (above - below) / 2 - height
        samples[row, HALF_LENGTH] = (above + below) / 2
        samples[row, LATERAL_ERROR] = sag_factor * bounds[index, columns.LATERAL_ERROR]
        samples[row, LATERAL_ERROR] += bounds[index, columns.CORNER_ERROR]
        samples[row, NOISE] = noise
        samples[row, WIDTH] = bounds[index, columns.WIDTH]
    return samples


def measure_distances(
    envelope: Envelope,
    samples: np.ndarray,
    *,
    resolution: float,
    max_distance: float = 1e12,
    normal_penalty: float = 0.0,
    max_outliers: int = 0,
    start_triangles: np.ndarray = _NO_TRIANGLES,
) -> Matches:
    """Return the distances from `samples` (k, 11) to `envelope`.

    Args:
        envelope: The envelope to search.
        samples: In the coordinates of `envelope`.
        resolution: The search for a sample stops at the first triangle within this distance.
        max_distance: The search radius. A larger distance is reported as this value.
        normal_penalty: The least distance to a triangle that is not roughly parallel to a sample, up to the width of
            the sample's triangle. It tells the wall of a hole in a thin plate from the plate's two sides.
        max_outliers: Truncate the results after this many samples that are further than `resolution`; 0 for no limit.
        start_triangles: (k,) the triangle at which each search starts, such as the sample's match in a similar pose.
    """
    limits = float(resolution), float(max_distance), float(normal_penalty)
    return Matches(*_match_samples(envelope, samples, *limits, max_outliers, start_triangles, 1))


def measure_sample_groups(
    envelope: Envelope, groups: np.ndarray, *, resolution: float, max_distance: float, normal_penalty: float
) -> np.ndarray:
    """Return the (g, k) distances of the samples `groups` (g, k, 11), with parameters as for `measure_distances`.

    After a sample that reaches `max_distance`, the rest of its group get that distance without a search.
    """
    limits = float(resolution), float(max_distance), float(normal_penalty)
    samples = groups.reshape(-1, SAMPLE_WIDTH)
    distances, _ = _match_samples(envelope, samples, *limits, 0, _NO_TRIANGLES, groups.shape[1])
    return distances.reshape(groups.shape[:2])


@_kernel
def _match_samples(
    envelope: Envelope,
    samples: np.ndarray,
    resolution: float,
    max_distance: float,
    normal_penalty: float,
    max_outliers: int,
    start_triangles: np.ndarray,
    group_size: int,
) -> tuple[np.ndarray, np.ndarray]:
    vertices, triangles, bounds, boxes = envelope.vertices, envelope.triangles, envelope.bounds, envelope.boxes
    curved_faces, types, parameters = envelope.curved_faces, envelope.types, envelope.parameters
    distances = np.empty(len(samples))
    nearest_triangles = np.empty(len(samples), np.int64)
    stack = np.empty(_MAX_STACK_SIZE, np.int64)
    first_leaf = len(boxes) // 2
    depth = int(np.log2(first_leaf + 0.5))
    previous_triangle = outlier_count = 0
    for row in range(len(samples)):
        if row % group_size and nearest_triangles[row - 1] < 0:
            distances[row], nearest_triangles[row] = max_distance, -1
            continue
        if len(start_triangles):
            previous_triangle = start_triangles[row]
        sample_normal = samples[row, 3], samples[row, 4], samples[row, 5]
        point = add_vectors(get_vector(samples, row), scale_vector(sample_normal, samples[row, CENTRE_OFFSET]))
        half_length, lateral_error = samples[row, HALF_LENGTH], samples[row, LATERAL_ERROR]
        penalty = min(normal_penalty, samples[row, WIDTH])
        best_distance, best_triangle = max_distance, -1

        # Consecutive samples are usually close, so search outwards from the leaf of the previous match.
        leaf = first_leaf + previous_triangle // TRIANGLES_PER_LEAF
        for level in range(depth):
            stack[level] = (leaf >> (depth - 1 - level)) ^ 1
        stack[depth] = leaf
        stack_size = depth + 1
        while stack_size and best_distance > resolution:
            stack_size -= 1
            node = stack[stack_size]
            if _compute_squared_box_distance(boxes, node, point) > (best_distance + half_length + lateral_error) ** 2:
                continue
            if node < first_leaf:
                left_distance = _compute_squared_box_distance(boxes, 2 * node, point)
                nearer_child = 2 * node + int(_compute_squared_box_distance(boxes, 2 * node + 1, point) < left_distance)
                stack[stack_size] = nearer_child ^ 1  # its sibling
                stack[stack_size + 1] = nearer_child
                stack_size += 2
                continue

            first_triangle = (node - first_leaf) * TRIANGLES_PER_LEAF
            for index in range(first_triangle, min(first_triangle + TRIANGLES_PER_LEAF, len(triangles))):
                normal = get_vector(bounds, index)
                height = compute_dot(subtract_vectors(point, get_vector(vertices, triangles[index, 0])), normal)
                below, above = bounds[index, columns.ERROR_BELOW], bounds[index, columns.ERROR_ABOVE]
                analytic_error = bounds[index, columns.ANALYTIC_ERROR]
                margin = half_length + bounds[index, columns.DECIMATION_ERROR]
                if abs(height) - MAX_SAG_FACTOR * max(below, above) - analytic_error - margin >= best_distance:
                    continue

                # `foot` is the projection of the point onto the face, and `surface_normal` the normal there.
                face = curved_faces[index]
                if face == NO_SURFACE:
                    surface_distance, surface_normal = height, normal
                else:
                    surface_distance, surface_normal = project_onto_surface(point, types, parameters, face)
                is_parallel = abs(compute_dot(surface_normal, sample_normal)) >= _MIN_NORMAL_COSINE
                is_penalised = not is_parallel and (envelope.is_exact or bounds[index, columns.WIDTH] > 0)
                if is_penalised and penalty >= best_distance:
                    continue
                foot = subtract_vectors(point, scale_vector(surface_normal, surface_distance))
                corners = get_triangle(vertices, triangles, index)
                weights = project_onto_triangle(foot, corners)
                sag_factor = compute_sag_factor(weights)
                overhang = subtract_vectors(foot, interpolate_corners(corners, weights))
                foot_height = compute_dot(overhang, normal)
                lateral_gap = compute_length(subtract_vectors(overhang, scale_vector(normal, foot_height)))
                lateral_gap -= sag_factor * bounds[index, columns.LATERAL_ERROR] + lateral_error
                lateral_gap = max(lateral_gap - bounds[index, columns.CORNER_ERROR], abs(foot_height) - analytic_error)

                normal_gap = abs(surface_distance)
                if face == NO_SURFACE or not envelope.is_exact:
                    lowest, highest = min(-sag_factor * below, foot_height), max(sag_factor * above, foot_height)
                    if face == NO_SURFACE or abs(foot_height) <= analytic_error:
                        normal_gap = max(lowest - height, height - highest)
                distance = np.sqrt(max(normal_gap - margin, 0.0) ** 2 + max(lateral_gap, 0.0) ** 2)
                if is_penalised:
                    distance = max(distance, penalty)
                if distance < best_distance:
                    best_distance = distance
                    best_triangle = previous_triangle = index
                    if max_outliers and distance <= resolution:  # a search for outliers needs no nearest triangle
                        break

        distances[row] = best_distance
        nearest_triangles[row] = best_triangle
        if best_distance > resolution:
            outlier_count += 1
            if outlier_count == max_outliers:
                return distances[: row + 1], nearest_triangles[: row + 1]
    return distances, nearest_triangles


@numba.njit(inline="always")
def _compute_squared_box_distance(boxes: np.ndarray, node: int, point: Vector3) -> float:
    x = max(boxes[node, 0] - point[0], point[0] - boxes[node, 3], 0.0)
    y = max(boxes[node, 1] - point[1], point[1] - boxes[node, 4], 0.0)
    z = max(boxes[node, 2] - point[2], point[2] - boxes[node, 5], 0.0)
    return x * x + y * y + z * z
