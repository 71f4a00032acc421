import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.imaging.shape_descriptors import (
    SHAPE_DESCRIPTOR_NAMES,
    compute_fourier_descriptor,
    compute_shape_descriptors,
    compute_zernike_descriptor,
)

OUTLINES = {
    "angle": [(0, 0), (10, 0), (10, 3), (3, 3), (3, 8), (0, 8)],
    "tee": [(0, 0), (10, 0), (10, 2), (6, 2), (6, 10), (4, 10), (4, 2), (0, 2)],
    "wedge": [(0, 0), (12, 0), (0, 4)],
}
DISC = cv2.circle(np.zeros((128, 128), np.uint8), (64, 64), 55, color=1, thickness=cv2.FILLED).view(bool)


def compute_outline_descriptors(outline_name, degrees=0, scale=12, translation=(0, 0)):
    transform = cv2.getRotationMatrix2D((0, 0), degrees, scale)[:, :2]
    vertices = (np.array(OUTLINES[outline_name]) - 5) @ transform + 160 + translation
    image = cv2.polylines(np.zeros((320, 320), np.uint8), [vertices.round().astype(np.int32)], isClosed=True, color=1)
    return {name: values[0].astype(float) for name, values in compute_shape_descriptors(image.view(bool)[None]).items()}


@given(
    outline_name=st.sampled_from(sorted(OUTLINES)),
    degrees=st.floats(0, 360),
    scale=st.floats(8, 15),
    translation=st.tuples(st.integers(-20, 20), st.integers(-20, 20)),
)
def test_descriptors_are_invariant_to_translation_scale_and_rotation(outline_name, degrees, scale, translation):
    original = compute_outline_descriptors(outline_name)
    transformed = compute_outline_descriptors(outline_name, degrees, scale, translation)
    other_outlines = [compute_outline_descriptors(name) for name in OUTLINES if name != outline_name]

    for name in SHAPE_DESCRIPTOR_NAMES:
        error = np.linalg.norm(transformed[name] - original[name])
        assert error < 0.15 * np.linalg.norm(original[name])
        assert all(np.linalg.norm(transformed[name] - other[name]) > 2 * error for other in other_outlines)


def test_fourier_descriptor_of_disc_is_near_zero():
    assert compute_fourier_descriptor(DISC).max() < 0.01


def test_zernike_descriptor_of_disc_is_near_zero():
    assert compute_zernike_descriptor(DISC).max() < 0.1


def test_fourier_descriptor_of_square_peaks_at_frequency_four():
    square = np.pad(np.ones((100, 100), bool), 14)

    assert compute_fourier_descriptor(square).argmax() + 1 == 4
