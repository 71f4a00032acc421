"""Indexed drawings as the results of a search by shape, alone or among models."""

from collections.abc import Callable, Sequence

import numpy as np

from partseek_core.formats.indexed_pages import unpack_drawing_pages
from partseek_core.formats.query_pages import MAX_QUERY_PAGES, DrawingFile
from partseek_core.utils.errors import InputError
from partseek_query.catalogue.filters import Filters
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import QueryInput
from partseek_query.options import SearchOptions
from partseek_query.ranking.method import EncodedQuery, QueryContext
from partseek_query.ranking.sheet_matching import SHEET_METHOD, SheetMatching
from partseek_query.schemas import Result
from partseek_query.search.result_builder import ResultBuilder
from partseek_query.search.shards import ShardRequest
from partseek_query.search.view import SnapshotView

_COMPARED_MODEL_COUNT = 20  # a drawing that matches worse than all of these follows all models
_MAX_MERGED_SCORE = 0.99  # so that an identical model precedes a drawing whose lengths raise its score above 1


def read_indexed_query(view: SnapshotView, name: str, view_ids: Sequence[int]) -> QueryInput:
    """Return the model or drawing with the path or ID `name` as a query. `view_ids` select some views of a drawing."""
    occurrence = view.catalogue.find_occurrence(name, requires_geometry=False)
    if not occurrence.is_drawing:
        return view.read_part_query(view.catalogue.find_occurrence(name))
    pages = unpack_drawing_pages(view.shards.read_asset(occurrence.address, "sheet_views"))
    file = DrawingFile(pages[:MAX_QUERY_PAGES], has_more_pages=len(pages) > MAX_QUERY_PAGES)
    if not any(page.views for page in file.pages):
        raise InputError(f"{name} has no lines that could be a view of a part; search by another file")
    return DrawingQuery([file], view.snapshot.encoders, view_ids)


def rank_documents(
    view: SnapshotView,
    query: QueryInput,
    options: SearchOptions,
    filters: Filters,
    rank_models: Callable[[SearchOptions], list[Result]],
    *,
    has_feedback: bool,
) -> list[Result]:
    """Return the requested page of the models that `rank_models` ranks, and of the drawings that pass `filters`."""
    if option := find_model_only_option(query, options, has_feedback=has_feedback):
        if options.kind == "drawing":
            raise InputError(f"{option} finds only models; omit it, or omit the kind")
        return rank_models(options)
    if not view.catalogue.summary.drawing_count:
        return rank_models(options)
    stop = options.offset + options.top
    selection = view.catalogue.select_rows(filters, "drawings")
    request = ShardRequest(SHEET_METHOD, _encode_query(view, query, options), stop, options.exact, selection)
    if (candidates := view.shards.search(request)) is None:
        return rank_models(options)

    drawings = ResultBuilder(view, candidates, filters).build_results(0, stop, [], collapse=False)
    models = rank_models(options.model_copy(update={"offset": 0, "top": max(stop, _COMPARED_MODEL_COUNT)}))
    model_scores = _score_as_drawings(view, request, models[:_COMPARED_MODEL_COUNT])
    return _merge_results(models, model_scores, drawings)[options.offset : stop]


def find_model_only_option(query: QueryInput, options: SearchOptions, *, has_feedback: bool) -> str | None:
    """Return the part of a request that cannot be applied to drawings, if there is one."""
    is_present_by_name = {
        f"a {query.kind} query": query.kind not in SheetMatching.query_kinds,
        f"the method {options.method}": options.method != "default",
        "a class": bool(options.classes),
        "the exclusion of mirror images": not options.mirror,
        "like or unlike as feedback": has_feedback,
    }
    return next((name for name, is_present in is_present_by_name.items() if is_present), None)


def _encode_query(view: SnapshotView, query: QueryInput, options: SearchOptions) -> EncodedQuery:
    encoded = SheetMatching().encode_query(query, QueryContext(view.snapshot, view.catalogue))
    if options.ignore_size:
        encoded.arrays.pop("extents", None)
    return encoded


def _score_as_drawings(view: SnapshotView, request: ShardRequest, models: list[Result]) -> np.ndarray:
    """Return the descending scores that `request` gives to `models`."""
    if not models:
        return np.empty(0)
    addresses = view.catalogue.find_addresses([model.part for model in models])
    selection = view.catalogue.select_rows(documents="models")._replace(included=tuple(addresses))
    candidates = view.shards.search(request._replace(selection=selection, depth=len(models), is_exact=True))
    return candidates.scores if candidates else np.empty(0)


def _merge_results(models: list[Result], model_scores: np.ndarray, drawings: list[Result]) -> list[Result]:
    """Insert each of `drawings` after as many `models` as have a higher one of `model_scores`.

    The scores of the two lists are on different scales, so a drawing takes the score of an adjacent model.
    """
    results: list[Result] = []
    model_count = 0
    for drawing in drawings:
        better_count = int(np.count_nonzero(model_scores >= min(drawing.score, _MAX_MERGED_SCORE)))
        position = len(models) if better_count == len(model_scores) else better_count
        results += models[model_count:position]
        model_count = position
        score = models[min(position, len(models) - 1)].score if models else drawing.score
        results.append(drawing.model_copy(update={"score": score}))
    return results + models[model_count:]
