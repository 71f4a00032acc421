"""The shapes of stored parts."""

from collections.abc import Container

from partseek_core.geometry.solid import unpack_solid
from partseek_core.matching.comparison import match_shapes
from partseek_core.matching.shape import Shape
from partseek_core.storage.columns import Row
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM


def get_geometry_column(column_names: Container[str]) -> str:
    """Return the name of the asset that has the most precise geometry. A format 1 store has only previews."""
    return "solid" if "solid" in column_names else "preview"


def read_shape(columns: MappedColumns, row: int, millimetres_per_unit: float) -> Shape | None:
    """Return the shape of one row of a shard, or None if it has only a preview and that is empty."""
    names = ["solid"] if "solid" in columns else ["preview", "radius"]
    return decode_shape({name: columns.get_value(name, row) for name in names}, millimetres_per_unit)


def decode_shape(row: Row, millimetres_per_unit: float) -> Shape | None:
    """Like `read_shape`, for a `row` with either the column `solid`, or `preview` and `radius`."""
    if "solid" in row:
        return Shape(unpack_solid(row["solid"]), millimetres_per_unit)
    return Shape.from_preview(row["preview"], float(row["radius"]) * millimetres_per_unit)


def is_proven_same(first: Shape | None, second: Shape | None, tolerance_mm: float = DEFAULT_TOLERANCE_MM) -> bool:
    """Return whether two shapes are the same within `tolerance_mm`. A preview proves nothing."""
    if first is None or second is None or first.is_preview or second.is_preview:
        return False
    return match_shapes(first, second, tolerance_mm, kinds=("same",)) is not None
