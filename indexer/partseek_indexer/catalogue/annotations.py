"""The label, access groups and metadata fields of each file, carried from one run to the next.

A table of annotations has the columns `path`, `missing_since`, `label`, `groups` and `field.NAME`. It also keeps the
rows of recently missing files, so that a share which is unmounted for one run gets its annotations back.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import EVERYONE, FIELD_PREFIX, NOBODY, list_field_names
from partseek_core.storage.fields import GROUPS
from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files import get_column
from partseek_core.utils.tables import is_in, replace_column, take_by_key
from partseek_indexer.catalogue.labels import join_labels
from partseek_indexer.catalogue.metadata import join_metadata
from partseek_indexer.catalogue.properties import remove_property_fields
from partseek_indexer.settings import IndexSettings

MISSING_FILE_RETENTION = timedelta(days=90)
_TIMESTAMP = pa.timestamp("ms", "UTC")


class Annotations(NamedTuple):
    table: pa.Table
    has_access_groups: bool  # whether the last export had a column of access groups

    @property
    def is_empty(self) -> bool:
        columns = self.table.drop_columns(["path", "missing_since"]).columns
        return all(column.null_count == len(column) for column in columns)


class AnnotationUpdate(NamedTuple):
    annotations: Annotations
    notes: list[str]
    unmatched: list[str]  # the paths in the metadata export that match no file


class Exports(NamedTuple):
    """The contents of `--labels` and `--metadata`; None for one that was not given."""

    labels: dict[str, str] | None
    metadata: pa.Table | None


def extract_annotations(files: pa.Table) -> pa.Table:
    """Return the annotations that the file rows of a catalogue contain."""
    field_columns = [FIELD_PREFIX + name for name in list_field_names(files)]
    table = remove_property_fields(files).select(["path", "label", GROUPS, *field_columns])
    return table.add_column(1, "missing_since", pa.nulls(len(table), _TIMESTAMP))


def update_annotations(
    paths: pa.ChunkedArray,
    previous: Annotations,
    exports: Exports,
    settings: IndexSettings,
    vault_urls: dict[str, str],
    *,
    classes_from_folders: bool,
) -> AnnotationUpdate:
    """Return the annotations of the listed `paths`, followed by those of the missing files in `previous`."""
    missing = _select_missing_files(previous.table, paths)
    all_paths = pa.chunked_array([*paths.chunks, *missing["path"].chunks], pa.string())
    carried = take_by_key(previous.table, all_paths, key_column="path")
    notes: list[str] = []
    unmatched: list[str] = []

    if exports.labels is not None:
        labels, notes = join_labels(paths, exports.labels, str(settings.labels), vault_urls)
        if len(missing):
            # Missing files are joined separately, so that they cannot make the row of a listed file ambiguous.
            all_labels, _ = join_labels(all_paths, exports.labels, str(settings.labels), vault_urls)
            labels = pa.chunked_array([labels, all_labels[len(paths) :]])
    elif classes_from_folders:
        labels = pc.struct_field(pc.extract_regex(all_paths, r"(?P<directory>[^/]+)/[^/]*$"), "directory")
    elif settings.classes_from_folders is False or settings.labels == "":
        labels = pa.nulls(len(all_paths), pa.string())
    else:
        labels = carried["label"]

    if exports.metadata is not None:
        has_access_groups = GROUPS in exports.metadata.column_names
        if previous.has_access_groups and not has_access_groups:
            raise InputError(
                f"{settings.metadata} has no column of access groups, but the previous export had one; add the column, "
                "or remove all access groups by one run with --metadata ''"
            )
        rows, join_notes, unmatched = join_metadata(paths, exports.metadata, str(settings.metadata), vault_urls)
        notes += join_notes
        if len(missing):
            all_rows = join_metadata(all_paths, exports.metadata, str(settings.metadata), vault_urls).rows
            rows = pa.concat_tables([rows, all_rows.slice(len(paths))])
    elif settings.metadata == "":
        has_access_groups = False
        rows = carried.select(["path"])
    else:
        has_access_groups = previous.has_access_groups
        rows = carried

    groups = get_column(rows, [GROUPS])
    if has_access_groups:
        # A new file can reach the vault before it reaches the export, and may be restricted.
        groups = groups.fill_null(NOBODY)
        if hidden_paths := paths.filter(pc.equal(groups[: len(paths)], NOBODY)):
            notes.append(
                f"Files without a row of access groups in the metadata export are hidden: {len(hidden_paths):,}, "
                f"such as {hidden_paths[0]}."
            )
    missing_since = pa.chunked_array([pa.nulls(len(paths), _TIMESTAMP), *missing["missing_since"].chunks])
    columns = {"path": all_paths, "missing_since": missing_since, "label": labels, GROUPS: groups}
    columns |= {FIELD_PREFIX + name: rows[FIELD_PREFIX + name] for name in list_field_names(rows)}
    return AnnotationUpdate(Annotations(pa.table(columns), has_access_groups), notes, unmatched)


def hide_overwritten_files(annotations: Annotations, files: pa.Table, previous: pa.Table) -> Annotations:
    """Hide each of `files` whose new part was in `previous` only under other conditions than the file's own.

    A restricted file may have been renamed to the path of an open one, which the stored groups do not reflect.
    """
    is_changed = pc.not_equal(files["part"], take_by_key(previous, files["path"], key_column="path")["part"])
    changed = files.filter(pc.and_(is_changed, is_in(files["part"], previous["part"]))).select(["path", "part"])
    changed = changed.append_column(GROUPS, take_by_key(annotations.table, changed["path"], key_column="path")[GROUPS])
    holders = previous.filter(is_in(previous["part"], changed["part"])).select(["part", GROUPS])
    restricted = holders.filter(pc.invert(is_in(holders["part"], holders.filter(pc.field(GROUPS) == EVERYONE)["part"])))
    changed = changed.filter(is_in(changed["part"], restricted["part"]))
    hidden_paths = changed.join(restricted, ["part", GROUPS], join_type="left anti")["path"]
    groups = pc.if_else(is_in(annotations.table["path"], hidden_paths), NOBODY, annotations.table[GROUPS])
    return annotations._replace(table=replace_column(annotations.table, GROUPS, groups))


def has_expired(missing_since: datetime | None) -> bool:
    """Return whether the annotations of a file that has been missing since `missing_since` are due to be dropped."""
    return missing_since is not None and missing_since <= datetime.now(UTC) - MISSING_FILE_RETENTION


def _select_missing_files(previous: pa.Table, paths: pa.ChunkedArray) -> pa.Table:
    """Return `path` and `missing_since` for the rows that are not among `paths` and have not expired."""
    now = datetime.now(UTC)
    missing = previous.filter(pc.invert(is_in(previous["path"], paths)))
    missing_since = missing["missing_since"].fill_null(pa.scalar(now, _TIMESTAMP))
    is_retained = pc.greater(missing_since, pa.scalar(now - MISSING_FILE_RETENTION, _TIMESTAMP))
    return pa.table({"path": missing["path"], "missing_since": missing_since}).filter(is_retained)
