import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from partseek.datasets.solids import convert_to_mesh, create_box, create_cylinder, translate_solid
from partseek_core.geometry.mesh import Body, Mesh
from partseek_core.matching.bodies import find_distinct_bodies
from tests.support.similar_parts import apply_random_pose

seeds = st.integers(0, 1000)


def create_chiral_plate(pin_y=8):
    return convert_to_mesh(create_box(50, 30, 6) + translate_solid(create_cylinder(4, 25), 15, pin_y))


PLATE = create_chiral_plate()


def transform_plate(seed, scale=1.0):
    return Mesh(scale * (PLATE.vertices @ Rotation.random(rng=seed).as_matrix() + seed), PLATE.faces)


def count_uses(bodies):
    return [(body.name, body.instance_count) for body in find_distinct_bodies(bodies)]


@given(seeds)
def test_moved_copies_are_merged_under_the_first_name(seed):
    assert count_uses([Body("b", 2, PLATE), Body("a", 1, transform_plate(seed))]) == [("a", 3)]


@pytest.mark.parametrize("scale", [-1, 1.01], ids=["mirrored", "scaled"])
@given(seed=seeds)
def test_mirrored_and_scaled_copies_stay_distinct(scale, seed):
    assert count_uses([Body("a", 1, PLATE), Body("b", 1, transform_plate(seed, scale))]) == [("a", 1), ("b", 1)]


def test_body_with_a_moved_feature_stays_distinct():
    assert count_uses([Body("a", 1, PLATE), Body("b", 1, create_chiral_plate(pin_y=7))]) == [("a", 1), ("b", 1)]


def test_box_with_a_similar_radius_stays_distinct():
    bodies = [
        Body("a", 1, convert_to_mesh(create_box(20, 17, 3))),
        Body("b", 1, convert_to_mesh(create_box(23, 13, 3))),
    ]

    assert count_uses(bodies) == [("a", 1), ("b", 1)]


def test_body_with_a_slightly_moved_feature_stays_distinct():
    assert count_uses([Body("a", 1, PLATE), Body("b", 1, create_chiral_plate(pin_y=8.05))]) == [("a", 1), ("b", 1)]


def test_copy_with_shuffled_triangles_is_merged():
    assert count_uses([Body("a", 1, PLATE), Body("b", 1, apply_random_pose(PLATE))]) == [("a", 2)]


def test_only_copies_of_one_mesh_are_merged_after_the_mismatch_limit(monkeypatch):
    monkeypatch.setattr("partseek_core.matching.bodies._MAX_MISMATCHES", 0)
    bodies = [Body("a", 1, PLATE), Body("b", 1, apply_random_pose(PLATE)), Body("c", 1, transform_plate(1))]

    assert count_uses(bodies) == [("a", 2), ("b", 1)]


def test_body_without_area_is_skipped():
    degenerate = Mesh(np.zeros((3, 3)), np.array([[0, 1, 2]]))

    assert count_uses([Body("a", 1, degenerate), Body("b", 1, PLATE)]) == [("b", 1)]


def test_part_id_depends_only_on_the_mesh():
    (first,) = find_distinct_bodies([Body("plate", 3, PLATE)])
    (second,) = find_distinct_bodies([Body("other", 2, PLATE)])

    assert first.part_id == second.part_id
