"""Simulated hand-drawn sketches: a rendered view, traced into strokes and perturbed with typical drawing errors.

Each error grows with `noise_level`, which is 1 - `accuracy`. The order of the random draws determines which sketch a
seed produces.
"""

import cv2
import numba
import numpy as np
from numpy.random import Generator

from partseek_core.geometry.mesh import Mesh
from partseek_core.imaging.thinning import thin_strokes
from partseek_core.rendering.cameras import compute_camera_frame
from partseek_core.rendering.views import render_views

RENDER_SIZE = 160  # pixels along each side of the view that is traced
_SKETCH_EXTENT_FRACTION = 0.85  # of the output image's side
_MIN_INTERIOR_FRACTION = 0.6  # of a stroke's pixels, above which it is interior detail and not outline
_NEIGHBOUR_OFFSETS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

# Limits on the largest component of the unit view direction.
_MIN_AXIS_ALIGNED_COMPONENT = 0.999
_MAX_CORNER_VIEW_COMPONENT = 0.65

# The plane waves that warp a sketch, three per frequency. Low frequencies distort proportions; high ones add tremor.
_WARP_FREQUENCIES = np.repeat([2.5, 6, 15, 40], 3)  # radians per image side
_WARP_AMPLITUDES = np.repeat([0.04, 0.013, 0.0035, 0.0012], 3)  # image sides, at a noise level of 1


def simulate_strokes(mesh: Mesh, view: np.ndarray, rng: Generator, accuracy: float = 0.7) -> list[np.ndarray]:
    """Sketch `mesh` from the (3, 3) camera frame `view`, with an `accuracy` from 0 (very rough) to 1 (exact).

    Return at least one stroke. Each is an (n, 2) array of (x, y) points, approximately within the unit square.
    """
    lines, interior = _render_perturbed_view(mesh, view, rng, 1 - accuracy)
    return trace_sketch(lines, interior, rng, accuracy)


def trace_sketch(lines: np.ndarray, interior: np.ndarray, rng: Generator, accuracy: float) -> list[np.ndarray]:
    """Return strokes, as `simulate_strokes` does, that follow `lines`. Those in `interior` may be omitted.

    Both are (RENDER_SIZE, RENDER_SIZE) uint8 images of zeros and ones.
    """
    noise_level = 1 - accuracy
    lines = _simplify_lines(lines, interior, rng, noise_level)
    padded_pixels, stroke_ids = _trace_strokes(thin_strokes(np.pad(lines, 1).view(bool), 4))
    pixels = np.clip(padded_pixels - 1, 0, RENDER_SIZE - 1)
    is_retained = _select_strokes(stroke_ids, interior[pixels[:, 1], pixels[:, 0]], rng, noise_level)
    points = _perturb_strokes(pixels / RENDER_SIZE, stroke_ids, rng, noise_level)
    strokes = np.split(points, np.cumsum(np.bincount(stroke_ids))[:-1])
    retained_strokes = [strokes[stroke_id] for stroke_id in np.flatnonzero(is_retained)]
    return retained_strokes or [np.array([[0.0, 0.5], [1.0, 0.5]])]


def draw_strokes(strokes: list[np.ndarray], size: int = 512, line_width: int = 2) -> np.ndarray:
    """Draw `strokes`, centred and scaled to fit, in black on a white (size, size) uint8 image.

    `line_width` is in pixels.
    """
    points = np.concatenate(strokes)
    minimum = points.min(axis=0)
    maximum = points.max(axis=0)
    centre = (minimum + maximum) / 2
    scale = _SKETCH_EXTENT_FRACTION * size / max((maximum - minimum).max(), 1e-6)
    polylines = [((stroke - centre) * scale + size / 2).astype(np.int32) for stroke in strokes]
    return cv2.polylines(np.full((size, size), 255, np.uint8), polylines, isClosed=False, color=0, thickness=line_width)


def simulate_pictorial_sketch(mesh: Mesh, rng: Generator, accuracy: float = 0.7) -> np.ndarray:
    """Return a sketch image of `mesh` from above a corner, with the z axis up. See `simulate_strokes`."""
    view = compute_camera_frame(float(rng.choice([45, -45])), 30)
    return draw_strokes(simulate_strokes(mesh, view, rng, accuracy))


def simulate_three_view_sketches(mesh: Mesh, rng: Generator, accuracy: float = 0.7) -> list[np.ndarray]:
    """Return a sketch image of `mesh` along each axis, in random order. See `simulate_strokes`."""
    views = [compute_camera_frame(0, 0), compute_camera_frame(-90, 0), compute_camera_frame(-90, 90)]
    return [draw_strokes(simulate_strokes(mesh, views[i], rng, accuracy)) for i in rng.permutation(len(views))]


