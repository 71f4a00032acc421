"""Deduplication of an assembly's bodies. Exporters often repeat one mesh under many names and transforms."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

import numpy as np

from partseek_core.geometry.mesh import Body, Mesh, validate_mesh
from partseek_core.geometry.pose import PosedMesh, compute_canonical_pose, compute_surface_moments
from partseek_core.geometry.solid import build_solid
from partseek_core.geometry.surfaces import Brep
from partseek_core.matching.shape import Shape
from partseek_core.matching.stored import is_proven_same
from partseek_core.utils.errors import InputError
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM

MAX_BODIES = 5000
_MAX_CANDIDATES = 4  # per body
_MAX_MISMATCHES = 500  # per assembly; after that, only copies of one mesh are merged
_MEASURE_TOLERANCE = 0.005  # in RMS radii; the meshes of one file differ less in their tessellation
_VERTEX_TOLERANCE = 1e-5  # in RMS radii; it covers the rounding of single-precision coordinates
_SHAPE_CACHE_SIZE = 32


@dataclass
class DistinctBody:
    """A body and all its copies in one assembly.

    Attributes:
        name: The first of the copies' names in sorted order.
        instance_count: Number of instances in the assembly.
        part_id: Part ID, which is the same in every file that contains this mesh.
        posed: The body in its canonical pose.
        mesh: The body in its own coordinates.
        brep: The exact geometry of `mesh`, if the file has it.
        index: The index, among all bodies, of the copy that `name` and `mesh` belong to.
    """

    name: str
    instance_count: int
    part_id: str
    posed: PosedMesh
    mesh: Mesh
    brep: Brep | None
    index: int


def find_distinct_bodies(bodies: Iterable[Body]) -> list[DistinctBody]:
    """Merge the `bodies`, in millimetres, that are proven to be the same, and return the result sorted by name.

    Bodies without a valid surface are skipped. A single instance is the whole model, so it gives no body.
    """
    placed_bodies = {index: body for index, body in enumerate(bodies) if body.instance_count > 0}
    if sum(body.instance_count for body in placed_bodies.values()) < 2:
        return []
    merger = _BodyMerger()
    for index, body in sorted(placed_bodies.items(), key=lambda item: item[1].name):
        try:
            merger.add_body(body._replace(mesh=validate_mesh(*body.mesh)), index)
        except InputError:
            continue
    return merger.distinct_bodies


class _BodyMerger:
    def __init__(self) -> None:
        self.distinct_bodies: list[DistinctBody] = []
        self._bodies_by_part: dict[str, DistinctBody] = {}
        self._measures = np.empty((MAX_BODIES, 4))  # of the first distinct bodies; no others are indexed
        self._mismatch_count = 0
        self._get_shape = lru_cache(_SHAPE_CACHE_SIZE)(self._build_shape)

    def add_body(self, body: Body, index: int) -> None:
        """Add the instances of `body`, whose mesh is validated, to those of the same distinct body or of a new one."""
        part_id = _compute_part_id(body.mesh)
        distinct = self._bodies_by_part.get(part_id)
        if distinct is None:
            measures = _measure_mesh(body.mesh)
            distinct = self._find_same_body(body, measures) or self._add_distinct_body(body, index, part_id, measures)
            self._bodies_by_part[part_id] = distinct
        distinct.instance_count += body.instance_count

    def _add_distinct_body(self, body: Body, index: int, part_id: str, measures: np.ndarray) -> DistinctBody:
        distinct = DistinctBody(body.name, 0, part_id, compute_canonical_pose(body.mesh), body.mesh, body.brep, index)
        if len(self.distinct_bodies) < MAX_BODIES:
            self._measures[len(self.distinct_bodies)] = measures
        self.distinct_bodies.append(distinct)
        return distinct

    def _find_same_body(self, body: Body, measures: np.ndarray) -> DistinctBody | None:
        radius = float(np.linalg.norm(measures[:3]))
        if not 0 < radius < np.inf:
            return None
        differences = np.abs(self._measures[: len(self.distinct_bodies)] - measures).max(axis=1)
        candidates = np.flatnonzero(differences <= _MEASURE_TOLERANCE * radius + DEFAULT_TOLERANCE_MM)
        candidates = candidates[np.argsort(differences[candidates], kind="stable")[:_MAX_CANDIDATES]]
        vertex_tolerance = min(_VERTEX_TOLERANCE * radius, DEFAULT_TOLERANCE_MM)
        for index in candidates:
            if _is_moved_copy(body.mesh, self.distinct_bodies[index].mesh, vertex_tolerance):
                return self.distinct_bodies[index]
        if len(candidates) == 0 or self._mismatch_count >= _MAX_MISMATCHES:
            return None
        shape = Shape(build_solid(body.mesh, body.brep))
        for index in candidates:
            if is_proven_same(shape, self._get_shape(index)):
                return self.distinct_bodies[index]
            self._mismatch_count += 1
        return None

    def _build_shape(self, index: int) -> Shape:
        body = self.distinct_bodies[index]
        return Shape(build_solid(body.mesh, body.brep))


def _compute_part_id(mesh: Mesh) -> str:
    return sha256(mesh.vertices.astype(np.float32).tobytes() + mesh.faces.tobytes()).hexdigest()[:32]


def _measure_mesh(mesh: Mesh) -> np.ndarray:
    """Return four lengths: the standard deviations along the principal axes, and a quarter of the area's root."""
    areas, _, covariance = compute_surface_moments(*mesh)
    return np.sqrt([*np.linalg.eigvalsh(np.nan_to_num(covariance)).clip(0), areas.sum() / 16])


def _is_moved_copy(first: Mesh, second: Mesh, tolerance: float) -> bool:
    """Return whether the meshes have equal faces, and a rigid motion maps each vertex onto its counterpart."""
    if not np.array_equal(first.faces, second.faces):
        return False
    source, target = (mesh.vertices - mesh.vertices.mean(axis=0) for mesh in (first, second))
    left, _, right = np.linalg.svd(source.T @ target)
    left[:, 2] *= np.sign(np.linalg.det(left @ right))  # excludes a reflection
    return bool(np.linalg.norm(source @ left @ right - target, axis=1).max() <= tolerance)
