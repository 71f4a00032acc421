"""`partseek compare`, and the similar and unverified parts of `partseek check`."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import partseek
from partseek.datasets.vault import write_part
from tests.support.cli import invoke_cli
from tests.support.similar_parts import apply_random_pose, create_bracket

DEVIATION = r"largest deviation 0\.(5|49\d) mm"


@pytest.fixture
def models(tmp_path):
    return write_part(create_bracket(), tmp_path / "old.stl"), write_part(
        apply_random_pose(create_bracket(hole=4.5)), tmp_path / "new.stl"
    )


@pytest.fixture
def format1_directory(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "compatibility/format1/store.tar.xz", tmp_path)
    return tmp_path


def test_compare_prints_the_differences(models):
    assert re.fullmatch(f"different, {DEVIATION}\n  hole Ø8 → Ø9\n", invoke_cli("compare", *models).stdout)


def test_compare_applies_the_tolerance(models):
    (response,) = invoke_cli("compare", *models, "--tolerance-mm", 0.6, "--json").parse_json_lines()

    assert (response["relation"], response["differences"]) == ("same", [])


def test_picture_shows_the_changed_faces_in_red(models, tmp_path):
    invoke_cli("compare", *models, "--picture", tmp_path / "picture.png")

    red, green, _ = np.asarray(Image.open(tmp_path / "picture.png"), int)[:900].T
    assert (red > green + 100).any()


def test_compare_takes_indexed_paths_with_a_store(pdm):
    (response,) = invoke_cli("compare", "left.stl", "right.stl", "--store", pdm / "store", "--json").parse_json_lines()

    assert response["relation"] == "mirror"


def test_check_lists_similar_parts_and_exits_with_0(models, tmp_path):
    (tmp_path / "vault").mkdir()
    shutil.copy(models[0], tmp_path / "vault")
    partseek.index(tmp_path / "vault", tmp_path / "store")

    result = invoke_cli("check", models[1], "--store", tmp_path / "store")

    assert re.fullmatch(f"similar old.stl, {DEVIATION}\n +hole Ø8 → Ø9\n", result.stdout)


def test_match_in_a_format1_store_is_unverified_and_exits_with_3(format1_directory):
    result = invoke_cli(
        "check", format1_directory / "query.stl", "--store", format1_directory / "store", "--json", check=False
    )

    (response,) = result.parse_json_lines()
    assert result.exit_code == 3
    assert {match["verified"] for match in response["duplicates"]} == {False}
