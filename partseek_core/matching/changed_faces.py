"""The faces of two compared shapes that the other shape lacks."""

from dataclasses import dataclass

import numpy as np

from partseek_core.geometry.surfaces import Surfaces, SurfaceType
from partseek_core.matching.comparison import Deviations, ShapeComparison
from partseek_core.matching.registration import transform_points
from partseek_core.matching.shape import Shape

MIN_PARALLEL_COSINE = 0.9995  # between the axes or normals of corresponding faces
_MIN_CHANGED_FRACTION = 0.5  # of the area of an analytic face; with less, the face is only trimmed differently
_MAX_FACES = 2000  # per shape; those with the largest deviations are kept


@dataclass(frozen=True, eq=False)
class ChangedFace:
    """A patch, or the changed part of a freeform patch, in the coordinates of the second shape.

    Attributes:
        is_added: Whether it belongs to the second shape.
        surface_type: The type of its surface.
        parameters: (9,) as in `Surfaces`.
        points: (k, 3) its vertices.
        centre: (3,) its centroid.
        area: In square millimetres.
        deviation: Its largest distance from the other shape.
        is_inscribed: Whether all its vertices lie on the other shape, as those of a chamfer do.
    """

    is_added: bool
    surface_type: SurfaceType
    parameters: np.ndarray
    points: np.ndarray
    centre: np.ndarray
    area: float
    deviation: float
    is_inscribed: bool


def find_changed_triangles(shape: Shape, deviations: Deviations, tolerance: float) -> np.ndarray:
    """Return a mask of the triangles of the envelope that belong to changed faces.

    The face around a new hole is not among them, although some of its triangles span the hole.
    """
    patches = shape.landmarks.triangle_patches
    is_deviating = deviations.triangles > tolerance
    deviating_areas = np.bincount(patches, np.where(is_deviating, shape.triangle_areas, 0))
    is_changed_patch = deviating_areas > _MIN_CHANGED_FRACTION * np.bincount(patches, shape.triangle_areas)
    is_freeform = shape.envelope.types[shape.envelope.faces] == SurfaceType.FREEFORM
    return np.where(is_freeform, is_deviating, is_changed_patch[patches])


def measure_changed_fraction(comparison: ShapeComparison) -> float:
    """Return the fraction of the area of both shapes that is further than the tolerance from the other shape."""
    areas = np.concatenate([comparison.first.triangle_areas, comparison.second.triangle_areas])
    deviations = np.concatenate([comparison.first_deviations.triangles, comparison.second_deviations.triangles])
    return float(areas[deviations > comparison.tolerance_mm].sum() / areas.sum())


def find_changed_faces(comparison: ShapeComparison) -> list[ChangedFace]:
    """Return the changed faces of the first shape, then those of the second."""
    tolerance = comparison.tolerance_mm
    return [
        *_list_faces(comparison.first, comparison.first_deviations, comparison.alignment, tolerance, is_added=False),
        *_list_faces(comparison.second, comparison.second_deviations, np.eye(4), tolerance, is_added=True),
    ]


def _list_faces(
    shape: Shape, deviations: Deviations, transform: np.ndarray, tolerance: float, *, is_added: bool
) -> list[ChangedFace]:
    envelope = shape.envelope
    changed = np.flatnonzero(find_changed_triangles(shape, deviations, tolerance))
    if len(changed) == 0:
        return []
    patches = shape.landmarks.triangle_patches[changed]
    groups = np.split(changed[np.argsort(patches, kind="stable")], np.flatnonzero(np.diff(np.sort(patches))) + 1)
    groups.sort(key=lambda triangles: -deviations.triangles[triangles].max())
    parameters = Surfaces(envelope.faces, envelope.types, envelope.parameters).transform(transform).parameters

    faces = []
    for triangles in groups[:_MAX_FACES]:
        vertices = np.unique(envelope.triangles[triangles])
        areas = shape.triangle_areas[triangles] + np.finfo(float).tiny
        face = envelope.faces[triangles[0]]
        vertex_deviation = deviations.vertices[vertices].max()
        faces.append(
            ChangedFace(
                is_added=is_added,
                surface_type=SurfaceType(envelope.types[face]),
                parameters=parameters[face],
                points=transform_points(transform, envelope.vertices[vertices]),
                centre=transform_points(transform, areas / areas.sum() @ shape.triangle_centroids[triangles]),
                area=float(areas.sum()),
                deviation=float(max(deviations.triangles[triangles].max(), vertex_deviation)),
                is_inscribed=bool(vertex_deviation <= tolerance),
            )
        )
    return faces
