import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

import partseek
from partseek import snapshots
from partseek.datasets.vault import generate_part, write_part, write_vault
from partseek_core.formats.registry import READERS
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.locations import Location
from tests.support.helpers import FAMILIES, create_assembly_file, create_sketch_file
from tests.support.indexing import add_part, get_counts, list_paths, load_manifest


@pytest.mark.parametrize("part_count", [0, 1, 5])
def test_tiny_vault_is_searchable_by_every_default_method(part_count, tmp_path):
    (tmp_path / "vault").mkdir()
    write_vault(tmp_path / "vault", part_count)

    assert get_counts(partseek.index(tmp_path / "vault", tmp_path / "store")) == (part_count, part_count, 0, 0, 0)
    index = partseek.open(tmp_path / "store")
    for method in ("default", "manifold", "ensemble"):
        assert len(index.search(create_sketch_file("nut"), method=method)) == part_count
    assert sum(part_class.parts for part_class in index.classes()) == part_count


def test_store_inside_its_vault_is_rejected(small_vault):
    with pytest.raises(partseek.InputError, match="never written to"):
        partseek.index(small_vault, small_vault / "store")
    assert not (small_vault / "store").exists()


def test_run_without_changes_reads_and_rewrites_nothing(small_vault, store_url):
    partseek.index(small_vault, store_url, classes_from_folders=True)

    report = partseek.index(small_vault, store_url)

    assert get_counts(report) == (12, 0, 12, 0, 0)
    assert set(report.seconds) == {"list", "metadata", "compare", "publish"}
    assert list(load_manifest(store_url, 2).iter_bundles()) == list(load_manifest(store_url, 1).iter_bundles())


def test_small_run_starts_no_ray(small_vault, small_store):
    for seed in range(10):
        add_part(small_vault / f"tee-{seed}.stl", seed=seed)

    assert "start Ray" not in partseek.index(small_vault, small_store, workers=2).seconds


def test_only_new_content_is_extracted(small_vault, small_store):
    (small_vault / "gear").rename(small_vault / "cogs")
    shutil.copy(small_vault / "nut/nut-000.stl", small_vault / "nut/again.stl")
    (small_vault / "shaft/shaft-000.stl").unlink()
    add_part(small_vault / "handwheel/handwheel-000.stl")

    assert get_counts(partseek.index(small_vault, small_store)) == (12, 1, 11, 3, 0)
    assert list_paths(small_store) == sorted(str(path.relative_to(small_vault)) for path in small_vault.rglob("*.stl"))
    assert partseek.open(small_store).search(create_sketch_file("tee"))[0].path == "handwheel/handwheel-000.stl"


def test_small_change_keeps_the_shard_and_the_models(small_vault, small_store):
    add_part(small_vault / "tee.stl")

    partseek.index(small_vault, small_store)

    before, after = load_manifest(small_store, 1), load_manifest(small_store, 2)
    assert after.shards[0] == before.shards[0]
    assert after.models["manifold"].bundle == before.models["manifold"].bundle


def test_edit_that_restores_the_modification_time_is_detected(small_vault, small_store):
    partseek.index(small_vault, small_store)
    path = small_vault / "nut/nut-000.stl"
    status = path.stat()
    add_part(path)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    assert partseek.index(small_vault, small_store).processed == 1


def test_published_run_leaves_no_checkpoint_or_lease(small_vault, store_url):
    partseek.index(small_vault, store_url)

    objects = SnapshotRepository(store_url).objects
    assert objects.list_files("batches") == objects.list_files("runs") == {}


def test_interrupted_run_is_resumed(small_vault, tmp_path):
    def interrupt(stage, *_):
        if stage == "shards":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        partseek.index(small_vault, tmp_path / "store", progress=interrupt)
    report = partseek.index(small_vault, tmp_path / "store")

    assert (report.processed, report.resumed) == (0, 12)


def test_new_reader_version_reads_its_files_again(small_vault, small_store, monkeypatch):
    add_part(small_vault / "tee.obj")
    (small_vault / "empty.obj").touch()
    partseek.index(small_vault, small_store)
    monkeypatch.setitem(READERS, "obj", replace(READERS["obj"], version=READERS["obj"].version + 1))

    assert get_counts(partseek.index(small_vault, small_store)) == (14, 1, 12, 0, 1)
    assert "describe" not in partseek.index(small_vault, small_store).seconds


def test_vault_in_a_bucket_is_updated_by_etag(small_vault, s3, tmp_path):
    vault = Location(s3.create_prefix())
    vault.fs.put(f"{small_vault}/", vault.root, recursive=True)
    assert get_counts(partseek.index(vault.url, tmp_path / "store")) == (12, 12, 0, 0, 0)

    vault.fs.put_file(add_part(tmp_path / "tee.stl"), vault.path("nut/nut-000.stl"))

    assert get_counts(partseek.index(vault.url, tmp_path / "store")) == (12, 1, 11, 0, 0)


