"""Raster image reader, based on Pillow."""

import math
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from partseek_core.imaging.page import MAX_PAGE_SIZE, MAX_SCAN_SIZE, Page
from partseek_core.utils.errors import InputError, TooLargeError

MAX_PIXELS = 80_000_000
# These are decoded outside the sandbox. Pillow selects a decoder by content, not by filename, so this allowlist is
# what keeps a renamed HEIC or AVIF file from reaching its decoder.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "GIF")
_MAX_TIFF_FRAMES = 1000
_AUXILIARY_FRAME_FLAGS = 0b101  # in the tag NewSubfileType: a thumbnail or a transparency mask
_PIXEL_LIMIT_MESSAGE = f"exceeds the limit of {MAX_PIXELS:,} pixels; save it at a lower resolution"


def read_image_page(data: bytes) -> Page:
    """Decode the PNG, JPEG, WebP, BMP, TIFF or GIF file `data`. Raises `InputError` for any other content."""
    try:
        return decode_image(data, _FORMATS)
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(
            f"it is not a readable image ({', '.join(_FORMATS)}), and its suffix is not that of a HEIC photo "
            "(.heic), a drawing (.dxf, .dwg, .svg, .pdf) or a supported 3D model (such as .step or .stl); "
            "correct the suffix, or export it in one of these formats"
        ) from error


def read_scan_page(data: bytes) -> Page:
    """Decode a file that `read_image_page` accepts, keeping at least `MAX_SCAN_SIZE` pixels if it has so many."""
    return decode_image(data, _FORMATS, 2 * MAX_SCAN_SIZE)


def iter_further_pages(data: bytes) -> Iterator[Page]:
    """Decode the pages of a TIFF file after its first, as `read_scan_page` does. Other images have none."""
    image = _open_image(data, _FORMATS)
    if image.format != "TIFF":
        return
    for frame in islice(ImageSequence.Iterator(image), 1, _MAX_TIFF_FRAMES):
        if not frame.getexif().get(ExifTags.Base.NewSubfileType, 0) & _AUXILIARY_FRAME_FLAGS:
            _check_pixel_count(frame)
            yield _decode_frame(frame, 2 * MAX_SCAN_SIZE)


def decode_image(data: bytes, formats: tuple[str, ...], max_size: int = MAX_PAGE_SIZE) -> Page:
    """Decode `data` as one of Pillow's `formats`, apply its EXIF orientation and reduce it to fit `max_size` pixels."""
    return _decode_frame(_open_image(data, formats), max_size)


def _decode_frame(image: Image.Image, max_size: int) -> Page:
    factor = _compute_reduction_factor(image, max_size)
    image.draft(None, (math.ceil(image.width / factor), math.ceil(image.height / factor)))  # JPEG decodes downscaled
    ImageOps.exif_transpose(image, in_place=True)
    image = _convert_to_8_bit(image)
    remaining_factor = _compute_reduction_factor(image, max_size)
    if remaining_factor > 1:
        image = image.reduce(remaining_factor)
    return Page(np.asarray(image))


def _open_image(data: bytes, formats: tuple[str, ...]) -> Image.Image:
    """Read the header and enforce `MAX_PIXELS` before any pixel is decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about its size, or about corrupt EXIF data
            image = Image.open(BytesIO(data), formats=formats)
    except Image.DecompressionBombError:  # Pillow's own limit, which is higher
        raise TooLargeError(f"the image {_PIXEL_LIMIT_MESSAGE}") from None
    except UnidentifiedImageError:  # its message has only the address of the buffer
        raise ValueError("the header is not that of an image") from None
    _check_pixel_count(image)
    return image


def _check_pixel_count(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise TooLargeError(f"the {image.width} x {image.height} image {_PIXEL_LIMIT_MESSAGE}")


def _convert_to_8_bit(image: Image.Image) -> Image.Image:
    """Return `image` in mode L, RGB or RGBA."""
    if image.mode.startswith(("I", "F")):  # `convert` would clip these 16-bit and 32-bit modes, not rescale them
        levels = cv2.normalize(np.asarray(image, np.float32), None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
        image = Image.fromarray(levels)
    if image.has_transparency_data:
        mode = "RGBA"
    elif image.mode in ("1", "L"):
        mode = "L"
    else:
        mode = "RGB"
    return image if image.mode == mode else image.convert(mode)


def _compute_reduction_factor(image: Image.Image, max_size: int) -> int:
    return math.ceil(max(image.size) / max_size)
