"""Searches that use appearance vectors. The network is random, so these tests do not depend on what it recognises."""

import shutil
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

import partseek
from partseek.datasets.vault import write_vault
from partseek_core.features.appearance.images import prepare_photo
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.extraction import scheduler
from partseek_query.ranking.fusion import FusedMatching
from partseek_query.ranking.method import EncodedQuery
from partseek_query.ranking.shortlist import ShortlistParameters
from partseek_query.ranking.view_matching import ViewMatchingParameters
from partseek_query.snapshot import Snapshot
from tests.support.cli import invoke_cli
from tests.support.deep_model import use_model_directory, write_random_model
from tests.support.helpers import create_sketch_file, encode_image
from tests.support.object_photos import OBJECT_BOX, render_screenshot, simulate_object_photo
from tests.support.service import serve_in_process
from tests.support.views import open_index

pytestmark = pytest.mark.deep

FAMILIES = ("gear", "nut", "flange")
MODEL_COUNT = 6
SKETCH = create_sketch_file("nut")
PHOTO = ("gear.png", encode_image(simulate_object_photo("gear")))
QUERIES = {"sketch": ([SKETCH], {}), "photo": ([PHOTO], {}), "description": ([], {"describe": "gear"})}
QUERIES["indexed_part"] = ([], {"like": "nut/nut-000.stl"})


def write_fusion_file(path, preview):
    with ZipFile(path, "w") as archive:
        archive.writestr("FusionAssetName[Active]/Previews/small.png", encode_image(preview))


def list_scores(results):
    return [(result.path, result.score) for result in results]


def open_snapshot(store):
    repository = SnapshotRepository(store)
    return Snapshot(repository, repository.load_manifest())


