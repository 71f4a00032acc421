"""The first run on a format 1 store."""

import json
import os
import shutil
from datetime import timedelta

import pyarrow as pa
import pytest

import partseek
from partseek import snapshots
from partseek.datasets.vault import generate_part
from partseek_indexer.catalogue.format1_checks import check_repeated_settings
from partseek_indexer.settings import IndexSettings
from tests.compatibility.test_format1 import assert_snapshot_matches
from tests.support.indexed_drawings import create_drawing_page, encode_pdf
from tests.support.indexing import add_part, list_paths, load_manifest, read_groups, truncate_files


@pytest.fixture
def locations(format1_directory):
    return format1_directory / "vault", format1_directory / "store"


@pytest.fixture
def omitted_path(format1_directory):
    """A file that is older than the store but not in it, as an excluded file is."""
    path = add_part(format1_directory / "vault/secret/fin.stl")
    os.utime(path, (0, 0))
    return "secret/fin.stl"


def test_run_renders_nothing_and_keeps_metadata_groups_and_labels(format1_directory, locations):
    vault, store = locations
    expected_groups = read_groups(store)

    report = partseek.index(vault, store, shard_parts=6)

    assert not {"render", "encode"} & set(report.worker_seconds)
    assert json.loads((store / "snapshots/00000003.json").read_text())["format"] == 3
    assert read_groups(store) == expected_groups
    assert_snapshot_matches(format1_directory, 3, 2, has_links=True)


def test_drawings_are_indexed_only_with_add_formats(locations):
    vault, store = locations
    (vault / "lever.pdf").write_bytes(encode_pdf(create_drawing_page(generate_part("lever", 0))))

    reports = [partseek.index(vault, store, add_formats=add_formats) for add_formats in (False, False, True)]

    assert [report.drawings for report in reports] == [0, 0, 1]


def test_gc_after_the_upgrade_keeps_the_files_that_are_still_used(locations):
    vault, store = locations
    partseek.index(vault, store)

    snapshots.gc(store, keep=1, grace=timedelta(0))

    assert snapshots.verify(store) == []


def test_new_file_is_added(locations):
    vault, store = locations
    add_part(vault / "tee.stl")

    partseek.index(vault, store)

    assert "tee.stl" in list_paths(store)


def test_run_that_would_add_an_omitted_file_is_rejected(locations, omitted_path):
    with pytest.raises(partseek.InputError, match=f"{omitted_path}.*--exclude"):
        partseek.index(*locations)


def test_omitted_file_is_recognised_after_chmod(locations):
    vault, store = locations
    partseek.index(vault, store)  # so that the store's fingerprints match the copied vault
    manifest = load_manifest(store)
    path = add_part(vault / "secret/fin.stl")
    os.utime(path, (0, 0))
    path.chmod(0o640)
    (store / "snapshots/00000003.json").write_text(
        manifest.model_copy(update={"sources": load_manifest(store, 2).sources}).model_dump_json()
    )

    with pytest.raises(partseek.InputError, match=r"secret/fin\.stl"):
        partseek.index(vault, store)


def test_repeated_exclusion_is_accepted_and_stored(locations, omitted_path):
    partseek.index(*locations, exclude="secret/")
    partseek.index(*locations)

    assert omitted_path not in list_paths(locations[1])


def test_omitted_file_is_added_when_confirmed(locations, omitted_path):
    partseek.index(*locations, remove_exclude="*")

    assert omitted_path in list_paths(locations[1])


@pytest.mark.parametrize(
    ("path", "location", "option"), [("a.stl", "0001.dat", "--files-from"), ("a.SLDPRT", None, "--converter")]
)
def test_option_that_the_catalogue_reveals_is_required(path, location, option):
    catalogue = pa.table({"path": [path], "location": pa.array([location], pa.string())})

    with pytest.raises(partseek.InputError, match=option):
        check_repeated_settings(catalogue, IndexSettings())


def test_rebuild_with_a_corrupt_catalogue_requires_the_export(locations):
    vault, store = locations
    truncate_files(store.rglob("*.parquet"))

    with pytest.raises(partseek.InputError, match="--metadata"):
        partseek.index(vault, store, rebuild=True)
    with pytest.raises(partseek.InputError, match="--exclude"):
        partseek.index(vault, store, rebuild=True, metadata="")


def test_rollback_to_format1_restores_its_results(format1_directory, locations):
    vault, store = locations
    shutil.rmtree(vault / "legacy")
    partseek.index(vault, store)

    assert_snapshot_matches(format1_directory, snapshots.rollback(store, 2), 2)
