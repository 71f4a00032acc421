"""Search by a drawing, in a vault of brackets that differ only in size, among other parts."""

import shutil
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import partseek
from partseek.datasets.solids import convert_to_mesh, create_box, create_through_hole, translate_solid
from partseek.datasets.vault import generate_part, write_part
from partseek_core.formats.pdf import render_pdf_page
from partseek_core.geometry.mesh import Mesh
from partseek_query.inputs.decoding import read_query
from partseek_query.options import QueryFile, SearchOptions
from partseek_query.ranking.method import QueryContext
from partseek_query.ranking.shortlist import ShortlistParameters
from partseek_query.ranking.view_matching import ViewMatching, ViewMatchingParameters
from partseek_query.search import drawing_ranking, searching
from tests.support.helpers import create_sketch_file, encode_image
from tests.support.indexed_drawings import create_drawing_page, encode_pdf
from tests.support.service import serve_in_process
from tests.support.views import open_index, open_view

BRACKET = convert_to_mesh(
    create_box(60, 36, 6) + translate_solid(create_box(6, 36, 22), 27, 0, 5) - create_through_hole(5)
)
SCALES = {"AB-1001 small.stl": 0.8, "medium.stl": 1, "AB-2002-01 large.stl": 1.15}
HIDDEN_PATTERNS = ("AB-2002-01 large.stl", "AB-1001 small.stl")


def create_drawing(path="medium.stl", **fields):
    mesh = Mesh(BRACKET.vertices * SCALES[path], BRACKET.faces)
    return "sheet.pdf", encode_pdf(create_drawing_page(mesh, **fields))


def list_scores(results):
    return [(result.path, result.score) for result in results]


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """A `store` in three shards, and a store `visible` in one shard without the hidden files."""
    directory = tmp_path_factory.mktemp("drawings")
    for family in ("gear", "nut", "shaft", "tee"):
        write_part(generate_part(family, 0), directory / "vault" / f"{family}.stl")
    for path, scale in SCALES.items():
        write_part(Mesh(BRACKET.vertices * scale, BRACKET.faces), directory / "vault" / path)
    partseek.index(directory / "vault", directory / "store", shard_parts=3)
    shutil.copytree(directory / "vault", directory / "visible vault", ignore=shutil.ignore_patterns(*HIDDEN_PATTERNS))
    partseek.index(directory / "visible vault", directory / "visible")
    return directory


@pytest.fixture(scope="module")
def index(directory):
    return partseek.open(directory / "store")


@pytest.fixture(scope="module")
def drawing():
    return create_drawing()


@pytest.fixture(scope="module")
def results(index, drawing):
    return index.search(drawing)


@pytest.mark.parametrize("path", SCALES)
def test_dimensions_select_the_size(index, path):
    assert index.search(create_drawing(path))[0].path == path


def test_result_lists_the_dimensions_that_it_has(results):
    assert sorted((item.value_mm, item.feature) for item in results[0].dimensions) == [
        (pytest.approx(extent), "extent") for extent in sorted(results[0].size)
    ]


def test_result_locates_its_views_on_the_page(results):
    centres = sorted((view.sheet_view.box[0] + view.sheet_view.box[2]) / 2 * 297 for view in results[0].views)

    assert centres == pytest.approx([60, 150, 240], abs=2)


def test_skewed_scan_gives_the_part_and_boxes_on_the_original_image(index, drawing, results):
    scan = Image.fromarray(render_pdf_page(drawing[1], 0, 2339)).rotate(3, Image.Resampling.BICUBIC, fillcolor=255)

    best = index.search(("scan.png", encode_image(scan)))[0]

    assert best.path == "medium.stl"
    expected_box, box = (max(view.sheet_view.box for view in result.views) for result in (results[0], best))
    rise = np.sin(np.radians(3)) * (240 - 297 / 2) / 210
    assert box[1] == pytest.approx(expected_box[1] - rise, abs=0.005)


