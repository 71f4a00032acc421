"""The result of a standardisation, in the Python and HTTP APIs."""

import re
from datetime import datetime
from typing import Literal

from pydantic import Field

from partseek_query.schemas import ApiModel, AssemblyUse, Variant


class Money(ApiModel):
    """An amount in one currency."""

    amount: float
    currency: str | None  # an ISO 4217 code or a symbol; None if the metadata names none

    def __str__(self) -> str:
        """Return the amount with two decimals, or up to four for a fraction of a cent, and the currency."""
        text = re.sub("0?0$", "", f"{self.amount:,.4f}")
        return f"{text} {self.currency or ''}".strip()


class StandardisationMember(Variant):
    """One part number in a group, described by a file of its current revision."""

    part_number: str
    is_number_derived: bool  # whether the number comes from the file name
    revision: str | None
    status: str | None
    other_files: list[str]  # its other formats, copies and revisions
    metadata: dict[str, str]
    used_in: list[AssemblyUse]  # the first 100 assemblies that contain one of its files
    relation: Literal["preferred", "identical", "near"]
    max_deviation_mm: float | None  # from the preferred part; None unless `relation` is "near"
    differences: list[str]  # from the preferred part to this one, in millimetres
    conflicts: list[str]  # the same for the metadata, such as the material
    unit_cost: Money | None
    quantity: float | None
    saving: Money | None  # from replacing it with the preferred part; negative if that costs more
    saving_note: str | None  # why a part that is not preferred has no saving
    decision: str | None = None  # from a workbook; never set over HTTP
    earlier_preferred_part: str | None = None  # the preferred part at the time of `decision`, if it has changed since


class StandardisationGroup(ApiModel):
    """A preferred part, and the parts that it could replace."""

    rank: int  # from 1, by saving
    kind: Literal["identical", "near"]  # "near" if any member is
    reason: str  # why the first member is preferred
    conflicts: list[str]  # the metadata fields in which a member conflicts with the preferred part
    saving: Money | None  # the sum over the members that have one
    is_saving_complete: bool  # whether every replaceable member has one
    members: list[StandardisationMember]  # the preferred part first


class Standardisation(ApiModel):
    """The groups among the parts that the caller may see. The counts and totals cover all groups, not one page."""

    snapshot: int  # the source of the files and the metadata
    analysed: datetime | None = None  # when `partseek standardize` compared the shapes; None if it has not run
    criteria: str = ""  # what "identical" and "near" mean
    formula: str = ""  # how savings are computed
    cost_field: str | None = None
    quantity_field: str | None = None
    group_count: int = 0
    replaceable_count: int = 0  # the members that are not preferred
    savings: list[Money] = Field(default=[], description="One total per currency.")
    groups: list[StandardisationGroup] = Field(default=[], description="By rank.")
