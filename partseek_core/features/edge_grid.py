"""The edge grid: a histogram of line directions in each cell of a line image. It is the line encoder's input.

Each cell has `CHANNEL_COUNT` channels: the direction bins of all lines, the direction bins of lines on the outline,
the weight of junctions and corners, and the fraction of the cell that lies inside the outline.
"""

import numba
import numpy as np

from partseek_core.features.line_directions import WINDOW_RADIUS, compute_line_directions
from partseek_core.rendering.cameras import VIEW_SIZE
from partseek_core.rendering.lines import find_set_pixels

GRID_SIZE = 16
_CELL_SIZE = VIEW_SIZE // GRID_SIZE
_PADDED_GRID_SIZE = GRID_SIZE + 2  # a border of one cell makes bounds checks unnecessary during interpolation

LINE_BIN_COUNT = 8
OUTLINE_BIN_COUNT = 6
_FIRST_LINE_CHANNEL = 0
_FIRST_OUTLINE_CHANNEL = _FIRST_LINE_CHANNEL + LINE_BIN_COUNT
_JUNCTION_CHANNEL = _FIRST_OUTLINE_CHANNEL + OUTLINE_BIN_COUNT
_FILL_CHANNEL = _JUNCTION_CHANNEL + 1
CHANNEL_COUNT = _FILL_CHANNEL + 1

# The background is computed on a low-resolution bitmap that holds each row in one uint64.
_BITMAP_SIZE = 64
_PIXELS_PER_BIT = VIEW_SIZE // _BITMAP_SIZE  # along each axis
_BITS_PER_CELL = _BITMAP_SIZE // GRID_SIZE  # along each axis
_CELL_BIT_MASK = np.uint64(2**_BITS_PER_CELL - 1)
# For each bit pattern in one row of a cell, the fraction of the cell's area that is set.
_AREA_FRACTIONS = np.array([bits.bit_count() / _BITS_PER_CELL**2 for bits in range(2**_BITS_PER_CELL)], np.float32)
_ONE = np.uint64(1)


