"""Words in the command line and over HTTP, alone and with a shape."""

import pytest

import partseek
from tests.support.cli import invoke_cli
from tests.support.helpers import create_sketch_file


def search_as_json(store, *arguments):
    (line,) = invoke_cli("search", "--store", store, "--json", *arguments).parse_json_lines()
    return line


@pytest.mark.parametrize(
    "arguments", [["gaer 003"], ["gaer", "003"], ["--text", "gaer 003"], ["gaer", "--text", "003"]]
)
def test_arguments_and_text_option_are_words(store, arguments):
    line = search_as_json(store, *arguments)
    paths = [result["path"] for result in line["results"]]
    assert (paths, line["total"], line["corrected_text"]) == (["gear/gear-003.stl"], 1, "gear 003")


def test_text_option_ignores_no_word(store):
    assert search_as_json(store, "--text", "titanium gear")["results"] == []


def test_table_reports_ignored_words_and_total(store):
    stderr = invoke_cli("search", "--store", store, "--top", 2, "titanium gear").stderr
    assert "Ignored: titanium." in stderr
    assert "2 of 8 results" in stderr


@pytest.mark.parametrize("argument", ["gear.stl", "gear.pgn", "/absent/gear"])
def test_missing_file_is_an_error_rather_than_words(store, argument):
    result = invoke_cli("search", "--store", store, argument, check=False)
    assert (result.exit_code, "cannot be read" in result.stderr) == (1, True)


@pytest.mark.parametrize("argument", ["gear", "1/4-20", "washer 1.3mm", "1234.B"])
def test_directory_or_size_is_words(store, vault, monkeypatch, argument):
    monkeypatch.chdir(vault)
    assert search_as_json(store, argument)["id"] == argument


def test_batch_line_has_text(store, tmp_path):
    (tmp_path / "queries.jsonl").write_text('{"id": "a", "text": "nut 002"}')
    assert search_as_json(store, "--batch", tmp_path / "queries.jsonl")["results"][0]["path"] == "nut/nut-002.stl"


def test_words_restrict_a_search_by_shape(index):
    results = index.search(create_sketch_file("gear"), text="nuts", top=3)
    assert ({result.path.partition("/")[0] for result in results}, results.total) == ({"nut"}, 8)


def test_classes_and_unlike_restrict_a_search_by_words(index):
    results = index.search(text="003", classes=["gear", "nut"], unlike="nut/nut-003.stl")
    assert [result.path for result in results] == ["gear/gear-003.stl"]


@pytest.mark.parametrize("text", ["gaer", "titanium nut", "sh"])
def test_service_responds_as_the_store_does(service, index, text):
    results, expected = (source.search(text=text) for source in (partseek.connect(service.url), index))
    assert (results, vars(results)) == (expected, vars(expected))


def test_pages_partition_the_ranking(service, index):
    pages = [service.http.post("/v1/search", data={"text": "gear", "top": 5, "offset": offset}) for offset in (0, 5)]
    paths = [result["path"] for page in pages for result in page.json()["results"]]
    assert paths == [result.path for result in index.search(text="gear")]


@pytest.mark.parametrize("field", ["hole_diameter", "hole_count", "length_mm"])
def test_reversed_range_is_rejected(service, field):
    response = service.http.get("/v1/parts", params={"where": f"{field}=7..6"})
    assert (response.status_code, response.json()["error"].endswith("write 6..7")) == (422, True)
