"""The command `partseek standardize`."""

from pathlib import Path
from typing import Annotated

import typer

import partseek
from partseek.cli.config import JsonOption, SnapshotOption, StoreOption
from partseek.cli.duplicates import AddressOption, WorkersOption
from partseek.cli.output import print_json, print_stderr, print_stdout
from partseek.cli.progress import show_progress
from partseek.cli.search_options import ToleranceOption
from partseek_core.utils.limits import DEFAULT_NEAR_MM, DEFAULT_NEAR_PERCENT, DEFAULT_TOLERANCE_MM

_MAX_PRINTED_DIFFERENCES = 4


def standardize_parts(
    store: StoreOption,
    reports: Annotated[
        list[Path] | None,
        typer.Option(
            "--report", metavar="FILE", help="Write an .html report, or an .xlsx that keeps its decisions. Repeatable."
        ),
    ] = None,
    decisions: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Also read the decisions in this workbook. Repeatable.")
    ] = None,
    tolerance_mm: ToleranceOption = DEFAULT_TOLERANCE_MM,
    near_mm: Annotated[
        float, typer.Option(metavar="N", help="The largest deviation between nearly identical parts; 0 for none.")
    ] = DEFAULT_NEAR_MM,
    near_percent: Annotated[
        float, typer.Option(metavar="N", help="The limit of that deviation over the length, and of the volume change.")
    ] = DEFAULT_NEAR_PERCENT,
    cost_column: Annotated[str | None, typer.Option(metavar="HEADING", help="The metadata's unit cost.")] = None,
    quantity_column: Annotated[str | None, typer.Option(metavar="HEADING", help="The metadata's quantity.")] = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="The currency of costs that name none, and the target of --rate.")
    ] = None,
    rates: Annotated[
        list[str] | None,
        typer.Option("--rate", metavar="CODE=N", help="The value of another currency in --currency. Repeatable."),
    ] = None,
    save: Annotated[bool, typer.Option(help="Save the comparisons to the store, for the web page.")] = True,
    snapshot: SnapshotOption = None,
    address: AddressOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find identical and nearly identical parts with different part numbers, and the saving from replacing them."""
    with show_progress("comparisons") as progress:
        result = partseek.standardize(
            store,
            reports=reports or [],
            decisions=decisions or [],
            tolerance_mm=tolerance_mm,
            near_mm=near_mm,
            near_percent=near_percent,
            cost_column=cost_column,
            quantity_column=quantity_column,
            currency=currency,
            rates=dict(map(_parse_rate, rates or [])),
            save=save,
            snapshot=snapshot,
            address=address,
            workers=workers,
            progress=progress,
        )
    for group in result.groups:
        if as_json:
            print_json(group.model_dump())
        elif not reports:
            _print_group(group)
    for report in reports or []:
        print_stderr(f"Wrote {report}.")
    saving = f" Saving: {' and '.join(map(str, result.savings))}." if result.savings else ""
    print_stderr(f"Groups: {result.group_count:,}. Replaceable parts: {result.replaceable_count:,}.{saving}")
    print_stderr(result.formula)


def _parse_rate(text: str) -> tuple[str, float]:
    currency, _, value = text.partition("=")
    try:
        return currency, float(value.replace(",", "."))
    except ValueError:
        raise partseek.InputError(f"--rate {text}: expected a currency and a number, as in USD=0.92") from None


def _print_group(group: partseek.StandardisationGroup) -> None:
    saving = f", saving {group.saving}{'' if group.is_saving_complete else ' (incomplete)'}" if group.saving else ""
    print_stdout(f"Group {group.rank}{saving}")
    for member in group.members:
        print_stdout(f"  {member.relation:<11}{member.part_number}  {member.path}")
        details = [group.reason] if member.relation == "preferred" else member.differences[:_MAX_PRINTED_DIFFERENCES]
        if member.max_deviation_mm is not None:
            details.insert(0, f"largest deviation {member.max_deviation_mm:g} mm")
        details += [f"conflict in {conflict}" for conflict in member.conflicts]
        if member.used_in:
            details.append(f"used in {', '.join(use.path for use in member.used_in)}")
        if member.decision:
            earlier = f" (made when {member.earlier_preferred_part} was preferred)"
            details.append(f"decision: {member.decision}{earlier if member.earlier_preferred_part else ''}")
        for detail in details:
            print_stdout(f"{'':<13}{detail}")
