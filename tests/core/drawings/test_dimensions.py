import pytest

from partseek_core.drawings.dimensions import find_dimensions
from partseek_core.drawings.sheet import Sheet, TextItem


def parse_text(text, box=(100, 100, 120, 104)):
    return [(item.value, item.kind) for item in find_dimensions(Sheet((297, 210), texts=(TextItem(text, box),)))]


@pytest.mark.parametrize(
    ("text", "expected_values"),
    [
        ("80.20", [80.2]),
        ("9,14 ±0,02", [9.14]),
        ("12 +0.1 -0.2", [12]),
        (".125", [0.125]),
        ('1 1/2"', [1.5]),
        ("3/8", [0.375]),
        ("20x40x1.5mm", [20, 40, 1.5]),
        ("20H7", [20]),
        ("(35)", [35]),
        ("2 x 45°", [2]),
        ("3,1 (4 holes)", [3.1]),
    ],
)
def test_lengths_are_read(text, expected_values):
    assert parse_text(text) == [(value, "length") for value in expected_values]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4X Ø6.5 THRU", [(6.5, "diameter")]),
        ("4 \N{MULTIPLICATION SIGN} ⌀8", [(8, "diameter")]),
        ("4-Ø3.2", [(3.2, "diameter")]),
        ("R0,50", [(0.5, "radius")]),
        ("4x M3", [(3, "diameter"), (2.5, "diameter")]),
        ("M6-6H", [(6, "diameter"), (5, "diameter")]),
    ],
)
def test_callouts_have_their_kind(text, expected):
    assert parse_text(text) == expected


@pytest.mark.parametrize(
    "text",
    ["2/16/2014", "14.05.16", "SCALE 1:2", "907 gram", "36°", "A4", "1231-B2P-C", "SHEET 1 OF 2", "DIN 7168", "0"],
)
def test_other_numbers_are_ignored(text):
    assert parse_text(text) == []


def test_digit_at_the_border_is_a_grid_reference():
    assert parse_text("3", box=(100, 2, 102, 6)) == []
