"""The canonical pose of a part, which is independent of its position, orientation and scale in the file.

The axes are chosen by virtual contact area: the total area of the faces that lie in one plane.
"""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.vector3 import compute_length, compute_normal, get_vector
from partseek_core.utils.errors import InputError

_MAX_SAMPLED_FACES = 2048
_MAX_CANDIDATE_PLANES = 192
_SAMPLE_OFFSET = 0.382  # position of a systematic sample within its interval of cumulative area
_MIN_FACE_AREA_FRACTION = 1e-9  # a smaller face is degenerate
_MIN_PARALLEL_COSINE = float(np.cos(np.radians(0.75)))
_MAX_PERPENDICULAR_COSINE = float(np.sin(np.radians(1.5)))
_COPLANAR_TOLERANCE = 0.004  # in RMS radii
# Minimum contact area for a plane to define an axis, as a fraction of the surface. A smaller plane is a facet of a
# curved surface, and less reliable than the principal axes.
_MIN_FIRST_PLANE_AREA = 0.04
_MIN_SECOND_PLANE_AREA = 0.004
_ISOTROPIC_VARIANCE_RATIO = 0.97  # two principal variances with a higher ratio do not define an axis


class PosedMesh(NamedTuple):
    """A mesh in its canonical pose.

    Attributes:
        mesh: Float32 mesh, centred on its surface centroid and scaled to an RMS radius of 1.
        axes: (3, 3) rotation whose rows are the canonical axes in the file's coordinates.
        radius: RMS radius before scaling: in millimetres if the file records a unit, else in the file's own unit.
    """

    mesh: Mesh
    axes: np.ndarray
    radius: float

    @property
    def size(self) -> np.ndarray:
        """The (3,) extents along the canonical axes, in the unit of `radius`."""
        return np.array([np.ptp(coordinates) * self.radius for coordinates in self.mesh.vertices.T], np.float32)


def compute_canonical_pose(mesh: Mesh) -> PosedMesh:
    """Centre, scale and rotate `mesh` into its canonical pose.

    The first axis is the normal of the plane with the largest contact area, and the second is the normal of the
    largest plane perpendicular to it. Principal axes are used where there is no such plane.

    Raises:
        InputError: The mesh has no area.
    """
    areas, centroid, covariance = compute_surface_moments(*mesh)
    radius = np.sqrt(np.trace(covariance))
    if not 0 < radius < np.inf:
        raise InputError("the mesh's triangles have no area; export it again as a solid or a mesh")

    sampled_faces, weights = _sample_by_area(areas, _MAX_SAMPLED_FACES)
    normals, face_centres = _measure_sampled_faces(*mesh, sampled_faces, centroid, radius)
    candidates, _ = _sample_by_area(weights, _MAX_CANDIDATE_PLANES)
    contact_areas = _compute_contact_areas(normals, face_centres, weights, candidates)

    first_axis, second_axis = _select_axes(normals[candidates], contact_areas, covariance)
    first_axis = _orient_by_skewness(first_axis, face_centres, weights)
    second_axis = _orient_by_skewness(second_axis, face_centres, weights)
    axes = np.array([first_axis, second_axis, np.cross(first_axis, second_axis)])
    vertices = ((mesh.vertices - centroid) @ (axes.T / radius)).astype(np.float32)
    return PosedMesh(Mesh(vertices, mesh.faces), axes, float(radius))


