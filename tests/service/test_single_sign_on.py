"""OpenID Connect: the code flow, bearer tokens, provider outages, and the differences between providers."""

import json
import time
from base64 import urlsafe_b64encode

import pytest

from partseek_core.utils.errors import ServiceError
from partseek_query.service import entra, oidc
from partseek_query.service.authentication import SESSION_COOKIE
from partseek_query.service.policy import OidcSettings
from tests.support.authentication import create_authentication_service, list_logged_causes, request_principal
from tests.support.oidc_provider import (
    CLIENT_ID,
    CLIENT_SECRET,
    DISCONNECT,
    SUBJECT,
    TENANT_ID,
    generate_signing_key,
    run_mock_provider,
)
from tests.support.service import create_bearer_header, format_access_file, serve_in_process

MANY_GROUPS = [f"00000000-0000-0000-0000-{number:012}" for number in range(1000)]
OVERAGE_CLAIMS = {"_claim_names": {"groups": "src1"}, "oid": SUBJECT}
FAILED_LOCATION = "/?sign-in=failed"
OUTAGES = {
    "disconnect": DISCONNECT,
    "bad gateway": (502, "<html>Bad gateway</html>"),
    "HTML": (200, "<html>Maintenance</html>"),
    "JSON array": (200, []),
    "empty object": (200, {}),
}
each_outage = pytest.mark.parametrize("outage", OUTAGES.values(), ids=OUTAGES)


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setenv("PARTSEEK_OIDC_SECRET", CLIENT_SECRET)
    with run_mock_provider() as running_provider:
        yield running_provider


@pytest.fixture
def entra_provider(provider, monkeypatch):
    """`provider`, with its address in place of Entra ID's."""
    formats = (f"{provider.url}/sts/{{tenant_id}}/", f"{provider.url}/{{tenant_id}}/v2.0")
    monkeypatch.setattr(entra, "ISSUER_FORMATS", formats)
    return provider


@pytest.fixture
def access_file(provider, tmp_path):
    path = tmp_path / "access.toml"
    path.write_text(provider.format_settings())
    return path


@pytest.fixture
def gateway(access_file):
    return create_authentication_service(access_file)


@pytest.fixture
def browser(gateway):
    return gateway.http


def get_groups(client, token=None):
    return request_principal(client, token).json()["groups"]


def assert_sign_in_failed(response, browser):
    assert response.headers["location"] == FAILED_LOCATION
    assert request_principal(browser).status_code == 401


def test_code_flow_signs_in_with_name_and_groups(provider, browser):
    response = provider.sign_in(browser, email="bo@example.com", groups=["design"])

    assert response.headers["location"] == "/"
    assert browser.get("/auth/session").json() == {"caller": "bo@example.com", "tokens": False, "sso": True}
    assert get_groups(browser) == ["design"]


def test_callback_url_fails_in_another_browser(provider, gateway, browser):
    callback_url = provider.authorise(browser)
    other_browser = gateway.create_client()

    assert_sign_in_failed(other_browser.get(callback_url), other_browser)
    assert browser.get(callback_url).headers["location"] == "/"


def test_code_flow_finishes_on_another_gateway(provider, access_file, tmp_path, monkeypatch):
    monkeypatch.setenv("PARTSEEK_SESSION_SECRET", "a-secret-of-sufficient-length")
    first, second = (create_authentication_service(access_file, session_store=tmp_path / "sessions") for _ in range(2))
    callback_url = provider.authorise(first.http)

    second.http.cookies = first.http.cookies
    second.http.get(callback_url)

    assert request_principal(second.http).status_code == 200


@pytest.mark.parametrize(
    "claims",
    [{"nonce": "other"}, {"aud": "other"}, {"iss": "other"}, {"exp": 1}, {"key": generate_signing_key()}],
    ids=lambda claims: next(iter(claims)),
)
def test_invalid_id_token_fails_sign_in(provider, browser, claims):
    assert_sign_in_failed(provider.sign_in(browser, **claims), browser)


def test_token_response_without_id_token_fails_sign_in(provider, browser):
    provider.overrides["token"] = 200, {"token_type": "Bearer", "access_token": "x", "userinfo": {"sub": SUBJECT}}

    assert_sign_in_failed(provider.sign_in(browser), browser)