@pytest.fixture(scope="module", autouse=True)
def random_model(tmp_path_factory):
    with (
        use_model_directory(write_random_model(tmp_path_factory.mktemp("model"))),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(scheduler, "_DEEP_SECONDS_PER_FILE", 0)  # the random network does not repay Ray's start
        yield


@pytest.fixture(scope="module")
def directory(tmp_path_factory, random_model):
    """A `vault`, and its `store`: snapshot 1 has the default encoder, and snapshot 2 the deep one."""
    directory = tmp_path_factory.mktemp("appearance")
    write_vault(directory / "vault", MODEL_COUNT, families=FAMILIES)
    write_fusion_file(directory / "vault/preview.f3d", render_screenshot("shaft"))
    write_fusion_file(directory / "vault/blank.f3d", np.full((64, 64), 255, np.uint8))
    partseek.index(directory / "vault", directory / "store")
    partseek.index(directory / "vault", directory / "store", encoder="deep")
    return directory


@pytest.fixture(scope="module")
def deep_index(directory):
    return partseek.open(directory / "store")


@pytest.fixture(scope="module")
def line_index(directory):
    return partseek.open(directory / "store", 1)


def test_adding_the_deep_encoder_computes_only_the_appearance(directory):
    before, after = (SnapshotRepository(directory / "store").load_manifest(n).shards[0].column_groups for n in (1, 2))

    assert after == before | {"appearance": after["appearance"]}


def test_snapshot_says_whether_it_has_appearance(deep_index, line_index):
    assert (deep_index.info().has_appearance, line_index.info().has_appearance) == (True, False)


def test_appearance_changes_the_scores_of_a_sketch(deep_index, line_index):
    assert list_scores(deep_index.search(SKETCH)) != list_scores(line_index.search(SKETCH))


def test_lines_only_gives_the_results_of_the_default_encoder(deep_index, line_index):
    assert list_scores(deep_index.search(SKETCH, lines_only=True)) == list_scores(line_index.search(SKETCH))


def test_indexed_model_scores_one(directory, deep_index):
    assert list_scores(deep_index.search(directory / "vault/nut/nut-001.stl", top=1)) == [
        ("nut/nut-001.stl", pytest.approx(1, abs=1e-4))
    ]


@pytest.fixture(scope="module")
def sharded_index(directory):
    """The same files in several shards, with each message passed through the format of partition servers."""
    partseek.index(directory / "vault", directory / "sharded", encoder="deep", shard_parts=3)
    assert len(open_snapshot(directory / "sharded").shards) > 1
    return open_index(directory / "sharded", partition_count=2)


@pytest.mark.parametrize(("files", "options"), QUERIES.values(), ids=QUERIES)
def test_scores_do_not_depend_on_the_shards(deep_index, sharded_index, files, options):
    assert list_scores(sharded_index.search(*files, **options)) == list_scores(deep_index.search(*files, **options))


@pytest.fixture(scope="module")
def flange_index(directory):
    shutil.copytree(directory / "vault/flange", directory / "flanges/flange")
    partseek.index(directory / "flanges", directory / "flange-store", encoder="deep")
    return partseek.open(directory / "flange-store")


@pytest.mark.parametrize("kind", ["sketch", "photo", "description"])
def test_scores_do_not_depend_on_parts_that_are_filtered_out(deep_index, flange_index, kind):
    files, options = QUERIES[kind]

    filtered = deep_index.search(*files, text="flange", **options)

    assert list_scores(filtered) == list_scores(flange_index.search(*files, **options))


def test_both_encoders_feed_the_shortlist(directory):
    snapshot = open_snapshot(directory / "store")
    columns = snapshot.shards[0].columns
    allowed = columns["codes"].any(axis=(1, 2))
    first_row, *_, last_row = np.flatnonzero(allowed)
    query = EncodedQuery({"model": columns["codes"][first_row][:, None], "appearance": columns["appearance"][last_row]})
    method = FusedMatching(
        ViewMatchingParameters(shortlist=ShortlistParameters(min_rows_per_shard=1, min_total_rows=0, growth=0))
    )

    assert method.select_candidates(snapshot, query, 0, allowed, depth=0).tolist() == [first_row, last_row]


@pytest.mark.parametrize("options", [{}, {"exact": True}, {"like": "nut/nut-000.stl"}, {"fold": True}])
def test_photo_finds_a_file_by_its_preview_unless_that_is_blank(deep_index, options):
    paths = [result.path for result in deep_index.search(PHOTO, **options)]

    assert [path for path in paths if path.endswith(".f3d")] == ["preview.f3d"]


def test_unliked_part_is_left_out_of_a_photo_search(deep_index):
    results = deep_index.search(PHOTO, unlike="nut/nut-000.stl")

    assert len(results) == MODEL_COUNT
    assert "nut/nut-000.stl" not in [result.path for result in results]


def test_crop_box_selects_the_pixels_that_are_searched(deep_index):
    photo = simulate_object_photo("gear")
    photo[:, :100] = 0

    results = deep_index.search(("cluttered.png", encode_image(photo)), crop=[OBJECT_BOX])

    assert [photo.crop for photo in results.photos] == [OBJECT_BOX]
    assert list_scores(results) == list_scores(deep_index.search(PHOTO, crop=[OBJECT_BOX]))


def test_several_photos_are_combined_in_any_order(deep_index):
    other = ("other.png", encode_image(simulate_object_photo("nut")))

    combined = dict(list_scores(deep_index.search(PHOTO, other)))

    assert combined == pytest.approx(dict(list_scores(deep_index.search(other, PHOTO))), abs=1e-3)
    assert combined != dict(list_scores(deep_index.search(PHOTO)))


def test_input_type_overrides_the_detection(deep_index):
    assert deep_index.search(SKETCH, input_type="photo").photos
    assert not deep_index.search(("shot.png", encode_image(render_screenshot("nut"))), input_type="sketch").photos


def test_description_ignores_letter_case_and_spacing(deep_index):
    expected_scores = list_scores(deep_index.search(describe="gear nut"))

    assert list_scores(deep_index.search(describe="  GEAR\nNut ")) == expected_scores
    assert list_scores(deep_index.search(describe="flange")) != expected_scores


def test_description_longer_than_the_context_is_truncated(deep_index):
    assert list_scores(deep_index.search(describe="nut " * 100)) == list_scores(deep_index.search(describe="nut " * 50))


@pytest.mark.parametrize("kind", ["photo", "description"])
def test_default_encoder_names_the_option_that_is_needed(line_index, kind):
    files, options = QUERIES[kind]

    with pytest.raises(partseek.InputError, match="--encoder deep"):
        line_index.search(*files, **options)


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([PHOTO], {"crop": ["0.5,0,0.4,1"]}, "LEFT,TOP,RIGHT,BOTTOM"),
        ([PHOTO], {"crop": ["auto", "auto"]}, "2 crop boxes"),
        ([PHOTO], {"crop": ["0,0,0.001,0.001"]}, "under 8 pixels"),
        ([SKETCH], {"crop": ["auto"], "input_type": "sketch"}, "not a photo"),
        ([PHOTO], {"method": "manifold"}, "method does not apply"),
        ([PHOTO], {"describe": "nut"}, "cannot be combined"),
        ([], {"describe": "?"}, "no words"),
        ([], {"describe": "nut", "kind": "drawing"}, "only models"),
    ],
)
def test_invalid_request_is_rejected(deep_index, files, options, message):
    with pytest.raises(partseek.InputError, match=message):
        deep_index.search(*files, **options)


