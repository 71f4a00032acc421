import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from partseek.datasets.sketches import draw_strokes
from partseek_core.utils.errors import InputError
from tests.support.helpers import encode_image
from tests.support.sketch_points import compute_similarity, read_sketch


@given(pen_width=st.integers(1, 8), size=st.integers(400, 1200), left=st.integers(0, 900), top=st.integers(0, 900))
def test_sketch_is_invariant_to_pen_width_size_and_position(strokes, expected_points, pen_width, size, left, top):
    image = np.pad(draw_strokes(strokes, size, pen_width), ((top, 0), (left, 0)), constant_values=255)

    assert compute_similarity(read_sketch(encode_image(image)), expected_points) > 0.93


@pytest.mark.parametrize(("ink_colour", "paper_colour"), [("yellow", "white"), ("white", "navy")])
def test_sketch_is_invariant_to_colours(sketch_image, expected_points, ink_colour, paper_colour):
    image = ImageOps.colorize(Image.fromarray(sketch_image), ink_colour, paper_colour)

    assert compute_similarity(read_sketch(encode_image(image)), expected_points) > 0.97


@pytest.mark.parametrize("ink_level", [0, 255])
def test_opaque_pixels_on_transparent_background_are_ink(sketch_image, expected_points, ink_level):
    channel = np.full_like(sketch_image, ink_level)
    image = np.dstack([channel, channel, channel, 255 - sketch_image])

    assert compute_similarity(read_sketch(encode_image(image)), expected_points) > 0.97


def test_distant_speck_does_not_affect_the_crop(sketch_image, expected_points):
    image = np.pad(sketch_image, 300, constant_values=255)
    image[20:23, 30:33] = 0

    assert compute_similarity(read_sketch(encode_image(image)), expected_points) > 0.97


@pytest.mark.parametrize(
    "image", [np.full((64, 64), 255, np.uint8), np.zeros((64, 64, 4), np.uint8)], ids=["white", "transparent"]
)
def test_blank_image_is_rejected(image):
    with pytest.raises(InputError, match="blank"):
        read_sketch(encode_image(image))


def test_single_dot_is_rejected():
    image = np.pad(np.zeros((2, 2), np.uint8), 40, constant_values=255)

    with pytest.raises(InputError, match="only a dot"):
        read_sketch(encode_image(image))
