"""The default rasteriser: a scanline algorithm that needs no OpenGL.

Most spans are a few pixels long, so nested loops over faces, rows and pixels would spend their time on mispredicted
branches. Instead, each stage runs on SIMD vectors, and appends the items that remain to a list for the next stage.
"""

import math

import numba
import numpy as np

from partseek_core.utils.simd import (
    LANE_COUNT,
    Vector,
    append_set_lanes,
    convert_to_floats,
    convert_to_integers,
    gather_column,
    get_lane,
    get_lane_indices,
    load_vector,
    select_lanes,
    store_vector,
)

type Corner = tuple[Vector, Vector, Vector]  # x, y and z

_MIN_DOUBLE_AREA = 1e-6  # in square pixels; a smaller face is degenerate or seen edge-on
_MIN_EDGE_HEIGHT = 1e-9  # keeps the slope of a horizontal edge finite
_MAX_DEPTH = 1e30
_LIST_LENGTH = 256  # faces or spans that one stage passes to the next; the tables fit in the L1 cache
_STRIDE = _LIST_LENGTH + LANE_COUNT

# The offsets of the columns of the face table. Its corners a, b and c are sorted from top to bottom.
_AX, _AY, _AZ, _BX, _BY, _CY, _SLOPE_AB, _SLOPE_BC, _SLOPE_AC, _DZ_DX, _DZ_DY = range(0, 11 * _STRIDE, _STRIDE)
_FACE_TABLE_SIZE = _DZ_DY + _STRIDE
# The offsets of the columns of the span table. `_FIRST_X` is the x of the first tile, relative to the span's start.
_FIRST_TILE, _FIRST_X, _LENGTH, _START_Z, _SPAN_DZ_DX, _FACE, _SPAN_TABLE_SIZE = range(0, 7 * _STRIDE, _STRIDE)
# A tile holds these four vectors for `LANE_COUNT` adjacent pixels. float32 is exact for `MAX_TRIANGLES` face indices.
_NEAREST_Z, _NEAREST_FACE, _FARTHEST_Z, _FARTHEST_FACE, _TILE_SIZE = range(0, 5 * LANE_COUNT, LANE_COUNT)

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
_inline = numba.njit(forceinline=True, error_model="numpy")


