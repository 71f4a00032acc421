"""The division of candidates into groups, and the totals over those."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import fsum

from partseek_core.storage.shape_relations import ShapeRelations, StandardisationSettings
from partseek_query.standardisation.candidates import Candidate, list_clusters
from partseek_query.standardisation.members import ShapeChange, describe_member, list_conflicts
from partseek_query.standardisation.model_files import ModelFiles
from partseek_query.standardisation.preference import Preference
from partseek_query.standardisation.pricing import Pricing
from partseek_query.standardisation.schemas import Money, Standardisation, StandardisationGroup

type _Changes = dict[int, dict[int, ShapeChange]]  # from a shape to each shape that is nearly identical


def derive_standardisation(files: ModelFiles, relations: ShapeRelations, snapshot_number: int) -> Standardisation:
    """Return the groups that `relations` imply among `files`, which are those that one caller may see."""
    changes: _Changes = defaultdict(dict)
    for pair in relations.near_pairs:
        changes[pair.first][pair.second] = ShapeChange(pair.max_deviation_mm, pair.differences)
        changes[pair.second][pair.first] = ShapeChange(pair.max_deviation_mm, pair.reverse_differences)
    pricing = Pricing(files.field_names, files.list_values, relations.settings)
    clusters = list_clusters(files, relations, pricing)
    groups = _rank_groups([group for cluster in clusters for group in _iter_groups(cluster, changes)])
    return Standardisation(
        analysed=relations.created,
        snapshot=snapshot_number,
        criteria=describe_criteria(relations.settings),
        formula=pricing.describe_formula(),
        cost_field=pricing.cost_field,
        quantity_field=pricing.quantity_field,
        group_count=len(groups),
        replaceable_count=sum(len(group.members) - 1 for group in groups),
        savings=sum_by_currency(group.saving for group in groups),
        groups=groups,
    )


def sum_by_currency(amounts: Iterable[Money | None]) -> list[Money]:
    """Return one total per currency of those `amounts` that are not None, in the order of their first occurrence."""
    values = defaultdict(list)
    for money in filter(None, amounts):
        values[money.currency].append(money.amount)
    return [Money(amount=round(fsum(values[currency]), 2), currency=currency) for currency in values]


def describe_criteria(settings: StandardisationSettings) -> str:
    """Return the meaning of "identical" and "nearly identical" under `settings`."""
    identical = f"Identical: the surfaces are within {settings.tolerance_mm:g} mm."
    if settings.near_mm <= settings.tolerance_mm:
        return identical
    return (
        f"{identical} Nearly identical: they are within {settings.near_mm:g} mm and {settings.near_percent:g}% of the "
        f"part's length, and the volumes are within {settings.near_percent:g}%. Mirror images are neither."
    )


def _iter_groups(candidates: list[Candidate], changes: _Changes) -> Iterator[StandardisationGroup]:
    """Give each remaining part, in order of preference, all remaining parts of its own or a nearly identical shape.

    Every member is therefore within the limits of its preferred part, however long a chain of small changes is.
    """
    preference = Preference(candidates)
    candidates = sorted(candidates, key=preference.compute_sort_key)
    remaining = defaultdict(list)
    for candidate in candidates:
        remaining[candidate.shape].append(candidate)
    for preferred in candidates:
        if preferred.shape not in remaining:
            continue
        shape_changes = changes[preferred.shape]
        near = [candidate for shape in shape_changes for candidate in remaining.pop(shape, [])]
        others = [*remaining.pop(preferred.shape)[1:], *sorted(near, key=preference.compute_sort_key)]
        if not others:
            continue
        members = [
            describe_member(member, preferred, shape_changes.get(member.shape)) for member in (preferred, *others)
        ]
        yield StandardisationGroup(
            rank=0,
            kind="near" if any(member.relation == "near" for member in members) else "identical",
            reason=preference.describe_reason(preferred, others),
            conflicts=sorted({field for other in others for field in list_conflicts(preferred, other)}),
            saving=next(iter(sum_by_currency(member.saving for member in members)), None),
            is_saving_complete=all(member.saving for member in members[1:]),
            members=members,
        )


def _rank_groups(groups: list[StandardisationGroup]) -> list[StandardisationGroup]:
    """Order by saving within each currency, starting with the most frequent one. Groups without a saving come last."""
    currency_counts = Counter(group.saving.currency for group in groups if group.saving)

    def compute_sort_key(group: StandardisationGroup) -> tuple[object, ...]:
        saving = group.saving
        saving_key = (-currency_counts[saving.currency], saving.currency or "", -saving.amount) if saving else (0,)
        use_count = sum(len(member.used_in) for member in group.members)
        return saving_key, bool(group.conflicts), group.kind, -len(group.members), -use_count, group.members[0].path

    return [
        group.model_copy(update={"rank": rank}) for rank, group in enumerate(sorted(groups, key=compute_sort_key), 1)
    ]
