"""The command `partseek search`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import partseek
from partseek.cli.config import JsonOption, SnapshotOption
from partseek.cli.output import format_size, print_json, print_stderr, print_stdout, print_table
from partseek.cli.search_arguments import split_arguments
from partseek.cli.search_options import (
    METHODS_HELP,
    OptionalStoreOption,
    ServerOption,
    UnitOption,
    open_index,
)

_CAMERA_SUFFIXES = (".jpg", ".jpeg", ".heic", ".heif")
_TEXT_ATTRIBUTES = ("total", "corrected_text", "ignored_words", "suggestions")
_METADATA_COLUMNS = ("part_number", "revision", "material", "status")
_QUERY_HELP = "One to three sketches, a drawing, a 3D model, or words such as 'M8x30 socket head'."
_HOLES_HELP = (
    "Find parts with these holes, in millimetres: X,Y,DIAMETER, circle:COUNT,CIRCLE_DIAMETER,DIAMETER or "
    "rectangle:WIDTH,HEIGHT,DIAMETER. Separate several with semicolons."
)


def _define_filter(help_text: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=help_text, metavar=metavar, rich_help_panel="Filters", show_default=False)


def _define_content_option(help_text: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(
        *flags, help=help_text, metavar=metavar, rich_help_panel="Holes and regions", show_default=False
    )


def search_parts(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help=_QUERY_HELP, show_default=False)] = None,
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    top: Annotated[int, typer.Option(min=1, help="The number of results.")] = 10,
    method: Annotated[str, typer.Option(metavar="NAME", help=METHODS_HELP)] = "default",
    like: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="An indexed part that is relevant. Repeatable.")
    ] = None,
    unlike: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="An indexed part that is not relevant. Repeatable.")
    ] = None,
    classes: Annotated[
        list[str] | None, _define_filter("Only parts of this class. Repeatable.", "--class", metavar="NAME")
    ] = None,
    size: Annotated[str, _define_filter("One to three extents in millimetres, in any order.", metavar="40x20x5")] = "",
    tolerance: Annotated[
        str, _define_filter("The tolerance of each extent (default: 10%, or 2% with --same-size).", metavar="PERCENT")
    ] = "",
    same_size: Annotated[bool, _define_filter("Only parts of the model's size.", "--same-size/--any-size")] = False,
    ignore_size: Annotated[
        bool, typer.Option("--ignore-size", help="Rank by a model's shape alone, without preferring its size.")
    ] = False,
    mirror: Annotated[bool, _define_filter("Include the model's mirror images (default: on).")] = True,
    where: Annotated[
        list[str] | None,
        _define_filter("A metadata condition, such as material=steel or mass=1..5. Repeatable.", metavar="CONDITION"),
    ] = None,
    text: Annotated[str, _define_filter("Only parts with all these words, or their synonyms.", metavar="WORDS")] = "",
    latest: Annotated[bool, _define_filter("Exclude superseded revisions.", "--latest")] = False,
    kind: Annotated[
        Literal["model", "drawing"] | None,
        _define_filter("Only models or only drawings (default: models, and drawings that have no model)."),
    ] = None,
    holes: Annotated[str, _define_content_option(_HOLES_HELP, metavar="PATTERN")] = "",
    hole_ids: Annotated[
        str, _define_content_option("Take the hole pattern from these holes of the --like part.", metavar="0,1,4-7")
    ] = "",
    mates: Annotated[bool, _define_content_option("Ignore the diameters of the hole pattern.", "--mates")] = False,
    face_ids: Annotated[
        str, _define_content_option("Find parts that contain these faces of the --like part.", metavar="0,1,4-7")
    ] = "",
    region: Annotated[bool, _define_content_option("Find parts that contain the feature in FILE.", "--region")] = False,
    tolerance_mm: Annotated[
        float, _define_content_option("The tolerance of a hole pattern or a region (default: 0.1).", metavar="N")
    ] = 0.1,
    input_type: Annotated[
        str, typer.Option(metavar="TYPE", help="What FILE shows: sketch, drawing or photo. auto detects it.")
    ] = "auto",
    view_ids: Annotated[
        str, typer.Option(metavar="0,1,4-7", help="Use only these views of a drawing, as --json numbers them.")
    ] = "",
    crop: Annotated[
        list[str] | None,
        typer.Option(
            metavar="L,T,R,B", help="The part's box in a photo, in fractions of the image. One for each FILE."
        ),
    ] = None,
    describe: Annotated[
        str, typer.Option(metavar="TEXT", help="Find parts that look like these words. It needs --encoder deep.")
    ] = "",
    lines_only: Annotated[bool, typer.Option("--lines-only", help="Rank without the deep encoder.")] = False,
    unit: UnitOption = "mm",
    exact: Annotated[bool, typer.Option("--exact", help="Score every part instead of a shortlist.")] = False,
    batch_path: Annotated[
        Path | None,
        typer.Option("--batch", metavar="QUERIES.jsonl", help="Run the queries in this file, one per line."),
    ] = None,
    image_path: Annotated[
        Path | None, typer.Option("--picture", metavar="OUT.png", help="Write an image of the query and its results.")
    ] = None,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find parts by a sketch, photo, drawing, model or words. With only filters, list the parts that pass them."""
    files, words = split_arguments(files or [])
    all_words = bool(text)
    text = f"{words} {text}".strip() if words else text
    like = like or []
    unlike = unlike or []
    if batch_path and (files or words or image_path):
        raise partseek.InputError("--batch cannot be used with FILE or --picture; list the files in the batch file")
    filters: dict[str, Any] = {
        "size": _parse_size(size),
        "where": where or (),
        "text": text,
        "latest": latest,
        "kind": kind,
    }
    options: dict[str, Any] = filters | {"top": top, "tolerance": _parse_tolerance(tolerance)}
    index = open_index(store, server, snapshot)

    contents = {
        "holes": holes,
        "hole_ids": _parse_ids("--hole-ids", hole_ids),
        "mates": mates,
        "face_ids": _parse_ids("--face-ids", face_ids),
        "region": region,
    }
    if image_path and any(contents.values()):
        raise partseek.InputError("--picture does not apply to a search by holes or region; omit it")
    needs_ranking = text.strip() or files or like or batch_path or classes or image_path or any(contents.values())
    if any(filters.values()) and not (needs_ranking or describe):
        print_results(text, index.browse(**options), as_json=as_json)
        return

    options.update(
        method=method,
        classes=classes or (),
        all_words=all_words,
        exact=exact,
        same_size=same_size,
        ignore_size=ignore_size,
        mirror=mirror,
        input_type=input_type,
        crop=crop or (),
        describe=describe,
        lines_only=lines_only,
        view_ids=_parse_ids("--view-ids", view_ids),
        unit=unit,
    )
    options.update(contents, tolerance_mm=tolerance_mm)
    if batch_path:
        failure_count = _run_batch(index, batch_path, like, unlike, options, as_json=as_json)
        raise typer.Exit(1 if failure_count else 0)
    results = index.search(*files, like=like, unlike=unlike, **options)
    query_id = describe or ", ".join([file.name for file in files] or like) or holes or text
    print_results(query_id, results, as_json=as_json)
    _report_photos_read_as_sketches(files, results, input_type)
    if image_path:
        from partseek.reports.results_image import save_results_image

        save_results_image(index, files, results, image_path, results.photos)


