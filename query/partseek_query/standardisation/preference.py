"""The choice of the preferred part, and its reason."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from partseek_core.identity import NO_VALUE, ReleaseState
from partseek_query.standardisation.candidates import Candidate

# One for each element of a sort key.
_REASONS = (
    "released",
    "not obsolete",
    "the most common material",
    "the lowest known unit cost",
    "used in the most assemblies",
    "the highest known quantity",
    "has a part number",
    "the first by part number",
)


class Preference:
    """The order of preference among `candidates`. Costs count only if all are in one currency."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._material_counts = Counter(candidate.material for candidate in candidates)
        # An unknown material is no reason for or against a part.
        del self._material_counts[NO_VALUE]
        self._material_counts[NO_VALUE] = max(self._material_counts.values(), default=0)
        currencies = {candidate.price.unit_cost.currency for candidate in candidates if candidate.price.unit_cost}
        self._has_comparable_costs = len(currencies) == 1

    def compute_sort_key(self, candidate: Candidate) -> tuple[object, ...]:
        """Return a key that is lowest for the preferred part."""
        unit_cost = candidate.price.unit_cost
        return (
            candidate.state != ReleaseState.RELEASED,
            candidate.state == ReleaseState.OBSOLETE,
            -self._material_counts[candidate.material],
            unit_cost.amount if unit_cost and self._has_comparable_costs else inf,
            -len(candidate.part.used_in),
            -(candidate.price.quantity or 0),
            candidate.is_number_derived,
            (candidate.number.casefold(), candidate.part.path),
        )

    def describe_reason(self, preferred: Candidate, others: Sequence[Candidate]) -> str:
        """Return the criteria that place `preferred` before each of `others`, in their order of precedence."""
        preferred_key = self.compute_sort_key(preferred)
        criteria = {
            next(index for index, value in enumerate(self.compute_sort_key(other)) if value != preferred_key[index])
            for other in others
        }
        if criteria == {len(_REASONS) - 1}:
            return f"{_REASONS[-1]}; status, cost and use do not distinguish the parts"
        return ", then ".join(_REASONS[index] for index in sorted(criteria))
