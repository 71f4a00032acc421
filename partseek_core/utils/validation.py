"""One-line messages for pydantic validation errors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from partseek_core.utils.errors import InputError

_REQUEST_SECTIONS = ("body", "query", "path")  # FastAPI prefixes each error location with one of these


def format_validation_errors(errors: Sequence[Mapping[str, Any]]) -> str:
    """Return "FIELD: CAUSE" for the first element of `ValidationError.errors()`."""
    error = errors[0]
    location = ".".join(str(step) for step in error["loc"] if step not in _REQUEST_SECTIONS)
    cause = "unknown setting" if error["type"] == "extra_forbidden" else error["msg"].removeprefix("Value error, ")
    return f"{location}: {cause}" if location else cause


@contextmanager
def wrap_validation_errors() -> Iterator[None]:
    """Convert a pydantic `ValidationError` into an `InputError`."""
    try:
        yield
    except ValidationError as error:
        raise InputError(format_validation_errors(error.errors())) from None
