"""JT's 16-bit arithmetic decoder."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from partseek_core.formats.native.binary import create_corruption_error

_CODE_BITS = 16
_CODE_MASK = 0xFFFF
_HALF = 0x8000
_QUARTER = 0x4000
_LOOKAHEAD_BYTES = 8  # the decoder reads past the last symbol


def decode_arithmetic(
    code_text: bytes,
    symbol_count: int,
    context_sizes: Sequence[int],
    occurrence_counts: np.ndarray,
    next_contexts: np.ndarray,
) -> np.ndarray:
    """Return the entry index (symbol_count,) of each symbol, starting in the first probability context.

    `occurrence_counts` and `next_contexts` describe the concatenated entries of all contexts.
    """
    bits = np.unpackbits(np.frombuffer(code_text + bytes(_LOOKAHEAD_BYTES), np.uint8))
    context_offsets = np.cumsum([0, *context_sizes])
    cumulative_counts = np.cumulative_sum(occurrence_counts, include_initial=True)
    try:
        return _decode_entries(bits, symbol_count, context_offsets, cumulative_counts, next_contexts)
    except (IndexError, ZeroDivisionError) as error:
        raise create_corruption_error("a JT arithmetic code does not match its probability contexts") from error


@njit(cache=True, nogil=True, boundscheck=True)
def _decode_entries(
    bits: np.ndarray,
    symbol_count: int,
    context_offsets: np.ndarray,
    cumulative_counts: np.ndarray,
    next_contexts: np.ndarray,
) -> np.ndarray:
    entries = np.empty(symbol_count, np.int64)
    low = 0
    high = _CODE_MASK
    code = 0
    for bit_offset in range(_CODE_BITS):
        code = code << 1 | bits[bit_offset]
    bit_offset = _CODE_BITS
    context = 0
    for symbol in range(symbol_count):
        base = cumulative_counts[context_offsets[context]]
        total = cumulative_counts[context_offsets[context + 1]] - base
        span = high - low + 1
        entry = np.searchsorted(cumulative_counts, base + ((code - low + 1) * total - 1) // span, side="right") - 1
        high = low + span * (cumulative_counts[entry + 1] - base) // total - 1
        low += span * (cumulative_counts[entry] - base) // total
        entries[symbol] = entry
        context = next_contexts[entry]
        # Shift out the leading bits that both bounds share, then those that straddle the midpoint.
        while True:
            if (low ^ high) & _HALF:
                if not low & ~high & _QUARTER:
                    break
                code ^= _QUARTER
                low &= _QUARTER - 1
                high |= _QUARTER
            low = low << 1 & _CODE_MASK
            high = (high << 1 | 1) & _CODE_MASK
            code = (code << 1 | bits[bit_offset]) & _CODE_MASK
            bit_offset += 1
    return entries
