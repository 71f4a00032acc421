"""Search for the parts that have a pattern of holes."""

from collections.abc import Sequence

import numpy as np

from partseek_core.geometry.hole_columns import DIAMETER, DIRECTION, POSITION
from partseek_core.matching.hole_patterns import ANY_DIAMETER, MIN_PARALLEL_COSINE
from partseek_core.utils.errors import InputError
from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.records import RowSelection
from partseek_query.hole_patterns import parse_hole_pattern
from partseek_query.options import SearchOptions
from partseek_query.schemas import Result
from partseek_query.search.matches import ROUNDING_MARGIN_MM, Match, build_results, iter_merged, iter_shard_rows
from partseek_query.search.view import SnapshotView

_SORT_DECIMALS = 3  # deviations that are equal to this many decimals are in the order of their part IDs


def search_hole_pattern(
    view: SnapshotView, options: SearchOptions, filters: Filters, selection: RowSelection
) -> list[Result]:
    """Return a page of the parts in `selection` that have the pattern in `options`, the closest matches first."""
    view.snapshot.require_column("holes", "a search by holes")
    if options.holes:
        pattern = np.array(parse_hole_pattern(options.holes))
    else:
        pattern = _project_holes(view, options.like[0], options.hole_ids)
    _check_spacing(pattern, options.tolerance_mm)
    if options.mates:
        pattern[:, 2] = ANY_DIAMETER

    call = view.catalogue.partitions.call
    entries = iter_merged(lambda depth: call(match_hole_pattern, selection, pattern, options.tolerance_mm, depth))
    matches = (Match(shard, row, unit, deviation) for _, _, unit, shard, row, deviation in entries)
    return build_results(view, matches, filters, options.offset, options.offset + options.top)


@register_operation
def match_hole_pattern(
    partition: ScopedPartition, selection: RowSelection, pattern: np.ndarray, tolerance_mm: float, max_count: int
) -> list[tuple[float, bytes, float, int, int, float]]:
    """Return the first `max_count` own parts that have the holes `pattern` (holes, 3), in ascending order.

    Each has its rounded deviation, its ID, its unit, its shard and row, and its deviation in millimetres.
    """
    batches = []
    for shard, mask, unit in iter_shard_rows(partition, selection):
        reader = partition.snapshot.shards[shard]
        tolerance = (tolerance_mm + ROUNDING_MARGIN_MM) / unit
        rows = reader.hole_index.find_candidates(pattern / unit, tolerance)
        rows, deviations = reader.hole_index.match_pattern(pattern / unit, tolerance, rows[mask[rows]])
        count = len(rows)
        batches.append(
            (np.full(count, shard), rows, np.full(count, unit), deviations * unit, reader.columns["ids"][rows])
        )
    if not batches:
        return []
    shards, rows, units, deviations, ids = map(np.concatenate, zip(*batches, strict=True))
    columns = (deviations.round(_SORT_DECIMALS), ids, units, shards, rows, deviations)
    order = np.lexsort((ids, columns[0]))[:max_count]
    return list(zip(*(column[order].tolist() for column in columns), strict=True))


def _project_holes(view: SnapshotView, name: str, hole_ids: Sequence[int]) -> np.ndarray:
    """Return the holes `hole_ids` of the part `name` as a pattern (n, 3), seen along their axis."""
    occurrence = view.catalogue.find_occurrence(name)
    table = view.shards.read_values([occurrence.address], ["holes"])[0]["holes"]
    if max(hole_ids) >= len(table):
        raise InputError(
            f"{name} has {len(table)} holes, and none with the ID {max(hole_ids)}; `partseek faces` lists them"
        )
    holes = table[sorted(set(hole_ids))]
    axis = holes[0, DIRECTION]
    if np.abs(holes[:, DIRECTION] @ axis).min() < MIN_PARALLEL_COSINE:
        raise InputError(f"the selected holes of {name} are not parallel; select the holes of one face")
    plane_basis = np.linalg.svd(axis[None])[2][1:]
    points = (holes[:, POSITION] - holes[0, POSITION]) @ plane_basis.T
    return np.column_stack([points, holes[:, DIAMETER]]) * occurrence.millimetres_per_unit


def _check_spacing(pattern: np.ndarray, tolerance_mm: float) -> None:
    """One hole of a part could match two holes of the pattern that are within twice the tolerance."""
    first, second = np.triu_indices(len(pattern), 1)
    spacing = np.linalg.norm(pattern[first, :2] - pattern[second, :2], axis=1).min(initial=np.inf)
    if spacing <= 2 * (tolerance_mm + ROUNDING_MARGIN_MM):
        raise InputError(
            f"two holes of the pattern are {spacing:.3g} mm apart, within twice the tolerance of {tolerance_mm:g} mm; "
            "give each hole once, or lower the tolerance"
        )
