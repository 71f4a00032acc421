"""What a search uses of a sheet, whatever its format."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from partseek_core.drawings.dimensions import Dimension, find_dimensions
from partseek_core.drawings.ocr import iter_legible_lines, recognise_text
from partseek_core.drawings.rasterising import compute_raster_shape, render_images, render_sheet
from partseek_core.drawings.scans import normalise_paper, straighten_scan
from partseek_core.drawings.sheet import Sheet, SheetImage
from partseek_core.drawings.views import CandidateView, find_candidate_views
from partseek_core.imaging.boxes import compute_sizes
from partseek_core.imaging.page import MAX_SCAN_SIZE

_MIN_SCAN_COVERAGE = 0.7  # of the sheet
_MAX_SCAN_SEGMENTS = 50  # a stamp or a border may be drawn over a scan


class SheetAnalysis(NamedTuple):
    """The evidence on one sheet."""

    sheet: Sheet  # with any recognised text, and straightened if it is a scan
    views: list[CandidateView]
    dimensions: list[Dimension]
    skew_degrees: float = 0.0  # by which a scan was rotated about its centre, anticlockwise


def analyse_sheet(sheet: Sheet) -> SheetAnalysis:
    """Return the candidate views and the dimensions of `sheet`.

    If its text has no dimensions, they may be scanned or drawn as curves, so the sheet's picture is searched for text.
    """
    shape, scale = compute_raster_shape(sheet, MAX_SCAN_SIZE)
    skew_degrees = 0.0
    if _is_scan(sheet):
        pixels, skew_degrees = straighten_scan(normalise_paper(render_images(sheet.images, shape, scale)))
        sheet = replace(sheet, images=(SheetImage(pixels, (0, 0, *sheet.size)),))
    if not sheet.is_full_scale and not find_dimensions(sheet):
        picture = render_sheet(replace(sheet, texts=()), MAX_SCAN_SIZE)
        if next(iter_legible_lines(picture), None) is not None:
            sheet = replace(sheet, texts=sheet.texts + recognise_text(picture, scale))
    return SheetAnalysis(sheet, find_candidate_views(sheet), find_dimensions(sheet), skew_degrees)


def _is_scan(sheet: Sheet) -> bool:
    image_area = compute_sizes(np.reshape([image.box for image in sheet.images], (-1, 4))).prod(axis=1).sum()
    segment_count = sum(len(strokes.segments) for strokes in sheet.strokes)
    return bool(image_area > _MIN_SCAN_COVERAGE * np.prod(sheet.size)) and segment_count <= _MAX_SCAN_SEGMENTS
