"""Ranking of the classes for a query, and lookup of a class by name."""

from collections.abc import Sequence
from difflib import get_close_matches

from partseek_core.utils.errors import InputError
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.inputs.appearance_queries import PhotoQuery
from partseek_query.inputs.decoding import read_query
from partseek_query.inputs.queries import QueryInput
from partseek_query.options import QueryFile, StrokeSketch
from partseek_query.ranking.class_ensemble import compute_class_probabilities
from partseek_query.schemas import PartClass, Result
from partseek_query.search.class_examples import picture_classes
from partseek_query.search.view import SnapshotView

_MAX_SUGGESTION_INPUT_LENGTH = 100


def list_classes(view: SnapshotView) -> list[PartClass]:
    """Return the classes that have a visible part."""
    return list(view.catalogue.get_classes().values())


def classify_files(
    view: SnapshotView, files: Sequence[QueryFile], stroke_sketches: Sequence[StrokeSketch] = ()
) -> list[PartClass]:
    """Decode a query from `files` and `stroke_sketches`, and rank the classes for it."""
    query = read_query(view.snapshot, files, stroke_sketches)
    if isinstance(query, PhotoQuery):
        raise InputError(f"{files[0].name} is a photo, and only sketches and models are classified; search by it")
    return rank_classes(view, query)


def rank_classes(
    view: SnapshotView,
    query: QueryInput,
    max_count: int | None = None,
    results: Sequence[Result] = (),
    *,
    is_lines_only: bool = False,
) -> list[PartClass]:
    """Return up to `max_count` visible classes with the probability that `query` belongs to each, most probable first.

    `results` are the best results of a search by `query`, which picture their classes. With `is_lines_only`, the
    other classes' examples are selected without the deep encoder.
    """
    classes = view.catalogue.get_classes()
    if not classes:
        return []
    probabilities = compute_class_probabilities(view.snapshot, view.catalogue, query).tolist()
    order = sorted(classes, key=lambda index: -probabilities[index])[:max_count]
    ranked = {
        index: classes[index].model_copy(update={"probability": round(probabilities[index], 6)}) for index in order
    }
    return picture_classes(view, query, ranked, results, is_lines_only=is_lines_only)


def find_class_index(catalogue: Catalogue, name: str) -> int:
    """Return the index of the class with the name or alias `name`, in any letter case unless one matches exactly."""
    classes = catalogue.get_classes().items()
    index_by_name = {text: index for index, item in classes for text in (item.name, item.alias) if text}
    if name in index_by_name:
        return index_by_name[name]
    index_by_casefolded_name = {other.casefold(): index for other, index in index_by_name.items()}
    if name.casefold() in index_by_casefolded_name:
        return index_by_casefolded_name[name.casefold()]
    close_matches = get_close_matches(name[:_MAX_SUGGESTION_INPUT_LENGTH], index_by_name, n=1)
    suggestion = f"did you mean {close_matches[0]!r}? " if close_matches else ""
    raise InputError(f"there is no class {name!r}; {suggestion}`partseek classes` lists them")
