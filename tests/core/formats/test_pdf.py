from io import BytesIO

import numpy as np
import pypdfium2
import pytest

from partseek_core.formats import pdf
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.documents import read_document
from tests.support.helpers import encode_image
from tests.support.indexed_drawings import encode_pdf
from tests.support.vector_sheets import collect_segments, list_texts, measure_extents

POINTS_PER_MILLIMETRE = 72 / 25.4
RECTANGLE = "20 30 100 50 re S"


def read_sheet(content):
    (sheet,) = read_document(encode_pdf(content), "pdf").sheets
    return sheet


def read_saved_sheet(document):
    buffer = BytesIO()
    document.save(buffer)
    return read_document(buffer.getvalue(), "pdf").sheets[-1]


def compute_box(sheet):
    points = collect_segments(sheet).reshape(-1, 2)
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def test_every_page_is_a_sheet_in_points():
    sheets = read_document(encode_pdf("", RECTANGLE), "pdf").sheets

    assert [sheet.size for sheet in sheets] == [(842, 595)] * 2
    assert np.multiply(measure_extents(sheets[1]), sheets[1].millimetres_per_unit) == pytest.approx([100, 50], abs=0.01)


def test_line_width_follows_the_transform():
    sheet = read_sheet(f"0.5 w {RECTANGLE} 2 0 0 2 0 0 cm {RECTANGLE}")

    assert [strokes.style.width for strokes in sheet.strokes] == [1.42, 2.83]


@pytest.mark.parametrize(("pattern", "is_dashed"), [("[3 1]", True), ("[2]", True), ("[5 0]", False), ("[]", False)])
def test_line_is_dashed_only_if_its_pattern_has_gaps(pattern, is_dashed):
    assert read_sheet(f"{pattern} 0 d {RECTANGLE}").strokes[0].style.is_dashed == is_dashed


def test_white_and_unpainted_paths_are_dropped():
    assert read_sheet("1 G 1 g 20 30 100 50 re B 0 0 9 9 re n").strokes == ()


def test_closed_path_has_its_last_side():
    assert len(collect_segments(read_sheet("0 0 m 50 0 l 50 50 l s"))) == 3


def test_curve_is_flattened_without_its_control_points():
    extents = measure_extents(read_sheet("0 0 m 0 40 60 40 60 0 c S"))

    assert np.divide(extents, POINTS_PER_MILLIMETRE) == pytest.approx([60, 30], abs=0.01)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_lines_lie_where_a_rotated_and_cropped_page_displays_them(rotation):
    document = pypdfium2.PdfDocument(encode_pdf(f"0.3 w {RECTANGLE}"))
    page = document[0]
    page.set_cropbox(20, 10, 600, 500)
    page.set_rotation(rotation)
    buffer = BytesIO()
    document.save(buffer)
    pixels = np.argwhere(pdf.render_pdf_page(buffer.getvalue(), 0, 580) < 255)[:, ::-1]

    assert compute_box(read_saved_sheet(document)) == pytest.approx([*pixels.min(axis=0), *pixels.max(axis=0)], abs=2)


def test_lines_of_a_form_follow_its_transform():
    source = pypdfium2.PdfDocument(encode_pdf(RECTANGLE))
    document = pypdfium2.PdfDocument.new()
    form = source.page_as_xobject(0, document).as_pageobject()
    form.transform(pypdfium2.PdfMatrix().scale(0.5, 0.5))
    page = document.new_page(842, 595)
    page.insert_obj(form)
    page.gen_content()

    extents = measure_extents(read_saved_sheet(document))

    assert np.divide(extents, POINTS_PER_MILLIMETRE) == pytest.approx([50, 25], abs=0.01)


def test_text_is_split_at_wide_gaps_but_not_at_spaces_or_rotation():
    sheet = read_sheet("BT /F 4 Tf 20 50 Td (4X M6) Tj 60 0 Td (80.5) Tj 0 1 -1 0 200 90 Tm (125) Tj ET")

    assert list_texts(sheet) == ["4X M6", "80.5", "125"]


def test_image_is_read_as_it_is_displayed():
    pixels = np.full((300, 400), 255, np.uint8)
    pixels[:150] = 0

    (image,) = read_document(encode_image(pixels, "PDF"), "pdf").sheets[0].images

    assert image.box == (0, 0, 400, 300)
    assert (image.pixels[10].max(), image.pixels[-10].min()) == (0, 255)


def test_truncated_file_is_rejected():
    with pytest.raises(InputError, match="not a readable PDF"):
        read_document(b"%PDF-1.4 truncated", "pdf")


def test_file_over_the_page_limit_is_rejected():
    with pytest.raises(TooLargeError, match="1,001 pages and the limit is 1,000 pages"):
        read_document(encode_pdf(*[""] * 1001), "pdf")


def test_page_over_the_vertex_limit_is_rejected(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_VERTICES_PER_PAGE", 7)

    with pytest.raises(TooLargeError, match="limit of 7 path vertices"):
        read_sheet(f"{RECTANGLE} {RECTANGLE}")


def test_file_that_needs_a_password_is_rejected():
    encryption = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /Root"

    with pytest.raises(InputError, match="password-protected"):
        read_document(encode_pdf(RECTANGLE).replace(b"/Root", encryption.encode()), "pdf")
