"""Access groups that come from the metadata export."""

import shutil

import pytest

import partseek
from partseek import snapshots
from tests.conftest import PDM_EXPORT
from tests.support.service import create_bearer_header, format_access_file, serve_in_process

MEMBER = "member"  # the token of a principal in the group "secret"
OUTSIDER = "outsider"
OPEN_PATHS = {"plate-30.stl", "plate-40.stl", "plate-80.stl", "left.stl", "right.stl", "large.stl"}
SECRET_PATHS = {"plate-43.stl", "left again.obj", "drive.3mf"}


@pytest.fixture(scope="module")
def access_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("groups") / "access.toml"
    path.write_text(format_access_file({MEMBER: ["Secret"], OUTSIDER: ["design"]}, {}))
    return path


@pytest.fixture(scope="module")
def service(pdm, access_path):
    with serve_in_process(pdm / "store", access=access_path) as service:
        yield service


@pytest.fixture
def model_file(pdm):
    return "left.stl", (pdm / "vault/left.stl").read_bytes()


@pytest.fixture
def store_copy(pdm, tmp_path):
    return shutil.copytree(pdm / "store", tmp_path / "store")


def send_get(service, token, route, **parameters):
    return service.http.get(f"/v1/{route}", params=parameters, headers=create_bearer_header(token))


def collect_paths(parts):
    return {path for part in parts for path in (part["path"], *part["copies"])}


def browse_paths(service, token, **parameters):
    return collect_paths(send_get(service, token, "parts", top=99, **parameters).json()["parts"])


def test_member_sees_open_and_restricted_files_but_not_a_file_without_a_row(service):
    assert browse_paths(service, MEMBER) == OPEN_PATHS | SECRET_PATHS


def test_outsider_browses_only_open_files(service):
    assert browse_paths(service, OUTSIDER) == OPEN_PATHS


def test_outsider_finds_only_open_files(service, model_file):
    assert collect_paths(service.search(model_file, token=OUTSIDER, top=99).json()["results"]) == OPEN_PATHS


def test_check_omits_restricted_files(service, model_file):
    response = service.http.post("/v1/check", files={"files": model_file}, headers=create_bearer_header(OUTSIDER))

    assert collect_paths(response.json()["duplicates"]) == {"left.stl", "right.stl", "large.stl"}


def test_duplicates_omit_restricted_files(service):
    (part,) = send_get(service, OUTSIDER, "parts", path="left.stl").json()["parts"]

    member_paths, outsider_paths = (
        collect_paths(send_get(service, token, f"parts/{part['part']}/duplicates").json()["duplicates"])
        for token in (MEMBER, OUTSIDER)
    )

    assert member_paths - outsider_paths == {"left again.obj", "drive.3mf"}


def test_facets_omit_values_of_restricted_files(service):
    assert "Unobtainium" in send_get(service, MEMBER, "fields").text
    assert "Unobtainium" not in send_get(service, OUTSIDER, "fields").text


def test_latest_ignores_a_restricted_revision(service):
    assert browse_paths(service, OUTSIDER, where="part_number=00123", latest=True) == {"plate-40.stl"}


def test_body_of_a_restricted_assembly_is_not_found_by_id(service):
    body = send_get(service, MEMBER, "parts", text="wheel").json()["parts"][0]

    response = send_get(service, OUTSIDER, f"parts/{body['part']}/thumbnail")

    assert response.status_code == 404
    assert "no indexed part" in response.json()["error"]


def test_rollback_keeps_a_later_restriction(pdm, store_copy, access_path, tmp_path):
    row = "right.stl;9;A;Brass;Released;;;"
    (tmp_path / "pdm.csv").write_text(PDM_EXPORT.replace(row, f"{row}secret"))
    partseek.index(pdm / "vault", store_copy, metadata=tmp_path / "pdm.csv")

    restored_number = snapshots.rollback(store_copy, 1)

    with serve_in_process(store_copy, access=access_path) as service:
        assert service.get_snapshot_number() == restored_number
        assert browse_paths(service, OUTSIDER) == OPEN_PATHS - {"right.stl"}
        assert "right.stl" in browse_paths(service, MEMBER)


def test_export_that_drops_the_groups_column_is_rejected(pdm, store_copy, tmp_path):
    (tmp_path / "pdm.csv").write_text("file,material\nleft.stl,brass")

    with pytest.raises(partseek.InputError, match="no column of access groups"):
        partseek.index(pdm / "vault", store_copy, metadata=tmp_path / "pdm.csv")
