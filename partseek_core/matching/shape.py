"""A solid that is prepared for comparison, with the derived data that successive comparisons reuse."""

from functools import cached_property

import numpy as np

from partseek_core.geometry.half_edges import BOUNDARY
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_surface_moments
from partseek_core.geometry.preview import read_preview
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surfaces import PARAMETER_COUNT, Surfaces
from partseek_core.matching import distance
from partseek_core.matching.distance import create_point_samples, measure_distances, sample_envelope
from partseek_core.matching.envelope import DECIMATION_ERROR, LATERAL_ERROR, Envelope, build_envelope
from partseek_core.matching.landmarks import Landmarks, find_landmarks
from partseek_core.matching.registration import transform_points
from partseek_core.utils.errors import InputError
from partseek_core.utils.vectors import normalise_vectors

_PROBE_COUNT = 96  # of each kind
_INTERIOR_SAMPLE_COUNT = 1024
_EXTERIOR_OFFSETS = np.array([0.5, 2, 6])  # from an open boundary, in lengths of its edge
_MAX_FLAT_SPREAD = 1e-4  # in RMS radii
_PREVIEW_TOLERANCE = 0.0015  # in RMS radii
_PLASTIC_RATIO = 1.324717957244746  # generates a low-discrepancy sequence in two dimensions


