"""The records that a `Catalogue` accepts and returns.

An *occurrence* is a file, or a body in a file. A *part* is a distinct shape with one row in a shard, and has one or
more occurrences. A *result* is the occurrences that have the same geometry and no conflicting part number or material.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from partseek_query.catalogue.filters import ResolvedFilters
from partseek_query.catalogue.operations import register_message
from partseek_query.schemas import Part
from partseek_query.snapshot import RowAddress

NO_CLASS = -1
SHARD_SHIFT = 32

# Identifies an occurrence within one snapshot: its shard, then `SHARD_SHIFT` bits for its row in a catalogue file.
type OccurrenceKey = int
# "geometry" is the models that have geometry. "drawings" leaves out those that such a model represents, unless the
# filters select a kind.
type DocumentSet = Literal["geometry", "models", "drawings", "all"]

register_message(RowAddress)


@register_message
class Occurrence(NamedTuple):
    """One file or body."""

    key: OccurrenceKey
    part_id: str
    address: RowAddress
    millimetres_per_unit: float  # converts the measures in the shard
    is_drawing: bool = False


@register_message
class OccurrenceBatch(NamedTuple):
    """The occurrences of a list of parts, as arrays of shape (occurrences,), in the order of that list."""

    keys: np.ndarray
    part_indices: np.ndarray  # into the list of parts
    millimetres_per_unit: np.ndarray


@register_message
class ResultMembers(NamedTuple):
    """The occurrences of one result that pass the filters, the preferred one first."""

    position: int  # of its first part or occurrence in the ranked list
    result_id: OccurrenceKey
    keys: list[OccurrenceKey]
    file_keys: list[int]  # for each of `keys`; equal for a file and its bodies


@register_message
class KnownClasses(NamedTuple):
    """The classes that exist for a caller: the labels of visible files, or the families that have a visible part."""

    indices: tuple[int, ...]
    has_hidden: bool  # whether some class has only hidden members


@register_message
class RowSelection(NamedTuple):
    """A description of the parts that may be results, from which each partition computes its masks."""

    filters: ResolvedFilters
    known_classes: KnownClasses
    documents: DocumentSet = "geometry"
    classes: tuple[int, ...] = ()  # if there are any, a part must have one of them
    excluded: tuple[RowAddress, ...] = ()
    included: tuple[RowAddress, ...] | None = None  # if set, all other parts are left out


class WordMatches(NamedTuple):
    """A page of the results of a search by words. `SearchResponse` defines the other fields."""

    parts: list[Part]
    scores: list[float]
    total: int
    corrected_text: str | None
    ignored_words: list[str]
    suggestions: list[str]


def get_key_shards(keys: Iterable[OccurrenceKey]) -> set[int]:
    """Return the numbers of the shards that hold the occurrences `keys`."""
    return {key >> SHARD_SHIFT for key in keys}
