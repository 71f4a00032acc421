"""The conditions by which a catalogue selects parts."""

from typing import NamedTuple

from partseek_core.formats.document import DocumentKind
from partseek_query.catalogue.operations import register_message
from partseek_query.options import FilterOptions

DEFAULT_TOLERANCE = 0.1


class Filters(NamedTuple):
    """A hashable form of `FilterOptions`, with the default tolerance resolved."""

    size: tuple[float, ...] = ()
    tolerance: float = DEFAULT_TOLERANCE
    where: tuple[str, ...] = ()
    text: str = ""
    latest: bool = False
    kind: DocumentKind | None = None

    @classmethod
    def from_options(cls, options: FilterOptions, default_tolerance: float = DEFAULT_TOLERANCE) -> Filters:
        """Convert `options`, using `default_tolerance` unless they set a tolerance."""
        tolerance = default_tolerance if options.tolerance is None else options.tolerance
        return cls(
            tuple(options.size), tolerance, tuple(options.where), options.text.strip(), options.latest, options.kind
        )


@register_message
class Condition(NamedTuple):
    """A valid `where` condition."""

    field: str
    is_metadata: bool  # False for a measure
    operator: str
    operand: str | float | tuple[float, float]  # a text; the limit of an inequality; the bounds of `=` or `!=`


@register_message
class WordPlan(NamedTuple):
    """How to evaluate a query's words. It depends on the matches in all partitions, so the gateway decides it."""

    text: str  # after any correction
    is_corrected: bool = False
    fragment: str = ""  # if set, the part numbers that contain it match too
    ignored_words: tuple[str, ...] = ()


@register_message
class ResolvedFilters(NamedTuple):
    """`Filters` that are valid for a caller, in a form that each partition can evaluate on its own."""

    size: tuple[float, ...] = ()
    tolerance: float = DEFAULT_TOLERANCE
    conditions: tuple[Condition, ...] = ()
    words: WordPlan | None = None
    latest: bool = False
    kind: DocumentKind | None = None


NO_FILTERS = Filters()
