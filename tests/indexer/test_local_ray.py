"""Runs that start their own Ray."""

import json
import subprocess
from contextlib import suppress

import psutil
import pytest

import partseek
from partseek import snapshots
from partseek.datasets.vault import write_vault
from tests.support.helpers import PARTSEEK_COMMAND, run_cli
from tests.support.servers import kill_process_tree, wait_until

pytestmark = pytest.mark.ray
PART_COUNT = 140


@pytest.fixture(scope="module")
def killed_run(tmp_path_factory):
    """A directory with the vault and the store of a run that was killed, and the IP addresses that the run used."""
    directory = tmp_path_factory.mktemp("killed")
    write_vault(directory / "vault", PART_COUNT)
    command = [*PARTSEEK_COMMAND, "index", directory / "vault", "--store", directory / "store", "--workers", "2"]
    driver = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    addresses = set()

    def has_checkpoints():
        for process in [psutil.Process(driver.pid), *psutil.Process(driver.pid).children(recursive=True)]:
            with suppress(psutil.Error):
                for connection in process.net_connections():
                    addresses.update(address.ip for address in (connection.laddr, connection.raddr) if address)
        return len(list(directory.glob("store/batches/*/*.parquet"))) >= 8

    try:
        wait_until(has_checkpoints)
    finally:
        kill_process_tree(driver)
    return directory, addresses


def test_local_ray_uses_only_loopback(killed_run):
    _, addresses = killed_run

    assert addresses
    assert addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}


def test_killed_run_is_resumed(killed_run):
    directory, _ = killed_run

    summary = json.loads(run_cli("index", directory / "vault", "--store", directory / "store", "--json").stdout)

    assert summary["resumed"] >= 40
    assert summary["processed"] + summary["resumed"] == PART_COUNT
    assert snapshots.verify(directory / "store") == []


def test_start_timeout_raises_partseek_error(monkeypatch):
    from partseek_indexer.execution import ray_session

    def time_out(*_, **__):
        raise Exception("The current node timed out during startup.")

    monkeypatch.setattr(ray_session.ray, "init", time_out)
    with (
        pytest.raises(partseek.PartseekError, match=r"cannot start Ray.*timed out"),
        ray_session.connect_ray(None, 1),
    ):
        pass
