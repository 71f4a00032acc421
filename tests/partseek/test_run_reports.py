"""The output of `partseek index`, `report` and `snapshots`."""

import csv
import shutil

import pytest

import partseek
from partseek.cli.output import format_occurrence
from partseek.datasets.vault import write_vault
from tests.support.cli import invoke_cli


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """Contains a `vault` and its `store`. Snapshot 2 adds two empty files with names that are unsafe to print."""
    directory = tmp_path_factory.mktemp("reports")
    write_vault(directory / "vault", 6)
    partseek.index(directory / "vault", directory / "store")
    for filename in ("=cmd().stl", "\x1b[2J[bold].stl"):
        (directory / "vault" / filename).touch()
    partseek.index(directory / "vault", directory / "store")
    return directory


@pytest.fixture
def store_copy(directory, tmp_path):
    return shutil.copytree(directory / "store", tmp_path / "store")


def read_csv_report(store):
    return list(csv.reader(invoke_cli("report", "--store", store, "--csv").stdout.splitlines()))


def test_report_escapes_control_characters(directory):
    assert r"\x1b[2J[bold].stl: the file is empty" in invoke_cli("report", "--store", directory / "store").stdout


@pytest.mark.parametrize(("body", "expected"), [("pin", "a.step, body pin"), ("body 2", "a.step, body 2")])
def test_occurrence_name_has_the_word_body_once(body, expected):
    assert format_occurrence("a.step", body) == expected


def test_csv_report_counts_failures(directory):
    assert ["count", "failed", "2"] in read_csv_report(directory / "store")


def test_csv_report_escapes_formulas(directory):
    assert ["failed", "'=cmd().stl"] in [row[:2] for row in read_csv_report(directory / "store")]


def test_index_prints_only_json_on_standard_output(directory, store_copy):
    (summary,) = invoke_cli("index", directory / "vault", "--store", store_copy, "--json").parse_json_lines()

    assert (summary["snapshot"], summary["files"], summary["unchanged"], summary["failed"]) == (3, 8, 6, 2)


def test_snapshot_list_marks_the_live_snapshot(directory):
    snapshots = invoke_cli("snapshots", "list", "--store", directory / "store", "--json").parse_json_lines()

    assert [(snapshot["snapshot"], snapshot["live"]) for snapshot in snapshots] == [(1, False), (2, True)]


def test_snapshot_list_shows_a_held_rollback(store_copy):
    invoke_cli("snapshots", "rollback", 1, "--store", store_copy)

    assert "live, held, restores 1" in invoke_cli("snapshots", "list", "--store", store_copy).stdout


def test_snapshot_diff_compares_the_last_two_by_default(directory):
    (difference,) = invoke_cli("snapshots", "diff", "--store", directory / "store", "--json").parse_json_lines()

    assert difference == partseek.snapshots.diff(directory / "store", 1, 2)._asdict()


def test_snapshot_verification_fails_for_a_corrupt_file(store_copy):
    corrupt_file = next(store_copy.glob("shards/*/*.npy"))
    corrupt_file.write_bytes(b"corrupt")

    result = invoke_cli("snapshots", "verify", "--store", store_copy, check=False)

    assert result.exit_code == 1
    assert corrupt_file.name in result.stdout
