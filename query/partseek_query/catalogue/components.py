"""The tree of an assembly, with the part file of each component."""

from collections import Counter
from itertools import chain
from typing import Any, NamedTuple

from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partition.table import NO_KEY
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import OccurrenceKey, get_key_shards
from partseek_query.schemas import AssemblyComponent


@register_message
class FileBody(NamedTuple):
    """A body of a file."""

    name: str
    instance_count: int
    original: str | None  # the path of its part file, if that is visible


def build_tree(partitions: Partitions, key: OccurrenceKey, path: str) -> list[AssemblyComponent]:
    """Return the components of the occurrence `key` of the file `path`.

    One without a reference links to the file that its body does. Names are not unique, so that needs a single body
    which accounts for all instances of the name.
    """
    (nodes,) = partitions.select_shards(get_key_shards([key])).call(read_tree, key)
    if not nodes:
        return []
    next_depths = [*(node["depth"] for node in nodes[1:]), 0]
    leaves = [node for node, next_depth in zip(nodes, next_depths, strict=True) if next_depth <= node["depth"]]
    leaf_counts: Counter[str] = Counter()
    for leaf in leaves:
        leaf_counts[leaf["name"]] += leaf["total"]
    bodies = list(chain.from_iterable(partitions.call(list_file_bodies, path)))
    name_counts = Counter(body.name for body in bodies)
    paths_by_name = {
        name: original for name, count, original in bodies if name_counts[name] == 1 and count >= leaf_counts[name]
    }
    for leaf in leaves:
        leaf["path"] = leaf["path"] or paths_by_name.get(leaf["name"])
    return [
        AssemblyComponent(name=node["name"], depth=node["depth"], count=node["count"], path=node["path"])
        for node in nodes
    ]


@register_operation
def read_tree(partition: ScopedPartition, key: OccurrenceKey) -> list[dict[str, Any]]:
    """Return the nodes in the column `tree` of the visible own occurrence with the global `key`."""
    (own_key,), _ = partition.find_own_keys([key])
    return partition.table.get_column("tree")[own_key].as_py() or []


@register_operation
def list_file_bodies(partition: ScopedPartition, path: str) -> list[FileBody]:
    """Return the visible own bodies of the file `path`."""
    is_visible = partition.scoped.is_visible
    keys = partition.table.find_body_keys([path])
    keys = keys[is_visible[keys]]
    rows = partition.table.select_columns(["body", "count", "original"]).take(keys).to_pylist()
    return [
        FileBody(row["body"], row["count"], row["original"] if original != NO_KEY and is_visible[original] else None)
        for row, original in zip(rows, partition.links.original_keys[keys], strict=True)
    ]
