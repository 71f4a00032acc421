"""The final ranking of a search by drawing: the evidence of its views, dimensions, scale and part number.

How rare a match is, is judged among the best candidates of all shards. Hidden parts are not among them, and they do
not depend on the sharding.
"""

import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from partseek_core.drawings.evidence import (
    MILLIMETRES_PER_INCH,
    compute_dimension_evidence,
    compute_scale_evidence,
    compute_view_evidence,
    sum_over_views,
)
from partseek_core.drawings.views import BOX_PRECISION
from partseek_core.formats.query_pages import DrawingPage
from partseek_core.geometry.hole_columns import COUNTERBORE_DIAMETER, COUNTERSINK_DIAMETER, DIAMETER
from partseek_core.imaging.boxes import compute_sizes
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import QueryInput
from partseek_query.ranking.drawing_matching import combine_similarities, unpack_matches
from partseek_query.schemas import MatchedDimension, Result
from partseek_query.search.part_numbers import find_numbered_rows
from partseek_query.search.shards import Candidates, ShardRequest, list_addresses
from partseek_query.search.view import SnapshotView

EVIDENCE_DEPTH = 400  # the number of candidates that are weighed against one another
NO_VIEW = -1
_PART_NUMBER_EVIDENCE = 40
_EVIDENCE_SCALE = 8  # this much evidence gives a score of 0.5
_MIN_VIEW_EVIDENCE = 0.5  # of a view that a result lists
_HOLE_DIAMETER_COLUMNS = [DIAMETER, COUNTERBORE_DIAMETER, COUNTERSINK_DIAMETER]
_DIAMETER_DECIMALS = 2
_STANDARD_SCALES = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 8, 10, 20, 50])  # and their reciprocals
_STATED_SCALE = re.compile(r"(\d+(?:\.\d+)?):(\d+(?:\.\d+)?)")


def rerank_by_evidence(
    view: SnapshotView, query: DrawingQuery, request: ShardRequest, candidates: Candidates
) -> Candidates:
    """Return the descending `candidates` of `request`, and the parts with the sheet's number, with their final scores.

    The `views` of the result have a column for each view of the query, which is `NO_VIEW` if it does not match.
    """
    numbered = _search_numbered_parts(view, query, request)
    is_other = ~np.isin(candidates.ids, [batch.ids for batch in numbered])
    batches = [*numbered, Candidates(*(column[is_other] for column in candidates))]
    candidates = Candidates(*map(np.concatenate, zip(*batches, strict=True)))
    matched_views, similarities = unpack_matches(candidates.views)
    head = slice(EVIDENCE_DEPTH)

    view_evidence = compute_view_evidence(similarities[:, head], query.weights)
    extents, hole_diameters, hole_parts = _read_measures(view, candidates.shards[head], candidates.rows[head])
    evidence = sum_over_views(view_evidence, query.view_ids)
    evidence += compute_dimension_evidence(_list_numbers(query), extents, hole_diameters, hole_parts).scores
    evidence += _compute_scale_evidence(query, similarities[:, head], extents)
    evidence[: sum(len(batch.ids) for batch in numbered)] += _PART_NUMBER_EVIDENCE

    feedback = candidates.scores - combine_similarities(similarities, query.weights, query.view_ids)
    head_scores = evidence / (evidence + _EVIDENCE_SCALE) + feedback[head]
    tail_scores = candidates.scores[EVIDENCE_DEPTH:] - candidates.scores[head][-1] + head_scores.min()
    scores = np.concatenate([head_scores, np.nextafter(tail_scores, -np.inf)])
    view_evidence = np.pad(view_evidence, [(0, 0), (0, len(tail_scores))])
    return candidates._replace(scores=scores, views=_select_views(query, matched_views, view_evidence))


def add_matched_dimensions(query: DrawingQuery, result: Result) -> Result:
    """Return `result` with the dimensions of `query` that are its extents or the diameters of its holes."""
    diameters = [
        diameter
        for hole in result.holes or ()
        for diameter in (hole.diameter, hole.counterbore_diameter, hole.countersink_diameter)
        if diameter
    ]
    hole_diameters = np.unique(np.round(diameters, _DIAMETER_DECIMALS))
    numbers = _list_numbers(query)
    evidence = compute_dimension_evidence(
        numbers, np.array([result.size]), hole_diameters, np.zeros(len(hole_diameters), int)
    )
    features: dict[float, Literal["extent", "hole"]] = dict.fromkeys(numbers[evidence.is_extent[0]].tolist(), "extent")
    features |= dict.fromkeys(numbers[evidence.is_hole_diameter[0]].tolist(), "hole")
    dimensions = [
        MatchedDimension(
            **vars(page.locate_box(dimension.box)),
            text=dimension.text,
            value_mm=round(dimension.value * evidence.millimetres_per_unit[0], 4),
            feature=features[dimension.value],
        )
        for page in query.pages
        for dimension in page.content.dimensions
        if dimension.kind != "radius" and dimension.value in features
    ]
    return result.model_copy(update={"dimensions": dimensions})


