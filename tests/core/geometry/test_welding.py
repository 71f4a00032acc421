import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.geometry.half_edges import BOUNDARY, NON_MANIFOLD, find_twin_half_edges
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.welding import factorise_keys, weld_vertices
from tests.support.similar_parts import apply_random_pose, create_bar


def test_welding_closes_a_triangle_soup():
    welded = weld_vertices(apply_random_pose(create_bar()))

    assert len(welded.vertices) == 8
    assert len(welded.faces) == 12
    assert (find_twin_half_edges(welded.faces) >= 0).all()


def test_welding_drops_degenerate_faces():
    vertices = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1e-9, 0, 0]], float)

    welded = weld_vertices(Mesh(vertices, np.array([[0, 3, 2], [3, 1, 2]], np.int32)))

    assert welded.faces.tolist() == [[0, 1, 2]]


@given(st.lists(st.integers(0, 20) | st.integers(0, 2**62)))
def test_keys_are_labelled_in_order_of_first_occurrence(keys):
    distinct_keys = list(dict.fromkeys(keys))

    labels, first_indices = factorise_keys(np.array(keys, np.int64))

    assert labels.tolist() == [distinct_keys.index(key) for key in keys]
    assert first_indices.tolist() == [keys.index(key) for key in distinct_keys]


def test_only_a_shared_edge_has_twin_half_edges():
    twins = find_twin_half_edges(np.array([[0, 1, 2], [1, 0, 3]], np.int32))

    assert twins.tolist() == [3, BOUNDARY, BOUNDARY, 0, BOUNDARY, BOUNDARY]


def test_edge_of_three_faces_is_non_manifold():
    twins = find_twin_half_edges(np.array([[0, 1, 2], [1, 0, 3], [0, 1, 4]], np.int32))

    assert twins.tolist() == [NON_MANIFOLD, BOUNDARY, BOUNDARY] * 3
