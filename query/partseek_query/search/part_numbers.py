"""Lookup of the models that have the part number of a drawing's title block."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from partseek_core.text.part_numbers import is_same_number, iter_named_numbers, normalise_name, remove_separators
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.catalogue.filters import NO_FILTERS
from partseek_query.schemas import Part
from partseek_query.snapshot import RowAddress

_NUMBER_LENGTHS = range(4, 41)  # letters and digits
_MAX_PARTS_PER_NUMBER = 20  # a number that more parts share is that of a project


def find_numbered_rows(catalogue: Catalogue, numbers: Iterable[str]) -> set[RowAddress]:
    """Return the visible models with geometry whose part number is one of `numbers`, or whose name starts with one."""
    part_ids = []
    for number in numbers:
        normalised = normalise_name(number)
        if len(remove_separators(normalised)) not in _NUMBER_LENGTHS or not any(map(str.isdigit, number)):
            continue
        parts = catalogue.browse_parts(NO_FILTERS._replace(text=number, kind="model"), _MAX_PARTS_PER_NUMBER + 1)
        if len(parts) <= _MAX_PARTS_PER_NUMBER:
            part_ids += [part.part for part in parts if not part.geometry_error and _has_number(part, normalised)]
    return catalogue.find_addresses(part_ids)


def _has_number(part: Part, number: str) -> bool:
    """Return whether `part` has the normalised `number`."""
    if part.body is None and (part_number := part.metadata.get("part_number")):
        return is_same_number(number, normalise_name(part_number))
    names = [part.body] if part.body else [PurePosixPath(path).stem for path in (part.path, *part.copies)]
    prefixes = (prefix for name in names for prefix in iter_named_numbers(normalise_name(name), is_prefix=True))
    return any(is_same_number(number, prefix) for prefix in prefixes)
