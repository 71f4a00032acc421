"""The holes of occurrences, in millimetres: as records of a response, and as columns for filters."""

from typing import NamedTuple

import numpy as np
from pydantic import TypeAdapter

from partseek_core.geometry.hole_columns import (
    COUNTERBORE_DEPTH,
    COUNTERBORE_DIAMETER,
    COUNTERSINK_DIAMETER,
    DEPTH,
    DIAMETER,
    DIRECTION,
    IS_THROUGH,
    POSITION,
)
from partseek_core.storage.columns import OFFSETS_SUFFIX
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_query.schemas import Hole

_DECIMALS = 3  # of a millimetre
_AXIS_DECIMALS = 5
_HOLE_LIST = TypeAdapter(list[Hole])


class HoleDiameters(NamedTuple):
    """The holes of n occurrences, which are h in all."""

    counts: np.ndarray  # (n,)
    diameters: np.ndarray  # (h,) millimetres, grouped by occurrence

    def select_occurrences(self, hole_mask: np.ndarray) -> np.ndarray:
        """Return the mask (n,) of the occurrences that have a hole in `hole_mask` (h,)."""
        mask = np.zeros(len(self.counts), bool)
        mask[np.searchsorted(np.cumsum(self.counts), np.flatnonzero(hole_mask), side="right")] = True
        return mask


def read_hole_diameters(columns: MappedColumns, rows: np.ndarray, units: np.ndarray) -> HoleDiameters:
    """Return the holes of `rows` in the `columns` of a shard. `units` holds each row's millimetres per unit."""
    offsets = columns["holes" + OFFSETS_SUFFIX]
    counts = offsets[rows + 1] - offsets[rows]
    shifts = offsets[rows] - (np.cumsum(counts) - counts)
    diameters = columns["holes"][np.arange(counts.sum()) + shifts.repeat(counts), DIAMETER].astype(float)
    return HoleDiameters(counts, (diameters * units.repeat(counts)).round(_DECIMALS))


def describe_holes(table: np.ndarray, millimetres_per_unit: float) -> list[Hole]:
    """Return the records of the rows of a hole `table`."""
    if not len(table):
        return []
    # Adding zero turns -0.0 into 0.0.
    lengths = (table * millimetres_per_unit).round(_DECIMALS) + 0.0
    axes = table[:, DIRECTION].round(_AXIS_DECIMALS) + 0.0
    return _HOLE_LIST.validate_python(
        [
            {
                "id": index,
                "diameter": row[DIAMETER],
                "depth": row[DEPTH],
                "position": row[POSITION],
                "axis": axis,
                "through": is_through,
                "counterbore_diameter": row[COUNTERBORE_DIAMETER] or None,
                "counterbore_depth": row[COUNTERBORE_DEPTH] or None,
                "countersink_diameter": row[COUNTERSINK_DIAMETER] or None,
            }
            for index, (row, axis, is_through) in enumerate(
                zip(lengths.tolist(), axes.tolist(), (table[:, IS_THROUGH] > 0).tolist(), strict=True)
            )
        ]
    )