def test_photo_is_not_classified(deep_index):
    with pytest.raises(partseek.InputError, match="is a photo"):
        deep_index.classify(PHOTO)


def test_http_search_reports_the_photo_and_its_crop_box(directory):
    with serve_in_process(directory / "store") as service:
        body = service.http.post("/v1/search", files={"files": PHOTO}, data={"crop": "0,0,0.75,1"}).json()

    assert (body["query_kind"], body["photos"]) == ("photo", [{"name": "gear.png", "crop": [0, 0, 0.75, 1]}])


def test_command_line_searches_by_description(directory, deep_index):
    (line,) = invoke_cli("search", "--describe", "gear", "--store", directory / "store", "--json").parse_json_lines()

    assert [(item["path"], item["score"]) for item in line["results"]] == list_scores(
        deep_index.search(describe="gear")
    )


def test_picture_shows_the_cropped_photo(directory, tmp_path):
    (tmp_path / "gear.png").write_bytes(PHOTO[1])
    options = ["--store", directory / "store", "--crop", "0,0,0.5,1", "--picture", tmp_path / "out.png"]

    invoke_cli("search", tmp_path / "gear.png", *options)

    expected_image = prepare_photo(np.asarray(Image.open(BytesIO(PHOTO[1]))), (0, 0, 0.5, 1))[0]
    np.testing.assert_array_equal(np.asarray(Image.open(tmp_path / "out.png"))[20:180, 20:180, 0], expected_image)


def test_another_network_is_rejected(directory, tmp_path):
    with (
        use_model_directory(write_random_model(tmp_path, seed=1)),
        pytest.raises(partseek.StoreError, match="revision"),
    ):
        partseek.open(directory / "store").search(PHOTO)


def test_missing_model_directory_is_named(directory, tmp_path):
    with use_model_directory(tmp_path), pytest.raises(partseek.PartseekError, match="set PARTSEEK_DEEP_MODEL"):
        partseek.open(directory / "store").search(PHOTO)


def test_service_without_the_network_serves_the_newest_snapshot(directory, tmp_path):
    with use_model_directory(tmp_path), serve_in_process(directory / "store") as service:
        fused = service.http.post("/v1/search", files={"files": SKETCH})
        lines_only = service.http.post("/v1/search", files={"files": SKETCH}, data={"lines_only": "true"})

    assert lines_only.json()["snapshot"] == 2
    assert fused.status_code == 503
    assert "the deep encoder cannot be loaded" in fused.json()["error"]


def test_lines_only_selects_class_examples_without_the_network(directory, tmp_path):
    options = {"lines_only": "true", "classify": "3", "offset": "1"}
    with use_model_directory(tmp_path), serve_in_process(directory / "store") as service:
        response = service.http.post("/v1/search", files={"files": SKETCH}, data=options)

    assert response.json()["classes"]


@pytest.mark.parametrize(("options", "is_reported"), [([], True), (["--input-type", "sketch"], False)])
def test_command_line_reports_a_jpeg_detected_as_a_sketch(directory, tmp_path, options, is_reported):
    Image.open(BytesIO(SKETCH[1])).convert("L").save(tmp_path / "nut.JPG")

    stderr = invoke_cli("search", tmp_path / "nut.JPG", "--store", directory / "store", *options).stderr

    assert ("nut.JPG was read as a sketch" in stderr) == is_reported


def test_default_encoder_restores_the_original_scores(directory, line_index, tmp_path):
    store = shutil.copytree(directory / "store", tmp_path / "store")

    partseek.index(directory / "vault", store, encoder="default")

    assert list_scores(partseek.open(store).search(SKETCH)) == list_scores(line_index.search(SKETCH))


def test_deep_encoder_persists(directory, tmp_path):
    store = shutil.copytree(directory / "store", tmp_path / "store")

    assert partseek.index(directory / "vault", store).processed == 0
    assert partseek.open(store).info().has_appearance
