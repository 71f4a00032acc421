"""Real servers on loopback, for the tests and the benchmarks."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

import psutil
import s3fs

KEY = "partseek-test"
SECRET = "not-a-real-secret-5f1c"
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
_ports = iter(random.sample(range(21_000, 32_000), 11_000))  # below the ephemeral port range


def find_free_port():
    for port in _ports:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("no free port")


def wait_until(condition, seconds=120, interval_seconds=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"the condition is still false after {seconds} s"
        time.sleep(interval_seconds)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def kill_process_tree(process):
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    if isinstance(process, subprocess.Popen):
        process.wait()


class S3Server:
    """SeaweedFS. It can be killed, and started again with its data."""

    def __init__(self, directory):
        self.directory = Path(directory)
        self.process = None
        services = ("master", "volume", "filer", "s3")
        self.ports = {f"{service}.port{kind}": find_free_port() for service in services for kind in ("", ".grpc")}
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.ports['s3.port']}",
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def start(self):
        account = {"name": "test", "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
        (self.directory / "s3.json").write_text(json.dumps({"identities": [account]}))
        options = self.ports | {
            "dir": self.directory,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "s3.ip.bind": "127.0.0.1",
            "s3.config": self.directory / "s3.json",
            "s3.port.iceberg": 0,
            "master.telemetry": "false",
            "master.electionTimeout": "200ms",
            "master.heartbeatInterval": "50ms",
            "master.volumeSizeLimitMB": 1000,
            "volume.max": 1000,
        }
        with (self.directory / "log").open("a") as log:
            command = ["weed", "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]
            self.process = subprocess.Popen(command, cwd=self.directory, stdout=log, stderr=log)
        wait_until(lambda: is_listening(self.ports["s3.port"]))
        wait_until(self._is_writable)

    def kill(self):
        kill_process_tree(self.process)

    def create_prefix(self):
        return f"s3://test/{uuid4().hex}"

    def _is_writable(self):
        with suppress(OSError):
            fs = s3fs.S3FileSystem(
                key=KEY, secret=SECRET, endpoint_url=self.environment["AWS_ENDPOINT_URL"], skip_instance_cache=True
            )
            fs.makedirs("test", exist_ok=True)
            fs.pipe_file("test/ready", bytes(100_000))
            return True
        return False


class RayCluster(NamedTuple):
    """A head without workers, and worker nodes of one CPU each."""

    url: str
    address: str
    nodes: list  # the process of each worker node's raylet
    token: str


@contextmanager
def start_ray_cluster(environment, nodes):
    """`environment` must keep Ray on loopback: see `create_loopback_environment`."""
    command = [sys.executable, "-P", __file__, str(nodes), str(dashboard := find_free_port()), str(find_free_port())]
    # Ray records its address in this directory. In the default one, `ray.init()` of any program would find it.
    with TemporaryDirectory(prefix="ray-", ignore_cleanup_errors=True) as ray_directory:
        variables = environment | {"PATH": PATH, "RAY_TMPDIR": ray_directory}
        host = subprocess.Popen(command, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        try:
            address, *raylets = host.stdout.readline().decode().split()
            processes = [psutil.Process(int(pid)) for pid in raylets]
            yield RayCluster(f"http://127.0.0.1:{dashboard}", address, processes, environment["RAY_AUTH_TOKEN"])
        finally:
            kill_process_tree(host)


def _host_cluster(nodes, dashboard, agent):
    """Run the cluster until standard input closes. `ray start` refuses to join nodes that are bound to loopback."""
    from ray.cluster_utils import Cluster

    small = {"object_store_memory": 100_000_000}
    cluster = Cluster()
    cluster.add_node(
        num_cpus=0, include_dashboard=True, dashboard_port=dashboard, dashboard_agent_listen_port=agent, **small
    )
    added = [cluster.add_node(num_cpus=1, **small) for _ in range(nodes)]
    wait_until(lambda: is_listening(agent))
    print(cluster.address, *(node.all_processes["raylet"][0].process.pid for node in added), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    _host_cluster(*map(int, sys.argv[1:]))
