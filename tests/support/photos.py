"""Simulation of a phone photo of a sketch. Every `size` is (width, height) in pixels."""

from io import BytesIO

import cv2
import numpy as np
from numpy.random import Generator
from PIL import ExifTags, Image

PAPER_TYPES = ("plain", "ruled", "squared")
_RULED_LINE_COLOURS = ((150, 185, 230), (110, 150, 215), (190, 190, 190), (150, 150, 155), (170, 210, 190))
_MARGIN_LINE_COLOUR = (220, 90, 100)
_EXIF_ORIENTATIONS = (1, 6, 3, 8)  # the value at index k undoes an anticlockwise rotation by k right angles
_DEFAULT_WIDTH = 1600


def simulate_photo(
    sketch: np.ndarray, rng: Generator, paper_type: str | None = None, width: int = _DEFAULT_WIDTH
) -> bytes:
    """Return a JPEG of the dark-on-white greyscale `sketch`, drawn in pencil and unevenly lit on a desk.

    `paper_type` is one of `PAPER_TYPES`, by default a random one. `width` is the photo's longer side in pixels.
    """
    size = (width, width * 3 // 4) if rng.random() < 0.5 else (width * 3 // 4, width)
    paper = _create_paper(size, paper_type or str(rng.choice(PAPER_TYPES)), rng)
    coverage = _position_sketch(sketch, size, rng)[..., None]
    pencil_pressure = 1 - 0.45 * _create_smooth_noise(size, 30, rng)
    pencil_grey = rng.uniform(40, 125)
    paper += coverage * pencil_pressure * (pencil_grey - paper)

    scene = _project_onto_desk(paper, rng) * _create_illumination(size, rng)
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.5, 1.4) * width / _DEFAULT_WIDTH)
    scene += rng.uniform(1, 7) * rng.standard_normal(scene.shape, np.float32)

    right_angles = rng.integers(4)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = _EXIF_ORIENTATIONS[right_angles]
    image = Image.fromarray(np.rot90(scene.clip(0, 255).astype(np.uint8), right_angles))
    buffer = BytesIO()
    image.save(buffer, "JPEG", quality=int(rng.integers(55, 93)), exif=exif)
    return buffer.getvalue()


def _create_paper(size: tuple[int, int], paper_type: str, rng: Generator) -> np.ndarray:
    width, height = size
    paper = np.empty((height, width, 3), np.float32)
    paper[:] = rng.uniform(235, 250) - rng.uniform(0, [3, 8, 25])
    spacing = max(size) * rng.uniform(0.015, 0.04)
    line_width = max(round(max(size) * rng.uniform(0.0005, 0.0016)), 1)
    colour = _RULED_LINE_COLOURS[rng.integers(len(_RULED_LINE_COLOURS))]
    if paper_type == "plain":
        return paper

    for offset in np.arange(rng.uniform(0, spacing), max(size), spacing).astype(int):
        paper[offset : offset + line_width] = colour
        if paper_type == "squared":
            paper[:, offset : offset + line_width] = colour
    if rng.random() < 0.6:
        margin = int(width * rng.uniform(0.08, 0.25))
        paper[:, margin : margin + line_width + 1] = _MARGIN_LINE_COLOUR
    return paper


def _position_sketch(sketch: np.ndarray, size: tuple[int, int], rng: Generator) -> np.ndarray:
    """Return the fraction of each pixel that `sketch` covers after random scaling and translation."""
    sketch_size = np.array(sketch.shape[::-1])
    scale = rng.uniform(0.55, 0.95) * min(size / sketch_size)
    left, top = (size - scale * sketch_size) * rng.uniform(0.2, 0.8, 2)
    return cv2.warpAffine(1 - sketch.astype(np.float32) / 255, np.array([[scale, 0, left], [0, scale, top]]), size)


def _project_onto_desk(paper: np.ndarray, rng: Generator) -> np.ndarray:
    """Return `paper` in a random perspective, over a wood texture that it may cover completely."""
    size = paper.shape[1], paper.shape[0]
    centre = np.array(size) / 2
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * centre
    rotation = cv2.getRotationMatrix2D((0, 0), rng.uniform(-7, 7), rng.uniform(0.7, 1.15))[:, :2]
    projected_corners = (corners * rng.uniform(0.93, 1.07, (4, 2))) @ rotation
    homography = cv2.getPerspectiveTransform(np.float32(corners + centre), np.float32(projected_corners + centre))
    wood_grain = cv2.resize(rng.uniform(0.7, 1.3, (150, 6)).astype(np.float32), size)[..., None]
    desk_colour = (rng.uniform(25, 120) * rng.uniform([1, 0.7, 0.5], 1)).astype(np.float32)
    return cv2.warpPerspective(paper, homography, size, wood_grain * desk_colour, borderMode=cv2.BORDER_TRANSPARENT)


def _create_illumination(size: tuple[int, int], rng: Generator) -> np.ndarray:
    """Return a brightness factor per pixel: a lamp's gradual fall-off and the shadow of a hand or the phone."""
    shadow = np.zeros((300, 300), np.float32)
    cv2.ellipse(shadow, rng.integers(0, 300, 2), rng.integers(40, 200, 2), rng.uniform(0, 180), 0, 360, 1, cv2.FILLED)
    blur_sigma = np.exp(rng.uniform(-0.7, 3))
    shadow = cv2.resize(cv2.GaussianBlur(shadow, (0, 0), blur_sigma), size)[..., None]
    fall_off = 1 - 0.4 * _create_smooth_noise(size, 2, rng)
    return fall_off * (1 - rng.uniform(0.1, 0.55) * shadow)


def _create_smooth_noise(size: tuple[int, int], grid_size: int, rng: Generator) -> np.ndarray:
    """Return (height, width, 1) values in [0, 1), interpolated from a random `grid_size` x `grid_size` grid."""
    return cv2.resize(rng.random((grid_size, grid_size), np.float32), size)[..., None]
