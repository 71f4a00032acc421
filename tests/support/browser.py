"""Controls the web page in Chromium, for the tests and the benchmarks."""

import shutil
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import sync_playwright

from partseek.datasets.sketches import simulate_strokes
from partseek.datasets.vault import generate_part
from partseek_core.rendering.cameras import compute_camera_frame
from tests.support.helpers import UNSEEN_SEED

# The headless shell opens a page in a fraction of the time that the full browser takes.
CHROMIUM = next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "google-chrome"])), None)
MIN_STROKE_POINTS = 6
POINT_STRIDE = 8
PAD_MARGIN = 0.1


@contextmanager
def launch_chromium():
    """Yield a headless Chromium that renders WebGL in software."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM,
            args=["--disable-quic", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"],
        )
        yield browser
        browser.close()


def simulate_pad_strokes(family, camera_frame=None, max_count=40):
    """Return the `max_count` longest strokes of a simulated sketch of `family`, as (n, 2) arrays in the unit square.

    The strokes are subsampled, because each point costs one mouse event. The default view is pictorial.
    """
    if camera_frame is None:
        camera_frame = compute_camera_frame(45, 30)
    strokes = simulate_strokes(generate_part(family, UNSEEN_SEED), camera_frame, np.random.default_rng(1), accuracy=0.8)
    longest_strokes = sorted(strokes, key=len, reverse=True)[:max_count]
    return [
        PAD_MARGIN + (1 - 2 * PAD_MARGIN) * np.vstack([stroke[::POINT_STRIDE], stroke[-1]])
        for stroke in longest_strokes
        if len(stroke) >= MIN_STROKE_POINTS
    ]


def draw_on_pad(page, strokes, pad_index=0, release_button=True):
    """Draw `strokes` (in the unit square) with the mouse. The button stays pressed unless `release_button`."""
    box = page.locator(".pad canvas").nth(pad_index).bounding_box()
    for stroke in strokes:
        first_point, *other_points = (np.array(stroke) * box["width"] + [box["x"], box["y"]]).tolist()
        page.mouse.move(*first_point)
        page.mouse.down()
        for point in other_points:
            page.mouse.move(*point)
        if release_button:
            page.mouse.up()
