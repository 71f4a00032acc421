"""A Ray head, two worker nodes, an S3 endpoint, two partitions with two replicas each, and a gateway."""

import os
import subprocess
from contextlib import suppress

import httpx

from tests.support.cluster.network import create_network
from tests.support.cluster.s3_proxy import start_s3_proxy
from tests.support.helpers import PARTSEEK_COMMAND
from tests.support.servers import PATH, wait_until
from tests.support.service import create_bearer_header, format_access_file

VAULT_URL = "s3://test/vault"
STORE_URL = "s3://test/store"
API_TOKEN = "a-token-of-the-tests"
WORKERS = ("worker-0", "worker-1")
PARTITIONS = (("replica-0", "replica-2"), ("replica-1", "replica-3"))
REPLICAS = tuple(name for partition in PARTITIONS for name in partition)
TIMEOUT_SECONDS = 600  # for any step, on a loaded machine

_RAY_PORT = 6379
_HTTP_PORT = 8000
# The raylet exits unless its agents report their ports within 15 s. With fixed ports, it does not wait for them.
_RAY_AGENT_OPTIONS = (
    "--dashboard-agent-grpc-port=7001",
    "--dashboard-agent-listen-port=7002",
    "--metrics-export-port=7003",
    "--runtime-env-agent-port=7004",
)
_RAY_READY_MESSAGE = "Ray runtime started"
_VARIABLES = {
    "PATH": PATH,
    "PARTSEEK_GATEWAY_TOKEN": "a-secret-of-the-tests",
    "PYTHONUNBUFFERED": "1",
    "RAY_TMPDIR": "/dev/shm",  # private to each host
    "RAY_agent_register_timeout_ms": str(1000 * TIMEOUT_SECONDS),
    "RAY_worker_register_timeout_seconds": str(TIMEOUT_SECONDS),
    # Ray gives up on a silent node after about 12 s, instead of its default of a minute.
    "RAY_health_check_period_ms": "500",
    "RAY_health_check_timeout_ms": "2500",
    "RAY_health_check_failure_threshold": "4",
}


class Deployment:
    """Runs the documented commands on `hosts`, with a log for each in `directory`.

    `s3_server` runs on the caller's loopback interface, and the host "s3" is a proxy to it that calls
    `on_s3_response(host_name, request)`.
    """

    def __init__(self, directory, s3_server, ray_variables):
        self.hosts = create_network(["s3", "head", *WORKERS, *REPLICAS, "gateway"])
        self.s3_server = s3_server
        self.on_s3_response = lambda host_name, request: None
        self.access_file = directory / "access.toml"
        self.access_file.write_text(format_access_file({API_TOKEN: []}, {}))
        self.gateway = httpx.Client(
            base_url=self._get_url("gateway"), headers=create_bearer_header(API_TOKEN), timeout=TIMEOUT_SECONDS
        )
        self._directory = directory
        self._ray_address = f"{self.hosts['head'].address}:{_RAY_PORT}"
        self._environment = os.environ | ray_variables | _VARIABLES | {"AWS_ENDPOINT_URL": self._get_url("s3")}
        # This variable would confine Ray to loopback. The namespaces have no route to any other machine.
        del self._environment["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"]
        names = {host.address: name for name, host in self.hosts.items()}
        start_s3_proxy(
            self.hosts["s3"].create_listener(_HTTP_PORT),
            s3_server.ports["s3.port"],
            lambda address, request: self.on_s3_response(names[address], request),
        )

    def start_nodes(self, names):
        """Start the Ray node or the partseek server of each host in `names`. A Ray node that exits is restarted."""
        for name in names:
            if not self.hosts[name].is_running:
                self.hosts[name].start()
            if name in (*REPLICAS, "gateway"):
                self._start_process(name, name, self._get_serve_command(name))
            else:
                supervisor = ["sh", "-c", 'while true; do "$@"; done', "supervisor"]
                self._start_process(name, name, [*supervisor, *self._get_ray_command(name)])

    def wait_until_ready(self):
        """Wait until all Ray nodes have started, and all servers have a snapshot."""
        for name in ("head", *WORKERS):
            wait_until(lambda name=name: _RAY_READY_MESSAGE in self.read_log(name), TIMEOUT_SECONDS)
        for name in (*REPLICAS, "gateway"):
            self.wait_for_snapshot(name, 1)

    def wait_for_snapshot(self, name, number):
        """Wait until the server on the host `name` has loaded the snapshot `number`, or a later one."""

        def is_loaded():
            with suppress(httpx.TransportError):
                return self.gateway.get(f"{self._get_url(name)}/readyz").json().get("snapshot", 0) >= number

        wait_until(is_loaded, TIMEOUT_SECONDS, interval_seconds=0.25)

    def run_indexer(self, *options):
        """Run `partseek index` on the head, and return its exit code."""
        arguments = ["index", VAULT_URL, "--store", STORE_URL, "--address", self._ray_address, *options]
        command = [*PARTSEEK_COMMAND, *arguments, "--workers", len(WORKERS)]
        return self._start_process("head", "driver", command).wait(TIMEOUT_SECONDS)

    def read_log(self, name):
        """Return the output of the last node that was started on the host `name`, or of the last "driver"."""
        return (self._directory / f"{name}.log").read_text()

    def _start_process(self, host_name, log_name, command):
        environment = self._environment | {"XDG_CACHE_HOME": str(self._directory / host_name)}
        with (self._directory / f"{log_name}.log").open("w") as log:
            return self.hosts[host_name].start_process(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def _get_url(self, name):
        return f"http://{self.hosts[name].address}:{_HTTP_PORT}"

    def _get_serve_command(self, name):
        options = ["--store", STORE_URL, "--host", self.hosts[name].address, "--port", _HTTP_PORT, "--poll-seconds", 1]
        if name == "gateway":
            options += ["--access", self.access_file, *(f"--replica={self._get_url(other)}" for other in REPLICAS)]
        else:
            options += ["--partition", f"{name.removeprefix('replica-')}/{len(PARTITIONS)}"]
        return [*PARTSEEK_COMMAND, "serve", *options]

    def _get_ray_command(self, name):
        options = [f"--node-ip-address={self.hosts[name].address}", "--object-store-memory=100000000"]
        options += _RAY_AGENT_OPTIONS
        if name == "head":
            options += ["--head", f"--port={_RAY_PORT}", "--num-cpus=0", "--include-dashboard=false"]
        else:
            options += [f"--address={self._ray_address}", "--num-cpus=1"]
        return ["ray", "start", "--block", "--disable-usage-stats", "--include-log-monitor=false", *options]
