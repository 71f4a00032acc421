"""The command `partseek evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import partseek
from partseek.cli.config import JsonOption, StoreOption
from partseek.cli.output import print_json, print_stderr, print_stdout, print_table
from partseek.cli.progress import show_progress
from partseek.cli.search_options import METHODS_HELP


def evaluate_store(
    store: StoreOption,
    queries: Annotated[
        Path | None, typer.Option(metavar="QUERIES.jsonl", help="Queries with their relevant parts, one per line.")
    ] = None,
    labels: Annotated[
        str | None, typer.Option(metavar="CSV", help="The true class of each file (default: the store's labels).")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The text encoding of --labels (default: UTF-8).")
    ] = None,
    methods: Annotated[
        list[str] | None, typer.Option("--method", metavar="NAME", help=f"{METHODS_HELP} Repeatable.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="The number of results to score per query.")] = 1000,
    sketches: Annotated[
        int,
        typer.Option(min=0, max=100, help="With labels: the number of three-view sketch sets to simulate per part."),
    ] = 5,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Write a report with curves and the worst queries.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure retrieval and classification accuracy on queries with known answers."""
    from partseek.reports.evaluation_html import render_evaluation_html
    from partseek.reports.evaluation_tables import build_evaluation_tables
    from partseek_core.utils.locations import wrap_io_errors

    with show_progress("completed") as progress:
        evaluation = partseek.evaluate(
            store,
            queries=queries,
            labels=labels,
            encoding=encoding,
            methods=methods or ["default"],
            top=top,
            sketches=sketches,
            progress=progress,
        )
    for note in evaluation.notes:
        print_stderr(note)
    if as_json:
        print_json(_convert_to_json(evaluation))
    else:
        for table in build_evaluation_tables(evaluation):
            name_heading, *value_headings = table.headings
            print_stdout(table.title)
            print_table([name_heading, *(f">{heading}" for heading in value_headings)], table.rows)
            print_stdout()
    if report:
        page = render_evaluation_html(evaluation)
        with wrap_io_errors(f"cannot write {report}", partseek.InputError):
            report.write_text(page, "utf-8")


def _convert_to_json(evaluation: partseek.Evaluation) -> dict[str, Any]:
    methods = {
        method: {name: estimate._asdict() for name, estimate in retrieval.measures.items()}
        for method, retrieval in evaluation.retrieval.items()
    }
    classification = None
    if evaluation.classification:
        curves = {name: curve.tolist() for name, curve in evaluation.classification.within.items()}
        classification = evaluation.classification._asdict() | {"within": curves}
    return {"queries": evaluation.queries, "methods": methods, "classification": classification}
