"""Simulation of a photo of a part."""

import numpy as np

from partseek.datasets.vault import generate_part
from partseek_core.rendering.cameras import compute_camera_frame
from partseek_core.rendering.shading import render_shaded_view

OBJECT_BOX = (0.25, 0.25, 0.625, 0.75)  # left, top, right and bottom of the square that the part fits


def render_screenshot(family, seed=0):
    """Return a 640 x 480 greyscale image of a shaded part on white, within `OBJECT_BOX`."""
    view = render_shaded_view(generate_part(family, seed), compute_camera_frame(35, 35), 240)
    return np.pad(view, [(120, 120), (160, 240)], constant_values=255)


def simulate_object_photo(family, seed=0):
    """Return the image of `render_screenshot` as RGB, with a dark blue part on an unevenly lit desk, and noise."""
    screenshot = render_screenshot(family, seed)[..., None]
    desk = np.linspace([225, 210, 190], [190, 175, 160], screenshot.shape[1])
    scene = np.where(screenshot == 255, desk, screenshot * np.array([0.3, 0.4, 0.7]))
    return (scene + np.random.default_rng(seed).normal(0, 2, scene.shape)).clip(0, 255).astype(np.uint8)
