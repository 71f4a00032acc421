"""The links between occurrences: bodies and tree nodes to their part files."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_query.catalogue.operations import register_message
from partseek_query.catalogue.partition.table import NO_KEY, OccurrenceTable
from partseek_query.catalogue.records import OccurrenceKey

MAX_LISTED_USES = 100


@register_message
class NodeUse(NamedTuple):
    """A node in an assembly's tree that refers to one of a list of files. The first three fields order the nodes."""

    position: int  # of the file in the list
    assembly_key: OccurrenceKey
    node_index: int
    path: str  # of the assembly
    name: str
    total: int


class LinkIndex:
    """The links in a partition, shared by all callers. Each method takes a mask of the keys that it may reveal."""

    def __init__(self, table: OccurrenceTable) -> None:
        self._table = table
        self.original_keys = find_file_keys(table, table.get_column("original"))  # (occurrences,)
        linked_keys = np.flatnonzero(self.original_keys != NO_KEY)
        self._linked = KeyMultimap(self.original_keys[linked_keys], linked_keys)

        trees = table.get_column("tree").combine_chunks()
        self._nodes = pc.list_flatten(trees)
        self._node_assembly_keys = pc.list_parent_indices(trees).to_numpy()
        node_file_keys = find_file_keys(table, pa.chunked_array([pc.struct_field(self._nodes, "path")]))
        linked_nodes = np.flatnonzero(node_file_keys != NO_KEY)
        self._nodes_by_file = KeyMultimap(node_file_keys[linked_nodes], linked_nodes)

    def list_bodies(self, keys: Sequence[int], mask: np.ndarray) -> list[int]:
        """Return the bodies whose part file is one of `keys`."""
        return [body for key in keys for body in self._linked.get(key) if mask[body]]

    def list_node_uses(self, keys: Sequence[int], mask: np.ndarray) -> list[NodeUse]:
        """Return the nodes that refer to `keys`, until over `MAX_LISTED_USES` assemblies have one."""
        table = self._table
        uses = []
        assembly_keys = set()
        for position, key in enumerate(keys):
            for index in self._nodes_by_file.get(key):
                if mask[assembly_key := self._node_assembly_keys[index]]:
                    node = self._nodes[index].as_py()
                    path = table.get_column("path")[assembly_key].as_py()
                    global_key = int(table.global_keys[assembly_key])
                    uses.append(NodeUse(position, global_key, index, path, node["name"], node["total"]))
                    assembly_keys.add(assembly_key)
                    if len(assembly_keys) > MAX_LISTED_USES:
                        return uses
        return uses

    def select_body_uses(self, keys: Sequence[int], mask: np.ndarray) -> pa.Table | None:
        """Return the bodies among `keys`, followed by those whose part file is among them, or None if there are none.

        The columns are `key`, `path`, `body` and `count`, and `position`, which orders the bodies of all partitions.
        """
        table = self._table
        positions = {
            key: position for position, key in enumerate(keys) if key != NO_KEY and not table.is_file[key] and mask[key]
        }
        for position, key in enumerate(keys, len(keys)):
            for body in self.list_bodies([key], mask):
                positions.setdefault(body, position)
        if not positions:
            return None
        bodies = table.select_columns(["key", "path", "body", "count"]).take(list(positions))
        return bodies.append_column("position", pa.array(positions.values()))


def find_file_keys(table: OccurrenceTable, paths: pa.ChunkedArray) -> np.ndarray:
    """Return the key of the file at each of `paths`, or `NO_KEY`."""
    if paths.null_count == len(paths):
        return np.full(len(paths), NO_KEY)
    file_keys = np.flatnonzero(table.is_file)
    indices = pc.index_in(paths, table.get_column("path").take(file_keys)).fill_null(NO_KEY).to_numpy()
    return np.append(file_keys, NO_KEY)[indices]


class KeyMultimap:
    """Maps each integer in `keys` to the `values` at the same positions."""

    def __init__(self, keys: np.ndarray, values: np.ndarray) -> None:
        order = np.argsort(keys, kind="stable")
        self._keys = keys[order]
        self._values = values[order]

    def get(self, key: int) -> list[int]:
        if len(self._keys) == 0:
            return []
        start, stop = np.searchsorted(self._keys, [key, key + 1])
        return self._values[start:stop].tolist()
