"""The access file: how principals authenticate, and which paths each group may see."""

import logging
import secrets
import tomllib
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from partseek_core.utils.errors import InputError, ServiceError
from partseek_core.utils.path_patterns import validate_pattern
from partseek_core.utils.validation import format_validation_errors
from partseek_query.service.principal import Principal

_HTTPS_OR_LOOPBACK_URL = r"^(https://|http://(localhost|127\.0\.0\.1)(:\d+)?(/|$))"

logger = logging.getLogger("partseek")


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ApiToken(_Section):
    """A `[[tokens]]` section: the SHA-256 hash of a token, and the name and groups of its principal."""

    name: str
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")
    groups: frozenset[str] = frozenset()


class Rule(_Section):
    """A `[[rules]]` section: only members of `groups` may see the paths that match the patterns in `paths`."""

    paths: tuple[str, ...] = Field(min_length=1)
    groups: frozenset[str]

    @field_validator("paths")
    @classmethod
    def _validate_patterns(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        try:
            for pattern in patterns:
                validate_pattern(pattern)
        except InputError as error:
            raise ValueError(str(error)) from error
        return patterns


class OidcSettings(_Section):
    """The `[oidc]` section: the OpenID Connect provider for single sign-on and bearer JWTs."""

    issuer: str = Field(pattern=_HTTPS_OR_LOOPBACK_URL)
    client_id: str
    audience: str | None = None  # the `aud` claim required of bearer tokens; by default, `client_id`
    groups_claim: str = "groups"
    scope: str = "openid profile email"
    graph_url: str | None = Field(default=None, pattern=_HTTPS_OR_LOOPBACK_URL)  # Microsoft Graph in a national cloud


class Policy(_Section):
    """The contents of an access file."""

    public_url: str | None = Field(default=None, pattern=r"^https?://[^/]+$")
    tokens: tuple[ApiToken, ...] = ()
    oidc: OidcSettings | None = None
    rules: tuple[Rule, ...] = ()

    def find_token_principal(self, token_hash: str) -> Principal | None:
        """Return the principal of the API token whose `hash_token` value is `token_hash`, or None."""
        for token in self.tokens:
            if secrets.compare_digest(token.sha256, token_hash):
                return Principal(token.name, token.groups)
        return None


def hash_token(token: str) -> str:
    """Return the hexadecimal SHA-256 hash of `token`. Tokens are long and random, so they need no salt."""
    return sha256(token.encode(errors="replace")).hexdigest()


class PolicyFile:
    """The access file at `path`, parsed again whenever its content changes. Raises InputError if it is invalid."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._cache: tuple[bytes, Policy] | None = None
        self._read()

    def load_policy(self) -> Policy:
        """Return the current policy.

        Raises ServiceError while the file is invalid. The previous policy is no fallback, because the edit that
        broke the file may have been a revocation.
        """
        try:
            return self._read()
        except InputError as error:
            logger.error("the access file is invalid", extra={"fields": {"cause": str(error)}})
            raise ServiceError("the access file is invalid; see the service log for the cause") from error

    def _read(self) -> Policy:
        try:
            content = self._path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read the access file {self._path}: {error.strerror}") from error
        if self._cache is None or self._cache[0] != content:
            self._cache = content, self._parse(content)
        return self._cache[1]

    def _parse(self, content: bytes) -> Policy:
        try:
            policy = Policy.model_validate(tomllib.loads(content.decode("utf-8-sig")))
        except ValidationError as error:
            raise InputError(f"{self._path}: {format_validation_errors(error.errors())}") from error
        except ValueError as error:
            raise InputError(f"{self._path} is not valid TOML in UTF-8: {error}") from error
        if not (policy.tokens or policy.oidc):
            raise InputError(
                f"{self._path} defines no way to sign in; add a token with `partseek token`, or an [oidc] section"
            )
        return policy
