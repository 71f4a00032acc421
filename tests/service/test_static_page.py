"""The routes of the web page that need no sign-in."""

import pytest

from tests.support.authentication import create_authentication_service
from tests.support.service import format_access_file


@pytest.fixture
def client(tmp_path):
    (tmp_path / "access.toml").write_text(format_access_file({"ada": []}, {}))
    return create_authentication_service(tmp_path / "access.toml").http


def test_formats_are_listed_by_kind_without_sign_in(client):
    formats = client.get("/page/formats.json").json()

    assert formats.keys() == {"model", "drawing", "unitless"}
    assert {".stl", ".step"} <= set(formats["model"]) - set(formats["drawing"])
    assert {".png", ".dxf"} <= set(formats["drawing"]) - set(formats["model"])
    assert ".stl" in formats["unitless"]
    assert ".step" not in formats["unitless"]


def test_formats_route_is_not_in_openapi_schema(client):
    assert "/page/formats.json" not in client.get("/openapi.json").json()["paths"]
