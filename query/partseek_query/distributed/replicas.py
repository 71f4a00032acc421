"""The gateway's connections to partition servers: discovery of replicas, snapshot loading and failover."""

import logging
import random
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

import httpx

from partseek_core.utils.errors import InputError
from partseek_query.distributed.assignment import Partition
from partseek_query.distributed.wire import SNAPSHOTS_PATH, get_gateway_credentials

_REQUEST_TIMEOUT = httpx.Timeout(20, connect=1)
_LOAD_TIMEOUT = httpx.Timeout(5, connect=1)  # a server continues loading after it, and the next poll asks again
_BACKOFF_SECONDS = 30
_RETRY_TIMEOUT_SECONDS = 20
_RETRY_INTERVAL_SECONDS = 0.2
_MAX_CONCURRENT_REQUESTS = 64
# The kernel of a busy server still acknowledges packets, so these detect a lost host long before `_REQUEST_TIMEOUT`,
# during which the gateway's queue would overflow. The first is in milliseconds, and the others in seconds.
_TCP_OPTIONS = {"TCP_USER_TIMEOUT": 1000, "TCP_KEEPIDLE": 1, "TCP_KEEPINTVL": 1}
_SOCKET_OPTIONS = [
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    *(
        (socket.IPPROTO_TCP, getattr(socket, name), value)
        for name, value in _TCP_OPTIONS.items()
        if name in dir(socket)
    ),
]

logger = logging.getLogger("partseek")


class Replicas:
    """The partition servers at `urls`. A host name with several addresses stands for a server at each address."""

    def __init__(self, urls: list[str]) -> None:
        for url in urls:
            if not url.startswith(("http://", "https://")) or "@" in url:
                raise InputError("--replica takes the URL of a partition server, such as http://HOST:8000")
        self.thread_pool = ThreadPoolExecutor(_MAX_CONCURRENT_REQUESTS)
        self._urls = [httpx.URL(url) for url in urls]
        self._partitions: dict[httpx.URL, Partition] = {}  # the last one that each server reported
        self._ready_servers: set[httpx.URL] = set()  # at the last call of `load_snapshot`
        self._failure_times: dict[httpx.URL, float] = {}
        self._http = httpx.Client(
            headers={"authorization": get_gateway_credentials(), "content-type": "application/octet-stream"},
            timeout=_REQUEST_TIMEOUT,
            mounts={"all://": httpx.HTTPTransport(socket_options=_SOCKET_OPTIONS)},
        )

    def load_snapshot(self, number: int) -> dict[Partition, list[httpx.URL]]:
        """Ask every server to load the snapshot `number`. Return the servers of each partition in which one has it.

        Those that are unreachable or still loading are included, since the ready one may fail before the next call.
        """
        servers = sorted({server for url in self._urls for server in _resolve_addresses(url)}, key=str)
        self._failure_times = {url: when for url, when in self._failure_times.copy().items() if url in servers}
        responses = self.thread_pool.map(lambda server: self._load_on_server(server, number), servers)
        reported = {server: partition for server, partition in zip(servers, responses, strict=True) if partition}
        self._ready_servers = set(reported)
        self._partitions = {url: partition for url, partition in self._partitions.items() if url in servers} | reported
        return {
            partition: [server for server in servers if self._partitions.get(server) == partition]
            for partition in set(reported.values())
        }

    def send_request(self, servers: list[httpx.URL], path: str, body: bytes) -> bytes | None:
        """POST `body` to each of `servers` until one succeeds. Return None if none does.

        If all fail, those that are running but temporarily unavailable are retried for `_RETRY_TIMEOUT_SECONDS`.
        """
        deadline = time.monotonic() + _RETRY_TIMEOUT_SECONDS
        while True:
            retryable_servers = []
            for server in self._sort_servers(servers):
                try:
                    response = self._http.post(server.join(path), content=body)
                    return response.raise_for_status().content
                except httpx.HTTPError as error:
                    self._failure_times[server] = time.monotonic()
                    _log_failure("replica failed", server, error)
                    if _is_retryable(error):
                        retryable_servers.append(server)
            if not retryable_servers or time.monotonic() > deadline:
                return None
            servers = retryable_servers
            time.sleep(_RETRY_INTERVAL_SECONDS)

    def _sort_servers(self, servers: list[httpx.URL]) -> list[httpx.URL]:
        """Return `servers` in random order, but with those that are not ready, or failed recently, at the end."""
        backoff_start = time.monotonic() - _BACKOFF_SECONDS

        def get_priority(server: httpx.URL) -> tuple[float, bool]:
            return max(self._failure_times.get(server, backoff_start), backoff_start), server not in self._ready_servers

        return sorted(random.sample(servers, len(servers)), key=get_priority)

    def _load_on_server(self, server: httpx.URL, number: int) -> Partition | None:
        try:
            response = self._http.put(server.join(f"{SNAPSHOTS_PATH}/{number}"), timeout=_LOAD_TIMEOUT)
            return Partition.parse(response.raise_for_status().json())
        except (httpx.HTTPError, ValueError) as error:
            _log_failure("replica not ready", server, error, snapshot=number)
            return None


def _is_retryable(error: httpx.HTTPError) -> bool:
    """Return whether the server is loading a snapshot, or closed a pooled connection, as it does when it restarts."""
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == HTTPStatus.SERVICE_UNAVAILABLE
    return isinstance(error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError)


def _resolve_addresses(url: httpx.URL) -> list[httpx.URL]:
    if url.scheme == "https":  # the certificate is valid for the host name only
        return [url]
    try:
        addresses = socket.getaddrinfo(url.host, None, type=socket.SOCK_STREAM)
    except OSError:  # a headless Kubernetes Service has no DNS record while it has no ready pod
        return []
    return [url.copy_with(host=socket_address[0]) for *_, socket_address in addresses]


def _log_failure(event: str, server: httpx.URL, error: Exception, **fields: int) -> None:
    cause = str(error).partition("\n")[0]
    logger.warning(event, extra={"fields": {"replica": str(server), **fields, "cause": cause}})
