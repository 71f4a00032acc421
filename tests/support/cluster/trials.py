"""Trials: add files to the vault, then index and search under faults, and compare with a fault-free run."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import partseek
from partseek.datasets.vault import generate_part, write_part
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.locations import Location
from partseek_indexer.execution.ray_session import create_loopback_environment
from tests.support.cluster.deployment import API_TOKEN, REPLICAS, STORE_URL, VAULT_URL, WORKERS, Deployment
from tests.support.cluster.faults import Fault, FaultInjector
from tests.support.cluster.network import UNSHARE_NETWORK
from tests.support.helpers import FAMILIES, create_sketch_file
from tests.support.servers import PATH, S3Server
from tests.support.service import create_bearer_header, serve_in_process

SYSTEM_PATH = f"{PATH}:/usr/sbin:/sbin"  # `ip` is not on an ordinary user's PATH
_PROJECT_ROOT = Path(__file__).parents[3]
_SHARD_PARTS = 3  # each trial adds a part of each family, and so a shard to each partition
_SEARCH_INTERVAL_SECONDS = 1
_FINAL_SEARCH_ROUNDS = 4  # the gateway chooses among replicas at random


class TrialResult(NamedTuple):
    faults: list[str]  # those that were injected
    exit_codes: list[int]  # of the run with faults and, if it failed, of the next one
    snapshot_errors: list[str]  # a snapshot is missing or fails its checksums
    request_count: int
    failed_requests: list[str]
    wrong_responses: list[str]  # they differ from those of the fault-free run
    slowest_request_seconds: float
    seconds: float
    driver_log: str  # of the run with faults


class _Response(NamedTuple):
    query: str
    status: int
    snapshot: int | None
    content: object
    seconds: float


def run_trials(trials, directory) -> Iterator[TrialResult]:
    """Run `trials`, each a list of `Fault`, on one deployment in new namespaces. Its files go into `directory`."""
    command = [*UNSHARE_NETWORK, sys.executable, "-m", __name__, json.dumps(trials), str(Path(directory).resolve())]
    environment = os.environ | {"PATH": SYSTEM_PATH}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=_PROJECT_ROOT, env=environment, start_new_session=True, **pipes) as process:
        try:
            for _ in trials:
                line = process.stdout.readline()
                assert line, f"the deployment has exited; see its standard error, and the logs in {directory}"
                yield TrialResult(**json.loads(line))
        finally:
            process.kill()


class _TrialRunner:
    def __init__(self, deployment, directory):
        self._deployment = deployment
        self._directory = directory
        self._store = SnapshotRepository(STORE_URL)
        self._sketch = create_sketch_file("gear")
        self._seed = 0
        self._part_id = None  # of a part that is in every snapshot
        self._expected_by_snapshot = {}

    def start_deployment(self):
        self._deployment.start_nodes(["head"])
        self._expected_by_snapshot[1] = self._extend_vault()
        partseek.index(VAULT_URL, STORE_URL, shard_parts=_SHARD_PARTS)
        self._deployment.start_nodes([*WORKERS, *REPLICAS, "gateway"])
        self._deployment.wait_until_ready()

    def run_trial(self, injector):
        start_time = time.monotonic()
        deployment = self._deployment
        options = ["--refit", "--shard-parts", _SHARD_PARTS]
        expected = self._extend_vault()
        with self._search_continuously() as responses:
            exit_codes = [deployment.run_indexer(*options)]
            driver_log = deployment.read_log("driver")
            if exit_codes[0]:
                injector.restart_ray_after_loss_of_head()
                exit_codes.append(deployment.run_indexer(*options))
            live_number = self._store.list_snapshot_numbers()[-1]
            deployment.wait_for_snapshot("gateway", live_number)
            injector.inject_while_searching()
            for _ in range(_FINAL_SEARCH_ROUNDS):
                responses += self._send_queries(deployment.gateway)

        known_count = len(self._expected_by_snapshot)
        self._expected_by_snapshot |= dict.fromkeys(range(known_count + 1, live_number + 1), expected)
        return TrialResult(
            faults=injector.descriptions,
            exit_codes=exit_codes,
            snapshot_errors=self._verify_snapshots(known_count),
            request_count=len(responses),
            failed_requests=[f"{each.query}: {each.status} {each.content}" for each in responses if each.status != 200],
            wrong_responses=sorted(
                {f"{each.query} in snapshot {each.snapshot}" for each in responses if self._is_wrong(each)}
            ),
            slowest_request_seconds=max(response.seconds for response in responses),
            seconds=time.monotonic() - start_time,
            driver_log=driver_log,
        )

    def _extend_vault(self):
        """Add a part of each family. Return the response to each query after a fault-free run in one process."""
        vault = Location(VAULT_URL)
        for family in FAMILIES:
            path = self._directory / "vault" / f"{family}-{self._seed}.stl"
            write_part(generate_part(family, self._seed), path)
            vault.fs.put_file(str(path), vault.path(path.name))
        self._seed += 1
        reference_store = self._directory / "reference"
        partseek.index(VAULT_URL, reference_store, refit=True, shard_parts=_SHARD_PARTS)
        with serve_in_process(reference_store, access=self._deployment.access_file) as service:
            service.http.headers.update(create_bearer_header(API_TOKEN))
            self._part_id = service.http.get("/v1/parts", params={"path": "gear-0.stl"}).json()["parts"][0]["part"]
            responses = self._send_queries(service.http)
        assert all(response.status == 200 and response.content for response in responses), responses
        return {response.query: response.content for response in responses}

    def _send_queries(self, client):
        def send_query(name, method, path, **options):
            start_time = time.monotonic()
            response = client.request(method, path, **options)
            is_search = response.is_success and method == "POST"
            body = response.json() if is_search else {"results": response.content}
            seconds = time.monotonic() - start_time
            return _Response(name, response.status_code, body.get("snapshot"), body["results"], seconds)

        return [
            send_query("sketch", "POST", "/v1/search", data={"top": 1000}, files={"files": self._sketch}),
            send_query("like", "POST", "/v1/search", data={"like": "nut-0.stl"}),
            send_query("words", "POST", "/v1/search", data={"text": "shaft"}),
            send_query("thumbnail", "GET", f"/v1/parts/{self._part_id}/thumbnail"),
        ]

    @contextmanager
    def _search_continuously(self):
        responses = []
        stop_event = threading.Event()

        def search_until_stopped():
            while not stop_event.wait(_SEARCH_INTERVAL_SECONDS):
                responses.extend(self._send_queries(self._deployment.gateway))

        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(search_until_stopped)
            try:
                yield responses
            finally:
                stop_event.set()
            future.result()

    def _is_wrong(self, response):
        expected = self._expected_by_snapshot[response.snapshot or 1][response.query]
        return response.status == 200 and response.content != expected

    def _verify_snapshots(self, previous_number):
        """Check that no snapshot is missing, that there is a new one, and the files of it and its parent."""
        numbers = self._store.list_snapshot_numbers()
        if numbers != list(self._expected_by_snapshot) or numbers[-1] == previous_number:
            return [f"the store has the snapshots {numbers} after a run on snapshot {previous_number}"]
        manifests = map(self._store.read_manifest, numbers[previous_number - 1 :])
        return self._store.find_corruption(*(bundle for manifest in manifests for bundle in manifest.iter_bundles()))


def _run_in_namespace(trials, directory):
    (directory / "s3").mkdir(parents=True)
    s3_server = S3Server(directory / "s3")
    os.environ.update(s3_server.environment, XDG_CACHE_HOME=str(directory / "cache"), TMPDIR=str(directory))
    with create_loopback_environment() as ray_variables:
        deployment = Deployment(directory, s3_server, ray_variables)
        s3_server.start()
        runner = _TrialRunner(deployment, directory)
        runner.start_deployment()
        for faults in trials:
            injector = FaultInjector(deployment, [Fault(*fields) for fields in faults])
            print(json.dumps(runner.run_trial(injector)._asdict()), flush=True)
            injector.repair_hosts()


def _exit_with_caller():
    """The first process of a PID namespace receives no SIGTERM, so it waits for its standard input to close."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_caller, daemon=True).start()
    _run_in_namespace(json.loads(sys.argv[1]), Path(sys.argv[2]))
