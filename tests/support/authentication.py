"""A service without a snapshot, for fast tests of authentication."""

from fastapi import Request

from partseek_core.storage.repository import SnapshotRepository
from partseek_query.service.server import ServiceSettings, create_service_app
from tests.support.service import InProcessService, create_bearer_header


def create_authentication_service(access_file, **settings):
    """Return an InProcessService for `access_file` with an extra route, /v1/principal, that reports the principal."""
    store = SnapshotRepository(access_file.parent / "empty-store")
    app = create_service_app(store, ServiceSettings(access=access_file, **settings), is_loopback=True)

    @app.get("/v1/principal")
    async def get_principal(request: Request):
        name, groups = request.scope["principal"]
        return {"name": name, "groups": sorted(groups)}

    return InProcessService(app)


def request_principal(client, token=None):
    """Return the response of /v1/principal to the cookies of `client`, or to the bearer `token`."""
    return client.get("/v1/principal", headers=create_bearer_header(token))


def list_logged_causes(caplog, event):
    """Return the `cause` field of each log record of `event`."""
    return [record.fields["cause"] for record in caplog.records if record.getMessage() == event]
