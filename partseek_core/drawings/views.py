"""Candidate views of a sheet. Many are not views of the part; the scoring makes those harmless.

The sheet is separated into layers of lines, from the boldest alone to all of them, because a part's outline is bolder
than its dimensions. Each outline of each layer is a candidate, so one view usually has several.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from partseek_core.drawings.dimensions import find_dimensions
from partseek_core.drawings.raster_layers import iter_raster_layers
from partseek_core.drawings.rasterising import compute_raster_shape, draw_strokes, render_images
from partseek_core.drawings.regions import Region, find_regions
from partseek_core.drawings.sheet import Box, Sheet, TextItem
from partseek_core.drawings.vector_layers import list_vector_layers
from partseek_core.imaging.boxes import (
    compute_centres,
    compute_gaps,
    compute_intersections,
    compute_overlaps,
    compute_sizes,
    is_inside,
)
from partseek_core.imaging.framing import draw_points
from partseek_core.imaging.page import MAX_SCAN_SIZE
from partseek_core.imaging.strokes import extract_centre_lines

MAX_CANDIDATES = 20  # per sheet
_MAX_VIEWS = 8
_MAX_CANDIDATES_PER_VIEW = 4
_VECTOR_SIZE = 1600  # pixels along the longer side of the sheet
BOX_PRECISION = 1.5 / _VECTOR_SIZE  # the largest error of a side of a box, as a fraction of the sheet's longer side
_IMAGE_MARGIN = 4  # pixels
_MAX_WORDS_IN_VIEW = 3  # lines of text with words; a region with more is a table or a frame
_MIN_WORD_LETTERS = 4
_MAX_TEXT_COVERAGE = 0.3  # of the box of a view
_MIN_SAME_VIEW_OVERLAP = 0.4  # intersection over union
_MIN_DUPLICATE_OVERLAP = 0.93
_MAX_DUPLICATE_LOG_RATIO = 0.1  # between the lengths of the lines
_MIN_CLOSED_SOLIDITY = 0.25
_OPEN_OUTLINE_WEIGHT = 0.1
_FRAME_WEIGHT = 0.1
_MAX_DIMENSION_GAP = 0.08  # from a view, as a fraction of the sheet's longer side
_MIN_FULL_WEIGHT_SIZE = 0.5  # as a fraction of the largest view; symbols and logos are smaller


class CandidateView(NamedTuple):
    """A group of lines that may be a view of the part."""

    lines: np.ndarray  # boolean (128, 128), framed as the line encoder expects
    box: Box  # in the sheet's coordinates
    weight: float = 1.0  # from 0 to 1: how likely it is to be a view, by its size and by whether it is closed


class _Proposal(NamedTuple):
    region: Region
    box: np.ndarray  # of the centres of its lines, in the sheet's coordinates
    is_thinned: bool  # whether its lines are one pixel wide


def find_candidate_views(sheet: Sheet) -> list[CandidateView]:
    """Return up to `MAX_CANDIDATES` candidate views of `sheet`. There may be none.

    The first candidate of each view comes first, in descending order of promise, and the alternatives follow.
    """
    proposals = _remove_text([*_iter_vector_proposals(sheet), *_iter_raster_proposals(sheet)], sheet.texts)
    return _select_candidates(proposals, _compute_weights(proposals, sheet)) if proposals else []


def group_candidates(boxes: np.ndarray) -> np.ndarray:
    """Return for each of the (n, 4) `boxes` of one sheet the index of the first that shows the same view."""
    groups = np.arange(len(boxes))
    is_same_view = (compute_overlaps(boxes[:, None], boxes) >= _MIN_SAME_VIEW_OVERLAP) | np.eye(len(boxes), dtype=bool)
    for index, row in enumerate(is_same_view):
        groups[index] = groups[row.argmax()]
    return groups


def _iter_vector_proposals(sheet: Sheet) -> Iterator[_Proposal]:
    shape, scale = compute_raster_shape(sheet, _VECTOR_SIZE)
    for layer in list_vector_layers(sheet.strokes):
        ink = draw_strokes(np.zeros(shape, np.uint8), layer, scale)
        for region in find_regions(ink, ink.size):
            yield _Proposal(region, (region.box - [0, 0, 1, 1]) / scale, is_thinned=True)


def _iter_raster_proposals(sheet: Sheet) -> Iterator[_Proposal]:
    if not sheet.images:
        return
    shape, scale = compute_raster_shape(sheet, MAX_SCAN_SIZE)
    darkness = 255 - render_images(sheet.images, shape, scale)
    x, y, width, height = cv2.boundingRect(darkness)
    left, top = max(x - _IMAGE_MARGIN, 0), max(y - _IMAGE_MARGIN, 0)
    for ink in iter_raster_layers(darkness[top : y + height + _IMAGE_MARGIN, left : x + width + _IMAGE_MARGIN]):
        for region in find_regions(ink, darkness.size):
            box = region.box + np.array([left + 1, top + 1, left - 1, top - 1])
            yield _Proposal(region, box / scale, is_thinned=False)


def _remove_text(proposals: list[_Proposal], texts: Sequence[TextItem]) -> list[_Proposal]:
    """Return `proposals` without those that are lines of text, or tables or frames around text."""
    text_boxes = np.reshape([box for _, box in texts], (-1, 4))
    is_word = np.array([sum(map(str.isalpha, text)) >= _MIN_WORD_LETTERS for text, _ in texts], bool)
    word_centres = compute_centres(text_boxes[is_word])
    line_boxes = text_boxes[[len(text) > 1 for text, _ in texts]].reshape(-1, 4)  # a hole may be read as one letter
    return [
        proposal
        for proposal in proposals
        if is_inside(word_centres, proposal.box).sum() <= _MAX_WORDS_IN_VIEW
        and compute_intersections(line_boxes, proposal.box).sum()
        <= _MAX_TEXT_COVERAGE * compute_sizes(proposal.box).prod()
    ]


def _is_frame(proposal: _Proposal, sheet: Sheet, dimension_boxes: np.ndarray) -> bool:
    """Return whether `proposal` is the sheet's frame. A plate is as large, but has its dimensions around it."""
    if not proposal.region.is_frame_like or sheet.is_full_scale or not sheet.texts:
        return False
    gaps = compute_gaps(dimension_boxes, proposal.box)
    inner_count = np.count_nonzero(gaps < 0)
    return bool(inner_count >= np.count_nonzero(gaps < _MAX_DIMENSION_GAP * max(sheet.size)) - inner_count)


