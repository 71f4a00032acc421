import json
import os

import pytest

import partseek
from partseek_query.catalogue import part_records
from partseek_query.hole_patterns import parse_hole_pattern
from tests.support.helpers import run_cli
from tests.support.machined_parts import create_box, create_plate, cut_shapes, export_step, export_stl, move_randomly
from tests.support.service import Service
from tests.support.views import open_index

RECTANGLE = [(-30, -20, 5), (-30, 20, 5), (30, -20, 5), (30, 20, 5)]
RECTANGLE_PATHS = ["inches/plate.stl", "plate.step", "secret/plate.stl"]
POCKET = create_box((14, 9, 4), (-7, 8, -4))


@pytest.fixture(scope="module")
def hole_store(tmp_path_factory):
    directory = tmp_path_factory.mktemp("holes")
    inch_holes = [[length / 25.4 for length in hole] for hole in RECTANGLE]
    files = {
        "plate.step": export_step(cut_shapes(create_plate([*RECTANGLE, (0, -10, 12)]), POCKET)),
        "secret/plate.stl": export_stl(move_randomly(cut_shapes(create_plate(RECTANGLE), POCKET), 0)),
        "inches/plate.stl": export_stl(create_plate(inch_holes, (4, 3, 0.25))),
        "clearance.stl": export_stl(create_plate([(x, y, 6.6) for x, y, _ in RECTANGLE])),
        "blank.stl": export_stl(create_plate([])),
    }
    for path, data in files.items():
        (directory / "vault" / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / "vault" / path).write_bytes(data)
    partseek.index(directory / "vault", store=directory / "store", unit=["inches/*=in"])
    return directory / "store"


@pytest.fixture(scope="module", params=["python", "gateway"])
def hole_index(request, hole_store):
    if request.param == "python":
        yield partseek.open(hole_store)
        return
    environment = os.environ | {"PARTSEEK_GATEWAY_TOKEN": "a-secret-of-the-tests"}
    with (
        Service(hole_store, "--partition", "0/1", environment=environment) as partition,
        Service(hole_store, "--replica", partition.wait_until_ready().url, environment=environment) as gateway,
    ):
        yield partseek.connect(gateway.wait_until_ready().url)


def get_paths(parts):
    return sorted(part.path for part in parts)


def select_pocket_faces(index):
    return [face.id for face in index.faces("plate.step").faces if face.type == "plane" and face.area < 200]


def test_part_lists_its_holes_in_millimetres(hole_index):
    part = hole_index.part("inches/plate.stl")
    assert part.hole_count == 4
    assert [(hole.diameter, hole.depth, hole.through) for hole in part.holes] == [(5, 6.35, True)] * 4
    assert sorted(hole.position[:2] for hole in part.holes) == [hole[:2] for hole in RECTANGLE]


def test_listed_holes_are_limited_but_all_are_counted(hole_store, monkeypatch):
    monkeypatch.setattr(part_records, "_MAX_LISTED_HOLES", 2)
    index = partseek.open(hole_store)
    part = index.part("plate.step")
    assert (len(part.holes), part.hole_count, len(index.faces("plate.step").holes)) == (2, 5, 5)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("hole_diameter=5.04", RECTANGLE_PATHS),
        ("hole_diameter=5.1", []),
        ("hole_diameter=6..7", ["clearance.stl"]),
        ("hole_diameter>=12", ["plate.step"]),
        ("hole_diameter!=5", ["blank.stl", "clearance.stl"]),
        ("hole_count=0", ["blank.stl"]),
        ("hole_count>4", ["plate.step"]),
    ],
)
def test_filter_by_holes(hole_index, condition, expected):
    assert get_paths(hole_index.browse(where=condition)) == expected


@pytest.mark.parametrize("holes", [RECTANGLE, json.dumps(RECTANGLE), "rectangle:40,60,5", "0,0,5; 60,0,5; 0,40,5"])
def test_pattern_is_found_in_every_unit(hole_index, holes):
    results = hole_index.search(holes=holes)
    assert get_paths(results) == RECTANGLE_PATHS
    assert [result.deviation_mm for result in results] == [0] * 3


def test_closest_pattern_is_first(hole_index):
    results = hole_index.search(holes="rectangle:60,40,6.5", tolerance_mm=1.5)
    assert [result.deviation_mm for result in results] == [0.1, 1.5, 1.5, 1.5]


def test_mates_ignores_diameters(hole_index):
    assert get_paths(hole_index.search(holes=RECTANGLE, mates=True)) == ["clearance.stl", *RECTANGLE_PATHS]


