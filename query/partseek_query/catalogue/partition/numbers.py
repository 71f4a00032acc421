"""Parsing of numbers in metadata, which is stored as text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.errors import InputError
from partseek_query.catalogue.operations import register_message
from partseek_query.catalogue.partition.table import DictionaryColumn

_NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER_WITH_UNIT = rf"^(?P<number>{_NUMBER})\s*(?P<unit>[^0-9.,]*[23]?)$"
_AMBIGUOUS_COMMA = r"^[-+]?[1-9][0-9]{0,2},[0-9]{3}$"  # "1,200" is either 1.2 or 1200
_LEADING_DIGIT = r"^[-+]?[0-9]"


@register_message
class NumberSummary(NamedTuple):
    """The numbers in some cells of a field."""

    cell_count: int  # not counting empty cells
    number_count: int
    finite_count: int
    minimum: float  # of the finite numbers; infinite if there are none
    maximum: float
    ambiguous_texts: list[str]  # the first in the order of code points, if there is one
    units: list[str]  # the first two

    def check_comparable(self) -> None:
        """Raise `InputError` if the cells contain no number, an ambiguous number or several units."""
        if not self.number_count:
            raise InputError("this field contains no numbers; use = or ~")
        if self.ambiguous_texts:
            text = self.ambiguous_texts[0]
            raise InputError(f"its value {text} is not an unambiguous number; export it as in 1234.5")
        if len(self.units) > 1:
            raise InputError(f"its values are in {self.units[0]} and in {self.units[1]}; export them in one unit")


def parse_number(text: str) -> float | None:
    """Return the value of `text`, which may have a decimal comma, or None if it is not an unambiguous number."""
    text = text.strip()
    if not re.fullmatch(_NUMBER, text) or re.match(_AMBIGUOUS_COMMA, text):
        return None
    return float(text.replace(",", "."))


def parse_number_column(column: DictionaryColumn, mask: np.ndarray) -> np.ndarray:
    """Return the number (occurrences,) in each cell of `column` that `mask` selects, or NaN for text such as "n/a".

    A unit may follow each number. The result is meaningful only if `NumberSummary.check_comparable` passes.
    """
    value_indices = np.flatnonzero(column.count_values(mask))
    numbers = np.full(len(column.values) + 1, np.nan)  # the last element is for null, whose index is -1
    numbers[value_indices] = _convert_digits(pc.extract_regex(column.values.take(value_indices), _NUMBER_WITH_UNIT))
    return numbers[column.indices]


def summarise_numbers(column: DictionaryColumn, mask: np.ndarray) -> NumberSummary:
    """Summarise the cells that `mask` selects. The others are never parsed, so they cannot affect an error."""
    counts = column.count_values(mask)
    texts, counts = column.values.filter(counts > 0), counts[counts > 0]
    parsed = pc.extract_regex(texts, _NUMBER_WITH_UNIT)
    is_number = np.asarray(parsed.is_valid())
    digits = pc.struct_field(parsed, "number")
    has_ambiguous_comma = np.asarray(pc.match_substring_regex(digits, _AMBIGUOUS_COMMA).fill_null(False))
    is_malformed = np.asarray(pc.match_substring_regex(texts, _LEADING_DIGIT)) & ~is_number
    first_ambiguous = pc.min(texts.filter(has_ambiguous_comma | is_malformed)).as_py()
    units = sorted(set(pc.struct_field(parsed, "unit").filter(is_number).unique().to_pylist()) - {""})
    numbers = _convert_digits(parsed)
    is_finite = np.isfinite(numbers)
    return NumberSummary(
        cell_count=int(counts.sum()),
        number_count=int(counts[is_number].sum()),
        finite_count=int(counts[is_finite].sum()),
        minimum=float(numbers[is_finite].min(initial=np.inf)),
        maximum=float(numbers[is_finite].max(initial=-np.inf)),
        ambiguous_texts=[first_ambiguous] if first_ambiguous else [],
        units=units[:2],
    )


def merge_number_summaries(summaries: Sequence[NumberSummary]) -> NumberSummary:
    """Return the summary of all cells of one or more `summaries`."""
    return NumberSummary(
        sum(summary.cell_count for summary in summaries),
        sum(summary.number_count for summary in summaries),
        sum(summary.finite_count for summary in summaries),
        min(summary.minimum for summary in summaries),
        max(summary.maximum for summary in summaries),
        sorted(text for summary in summaries for text in summary.ambiguous_texts)[:1],
        sorted({unit for summary in summaries for unit in summary.units})[:2],
    )


def _convert_digits(parsed: pa.StructArray) -> np.ndarray:
    decimals = pc.replace_substring(pc.utf8_ltrim(pc.struct_field(parsed, "number"), "+"), ",", ".")
    return decimals.cast(pa.float64()).to_numpy(zero_copy_only=False)
