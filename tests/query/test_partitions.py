"""Several partitions answer every request as one process does, whatever relations cross them."""

import random
import shutil

import pyarrow as pa
import pytest

import partseek
from partseek_core.storage.catalogue import read_catalogue
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import ServiceError
from partseek_indexer.lifecycle.leases import acquire_lease
from partseek_indexer.lifecycle.partitions import write_catalogue
from partseek_query.catalogue import facets
from partseek_query.catalogue.access_rules import RuleVerdict
from partseek_query.catalogue.access_scope import AccessScope
from partseek_query.catalogue.filters import NO_FILTERS
from partseek_query.catalogue.source import CatalogueSource
from partseek_query.distributed.wire import pack_message
from partseek_query.options import SearchOptions
from partseek_query.ranking.registry import METHODS
from partseek_query.search import matches
from partseek_query.search.searching import search_parts
from partseek_query.search.view import SnapshotView
from partseek_query.snapshot import Snapshot
from tests.support.partitions import SerialisingTransport
from tests.support.random_catalogues import create_random_catalogue
from tests.support.random_requests import create_requests, create_scope, list_names, run_request
from tests.support.text_stores import write_text_store
from tests.support.views import open_view


@pytest.fixture(scope="module")
def repositories(store, small_vault_template, tmp_path_factory):
    """Private stores of three or four shards, by whether their classes are labels or clustered families."""
    directory = tmp_path_factory.mktemp("partitions")
    partseek.index(small_vault_template / "vault", directory / "families", shard_parts=3)
    shutil.copytree(store, directory / "labels")
    return {name: SnapshotRepository(directory / name) for name in ("labels", "families")}


def create_random_snapshot(repository, seed):
    """Return an unpublished snapshot with the shards of `repository`, and its random catalogue."""
    original = Snapshot(repository, repository.load_manifest())
    model = original.models["classes"]
    shard_ids = [shard.columns["ids"].astype(str).tolist() for shard in original.shards]
    table = create_random_catalogue(seed, shard_ids, model["names"].tolist() if model["labelled"] else [])
    with acquire_lease(repository, None) as lease:
        catalogue = write_catalogue(repository, lease, table, len(shard_ids))
    manifest = original.manifest.model_copy(update={"catalogue": catalogue, "has_access_groups": True})
    return Snapshot(repository, manifest), table


@pytest.mark.parametrize(("classes", "seed"), [("labels", 0), ("labels", 1), ("labels", 2), ("families", 3)])
def test_partitions_respond_as_one_process_does(repositories, classes, seed, monkeypatch):
    snapshot, table = create_random_snapshot(repositories[classes], seed)
    sources = [CatalogueSource(snapshot), CatalogueSource(snapshot, SerialisingTransport(snapshot, 3 - seed % 2))]
    monkeypatch.setattr(facets, "_SPELLINGS_PER_PAGE", 9)
    monkeypatch.setattr(matches, "_BATCH_SIZE", 2)
    rng = random.Random(seed)

    for _ in range(3):
        scope = create_scope(rng)
        one_process, partitioned = (SnapshotView(snapshot, source.open_catalogue(scope), METHODS) for source in sources)
        for description, request in create_requests(rng, list_names(table)).items():
            assert run_request(request, partitioned) == run_request(request, one_process), (description, scope)


def test_partition_holds_no_unrelated_row_of_another(store):
    view = open_view(store, partition_count=3)

    tables = [partition.table for partition in view.catalogue.partitions.transport.partitions]

    assert all(table.is_own.all() for table in tables)
    assert sum(map(len, tables)) == view.catalogue.summary.file_count


def test_partial_search_returns_no_file_of_an_unavailable_partition(repositories):
    snapshot, table = create_random_snapshot(repositories["labels"], 0)
    transport = SerialisingTransport(snapshot, 3)
    view = SnapshotView(snapshot, CatalogueSource(snapshot, transport).open_catalogue(), METHODS)
    transport.unavailable.add(0)

    response = search_parts(view, [], SearchOptions(text="public", top=100, partial=True))

    available_ids = {row["part"] for row in table.to_pylist() if row["shard"] != 0}
    assert response.missing == ["0/3"]
    assert set() < {result.part for result in response.results} <= available_ids


def test_unknown_name_is_not_reported_as_absent_while_a_partition_is_unavailable(store):
    catalogue = open_view(store, partition_count=3).catalogue
    shard = catalogue.find_occurrence("nut/nut-001.stl").address.shard

    catalogue.partitions.transport.unavailable.add(shard)

    with pytest.raises(ServiceError, match=f"partition {shard}/3"):
        catalogue.find_occurrence("nut/nut-001.stl")


def test_partial_search_fails_if_the_liked_part_is_in_an_unavailable_partition(store):
    view = open_view(store, partition_count=3)
    shard = view.catalogue.find_occurrence("nut/nut-001.stl").address.shard

    view.catalogue.partitions.transport.unavailable.add(shard)

    with pytest.raises(ServiceError, match=f"partition {shard}/3"):
        search_parts(view, [], SearchOptions(like=["nut/nut-001.stl"], partial=True))


def test_file_is_found_while_another_partition_is_unavailable(store):
    catalogue = open_view(store, partition_count=3).catalogue
    expected = catalogue.find_occurrence("nut/nut-001.stl")

    catalogue.partitions.transport.unavailable.add((expected.address.shard + 1) % 3)

    assert catalogue.find_occurrence("nut/nut-001.stl") == catalogue.find_occurrence(expected.part_id) == expected


def test_message_cannot_contain_an_unregistered_type():
    with pytest.raises(TypeError, match="SearchOptions"):
        pack_message([pa.table({}), SearchOptions()])


def test_grant_with_brackets_has_one_meaning_for_files_and_components(tmp_path):
    paths = ["rev[AB]/frame.stl", "revA/component.stl", "rev[AB]/other.stl"]
    repository = SnapshotRepository(write_text_store(tmp_path, {"path": paths}, shard_parts=1))
    manifest = repository.load_manifest()
    table = read_catalogue(repository, manifest).drop_columns("dependencies")
    table = table.append_column("dependencies", pa.array([[paths[1]], None, None]))
    with acquire_lease(repository, None) as lease:
        catalogue = write_catalogue(repository, lease, table, len(paths))
    snapshot = Snapshot(repository, manifest.model_copy(update={"catalogue": catalogue}))
    scope = AccessScope((RuleVerdict(("/rev[AB]/",), admits=True),))

    visible = CatalogueSource(snapshot, SerialisingTransport(snapshot, 3)).open_catalogue(scope)

    assert [part.path for part in visible.browse_parts(NO_FILTERS, 10)] == ["rev[AB]/other.stl"]
