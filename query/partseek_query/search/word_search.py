"""Search by words, and the words that filter a search by shape."""

from typing import Any

from partseek_core.utils.errors import InputError
from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.records import RowSelection
from partseek_query.options import SearchOptions
from partseek_query.schemas import Result, SearchResponse
from partseek_query.search.classification import find_class_index
from partseek_query.search.view import SnapshotView

# The other options of a shape are ignored, because a settings file may give them for every search.
_SHAPE_OPTIONS = ("fold", "classify")


def search_words(view: SnapshotView, options: SearchOptions) -> SearchResponse:
    """Return a page of the parts that match `options.text` and pass the filters, the best match first."""
    for name in _SHAPE_OPTIONS:
        if getattr(options, name):
            raise InputError(f"{name} does not apply to a search by words; omit it, or add a sketch or a model")
    matches = view.catalogue.search_words(
        Filters.from_options(options),
        range(options.offset, options.offset + options.top),
        _select_rows(view, options),
        can_ignore_words=not options.all_words,
    )
    return SearchResponse(
        id=options.text,
        snapshot=view.snapshot.manifest.number,
        results=[
            Result(**vars(part), score=score, views=[])
            for part, score in zip(matches.parts, matches.scores, strict=True)
        ],
        total=matches.total,
        corrected_text=matches.corrected_text,
        ignored_words=matches.ignored_words,
        suggestions=matches.suggestions,
    )


def describe_word_filter(
    view: SnapshotView, filters: Filters, selection: RowSelection, *, includes_drawings: bool
) -> dict[str, Any]:
    """Return the `SearchResponse` fields for the text of a search by shape, which ranks the parts in `selection`."""
    if not filters.text:
        return {}
    drawings = [view.catalogue.select_rows(filters, "drawings")] if includes_drawings else []
    matches = view.catalogue.search_words(filters, range(0), [selection, *drawings])
    return {"total": matches.total, "corrected_text": matches.corrected_text}


def _select_rows(view: SnapshotView, options: SearchOptions) -> list[RowSelection]:
    """Return one selection for `classes` and `unlike`, or none without them. A part need not have geometry."""
    catalogue = view.catalogue
    if not options.classes and not options.unlike:
        return []
    classes = [find_class_index(catalogue, name) for name in options.classes]
    unliked = [catalogue.find_occurrence(name, requires_geometry=False) for name in options.unlike]
    excluded = [address for occurrence in unliked for address in catalogue.list_result_addresses(occurrence)]
    return [catalogue.select_rows(documents="all", class_indices=classes, excluded=excluded)]