def test_part_number_outweighs_the_dimensions(index):
    assert index.search(create_drawing(part_number="AB-1001"))[0].path == "AB-1001 small.stl"


def test_prefix_of_a_longer_part_number_is_no_evidence(index):
    assert index.search(create_drawing(part_number="AB-2002"))[0].path == "medium.stl"


def test_part_number_does_not_override_a_filter(index):
    found = index.search(create_drawing(part_number="AB-1001"), size=60, tolerance=0.01)

    assert [result.path for result in found] == ["medium.stl"]


def test_hidden_parts_and_shards_affect_no_score(directory):
    drawing = create_drawing(part_number="AB-1001")

    restricted = open_index(directory / "store", *HIDDEN_PATTERNS).search(drawing)

    assert list_scores(restricted) == list_scores(partseek.open(directory / "visible").search(drawing))


def test_partitions_give_the_same_results(directory, drawing, results):
    view = open_view(directory / "store", partition_count=2)

    assert searching.search_parts(view, [QueryFile(*drawing)], SearchOptions()).results == results


def test_results_beyond_the_evidence_depth_follow_the_others(index, drawing, monkeypatch):
    monkeypatch.setattr(drawing_ranking, "EVIDENCE_DEPTH", 3)

    assert [result.path in SCALES for result in index.search(drawing)] == [True] * 3 + [False] * 4


def test_shortlist_keeps_the_drawn_part(store):
    shortlist = ShortlistParameters(min_rows_per_shard=8, min_total_rows=0, growth=0)
    view = open_view(store)
    method = ViewMatching(ViewMatchingParameters(shortlist=shortlist))
    query = read_query(
        view.snapshot, [QueryFile("sheet.pdf", encode_pdf(create_drawing_page(generate_part("nut", 0))))]
    )
    encoded = method.encode_query(query, QueryContext(view.snapshot, view.catalogue))
    shard, row = view.catalogue.find_occurrence("nut/nut-000.stl").address

    allowed = np.ones(view.snapshot.shards[shard].row_count, bool)
    rows = method.select_candidates(view.snapshot, encoded, shard, allowed, depth=1)

    assert len(rows) == 8
    assert row in rows


def test_view_ids_restrict_the_views(index, drawing):
    assert [view.sheet_view.id for view in index.search(drawing, view_ids=[1])[0].views] == [1]


def test_unknown_view_id_is_rejected(index, drawing):
    with pytest.raises(partseek.InputError, match="no view 99"):
        index.search(drawing, view_ids=[99])


def test_view_ids_are_rejected_for_a_sketch(index):
    with pytest.raises(partseek.InputError, match="the query is a sketch"):
        index.search(create_sketch_file("nut"), view_ids=[0])


def test_liked_part_gains_score(index, drawing, results):
    scores = dict(list_scores(index.search(drawing, like="gear.stl")))

    assert scores["gear.stl"] > dict(list_scores(results))["gear.stl"]


def test_sketch_counts_as_a_further_view(index, drawing):
    nut = next(result for result in index.search(drawing, create_sketch_file("nut")) if result.path == "nut.stl")

    assert 1 in [view.sheet_view.file for view in nut.views]


def test_other_method_uses_the_best_views_as_sketches(index, drawing):
    assert index.search(drawing, method="manifold")[0].path in SCALES


def test_service_returns_the_views_and_a_picture_of_the_page(directory, drawing):
    with serve_in_process(directory / "store") as service:
        response = service.search(drawing).json()
        picture = service.http.post("/v1/sheet", files={"file": drawing})
        missing_page = service.http.post("/v1/sheet", files={"file": drawing}, data={"page": 2})

    assert response["query_kind"] == "drawing"
    assert response["results"][0]["views"][0]["sheet_view"] in response["sheet_views"]
    assert Image.open(BytesIO(picture.content)).width == 2048
    assert missing_page.status_code == 422
