"""The assignment of shards to partitions."""

import re
from dataclasses import dataclass
from typing import Self

from partseek_core.storage.manifest import Manifest
from partseek_core.utils.errors import InputError

_MAX_PARTITION_COUNT = 1024


@dataclass(frozen=True, order=True)
class Partition:
    """The partition `index` of `count` partitions."""

    index: int
    count: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Parse "I/N". I is taken modulo N, so pods 0 to 5 of a StatefulSet give two replicas of three partitions."""
        match = re.fullmatch(r"(\d+)/(\d+)", text)
        if not match or not 1 <= int(match[2]) <= _MAX_PARTITION_COUNT:
            raise InputError(f"--partition takes I/N, such as 0/3, with N up to {_MAX_PARTITION_COUNT}; not {text!r}")
        count = int(match[2])
        return cls(int(match[1]) % count, count)

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"


def assign_partitions(manifest: Manifest, partition_count: int) -> list[Partition]:
    """Return the partition of each shard. A shard's slot never changes, so adding or removing others cannot move it."""
    return [Partition(shard.slot % partition_count, partition_count) for shard in manifest.shards]
