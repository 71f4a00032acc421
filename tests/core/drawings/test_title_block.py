from dataclasses import replace

import pytest

from partseek_core.drawings.rasterising import render_sheet
from partseek_core.drawings.sheet import SheetImage, rotate_sheet
from partseek_core.drawings.title_block import read_title_block
from tests.support.vector_sheets import A4_LANDSCAPE, PageBuilder

FIELDS = {"part_number": "A-1042", "description": "Motor bracket", "material": "S235", "revision": "C", "scale": "1:2"}


@pytest.fixture
def page():
    page = PageBuilder()
    page.add_rectangle(10, 10, 287, 200)
    return page


@pytest.mark.parametrize(
    "labels",
    [
        ("PART NO.", "TITLE:", "MATERIAL", "REV.", "SCALE"),
        ("Sach-Nr.", "Benennung", "Werkstoff", "Änderung", "MASSSTAB"),
        ("N° de pièce", "DESIGNATION", "Matière", "Indice", "Échelle"),
        ("Referencia", "Denominación", "Material", "Revisión", "Escala"),
        ("Обозначение", "Наименование", "Материал", "Изм.", "Масштаб"),
        ("代 号", "名 称", "材 料", "版本", "比例"),
        ("品番", "品名", "材質", "改訂", "尺度"),
        ("料号 P/N", "Benennung / Title", "材质(Material)", "Rev", "Maßstab/Scale"),
    ],
)
def test_value_is_read_from_the_cell_of_its_label(page, labels):
    page.add_labelled_cells(dict(zip(labels, FIELDS.values(), strict=True)))

    assert read_title_block(page.build_page()) == FIELDS


@pytest.mark.parametrize(
    "rows",
    [
        [("Part no.", "A-1042"), ("Material", "S235")],
        [("Part no.", "Material", "Heat treatment"), ("A-1042", "S235", "Annealed")],
        [("Part no.: A-1042", "Material: S235")],
    ],
    ids=["beside", "below", "inline"],
)
def test_value_is_read_from_a_table(page, rows):
    page.add_table(rows, left=182, top=180)

    assert read_title_block(page.build_page()) == {"part_number": "A-1042", "material": "S235"}


@pytest.mark.parametrize("quarter_turns", [1, -1])
def test_sideways_sheet_gives_the_same_fields(page, quarter_turns):
    page.add_table([("Part no.", "A-1042"), ("Material", "S235"), ("Revision", "C")], left=182, top=175)

    fields = read_title_block(rotate_sheet(page.build_page(), quarter_turns))

    assert fields == {"part_number": "A-1042", "material": "S235", "revision": "C"}


def test_cells_of_a_scan_are_found_in_its_image(page):
    page.add_table([("A-1042", "S235", "Annealed"), ("Part no.", "Material", "Heat treatment")], left=182, top=188)
    sheet = page.build_page()
    scan = replace(sheet, strokes=(), images=(SheetImage(render_sheet(sheet, 2400), A4_LANDSCAPE),))

    assert read_title_block(scan) == {"part_number": "A-1042", "material": "S235"}


def test_value_is_found_by_position_without_lines(page):
    page.add_labelled_cells(dict(zip(("Part no.", "Title", "Material", "Rev", "Scale"), FIELDS.values(), strict=True)))

    assert read_title_block(replace(page.build_page(), strokes=())) == FIELDS


@pytest.mark.parametrize("value", ["", "...", "N/A", "<not specified>"])
def test_blank_field_does_not_take_a_neighbouring_value(page, value):
    page.add_labelled_cells({"Title": "Motor bracket", "Material": value, "Drawn": "J. Smith"})

    assert read_title_block(page.build_page()) == {"description": "Motor bracket"}


@pytest.mark.parametrize(
    "rows",
    [
        [("Item", "Part number", "Description"), ("1", "B-77", "Washer")],
        [("Rev", "Description", "Date"), ("A", "First issue", "2020-01-01")],
    ],
    ids=["parts list", "revision table"],
)
def test_row_of_another_table_is_not_a_field(page, rows):
    page.add_table(rows, left=182, top=150)
    page.add_labelled_cells({"Material": "S235"})

    assert read_title_block(page.build_page()) == {"material": "S235"}


def test_scale_of_the_sheet_precedes_that_of_a_detail(page):
    page.add_line_of_text("SCALE 5 : 1", 50, 50)
    page.add_labelled_cells({"Scale": "1 : 2,5", "Drawn": "J. Smith"})

    assert read_title_block(page.build_page()) == {"scale": "1:2.5"}


@pytest.mark.parametrize(
    ("text", "expected_fields"),
    [
        ("DIMENSIONS ARE IN INCHES", {"unit": "in"}),
        ("All dimensions in millimetres", {"unit": "mm"}),
        ("Alle Maße in mm", {"unit": "mm"}),
        ("单位:mm", {"unit": "mm"}),
        ("Dimensions in brackets are for reference", {}),
        ("A4 drawing - scale 4:1", {"scale": "4:1"}),
        ("Material tray", {}),
    ],
)
def test_note_gives_only_the_field_that_it_states(page, text, expected_fields):
    page.add_line_of_text(text, 50, 50)

    assert read_title_block(page.build_page()) == expected_fields


def test_attributes_of_repeated_blocks_are_not_fields(page):
    rows = tuple({"PARTNO": number, "DESCRIPTION": "Washer", "MATERIAL": "A2"} for number in ("B-77", "B-78"))
    sheet = replace(page.build_page(), attributes=(*rows, {"DWG_NO": "D-1", "TITLE": "Gearbox"}))

    assert read_title_block(sheet) == {"drawing_number": "D-1", "description": "Gearbox"}
