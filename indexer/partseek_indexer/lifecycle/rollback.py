"""Republishing an earlier snapshot, without undoing any restriction that was added after it."""

from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import (
    ANNOTATIONS_ARTEFACT,
    CATALOGUE_SCHEMA,
    NOBODY,
    read_catalogue,
    read_table,
)
from partseek_core.storage.manifest import FORMAT_VERSION, Manifest, Shard, SourceConfig
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.segments import SEGMENT_ARTEFACT_PREFIX
from partseek_core.utils.errors import InputError
from partseek_core.utils.tables import replace_column, take_by_key
from partseek_indexer.lifecycle.exclusions import remove_excluded_files
from partseek_indexer.lifecycle.leases import Lease, acquire_lease
from partseek_indexer.lifecycle.partitions import write_catalogue
from partseek_indexer.lifecycle.text_segments import write_text_segments
from partseek_indexer.lifecycle.vault_prefixes import rename_paths


def roll_back(store: SnapshotRepository, number: int) -> Manifest:
    """Publish snapshot `number` again under a new number, and reject indexing runs until `release_rollback`."""
    source = store.load_manifest(number)
    with acquire_lease(store, source) as lease:
        store.verify_bundles(*source.iter_bundles())
        while True:
            history = store.read_history()
            later = [manifest for manifest in history.values() if manifest and manifest.number > source.number]
            restricted = _apply_later_restrictions(store, lease, source, later)
            manifest = _renumber_manifest(restricted, max(history) + 1, held=True)
            if lease.publish_manifest(store, manifest):
                return manifest


def release_rollback(store: SnapshotRepository) -> Manifest:
    """Publish the live snapshot again without its hold."""
    while True:
        live = store.load_manifest()
        if not live.held:
            raise InputError(f"{store.url} is not held by a rollback, so there is nothing to release")
        with acquire_lease(store, live) as lease:
            manifest = _renumber_manifest(live, live.number + 1, held=False)
            if lease.publish_manifest(store, manifest):
                return manifest


def _renumber_manifest(source: Manifest, number: int, *, held: bool) -> Manifest:
    restores = source.restores or source.number
    return source.model_copy(
        update={"number": number, "created": datetime.now(UTC), "held": held, "restores": restores, "inputs": None}
    )


def _apply_later_restrictions(
    store: SnapshotRepository, lease: Lease, source: Manifest, later: list[Manifest]
) -> Manifest:
    """Return `source` with the exclusions and access groups of the `later` snapshots added to its own."""
    original = read_catalogue(store, source)
    sources = _combine_source_configs(source.sources, later[-1].sources) if later else source.sources
    if sources.files_from and original["location"].null_count == len(original):
        raise InputError(
            f"snapshot {source.number} was indexed without --files-from, so the current exclusions and access rules "
            "do not match its paths; roll back to a later snapshot"
        )
    catalogue = remove_excluded_files(original, source, sources.exclude, sources.include)
    catalogue, has_later_groups = _add_later_groups(store, catalogue, source, later)
    restricted = source.model_copy(
        update={"sources": sources, "has_access_groups": has_later_groups or source.has_access_groups}
    )
    if catalogue.equals(original):
        return restricted
    partitions = write_catalogue(store, lease, catalogue, len(source.shards), source.catalogue_bundles)
    # Without the annotations, which have the old groups, the next run takes them from the catalogue.
    artefacts = {
        name: artefact
        for name, artefact in source.artefacts.items()
        if name != ANNOTATIONS_ARTEFACT and not name.startswith(SEGMENT_ARTEFACT_PREFIX)
    }
    artefacts |= write_text_segments(store, lease, catalogue, source.shards, source.artefacts)
    shards = [_recount_rows(shard, number, catalogue) for number, shard in enumerate(source.shards)]
    return restricted.model_copy(
        update={"format": FORMAT_VERSION, "catalogue": partitions, "artefacts": artefacts, "shards": shards}
    )


def _combine_source_configs(earlier: SourceConfig, latest: SourceConfig) -> SourceConfig:
    """The latest settings select the files, and the earlier ones interpret them."""
    if not latest.is_recorded:
        return earlier
    exclude = [*latest.exclude, *(pattern for pattern in earlier.exclude if pattern not in latest.exclude)]
    return latest.model_copy(update={"exclude": exclude, "unit": earlier.unit, "map_root": earlier.map_root})


def _add_later_groups(
    store: SnapshotRepository, catalogue: pa.Table, source: Manifest, later: list[Manifest]
) -> tuple[pa.Table, bool]:
    """Add to each file the condition that a later snapshot last gave it, and return whether any of them had groups."""
    later_groups: pa.Array = pa.nulls(len(catalogue), pa.string())
    has_groups = False
    for manifest in later:
        rows = _read_groups(store, manifest)
        if manifest is later[-1] and manifest.has_access_groups and not len(rows):
            raise InputError(
                f"the access groups of snapshot {manifest.number} in {store.url} are corrupt, so a rollback could "
                "reveal restricted files; run `partseek index` with --rebuild and --metadata"
            )
        has_groups |= rows["groups"].null_count < len(rows)
        paths = catalogue["path"]
        if not manifest.sources.files_from:
            paths = rename_paths(paths, source.vaults, manifest.vaults)
        by_path = take_by_key(rows, paths, key_column="path")["groups"]
        # A renamed file is found by its part. It could be any of the part's files, so all their conditions apply.
        conditions = rows.drop_null().group_by("part").aggregate([("groups", "distinct")])
        by_part = pc.binary_join(take_by_key(conditions, catalogue["part"], key_column="part")["groups_distinct"], "\n")
        later_groups = pc.coalesce(by_path, by_part, later_groups)
    if not has_groups and not any(manifest.has_access_groups for manifest in later):
        return catalogue, False
    own_groups = catalogue["groups"]
    both = pc.binary_join_element_wise(own_groups, later_groups, "\n")
    groups = pc.coalesce(both, own_groups, later_groups, NOBODY)
    return replace_column(catalogue, "groups", groups), True


def _read_groups(store: SnapshotRepository, manifest: Manifest) -> pa.Table:
    """Return `path`, `part` and `groups` from whichever of the catalogue and the annotations are intact."""
    column_names = ["path", "part", "groups"]
    tables = [CATALOGUE_SCHEMA.empty_table().select(column_names)]
    if not store.find_corruption(*manifest.catalogue_bundles):
        tables.append(read_catalogue(store, manifest, column_names))
    annotations = manifest.artefacts.get(ANNOTATIONS_ARTEFACT)  # they include the files of an unmounted share
    if annotations and not store.find_corruption(annotations):
        tables.append(read_table(store, annotations).select(["path", "groups"]))
    return pa.concat_tables(tables, promote_options="default")


def _recount_rows(shard: Shard, shard_number: int, catalogue: pa.Table) -> Shard:
    rows = catalogue["row"].filter(pc.equal(catalogue["shard"], shard_number))
    return shard.reduce_live_count(pc.count_distinct(rows).as_py())
