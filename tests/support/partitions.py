"""Several partitions in one process, which exchange messages in the wire format."""

from partseek_query.catalogue.partition.scoped import LocalPartition
from partseek_query.catalogue.partitions import Responses
from partseek_query.distributed.wire import pack_message, unpack_message


class SerialisingTransport:
    """Shard i of `snapshot` belongs to partition i mod `partition_count`. Those in `unavailable` do not respond."""

    def __init__(self, snapshot, partition_count):
        self.partition_count = partition_count
        self.partitions = [
            LocalPartition(snapshot, range(index, len(snapshot.shards), partition_count))
            for index in range(partition_count)
        ]
        self.unavailable = set()

    def send_call(self, operation, scope, arguments, shards):
        responses = Responses([], {})
        for index in sorted({shard % self.partition_count for shard in shards} or {0}, reverse=True):
            partition = self.partitions[index]
            if index in self.unavailable:
                responses.missing[f"{index}/{self.partition_count}"] = partition.table.shard_numbers
                continue
            received_scope, received_arguments = unpack_message(pack_message([scope, list(arguments)]))
            result = operation(partition.open_scope(received_scope), *received_arguments)
            responses.results.append(unpack_message(pack_message(result)))
        return responses
