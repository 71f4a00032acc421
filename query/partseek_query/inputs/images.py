"""Conversion of a query's 2D files, once they are read, into a query by sketches or by a drawing."""

from collections.abc import Collection, Sequence

import numpy as np

from partseek_core.drawings.views import CandidateView
from partseek_core.features.encoders import Encoders
from partseek_core.formats.query_pages import DrawingFile, DrawingPage
from partseek_core.imaging.framing import draw_points
from partseek_core.imaging.page import Page
from partseek_core.imaging.sketches import extract_sketches
from partseek_core.utils.errors import InputError, prefix_errors
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import SketchQuery
from partseek_query.options import MAX_SKETCHES

type NamedContent = tuple[str, DrawingFile | Page]


def create_image_query(
    contents: Sequence[NamedContent], drawn: list[np.ndarray], encoders: Encoders, view_ids: Collection[int] = ()
) -> SketchQuery:
    """Return the query by the files' `contents` and the `drawn` sketches, each of which is points (points, 2).

    If any file is a drawing, each sketch counts as one more view of it. `view_ids` selects among a drawing's views.
    """
    sketches_by_page = extract_page_sketches(contents, MAX_SKETCHES - len(drawn))
    if len(sketches_by_page) == len(contents):
        if view_ids:
            raise InputError("view_ids selects views of a drawing, but the query is a sketch; omit it")
        return SketchQuery([sketch for sketches in sketches_by_page for sketch in sketches] + drawn, encoders)
    remaining_sketches = iter(sketches_by_page)
    files = [
        _convert_to_drawing(next(remaining_sketches)) if isinstance(content, Page) else content
        for _, content in contents
    ]
    return DrawingQuery([*files, _convert_to_drawing(drawn)], encoders, view_ids)


def extract_page_sketches(contents: Sequence[NamedContent], max_count: int) -> list[list[np.ndarray]]:
    """Return the sketches on each of the `contents` that is a page, as points (points, 2).

    Every page gives at least one. A page with several views gives more, up to a total of `max_count` for all pages.
    """
    pages = [(name, content) for name, content in contents if isinstance(content, Page)]
    sketches_by_page = []
    spare_count = max_count - len(pages)
    for name, page in pages:
        with prefix_errors(name):
            sketches = extract_sketches(page, 1 + spare_count)
        sketches_by_page.append(sketches)
        spare_count -= len(sketches) - 1
    return sketches_by_page


def _convert_to_drawing(sketches: Sequence[np.ndarray]) -> DrawingFile:
    """Return a page for each sketch, which is the only view on it."""
    return DrawingFile(
        [DrawingPage((1, 1), [CandidateView(draw_points(points), (0, 0, 1, 1))], []) for points in sketches]
    )