def test_sign_out_ends_single_sign_on_session(provider, browser):
    cookie = provider.sign_in(browser).cookies[SESSION_COOKIE]

    browser.delete("/auth/session")

    assert SESSION_COOKIE not in browser.cookies
    assert browser.get("/v1/principal", headers={"cookie": f"{SESSION_COOKIE}={cookie}"}).status_code == 401


def test_changing_issuer_ends_sessions(provider, browser, access_file):
    provider.sign_in(browser)

    access_file.write_text(provider.format_settings(issuer=f"{provider.url}/other"))

    assert request_principal(browser).status_code == 401


def test_metadata_grants_access_to_user_with_1000_groups(provider, access_file, pdm):
    with serve_in_process(pdm / "store", access=access_file) as service:
        response = provider.sign_in(service.http, groups=[*MANY_GROUPS[1:], "secret"])

        assert len(response.cookies[SESSION_COOKIE]) < 100
        assert service.http.get("/v1/parts", params={"path": "plate-43.stl"}).status_code == 200


@pytest.mark.parametrize(("group", "expected_status"), [("/secret", 200), ("/contractors/secret", 404)])
def test_keycloak_path_matches_metadata_only_as_whole_path(provider, access_file, pdm, group, expected_status):
    headers = create_bearer_header(provider.create_token(groups=[group]))
    with serve_in_process(pdm / "store", access=access_file) as service:
        response = service.http.get("/v1/parts", params={"path": "plate-43.stl"}, headers=headers)

    assert response.status_code == expected_status


def test_keycloak_path_matches_rules_with_or_without_leading_slash(provider, access_file, pdm):
    rules = {"left.stl": ["/staff/design"], "right.stl": ["staff/design"], "large.stl": ["design", "staff", "/staff"]}
    access_file.write_text(format_access_file({}, rules, provider.format_settings()))
    with serve_in_process(pdm / "store", access=access_file) as service:
        provider.sign_in(service.http, groups=["/staff/design"])

        parts = service.http.get("/v1/parts").json()["parts"]

    assert {part["path"] for part in parts} == {"left.stl", "right.stl"}


def test_bearer_token_gives_name_and_groups(provider, browser):
    token = provider.create_token(preferred_username="ada", groups=MANY_GROUPS)

    assert request_principal(browser, token).json() == {"name": "ada", "groups": MANY_GROUPS}


def test_single_string_is_one_group(provider, browser):
    assert get_groups(browser, provider.create_token(groups="design office")) == ["design office"]


@pytest.mark.parametrize("header", [{"nonce": "abc", "pi.atm": "1"}, {"x5c": ["A" * 2000]}], ids=["unknown", "long"])
def test_bearer_token_may_have_additional_header_parameters(provider, browser, header):
    assert request_principal(browser, provider.create_token(header=header)).status_code == 200


def test_id_token_may_have_unknown_header_parameters(provider, browser):
    assert provider.sign_in(browser, header={"pi.atm": "1"}).headers["location"] == "/"


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"aud": "another-application"}, "Invalid claim: 'aud'"),
        ({"aud": f"api://{CLIENT_ID}"}, "Invalid claim: 'aud'"),
        ({"iss": "another-issuer"}, "Invalid claim: 'iss'"),
        ({"exp": 1}, "expired"),
        ({"exp": None}, "Missing claim: 'exp'"),
        ({"sub": None}, "Missing claim: 'sub'"),
        ({"nbf": int(time.time()) + 86400}, "not yet valid"),
        ({"key": generate_signing_key()}, "invalid_key_id"),
    ],
)
def test_rejected_bearer_token_logs_reason_without_token(provider, browser, caplog, claims, reason):
    token = provider.create_token(**claims)

    assert request_principal(browser, token).status_code == 401

    (cause,) = list_logged_causes(caplog, "token rejected")
    assert reason in cause
    assert not any(segment in cause for segment in token.split("."))


def test_rejected_api_token_logs_reason_without_token(browser, caplog):
    assert request_principal(browser, "ps_unknown").status_code == 401
    assert list_logged_causes(caplog, "token rejected") == ["the access file has no such API token"]


def test_bearer_token_with_signature_of_another_token_is_rejected(provider, browser):
    signed_content = provider.create_token(groups=["design"]).rpartition(".")[0]
    other_signature = provider.create_token().rpartition(".")[2]

    assert request_principal(browser, f"{signed_content}.{other_signature}").status_code == 401


