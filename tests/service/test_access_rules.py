"""What each principal sees under the path rules of an access file."""

import logging
import shutil

import pytest

from partseek import snapshots
from partseek_query.ranking.registry import METHODS
from tests.support.helpers import create_sketch_file, create_three_view_files
from tests.support.service import create_bearer_header, format_access_file, serve_in_process

TOKENS = {"ada": ["design", "transmissions"], "bo": ["design"], "guest": []}
# No rule matches the shafts. The gears are restricted, except for one copy of the first.
RULES = {
    "bracket/": ["design"],
    "handwheel/": ["design"],
    "nut/": ["*"],
    "pillow-block/": ["design"],
    "gear-*": ["transmissions"],
    "spare.stl": ["design"],
}
UNKNOWN_PART_ID = "0" * 32


@pytest.fixture(scope="module")
def directory(store, tmp_path_factory):
    path = tmp_path_factory.mktemp("access")
    shutil.copytree(store, path / "store")
    (path / "access.toml").write_text(format_access_file(TOKENS, RULES))
    return path


@pytest.fixture(scope="module")
def restricted_service(directory):
    with serve_in_process(directory / "store", access=directory / "access.toml") as service:
        yield service


@pytest.fixture
def access_file(directory):
    """The access file of `restricted_service`, which is restored after the test."""
    path = directory / "access.toml"
    original_text = path.read_text()
    yield path
    path.write_text(original_text)


@pytest.fixture(scope="module")
def all_parts(index):
    return index.search(create_sketch_file("gear"), top=100)


@pytest.fixture(scope="module")
def hidden_parts(all_parts):
    """The parts that the token `bo` may not see."""
    parts = [part for part in all_parts if part.path.startswith(("shaft", "gear")) and not part.copies]
    assert parts
    return parts


@pytest.fixture(scope="module")
def forbidden_strings(hidden_parts):
    return ["shaft", "gear-0", '"gear"', *(part.part for part in hidden_parts)]


@pytest.fixture(scope="module")
def operations(restricted_service):
    """The (method, path pattern) pair of each operation of the API."""
    paths = restricted_service.http.get("/openapi.json").json()["paths"]
    return [(method, path) for path, methods in paths.items() for method in methods]


def generate_part_requests(operations, parts):
    """Yield (method, path, options) for each combination of a part and an operation on one part."""
    for method, path in operations:
        if "{part}" in path:
            for part in parts:
                yield method, path.format(part=part.part, view=9, page=1), {}


def generate_query_requests(operations, vault):
    """Yield (method, path, options) for each other operation, with each kind of query and each ranking method."""
    model_file = "a.stl", (vault / "gear/gear-001.stl").read_bytes()
    queries = [[create_sketch_file("gear")], create_three_view_files("shaft"), [model_file]]
    for method, path in operations:
        if "{part}" in path:
            continue
        if method == "get":
            for parameters in ({}, {"text": "gear", "top": 1000}, {"top": 1000}):
                yield method, path, {"params": parameters}
        elif path == "/v1/compare":
            yield method, path, {"files": {"first_file": model_file}, "data": {"second_part": "nut/nut-001.stl"}}
        elif path == "/v1/mesh":
            yield method, path, {"files": {"file": model_file}}
        elif path == "/v1/sheet":
            yield method, path, {"files": {"file": create_sketch_file("gear")}}
        elif path == "/v1/check":
            yield method, path, {"files": [("files", model_file)]}
        else:
            for files in queries:
                for ranking_method in METHODS:
                    form = {"method": ranking_method, "top": 1000, "classify": 100, "fold": ranking_method == "default"}
                    yield method, path, {"files": [("files", file) for file in files], "data": form}


def assert_responses_omit(service, requests, forbidden_strings):
    for method, path, options in requests:
        response = service.http.request(method, path, headers=create_bearer_header("bo"), **options)
        assert response.status_code == 200, (path, response.text)
        assert [string for string in forbidden_strings if string in response.text] == [], path


def get_snapshot_info(service, token):
    return service.http.get("/v1/snapshot", headers=create_bearer_header(token))


def test_every_operation_requires_authentication(restricted_service, operations, all_parts, vault):
    requests = [*generate_part_requests(operations, all_parts), *generate_query_requests(operations, vault)]

    responses = [restricted_service.http.request(method, path, **options) for method, path, options in requests]

    assert {response.status_code for response in responses} == {401}


def test_queries_reveal_no_hidden_part(restricted_service, operations, vault, forbidden_strings):
    assert_responses_omit(restricted_service, generate_query_requests(operations, vault), forbidden_strings)


