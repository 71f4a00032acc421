"""PDF reader. It does not run scripts or forms, and does not follow links. PDF annotations are not read."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2
from pypdfium2 import raw

from partseek_core.drawings.sheet import Box, LineStyle, Sheet, SheetBuilder
from partseek_core.formats.document import Document
from partseek_core.formats.pdf_paths import flatten_path_vertices, read_path_vertices
from partseek_core.formats.pdf_text import iter_text_lines
from partseek_core.imaging.page import MAX_NESTING_DEPTH, MAX_SCAN_SIZE, check_complexity
from partseek_core.utils.errors import InputError, TooLargeError

MAX_PAGES = 1000
MAX_VERTICES_PER_PAGE = 2_000_000
_MILLIMETRES_PER_POINT = 25.4 / 72
_MIN_WHITE_LEVEL = 250
_WIDTH_DECIMALS = 2  # in points


def read_pdf(data: bytes, max_pages: int = MAX_PAGES) -> Document:
    """Parse the first `max_pages` pages of the PDF file `data`. Use `iter_pdf_sheets` to hold one page at a time."""
    return Document(sheets=tuple(sheet for _, sheet in zip(range(max_pages), iter_pdf_sheets(data), strict=False)))


def iter_pdf_sheets(data: bytes) -> Iterator[Sheet]:
    """Yield a sheet for each page of the PDF file `data`, in points."""
    with closing(_open_document(data)) as document:
        if len(document) > MAX_PAGES:
            raise TooLargeError(
                f"the PDF has {len(document):,} pages and the limit is {MAX_PAGES:,} pages; "
                "export only the pages with drawings"
            )
        for page_index in range(len(document)):
            with closing(document[page_index]) as page:
                sheet = _read_page(page)
            yield sheet


def render_pdf_page(data: bytes, page_index: int, longer_side: int) -> np.ndarray:
    """Return a uint8 greyscale picture of a page as a viewer shows it, with `longer_side` pixels."""
    with closing(_open_document(data)) as document, closing(document[page_index]) as page:
        return np.array(page.render(longer_side / max(page.get_size()), may_draw_forms=False, grayscale=True).to_pil())


def _open_document(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError("the PDF is password-protected; export it without a password") from None
        raise


def _read_page(page: pypdfium2.PdfPage) -> Sheet:
    builder = SheetBuilder()
    page_matrix = _compute_page_matrix(page)
    with closing(page.get_textpage()) as text_page:
        for text, box in iter_text_lines(text_page):
            builder.add_text(text, page_matrix.on_rect(*box))

    vertices_by_style: defaultdict[LineStyle, list[tuple[float, float, int]]] = defaultdict(list)
    image_boxes: list[Box] = []
    vertex_count = 0
    for object_count, (page_object, parent_matrix) in enumerate(_iter_objects(page, page_matrix), start=1):
        check_complexity(object_count, page_object.level)
        if page_object.type == raw.FPDF_PAGEOBJ_IMAGE:
            image_boxes.append(parent_matrix.on_rect(*page_object.get_bounds()))
        elif page_object.type != raw.FPDF_PAGEOBJ_FORM:
            raw.FPDFPageObj_SetIsActive(page_object, False)  # so that only the images are rendered
        if page_object.type == raw.FPDF_PAGEOBJ_PATH:
            matrix = page_object.get_matrix().multiply(parent_matrix)
            if style := _read_style(page_object, matrix):
                vertex_count += raw.FPDFPath_CountSegments(page_object)
                _check_vertex_count(vertex_count)
                vertices_by_style[style] += read_path_vertices(page_object, matrix)

    for style, vertices in vertices_by_style.items():
        builder.add_segments(flatten_path_vertices(np.array(vertices).reshape(-1, 3)), style)
    if image_boxes:
        _add_images(builder, page, np.array(image_boxes))
    width, height = page.get_size()
    return builder.build_sheet((0, 0, width, height), millimetres_per_unit=_MILLIMETRES_PER_POINT)


def _compute_page_matrix(page: pypdfium2.PdfPage) -> pypdfium2.PdfMatrix:
    """Return the transform from the page's coordinates to those of the sheet, as the page is displayed."""
    bounds = page.get_bbox()
    matrix = pypdfium2.PdfMatrix().rotate(page.get_rotation()).scale(1, -1)
    left, top, *_ = matrix.on_rect(*bounds)
    return matrix.translate(-left, -top)


