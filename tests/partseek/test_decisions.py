"""The decisions in a standardisation workbook survive users' edits and later runs."""

from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

import partseek
from partseek.reports.decisions import apply_decisions, match_annotations, read_annotations
from partseek.reports.standardisation_workbook import write_workbook

PATH = Path("plan.xlsx")
FIELD_NAMES = ["material", "decision"]
GROUPS = [["007", "=1+1"], ["C", "D"]]


def create_member(name):
    """`name` is a part number, or the path of a file whose number comes from its name."""
    is_path = "/" in name
    return partseek.StandardisationMember(
        **dict.fromkeys(("body", "revision", "status", "max_deviation_mm", "unit_cost", "quantity", "saving")),
        **{field: [] for field in ("other_files", "used_in", "differences", "conflicts")},
        path=name if is_path else f"{name}.step",
        part="0",
        size=(3, 2, 1),
        part_number=Path(name).stem if is_path else name,
        is_number_derived=is_path,
        metadata={"material": "steel", "decision": "buy"},
        relation="identical",
        saving_note=None,
    )


def run_report(groups, field_names=FIELD_NAMES):
    """Write the workbook for `groups` of names as a run does, and return the decided members by part number."""
    fixed = {"kind": "identical", "reason": "", "conflicts": [], "saving": None, "is_saving_complete": False}
    result = partseek.Standardisation(
        snapshot=1,
        groups=[partseek.StandardisationGroup(rank=1, members=map(create_member, names), **fixed) for names in groups],
    )
    decisions = match_annotations(result, *(read_annotations(PATH, field_names) if PATH.exists() else ([], [])))
    result = apply_decisions(result, decisions)
    write_workbook(PATH, result, decisions, field_names)
    return {member.part_number: member for group in result.groups for member in group.members if member.decision}


def get_decisions(groups):
    return {number: member.decision for number, member in run_report(groups).items()}


def read_column(heading):
    headings, *rows = openpyxl.load_workbook(PATH).active.values
    return [row[headings.index(heading)] for row in rows]


@pytest.fixture
def sheet():
    """The sheet of parts, with decisions on the parts 007 and D. It is saved by `sheet.parent.save`."""
    run_report(GROUPS)
    sheet = openpyxl.load_workbook(PATH).active
    sheet["D2"], sheet["D5"] = "keep", "replace"
    sheet.parent.save(PATH)
    return sheet


def test_part_numbers_stay_text(sheet):
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:3]] == [("007", "s"), ("=1+1", "s")]


def test_decisions_survive_sorted_rows_moved_columns_and_a_title(sheet):
    headings, *rows = sheet.values
    edited = openpyxl.Workbook()
    for row in (["Plan"], [], [heading.replace("_", " ").title() for heading in headings], *reversed(rows)):
        edited.active.append(row[::-1])
    edited.active.row_dimensions[4].hidden = True
    edited.save(PATH)

    assert get_decisions(GROUPS) == {"007": "keep", "D": "replace"}


def test_added_column_is_kept_with_its_values(sheet):
    sheet.insert_cols(1)
    sheet["A1"], sheet["A3"] = "Due date", datetime(2027, 3, 1)
    sheet.parent.save(PATH)

    run_report(GROUPS)
    run_report(GROUPS[::-1])

    assert read_column("Due date") == [None, None, None, datetime(2027, 3, 1)]


def test_removed_metadata_column_is_not_taken_for_an_added_one(sheet):
    run_report(GROUPS, field_names=["decision"])

    assert "material" not in next(openpyxl.load_workbook(PATH).active.values)


def test_decision_returns_with_a_part_that_was_in_no_group(sheet):
    run_report([])
    run_report([])

    assert get_decisions(GROUPS) == {"007": "keep", "D": "replace"}


def test_decision_names_its_preferred_part_once_that_has_changed(sheet):
    run_report([["007", "D"]])

    decided = run_report([["007", "D"]])

    assert {number: member.earlier_preferred_part for number, member in decided.items()} == {"007": None, "D": "C"}


def test_different_decisions_for_one_part_are_both_kept(sheet):
    sheet.parent.copy_worksheet(sheet)["D5"] = "keep"
    sheet.parent.save(PATH)

    assert get_decisions(GROUPS) == {"007": "keep", "D": "replace | keep"}


def test_decision_does_not_move_to_another_file_of_the_same_name():
    run_report([["A", "x/plate.stl"], ["B", "y/plate.stl"]])
    workbook = openpyxl.load_workbook(PATH)
    workbook.active["D3"] = "replace"
    workbook.save(PATH)

    assert get_decisions([["B", "y/plate.stl"]]) == {}


def test_only_a_workbook_that_a_user_saved_is_backed_up(sheet):
    content = PATH.read_bytes()

    run_report(GROUPS)
    run_report(GROUPS)

    assert [path.read_bytes() for path in Path().iterdir() if path != PATH] == [content]


@pytest.mark.parametrize("is_workbook", [True, False])
def test_other_file_is_not_overwritten(is_workbook):
    if is_workbook:
        openpyxl.Workbook().save(PATH)
    else:
        PATH.write_bytes(b"not a workbook")
    content = PATH.read_bytes()

    with pytest.raises(partseek.InputError, match=r"plan\.xlsx"):
        run_report(GROUPS)

    assert PATH.read_bytes() == content
