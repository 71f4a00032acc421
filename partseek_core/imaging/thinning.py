"""Thinning of strokes to their centre lines (Guo and Hall, 1989), which makes results independent of pen width."""

import numba
import numpy as np

from partseek_core.utils.kernel_cache import enable_lazy_kernel_cache

enable_lazy_kernel_cache()  # for a sandbox that reads a drawing; one that reads a model does not import numba

# Row and column offsets, clockwise from north. Neighbour i is bit i of a neighbourhood pattern.
_NEIGHBOUR_OFFSETS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def _build_deletion_table() -> np.ndarray:
    """Return a (2, 256) table of whether a pixel is deleted, by subiteration and neighbourhood pattern."""
    # One bit per compass direction, for each of the 256 patterns.
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> np.arange(8)[:, None]) & 1
    component_count = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    neighbour_count = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w),
        (n | ne) + (e | se) + (s | sw) + (w | nw),
    )
    # Deleting the pixel must neither disconnect its neighbours nor shorten a line.
    is_deletable = (component_count == 1) & (neighbour_count >= 2) & (neighbour_count <= 3)
    is_selected_first = ((s | sw | ~nw) & w) == 0
    is_selected_second = ((n | ne | ~se) & e) == 0
    return np.array([is_deletable & is_selected_first, is_deletable & is_selected_second])


_DELETION_TABLE = _build_deletion_table()


@numba.njit(cache=True, nogil=True)
def thin_strokes(ink: np.ndarray, iteration_count: int) -> np.ndarray:
    """Return a copy of `ink` with up to `iteration_count` pixels removed from each side of every stroke.

    `ink` is a (height, width) boolean image whose outermost rows and columns must be false.
    """
    ink = ink.copy()
    rows, columns = np.nonzero(ink)
    deletions = np.empty(len(rows), np.int64)
    for subiteration in range(2 * iteration_count):
        deletion_count = 0
        for index in range(len(rows)):
            if ink[rows[index], columns[index]]:
                pattern = 0
                for bit, (row_offset, column_offset) in enumerate(_NEIGHBOUR_OFFSETS):
                    pattern |= ink[rows[index] + row_offset, columns[index] + column_offset] << bit
                # Branchless append: the next pixel overwrites this entry unless the count advances.
                deletions[deletion_count] = index
                deletion_count += _DELETION_TABLE[subiteration % 2, pattern]
        for index in deletions[:deletion_count]:
            ink[rows[index], columns[index]] = False
    return ink
