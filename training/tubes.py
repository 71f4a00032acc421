"""Random tubes of varying radius along a curved centre line, from which free-form training shapes are built."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from partseek.datasets.families import draw_integer
from partseek_core.geometry.mesh import Mesh
from training.curves import interpolate_smoothly
from training.perturbed_generator import PerturbedGenerator

RING_COUNT = 12
_RADIUS_ENVELOPES = (
    np.ones(RING_COUNT),  # constant
    np.linspace(1.3, 0.1, RING_COUNT),  # tapered
    np.sin(np.linspace(0.1, 3.04, RING_COUNT)) ** 0.5,  # rounded at both ends
)


class Tube(NamedTuple):
    """A closed tube, and the cross-sections (rings) from which it was built."""

    mesh: Mesh
    centres: np.ndarray  # (RING_COUNT, 3)
    radii: np.ndarray  # (RING_COUNT,)


def create_tube(
    rng: PerturbedGenerator,
    start: ArrayLike,
    direction: ArrayLike,
    length: float,
    radius: float,
    *,
    bend: float,
    aspect_ratio: float = 1,
) -> Tube:
    """Return a tube of the given `length` and nominal `radius`, from the point `start` along `direction`.

    `bend` bounds the random offset that each joint adds to each component of the unit direction. `aspect_ratio` is the
    ratio of the cross-section's minor axis to its major axis.
    """
    joint_count = draw_integer(rng, 2, 5)
    side_count = int(rng.choice([4, 7, 12, 12, 12, 12]))
    tangents = _create_tangents(rng, direction, joint_count, bend)
    centres = start + (np.cumsum(tangents, axis=0) - tangents[0]) * length / (RING_COUNT - 1)
    radii = interpolate_smoothly(rng.uniform(0.3, 1.2, draw_integer(rng, 2, 6)), RING_COUNT) * radius
    radii *= _RADIUS_ENVELOPES[rng.integers(len(_RADIUS_ENVELOPES))]

    least_aligned_axis = np.eye(3)[np.abs(tangents).sum(axis=0).argmin()]
    normals = _normalise_rows(np.cross(tangents, least_aligned_axis))
    binormals = np.cross(tangents, normals)
    angles = 2 * np.pi * (np.arange(side_count) + 0.5) / side_count
    normal_scale, binormal_scale = (1, aspect_ratio) if rng.random() < 0.6 else (aspect_ratio, 1)
    unit_rings = (
        normal_scale * np.cos(angles)[:, None] * normals[:, None]
        + binormal_scale * np.sin(angles)[:, None] * binormals[:, None]
    )
    # The first and last rings are repeated with zero radius, which closes the ends.
    ring_indices = np.r_[0, :RING_COUNT, RING_COUNT - 1]
    vertices = centres[ring_indices, None] + unit_rings[ring_indices] * np.r_[0, radii, 0][:, None, None]
    return Tube(Mesh(vertices.reshape(-1, 3), _triangulate_rings(len(ring_indices), side_count)), centres, radii)


def _create_tangents(rng: PerturbedGenerator, direction: ArrayLike, joint_count: int, bend: float) -> np.ndarray:
    """Return the (RING_COUNT, 3) unit tangents of the centre line."""
    offsets = rng.uniform(-bend, bend, (joint_count, 3))
    if rng.random() < 0.7:  # bend only in x and z
        offsets[:, 1] = 0
    offsets[0] = 0
    if rng.random() < 0.6:
        offsets = np.cumsum(offsets, axis=0)
    joint_directions = np.asarray(direction) / np.linalg.norm(direction) + offsets
    return _normalise_rows(np.column_stack([interpolate_smoothly(axis, RING_COUNT) for axis in joint_directions.T]))


def _normalise_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _triangulate_rings(ring_count: int, side_count: int) -> np.ndarray:
    """Return the (n, 3) faces that connect consecutive rings of `side_count` vertices."""
    indices = np.arange(ring_count * side_count).reshape(ring_count, side_count)
    next_indices = np.roll(indices, 1, axis=1)
    lower, lower_next = indices[:-1], next_indices[:-1]
    upper, upper_next = indices[1:], next_indices[1:]
    return np.stack([lower, lower_next, upper, lower_next, upper_next, upper], axis=-1).reshape(-1, 3)
