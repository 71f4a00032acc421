"""`partseek demo`."""

import pytest
from PIL import Image

from tests.support.cli import invoke_cli


@pytest.fixture(scope="module")
def demo_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def demo_output(demo_directory):
    return invoke_cli("demo", "--parts", 50, "--folder", demo_directory).stdout


def test_demo_ranks_the_sketched_family_first(demo_output):
    first_row = next(line for line in demo_output.splitlines() if line.strip().startswith("1 "))

    assert "pillow-block/" in first_row


def test_demo_writes_an_image_of_the_results(demo_output, demo_directory):
    assert Image.open(demo_directory / "results.png").width > 1000


def test_demo_rejects_a_default_directory_that_contains_other_files(tmp_path):
    (tmp_path / "partseek-demo").mkdir()
    (tmp_path / "partseek-demo/notes.txt").touch()

    result = invoke_cli("demo", check=False)

    assert result.exit_code == 1
    assert "partseek-demo contains other files" in result.stderr
