"""A format 1 store with the deep encoder of release 0.1.0, whose embeddings this release cannot use."""

import json
import shutil

import pytest

import partseek
from partseek import snapshots
from partseek_indexer.extraction import scheduler
from tests.support.cli import invoke_cli
from tests.support.deep_model import use_model_directory, write_random_model
from tests.support.helpers import create_sketch_file

SKETCH = create_sketch_file("nut")


@pytest.fixture
def expected_results(format1_directory):
    return partseek.open(format1_directory / "store").search(SKETCH, top=100)


@pytest.fixture
def deep_store(format1_directory, expected_results):
    """The recorded store, with the settings and the column that `--encoder deep` adds."""
    store = format1_directory / "store"
    manifest_path = max((store / "snapshots").glob("*.json"))
    manifest = json.loads(manifest_path.read_text())
    manifest["recipe"] |= {"encoder": "deep", "revision": manifest["recipe"]["revision"] + "+dinov2-0123456789ab"}
    for bundle in (shard["features"] for shard in manifest["shards"]):
        shutil.copy(store / bundle["folder"] / "synthetic.npy", store / bundle["folder"] / "deep.npy")
        bundle["files"]["deep.npy"] = bundle["files"]["synthetic.npy"]
    manifest_path.write_text(json.dumps(manifest))
    return store


def test_store_is_ranked_by_lines_alone(deep_store, expected_results):
    assert partseek.open(deep_store).search(SKETCH, top=100) == expected_results


def test_command_line_warns_of_the_missing_vectors(deep_store, tmp_path):
    (tmp_path / "sketch.png").write_bytes(SKETCH[1])

    assert "ranked by lines alone" in invoke_cli("search", tmp_path / "sketch.png", "--store", deep_store).stderr


@pytest.mark.deep
def test_next_run_adds_the_appearance_vectors(format1_directory, deep_store, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(scheduler, "_DEEP_SECONDS_PER_FILE", 0)  # the random network does not repay Ray's start
    with use_model_directory(write_random_model(tmp_path_factory.mktemp("model"))):
        partseek.index(format1_directory / "vault", deep_store)
        index = partseek.open(deep_store)

        assert index.info().has_appearance
        assert index.search(SKETCH).warnings == []
        assert snapshots.verify(deep_store) == []