@_kernel
def rasterise_faces(points: np.ndarray, faces: np.ndarray, size: int) -> np.ndarray:
    """Return two face buffers, (2, size, size) int32: the nearest and the farthest face index at each pixel, or -1.

    `points` (n, 3) are in pixels, with integer x and y at pixel centres and z towards the viewer. `faces` is (m, 3).
    """
    # An odd number of tiles in a row spreads a column of pixels over the cache's sets.
    tiles = np.empty((size, -(-size // LANE_COUNT) | 1, _TILE_SIZE), np.float32)
    for tile in range(0, tiles.size, _TILE_SIZE):
        store_vector(tiles, tile + _NEAREST_Z, -_MAX_DEPTH)
        store_vector(tiles, tile + _NEAREST_FACE, -1)
        store_vector(tiles, tile + _FARTHEST_Z, _MAX_DEPTH)
        store_vector(tiles, tile + _FARTHEST_FACE, -1)

    face_table, face_list = np.empty(_FACE_TABLE_SIZE, np.float32), np.empty(_STRIDE, np.int32)
    span_table, span_list = np.empty(_SPAN_TABLE_SIZE, np.float32), np.empty(_STRIDE, np.int32)
    for first_face in range(0, len(faces), _LIST_LENGTH):
        face_count = _set_up_faces(points, faces, first_face, face_table, face_list)
        _draw_faces(face_table, face_list[:face_count], first_face, span_table, span_list, tiles)

    # A vector that passes the end of a row is overwritten by the next row.
    pixels = np.empty(2 * size * size + LANE_COUNT, np.int32)
    for side, offset in enumerate((_NEAREST_FACE, _FARTHEST_FACE)):
        for y in range(size):
            for x in range(0, size, LANE_COUNT):
                tile = (y * tiles.shape[1] + x // LANE_COUNT) * _TILE_SIZE
                store_vector(
                    pixels, (side * size + y) * size + x, convert_to_integers(load_vector(tiles, tile + offset))
                )
    return pixels[:-LANE_COUNT].reshape(2, size, size)


@_inline
def gather_corners(points: np.ndarray, faces: np.ndarray, first_face: int) -> tuple[Corner, Corner, Corner]:
    """Return the three corners of `LANE_COUNT` consecutive faces. Lanes past the last face repeat it."""
    rows = min(get_lane_indices() + first_face, len(faces) - 1)
    a, b, c = gather_column(faces, rows, 0), gather_column(faces, rows, 1), gather_column(faces, rows, 2)
    return (
        (gather_column(points, a, 0), gather_column(points, a, 1), gather_column(points, a, 2)),
        (gather_column(points, b, 0), gather_column(points, b, 1), gather_column(points, b, 2)),
        (gather_column(points, c, 0), gather_column(points, c, 1), gather_column(points, c, 2)),
    )


@_inline
def _sort_corners(first: Corner, second: Corner) -> tuple[Corner, Corner]:
    """Return the corner with the smaller y, and the other."""
    (ax, ay, az), (bx, by, bz) = first, second
    is_swapped = ay > by
    return (
        (select_lanes(is_swapped, bx, ax), min(ay, by), select_lanes(is_swapped, bz, az)),
        (select_lanes(is_swapped, ax, bx), max(ay, by), select_lanes(is_swapped, az, bz)),
    )


@_kernel
def _set_up_faces(
    points: np.ndarray, faces: np.ndarray, first_face: int, table: np.ndarray, face_list: np.ndarray
) -> int:
    """Fill the face `table` from `first_face` on. List its rows that may cover a pixel, and return their count."""
    count = np.intp(0)
    for row in range(0, min(_LIST_LENGTH, len(faces) - first_face), LANE_COUNT):
        a, b, c = gather_corners(points, faces, first_face + row)
        a, b = _sort_corners(a, b)
        b, (cx, cy, cz) = _sort_corners(b, c)
        (ax, ay, az), (bx, by, bz) = _sort_corners(a, b)
        double_area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        store_vector(table, row + _AX, ax)
        store_vector(table, row + _AY, ay)
        store_vector(table, row + _AZ, az)
        store_vector(table, row + _BX, bx)
        store_vector(table, row + _BY, by)
        store_vector(table, row + _CY, cy)
        # Two faces compute a shared edge from the same values, so they leave no gap.
        store_vector(table, row + _SLOPE_AB, (bx - ax) / max(by - ay, _MIN_EDGE_HEIGHT))
        store_vector(table, row + _SLOPE_BC, (cx - bx) / max(cy - by, _MIN_EDGE_HEIGHT))
        store_vector(table, row + _SLOPE_AC, (cx - ax) / max(cy - ay, _MIN_EDGE_HEIGHT))
        store_vector(table, row + _DZ_DX, ((bz - az) * (cy - ay) - (cz - az) * (by - ay)) / double_area)
        store_vector(table, row + _DZ_DY, ((cz - az) * (bx - ax) - (bz - az) * (cx - ax)) / double_area)

        has_pixel_centre = (math.ceil(ay) < cy) & (math.ceil(min(min(ax, bx), cx)) < max(max(ax, bx), cx))
        is_face = get_lane_indices() < len(faces) - first_face - row
        count = append_set_lanes(
            face_list, count, has_pixel_centre & (abs(double_area) >= _MIN_DOUBLE_AREA) & is_face, row
        )
    return int(count)


@_kernel
def _draw_faces(
    table: np.ndarray,
    face_list: np.ndarray,
    first_face: int,
    span_table: np.ndarray,
    span_list: np.ndarray,
    tiles: np.ndarray,
) -> None:
    """Divide the rows `face_list` of the face `table` into spans, `LANE_COUNT` at a time, and draw those."""
    size = np.float32(len(tiles))
    lanes = convert_to_floats(get_lane_indices())
    span_row = span_count = np.intp(0)
    for index in range(len(face_list)):
        row = np.uint32(face_list[index])
        ax, ay, bx, by = table[row + _AX], table[row + _AY], table[row + _BX], table[row + _BY]
        face = np.float32(first_face + row)
        top, bottom = max(np.ceil(ay), np.float32(0)), min(table[row + _CY], size)
        while top < bottom:
            y = lanes + top
            long_edge_x = ax + (y - ay) * table[row + _SLOPE_AC]
            short_edge_x = select_lanes(
                y < by, ax + (y - ay) * table[row + _SLOPE_AB], bx + (y - by) * table[row + _SLOPE_BC]
            )
            start = max(math.ceil(min(long_edge_x, short_edge_x)), 0)
            stop = min(math.ceil(max(long_edge_x, short_edge_x)), size)
            start_z = table[row + _AZ] + ((y - ay) * table[row + _DZ_DY] + (start - ax) * table[row + _DZ_DX])
            tile_column = math.ceil((start + 1) / LANE_COUNT) - 1
            store_vector(span_table, span_row + _FIRST_TILE, y * tiles.shape[1] + tile_column)
            store_vector(span_table, span_row + _FIRST_X, tile_column * LANE_COUNT - start)
            store_vector(span_table, span_row + _LENGTH, stop - start)
            store_vector(span_table, span_row + _START_Z, start_z)
            store_vector(span_table, span_row + _SPAN_DZ_DX, table[row + _DZ_DX])
            store_vector(span_table, span_row + _FACE, face)
            span_count = append_set_lanes(span_list, span_count, (start < stop) & (y < bottom), span_row)
            span_row += LANE_COUNT
            if span_row == _LIST_LENGTH:
                _draw_spans(span_table, span_list, span_count, tiles)
                span_row = span_count = np.intp(0)
            top += np.float32(LANE_COUNT)
    _draw_spans(span_table, span_list, span_count, tiles)


@_inline
def _draw_spans(table: np.ndarray, span_list: np.ndarray, span_count: int, tiles: np.ndarray) -> None:
    # Faces arrive in ascending order, so `max` can write their indices. A conditional write would compile to a masked
    # store, which is very slow on AMD processors.
    lanes = convert_to_floats(get_lane_indices())
    for index in range(span_count):
        row = np.uint32(span_list[np.uint32(index)])
        length, start_z, dz_dx = table[row + _LENGTH], table[row + _START_Z], table[row + _SPAN_DZ_DX]
        face = table[row + _FACE]
        tile = np.intp(table[row + _FIRST_TILE]) * _TILE_SIZE
        x = lanes + table[row + _FIRST_X]
        while True:
            z = start_z + x * dz_dx
            is_inside = (x >= 0) & (x < length)
            near_z, nearest_z = select_lanes(is_inside, z, -_MAX_DEPTH), load_vector(tiles, tile + _NEAREST_Z)
            far_z, farthest_z = select_lanes(is_inside, z, _MAX_DEPTH), load_vector(tiles, tile + _FARTHEST_Z)
            near_face = max(select_lanes(near_z > nearest_z, face, -1), load_vector(tiles, tile + _NEAREST_FACE))
            far_face = max(select_lanes(far_z < farthest_z, face, -1), load_vector(tiles, tile + _FARTHEST_FACE))
            store_vector(tiles, tile + _NEAREST_Z, max(near_z, nearest_z))
            store_vector(tiles, tile + _NEAREST_FACE, near_face)
            store_vector(tiles, tile + _FARTHEST_Z, min(far_z, farthest_z))
            store_vector(tiles, tile + _FARTHEST_FACE, far_face)
            x = x + LANE_COUNT
            tile += _TILE_SIZE
            if get_lane(x, 0) >= length:
                break
