import numpy as np
import pytest

from partseek_core.geometry.mesh import MAX_TRIANGLES, validate_mesh
from partseek_core.utils.errors import InputError, TooLargeError

TRIANGLE = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0]], float)


def test_unreferenced_vertices_are_dropped():
    mesh = validate_mesh(np.vstack([[9, 9, 9], TRIANGLE]), np.array([[1, 2, 3]]))

    assert mesh.vertices.tolist() == TRIANGLE.tolist()
    assert mesh.faces.tolist() == [[0, 1, 2]]


def test_faces_with_non_finite_corners_are_dropped():
    mesh = validate_mesh(np.vstack([TRIANGLE, [np.inf, 0, 0]]), np.array([[0, 1, 3], [0, 1, 2]]))

    assert mesh.faces.tolist() == [[0, 1, 2]]


@pytest.mark.parametrize("index", [-1, 3])
def test_out_of_range_vertex_index_is_reported(index):
    with pytest.raises(InputError, match=f"vertex index {index},.*vertex count is 3"):
        validate_mesh(TRIANGLE, np.array([[0, 1, index]]))


def test_mesh_over_the_triangle_limit_is_rejected():
    with pytest.raises(TooLargeError, match=f"limit of {MAX_TRIANGLES:,}"):
        validate_mesh(TRIANGLE, np.broadcast_to([0, 1, 2], (MAX_TRIANGLES + 1, 3)))