def _iter_objects(
    page: pypdfium2.PdfPage, page_matrix: pypdfium2.PdfMatrix
) -> Iterator[tuple[pypdfium2.PdfObject, pypdfium2.PdfMatrix]]:
    """Yield each object, including those within forms, with the transform from its parent to the sheet."""
    matrices = [page_matrix]
    # The traversal must go past the depth limit to detect that it is exceeded.
    for page_object in page.get_objects(max_depth=MAX_NESTING_DEPTH + 2):
        del matrices[page_object.level + 1 :]
        yield page_object, matrices[-1]
        if page_object.type == raw.FPDF_PAGEOBJ_FORM:
            matrices.append(page_object.get_matrix().multiply(matrices[-1]))


def _read_style(path: pypdfium2.PdfObject, matrix: pypdfium2.PdfMatrix) -> LineStyle | None:
    """Return the style of `path`, or None if it leaves no mark on white paper."""
    fill_mode, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill_mode, is_stroked)
    if is_stroked.value and (colour := _read_colour(path, is_stroke=True)):
        width = ctypes.c_float()
        raw.FPDFPageObj_GetStrokeWidth(path, width)
        scale = math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
        return LineStyle(round(width.value * scale, _WIDTH_DECIMALS), _is_dashed(path), group=colour)
    if fill_mode.value and (colour := _read_colour(path, is_stroke=False)):
        return LineStyle(is_filled=True, group=colour)
    return None


def _read_colour(path: pypdfium2.PdfObject, *, is_stroke: bool) -> str:
    """Return the colour in hexadecimal with one digit per channel, or "" if it is white or transparent."""
    channels = [ctypes.c_uint() for _ in "rgba"]
    if not (raw.FPDFPageObj_GetStrokeColor if is_stroke else raw.FPDFPageObj_GetFillColor)(path, *channels):
        return "#000"
    *levels, alpha = (channel.value for channel in channels)
    return "#" + "".join(f"{level // 16:x}" for level in levels) if alpha and min(levels) < _MIN_WHITE_LEVEL else ""


def _is_dashed(path: pypdfium2.PdfObject) -> bool:
    count = raw.FPDFPageObj_GetDashCount(path)
    lengths = (ctypes.c_float * count)()
    raw.FPDFPageObj_GetDashArray(path, lengths, count)
    return any((list(lengths) * 2)[1::2])  # the gaps; a pattern of odd length swaps dashes and gaps when it repeats


def _check_vertex_count(vertex_count: int) -> None:
    if vertex_count > MAX_VERTICES_PER_PAGE:
        raise TooLargeError(
            f"a page exceeds the limit of {MAX_VERTICES_PER_PAGE:,} path vertices; export only the part's views"
        )


def _add_images(builder: SheetBuilder, page: pypdfium2.PdfPage, boxes: np.ndarray) -> None:
    """Render the images, whose (n, 4) `boxes` are given, as one. This applies their masks and joins their tiles."""
    width, height = page.get_size()
    scale = MAX_SCAN_SIZE / max(width, height)
    left, top = boxes[:, :2].min(axis=0).clip(0, (width, height)).tolist()
    right, bottom = boxes[:, 2:].max(axis=0).clip(0, (width, height)).tolist()
    if min(right - left, bottom - top) * scale > 2:  # rounding removes up to one pixel on each side
        crop = (left, height - bottom, width - right, top)
        bitmap = page.render(scale, crop=crop, may_draw_forms=False, draw_annots=False, grayscale=True)
        builder.add_image(np.array(bitmap.to_pil()), (left, top, right, bottom))
