"""Comparison of an exact model's flats with a mesh whose chord error is larger than they are deep.

A tessellation reproduces planes exactly, so the facet in a flat's position must lie in the flat's plane.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from partseek_core.geometry.surfaces import AXIS, ORIGIN, SurfaceType
from partseek_core.matching.alignment import find_counterexample
from partseek_core.matching.distance import create_point_samples, measure_distances
from partseek_core.matching.envelope import NO_SURFACE
from partseek_core.matching.registration import transform_points
from partseek_core.matching.shape import Shape

_MIN_PARALLEL_COSINE = 0.95
_MAX_ROTATIONS = 16


class _Flat(NamedTuple):
    """A planar face of the exact shape, in the coordinates of the mesh."""

    deviation: float  # from the facet in its position
    face: int  # of that facet
    point: np.ndarray
    normal: np.ndarray


def measure_flat_deviation(first: Shape, second: Shape, transform: np.ndarray, tolerance: float) -> float:
    """Return the largest distance from a flat of the exact shape to its facet, or 0 unless exactly one is exact.

    `transform` is the rigid (4, 4) transform from `first` to `second`.
    """
    if first.solid.is_exact == second.solid.is_exact:
        return 0.0
    if second.solid.is_exact:
        first, second, transform = second, first, np.linalg.inv(transform)
    flat = _find_worst_flat(first, second, transform, tolerance)
    return flat.deviation if flat else 0.0


def align_flats(first: Shape, second: Shape, transform: np.ndarray, tolerance: float) -> np.ndarray | None:
    """Return the congruence `transform`, or a rotation of it, under which the flats match too; else None."""
    if first.solid.is_exact == second.solid.is_exact:
        return transform
    if second.solid.is_exact:
        inverse = align_flats(second, first, np.linalg.inv(transform), tolerance)
        return None if inverse is None else np.linalg.inv(inverse)
    flat = _find_worst_flat(first, second, transform, tolerance)
    if flat is None or flat.deviation <= tolerance:
        return transform
    for rotation in _iter_rotations(flat, second, tolerance):
        rotated = rotation @ transform
        has_flats = measure_flat_deviation(first, second, rotated, tolerance) <= tolerance
        if has_flats and find_counterexample(first, second, rotated, tolerance) is None:
            return rotated
    return None


def _find_worst_flat(exact: Shape, mesh: Shape, transform: np.ndarray, tolerance: float) -> _Flat | None:
    planar = np.flatnonzero(exact.envelope.types[exact.envelope.faces] == SurfaceType.PLANE)
    planar = planar[np.argsort(-exact.triangle_areas[planar])]
    largest = planar[np.unique(exact.envelope.faces[planar], return_index=True)[1]]  # one triangle for each face
    points = transform_points(transform, exact.triangle_centroids[largest])
    normals = exact.envelope.bounds[largest, :3] @ transform[:3, :3].T

    envelope = mesh.envelope
    _, facets = measure_distances(envelope, create_point_samples(points), resolution=tolerance / 100)
    is_parallel = np.abs(np.einsum("ij,ij->i", normals, envelope.bounds[facets, :3])) > _MIN_PARALLEL_COSINE
    is_on_curved_face = is_parallel & (envelope.curved_faces[facets] != NO_SURFACE)
    if not is_on_curved_face.any():
        return None
    offsets = envelope.vertices[envelope.triangles[facets]] - points[:, None]
    deviations = np.where(is_on_curved_face, np.abs(np.einsum("kij,kj->ki", offsets, normals)).max(axis=1), -1)
    worst = deviations.argmax()
    return _Flat(float(deviations[worst]), int(envelope.faces[facets[worst]]), points[worst], normals[worst])


def _iter_rotations(flat: _Flat, mesh: Shape, tolerance: float) -> Iterator[np.ndarray]:
    """Yield the (4, 4) rotations about the axis of the curved face that bring `flat` onto one of its facets."""
    from scipy.spatial.transform import Rotation

    envelope = mesh.envelope
    origin, axis = envelope.parameters[flat.face, ORIGIN], envelope.parameters[flat.face, AXIS]
    facets = np.flatnonzero(envelope.faces == flat.face)
    normals = envelope.bounds[facets, :3]
    offsets = np.einsum("ij,ij->i", mesh.triangle_centroids[facets] - origin, normals)
    flat_offset = (flat.point - origin) @ flat.normal
    errors = np.abs(np.abs(offsets) - abs(flat_offset))
    for index in np.argsort(errors)[: min(np.count_nonzero(errors <= tolerance), _MAX_ROTATIONS)]:
        normal = normals[index] * np.sign(offsets[index] * flat_offset)
        angle = np.arctan2(
            np.cross(flat.normal, normal) @ axis, flat.normal @ normal - (flat.normal @ axis) * (normal @ axis)
        )
        rotation = np.eye(4)
        rotation[:3, :3] = Rotation.from_rotvec(angle * axis).as_matrix()
        rotation[:3, 3] = origin - rotation[:3, :3] @ origin
        yield rotation
