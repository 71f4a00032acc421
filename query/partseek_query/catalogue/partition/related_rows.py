"""Selection of the rows of other shards that a partition needs to evaluate its own rows exactly.

Only the relations that start at an own row are followed. The assemblies that use a part, or the drawings that show it,
can be any number, so the partitions that own those report them for each request.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import BUFFER_SUFFIX, FIELD_PREFIX, NOBODY, read_field_names
from partseek_core.storage.fields import PART_NUMBER, REVISION
from partseek_core.utils.tables import take_by_key
from partseek_query.catalogue.partition.stored_rows import RowGroup, create_empty_rows, iter_row_groups, match_values
from partseek_query.snapshot import Snapshot

_COLUMNS = (
    *("path", "part", "body", "count", "row", "label", "unit", "location", "aliases", "groups", "geometry_error"),
    *("tree", "dependencies", "unresolved_paths", "original", "shape", "page_count", "models"),
)
_RIGHTS_COLUMNS = ["path", "aliases", "groups"]
_NUMBER_COLUMN = FIELD_PREFIX + PART_NUMBER
_REVISION_COLUMN = FIELD_PREFIX + REVISION

type _RowPredicate = Callable[[pa.Table], np.ndarray]


class PartitionRows(NamedTuple):
    """The own and related rows of a partition."""

    rows: pa.Table  # in ascending order of the column `key`, which holds the global keys
    dependencies: pa.Table  # `assembly_key` (an index into `rows`), `path`, `aliases` and `groups` of each dependency
    is_file_split: np.ndarray  # (rows,) whether the row is own, and another partition has a row of its file


def read_partition_rows(snapshot: Snapshot, shard_numbers: Collection[int]) -> PartitionRows:
    """Read the rows of `shard_numbers`, and the related rows, which are found by scanning the other shards' files."""
    columns = [*_COLUMNS, *(FIELD_PREFIX + name for name in read_field_names(snapshot.store, snapshot.manifest))]
    own_tables = (group.read_columns(columns) for group in iter_row_groups(snapshot, shard_numbers))
    rows = pa.concat_tables([create_empty_rows(columns), *own_tables])
    other_shards = set(range(len(snapshot.shards))).difference(shard_numbers)
    is_file_split = np.zeros(len(rows), bool)
    if other_shards and len(rows):
        split_keys = _find_split_keys(snapshot, other_shards, rows)
        rows = _add_related_rows(_Scanner(snapshot, other_shards, columns), rows)
        is_file_split = np.isin(rows["key"].to_numpy(), split_keys)
    rows = rows.combine_chunks()
    return PartitionRows(rows, _list_dependencies(snapshot, other_shards, rows), is_file_split)


class _Scanner:
    """Reads the `columns` of the rows of `shard_numbers` that meet a condition. It returns no row twice."""

    def __init__(self, snapshot: Snapshot, shard_numbers: Collection[int], columns: Sequence[str]) -> None:
        self._snapshot = snapshot
        self._shard_numbers = shard_numbers
        self._columns = columns
        self._returned_keys = np.empty(0, np.int64)

    def select_rows(self, condition_columns: Sequence[str], predicate: _RowPredicate) -> pa.Table:
        """Return the new rows for which `predicate` is true, given their `condition_columns`."""
        tables = [create_empty_rows(self._columns)]
        for groups, rows in _iter_batches(self._snapshot, self._shard_numbers, condition_columns):
            mask = predicate(rows).copy()
            mask[mask] = ~np.isin(rows["key"].to_numpy()[mask], self._returned_keys)
            masks = np.split(mask, np.cumsum([group.mask.sum() for group in groups[:-1]], dtype=int))
            tables += [
                group.read_columns(self._columns, mask) for group, mask in zip(groups, masks, strict=True) if mask.any()
            ]
        selected = pa.concat_tables(tables)
        self._returned_keys = np.append(self._returned_keys, selected["key"].to_numpy())
        return selected

    def select_files(self, *path_columns: pa.ChunkedArray) -> pa.Table:
        """Return the new rows of the files whose path is in one of `path_columns`."""
        paths = _list_values(*path_columns)
        if not len(paths):
            return create_empty_rows(self._columns)
        return self.select_rows(["path", "body"], lambda rows: _match_files(rows, paths))


def _iter_batches(
    snapshot: Snapshot, other_shards: Collection[int], columns: Sequence[str]
) -> Iterator[tuple[Sequence[RowGroup], pa.Table]]:
    """Yield the row groups of `other_shards` and their `columns`, in batches about as large as the own partition.

    Each call of `match_values` hashes the own partition's values again, so small batches would take quadratic time.
    """
    batch_size = max(len(snapshot.shards) - len(other_shards), 1)
    for groups in batched(iter_row_groups(snapshot, other_shards), batch_size, strict=False):
        yield groups, pa.concat_tables(group.read_columns(columns) for group in groups)


