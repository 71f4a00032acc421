"""A partition server, which evaluates operations on its own shards and their catalogue rows for a gateway.

It applies the access scope that each request states, so it responds to gateways only.
"""

import threading
from collections import OrderedDict
from hmac import compare_digest
from typing import Annotated

from fastapi import APIRouter, Body, FastAPI, Response
from starlette.requests import HTTPConnection

import partseek_query.service.api  # noqa: F401 - the modules that it imports register all operations
from partseek_core.storage.cache import prune_cache
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import NotFoundError, ServiceError
from partseek_query.catalogue.operations import OPERATIONS
from partseek_query.catalogue.partition.scoped import LocalPartition
from partseek_query.distributed.assignment import Partition, assign_partitions
from partseek_query.distributed.wire import SNAPSHOTS_PATH, get_gateway_credentials, pack_message, unpack_message
from partseek_query.service.app import create_app
from partseek_query.service.principal import Principal
from partseek_query.service.snapshot_watcher import SnapshotWatcher
from partseek_query.snapshot import Snapshot

_LOAD_LOCK_TIMEOUT_SECONDS = 2
_CACHED_SNAPSHOT_COUNT = 3  # the gateways' current snapshot, their next one, and one for a gateway that lags


class SnapshotCache:
    """The most recently requested snapshots of `store`, with the shards of `partition` loaded."""

    def __init__(self, store: SnapshotRepository, partition: Partition) -> None:
        self._store = store
        self._partition = partition
        self._snapshots: OrderedDict[int, LocalPartition] = OrderedDict()
        self._cache_lock = threading.Lock()
        self._load_lock = threading.Lock()

    def get_snapshot(self, number: int) -> LocalPartition:
        """Return the snapshot `number`, loading it if necessary: a new server may be ahead of its gateway."""
        if snapshot := self._find_cached(number):
            return snapshot
        # Requests that queued behind a slow load would occupy all the threads that searches need.
        if not self._load_lock.acquire(timeout=_LOAD_LOCK_TIMEOUT_SECONDS):
            raise ServiceError("a snapshot is being loaded; try again")
        try:
            return self._find_cached(number) or self._load_snapshot(number)
        finally:
            self._load_lock.release()

    def _find_cached(self, number: int) -> LocalPartition | None:
        with self._cache_lock:
            if number in self._snapshots:
                self._snapshots.move_to_end(number)
            return self._snapshots.get(number)

    def _load_snapshot(self, number: int) -> LocalPartition:
        manifest = self._store.read_manifest(number)
        prune_cache(self._store, manifest)
        partitions = assign_partitions(manifest, self._partition.count)
        shard_numbers = {shard for shard, partition in enumerate(partitions) if partition == self._partition}
        with self._cache_lock:
            verified_names = {name for cached in self._snapshots.values() for name in cached.snapshot.verified_names}
        snapshot = Snapshot(self._store, manifest)
        snapshot.preload(shard_numbers, is_frontend=False, verified_names=verified_names)
        loaded = LocalPartition(snapshot, shard_numbers)
        loaded.table.load_columns()
        with self._cache_lock:
            self._snapshots[number] = loaded
            if len(self._snapshots) > _CACHED_SNAPSHOT_COUNT:
                self._snapshots.popitem(last=False)
        return loaded


def create_partition_app(store: SnapshotRepository, partition: Partition, poll_seconds: float) -> FastAPI:
    """Create the server for `partition`, which checks `store` for a new snapshot every `poll_seconds`."""
    cache = SnapshotCache(store, partition)
    credentials = get_gateway_credentials().encode()
    router = APIRouter(prefix=SNAPSHOTS_PATH)

    async def authenticate_gateway(connection: HTTPConnection) -> Principal | None:
        is_gateway = compare_digest(connection.headers.get("authorization", "").encode(), credentials)
        return Principal("gateway", frozenset()) if is_gateway else None

    @router.put("/{number}")
    def load_snapshot(number: int) -> str:
        """Respond with this server's partition once the snapshot is loaded."""
        cache.get_snapshot(number)
        return str(partition)

    @router.post("/{number}/operations/{name}")
    def call_operation(number: int, name: str, body: Annotated[bytes, Body()]) -> Response:
        if name not in OPERATIONS:
            raise NotFoundError(f"there is no operation {name!r}; run the same release on all servers")
        scope, arguments = unpack_message(body)
        return Response(pack_message(OPERATIONS[name](cache.get_snapshot(number).open_scope(scope), *arguments)))

    watcher = SnapshotWatcher(store, lambda number, _: cache.get_snapshot(number), poll_seconds)
    app = create_app(watcher, authenticate_gateway, allowed_hosts=None, serve_openapi=False)
    app.include_router(router)
    return app
