"""The description of a group's member: its conflicts with the preferred part, and the saving from replacing it."""

import re
from typing import NamedTuple

from partseek_core.identity import NO_VALUE
from partseek_core.matching.lengths import ARROW
from partseek_core.storage.fields import MATERIAL, STATUS
from partseek_query.standardisation.candidates import Candidate
from partseek_query.standardisation.schemas import Money, StandardisationMember

# The fields that can make two parts of one shape unfit to replace each other.
_SPECIFICATION_FIELD = re.compile(
    r"(?:\w+_)?(?:material|werkstoff|matière|alloy|temper|finish|oberfläche|coating|plating|treatment|hardness|grade"
    r"|(?:strength|property)_class|colou?r|farbe|thread|tolerance|rating|voltage|resistance|capacitance|inductance)"
)


class ShapeChange(NamedTuple):
    """The change from one shape to a nearly identical one."""

    max_deviation_mm: float
    differences: list[str]


def describe_member(candidate: Candidate, preferred: Candidate, change: ShapeChange | None) -> StandardisationMember:
    """Describe `candidate` relative to `preferred`, which it may be. `change` is None if their shapes are the same."""
    part = candidate.part
    change = change if change and change.max_deviation_mm else None
    saving, saving_note = (None, None) if candidate is preferred else _compute_saving(candidate, preferred)
    return StandardisationMember(
        path=part.path,
        body=None,
        part=part.part,
        size=part.size,
        part_number=candidate.number,
        is_number_derived=candidate.is_number_derived,
        revision=candidate.revision,
        status=part.metadata.get(STATUS),
        other_files=candidate.other_files,
        metadata=part.metadata,
        used_in=part.used_in,
        relation="preferred" if candidate is preferred else "near" if change else "identical",
        max_deviation_mm=change.max_deviation_mm if change else None,
        differences=change.differences if change else [],
        conflicts=[
            f"{field}: {preferred.part.metadata[field]} {ARROW} {part.metadata[field]}"
            for field in list_conflicts(preferred, candidate)
        ],
        unit_cost=candidate.price.unit_cost,
        quantity=candidate.price.quantity,
        saving=saving,
        saving_note=saving_note,
    )


def list_conflicts(first: Candidate, second: Candidate) -> list[str]:
    """Return the specification fields, such as the material, in which both parts have a value and the values differ."""
    has_materials = NO_VALUE not in (first.material, second.material)
    return [
        field
        for field, value in sorted(first.part.metadata.items())
        if _SPECIFICATION_FIELD.fullmatch(field)
        and (has_materials or field != MATERIAL)
        and _normalise_value(value) != _normalise_value(second.part.metadata.get(field, value))
    ]


def _normalise_value(value: str) -> str:
    return re.sub(r"[\s_-]", "", value.casefold()).replace(",", ".")


def _compute_saving(candidate: Candidate, preferred: Candidate) -> tuple[Money | None, str | None]:
    """Return the saving, or else None and the reason."""
    cost, cost_note, quantity, quantity_note = candidate.price
    preferred_cost = preferred.price.unit_cost
    if cost is None or quantity is None:
        return None, cost_note or quantity_note
    if preferred_cost is None:
        return None, f"the preferred part has {preferred.price.cost_note}"
    if cost.currency != preferred_cost.currency:
        currencies = (money.currency or "an unnamed currency" for money in (cost, preferred_cost))
        return None, f"the costs are in {' and '.join(currencies)}, with no exchange rate"
    return Money(amount=round((cost.amount - preferred_cost.amount) * quantity, 2) + 0.0, currency=cost.currency), None
