"""What every server shares: the request middleware, JSON error responses, health probes and metrics."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from partseek_core.utils.errors import (
    DeepEncoderError,
    InputError,
    NotFoundError,
    PartseekError,
    ServiceError,
    TooLargeError,
)
from partseek_core.utils.validation import format_validation_errors
from partseek_query.service import metrics
from partseek_query.service.principal import Principal
from partseek_query.service.snapshot_watcher import SnapshotWatcher

MAX_UPLOAD_BYTES = 100 * 2**20

type Authenticate = Callable[[HTTPConnection], Awaitable[Principal | None]]

_AUTHENTICATED_PREFIXES = ("/v1/", "/internal/")
_PER_USER_PREFIXES = (*_AUTHENTICATED_PREFIXES, "/auth/")
_PROBE_ROUTES = ("/healthz", "/readyz", "/metrics")
_STATUS_BY_ERROR_TYPE = {NotFoundError: 404, TooLargeError: 413, InputError: 422, ServiceError: 503}
_HEADERS_BY_STATUS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}, 503: {"retry-after": "1"}}
_DEFAULT_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "private, no-cache",
}
# A route may allow caching with its own `cache-control`; `vary` then ties the cached copy to the credentials.
_PER_USER_HEADERS = _DEFAULT_HEADERS | {"cache-control": "no-store", "vary": "cookie, authorization"}

logger = logging.getLogger("partseek")


class Error(BaseModel):
    """The body of every error response."""

    error: str


def create_app(
    watcher: SnapshotWatcher[Any],
    authenticate: Authenticate,
    *,
    allowed_hosts: Container[str] | None,
    public_origin: str | None = None,
    serve_openapi: bool = True,
) -> FastAPI:
    """Create an application with the middleware, error handlers and probes, but without API routes.

    `watcher` polls the store while the application runs, and is available as `app.state.watcher`. `authenticate`
    returns the principal of a request under /v1/ or /internal/, or None for status 401; routes read the result
    from `scope["principal"]`. `allowed_hosts` holds the accepted Host headers, or is None to accept any.
    `public_origin` is the URL of the service behind a proxy, accepted as an Origin header.
    """

    @asynccontextmanager
    async def run_watcher(_: FastAPI) -> AsyncIterator[None]:
        with watcher.poll_in_background():
            yield

    app = FastAPI(
        title="partseek",
        version=version("partseek"),
        lifespan=run_watcher,
        openapi_url="/openapi.json" if serve_openapi else None,
        docs_url=None,  # Swagger UI and ReDoc load scripts from another site.
        redoc_url=None,
    )
    app.state.watcher = watcher
    app.add_middleware(
        RequestMiddleware, authenticate=authenticate, allowed_hosts=allowed_hosts, public_origin=public_origin
    )
    for error_type in (PartseekError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error_type, _handle_error)

    @app.get("/healthz", include_in_schema=False)
    async def get_liveness() -> dict[str, bool]:
        return {"alive": True}

    @app.get("/readyz", include_in_schema=False)
    async def get_readiness() -> dict[str, int]:
        return {"snapshot": watcher.current.manifest.number}

    @app.get("/metrics", include_in_schema=False)
    def get_metrics() -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return app


class RequestMiddleware:
    """Rejects cross-site and unauthenticated requests before reading their body, and records every request."""

    def __init__(
        self,
        app: ASGIApp,
        authenticate: Authenticate,
        allowed_hosts: Container[str] | None,
        public_origin: str | None,
    ) -> None:
        self._app = app
        self._authenticate = authenticate
        self._allowed_hosts = allowed_hosts
        self._public_origin = public_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        start_time = time.perf_counter()
        connection = HTTPConnection(scope)
        default_headers = _PER_USER_HEADERS if scope["path"].startswith(_PER_USER_PREFIXES) else _DEFAULT_HEADERS
        status = 500

        async def send_with_default_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                for name, value in default_headers.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            handler = await self._check_request(connection) or self._app
            await handler(scope, _limit_body_size(connection, receive), send_with_default_headers)
        finally:
            _record_request(scope, status, time.perf_counter() - start_time)

    async def _check_request(self, connection: HTTPConnection) -> Response | None:
        """Return the error response that rejects the request, or None if it may proceed."""
        host = connection.headers.get("host", "").lower()
        if not self._is_allowed_host(host):
            return _create_error_response(
                403, f"Host header {host!r} is not accepted; use localhost, or set public_url in the access file"
            )
        origin = connection.headers.get("origin")
        if origin is not None and origin not in (f"http://{host}", f"https://{host}", self._public_origin):
            return _create_error_response(403, f"cross-site requests are not accepted (Origin header {origin!r})")
        if not connection.scope["path"].startswith(_AUTHENTICATED_PREFIXES):
            return None
        try:
            principal = await self._authenticate(connection)
        except ServiceError as error:
            return _convert_error(error)
        if principal is None:
            return _create_error_response(401, "sign in, or send a valid token as 'Authorization: Bearer TOKEN'")
        connection.scope["principal"] = principal
        return None

    def _is_allowed_host(self, host: str) -> bool:
        """Guard against DNS rebinding, in which another site resolves its own name to 127.0.0.1."""
        if self._allowed_hosts is None:
            return True
        host_without_port = host.rpartition(":")[0]
        return host in self._allowed_hosts or host_without_port in self._allowed_hosts


def _limit_body_size(connection: HTTPConnection, receive: Receive) -> Receive:
    """Wrap `receive` to raise status 413 beyond MAX_UPLOAD_BYTES. FastAPI's own limit responds in plain text."""
    received_bytes = 0

    def check_size(byte_count: int) -> None:
        if byte_count > MAX_UPLOAD_BYTES:
            raise HTTPException(413, f"a request body may contain at most {MAX_UPLOAD_BYTES // 2**20} MB")

    async def receive_within_limit() -> Message:
        nonlocal received_bytes
        check_size(int(connection.headers.get("content-length", 0)))
        message = await receive()
        received_bytes += len(message.get("body", b""))
        check_size(received_bytes)
        return message

    return receive_within_limit


