"""An error is one line on standard error, with exit code 1 and no side effects."""

from pathlib import Path

import pytest
from PIL import Image

from tests.support.cli import invoke_cli
from tests.support.helpers import run_cli


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["search", "blank.png", "--store", "{store}"], "blank.png: the sketch is blank"),
        (["search", "blank.png", "--store", "."], "not a partseek store"),
        (["index", "missing", "--store", "new-store"], "missing: it does not exist"),
        (["index", ".", "--store", "new-store", "--anchors", "0"], "anchors: Input should be greater"),
        (["submit", ".", "--store", "new-store", "--anchors", "0"], "anchors: Input should be greater"),
    ],
)
def test_error_is_one_line_and_creates_no_store(store, arguments, expected_message):
    Image.new("L", (99, 99), "white").save("blank.png")

    result = invoke_cli(*(argument.format(store=store) for argument in arguments), check=False)

    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert expected_message in line
    assert not Path("new-store").exists()


def test_process_prints_only_the_error_and_exits_with_1():
    result = run_cli("search", "sketch.png", check=False)

    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "partseek: nothing to search; give --store or --server\n"