@pytest.mark.parametrize(
    "header",
    [{"alg": "none"}, {"alg": "HS256"}, {"alg": "RS256"}, {"alg": []}, {"alg": "ES256", "crit": 1}, {}, ["alg"], 1],
    ids=str,
)
def test_unsigned_bearer_token_is_rejected(provider, browser, header):
    encoded_header = urlsafe_b64encode(json.dumps(header).encode()).decode().rstrip("=")
    payload = provider.create_token().split(".")[1]

    assert request_principal(browser, f"{encoded_header}.{payload}.").status_code == 401


@pytest.mark.parametrize("token", ["a.b.c", ".."])
def test_malformed_bearer_token_is_rejected(browser, token):
    assert request_principal(browser, token).status_code == 401


def test_rotated_signing_key_is_fetched(provider, browser, monkeypatch):
    request_principal(browser, provider.create_token())
    monkeypatch.setattr(oidc, "KEY_RETRY_SECONDS", 0)

    provider.key = generate_signing_key()

    assert request_principal(browser, provider.create_token()).status_code == 200


def test_unknown_key_ids_do_not_cause_repeated_key_fetches(provider, browser):
    for _ in range(3):
        request_principal(browser, provider.create_token(key=generate_signing_key()))

    assert provider.requests.count("keys") == 1


@each_outage
def test_discovery_outage_fails_sign_in_and_gives_503_for_a_token(provider, browser, outage):
    provider.overrides["openid-configuration"] = outage

    assert browser.get("/auth/login").headers["location"] == FAILED_LOCATION
    assert request_principal(browser, provider.create_token()).status_code == 503


def test_service_recovers_from_incomplete_discovery_document(provider, browser):
    provider.overrides["openid-configuration"] = 200, {"issuer": provider.issuer}
    assert browser.get("/auth/login").headers["location"] == FAILED_LOCATION

    provider.overrides.clear()

    assert provider.sign_in(browser).headers["location"] == "/"


@each_outage
def test_key_outage_gives_503_for_bearer_token(provider, browser, outage):
    provider.overrides["keys"] = outage

    assert request_principal(browser, provider.create_token()).status_code == 503


def test_key_outage_affects_only_unknown_keys(provider, browser, monkeypatch):
    request_principal(browser, provider.create_token())
    monkeypatch.setattr(oidc, "KEY_MAX_AGE_SECONDS", 0)

    provider.overrides["keys"] = DISCONNECT

    assert request_principal(browser, provider.create_token()).status_code == 200
    assert request_principal(browser, provider.create_token(key=generate_signing_key())).status_code == 503


@each_outage
@pytest.mark.parametrize("endpoint", ["token", "keys"])
def test_outage_during_callback_fails_sign_in(provider, browser, caplog, endpoint, outage):
    provider.overrides[endpoint] = outage

    assert_sign_in_failed(provider.sign_in(browser), browser)
    assert len(list_logged_causes(caplog, "sign-on failed")) == 1


def test_groups_come_from_userinfo_when_id_token_has_none(provider, browser):
    provider.userinfo["groups"] = MANY_GROUPS

    provider.sign_in(browser)

    assert get_groups(browser) == MANY_GROUPS


def test_userinfo_is_not_requested_when_id_token_has_groups(provider, browser):
    provider.sign_in(browser, groups=["design"])

    assert "userinfo" not in provider.requests


def test_provider_without_userinfo_signs_in_without_groups(provider, browser):
    document = provider.create_discovery_document()
    del document["userinfo_endpoint"]
    provider.overrides["openid-configuration"] = 200, document

    provider.sign_in(browser)

    assert get_groups(browser) == []


def test_userinfo_of_another_subject_is_rejected(provider, browser, caplog):
    provider.userinfo = {"sub": "another-user", "groups": ["design"]}

    assert_sign_in_failed(provider.sign_in(browser), browser)
    assert any("sub does not match" in str(getattr(record, "fields", "")) for record in caplog.records)


@each_outage
@pytest.mark.parametrize(("endpoint", "claims"), [("userinfo", {}), ("transitiveMemberOf", OVERAGE_CLAIMS)])
def test_group_lookup_outage_rejects_sign_in_and_logs_the_reason(provider, browser, endpoint, claims, outage, caplog):
    provider.overrides[endpoint] = outage

    response = provider.sign_in(browser, **claims)

    assert_sign_in_failed(response, browser)
    assert any("cannot fetch the user's groups" in str(getattr(record, "fields", "")) for record in caplog.records)


