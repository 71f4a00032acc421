"""Linking of the files that have one shape, and of each body to its part file, by proven geometry."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.identity import IDENTITY_COLUMNS, sort_by_preference
from partseek_core.storage.catalogue import CATALOGUE_SCHEMA
from partseek_core.storage.manifest import Bundle, Manifest, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.grouping import combine_codes, encode_values, find_first_indices, rank_within_groups
from partseek_indexer.catalogue.draft import CatalogueDraft
from partseek_indexer.context import RunContext
from partseek_indexer.lifecycle.leases import Lease

if TYPE_CHECKING:
    from partseek_indexer.duplicates.comparison_cache import ComparisonResults

COMPARISONS_ARTEFACT = "comparisons"  # the key in `Manifest.artefacts`
_INPUT_COLUMNS = [
    *("path", "body", "part", "whole", "source", "shard", "row", "unit", "geometry_error", "dependencies"),
    "groups",
    *IDENTITY_COLUMNS,
]
_OUTPUT_COLUMNS = ("original", "shape")
_ROW_BITS, _UNIT_BITS = 32, 8  # in a shape ID


class LinkUpdate(NamedTuple):
    catalogue: CatalogueDraft
    artefacts: dict[str, Bundle]  # the results of the comparisons, which the next run does not repeat


def link_rows(
    context: RunContext, catalogue: CatalogueDraft, shards: list[Shard], reusable: Manifest | None, *, has_links: bool
) -> LinkUpdate:
    """Fill the columns `shape` and `original` of `catalogue`.

    With `has_links`, the rows that it has retained from the snapshot `reusable` were linked by the current release.
    """
    stored = reusable.artefacts.get(COMPARISONS_ARTEFACT) if reusable else None
    if not has_links or catalogue.has_changes(_INPUT_COLUMNS):
        # This import takes a second, which a run without changes saves.
        from partseek_indexer.duplicates.comparison_cache import run_with_comparisons

        with context.timer.measure("link"):
            link = partial(_link_catalogue, context.store, context.lease, catalogue, shards)
            catalogue, stored = run_with_comparisons(context, shards, stored, catalogue.row_count, link)
    return LinkUpdate(catalogue, {COMPARISONS_ARTEFACT: stored} if stored else {})


def _link_catalogue(
    store: SnapshotRepository, lease: Lease, draft: CatalogueDraft, shards: list[Shard], results: ComparisonResults
) -> CatalogueDraft:
    """Return `draft` with new links. This runs on a worker."""
    from partseek_indexer.duplicates.comparison import read_part_measures
    from partseek_indexer.duplicates.comparison_cache import ComparisonCache
    from partseek_indexer.duplicates.link_candidates import LinkCandidates
    from partseek_indexer.duplicates.shape_matching import match_bodies, match_files

    catalogue = draft.read_rows(_INPUT_COLUMNS)
    shapes = _identify_shapes(catalogue)
    groups = shapes.copy()
    original_indices = np.full(len(catalogue), -1)
    matches = np.empty((0, 2), np.int64)

    shards_with_solids = [index for index, shard in enumerate(shards) if "solid" in shard.column_groups]
    has_solid = pc.and_(
        pc.is_in(catalogue["shard"], pa.array(shards_with_solids, pa.int32())), catalogue["geometry_error"].is_null()
    )
    indices = np.flatnonzero(pc.and_(has_solid, catalogue["source"].is_null()))
    if len(indices):
        rows = catalogue.take(indices)
        addresses = np.column_stack([rows["shard"].to_numpy(), rows["row"].to_numpy()])
        parts = read_part_measures(store, shards, addresses, rows["unit"].to_numpy())
        candidates = LinkCandidates(rows, parts)
        cache = ComparisonCache(results, rows, parts)
        is_file = rows["body"].is_null().to_numpy()
        files = sort_by_preference(rows, candidates.identities)[: np.count_nonzero(is_file)]

        links = indices[match_bodies(candidates, cache, np.flatnonzero(~is_file), files)]
        original_indices[links[:, 0]] = links[:, 1]
        row_matches, row_groups = match_files(candidates, cache, files, find_first_indices(shapes[indices]))
        matches = shapes[indices[row_matches]]
        groups[shapes[indices]] = shapes[indices[row_groups]]

    linked_paths = catalogue["path"].take(pa.array(original_indices, mask=original_indices < 0))
    originals = pc.coalesce(catalogue["source"], linked_paths)
    shape_column = _create_shape_column(_compute_shape_ids(catalogue, shards), groups[shapes], matches)
    return draft.replace_columns(lease, pa.table([originals, shape_column], _OUTPUT_COLUMNS))


def _identify_shapes(catalogue: pa.Table) -> np.ndarray:
    """Return for each row the index of the first that has its part in its unit."""
    parts = encode_values(catalogue["part"].fill_null(""))
    return find_first_indices(combine_codes(parts, encode_values(catalogue["unit"].fill_null(0))))


def _compute_shape_ids(catalogue: pa.Table, shards: list[Shard]) -> np.ndarray:
    """Return for each row its shard's slot, its row, and the rank of its unit among those of its part, as an int64.

    An ID depends only on the row's own partition, so a change in another partition does not rewrite this one.
    """
    slots = np.array([*(shard.slot for shard in shards), -1])[catalogue["shard"].fill_null(-1).to_numpy()]
    parts = (slots << _ROW_BITS) + catalogue["row"].fill_null(0).to_numpy()
    units = np.unique(catalogue["unit"].fill_null(0).to_numpy(), return_inverse=True)[1] * (slots >= 0)
    shapes, indices = np.unique((parts << _UNIT_BITS) + units, return_inverse=True)
    return (parts << _UNIT_BITS) + rank_within_groups(shapes >> _UNIT_BITS)[indices]


def _create_shape_column(ids: np.ndarray, groups: np.ndarray, matches: np.ndarray) -> pa.Array:
    """`ids` and `groups` have an element for each row, and `matches` (k, 2) holds row indices."""
    group_ids = np.full(len(ids), np.iinfo(np.int64).max)
    np.minimum.at(group_ids, groups, ids)
    pairs = np.unique(np.sort(ids[matches], axis=1), axis=0)
    distinct_ids, indices = np.unique(ids, return_inverse=True)
    offsets = np.append(np.searchsorted(pairs[:, 0], distinct_ids), len(pairs))
    matches_by_row = pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), pairs[:, 1]).take(indices)
    column = pa.StructArray.from_arrays([ids, group_ids[groups], matches_by_row], ["id", "group", "matches"])
    return column.cast(CATALOGUE_SCHEMA.field("shape").type)
