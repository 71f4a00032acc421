import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from partseek_core.drawings.segments import clip_segments


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.integers(-3, 8), min_size=4, max_size=4))
def test_clipped_length_is_the_length_inside_the_box(coordinates):
    start, end = segment = np.reshape(coordinates, (2, 2)).astype(float)
    points = start + np.linspace(0, 1, 1001)[:, None] * (end - start)
    expected_length = ((points >= 0) & (points <= 5)).all(axis=1).mean() * np.linalg.norm(end - start)

    clipped = clip_segments(segment[None], (0, 0, 5, 5))

    assert np.isclose(np.linalg.norm(clipped[:, 1] - clipped[:, 0]), expected_length, atol=0.05)
    assert np.allclose(clipped, clipped.clip(0, 5))
