"""Matching and ranking of words, on a catalogue without geometry features."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import partseek
from tests.support.text_stores import write_text_store

PART_NUMBERS = {"custom/frame.step": "AB-1001", "custom/AB-1001 lid.step": "AB-1001-A", "custom/foot.step": "12-345"}
PATHS = [
    *PART_NUMBERS,
    "screws/ISO4762_M8x30 8,8.step",
    "screws/ISO4762_M8x300.step",
    "screws/ISO4762_M30x8.step",
    "screws/Hex Bolt M10x1.5x40.step",
    "screws/Setscrew M2_5x4.step",
    "washers/M3FlatWasher.step",
    "washers/M30FlatWasher.step",
    "washers/DIN125 M3.step",
    "washers/DIN463 125 M5.step",
    "nuts/Nut, Hex, M6.step",
    "rings/RetainingRings 20.step",
    "bearings/608ZZ Ball Bearing.step",
    "bearings/6082.step",
    "dowel pin.step",
    "pinion.step",
    "piping/tee.step",
    "NEMA-17 bracket.step",
    "NEMA-17 Stepper Motor.step",
    "pushbutton.step",
    "bars/20x20x3.step",
    "bars/HE-A 200.step",
    "bars/40x5.step",
    "bars/5x40.step",
    "Gehäuse.step",
    "小齿轮轴.step",
]


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    columns = {
        "path": PATHS,
        "field.part_number": [PART_NUMBERS.get(path) for path in PATHS],
        "field.material": ["Brass" if "M3Flat" in path else None for path in PATHS],
    }
    return partseek.open(write_text_store(tmp_path_factory.mktemp("words"), columns, shard_parts=10))


def list_names(results):
    return [result.path.rpartition("/")[2].removesuffix(".step") for result in results]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, ["ISO4762_M8x30 8,8"])
            for text in ("M8x30", "m8 \N{MULTIPLICATION SIGN} 30", "M 8 x 30mm", "M8x1.25x30")
        ),
        ("M10x40", ["Hex Bolt M10x1.5x40"]),
        ("ISO4762-M8x30-8.8", ["ISO4762_M8x30 8,8"]),
        ("HE200A", ["HE-A 200"]),
        ("M2.5", ["Setscrew M2_5x4"]),
        ("hex-nut", ["Nut, Hex, M6"]),
        ("push buttons", ["pushbutton"]),
        ("ballbearing", ["608ZZ Ball Bearing"]),
        ("nema17 motor", ["NEMA-17 Stepper Motor"]),
        ("GEHAUSE", ["Gehäuse"]),
        ("齿轮", ["小齿轮轴"]),
        ("washers/DIN125 M3.step", ["DIN125 M3"]),
        ("brass washer", ["M3FlatWasher"]),
    ],
)
def test_spellings_are_split_and_joined(words, text, expected):
    assert list_names(words.search(text=text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("M3 washer", ["M3FlatWasher", "DIN125 M3"]),
        ("608", ["608ZZ Ball Bearing"]),
        ("DIN 125", ["DIN125 M3"]),
        *((text, []) for text in ("bearing 609", "bearing 60", "608RS", "M8x3", "M10x1.25x40", "20x20x20", "AC-1001")),
    ],
)
def test_numbers_and_codes_match_exactly(words, text, expected):
    assert list_names(words.search(text=text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SHCS M8x30", ["ISO4762_M8x30 8,8"]),
        ("M8x30 socket head", ["ISO4762_M8x30 8,8"]),
        ("din912 M8x30", ["ISO4762_M8x30 8,8"]),
        ("circlip", ["RetainingRings 20"]),
        ("Zylinderschraube M8x30", ["ISO4762_M8x30 8,8"]),
        ("grub screw", ["Setscrew M2_5x4"]),
    ],
)
def test_synonyms_and_equivalent_standards_match(words, text, expected):
    assert list_names(words.search(text=text, all_words=True)) == expected


def test_whole_word_ranks_above_prefix_and_no_short_word_matches_inside_another(words):
    assert list_names(words.search(text="pin")) == ["dowel pin", "pinion"]


def test_name_ranks_above_directory(words):
    assert list_names(words.search(text="bearing")) == ["608ZZ Ball Bearing", "6082"]


def test_part_ranks_above_its_accessory(words):
    assert list_names(words.search(text="nema 17")) == ["NEMA-17 Stepper Motor", "NEMA-17 bracket"]


def test_dimensions_in_the_given_order_rank_first(words):
    assert list_names(words.search(text="40 x 5")) == ["40x5", "5x40"]


@pytest.mark.parametrize(("text", "expected"), [("AB-1001", "frame"), ("ab1001", "frame"), ("12345", "foot")])
def test_exact_part_number_ranks_first_with_score_one(words, text, expected):
    first, *others = words.search(text=text)
    assert (list_names([first]), first.score) == ([expected], 1)
    assert all(other.score < 1 for other in others)


@pytest.mark.parametrize(
    ("text", "corrected_text", "expected"),
    [("bearng 608", "bearing 608", ["608ZZ Ball Bearing"]), ("cirlcip", "circlip", ["RetainingRings 20"])],
)
def test_typo_is_corrected_and_reported(words, text, corrected_text, expected):
    results = words.search(text=text)
    assert (results.corrected_text, list_names(results)) == (corrected_text, expected)


@pytest.mark.parametrize("text", ["rotor", "belt", "#"])
def test_absent_word_is_not_replaced_by_another(words, text):
    assert words.search(text=text) == []


def test_absent_word_is_ignored_and_reported(words):
    results = words.search(text="skateboard bearing 608")
    assert (results.ignored_words, list_names(results)) == (["skateboard"], ["608ZZ Ball Bearing"])


def test_all_words_and_browse_ignore_no_word(words):
    assert words.search(text="skateboard bearing", all_words=True) == words.browse(text="skateboard bearing") == []


@pytest.mark.parametrize(
    "text", ["wing nut M6", "nut, wing M6", "nyloc nut M6", "set screw M10", "ball valve", "ball valves for bearings"]
)
def test_word_that_names_the_type_of_part_is_not_ignored(words, text):
    assert words.search(text=text) == []


@pytest.mark.parametrize("text", ["DIN125A", "DIN 125A", "DIN 125-A M3", "din125a m3 washer"])
def test_absent_form_letter_of_a_standard_is_ignored_and_reported(words, text):
    results = words.search(text=text)
    assert (results.ignored_words, list_names(results)) == (["a"], ["DIN125 M3"])


@pytest.fixture(scope="module")
def fasteners(tmp_path_factory):
    names = [
        *("ISO4762 M6x16", "ISO4762 M6x20", "ISO4762 M5x20 8.8", "ISO4762 M5x20 A2", "ISO4762 M5x20 A4-80"),
        *("ISO4032 M8", "ISO7089 8", "ISO7045 M5x20", "Hex Bolt 1_4-20", "DIN7337 4", "DIN6885 A5x5x20", "tray"),
    ]
    paths = [f"{name}.step" for name in names]
    return partseek.open(write_text_store(tmp_path_factory.mktemp("fasteners"), {"path": paths}))


@pytest.mark.parametrize(
    ("text", "ignored_words", "expected"),
    [
        ("DIN 912 - M6 x 16 - A2-70", ["a2-70"], "ISO4762 M6x16"),
        ("DIN912_M6x16_A4", ["a4"], "ISO4762 M6x16"),
        ("M6x16-10.9", ["10.9"], "ISO4762 M6x16"),
        ("ISO 4762-M6x16-6g-12,9-A2K", ["6g", "12,9", "a2k"], "ISO4762 M6x16"),
        ("DIN EN ISO 4762:2004 M6x16 1.4301", ["2004", "1.4301"], "ISO4762 M6x16"),
        ("SHCS M6x16, class 8.8, zinc plated", ["class 8.8", "zinc plated"], "ISO4762 M6x16"),
        ("ISO 4762 M6x16 stainless steel black", ["stainless steel", "black"], "ISO4762 M6x16"),
        ("ISO 4762 M5x20 8.8 tZn", ["tzn"], "ISO4762 M5x20 8.8"),
        ("ISO 4762 M5x20 A2-70", ["a2-70"], "ISO4762 M5x20 A2"),
        ("ISO 4762 M5x20 A4-80", [], "ISO4762 M5x20 A4-80"),
        ("ISO 4032 - M8 - 10", ["10"], "ISO4032 M8"),
        ("ISO 7089 - 8 - 200 HV - A2", ["200 hv", "a2"], "ISO7089 8"),
        ("ISO 7045 - M5 x 20 - 4.8 - Z", ["4.8", "z"], "ISO7045 M5x20"),
        ("hex bolt 1/4-20 Grade 5", ["grade 5"], "Hex Bolt 1_4-20"),
    ],
)
def test_absent_attributes_of_a_designation_are_ignored_and_reported(fasteners, text, ignored_words, expected):
    results = fasteners.search(text=text)
    assert (results.ignored_words, list_names(results)[:1]) == (ignored_words, [expected])


@pytest.mark.parametrize(
    "text",
    [
        *("DIN 912 - M6 x 18 - A2-70", "DIN 933 - M6 x 16 - 8.8", "ISO 4762 - M6 - 10", "ISO 4762 M6 x 8.8"),
        *("ISO 4762 M6x16 LH", "DIN 7337 4.8", "DIN 6885 A4x4x20", "DIN 316 M8", "A4 tray"),
    ],
)
def test_standard_size_and_hand_of_a_designation_are_not_ignored(fasteners, text):
    assert fasteners.search(text=text) == []


def test_form_letter_selects_its_variant(tmp_path):
    store = write_text_store(tmp_path, {"path": ["DIN 125 A.stl", "DIN125B.stl", "DIN 125.stl"]})
    assert [result.path for result in partseek.open(store).search(text="DIN125A")] == ["DIN 125 A.stl"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, "Hex Socket Head Cap Screw") for text in ("SHCS", "socket hex head screw")),
        *((text, "Hex Head Cap Screw") for text in ("HHCS", "hex bolts", "hexagon head screw")),
    ],
)
def test_type_of_screw_excludes_another_type_with_the_same_words(tmp_path, text, expected):
    store = write_text_store(tmp_path, {"path": ["Hex Socket Head Cap Screw.step", "Hex Head Cap Screw.step"]})
    assert list_names(partseek.open(store).search(text=text)) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("AB-10", ["AB-1001 lid", "frame"]), ("12-34", ["foot"]), ("2345", ["foot"]), ("001-A", ["AB-1001 lid"])],
)
def test_fragment_of_a_part_number_matches_with_a_low_score(words, text, expected):
    results = words.search(text=text, all_words=True)
    assert list_names(results) == expected
    assert all(result.score < 0.7 for result in results)


def test_size_is_not_a_fragment_of_a_part_number(tmp_path):
    store = write_text_store(tmp_path, {"path": ["a.stl"], "field.part_number": ["SCR-M8x30"]})
    assert partseek.open(store).search(text="M8x3") == []


def test_revision_follows_its_part_number(tmp_path):
    columns = {"path": ["a.stl", "b.stl"], "field.part_number": ["100-2345"] * 2, "field.revision": ["C", "D"]}
    results = partseek.open(write_text_store(tmp_path, columns)).search(text="100-2345 Rev. D")
    assert [result.path for result in results] == ["b.stl"]


def test_only_word_is_not_ignored(words):
    assert words.search(text="skateboard 608") == []


def test_total_counts_results_beyond_top(words):
    results = words.search(text="washer", top=1)
    assert (len(results), results.total) == (1, 4)


def test_filters_apply_to_results_and_total(words):
    results = words.search(text="washer", where="material=brass")
    assert (list_names(results), results.total) == (["M3FlatWasher"], 1)


@pytest.mark.parametrize(
    ("text", "expected"), [("M8x3", ["M8x30", "M8x300"]), ("motor st", ["motor step", "motor stepper"])]
)
def test_suggestions_complete_the_last_token(words, text, expected):
    assert words.search(text=text).suggestions == expected


def test_option_for_shapes_is_rejected(words):
    with pytest.raises(partseek.InputError, match="fold does not apply to a search by words"):
        words.search(text="washer", fold=True)


def test_ranking_method_has_no_effect(words):
    assert words.search(text="washer", method="manifold") == words.search(text="washer")


def test_file_with_its_bodies_and_copies_counts_once(tmp_path):
    columns = {
        "path": ["gear unit.step", "gear unit.step", "gear unit.step", "gear.stl", "old/gear.stl"],
        "body": [None, "gear", "shaft", None, None],
        "part": ["a", "b", "c", "d", "d"],
    }
    results = partseek.open(write_text_store(tmp_path, columns)).search(text="gear")
    assert [(result.path, result.copies) for result in results] == [
        ("gear.stl", ["old/gear.stl"]),
        ("gear unit.step", []),
    ]
    assert results.total == 2


def test_typo_is_corrected_to_the_word_that_occurs_with_the_others(tmp_path):
    store = write_text_store(tmp_path, {"path": ["liver a.stl", "liver b.stl", "lever arm.stl"]})
    assert partseek.open(store).search(text="laver arm").corrected_text == "lever arm"


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.text(max_size=20) | st.text("Mmx830 .,-/_*inutß", max_size=12))
def test_total_of_any_text_is_its_number_of_results(words, text):
    results = words.search(text=f"{text}!", top=100)
    assert results.total == len(results)


def test_store_without_parts_has_no_results(tmp_path):
    assert partseek.open(write_text_store(tmp_path, {"path": []})).search(text="gaer nut") == []
