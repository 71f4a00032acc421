"""Lookup of the parts that have a given model's shape, the same, mirrored or scaled, or that nearly have it."""

from dataclasses import dataclass
from typing import get_args

from partseek_core.matching.changed_faces import measure_changed_fraction
from partseek_core.matching.comparison import DuplicateKind, Match, match_shapes, measure_shapes
from partseek_core.matching.differences import describe_differences
from partseek_core.matching.shape import Shape
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_query.inputs.decoding import read_mesh_query
from partseek_query.inputs.queries import PartQuery
from partseek_query.options import CheckOptions, QueryFile
from partseek_query.schemas import DuplicateList, DuplicateMatch, SimilarPart
from partseek_query.search.comparing import round_length
from partseek_query.search.duplicate_candidates import (
    DuplicateCandidate,
    select_duplicate_candidates,
    select_nearest_candidates,
)
from partseek_query.search.view import SnapshotView
from partseek_query.snapshot import RowAddress

# Only this many candidates are verified, in ascending order of their signature distance.
_MAX_SAME_SIZE_CANDIDATES = 100
_MAX_SCALED_CANDIDATES = 20
_SPARE_SIMILAR_CANDIDATES = 3  # measured beyond the number that is listed
_MAX_SIMILAR_DEVIATION = 0.5  # in RMS radii of the model


@dataclass
class _Duplicate:
    candidate: DuplicateCandidate
    match: Match  # from the candidate to the query
    is_verified: bool


def check_model(view: SnapshotView, file: QueryFile, options: CheckOptions) -> DuplicateList:
    """Return the duplicates of a model (the same shape, mirror images, then scaled copies), and its nearest parts."""
    query = read_mesh_query(view.snapshot, file, options.unit)
    shape = query.read_shape()
    found = _find_duplicates(view, query, shape, options.tolerance_mm, _MAX_SCALED_CANDIDATES)
    similar = _find_similar_parts(view, query, shape, found, options) if options.similar else []
    return DuplicateList(duplicates=_describe_duplicates(view, found), similar=similar)


def find_part_duplicates(
    view: SnapshotView, name: str, tolerance_mm: float = DEFAULT_TOLERANCE_MM
) -> list[DuplicateMatch]:
    """Return the duplicates of the indexed part with the path or ID `name`, other than that part."""
    occurrence = view.catalogue.find_occurrence(name)
    query = view.read_part_query(occurrence)
    found = _find_duplicates(view, query, query.read_shape(), tolerance_mm, _MAX_SCALED_CANDIDATES)
    return [match for match in _describe_duplicates(view, found) if match.part != occurrence.part_id]


def find_mirror_images(view: SnapshotView, query: PartQuery) -> list[RowAddress]:
    """Return the parts that are mirror images of `query`."""
    found = _find_duplicates(view, query, query.read_shape(), DEFAULT_TOLERANCE_MM, max_scaled_count=0)
    return [duplicate.candidate.address for duplicate in found if duplicate.match.kind == "mirror"]


def _describe_duplicates(view: SnapshotView, found: list[_Duplicate]) -> list[DuplicateMatch]:
    """Sort `found` by kind. Within a kind and within a part, the released, latest file comes first."""
    ordered_keys = view.catalogue.sort_by_preference([key for duplicate in found for key in duplicate.candidate.keys])
    ranks = {key: rank for rank, key in enumerate(ordered_keys)}
    kinds = get_args(DuplicateKind)
    found = sorted(
        found,
        key=lambda duplicate: (
            kinds.index(duplicate.match.kind),
            min(map(ranks.__getitem__, duplicate.candidate.keys)),
        ),
    )
    parts = view.catalogue.get_parts([sorted(duplicate.candidate.keys, key=ranks.__getitem__) for duplicate in found])
    return [
        DuplicateMatch(**vars(part), kind=duplicate.match.kind, verified=duplicate.is_verified)
        for part, duplicate in zip(parts, found, strict=True)
    ]


def _find_duplicates(
    view: SnapshotView, query: PartQuery, shape: Shape | None, tolerance_mm: float, max_scaled_count: int
) -> list[_Duplicate]:
    if shape is None or not view.snapshot.shards:
        return []
    found = []
    for candidate in select_duplicate_candidates(
        view, query, tolerance_mm, _MAX_SAME_SIZE_CANDIDATES, max_scaled_count
    ):
        other = view.read_shape(*candidate.identity)
        if other and (match := match_shapes(other, shape, tolerance_mm)):
            found.append(_Duplicate(candidate, match, is_verified=not (shape.is_preview or other.is_preview)))
    return found


def _find_similar_parts(
    view: SnapshotView, query: PartQuery, shape: Shape, found: list[_Duplicate], options: CheckOptions
) -> list[SimilarPart]:
    """Measure the parts with the nearest measures, other than the same parts and scaled copies in `found`."""
    if not view.snapshot.shards:
        return []
    matches = {duplicate.candidate.identity: duplicate.match for duplicate in found}
    max_count = options.similar + _SPARE_SIMILAR_CANDIDATES
    candidates = [
        candidate
        for candidate in select_nearest_candidates(view, query, max_count + len(found))
        if candidate.identity not in matches or matches[candidate.identity].kind == "mirror"
    ][:max_count]

    ranked = []
    for candidate in candidates:
        other = view.read_shape(*candidate.identity)
        if other is None:
            continue
        comparison = measure_shapes(other, shape, matches.get(candidate.identity), options.tolerance_mm)
        if comparison.max_deviation_mm <= _MAX_SIMILAR_DEVIATION * shape.radius:
            rank = round_length(comparison.max_deviation_mm), measure_changed_fraction(comparison)
            ranked.append((rank, candidate, comparison))
    ranked = sorted(ranked, key=lambda entry: entry[0])[: options.similar]
    parts = view.catalogue.get_parts([view.catalogue.sort_by_preference(candidate.keys) for _, candidate, _ in ranked])
    return [
        SimilarPart(
            **vars(part),
            relation="mirror" if comparison.relation == "mirror" else "different",
            max_deviation_mm=deviation,
            differences=describe_differences(comparison),
            verified=comparison.is_verified,
        )
        for part, ((deviation, _), _, comparison) in zip(parts, ranked, strict=True)
    ]
