"""Authenticates requests by API token, bearer JWT or session cookie, and serves the sign-in routes under /auth."""

import logging
import os
import secrets
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, FastAPI, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from platformdirs import user_state_path
from pydantic import BaseModel
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import HTTPConnection

from partseek_core.utils.errors import InputError, ServiceError
from partseek_core.utils.locations import Url
from partseek_query.service.logs import log_audit_event
from partseek_query.service.oidc import AuthenticationError, OidcProvider
from partseek_query.service.policy import Policy, PolicyFile, hash_token
from partseek_query.service.principal import LOCAL_USER, Principal
from partseek_query.service.sessions import SESSION_SECONDS, OidcSession, Session, SessionStore, TokenSession

SESSION_COOKIE = "partseek"

_SIGN_IN_COOKIE = "partseek_sign_in"  # holds the signed state of a single sign-on in progress
_SIGN_IN_SECONDS = 3600
_MIN_SECRET_LENGTH = 16
_MAX_TOKEN_LENGTH = 200
_FAILED_SIGN_IN_URL = "/?sign-in=failed"  # a browser navigates to these routes, so the page reports their errors

logger = logging.getLogger("partseek")


class SignInStatus(BaseModel):
    """The response of GET /auth/session."""

    caller: str | None  # the name of the principal, or None if signed out
    tokens: bool  # whether signing in with an API token is possible
    sso: bool  # whether single sign-on is configured


