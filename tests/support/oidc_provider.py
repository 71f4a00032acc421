"""A mock OpenID Connect provider and Microsoft Graph, served on loopback from a thread."""

import json
import secrets
import threading
import time
from base64 import b64encode, urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jws
from joserfc.jwk import ECKey, KeySet

CLIENT_ID = "partseek"
CLIENT_SECRET = "client-secret"
TENANT_ID = "11111111-2222-3333-4444-555555555555"
SUBJECT = "user-1"
GRAPH_PAGE_SIZE = 100
DISCONNECT = object()  # as an override: close the connection without a response

_CLIENT_AUTHORIZATION = f"Basic {b64encode(f'{CLIENT_ID}:{CLIENT_SECRET}'.encode()).decode()}"


def generate_signing_key():
    return ECKey.generate_key("P-256", auto_kid=True)


class MockProvider:
    """The state of the provider at `url`, which tests change directly.

    `userinfo` holds the UserInfo claims, and `graph_groups` the group IDs in Graph. `overrides` maps an endpoint,
    the last segment of its path, to DISCONNECT or to a (status, body) pair. `requests` lists the endpoints called.
    """

    def __init__(self, url):
        self.url = url
        self.issuer = f"{url}/{TENANT_ID}/v2.0"
        self.graph_url = f"{url}/graph"
        self.key = generate_signing_key()
        self.userinfo = {"sub": SUBJECT}
        self.graph_groups = []
        self.overrides = {}
        self.requests = []
        self._grants = {}

    def format_settings(self, **settings):
        """Return the [oidc] section of an access file for this provider. A setting of None is left out."""
        settings = {"issuer": self.issuer, "client_id": CLIENT_ID, "graph_url": self.graph_url} | settings
        return "\n".join(["[oidc]", *(f'{name} = "{value}"' for name, value in settings.items() if value)])

    def create_token(self, *, header=None, key=None, **claims):
        """Return a signed JWT with valid default claims. A claim of None is left out."""
        key = key or self.key
        now = int(time.time())
        claims = {"iss": self.issuer, "aud": CLIENT_ID, "sub": SUBJECT, "iat": now, "exp": now + 600} | claims
        payload = json.dumps({name: value for name, value in claims.items() if value is not None})
        header = {"alg": "ES256", "kid": key.kid} | (header or {})
        return jws.serialize_compact(header, payload, key, registry=jws.JWSRegistry(strict_check_header=False))

    def authorise(self, browser, **claims):
        """Start single sign-on in `browser`, approve it with an ID token of `claims`, and return the callback URL."""
        request = dict(parse_qsl(urlsplit(browser.get("/auth/login").headers["location"]).query))
        code = secrets.token_hex()
        self._grants[code] = request["code_challenge"], self.create_token(**{"nonce": request["nonce"]} | claims)
        return f"{request['redirect_uri']}?{urlencode({'code': code, 'state': request['state']})}"

    def sign_in(self, browser, **claims):
        """Complete single sign-on in `browser`, and return the response to the callback."""
        return browser.get(self.authorise(browser, **claims))

    def create_discovery_document(self):
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "jwks_uri": f"{self.url}/keys",
            "id_token_signing_alg_values_supported": ["ES256"],
        }

    def handle_request(self, path, parameters, authorization):
        """Return DISCONNECT or the (status, body) pair of the response."""
        endpoint = path.rpartition("/")[2]
        self.requests.append(endpoint)
        if endpoint in self.overrides:
            return self.overrides[endpoint]
        if endpoint == "openid-configuration":
            return 200, self.create_discovery_document()
        if endpoint == "keys":
            return 200, KeySet([self.key]).as_dict(private=False)
        if (path, authorization) == ("/token", _CLIENT_AUTHORIZATION):
            return self._issue_tokens(parameters)
        if (path, authorization) == ("/userinfo", "Bearer delegated-token"):
            return 200, self.userinfo
        if (path, authorization) in (
            ("/graph/v1.0/me/transitiveMemberOf", "Bearer delegated-token"),
            (f"/graph/v1.0/users/{SUBJECT}/transitiveMemberOf", "Bearer application-token"),
        ):
            return 200, self._create_graph_page(path, int(parameters.get("$skiptoken", 0)))
        return 401, {"error": "invalid_client"}

    def _issue_tokens(self, form):
        if (form["grant_type"], form.get("scope")) == ("client_credentials", f"{self.graph_url}/.default"):
            return 200, {"token_type": "Bearer", "access_token": "application-token"}
        challenge, id_token = self._grants.pop(form.get("code"), (None, None))
        verifier_hash = sha256(form.get("code_verifier", "").encode()).digest()
        if challenge != urlsafe_b64encode(verifier_hash).decode().rstrip("="):
            return 400, {"error": "invalid_grant"}
        return 200, {"token_type": "Bearer", "access_token": "delegated-token", "id_token": id_token}

    def _create_graph_page(self, path, start):
        entries = [{"@odata.type": "#microsoft.graph.directoryRole", "id": "directory-role"}]
        entries += [{"@odata.type": "#microsoft.graph.group", "id": group} for group in self.graph_groups]
        end = start + GRAPH_PAGE_SIZE
        page = {"value": entries[start:end]}
        if end < len(entries):
            page["@odata.nextLink"] = f"{self.url}{path}?$skiptoken={end}"
        return page


class _RequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        parameters = dict(parse_qsl(form or url.query))
        response = self.server.provider.handle_request(url.path, parameters, self.headers.get("authorization"))
        if response is DISCONNECT:
            return
        status, body = response
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def run_mock_provider():
    """Yield a MockProvider that listens on a free loopback port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _RequestHandler) as server:
        server.provider = MockProvider(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.005}, daemon=True).start()
        try:
            yield server.provider
        finally:
            server.shutdown()