def _add_related_rows(scanner: _Scanner, own_rows: pa.Table) -> pa.Table:
    """Return `own_rows` and the rows that decide their results, filters, links and visibility, sorted by key."""
    # Filters are evaluated for the members of an own row's result, and for the models of an own drawing.
    rows = pa.concat_tables([own_rows, *_read_same_geometry(scanner, own_rows)])
    rows = pa.concat_tables([rows, scanner.select_files(_list_nested_paths(own_rows["models"]))])
    # Of the further rows only the visibility matters, and that of a body depends on its file's row.
    body_paths = rows["path"].filter(rows["body"].is_valid())
    further_tables = [
        _read_revisions(scanner, rows),
        scanner.select_files(body_paths, _list_nested_paths(own_rows["tree"])),
    ]
    further_rows = pa.concat_tables(further_tables)
    tree_index = further_rows.schema.get_field_index("tree")
    empty_trees = pa.nulls(len(further_rows), further_rows["tree"].type)
    return pa.concat_tables([rows, further_rows.set_column(tree_index, "tree", empty_trees)]).sort_by("key")


def _read_same_geometry(scanner: _Scanner, own_rows: pa.Table) -> list[pa.Table]:
    """Return the rows that any chain of shape groups, parts and links from bodies to part files reaches."""
    tables: list[pa.Table] = []
    new_rows = own_rows
    while len(new_rows):
        groups, originals = (
            _list_values(pc.struct_field(new_rows["shape"], "group")),
            _list_values(new_rows["original"]),
        )
        part_ids = _list_values(new_rows["part"] if tables else new_rows["part"][:0])  # no other shard has an own part

        def is_related(rows: pa.Table, values: Sequence[pa.Array] = (groups, part_ids, originals)) -> np.ndarray:
            has_group = match_values(pc.struct_field(rows["shape"], "group"), values[0])
            return has_group | match_values(rows["part"], values[1]) | _match_files(rows, values[2])

        new_rows = scanner.select_rows(["shape", "part", "path", "body"], is_related)
        tables.append(new_rows)
    return tables


def _read_revisions(scanner: _Scanner, rows: pa.Table) -> pa.Table:
    """Return the files that may supersede one of `rows`."""
    if not {_NUMBER_COLUMN, _REVISION_COLUMN} <= set(rows.column_names):
        return rows[:0]
    numbers = _list_values(rows[_NUMBER_COLUMN])

    def is_revision(others: pa.Table) -> np.ndarray:
        is_revised_file = pc.and_(others["body"].is_null(), others[_REVISION_COLUMN].is_valid()).to_numpy()
        return is_revised_file & match_values(others[_NUMBER_COLUMN], numbers)

    return scanner.select_rows(["body", _NUMBER_COLUMN, _REVISION_COLUMN], is_revision)


def _find_split_keys(snapshot: Snapshot, other_shards: Collection[int], own_rows: pa.Table) -> np.ndarray:
    """Return the global keys of the `own_rows` whose file has a row in `other_shards`."""
    paths = _list_values(own_rows["path"])
    split_paths = [paths[:0]]
    for _, rows in _iter_batches(snapshot, other_shards, ["path"]):
        split_paths.append(_list_values(rows["path"].filter(match_values(rows["path"], paths))))
    return own_rows["key"].to_numpy()[match_values(own_rows["path"], pa.concat_arrays(split_paths))]


def _list_dependencies(snapshot: Snapshot, other_shards: Collection[int], rows: pa.Table) -> pa.Table:
    lists = rows["dependencies"].combine_chunks()
    paths = pa.chunked_array([pc.list_flatten(lists)])
    rights = rows.select(_RIGHTS_COLUMNS)[: None if len(paths) else 0]
    absent_paths = _list_values(paths.filter(~match_values(paths, rights["path"].combine_chunks())))
    if len(absent_paths):
        scanner = _Scanner(snapshot, [*other_shards, len(snapshot.shards)], _RIGHTS_COLUMNS)
        other_rights = scanner.select_files(pa.chunked_array([absent_paths]))
        rights = pa.concat_tables([rights, other_rights.select(_RIGHTS_COLUMNS)])
    rights = take_by_key(rights, paths, key_column="path")
    groups = rights["groups"]
    if snapshot.manifest.has_access_groups:  # a component that has lost its row may be restricted
        groups = pc.if_else(pc.ends_with(paths, BUFFER_SUFFIX, ignore_case=True), groups, groups.fill_null(NOBODY))
    return pa.table(
        {"assembly_key": pc.list_parent_indices(lists), "path": paths, "aliases": rights["aliases"], "groups": groups}
    )


def _match_files(rows: pa.Table, paths: pa.Array) -> np.ndarray:
    return rows["body"].is_null().to_numpy() & match_values(rows["path"], paths)


def _list_nested_paths(lists: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.struct_field(pc.list_flatten(lists), "path")


def _list_values(*columns: pa.ChunkedArray) -> pa.Array:
    """Return the distinct values other than null in `columns`, which have one type."""
    chunks = [chunk for column in columns for chunk in column.chunks]
    return pa.chunked_array(chunks, columns[0].type).unique().drop_null()
