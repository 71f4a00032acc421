"""A gateway over partition servers, and the replacement of snapshots in a running service."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest

import partseek
from partseek.datasets.vault import generate_part, write_part
from partseek_core.storage.repository import SnapshotRepository
from partseek_query.distributed.wire import SNAPSHOTS_PATH
from partseek_query.ranking.registry import METHODS
from tests.support.helpers import create_sketch_file, create_three_view_files
from tests.support.republishing import republish_snapshot
from tests.support.servers import wait_until
from tests.support.service import Service, create_bearer_header, serve_in_process

PARTITION_COUNT = 3
PART_COUNT = 48
GATEWAY_TOKEN = "a-secret-of-the-tests"
SKETCH = create_sketch_file("nut")


@contextmanager
def start_cluster(store, cache_directory, server_count):
    """Yield partition servers and a gateway for the repository `store`, each with its own cache."""
    with ExitStack() as stack:

        def start_service(name, *options):
            variables = {"PARTSEEK_GATEWAY_TOKEN": GATEWAY_TOKEN, "XDG_CACHE_HOME": str(cache_directory / name)}
            return stack.enter_context(
                Service(store.url, "--poll-seconds", 1, *options, environment=os.environ | variables)
            )

        servers = [start_service(str(pod), "--partition", f"{pod}/{PARTITION_COUNT}") for pod in range(server_count)]
        gateway = start_service(
            "gateway", *(f"--replica={server.wait_until_ready().url}" for server in servers)
        ).wait_until_ready()
        yield SimpleNamespace(bucket=store, servers=servers, gateway=gateway, cache_directory=cache_directory)


def upload_store(store, s3_server):
    bucket = SnapshotRepository(s3_server.create_prefix())
    for path in store.rglob("*"):
        if path.is_file():
            bucket.objects.write(path.relative_to(store).as_posix(), path.read_bytes())
    return bucket


@pytest.fixture(scope="module")
def module_exit_stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def started_clusters():
    return []


@pytest.fixture
def cluster(s3, store, module_exit_stack, started_clusters, tmp_path_factory):
    """One server per partition, shared by the tests that do not change it. `s3` prevents a module scope."""
    if not started_clusters:
        context = start_cluster(upload_store(store, s3), tmp_path_factory.mktemp("caches"), PARTITION_COUNT)
        started_clusters.append(module_exit_stack.enter_context(context))
    return started_clusters[0]


@pytest.fixture
def repository(pdm, tmp_path):
    return SnapshotRepository(shutil.copytree(pdm / "store", tmp_path / "store"))


@pytest.mark.parametrize("method", METHODS)
def test_gateway_ranks_as_one_process_does(cluster, index, vault, method):
    client = partseek.connect(cluster.gateway.url)
    file_lists = [[create_sketch_file("gear")], create_three_view_files("nut"), [vault / "shaft/shaft-002.stl"]]
    searches = [(files, options) for files in file_lists for options in ({"top": 100}, {"classes": ["nut", "bracket"]})]

    for files, options in [*searches, ([], {"like": "nut/nut-001.stl"})]:
        assert client.search(files, method=method, **options) == index.search(files, method=method, **options)


def test_gateway_applies_feedback_as_one_process_does(cluster, index):
    options = {"like": "nut/nut-001.stl", "unlike": "gear/gear-002.stl", "fold": True}
    sketch = create_sketch_file("gear")

    assert partseek.connect(cluster.gateway.url).search(sketch, **options) == index.search(sketch, **options)


def test_gateway_searches_words_as_one_process_does(cluster, index):
    assert partseek.connect(cluster.gateway.url).search(text="gaer") == index.search(text="gear") != []


def test_gateway_compares_as_one_process_does(cluster, index, vault):
    client = partseek.connect(cluster.gateway.url)
    model = vault / "nut/nut-002.stl"

    assert client.compare("nut/nut-001.stl", model) == index.compare("nut/nut-001.stl", model)
    assert client.check(model) == index.check(model)
    assert client.check(model).similar == index.check(model).similar


def test_gateway_fetches_assets_from_partitions(cluster, index):
    assert partseek.connect(cluster.gateway.url).thumbnail("nut/nut-001.stl") == index.thumbnail("nut/nut-001.stl")


def test_each_partition_caches_only_its_own_embeddings(cluster):
    shards = cluster.bucket.load_manifest().shards
    checksums = {shard.column_groups["view_embeddings"].bundle.files["codes.npy"].sha256 for shard in shards}

    cached_counts = {
        directory.name: sum(path.name in checksums for path in directory.rglob("*"))
        for directory in cluster.cache_directory.iterdir()
    }

    assert cached_counts == {"0": 1, "1": 1, "2": 1, "gateway": 0}


def test_gateway_caches_no_file_of_a_shard_or_the_catalogue(cluster):
    manifest = cluster.bucket.load_manifest()
    bundles = [*manifest.catalogue_bundles, *(bundle for shard in manifest.shards for bundle in shard.column_bundles)]
    client = partseek.connect(cluster.gateway.url)
    client.search(SKETCH, where="hole_count>0", text="nut")
    client.search(like="nut/nut-001.stl", mirror=False)

    cached = {path.name for path in (cluster.cache_directory / "gateway").rglob("*")}

    assert cached.isdisjoint(info.sha256 for bundle in bundles for info in bundle.files.values())


@pytest.mark.parametrize("token", [None, "wrong"])
@pytest.mark.parametrize(("method", "path"), [("PUT", "1"), ("POST", "1/operations/list_group_names")])
def test_partition_requires_the_gateway_token(cluster, token, method, path):
    response = cluster.servers[0].http.request(method, f"{SNAPSHOTS_PATH}/{path}", headers=create_bearer_header(token))

    assert response.status_code == 401


def test_searches_stay_complete_while_a_replica_dies_and_snapshots_arrive(s3, store, vault, tmp_path):
    bucket = upload_store(store, s3)
    original = bucket.load_manifest()
    write_part(generate_part("tee", 0), shutil.copytree(vault, tmp_path / "vault") / "tee.stl")
    sketch = create_sketch_file("tee")
    stop_event = threading.Event()

    def search_until_stopped(gateway):
        responses = []
        while not stop_event.wait(0.1) or len(responses) <= 10:
            responses.append(gateway.search(sketch, top=100).raise_for_status().json())
        return responses

    with start_cluster(bucket, tmp_path, 2 * PARTITION_COUNT) as cluster, ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(search_until_stopped, cluster.gateway) for _ in range(2)]
        try:
            cluster.servers[0].kill()
            partseek.index(tmp_path / "vault", bucket.url, bof=True, shard_parts=20)
            last_number = republish_snapshot(
                bucket, shards=original.shards, catalogue=original.catalogue, models=original.models
            )
            wait_until(lambda: cluster.gateway.get_snapshot_number() == last_number)
        finally:
            stop_event.set()
        responses = [response for future in futures for response in future.result()]

    assert len(responses) > 20
    for response in responses:
        assert len(response["results"]) == (PART_COUNT + 1 if response["snapshot"] == 2 else PART_COUNT)


def test_lost_partition_is_reported_and_blocks_the_next_snapshot(s3, store, tmp_path):
    with start_cluster(upload_store(store, s3), tmp_path, PARTITION_COUNT) as cluster:
        gateway = cluster.gateway
        cluster.servers[0].kill()

        rejected = gateway.search(SKETCH, top=100)
        assert rejected.status_code == 503
        assert "partition 0/3" in rejected.text

        partial = gateway.search(SKETCH, top=100, partial=True).json()
        assert (partial["missing"], len(partial["results"])) == (["0/3"], 32)

        newest_number = republish_snapshot(cluster.bucket)
        wait_until(lambda: cluster.servers[1].get_snapshot_number() == newest_number)
        wait_until(lambda: f"ready for snapshot {newest_number}" in gateway.read_log())
        assert gateway.get_snapshot_number() == 1


def test_corrupt_snapshot_is_skipped_until_an_intact_one_arrives(repository, tmp_path, caplog):
    (shard,) = repository.load_manifest().shards
    corrupt_ids = shard.ids.model_copy(update={"directory": "shards/copy"})
    intact_data = repository.objects.read(shard.ids.names[0])
    repository.objects.write(corrupt_ids.names[0], intact_data[:-1] + b"\x80")
    with serve_in_process(repository.url) as service:
        expected = service.search(SKETCH).json()

        republish_snapshot(repository, shards=[shard.model_copy(update={"ids": corrupt_ids})])
        service.poll()
        assert any("fails its checksum" in getattr(record, "fields", {}).get("cause", "") for record in caplog.records)
        assert service.search(SKETCH).json() == expected

        repaired_number = republish_snapshot(repository, shards=[shard])
        service.poll()
        assert service.get_snapshot_number() == repaired_number


def test_loaded_snapshot_outlasts_its_store(repository, tmp_path):
    expected = partseek.open(repository.url).search(SKETCH)
    with serve_in_process(repository.url) as service:
        (tmp_path / "store").rename(tmp_path / "moved")

        results = service.search(SKETCH).json()["results"]

    assert results == [result.model_dump(mode="json") for result in expected]


@pytest.mark.skipif(not psutil.LINUX, reason="counts the memory maps of a process")
def test_memory_does_not_grow_over_twenty_reloads(store, tmp_path):
    repository = SnapshotRepository(shutil.copytree(store, tmp_path / "store"))
    resident_bytes = []
    map_counts = []
    with Service(repository.url, "--poll-seconds", 0.05) as service:
        process = psutil.Process(service.wait_until_ready().process.pid)
        for _ in range(23):
            number = republish_snapshot(repository)
            wait_until(lambda number=number: service.get_snapshot_number() == number)
            service.search(SKETCH).raise_for_status()
            resident_bytes.append(process.memory_info().rss)
            map_counts.append(sum(str(tmp_path) in mapping.path for mapping in process.memory_maps(grouped=False)))

    assert resident_bytes[-1] < resident_bytes[2] + 10e6
    assert map_counts[-1] == map_counts[2]
