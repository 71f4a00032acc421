"""Conversion of ranked candidates into results, in which each file appears once."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from partseek_core.rendering.cameras import VIEW_COUNT, VIEW_FRAMES, VIEW_KINDS
from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.records import OccurrenceKey
from partseek_query.inputs.queries import ORIENTATION_COUNT
from partseek_query.schemas import MatchedView, Result, SheetView
from partseek_query.search.near_duplicates import collapse_near_duplicates, count_sizes
from partseek_query.search.shards import Candidates, list_addresses
from partseek_query.search.view import SnapshotView

_MAX_LISTED_NEAR_DUPLICATES = 30


class _RankedResult(NamedTuple):
    candidate: int  # the index of its best candidate
    keys: list[OccurrenceKey]


class ResultBuilder:
    """Assigns each file that passes `filters` to the result of the best of the descending `candidates` in it."""

    def __init__(
        self, view: SnapshotView, candidates: Candidates, filters: Filters, preferred_ids: Container[bytes] = ()
    ) -> None:
        """Near-duplicates are represented by the best of them that is in `preferred_ids`, if there is one."""
        self._preferred_ids = preferred_ids
        self._view = view
        self._candidates = candidates
        self._results: list[_RankedResult] = []
        best_result_by_file: dict[int, int] = {}
        for rank, result in enumerate(view.catalogue.list_results(candidates.shards, candidates.rows, filters)):
            members = zip(result.keys, result.file_keys, strict=True)
            if new_keys := [key for key, file in members if best_result_by_file.setdefault(file, rank) == rank]:
                self._results.append(_RankedResult(result.position, new_keys))

    @property
    def result_count(self) -> int:
        """The number of results, before near-duplicates are merged."""
        return len(self._results)

    def build_results(
        self,
        start: int,
        stop: int,
        skew_degrees: Sequence[float],
        sheet_views: Sequence[SheetView] = (),
        *,
        collapse: bool,
    ) -> list[Result]:
        """Return the results from `start` to `stop`, after merging near-duplicates if `collapse` is set.

        `skew_degrees` holds the angle by which each sketch of the query is straightened. `sheet_views` are the views
        of a drawing, if the candidates were matched with those instead. Near-duplicates have the score of their best
        candidate.
        """
        catalogue = self._view.catalogue
        groups = self._group_results(stop, collapse=collapse)[start:]
        for group in groups:
            group.sort(key=lambda member: self._candidates.ids[member.candidate] not in self._preferred_ids)
        parts = catalogue.get_parts([group[0].keys for group in groups])
        all_variants, all_extents = catalogue.get_variants(
            [member.keys[0] for group in groups if len(group) > 1 for member in group]
        )
        best = [group[0].candidate for group in groups]
        addresses = list_addresses(self._candidates.shards[best], self._candidates.rows[best])
        results = []
        offset = 0  # of the group's members in `all_variants`
        for part, group, row in zip(parts, groups, self._view.shards.read_values(addresses, ["axes"]), strict=True):
            members = slice(offset, offset := offset + (len(group) if len(group) > 1 else 0))
            results.append(
                Result(
                    **vars(part),
                    score=float(f"{self._candidates.scores[min(member.candidate for member in group)]:.6g}"),
                    views=self._describe_views(group[0].candidate, row["axes"], skew_degrees, sheet_views),
                    alike=all_variants[members][1 : 1 + _MAX_LISTED_NEAR_DUPLICATES],
                    alike_count=len(group) - 1,
                    size_count=count_sizes(all_extents[members]) if len(group) > 1 else 1,
                )
            )
        return results

    def _group_results(self, max_count: int, *, collapse: bool) -> list[list[_RankedResult]]:
        """Return up to `max_count` groups: a result, followed by its near-duplicates."""
        if not collapse:
            return [[result] for result in self._results[:max_count]]
        candidates = np.array([result.candidate for result in self._results], int)
        groups = collapse_near_duplicates(self._candidates.synthetic[candidates], max_count)
        return [[self._results[index] for index in group.tolist()] for group in groups]

    def _describe_views(
        self, candidate: int, axes: np.ndarray, skew_degrees: Sequence[float], sheet_views: Sequence[SheetView]
    ) -> list[MatchedView]:
        orientations, views = np.divmod(self._candidates.views[candidate], VIEW_COUNT)
        directions = (VIEW_FRAMES[views, 2] @ axes).round(2) + 0.0  # the addition turns -0.0 into 0.0
        return [
            MatchedView(
                number=view,
                skew=round(skew_degrees[sketch], 1) if orientation >= ORIENTATION_COUNT else 0,
                turn=orientation % ORIENTATION_COUNT,
                kind=VIEW_KINDS[view],
                direction=directions[sketch].tolist(),
                sheet_view=sheet_views[sketch] if sheet_views else None,
            )
            for sketch, (view, orientation) in enumerate(zip(views.tolist(), orientations.tolist(), strict=True))
            if orientation >= 0  # a view of a drawing may match none
        ]
