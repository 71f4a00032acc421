"""The page that every image reader returns, and the limits of drawings."""

from typing import NamedTuple

import numpy as np

from partseek_core.utils.errors import TooLargeError

MAX_PAGE_SIZE = 2048  # pixels along the longer side
MAX_SCAN_SIZE = 2400  # pixels along the longer side of a scanned sheet; A4 at 200 dpi
MAX_ENTITIES = 250_000
MAX_NESTING_DEPTH = 32


class Page(NamedTuple):
    """A rasterised image or drawing."""

    pixels: np.ndarray  # uint8 greyscale (height, width), RGB (height, width, 3) or RGBA (height, width, 4)


def check_complexity(entity_count: int, nesting_depth: int) -> None:
    """Raise `TooLargeError` if a drawing exceeds `MAX_ENTITIES` or `MAX_NESTING_DEPTH`."""
    if entity_count > MAX_ENTITIES:
        raise TooLargeError(f"the drawing exceeds the limit of {MAX_ENTITIES:,} entities; export only the part's views")
    if nesting_depth > MAX_NESTING_DEPTH:
        raise TooLargeError(
            f"the drawing's groups are nested over the limit of {MAX_NESTING_DEPTH} levels; ungroup or explode them"
        )
