import pytest

from partseek_core.matching.diameters import has_compatible_diameters
from tests.support.similar_parts import apply_random_pose, create_ball, create_bar, create_shape, create_washer


@pytest.mark.parametrize(("length", "is_compatible"), [(100.03, True), (100.1, False), (99.9, False)])
def test_diameters_may_differ_by_the_tolerance_at_each_end(length, is_compatible):
    first, second = create_shape(create_bar()), create_shape(apply_random_pose(create_bar(length)))

    assert has_compatible_diameters(first.envelope, second.envelope, 0.02) == is_compatible


@pytest.mark.parametrize("create_part", [create_washer, create_ball])
def test_tessellations_of_a_mirrored_round_part_have_compatible_diameters(create_part):
    coarse, fine = create_shape(create_part(17)), create_shape(apply_random_pose(create_part(64), scale=-1))

    assert has_compatible_diameters(coarse.envelope, fine.envelope, 0.02)
