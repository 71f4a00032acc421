"""The list of differences between two compared shapes, in an engineer's terms."""

from collections import Counter

import numpy as np

from partseek_core.geometry.surfaces import AXIS, SurfaceType
from partseek_core.matching.changed_faces import MIN_PARALLEL_COSINE, ChangedFace, find_changed_faces
from partseek_core.matching.comparison import ShapeComparison
from partseek_core.matching.envelope import DECIMATION_ERROR, LATERAL_ERROR
from partseek_core.matching.face_differences import describe_faces
from partseek_core.matching.hole_differences import compare_holes, is_within_hole
from partseek_core.matching.lengths import TIMES, format_change, format_length
from partseek_core.matching.registration import compute_scale, transform_points
from partseek_core.matching.shape import Shape

MAX_DIFFERENCES = 20
_MAX_REGIONS = 5
_MAX_HOLE_DIFFERENCES = 1000  # with more, the other faces are not described
_MAX_PERPENDICULAR_COSINE = 1e-3
_EXTENT_NAMES = ("length", "width", "height")


def describe_differences(comparison: ShapeComparison) -> list[str]:
    """Return the changes from the first shape to the second, with lengths in millimetres. Repeated ones are counted."""
    match comparison.relation:
        case "same":
            return []
        case "mirror":
            return ["mirror image"]
        case "scaled":
            return [f"scaled by {compute_scale(comparison.alignment):.4g}"]
    axes = _select_axes(comparison.second)
    hole_texts, faces = _describe_holes(comparison, find_changed_faces(comparison))
    extent_texts, faces = _describe_extents(comparison, axes, faces)
    face_texts, faces = describe_faces(faces, axes, comparison.second.radius, comparison.tolerance_mm)
    counts = Counter([*extent_texts, *hole_texts, *face_texts])
    texts = [text if count == 1 else f"{text} ({count}{TIMES})" for text, count in counts.items()]
    texts += _describe_regions(comparison, axes, faces)
    if len(texts) > MAX_DIFFERENCES:
        texts[MAX_DIFFERENCES - 1 :] = [f"and {len(texts) - MAX_DIFFERENCES + 1:,} more"]
    return texts or [f"surfaces differ by up to {format_length(comparison.max_deviation_mm)} mm"]


def _select_axes(shape: Shape) -> np.ndarray:
    """Return the rows of a rotation: the direction of the largest analytic patch, and of the largest across it."""
    envelope, landmarks = shape.envelope, shape.landmarks
    types = envelope.types[envelope.faces[landmarks.triangles]]
    directions = landmarks.directions[(types != SurfaceType.FREEFORM) & (types != SurfaceType.SPHERE)]
    if len(directions) == 0:
        return np.eye(3)
    first = directions[0]
    perpendicular = directions[np.abs(directions @ first) < _MAX_PERPENDICULAR_COSINE]
    second = perpendicular[0] if len(perpendicular) else np.eye(3)[np.abs(first).argmin()]
    third = np.cross(first, second) / np.linalg.norm(np.cross(first, second))
    return np.array([first, np.cross(third, first), third])


def _describe_holes(comparison: ShapeComparison, faces: list[ChangedFace]) -> tuple[list[str], list[ChangedFace]]:
    """Return the descriptions of the changed holes, and the faces that belong to none of them."""
    differences = compare_holes(comparison)
    if len(differences) > _MAX_HOLE_DIFFERENCES:
        return [difference.text for difference in differences], []
    centres = np.array([face.centre for face in faces]).reshape(-1, 3)
    texts = []
    described = set()
    for text, holes in differences:
        hole_faces = {
            faces[index]
            for hole in holes
            for index in np.flatnonzero(is_within_hole(centres, hole))
            if is_within_hole(faces[index].points, hole).all()
        }
        # A hole that is recognised in only one of two tessellations has no changed face.
        if hole_faces or len(holes) == 2:
            texts.append(text)
            described |= hole_faces
    return texts, [face for face in faces if face not in described]


