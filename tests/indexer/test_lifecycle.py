"""Comparison, rollback, verification, leases and garbage collection."""

import shutil
from datetime import timedelta

import pytest

import partseek
from partseek import snapshots
from partseek_core.storage.object_store import LocalObjectStore
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.lifecycle.leases import Lease, acquire_lease
from tests.support.helpers import create_sketch_file
from tests.support.indexing import add_part

IMMEDIATELY = {"keep": 1, "grace": timedelta(0)}
DIRECTORIES = ("snapshots", "catalogues", "shards", "shortcuts", "pictures", "models", "sides", "artefacts")


def list_files(store):
    return {name for directory in DIRECTORIES for name in store.objects.list_files(directory)}


@pytest.fixture
def store(small_vault, small_store, store_url):
    """Two snapshots, between which one file each was added, removed, changed and renamed."""
    repository = SnapshotRepository(store_url)
    if store_url != str(small_store):
        for path in filter(lambda path: path.is_file(), small_store.rglob("*")):
            repository.objects.write(str(path.relative_to(small_store)), path)
    (small_vault / "gear/gear-000.stl").unlink()
    (small_vault / "nut/nut-000.stl").rename(small_vault / "nut/m8.stl")
    add_part(small_vault / "tee.stl")
    add_part(small_vault / "shaft/shaft-000.stl", "lever")
    partseek.index(small_vault, store_url)
    return repository


def test_diff_classifies_each_change(store):
    assert snapshots.diff(store.url)._asdict() == {
        "added": ["tee.stl"],
        "removed": ["gear/gear-000.stl"],
        "changed": ["shaft/shaft-000.stl"],
        "renamed": [("nut/nut-000.stl", "nut/m8.stl")],
    }


def test_rollback_republishes_the_snapshot(store):
    assert snapshots.rollback(store.url, 1) == 3
    assert not any(snapshots.diff(store.url, 1, 3))


def test_index_raises_until_a_rollback_is_released(store, small_vault):
    snapshots.rollback(store.url, 1)

    with pytest.raises(partseek.StoreError, match="held at snapshot 1"):
        partseek.index(small_vault, store.url)
    assert snapshots.release(store.url) == 4
    assert partseek.index(small_vault, store.url).snapshot == 5


@pytest.mark.parametrize("options", [{"keep": 1}, {"keep": 2, "grace": timedelta(0)}])
def test_gc_keeps_recent_and_retained_snapshots(store, options):
    assert snapshots.gc(store.url, **options) == ([], 0, 0)


def test_gc_dry_run_predicts_the_result_and_deletes_nothing(store):
    files = list_files(store)

    planned = snapshots.gc(store.url, **IMMEDIATELY, dry_run=True)

    assert list_files(store) == files
    assert snapshots.gc(store.url, **IMMEDIATELY) == planned


def test_gc_leaves_only_the_live_snapshot_and_foreign_files(store):
    foreign = {
        "shards/notes.txt",
        f"{store.load_manifest(1).get_catalogue_bundle(0).directory}/README",
        "snapshots/mine.json",
    }
    for name in foreign:
        store.objects.write(name, b"mine")

    snapshots.gc(store.url, **IMMEDIATELY)

    live = {name for bundle in store.load_manifest().iter_bundles() for name in bundle.names}
    assert list_files(store) == {*live, "snapshots/00000002.json", *foreign}
    assert snapshots.verify(store.url) == []
    assert partseek.open(store.url).search(create_sketch_file("tee"))[0].path == "tee.stl"


def test_gc_deletes_the_thumbnail_of_a_removed_part(store):
    thumbnail = partseek.open(store.url, 1).thumbnail("gear/gear-000.stl")

    snapshots.gc(store.url, **IMMEDIATELY)

    assert not any(thumbnail in store.objects.read(name) for name in list_files(store))


def test_missing_file_stops_runs_until_a_rebuild(store, small_vault):
    store.objects.delete(store.load_manifest().shards[0].column_groups["view_embeddings"].bundle.names)

    assert len(snapshots.verify(store.url)) == 1
    with pytest.raises(partseek.StoreError, match="--rebuild"):
        partseek.index(small_vault, store.url)
    assert partseek.index(small_vault, store.url, rebuild=True).snapshot == 3
    assert snapshots.verify(store.url) == []


def test_corrupt_older_manifest_is_skipped_and_collected(store):
    store.objects.write("snapshots/00000001.json", b"{")

    assert [manifest.number for manifest in snapshots.manifests(store.url)] == [2]
    assert snapshots.gc(store.url, **IMMEDIATELY).snapshots == [1]
    assert snapshots.verify(store.url) == []


def test_gc_at_every_stage_of_a_run_deletes_nothing_that_it_needs(small_vault, small_store):
    for seed in range(12):
        add_part(small_vault / f"tee-{seed}.stl", seed=seed)

    report = partseek.index(small_vault, small_store, progress=lambda *_: snapshots.gc(small_store, **IMMEDIATELY))

    assert report.parts == 24
    assert snapshots.verify(small_store) == []


class TestLease:
    @pytest.fixture
    def leased_snapshot(self, small_vault, small_store):
        """The store, a lease, and its snapshot, which a later snapshot shares no file with."""
        store = SnapshotRepository(small_store)
        manifest = store.load_manifest()
        with acquire_lease(store, manifest) as lease:
            shutil.rmtree(small_vault / "gear")
            partseek.index(small_vault, small_store, rebuild=True)
            yield store, lease, manifest

    def test_active_lease_protects_its_files(self, leased_snapshot):
        store, _, manifest = leased_snapshot

        snapshots.gc(store.url, **IMMEDIATELY)

        assert store.find_corruption(*manifest.iter_bundles()) == []

    def test_expired_lease_loses_its_files_and_cannot_publish(self, leased_snapshot):
        store, lease, manifest = leased_snapshot
        store.objects.write(lease.heartbeat_name, b"2001-01-01T00:00:00Z")

        snapshots.gc(store.url, **IMMEDIATELY)

        assert all(store.find_corruption(bundle) for bundle in manifest.iter_bundles())
        with pytest.raises(partseek.StoreError, match="garbage-collected"):
            lease.publish_manifest(store, manifest.model_copy(update={"number": 3}))

    def test_lease_without_a_heartbeat_expires_by_its_start_time(self, tmp_path):
        store = SnapshotRepository(tmp_path)

        with acquire_lease(store, None) as lease:
            assert not lease.is_expired(store)
        assert Lease(run="20010101T000000-0123abcd", uses=[]).is_expired(store)

    def test_store_that_ignores_conditional_writes_is_rejected(self, tmp_path, monkeypatch):
        monkeypatch.setattr(LocalObjectStore, "create", lambda self, name, content: self.write(name, content) or True)

        with (
            pytest.raises(partseek.StoreError, match="ignores conditional writes"),
            acquire_lease(SnapshotRepository(tmp_path), None),
        ):
            pass
