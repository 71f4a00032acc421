"""The HTTP API of a standalone service, and the Python client for it."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
import psutil
import pytest
import trimesh
from PIL import Image

import partseek
from partseek_core.features.line_encoder import LineEncoder
from partseek_core.imaging.framing import draw_points, rotate_points, sample_strokes
from partseek_query.options import MAX_POINTS_PER_REQUEST, MAX_POINTS_PER_STROKE
from partseek_query.ranking.registry import METHODS
from tests.support.brep import create_step_rectangle
from tests.support.helpers import (
    create_sketch_file,
    create_sketch_image,
    create_three_view_files,
    encode_image,
    run_cli,
)
from tests.support.servers import is_listening, wait_until
from tests.support.service import Service
from tests.support.sketch_points import read_sketch

GEAR_SKETCH = create_sketch_file("gear")
NUT_SKETCH = create_sketch_file("nut")
COPY_PATH = "gear/spare.stl"
CLIENT_CALLS = {
    "classify": lambda index: index.classify(GEAR_SKETCH),
    "classes": lambda index: index.classes(),
    "part": lambda index: index.part(COPY_PATH),
    "thumbnail": lambda index: index.thumbnail(COPY_PATH),
    "info": lambda index: index.info(),
    "browse": lambda index: index.browse(text="gear", top=3),
    "duplicates": lambda index: index.duplicates(COPY_PATH),
    "fields": lambda index: index.fields(),
}


@pytest.fixture(scope="module")
def client(service):
    return partseek.connect(service.url)


@pytest.fixture(scope="module")
def block(service):
    """The JSON of one part, found by text."""
    (part,) = service.http.get("/v1/parts", params={"text": "BLOCK 003"}).json()["parts"]
    return part


@pytest.fixture(scope="module")
def collapsed_results(service):
    return service.search(NUT_SKETCH, top=100, fold=True).json()["results"]


@pytest.fixture(scope="module", params=range(4))
def rotated_match(request, service):
    """A sketch after some quarter turns, its best result, and the URL of the matched view."""
    sketch = encode_image(np.rot90(create_sketch_image("bracket"), request.param).copy())
    result = service.search(("a.png", sketch)).json()["results"][0]
    return sketch, result, f"/v1/parts/{result['part']}/views/{result['views'][0]['number']}"


def fetch_view_strokes(service, result, view_url):
    return service.http.get(f"{view_url}/strokes", params={"turn": result["views"][0]["turn"]}).json()["strokes"]


def search_by_strokes(service, point_count):
    """Post a multipart form of two sketches with `point_count` points in total, within the limits on each stroke."""
    points = [[index % 2, index % 3] for index in range(point_count)]
    strokes = [points[start : start + MAX_POINTS_PER_STROKE] for start in range(0, point_count, MAX_POINTS_PER_STROKE)]
    text = json.dumps([strokes[:2], strokes[2:]], separators=(",", ":"))
    return service.http.post("/v1/search", files={"strokes": (None, text)})


def assert_error(response, status, message):
    assert response.status_code == status, response.text
    assert message in response.json()["error"]


@pytest.mark.parametrize("method", METHODS)
def test_client_search_equals_local_search(client, index, vault, method):
    for files, options in (
        ([GEAR_SKETCH], {}),
        (create_three_view_files("nut"), {"classes": ["nut", "gear"]}),
        ([vault / "nut/nut-001.stl"], {"fold": True}),
    ):
        assert client.search(files, method=method, **options) == index.search(files, method=method, **options)


@pytest.mark.parametrize("name", CLIENT_CALLS)
def test_client_call_equals_local_call(client, index, name):
    assert CLIENT_CALLS[name](client) == CLIENT_CALLS[name](index)


def test_client_raises_the_input_error_of_the_service(client):
    with pytest.raises(partseek.InputError, match=r"a\.png: .*not a readable"):
        client.search(("a.png", b"no"))


def test_cli_output_is_the_same_for_server_and_store(service, store):
    arguments = ["search", "--like", COPY_PATH, "--json"]

    assert run_cli(*arguments, "--server", service.url).stdout == run_cli(*arguments, "--store", store).stdout


def test_pages_with_offset_in_the_url_form_the_full_list(service):
    expected = service.search(NUT_SKETCH, top=30).json()["results"]

    pages = [
        service.http.post(f"/v1/search?offset={offset}", files={"files": NUT_SKETCH}, data={"top": 15}).json()
        for offset in (0, 15)
    ]

    assert [result for page in pages for result in page["results"]] == expected


def test_collapsing_keeps_every_part(collapsed_results):
    assert len(collapsed_results) < 48
    assert sum(1 + result["alike_count"] for result in collapsed_results) == 48


def test_collapsing_does_not_merge_families(collapsed_results):
    for result in collapsed_results:
        assert len({part["path"].split("/")[0] for part in (result, *result["alike"])}) == 1


def test_matched_view_is_aligned_with_the_sketch(service, rotated_match):
    sketch, result, view_url = rotated_match
    view = result["views"][0]
    point_sets = (
        rotate_points(read_sketch(sketch), view["skew"]),
        sample_strokes(list(map(np.array, fetch_view_strokes(service, result, view_url)))),
        read_sketch(service.http.get(view_url, params={"turn": view["turn"]}).content),
    )

    from_sketch, from_strokes, from_image = LineEncoder().encode(np.array(list(map(draw_points, point_sets))))

    assert from_sketch @ from_strokes > 0.55
    assert from_strokes @ from_image > 0.95


def test_strokes_of_matched_view_find_their_part(service, rotated_match):
    _, result, view_url = rotated_match

    response = service.search(strokes=json.dumps([fetch_view_strokes(service, result, view_url)]))

    assert response.json()["results"][0]["part"] == result["part"]


def test_part_has_the_size_of_its_file(block, vault):
    extents = trimesh.load_mesh(vault / block["path"]).extents

    assert block["size"] == pytest.approx(sorted(extents, reverse=True), rel=1e-3)


def test_part_is_found_by_id(service, block):
    assert service.http.get(f"/v1/parts/{block['part']}").json() == block


def test_thumbnail_is_an_image(service, block):
    assert Image.open(BytesIO(service.http.get(f"/v1/parts/{block['part']}/thumbnail").content)).size == (160, 160)


def test_preview_has_the_proportions_and_rotation_of_its_file(service, block, vault):
    expected = trimesh.load_mesh(vault / block["path"]).extents

    extents = trimesh.load_mesh(BytesIO(service.http.get(f"/v1/parts/{block['part']}/preview").content), "stl").extents

    assert extents / extents.max() == pytest.approx(expected / expected.max(), abs=0.01)


@pytest.mark.parametrize(
    ("files", "fields", "message"),
    [
        ([], {}, "one to 3 sketches"),
        ([NUT_SKETCH], {"top": 10**6}, "top: "),
        ([], {"strokes": "[[[]]]"}, "strokes.0.0: "),
        ([], {"strokes": "[["}, "strokes: Invalid JSON"),
        ([], {"strokes": "[[[[1, 1]]]]"}, "blank"),
        ([("a.stl", b"junk")], {}, "a.stl: not an STL"),
    ],
)
def test_invalid_search_gives_422(service, files, fields, message):
    assert_error(service.search(*files, **fields), 422, message)


def test_strokes_at_the_point_limit_are_accepted(service):
    assert search_by_strokes(service, MAX_POINTS_PER_REQUEST).status_code == 200


def test_strokes_over_the_point_limit_give_422(service):
    response = search_by_strokes(service, MAX_POINTS_PER_REQUEST + 1)

    assert_error(response, 422, "100,001 points exceed the limit of 100,000")


def test_image_with_too_many_pixels_gives_413(service):
    assert_error(service.search(("a.png", encode_image(Image.new("1", (10_000, 9000))))), 413, "pixels")


def test_oversized_upload_gives_413(service):
    assert_error(service.search(("a.stl", bytes(101 * 2**20))), 413, "100 MB")


@pytest.mark.parametrize(
    ("method", "path", "headers", "status", "message"),
    [
        ("GET", "/v1/parts/0123", {}, 404, "no indexed part"),
        ("GET", "/v1/search", {}, 405, "Not Allowed"),
        ("GET", "/v1/snapshot", {"host": "other.example"}, 403, "Host header"),
        ("POST", "/v1/search", {"origin": "http://other.example"}, 403, "cross-site"),
        ("POST", "/v1/search", {"origin": "http://127.0.0.1:1"}, 403, "cross-site"),
    ],
)
def test_rejected_request_gives_a_json_error(service, method, path, headers, status, message):
    assert_error(service.http.request(method, path, headers=headers), status, message)


def test_stalled_parsers_fill_only_their_own_queue_which_drains_before_shutdown(store):
    model = ("a.step", create_step_rectangle(3, 1))
    with Service(store) as service, ThreadPoolExecutor(16) as pool:
        server = psutil.Process(service.wait_until_ready().process.pid)
        while len(server.children()) < 2:
            list(pool.map(lambda _: service.search(model), range(4)))
        for parser in server.children():
            parser.suspend()
        uploads = [pool.submit(service.search, model) for _ in range(13)]
        wait_until(lambda: sum(upload.done() for upload in uploads) == 3)
        assert service.search(GEAR_SKETCH).status_code == 200

        service.process.send_signal(signal.SIGTERM)
        wait_until(lambda: not is_listening(service.http.base_url.port))
        for parser in server.children():
            parser.resume()

        assert sorted(upload.result().status_code for upload in uploads) == [200] * 10 + [429] * 3
        assert service.process.wait(30) == 0


def test_metrics_count_requests_and_give_the_snapshot_age(service):
    service.search(GEAR_SKETCH)

    lines = service.http.get("/metrics").text.splitlines()

    metrics = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    assert float(metrics['partseek_requests_total{route="/v1/search",status="200"}']) >= 1
    assert 0 < float(metrics["partseek_snapshot_age_seconds"]) < 3600


def test_alert_rules_use_the_snapshot_age_metric():
    assert "partseek_snapshot_age_seconds" in (Path(__file__).parents[2] / "k8s/alerts.yaml").read_text()


def test_log_has_json_events_for_snapshots_requests_and_searches(service):
    service.search(GEAR_SKETCH)

    assert {"serving", "request", "search"} <= {json.loads(line)["event"] for line in service.read_log().splitlines()}


def test_schemathesis_finds_no_server_error(service, index, tmp_path):
    # Generated values would never be a valid part ID.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.part" = "{index.part("nut/nut-001.stl").part}"\n')
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{service.url}/openapi.json",
        "--checks=not_a_server_error",
        f"--max-examples={os.environ.get('FUZZ_EXAMPLES', '25')}",
        "--seed=1",
        "--phases=coverage,fuzzing",
    ]

    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert process.returncode == 0, process.stdout[-4000:]
