"""Failover between the replicas of a partition, with servers that fail in a scripted way."""

import socket
import sys
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from partseek_query.distributed import replicas as replicas_module
from partseek_query.distributed.assignment import Partition
from partseek_query.distributed.replicas import Replicas

PARTITION = Partition(0, 1)
CONTENT = b'"0/1"'
IP_MINTTL = 21  # Linux discards the packets whose time to live is below this option's value
MAX_TTL = 255


class ScriptedHandler(BaseHTTPRequestHandler):
    """Takes the outcome of each request from `server.outcomes`: a status, "close" or "drop". The default is 200."""

    def respond(self):
        self.server.request_count += 1
        outcome = self.server.outcomes.popleft() if self.server.outcomes else 200
        if outcome == "drop":
            self.connection.setsockopt(socket.IPPROTO_IP, IP_MINTTL, MAX_TTL)
            time.sleep(60)
            self.server.has_closed_connection = True
        elif outcome != "close":
            self.send_response(outcome)
            self.send_header("content-length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(CONTENT)

    do_POST = do_PUT = respond


def stop_server(server):
    server.shutdown()
    server.server_close()


@pytest.fixture
def servers():
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), ScriptedHandler) for _ in range(2)]
    for server in servers:
        server.outcomes = deque()
        server.request_count = 0
        server.has_closed_connection = False
        server.url = httpx.URL(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield servers
    for server in servers:
        stop_server(server)


@pytest.fixture
def replicas(servers, monkeypatch):
    monkeypatch.setenv("PARTSEEK_GATEWAY_TOKEN", "a-secret-of-the-tests")
    replicas = Replicas([str(server.url) for server in servers])
    replicas.load_snapshot(1)
    return replicas


def test_replica_that_was_still_loading_replaces_the_only_ready_one(replicas, servers):
    servers[1].outcomes.append(503)
    urls = replicas.load_snapshot(2)[PARTITION]
    stop_server(servers[0])

    assert replicas.send_request(urls, "/", b"") == CONTENT


def test_replica_that_is_still_loading_gets_no_request_while_another_is_ready(replicas, servers):
    servers[1].outcomes.append(503)
    urls = replicas.load_snapshot(2)[PARTITION]
    request_count = servers[1].request_count

    for _ in range(10):
        replicas.send_request(urls, "/", b"")

    assert servers[1].request_count == request_count


def test_partition_without_a_ready_replica_is_omitted(replicas, servers):
    for server in servers:
        server.outcomes.append(503)

    assert replicas.load_snapshot(2) == {}


@pytest.mark.parametrize("outcome", [503, "close"])
def test_last_replica_is_retried_after_a_temporary_failure(replicas, servers, outcome):
    stop_server(servers[0])
    servers[1].outcomes.append(outcome)

    assert replicas.send_request([server.url for server in servers], "/", b"") == CONTENT


def test_internal_error_is_not_retried(replicas, servers):
    servers[0].outcomes.append(500)

    assert replicas.send_request([servers[0].url], "/", b"") is None


def test_retries_end_at_the_timeout(replicas, servers, monkeypatch):
    monkeypatch.setattr(replicas_module, "_RETRY_TIMEOUT_SECONDS", 0)
    servers[0].outcomes.append(503)

    assert replicas.send_request([servers[0].url], "/", b"") is None


@pytest.mark.skipif(sys.platform != "linux", reason="drops packets with a socket option of Linux")
def test_silent_packet_loss_is_detected_without_the_request_timeout(servers, monkeypatch):
    monkeypatch.setenv("PARTSEEK_GATEWAY_TOKEN", "a-secret-of-the-tests")
    monkeypatch.setattr(replicas_module, "_REQUEST_TIMEOUT", None)
    servers[0].outcomes.append("drop")

    assert Replicas([]).send_request([servers[0].url], "/", b"") is None
    assert not servers[0].has_closed_connection
