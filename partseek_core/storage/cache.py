"""Local paths for the files of a store: in place for a directory, and in a checksummed cache for a bucket."""

import time
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from partseek_core.storage.manifest import Bundle, FileInfo, Manifest
from partseek_core.storage.object_store import FsspecObjectStore
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import CorruptionError, StoreError
from partseek_core.utils.locations import wrap_io_errors

_RETENTION_SECONDS = 24 * 3600


def fetch_file(store: SnapshotRepository, bundle: Bundle, filename: str, *, verify: bool = False) -> Path:
    """Return a local path for one file of `bundle`.

    Its size is always checked. Its checksum is checked when it is downloaded, and with `verify`.
    """
    name = f"{bundle.directory}/{filename}"
    expected = bundle.files[filename]
    objects = store.objects
    is_remote = isinstance(objects, FsspecObjectStore)
    path = _get_cache_directory(store) / expected.sha256 if is_remote else Path(store.url, name)
    if _is_intact(path, expected, verify=verify):
        return path
    if isinstance(objects, FsspecObjectStore) and objects.exists(name):
        with wrap_io_errors(f"cannot create the cache directory {path.parent}", StoreError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        temporary_path = path.with_suffix(f".{uuid4().hex}")
        try:
            objects.download(name, temporary_path)
            if _is_intact(temporary_path, expected, verify=True):
                return temporary_path.replace(path)
        finally:
            temporary_path.unlink(missing_ok=True)
    raise CorruptionError(f"{store.url}: {name} is missing or fails its checksum")


def prune_cache(store: SnapshotRepository, manifest: Manifest) -> None:
    """Delete the cached files that are over a day old and not in `manifest`. Existing memory maps stay valid."""
    required = {info.sha256 for bundle in manifest.iter_bundles() for info in bundle.files.values()}
    for path in _get_cache_directory(store).glob("*"):
        with suppress(FileNotFoundError):
            if path.name not in required and path.stat().st_mtime < time.time() - _RETENTION_SECONDS:
                path.unlink()


def _is_intact(path: Path, expected: FileInfo, *, verify: bool) -> bool:
    if not path.is_file() or path.stat().st_size != expected.size:
        return False
    if not verify:
        return True
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest() == expected.sha256


def _get_cache_directory(store: SnapshotRepository) -> Path:
    return user_cache_path("partseek") / sha256(store.url.encode()).hexdigest()[:16]
