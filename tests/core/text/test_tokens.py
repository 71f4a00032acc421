import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.text.tokens import find_tokens, normalise_characters, singularise_word, split_path, split_tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ISO4762_Hex-Screw M8x30", "iso 4762 hex screw m 8 x 30"),
        ("M8 \N{MULTIPLICATION SIGN} 30", "m 8 x 30"),
        ("M8*30", "m 8 x 30"),
        ("M7FlatWasher", "m 7 flat washer"),
        ("microUSBPort LEDs", "micro usb port leds"),
        ("10uF 4xM3", "10 uf 4 x m 3"),
        ("2,50x4.0", "2.5 x 4"),
        ("100.200.30 00123", "100 200 30 00123"),
        ("Ø8 Gehäuse Geha\N{COMBINING DIAERESIS}use", "8 gehause gehause"),
        ("1½", "1 1 2"),
        ("齿轮A", "齿 轮 a"),
        ("Вал", "вал"),
    ],
)
def test_text_is_split_into_words_and_numbers(text, expected):
    assert split_tokens(text) == expected.split()


@given(st.text(max_size=30))
def test_tokens_with_ranges_equal_plain_tokens(text):
    assert [token.text for token in find_tokens(normalise_characters(text))] == split_tokens(text)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a/b/hub.prt.12", ("a/b", "hub", ".prt.12")),
        ("cap-2.54mm.3MF", ("", "cap-2.54mm", ".3MF")),
        ("a/washer 2.5", ("a", "washer 2.5", "")),
    ],
)
def test_path_is_split_at_its_suffix(path, expected):
    assert split_path(path) == expected


def test_only_regular_plurals_are_singularised():
    words = ["nuts", "boxes", "batteries", "ties", "brass", "chassis", "abs"]
    assert list(map(singularise_word, words)) == ["nut", "box", "battery", "tie", "brass", "chassis", "abs"]
