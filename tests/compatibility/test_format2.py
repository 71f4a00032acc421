"""A format 2 store opens with all its data, and its next run upgrades it."""

import shutil
from datetime import timedelta

import pytest

import partseek
from partseek import snapshots
from partseek_core.features.line_encoder import compute_line_revision
from tests.compatibility.test_format1 import assert_snapshot_matches
from tests.support.indexing import add_part, list_paths, load_manifest, read_groups


@pytest.mark.parametrize("snapshot", [1, 2])
def test_format2_snapshot_gives_released_results_without_its_vault(format2_directory, snapshot):
    shutil.rmtree(format2_directory / "vault")

    assert_snapshot_matches(format2_directory, snapshot, snapshot)
    assert snapshots.verify(format2_directory / "store", snapshot) == []


def test_run_partitions_the_catalogue_without_extracting(format2_directory):
    store = format2_directory / "store"
    expected_groups = read_groups(store)

    report = partseek.index(format2_directory / "vault", store, shard_parts=6)

    manifest = load_manifest(store)
    assert not {"render", "encode"} & set(report.worker_seconds)
    assert (manifest.format, len(manifest.catalogue_bundles)) == (3, len(manifest.shards) + 1)
    assert not any(snapshots.diff(store))
    assert read_groups(store) == expected_groups
    snapshots.gc(store, keep=1, grace=timedelta(0))
    assert snapshots.verify(store) == []
    assert_snapshot_matches(format2_directory, 3, 2)


def test_store_keeps_its_line_encoder_until_it_is_rebuilt(format2_directory):
    vault, store = format2_directory / "vault", format2_directory / "store"
    released_revision = load_manifest(store).features.line_revision
    add_part(vault / "new/gear.stl")

    partseek.index(vault, store)
    assert load_manifest(store).features.line_revision == released_revision != compute_line_revision()
    assert partseek.open(store).search(vault / "new/gear.stl")[0].score == pytest.approx(1, abs=0.01)

    partseek.index(vault, store, rebuild=True)
    assert load_manifest(store).features.line_revision == compute_line_revision()
    assert partseek.open(store).search(vault / "new/gear.stl")[0].score == pytest.approx(1, abs=0.01)


def test_rollback_to_format2_keeps_a_later_exclusion(format2_directory):
    store = format2_directory / "store"
    partseek.index(format2_directory / "vault", store, exclude="legacy/")

    snapshots.rollback(store, 1)

    assert "plates/plate-90.stl" in list_paths(store)
    assert "legacy/pin.stl" not in list_paths(store)
