"""Parsing and validation of `where` conditions, against the fields that a caller may see."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

import numpy as np

from partseek_core.storage.fields import resolve_field_name
from partseek_core.utils.errors import InputError, prefix_errors
from partseek_query.catalogue.filters import Condition
from partseek_query.catalogue.partition.filtering import COMPARISONS, HOLE_FIELDS, MEASURES
from partseek_query.catalogue.partition.numbers import NumberSummary, parse_number
from partseek_query.snapshot import Snapshot

_HOLE_DIAMETER_TOLERANCE = 0.0505  # millimetres, for `=`; diameters have three decimals
_CONDITION = re.compile(r"(?P<field>[^=!<>~]+)(?P<operator>==?|!=|<=|>=|<|>|~)(?P<operand>.*)", re.DOTALL)
_MAX_SUGGESTION_INPUT_LENGTH = 100


def parse_condition(
    text: str, snapshot: Snapshot, field_names: Sequence[str], summarise_field: Callable[[str], NumberSummary]
) -> Condition:
    """Parse `text`, a condition on a measure or one of the metadata `field_names`, or raise `InputError`.

    `summarise_field` returns the numbers in the visible cells of a metadata field.
    """
    with prefix_errors(f"where {text}"):
        match = _CONDITION.fullmatch(text)
        if not match:
            raise InputError("write FIELD=VALUE or FIELD=LOW..HIGH, or use one of != < <= > >= ~")
        field = _resolve_field(field_names, match["field"])
        is_metadata = field in field_names
        operator, operand = match["operator"].replace("==", "="), match["operand"].strip()
        is_hole_equality = not is_metadata and field in HOLE_FIELDS and operator in ("=", "!=")
        bounds = _parse_range(operand) if operator == "=" or is_hole_equality else None
        if is_metadata and bounds is None and operator not in COMPARISONS:
            return Condition(field, is_metadata, operator, operand)

        if is_metadata:
            summarise_field(field).check_comparable()
        elif field in HOLE_FIELDS:
            snapshot.require_column("holes", "this filter")
        limit = parse_number(operand)
        if is_hole_equality and limit is not None:
            bounds = (limit - _HOLE_DIAMETER_TOLERANCE, limit + _HOLE_DIAMETER_TOLERANCE)
        if bounds is not None:
            return Condition(field, is_metadata, operator, bounds)
        if operator not in COMPARISONS or limit is None:
            raise InputError("compare the field with a number, as in >=12.5 or =10..20")
        return Condition(field, is_metadata, operator, limit)


def _resolve_field(field_names: Sequence[str], heading: str) -> str:
    fields = [*field_names, *MEASURES, *HOLE_FIELDS]
    for name in (resolve_field_name(heading, taken=fields), resolve_field_name(heading)):
        if name in fields:
            return name
    close_matches = get_close_matches(heading[:_MAX_SUGGESTION_INPUT_LENGTH], fields, n=1)
    suggestion = f"did you mean {close_matches[0]!r}? " if close_matches else ""
    raise InputError(f"there is no such field; {suggestion}`partseek fields` lists them")


def _parse_range(operand: str) -> tuple[float, float] | None:
    """Return the bounds of "LOW..HIGH", where an omitted bound is infinite, or None for any other text."""
    low_text, separator, high_text = operand.partition("..")
    low = parse_number(low_text) if low_text else -np.inf
    high = parse_number(high_text) if high_text else np.inf
    if not separator or low is None or high is None:
        return None
    if low > high:
        raise InputError(
            f"the range's lower bound exceeds its upper bound; write {high_text.strip()}..{low_text.strip()}"
        )
    return low, high
