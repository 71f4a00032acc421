"""Reduction of a drawing file to what the index stores of it. It runs in the sandbox, one page at a time."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from PIL import Image

from partseek_core.drawings.analysis import SheetAnalysis, analyse_sheet
from partseek_core.drawings.classification import is_drawing, is_drawing_sheet, iter_drawing_pages
from partseek_core.drawings.page_images import encode_page
from partseek_core.drawings.rasterising import render_sheet
from partseek_core.drawings.sheet import Sheet
from partseek_core.formats.pdf import render_pdf_page
from partseek_core.formats.query_pages import DrawingPage, iter_sheets, summarise_page
from partseek_core.formats.reader import Reader
from partseek_core.rendering.thumbnail import THUMBNAIL_SIZE
from partseek_core.utils.errors import wrap_parser_errors

MAX_INDEXED_PAGES = 100
MAX_TEXT_BYTES = 2**16
_PAGE_SIZE = 2000  # pixels along the longer side
_CAD_FORMATS = ("dxf", "dwg")  # their files are drawings even without a frame or a title block
_PREVIEW_GAMMA = 3  # darkens the lines, which reduction makes faint


class DrawingContent(NamedTuple):
    """What the index stores of a drawing."""

    pages: list[DrawingPage]
    page_images: list[bytes]  # PNG
    preview_png: bytes  # a small image of the first page
    text: bytes  # UTF-8

    @property
    def properties(self) -> dict[str, str]:
        """The fields of the title blocks. The first page that states a field decides it."""
        return {name: value for page in reversed(self.pages) for name, value in page.title_block.items()}


def read_drawing_content(reader: Reader, data: bytes) -> DrawingContent | None:
    """Return the content of the file `data` in the format of `reader`, or None if it is not a drawing.

    Pages that are not drawings, such as a cover letter, are left out.
    """
    pages, page_images, lines = [], [], []
    preview_png = b""
    with wrap_parser_errors(reader.name):
        for page_index, analysis in islice(_iter_analyses(reader, data), MAX_INDEXED_PAGES):
            is_pdf = reader.name == "pdf"
            image = (
                render_pdf_page(data, page_index, _PAGE_SIZE) if is_pdf else render_sheet(analysis.sheet, _PAGE_SIZE)
            )
            pages.append(summarise_page(analysis))
            page_images.append(encode_page(image))
            lines += [item.text for item in analysis.sheet.texts]
            preview_png = preview_png or _create_preview(image)
    text = "\n".join(lines).encode(errors="ignore")[:MAX_TEXT_BYTES].decode(errors="ignore")
    return DrawingContent(pages, page_images, preview_png, text.encode()) if pages else None


def _iter_analyses(reader: Reader, data: bytes) -> Iterator[tuple[int, SheetAnalysis]]:
    """Yield the index and the analysis of each page that is a drawing."""
    analyses = map(analyse_sheet, iter_sheets(reader, data))
    if reader.name in _CAD_FORMATS:
        yield from enumerate(analyses)
        return
    inspected = [next(analyses)]
    if is_drawing_sheet(inspected[0].sheet):
        yield 0, inspected[0]
    elif not is_drawing(_iter_inspected_sheets(inspected, analyses)):
        return
    further_pages = enumerate(chain(inspected[1:], analyses), start=1)
    yield from iter_drawing_pages(further_pages, lambda page: page[1].sheet)


def _iter_inspected_sheets(inspected: list[SheetAnalysis], remaining: Iterator[SheetAnalysis]) -> Iterator[Sheet]:
    """Yield the sheet of the one `inspected` page, then move each of the `remaining` pages there on demand."""
    yield inspected[0].sheet
    for analysis in remaining:
        inspected.append(analysis)
        yield analysis.sheet


def _create_preview(image: np.ndarray) -> bytes:
    preview = Image.fromarray(image).reduce(_PAGE_SIZE // THUMBNAIL_SIZE)
    output = BytesIO()
    preview.point(lambda level: round(255 * (level / 255) ** _PREVIEW_GAMMA)).save(output, "PNG", compress_level=0)
    return output.getvalue()
