"""Random 2D profiles and outlines, to be revolved or extruded into training shapes."""

import numpy as np

from partseek.datasets.families import draw_integer
from training.perturbed_generator import PerturbedGenerator

_SMOOTH_PROFILE_POINT_COUNT = 16
_SMOOTH_OUTLINE_POINT_COUNT = 40


def interpolate_smoothly(values: np.ndarray, sample_count: int, positions: np.ndarray | None = None) -> np.ndarray:
    """Resample `values`, located at the ascending `positions`, at `sample_count` equally spaced positions.

    `positions` defaults to equal spacing. The result is the mean of linear and cosine interpolation.
    """
    indices = np.arange(len(values))
    if positions is None:
        positions = indices
    linear_indices = np.interp(np.linspace(positions[0], positions[-1], sample_count), positions, indices)
    eased_indices = np.floor(linear_indices) + (1 - np.cos(np.pi * (linear_indices % 1))) / 2
    return np.interp((linear_indices + eased_indices) / 2, indices, values)


def create_profile(rng: PerturbedGenerator) -> np.ndarray:
    """Return a stepped or smooth closed profile, as (radius, z) points in the unit square."""
    knot_count = draw_integer(rng, 2, 6)
    knot_radii = rng.uniform(0.15, 1, knot_count)
    knot_heights = np.cumsum(rng.draw_log_uniform(0.15, 1, knot_count))
    if rng.random() < 0.5:
        radii = knot_radii.repeat(2)
        heights = np.r_[0, knot_heights.repeat(2)[:-1]] / knot_heights[-1]
    else:
        radii = interpolate_smoothly(knot_radii, _SMOOTH_PROFILE_POINT_COUNT, knot_heights)
        heights = np.linspace(0, 1, _SMOOTH_PROFILE_POINT_COUNT)
    return np.vstack([[0, 0], np.column_stack([radii / radii.max(), heights]), [0, 1]])


def create_stepped_outline(rng: PerturbedGenerator) -> np.ndarray:
    """Return (x, y) points of unit width and height. The top is stepped or ramped; the bottom is flat or mirrors it."""
    step_count = draw_integer(rng, 2, 5)
    boundaries = np.cumsum(np.r_[0, rng.draw_log_uniform(0.12, 1, step_count)])
    x = (boundaries / boundaries[-1] - 0.5).repeat(2)[1:-1]
    heights = rng.choice([0.1, 0.3, 0.6, 1], step_count) * rng.uniform(0.8, 1, step_count)
    has_vertical_steps = rng.random() < 0.7
    top = heights.repeat(2) if has_vertical_steps else np.r_[heights[0], heights.repeat(2)[:-1]]
    is_symmetric = rng.random() < 0.5
    bottom = -top if is_symmetric else np.full_like(top, -0.05)
    outline = np.vstack([np.column_stack([x, bottom]), np.column_stack([x, top])[::-1]])
    return outline / [1, np.ptp(outline[:, 1])]


def create_lobed_outline(rng: PerturbedGenerator) -> np.ndarray:
    """Return the (x, y) points of a polygonal or smooth star-shaped outline, at most 0.5 from the origin."""
    radii = rng.uniform(0.25, 1, draw_integer(rng, 3, 8))
    is_symmetric = rng.random() < 0.6
    closed_radii = np.r_[radii, radii[-2::-1]] if is_symmetric else np.r_[radii, radii[0]]
    point_count = int(rng.choice([len(closed_radii), _SMOOTH_OUTLINE_POINT_COUNT]))
    directions = np.exp(2j * np.pi * np.linspace(0, 1, point_count))
    points = (interpolate_smoothly(closed_radii, point_count) * directions)[:-1] / 2
    return np.column_stack([points.real, points.imag])