class Authenticator:
    """Authenticates requests against `access_file`. Without that file, every request is from LOCAL_USER.

    Sessions are kept in memory unless PARTSEEK_SESSION_SECRET is set. With it they are kept at `session_store_url`,
    which defaults to a directory in the user's state directory. `serves_tls` states that the service has a
    certificate.
    """

    def __init__(self, access_file: Path | None, session_store_url: Url | None, *, serves_tls: bool) -> None:
        self._policy_file = PolicyFile(access_file) if access_file else None
        self._provider: OidcProvider | None = None
        self.public_url = self._load_policy().public_url
        self._uses_https = serves_tls or (self.public_url or "").startswith("https://")

        secret = os.environ.get("PARTSEEK_SESSION_SECRET")
        if secret and len(secret) < _MIN_SECRET_LENGTH:
            raise InputError(f"PARTSEEK_SESSION_SECRET must have at least {_MIN_SECRET_LENGTH} characters")
        if session_store_url and not secret:
            raise InputError("--session-store needs PARTSEEK_SESSION_SECRET, which encrypts the session records")
        if access_file and secret and not session_store_url:
            session_store_url = user_state_path("partseek") / "sessions"
        self._secret = secret or secrets.token_hex(32)
        self._sessions = SessionStore(session_store_url, self._secret)

    async def authenticate(self, connection: HTTPConnection) -> Principal | None:
        """Return the principal of a request, or None if it has no valid credentials.

        Also sets `scope["policy"]`, so that authorisation uses the same version of the access file.
        """
        policy = connection.scope["policy"] = self._load_policy()
        if not self._policy_file:
            return LOCAL_USER
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return await self._authenticate_bearer(token.strip(), policy)
        match await self._sessions.load_session(connection.cookies.get(SESSION_COOKIE, "")):
            case TokenSession(token_hash=token_hash):
                return policy.find_token_principal(token_hash)
            case OidcSession(issuer=issuer, principal=principal) if policy.oidc and policy.oidc.issuer == issuer:
                return principal
        return None

    def add_routes(self, app: FastAPI) -> None:
        """Add the routes under /auth that the page signs in and out with."""
        app.add_middleware(
            SessionMiddleware,
            secret_key=self._secret,
            session_cookie=_SIGN_IN_COOKIE,
            max_age=_SIGN_IN_SECONDS,
            path="/auth",
            https_only=self._uses_https,
        )
        router = APIRouter(prefix="/auth", include_in_schema=False)
        router.get("/session")(self._get_status)
        router.post("/session")(self._sign_in_with_token)
        router.delete("/session")(self._sign_out)
        router.get("/login")(self._start_single_sign_on)
        router.get("/callback")(self._finish_single_sign_on)
        app.include_router(router)

    async def _authenticate_bearer(self, token: str, policy: Policy) -> Principal | None:
        is_jwt = token.count(".") == 2
        if not (is_jwt and (provider := self._get_provider(policy))):
            return _authenticate_api_token(hash_token(token), policy)
        try:
            return await provider.authenticate_bearer(token)
        except AuthenticationError as error:
            _log_rejected_token(str(error))
            return None

    async def _get_status(self, request: Request) -> SignInStatus:
        principal = await self.authenticate(request)
        policy = request.scope["policy"]
        name = principal.name if principal else None
        return SignInStatus(caller=name, tokens=bool(policy.tokens), sso=bool(policy.oidc))

    async def _sign_in_with_token(
        self, request: Request, token: Annotated[str, Body(embed=True, max_length=_MAX_TOKEN_LENGTH)]
    ) -> Response:
        token_hash = hash_token(token.strip())
        principal = _authenticate_api_token(token_hash, self._load_policy())
        if principal is None:
            raise HTTPException(401, "this token is not known; ask your administrator for one")
        response = Response(status_code=204)
        await self._replace_session(request, response, principal, TokenSession(token_hash=token_hash))
        return response

    async def _sign_out(self, request: Request) -> Response:
        await self._sessions.delete_session(request.cookies.get(SESSION_COOKIE, ""))
        request.session.clear()
        response = Response(status_code=204)
        response.delete_cookie(SESSION_COOKIE, secure=self._uses_https, httponly=True)
        return response

    async def _start_single_sign_on(self, request: Request) -> Response:
        policy = self._load_policy()
        base_url = policy.public_url or str(request.base_url).rstrip("/")
        try:
            return await self._require_provider(policy).start_sign_in(request, f"{base_url}/auth/callback")
        except AuthenticationError, ServiceError:  # Its source has logged the reason.
            return RedirectResponse(_FAILED_SIGN_IN_URL, 303)

    async def _finish_single_sign_on(self, request: Request) -> Response:
        response = RedirectResponse("/", 303)
        try:
            provider = self._require_provider(self._load_policy())
            principal = await provider.finish_sign_in(request)
            session = OidcSession(issuer=provider.settings.issuer, principal=principal)
            await self._replace_session(request, response, principal, session)
        except AuthenticationError, ServiceError:  # Its source has logged the reason.
            return RedirectResponse(_FAILED_SIGN_IN_URL, 303)
        return response

    async def _replace_session(
        self, request: Request, response: Response, principal: Principal, session: Session
    ) -> None:
        """End the session that `request` has, if any, and set the cookie of the new `session` on `response`."""
        await self._sessions.delete_session(request.cookies.get(SESSION_COOKIE, ""))
        session_id = await self._sessions.create_session(principal.name, session)
        response.set_cookie(SESSION_COOKIE, session_id, SESSION_SECONDS, secure=self._uses_https, httponly=True)
        log_audit_event("sign in", principal.name, [])

    def _load_policy(self) -> Policy:
        return self._policy_file.load_policy() if self._policy_file else Policy()

    def _get_provider(self, policy: Policy) -> OidcProvider | None:
        """Return the provider of `policy`, which keeps its cached keys until its settings change."""
        if policy.oidc is None:
            return None
        if self._provider is None or self._provider.settings != policy.oidc:
            self._provider = OidcProvider(policy.oidc)
        return self._provider

    def _require_provider(self, policy: Policy) -> OidcProvider:
        provider = self._get_provider(policy)
        if provider is None:
            cause = "single sign-on is not configured; the access file has no [oidc] section"
            logger.warning("sign-on failed", extra={"fields": {"cause": cause}})
            raise AuthenticationError(cause)
        return provider


def _authenticate_api_token(token_hash: str, policy: Policy) -> Principal | None:
    principal = policy.find_token_principal(token_hash)
    if principal is None:
        _log_rejected_token("the access file has no such API token")
    return principal


def _log_rejected_token(reason: str) -> None:
    logger.warning("token rejected", extra={"fields": {"cause": reason}})
