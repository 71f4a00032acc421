import cv2
import numpy as np
import pytest

from partseek_core.imaging.silhouettes import fill_outline


def test_outline_with_a_gap_is_filled():
    radius = 50
    arc = cv2.ellipse(np.zeros((128, 128), np.uint8), (64, 64), (radius, radius), 0, 0, 350, 1)

    assert fill_outline(arc.view(bool)).sum() == pytest.approx(np.pi * radius**2, rel=0.05)
