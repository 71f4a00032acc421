"""Printing. Results go to standard output, and messages to standard error."""

import json
import sys
from collections.abc import Iterable, Sequence

_REDIRECTED_TABLE_WIDTH = 1000  # characters; wide enough that rows in a file or a pipe do not wrap


def escape_control_characters(value: object) -> str:
    """Return `value` as printable text, so that a file name cannot send escape sequences to the terminal."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in str(value))


def print_stdout(line: object = "") -> None:
    """Print one line of results."""
    print(escape_control_characters(line), flush=True)


def print_stderr(line: object) -> None:
    """Print one line of messages."""
    print(escape_control_characters(line), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    """Print `value` as one line of JSON."""
    print(json.dumps(value, default=str), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print `rows` as aligned columns. A column whose heading starts with `>` is right-aligned."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (
        Column(Text(heading.lstrip(">")), justify="right" if heading.startswith(">") else "left", overflow="fold")
        for heading in headings
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(escape_control_characters(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else _REDIRECTED_TABLE_WIDTH).print(table)


def format_occurrence(path: str, body: str | None) -> str:
    """Return the name of a file, or of one `body` in it. Readers call an unnamed body "body 1"."""
    return path if body is None else f"{path}, body {body.removeprefix('body ')}"


def format_size(extents: Iterable[float]) -> str:
    """Return `extents`, which are in millimetres, as in "40 x 20 x 5.5"."""
    return " x ".join(map(_format_extent, extents))


def _format_extent(millimetres: float) -> str:
    """Return four significant digits, or all integer digits where those would need an exponent."""
    return f"{round(millimetres, 3):.4g}" if millimetres < 10_000 else f"{millimetres:.0f}"
