"""Joining the rows of a table to the files of the vaults, and merging the rows that describe one file."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import FIELD_PREFIX, NOBODY
from partseek_core.storage.fields import GROUPS, REVISION
from partseek_core.utils.errors import InputError
from partseek_core.utils.revisions import compute_revision_key
from partseek_indexer.catalogue.access_groups import combine_conditions
from partseek_indexer.catalogue.path_matching import PathMatches, Rank, match_paths

VERSION = "version"  # Windchill's heading for the revision; other systems count the saves of a revision under it


class MetadataJoin(NamedTuple):
    """The result of `join_table`."""

    rows: pa.Table  # one per file, with the table's columns; all null, including `path`, where no row matches
    notes: list[str]
    unmatched: list[str]  # the table's paths that were not joined


class _MergedRows(NamedTuple):
    rows: pa.Table  # one per key
    has_conflict: np.ndarray  # (key_count,) bool: whether a value was dropped because the rows disagree


def join_table(paths: pa.ChunkedArray, table: pa.Table, url: str, vaults: Mapping[str, str]) -> MetadataJoin:
    """Return the row of `table` for each of the files `paths`, matched by the column `path`.

    A file with several rows takes the closest match, then the latest revision, then the values on which the remaining
    rows agree. If `table` has access groups, a caller must meet those of every row that may denote the file.
    `url` names the table in messages, and `vaults` maps each path prefix to the URL of its vault.
    """
    encoded = table["path"].combine_chunks().dictionary_encode()
    listed_paths = encoded.dictionary
    # Merging equal paths first keeps the number of pairs linear when many rows and many files share a name.
    entries = _merge_rows(table, encoded.indices.to_numpy(), np.zeros(len(table), int), len(listed_paths))
    matches = match_paths(paths, listed_paths, vaults, is_strict=GROUPS in table.column_names)

    is_usable = matches.ranks < Rank.AMBIGUOUS
    has_row = np.bincount(matches.files[is_usable], minlength=len(paths)) > 0
    selected = PathMatches(*(array[has_row[matches.files]] for array in matches))
    rows, has_conflict = _merge_rows(entries.rows.take(selected.entries), selected.files, selected.ranks, len(paths))
    has_conflict[matches.files[is_usable & entries.has_conflict[matches.entries]]] = True

    is_joined = np.bincount(matches.entries[is_usable], minlength=len(listed_paths)) > 0
    has_candidate = np.bincount(matches.entries, minlength=len(listed_paths)) > 0
    if len(listed_paths) and not has_candidate.any():
        example = f" such as {paths[0]}" if len(paths) else ""
        raise InputError(f"{url} names no CAD file of the vault: it has {listed_paths[0]}, and needs paths{example}")
    reported = {
        "that the vault does not have": listed_paths.filter(~has_candidate),
        "ambiguously (ignored; write paths from the vault's root)": listed_paths.filter(has_candidate & ~is_joined),
        "in rows that disagree (the differing values are omitted)": paths.filter(has_conflict),
    }
    if GROUPS in rows.column_names:
        # Neither an ambiguous row nor a row from a sheet without the groups column grants access.
        can_grant = is_usable & entries.rows[GROUPS].is_valid().to_numpy()[matches.entries]
        is_granted = np.bincount(matches.files[can_grant], minlength=len(paths)) > 0
        groups = pc.if_else(has_row & ~is_granted, NOBODY, rows[GROUPS])
        rows = rows.set_column(rows.column_names.index(GROUPS), GROUPS, groups)
        reported["without usable access groups (hidden from everyone)"] = paths.filter(pc.equal(groups, NOBODY))
    notes = [
        f"{url} names {len(examples):,} {'file' if len(examples) == 1 else 'files'} {cause}, such as {examples[0]}."
        for cause, examples in reported.items()
        if len(examples)
    ]
    return MetadataJoin(rows, notes, listed_paths.filter(~is_joined).to_pylist())


def _merge_rows(table: pa.Table, keys: np.ndarray, ranks: np.ndarray, key_count: int) -> _MergedRows:
    """Reduce `table` to one row for each key in `range(key_count)`, which is null if no row has the key.

    `keys` and `ranks` have one element per row of `table`.
    """
    row_by_key = np.full(key_count, -1)
    row_by_key[keys] = np.arange(len(keys))
    has_conflict = np.zeros(key_count, bool)
    is_shared = np.bincount(keys, minlength=key_count)[keys] > 1
    if is_shared.any():
        shared_keys, dense_keys = np.unique(keys[is_shared], return_inverse=True)
        merged, has_conflict[shared_keys] = _merge_shared_rows(table.filter(is_shared), dense_keys, ranks[is_shared])
        row_by_key[shared_keys] = len(table) + np.arange(len(shared_keys))
        table = pa.concat_tables([table, merged])
    return _MergedRows(table.take(pa.array(row_by_key, mask=row_by_key < 0)), has_conflict)


def _merge_shared_rows(table: pa.Table, keys: np.ndarray, ranks: np.ndarray) -> _MergedRows:
    """Return one row per key, in order. `keys` contains every integer from 0 to its maximum."""
    key_count = keys.max() + 1
    criteria = [-ranks]
    for name in (FIELD_PREFIX + REVISION, FIELD_PREFIX + VERSION):
        if name in table.column_names:
            criteria.append(_rank_revisions(table[name]))
    preferred = np.arange(len(table))
    for scores in criteria:
        best_scores = np.full(key_count, scores.min())
        np.maximum.at(best_scores, keys[preferred], scores[preferred])
        preferred = preferred[scores[preferred] == best_scores[keys[preferred]]]

    keyed = table.append_column("key", pa.array(keys))
    value_names = [name for name in table.column_names if name != GROUPS]
    aggregations = [(name, function) for name in value_names for function in ("min", "max")]
    extremes = keyed.take(preferred).group_by("key").aggregate(aggregations).sort_by("key")
    columns = {"path": extremes["path_min"]}
    has_conflict = np.zeros(key_count, bool)
    for name in set(value_names) - {"path"}:
        differs = pc.not_equal(extremes[f"{name}_min"], extremes[f"{name}_max"]).fill_null(False)
        columns[name] = pc.if_else(differs, None, extremes[f"{name}_min"])
        has_conflict |= differs.to_numpy()
    if GROUPS in table.column_names:
        distinct = keyed.group_by("key").aggregate([(GROUPS, "distinct")]).sort_by("key")[f"{GROUPS}_distinct"]
        columns[GROUPS] = pa.array(map(combine_conditions, distinct.to_pylist()), pa.string())
    return _MergedRows(pa.table(columns).select(table.column_names), has_conflict)


def _rank_revisions(revisions: pa.ChunkedArray) -> np.ndarray:
    """Return an integer per element of `revisions` that is greater for a later revision."""
    encoded = revisions.fill_null("").combine_chunks().dictionary_encode()
    sort_keys = [tuple(compute_revision_key(revision)) for revision in encoded.dictionary.to_pylist()]
    rank_by_key = {key: rank for rank, key in enumerate(sorted(set(sort_keys)))}
    return np.array([rank_by_key[key] for key in sort_keys])[encoded.indices.to_numpy()]