def test_pattern_is_taken_from_selected_holes(hole_index):
    assert get_paths(hole_index.search(like="inches/plate.stl", hole_ids=range(4))) == RECTANGLE_PATHS
    assert get_paths(hole_index.search(like="plate.step", hole_ids=range(5))) == ["plate.step"]


def test_pattern_search_applies_filters(hole_index):
    assert get_paths(hole_index.search(holes=RECTANGLE, where="thickness_mm<7")) == ["inches/plate.stl"]


def test_region_is_taken_from_selected_faces(hole_index):
    results = hole_index.search(like="plate.step", face_ids=select_pocket_faces(hole_index))
    assert get_paths(results) == ["plate.step", "secret/plate.stl"]


def test_region_is_found_in_every_unit(hole_index):
    face_ids = [face.id for face in hole_index.faces("inches/plate.stl").faces if face.radius == 2.5]
    assert get_paths(hole_index.search(like="inches/plate.stl", face_ids=face_ids)) == ["inches/plate.stl"]


def test_region_is_taken_from_a_model_of_a_feature(hole_index):
    feature = export_stl(cut_shapes(create_box((30, 30, 8), (-15, -5, -8)), POCKET))
    assert get_paths(hole_index.search(("pocket.stl", feature), region=True)) == ["plate.step", "secret/plate.stl"]


def test_hidden_part_is_neither_found_nor_a_source(hole_store):
    index = open_index(hole_store, "secret/*")
    assert get_paths(index.search(holes=RECTANGLE)) == RECTANGLE_PATHS[:2]
    assert get_paths(index.search(like="plate.step", face_ids=select_pocket_faces(index))) == ["plate.step"]
    for options in ({"hole_ids": [0]}, {"face_ids": [0]}):
        with pytest.raises(partseek.InputError, match="no indexed part"):
            index.search(like="secret/plate.stl", **options)
    with pytest.raises(partseek.InputError, match="no indexed part"):
        index.faces("secret/plate.stl")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"holes": "1,2"}, "'1,2' is not a hole"),
        ({"holes": "1,2,0"}, "positive sizes"),
        ({"holes": "nan,2,3"}, "beyond the limit"),
        ({"holes": [1, 2, 3]}, r"list of \[x, y, diameter\]"),
        ({"holes": "circle:100000,50,1"}, "at most 500 holes"),
        ({"holes": "0,0,5;0,0,9"}, "give each hole once"),
        ({"holes": "0,0,5", "like": "plate.step"}, "exactly one of"),
        ({"holes": "0,0,5", "mirror": False}, "mirror does not apply"),
        ({"like": "plate.step", "mates": True}, "mates applies to a hole pattern"),
        ({"like": "plate.step", "hole_ids": [5]}, "has 5 holes"),
        ({"like": "blank.stl", "face_ids": [6]}, "has 6 faces"),
        ({"region": True}, "exactly one of"),
    ],
)
def test_invalid_search_is_refused(hole_index, options, message):
    with pytest.raises(partseek.InputError, match=message):
        hole_index.search(**options)


def test_bolt_circle_starts_at_its_angle():
    assert parse_hole_pattern("circle:2,50,6,90") == [pytest.approx((0, 25, 6)), pytest.approx((0, -25, 6))]


def test_command_line_searches_by_holes_in_a_batch(hole_store, tmp_path):
    lines = [{"id": "pattern", "holes": RECTANGLE}, {"id": "mates", "holes": "rectangle:60,40,1", "mates": True}]
    (tmp_path / "queries.jsonl").write_text("\n".join(map(json.dumps, lines)))
    output = run_cli("search", "--store", hole_store, "--batch", tmp_path / "queries.jsonl", "--json").stdout
    assert [len(json.loads(line)["results"]) for line in output.splitlines()] == [3, 4]


@pytest.mark.parametrize(
    "arguments", [["--holes", "-30,-20,5;30,20,5;0,-10,12"], ["--like", "plate.step", "--hole-ids", "0-3,4"]]
)
def test_command_line_searches_by_holes(hole_store, arguments):
    _, _, row = run_cli("search", "--store", hole_store, *arguments).stdout.splitlines()
    assert row.split()[:4] == ["1", "1.000", "0.000", "plate.step"]


def test_command_line_lists_faces_and_holes(hole_store):
    output = run_cli("faces", "plate.step", "--store", hole_store).stdout
    assert (output.count("concave cylinder"), output.count("through")) == (5, 5)
