"""Assembles the application for the given settings, and runs it under uvicorn."""

import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_query.distributed.assignment import Partition
from partseek_query.distributed.replicas import Replicas
from partseek_query.service import api
from partseek_query.service.app import create_app
from partseek_query.service.authentication import Authenticator
from partseek_query.service.loaded_snapshot import LoadedSnapshot
from partseek_query.service.logs import configure_logging
from partseek_query.service.partition_app import create_partition_app
from partseek_query.service.snapshot_watcher import SnapshotWatcher
from partseek_query.service.static_page import add_page_routes
from partseek_query.standardisation.saved import SavedStandardisations

_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
_LISTEN_BACKLOG = 2048
_MAX_HEADER_BYTES = 256 * 1024  # room for a bearer token that lists 1,000 groups
_KEEP_ALIVE_SECONDS = 75  # longer than clients and proxies keep an idle connection
_SHUTDOWN_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class ServiceSettings:
    """The options of `partseek serve`, and two that only the demo sets."""

    host: str = "127.0.0.1"
    port: int = 8000
    access: Path | None = None
    session_store: str | None = None
    partition: str | None = None
    replicas: list[str] = field(default_factory=list)
    certificate: Path | None = None
    key: Path | None = None
    audit_log: Path | None = None
    poll_seconds: float = 10
    examples: Path | None = None  # a directory of sketches that the page offers as example queries
    quiet: bool = False  # log only warnings and errors


def run_server(store: SnapshotRepository, settings: ServiceSettings, on_listening: Callable[[str], None]) -> None:
    """Serve `store` until SIGTERM or Ctrl-C, then finish the requests in progress.

    `on_listening` receives the URL of the service once its socket is bound.
    """
    listen_error = f"cannot listen on {settings.host}:{settings.port}"
    with wrap_io_errors(listen_error, InputError):
        family, *_, address = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)[0]
    app = create_service_app(store, settings, is_loopback=ip_address(address[0]).is_loopback)
    with wrap_io_errors(listen_error, InputError):
        listener = socket.create_server(address, family=family, backlog=_LISTEN_BACKLOG)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if not store.list_snapshot_numbers():
        store.load_manifest()  # raises the error that explains why there is no snapshot
    configure_logging(settings.audit_log, quiet=settings.quiet)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ssl_certfile=settings.certificate,
        ssl_keyfile=settings.key,
        h11_max_incomplete_event_size=_MAX_HEADER_BYTES,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_TIMEOUT_SECONDS,
    )
    with wrap_io_errors("cannot load --certificate and --key", InputError):
        config.load()
    scheme = "https" if settings.certificate else "http"
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    on_listening(f"{scheme}://{host}:{listener.getsockname()[1]}")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def create_service_app(store: SnapshotRepository, settings: ServiceSettings, *, is_loopback: bool) -> FastAPI:
    """Create a partition server, a gateway or a standalone service for `store`, as `settings` select.

    `is_loopback` states whether `settings.host` resolves to a loopback address.
    """
    if settings.key and not settings.certificate:
        raise InputError("--key needs --certificate")
    if settings.partition:
        if settings.replicas or settings.access:
            raise InputError("--partition cannot be combined with --replica or --access; give those to the gateway")
        return create_partition_app(store, Partition.parse(settings.partition), settings.poll_seconds)
    if not (is_loopback or settings.access):
        raise InputError(
            f"--host {settings.host} would expose the vault to the network without authentication; "
            "give --access FILE, which `partseek token` creates"
        )
    return _create_public_app(store, settings, is_loopback=is_loopback)


def _create_public_app(store: SnapshotRepository, settings: ServiceSettings, *, is_loopback: bool) -> FastAPI:
    authenticator = Authenticator(settings.access, settings.session_store, serves_tls=bool(settings.certificate))
    public_url = authenticator.public_url
    allowed_hosts = {*_LOOPBACK_HOSTS, settings.host}
    if public_url:
        allowed_hosts.add(public_url.partition("://")[2].lower())

    replicas = Replicas(settings.replicas) if settings.replicas else None
    load_snapshot = partial(LoadedSnapshot, store, replicas)
    watcher = SnapshotWatcher(store, load_snapshot, settings.poll_seconds, LoadedSnapshot.refresh)
    app = create_app(
        watcher,
        authenticator.authenticate,
        allowed_hosts=allowed_hosts if is_loopback else None,
        public_origin=public_url,
    )
    app.state.executors = api.create_executors()
    app.state.standardisations = SavedStandardisations()
    authenticator.add_routes(app)
    app.include_router(api.router)
    add_page_routes(app, settings.examples)
    return app
