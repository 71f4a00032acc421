"""Evaluation of filters on size, metadata and revision."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.fields import PART_NUMBER, REVISION
from partseek_core.utils.revisions import compute_revision_key
from partseek_query.catalogue.filters import Condition, ResolvedFilters
from partseek_query.catalogue.partition.numbers import parse_number_column
from partseek_query.catalogue.partition.table import DictionaryColumn, OccurrenceTable, ScopedTable, normalise_text

# The numeric fields that every part has, unless a metadata field has the same name.
MEASURES: dict[str, Callable[[OccurrenceTable], np.ndarray]] = {
    "length_mm": lambda table: table.extents[0],
    "width_mm": lambda table: table.extents[1],
    "thickness_mm": lambda table: table.extents[2],
    "area_mm2": lambda table: table.get_measure("area"),
    "volume_mm3": lambda table: table.get_measure("volume"),
}
HOLE_FIELDS = ("hole_count", "hole_diameter")  # likewise
COMPARISONS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
# Added to the tolerance as a fraction of the longest extent, because a flat surface's thickness is only nearly zero.
_ABSOLUTE_SIZE_TOLERANCE = 1e-3


def apply_filters(scoped: ScopedTable, filters: ResolvedFilters) -> np.ndarray:
    """Return the mask (occurrences,) of the visible occurrences that pass `filters`, apart from their text."""
    mask = np.logical_and.reduce([scoped.is_visible, *_evaluate_conditions(scoped, filters.conditions)])
    if filters.size:
        mask &= _match_size(scoped.table.extents, sorted(filters.size, reverse=True), filters.tolerance)
        mask &= scoped.table.has_geometry
    if filters.kind:
        mask &= scoped.table.is_drawing == (filters.kind == "drawing")
    if filters.latest:
        mask &= _match_latest_revisions(scoped)
    return mask


def _evaluate_conditions(scoped: ScopedTable, conditions: Sequence[Condition]) -> list[np.ndarray]:
    """Return masks that must all hold. The `=` conditions on one field are alternatives, and share a mask."""
    masks = []
    equality_masks: dict[str, np.ndarray] = {}
    for condition in conditions:
        mask = _evaluate_condition(scoped, condition)
        if condition.operator == "=":
            equality_masks[condition.field] = mask | equality_masks.get(condition.field, False)
        else:
            masks.append(mask)
    return [*masks, *equality_masks.values()]


def _evaluate_condition(scoped: ScopedTable, condition: Condition) -> np.ndarray:
    table = scoped.table
    field, is_metadata, operator, operand = condition
    if isinstance(operand, str):
        return _match_text(table.get_field(field), operator, operand)
    if is_metadata:
        return _compare_numbers(parse_number_column(table.get_field(field), scoped.is_visible), operator, operand)
    if field in HOLE_FIELDS:
        return _match_holes(table, field, operator, operand) & table.has_geometry
    return _compare_numbers(MEASURES[field](table), operator, operand) & table.has_geometry


def _match_holes(table: OccurrenceTable, field: str, operator: str, operand: float | tuple[float, float]) -> np.ndarray:
    """A condition on the diameter holds if any hole meets it, except that `!=` holds if no hole meets `=`."""
    if operator == "!=":
        return ~_match_holes(table, field, "=", operand)
    if field == "hole_count":
        return _compare_numbers(table.holes.counts, operator, operand)
    return table.holes.select_occurrences(_compare_numbers(table.holes.diameters, operator, operand))


def _compare_numbers(numbers: np.ndarray, operator: str, operand: float | tuple[float, float]) -> np.ndarray:
    if isinstance(operand, tuple):
        return (numbers >= operand[0]) & (numbers <= operand[1])
    return COMPARISONS[operator](numbers, operand)


def _match_text(column: DictionaryColumn, operator: str, operand: str) -> np.ndarray:
    """Evaluate `=`, `!=` or `~` in any letter case. An empty `operand` matches the empty cells."""
    if operand:
        compare = pc.match_substring if operator == "~" else pc.equal
        value_mask = compare(normalise_text(column.values), normalise_text(pa.scalar(operand)).as_py())
        mask = column.expand_mask(np.asarray(value_mask))
    else:
        mask = column.indices < 0
    return ~mask if operator == "!=" else mask


def _match_size(extents: np.ndarray, lengths: list[float], tolerance: float) -> np.ndarray:
    """Select where each of the descending `lengths` matches a different one of the `extents` (3, occurrences)."""
    absolute_tolerance = _ABSOLUTE_SIZE_TOLERANCE * lengths[0]
    matches = [np.abs(extents - length) <= tolerance * length + absolute_tolerance for length in lengths]
    mask = np.zeros(extents.shape[1], bool)
    for axes in combinations(range(3), len(lengths)):
        mask |= np.logical_and.reduce([match[axis] for match, axis in zip(matches, axes, strict=True)])
    return mask


def _match_latest_revisions(scoped: ScopedTable) -> np.ndarray:
    """Select the occurrences for which no visible one has the same part number and a later revision.

    A drawing and its model are revised separately, so neither supersedes the other.
    """
    part_numbers = scoped.table.get_field(PART_NUMBER)
    ranks = _rank_revisions(scoped.table.get_field(REVISION), scoped.is_visible)
    groups = 2 * part_numbers.indices + scoped.table.is_drawing
    latest_ranks = np.zeros(2 * (len(part_numbers.values) + 1), int)
    np.maximum.at(latest_ranks, groups[scoped.is_visible], ranks[scoped.is_visible])
    return (part_numbers.indices < 0) | (ranks == latest_ranks[groups])


def _rank_revisions(revisions: DictionaryColumn, mask: np.ndarray) -> np.ndarray:
    """Return an integer per occurrence that orders the revisions of those in `mask`."""
    value_indices = np.flatnonzero(revisions.count_values(mask))
    sort_keys = [
        tuple(compute_revision_key(text)) for text in (*revisions.values.take(value_indices).to_pylist(), None)
    ]
    rank_by_key = {key: rank for rank, key in enumerate(sorted(set(sort_keys)))}
    ranks = np.zeros(len(revisions.values) + 1, int)  # the last element is for null, whose index is -1
    ranks[np.append(value_indices, -1)] = [rank_by_key[key] for key in sort_keys]
    return ranks[revisions.indices]
