"""Extracting the preview image that a native file embeds."""

import re
from io import BytesIO
from itertools import islice

MAX_PREVIEW_SIZE = 512  # pixels on the longer side

_MAX_SOURCE_PIXELS = 4096**2
_MAX_CANDIDATES = 8
_SIGNATURES = {
    "PNG": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "JPEG": re.compile(rb"\xff\xd8\xff[\xdb\xe0\xe1]"),
    # A BITMAPINFOHEADER: its size, the width and height, one plane, and the bit depth.
    "DIB": re.compile(rb"\x28\0\0\0..\0\0..(?:\0\0|\xff\xff)\x01\0[\x01\x04\x08\x10\x18\x20]\0", re.DOTALL),
}


def find_preview(*streams: bytes | None) -> bytes | None:
    """Return the first decodable image within `streams`, as a PNG of at most `MAX_PREVIEW_SIZE` pixels a side."""
    from PIL import Image

    for image_format, signature in _SIGNATURES.items():
        for stream in filter(None, streams):
            for match in islice(signature.finditer(stream), _MAX_CANDIDATES):
                try:
                    source = Image.open(BytesIO(stream[match.start() :]), formats=[image_format])
                    if source.width * source.height > _MAX_SOURCE_PIXELS:
                        continue
                    image = source.convert("RGBA" if source.has_transparency_data else "RGB")
                except OSError, ValueError, SyntaxError, Image.DecompressionBombError:
                    continue  # a signature can occur by chance
                image.thumbnail((MAX_PREVIEW_SIZE, MAX_PREVIEW_SIZE))
                image.info.clear()
                output = BytesIO()
                image.save(output, "PNG", compress_level=1)
                return output.getvalue()
    return None