class Shape:
    """A solid in millimetres, centred on its surface centroid and aligned with its principal axes.

    Args:
        solid: The part, in its file's coordinates.
        millimetres_per_unit: The length of the unit of `solid`.

    Attributes:
        frame: (4, 4) transform from the coordinates of the solid to those of the shape.
        radius: RMS distance of the surface from its centroid.
        spreads: (3,) standard deviations along the axes. The first is the most distinct, so the x axis is the axis
            of a rotationally symmetric part.
        is_preview: Whether the geometry is only a preview, with which no match is a proof.
        min_tolerance: The least tolerance that the geometry supports.
    """

    def __init__(self, solid: Solid, millimetres_per_unit: float = 1.0) -> None:
        self.solid = solid
        self.millimetres_per_unit = float(millimetres_per_unit)
        self.is_preview = False
        self.min_tolerance = 0.0
        self._decimation_errors: np.ndarray | None = None

        _, centroid, covariance = compute_surface_moments(*solid.mesh)
        variances, axes = np.linalg.eigh(np.nan_to_num(covariance))
        if variances[1] - variances[0] <= variances[2] - variances[1]:
            variances, axes = variances[::-1], axes[:, ::-1]
        self.spreads = np.sqrt(variances.clip(0)) * self.millimetres_per_unit
        self.radius = float(np.linalg.norm(self.spreads))
        if not 0 < self.radius < np.inf:
            raise InputError("the mesh's triangles have no area; export it again as a solid or a mesh")
        self.frame = np.eye(4)
        self.frame[:3, :3] = axes.T * np.sign(np.linalg.det(axes)) * self.millimetres_per_unit
        self.frame[:3, 3] = -self.frame[:3, :3] @ centroid

    @classmethod
    def from_preview(cls, data: bytes, radius_mm: float) -> Shape | None:
        """Return the shape of a packed preview whose RMS radius is `radius_mm`, or None if it has no triangle."""
        preview = read_preview(data)
        vertices, triangles = preview.mesh
        if len(triangles) == 0 or not compute_surface_moments(vertices, triangles)[0].any():
            # The part is thinner than the welding grid.
            return None
        surfaces = Surfaces(np.zeros(len(triangles), np.int32), np.zeros(1, np.uint8), np.zeros((1, PARAMETER_COUNT)))
        shape = cls(Solid(Mesh(vertices.astype(np.float64), triangles), surfaces, is_exact=False), radius_mm)
        shape.is_preview = True
        shape.min_tolerance = _PREVIEW_TOLERANCE * shape.radius
        shape._decimation_errors = preview.decimation_errors * radius_mm
        return shape

    @property
    def frame_mm(self) -> np.ndarray:
        """The rigid (4, 4) transform to the coordinates of the shape from those of the solid, in millimetres."""
        return self.frame / [*[self.millimetres_per_unit] * 3, 1]

    @cached_property
    def envelope(self) -> Envelope:
        mesh = self.solid.mesh._replace(vertices=transform_points(self.frame, self.solid.mesh.vertices))
        solid = Solid(mesh, self.solid.surfaces.transform(self.frame), self.solid.is_exact)
        return build_envelope(solid, self._decimation_errors)

    @cached_property
    def landmarks(self) -> Landmarks:
        return find_landmarks(self.envelope)

    @cached_property
    def max_chord_error(self) -> float:
        """The largest distance that there may be between a triangle and the true surface."""
        return float((self.envelope.bounds[:, LATERAL_ERROR] + self.envelope.bounds[:, DECIMATION_ERROR]).max())

    @cached_property
    def triangle_areas(self) -> np.ndarray:
        return compute_surface_moments(self.envelope.vertices, self.envelope.triangles)[0]

    @cached_property
    def probes(self) -> np.ndarray:
        """A few samples for registration: some distributed by area, and some on patches of all sizes."""
        patch_triangles = self.landmarks.triangles
        selected = np.unique(np.linspace(0, len(patch_triangles) - 1, _PROBE_COUNT).astype(int))
        # Only the outermost triangles constrain a long part along its length.
        centroids = self.triangle_centroids
        triangles = np.concatenate([patch_triangles[selected], centroids.argmin(axis=0), centroids.argmax(axis=0)])
        triangles = np.unique(triangles)
        patch_samples = sample_envelope(self.envelope, triangles, centroids[triangles])
        return np.concatenate([self._sample_by_area(_PROBE_COUNT), patch_samples])

    @cached_property
    def triangle_centroids(self) -> np.ndarray:
        vertices, triangles = self.envelope.vertices, self.envelope.triangles
        return (vertices[triangles[:, 0]] + vertices[triangles[:, 1]] + vertices[triangles[:, 2]]) / 3

    @cached_property
    def triangle_samples(self) -> np.ndarray:
        """One sample at the centroid of each triangle of the envelope."""
        return sample_envelope(self.envelope, np.arange(len(self.envelope.triangles)), self.triangle_centroids)

    @cached_property
    def vertex_samples(self) -> np.ndarray:
        """One sample at each vertex of the solid."""
        samples = create_point_samples(self.envelope.vertices)
        samples[:, distance.HALF_LENGTH] = samples[:, distance.LATERAL_ERROR] = self.envelope.vertex_errors
        return samples

    @cached_property
    def interior_samples(self) -> np.ndarray:
        """Samples distributed by area, which cover the interiors of large triangles."""
        return self._sample_by_area(_INTERIOR_SAMPLE_COUNT)

    def find_exterior_points(self, tolerance: float) -> np.ndarray:
        """Return points (k, 3) that lie outside the boundaries of an open surface, by more than `tolerance`.

        A hole in a sheet has no wall, so no sample of the sheet would detect that the other part lacks the hole.
        """
        indices, starts, ends = self._boundary_edges
        outward = np.cross(ends - starts, self.envelope.bounds[indices, :3])
        offsets = _EXTERIOR_OFFSETS[:, None, None] * outward + 2 * tolerance * normalise_vectors(outward)
        return ((starts + ends) / 2 + offsets).reshape(-1, 3)

    def sample_near_points(self, points: np.ndarray, resolution: float) -> np.ndarray:
        """Return the sample that is nearest to each of `points` (k, 3), to within `resolution`."""
        from scipy.spatial import KDTree

        _, triangles = measure_distances(self.envelope, create_point_samples(points), resolution=resolution)
        samples = sample_envelope(self.envelope, triangles, points)
        _, starts, ends = self._boundary_edges
        if len(starts) and len(samples) and self.spreads.min() < _MAX_FLAT_SPREAD * self.radius:
            # A flat sheet has a lateral error only along its outline.
            distances, _ = KDTree((starts + ends) / 2).query(samples[:, distance.POSITION])
            reach = np.linalg.norm(ends - starts, axis=1).max() / 2 + self.max_chord_error
            samples[distances > reach, distance.LATERAL_ERROR] = 0
        return samples

    @cached_property
    def _boundary_edges(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The triangle (k,), start (k, 3) and end (k, 3) of each edge that has no second triangle."""
        vertices, triangles = self.envelope.vertices, self.envelope.triangles
        indices, corners = np.divmod(np.flatnonzero(self.envelope.twins == BOUNDARY), 3)
        return indices, vertices[triangles[indices, corners]], vertices[triangles[indices, (corners + 1) % 3]]

    def _sample_by_area(self, count: int) -> np.ndarray:
        steps = np.arange(count) + 0.5
        cumulative_areas = np.cumsum(self.triangle_areas)
        triangles = np.searchsorted(cumulative_areas, steps / count * cumulative_areas[-1])
        root = np.sqrt(steps / _PLASTIC_RATIO % 1)
        fraction = steps / _PLASTIC_RATIO**2 % 1
        weights = np.column_stack([1 - root, root * fraction, root * (1 - fraction)])
        corners = self.envelope.vertices[self.envelope.triangles[triangles]]
        return sample_envelope(self.envelope, triangles, np.einsum("ki,kij->kj", weights, corners))
