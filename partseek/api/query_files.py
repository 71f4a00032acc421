"""The query files of `search --batch` and `evaluate`: UTF-8 text with one JSON object per line."""

from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_core.utils.table_files.text import decode_text
from partseek_core.utils.validation import format_validation_errors

_EXAMPLE_LINE = '{"id": "a", "files": ["a.png"]}'


class Query(BaseModel):
    """One line of a query file. `like`, `unlike`, `relevant` and `ignore` contain paths of indexed files."""

    id: str | int
    files: list[Path] = []  # written relative to the query file
    text: str = ""
    describe: str = ""
    crop: list[tuple[float, float, float, float] | str] = []
    like: list[str] = []
    unlike: list[str] = []
    relevant: list[str] = []  # for evaluation: the correct results
    ignore: list[str] = []  # for evaluation: results that are removed from the ranking
    holes: list[tuple[float, float, float]] | str = ""
    hole_ids: list[int] = []
    mates: bool = False
    face_ids: list[int] = []
    region: bool = False

    @property
    def content_options(self) -> dict[str, Any]:
        """The arguments of `Index.search` for holes, a region, a description or crop boxes, if the line sets them."""
        names = {"holes", "hole_ids", "mates", "face_ids", "region", "describe", "crop"}
        return self.model_dump(include=names, exclude_defaults=True)


def read_queries(path: Path) -> list[Query]:
    """Return the queries in the file at `path`, with their `files` resolved against its directory."""
    queries = []
    for line_number, line in enumerate(StringIO(_read_text(path), newline=None), 1):
        if not line.strip():
            continue
        try:
            query = Query.model_validate_json(line)
        except ValidationError as error:
            cause = format_validation_errors(error.errors())
            raise InputError(f"{path}, line {line_number}: {cause}; write a line as in {_EXAMPLE_LINE}") from None
        query.files = [path.parent / str(file).replace("\\", "/") for file in query.files]
        queries.append(query)
    if not queries:
        raise InputError(f"{path} contains no queries; write one per line, as in {_EXAMPLE_LINE}")
    return queries


def _read_text(path: Path) -> str:
    with wrap_io_errors(f"cannot read {path}", InputError):
        content = path.read_bytes()
    try:
        return decode_text(str(path), content, "utf-8")
    except InputError as error:  # its message suggests --encoding, which does not apply to query files
        raise InputError(f"{path} is not valid UTF-8; save it as UTF-8") from error
