"""Whether a page is an engineering drawing, and not a manual, a datasheet, a form or an invoice.

The text of a drawing is stored and searched, so a page must show that it is one. It needs a figure, little prose, and
either a title block or dimensions. Forms and letters have title blocks and figures too, so their body text decides.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from partseek_core.drawings.body_text import BodyText, read_body_text
from partseek_core.drawings.dimensions import find_dimensions
from partseek_core.drawings.labels import fold_text
from partseek_core.drawings.rasterising import compute_raster_shape, render_sheet
from partseek_core.drawings.sheet import Box, Sheet
from partseek_core.drawings.statements import find_scale, find_unit
from partseek_core.drawings.title_block import find_labels, rotate_upright

MAX_INSPECTED_SHEETS = 5

# Labels that few documents other than drawings have, and those that a title block shares with forms.
_DRAWING_FIELDS = {"drawing_number", "scale", "tolerance", "projection", "material", "finish", "weight"}
_SHARED_FIELDS = {"part_number", "description", "revision", "author", "checker", "approver", "sheet", "size", "unit"}
_MIN_TITLE_BLOCK_FIELDS = 4
_MIN_DIMENSIONS = 3
_MAX_WORDS_WITHOUT_TITLE_BLOCK = 120
_MAX_WORDS_WITHOUT_FRAME = 60
_MAX_BODY_WORDS_WITHOUT_DIMENSIONS = 30
_MAX_PROSE_WORDS = 120  # outside the notes and the title block
_MIN_PROSE_LINE_WORDS = 6
_MAX_TEXT_COVERAGE = 0.16  # of the page's area
_MAX_HEADING_WORDS = 8
_MIN_HEADING_HEIGHT = 1.2  # as a multiple of the median height of text
_HEADING_BAND = 0.4  # from the top, as a fraction of the page's height
_MIN_PRICES = 2

_PICTURE_SIZE = 800  # pixels along the longer side
_MAX_INK_LEVEL = 215
_TEXT_MARGIN = 2  # pixels
_MIN_RULE_LENGTH = 9  # pixels
_MIN_FIGURE_PIXELS = 30
_MAX_DIMENSION_DISTANCE = 40  # pixels from the figure
_LETTERHEAD_BAND = 0.12  # from the top, as a fraction of the page's height
_FRAME_CLEARANCE = 3  # pixels from the edge of the page, where a background or a scanner's shadow ends
_MIN_FRAME_SIDE = 0.5  # as a fraction of the page's side

_WORD = re.compile(r"[\u2e80-\ud7ff]{2}|[^\W\d_]{3,}")
_NUMBER = r"\d*[.,]?\d+"
_DECIMAL = re.compile(r"\d+[.,]\d\d?")
_PLAIN_DIMENSION = re.compile(rf"\(?(?:\d+ ?[x\u00d7*-] ?)?M?{_NUMBER}.{{0,12}}")
_DRAFTING_NOTATION = re.compile(rf"[Ø⌀ø∅±] ?{_NUMBER}|^(?:\d+ ?[x\u00d7*-] ?)?S?R ?(?:\d+$|\d*[.,]\d)|\d +THRU\b")
_LENGTH_OR_THREAD = re.compile(rf"{_NUMBER} ?mm|M\d\d?")
_CAPTION = re.compile(r"(?:fig(?:ure|ura|uur)?|abb(?:ildung)?|bild|step|schritt|etape|paso|рис|图|図)\.? ?\d+\b")
_PRICE = re.compile(r"(?:[$€£¥]|\b(?:usd|eur|gbp|chf)) ?\d|\d ?(?:[€元円]|(?:usd|eur|gbp|chf)\b)")
_COMMERCIAL_TERM = re.compile(
    r"\b(?:iban|sub-?total|amount due|unit price|bill to|invoice (?:no|number|date)|einzelpreis|gesamtbetrag|mwst"
    r"|prix unitaire|precio unitario|prezzo unitario)\b|单价|単価"
)
# The parts list of a drawing may have these too, so they rule out only a page without a title block.
_ACCOUNTING_TERM = re.compile(
    r"\b(?:invoice|prices?|vat|tax|payment|revenue|preis|summe|rechnung|prix|tva|precio|prezzo|iva)\b"
    r"|\btotal:?\s[\d,.]*\d[.,]\d\d$",
    re.MULTILINE,
)
_DOCUMENT_TYPE = re.compile(
    r"\b(?:invoice|quotation|quote|purchase order|receipt|packing (?:list|slip)|delivery note|contract|agreement"
    r"|manual|handbook|instructions?|(?:user|installation|assembly|start)(?:'s)? guide|data ?sheet|catalog(?:ue)?"
    r"|brochure|certificate|report|minutes|patent|change (?:order|notice|request)|table of contents|features"
    r"|form$|formular(?:io)?|formulaire|\w*antrag|\w*protokoll|memo(?:randum)?|transmittal|check ?list|questionnaire"
    r"|(?:work|service|repair) (?:order|request|permit)|request for|non-?conform\w+|(?:deviation|concession) request"
    r"|\w*rechnung|angebot|bestellung|lieferschein|\w*anleitung|\w*handbuch|\w*datenblatt|\w*bericht|\w*zeugnis"
    r"|facture|devis|manuel|notice|fiche technique|rapport|factura|presupuesto|ficha tecnica|informe|fattura|manuale"
    r"|scheda tecnica|factuur|handleiding|faktura|руководство|счет)\b"
    r"|发票|报价单|说明书|手册|规格书|报告|合同|請求書|見積書|説明書|報告書|설명서|견적서"
)


class _Picture(NamedTuple):
    """What a page shows besides its text."""

    has_frame: bool
    has_figure: bool  # anything other than the rules of tables and a letterhead
    is_dimensioned: bool = False  # whether several dimensions or item numbers are near the figure


def is_drawing(sheets: Iterable[Sheet]) -> bool:
    """Return whether the document with the pages `sheets` is a drawing. At most `MAX_INSPECTED_SHEETS` are consumed.

    Either its first page is a drawing, or that page is a neutral cover and most of the following ones are drawings.
    """
    pages = islice(sheets, MAX_INSPECTED_SHEETS)
    first_page = next(pages, None)
    if first_page is None or _is_other_document(first_page):
        return False
    if is_drawing_sheet(first_page):
        return True
    if _count_words(first_page) > _MAX_WORDS_WITHOUT_TITLE_BLOCK and not _has_title_block(first_page):
        return False
    results = [is_drawing_sheet(page) for page in pages]
    return 2 * sum(results) > len(results)


def iter_drawing_pages[Page](pages: Iterable[Page], get_sheet: Callable[[Page], Sheet]) -> Iterator[Page]:
    """Yield those of the consecutive `pages` of a file whose sheet is a drawing.

    An invoice or a manual may continue without its heading, so the pages after one need a title block.
    """
    follows_other_document = False
    for page in pages:
        sheet = get_sheet(page)
        if is_drawing_sheet(sheet) and (not follows_other_document or _has_title_block(sheet)):
            yield page
        else:
            follows_other_document = follows_other_document or _is_other_document(sheet)


def is_drawing_sheet(sheet: Sheet) -> bool:
    """Return whether the page `sheet` is a drawing. A scan must have its recognised text."""
    if not sheet.texts or _is_other_document(sheet) or _compute_text_coverage(sheet) > _MAX_TEXT_COVERAGE:
        return False
    body = read_body_text(sheet)
    if body.is_letter or body.is_form:
        return False
    texts = [text for text, _ in sheet.texts]
    has_caption = any(_CAPTION.match(fold_text(text)) for text in texts)
    if _has_aligned_dimensions(sheet) and not has_caption and _count_words(sheet) <= _MAX_WORDS_WITHOUT_FRAME:
        return True
    picture = _inspect_picture(sheet)
    if not picture.has_figure:
        return False
    has_scale = find_scale(sheet) is not None
    has_drawing_layout = (
        _has_title_block(sheet) and (body.has_footer_labels or has_scale) and _has_short_body(sheet, body, picture)
    )
    if picture.has_frame and has_drawing_layout:
        return True

    dimensions = [text for text in texts if _PLAIN_DIMENSION.fullmatch(text) or _DRAFTING_NOTATION.search(text)]
    if len(dimensions) < _MIN_DIMENSIONS or has_caption:
        return False
    if has_scale and has_drawing_layout:
        return True
    # The numbers on the axes of a chart have no notation.
    has_notation = has_scale or any(map(_DRAFTING_NOTATION.search, dimensions))
    if picture.has_frame:
        has_notation = has_notation or find_unit(sheet) is not None or any(map(_LENGTH_OR_THREAD.fullmatch, dimensions))
    max_words = _MAX_WORDS_WITHOUT_TITLE_BLOCK if picture.has_frame or has_scale else _MAX_WORDS_WITHOUT_FRAME
    return has_notation and _count_words(sheet) <= max_words


def _has_aligned_dimensions(sheet: Sheet) -> bool:
    """Return whether decimal numbers run both horizontally and vertically, as they do along dimension lines."""
    boxes = [box for text, box in sheet.texts if _DECIMAL.fullmatch(text)]
    return {bottom - top > right - left for left, top, right, bottom in boxes} == {False, True}


def _has_title_block(sheet: Sheet) -> bool:
    fields = {label.field for label in find_labels(sheet).values()} & (_DRAWING_FIELDS | _SHARED_FIELDS)
    return len(fields) >= _MIN_TITLE_BLOCK_FIELDS and bool(fields & _DRAWING_FIELDS)


def _has_short_body(sheet: Sheet, body: BodyText, picture: _Picture) -> bool:
    """Return whether `body` has no more words than a drawing. One with dimensions or a parts list may have tables."""
    word_counts = [len(_WORD.findall(line)) for line in body.lines]
    prose_word_count = sum(count for count in word_counts if count >= _MIN_PROSE_LINE_WORDS)
    if picture.is_dimensioned or _has_aligned_dimensions(sheet):
        return prose_word_count <= _MAX_PROSE_WORDS
    has_parts_list = any(label.field == "item" for label in find_labels(sheet).values())
    return (prose_word_count if has_parts_list else sum(word_counts)) <= _MAX_BODY_WORDS_WITHOUT_DIMENSIONS


def _is_other_document(sheet: Sheet) -> bool:
    """Return whether `sheet` has prices, or a heading that names another type of document."""
    if not sheet.texts:
        return False
    texts = [fold_text(text) for text, _ in sheet.texts]
    content = "\n".join(texts)
    if _COMMERCIAL_TERM.search(content) or len(_PRICE.findall(content)) >= _MIN_PRICES:
        return True
    if _ACCOUNTING_TERM.search(content) and not _has_title_block(sheet):
        return True
    sheet = rotate_upright(sheet)
    boxes = np.array([box for _, box in sheet.texts])
    heights = (boxes[:, 2:] - boxes[:, :2]).min(axis=1)
    is_large = heights >= min(_MIN_HEADING_HEIGHT * np.median(heights), heights.max())
    is_heading = is_large & (boxes[:, 1] < _HEADING_BAND * sheet.size[1])
    headings = [texts[index] for index in np.flatnonzero(is_heading)]
    return any(len(heading.split()) <= _MAX_HEADING_WORDS and _DOCUMENT_TYPE.search(heading) for heading in headings)


def _count_words(sheet: Sheet) -> int:
    return sum(len(_WORD.findall(text)) for text, _ in sheet.texts)


def _compute_text_coverage(sheet: Sheet) -> float:
    area = sum((right - left) * (bottom - top) for _, (left, top, right, bottom) in sheet.texts)
    return area / (sheet.size[0] * sheet.size[1])


def _inspect_picture(sheet: Sheet) -> _Picture:
    (height, width), scale = compute_raster_shape(sheet, _PICTURE_SIZE)
    if min(height, width) <= 2 * _FRAME_CLEARANCE:
        return _Picture(has_frame=False, has_figure=False)
    # The thin lines of a scan would fade when it is reduced.
    images = tuple(image._replace(pixels=cv2.erode(image.pixels, None)) for image in sheet.images)
    ink = (render_sheet(replace(sheet, texts=(), images=images), _PICTURE_SIZE) <= _MAX_INK_LEVEL).astype(np.uint8)
    edges = ink & ~cv2.erode(ink, np.ones((5, 5), np.uint8))  # a shaded view counts by its outline
    has_frame = _has_frame_sides(edges) and _has_frame_sides(np.ascontiguousarray(edges.T))

    kernels = (np.ones(shape, np.uint8) for shape in ((1, _MIN_RULE_LENGTH), (_MIN_RULE_LENGTH, 1)))
    edges &= ~np.bitwise_or(*(cv2.morphologyEx(edges, cv2.MORPH_OPEN, kernel) for kernel in kernels))
    edges[: round(_LETTERHEAD_BAND * height)] = 0
    for _, box in sheet.texts:
        _get_region(edges, box, scale, _TEXT_MARGIN)[:] = 0
    dimension_boxes = {box for _, _, text, box in find_dimensions(sheet) if len(_WORD.findall(text)) <= 1}
    dimension_count = sum(1 for box in dimension_boxes if _get_region(edges, box, scale, _MAX_DIMENSION_DISTANCE).any())
    return _Picture(has_frame, cv2.countNonZero(edges) >= _MIN_FIGURE_PIXELS, dimension_count >= _MIN_DIMENSIONS)


def _get_region(image: np.ndarray, box: Box, scale: float, margin: int) -> np.ndarray:
    """Return a view of the pixels within `margin` pixels of `box`. `scale` is in pixels per unit of the sheet."""
    left, top, right, bottom = (np.array(box) * scale + np.array([-1, -1, 1, 1]) * margin).clip(0).astype(int)
    return image[top : bottom + 1, left : right + 1]


def _has_frame_sides(edges: np.ndarray) -> bool:
    """Return whether the mask `edges` has two long horizontal lines that are far apart."""
    height, width = edges.shape
    inner = cv2.dilate(edges[_FRAME_CLEARANCE : height - _FRAME_CLEARANCE], np.ones((3, 1), np.uint8))
    kernel = np.ones((1, max(round(_MIN_FRAME_SIDE * width), 1)), np.uint8)
    rows = np.flatnonzero(cv2.erode(inner, kernel, borderValue=0).any(axis=1))
    return len(rows) > 0 and bool(np.ptp(rows) >= _MIN_FRAME_SIDE * height)
