"""Duplicate groups and their reports, `partseek check`, and searching by size and chirality."""

import csv
import shutil
from pathlib import Path

import openpyxl
import pytest

import partseek
from partseek.datasets.vault import write_part
from partseek.reports.duplicates_html import render_duplicates_html
from partseek_core.storage.repository import SnapshotRepository
from tests.support.cli import invoke_cli
from tests.support.similar_parts import apply_random_pose, create_bracket, create_panel, create_screw

FORMULA_FILENAME = "=HYPERLINK(<b>).stl"
EXPECTED_GROUPS = [
    ("same", [FORMULA_FILENAME, "panel.stl"]),
    ("same", ["bracket.stl", "finer.obj"]),
    ("mirror", ["bracket.stl", "finer.obj", "mirrored.stl"]),
    ("scaled", ["bracket.stl", "finer.obj", "doubled.stl"]),
]
SIMILAR_BRACKETS = {"bracket.stl", "finer.obj", "wider hole.stl"}  # of the same size and chirality


@pytest.fixture(scope="module")
def bracket_vault(tmp_path_factory):
    vault = tmp_path_factory.mktemp("duplicates-vault")
    meshes = {
        "bracket.stl": create_bracket(),
        "finer.obj": apply_random_pose(create_bracket(side_count=64), 1),
        "mirrored.stl": apply_random_pose(create_bracket(), 2, -1),
        "doubled.stl": apply_random_pose(create_bracket(), 3, 2),
        "wider hole.stl": create_bracket(hole=4.5),
        "screw.stl": create_screw(),
        "longer thread.stl": create_screw(turns=18),
        "panel.stl": create_panel(),
    }
    for filename, mesh in meshes.items():
        write_part(mesh, vault / filename)
    shutil.copy(vault / "panel.stl", vault / FORMULA_FILENAME)
    return vault


@pytest.fixture(scope="module")
def bracket_store(bracket_vault, tmp_path_factory):
    store = tmp_path_factory.mktemp("duplicates-store")
    partseek.index(bracket_vault, store)
    return store


@pytest.fixture(scope="module")
def report_directory(bracket_store, tmp_path_factory):
    directory = tmp_path_factory.mktemp("duplicates-reports")
    partseek.duplicates(
        bracket_store, reports=[directory / name for name in ("report.csv", "report.XLSX", "report.html")]
    )
    return directory


def run_check(store, mesh, *options):
    """Return the exit code of `partseek check` for `mesh`, and the kind and path of each match."""
    path = write_part(mesh, Path("new.stl"))
    result = invoke_cli("check", path, "--store", store, "--json", *options, check=False)
    (response,) = result.parse_json_lines()
    return result.exit_code, [(match["kind"], match["path"]) for match in response["duplicates"]]


def test_groups_distinguish_identical_mirrored_and_scaled_parts(bracket_store):
    groups = invoke_cli("duplicates", "--store", bracket_store, "--json").parse_json_lines()

    assert [(group["kind"], group["paths"]) for group in groups] == EXPECTED_GROUPS


def test_body_is_grouped_with_identical_files(pdm):
    group = partseek.duplicates(pdm / "store")[0]

    assert (group.paths, group.bodies) == (["left again.obj", "left.stl"], [{"path": "drive.3mf", "body": "arm"}])


def test_csv_report_escapes_formulas(report_directory):
    first_row, *_ = csv.DictReader((report_directory / "report.csv").read_text("utf-8-sig").splitlines())

    assert (first_row["path"], first_row["length_mm"]) == (f"'{FORMULA_FILENAME}", "500.0")


def test_xlsx_report_writes_formulas_as_text(report_directory):
    cell = openpyxl.load_workbook(report_directory / "report.XLSX").active["D2"]

    assert (cell.value, cell.data_type) == (FORMULA_FILENAME, "s")


def test_html_report_escapes_file_names(report_directory):
    assert "(&lt;b&gt;).stl" in (report_directory / "report.html").read_text("utf-8")


def test_html_report_has_a_thumbnail_per_variant(report_directory):
    assert (report_directory / "report.html").read_text("utf-8").count("<img") == 6


def test_html_report_limits_groups_variants_and_names(bracket_store):
    members = [
        partseek.Member("x" * 300, "<i>", variant, (3, 2, 1), (0, 0)) for variant in range(1, 7) for _ in range(11)
    ]
    groups = [partseek.Group("scaled", members)] + [partseek.Group("scaled", members[:1])] * 204
    repository = SnapshotRepository(bracket_store)

    page = render_duplicates_html(groups, repository, repository.load_manifest()).decode()

    assert all(text in page for text in ("More groups: 5.", "More sizes: 2.", "More names: 3.", "&lt;i&gt;"))
    assert "x" * 201 not in page


def test_unknown_report_format_is_rejected(bracket_store):
    with pytest.raises(partseek.InputError, match="unknown report format"):
        partseek.duplicates(bracket_store, reports="report.txt")


def test_check_exits_with_3_for_an_existing_part(bracket_store):
    bracket_in_inches = apply_random_pose(create_bracket(side_count=48), 4, 1 / 25.4, 10)

    assert run_check(bracket_store, bracket_in_inches, "--unit", "in") == (
        3,
        [("same", "bracket.stl"), ("same", "finer.obj"), ("mirror", "mirrored.stl"), ("scaled", "doubled.stl")],
    )


def test_check_exits_with_0_for_a_scaled_copy(bracket_store):
    assert run_check(bracket_store, apply_random_pose(create_screw(), 5, 3)) == (0, [("scaled", "screw.stl")])


def test_check_exits_with_0_for_a_new_part(bracket_store):
    assert run_check(bracket_store, create_bracket(hole=3.5)) == (0, [])


@pytest.mark.parametrize("query_kind", ["file", "indexed part"])
@pytest.mark.parametrize(
    ("options", "expected_paths"),
    [
        ({"top": 4}, SIMILAR_BRACKETS | {"mirrored.stl", "doubled.stl"}),
        ({"top": 9, "same_size": True}, SIMILAR_BRACKETS | {"mirrored.stl"}),
        ({"top": 9, "same_size": True, "mirror": False}, SIMILAR_BRACKETS),
    ],
)
def test_model_search_filters_by_size_and_chirality(bracket_vault, bracket_store, query_kind, options, expected_paths):
    index = partseek.open(bracket_store)

    if query_kind == "file":
        results = index.search(bracket_vault / "bracket.stl", **options)
    else:
        results = index.search(like="bracket.stl", **options)

    assert {path for result in results for path in (result.path, *result.copies)} == expected_paths


def test_mirror_image_scores_slightly_below_the_original(bracket_vault, bracket_store):
    scores = {
        result.path: result.score for result in partseek.open(bracket_store).search(bracket_vault / "bracket.stl")
    }

    assert 0.97 < scores["mirrored.stl"] < scores["bracket.stl"]


# This is the last test, because Ray stays connected until the end of the module.
def test_groups_are_the_same_on_ray(bracket_store, ray):
    assert [(group.kind, group.paths) for group in partseek.duplicates(bracket_store, workers=2)] == EXPECTED_GROUPS
