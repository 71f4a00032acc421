"""Conversion of illustrations and doodles to lines. They show how people simplify objects when they draw them."""

from io import BytesIO

import cv2
import numpy as np
import resvg_py
from PIL import Image

from partseek.datasets.sketches import RENDER_SIZE
from partseek_core.imaging.thinning import thin_strokes
from partseek_core.utils.errors import InputError

_MARGIN_FRACTION = 0.06
_CANNY_THRESHOLDS = (70, 160)
_MIN_LINE_PIXELS = 200
_DOODLE_SCALE = 8
_SMOOTHING_SIGMA = 3.5  # pixels of the enlarged doodle
_RIDGE_SIGMA = 6
_MIN_DOODLE_INK = 50  # grey levels


def render_illustration(svg: str, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return a grey picture (size, size) of `svg`, and its lines and interior as `trace_sketch` takes them.

    Raises:
        InputError: If the illustration is invalid or nearly blank.
    """
    try:
        image = Image.open(BytesIO(resvg_py.svg_to_bytes(svg_string=svg, width=size, skip_system_fonts=True)))
    except ValueError as error:
        raise InputError(f"the illustration is not valid SVG: {error}") from error
    image = image.crop(image.getbbox())
    side = round(max(image.size) * (1 + 2 * _MARGIN_FRACTION))
    canvas = Image.new("RGBA", (side, side), (255, 255, 255, 0))
    canvas.alpha_composite(image, ((side - image.width) // 2, (side - image.height) // 2))
    picture = Image.alpha_composite(Image.new("RGBA", canvas.size, "white"), canvas).convert("RGB")

    alpha = np.asarray(canvas.getchannel("A").resize((RENDER_SIZE, RENDER_SIZE)))
    edges = cv2.Canny(np.asarray(picture.resize((RENDER_SIZE, RENDER_SIZE))), *_CANNY_THRESHOLDS)
    # Closing merges the two edges of a thin stroke into one line.
    lines = cv2.morphologyEx(edges | cv2.Canny(alpha, *_CANNY_THRESHOLDS), cv2.MORPH_CLOSE, np.ones((4, 4))) & 1
    if lines.sum() < _MIN_LINE_PIXELS:
        raise InputError("the illustration is nearly blank")
    interior = cv2.erode((alpha > 127).view(np.uint8), np.ones((5, 5)))
    return np.asarray(picture.convert("L").resize((size, size))), lines, interior


def trace_doodle(bitmap: np.ndarray) -> np.ndarray:
    """Return (n, 2) x, y points on the centre lines of a small uint8 `bitmap` of white strokes on black."""
    ink = cv2.resize(np.pad(bitmap, 2), None, fx=_DOODLE_SCALE, fy=_DOODLE_SCALE, interpolation=cv2.INTER_CUBIC)
    ink = cv2.GaussianBlur(ink, (0, 0), _SMOOTHING_SIGMA)
    # Neighbouring strokes touch at this resolution, and only their ridges are separate.
    is_ridge = (ink >= cv2.GaussianBlur(ink, (0, 0), _RIDGE_SIGMA)) & (ink > _MIN_DOODLE_INK)
    return np.argwhere(thin_strokes(is_ridge, 2 * _DOODLE_SCALE))[:, ::-1]
