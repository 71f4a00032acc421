"""The commands `partseek duplicates` and `partseek check`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import partseek
from partseek.cli.config import JsonOption, SnapshotOption, StoreOption
from partseek.cli.output import format_occurrence, print_json, print_stderr, print_stdout
from partseek.cli.progress import show_progress
from partseek.cli.search_options import (
    UNVERIFIED_NOTE,
    OptionalStoreOption,
    ServerOption,
    ToleranceOption,
    UnitOption,
    open_index,
)
from partseek_core.utils.limits import DEFAULT_SIMILAR_PARTS, DEFAULT_TOLERANCE_MM

_PART_EXISTS_EXIT_CODE = 3  # 1 is an error, and 2 is incorrect usage
_MAX_PRINTED_DIFFERENCES = 4

AddressOption = Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Join this Ray cluster.")]
WorkersOption = Annotated[
    int | None,
    typer.Option(min=1, help="The number of workers if there are many pairs to compare (default: one per CPU)."),
]


def find_duplicates(
    store: StoreOption,
    reports: Annotated[
        list[Path] | None,
        typer.Option("--report", metavar="FILE", help="Write a .csv, .xlsx or illustrated .html report. Repeatable."),
    ] = None,
    snapshot: SnapshotOption = None,
    address: AddressOption = None,
    workers: WorkersOption = None,
    tolerance_mm: ToleranceOption = DEFAULT_TOLERANCE_MM,
    as_json: JsonOption = False,
) -> None:
    """Find parts that are identical in shape, mirror images, or scaled copies of each other."""
    reports = reports or []
    with show_progress("parts") as progress:
        groups = partseek.duplicates(
            store,
            reports=reports,
            snapshot=snapshot,
            address=address,
            workers=workers,
            progress=progress,
            tolerance_mm=tolerance_mm,
        )
    for number, group in enumerate(groups, 1):
        if as_json:
            print_json({"kind": group.kind, "paths": group.paths, "bodies": group.bodies, "verified": group.verified})
        elif not reports:
            _print_group(number, group)
    for report in reports:
        print_stderr(f"Wrote {report}.")
    counts_by_kind = Counter(group.kind for group in groups)
    summary = ", ".join(f"{count:,} {kind}" for kind, count in counts_by_kind.items())
    print_stderr(f"Groups: {summary}" if groups else "No duplicates.")
    if not all(group.verified for group in groups):
        print_stderr(UNVERIFIED_NOTE)


def check_model(
    model: Annotated[Path, typer.Argument(metavar="FILE", help="A 3D model.", show_default=False)],
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    unit: UnitOption = "mm",
    tolerance_mm: ToleranceOption = DEFAULT_TOLERANCE_MM,
    similar: Annotated[int, typer.Option(metavar="N", help="The most similar parts to list.")] = DEFAULT_SIMILAR_PARTS,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check whether a part is already in the store. The exit code is 3 if it is, and 0 if it is not."""
    matches = open_index(store, server, snapshot).check(model, unit=unit, tolerance_mm=tolerance_mm, similar=similar)
    exists = any(match.kind == "same" for match in matches)
    if as_json:
        duplicates = [match.model_dump() for match in matches]
        similar_parts = [part.model_dump() for part in matches.similar]
        print_json({"id": model.name, "exists": exists, "duplicates": duplicates, "similar": similar_parts})
    else:
        for match in matches:
            for name in (format_occurrence(match.path, match.body), *match.copies):
                print_stdout(f"{match.kind:<7}{name}{'' if match.verified else ' (unverified)'}")
        for part in matches.similar:
            if part.relation == "different":  # mirror images are listed above
                _print_similar_part(part)
        print_stderr(f"{model.name} already exists." if exists else f"{model.name} is new.")
    if not all(match.verified for match in matches):
        print_stderr(UNVERIFIED_NOTE)
    raise typer.Exit(_PART_EXISTS_EXIT_CODE if exists else 0)


def _print_similar_part(part: partseek.SimilarPart) -> None:
    print_stdout(f"similar {format_occurrence(part.path, part.body)}, largest deviation {part.max_deviation_mm:g} mm")
    for difference in part.differences[:_MAX_PRINTED_DIFFERENCES]:
        print_stdout(f"        {difference}")
    if len(part.differences) > _MAX_PRINTED_DIFFERENCES:
        print_stdout("        and more; see `partseek compare`")


def _print_group(number: int, group: partseek.Group) -> None:
    print_stdout(f"Group {number}: {group.kind}")
    for member in group.members:
        variant = "" if group.kind == "same" else member.variant
        print_stdout(f"  {variant:>2}  {format_occurrence(member.path, member.body)}")
