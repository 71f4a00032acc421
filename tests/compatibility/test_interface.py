"""The interfaces of releases 0.1.0 and 0.2.0 may grow, but nothing in them may change or disappear."""

import json
from pathlib import Path

import pytest

from tests.compatibility.record_release import (
    describe_command_line,
    describe_http_api,
    describe_python_api,
    fetch_openapi,
)

RELEASES = {
    name: json.loads((Path(__file__).parent / name / "interface.json").read_text()) for name in ("format1", "format2")
}


def find_changes(released, current, location=""):
    """Yield the location of each value in `released` that is missing from `current` or differs there."""
    if isinstance(released, dict) and isinstance(current, dict):
        for key, value in released.items():
            if key in current:
                yield from find_changes(value, current[key], f"{location}/{key}")
            else:
                yield f"{location}/{key}"
    elif location.endswith(("/required", "/enum")) and isinstance(released, list):
        yield from (f"{location}/{item}" for item in released if item not in current)
    elif released != current:
        yield location


@pytest.mark.parametrize("release", RELEASES)
def test_released_command_line_options_are_unchanged(release):
    assert list(find_changes(RELEASES[release]["command_line"], describe_command_line())) == []


@pytest.mark.parametrize(("release", "name"), [(key, name) for key in RELEASES for name in RELEASES[key]["python"]])
def test_released_python_name_keeps_its_parameters_or_fields(release, name):
    released = RELEASES[release]["python"][name]

    assert [item for item in describe_python_api()[name] if item in released] == released


def test_released_openapi_schemas_are_unchanged(format1_directory):
    current = describe_http_api(fetch_openapi(format1_directory / "store"))

    assert [change for release in RELEASES.values() for change in find_changes(release["http"], current)] == []
