"""Recognition of lines of text, by the PP-OCR model that the RapidOCR package contains.

The model runs directly on onnxruntime. RapidOCR's own pipeline pads every line to 320 pixels, which triples the cost of
a dimension, and it can download files.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import cv2
import numpy as np

from partseek_core.drawings.sheet import TextItem
from partseek_core.drawings.text_lines import INK_LEVEL, TextLine, find_text_lines
from partseek_core.imaging.boxes import compute_sizes, crop_image
from partseek_core.imaging.masks import get_border_pixels

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_LINE_HEIGHT = 48  # pixels, as the model requires
_MODEL_PATH = "models/PP-OCRv6_rec_small.onnx"
_MARGIN = 0.25  # around a line, as a fraction of its height
_MIN_CONFIDENCE = 0.75
_MIN_SINGLE_GLYPH_SIZE = 11  # pixels
_MIN_MERGED_WORD_HEIGHT = 7  # pixels; a thinner single mark is a dash
_MAX_GLYPH_ASPECT = 2
_TYPICAL_GLYPH_COUNT = 3  # of a dimension
_MAX_TOTAL_LENGTH = 600  # of the lines that are read on one sheet, in line heights; it bounds the time
MAX_CAPTION_COUNT = 2  # lines of text on a sketch; a page with more is a sheet
_MAX_SAMPLED_LINES = 10
_SAMPLED_GLYPH_COUNT = 6
_MAX_SAMPLED_LENGTH = 10  # of each sampled line, in line heights
_MIN_ADVANCE_FRACTION = 0.85  # a line's length over the total width of its glyphs, which overlap slightly in italics
_MAX_STROKE_ASPECT = 0.4  # width over height; a narrower glyph is one stroke, such as 1 or a parenthesis
_STROKE_LIKE_CHARACTERS = set("01CDILOUVXcilouvx")  # circles, dashes and corners are read as these


def recognise_text(grey: np.ndarray, scale: float) -> tuple[TextItem, ...]:
    """Return the text in the greyscale image `grey` of a sheet, which has white paper and `scale` pixels per unit.

    Short lines, such as dimensions, are read first. A sheet with much text loses its longest notes.
    """
    items = []
    total_length = 0.0
    lines = filter(_is_large_enough, find_text_lines(grey))
    for line in sorted(lines, key=lambda line: abs(line.glyph_count - _TYPICAL_GLYPH_COUNT)):
        image = _crop_line(grey, line)
        total_length += image.shape[1] / image.shape[0]
        if total_length > _MAX_TOTAL_LENGTH:
            break
        if text := _recognise_line(image):
            items.append(TextItem(text, tuple((line.box / scale).tolist())))
    return tuple(sorted(items, key=lambda item: (item.box[1], item.box[0])))


def iter_legible_lines(grey: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the box of each line of words or numbers, in a sample of the lines of the greyscale image `grey`."""
    lines = [line for line in find_text_lines(grey) if line.glyph_count > 1]
    if len(lines) <= _MAX_SAMPLED_LINES:  # as in a sketch, whose marks take longer to read than the rest of a search
        lines = list(filter(_has_glyph_layout, lines))
    if len(lines) <= MAX_CAPTION_COUNT:  # no stroke crosses a caption, but leaders and borders touch a sheet's text
        lines = [line for line in lines if not _is_crossed(grey, line)]
    for line in sorted(lines, key=lambda line: abs(line.glyph_count - _SAMPLED_GLYPH_COUNT))[:_MAX_SAMPLED_LINES]:
        image = _crop_line(grey, line)
        characters = set(filter(str.isalnum, _recognise_line(image[:, : _MAX_SAMPLED_LENGTH * len(image)])))
        if len(characters) > 1 and not characters <= _STROKE_LIKE_CHARACTERS:
            yield line.box


def _has_glyph_layout(line: TextLine) -> bool:
    """Return whether the marks of `line` are side by side and not all narrow, unlike the arcs of a sketched hole."""
    axis = int(line.is_vertical)
    sizes = compute_sizes(line.glyph_boxes)
    widths, heights = sizes[:, axis], sizes[:, 1 - axis]
    is_side_by_side = compute_sizes(line.box)[axis] >= _MIN_ADVANCE_FRACTION * widths.sum()
    return bool(is_side_by_side and (widths > _MAX_STROKE_ASPECT * heights).any())


def _is_crossed(grey: np.ndarray, line: TextLine) -> bool:
    """Return whether a stroke in `grey` enters the box of `line` and is not part of it."""
    outer_box = (line.box + np.array([-1, -1, 1, 1])).clip(min=0)
    is_within_image = (outer_box[:2] < line.box[:2]).all() and (outer_box[2:] <= grey.shape[::-1]).all()
    return bool(is_within_image and get_border_pixels(crop_image(grey, outer_box)).min() < INK_LEVEL)


def _is_large_enough(line: TextLine) -> bool:
    short_side, long_side = sorted(compute_sizes(line.box).tolist())
    is_dash = long_side > _MAX_GLYPH_ASPECT * short_side and short_side < _MIN_MERGED_WORD_HEIGHT
    return line.glyph_count > 1 or (long_side >= _MIN_SINGLE_GLYPH_SIZE and not is_dash)


def _crop_line(grey: np.ndarray, line: TextLine) -> np.ndarray:
    """Return an upright image of `line`. Vertical text is read from the right of the sheet."""
    width, height = compute_sizes(line.box).tolist()
    is_vertical = line.is_vertical
    if line.glyph_count == 1:  # a digit is higher than it is wide, and a word of merged letters is much longer
        is_vertical = (width > height) == (max(width, height) < _MAX_GLYPH_ASPECT * min(width, height))
    margin = round(_MARGIN * (width if is_vertical else height))
    image = crop_image(grey, (line.box + np.array([-1, -1, 1, 1]) * margin).clip(min=0))
    return np.ascontiguousarray(np.rot90(image, -int(is_vertical)))


def _recognise_line(image: np.ndarray) -> str:
    """Return the text in the uint8 greyscale `image` of one horizontal line, or "" if it is uncertain."""
    session, characters = _load_model()
    width = max(round(_LINE_HEIGHT * image.shape[1] / image.shape[0]), _LINE_HEIGHT // 3)
    levels = cv2.resize(image, (width, _LINE_HEIGHT)).astype(np.float32) / 127.5 - 1
    probabilities = session.run(None, {"x": np.tile(levels, (1, 3, 1, 1))})[0][0]
    # Connectionist temporal classification: repeated labels are merged, and label 0 is a blank.
    labels = probabilities.argmax(axis=1)
    steps = np.flatnonzero((labels != 0) & (np.diff(labels, prepend=0) != 0))
    text = "".join(characters[label] for label in labels[steps]).strip()
    return text if text and probabilities[steps, labels[steps]].mean() >= _MIN_CONFIDENCE else ""


@cache
def _load_model() -> tuple[InferenceSession, list[str]]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    weights = files("rapidocr").joinpath(_MODEL_PATH).read_bytes()
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return session, ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
