"""Faults, and their injection at a request that shows which phase a node is in."""

import re
import threading
from typing import NamedTuple

from tests.support.cluster.deployment import PARTITIONS, REPLICAS, WORKERS

SEARCHING = "searching"
# Each pattern matches "HOST METHOD /TARGET". docs/architecture.md describes the store's directories.
_REQUEST_PATTERNS = {
    "listing": r"\S+ GET /test\?.*prefix=vault",
    "extraction": r"worker-\d GET /test/vault/",
    "shard writing": r"worker-\d PUT /test/store/shards/",
    "model fitting": r"worker-\d PUT /test/store/models/",
    "catalogue writing": r"\S+ PUT /test/store/catalogues/",
    "publishing": r"head PUT /test/store/snapshots/",
    "snapshot loading": r"replica-\d GET /test/store/(shards|sides)/",
    "gateway loading": r"gateway GET /test/store/(catalogues|shards|models)/",
}


class Fault(NamedTuple):
    """One fault. It lasts for `seconds`, or until the end of its trial."""

    phase: str  # a key of `_REQUEST_PATTERNS`, or `SEARCHING`
    action: str  # "kill", or "cut" for a silent loss of all packets
    host: str | None = None  # by default, the host that sent the phase's request, or a replica while searching
    peer: str | None = None  # a cut affects only the link to this host
    seconds: float | None = None


class FaultInjector:
    """Injects each of `faults` once into `deployment`."""

    def __init__(self, deployment, faults):
        self.descriptions = []  # of the faults that have been injected
        self._deployment = deployment
        self._pending_faults = list(faults)
        self._affected_names = set()
        self._timers = []
        self._lock = threading.Lock()
        deployment.on_s3_response = self._inject_at_request

    def inject_while_searching(self):
        """Inject the faults of that phase. Each partition keeps one replica."""
        for fault in [fault for fault in self._pending_faults if fault.phase == SEARCHING]:
            intact_partition = next(names for names in PARTITIONS if self._affected_names.isdisjoint(names))
            self._inject_fault(fault, intact_partition[0])

    def restart_ray_after_loss_of_head(self):
        """Start a new Ray cluster if the head was killed."""
        if not self._deployment.hosts["head"].is_running:
            self._restart_nodes(["head", *WORKERS])

    def repair_hosts(self):
        """Restore all links, and restart the affected worker nodes and the killed replicas."""
        hosts = self._deployment.hosts
        for timer in self._timers:
            timer.cancel()
        for name in self._affected_names:
            if hosts[name].is_running:
                hosts[name].reconnect()
        killed_replicas = [name for name in REPLICAS if not hosts[name].is_running]
        self._restart_nodes([*killed_replicas, *self._affected_names.intersection(WORKERS)])

    def _restart_nodes(self, names):
        for name in names:
            if self._deployment.hosts[name].is_running:
                self._deployment.hosts[name].kill()
        self._affected_names.difference_update(names)
        self._deployment.start_nodes(names)
        self._deployment.wait_until_ready()

    def _inject_at_request(self, host_name, request):
        with self._lock:
            for fault in self._pending_faults:
                if fault.phase != SEARCHING and re.match(_REQUEST_PATTERNS[fault.phase], f"{host_name} {request}"):
                    self._inject_fault(fault, host_name)
                    return

    def _inject_fault(self, fault, default_host_name):
        self._pending_faults.remove(fault)
        host = self._deployment.hosts[fault.host or default_host_name]
        peer = self._deployment.hosts.get(fault.peer)
        description = f"{fault.phase}: {fault.action} {host.name}"
        description += f" from {peer.name}" if peer else ""
        self.descriptions.append(description + (f" for {fault.seconds} s" if fault.seconds else ""))
        affected_hosts = [host, peer] if peer else [host]
        self._affected_names.update(affected.name for affected in affected_hosts)
        if fault.action == "cut":
            host.disconnect(peer)
        elif host.name == "s3":
            self._deployment.s3_server.kill()
            self._deployment.s3_server.start()
        else:
            host.kill()
        if fault.seconds:
            self._timers.append(threading.Timer(fault.seconds, lambda: [each.reconnect() for each in affected_hosts]))
            self._timers[-1].start()
