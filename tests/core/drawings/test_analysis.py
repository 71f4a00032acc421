from dataclasses import replace

import cv2
import numpy as np
import pytest

from partseek_core.drawings.analysis import analyse_sheet
from partseek_core.drawings.rasterising import render_sheet
from partseek_core.drawings.sheet import LineStyle, Sheet, SheetImage
from tests.support.vector_sheets import OUTLINE, PageBuilder

VIEW_BOX = (50, 60, 150, 120)
CLOSED_OUTLINE = np.array([*OUTLINE, OUTLINE[0]], float) + VIEW_BOX[:2]
BOLD_STYLE = LineStyle(0.5)


def create_page(outline_style=BOLD_STYLE):
    """Return a builder with a frame, a title block, the outline unless its style is None, and a dimension."""
    page = PageBuilder()
    page.add_rectangle(10, 10, 287, 200)
    page.add_labelled_cells({"TITLE": "Bracket", "MATERIAL": "Brass", "DRAWN": "Grace"})
    page.add_line_of_text("100.5", 92, 40, height=4)
    if outline_style:
        page.add_polyline(CLOSED_OUTLINE, outline_style)
    return page


def get_best_box(sheet):
    return analyse_sheet(sheet).views[0].box


@pytest.mark.parametrize(
    "style",
    [
        LineStyle(0.25),
        LineStyle(0.5, group="dimensions"),
        LineStyle(0.5, is_dashed=True),
        LineStyle(0.5, is_annotation=True),
    ],
    ids=["thinner", "other layer", "dashed", "annotation"],
)
def test_view_is_separated_from_dimension_lines_that_touch_it(style):
    page = create_page()
    page.add_polyline(np.array([(50, 60), (50, 46), (150, 46), (150, 60)], float), style)

    boxes = [view.box for view in analyse_sheet(page.build_page()).views if view.weight == 1]

    assert pytest.approx(VIEW_BOX, abs=0.5) in boxes


def test_view_is_separated_from_a_leader_of_the_same_style():
    page = create_page()
    page.add_polyline(np.array([(140, 70), (190, 70)], float), BOLD_STYLE)

    assert pytest.approx(VIEW_BOX, abs=1) in [view.box for view in analyse_sheet(page.build_page()).views]


def test_shaded_image_is_a_view():
    pixels = cv2.fillPoly(np.full((840, 1188), 255, np.uint8), [(CLOSED_OUTLINE * 4).astype(np.int32)], 120)
    page = create_page(None)
    page.add_image(pixels[200:520, 160:640], (40, 50, 160, 130))

    assert get_best_box(page.build_page()) == pytest.approx(VIEW_BOX, abs=1)


def test_small_symbol_weighs_less_than_the_view():
    page = create_page()
    page.add_circle(250, 30, 5)

    view, symbol = analyse_sheet(page.build_page()).views[:2]

    assert symbol.weight < view.weight / 2


def test_plate_that_fills_the_sheet_is_one_view_with_its_holes():
    page = PageBuilder()
    page.add_rectangle(0, 0, 100, 70)
    for x in (25, 75):
        page.add_circle(x, 35, 15)

    left, top, right, bottom = get_best_box(page.build_sheet(is_full_scale=True))

    assert (right - left, bottom - top) == pytest.approx((100, 70), abs=0.5)


def test_large_plate_with_dimensions_around_it_is_not_a_frame():
    page = create_page(None)
    page.add_rectangle(20, 50, 210, 190)
    page.add_circle(100, 100, 10)

    assert get_best_box(page.build_page()) == pytest.approx((20, 50, 210, 190), abs=0.5)


def test_empty_sheet_has_no_views():
    assert analyse_sheet(Sheet((297, 210))).views == []


@pytest.mark.parametrize("is_inverted", [False, True], ids=["paper", "blueprint"])
def test_skewed_scan_is_straightened_and_read(is_inverted):
    page = create_page()
    page.add_text("60.4", (40, 84, 44, 95))  # vertical
    picture = cv2.erode(render_sheet(page.build_page(), 2400), np.ones((2, 2)))
    rotation = cv2.getRotationMatrix2D((1200, len(picture) / 2), -2, 1)
    scan = cv2.warpAffine(picture, rotation, picture.shape[::-1], borderValue=255)
    image = SheetImage(255 - scan if is_inverted else scan, (0, 0, 297, 210))

    analysis = analyse_sheet(replace(Sheet((297, 210)), images=(image,)))

    assert analysis.skew_degrees == pytest.approx(2, abs=0.1)
    assert analysis.views[0].box == pytest.approx(VIEW_BOX, abs=1)
    assert sorted(dimension.value for dimension in analysis.dimensions) == [60.4, 100.5]