def _record_request(scope: Scope, status: int, seconds: float) -> None:
    """Count and log a request by its route pattern. The URL is never recorded, since it may contain a part name."""
    route = getattr(scope.get("route"), "path", "other")
    metrics.REQUEST_COUNT.labels(route, status).inc()
    metrics.REQUEST_SECONDS.labels(route).observe(seconds)
    if route in _PROBE_ROUTES or (route.startswith("/internal") and status == 200):
        return
    principal = scope.get("principal")
    fields = {
        "method": scope["method"],
        "route": route,
        "status": status,
        "ms": round(1000 * seconds, 1),
        "caller": principal.name if principal else None,
    }
    logger.info("request", extra={"fields": fields})


async def _handle_error(_: Request, error: Exception) -> Response:
    return _convert_error(error)


def _convert_error(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _create_error_response(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return _create_error_response(422, format_validation_errors(error.errors()))
    for error_type, status in _STATUS_BY_ERROR_TYPE.items():
        if isinstance(error, error_type):
            return _create_error_response(status, str(error))
    if isinstance(error, DeepEncoderError):
        logger.error("cannot load the deep encoder", extra={"fields": {"cause": str(error)}})
        return _create_error_response(
            503, "the deep encoder cannot be loaded; search with lines_only, and see the service log for the cause"
        )
    if isinstance(error, PartseekError):
        # The message names the store and its files, so only the log gets it.
        logger.error("cannot read the store", extra={"fields": {"cause": str(error)}})
        return _create_error_response(503, "the store cannot be read; see the service log for the cause")
    return _create_error_response(500, "internal error; see the service log for the cause")


def _create_error_response(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    encodable_message = message.encode(errors="backslashreplace").decode()
    return JSONResponse({"error": encodable_message}, status, {**_HEADERS_BY_STATUS.get(status, {}), **(headers or {})})
