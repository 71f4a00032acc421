"""What the loss of a node or of a link can do to a run. tests/deployment/test_network_faults.py causes real ones."""

import os
from collections import Counter

import psutil
import pytest
from s3fs import S3FileSystem

import partseek
from partseek_core.storage.object_store import LocalObjectStore
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import TransientInputError
from partseek_core.utils.locations import Location
from partseek_indexer.execution.in_process import InProcessExecutor
from partseek_indexer.sources.fetching import fetch_file
from tests.support.indexing import add_part
from tests.support.servers import find_free_port


@pytest.fixture
def repeated_tasks(monkeypatch):
    """Run every task twice, as happens when Ray gives up on a node that is still working."""
    run_tasks = InProcessExecutor.run

    def run_tasks_twice(self, function, tasks, on_failure=None):
        def call_twice(*arguments):
            function(*arguments)
            return function(*arguments)

        return run_tasks(self, call_twice, tasks, on_failure)

    monkeypatch.setattr(InProcessExecutor, "run", run_tasks_twice)


@pytest.fixture
def two_part_vault(tmp_path):
    add_part(tmp_path / "vault/tee.stl")
    return add_part(tmp_path / "vault/lever.stl", "lever").parent


def test_two_attempts_of_a_task_write_different_files(repeated_tasks, two_part_vault, tmp_path, monkeypatch):
    write_counts = Counter()
    write_file = LocalObjectStore.write

    def count_write(self, name, content):
        write_counts[name] += 1
        write_file(self, name, content)

    monkeypatch.setattr(LocalObjectStore, "write", count_write)

    partseek.index(two_part_vault, tmp_path / "store", bof=True, words=16, anchors=8)

    # A chunk has no checksum and is not published, so that of either attempt will do.
    assert [
        name for name, count in write_counts.items() if count > 1 and not name.endswith(("chunk.npz", "beat"))
    ] == []


def test_part_in_the_checkpoints_of_two_attempts_is_stored_once(repeated_tasks, two_part_vault, tmp_path):
    def interrupt_after_extraction(stage, completed_count, total_count):
        if stage == "describe" and completed_count == total_count > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        partseek.index(two_part_vault, tmp_path / "store", progress=interrupt_after_extraction)

    assert partseek.index(two_part_vault, tmp_path / "store").resumed == 2
    assert [shard.row_count for shard in SnapshotRepository(tmp_path / "store").load_manifest().shards] == [2]


def test_idle_workers_of_a_lost_node_use_up_no_attempts(ray, monkeypatch):
    from partseek_indexer.execution import ray_executor

    monkeypatch.setattr(ray_executor, "_MAX_ATTEMPTS", 2)
    executor = ray_executor.RayExecutor(2, 0)
    try:
        process_ids = set()
        while len(process_ids) < executor.worker_count:
            process_ids.update(executor.map(os.getpid, [(), ()]))
        for process_id in process_ids:
            psutil.Process(process_id).kill()

        assert executor.call(pow, 3, 2) == 9
    finally:
        executor.shutdown()


def test_unreachable_bucket_stops_the_run_instead_of_failing_the_file(monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{find_free_port()}")
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")

    with pytest.raises(partseek.VaultError, match=r"cannot read s3://test/vault/a\.stl: .*run again"):
        fetch_file(Location("s3://test/vault"), b"a.stl", "")


@pytest.mark.parametrize("error_type", [FileNotFoundError, PermissionError])
def test_missing_or_forbidden_object_fails_only_its_file(monkeypatch, error_type):
    async def reject_request(*_, **__):
        raise error_type

    monkeypatch.setattr(S3FileSystem, "_call_s3", reject_request)

    with pytest.raises(TransientInputError):
        fetch_file(Location("s3://test/vault"), b"a.stl", "")
