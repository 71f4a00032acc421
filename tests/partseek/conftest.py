import pytest

import partseek
from tests.support.cli import invoke_cli
from tests.support.helpers import create_sketch_file


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    """Commands read ./partseek.toml, so each test runs in its own empty directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def gear_sketch(tmp_path):
    filename, content = create_sketch_file("gear")
    (tmp_path / filename).write_bytes(content)
    return tmp_path / filename


@pytest.fixture
def parse_index_command(monkeypatch):
    """A function that runs the command line and returns the arguments that it passes to `partseek.index`."""

    class IndexCalledError(Exception):
        pass

    def raise_arguments(vaults, store, *, progress, **settings):
        raise IndexCalledError({"vaults": vaults, "store": store, **settings})

    def parse_arguments(*arguments):
        with pytest.raises(IndexCalledError) as call:
            invoke_cli(*arguments)
        return call.value.args[0]

    monkeypatch.setattr(partseek, "index", raise_arguments)
    return parse_arguments
