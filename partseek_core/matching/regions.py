"""Verification that a solid contains a region: some faces of another solid, in the same arrangement.

Each face of the region must coincide with one whole face of the solid after a rigid motion, and perhaps a reflection.
The surfaces must agree within the tolerance, and the outlines within the tolerance plus their chord errors.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from partseek_core.geometry.face_measures import measure_faces
from partseek_core.geometry.face_merging import merge_split_faces
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_surface_moments
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surfaces import AXIS, SurfaceType
from partseek_core.matching.face_distances import compute_chord_errors, measure_mesh_distance, measure_surface_distances
from partseek_core.matching.face_tables import list_assignments, tabulate_faces

_MAX_ASSIGNMENTS = 256  # that are verified per solid
_MAX_SAMPLE_POINTS = 64  # per face
_MAX_TRIAL_ANGLES = 8
_REFINEMENT_STEPS = 3
_MIN_SINGULAR_RATIO = 0.02  # a motion that the surfaces constrain less than this is left as the centroids fix it
_MIN_LEVER = 0.05  # of the region's size; a shorter vector does not fix a rotation
_ISOTROPIC_VARIANCE_RATIO = 0.95
_FREEFORM_CHORD_ERROR = 0.02  # of a freeform face's bounding radius
_MAX_OPEN_AREA_FRACTION = 0.005  # the normals of a closed model cancel to less than this fraction of its area
_OUTSIDE_TOLERANCE = 1e-4  # of a model's size
_MAX_STOCK_CANDIDATES = 100  # the largest faces


class FacedSolid:
    """A solid in millimetres with maximal faces, whose indices are the IDs that users select."""

    def __init__(self, solid: Solid, millimetres_per_unit: float = 1) -> None:
        mesh, surfaces, _ = merge_split_faces(solid)
        self.mesh = Mesh(mesh.vertices * millimetres_per_unit, mesh.faces)
        self.surfaces = surfaces.transform(np.diag([millimetres_per_unit] * 3 + [1]))
        self.measures = measure_faces(self.mesh, self.surfaces)
        self.table = tabulate_faces(self.surfaces, self.measures)
        self._triangles: dict[int, np.ndarray] = {}
        self._points: dict[int, np.ndarray] = {}

    @cached_property
    def chord_errors(self) -> np.ndarray:
        """How far (f,) each face's triangles, or its outline, may be from the true face."""
        freeform_errors = _FREEFORM_CHORD_ERROR * self.measures.bounding_radii
        return compute_chord_errors(*self.mesh, *self.surfaces, freeform_errors)

    def get_triangles(self, face: int) -> np.ndarray:
        """Return the vertex indices (m, 3) of the triangles of `face`."""
        if face not in self._triangles:
            self._triangles[face] = self.mesh.faces[self.surfaces.triangle_faces == face]
        return self._triangles[face]

    def get_points(self, face: int) -> np.ndarray:
        """Return evenly selected vertices (n, 3) of `face`."""
        if face not in self._points:
            indices = np.unique(self.get_triangles(face))
            self._points[face] = self.mesh.vertices[indices[:: 1 + (len(indices) - 1) // _MAX_SAMPLE_POINTS]]
        return self._points[face]


class Region:
    """The `faces` of `solid`."""

    def __init__(self, solid: FacedSolid, faces: Sequence[int]) -> None:
        self._solid = solid
        self._faces = sorted(set(faces), key=lambda face: -solid.measures.areas[face])
        self.table = solid.table[self._faces]
        centroids = solid.measures.centroids[self._faces]
        self._centre = centroids.mean(axis=0)
        distances = np.linalg.norm(centroids - self._centre, axis=1)
        self._size = float((distances + solid.measures.bounding_radii[self._faces]).max())

    def measure_deviation(self, target: FacedSolid, tolerance: float, *, allows_mirror: bool) -> float | None:
        """Return the deviation in millimetres of the first placement on `target` within `tolerance`, if any."""
        for assignment in list_assignments(target.table, self.table, tolerance, _MAX_ASSIGNMENTS).tolist():
            centre = target.measures.centroids[assignment].mean(axis=0)
            for rotation in self._iter_rotations(target, assignment, allows_mirror):
                deviation = self._measure_placement(target, assignment, rotation, centre, tolerance)
                if deviation <= tolerance:
                    return deviation
        return None

    def _iter_rotations(self, target: FacedSolid, assignment: list[int], allows_mirror: bool) -> Iterator[np.ndarray]:
        """Yield the orthogonal matrices (3, 3) that may turn the region's faces into their `assignment`."""
        source_vectors = _list_face_vectors(self._solid, self._faces, self._size)
        trials = [_list_face_vectors(target, assignment, self._size)]
        types = self._solid.surfaces.types[self._faces]
        revolved = np.flatnonzero(np.isin(types, (SurfaceType.CYLINDER, SurfaceType.CONE, SurfaceType.TORUS)))
        if len(revolved):  # the sign of an axis is arbitrary
            source_vectors = np.vstack(
                [source_vectors, self._solid.surfaces.parameters[self._faces[revolved[0]], AXIS]]
            )
            axis = target.surfaces.parameters[assignment[revolved[0]], AXIS]
            trials = [np.vstack([trials[0], sign * axis]) for sign in (1, -1)]
        _, lengths, principal_axes = np.linalg.svd(source_vectors)
        if lengths[1] < _MIN_LEVER:  # the vectors are collinear, so only an outline can fix the rotation about them
            source_axis = principal_axes[0]
            weights = source_vectors @ source_axis
            index = int(np.argmax(types <= SurfaceType.PLANE))  # the largest face that is not revolved, if any
            outline_vector = _list_outline_vectors(self._solid, self._faces[index], source_axis)[0]
            source_vectors = np.vstack([source_vectors, outline_vector])
            trials = [
                np.vstack([vectors, vector])
                for vectors in trials
                for vector in _list_outline_vectors(target, assignment[index], _normalise(weights @ vectors))
            ]
        for vectors, determinant in product(trials, (1, -1) if allows_mirror else (1,)):
            left, _, right = np.linalg.svd(vectors.T @ source_vectors)
            left[:, 2] *= determinant * np.sign(np.linalg.det(left @ right))
            yield left @ right

    def _measure_placement(
        self, target: FacedSolid, assignment: list[int], rotation: np.ndarray, centre: np.ndarray, tolerance: float
    ) -> float:
        """Refine the placement that turns the region by `rotation` and moves it to `centre`. Return its deviation."""
        face_points = [self._solid.get_points(face) - self._centre for face in self._faces]
        points = np.concatenate(face_points)
        point_faces = np.repeat(assignment, [len(points) for points in face_points])
        for step_index in range(_REFINEMENT_STEPS + 1):
            offsets = points @ rotation.T
            distances, normals = measure_surface_distances(offsets + centre, point_faces, *target.surfaces[1:])
            deviation = float(np.abs(distances).max())
            if deviation > tolerance + _MIN_LEVER * self._size:
                return np.inf
            if step_index < _REFINEMENT_STEPS:
                derivatives = np.hstack([normals, np.cross(offsets, normals) / self._size])
                step = np.linalg.lstsq(derivatives, -distances, rcond=_MIN_SINGULAR_RATIO)[0]
                left, _, right = np.linalg.svd(rotation + np.cross(step[3:] / self._size, rotation.T).T)
                rotation = left @ right
                centre = centre + step[:3]

        for face, other, points in zip(self._faces, assignment, face_points, strict=True):
            if deviation > tolerance:
                break
            other_points = (target.get_points(other) - centre) @ rotation + self._centre
            distance = max(
                measure_mesh_distance(points @ rotation.T + centre, target.mesh.vertices, target.get_triangles(other)),
                measure_mesh_distance(other_points, self._solid.mesh.vertices, self._solid.get_triangles(face)),
            )
            deviation = max(deviation, distance - self._solid.chord_errors[face] - target.chord_errors[other])
        return float(deviation)


def select_feature_faces(model: FacedSolid) -> list[int]:
    """Return the faces of a model of a feature that belong to the feature, rather than to the stock around it.

    An open surface is all feature. In a closed model, a plane or a convex cylinder is stock if the whole model is
    behind it, and so is a plane that spans the model. If that leaves nothing, all faces are returned.
    """
    measures = model.measures
    types = model.surfaces.types
    all_faces = list(range(len(types)))
    if np.linalg.norm(measures.areas @ measures.mean_normals) > _MAX_OPEN_AREA_FRACTION * measures.areas.sum():
        return all_faces
    vertices = model.mesh.vertices
    tolerance = _OUTSIDE_TOLERANCE * np.ptp(vertices, axis=0).max()
    is_convex_cylinder = (types == SurfaceType.CYLINDER) & ~measures.is_reversed
    candidates = np.flatnonzero((types == SurfaceType.PLANE) | is_convex_cylinder)
    candidates = candidates[np.argsort(-measures.areas[candidates])[:_MAX_STOCK_CANDIDATES]].tolist()

    is_stock = np.zeros(len(types), bool)
    for face in candidates:
        distances, _ = measure_surface_distances(vertices, np.full(len(vertices), face), *model.surfaces[1:])
        is_outermost = (-distances if measures.is_reversed[face] else distances).max() <= tolerance
        is_stock[face] = is_outermost or (types[face] == SurfaceType.PLANE and _is_base_plane(model, face, tolerance))
    return np.flatnonzero(~is_stock).tolist() or all_faces


def _is_base_plane(model: FacedSolid, face: int, tolerance: float) -> bool:
    """Return whether the plane `face` spans the model, as the face on which a boss stands does."""
    indices = np.unique(model.get_triangles(face))
    directions = np.linalg.svd(model.measures.mean_normals[face][None])[2][1:]
    directions = np.vstack([directions, directions[0] + directions[1], directions[0] - directions[1]])
    spans = np.ptp(model.mesh.vertices[indices] @ directions.T, axis=0)
    return bool((spans >= np.ptp(model.mesh.vertices @ directions.T, axis=0) - tolerance).all())


def _list_face_vectors(solid: FacedSolid, faces: list[int], size: float) -> np.ndarray:
    """Return vectors (2 * faces, 3) that turn with the `faces`: their centroids over `size`, and their mean normals."""
    centroids = solid.measures.centroids[faces]
    return np.vstack([(centroids - centroids.mean(axis=0)) / size, solid.measures.mean_normals[faces]])


def _list_outline_vectors(solid: FacedSolid, face: int, axis: np.ndarray) -> np.ndarray:
    """Return unit vectors (n, 3) across `axis`: along the length of `face`, or else towards its furthest corners."""
    covariance = compute_surface_moments(solid.mesh.vertices, solid.get_triangles(face))[2]
    basis = np.linalg.svd(axis[None])[2][1:]
    (smallest, largest), principal_axes = np.linalg.eigh(basis @ covariance @ basis.T)
    if smallest < _ISOTROPIC_VARIANCE_RATIO * largest:
        return np.outer([1, -1], principal_axes[:, 1] @ basis)
    offsets = (
        (solid.mesh.vertices[np.unique(solid.get_triangles(face))] - solid.measures.centroids[face]) @ basis.T @ basis
    )
    return _normalise(offsets[np.argsort(-np.linalg.norm(offsets, axis=1))[:_MAX_TRIAL_ANGLES]])


def _normalise(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=np.finfo(float).tiny)
