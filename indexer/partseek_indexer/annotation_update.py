"""The tasks that join the exports to the listing, and that copy the resulting annotations into the catalogue."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import (
    FIELD_PREFIX,
    PROPERTY_NAMES,
    PROPERTY_PREFIX,
    add_missing_columns,
    list_field_names,
    read_table,
    select_files,
    write_table,
)
from partseek_core.storage.fields import GROUPS
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.tables import append_columns, replace_column, take_by_key
from partseek_indexer.catalogue.annotations import Annotations, has_expired, hide_overwritten_files, update_annotations
from partseek_indexer.catalogue.draft import CatalogueDraft
from partseek_indexer.catalogue.export_files import ExportFiles, read_exports
from partseek_indexer.catalogue.properties import add_property_fields
from partseek_indexer.catalogue.stored_listing import ListingChunks
from partseek_indexer.catalogue.working_set import WorkingSet
from partseek_indexer.configuration import RunConfig
from partseek_indexer.context import RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.parent import Parent, select_current_files
from partseek_indexer.settings import IndexSettings
from partseek_indexer.summary import MAX_UNMATCHED_PATHS

_EXPORT_BYTES_PER_ROW = 100  # estimates the cost of an export that has more rows than the listing


class StoredAnnotations(NamedTuple):
    bundle: Bundle | None  # None if no file has an annotation
    has_access_groups: bool
    had_access_groups: bool  # in the parent snapshot
    digest: str  # of the exports that produce exactly these annotations and notes
    notes: list[str]
    unmatched: list[str]  # the first paths in the metadata export that match no file
    missing_since: datetime | None  # the earliest of any missing file


class FileVersions(NamedTuple):
    """The arguments of `hide_overwritten_files`."""

    files: pa.Table
    previous: pa.Table


def compute_annotations(
    context: RunContext,
    config: RunConfig,
    settings: IndexSettings,
    parent: Parent,
    chunks: ListingChunks,
    working_set: WorkingSet,
    exports: ExportFiles,
) -> StoredAnnotations:
    """Return the annotations of the listed files, which are the parent's if their inputs are unchanged."""
    manifest = parent.manifest
    digest = f"{exports.digest}/{config.hyperparameters.classes_from_folders:d}"
    if manifest and (inputs := manifest.inputs) and working_set.partitions:
        has_groups = bool(manifest.has_access_groups)
        if not (parent.annotations or has_groups or exports.paths or config.hyperparameters.classes_from_folders):
            return StoredAnnotations(None, has_groups, has_groups, digest, [], [], None)
        if inputs.exports == digest and not working_set.has_listing_changed and not has_expired(inputs.missing_since):
            notes, unmatched = inputs.annotation_notes, manifest.summary.unmatched
            return StoredAnnotations(
                parent.annotations, has_groups, has_groups, digest, notes, unmatched, inputs.missing_since
            )
    row_count = max(working_set.file_count, sum(path.stat().st_size for path in exports.paths) // _EXPORT_BYTES_PER_ROW)
    arguments = (context.lease, config, settings, parent, chunks, exports.upload_files(context), digest)
    return context.run_join(row_count, _join_exports, *arguments)


def annotate_catalogue(
    store: SnapshotRepository,
    lease: Lease,
    draft: CatalogueDraft,
    annotations: StoredAnnotations,
    versions: FileVersions | None,
) -> tuple[CatalogueDraft, StoredAnnotations]:
    """Fill the label, groups and fields of every row, after hiding the overwritten files among `versions`.

    A body has the metadata and access groups of its file, but not its label.
    """
    property_names = [PROPERTY_PREFIX + name for name in PROPERTY_NAMES]
    rows = draft.read_rows(["path", "body", *property_names])
    table = read_table(store, annotations.bundle) if annotations.bundle else rows.select(["path"]).slice(0, 0)
    if versions and annotations.bundle:
        hidden = hide_overwritten_files(Annotations(table, has_access_groups=True), *versions)
        if not hidden.table[GROUPS].equals(table[GROUPS]):
            table = hidden.table
            annotations = annotations._replace(bundle=_write_annotations(store, lease, hidden, None), digest="")

    columns = add_missing_columns(take_by_key(table, rows["path"], key_column="path"), ["label", GROUPS])
    properties = rows.select(property_names)
    if rows["body"].null_count < len(rows):
        properties = take_by_key(select_files(rows), rows["path"], key_column="path").select(property_names)
        columns = replace_column(columns, "label", pc.if_else(rows["body"].is_null(), columns["label"], None))
    columns = add_property_fields(append_columns(columns, properties))
    fields = list_field_names(columns)
    names = ["label", GROUPS, *(FIELD_PREFIX + name for name in dict.fromkeys([*fields, *draft.fields]))]
    draft = draft.replace_columns(lease, add_missing_columns(columns, names).select(names))
    return replace(draft, fields=fields), annotations


def _join_exports(
    lease: Lease,
    config: RunConfig,
    settings: IndexSettings,
    parent: Parent,
    chunks: ListingChunks,
    export_bundle: Bundle,
    digest: str,
) -> StoredAnnotations:
    store = chunks.store
    exports = read_exports(store, export_bundle, settings)
    previous = parent.read_annotations(store)
    annotations, notes, unmatched = update_annotations(
        chunks.read_listing(["path"]).files["path"],
        previous._replace(table=select_current_files(previous.table, parent, config)),
        exports,
        settings,
        config.vault_urls,
        classes_from_folders=config.hyperparameters.classes_from_folders,
    )
    return StoredAnnotations(
        _write_annotations(store, lease, annotations, parent.annotations),
        annotations.has_access_groups,
        previous.has_access_groups,
        digest,
        notes,
        unmatched[:MAX_UNMATCHED_PATHS],
        pc.min(annotations.table["missing_since"]).as_py(),
    )


def _write_annotations(
    store: SnapshotRepository, lease: Lease, annotations: Annotations, reusable: Bundle | None
) -> Bundle | None:
    if annotations.is_empty:
        return None
    directory = lease.allocate_name(BundleKind.ARTEFACT)
    table = annotations.table.combine_chunks()
    return write_table(store, directory, table, "annotations.parquet", [reusable] if reusable else [])
