import numpy as np
import pytest

from partseek.datasets.sketches import draw_strokes, simulate_strokes
from partseek.datasets.vault import generate_part
from partseek_core.rendering.cameras import compute_camera_frame
from tests.support.helpers import encode_image
from tests.support.sketch_points import read_sketch


@pytest.fixture(scope="package")
def strokes():
    """The polylines of a simulated freehand sketch."""
    return simulate_strokes(generate_part("pillow-block", 0), compute_camera_frame(45, 30), np.random.default_rng(1))


@pytest.fixture(scope="package")
def sketch_image(strokes):
    """`strokes` in black on white."""
    return draw_strokes(strokes)


@pytest.fixture(scope="package")
def expected_points(sketch_image):
    """The points that a PNG of `sketch_image` is read as."""
    return read_sketch(encode_image(sketch_image))
