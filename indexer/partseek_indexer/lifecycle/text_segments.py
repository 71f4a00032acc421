"""Updating the text index, after a run or a rollback has changed the catalogue."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from partseek_core.storage.catalogue import write_table
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.segments import SEGMENT_FILENAME, list_segment_sources
from partseek_indexer.lifecycle.leases import Lease


def write_text_segments(
    store: SnapshotRepository,
    lease: Lease,
    catalogue: pa.Table,
    shards: Sequence[Shard],
    reusable: Mapping[str, Bundle],
) -> dict[str, Bundle]:
    """Return the segments of `catalogue` by artefact name, writing those that the artefacts `reusable` lack."""
    segments = {}
    for source in list_segment_sources(store, shards, catalogue):
        name = source.compute_name()
        segments[name] = reusable.get(name) or write_table(
            store, lease.allocate_name(BundleKind.ARTEFACT), source.build_segment(), SEGMENT_FILENAME
        )
    return segments
