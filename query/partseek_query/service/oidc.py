"""The OpenID Connect provider: the authorisation code flow for browsers, and bearer JWTs for programs."""

import logging
import math
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from authlib.integrations.starlette_client import OAuth, StarletteOAuth2App
from fastapi import Request
from fastapi.responses import RedirectResponse
from joserfc import jwt
from joserfc.errors import InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry

from partseek_core.utils.errors import ServiceError
from partseek_core.utils.locations import wrap_io_errors
from partseek_query.service import entra
from partseek_query.service.policy import OidcSettings
from partseek_query.service.principal import Principal

KEY_MAX_AGE_SECONDS = 3600
KEY_RETRY_SECONDS = 30  # the minimum interval between the key fetches that unknown key IDs cause
GROUP_CACHE_SECONDS = 300

_CLOCK_SKEW_SECONDS = 30
_NAME_CLAIMS = ("email", "preferred_username", "upn", "sub")
# RFC 7515 requires unknown header parameters to be ignored, unless `crit` lists them.
_JWS_REGISTRY = JWSRegistry(
    algorithms=["RS256", "RS384", "RS512", "PS256", "ES256", "ES384"], strict_check_header=False
)
_JWS_REGISTRY.max_header_length = 16 * 1024  # room for a certificate chain in `x5c`

type Claims = Mapping[str, Any]

logger = logging.getLogger("partseek")


class AuthenticationError(Exception):
    """A token or a sign-in was rejected. The message gives the reason, and never contains a credential."""


