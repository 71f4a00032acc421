import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from partseek_core.rendering.raster import rasterise_faces

SIZE = 32


def cast_rays(triangle):
    """Return the z of `triangle` at each pixel, masked where the pixel is outside it."""
    y, x = np.mgrid[:SIZE, :SIZE].reshape(2, -1)
    barycentric = np.linalg.solve(np.vstack([triangle[:, :2].T, np.ones(3)]), [x, y, np.ones_like(x)])
    return np.ma.array(triangle[:, 2] @ barycentric, mask=(barycentric < 0).any(axis=0))


@given(st.integers(0, 10_000))
def test_nearest_and_farthest_faces_match_ray_casting(seed):
    points = np.random.default_rng(seed).uniform(0, SIZE - 1, (18, 3)).astype(np.float32)
    faces = np.arange(18, dtype=np.int32).reshape(6, 3)
    depths = np.ma.array([cast_rays(triangle) for triangle in points[faces].astype(float)])
    expected = np.where(depths.mask.all(axis=0), -1, [depths.argmax(axis=0), depths.argmin(axis=0)])

    face_buffers = rasterise_faces(points, faces, SIZE)

    assert (face_buffers.reshape(2, -1) != expected).sum() <= 2


@pytest.mark.parametrize("size", [5, 12, 41])
def test_faces_that_pass_the_border_are_clipped(size):
    points = np.array([[-50, -50, 0], [3 * size + 100, -50, 0], [-50, 3 * size + 100, 0]], np.float32)

    assert (rasterise_faces(points, np.array([[0, 1, 2]], np.int32), size) == 0).all()


def test_many_adjacent_faces_leave_no_gap():
    rng = np.random.default_rng(0)
    # Corners at pixel centres put many pixels exactly on a shared edge.
    corners = np.vstack([rng.integers(0, SIZE, (400, 2)), [[-1, -1], [-1, SIZE], [SIZE, -1], [SIZE, SIZE]]])
    points = np.column_stack([corners, rng.uniform(size=len(corners))]).astype(np.float32)

    nearest_faces, farthest_faces = rasterise_faces(points, Delaunay(corners).simplices, SIZE)

    assert (nearest_faces >= 0).all()
    assert (nearest_faces == farthest_faces).all()


def test_no_faces_give_an_empty_image():
    assert (rasterise_faces(np.zeros((3, 3), np.float32), np.empty((0, 3), np.int32), SIZE) == -1).all()