def test_visible_parts_reveal_no_hidden_part(
    restricted_service, operations, all_parts, hidden_parts, forbidden_strings
):
    visible_parts = [part for part in all_parts if part not in hidden_parts]
    model_operations = [(method, path) for method, path in operations if "{page}" not in path]

    requests = generate_part_requests(model_operations, visible_parts)

    assert_responses_omit(restricted_service, requests, forbidden_strings)


def test_hidden_part_is_indistinguishable_from_unknown_part(restricted_service, operations, hidden_parts):
    headers = create_bearer_header("bo")
    for part in hidden_parts:
        for method, path, _ in generate_part_requests(operations, [part]):
            hidden = restricted_service.http.request(method, path, headers=headers)
            unknown = restricted_service.http.request(method, path.replace(part.part, UNKNOWN_PART_ID), headers=headers)

            assert (hidden.status_code, hidden.text.replace(part.part, UNKNOWN_PART_ID)) == (404, unknown.text)


@pytest.mark.parametrize("option", ["like", "unlike"])
def test_hidden_part_cannot_be_used_as_feedback(restricted_service, hidden_parts, option):
    for part in hidden_parts[:3]:
        for reference in (part.part, part.path):
            assert restricted_service.search(token="bo", **{option: reference}).status_code == 404


def test_hidden_class_is_reported_as_unknown(restricted_service):
    response = restricted_service.search(create_sketch_file("gear"), token="bo", classes="gear")

    assert "there is no class 'gear'" in response.text


def test_hidden_class_is_not_suggested_for_misspelling(restricted_service):
    response = restricted_service.search(create_sketch_file("gear"), token="bo", classes="gaer")

    assert "gear'" not in response.text


@pytest.mark.parametrize(("token", "part_count", "file_count"), [("ada", 40, 41), ("bo", 33, 33), ("guest", 8, 8)])
def test_snapshot_counts_only_visible_parts(restricted_service, token, part_count, file_count):
    info = get_snapshot_info(restricted_service, token).json()

    assert (info["parts"], info["files"]) == (part_count, file_count)


def test_probabilities_of_visible_classes_sum_to_one(restricted_service):
    response = restricted_service.http.post(
        "/v1/classify", files=[("files", create_sketch_file("gear"))], headers=create_bearer_header("bo")
    )

    assert sum(entry["probability"] for entry in response.json()["classes"]) == pytest.approx(1, abs=1e-4)


def test_metrics_reveal_no_hidden_part(restricted_service, hidden_parts, forbidden_strings):
    restricted_service.http.get(f"/v1/parts/{hidden_parts[0].part}", headers=create_bearer_header("ada"))

    metrics = restricted_service.http.get("/metrics").text

    assert [string for string in forbidden_strings if string in metrics] == []


def test_changed_groups_apply_without_restart(restricted_service, access_file):
    access_file.write_text(format_access_file({"ada": ["design"]}, RULES))

    assert get_snapshot_info(restricted_service, "ada").json()["parts"] == 33


def test_rollback_restores_no_access(restricted_service, directory, access_file):
    access_file.write_text(format_access_file({"ada": ["design"]}, RULES))

    snapshot_number = snapshots.rollback(directory / "store", 1)
    restricted_service.poll()

    assert restricted_service.get_snapshot_number() == snapshot_number
    assert get_snapshot_info(restricted_service, "ada").json()["parts"] == 33
    assert get_snapshot_info(restricted_service, "guest").status_code == 401


@pytest.mark.parametrize("text", ["[[rules", ""])
def test_invalid_access_file_gives_503(restricted_service, access_file, text):
    access_file.write_text(text)

    assert get_snapshot_info(restricted_service, "ada").status_code == 503


def test_audit_event_names_principal_and_paths(restricted_service, index, caplog):
    caplog.set_level(logging.INFO, "partseek")
    part_id = index.part("gear/gear-003.stl").part

    restricted_service.http.get(f"/v1/parts/{part_id}/thumbnail", headers=create_bearer_header("ada"))

    (record,) = (record for record in caplog.records if record.name == "partseek.audit")
    assert (record.getMessage(), record.fields) == ("thumbnail", {"caller": "ada", "paths": ["gear/gear-003.stl"]})


def test_cacheable_responses_vary_with_credentials(restricted_service, operations, index):
    for method, path, _ in generate_part_requests(operations, [index.part("nut/nut-001.stl")]):
        headers = restricted_service.http.request(method, path, headers=create_bearer_header("ada")).headers

        assert headers["cache-control"].startswith(("no-store", "private, max-age=")), path
        assert headers["vary"] == "cookie, authorization", path
