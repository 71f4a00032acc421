"""The assemblies that use a part, and the links between models and drawings. Any partition may have some."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from partseek_core.utils.grouping import encode_values
from partseek_query.catalogue.operations import register_message
from partseek_query.catalogue.partition.drawings import MAX_LISTED_PATHS
from partseek_query.catalogue.partition.links import MAX_LISTED_USES, NodeUse
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.schemas import AssemblyUse


@register_message
class PartLinks(NamedTuple):
    """The links of a group of occurrences that start at the own rows of one partition."""

    node_uses: list[NodeUse]
    body_uses: pa.Table | None  # see `LinkIndex.select_body_uses`
    drawings: list[str]
    models: list[str]


def find_own_links(partition: ScopedPartition, keys: Sequence[int]) -> PartLinks:
    """Return the links of the occurrences `keys`, which are `NO_KEY` if the partition's table lacks them."""
    mask = partition.scoped.is_counted
    return PartLinks(
        partition.links.list_node_uses(keys, mask),
        partition.links.select_body_uses(keys, mask),
        partition.drawings.list_drawings(keys),
        partition.drawings.list_models(keys),
    )


def merge_links(partition_links: Sequence[PartLinks]) -> dict[str, Any]:
    """Return the fields `used_in`, `drawings` and `models` of a `Part`, given the links in all partitions."""
    uses = _count_node_uses(chain.from_iterable(links.node_uses for links in partition_links))
    if tables := [links.body_uses for links in partition_links if links.body_uses is not None]:
        for use in _count_body_uses(pa.concat_tables(tables)):
            uses.setdefault(use.path, use)
    return {
        "used_in": list(uses.values())[:MAX_LISTED_USES],
        "drawings": sorted({path for links in partition_links for path in links.drawings})[:MAX_LISTED_PATHS],
        "models": sorted({path for links in partition_links for path in links.models})[:MAX_LISTED_PATHS],
    }


def _count_node_uses(nodes: Iterable[NodeUse]) -> dict[str, AssemblyUse]:
    uses: dict[str, AssemblyUse] = {}
    for node in sorted(nodes):
        if node.path not in uses and len(uses) == MAX_LISTED_USES:
            break
        earlier_count = uses[node.path].count if node.path in uses else 0
        uses[node.path] = AssemblyUse(path=node.path, body=node.name, count=earlier_count + node.total)
    return uses


def _count_body_uses(bodies: pa.Table) -> list[AssemblyUse]:
    """Several bodies of one assembly can be the same part, in different tessellations."""
    bodies = bodies.take(np.lexsort((bodies["key"].to_numpy(), bodies["position"].to_numpy())))
    codes = encode_values(bodies["path"])
    _, first_indices = np.unique(codes, return_index=True)
    totals = np.bincount(codes, bodies["count"].to_numpy()).astype(int)
    return [
        AssemblyUse(path=row["path"], body=row["body"], count=total)
        for row, total in zip(bodies.take(first_indices[:MAX_LISTED_USES]).to_pylist(), totals.tolist(), strict=False)
    ]