def print_results(query_id: str | int, results: Sequence[partseek.Part], *, as_json: bool = False) -> None:
    """Print `results` as a line of JSON, or as a table without its empty columns."""
    for warning in results.warnings if isinstance(results, partseek.SearchResults) else ():
        print_stderr(f"partseek: warning: {warning}")
    has_text = isinstance(results, partseek.SearchResults) and results.total is not None
    if as_json:
        details = {name: getattr(results, name) for name in _TEXT_ATTRIBUTES if has_text}
        print_json({"id": query_id, "results": [result.model_dump() for result in results], **details})
        return
    if not results:
        print_stderr("No parts were found.")
    else:
        rows = [_format_row(rank, result) for rank, result in enumerate(results, 1)]
        headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
        print_table(headings, [[row[heading] for heading in headings] for row in rows])
    if isinstance(results, partseek.SearchResults):
        for note in _iter_text_notes(results):
            print_stderr(note)


def _report_photos_read_as_sketches(files: Sequence[Path], results: partseek.SearchResults, input_type: str) -> None:
    """Name the `files` in a camera's format that were detected as sketches, since the detection can miss an object."""
    if input_type == "auto" and results.query_kind == "sketch":
        for file in files:
            if file.suffix.lower() in _CAMERA_SUFFIXES:
                print_stderr(f"{file.name} was read as a sketch. If it shows an object, give --input-type photo.")