def _describe_extents(
    comparison: ShapeComparison, axes: np.ndarray, faces: list[ChangedFace]
) -> tuple[list[str], list[ChangedFace]]:
    """Return the descriptions of the changed extents, and the faces other than the planes that bound those."""
    tolerance = comparison.tolerance_mm
    first_limits, first_errors = _measure_limits(comparison.first, comparison.alignment, axes, tolerance)
    second_limits, second_errors = _measure_limits(comparison.second, np.eye(4), axes, tolerance)
    first_extents, second_extents = np.ptp(first_limits, axis=0), np.ptp(second_limits, axis=0)
    texts = []
    for name, axis in zip(_EXTENT_NAMES, np.argsort(-first_extents), strict=True):
        if abs(second_extents[axis] - first_extents[axis]) <= tolerance + first_errors[axis] + second_errors[axis]:
            continue
        is_across_diameter = any(
            face.surface_type == SurfaceType.CYLINDER
            and np.ptp(face.points @ axes[axis]) >= second_extents[axis] - tolerance
            and abs(face.parameters[AXIS] @ axes[axis]) < _MAX_PERPENDICULAR_COSINE
            for face in faces
            if face.is_added
        )
        if is_across_diameter:  # the change of that diameter is described instead
            continue
        texts.append(f"{name} {format_change(first_extents[axis], second_extents[axis])}")
        faces = [
            face
            for face in faces
            if not _is_end_face(
                face, axes[axis], (second_limits if face.is_added else first_limits)[:, axis], tolerance
            )
        ]
    return texts, faces


def _measure_limits(
    shape: Shape, transform: np.ndarray, axes: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the lowest and highest coordinates (2, 3) of the vertices along `axes`, and the error (3,) of each range.

    A limit is exact where a face lies flat in it.
    """
    envelope = shape.envelope
    coordinates = transform_points(transform, envelope.vertices) @ axes.T
    limits = np.array([coordinates.min(axis=0), coordinates.max(axis=0)])
    errors = np.zeros(3)
    for (_, axis), limit in np.ndenumerate(limits):
        is_at_limit = (np.abs(coordinates[:, axis] - limit) < tolerance / 10)[envelope.triangles]
        if not (is_at_limit.all(axis=1) & (envelope.types[envelope.faces] == SurfaceType.PLANE)).any():
            errors[axis] += envelope.bounds[is_at_limit.any(axis=1)][:, [LATERAL_ERROR, DECIMATION_ERROR]].max(
                initial=0
            )
    return limits, errors


def _is_end_face(face: ChangedFace, axis: np.ndarray, limits: np.ndarray, tolerance: float) -> bool:
    is_across = face.surface_type == SurfaceType.PLANE and abs(face.parameters[AXIS] @ axis) > MIN_PARALLEL_COSINE
    return bool(is_across and np.abs(limits - face.centre @ axis).min() <= tolerance)


def _describe_regions(comparison: ShapeComparison, axes: np.ndarray, faces: list[ChangedFace]) -> list[str]:
    """Describe the groups of `faces` whose boxes touch, by their size and their position in the second part's file."""
    from scipy.sparse.csgraph import connected_components

    if not faces:
        return []
    coordinates = [face.points @ axes.T for face in faces]
    lows = np.array([points.min(axis=0) for points in coordinates])
    highs = np.array([points.max(axis=0) for points in coordinates])
    deviations = np.array([face.deviation for face in faces])
    is_reached = np.ones((len(faces), len(faces)), bool)
    for axis in range(3):
        is_reached &= lows[:, None, axis] <= highs[:, axis] + deviations + comparison.tolerance_mm
    region_count, labels = connected_components(is_reached & is_reached.T, directed=False)
    regions = sorted((labels == label for label in range(region_count)), key=lambda mask: -deviations[mask].max())

    to_file = np.linalg.inv(comparison.second.frame_mm)
    texts = []
    for mask in regions[:_MAX_REGIONS]:
        low, high = lows[mask].min(axis=0), highs[mask].max(axis=0)
        extents = [extent for extent in sorted(high - low, reverse=True) if extent > comparison.tolerance_mm / 2]
        size = f" {TIMES} ".join(map(format_length, extents or [0]))
        centre = transform_points(to_file, (low + high) / 2 @ axes).round(1) + 0.0  # the addition turns -0.0 into 0.0
        position = ", ".join(f"{coordinate:g}" for coordinate in centre)
        texts.append(f"region {size} at ({position}) differs by up to {format_length(deviations[mask].max())} mm")
    if region_count > _MAX_REGIONS:
        texts.append(f"{region_count - _MAX_REGIONS:,} more regions differ")
    return texts
