"""Comparison of part numbers, as people write them in title blocks, metadata and file names."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import combinations

_SEGMENT = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"\d+")


def normalise_name(text: str) -> str:
    """Return the letters and digits of `text`, case-folded, with one space in place of each run of separators."""
    return " ".join(_SEGMENT.findall(unicodedata.normalize("NFKC", text).casefold()))


def remove_separators(name: str) -> str:
    """Return the normalised `name` without its spaces."""
    return name.replace(" ", "")


def is_same_number(first: str, second: str) -> bool:
    """Return whether two normalised numbers are equal. Separators may be omitted, but not moved between digits."""
    if remove_separators(first) != remove_separators(second):
        return False
    first_groups, second_groups = _DIGITS.findall(first), _DIGITS.findall(second)
    return first_groups == second_groups or 1 in (len(first_groups), len(second_groups))


def iter_named_numbers(name: str, *, is_prefix: bool = False) -> Iterator[str]:
    """Yield each run of segments of the normalised `name` that no further number adjoins.

    "4711 02 bracket" thus has the number "4711 02", but not "4711". With `is_prefix`, a run must start the name.
    """
    segments = ["", *name.split(), ""]
    for start, stop in combinations(range(1, len(segments)), 2):
        is_delimited = not (segments[start - 1].isdigit() or segments[stop][:1].isdigit())
        if is_delimited and (start == 1 or not is_prefix):
            yield " ".join(segments[start:stop])
