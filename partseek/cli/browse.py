"""The commands `partseek classify`, `partseek classes` and `partseek fields`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from partseek.cli.config import JsonOption, SnapshotOption
from partseek.cli.output import print_json, print_stderr, print_table
from partseek.cli.search_options import FILES_ARGUMENT, OptionalStoreOption, ServerOption, open_index

if TYPE_CHECKING:
    from partseek_query.schemas import Facet

_MAX_EXAMPLE_VALUES = 6


def classify_files(
    files: Annotated[list[Path], FILES_ARGUMENT],
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    top: Annotated[int, typer.Option(min=1, help="The number of classes.")] = 20,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the classes by their probability for a sketch or a model."""
    classes = open_index(store, server, snapshot).classify(*files)[:top]
    if as_json:
        query_id = ", ".join(file.name for file in files)
        print_json({"id": query_id, "classes": [part_class.model_dump() for part_class in classes]})
        return
    rows = [
        (f"{part_class.probability:.1%}", part_class.name, f"{part_class.parts:,}", part_class.example)
        for part_class in classes
    ]
    print_table([">Probability", "Class", ">Parts", "Typical part"], rows)


def list_classes(
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the classes. In a store without labels, these are families found by clustering."""
    classes = open_index(store, server, snapshot).classes()
    if as_json:
        print_json({"classes": [part_class.model_dump(exclude={"probability"}) for part_class in classes]})
        return
    rows = [(part_class.name, part_class.parts, part_class.labelled, part_class.example) for part_class in classes]
    print_table(["Class", ">Parts", ">Labelled", "Typical part"], rows)


def list_fields(
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the metadata fields that `search --where` accepts, with their most frequent values."""
    facets = open_index(store, server, snapshot).fields()
    if as_json:
        print_json({"fields": [facet.model_dump() for facet in facets]})
        return
    if facets:
        rows = [(facet.name, f"{facet.distinct:,}", _format_examples(facet)) for facet in facets]
        print_table(["Field", ">Values", "Examples"], rows)
    print_stderr(
        "Every part also has length_mm, width_mm, thickness_mm, area_mm2, hole_count, hole_diameter "
        "and, if it is closed, volume_mm3."
    )


def _format_examples(facet: Facet) -> str:
    if facet.span:
        minimum, maximum = facet.span
        return f"{minimum:g}..{maximum:g}"
    return ", ".join(list(facet.values)[:_MAX_EXAMPLE_VALUES])
