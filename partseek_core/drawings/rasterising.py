"""Rasterisation of a sheet."""

from collections.abc import Iterable

import cv2
import numpy as np
from PIL import Image

from partseek_core.drawings.sheet import Sheet, SheetImage, Strokes, TextItem
from partseek_core.imaging.masks import convert_to_grey

_BATCH_SIZE = 20_000  # segments; OpenCV allocates hundreds of bytes for each
_FRACTION_BITS = 3  # of OpenCV's fixed-point coordinates
_MAX_COORDINATE = 2**24  # pixels; it keeps a stray point within int32
_MAX_TEXT_LENGTH = 500  # characters of a line
_MAX_GLYPH_SIZE = 0.04  # as a fraction of the sheet's longer side
_FONT_SIZE = 28  # pixels; text is drawn at this size and then scaled to its box
_SECONDARY_LINE_LEVEL = 130  # the grey of dashed lines and annotations


def compute_raster_shape(sheet: Sheet, longer_side: int) -> tuple[tuple[int, int], float]:
    """Return the height and width of an image of `sheet` with `longer_side` pixels, and its pixels per unit."""
    scale = longer_side / max(sheet.size)
    width, height = (max(1, round(side * scale)) for side in sheet.size)
    return (height, width), scale


def draw_strokes(
    image: np.ndarray, strokes: Iterable[Strokes], scale: float, colour: int = 1, line_type: int = cv2.LINE_8
) -> np.ndarray:
    """Draw `strokes` one pixel wide into the greyscale `image`, at `scale` pixels per unit, and return it."""
    for _, segments in strokes:
        for start in range(0, len(segments), _BATCH_SIZE):
            points = _convert_to_fixed_point(segments[start : start + _BATCH_SIZE], scale)
            cv2.polylines(image, points, False, colour, 1, line_type, _FRACTION_BITS)
    return image


def render_sheet(sheet: Sheet, longer_side: int) -> np.ndarray:
    """Return a uint8 greyscale picture of all of `sheet`, black on white, with `longer_side` pixels."""
    shape, scale = compute_raster_shape(sheet, longer_side)
    picture = render_images(sheet.images, shape, scale)
    for strokes in sheet.strokes:
        level = _SECONDARY_LINE_LEVEL if strokes.style.is_dashed or strokes.style.is_annotation else 0
        draw_strokes(picture, [strokes], scale, level, cv2.LINE_AA)
        if strokes.style.is_filled:
            _fill_glyphs(picture, strokes.segments, scale)
    font = cv2.FontFace("sans")
    for item in sheet.texts:
        _paste_image(picture, _render_text(item, font), scale)
    return picture


def render_images(images: Iterable[SheetImage], shape: tuple[int, int], scale: float) -> np.ndarray:
    """Return a white greyscale picture of the given `shape` with `images` on it, at `scale` pixels per unit."""
    picture = np.full(shape, 255, np.uint8)
    for image in images:
        _paste_image(picture, image, scale)
    return picture


def _paste_image(picture: np.ndarray, image: SheetImage, scale: float) -> None:
    """Darken the greyscale `picture` of a sheet, which has `scale` pixels per unit, with `image`."""
    left, top, right, bottom = (round(coordinate * scale) for coordinate in image.box)
    target = picture[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if not target.size:
        return
    source = Image.fromarray(convert_to_grey(image.pixels))
    visible = np.array([0, 0, *target.shape[::-1]]) + [max(-left, 0), max(-top, 0)] * 2
    source_box = visible / ([right - left, bottom - top] * 2) * (source.size * 2)
    resized = source.resize(target.shape[::-1], Image.Resampling.BILINEAR, tuple(source_box))
    np.minimum(target, np.asarray(resized), out=target)


def _fill_glyphs(picture: np.ndarray, segments: np.ndarray, scale: float) -> None:
    """Fill the small polygons that `segments` trace in order, such as arrowheads and text that is drawn as curves."""
    starts = np.flatnonzero((segments[1:, 0] != segments[:-1, 1]).any(axis=1)) + 1
    polygons = np.split(_convert_to_fixed_point(segments[:, 0], scale), starts)
    max_size = _MAX_GLYPH_SIZE * max(picture.shape) * 2**_FRACTION_BITS
    glyphs = [polygon for polygon in polygons if max(cv2.boundingRect(polygon)[2:]) < max_size]
    cv2.fillPoly(picture, glyphs, 0, cv2.LINE_AA, _FRACTION_BITS)


def _convert_to_fixed_point(points: np.ndarray, scale: float) -> np.ndarray:
    return (np.clip(points * scale, -_MAX_COORDINATE, _MAX_COORDINATE) * 2**_FRACTION_BITS).astype(np.int32)


def _render_text(item: TextItem, font: cv2.FontFace) -> SheetImage:
    text = item.text[:_MAX_TEXT_LENGTH].replace("\N{DIAMETER SIGN}", "\N{LATIN CAPITAL LETTER O WITH STROKE}")
    canvas = np.zeros((2 * _FONT_SIZE, (len(text) + 1) * _FONT_SIZE), np.uint8)
    cv2.putText(canvas, text, (_FONT_SIZE // 2, 3 * _FONT_SIZE // 2), 255, font, _FONT_SIZE)
    left, top, width, height = cv2.boundingRect(canvas)
    pixels = 255 - canvas[top : top + max(height, 1), left : left + max(width, 1)]
    is_vertical = len(text) > 1 and item.box[3] - item.box[1] > item.box[2] - item.box[0]
    return SheetImage(np.ascontiguousarray(np.rot90(pixels, int(is_vertical))), item.box)
