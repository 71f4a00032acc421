import numpy as np
import pytest

from partseek_core.drawings.evidence import (
    compute_dimension_evidence,
    compute_scale_evidence,
    compute_view_evidence,
    sum_over_views,
)

EXTENTS = np.array([[50.8, 25.4, 6.35], [80, 40, 5], [160, 80, 10], [90, 40, 5]])


def match_numbers(*numbers, hole_diameters=(), hole_parts=()):
    return compute_dimension_evidence(np.array(numbers), EXTENTS, np.array(hole_diameters), np.array(hole_parts, int))


def match_sides(sides, scales=()):
    similarities = np.ones((len(sides), len(EXTENTS)))
    precisions = np.full(len(sides), 0.1)
    groups = np.arange(len(sides))
    return compute_scale_evidence(similarities, np.array(sides), precisions, groups, EXTENTS, np.array(scales))


def test_candidate_that_resembles_no_part_does_not_change_the_best_part():
    similarities = np.array([[0.9, 0.8, 0.2], [0.0, 0.3, 0.0], [0.0, 0.3, 0.1]])

    assert sum_over_views(compute_view_evidence(similarities, np.ones(3)), np.arange(3)).argmax() == 0


def test_candidates_of_one_view_count_once():
    assert sum_over_views(np.array([[1, 4], [3, 2], [1, 1]]), np.array([0, 0, 2])).tolist() == [4, 5]


def test_rare_extent_counts_more_than_a_shared_one():
    assert match_numbers(90).scores[3] > match_numbers(40).scores[3] > 0


def test_inches_are_matched():
    evidence = match_numbers(0.25, 1, 2)

    assert (evidence.scores.argmax(), evidence.millimetres_per_unit[0]) == (0, 25.4)


def test_rounded_extent_counts_less_than_an_exact_one():
    assert 0 < match_numbers(51).scores[0] < match_numbers(50.8).scores[0]


def test_hole_diameter_separates_parts_of_one_size():
    scores = match_numbers(6.6, 40, hole_diameters=[5.5, 6.6], hole_parts=[1, 3]).scores

    assert scores[3] > scores[1]


def test_sheet_without_numbers_gives_no_evidence():
    assert not match_numbers().scores.any()


def test_views_at_a_common_scale_count_more_than_views_at_two():
    assert match_sides([[40, 20], [40, 2.5]])[1] > match_sides([[40, 20], [80, 5]])[1] == pytest.approx(0)


def test_known_scale_separates_parts_of_one_shape():
    assert match_sides([[40, 20]], scales=[0.25]).argmax() == 2