def _iter_text_notes(results: partseek.SearchResults) -> Iterator[str]:
    if results.corrected_text:
        yield f'Searched for "{results.corrected_text}".'
    if results.ignored_words:
        yield f"No part has all the words. Ignored: {', '.join(results.ignored_words)}."
    if results.suggestions and not results:
        yield f"Try: {', '.join(results.suggestions)}"
    if results.total and results.total > len(results):
        yield f"{len(results):,} of {results.total:,} results; --top shows more."


def _run_batch(
    index: partseek.Index, path: Path, like: list[str], unlike: list[str], options: dict[str, Any], *, as_json: bool
) -> int:
    """Print one line per query in the file at `path`. Return the number of invalid queries."""
    from partseek.api.query_files import read_queries

    failure_count = 0
    for query in read_queries(path):
        try:
            query_options: dict[str, Any] = (
                options | query.content_options | {"text": f"{query.text} {options['text']}".strip()}
            )
            results = index.search(*query.files, like=query.like + like, unlike=query.unlike + unlike, **query_options)
        except partseek.InputError as error:
            failure_count += 1
            print_stderr(f"partseek: query {query.id}: {error}")
            if as_json:
                print_json({"id": query.id, "results": [], "error": str(error)})
            continue
        if as_json:
            print_results(query.id, results, as_json=True)
        else:
            print_stdout(f"{query.id}: " + " | ".join(result.path for result in results))
            for note in (*results.warnings, *_iter_text_notes(results)):
                print_stderr(f"{query.id}: {note}")
        _report_photos_read_as_sketches(query.files, results, query_options["input_type"])
    return failure_count


def _parse_size(size: str) -> list[float]:
    if not size:
        return []
    try:
        return [float(extent) for extent in re.split("[x*\N{MULTIPLICATION SIGN}]", size.lower().replace("mm", ""))]
    except ValueError:
        raise partseek.InputError(f"--size {size}: expected millimetres, as in 40 or 40x20x5.5") from None


def _parse_ids(flag: str, text: str) -> list[int]:
    """Expand a list such as "0,1,4-7"."""
    ids: list[int] = []
    for item in text.split(",") if text else ():
        match = re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", item.strip())
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise partseek.InputError(f"{flag} {text}: expected IDs from `partseek faces`, as in 0,1,4-7")
        ids += range(int(match[1]), int(match[2] or match[1]) + 1)
    return ids


def _parse_tolerance(tolerance: str) -> float | None:
    """Convert a percentage into a fraction. The % is required, since 0.1 could be a fraction, percentage or length."""
    if not tolerance:
        return None
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+) ?%", tolerance):
        raise partseek.InputError(f"--tolerance {tolerance}: expected a percentage, as in 5%")
    return float(tolerance.removesuffix("%")) / 100


def _format_row(rank: int, part: partseek.Part) -> dict[str, object]:
    """Return the cells of a table row by heading. A part that was found by filters alone has no score or views."""
    class_name = part.class_name or ""
    deviation = part.deviation_mm if isinstance(part, partseek.Result) else None
    return {
        ">#": rank,
        ">Score": f"{part.score:.3f}" if isinstance(part, partseek.Result) else "",
        ">Deviation (mm)": "" if deviation is None else f"{deviation:.3f}",
        "Path": part.path,
        "Body": _format_body(part),
        "Size (mm)": _format_size(part),
        **{name.replace("_", " ").capitalize(): part.metadata.get(name, "") for name in _METADATA_COLUMNS},
        "Class": f"{class_name}?" if part.predicted else class_name,
        "Seen from": " ".join(map(str, part.views)) if isinstance(part, partseek.Result) else "",
        ">Copies": len(part.copies) or "",
        ">Drawings": len(part.drawings) or "",
        ">Models": len(part.models) or "",
        ">Used in": len(part.used_in) or "",
    }


def _format_size(part: partseek.Part) -> str:
    if part.document_type == "drawing":
        return "drawing"
    return "no geometry" if part.geometry_error else format_size(part.size)


def _format_body(part: partseek.Part) -> str:
    """Return the name of a body, after its number of instances in the file `part.path` if `used_in` lists that file."""
    if part.body is None:
        return ""
    return next((f"{use.count} x {part.body}" for use in part.used_in if use.path == part.path), part.body)
