"""The gateway's calls of operations on partition servers."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import httpx

from partseek_core.storage.manifest import Manifest
from partseek_core.utils.errors import ServiceError
from partseek_query.catalogue.access_scope import CompiledScope
from partseek_query.catalogue.partitions import Responses, Transport
from partseek_query.distributed.assignment import Partition, assign_partitions
from partseek_query.distributed.replicas import Replicas
from partseek_query.distributed.wire import SNAPSHOTS_PATH, pack_message, unpack_message


class _Routing(NamedTuple):
    partition_count: int
    shard_partitions: list[Partition]  # by shard number
    servers: dict[Partition, list[httpx.URL]]


class RemoteTransport(Transport):
    """The partitions of one snapshot on their servers. Every request names the snapshot, so no response mixes two."""

    def __init__(self, replicas: Replicas, manifest: Manifest) -> None:
        self._replicas = replicas
        self._manifest = manifest
        self._base_path = f"{SNAPSHOTS_PATH}/{manifest.number}/operations"
        self._routing = _Routing(0, [], {})  # replaced as a whole, because other threads read it
        if not self.refresh_routing():
            raise ServiceError(f"not every partition has a server that is ready for snapshot {manifest.number}")

    def refresh_routing(self) -> bool:
        """Update the list of ready servers, and return whether every partition has one."""
        ready_servers = self._replicas.load_snapshot(self._manifest.number)
        # While the partition count is being changed, servers of two counts coexist. The largest complete set is used.
        for count in sorted({partition.count for partition in ready_servers}, reverse=True):
            if all(Partition(index, count) in ready_servers for index in range(count)):
                self._routing = _Routing(count, assign_partitions(self._manifest, count), ready_servers)
                return True
        self._routing = self._routing._replace(servers=self._routing.servers | ready_servers)
        return False

    @property
    def partition_count(self) -> int:
        return self._routing.partition_count

    def send_call[R](
        self, operation: Callable[..., R], scope: CompiledScope, arguments: Sequence[Any], shards: Collection[int]
    ) -> Responses[R]:
        partition_count, shard_partitions, servers = self._routing
        path = f"{self._base_path}/{operation.__name__}"
        body = pack_message([scope, list(arguments)])

        def call_partition(partition: Partition) -> bytes | None:
            return self._replicas.send_request(servers[partition], path, body)

        first, *others = sorted({shard_partitions[shard] for shard in shards}) or [Partition(0, partition_count)]
        futures = {partition: self._replicas.thread_pool.submit(call_partition, partition) for partition in others}
        responses = {first: call_partition(first)} | {
            partition: future.result() for partition, future in futures.items()
        }
        missing = {
            str(partition): [shard for shard, owner in enumerate(shard_partitions) if owner == partition]
            for partition, response in responses.items()
            if response is None
        }
        return Responses([unpack_message(response) for response in responses.values() if response is not None], missing)