@numba.njit(cache=True, nogil=True, fastmath=True)
def compute_edge_grids(line_images: np.ndarray) -> np.ndarray:
    """Convert (n, VIEW_SIZE, VIEW_SIZE) bool images to (n, GRID_SIZE, GRID_SIZE, CHANNEL_COUNT) float32 grids.

    The values are square-rooted, which increases the relative weight of small details.
    """
    grids = np.empty((len(line_images), GRID_SIZE, GRID_SIZE * CHANNEL_COUNT), np.float32)
    for i in range(len(line_images)):
        padded_grid = _accumulate_grid(line_images[i].view(np.uint8)).reshape(_PADDED_GRID_SIZE, -1)
        for row in range(GRID_SIZE):
            for offset in range(GRID_SIZE * CHANNEL_COUNT):
                grids[i, row, offset] = np.sqrt(padded_grid[row + 1, offset + CHANNEL_COUNT])
    return grids.reshape(-1, GRID_SIZE, GRID_SIZE, CHANNEL_COUNT)


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _accumulate_grid(lines: np.ndarray) -> np.ndarray:
    """Return the padded grid of one uint8 image, before the square root."""
    set_pixels = find_set_pixels(lines)
    background = _find_background(set_pixels)
    near_background = _dilate_bitmap(_dilate_bitmap(_dilate_bitmap(background)))
    angles, line_weights, junction_weights = compute_line_directions(lines, set_pixels)
    grid = np.zeros((_PADDED_GRID_SIZE, _PADDED_GRID_SIZE, CHANNEL_COUNT), np.float32)
    for i, pixel in enumerate(set_pixels):
        y = pixel // VIEW_SIZE
        x = pixel % VIEW_SIZE
        if min(x, y) < WINDOW_RADIUS or max(x, y) >= VIEW_SIZE - WINDOW_RADIUS:
            continue
        _add_to_cells(grid, x, y, _JUNCTION_CHANNEL, junction_weights[i])
        _add_to_bins(grid, x, y, _FIRST_LINE_CHANNEL, LINE_BIN_COUNT, angles[i], line_weights[i])
        is_on_outline = (near_background[y // _PIXELS_PER_BIT] >> np.uint64(x // _PIXELS_PER_BIT)) & _ONE
        if is_on_outline:
            _add_to_bins(grid, x, y, _FIRST_OUTLINE_CHANNEL, OUTLINE_BIN_COUNT, angles[i], line_weights[i])

    interior = ~_dilate_bitmap(background)
    for y, row_bits in enumerate(interior):
        for column in range(GRID_SIZE):
            cell_bits = (row_bits >> np.uint64(_BITS_PER_CELL * column)) & _CELL_BIT_MASK
            grid[y // _BITS_PER_CELL + 1, column + 1, _FILL_CHANNEL] += _AREA_FRACTIONS[cell_bits]
    return grid


@numba.njit(inline="always")
def _add_to_bins(
    grid: np.ndarray, x: int, y: int, first_channel: int, bin_count: int, angle: float, weight: float
) -> None:
    """Divide `weight` linearly between the two direction bins nearest to `angle`, which is in units of π radians."""
    position = angle * np.float32(bin_count)
    lower_bin = np.uint32(position)
    upper_weight = weight * (position - np.float32(lower_bin))
    _add_to_cells(grid, x, y, first_channel + lower_bin % bin_count, weight - upper_weight)
    _add_to_cells(grid, x, y, first_channel + (lower_bin + 1) % bin_count, upper_weight)


@numba.njit(inline="always")
def _add_to_cells(grid: np.ndarray, x: int, y: int, channel: int, weight: float) -> None:
    """Divide `weight` bilinearly among the four cells of the padded `grid` nearest to pixel (x, y)."""
    grid_x = (np.float32(x) + np.float32(0.5 + _CELL_SIZE / 2)) / np.float32(_CELL_SIZE)
    grid_y = (np.float32(y) + np.float32(0.5 + _CELL_SIZE / 2)) / np.float32(_CELL_SIZE)
    # With unsigned indices, numba omits its check for negative ones.
    column = np.uint64((x + _CELL_SIZE // 2) // _CELL_SIZE)
    row = np.uint64((y + _CELL_SIZE // 2) // _CELL_SIZE)
    channel_index = np.uint64(channel)
    right = grid_x - np.float32(column)
    bottom = grid_y - np.float32(row)
    left = np.float32(1) - right
    top = np.float32(1) - bottom
    grid[row, column, channel_index] += weight * (left * top)
    grid[row, column + _ONE, channel_index] += weight * (right * top)
    grid[row + _ONE, column, channel_index] += weight * (left * bottom)
    grid[row + _ONE, column + _ONE, channel_index] += weight * (right * bottom)


@numba.njit(cache=True, nogil=True)
def _find_background(set_pixels: np.ndarray) -> np.ndarray:
    """Return the bitmap that a flood fill from the image border reaches, after dilating the lines to close small gaps.

    The background is derived from the lines because a sketch has no rendered silhouette.
    """
    line_bitmap = np.zeros(_BITMAP_SIZE, np.uint64)
    for pixel in set_pixels:
        line_bitmap[pixel // VIEW_SIZE // _PIXELS_PER_BIT] |= _ONE << np.uint64(pixel % VIEW_SIZE // _PIXELS_PER_BIT)
    fillable = ~_dilate_bitmap(line_bitmap)

    first_and_last_bits = _ONE | (_ONE << np.uint64(_BITMAP_SIZE - 1))
    background = np.full(_BITMAP_SIZE, first_and_last_bits, np.uint64)
    background[0] = background[-1] = ~np.uint64(0)
    changed_bits = _ONE
    while changed_bits:
        changed_bits = np.uint64(0)
        for y in range(1, _BITMAP_SIZE - 1):
            new_bits = _dilate_row(background[y - 1] | background[y] | background[y + 1]) & fillable[y] & ~background[y]
            background[y] |= new_bits
            changed_bits |= new_bits
    return background


@numba.njit(cache=True, nogil=True)
def _dilate_bitmap(bitmap: np.ndarray) -> np.ndarray:
    """Dilate `bitmap` with a 3 x 3 square."""
    dilated = np.empty_like(bitmap)
    for y in range(_BITMAP_SIZE):
        dilated[y] = _dilate_row(bitmap[max(y - 1, 0)] | bitmap[y] | bitmap[min(y + 1, _BITMAP_SIZE - 1)])
    return dilated


@numba.njit(inline="always")
def _dilate_row(row_bits: np.uint64) -> np.uint64:
    return row_bits | (row_bits << _ONE) | (row_bits >> _ONE)
