"""Reading one file of a vault."""

import os
from pathlib import Path
from typing import cast

from partseek_core.utils.errors import TransientInputError, VaultError
from partseek_core.utils.locations import Location, wrap_io_errors
from partseek_indexer.sources.traversal import compute_fingerprint

_MAX_ATTEMPTS = 3


def fetch_file(vault: Location, name: bytes, listed_fingerprint: str) -> tuple[bytes, str]:
    """Return the content of the file `name` and its fingerprint, which is new if it has changed since its listing.

    The part of a fingerprint after a "|" does not describe the file's state, and is kept.
    """
    path = vault.path(os.fsdecode(name))
    fingerprint, separator, qualifier = listed_fingerprint.partition("|")
    with wrap_io_errors("cannot read the file", TransientInputError):
        if not vault.is_local:
            # One request returns one version. If that is newer than its fingerprint, the next run reads it again.
            return _download_object(vault, path), listed_fingerprint
        for _ in range(_MAX_ATTEMPTS):
            fingerprint_before = fingerprint
            data = vault.fs.cat_file(path)
            fingerprint = compute_fingerprint(Path(path).stat())
            if fingerprint == fingerprint_before:
                return data, fingerprint + separator + qualifier
    raise TransientInputError(f"the file changed during each of {_MAX_ATTEMPTS} attempts to read it")


def _download_object(vault: Location, path: str) -> bytes:
    """Raise `VaultError` for a failure of the network or the server, so that no snapshot omits files because of it."""
    try:
        return cast(bytes, vault.fs.cat_file(path))
    except FileNotFoundError, PermissionError, MemoryError:
        raise
    except Exception as error:
        raise VaultError(
            f"cannot read {vault.fs.unstrip_protocol(path)}: {str(error) or type(error).__name__}. Nothing was "
            "published. Check the network and the server and run again, or --exclude the file"
        ) from error
