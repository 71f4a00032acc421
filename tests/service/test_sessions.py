"""Browser sessions: signing in and out, and the session store."""

import shutil
import stat
import threading
import time
from types import SimpleNamespace

import pytest
from fsspec.implementations.local import LocalFileSystem

import partseek
from partseek_query.service import sessions
from partseek_query.service.authentication import SESSION_COOKIE
from partseek_query.service.policy import hash_token
from tests.support.authentication import create_authentication_service
from tests.support.service import format_access_file

TOKENS = {"ada-token": ["design"], "bo-token": []}


@pytest.fixture
def access_file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("PARTSEEK_SESSION_SECRET", "a-secret-of-sufficient-length")
    path = tmp_path / "access.toml"
    path.write_text(format_access_file(TOKENS, {}))
    return path


@pytest.fixture
def session_directory(tmp_path):
    """The default session store."""
    return tmp_path / "state/partseek/sessions"


@pytest.fixture
def gateway(access_file):
    return create_authentication_service(access_file)


@pytest.fixture(params=["memory", "directory"])
def any_gateway(request, access_file, monkeypatch):
    if request.param == "memory":
        monkeypatch.delenv("PARTSEEK_SESSION_SECRET")
    return create_authentication_service(access_file)


def send_request(gateway, method, path, cookie, **options):
    return gateway.create_client().request(method, path, headers={"cookie": f"{SESSION_COOKIE}={cookie}"}, **options)


def post_token(gateway, token="ada-token", cookie=""):
    return send_request(gateway, "POST", "/auth/session", cookie, json={"token": token})


def sign_in(gateway, token="ada-token", cookie=""):
    """Return the cookie of a new session."""
    return post_token(gateway, token, cookie).cookies[SESSION_COOKIE]


def sign_out(gateway, cookie):
    return send_request(gateway, "DELETE", "/auth/session", cookie)


def get_status_code(gateway, cookie):
    return send_request(gateway, "GET", "/v1/principal", cookie).status_code


def advance_clock(monkeypatch, seconds):
    monkeypatch.setattr(sessions, "time", SimpleNamespace(time=lambda: time.time() + seconds))


def test_cookie_authenticates_principal_of_token(any_gateway):
    response = send_request(any_gateway, "GET", "/v1/principal", sign_in(any_gateway))

    assert response.json() == {"name": "ada-token", "groups": ["design"]}


def test_unknown_token_creates_no_session(gateway, session_directory):
    assert post_token(gateway, "unknown").status_code == 401
    assert list(session_directory.iterdir()) == []


def test_sign_out_invalidates_copy_of_cookie(any_gateway):
    cookie = sign_in(any_gateway)

    assert sign_out(any_gateway, cookie).status_code == 204
    assert get_status_code(any_gateway, cookie) == 401


def test_sign_out_keeps_other_sessions_of_same_principal(gateway):
    first_cookie = sign_in(gateway)
    second_cookie = sign_in(gateway)

    sign_out(gateway, first_cookie)

    assert get_status_code(gateway, second_cookie) == 200


def test_repeated_sign_out_succeeds(any_gateway):
    cookie = sign_in(any_gateway)

    assert [sign_out(any_gateway, cookie).status_code for _ in range(2)] == [204, 204]


def test_signing_in_again_ends_previous_session(any_gateway):
    previous_cookie = sign_in(any_gateway)

    new_cookie = sign_in(any_gateway, "bo-token", previous_cookie)

    assert get_status_code(any_gateway, previous_cookie) == 401
    assert get_status_code(any_gateway, new_cookie) == 200


def test_revoking_token_ends_its_sessions(gateway, access_file):
    cookie = sign_in(gateway)

    access_file.write_text(format_access_file({"bo-token": []}, {}))

    assert get_status_code(gateway, cookie) == 401


def test_session_survives_restart_with_secret(gateway, access_file):
    cookie = sign_in(gateway)

    assert get_status_code(create_authentication_service(access_file), cookie) == 200


def test_sign_out_survives_restart(gateway, access_file):
    cookie = sign_in(gateway)
    sign_out(gateway, cookie)

    assert get_status_code(create_authentication_service(access_file), cookie) == 401


def test_sessions_stay_in_memory_without_secret(access_file, session_directory, monkeypatch):
    monkeypatch.delenv("PARTSEEK_SESSION_SECRET")

    cookie = sign_in(create_authentication_service(access_file))

    assert get_status_code(create_authentication_service(access_file), cookie) == 401
    assert not session_directory.exists()


def test_changing_secret_ends_sessions(gateway, access_file, monkeypatch):
    cookie = sign_in(gateway)

    monkeypatch.setenv("PARTSEEK_SESSION_SECRET", "another-secret-of-sufficient-length")

    assert get_status_code(create_authentication_service(access_file), cookie) == 401


def test_sign_in_and_sign_out_apply_to_every_gateway(access_file, store_url, monkeypatch):
    monkeypatch.setattr(sessions, "STORE_TIMEOUT_SECONDS", 120)  # A new SeaweedFS server delays its first write.
    first, second = (create_authentication_service(access_file, session_store=store_url) for _ in range(2))
    cookie = sign_in(first)
    assert [get_status_code(gateway, cookie) for gateway in (first, second)] == [200, 200]

    sign_out(second, cookie)

    assert [get_status_code(gateway, cookie) for gateway in (first, second)] == [401, 401]