class OidcProvider:
    """A client of the provider in `settings`. Its methods raise ServiceError when the provider fails."""

    def __init__(self, settings: OidcSettings) -> None:
        self.settings = settings
        self._entra_issuers = entra.list_tenant_issuers(settings.issuer)
        self._client = self._create_client()
        self._keys = KeySet([])
        self._key_fetch_time = -math.inf
        self._has_key_fetch_failed = False
        self._groups_by_object_id: dict[str, list[str]] = {}
        self._group_cache_time = -math.inf

    async def start_sign_in(self, request: Request, callback_url: str) -> RedirectResponse:
        """Redirect the browser to the provider, keeping the state, nonce and PKCE verifier in `request.session`."""
        with self._wrap_provider_errors("cannot reach the sign-on provider"):
            return await self._client.authorize_redirect(request, callback_url)

    async def finish_sign_in(self, request: Request) -> Principal:
        """Return the principal of the callback `request`. Raises AuthenticationError if it gives no valid ID token."""
        try:
            with self._wrap_provider_errors("cannot obtain an ID token"):
                tokens = await self._client.authorize_access_token(request)
                if "id_token" not in tokens or "userinfo" not in tokens:
                    raise ServiceError("the provider returned no ID token; include 'openid' in the [oidc] scope")
        except ServiceError as error:
            raise AuthenticationError(str(error)) from error
        claims = tokens["userinfo"]  # Authlib's name for the validated claims of the ID token
        with self._wrap_provider_errors("cannot fetch the user's groups"):
            return _create_principal(claims, await self._fetch_sign_in_groups(claims, tokens))

    async def authenticate_bearer(self, token: str) -> Principal:
        """Return the principal of the JWT `token`. Raises AuthenticationError if the token is invalid."""
        try:
            claims = await self._verify_signature(token)
        except (JoseError, ValueError, TypeError) as error:
            reason = str(error) if isinstance(error, JoseError) else "the token is not a well-formed JWT"
            raise AuthenticationError(reason) from error
        self._validate_bearer_claims(claims)
        if not entra.has_group_overage(claims, self.settings.groups_claim):
            return _create_principal(claims, claims.get(self.settings.groups_claim))
        with self._wrap_provider_errors("cannot fetch the user's groups"):
            return _create_principal(claims, await self._fetch_bearer_groups(claims["oid"]))

    def _create_client(self) -> StarletteOAuth2App:
        return OAuth().register(
            "sso",
            client_id=self.settings.client_id,
            client_secret=os.environ.get("PARTSEEK_OIDC_SECRET"),
            server_metadata_url=f"{self.settings.issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={"scope": self.settings.scope, "code_challenge_method": "S256"},
        )

    @contextmanager
    def _wrap_provider_errors(self, context: str) -> Iterator[None]:
        """Log any failure and raise it as ServiceError: a malformed response makes Authlib raise arbitrary types."""
        try:
            with wrap_io_errors(context, ServiceError):
                yield
        except ServiceError as error:
            logger.warning("sign-on failed", extra={"fields": {"cause": str(error)}})
            self._client = self._create_client()  # A client caches its discovery document, even an incomplete one.
            raise

    async def _fetch_sign_in_groups(self, claims: Claims, tokens: Mapping[str, Any]) -> object:
        groups_claim = self.settings.groups_claim
        if entra.has_group_overage(claims, groups_claim):
            return await entra.fetch_group_ids(self._client, tokens, entra.get_graph_url(self.settings), "me")
        if groups_claim in claims or self._entra_issuers:  # Entra ID's UserInfo never has groups.
            return claims.get(groups_claim)
        if "userinfo_endpoint" not in await self._client.load_server_metadata():
            return None
        # In the code flow, Okta reports groups only through UserInfo. Authlib checks that its `sub` matches.
        userinfo = await self._client.userinfo(token=tokens)
        return userinfo.get(groups_claim)

    async def _fetch_bearer_groups(self, object_id: str) -> list[str]:
        """Query Microsoft Graph with the application's own credentials, since it does not accept the bearer token."""
        if time.monotonic() - self._group_cache_time >= GROUP_CACHE_SECONDS:
            self._groups_by_object_id = {}
            self._group_cache_time = time.monotonic()
        cache = self._groups_by_object_id
        if object_id not in cache:
            graph_url = entra.get_graph_url(self.settings)
            tokens = await self._client.fetch_access_token(
                grant_type="client_credentials", scope=f"{graph_url}/.default"
            )
            user_path = f"users/{quote(object_id, safe='')}"
            cache[object_id] = await entra.fetch_group_ids(self._client, tokens, graph_url, user_path)
        return cache[object_id]

    async def _verify_signature(self, token: str) -> Claims:
        await self._refresh_keys(KEY_MAX_AGE_SECONDS)
        try:
            return jwt.decode(token, self._keys, registry=_JWS_REGISTRY).claims
        except InvalidKeyIdError as error:  # The provider may have rotated its keys.
            await self._refresh_keys(KEY_RETRY_SECONDS)
            if self._has_key_fetch_failed:
                raise ServiceError("cannot fetch the sign-on provider's signing keys; try again") from error
            return jwt.decode(token, self._keys, registry=_JWS_REGISTRY).claims

    async def _refresh_keys(self, max_age_seconds: float) -> None:
        """Fetch the signing keys if they are older than `max_age_seconds`. Known keys stay valid during an outage."""
        if time.monotonic() - self._key_fetch_time < max_age_seconds:
            return
        try:
            with self._wrap_provider_errors("cannot fetch the sign-on provider's signing keys"):
                self._keys = KeySet.import_key_set(await self._client.fetch_jwk_set(force=True))
            self._has_key_fetch_failed = False
        except ServiceError:
            if not self._keys.keys:
                raise
            self._has_key_fetch_failed = True
        self._key_fetch_time = time.monotonic()

    def _validate_bearer_claims(self, claims: Claims) -> None:
        issuers = self._entra_issuers or [self.settings.issuer]
        audiences = [self.settings.audience or self.settings.client_id]
        if self._entra_issuers and not self.settings.audience:
            audiences.append(f"api://{self.settings.client_id}")  # the default application ID URI
        registry = jwt.JWTClaimsRegistry(
            leeway=_CLOCK_SKEW_SECONDS,
            iss={"essential": True, "values": [*issuers]},
            aud={"essential": True, "values": [*audiences]},
            exp={"essential": True},
            sub={"essential": True},
        )
        try:
            registry.validate(dict(claims))
        except JoseError as error:
            raise AuthenticationError(
                f"{error} (the token has iss {claims.get('iss')!r} and aud {claims.get('aud')!r}; "
                f"accepted are iss {issuers} and aud {audiences})"
            ) from error


def _create_principal(claims: Claims, reported_groups: object) -> Principal:
    """Create the principal of `claims`. `reported_groups` is a list of group names, a single name, or None.

    Keycloak reports paths such as `/staff/design`, which also match as `staff/design`. The last segment alone does
    not match, since `/contractors/design` is a different group.
    """
    name = next((claims[claim] for claim in _NAME_CLAIMS if claims.get(claim)), "")
    values = reported_groups if isinstance(reported_groups, list) else [reported_groups]
    groups = {str(value) for value in values if value is not None}
    groups |= {group.removeprefix("/") for group in groups}
    return Principal(str(name), frozenset(groups - {""}))