def _compute_weights(proposals: list[_Proposal], sheet: Sheet) -> np.ndarray:
    solidities = np.array([proposal.region.solidity for proposal in proposals])
    dimension_boxes = np.reshape([dimension.box for dimension in find_dimensions(sheet)], (-1, 4))
    is_frame = [_is_frame(proposal, sheet, dimension_boxes) for proposal in proposals]
    weights = np.where(is_frame, _FRAME_WEIGHT, (solidities / _MIN_CLOSED_SOLIDITY).clip(_OPEN_OUTLINE_WEIGHT, 1))
    spans = compute_sizes(np.array([proposal.box for proposal in proposals])).max(axis=1)
    weights *= (spans / (_MIN_FULL_WEIGHT_SIZE * (weights * spans).max())).clip(max=1)
    return weights / weights.max()


def _select_candidates(proposals: list[_Proposal], weights: np.ndarray) -> list[CandidateView]:
    boxes = np.array([proposal.box for proposal in proposals])
    promise = weights * compute_sizes(boxes).sum(axis=1)
    order = np.argsort(-weights.round(1), kind="stable")  # bolder layers come first among equals
    groups = group_candidates(boxes[order])
    members = sorted((order[groups == group] for group in np.unique(groups)), key=lambda indices: -promise[indices[0]])
    views = []
    for indices in members[:_MAX_VIEWS]:
        alternatives: list[CandidateView] = []
        for index in indices:
            if len(alternatives) < _MAX_CANDIDATES_PER_VIEW and weights[index] > weights[indices[0]] / 2:
                view = CandidateView(_draw_lines(proposals[index]), tuple(boxes[index].tolist()), float(weights[index]))
                if not any(_is_duplicate(view, other) for other in alternatives):
                    alternatives.append(view)
        views.append(alternatives)
    ranks = range(_MAX_CANDIDATES_PER_VIEW)
    return [view[rank] for rank in ranks for view in views if rank < len(view)][:MAX_CANDIDATES]


def _draw_lines(proposal: _Proposal) -> np.ndarray:
    ink = proposal.region.ink
    return draw_points(cv2.findNonZero(ink).reshape(-1, 2) if proposal.is_thinned else extract_centre_lines(ink * 255))


def _is_duplicate(view: CandidateView, other: CandidateView) -> bool:
    has_same_length = abs(np.log(view.lines.sum() / other.lines.sum())) < _MAX_DUPLICATE_LOG_RATIO
    return bool(has_same_length and compute_overlaps(np.array(view.box), np.array(other.box)) > _MIN_DUPLICATE_OVERLAP)
