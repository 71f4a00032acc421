import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from partseek_core.utils.errors import InputError
from tests.support.helpers import encode_image
from tests.support.photos import PAPER_TYPES, simulate_photo
from tests.support.sketch_points import compute_similarity, read_sketch


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), paper_type=st.sampled_from(PAPER_TYPES))
def test_photo_is_read_as_its_sketch(sketch_image, expected_points, seed, paper_type):
    photo = simulate_photo(sketch_image, np.random.default_rng(seed), paper_type)

    assert compute_similarity(read_sketch(photo), expected_points) > 0.75


@pytest.mark.parametrize("shape", [(3, 50), (50, 3), (1, 500)])
def test_photo_that_is_too_narrow_is_rejected(shape):
    pixels = np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)

    with pytest.raises(InputError, match="too narrow"):
        read_sketch(encode_image(pixels))
