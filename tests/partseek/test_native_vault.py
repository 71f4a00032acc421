"""The commands on a vault with nested assemblies and files without geometry."""

import csv
import logging
import shutil

import pytest

import partseek
from partseek.datasets.vault import write_vault
from tests.support.brep import create_step_assembly, create_step_boxes
from tests.support.cli import invoke_cli
from tests.support.native_files import write_creo_file
from tests.support.service import serve_in_process

CREO_PATHS = [f"creo/housing-{number:02}.prt.1" for number in range(30)]
CREO_CAUSE = "Creo files save no display mesh that can be read; export it as STEP, or index with --converter"


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """Contains a `vault` and its `store`. The frame holds two legs of three pins each, and one more pin."""
    directory = tmp_path_factory.mktemp("native")
    vault = directory / "vault"
    write_vault(vault, 2)
    (vault / "creo").mkdir()
    for path in CREO_PATHS:
        (vault / path).write_bytes(write_creo_file() + path.encode())
    for name in ("pin.step", "spare-pin.step"):
        (vault / name).write_bytes(create_step_boxes(((0, 0, 0), (5, 10, 40))))
    (vault / "leg.step").write_bytes(create_step_assembly("leg", *(("pin.step", (x, 0, 0)) for x in (0, 20, 40))))
    (vault / "frame.step").write_bytes(
        create_step_assembly("frame", ("leg.step", (0, 0, 0)), ("leg.step", (0, 50, 0)), ("pin.step", (0, 100, 0)))
    )
    partseek.index(vault, directory / "store")
    return directory


@pytest.fixture(scope="module")
def native_store(directory):
    return directory / "store"


def split_lines(text):
    return [line.split() for line in text.splitlines()]


def test_report_lists_files_without_geometry_apart_from_failures(native_store):
    report = partseek.report(native_store)

    assert (report.failed, report.failures) == (0, [])
    assert [(file.path, file.cause) for file in report.without_geometry] == [(path, CREO_CAUSE) for path in CREO_PATHS]


def test_text_report_states_each_cause_once_above_its_files(native_store):
    output = invoke_cli("report", "--store", native_store).stdout

    assert output.count(CREO_CAUSE) == 1
    assert output.partition(CREO_CAUSE)[2].split()[: len(CREO_PATHS)] == CREO_PATHS


def test_csv_report_lists_files_without_geometry(native_store):
    rows = list(csv.reader(invoke_cli("report", "--store", native_store, "--csv").stdout.splitlines()))

    assert ["no geometry", CREO_PATHS[0], CREO_CAUSE] in rows


def test_index_abbreviates_files_without_geometry_except_in_json(directory, tmp_path):
    store = shutil.copytree(directory / "store", tmp_path / "store")

    result = invoke_cli("index", directory / "vault", "--store", store, "--json")

    assert "and 27 more, which `partseek report` lists" in result.stderr
    assert [file["path"] for file in result.parse_json_lines()[0]["without_geometry"]] == CREO_PATHS


def test_failed_file_that_never_had_geometry_keeps_no_shape(tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault/housing.prt").write_bytes(write_creo_file())
    partseek.index(tmp_path / "vault", tmp_path / "store")
    (tmp_path / "vault/housing.prt").write_bytes(b"")

    report = partseek.index(tmp_path / "vault", tmp_path / "store")

    assert [(failure.path, failure.searchable) for failure in report.failures] == [("housing.prt", False)]
    assert report.without_geometry == []


def test_result_table_marks_a_part_without_geometry(native_store):
    table = invoke_cli("search", "--store", native_store, "--text", "housing-07").stdout

    assert split_lines(table)[2][2:5] == ["creo/housing-07.prt.1", "no", "geometry"]


def test_result_table_counts_the_assemblies_that_use_a_part(directory, native_store):
    table = invoke_cli("search", directory / "vault/pin.step", "--store", native_store, "--top", 1).stdout

    heading, _, row = table.splitlines()
    assert heading.rstrip().endswith("Used in")
    assert row.split()[-1] == "2"


def test_part_lists_copies_and_parents_with_total_counts(native_store):
    lines = split_lines(invoke_cli("part", "pin.step", "--store", native_store).stdout)

    assert ["size", "40", "x", "10", "x", "5", "mm"] in lines
    assert ["copy", "spare-pin.step"] in lines
    assert sorted(line[:2] for line in lines[-2:]) == [["frame.step", "7"], ["leg.step", "3"]]


def test_part_indents_the_tree_of_an_assembly(native_store):
    lines = invoke_cli("part", "frame.step", "--store", native_store).stdout.splitlines()[-3:]

    assert [(len(line) - len(line.lstrip()), *line.split()) for line in lines] == [
        (0, "leg", "2", "leg.step"),
        (2, "pin", "3", "pin.step"),
        (0, "pin", "1", "pin.step"),
    ]


def test_part_shows_properties_and_cause_without_geometry(native_store):
    output = invoke_cli("part", CREO_PATHS[0], "--store", native_store).stdout

    assert CREO_CAUSE in output
    assert ["material", "STEEL"] in split_lines(output)
    assert "size" not in output


def test_part_json_equals_the_python_result(native_store):
    (part,) = invoke_cli("part", "frame.step", "--store", native_store, "--json").parse_json_lines()

    assert partseek.Part(**part) == partseek.open(native_store).part("frame.step")


def test_part_rejects_an_unknown_path(native_store):
    result = invoke_cli("part", "missing.step", "--store", native_store, check=False)

    assert result.exit_code == 1
    assert "missing.step: no indexed part has this path" in result.stderr


def test_duplicates_omit_files_without_geometry(native_store, tmp_path):
    groups = partseek.duplicates(native_store, reports=tmp_path / "duplicates.html")

    paths = {member.path for group in groups for member in group.members}
    assert {"pin.step", "spare-pin.step"} <= paths
    assert paths.isdisjoint(CREO_PATHS)


def test_evaluation_omits_labelled_files_without_geometry(native_store, tmp_path):
    paths = ["leg.step", "frame.step", *CREO_PATHS]
    (tmp_path / "labels.csv").write_text("\n".join(["path,class", *(f"{path},frame" for path in paths)]))

    evaluation = partseek.evaluate(native_store, labels=tmp_path / "labels.csv", sketches=0)

    assert evaluation.queries == 2
    assert "Labelled files without geometry are not evaluated: 30." in evaluation.notes


def test_audit_event_names_parents_and_components(native_store, caplog):
    caplog.set_level(logging.INFO, "partseek")
    with serve_in_process(native_store) as service:
        service.http.get("/v1/parts", params={"path": "leg.step"})

    (record,) = (record for record in caplog.records if record.name == "partseek.audit")
    assert record.fields["paths"] == ["leg.step", "frame.step", "pin.step"]