def test_run_that_loses_a_race_publishes_on_top_of_the_winner(small_vault, store_url):
    partseek.index(small_vault, store_url)
    add_part(small_vault / "tee.stl")
    winners = []

    def publish_first(stage, *_):
        if stage == "publish" and not winners:
            shutil.rmtree(small_vault / "gear")
            shutil.copy(small_vault / "tee.stl", small_vault / "later.stl")
            winners.append(partseek.index(small_vault, store_url))

    loser = partseek.index(small_vault, store_url, progress=publish_first)

    assert (winners[0].snapshot, loser.snapshot, loser.files) == (2, 3, 12)
    assert not any(snapshots.diff(store_url))
    assert snapshots.verify(store_url) == []


def apply_random_change(vault, rng, new_seed, past_contents):
    change = rng.choice(["add", "add", "edit", "rename", "copy", "delete", "delete", "restore"])
    path = rng.choice(sorted(vault.rglob("*.stl")))
    new_path = vault / f"{new_seed}.stl"
    past_contents.append(path.read_bytes())
    if change in ("add", "edit"):
        add_part(new_path if change == "add" else path, rng.choice(FAMILIES), new_seed)
    elif change != "delete":
        new_path.write_bytes(past_contents[rng.integers(len(past_contents)) if change == "restore" else -1])
    if change in ("rename", "delete"):
        path.unlink()


def search_exactly(store, query):
    index = partseek.open(store)
    results = index.search(query, top=100, exact=True)
    return [
        (result.path, result.copies, result.score, result.views, index.thumbnail(result.path)) for result in results
    ]


@pytest.mark.parametrize("seed", range(2))
def test_runs_after_random_changes_equal_a_fresh_index(seed, small_vault, tmp_path):
    rng = np.random.default_rng(seed)
    store = tmp_path / "incremental"
    past_contents = []
    slots = {}
    for run_number in range(5):
        partseek.index(small_vault, store, shard_parts=8, allow_removal=True)
        shards = load_manifest(store).shards
        assert all(slots.setdefault(shard.ids.directory, shard.slot) == shard.slot for shard in shards)
        assert len({shard.slot for shard in shards}) == len(shards)
        assert all(0.6 * shard.row_count <= shard.live_count <= shard.row_count <= 8 for shard in shards)
        for change_number in range(8 if run_number < 4 else 0):
            apply_random_change(small_vault, rng, 100 + 8 * run_number + change_number, past_contents)

    partseek.index(small_vault, tmp_path / "fresh")

    for query in [*map(create_sketch_file, FAMILIES), min(small_vault.rglob("*.stl"))]:
        assert search_exactly(store, query) == search_exactly(tmp_path / "fresh", query)


class TestAssemblyBodies:
    @pytest.fixture
    def pulley_path(self, small_vault, small_store, tmp_path):
        pulley = generate_part("pulley", 0)
        assembly = create_assembly_file("glb", wheel=(pulley, 2), hub=(generate_part("flange", 0), 1))
        (small_vault / "drive.glb").write_bytes(assembly)
        assert partseek.index(small_vault, small_store).parts == 15
        return write_part(pulley, tmp_path / "pulley.stl")

    def add_winch(self, vault):
        (vault / "winch.glb").write_bytes(create_assembly_file("glb", drum=(generate_part("pulley", 0), 3)))

    def test_body_is_found_and_its_file_is_listed_once(self, small_store, pulley_path):
        results = partseek.open(small_store).search(pulley_path, top=20)

        assert (results[0].path, results[0].body, results[0].used_in[0].count) == ("drive.glb", "wheel", 2)
        assert len({result.path for result in results}) == len(results) == 13

    def test_body_follows_a_renamed_file_and_is_shared_with_a_new_one(self, small_vault, small_store, pulley_path):
        (small_vault / "drive.glb").rename(small_vault / "old drive.glb")
        self.add_winch(small_vault)

        assert partseek.index(small_vault, small_store).parts == 16
        uses = partseek.open(small_store).search(pulley_path)[0].used_in
        assert [(use.path, use.body, use.count) for use in uses] == [
            ("old drive.glb", "wheel", 2),
            ("winch.glb", "drum", 3),
        ]

    def test_body_is_removed_with_its_file(self, small_vault, small_store, pulley_path):
        self.add_winch(small_vault)
        partseek.index(small_vault, small_store)
        (small_vault / "drive.glb").unlink()

        report = partseek.index(small_vault, small_store)

        assert (report.processed, report.removed, report.parts) == (0, 1, 14)
        assert partseek.open(small_store).search(pulley_path)[0].copies == []
