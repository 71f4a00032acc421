"""Writing the catalogue and the artefacts of a new snapshot. Those that have not changed are reused."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from partseek_core.features.encoders import WEIGHTS_ARTEFACT, list_packaged_weights
from partseek_core.storage.catalogue import CATALOGUE_SCHEMA, FIELD_PREFIX, write_partition
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, FeatureConfig, Manifest, PartitionedCatalogue, Shard
from partseek_core.utils.tables import replace_column
from partseek_indexer.catalogue.draft import CatalogueDraft, DraftPartition
from partseek_indexer.context import JOIN_SECONDS_PER_ROW, RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.lifecycle.text_segments import write_text_segments


def write_partitions(
    context: RunContext, draft: CatalogueDraft, shards: list[Shard], reusable: Manifest | None
) -> tuple[PartitionedCatalogue, dict[str, Bundle]]:
    """Return the catalogue and the text segments of `draft`, writing those that the snapshot `reusable` lacks."""
    names = [*CATALOGUE_SCHEMA.names, *(FIELD_PREFIX + name for name in draft.fields)]
    stored = (reusable.catalogue_bundles, reusable.artefacts) if reusable else ([], {})
    tasks = [
        (context.lease, partition, shard, names, *stored)
        for partition, shard in zip(draft.partitions, [*shards, None], strict=True)
    ]
    results = context.map_tasks(_write_partition, tasks, JOIN_SECONDS_PER_ROW * draft.row_count)
    catalogue = PartitionedCatalogue(partitions=[bundle for bundle, _ in results], fields=draft.fields)
    return catalogue, {name: bundle for _, segments in results for name, bundle in segments.items()}


def write_weights(context: RunContext, features: FeatureConfig, reusable: Manifest | None) -> dict[str, Bundle]:
    """Return the artefact with the weights of the encoders."""
    stored = reusable.artefacts.get(WEIGHTS_ARTEFACT) if reusable else None
    if stored and reusable and _get_revisions(reusable.features) == _get_revisions(features):
        return {WEIGHTS_ARTEFACT: stored}
    directory = context.lease.allocate_name(BundleKind.ARTEFACT)
    return {WEIGHTS_ARTEFACT: context.store.write_bundle(directory, list_packaged_weights(features).values())}


def _write_partition(
    lease: Lease,
    partition: DraftPartition,
    shard: Shard | None,
    names: list[str],
    stored_partitions: list[Bundle],
    stored_artefacts: Mapping[str, Bundle],
) -> tuple[Bundle, dict[str, Bundle]]:
    store = partition.store
    rows = partition.read_rows(names)
    bundle = partition.base
    if partition.overrides or bundle not in stored_partitions:
        bundle = write_partition(store, lease.allocate_name(BundleKind.CATALOGUE), rows, stored_partitions)
    if shard is None:
        return bundle, {}
    rows = replace_column(rows, "shard", pa.array(np.zeros(len(rows), np.int32)))  # its index in the list below
    return bundle, write_text_segments(store, lease, rows, [shard], stored_artefacts)


def _get_revisions(features: FeatureConfig) -> tuple[str, str]:
    return features.line_revision, features.deep_revision
