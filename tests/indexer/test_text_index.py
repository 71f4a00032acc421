"""The text index and the synonyms across runs, rollbacks and garbage collection."""

import shutil
from datetime import timedelta

import pyarrow.parquet as pq
import pytest

import partseek
from partseek_core.text.segments import SEGMENT_ARTEFACT_PREFIX, SEGMENT_FILENAME, SegmentSource
from tests.support.indexing import add_part, load_manifest


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """A `vault` of three files, and a `store` with a shard for each."""
    directory = tmp_path_factory.mktemp("text")
    for seed, name in enumerate(["nightjar", "kestrel", "osprey"]):
        add_part(directory / f"vault/{name}.stl", seed=seed)
    partseek.index(directory / "vault", directory / "store", shard_parts=1)
    return directory


@pytest.fixture
def directory(template, tmp_path):
    return shutil.copytree(template, tmp_path / "copy")


def run_indexer(directory, **settings):
    partseek.index(directory / "vault", directory / "store", shard_parts=1, **settings)


def list_segments(directory):
    artefacts = load_manifest(directory / "store").artefacts
    return {bundle.directory for name, bundle in artefacts.items() if name.startswith(SEGMENT_ARTEFACT_PREFIX)}


def search_paths(directory, text):
    return [result.path for result in partseek.open(directory / "store").search(text=text)]


def collect_stored_terms(directory):
    partseek.snapshots.gc(directory / "store", keep=1, grace=timedelta(0))
    paths = (directory / "store").rglob(SEGMENT_FILENAME)
    return {term for path in paths for term in pq.read_table(path)["term"].to_pylist()}


def test_search_reads_the_stored_segments(directory, monkeypatch):
    monkeypatch.delattr(SegmentSource, "build_segment")
    assert search_paths(directory, "kestrel") == ["kestrel.stl"]


def test_run_without_changes_keeps_every_segment(directory):
    segments = list_segments(directory)
    run_indexer(directory)
    assert list_segments(directory) == segments


def test_renaming_a_file_rebuilds_only_its_segment(directory):
    segments = list_segments(directory)
    (directory / "vault/osprey.stl").rename(directory / "vault/merlin.stl")
    run_indexer(directory)
    assert (len(list_segments(directory) & segments), search_paths(directory, "merlin")) == (2, ["merlin.stl"])


@pytest.mark.parametrize("rolls_back", [False, True])
def test_text_of_an_excluded_file_leaves_the_store(directory, rolls_back):
    run_indexer(directory, exclude="nightjar.stl", allow_removal=True)
    if rolls_back:
        partseek.snapshots.rollback(directory / "store", 1)
    assert collect_stored_terms(directory) & {"nightjar", "kestrel"} == {"kestrel"}


def test_synonyms_are_kept_until_they_are_cleared(directory):
    (directory / "own.txt").write_text("Falke, kestrel\r\n", encoding="utf-8-sig")
    run_indexer(directory, synonyms=directory / "own.txt")
    (directory / "own.txt").unlink()
    run_indexer(directory)
    assert search_paths(directory, "falke") == ["kestrel.stl"]
    run_indexer(directory, synonyms="")
    assert search_paths(directory, "falke") == []
