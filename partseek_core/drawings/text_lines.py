"""Detection of horizontal and vertical lines of text in an image of a sheet."""

from typing import NamedTuple

import cv2
import numpy as np

from partseek_core.imaging.boxes import TRANSPOSED_COORDINATES, compute_centres, compute_sizes, merge_boxes

INK_LEVEL = 200  # darker pixels are ink
_MIN_GLYPH_SIZE = 7  # pixels
_MAX_GLYPH_SIZE = 64
_MAX_WORD_LENGTH = 240  # pixels; blurred letters merge into one component
_MAX_GLYPH_COUNT = 20_000  # more components are noise or a texture
_NEIGHBOUR_COUNT = 12
_MAX_PAIRWISE_GLYPH_COUNT = 64
_MAX_GAP = 1.0  # between glyphs, as a multiple of their height
_MIN_OVERLAP = 0.6  # across the line, as a fraction of the smaller height
_MAX_HEIGHT_RATIO = 1.9
_MIN_INK_FRACTION = 0.12  # of a glyph's box


class TextLine(NamedTuple):
    """A row or column of glyph-sized marks."""

    box: np.ndarray  # left, top, right and bottom in pixels
    glyph_boxes: np.ndarray  # (glyphs, 4)
    is_vertical: bool  # meaningless for a single glyph

    @property
    def glyph_count(self) -> int:
        return len(self.glyph_boxes)


def find_text_lines(grey: np.ndarray) -> list[TextLine]:
    """Return the possible lines of text in the greyscale image `grey`, which has white paper.

    Each glyph belongs to the longer of its row and its column.
    """
    boxes, areas = _measure_components(grey < INK_LEVEL)
    sizes = compute_sizes(boxes)
    is_glyph = (sizes.max(axis=1) >= _MIN_GLYPH_SIZE) & (areas > _MIN_INK_FRACTION * sizes.prod(axis=1))
    is_word = (sizes.min(axis=1) >= _MIN_GLYPH_SIZE) & (sizes.max(axis=1) <= _MAX_WORD_LENGTH)
    is_glyph &= (sizes.max(axis=1) <= _MAX_GLYPH_SIZE) | (is_word & (sizes.min(axis=1) <= _MAX_GLYPH_SIZE / 2))
    boxes = boxes[is_glyph]
    if not 0 < len(boxes) <= _MAX_GLYPH_COUNT:
        return []
    rows = _link_glyphs(boxes)
    columns = _link_glyphs(boxes[:, TRANSPOSED_COORDINATES])
    is_vertical = np.bincount(columns)[columns] > np.bincount(rows)[rows]
    # A row that a column crosses stays whole if most of its glyphs prefer it.
    is_vertical = (np.bincount(rows, is_vertical) / np.bincount(rows))[rows] > 0.5
    labels = np.where(is_vertical, -1 - columns, rows)
    return [
        TextLine(merge_boxes(boxes[labels == label]), boxes[labels == label], bool(label < 0))
        for label in np.unique(labels)
    ]


def _measure_components(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the (n, 4) boxes and the (n,) areas of the connected components of the boolean image `ink`.

    Only the ink is visited, which is several times faster than `cv2.connectedComponentsWithStats`.
    """
    label_count, label_image = cv2.connectedComponents(ink.view(np.uint8))
    pixels = np.flatnonzero(ink)
    labels = label_image.ravel()[pixels] - 1
    lower = np.full((2, label_count - 1), ink.size)
    upper = np.zeros_like(lower)
    for axis, coordinates in enumerate(np.divmod(pixels, ink.shape[1])[::-1]):
        np.minimum.at(lower[axis], labels, coordinates)
        np.maximum.at(upper[axis], labels, coordinates)
    return np.vstack([lower, upper + 1]).T.astype(np.int32), np.bincount(labels, minlength=label_count - 1)


def _link_glyphs(boxes: np.ndarray) -> np.ndarray:
    """Return a label for each of the (n, 4) `boxes` that is equal within a horizontal line."""
    # Most sketches have a few unrelated marks, and importing scipy takes longer than a search.
    if len(boxes) <= _MAX_PAIRWISE_GLYPH_COUNT and not _are_adjacent(boxes, *np.triu_indices(len(boxes), 1)).any():
        return np.arange(len(boxes))

    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    centres = compute_centres(boxes) * (1, 3)  # so that the nearest glyphs are those of the same line
    _, neighbours = KDTree(centres).query(centres, list(range(1, min(_NEIGHBOUR_COUNT, len(boxes)) + 1)))
    first, second = np.arange(len(boxes)).repeat(neighbours.shape[1]), neighbours.ravel()
    is_linked = _are_adjacent(boxes, first, second)
    graph = coo_array((np.ones(is_linked.sum()), (first[is_linked], second[is_linked])), shape=(len(boxes),) * 2)
    return np.asarray(connected_components(graph, directed=False)[1])


def _are_adjacent(boxes: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return whether the `boxes` at each pair of indices `first` and `second` are neighbours in a horizontal line."""
    gaps = np.maximum(boxes[first, :2], boxes[second, :2]) - np.minimum(boxes[first, 2:], boxes[second, 2:])
    lower, higher = np.sort(compute_sizes(boxes)[[first, second], 1], axis=0)
    is_close = (gaps[:, 0] < _MAX_GAP * higher) & (-gaps[:, 1] > _MIN_OVERLAP * lower)
    return np.asarray(is_close & (higher < _MAX_HEIGHT_RATIO * lower) & (lower >= _MIN_GLYPH_SIZE))
