"""Server-side browser sessions, stored as one encrypted record each in memory, a directory or an S3 prefix.

A session ID is `EXPIRY-OWNER-RANDOM`: a Unix time, a keyed hash of the principal's name and 256 random bits.
Its record is named `EXPIRY-OWNER-HASH.session`, where HASH is the SHA-256 hash of the ID, so that pruning needs
only a listing. The record's encryption key derives from the secret and the ID. Access to the store therefore
reveals neither an ID nor a user, and a record that is altered or copied to another name does not decrypt.
"""

import asyncio
import hmac
import logging
import re
import secrets
import threading
import time
from base64 import urlsafe_b64encode
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from pydantic import BaseModel, TypeAdapter

from partseek_core.utils.errors import InputError, ServiceError
from partseek_core.utils.locations import Location, Url, wrap_io_errors
from partseek_query.service.bounded_executor import BoundedExecutor
from partseek_query.service.principal import Principal

SESSION_SECONDS = 8 * 3600
MAX_SESSION_COUNT = 10_000
STORE_TIMEOUT_SECONDS = 10

_SESSION_ID = re.compile(r"(?P<expiry>[0-9]{10})-(?P<owner>[0-9a-f]{16})-[0-9a-f]{64}")
_RECORD_NAME = re.compile(rf"{_SESSION_ID.pattern}\.session")

logger = logging.getLogger("partseek")


class TokenSession(BaseModel):
    """A sign-in with an API token. Every request looks the token up again, so revoking it ends the session."""

    token_hash: str


class OidcSession(BaseModel):
    """A single sign-on at `issuer`, with the groups that the provider reported at that time."""

    issuer: str
    principal: Principal


type Session = TokenSession | OidcSession

_SESSION_ADAPTER = TypeAdapter[Session](Session)


class SessionStore:
    """The sessions in the directory or S3 prefix `url`, or in memory if it is None, encrypted with `secret`.

    Nothing is cached, so a sign-out applies at once to every service that shares the store. Each method raises
    ServiceError if the store is unavailable.
    """

    def __init__(self, url: Url | None, secret: str) -> None:
        self._location = Location(url or f"memory://sessions-{secrets.token_hex(8)}")
        self._secret = secret.encode(errors="surrogateescape")
        self._executor = BoundedExecutor(thread_count=16, queue_size=2048)
        self._write_lock = threading.Lock()  # The memory file system cannot be listed while it changes.
        if self._location.is_local:
            with wrap_io_errors(f"cannot create {url}; set --session-store to a writable directory", InputError):
                Path(self._location.root).mkdir(mode=0o700, parents=True, exist_ok=True)

    async def create_session(self, principal_name: str, session: Session) -> str:
        """Store `session` for SESSION_SECONDS and return its ID."""
        expiry = int(time.time()) + SESSION_SECONDS
        owner = self._compute_hmac(f"owner:{principal_name}").hex()[:16]
        session_id = f"{expiry}-{owner}-{secrets.token_hex(32)}"
        record = self._create_cipher(session_id).encrypt(session.model_dump_json().encode())
        await self._run(lambda: self._add_record(self._get_record_path(session_id), record))
        return session_id

    async def load_session(self, session_id: str) -> Session | None:
        """Return the session with the untrusted `session_id`, or None if it is unknown, expired or corrupt."""
        if not _is_current_id(session_id):
            return None
        record = await self._run(lambda: self._read_record(self._get_record_path(session_id)))
        if record is None:
            return None
        try:
            return _SESSION_ADAPTER.validate_json(self._create_cipher(session_id).decrypt(record))
        except InvalidToken:
            logger.warning("session rejected", extra={"fields": {"cause": "corrupt record or different secret"}})
            return None

    async def delete_session(self, session_id: str) -> None:
        """End the session with the untrusted `session_id`, if it exists."""

        def delete_record() -> None:
            with self._write_lock:
                self._delete_record(self._get_record_path(session_id))

        if _is_current_id(session_id):
            await self._run(delete_record)

    async def _run[Result](self, operation: Callable[[], Result]) -> Result:
        try:
            with wrap_io_errors(self._location.url, ServiceError):
                return await asyncio.wait_for(self._executor.run(operation), STORE_TIMEOUT_SECONDS)
        except ServiceError as error:
            logger.error("the session store is unavailable", extra={"fields": {"cause": str(error)}})
            raise ServiceError("the session store is unavailable; see the service log for the cause") from error

    def _compute_hmac(self, message: str) -> bytes:
        return hmac.digest(self._secret, message.encode(), "sha256")

    def _create_cipher(self, session_id: str) -> Fernet:
        return Fernet(urlsafe_b64encode(self._compute_hmac(f"key:{session_id}")))

    def _get_record_path(self, session_id: str) -> str:
        expiry_and_owner = session_id.rpartition("-")[0]
        return self._location.path(f"{expiry_and_owner}-{sha256(session_id.encode()).hexdigest()}.session")

    def _add_record(self, path: str, record: bytes) -> None:
        with self._write_lock:
            self._prune_records()
            self._location.fs.pipe_file(path, record)

    def _read_record(self, path: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return self._location.fs.cat_file(path)
        self._require_directory()
        return None

    def _delete_record(self, path: str) -> None:
        try:
            self._location.fs.rm_file(path)
        except FileNotFoundError:
            self._require_directory()

    def _require_directory(self) -> None:
        """Raise if a local store is absent, as on an unmounted share: its records may return."""
        if self._location.is_local:
            Path(self._location.root).stat()

    def _prune_records(self) -> None:
        """Delete the expired records, and as many others as leave room for one more.

        Each eviction takes the oldest session of the principal with the most, so that repeated sign-ins by one
        principal do not sign out the others.
        """
        paths = []
        with suppress(FileNotFoundError):  # An empty prefix does not exist.
            paths = sorted(self._location.fs.ls(self._location.root, detail=False))
        paths_by_owner = defaultdict(list)
        for path in paths:
            if match := _RECORD_NAME.fullmatch(path.rpartition("/")[2]):
                if _is_expired(match):
                    self._delete_record(path)
                else:
                    paths_by_owner[match["owner"]].append(path)
        session_count = sum(map(len, paths_by_owner.values()))
        for _ in range(session_count + 1 - MAX_SESSION_COUNT):
            self._delete_record(max(paths_by_owner.values(), key=len).pop(0))


def _is_current_id(session_id: str) -> bool:
    match = _SESSION_ID.fullmatch(session_id)
    return match is not None and not _is_expired(match)


def _is_expired(match: re.Match[str]) -> bool:
    return int(match["expiry"]) <= time.time()
