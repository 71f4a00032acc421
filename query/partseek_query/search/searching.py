"""Search by shape: decode the query, retrieve candidates, rerank them and build the results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from partseek_core.storage.columns import Row
from partseek_core.utils.errors import InputError
from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.partitions import PartitionUnavailableError
from partseek_query.catalogue.records import DocumentSet, Occurrence, RowSelection
from partseek_query.inputs.appearance_queries import AppearanceQuery, DescriptionQuery, PhotoQuery
from partseek_query.inputs.decoding import read_query
from partseek_query.inputs.queries import PartQuery, QueryInput, SketchQuery
from partseek_query.options import QueryFile, SearchOptions, StrokeSketch
from partseek_query.ranking.appearance_feedback import apply_feedback
from partseek_query.ranking.method import EncodedQuery, QueryContext
from partseek_query.ranking.registry import get_method
from partseek_query.schemas import Result, SearchResponse
from partseek_query.search.classification import find_class_index, rank_classes
from partseek_query.search.drawing_ranking import (
    describe_drawing,
)
from partseek_query.search.drawing_results import find_model_only_option, rank_documents, read_indexed_query
from partseek_query.search.duplicates import find_mirror_images
from partseek_query.search.hole_search import search_hole_pattern
from partseek_query.search.part_ranking import rank_parts
from partseek_query.search.region_search import search_region
from partseek_query.search.view import SnapshotView
from partseek_query.search.word_search import describe_word_filter, search_words
from partseek_query.snapshot import RowAddress

_SAME_SIZE_TOLERANCE = 0.02
_NO_APPEARANCE_WARNING = (
    "ranked by lines alone, because this snapshot was indexed with the deep encoder of release 0.1.0; "
    "run `partseek index` to add the appearance vectors"
)


def search_parts(
    view: SnapshotView,
    files: Sequence[QueryFile],
    options: SearchOptions,
    stroke_sketches: Sequence[StrokeSketch] = (),
) -> SearchResponse:
    """Return the parts most similar to `files` and `stroke_sketches` or, without those, to the first liked part.

    If `options` give a hole pattern or a region, return the parts that contain it instead. With only words,
    return the parts that match them. With `options.partial`, leave out the partitions that are unavailable.
    """
    missing: list[str] = []
    while True:
        try:
            response = _dispatch_search(view, files, options, stroke_sketches)
        except PartitionUnavailableError as error:
            unavailable = error.shards_by_partition
            if not options.partial:
                raise PartitionUnavailableError(unavailable, "try again, or request partial results") from error
            if not set(missing).isdisjoint(unavailable):  # the query itself needs that partition
                raise
            missing += unavailable
            view = replace(view, catalogue=view.catalogue.omit_shards(list(chain(*unavailable.values()))))
        else:
            return response.model_copy(update={"missing": missing}) if missing else response


def _dispatch_search(
    view: SnapshotView, files: Sequence[QueryFile], options: SearchOptions, stroke_sketches: Sequence[StrokeSketch]
) -> SearchResponse:
    is_by_contents = bool(options.holes or options.hole_ids or options.mates or options.face_ids or options.region)
    if options.text.strip() and not (is_by_contents or files or stroke_sketches or options.like or options.describe):
        return search_words(view, options)
    catalogue = view.catalogue
    unliked = [catalogue.find_occurrence(name, requires_geometry=False) for name in options.unlike]
    if is_by_contents:
        return _search_contents(view, files, options, unliked, has_strokes=bool(stroke_sketches))
    if options.describe:
        if files or stroke_sketches or options.crop:
            raise InputError("describe cannot be combined with a file, strokes or crop; give filters, or omit it")
        description = DescriptionQuery(options.describe, view.snapshot)
        return _search_appearance(view, description, options.describe, options, unliked)
    is_query_indexed = bool(options.like) and not files and not stroke_sketches
    query: QueryInput | PhotoQuery
    if is_query_indexed:
        _reject_options(options, ["crop"], "an indexed part")
        query = read_indexed_query(view, options.like[0], options.view_ids)
        query_id = options.like[0]
    else:
        query = read_query(
            view.snapshot, files, stroke_sketches, options.unit, options.input_type, options.view_ids, options.crop
        )
        query_id = ", ".join(file.name for file in files) or "strokes"
    if isinstance(query, PhotoQuery):
        return _search_appearance(view, query, query_id, options, unliked)

    liked = [catalogue.find_occurrence(name) for name in options.like[is_query_indexed:]]
    classes = [find_class_index(catalogue, name) for name in options.classes]
    _check_method_accepts(view, options.method, query, has_feedback=bool(liked or unliked))

    filters = _build_filters(options, query)
    mirror_images = [] if options.mirror else find_mirror_images(view, _require_part_query(query))
    selection = _select_rows(view, filters, classes, unliked, mirror_images)

    def rank_models(page_options: SearchOptions) -> list[Result]:
        if not catalogue.summary.part_count or options.kind == "drawing":
            return []
        _check_method_is_available(view, options.method)
        context = QueryContext(
            view.snapshot,
            catalogue,
            selected_classes=classes,
            includes_mirror_images=options.mirror,
            is_lines_only=options.lines_only,
            liked_parts=_read_feedback(view, liked),
            unliked_parts=_read_feedback(view, unliked),
        )
        encoded_query = view.methods[options.method].encode_query(query, context)
        return rank_parts(view, query, encoded_query, page_options, filters, selection)

    results = rank_documents(view, query, options, filters, rank_models, has_feedback=bool(liked or unliked))
    includes_drawings = not find_model_only_option(query, options, has_feedback=bool(liked or unliked))
    ranked_classes = []
    if options.classify:
        first_results = [] if options.offset else results
        ranked_classes = rank_classes(view, query, options.classify, first_results, is_lines_only=options.lines_only)
    return SearchResponse(
        id=query_id,
        snapshot=view.snapshot.manifest.number,
        results=results,
        classes=ranked_classes,
        **describe_word_filter(view, filters, selection, includes_drawings=includes_drawings),
        **(describe_drawing(query) or _describe_query(view, query, options)),
    )


def _search_appearance(
    view: SnapshotView, query: AppearanceQuery, query_id: str, options: SearchOptions, unliked: Sequence[Occurrence]
) -> SearchResponse:
    """Return the models that look like photos or a description, including those that have only a preview image."""
    _reject_options(options, ["method", "same_size", "mirror", "lines_only"], query.kind)
    _reject_drawing_kind(options, query.kind)
    catalogue = view.catalogue
    liked = [catalogue.find_occurrence(name) for name in options.like]
    classes = [find_class_index(catalogue, name) for name in options.classes]
    filters = Filters.from_options(options)
    selection = _select_rows(view, filters, classes, unliked, documents="models")
    results: list[Result] = []
    if view.snapshot.manifest.parts:
        liked_vectors, unliked_vectors = (
            [part["appearance"] for part in _read_feedback(view, occurrences)] for occurrences in (liked, unliked)
        )
        encoded_query = EncodedQuery({"appearance": apply_feedback(query.appearance, liked_vectors, unliked_vectors)})
        results = rank_parts(view, query, encoded_query, options, filters, selection)
    return SearchResponse(
        id=query_id,
        snapshot=view.snapshot.manifest.number,
        results=results,
        query_kind=query.kind,
        photos=query.photos if isinstance(query, PhotoQuery) else [],
        **describe_word_filter(view, filters, selection, includes_drawings=False),
    )


def _read_feedback(view: SnapshotView, occurrences: Sequence[Occurrence]) -> list[Row]:
    """Return the columns of the `occurrences` that have geometry. Any other unliked file is only excluded."""
    parts = (view.shards.read_features(occurrence.address) for occurrence in occurrences if not occurrence.is_drawing)
    return [part for part in parts if part["codes"].any()]


def _describe_query(view: SnapshotView, query: QueryInput, options: SearchOptions) -> dict[str, Any]:
    """Return the `query_kind` and the `warnings` of a search by sketches or a model."""
    snapshot = view.snapshot
    expects_appearance = snapshot.manifest.features.encoder == "deep" and options.method == "default"
    is_degraded = expects_appearance and not snapshot.has_appearance and not options.lines_only
    return {"query_kind": query.kind, "warnings": [_NO_APPEARANCE_WARNING] if is_degraded else []}


def _search_contents(
    view: SnapshotView,
    files: Sequence[QueryFile],
    options: SearchOptions,
    unliked: Sequence[Occurrence],
    *,
    has_strokes: bool,
) -> SearchResponse:
    """Return the parts that contain a hole pattern or a region."""
    _check_content_options(options, len(files), has_strokes=has_strokes)
    classes = [find_class_index(view.catalogue, name) for name in options.classes]
    filters = Filters.from_options(options)
    selection = _select_rows(view, filters, classes, unliked)
    if options.holes or options.hole_ids:
        results = search_hole_pattern(view, options, filters, selection)
    else:
        results = search_region(view, files, options, filters, selection)
    query_id = ", ".join([*options.like, *(file.name for file in files)]) or "holes"
    corrected_text = view.catalogue.search_words(filters, range(0)).corrected_text if filters.text else None
    return SearchResponse(
        id=query_id, snapshot=view.snapshot.manifest.number, results=results, corrected_text=corrected_text
    )


def _check_content_options(options: SearchOptions, file_count: int, *, has_strokes: bool) -> None:
    is_pattern = bool(options.holes or options.hole_ids)
    if options.mates and not is_pattern:
        raise InputError("mates applies to a hole pattern; give holes, or a liked part and its hole IDs")
    source_count = sum(map(bool, (options.holes, options.hole_ids, options.face_ids, options.region)))
    expected_like_count = 1 if options.hole_ids or options.face_ids else 0
    expected_file_count = 1 if options.region else 0
    if has_strokes or (source_count, len(options.like), file_count) != (1, expected_like_count, expected_file_count):
        raise InputError(
            "give exactly one of: holes alone, one liked part with its hole IDs or its face IDs, "
            "or one model with region"
        )
    query_description = "holes" if is_pattern else "region"
    _reject_drawing_kind(options, query_description)
    names = ["method", "describe", "crop", "fold", "classify", "same_size", *(["mirror"] if is_pattern else [])]
    _reject_options(options, names, query_description)


def _reject_options(options: SearchOptions, names: Sequence[str], query_description: str) -> None:
    """Raise an `InputError` if one of the options `names` differs from its default."""
    for name in names:
        if getattr(options, name) != SearchOptions.model_fields[name].default:
            raise InputError(f"{name} does not apply to a search by {query_description}; omit it")


def _reject_drawing_kind(options: SearchOptions, query_description: str) -> None:
    if options.kind == "drawing":
        raise InputError(f"a search by {query_description} finds only models; omit the kind")


def _check_method_accepts(view: SnapshotView, name: str, query: QueryInput, *, has_feedback: bool) -> None:
    method = get_method(name, view.methods)
    if query.kind not in method.query_kinds:
        raise InputError(f"method {name} accepts {' and '.join(method.query_kinds)} queries, not {query.kind}")
    if has_feedback and not method.accepts_feedback:
        names = ", ".join(other for other, candidate in view.methods.items() if candidate.accepts_feedback)
        raise InputError(f"method {name} does not accept like or unlike as feedback; use method {names}")


def _check_method_is_available(view: SnapshotView, name: str) -> None:
    method = view.methods[name]
    if not method.is_available(view.snapshot):
        option = f" --with {method.index_extra}" if method.index_extra else ""
        raise InputError(f"this store has no {name} model; index again{option}")


def _require_part_query(query: QueryInput) -> PartQuery:
    if isinstance(query, SketchQuery):
        raise InputError("a sketch has no left or right hand; search by a model to exclude mirror images")
    return query


def _build_filters(options: SearchOptions, query: QueryInput) -> Filters:
    if not options.same_size:
        return Filters.from_options(options)
    if isinstance(query, SketchQuery) or options.size:
        raise InputError("same size takes the size from a model; with a sketch, or for another size, give only size")
    return Filters.from_options(options, _SAME_SIZE_TOLERANCE)._replace(size=tuple(query.extents.tolist()))


def _select_rows(
    view: SnapshotView,
    filters: Filters,
    classes: Sequence[int],
    unliked: Sequence[Occurrence],
    excluded: Sequence[RowAddress] = (),
    *,
    documents: DocumentSet = "geometry",
) -> RowSelection:
    """Describe the parts that may be results: not `excluded`, nor any that shares a result with one of `unliked`."""
    excluded = list(chain(excluded, *map(view.catalogue.list_result_addresses, unliked)))
    return view.catalogue.select_rows(filters, documents, classes, excluded)