def describe_drawing(query: QueryInput) -> dict[str, Any]:
    """Return the fields of a `SearchResponse` that say what was read from `query`, if it is a drawing."""
    if not isinstance(query, DrawingQuery):
        return {}
    return {"query_kind": "drawing", "sheet_views": query.views, "warnings": query.warnings}


def _search_numbered_parts(view: SnapshotView, query: DrawingQuery, request: ShardRequest) -> Sequence[Candidates]:
    """Return one batch of the allowed parts that have the number in a title block, or no batch if there are none."""
    fields = ("part_number", "drawing_number")
    numbers = {page.content.title_block.get(field, "") for page in query.pages for field in fields}
    if not (addresses := find_numbered_rows(view.catalogue, numbers)):
        return []
    selection = request.selection._replace(included=tuple(addresses))
    candidates = view.shards.search(request._replace(selection=selection, is_exact=True))
    return [] if candidates is None else [candidates]


def _list_numbers(query: DrawingQuery) -> np.ndarray:
    dimensions = [dimension for page in query.pages for dimension in page.content.dimensions]
    return np.unique([dimension.value for dimension in dimensions if dimension.kind != "radius"])


def _read_measures(
    view: SnapshotView, shards: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the extents, hole diameters and their part indices for `compute_dimension_evidence`."""
    occurrences = view.catalogue.list_occurrences(shards, rows)
    _, first_indices = np.unique(occurrences.part_indices, return_index=True)
    extents, diameters = [], []
    measures = view.shards.read_values(list_addresses(shards, rows), ["size", "holes"])
    for row, unit in zip(measures, occurrences.millimetres_per_unit[first_indices], strict=True):
        extents.append(row["size"] * unit)
        values = row["holes"][:, _HOLE_DIAMETER_COLUMNS] if "holes" in row else np.empty(0)
        diameters.append(np.unique((values[values > 0] * unit).round(_DIAMETER_DECIMALS)))
    return np.array(extents), np.concatenate(diameters), np.arange(len(rows)).repeat(list(map(len, diameters)))


def _compute_scale_evidence(query: DrawingQuery, similarities: np.ndarray, extents: np.ndarray) -> np.ndarray:
    """Return the evidence (parts,) of the page whose views best agree on a scale."""
    sides = compute_sizes(np.array([candidate.box for candidate in query.candidates]))
    evidence = np.zeros(len(extents))
    for page_index in np.unique(query.page_indices):
        page = query.pages[page_index].content
        indices = np.flatnonzero(query.page_indices == page_index)
        page_evidence = compute_scale_evidence(
            similarities[indices] * query.weights[indices, None],
            sides[indices],
            np.full(len(indices), BOX_PRECISION * max(page.size)),
            query.view_ids[indices],
            extents,
            _list_likely_scales(page),
        )
        evidence = np.maximum(evidence, page_evidence)
    return evidence


def _list_likely_scales(page: DrawingPage) -> np.ndarray:
    """Return the lengths on `page`, in its unit, that one millimetre of the part is likely to have."""
    if page.millimetres_per_unit is None:
        return np.array([1, 1 / MILLIMETRES_PER_INCH] if page.is_full_scale else [])
    if page.is_full_scale:
        ratios = np.ones(1)
    elif (match := _STATED_SCALE.fullmatch(page.title_block.get("scale", ""))) and float(match[1]) * float(match[2]):
        ratios = np.array([float(match[1]) / float(match[2])])
    else:
        ratios = np.union1d(_STANDARD_SCALES, 1 / _STANDARD_SCALES)
    return ratios / page.millimetres_per_unit


def _select_views(query: DrawingQuery, matched_views: np.ndarray, view_evidence: np.ndarray) -> np.ndarray:
    """Return the matching view (parts, query views) of the best candidate of each view that is evidence for a part."""
    selected = np.full((len(query.views), matched_views.shape[1]), NO_VIEW)
    best_evidence = np.full(selected.shape, _MIN_VIEW_EVIDENCE)
    for view_id, views, evidence in zip(query.view_ids, matched_views, view_evidence, strict=True):
        is_better = evidence > best_evidence[view_id]
        selected[view_id, is_better] = views[is_better]
        best_evidence[view_id, is_better] = evidence[is_better]
    return selected.T
