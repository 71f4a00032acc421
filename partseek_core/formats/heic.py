"""HEIC photo reader. Its decoder is native code with a large attack surface, so it must run in the sandbox."""

from partseek_core.formats.raster_image import decode_image
from partseek_core.imaging.page import Page
from partseek_core.utils.errors import InputError

_JPEG_SIGNATURE = b"\xff\xd8\xff"


def read_heic_page(data: bytes) -> Page:
    """Decode the primary image of the HEIC file `data`. Raises `InputError` without the `heic` extra."""
    if data.startswith(_JPEG_SIGNATURE):  # some applications convert a photo to JPEG and keep its filename
        return decode_image(data, ("JPEG",))
    try:
        import pillow_heif
    except ImportError as error:
        raise InputError(
            "reading HEIC requires pillow-heif, which is not installed; install partseek with its `heic` extra "
            "(`partseek[heic]`), or convert the photo to JPEG"
        ) from error
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return decode_image(data, ("HEIF",))
