"""The routes and names that the web page relies on: meshes, and the names of bodies."""

import numpy as np
import pytest

from partseek_query.search import meshes
from tests.support.service import create_bearer_header, format_access_file, serve_in_process


@pytest.fixture(scope="module")
def http(pdm, tmp_path_factory):
    """A client in the group "secret". The token "outsider" is not in it."""
    access_path = tmp_path_factory.mktemp("meshes") / "access.toml"
    access_path.write_text(format_access_file({"member": ["secret"], "outsider": []}, {}))
    with serve_in_process(pdm / "store", access=access_path) as service:
        service.http.headers.update(create_bearer_header("member"))
        yield service.http


def measure_extents(mesh):
    return np.ptp(np.reshape(mesh["vertices"], (-1, 3)), axis=0)


def test_mesh_of_a_part_is_in_millimetres(http):
    mesh = http.post("/v1/mesh", data={"part": "plate-40.stl"}).json()

    assert measure_extents(mesh) == pytest.approx([40, 20, 5])


def test_mesh_has_the_face_ids_of_the_face_list(http):
    part_id = http.get("/v1/parts", params={"path": "plate-40.stl"}).json()["parts"][0]["part"]
    largest_face = max(http.get(f"/v1/parts/{part_id}/faces").json()["faces"], key=lambda face: face["area"])

    mesh = http.post("/v1/mesh", data={"part": "plate-40.stl"}).json()

    triangles = np.reshape(mesh["triangles"], (-1, 3))[np.equal(mesh["triangle_faces"], largest_face["id"])]
    assert np.reshape(mesh["vertices"], (-1, 3))[triangles, 2] == pytest.approx(largest_face["centre"][2])


def test_mesh_of_an_upload_is_scaled_by_its_unit(http, pdm):
    upload = "a.stl", (pdm / "vault/plate-40.stl").read_bytes()

    mesh = http.post("/v1/mesh", files={"file": upload}, data={"unit": "cm"}).json()

    assert mesh["size"] == pytest.approx([400, 200, 50])


def test_mesh_over_the_triangle_limit_has_no_face_ids(http, monkeypatch):
    monkeypatch.setattr(meshes, "MAX_DISPLAY_TRIANGLES", 10)

    mesh = http.post("/v1/mesh", data={"part": "plate-40.stl"}).json()

    assert mesh["triangle_faces"] is None
    assert measure_extents(mesh) == pytest.approx([40, 20, 5], abs=0.1)


def test_mesh_needs_a_file_or_a_part(http):
    assert http.post("/v1/mesh", data={"unit": "mm"}).json() == {"error": "give either file or part"}


@pytest.mark.parametrize("name", ["drive.3mf#wheel", "drive.3mf#wheel#0123abcd"])
def test_body_is_found_by_path_and_name_even_with_an_outdated_id(http, name):
    [part] = http.get("/v1/parts", params={"path": name}).json()["parts"]

    assert (part["path"], part["body"]) == ("drive.3mf", "wheel")


@pytest.mark.parametrize("name", ["plate-43.stl", "drive.3mf#wheel"])
def test_mesh_of_a_hidden_part_is_not_found(http, name):
    response = http.post("/v1/mesh", data={"part": name}, headers=create_bearer_header("outsider"))

    assert response.status_code == 404
