"""`partseek search`, `classify`, `classes` and `fields`."""

import json
from pathlib import Path

import pytest
from PIL import Image

import partseek
from tests.support.cli import invoke_cli


def test_search_prints_a_table(store, index, gear_sketch):
    table = invoke_cli("search", gear_sketch, "--store", store, "--top", 3).stdout

    paths = [line.split()[2] for line in table.splitlines()[2:]]
    assert paths == [result.path for result in index.search(gear_sketch, top=3)]


def test_search_prints_json(store, index, gear_sketch):
    (response,) = invoke_cli("search", gear_sketch, "--store", store, "--top", 3, "--json").parse_json_lines()

    assert response["id"] == "gear.png"
    assert [partseek.Result(**result) for result in response["results"]] == index.search(gear_sketch, top=3)


def test_search_writes_an_image_that_is_not_blank(store, gear_sketch):
    invoke_cli("search", gear_sketch, "--store", store, "--top", 3, "--picture", "results.png")

    darkest_value, _ = Image.open("results.png").convert("L").getextrema()
    assert darkest_value < 100


def test_search_with_only_filters_prints_parts_without_scores(pdm):
    table = invoke_cli("search", "--store", pdm / "store", "--size", "80x20mm", "--tolerance", "1%").stdout

    heading, _, row = table.splitlines()
    assert "Score" not in heading
    assert "plate-80.stl" in row


def test_invalid_query_in_a_batch_fails_only_its_own_line(store, gear_sketch):
    queries = [{"id": "a", "files": ["missing.png"]}, {"id": 7, "files": [gear_sketch.name]}]
    Path("queries.jsonl").write_text("\r\n\r\n".join(map(json.dumps, queries)), "utf-8-sig")

    result = invoke_cli("search", "--batch", "queries.jsonl", "--store", store, "--json", check=False)

    assert result.exit_code == 1
    assert "missing.png" in result.stderr
    assert [(line["id"], len(line["results"])) for line in result.parse_json_lines()] == [("a", 0), (7, 10)]


def test_classify_ranks_the_sketched_class_first(store, gear_sketch):
    (response,) = invoke_cli("classify", gear_sketch, "--store", store, "--json").parse_json_lines()

    assert response["classes"][0]["name"] == "gear"


def test_classes_prints_a_row_per_class(store, index):
    table = invoke_cli("classes", "--store", store).stdout

    assert [line.split()[0] for line in table.splitlines()[2:]] == [part_class.name for part_class in index.classes()]


def test_fields_prints_the_range_of_a_numeric_field(pdm):
    assert "0.5..12" in invoke_cli("fields", "--store", pdm / "store").stdout


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        (["--size", "large"], "--size large: expected millimetres"),
        (["--tolerance", "0.1"], "--tolerance 0.1: expected a percentage"),
        (["--batch", "queries.jsonl"], "--batch cannot be used with FILE"),
        (["--server", "http://127.0.0.1", "--snapshot", 1], "--snapshot cannot be used with --server"),
        ([], "give --store or --server"),
    ],
)
def test_search_rejects_invalid_options(options, expected_message):
    result = invoke_cli("search", "sketch.png", *options, check=False)

    assert result.exit_code == 1
    assert expected_message in result.stderr
