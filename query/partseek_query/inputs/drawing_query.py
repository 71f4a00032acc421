"""A query by the pages of one to three drawing files."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from partseek_core.drawings.sheet import Box
from partseek_core.drawings.views import CandidateView, group_candidates
from partseek_core.features.encoders import Encoders
from partseek_core.formats.query_pages import MAX_QUERY_PAGES, DrawingFile, DrawingPage
from partseek_core.imaging.boxes import compute_centres, compute_sizes
from partseek_core.imaging.framing import generate_orientations, rotate_points
from partseek_core.utils.errors import InputError
from partseek_query.inputs.queries import SketchQuery
from partseek_query.options import MAX_SKETCHES
from partseek_query.schemas import SheetRegion, SheetView

_MAX_CANDIDATES = 40
_MIN_SKETCH_WEIGHT = 0.5
_BOX_DECIMALS = 4


class QueryPage(NamedTuple):
    """A page of one of a query's files."""

    file_index: int
    number: int  # from 1
    content: DrawingPage

    def locate_box(self, box: Box) -> SheetRegion:
        """Return `box`, which is in the coordinates of the straightened sheet, in fractions of the original page."""
        size = np.array(self.content.size)
        offset = rotate_points(compute_centres(np.array(box)) - size / 2, -self.content.skew_degrees)
        half_size = compute_sizes(np.array(box)) / 2
        corners = np.array([offset - half_size, offset + half_size]) / size + 0.5
        fractions = corners.ravel().clip(0, 1).round(_BOX_DECIMALS).tolist()
        return SheetRegion(file=self.file_index, page=self.number, box=fractions)


class DrawingQuery(SketchQuery):
    """The candidate views and the dimensions of `files`. Methods that know only sketches get its three best views.

    Attributes:
        views: The views of all pages, the most promising first. A view's ID is its index.
        candidates: The candidates of the selected views, of which each view has one or more.
        view_ids: (candidates,) the view that each candidate shows.
        page_indices: (candidates,) indices into `pages`.
    """

    def __init__(self, files: Sequence[DrawingFile], encoders: Encoders, selected_ids: Collection[int] = ()) -> None:
        self.pages = _list_pages(files)
        self.warnings = [f"only the first {MAX_QUERY_PAGES} pages were read"] * any(
            file.has_more_pages for file in files
        )
        self.views: list[SheetView] = []
        ids_by_group: dict[tuple[int, int], int] = {}
        rows: list[tuple[CandidateView, int, int]] = []
        for page_index, group, candidate in _interleave_candidates(self.pages):
            view_id = ids_by_group.setdefault((page_index, group), len(ids_by_group))
            if view_id == len(self.views):
                self.views.append(SheetView(id=view_id, **vars(self.pages[page_index].locate_box(candidate.box))))
            if view_id in selected_ids:
                rows.append((candidate._replace(weight=1.0), view_id, page_index))
            elif not selected_ids:
                rows.append((candidate, view_id, page_index))
        if unknown_ids := set(selected_ids) - set(ids_by_group.values()):
            raise InputError(f"the drawing has no view {min(unknown_ids)}; give IDs from 0 to {len(self.views) - 1}")
        self.candidates = [candidate for candidate, _, _ in rows]
        self.view_ids, self.page_indices = np.array([indices for _, *indices in rows]).T
        self.weights = np.array([candidate.weight for candidate in self.candidates])
        super().__init__(_convert_to_sketches(zip(self.view_ids, self.candidates, strict=True)), encoders)

    @cached_property
    def candidate_embeddings(self) -> np.ndarray:
        """The unit vectors (candidates, 4, 160) of each quarter turn. A drawing is not mirrored, as a sketch may be."""
        images = generate_orientations(np.array([candidate.lines for candidate in self.candidates]))
        return self._encoders.line.encode(images[:, ::2])


def select_sketches(file: DrawingFile) -> list[np.ndarray]:
    """Return up to three of the most promising views of `file`, as points (points, 2)."""
    rows = _interleave_candidates(_list_pages([file]))
    return _convert_to_sketches([((page_index, group), candidate) for page_index, group, candidate in rows])


def _convert_to_sketches(candidates: Iterable[tuple[Hashable, CandidateView]]) -> list[np.ndarray]:
    """Return the points of the first of `candidates` with each view's key, for up to three views of high weight."""
    views: dict[Hashable, CandidateView] = {}
    for key, candidate in candidates:
        views.setdefault(key, candidate)
    min_weight = _MIN_SKETCH_WEIGHT * max(view.weight for view in views.values())
    images = [view.lines for view in views.values() if view.weight >= min_weight]
    return [np.argwhere(image)[:, ::-1].astype(np.float32) for image in images[:MAX_SKETCHES]]


def _list_pages(files: Sequence[DrawingFile]) -> list[QueryPage]:
    return [
        QueryPage(file_index, number, page)
        for file_index, file in enumerate(files)
        for number, page in enumerate(file.pages, start=1)
    ]


def _interleave_candidates(pages: Sequence[QueryPage]) -> list[tuple[int, int, CandidateView]]:
    """Return the page index, the group and the candidate of the best `_MAX_CANDIDATES`, taking the pages in turn."""
    ranked = []
    for page_index, page in enumerate(pages):
        views = page.content.views
        groups = group_candidates(np.reshape([view.box for view in views], (-1, 4))).tolist()
        ranked += [(rank, page_index, groups[rank], view) for rank, view in enumerate(views)]
    ranked.sort(key=lambda item: item[:2])
    return [item[1:] for item in ranked[:_MAX_CANDIDATES]]
