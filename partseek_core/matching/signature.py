"""A part's measures, and the signature by which its candidate duplicates are found."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from partseek_core.geometry.chord_error import estimate_boundary_chord_errors, estimate_face_chord_errors
from partseek_core.geometry.half_edges import find_twin_half_edges
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_surface_moments
from partseek_core.geometry.volume import compute_enclosed_volume

MAX_SIGNATURE_DISTANCE = 0.05  # in search coordinates; no tessellation moves a signature further
MIN_SCALE_DIFFERENCE = 0.015  # log ratio; below it, a scaled copy is indistinguishable from a slightly longer part

# How much tessellation can change each signature component: a constant, then a coefficient for each of the three
# tessellation errors.
_SIGNATURE_TOLERANCES = np.array(
    [
        *[[0.0005, 0.6, 0.01, 0]] * 3,  # standard deviations along the principal axes
        [0.001, 1.2, 0.02, 0],  # log of the maximum radius
        [0.001, 3.0, 0.10, 0],  # log of the area
        [0.002, 3.0, 0.05, 1],  # log of the volume
    ],
    np.float32,
)
_SIZE_TOLERANCES = np.array([0.001, 1.0, 0.02, 0], np.float32)  # likewise for the log of the RMS radius
# These weights roughly equalise the tolerances. The volume is omitted, because open surfaces have none.
_SEARCH_WEIGHTS = np.array([1, 1, 1, 1 / 2, 1 / 5])


@dataclass(frozen=True)
class ShapeRecord:
    """The stored columns of one part by which its candidate duplicates are found.

    Attributes:
        signature: (6,) measures that are invariant to pose, scale and chirality; see `compute_measures`.
        roughness: (3,) estimates of the mesh's tessellation error; see `compute_measures`.
        radius: RMS radius of the surface, in the file's unit.
    """

    signature: np.ndarray
    roughness: np.ndarray
    radius: float


def compute_measures(mesh: Mesh, radius: float) -> dict[str, Any]:
    """Return the stored float32 measures of the posed, welded `mesh`, whose RMS radius in the file's unit is `radius`.

    The keys are column names:

    - `area`, `volume` and `radius`, in the file's unit. The volume of an open surface is NaN.
    - `signature` (6,), measured at an RMS radius of 1: the standard deviations along the three principal axes, then
      the logarithms of the maximum radius, the area and the volume.
    - `roughness` (3,), the tessellation errors: the maximum chord error, the mean squared angle between the facets of
      curved surfaces, and the fraction of the volume that lies between the facets and the true surface.
    """
    vertices, faces = mesh
    twins = find_twin_half_edges(faces)
    face_areas, _, covariance = compute_surface_moments(vertices, faces)
    area = face_areas.sum()
    volume = compute_enclosed_volume(vertices, faces, twins)
    standard_deviations = np.sqrt(np.linalg.eigvalsh(covariance).clip(0))
    max_radius = np.sqrt(np.einsum("ij,ij->i", vertices, vertices).max())

    chord_errors, arc_angles = estimate_face_chord_errors(vertices, faces, twins)
    max_chord_error = max(chord_errors.max(), estimate_boundary_chord_errors(vertices, faces, twins).max())
    mean_squared_angle = face_areas @ arc_angles**2 / area
    volume_error = face_areas @ chord_errors / volume
    return {
        "area": np.float32(area * radius**2),
        "volume": np.float32(volume * radius**3),
        "radius": np.float32(radius),
        "signature": np.array([*standard_deviations, *np.log([max_radius, area, volume])], np.float32),
        "roughness": np.nan_to_num(np.array([max_chord_error, mean_squared_angle, volume_error], np.float32)),
    }


def compute_signature_distances(
    shape: ShapeRecord, signatures: np.ndarray, roughness: np.ndarray, relative_tolerance: float = 0.0
) -> np.ndarray:
    """Return the (n,) distances from `shape` to the parts with columns `signatures` (n, 6) and `roughness` (n, 3).

    The distance is infinite for a part that cannot have the same shape, within `relative_tolerance` RMS radii, at
    any scale or chirality.
    """
    distances = np.full(len(signatures), np.inf, np.float32)
    rows = np.flatnonzero(np.abs(signatures[:, 0] - shape.signature[0]) < MAX_SIGNATURE_DISTANCE + relative_tolerance)
    tessellation_errors = np.maximum(shape.roughness, roughness[rows])
    tessellation_errors = widen_tessellation_errors(tessellation_errors, shape.signature, relative_tolerance)
    rows = rows[is_signature_compatible(shape.signature, signatures[rows], tessellation_errors)]
    distances[rows] = np.linalg.norm(compute_search_coordinates(signatures[rows] - shape.signature), axis=1)
    return distances


def compute_measure_distances(signature: np.ndarray, signatures: np.ndarray) -> np.ndarray:
    """Return the (n,) distances from `signature` to `signatures` (n, 6), which rank the edited versions of a part.

    They are on the scale of a log ratio of radii, so that adding one gives a distance between parts in millimetres.
    """
    return np.abs(compute_search_coordinates(signatures - signature)).sum(axis=1)


def widen_tessellation_errors(
    tessellation_errors: np.ndarray, signatures: np.ndarray, relative_tolerances: np.ndarray | float
) -> np.ndarray:
    """Return `tessellation_errors` (..., 3) with the effect of a deviation of `relative_tolerances` RMS radii added."""
    area_to_volume = np.nan_to_num(np.exp(signatures[..., 4] - signatures[..., 5]))
    widened = tessellation_errors.copy()
    widened[..., 0] += relative_tolerances
    widened[..., 2] += relative_tolerances * area_to_volume
    return widened


def compute_search_coordinates(signatures: np.ndarray) -> np.ndarray:
    """Map `signatures` (n, 6) to (n, 5) points whose Euclidean distances rank candidate duplicates."""
    return signatures[:, : len(_SEARCH_WEIGHTS)] * _SEARCH_WEIGHTS


def is_signature_compatible(first: np.ndarray, second: np.ndarray, tessellation_errors: np.ndarray) -> np.ndarray:
    """Return whether tessellation can explain the difference between the signatures `first` and `second` (..., 6).

    `tessellation_errors` (..., 3) is the element-wise maximum of the two parts' `roughness`. A NaN volume is
    compatible with any volume.
    """
    tolerances = _SIGNATURE_TOLERANCES[:, 0] + tessellation_errors @ _SIGNATURE_TOLERANCES[:, 1:].T
    return ~(np.abs(first - second) > tolerances).any(axis=-1)


def is_same_size(ratio: np.ndarray | float, tessellation_errors: np.ndarray) -> np.ndarray:
    """Return whether `tessellation_errors` (..., 3) can explain each `ratio` of two parts' radii in millimetres."""
    return np.abs(np.log(ratio)) <= _SIZE_TOLERANCES[0] + tessellation_errors @ _SIZE_TOLERANCES[1:]


def is_similar_size(ratio: np.ndarray | float, relative_tolerance: float = 0.0) -> np.ndarray:
    """Return whether each `ratio` of radii is too close to 1 for one part to be a scaled copy of the other."""
    return np.abs(np.log(ratio)) < max(MIN_SCALE_DIFFERENCE, relative_tolerance)


def is_scaled_size(ratio: np.ndarray | float, tessellation_errors: np.ndarray) -> np.ndarray:
    """Return whether each `ratio` of radii is far enough from 1 for one part to be a scaled copy of the other."""
    return ~is_same_size(ratio, tessellation_errors) & ~is_similar_size(ratio)
