"""Writes stores that have a catalogue and a text index but no features, without a vault."""

from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

from partseek_core.storage.catalogue import CATALOGUE_SCHEMA, add_missing_columns
from partseek_core.storage.column_files import write_columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import (
    ColumnGroup,
    FeatureConfig,
    Manifest,
    ModelConfig,
    RunSummary,
    Shard,
    SourceConfig,
)
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.lifecycle.leases import acquire_lease
from partseek_indexer.lifecycle.partitions import write_catalogue
from partseek_indexer.lifecycle.text_segments import write_text_segments


def write_text_store(directory, columns, shard_parts=100_000):
    """Publish a catalogue with `columns`: `path`, and optionally `part`, `body`, `groups` and `field.NAME`.

    Without `part`, each path is a part of its own.
    """
    table = pa.table(
        {name: pa.array(values, pa.string()) for name, values in ({"part": columns["path"]} | columns).items()}
    )
    part_indices = table["part"].combine_chunks().dictionary_encode().indices.to_numpy()
    shard_numbers, rows = np.divmod(part_indices, shard_parts)
    ones = np.ones(len(table), np.float32)
    for name, values in {"shard": shard_numbers, "row": rows, "unit": ones, "count": ones.astype(np.int32)}.items():
        table = table.append_column(name, pa.array(values))
    catalogue = add_missing_columns(table.take(np.argsort(part_indices, stable=True)), CATALOGUE_SCHEMA.names)

    store = SnapshotRepository(directory)
    with acquire_lease(store, None) as lease:
        row_counts = np.bincount(np.unique(part_indices) // shard_parts).tolist()
        shards = [_write_shard(store, lease, row_count) for row_count in row_counts]
        manifest = Manifest(
            number=1,
            created=datetime.now(UTC),
            vaults={"": "/vault"},
            roots={"": "/vault"},
            sources=SourceConfig(),
            features=FeatureConfig(),
            hyperparameters=ModelConfig(),
            has_access_groups="groups" in columns,
            catalogue=write_catalogue(store, lease, catalogue, len(shards)),
            shards=shards,
            models={},
            artefacts=write_text_segments(store, lease, catalogue, shards, {}),
            summary={name: field.annotation() for name, field in RunSummary.model_fields.items()},
        )
        assert lease.publish_manifest(store, manifest)
    return directory


def _write_shard(store, lease, row_count):
    measures = {"size": np.ones((row_count, 3)), "area": np.ones(row_count), "volume": np.ones(row_count)}
    bundle = write_columns(store, lease.allocate_name(BundleKind.COLUMNS), [measures])
    empty_bundle = bundle.select_columns([])
    return Shard(
        row_count=row_count,
        live_count=row_count,
        ids=empty_bundle,
        column_groups={"measures": ColumnGroup(version="1", bundle=bundle)},
        candidate_index=empty_bundle,
    )
