"""Runs the service for tests: as a `partseek serve` process on loopback, or in process without a socket."""

import json
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx
from starlette.testclient import TestClient

from partseek_core.storage.repository import SnapshotRepository
from partseek_query.service.policy import hash_token
from partseek_query.service.server import ServiceSettings, create_service_app
from tests.support.servers import kill_process_tree, wait_until

POLL_SECONDS = 0.2


class ServiceClient:
    """Requests that tests send through `self.http`, however the service runs."""

    def get_snapshot_number(self):
        """Return the number of the snapshot being served, or None if the service is not ready."""
        with suppress(httpx.TransportError):
            return self.http.get("/readyz").json().get("snapshot")

    def search(self, *files, token=None, **fields):
        """Post `files`, each a (name, content) pair, and the form `fields` to /v1/search."""
        return self.http.post(
            "/v1/search", files=[("files", file) for file in files], data=fields, headers=create_bearer_header(token)
        )


class Service(ServiceClient):
    """A `partseek serve` process for `store` with the command-line `options`. Call `wait_until_ready` first."""

    def __init__(self, store, *options, port=0, environment=None):
        self.log = NamedTemporaryFile("w+")  # noqa: SIM115 - it lives as long as the service
        arguments = ["serve", "--store", store, "--port", port, "--poll-seconds", POLL_SECONDS, *options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "partseek", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
            env=environment,
        )

    def wait_until_ready(self, timeout_seconds=120, **client_options):
        """Wait until a snapshot is served, set `url` and `http`, and return `self`."""
        banner = self.process.stdout.readline()
        assert banner, self.read_log()
        self.url = banner.split()[2]
        self.http = httpx.Client(base_url=self.url, timeout=120, **client_options)
        wait_until(self.get_snapshot_number, timeout_seconds)
        return self

    def read_log(self):
        return Path(self.log.name).read_text()

    def kill(self):
        kill_process_tree(self.process)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class InProcessService(ServiceClient):
    """The ASGI application `app`, called without a socket. Its log records go to `caplog`."""

    url = "http://localhost"

    def __init__(self, app):
        self.app = app
        self.http = self.create_client()

    def create_client(self):
        """Return a client with its own cookies, like a separate browser."""
        return TestClient(self.app, base_url=self.url, follow_redirects=False)

    def poll(self):
        """Load the newest snapshot of the store before returning."""
        self.app.state.watcher.poll()


@contextmanager
def serve_in_process(store, **settings):
    """Yield an InProcessService that has loaded `store`. `settings` are fields of ServiceSettings.

    The service does not poll by itself: call its `poll` after publishing a snapshot.
    """
    app = create_service_app(SnapshotRepository(store), ServiceSettings(**settings), is_loopback=True)
    service = InProcessService(app)
    service.poll()
    try:
        yield service
    finally:
        service.http.close()


def create_bearer_header(token):
    return {"authorization": f"Bearer {token}"} if token else {}


def format_access_file(tokens, rules, preamble=""):
    """Return the TOML of an access file that starts with the text `preamble`.

    `tokens` maps each token, which is also its principal's name, to its groups. `rules` maps each path pattern to
    the groups that it admits.
    """
    token_sections = [
        f'[[tokens]]\nname = "{name}"\nsha256 = "{hash_token(name)}"\ngroups = {json.dumps(groups)}'
        for name, groups in tokens.items()
    ]
    rule_sections = [
        f"[[rules]]\npaths = [{json.dumps(pattern)}]\ngroups = {json.dumps(groups)}"
        for pattern, groups in rules.items()
    ]
    return "\n".join([preamble, *token_sections, *rule_sections])
