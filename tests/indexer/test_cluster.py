"""`partseek submit` and `partseek jobs` on a Ray cluster with two worker nodes, from an S3 vault to an S3 store.

Each job is a module-scoped fixture with its own store, so the tests can run in any order.
"""

import json
import os
import shutil
import subprocess
from typing import NamedTuple

import pytest

import partseek
from partseek.datasets.vault import write_vault
from partseek_core.storage.layout import CHECKPOINT_DIRECTORY
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.locations import Location
from partseek_indexer.execution.ray_session import create_loopback_environment
from tests.support.helpers import PARTSEEK_COMMAND, create_sketch_file, get_family, require_tool, run_cli
from tests.support.servers import SECRET, kill_process_tree, start_ray_cluster, wait_until

pytestmark = [pytest.mark.ray, pytest.mark.s3]

PART_COUNT = 100
JOB_TIMEOUT_SECONDS = 300


class SubmittedJob(NamedTuple):
    id: str
    store: SnapshotRepository
    process: subprocess.CompletedProcess  # of the last `partseek` command for this job


@pytest.fixture(scope="module")
def cluster(s3_server):
    require_tool(shutil.which("weed"), "SeaweedFS (`weed`) as its S3 server")
    if not s3_server.process:
        s3_server.start()
    with create_loopback_environment() as variables, start_ray_cluster(os.environ | variables, nodes=2) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def environment(cluster):
    return os.environ | {"RAY_AUTH_TOKEN": cluster.token, "PARTSEEK_CLUSTER": cluster.url}


@pytest.fixture(scope="module")
def vault_url(cluster, s3_server, tmp_path_factory):
    directory = tmp_path_factory.mktemp("cluster-vault")
    write_vault(directory, PART_COUNT)
    vault = Location(s3_server.create_prefix())
    vault.fs.put(f"{directory}/", vault.root, recursive=True)
    return vault.url


@pytest.fixture(scope="module")
def failed_job(environment, s3_server):
    store = SnapshotRepository(s3_server.create_prefix())
    missing_vault_url = f"{store.url}-missing"
    process = run_cli(
        "submit", missing_vault_url, "--store", store.url, "--wait", "--job-id", "failing", env=environment, check=False
    )
    return SubmittedJob(process.stdout.strip(), store, process)


@pytest.fixture(scope="module")
def succeeded_job(environment, vault_url, s3_server):
    store = SnapshotRepository(s3_server.create_prefix())
    options = ["--wait", "--classes-from-folders", "--exclude", "it's $(missing)/", "--converter", ""]
    process = run_cli("submit", vault_url, "--store", store.url, *options, env=environment)
    return SubmittedJob(process.stdout.strip(), store, process)


@pytest.fixture(scope="module")
def stopped_job(environment, vault_url, s3_server):
    store = SnapshotRepository(s3_server.create_prefix())
    job_id = run_cli("submit", vault_url, "--store", store.url, env=environment).stdout.strip()
    run_cli("jobs", "stop", job_id, env=environment)
    return SubmittedJob(job_id, store, run_cli("jobs", "status", job_id, "--wait", env=environment, check=False))


@pytest.fixture(scope="module")
def reattached_job(environment, vault_url, s3_server):
    """A job whose first `submit --wait` received SIGTERM, and was then repeated."""
    store = SnapshotRepository(s3_server.create_prefix())
    arguments = ["submit", vault_url, "--store", store.url, "--wait", "--job-id", "nightly"]
    with subprocess.Popen([*PARTSEEK_COMMAND, *arguments], env=environment, stdout=subprocess.PIPE, text=True) as first:
        job_id = first.stdout.readline().strip()
        first.terminate()
    return SubmittedJob(job_id, store, run_cli(*arguments, env=environment, check=False))


@pytest.fixture(scope="module")
def job_that_lost_a_node(cluster, environment, vault_url, s3_server, succeeded_job):
    """It depends on `succeeded_job`, which needs both nodes."""
    store = SnapshotRepository(s3_server.create_prefix())
    job_id = run_cli("submit", vault_url, "--store", store.url, env=environment).stdout.strip()
    wait_until(lambda: len(store.objects.list_files(CHECKPOINT_DIRECTORY)) >= 8, JOB_TIMEOUT_SECONDS)
    kill_process_tree(cluster.nodes[0])
    return SubmittedJob(job_id, store, run_cli("jobs", "status", job_id, "--wait", env=environment, check=False))


def fetch_job_statuses(environment):
    lines = run_cli("jobs", "list", "--json", env=environment).stdout.splitlines()
    return {job["id"]: job["status"] for job in map(json.loads, lines)}


def test_wrong_token_is_rejected(environment):
    process = run_cli("jobs", "list", env=environment | {"RAY_AUTH_TOKEN": "wrong"}, check=False)

    assert process.returncode == 1
    assert "RAY_AUTH_TOKEN" in process.stderr


def test_unknown_job_is_reported(environment):
    assert "has no job missing" in run_cli("jobs", "status", "missing", env=environment, check=False).stderr


def test_failed_job_gives_its_exit_code_and_error(failed_job):
    assert failed_job.process.returncode == 1
    assert "does not exist" in failed_job.process.stderr


def test_failed_job_is_retried_under_the_next_id(failed_job, environment):
    process = subprocess.run(failed_job.process.args, env=environment, capture_output=True, text=True)

    assert process.stdout == "failing-2\n"


def test_job_uses_both_nodes(succeeded_job):
    assert succeeded_job.store.load_manifest().summary.anchor_nodes == 2


def test_shell_syntax_in_an_option_reaches_the_job_unchanged(succeeded_job):
    assert succeeded_job.store.load_manifest().sources.exclude == ["it's $(missing)/"]


def test_log_contains_the_report(succeeded_job, environment):
    assert f"{PART_COUNT} processed" in run_cli("jobs", "logs", succeeded_job.id, env=environment).stdout


def test_job_list_log_and_manifest_contain_no_secret(succeeded_job, environment, cluster):
    texts = [
        run_cli("jobs", "list", "--json", env=environment).stdout,
        run_cli("jobs", "logs", succeeded_job.id, env=environment).stdout,
        succeeded_job.store.load_manifest().model_dump_json(),
    ]

    assert not any(secret in text for secret in (SECRET, cluster.token) for text in texts)


def test_stopped_job_exits_with_130(stopped_job):
    assert stopped_job.process.returncode == 130


def test_job_list_shows_each_status(failed_job, succeeded_job, stopped_job, environment):
    statuses = fetch_job_statuses(environment)

    assert [statuses[job.id] for job in (failed_job, succeeded_job, stopped_job)] == ["failed", "succeeded", "stopped"]


def test_repeated_submit_attaches_to_the_job_of_a_terminated_submit(reattached_job, environment):
    assert (reattached_job.process.returncode, reattached_job.process.stdout) == (0, "nightly\n")
    assert "nightly-2" not in fetch_job_statuses(environment)
    assert reattached_job.store.list_snapshot_numbers() == [1]


def test_job_survives_the_loss_of_a_node(job_that_lost_a_node):
    assert job_that_lost_a_node.process.returncode == 0
    assert job_that_lost_a_node.store.load_manifest().summary.processed == PART_COUNT


def test_snapshot_is_intact_after_the_loss_of_a_node(job_that_lost_a_node):
    assert partseek.snapshots.verify(job_that_lost_a_node.store.url) == []


def test_snapshot_is_searchable_after_the_loss_of_a_node(job_that_lost_a_node, s3):
    results = partseek.open(job_that_lost_a_node.store.url).search(create_sketch_file("gear"))

    assert get_family(results[0]) == "gear"
