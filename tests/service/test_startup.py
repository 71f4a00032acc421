"""Starting the service: rejected settings, and a real process with TLS and an audit log."""

import json
import os
import shutil
import ssl
import subprocess

import pytest

import partseek
from partseek_core.storage.repository import SnapshotRepository
from partseek_query.service.policy import PolicyFile
from partseek_query.service.server import ServiceSettings, create_service_app
from tests.support.helpers import create_sketch_file, require_tool, run_cli
from tests.support.service import Service, create_bearer_header, format_access_file

PRINCIPAL_NAME = "PDM système"


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("tls")


@pytest.fixture(scope="module")
def token(directory):
    return run_cli("token", PRINCIPAL_NAME, "--access", directory / "access.toml").stdout.strip()


@pytest.fixture(scope="module")
def tls_service(store, directory, token):
    require_tool(shutil.which("openssl"), "openssl")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 "
        "-keyout key.pem -out certificate.pem"
    )
    subprocess.run(command.split(), cwd=directory, check=True, capture_output=True)
    filenames = {
        "access": "access.toml",
        "certificate": "certificate.pem",
        "key": "key.pem",
        "audit-log": "audit.jsonl",
        "session-store": "sessions",
    }
    options = [f"--{option}={directory / filename}" for option, filename in filenames.items()]
    environment = os.environ | {"PARTSEEK_SESSION_SECRET": "a-secret-of-sufficient-length"}
    with Service(store, *options, environment=environment) as service:
        yield service.wait_until_ready(verify=ssl.create_default_context(cafile=directory / "certificate.pem"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"host": "0.0.0.0"}, "give --access"),
        ({"partition": "0/2"}, "PARTSEEK_GATEWAY_TOKEN"),
        ({"partition": "0/2", "access": "access.toml"}, "--partition cannot be combined"),
        ({"key": "key.pem"}, "--key needs --certificate"),
    ],
)
def test_unsafe_or_inconsistent_settings_are_rejected(tmp_path, settings, message):
    with pytest.raises(partseek.InputError, match=message):
        create_service_app(SnapshotRepository(tmp_path), ServiceSettings(**settings), is_loopback=False)


def test_command_rejects_network_address_without_access_file(tmp_path):
    assert "give --access" in run_cli("serve", "--store", tmp_path, "--host", "0.0.0.0", check=False).stderr


def test_access_file_without_tokens_or_provider_is_rejected(tmp_path):
    (tmp_path / "access.toml").write_text(format_access_file({}, {"*": ["design"]}))

    with pytest.raises(partseek.InputError, match="no way to sign in"):
        PolicyFile(tmp_path / "access.toml")


@pytest.mark.parametrize("pattern", ["", " "])
def test_access_file_with_invalid_pattern_is_rejected(tmp_path, pattern):
    (tmp_path / "access.toml").write_text(format_access_file({"ada": []}, {pattern: ["design"]}))

    with pytest.raises(partseek.InputError, match=r"access\.toml.*pattern"):
        PolicyFile(tmp_path / "access.toml")


def test_access_file_does_not_contain_new_token(directory, token):
    assert token not in (directory / "access.toml").read_text()


def test_new_token_works_over_tls(tls_service, token):
    assert tls_service.url.startswith("https://")
    assert tls_service.search(create_sketch_file("nut"), token=token).status_code == 200


def test_sign_in_over_tls_sets_secure_cookie_and_writes_to_session_store(tls_service, directory, token):
    response = tls_service.http.post("/auth/session", json={"token": token})

    assert "secure" in response.headers["set-cookie"].lower().split("; ")
    assert len(list((directory / "sessions").iterdir())) == 1


def test_authorization_header_has_room_for_1000_groups(tls_service):
    response = tls_service.http.get("/v1/snapshot", headers=create_bearer_header("x" * 128_000))

    assert response.status_code == 401


def test_audit_log_file_records_principal_and_paths(tls_service, directory, token, index):
    part_id = index.part("gear/gear-003.stl").part

    tls_service.http.get(f"/v1/parts/{part_id}/thumbnail", headers=create_bearer_header(token))

    entry = json.loads((directory / "audit.jsonl").read_text().splitlines()[-1])
    assert (entry["event"], entry["caller"], entry["paths"]) == ("thumbnail", PRINCIPAL_NAME, ["gear/gear-003.stl"])
