import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from partseek_core.drawings import ocr
from partseek_core.formats.query_pages import MAX_QUERY_PAGES, DrawingFile, Photo, read_query_file
from partseek_core.formats.raster_image import read_image_page
from partseek_core.formats.registry import READERS
from partseek_core.imaging.framing import sample_strokes
from partseek_core.imaging.page import Page
from partseek_core.imaging.sketches import extract_sketches
from partseek_core.utils.errors import InputError
from tests.support.helpers import create_three_view_files, encode_image
from tests.support.indexed_drawings import encode_pdf
from tests.support.sheets import simulate_sheet
from tests.support.sketch_points import compute_similarity, encode_sketches, read_sketch
from tests.support.vector_sheets import OUTLINE

ANNOTATED_PAGE = "20 30 100 50 re S BT /F 4 Tf 60 90 Td (100) Tj ET"


@pytest.fixture(scope="module")
def view_files():
    return [data for _, data in create_three_view_files("pillow-block")]


def create_scan(view_files, annotations):
    views = [read_image_page(data).pixels for data in view_files]
    return encode_image(simulate_sheet(views, np.random.default_rng(0), annotations))


def draw_outline():
    return cv2.polylines(np.full((600, 800), 255, np.uint8), [np.array(OUTLINE) * 6 + 90], True, 0, 2)


def compare_with_outline(page):
    (points,) = extract_sketches(page, max_views=3)
    return compute_similarity(points, sample_strokes([np.array([*OUTLINE, OUTLINE[0]])]))


@pytest.mark.parametrize("annotations", [["captions"], ["frame", "title", "captions", "dimensions"]])
def test_every_view_of_an_annotated_scan_is_a_candidate(view_files, annotations):
    (page,) = read_query_file(READERS["image"], create_scan(view_files, annotations), "auto").pages

    candidates = encode_sketches([np.argwhere(view.lines)[:, ::-1] for view in page.views])
    assert (candidates @ encode_sketches(map(read_sketch, view_files)).T).max(axis=0).min() > 0.85


def test_page_of_three_sketches_is_split_into_them(view_files):
    sketches = extract_sketches(read_query_file(READERS["image"], create_scan(view_files, []), "auto"), max_views=3)

    similarities = encode_sketches(sketches) @ encode_sketches(map(read_sketch, view_files)).T
    assert similarities.max(axis=0).min() > 0.85


def test_caption_is_erased_from_a_sketch():
    image = Image.fromarray(draw_outline())
    ImageDraw.Draw(image).text((300, 540), "Bracket 12", 0, ImageFont.load_default(30))

    assert compare_with_outline(read_query_file(READERS["image"], encode_image(image), "auto")) > 0.95


def test_marks_that_a_stroke_crosses_are_not_erased_as_a_caption():
    image = Image.fromarray(draw_outline())
    ImageDraw.Draw(image).text((300, 540), "Plate 12", 0, ImageFont.load_default(30))
    ImageDraw.Draw(image).line((370, 300, 370, 599), 0)

    page = read_query_file(READERS["image"], encode_image(image), "auto")

    assert np.array_equal(page.pixels, image)


def test_small_scan_whose_text_a_leader_touches_is_a_drawing():
    image = Image.new("L", (600, 600), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((100, 60, 500, 300), outline=0, width=2)
    for top, text in ((380, "BRACKET"), (450, "STEEL"), (520, "THREAD")):
        draw.text((100, top), text, 0, ImageFont.load_default(24))
    draw.line((191, 544, 391, 595), 0)  # it starts at the corner of the last line of text

    assert isinstance(read_query_file(READERS["image"], encode_image(image), "auto"), DrawingFile)


def test_holes_that_are_sketched_as_two_arcs_are_not_read_as_text(monkeypatch):
    monkeypatch.setattr(ocr, "_recognise_line", lambda _: pytest.fail("the sketch was read by OCR"))
    image = Image.new("L", (600, 600), "white")
    for x in range(100, 500, 100):
        ImageDraw.Draw(image).arc((x, 300, x + 30, 330), 180, 360, 0, width=2)
        ImageDraw.Draw(image).arc((x + 6, 308, x + 24, 326), 180, 360, 0, width=2)

    assert isinstance(read_query_file(READERS["image"], encode_image(image), "auto"), Page)


def test_shaded_view_on_a_sheet_with_text_is_not_a_photo():
    pixels = np.full((900, 1200), 255, np.uint8)
    pixels[100:600, 200:900] = np.linspace(60, 180, 700)
    image = Image.fromarray(pixels)
    assert isinstance(read_query_file(READERS["image"], encode_image(image), "auto"), Photo)
    for row, text in enumerate(["Bracket 12", "Material: brass", "Scale 1:2"]):
        ImageDraw.Draw(image).text((800, 720 + 50 * row), text, 0, ImageFont.load_default(24))

    assert isinstance(read_query_file(READERS["image"], encode_image(image), "auto"), DrawingFile)


def test_scanned_pdf_without_text_is_a_sketch():
    assert compare_with_outline(read_query_file(READERS["pdf"], encode_image(draw_outline(), "PDF"), "auto")) > 0.95


def test_input_type_overrides_the_detection():
    assert isinstance(read_query_file(READERS["pdf"], encode_pdf(ANNOTATED_PAGE), "sketch"), Page)
    assert isinstance(read_query_file(READERS["image"], encode_image(draw_outline()), "drawing"), DrawingFile)


def test_only_the_first_pages_of_a_long_file_are_read():
    drawing = read_query_file(READERS["pdf"], encode_pdf(*[ANNOTATED_PAGE] * 500), "auto")

    assert (len(drawing.pages), drawing.has_more_pages) == (MAX_QUERY_PAGES, True)


def test_drawing_after_a_blank_page_is_read():
    drawing = read_query_file(READERS["pdf"], encode_pdf("", ANNOTATED_PAGE), "auto")

    assert [len(page.views) for page in drawing.pages] == [0, 1]


@pytest.mark.parametrize(
    ("format_name", "data", "expected_message"),
    [
        ("pdf", b"", "empty"),
        ("pdf", b"%PDF-1.4 truncated", "not a readable PDF"),
        ("pdf", encode_pdf("BT /F 4 Tf 60 90 Td (Words) Tj ET"), "no lines"),
        ("dxf", b"not a drawing", "not a readable DXF"),
    ],
    ids=["empty", "truncated", "only text", "not DXF"],
)
def test_unusable_drawing_is_rejected(format_name, data, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_query_file(READERS[format_name], data, "auto")