@numba.njit(cache=True, nogil=True)
def compute_surface_moments(vertices: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the face areas (m,), and the exact centroid (3,) and covariance (3, 3) of the surface."""
    origin = vertices[faces[0, 0]]  # a local origin keeps the sums precise for a part far from the file's origin
    areas = np.empty(len(faces))
    first_moments = np.zeros(3)
    second_moments = np.zeros((3, 3))
    p = np.empty((4, 3))  # the face's three corners, then their sum
    for face in range(len(faces)):
        for i in range(3):
            for corner in range(3):
                p[corner, i] = vertices[faces[face, corner], i] - origin[i]
            p[3, i] = p[0, i] + p[1, i] + p[2, i]
        ux, uy, uz = p[1, 0] - p[0, 0], p[1, 1] - p[0, 1], p[1, 2] - p[0, 2]
        vx, vy, vz = p[2, 0] - p[0, 0], p[2, 1] - p[0, 1], p[2, 2] - p[0, 2]
        area = np.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2) / 2
        areas[face] = area
        for i in range(3):
            first_moments[i] += area * p[3, i]
            for j in range(3):
                products = p[0, i] * p[0, j] + p[1, i] * p[1, j] + p[2, i] * p[2, j] + p[3, i] * p[3, j]
                second_moments[i, j] += area * products
    total_area = max(areas.sum(), 1e-300)
    mean = first_moments / (3 * total_area)
    covariance = second_moments / (12 * total_area) - mean.reshape(3, 1) * mean
    return areas, mean + origin, covariance


def _select_axes(
    normals: np.ndarray, contact_areas: np.ndarray, covariance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the first two canonical axes, with arbitrary signs, given the candidate planes."""
    # Rounding makes equal planes tie, so that the earlier face is selected under any rotation.
    contact_areas = contact_areas.round(6)
    has_large_plane = contact_areas.max() >= _MIN_FIRST_PLANE_AREA
    if has_large_plane:
        first_axis = normals[contact_areas.argmax()]
    else:
        # Take the thinnest or the longest principal axis, whichever differs more from the middle one.
        (smallest, middle, largest), principal_axes = np.linalg.eigh(covariance)
        first_axis = principal_axes[:, 0 if smallest * largest < middle**2 else 2]

    plane_basis = np.linalg.svd(first_axis[None])[2][1:]  # (2, 3), perpendicular to the first axis
    (smallest, largest), principal_axes = np.linalg.eigh(plane_basis @ covariance @ plane_basis.T)
    is_isotropic = smallest > _ISOTROPIC_VARIANCE_RATIO * largest
    perpendicular_areas = np.where(np.abs(normals @ first_axis) < _MAX_PERPENDICULAR_COSINE, contact_areas, 0)
    has_second_plane = has_large_plane and perpendicular_areas.max() >= _MIN_SECOND_PLANE_AREA
    if has_second_plane or (is_isotropic and perpendicular_areas.any()):
        second_axis = normals[perpendicular_areas.argmax()] @ plane_basis.T @ plane_basis
        return first_axis, second_axis / np.linalg.norm(second_axis)
    return first_axis, principal_axes[:, 1] @ plane_basis


def _orient_by_skewness(axis: np.ndarray, face_centres: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return `axis` or its opposite, whichever has positive skewness, so that the sign depends only on the shape."""
    skewness = weights @ (face_centres @ axis) ** 3
    return axis * np.copysign(1, skewness)


def _sample_by_area(areas: np.ndarray, max_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices of at most `max_count` faces, and the fraction of the total area that each represents."""
    if len(areas) <= max_count:
        indices = np.flatnonzero(areas > _MIN_FACE_AREA_FRACTION * areas.sum())
        return indices, areas[indices] / areas.sum()
    cumulative_areas = np.cumsum(areas)
    positions = (np.arange(max_count) + _SAMPLE_OFFSET) / max_count * cumulative_areas[-1]
    indices, hit_counts = np.unique(np.searchsorted(cumulative_areas, positions), return_counts=True)
    return indices, hit_counts / max_count


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _measure_sampled_faces(
    vertices: np.ndarray, faces: np.ndarray, sampled_faces: np.ndarray, centroid: np.ndarray, radius: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the unit normals (k, 3) of `sampled_faces`, and their centres (k, 3) in `radius` units from `centroid`."""
    normals = np.empty((len(sampled_faces), 3))
    centres = np.empty((len(sampled_faces), 3))
    corners = np.empty((3, 3))
    for row, face in enumerate(sampled_faces):
        for corner in range(3):
            for axis in range(3):
                corners[corner, axis] = (vertices[faces[face, corner], axis] - centroid[axis]) / radius
        normal = compute_normal(get_vector(corners, 0), get_vector(corners, 1), get_vector(corners, 2))
        for axis in range(3):
            normals[row, axis] = normal[axis] / compute_length(normal)
            centres[row, axis] = (corners[0, axis] + corners[1, axis] + corners[2, axis]) / 3
    return normals, centres


@numba.njit(cache=True, nogil=True, fastmath=True)
def _compute_contact_areas(
    normals: np.ndarray, centres: np.ndarray, weights: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """Return, for each face index in `candidates`, the total weight of the faces coplanar with that face."""
    contact_areas = np.zeros(len(candidates))
    for index, face in enumerate(candidates):
        x, y, z = normals[face, 0], normals[face, 1], normals[face, 2]
        offset = x * centres[face, 0] + y * centres[face, 1] + z * centres[face, 2]
        for other in range(len(normals)):
            if abs(x * normals[other, 0] + y * normals[other, 1] + z * normals[other, 2]) > _MIN_PARALLEL_COSINE:
                distance = x * centres[other, 0] + y * centres[other, 1] + z * centres[other, 2] - offset
                contact_areas[index] += weights[other] if abs(distance) < _COPLANAR_TOLERANCE else 0.0
    return contact_areas
