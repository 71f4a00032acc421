"""Reading of a query's 2D file, as the sheets of a drawing or as the image of a sketch."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from partseek_core.drawings.analysis import SheetAnalysis, analyse_sheet
from partseek_core.drawings.dimensions import Dimension
from partseek_core.drawings.ocr import MAX_CAPTION_COUNT, iter_legible_lines
from partseek_core.drawings.rasterising import render_sheet
from partseek_core.drawings.scans import normalise_paper
from partseek_core.drawings.sheet import Sheet, SheetImage
from partseek_core.drawings.title_block import read_title_block
from partseek_core.drawings.vector_layers import select_outline_strokes
from partseek_core.drawings.views import CandidateView
from partseek_core.formats.raster_image import iter_further_pages, read_scan_page
from partseek_core.formats.reader import Reader
from partseek_core.imaging.boxes import crop_image
from partseek_core.imaging.masks import convert_to_grey, get_border_pixels
from partseek_core.imaging.object_photos import is_object_photo
from partseek_core.imaging.page import MAX_PAGE_SIZE, Page
from partseek_core.utils.errors import InputError, wrap_parser_errors

MAX_QUERY_PAGES = 10
_IMAGE_READERS = ("image", "tiff")
_MIN_SCAN_SIZE = 400  # pixels; a smaller image has no room for views and legible text
_CAPTION_MARGINS = np.array([-4, -4, 4, 4])  # pixels
_MIN_WHITE_PAPER_LEVEL = 235
_MIN_SCAN_TEXT_LINES = MAX_CAPTION_COUNT + 1


class DrawingPage(NamedTuple):
    """What a search keeps of one sheet. See `Sheet` and `SheetAnalysis` for the fields."""

    size: tuple[float, float]
    views: list[CandidateView]
    dimensions: list[Dimension]
    title_block: dict[str, str] = {}  # noqa: RUF012 - it is never modified
    millimetres_per_unit: float | None = None
    is_full_scale: bool = False
    skew_degrees: float = 0.0


class DrawingFile(NamedTuple):
    """The first `MAX_QUERY_PAGES` pages of a drawing."""

    pages: list[DrawingPage]
    has_more_pages: bool = False


class Photo(NamedTuple):
    """A photo or a shaded view of an object, with `pixels` as in `Page`."""

    pixels: np.ndarray


def read_query_file(reader: Reader, data: bytes, input_type: str) -> DrawingFile | Page | Photo:
    """Read the 2D file `data` as `input_type`, which is "sketch", "drawing", "photo" or "auto".

    With "auto", a file that has text or annotations is a drawing. Call this through `reader.run`.
    """
    sheets = iter_sheets(reader, data)
    first_sheet = next(sheets)
    is_image = len(first_sheet.images) == 1 and not first_sheet.strokes and not first_sheet.texts
    if input_type == "photo" and not is_image:
        raise InputError("it is a vector drawing and not a photo; omit input_type and crop")
    if input_type == "photo" or (input_type == "auto" and is_image and _is_photo(first_sheet.images[0].pixels)):
        return Photo(first_sheet.images[0].pixels)
    is_blank = not (first_sheet.strokes or first_sheet.images)  # the drawing may follow
    if input_type == "sketch" or (input_type == "auto" and not (is_blank or _has_annotations(first_sheet))):
        page = _convert_to_page(first_sheet)
        text_boxes = _find_text_boxes(page)
        if input_type == "sketch" or len(text_boxes) < _MIN_SCAN_TEXT_LINES:
            return _erase_captions(page, text_boxes)
    if reader.name == "image":  # small text needs a higher resolution than a sketch
        first_sheet = _convert_to_sheet(read_scan_page(data))
    pages = [summarise_page(analyse_sheet(sheet)) for sheet in islice(chain([first_sheet], sheets), MAX_QUERY_PAGES)]
    if not any(page.views for page in pages):
        raise InputError("the drawing has no lines that could be a view of a part; export a page that has one")
    return DrawingFile(pages, has_more_pages=next(sheets, None) is not None)


def render_query_page(reader: Reader, data: bytes, page_number: int) -> np.ndarray:
    """Return a greyscale picture of a page of the 2D file `data`. The first page is 1. Call it through `reader.run`."""
    sheet = next(islice(iter_sheets(reader, data), page_number - 1, None), None)
    if sheet is None:
        raise InputError(f"the file has no page {page_number}; give a lower page number")
    if reader.name == "pdf":
        from partseek_core.formats.pdf import render_pdf_page

        return render_pdf_page(data, page_number - 1, MAX_PAGE_SIZE)
    return render_sheet(sheet, MAX_PAGE_SIZE)


def iter_sheets(reader: Reader, data: bytes) -> Iterator[Sheet]:
    """Yield one or more sheets of the 2D file `data`. The pages of a PDF or TIFF file are parsed on demand."""
    if reader.name == "pdf" and data:
        from partseek_core.formats.pdf import iter_pdf_sheets

        with wrap_parser_errors(reader.name):
            yield from iter_pdf_sheets(data)
    else:
        document = reader.parse(data)
        yield from document.sheets or map(_convert_to_sheet, document.pages)
    if reader.name in _IMAGE_READERS:
        with wrap_parser_errors("tiff"):
            yield from map(_convert_to_sheet, iter_further_pages(data))


def _convert_to_sheet(page: Page) -> Sheet:
    height, width = page.pixels.shape[:2]
    return Sheet((width, height), images=(SheetImage(page.pixels, (0, 0, width, height)),))


def _convert_to_page(sheet: Sheet) -> Page:
    if len(sheet.images) == 1 and not sheet.strokes:
        return Page(sheet.images[0].pixels)
    fills = [item for item in sheet.strokes if item.style.is_filled and not sheet.texts]  # they may be outlined text
    outlines = select_outline_strokes(sheet.strokes)
    return Page(render_sheet(replace(sheet, strokes=(*outlines, *fills), texts=()), MAX_PAGE_SIZE))


def _has_annotations(sheet: Sheet) -> bool:
    return bool(sheet.texts) or sheet.is_full_scale or any(item.style.is_annotation for item in sheet.strokes)


def _is_photo(pixels: np.ndarray) -> bool:
    """Return whether an image shows an object, unless it is a shaded view on a white sheet with text."""
    if not is_object_photo(pixels):
        return False
    is_white = np.median(convert_to_grey(pixels)) >= _MIN_WHITE_PAPER_LEVEL
    return not (is_white and len(_find_text_boxes(Page(pixels))) >= _MIN_SCAN_TEXT_LINES)


def _find_text_boxes(page: Page) -> list[np.ndarray]:
    """Return the boxes of up to `_MIN_SCAN_TEXT_LINES` lines of text."""
    if max(page.pixels.shape) < _MIN_SCAN_SIZE:
        return []
    return list(islice(iter_legible_lines(normalise_paper(convert_to_grey(page.pixels))), _MIN_SCAN_TEXT_LINES))


def _erase_captions(page: Page, boxes: list[np.ndarray]) -> Page:
    pixels = page.pixels.copy() if boxes else page.pixels
    for box in boxes:
        caption = crop_image(pixels, (box + _CAPTION_MARGINS).clip(min=0))
        caption[:] = np.median(get_border_pixels(caption), axis=0)
    return Page(pixels)


def summarise_page(analysis: SheetAnalysis) -> DrawingPage:
    """Return what a search keeps of `analysis`, with the fields of its title block."""
    sheet, views, dimensions, skew_degrees = analysis
    title_block = read_title_block(sheet)
    return DrawingPage(
        sheet.size, views, dimensions, title_block, sheet.millimetres_per_unit, sheet.is_full_scale, skew_degrees
    )
