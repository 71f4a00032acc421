"""The commands `partseek index` and `partseek report`."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

import partseek
from partseek.cli.config import JsonOption, SnapshotOption, StoreOption
from partseek.cli.index_options import VaultsArgument, add_index_options
from partseek.cli.output import format_occurrence, print_json, print_stderr, print_stdout
from partseek.cli.progress import show_progress

_OUTCOME_FIELDS = ("processed", "unchanged", "removed", "failed", "skipped")  # of `Report`; each counts files
_JSON_FIELDS = ("snapshot", "files", *_OUTCOME_FIELDS, "resumed", "parts", "drawings", "seconds", "without_geometry")
_MAX_PRINTED_FAILURES = 20
_MAX_PRINTED_PATHS_PER_CAUSE = 3


@add_index_options
def index_vaults(
    vaults: VaultsArgument, store: StoreOption, as_json: JsonOption = False, *, settings: dict[str, Any]
) -> None:
    """Index the changes in one or more vaults, and publish a new snapshot."""
    with show_progress("files") as progress:
        report = partseek.index(vaults, store, progress=progress, **settings)
    print_line = print_stderr if as_json else print_stdout
    for line in format_report(report, is_abbreviated=True):
        print_line(line)
    if as_json:
        print_json(report.model_dump(include=set(_JSON_FIELDS)))


def show_report(
    store: StoreOption,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Show the report of a run: counts, time per stage, failures, files without geometry, and skipped files."""
    report = partseek.report(store, snapshot)
    if as_json:
        print_json(report.model_dump(mode="json"))
    elif as_csv:
        from partseek_core.utils.table_files import write_csv

        write_csv(sys.stdout, _iter_csv_rows(report))
    else:
        for line in format_report(report, is_abbreviated=False):
            print_stdout(line)


def format_report(report: partseek.Report, *, is_abbreviated: bool) -> Iterator[str]:
    """Yield the lines of `report`. If `is_abbreviated`, long lists of files are truncated."""
    max_failures = _MAX_PRINTED_FAILURES if is_abbreviated else len(report.failures)
    drawings = f" and {report.drawings:,} drawings" if report.drawings else ""
    yield f"Snapshot {report.snapshot}: {report.parts:,} parts{drawings} in {report.files:,} CAD files"
    yield "  files    " + ", ".join(f"{getattr(report, name):,} {name}" for name in _OUTCOME_FIELDS)
    if report.seconds:
        yield f"  stages   {_format_durations(report.seconds)}"
    if report.worker_seconds:
        yield f"  workers  {_format_durations(report.worker_seconds)}"
    if report.resumed:
        yield f"  resumed  {report.resumed:,} files from an interrupted run"
    if report.skipped:
        yield "  skipped  " + ", ".join(f"{count:,} {suffix}" for suffix, count in report.skipped_types.items())
    for failure in report.failures[:max_failures]:
        remark = " (its previous shape is kept)" if failure.searchable else ""
        yield f"  failed   {format_occurrence(failure.path, failure.body)}: {failure.cause}{remark}"
    if len(report.failures) > max_failures:
        yield f"  failed   and {len(report.failures) - max_failures:,} more, which `partseek report` lists"
    for note in report.notes:
        yield f"  note     {note}"
    if report.without_geometry:
        yield from _format_files_without_geometry(report, _MAX_PRINTED_PATHS_PER_CAUSE if is_abbreviated else None)


def _format_files_without_geometry(report: partseek.Report, max_paths_per_cause: int | None) -> Iterator[str]:
    paths_by_cause = defaultdict(list)
    for file in report.without_geometry:
        paths_by_cause[file.cause].append(file.path)
    yield f"Files without geometry, which are found by name and properties only: {len(report.without_geometry):,}"
    for cause, paths in paths_by_cause.items():
        yield f"  {cause}"
        printed_paths = paths[:max_paths_per_cause]
        for path in printed_paths:
            yield f"    {path}"
        if omitted_count := len(paths) - len(printed_paths):
            yield f"    and {omitted_count:,} more, which `partseek report` lists"


def _format_durations(seconds_by_stage: Mapping[str, float]) -> str:
    return ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in seconds_by_stage.items())


def _iter_csv_rows(report: partseek.Report) -> Iterator[tuple[str, str, object]]:
    yield "kind", "name", "value"
    for name in ("snapshot", "parts", "drawings", "files", *_OUTCOME_FIELDS):
        yield "count", name, getattr(report, name)
    for stage, seconds in report.seconds.items():
        yield "seconds", stage, seconds
    for stage, seconds in report.worker_seconds.items():
        yield "worker seconds", stage, seconds
    for failure in report.failures:
        yield "failed", format_occurrence(failure.path, failure.body), failure.cause
    for file in report.without_geometry:
        yield "no geometry", file.path, file.cause
    for suffix, count in report.skipped_types.items():
        yield "skipped", suffix, count
    for path in report.unmatched:
        yield "unmatched", path, ""
    for note in report.notes:
        yield "note", "", note