@pytest.mark.parametrize("claims", [OVERAGE_CLAIMS, {"hasgroups": True}], ids=["_claim_names", "hasgroups"])
def test_overage_at_sign_in_fetches_every_graph_page(provider, browser, claims):
    provider.graph_groups = MANY_GROUPS

    provider.sign_in(browser, **claims)

    assert get_groups(browser) == MANY_GROUPS


def test_overage_in_bearer_token_fetches_groups_once(provider, browser):
    provider.graph_groups = ["design"]
    token = provider.create_token(**OVERAGE_CLAIMS)

    assert [get_groups(browser, token) for _ in range(2)] == [["design"], ["design"]]
    assert provider.requests.count("transitiveMemberOf") == 1


def test_cached_graph_groups_expire(provider, browser, monkeypatch):
    provider.graph_groups = ["design"]
    token = provider.create_token(**OVERAGE_CLAIMS)
    get_groups(browser, token)

    provider.graph_groups = []
    monkeypatch.setattr(oidc, "GROUP_CACHE_SECONDS", 0)

    assert get_groups(browser, token) == []


def test_missing_graph_permission_is_named(provider, browser):
    provider.overrides["transitiveMemberOf"] = 403, {"error": {"code": "Authorization_RequestDenied"}}

    response = request_principal(browser, provider.create_token(**OVERAGE_CLAIMS))

    assert response.status_code == 503
    assert "User.Read.All" in response.json()["error"]


def test_overage_is_ignored_when_another_claim_holds_groups(provider, browser, access_file):
    access_file.write_text(provider.format_settings(groups_claim="roles"))

    assert get_groups(browser, provider.create_token(roles=["reader"], hasgroups=True, **OVERAGE_CLAIMS)) == ["reader"]


def test_url_in_token_is_never_requested(provider, browser):
    sources = {"src1": {"endpoint": f"{provider.url}/from-token"}}

    provider.sign_in(browser, _claim_sources=sources, **OVERAGE_CLAIMS)

    assert "transitiveMemberOf" in provider.requests
    assert "from-token" not in provider.requests


def test_next_page_link_outside_graph_is_not_followed(provider, browser):
    provider.overrides["transitiveMemberOf"] = 200, {"value": [], "@odata.nextLink": f"{provider.graph_url}-other"}

    assert_sign_in_failed(provider.sign_in(browser, **OVERAGE_CLAIMS), browser)
    assert "graph-other" not in provider.requests


def test_graph_url_has_default_for_entra_issuer():
    settings = OidcSettings(issuer=f"https://login.microsoftonline.com/{TENANT_ID}/v2.0", client_id=CLIENT_ID)

    assert entra.get_graph_url(settings) == "https://graph.microsoft.com"


def test_graph_url_has_no_default_for_other_issuer():
    settings = OidcSettings(issuer=f"https://login.example.com/{TENANT_ID}/v2.0", client_id=CLIENT_ID)

    with pytest.raises(ServiceError, match="set graph_url"):
        entra.get_graph_url(settings)


def test_both_entra_issuers_identify_same_tenant():
    issuers = [f"https://sts.windows.net/{TENANT_ID}/", f"https://login.microsoftonline.com/{TENANT_ID}/v2.0"]

    assert [entra.list_tenant_issuers(issuer) for issuer in issuers] == [issuers, issuers]


def test_entra_version_1_token_is_accepted(entra_provider, browser):
    issuer = f"{entra_provider.url}/sts/{TENANT_ID}/"
    token = entra_provider.create_token(iss=issuer, aud=f"api://{CLIENT_ID}", upn="ada@example.com")

    assert request_principal(browser, token).json()["name"] == "ada@example.com"


def test_entra_token_of_another_tenant_is_rejected(entra_provider, browser):
    issuer = f"{entra_provider.url}/sts/{TENANT_ID.replace('1', '9')}/"

    assert request_principal(browser, entra_provider.create_token(iss=issuer)).status_code == 401


def test_configured_audience_replaces_entra_defaults(entra_provider, browser, access_file):
    access_file.write_text(entra_provider.format_settings(audience="api://parts"))
    audiences = ["api://parts", CLIENT_ID, f"api://{CLIENT_ID}"]

    responses = [request_principal(browser, entra_provider.create_token(aud=audience)) for audience in audiences]

    assert [response.status_code for response in responses] == [200, 401, 401]


def test_entra_user_without_groups_signs_in_without_userinfo(entra_provider, browser):
    entra_provider.sign_in(browser)

    assert get_groups(browser) == []
    assert "userinfo" not in entra_provider.requests
