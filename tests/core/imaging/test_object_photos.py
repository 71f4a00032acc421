"""Telling a photo of an object from a sketch or a sheet, and finding the object."""

import cv2
import numpy as np
import pytest

from partseek_core.formats.raster_image import read_image_page
from partseek_core.imaging.object_photos import find_object_box, is_object_photo
from tests.support.helpers import create_sketch_image
from tests.support.object_photos import OBJECT_BOX, render_screenshot, simulate_object_photo
from tests.support.photos import PAPER_TYPES, simulate_photo


@pytest.mark.parametrize("family", ["gear", "flange", "nut"])
@pytest.mark.parametrize("create_image", [simulate_object_photo, render_screenshot])
def test_shaded_part_is_an_object_photo(create_image, family):
    assert is_object_photo(create_image(family))


def test_part_on_a_speckled_background_is_an_object_photo():
    screenshot = render_screenshot("nut")
    specks = cv2.dilate((np.random.default_rng(0).random(screenshot.shape) < 0.008).view(np.uint8), np.ones((4, 4)))

    assert is_object_photo(np.where(screenshot == 255, 230 - 30 * specks, 0.4 * screenshot).astype(np.uint8))


@pytest.mark.parametrize("line_width", [1, 8, 30])
@pytest.mark.parametrize("is_inverted", [False, True])
def test_sketch_is_not_an_object_photo(line_width, is_inverted):
    sketch = cv2.erode(create_sketch_image("flange"), np.ones((line_width, line_width)))

    assert not is_object_photo(255 - sketch if is_inverted else sketch)


@pytest.mark.parametrize("paper_type", PAPER_TYPES)
def test_photo_of_a_sketch_is_not_an_object_photo(paper_type):
    photo = simulate_photo(create_sketch_image("flange"), np.random.default_rng(0), paper_type, width=600)

    assert not is_object_photo(read_image_page(photo).pixels)


def test_filled_outline_is_not_an_object_photo():
    assert not is_object_photo(np.where(render_screenshot("gear") < 255, 0, 255).astype(np.uint8))


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (200, 200, 4)])
def test_blank_image_has_no_object(shape):
    pixels = np.zeros(shape, np.uint8)

    assert not is_object_photo(pixels)
    assert find_object_box(pixels) == (0, 0, 1, 1)


def test_box_encloses_the_object_and_omits_a_speck():
    photo = cv2.circle(simulate_object_photo("nut"), (580, 420), 8, (0, 0, 0), cv2.FILLED)

    assert find_object_box(photo) == pytest.approx(OBJECT_BOX, abs=0.07)
