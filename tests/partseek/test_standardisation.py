"""`partseek standardize` on a vault with planted groups: its findings, reports and HTTP route."""

import csv
import shutil

import openpyxl
import pytest

import partseek
from tests.support.cli import invoke_cli
from tests.support.planted_vault import PLANTED_GROUPS, create_planted_store
from tests.support.service import create_bearer_header, format_access_file, serve_in_process


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("standardisation")


@pytest.fixture(scope="module")
def planted_store(directory):
    return create_planted_store(directory)


@pytest.fixture(scope="module")
def result(planted_store, directory):
    return partseek.standardize(planted_store, reports=[directory / "report.html", directory / "report.xlsx"])


@pytest.fixture(scope="module")
def members(result):
    return {member.part_number: member for group in result.groups for member in group.members}


@pytest.fixture(scope="module")
def restricted_service(result, planted_store, directory):
    rules = {"*": ["design"], "secret/": ["research"]}
    (directory / "access.toml").write_text(
        format_access_file({"ada": ["design", "research"], "bo": ["design"], "guest": []}, rules)
    )
    with serve_in_process(planted_store, access=directory / "access.toml") as service:
        yield service


def list_numbers(groups):
    return [[member.part_number for member in group.members] for group in groups]


def get_groups(service, token, **parameters):
    response = service.http.get("/v1/standardisation", params=parameters, headers=create_bearer_header(token))
    return partseek.Standardisation.model_validate(response.json())


def read_rows(path):
    headings, *rows = openpyxl.load_workbook(path).worksheets[0].values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_finds_every_planted_group_and_nothing_else(result):
    assert list_numbers(result.groups) == PLANTED_GROUPS


def test_formats_and_revisions_belong_to_their_member(members):
    assert members["1001"].other_files == ["exports/bracket-b.obj", "brackets/bracket-a.stl"]
    assert members["4001"].other_files == ["exports/4001.off"]


def test_near_member_has_its_differences_from_the_preferred_part(members):
    member = members["1003"]

    assert (member.relation, member.max_deviation_mm, member.differences) == ("near", 0.1, ["hole Ø8.0 → Ø8.2"])


def test_only_different_materials_conflict(members):
    conflicts = {number: member.conflicts for number, member in members.items() if member.conflicts}

    assert conflicts == {"2002": ["material: Steel → Brass"]}


def test_member_lists_the_assemblies_that_use_it(members):
    assert {(use.path, use.count) for use in members["4001"].used_in} == {("secret/frame.step", 2), ("key kit.step", 1)}


def test_reason_names_the_deciding_criteria(result):
    assert [group.reason for group in result.groups[:3]] == [
        "released, then the lowest known unit cost",
        "the lowest known unit cost",
        "used in the most assemblies",
    ]


def test_saving_is_the_cost_difference_times_the_quantity(result):
    assert [str(group.saving) for group in result.groups[:2]] == ["3,500.00 EUR", "1,000.00 EUR"]
    assert result.savings == [partseek.Money(amount=4500, currency="EUR")]


@pytest.mark.parametrize(
    ("number", "note"), [("4002", "the costs are in $ and EUR, with no exchange rate"), ("spacer", "no cost")]
)
def test_absent_data_gives_a_note_and_no_figure(members, number, note):
    assert (members[number].saving, members[number].saving_note) == (None, note)


def test_exchange_rate_converts_costs(planted_store):
    options = ["--near-mm", 0, "--no-save", "--currency", "EUR", "--rate", "USD=1,5", "--json"]

    groups = invoke_cli("standardize", "--store", planted_store, *options).parse_json_lines()

    assert [group["saving"] and group["saving"]["amount"] for group in groups] == [3000, 1000, 700, None]


def test_unknown_cost_column_is_rejected_with_the_available_ones(planted_store):
    with pytest.raises(partseek.InputError, match=r"no column 'Price'.*unit_cost"):
        partseek.standardize(planted_store, cost_column="Price")


def test_html_report_has_a_picture_per_member_and_escapes_metadata(members, directory):
    page = (directory / "report.html").read_text("utf-8")

    assert (page.count("<img"), "&lt;b&gt;Bracket" in page, "<b>Bracket" in page) == (len(members), True, False)


def test_workbook_has_every_metadata_column(members, directory):
    row = read_rows(directory / "report.xlsx")[0]

    assert row.items() >= members["1002"].metadata.items()


def test_later_run_keeps_the_decisions_in_its_workbook(result, planted_store, directory):
    workbook = openpyxl.load_workbook(directory / "report.xlsx")
    workbook.active["D3"] = "replace"
    workbook.save("plan.xlsx")

    output = invoke_cli("standardize", "--store", planted_store, "--near-mm", 0, "--no-save", "--report", "plan.xlsx")

    assert "Wrote plan.xlsx" in output.stderr
    assert {row["part_number"]: row["decision"] for row in read_rows("plan.xlsx") if row["decision"]} == {
        "1001": "replace"
    }


def test_duplicate_report_has_the_metadata_columns(planted_store, tmp_path):
    partseek.duplicates(planted_store, reports=[tmp_path / "report.csv", tmp_path / "report.html"])

    rows = csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines())
    assert {row["material"] for row in rows if row["part_number"] == "2002"} == {"Brass"}
    assert "material: Brass" in (tmp_path / "report.html").read_text("utf-8")


def test_route_returns_a_page_of_groups_and_the_totals(restricted_service, result):
    page = get_groups(restricted_service, "ada", offset=1, top=2)

    assert page == result.model_copy(update={"groups": result.groups[1:3]})


def test_caller_who_sees_no_file_gets_no_group_and_no_field(restricted_service):
    visible = get_groups(restricted_service, "guest")

    assert (visible.groups, visible.savings, visible.cost_field) == ([], [], None)


def test_hidden_files_affect_the_route_as_if_they_were_absent(restricted_service, planted_store, directory, tmp_path):
    shutil.copytree(planted_store, tmp_path / "store")
    partseek.index(directory / "vault", tmp_path / "store", exclude=["secret/"], workers=1)
    expected = partseek.standardize(tmp_path / "store")

    visible = get_groups(restricted_service, "bo")

    assert ["1001", "1003"] in list_numbers(visible.groups)
    assert visible == expected.model_copy(update={"snapshot": visible.snapshot, "analysed": visible.analysed})