def _render_perturbed_view(
    mesh: Mesh, view: np.ndarray, rng: Generator, noise_level: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the lines to trace and the eroded silhouette, both as uint8 images of zeros and ones."""
    frame = _perturb_viewpoint(view, rng, noise_level)
    axis_scales = np.exp(rng.normal(0, 0.17 * noise_level, 3))
    crease_degrees = rng.uniform(24, 40 + 35 * noise_level)
    views = render_views(mesh, (frame * axis_scales)[None], size=RENDER_SIZE, crease_degrees=crease_degrees)
    lines = views.lines[0].view(np.uint8)
    interior = cv2.erode(views.silhouettes[0].view(np.uint8), np.ones((5, 5)))
    return lines, interior


def _simplify_lines(lines: np.ndarray, interior: np.ndarray, rng: Generator, noise_level: float) -> np.ndarray:
    if rng.random() < noise_level:  # merge lines that are close together
        kernel_size = rng.integers(2, int(4 + 4 * noise_level))
        lines = cv2.morphologyEx(lines, cv2.MORPH_CLOSE, np.ones((kernel_size, kernel_size)))
    lines = lines & ~cv2.erode(lines, np.ones((7, 7)))  # reduce filled areas to their borders
    if rng.random() < 0.4 * noise_level:
        lines = lines | (_draw_spurious_marks(rng) & interior)
    return lines


def _perturb_viewpoint(view: np.ndarray, rng: Generator, noise_level: float) -> np.ndarray:
    """Return a perturbed camera frame. People usually keep an axis-aligned view exact, but misjudge any other."""
    right, up, view_direction = view
    largest_component = np.abs(view_direction).max()
    if largest_component > _MIN_AXIS_ALIGNED_COMPONENT and rng.random() > 0.6 * noise_level:
        return view
    up_axis = int(np.abs(up).argmax())
    yaw_vector = np.zeros(3)
    yaw_vector[up_axis] = rng.normal(0, 0.08 + 0.16 * noise_level)
    pitch_vector = right * rng.normal(0, 0.06 + 0.12 * noise_level)
    if largest_component < _MAX_CORNER_VIEW_COMPONENT and rng.random() < 0.15:
        return _create_oblique_frame(view, up_axis, rng)
    return view @ cv2.Rodrigues(pitch_vector)[0] @ cv2.Rodrigues(yaw_vector)[0]


def _create_oblique_frame(view: np.ndarray, up_axis: int, rng: Generator) -> np.ndarray:
    """Return an oblique projection near `view`: one face is undistorted, and the depth axis runs diagonally."""
    depth_axis = (up_axis + rng.integers(1, 3)) % 3
    horizontal_axis = 3 - up_axis - depth_axis
    right = np.zeros(3)
    up = np.zeros(3)
    right[horizontal_axis] = np.sign(view[0, horizontal_axis])
    up[up_axis] = np.sign(view[1, up_axis])
    right[depth_axis], up[depth_axis] = np.sign(view[:2, depth_axis]) * rng.uniform(0.35, 0.65, 2)
    return np.array([right, up, np.cross(right, up)])


def _draw_spurious_marks(rng: Generator) -> np.ndarray:
    """Return an image of elliptical arcs, which imitate hatching, spots and other marks that the mesh lacks."""
    image = np.zeros((RENDER_SIZE, RENDER_SIZE), np.uint8)
    base_semi_axes = rng.uniform(1, [30, 9])
    base_degrees = rng.uniform(0, 180)
    arc_degrees = rng.choice([120, 180, 360])
    for _ in range(rng.integers(2, 16)):
        centre = rng.uniform(0.15, 0.85, 2) * RENDER_SIZE
        semi_axes = base_semi_axes * rng.uniform(0.6, 1.3)
        degrees = base_degrees + rng.normal(0, 15)
        cv2.ellipse(image, centre.astype(int), semi_axes.astype(int), degrees, 0, arc_degrees, color=1)
    return image


def _select_strokes(
    stroke_ids: np.ndarray, is_interior_pixel: np.ndarray, rng: Generator, noise_level: float
) -> np.ndarray:
    """Return a mask of the strokes to retain. Short interior strokes are the most likely to be omitted."""
    lengths = np.bincount(stroke_ids)
    is_interior = np.bincount(stroke_ids, is_interior_pixel) > _MIN_INTERIOR_FRACTION * lengths
    salience = lengths * np.exp(rng.normal(0, 0.7, len(lengths)))
    min_salience = rng.exponential(2 + 30 * noise_level**2)
    return np.where(is_interior, salience > min_salience, lengths > 1)


def _perturb_strokes(points: np.ndarray, stroke_ids: np.ndarray, rng: Generator, noise_level: float) -> np.ndarray:
    """Return the (n, 2) `points` after smoothing, displacing each stroke, and warping the whole sketch."""
    complex_points = _convert_to_complex(points)
    # Smooth away the pixel steps, keeping each stroke's end points fixed.
    inner = np.flatnonzero(stroke_ids[:-2] == stroke_ids[2:]) + 1
    for _ in range(3 + int(rng.exponential(6 * noise_level))):
        complex_points[inner] = (complex_points[inner - 1] + complex_points[inner] + complex_points[inner + 1]) / 3
    complex_points = _displace_strokes(complex_points, stroke_ids, rng, noise_level)
    complex_points = _warp_points(complex_points, rng, noise_level)
    return np.column_stack([complex_points.real, complex_points.imag])


def _displace_strokes(points: np.ndarray, stroke_ids: np.ndarray, rng: Generator, noise_level: float) -> np.ndarray:
    """Translate, rotate and scale each stroke of the complex `points`, which produces overshoots and gaps."""
    lengths = np.bincount(stroke_ids)
    sums = np.bincount(stroke_ids, points.real) + 1j * np.bincount(stroke_ids, points.imag)
    centres = (sums / np.maximum(lengths, 1))[stroke_ids]
    offsets, stretches = _convert_to_complex(rng.normal(0, noise_level, (2, len(lengths), 2)))
    scales = 1 + stretches * 2.2 / (lengths + 18)
    return centres + (points - centres) * scales[stroke_ids] + 0.005 * offsets[stroke_ids]


def _warp_points(points: np.ndarray, rng: Generator, noise_level: float) -> np.ndarray:
    """Displace the complex `points` by a sum of random plane waves, then rotate them slightly."""
    wave_count = len(_WARP_FREQUENCIES)
    wave_vectors = _WARP_FREQUENCIES * np.exp(2j * np.pi * rng.random(wave_count))
    amplitudes = _WARP_AMPLITUDES * _convert_to_complex(rng.normal(0, noise_level, (wave_count, 2)))
    phase_offsets = rng.uniform(0, 2 * np.pi, wave_count)
    phases = np.outer(points.real, wave_vectors.real) + np.outer(points.imag, wave_vectors.imag) + phase_offsets
    rotation = np.exp(1j * rng.normal(0, 0.025 + 0.08 * noise_level))
    return (points + np.sin(phases.astype(np.float32)) @ amplitudes) * rotation


def _convert_to_complex(points: np.ndarray) -> np.ndarray:
    """Convert (..., 2) points to complex numbers x + iy."""
    return points @ np.array([1, 1j])


@numba.njit(cache=True, nogil=True)
def _trace_strokes(skeleton: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split the one-pixel-wide lines of the bool image `skeleton` into strokes that end at corners.

    Return the (n, 2) pixels as (x, y) in drawing order, and their (n,) ascending stroke IDs. The border of `skeleton`
    must be blank. The image is cleared in place.
    """
    rows, columns = np.nonzero(skeleton)
    pixels = np.empty((len(rows), 2), np.int64)
    stroke_ids = np.empty(len(rows), np.int64)
    pixel_count = 0
    stroke_id = 0
    for i in range(len(rows)):
        x, y = columns[i], rows[i]
        if not skeleton[y, x]:
            continue
        heading_x, heading_y = 0.0, 0.0  # an exponentially weighted sum of the preceding steps
        while skeleton[y, x]:
            skeleton[y, x] = False
            pixels[pixel_count, 0], pixels[pixel_count, 1] = x, y
            stroke_ids[pixel_count] = stroke_id
            pixel_count += 1
            # Step to the neighbour most aligned with the heading. If every cosine is below 0.3, the stroke ends.
            best_alignment = -0.01
            step_x, step_y = 0, 0
            for dx, dy in _NEIGHBOUR_OFFSETS:
                alignment = (dx * heading_x + dy * heading_y) / np.hypot(dx, dy) - 0.3 * np.hypot(heading_x, heading_y)
                if skeleton[y + dy, x + dx] and alignment > best_alignment:
                    best_alignment = alignment
                    step_x, step_y = dx, dy
            x, y = x + step_x, y + step_y
            heading_x, heading_y = 0.75 * heading_x + step_x, 0.75 * heading_y + step_y
        stroke_id += 1
    return pixels, stroke_ids
