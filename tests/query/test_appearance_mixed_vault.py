"""A store with the deep encoder whose vault has models, drawings and files without geometry. The network is random."""

import shutil
from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image

import partseek
from partseek.datasets.vault import generate_part, write_part
from partseek_indexer.extraction import scheduler
from tests.query.test_appearance_search import PHOTO, SKETCH, list_scores, write_fusion_file
from tests.support import views
from tests.support.deep_model import use_model_directory, write_random_model
from tests.support.indexed_drawings import create_drawing_page, encode_pdf
from tests.support.object_photos import OBJECT_BOX, render_screenshot, simulate_object_photo

pytestmark = pytest.mark.deep

MODEL_PATHS = {"open/gear.stl", "open/nut.stl", "open/lever.stl"}
QUERY_KINDS = ("sketch", "photo", "model", "sheet", "description", "indexed_part")


def search_by_kind(index, directory, kind):
    files, options = {
        "sketch": ([SKETCH], {}),
        "photo": ([PHOTO], {}),
        "model": ([directory / "vault/open/lever.stl"], {}),
        "sheet": ([directory / "vault/open/clevis.pdf"], {}),
        "description": ([], {"describe": "gear"}),
        "indexed_part": ([], {"like": "open/nut.stl"}),
    }[kind]
    return index.search(*files, **options)


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """A `vault`, its `store` of several shards, and the `open-store` of one shard, which lacks `secret/`."""
    directory = tmp_path_factory.mktemp("mixed")
    vault = directory / "vault"
    for path in (*MODEL_PATHS, "secret/flange.stl"):
        write_part(generate_part((vault / path).stem, 0), vault / path)
    (vault / "open/clevis.pdf").write_bytes(encode_pdf(create_drawing_page(generate_part("clevis", 0))))
    write_fusion_file(vault / "open/preview.f3d", render_screenshot("shaft"))
    write_fusion_file(vault / "open/blank.f3d", np.full((64, 64), 255, np.uint8))
    write_fusion_file(vault / "secret/gear.f3d", render_screenshot("gear"))
    shutil.copytree(vault / "open", directory / "open-vault/open")
    with (
        use_model_directory(write_random_model(tmp_path_factory.mktemp("model"))),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(scheduler, "_DEEP_SECONDS_PER_FILE", 0)  # the random network does not repay Ray's start
        partseek.index(vault, directory / "store", shard_parts=3)
        partseek.index(vault, directory / "store", encoder="deep")
        partseek.index(directory / "open-vault", directory / "open-store", encoder="deep")
        yield directory


@pytest.fixture(scope="module")
def open_index(directory):
    return partseek.open(directory / "open-store")


@pytest.fixture(scope="module")
def guest_index(directory):
    return views.open_index(directory / "store", "secret/")


@pytest.mark.parametrize("kind", QUERY_KINDS)
def test_scores_depend_on_neither_hidden_files_nor_shards(directory, open_index, guest_index, kind):
    expected_scores = list_scores(search_by_kind(open_index, directory, kind))

    assert list_scores(search_by_kind(guest_index, directory, kind)) == expected_scores


@pytest.mark.parametrize("kind", QUERY_KINDS)
def test_only_appearance_finds_previews_and_only_lines_find_drawings(directory, open_index, kind):
    other_path = "open/preview.f3d" if kind in ("photo", "description") else "open/clevis.pdf"

    assert {result.path for result in search_by_kind(open_index, directory, kind)} == {*MODEL_PATHS, other_path}


def test_photo_has_no_results_if_no_allowed_file_has_an_appearance(open_index):
    assert list(open_index.search(PHOTO, text="blank")) == []


def test_unliked_file_without_geometry_is_left_out_of_a_photo_search(open_index):
    expected_scores = [item for item in list_scores(open_index.search(PHOTO)) if item[0] in MODEL_PATHS]

    assert list_scores(open_index.search(PHOTO, unlike="open/preview.f3d")) == expected_scores


def test_crop_box_refers_to_the_image_after_its_exif_rotation(open_index):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise
    output = BytesIO()
    Image.fromarray(np.rot90(simulate_object_photo("gear"))).save(output, "PNG", exif=exif)

    results = open_index.search(("rotated.png", output.getvalue()), crop=[OBJECT_BOX])

    assert list_scores(results) == list_scores(open_index.search(PHOTO, crop=[OBJECT_BOX]))
