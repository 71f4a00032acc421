"""The stored form of a drawing's page images."""

from collections.abc import Sequence

import cv2
import numpy as np

from partseek_core.storage.columns import pack_columns, to_object_array, unpack_columns

# A sheet is mostly runs of white, which these settings compress several times faster than the defaults.
_PNG_OPTIONS = (
    *(cv2.IMWRITE_PNG_COMPRESSION, 1),
    *(cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_RLE),
    *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE),
)


def encode_page(image: np.ndarray) -> bytes:
    """Return the uint8 greyscale `image` as a PNG file."""
    return bytes(cv2.imencode(".png", image, _PNG_OPTIONS)[1])


def pack_pages(pages: Sequence[bytes]) -> bytes:
    """Serialise the image files of one or more `pages`."""
    return pack_columns({"pages": to_object_array(pages)})


def unpack_pages(data: bytes) -> list[bytes]:
    """Parse the result of `pack_pages`."""
    return unpack_columns(data)["pages"].tolist()
