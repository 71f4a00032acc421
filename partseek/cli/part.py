"""The command `partseek part`."""

from collections.abc import Iterator
from typing import Annotated

import typer

import partseek
from partseek.cli.config import JsonOption, SnapshotOption
from partseek.cli.output import format_occurrence, format_size, print_json, print_stdout, print_table
from partseek.cli.search_options import OptionalStoreOption, ServerOption, open_index


def show_part(
    path: Annotated[str, typer.Argument(metavar="PATH", help="An indexed path, or a part ID.", show_default=False)],
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a part's properties, its copies, the assemblies that use it, and its components."""
    part = open_index(store, server, snapshot).part(path)
    if as_json:
        print_json(part.model_dump())
        return
    print_stdout(format_occurrence(part.path, part.body))
    properties = list(_iter_properties(part))
    name_width = max(len(name) for name, _ in properties)
    for name, value in properties:
        print_stdout(f"  {name:<{name_width}}  {value}")

    if part.used_in:
        print_stdout()
        print_table(["Used in", ">Count", "As"], [(use.path, use.count, use.body) for use in part.used_in])
    if part.components:
        print_stdout()
        rows = [("  " * node.depth + node.name, node.count, node.path or "") for node in part.components]
        print_table(["Component", ">Count", "Path"], rows)


def _iter_properties(part: partseek.Part) -> Iterator[tuple[str, object]]:
    yield "part ID", part.part
    yield "location", part.location
    if part.document_type == "drawing":
        yield "pages", part.page_count
    elif part.geometry_error:
        yield "no geometry", part.geometry_error
    else:
        yield "size", f"{format_size(part.size)} mm"
        yield "area", f"{part.area:,.10g} mm2"
    if part.volume is not None:
        yield "volume", f"{part.volume:,.10g} mm3"
    if part.hole_count:
        yield "holes", part.hole_count
    if part.class_name:
        yield "class", f"{part.class_name} (predicted)" if part.predicted else part.class_name
    yield from part.metadata.items()
    for copy in part.copies:
        yield "copy", copy
    for path in part.drawings:
        yield "drawing", path
    for path in part.models:
        yield "model", path
