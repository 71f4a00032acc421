"""The connectivity coder of JT 9, which grows a closed mesh around one active vertex at a time.

The specification describes the dual mesh. Here a polygon has `valence` corners and a vertex has `degree` polygons.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from partseek_core.formats.native.binary import create_corruption_error

DEGREE_CONTEXT_COUNT = 8

_EMPTY = -1
_ACTIVE_WINDOW = 16
_SPLIT_STREAM = DEGREE_CONTEXT_COUNT  # it follows the streams of degrees, and holds (offset, slot) pairs
_VERTEX_COUNT = 0  # an index into `_Decoder.counters`
_ACTIVE_COUNT = 1


class _Decoder(NamedTuple):
    """The input and the state of the decoder, as int64 arrays. Lists are concatenated, and delimited by offsets."""

    symbols: np.ndarray
    stream_cursors: np.ndarray  # the offset of each stream's next symbol
    stream_ends: np.ndarray
    corners: np.ndarray  # the vertices around each polygon
    corner_offsets: np.ndarray
    rings: np.ndarray  # the polygons around each vertex
    ring_offsets: np.ndarray
    active_vertices: np.ndarray
    counters: np.ndarray


def decode_polygons(
    degrees: list[np.ndarray], valences: np.ndarray, split_offsets: np.ndarray, split_slots: np.ndarray
) -> np.ndarray:
    """Return the concatenated vertex indices of all polygons, whose lengths are `valences`.

    `degrees` has the symbols of each context, and zero is a split. No degree or valence may be negative.
    """
    streams = [*degrees, np.column_stack([split_offsets, split_slots]).ravel()]
    stream_offsets = np.cumsum([0, *map(len, streams)])
    corner_offsets = np.cumulative_sum(valences, include_initial=True)
    vertex_count = sum(map(np.count_nonzero, degrees))
    decoder = _Decoder(
        symbols=np.concatenate(streams),
        stream_cursors=stream_offsets[:-1].copy(),
        stream_ends=stream_offsets[1:],
        corners=np.full(corner_offsets[-1], _EMPTY),
        corner_offsets=corner_offsets,
        rings=np.full(corner_offsets[-1], _EMPTY),
        ring_offsets=np.zeros(vertex_count + 1, np.int64),
        active_vertices=np.empty(vertex_count, np.int64),
        counters=np.zeros(2, np.int64),
    )
    try:
        _decode_components(decoder)
    except (IndexError, ZeroDivisionError) as error:
        raise create_corruption_error("the connectivity of a JT shape is inconsistent") from error
    return decoder.corners


# The input is untrusted, so every index is checked.
_kernel = njit(cache=True, nogil=True, boundscheck=True)


@_kernel
def _decode_components(decoder: _Decoder) -> None:
    polygon = 0
    while polygon < len(decoder.corner_offsets) - 1:
        for corner in range(len(_get_corners(decoder, polygon))):
            _add_corner(decoder, polygon, corner)
        polygon += 1
        vertex = _select_vertex(decoder)
        while vertex != _EMPTY:
            ring = _get_ring(decoder, vertex)
            for slot in range(len(ring)):
                if ring[slot] == _EMPTY:
                    _complete_polygon(decoder, polygon, vertex, slot)
                    polygon += 1
            vertex = _select_vertex(decoder)


@_kernel
def _get_corners(decoder: _Decoder, polygon: int) -> np.ndarray:
    return decoder.corners[decoder.corner_offsets[polygon] : decoder.corner_offsets[polygon + 1]]


@_kernel
def _get_ring(decoder: _Decoder, vertex: int) -> np.ndarray:
    return decoder.rings[decoder.ring_offsets[vertex] : decoder.ring_offsets[vertex + 1]]


@_kernel
def _find_index(values: np.ndarray, value: int) -> int:
    """Return the first index of `value`. The bounds check raises `IndexError` if there is none."""
    index = 0
    while values[index] != value:
        index += 1
    return index


@_kernel
def _read_symbol(decoder: _Decoder, stream: int) -> int:
    symbol: int = decoder.symbols[: decoder.stream_ends[stream]][decoder.stream_cursors[stream]]
    decoder.stream_cursors[stream] += 1
    return symbol


@_kernel
def _select_vertex(decoder: _Decoder) -> int:
    """Return the most nearly complete of the latest active vertices, if any, and discard those that are complete."""
    active = decoder.active_vertices
    active_count = decoder.counters[_ACTIVE_COUNT]
    selected = _EMPTY
    fewest_slots = 0
    index = active_count - 1
    while index >= 0 and index >= active_count - _ACTIVE_WINDOW:
        empty_slots = 0
        for polygon in _get_ring(decoder, active[index]):
            if polygon == _EMPTY:
                empty_slots += 1
        if empty_slots == 0:
            active_count -= 1
            for later_index in range(index, active_count):
                active[later_index] = active[later_index + 1]
        elif selected == _EMPTY or empty_slots < fewest_slots:
            selected = active[index]
            fewest_slots = empty_slots
        index -= 1
    decoder.counters[_ACTIVE_COUNT] = active_count
    return selected


@_kernel
def _select_context(decoder: _Decoder, corners: np.ndarray) -> int:
    valence = len(corners)
    if not 3 <= valence <= 4:
        return 6 if valence == 5 else 7
    regular_degree = 6 if valence == 3 else 4
    excess = 0
    for vertex in corners:
        if vertex != _EMPTY:
            excess += len(_get_ring(decoder, vertex)) - regular_degree
    return 3 * (valence - 3) + (0 if excess < 0 else 1 if excess == 0 else 2)


@_kernel
def _add_corner(decoder: _Decoder, polygon: int, corner: int) -> None:
    """Set a corner to a new vertex, or in a split to an active one."""
    corners = _get_corners(decoder, polygon)
    active_count = decoder.counters[_ACTIVE_COUNT]
    degree = _read_symbol(decoder, _select_context(decoder, corners))
    if degree > 0:
        vertex = decoder.counters[_VERTEX_COUNT]
        corners[corner] = vertex
        decoder.active_vertices[active_count] = vertex
        decoder.ring_offsets[vertex + 1] = decoder.ring_offsets[vertex] + degree
        decoder.rings[decoder.ring_offsets[vertex]] = polygon
        decoder.counters[_VERTEX_COUNT] += 1
        decoder.counters[_ACTIVE_COUNT] += 1
    else:
        offset = _read_symbol(decoder, _SPLIT_STREAM)
        corners[corner] = decoder.active_vertices[:active_count][-offset]
        _attach_polygon(decoder, polygon, corner, _read_symbol(decoder, _SPLIT_STREAM))


@_kernel
def _attach_polygon(decoder: _Decoder, polygon: int, corner: int, slot: int) -> None:
    """Put `polygon` in `slot` of the vertex at `corner`, and copy the vertices of the edges that it shares."""
    corners = _get_corners(decoder, polygon)
    vertex = corners[corner]
    ring = _get_ring(decoder, vertex)
    ring[slot] = polygon
    for step in (1, -1):
        neighbour = ring[(slot - step) % len(ring)]
        adjacent_corner = (corner + step) % len(corners)
        if neighbour != _EMPTY and corners[adjacent_corner] == _EMPTY:
            neighbour_corners = _get_corners(decoder, neighbour)
            shared_corner = _find_index(neighbour_corners, vertex)
            corners[adjacent_corner] = neighbour_corners[(shared_corner - step) % len(neighbour_corners)]


@_kernel
def _complete_polygon(decoder: _Decoder, polygon: int, first_vertex: int, first_slot: int) -> None:
    """Attach a new polygon to the edges on both sides of `first_vertex`, and decode its other corners."""
    corners = _get_corners(decoder, polygon)
    corners[0] = first_vertex
    _attach_polygon(decoder, polygon, 0, first_slot)
    first_unattached = 1
    last_unattached = len(corners) - 1
    for step in (1, -1):
        ring = _get_ring(decoder, first_vertex)
        slot = first_slot
        while first_unattached <= last_unattached:
            corner = first_unattached if step == 1 else last_unattached
            neighbour = ring[(slot - step) % len(ring)]
            if corners[corner] == _EMPTY or neighbour == _EMPTY:
                break
            ring = _get_ring(decoder, corners[corner])
            slot = (_find_index(ring, neighbour) - step) % len(ring)
            _attach_polygon(decoder, polygon, corner, slot)
            if step == 1:
                first_unattached += 1
            else:
                last_unattached -= 1
    for corner in range(first_unattached, last_unattached + 1):
        _add_corner(decoder, polygon, corner)
