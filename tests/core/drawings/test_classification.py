from dataclasses import replace
from itertools import repeat

import pytest

from partseek_core.drawings.classification import is_drawing, is_drawing_sheet, iter_drawing_pages
from partseek_core.drawings.rasterising import render_sheet
from partseek_core.drawings.sheet import SheetImage, rotate_sheet
from tests.support.vector_sheets import A4_LANDSCAPE, PageBuilder

TITLE_BLOCK = {"Part no.": "A-1042", "Title": "Manual valve lever", "Material": "S235", "Drawn": "J. Smith"}
DIMENSIONS = ("Ø40", "12.5", "R5", "80")
SENTENCE = "Tighten every screw by hand before the power supply is connected"


def create_page(*, has_frame=False, has_figure=False, cells=None, texts=(), heading="", sentence_count=0, lines=()):
    page = PageBuilder()
    page.add_circle(25, 17, 5)  # a logo
    if has_frame:
        page.add_rectangle(10, 10, 287, 200)
    if has_figure:
        page.add_circle(200, 80, 20)
    page.add_labelled_cells(cells or {})
    page.add_line_of_text(heading, 60, 15, height=6)
    for row, text in enumerate(texts):
        page.add_line_of_text(text, 150, 50 + 8 * row)
    for row, line in enumerate([*lines, *[SENTENCE] * sentence_count]):
        page.add_line_of_text(line, 20, 35 + 4 * row)
    return page.build_page()


def create_controlled_page(**options):
    """Return a page with a frame, a figure and a title block."""
    return create_page(has_frame=True, has_figure=True, cells=TITLE_BLOCK, **options)


def create_dimensioned_page(*lines, **options):
    page = PageBuilder()
    for row, text in enumerate(DIMENSIONS):
        page.add_line_of_text(text, 222, 68 + 8 * row)
    sheet = create_controlled_page(lines=lines, **options)
    return replace(sheet, texts=sheet.texts + page.build_page().texts)


def create_page_with_header_block():
    page = PageBuilder()
    page.add_rectangle(10, 10, 287, 200)
    page.add_table([list(TITLE_BLOCK), list(TITLE_BLOCK.values())], 10, 10)
    page.add_circle(200, 80, 20)
    return page.build_page()


DRAWING = create_page(has_frame=True, has_figure=True, cells=TITLE_BLOCK, texts=DIMENSIONS)
DRAWINGS = {
    "complete": DRAWING,
    "no dimensions": create_page(has_frame=True, has_figure=True, cells=TITLE_BLOCK),
    "no title block": create_page(has_frame=True, has_figure=True, texts=DIMENSIONS),
    "parts list": create_page(has_frame=True, has_figure=True, cells=TITLE_BLOCK, texts=("Total", "1.25")),
    "no frame": create_page(has_figure=True, texts=DIMENSIONS),
    "long notes": create_controlled_page(lines=["Notes:"], sentence_count=25),
    "numbered notes": create_controlled_page(lines=[f"{number}. {SENTENCE}" for number in range(1, 26)]),
    "dimensions and remarks": create_dimensioned_page(sentence_count=8),
    "assembly": create_controlled_page(lines=["Item", *["Hexagon head screw"] * 25]),
    "rotated": rotate_sheet(create_controlled_page(), 1),
    "scan": replace(DRAWING, strokes=(), images=(SheetImage(render_sheet(DRAWING, 1200), A4_LANDSCAPE),)),
}
OTHER_PAGES = {
    "blank": PageBuilder().build_page(),
    "letter": create_page(sentence_count=10),
    "manual with a figure": create_page(has_figure=True, texts=DIMENSIONS, sentence_count=20),
    "framed manual with a figure": create_page(has_frame=True, has_figure=True, texts=DIMENSIONS, sentence_count=20),
    "captioned figure": create_page(has_figure=True, texts=(*DIMENSIONS, "Figure 3: Flange")),
    "datasheet": create_page(has_figure=True, texts=DIMENSIONS, heading="Data sheet"),
    "invoice": create_page(has_frame=True, has_figure=True, cells=TITLE_BLOCK, texts=("$12.50", "$80.00")),
    "invoice without a currency": create_page(has_figure=True, texts=(*DIMENSIONS, "Total", "165.50")),
    "price list": create_page(has_frame=True, has_figure=True, texts=("Price", *DIMENSIONS)),
    "form": create_page(has_frame=True, cells=TITLE_BLOCK, texts=DIMENSIONS),
    "prose with a title block": create_controlled_page(sentence_count=4),
    "prose with a dimensioned figure": create_dimensioned_page(sentence_count=20),
    "prose with a scale": create_controlled_page(texts=("Scale 1:1", *DIMENSIONS), sentence_count=20),
    "letter with a salutation": create_dimensioned_page("Dear Ms Jones,", SENTENCE),
    "letter with a closing": create_dimensioned_page(SENTENCE, "Mit freundlichen Grüßen"),
    "memo": create_dimensioned_page("To: Purchasing", "From: Design"),
    "form with a heading": create_dimensioned_page(heading="Supplier claim form"),
    "form with labels": create_dimensioned_page("Requested by", "Reason for change"),
    "form with checkboxes": create_dimensioned_page("\N{BALLOT BOX} Rework", "\N{BALLOT BOX WITH X} Scrap"),
    "form with numbered questions": create_dimensioned_page("1. Was the part damaged?", "2. Who was told about it?"),
    "form in another language": create_controlled_page(lines=["Hakijan nimi", "Osaston numero"] * 10),
    "form with a header block": create_page_with_header_block(),
    "inspection report": create_page(has_frame=True, has_figure=True, cells=TITLE_BLOCK, heading="Prüfbericht"),
    "chart": create_page(has_frame=True, has_figure=True, texts=("0", "10", "20", "30", "Revenue")),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_drawing_is_accepted(name):
    assert is_drawing([DRAWINGS[name]])


@pytest.mark.parametrize("name", OTHER_PAGES)
def test_other_page_is_rejected(name):
    assert not is_drawing_sheet(OTHER_PAGES[name])


def test_rectangle_with_only_its_two_dimensions_is_accepted():
    page = PageBuilder()
    page.add_rectangle(50, 50, 250, 150)
    page.add_line_of_text("200.00", 145, 40)
    page.add_text("100.00", (40, 95, 42.5, 105))

    assert is_drawing_sheet(page.build_page())


def test_drawings_behind_a_cover_are_accepted():
    assert is_drawing([create_page(heading="Gearbox"), DRAWING, DRAWING])


def test_manual_with_one_drawing_is_rejected():
    text_page = OTHER_PAGES["letter"]

    assert not is_drawing([create_page(heading="Gearbox"), DRAWING, text_page, text_page])


def test_drawings_behind_the_cover_of_a_manual_are_rejected():
    assert not is_drawing([create_page(heading="Service manual"), DRAWING, DRAWING])


def test_page_after_another_document_needs_a_title_block():
    plain = DRAWINGS["no title block"]
    sheets = [plain, OTHER_PAGES["invoice"], plain, DRAWING]

    assert list(iter_drawing_pages(range(len(sheets)), sheets.__getitem__)) == [0, 3]


def test_only_the_first_pages_are_consumed():
    assert not is_drawing(repeat(OTHER_PAGES["blank"]))
