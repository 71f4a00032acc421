"""Descriptions of changed faces: diameters, fillets, chamfers and moved faces."""

from typing import NamedTuple

import numpy as np

from partseek_core.geometry.surfaces import AXIS, HALF_ANGLE, MINOR_RADIUS, ORIGIN, RADIUS, SurfaceType
from partseek_core.matching.changed_faces import MIN_PARALLEL_COSINE, ChangedFace
from partseek_core.matching.lengths import ARROW, DIAMETER_SIGN, TIMES, format_change, format_length

_MAX_FACES = 400  # with more, the parts are not versions of each other
# The distance of a cylindrical face's centroid from its axis, in radii: 0 for a whole circle and 0.9 for a quarter.
_MAX_DIAMETER_ECCENTRICITY = 0.4
_MIN_FILLET_ECCENTRICITY = 0.75
_MAX_CHAMFER_SIZE = 0.3  # in RMS radii of the part
_MIN_CHAMFER_SLOPE = 0.2
_MAX_MOVED_AREA_RATIO = 1.1


class _Feature(NamedTuple):
    face: ChangedFace
    name: str  # "diameter", "fillet", "radius", "chamfer" or "face"
    sizes: tuple[float, ...] = ()  # a diameter, a radius, or the two legs of a chamfer

    def format_sizes(self) -> str:
        return _PREFIXES.get(self.name, "") + f" {TIMES} ".join(dict.fromkeys(map(format_length, self.sizes)))


_PREFIXES = {"diameter": DIAMETER_SIGN, "fillet": "R", "radius": "R"}


def describe_faces(
    faces: list[ChangedFace], axes: np.ndarray, radius: float, tolerance: float
) -> tuple[list[str], list[ChangedFace]]:
    """Return the descriptions of the `faces` that are recognised, and the other faces.

    `axes` (3, 3) has the part's main directions as its rows, and `radius` is its RMS radius.
    """
    if len(faces) > _MAX_FACES:
        return [], faces
    features = [_recognise_feature(face, axes, radius) for face in faces]
    added = [feature for feature in features if feature.face.is_added]
    removed = [feature for feature in features if not feature.face.is_added]
    candidates = [(before, after) for before in removed for after in added if before.name == after.name]
    candidates.sort(key=lambda pair: ((pair[0].face.centre - pair[1].face.centre) ** 2).sum())
    candidates.sort(key=lambda pair: not _has_same_sizes(pair[0], pair[1], tolerance))

    texts = []
    described: set[ChangedFace] = set()
    for before, after in candidates:
        is_available = described.isdisjoint((before.face, after.face))
        if is_available and (text := _describe_pair(before, after, tolerance)):
            texts.append(text)
            described |= {before.face, after.face}
    for feature in features:
        is_edge_feature = feature.name == "fillet" or (feature.name == "chamfer" and feature.face.is_inscribed)
        if is_edge_feature and feature.face not in described:
            texts.append(f"{feature.name} {feature.format_sizes()} {'added' if feature.face.is_added else 'removed'}")
            described.add(feature.face)
    return texts, [face for face in faces if face not in described]


def _recognise_feature(face: ChangedFace, axes: np.ndarray, part_radius: float) -> _Feature:
    parameters = face.parameters
    legs = np.zeros(2)
    match face.surface_type:
        case SurfaceType.TORUS:
            return _Feature(face, "fillet", (parameters[MINOR_RADIUS],))
        case SurfaceType.CYLINDER:
            radius = parameters[RADIUS]
            eccentricity = _measure_lateral_offset(face.centre - parameters[ORIGIN], parameters[AXIS]) / radius
            if eccentricity < _MAX_DIAMETER_ECCENTRICITY:
                return _Feature(face, "diameter", (2 * radius,))
            return _Feature(face, "fillet" if eccentricity > _MIN_FILLET_ECCENTRICITY else "radius", (radius,))
        case SurfaceType.CONE:
            legs = np.ptp(face.points @ parameters[AXIS]) * np.array([1, abs(np.tan(parameters[HALF_ANGLE]))])
        case SurfaceType.PLANE:
            components = np.abs(axes @ parameters[AXIS])
            if (components > _MIN_CHAMFER_SLOPE).sum() == 2 and components.min() < 1 - MIN_PARALLEL_COSINE:
                legs = np.ptp(face.points @ axes.T, axis=0)[components > _MIN_CHAMFER_SLOPE]
    if _MIN_CHAMFER_SLOPE * legs.max() < legs.min() and legs.max() < _MAX_CHAMFER_SIZE * part_radius:
        return _Feature(face, "chamfer", tuple(sorted(legs)))
    return _Feature(face, "face")


def _describe_pair(before: _Feature, after: _Feature, tolerance: float) -> str | None:
    """Return how one feature became another of the same name, or None if they are unrelated."""
    first, second = before.face, after.face
    axis = first.parameters[AXIS]
    if first.surface_type != second.surface_type or abs(axis @ second.parameters[AXIS]) < MIN_PARALLEL_COSINE:
        return None
    offset = second.centre - first.centre
    distance = float(np.linalg.norm(offset))
    if not _has_same_sizes(before, after, tolerance):
        if before.name == "diameter":
            if _measure_lateral_offset(offset, axis) > before.sizes[0] / 4:
                return None
        elif distance > 2 * max(*before.sizes, *after.sizes):
            return None
        if before.name == "chamfer":
            return f"chamfer {before.format_sizes()} {ARROW} {after.format_sizes()}"
        return f"{before.name} {format_change(before.sizes[0], after.sizes[0], _PREFIXES[before.name])}"

    if max(first.area, second.area) > _MAX_MOVED_AREA_RATIO * min(first.area, second.area) or distance <= tolerance:
        return None
    name = "cylinder" if before.name in ("diameter", "radius") else before.name
    return " ".join(filter(None, [name, before.format_sizes(), f"moved {format_length(distance)} mm"]))


def _has_same_sizes(before: _Feature, after: _Feature, tolerance: float) -> bool:
    return all(abs(first - second) <= tolerance for first, second in zip(before.sizes, after.sizes, strict=True))


def _measure_lateral_offset(offset: np.ndarray, axis: np.ndarray) -> float:
    return float(np.linalg.norm(offset - (offset @ axis) * axis))
