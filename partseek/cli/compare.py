"""The command `partseek compare`."""

from pathlib import Path
from typing import Annotated

import typer

import partseek
from partseek.cli.config import JsonOption, SnapshotOption
from partseek.cli.output import print_json, print_stderr, print_stdout
from partseek.cli.search_options import (
    UNVERIFIED_NOTE,
    OptionalStoreOption,
    ServerOption,
    ToleranceOption,
    UnitOption,
    open_index,
)
from partseek_core.utils.errors import NotFoundError
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM

_PART_HELP = "A model file or, with --store or --server, an indexed path."


def compare_parts(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="A", help=_PART_HELP, show_default=False)],
    second: Annotated[str, typer.Argument(metavar="B", help=_PART_HELP, show_default=False)],
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    tolerance_mm: ToleranceOption = DEFAULT_TOLERANCE_MM,
    unit: UnitOption = "mm",
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Draw both parts, with the changed faces in colour.")
    ] = None,
    deviations: Annotated[
        bool, typer.Option("--deviations", help="Add both meshes, with the deviation of each vertex, to the JSON.")
    ] = False,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find whether two parts are the same, and list the differences from A to B."""
    # A store that is only a configured default must not change the meaning of two file names.
    sources = [context.get_parameter_source(name) for name in ("store", "server")]
    is_index_requested = any(source and source.name == "COMMANDLINE" for source in sources)
    are_files = Path(first).is_file() and Path(second).is_file()
    needs_meshes = deviations or picture is not None
    if is_index_requested or ((store or server) and not are_files):
        index = open_index(store, server, snapshot)
        parts = [_resolve_part(index, name) for name in (first, second)]
        comparison = index.compare(*parts, tolerance_mm=tolerance_mm, unit=unit, deviations=needs_meshes)
    else:
        comparison = partseek.compare(first, second, tolerance_mm=tolerance_mm, unit=unit, deviations=needs_meshes)

    if as_json:
        print_json(comparison.model_dump(exclude=None if deviations else {"first": {"mesh"}, "second": {"mesh"}}))
    else:
        print_stdout(f"{comparison.relation}, largest deviation {comparison.max_deviation_mm:g} mm")
        for difference in comparison.differences:
            print_stdout(f"  {difference}")
    if not comparison.verified:
        print_stderr(UNVERIFIED_NOTE)
    if picture:
        from partseek.reports.comparison_image import save_comparison_image

        save_comparison_image(comparison, picture)


def _resolve_part(index: partseek.Index, name: str) -> str | Path:
    """Return `name` as an indexed path or, if there is no such part but there is such a file, as the file's path."""
    if not Path(name).is_file():
        return name
    try:
        index.part(name)
    except NotFoundError:
        return Path(name)
    return name
