from base64 import b64encode

import numpy as np
import pytest

from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.documents import read_document
from tests.support.helpers import encode_image
from tests.support.vector_sheets import OUTLINE, collect_segments, list_texts, measure_extents

LONG_LINE = '<path d="M0 0H500" {}/>'


def read_sheet(elements="", root_attributes=""):
    """Read `OUTLINE` and `elements`, in a group with a black stroke."""
    points = " ".join(f"{x},{y}" for x, y in OUTLINE)
    source = f"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {root_attributes}>
        <g fill="none" stroke="black"><polygon points="{points}"/>{elements}</g></svg>"""
    (sheet,) = read_document(source.encode(), "svg").sheets
    return sheet


@pytest.mark.parametrize(
    "elements",
    [
        *(f'<{tag} id="a">{LONG_LINE.format("")}</{tag}>' for tag in ("marker", "mask", "symbol", "defs", "clipPath")),
        *map(LONG_LINE.format, ('display="none"', 'style="visibility: hidden"', 'stroke-opacity="0"', 'stroke="none"')),
        f'<g opacity="0">{LONG_LINE.format('opacity="1"')}</g>',
        f"<style>.a, .b {{ display: none }}</style>{LONG_LINE.format('class="c b"')}",
        '<rect width="900" height="700" stroke="none" fill="white"/>',
    ],
)
def test_unrendered_element_is_not_drawn(elements):
    assert measure_extents(read_sheet(elements)) == pytest.approx([100, 60])


def test_coloured_background_is_an_annotation():
    sheet = read_sheet('<rect width="100%" height="100%" stroke="none" fill="navy"/>', 'viewBox="0 0 900 700"')

    assert measure_extents(sheet, is_annotation=False) == pytest.approx([100, 60])


@pytest.mark.parametrize(("pattern", "expected_count"), [("4 2", 1), ("3", 1), ("4,0", 0), ("0", 0), ("none", 0)])
def test_line_is_dashed_if_its_pattern_has_a_gap(pattern, expected_count):
    sheet = read_sheet(LONG_LINE.format(f'stroke-dasharray="{pattern}"'))

    assert len(collect_segments(sheet, is_dashed=True)) == expected_count


def test_nested_transforms_apply_to_lines_and_widths():
    sheet = read_sheet('<g transform="scale(2 8)"><path transform="rotate(90)" stroke="red" d="M0 0H5V-3"/></g>')

    assert measure_extents(sheet, group="#ff0000", width=4) == pytest.approx([6, 40])


def test_inline_style_overrides_rules_which_override_attributes():
    style = "<style>#a { stroke-width: 3 } path { stroke-width: 2; stroke: blue }</style>"
    sheet = read_sheet(style + LONG_LINE.format('id="a" stroke-width="5" style="stroke: red"'))

    assert measure_extents(sheet, group="#ff0000", width=3) == pytest.approx([500, 0])


def test_used_symbol_is_fitted_to_its_reference_and_inherits_its_stroke():
    symbol = '<symbol id="a" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></symbol>'
    sheet = read_sheet(f'{symbol}<use xlink:href="#a" x="100" width="40" height="40" stroke="red"/>')

    assert measure_extents(sheet, group="#ff0000") == pytest.approx([40, 40])
    assert measure_extents(sheet) == pytest.approx([140, 60])


@pytest.mark.parametrize(
    "shape",
    ['rect width="40" height="20" rx="5"', 'ellipse rx="20" ry="10"', 'line x2="40" y2="20"', 'path d="M0 0L40 20L7"'],
)
def test_shape_has_its_declared_size(shape):
    assert measure_extents(read_sheet(f'<{shape} stroke="red"/>'), group="#ff0000") == pytest.approx([40, 20])


def test_physical_size_gives_the_unit():
    sheet = read_sheet(root_attributes='width="297mm" height="210mm" viewBox="0 0 594 420"')

    assert np.allclose(np.multiply(measure_extents(sheet), sheet.millimetres_per_unit), (50, 30))


def test_each_positioned_span_is_a_line_of_text():
    sheet = read_sheet('<text x="5" y="20">Ø6 <tspan>THRU</tspan><tspan x="5" dy="30">M4</tspan></text>')

    assert list_texts(sheet) == ["Ø6 THRU", "M4"]
    assert sheet.texts[1].box[3] - sheet.texts[0].box[3] == pytest.approx(30)


def test_embedded_image_is_oriented_as_it_is_displayed():
    content = b64encode(encode_image(np.repeat([[0] * 10 + [255] * 30], 20, axis=0).astype(np.uint8))).decode()
    sheet = read_sheet(f'<image transform="rotate(90)" width="80" height="40" href="data:image/png;base64,{content}"/>')
    ((pixels, (left, top, right, bottom)),) = sheet.images

    assert (right - left, bottom - top) == pytest.approx((40, 80))
    assert (pixels[5, 10], pixels[-5, 10]) == (0, 255)


def test_linked_image_is_not_opened(tmp_path):
    path = tmp_path / "view.png"
    path.write_bytes(encode_image(np.zeros((9, 9), np.uint8)))

    assert read_sheet(f'<image width="9" height="9" href="{path.as_uri()}"/>').images == ()


def test_file_with_only_text_is_rejected():
    with pytest.raises(InputError, match="no lines"):
        read_document(b'<svg xmlns="http://www.w3.org/2000/svg"><text>Words</text></svg>', "svg")


def test_reference_cycle_is_rejected():
    with pytest.raises(TooLargeError, match="nested over"):
        read_sheet('<g id="cycle"><use href="#cycle"/></g>')
