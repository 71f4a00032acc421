"""The direction of a line at each of its pixels, from the second moments of the set pixels in a surrounding window."""

import numba
import numpy as np

from partseek_core.rendering.cameras import VIEW_SIZE

WINDOW_RADIUS = 2  # pixels; views and sketches have wider blank margins than this
_WINDOW_SIZE = 2 * WINDOW_RADIUS + 1

# Six moments are packed into one integer, a byte each, so that one addition accumulates all of them. Each byte is
# offset by 128, so that a negative moment does not borrow from the next byte.
_BYTE_BIAS = 128
_PACKED_BIAS = 0x808080808080

# A pixel's weight is _WEIGHT_SCALE divided by the number of set pixels in its window, or by _MIN_PIXEL_COUNT if larger.
_WEIGHT_SCALE = 0.7
_MIN_PIXEL_COUNT = 4.0


def _build_moment_table() -> np.ndarray:
    """Return the packed sums of 1, x, y, xx, xy and yy, indexed by (window row, bit pattern of that row)."""
    y, x = np.mgrid[-WINDOW_RADIUS : WINDOW_RADIUS + 1, -WINDOW_RADIUS : WINDOW_RADIUS + 1]
    is_corner = np.abs(x * y) == WINDOW_RADIUS**2  # excluded, to approximate a circular window
    terms = np.where(is_corner, 0, [np.ones_like(x), x, y, x * x, x * y, y * y])
    pattern_bits = (np.arange(2**_WINDOW_SIZE)[:, None] >> np.arange(_WINDOW_SIZE)) & 1
    byte_multipliers = 256 ** np.arange(len(terms))
    return np.einsum("tyx,px,t->yp", terms, pattern_bits, byte_multipliers)


_MOMENT_TABLE = _build_moment_table()


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def compute_line_directions(lines: np.ndarray, set_pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the angle, the line weight and the junction weight of each pixel, as three float32 arrays.

    `lines` is a (VIEW_SIZE, VIEW_SIZE) uint8 image of zeros and ones, and `set_pixels` holds the flat indices of its
    ones. Angles are in units of π radians, from 0 to 1. A pixel's total weight is normalised for line thickness, then
    divided between the line weight and the junction weight according to how collinear its window is.
    """
    # Element `pixel + row * VIEW_SIZE` holds the bit pattern of that row of the window centred on `pixel`.
    row_patterns = np.zeros((VIEW_SIZE + _WINDOW_SIZE) * VIEW_SIZE, np.uint8)
    flat_lines = lines.ravel()
    for pixel in range(len(flat_lines) - _WINDOW_SIZE):
        for column in range(_WINDOW_SIZE):
            row_patterns[pixel + WINDOW_RADIUS * VIEW_SIZE + WINDOW_RADIUS] |= flat_lines[pixel + column] << column
    moments = np.full(len(set_pixels), _PACKED_BIAS)
    for i, pixel in enumerate(set_pixels):
        for row in range(_WINDOW_SIZE):
            moments[i] += _MOMENT_TABLE[row, row_patterns[pixel + row * VIEW_SIZE]]

    angles = np.empty(len(moments), np.float32)
    line_weights = np.empty(len(moments), np.float32)
    junction_weights = np.empty(len(moments), np.float32)
    for i in range(len(moments)):
        pixel_count = _unpack_moment(moments[i], 0)
        sum_x = _unpack_moment(moments[i], 1)
        sum_y = _unpack_moment(moments[i], 2)
        # The covariance matrix, multiplied by pixel_count².
        xx = pixel_count * _unpack_moment(moments[i], 3) - sum_x * sum_x
        xy = pixel_count * _unpack_moment(moments[i], 4) - sum_x * sum_y
        yy = pixel_count * _unpack_moment(moments[i], 5) - sum_y * sum_y
        # These are proportional to the cosine and sine of twice the principal axis's angle.
        cosine = xx - yy
        sine = 2 * xy

        # A rational approximation of arctan2(sine, cosine) / 2π, accurate to 0.2 degrees and much faster.
        ratio = (abs(sine) - abs(cosine)) / (abs(sine) + abs(cosine) + 1e-9)
        quadrant_angle = 0.125 + ratio * (0.15625 - 0.03125 * ratio * ratio)
        half_plane_angle = quadrant_angle if cosine >= 0 else 0.5 - quadrant_angle

        coherence = min(np.sqrt(cosine * cosine + sine * sine) / (xx + yy + 1e-9), 1.0)
        weight = _WEIGHT_SCALE / max(pixel_count, _MIN_PIXEL_COUNT)
        angles[i] = max(half_plane_angle if sine >= 0 else 1 - half_plane_angle, 0.0)
        line_weights[i] = weight * coherence
        junction_weights[i] = weight * (1 - coherence)
    return angles, line_weights, junction_weights


@numba.njit(inline="always")
def _unpack_moment(packed_moments: int, byte_index: int) -> float:
    return float(((packed_moments >> (8 * byte_index)) & 0xFF) - _BYTE_BIAS)
