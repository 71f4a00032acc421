"""Calls of an operation on the partitions of a snapshot, which may be in this process or on servers."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Concatenate, NamedTuple, Protocol

from partseek_core.utils.errors import ServiceError
from partseek_query.catalogue.access_scope import CompiledScope
from partseek_query.catalogue.partition.scoped import LocalPartition, ScopedPartition
from partseek_query.snapshot import Snapshot

type Operation[**P, R] = Callable[Concatenate[ScopedPartition, P], R]


class PartitionUnavailableError(ServiceError):
    """Some partitions have no server that responds. `shards_by_partition` holds their shards, by their names."""

    def __init__(self, shards_by_partition: Mapping[str, Sequence[int]], remedy: str = "try again") -> None:
        super().__init__(f"no server is available for partition {', '.join(shards_by_partition)}; {remedy}")
        self.shards_by_partition = shards_by_partition


class Responses[R](NamedTuple):
    """The results of the partitions that responded, and the shards of each other partition, by its name."""

    results: list[R]
    missing: dict[str, list[int]]


class Transport(Protocol):
    """The means of reaching the partitions of one snapshot."""

    @property
    def partition_count(self) -> int:
        """The number of partitions."""

    def send_call[R](
        self, operation: Callable[..., R], scope: CompiledScope, arguments: Sequence[Any], shards: Collection[int]
    ) -> Responses[R]:
        """Call `operation` on each partition that has one of `shards`, or on one partition if there are no `shards`."""


class LocalTransport(Transport):
    """One partition with all shards of `snapshot`, in this process."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.partition = LocalPartition(snapshot, range(len(snapshot.shards)))

    @property
    def partition_count(self) -> int:
        return 1

    def send_call[R](
        self, operation: Callable[..., R], scope: CompiledScope, arguments: Sequence[Any], shards: Collection[int]
    ) -> Responses[R]:
        return Responses([operation(self.partition.open_scope(scope), *arguments)], {})


@dataclass(frozen=True)
class Partitions:
    """The partitions that have one of `shards`, as `scope` sees them."""

    transport: Transport
    scope: CompiledScope
    shards: Collection[int]

    def select_shards(self, shards: Iterable[int]) -> Partitions:
        """Return the partitions that have one of `shards`."""
        return replace(self, shards=set(shards))

    def omit_shards(self, shards: Collection[int]) -> Partitions:
        """Return the partitions that have other shards than `shards`. They then return no row of those."""
        scope = self.scope._replace(omitted_shards=self.scope.omitted_shards.union(shards))
        return Partitions(self.transport, scope, set(self.shards).difference(shards))

    def call[**P, R](self, operation: Operation[P, R], *arguments: P.args, **_: P.kwargs) -> list[R]:
        """Return the one or more results of `operation`, which takes positional `arguments`, in no defined order.

        Raises `PartitionUnavailableError` unless all partitions respond.
        """
        results, missing = self.call_available(operation, *arguments, **_)
        if missing:
            raise PartitionUnavailableError(missing)
        return results

    def call_available[**P, R](self, operation: Operation[P, R], *arguments: P.args, **_: P.kwargs) -> Responses[R]:
        """Like `call`, but return the partitions that do not respond instead of raising."""
        return self.transport.send_call(operation, self.scope, arguments, self.shards)
