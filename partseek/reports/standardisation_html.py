"""The standardisation report as a self-contained HTML page of bounded size."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from partseek.reports.templating import render_template
from partseek_query.standardisation.grouping import sum_by_currency
from partseek_query.standardisation.schemas import Money, Standardisation, StandardisationMember

_MAX_BARS = 12
_CATEGORIES = ("identical", "near", "conflict")


class _Subtotal(NamedTuple):
    part_count: int
    savings: list[Money]


class _Bar(NamedTuple):
    """One group in the chart. `values` are its saving or its number of replaceable parts, by category."""

    rank: int
    label: str
    text: str
    values: dict[str, float]


def render_standardisation_html(result: Standardisation, read_thumbnail: Callable[[str], bytes]) -> bytes:
    """Return a UTF-8 page that shows `result`. `read_thumbnail` returns the WebP image for a part ID."""
    members = [member for group in result.groups for member in group.members[1:]]
    bars = _list_bars(result)
    return render_template(
        "standardisation.html",
        result=result,
        by_category=_compute_subtotals(members, _get_category),
        by_decision=_compute_subtotals(members, lambda member: (member.decision or "").strip().casefold()),
        unpriced_count=sum(member.saving is None for member in members),
        bars=bars,
        has_saving_chart=_has_positive_saving(result),
        max_bar_value=max((sum(bar.values.values()) for bar in bars), default=1),
        read_thumbnail=read_thumbnail,
    ).encode()


def _get_category(member: StandardisationMember) -> str:
    return "conflict" if member.conflicts else member.relation


def _has_positive_saving(result: Standardisation) -> bool:
    return any(group.saving and group.saving.amount > 0 for group in result.groups[:1])


def _compute_subtotals(
    members: list[StandardisationMember], get_key: Callable[[StandardisationMember], str]
) -> dict[str, _Subtotal]:
    savings = defaultdict(list)
    for member in members:
        savings[get_key(member)].append(member.saving)
    return {key: _Subtotal(len(amounts), sum_by_currency(amounts)) for key, amounts in savings.items()}


def _list_bars(result: Standardisation) -> list[_Bar]:
    """Chart the largest savings in the most frequent currency, or else the groups with the most parts."""
    has_saving = _has_positive_saving(result)
    bars = []
    for group in result.groups:
        saving = group.saving
        if has_saving and not (saving and saving.amount > 0 and saving.currency == result.savings[0].currency):
            break
        preferred, *others = group.members
        values = dict.fromkeys(_CATEGORIES, 0.0)
        for member in others:
            values[_get_category(member)] += (max(member.saving.amount, 0) if member.saving else 0) if has_saving else 1
        total = saving.amount if has_saving and saving else len(others)
        scale = total / sum(values.values())  # below 1 if some replacements cost more
        label = " ".join(filter(None, [preferred.part_number, preferred.metadata.get("description")]))
        text = str(saving if has_saving else total)
        bars.append(_Bar(group.rank, label, text, {category: value * scale for category, value in values.items()}))
    return sorted(bars, key=lambda bar: -sum(bar.values.values()))[:_MAX_BARS]