def test_session_expires(gateway, monkeypatch):
    cookie = sign_in(gateway)

    advance_clock(monkeypatch, sessions.SESSION_SECONDS)

    assert get_status_code(gateway, cookie) == 401


def test_editing_expiry_in_cookie_and_record_name_does_not_extend_session(gateway, session_directory):
    expiry, _, remainder = sign_in(gateway).partition("-")
    (record,) = session_directory.iterdir()

    record.rename(record.with_name(record.name.replace(expiry, "9999999999")))

    assert get_status_code(gateway, f"9999999999-{remainder}") == 401


@pytest.mark.parametrize("cookie", ["", "null", "../access.toml", f"9999999999-{'0' * 16}-{'0' * 64}"])
def test_unknown_cookie_gives_401(gateway, cookie):
    assert get_status_code(gateway, cookie) == 401


def test_sign_in_prunes_expired_records_and_keeps_other_files(gateway, session_directory, monkeypatch):
    sign_in(gateway)
    (expired_record,) = session_directory.iterdir()
    (session_directory / "notes.txt").touch()
    advance_clock(monkeypatch, sessions.SESSION_SECONDS)

    sign_in(gateway)

    assert not expired_record.exists()
    assert sorted(path.suffix for path in session_directory.iterdir()) == [".session", ".txt"]


def test_full_store_evicts_oldest_session_of_principal_with_most(any_gateway, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_SESSION_COUNT", 3)
    cookies = []
    for index, token in enumerate(["bo-token", "ada-token", "ada-token", "ada-token", "ada-token"]):
        advance_clock(monkeypatch, index)
        cookies.append(sign_in(any_gateway, token))

    assert [get_status_code(any_gateway, cookie) for cookie in cookies] == [200, 401, 401, 200, 200]


def test_default_session_directory_is_private(gateway, session_directory):
    assert stat.S_IMODE(session_directory.stat().st_mode) == 0o700


def test_record_reveals_neither_cookie_nor_principal(gateway, session_directory):
    cookie = sign_in(gateway)

    (record,) = session_directory.iterdir()

    for private_value in (cookie.rpartition("-")[2], "ada-token", hash_token("ada-token")):
        assert private_value not in record.name + record.read_text()


def test_record_copied_from_another_session_is_rejected(gateway, session_directory):
    sign_in(gateway)
    (ada_record,) = session_directory.iterdir()
    bo_cookie = sign_in(gateway, "bo-token")
    (bo_record,) = set(session_directory.iterdir()) - {ada_record}

    shutil.copy(ada_record, bo_record)

    assert get_status_code(gateway, bo_cookie) == 401


def test_unavailable_store_gives_503(gateway, session_directory):
    cookie = sign_in(gateway)

    session_directory.rename(session_directory.with_name("unmounted"))

    assert get_status_code(gateway, cookie) == 503
    assert sign_out(gateway, cookie).status_code == 503
    assert post_token(gateway).status_code == 503


def test_bearer_token_works_while_store_is_unavailable(gateway, session_directory):
    session_directory.rmdir()

    assert gateway.http.get("/v1/principal", headers={"authorization": "Bearer ada-token"}).status_code == 200


def test_unresponsive_store_gives_503(gateway, monkeypatch):
    cookie = sign_in(gateway)
    test_finished = threading.Event()
    monkeypatch.setattr(sessions, "STORE_TIMEOUT_SECONDS", 0.01)
    monkeypatch.setattr(LocalFileSystem, "cat_file", lambda *_: test_finished.wait())

    try:
        assert get_status_code(gateway, cookie) == 503
    finally:
        test_finished.set()


def test_cookie_is_hidden_from_scripts_and_cross_site_posts(gateway):
    attributes = post_token(gateway).headers["set-cookie"].lower().split("; ")

    assert {"httponly", "samesite=lax"} <= set(attributes)


def test_cookie_is_secure_behind_https_proxy(access_file):
    access_file.write_text(format_access_file(TOKENS, {}, 'public_url = "https://localhost"'))

    response = post_token(create_authentication_service(access_file))

    assert "secure" in response.headers["set-cookie"].lower().split("; ")


@pytest.mark.parametrize("path", ["/auth/session", "/v1/principal"])
def test_per_user_response_is_not_stored_by_browsers(gateway, path):
    assert send_request(gateway, "GET", path, sign_in(gateway)).headers["cache-control"] == "no-store"


def test_session_store_option_requires_secret(access_file, tmp_path, monkeypatch):
    monkeypatch.delenv("PARTSEEK_SESSION_SECRET")

    with pytest.raises(partseek.InputError, match="--session-store needs PARTSEEK_SESSION_SECRET"):
        create_authentication_service(access_file, session_store=str(tmp_path / "sessions"))


def test_short_secret_is_rejected(access_file, monkeypatch):
    monkeypatch.setenv("PARTSEEK_SESSION_SECRET", "short")

    with pytest.raises(partseek.InputError, match="at least 16 characters"):
        create_authentication_service(access_file)


def test_uncreatable_session_directory_is_reported_at_start(access_file):
    with pytest.raises(partseek.InputError, match="set --session-store to a writable directory"):
        create_authentication_service(access_file, session_store=str(access_file / "sessions"))
