"""Filters, measures and facets, on the plates of the `pdm` fixture."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import partseek
from partseek.cli import app
from tests.support.helpers import create_sketch_file, run_cli

PLATE_LENGTHS = (30, 40, 43, 80)


@pytest.fixture(scope="module")
def plates(pdm):
    return partseek.open(pdm / "store")


def list_plate_lengths(parts):
    """Return the length in the name of each plate, and 0 for any other part."""
    return sorted(int(part.path[6:8]) if part.path.startswith("plate") else 0 for part in parts)


def invoke_cli(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def build_search_arguments(pdm, tolerance):
    return [
        "search",
        "--store",
        pdm / "store",
        "--size",
        "40x5",
        "--where",
        "status=released",
        "--tolerance",
        tolerance,
    ]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"size": [5, 40, 20]}, [40, 43]),
        ({"size": [40, 20], "tolerance": 0.02}, [40]),
        ({"size": 80, "tolerance": 0}, [80]),
        ({"size": [20, 20]}, []),
        ({"where": {"material": "STEEL"}}, [30, 40]),
        ({"where": ["material=steel", "Material=unobtainium", "state!=obsolete"]}, [40, 43]),
        ({"where": "material~steel"}, [30, 40, 80]),
        ({"where": "Part Number=00123"}, [30, 40, 43]),
        ({"where": "part_no=123"}, [80]),
        ({"where": "mass=1,5..12"}, [40, 43, 80]),
        ({"where": ["mass>0.5", "mass<12"]}, [40, 43]),
        ({"where": ["volume_mm3=..3000", "width_mm>19"]}, [30]),
        ({"text": "released STAINLESS"}, [80]),
        ({"text": "plate", "latest": True}, [43, 80]),
    ],
)
def test_filters_apply_to_search_and_browse(plates, filters, expected):
    assert list_plate_lengths(plates.search(create_sketch_file("bracket"), **filters)) == expected
    assert list_plate_lengths(plates.browse(**filters)) == expected


@given(st.floats(25, 90), st.floats(0, 0.5))
def test_size_filter_selects_exactly_the_parts_within_tolerance(plates, length, tolerance):
    selected = list_plate_lengths(plates.browse(size=[5, length, 20], tolerance=tolerance, text="plate"))

    for plate_length in PLATE_LENGTHS:
        excess = abs(plate_length - length) / length - tolerance
        assert abs(excess) < 0.002 or (plate_length in selected) == (excess < 0)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("materal=x", "did you mean 'material'"),
        ("steel", "write FIELD=VALUE"),
        ("material>3", "no numbers"),
        ("mass>1,200", "a number"),
    ],
)
def test_invalid_condition_names_its_cause(plates, condition, message):
    with pytest.raises(partseek.InputError, match=message):
        plates.browse(where=condition)


def test_part_has_size_area_and_volume(plates):
    part = plates.part("plate-40.stl")

    assert part.size == (40, 20, 5)
    assert (part.area, part.volume) == pytest.approx((2238, 3860), rel=1e-3)


def test_facets_omit_access_groups(plates):
    assert "groups" not in [facet.name for facet in plates.fields()]


def test_facet_values_merge_letter_case_and_are_ordered_by_count_then_text(plates):
    (material,) = [facet for facet in plates.fields() if facet.name == "material"]

    assert list(material.values.items()) == [("Brass", 4), ("Steel", 2), ("Stainless steel", 1), ("Unobtainium", 1)]


def test_numeric_facet_has_span(plates):
    assert [facet.span for facet in plates.fields() if facet.name == "mass"] == [(0.5, 12)]


def test_cli_filters_a_search(pdm):
    output = invoke_cli(*build_search_arguments(pdm, "8%"), pdm / "vault/left.stl", "--json")

    (result,) = json.loads(output)["results"]
    assert (result["path"], result["metadata"]["part_number"]) == ("plate-40.stl", "00123")


def test_cli_browses_without_a_query_file(pdm):
    assert "00123" in invoke_cli(*build_search_arguments(pdm, "8%"))


def test_cli_rejects_tolerance_without_percent_sign(pdm):
    assert "expected a percentage" in run_cli(*build_search_arguments(pdm, "0.1"), check=False).stderr


def test_cli_lists_span_of_numeric_field(pdm):
    assert "0.5..12" in invoke_cli("fields", "--store", pdm / "store")
