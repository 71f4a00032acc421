"""The state of the store that a run starts from."""

from dataclasses import dataclass

import pyarrow as pa

from partseek_core.storage.catalogue import (
    ANNOTATIONS_ARTEFACT,
    CATALOGUE_SCHEMA,
    PROPERTY_NAMES,
    PROPERTY_PREFIX,
    read_catalogue,
    read_table,
    select_files,
)
from partseek_core.storage.manifest import Bundle, Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import CorruptionError, InputError, StoreError
from partseek_core.utils.tables import replace_column
from partseek_indexer.catalogue.annotations import Annotations, extract_annotations
from partseek_indexer.configuration import RunConfig
from partseek_indexer.lifecycle.exclusions import remove_excluded_files
from partseek_indexer.lifecycle.vault_prefixes import rename_paths
from partseek_indexer.settings import IndexSettings


@dataclass(frozen=True)
class Parent:
    """The live snapshot. For a new store, `number` is 0 and `manifest` is None."""

    number: int
    manifest: Manifest | None
    has_catalogue: bool = False  # False if it is corrupt
    annotations: Bundle | None = None  # None if the artefact is absent or corrupt

    @property
    def file_count(self) -> int:
        return self.manifest.summary.files if self.manifest else 0

    def read_rows(self, store: SnapshotRepository) -> pa.Table:
        """Return the whole catalogue, without the metadata fields."""
        if self.manifest and self.has_catalogue:
            return read_catalogue(store, self.manifest, CATALOGUE_SCHEMA.names)
        return CATALOGUE_SCHEMA.empty_table()

    def read_annotations(self, store: SnapshotRepository) -> Annotations:
        """Return the annotations from their artefact, or else from the catalogue."""
        if self.manifest and self.annotations:
            table = read_table(store, self.annotations)
        elif self.manifest and self.has_catalogue:
            names = ["path", "body", "label", "groups", *(PROPERTY_PREFIX + name for name in PROPERTY_NAMES)]
            table = extract_annotations(select_files(read_catalogue(store, self.manifest, names, with_fields=True)))
        else:
            table = extract_annotations(CATALOGUE_SCHEMA.empty_table())
        is_declared = self.is_manifest_live and bool(self.manifest and self.manifest.has_access_groups)
        return Annotations(table, is_declared or table["groups"].null_count < len(table))

    @property
    def is_manifest_live(self) -> bool:
        """False if the live manifest is corrupt, in which case `manifest` is an earlier one."""
        return self.manifest is not None and self.manifest.number == self.number


def load_parent(store: SnapshotRepository, settings: IndexSettings) -> Parent:
    """Check the live snapshot. With `settings.rebuild`, tolerate any corruption that loses no restriction."""
    number = max(store.list_snapshot_numbers(), default=0)
    if number == 0:
        return Parent(number, None)
    try:
        manifest = store.read_manifest(number)
    except CorruptionError:
        if not settings.rebuild:
            raise
        return Parent(number, _recover_manifest(store, number, settings))
    if manifest.held:
        raise StoreError(
            f"{store.url} is held at snapshot {manifest.restores} by a rollback; "
            "end the hold with `partseek snapshots release`"
        )
    annotations = manifest.artefacts.get(ANNOTATIONS_ARTEFACT)
    if not settings.rebuild:
        store.verify_bundles(*manifest.iter_bundles(), checksums=False)
        return Parent(number, manifest, has_catalogue=True, annotations=annotations)

    has_catalogue = not store.find_corruption(*manifest.catalogue_bundles)
    if annotations and store.find_corruption(annotations):
        annotations = None
    if not has_catalogue and annotations is None:
        _check_nothing_lost(store, manifest, settings)
    return Parent(number, manifest, has_catalogue, annotations)


def select_current_files(table: pa.Table, parent: Parent, config: RunConfig) -> pa.Table:
    """Return the rows of one of the parent's tables that are not excluded now, under their current paths."""
    if parent.manifest is None:
        return table
    table = remove_excluded_files(table, parent.manifest, config.sources.exclude, config.sources.include)
    if config.sources.files_from:  # its display names have no prefix
        return table
    return replace_column(table, "path", rename_paths(table["path"], parent.manifest.vaults, config.vault_urls))


def _recover_manifest(store: SnapshotRepository, number: int, settings: IndexSettings) -> Manifest | None:
    """Return the last intact manifest, for its settings. Its restrictions may be outdated, so they must be given."""
    if settings.exclude is None or settings.metadata is None:
        raise InputError(
            f"the manifest of snapshot {number} in {store.url} is corrupt, so its exclusions and access groups are "
            "unknown; give both --exclude and --metadata with --rebuild, using '' for none"
        )
    return next((manifest for manifest in reversed(store.read_history().values()) if manifest), None)


def _check_nothing_lost(store: SnapshotRepository, manifest: Manifest, settings: IndexSettings) -> None:
    """Raise `InputError` if the corrupt catalogue may have held annotations, and `settings` does not replace them."""
    had_no_annotations = manifest.has_access_groups is False and ANNOTATIONS_ARTEFACT not in manifest.artefacts
    if not had_no_annotations and settings.metadata is None:
        raise InputError(
            f"the metadata, access groups and labels of snapshot {manifest.number} in {store.url} are corrupt; give "
            "--metadata and any --labels with --rebuild, or --metadata '' to publish every file without metadata"
        )
    if not manifest.sources.is_recorded and settings.exclude is None:
        raise InputError(
            f"the catalogue of snapshot {manifest.number} in {store.url} is corrupt, and format 1 has no other record "
            "of the excluded files; give --exclude with --rebuild, using '' for none"
        )
