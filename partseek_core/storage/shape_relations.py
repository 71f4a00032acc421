"""The geometric findings of `partseek standardize`, from which the service derives each caller's groups.

They name parts by content and contain no paths or metadata, so they remain valid for later snapshots.
"""

from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, ValidationError, model_validator

from partseek_core.storage.manifest import Record
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import CorruptionError
from partseek_core.utils.limits import (
    DEFAULT_NEAR_MM,
    DEFAULT_NEAR_PERCENT,
    DEFAULT_TOLERANCE_MM,
    MAX_TOLERANCE_MM,
    MIN_TOLERANCE_MM,
)

_DIRECTORY = "standardisation"

type ShapeKey = tuple[str, float]
"""A part ID, and the millimetres per unit in which a file has that part."""


class StandardisationSettings(Record):
    """The options of `partseek.standardize`, which documents them."""

    tolerance_mm: float = Field(default=DEFAULT_TOLERANCE_MM, ge=MIN_TOLERANCE_MM, le=MAX_TOLERANCE_MM)
    near_mm: float = Field(default=DEFAULT_NEAR_MM, ge=0, le=MAX_TOLERANCE_MM)
    near_percent: float = Field(default=DEFAULT_NEAR_PERCENT, gt=0, le=25)
    cost_column: str | None = None
    quantity_column: str | None = None
    currency: str | None = None
    rates: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _require_currency(self) -> Self:
        if self.rates and not self.currency:
            raise ValueError("exchange rates need the currency to convert to; give --currency")
        return self


class NearPair(Record):
    """Two nearly identical shapes, as indices into `ShapeRelations.shapes`."""

    first: int
    second: int
    max_deviation_mm: float  # 0 if they proved to be identical
    differences: list[str]  # from the first shape to the second
    reverse_differences: list[str]


class ShapeRelations(Record):
    """The shapes that several part numbers share, exactly or nearly."""

    created: datetime
    settings: StandardisationSettings
    shapes: list[list[ShapeKey]]  # the parts of each shape, which are proven the same
    near_pairs: list[NearPair]


def save_relations(store: SnapshotRepository, relations: ShapeRelations) -> None:
    """Write `relations`, and delete all earlier ones but the last, which a service may be reading."""
    name = f"{_DIRECTORY}/{relations.created:%Y%m%dT%H%M%S%f}.json"
    store.objects.write(name, relations.model_dump_json().encode())
    store.objects.delete(list_relation_files(store)[:-2])


def list_relation_files(store: SnapshotRepository) -> list[str]:
    """Return the names of the saved relations, the newest last."""
    return sorted(name for name in store.objects.list_files(_DIRECTORY) if name.endswith(".json"))


def read_relations(store: SnapshotRepository, name: str) -> ShapeRelations:
    """Return the relations in the file `name`, which is from `list_relation_files`."""
    try:
        return ShapeRelations.model_validate_json(store.objects.read(name))
    except ValidationError as error:
        raise CorruptionError(f"{store.url}: {name} is corrupt; run `partseek standardize` again") from error
