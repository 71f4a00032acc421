"""The Dockerfile and .dockerignore."""

import json
import re
import subprocess
import tomllib

import pytest

from tests.support.cli import invoke_cli


@pytest.fixture
def dockerfile(repository_root):
    """The text, with each instruction on one line."""
    return (repository_root / "Dockerfile").read_text().replace("\\\n", "")


@pytest.fixture
def copied_paths(dockerfile):
    return {path for line in re.findall(r"^COPY (?!--from)(.*) \S+$", dockerfile, re.M) for path in line.split()}


def test_copied_paths_exist(repository_root, copied_paths):
    assert [path for path in copied_paths if not (repository_root / path).exists()] == []


def test_every_package_of_the_wheel_is_copied(repository_root, copied_paths):
    project = tomllib.loads((repository_root / "pyproject.toml").read_text())

    assert set(project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]) <= copied_paths


def test_build_context_contains_exactly_the_copied_paths(repository_root, copied_paths):
    assert set(re.findall(r"^!(.*)", (repository_root / ".dockerignore").read_text(), re.M)) == copied_paths


def test_image_runs_as_a_user_other_than_root(dockerfile):
    assert re.findall(r"^USER (.*)", dockerfile, re.M) == ["1000"]


def test_final_stage_declares_the_home_directory_of_that_user(dockerfile):
    final_stage = dockerfile.rpartition("\nFROM ")[2]
    user_name = re.search(r"useradd --create-home --uid 1000 (\S+)", final_stage)[1]

    assert re.search(r"^ENV .*\bHOME=(\S+)", final_stage, re.M)[1] == f"/home/{user_name}"


def test_annoy_is_not_compiled_for_the_build_machine_only(dockerfile):
    assert "-march" not in re.search(r"ANNOY_COMPILER_ARGS=(\S+)", dockerfile)[1]


def test_no_extras_are_installed_by_default(dockerfile):
    assert 'ARG EXTRAS=""' in dockerfile.splitlines()


@pytest.mark.parametrize(("extras", "expected_options"), [("", []), ("heic deep", ["--extra=heic", "--extra=deep"])])
def test_both_installation_steps_receive_the_extras(dockerfile, extras, expected_options):
    commands = re.findall(r"^RUN (uv sync .*)", dockerfile, re.M)

    assert len(commands) == 2
    for command in commands:
        arguments = subprocess.check_output(["/bin/sh", "-c", f"echo {command}"], env={"EXTRAS": extras}, text=True)
        assert [argument for argument in arguments.split() if argument.startswith("--extra")] == expected_options


def test_default_command_succeeds(dockerfile):
    program, *arguments = json.loads(re.search(r"^CMD (.*)", dockerfile, re.M)[1])

    assert program == "partseek"
    invoke_cli(*arguments)
