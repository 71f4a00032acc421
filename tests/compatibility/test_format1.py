"""A format 1 store opens with all its data."""

import json
import shutil

import pytest

from partseek import snapshots
from tests.compatibility.record_release import describe_snapshot
from tests.compatibility.test_interface import find_changes

SCORE_TOLERANCE = 0.005


def assert_snapshot_matches(directory, snapshot, expected_snapshot, *, has_links=False):
    expected = json.loads((directory / "expected.json").read_text())[str(expected_snapshot)]
    actual = describe_snapshot(directory, snapshot)
    if has_links:
        # The body "base" of drive.3mf is plate-30.stl, which represents it. The assembly then scores as a whole.
        expected["parts"]["plates/plate-30.stl"]["used_in"] = [{"path": "drive.3mf", "body": "base", "count": 1}]
        # plate-40.stl has the bytes of copy.stl but another part number, so it is a result of its own.
        expected["parts"]["plates/copy.stl"]["copies"] = []
        expected["parts"]["plates/plate-40.stl"] = {"copies": [], "metadata": {"part_number": "00123"}}
        expected["classes"][0]["labelled"] += 1
        expected["check"] = [["same", "plates/plate-40.stl"]]  # the later revision
        for query, scores in expected["scores"].items():
            scores["plates/plate-40.stl"] = scores["plates/copy.stl"]
            assert actual["scores"][query].pop("drive.3mf") <= scores.pop("drive.3mf") + SCORE_TOLERANCE
    for query, scores in expected.pop("scores").items():
        assert actual["scores"][query] == pytest.approx(scores, abs=SCORE_TOLERANCE), query
    assert actual["parts"].keys() == expected["parts"].keys()
    assert list(find_changes(expected, actual)) == []


@pytest.mark.parametrize("snapshot", [1, 2])
def test_format1_snapshot_gives_released_results_without_its_vault(format1_directory, snapshot):
    shutil.rmtree(format1_directory / "vault")

    assert_snapshot_matches(format1_directory, snapshot, snapshot)


def test_format1_store_verifies(format1_directory):
    assert snapshots.verify(format1_directory / "store") == []


def test_format1_snapshots_are_compared(format1_directory):
    difference = snapshots.diff(format1_directory / "store")

    assert (difference.added, difference.removed) == (["unlisted.stl"], ["plates/plate-90.stl"])
