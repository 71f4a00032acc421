"""Conversion of a page to sketches: points along the strokes, independent of the pen, paper, scale and position."""

import numpy as np

from partseek_core.imaging.background import compute_darkness
from partseek_core.imaging.page import Page
from partseek_core.imaging.sketch_views import extract_views
from partseek_core.imaging.strokes import extract_centre_lines, threshold_ink


def extract_sketches(page: Page, max_views: int) -> list[np.ndarray]:
    """Return (n, 2) float32 x, y points for each of one to `max_views` views on `page`, the most informative first.

    Raises `InputError` if the page has no usable strokes.
    """
    darkness = compute_darkness(page.pixels)
    views = extract_views(darkness, threshold_ink(darkness), max_views)
    return [extract_centre_lines(view) for view in views]


def extract_single_sketch(pixels: np.ndarray) -> np.ndarray:
    """Return the (n, 2) float32 x, y points of the one sketch in the greyscale, RGB or RGBA image `pixels`."""
    return extract_sketches(Page(pixels), max_views=1)[0]
