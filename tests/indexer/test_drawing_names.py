"""What names and part numbers say about a drawing and a model."""

import pytest

from partseek_indexer.drawings.names import NameIndex, NameMatch, compare_names, parse_file_name, rank_link
from partseek_indexer.duplicates.access_partitions import AccessLabels

ONE_FILE = AccessLabels.create_uniform(1)


@pytest.mark.parametrize(
    ("drawing_path", "model_path", "expected_match"),
    [
        ("a/Motor Mount.PDF", "a/motor_mount.step", NameMatch.SAME_NAME),
        ("a/Drawings/PDF/base.pdf", "a/STEP files/base.stp", NameMatch.SAME_NAME),
        ("a/base.pdf", "a/base.prt.3", NameMatch.SAME_NAME),
        ("a/Geha\u0308use.pdf", "a/Geh\u00e4use.stl", NameMatch.SAME_NAME),
        ("a/base_RevB_sheet2.pdf", "a/base v3.stl", NameMatch.SAME_BASE_NAME),
        ("a/100-2040.pdf", "b/100_2040.step", NameMatch.SAME_PART_NUMBER),
        ("a/D5310-X2-C.pdf", "a/5310-X1-A_roller.step", NameMatch.SAME_IDENTIFIER),
        ("a/base.pdf", "b/base.step", NameMatch.SIMILAR_NAME),
        ("a/idler_pulley.pdf", "a/belt_pulley_idler.step", NameMatch.SIMILAR_NAME),
        ("a/arm_left.pdf", "a/arm_right.step", NameMatch.NONE),
        ("a/x_plate.pdf", "a/y_plate.step", NameMatch.NONE),
        ("a/5310-01.pdf", "a/5310-02.step", NameMatch.NONE),
        ("a/5310_base.pdf", "a/5310_cover.step", NameMatch.NONE),
        ("a/ISO4762_M3x8.pdf", "a/ISO4762_M3x6.step", NameMatch.NONE),
        ("a/2024 a.pdf", "a/2024 x3.step", NameMatch.NONE),
        ("a/base_revA.pdf", "a/base Rev B.step", NameMatch.CONFLICT),
        ("a/base_rev02.pdf", "a/base_rev2.step", NameMatch.SAME_BASE_NAME),
        ("a/base drawing v2.pdf", "a/base v15.step", NameMatch.SAME_BASE_NAME),
        ("4711 Drawings/base.pdf", "4712 Drawings/base.step", NameMatch.SIMILAR_NAME),
        ("a/01 Drawings/base.pdf", "a/02 STEP/base.step", NameMatch.SAME_NAME),
        ("a/5310.pdf", "a/5310-02.step", NameMatch.SIMILAR_NAME),
        ("a/5310-LH.pdf", "a/5310-RH.step", NameMatch.NONE),
        ("a/100-1-12.pdf", "b/100-11-2.step", NameMatch.NONE),
        ("a/00001.pdf", "b/00001.stl", NameMatch.SIMILAR_NAME),
    ],
)
def test_names_give_their_strongest_evidence(drawing_path, model_path, expected_match):
    drawing, model = parse_file_name(drawing_path), parse_file_name(model_path)

    assert compare_names(drawing, model) == expected_match
    assert expected_match == NameMatch.NONE or NameIndex([model], ONE_FILE).find_models(drawing, 0) == {0}


@pytest.mark.parametrize(
    ("drawing_number", "model_path", "model_number", "expected_match"),
    [
        ("BRK-12", "b/arm.step", "brk 12", NameMatch.SAME_PART_NUMBER),
        ("BRK-12", "a/brk-12.step", None, NameMatch.SAME_PART_NUMBER),
        ("47110-02", "a/pump_47110-02_arm.step", None, NameMatch.SAME_PART_NUMBER),
        ("47110", "a/pump_47110-02_arm.step", None, NameMatch.NONE),
        ("Part1", "b/arm.step", "Part1", NameMatch.NONE),
        ("BRK-12", "b/d7.step", "BRK-13", NameMatch.CONFLICT),
        ("BRK-12", "a/d7.step", "BRK-13", NameMatch.SAME_NAME_OTHER_NUMBER),
        ("4711-02", "b/arm.step", "471102", NameMatch.SAME_PART_NUMBER),
        ("47110", "a/fixture for 47110.step", "90020", NameMatch.CONFLICT),
        ("001", "a/arm.step", "001", NameMatch.SAME_PART_NUMBER),
        ("001", "b/arm.step", "001", NameMatch.CONFLICT),
    ],
)
def test_part_numbers_link_unless_they_are_default_names(drawing_number, model_path, model_number, expected_match):
    drawing = parse_file_name("a/d7.pdf", [drawing_number])
    model = parse_file_name(model_path, [model_number])

    assert compare_names(drawing, model) == expected_match
    assert expected_match >= NameMatch.NONE or NameIndex([model], ONE_FILE).find_models(drawing, 0) == {0}


@pytest.mark.parametrize(
    ("drawing", "expected_model", "other_model"),
    [
        (["base.pdf", [], "B"], ["base_revB.step"], ["base_revA.step"]),
        (["base drawing v2.pdf"], ["base v2.step"], ["base v3.step"]),
        (["5310-B.pdf"], ["5310-B_roller.step"], ["5310-A_roller.step"]),
        (["base.pdf", ["BRK-12"]], ["plate.step", ["BRK-12"]], ["base.step", ["BRK-13"]]),
        (["x.pdf", ["AB-1001"]], ["AB-1001.step"], ["AB-1001-L.step"]),
    ],
)
def test_closer_model_has_the_lower_rank(drawing, expected_model, other_model):
    drawing, *models = (parse_file_name(*arguments) for arguments in (drawing, expected_model, other_model))

    expected_rank, other_rank = (rank_link(compare_names(drawing, model), drawing, model) for model in models)

    assert expected_rank < other_rank


def test_model_of_the_same_revision_has_the_lower_rank():
    drawing, same, other = (parse_file_name("x.pdf", ["BRK-12"], revision) for revision in "BBA")

    ranks = [rank_link(NameMatch.SAME_PART_NUMBER, drawing, model) for model in (same, other)]

    assert ranks[0] < ranks[1] < rank_link(NameMatch.SAME_IDENTIFIER, drawing, same)
