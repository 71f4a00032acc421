"""Directories and bucket prefixes, accessed through fsspec."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from os import PathLike, fspath
from typing import Any

from fsspec import AbstractFileSystem
from fsspec.core import url_to_fs
from fsspec.implementations.local import LocalFileSystem

from partseek_core.utils.errors import InputError, PartseekError

type Url = str | PathLike[str]


class Location:
    """A root path on a file system. Unpickling it in another process opens one connection per URL."""

    def __init__(self, url: Url, *, has_immutable_files: bool = False) -> None:
        """Connect to `url`, a local path or an `s3://` prefix.

        s3fs downloads a large object as concurrent ranges without `If-Match`, which can mix two versions of it. That is
        allowed only with `has_immutable_files`; otherwise each object is read by a single request.
        """
        url = fspath(url)
        if re.match(r"\w+://[^/]*:[^/]*@", url):
            raise InputError("a URL contains a password; put credentials in the environment or the AWS settings")
        # A cached listing would hide the files that other processes write.
        options: dict[str, Any] = {"use_listings_cache": False, "skip_instance_cache": True}
        if url.startswith(("s3://", "s3a://")) and not has_immutable_files:
            options["max_concurrency"] = 1
        try:
            self.fs: AbstractFileSystem
            self.fs, root = url_to_fs(url, **options)
        except (ValueError, ImportError) as error:
            raise InputError(f"{url}: {error}; give a directory or an s3:// URL") from error
        self.root: str = root.rstrip("/")
        self.is_local = isinstance(self.fs, LocalFileSystem)
        self.url: str = (self.root or "/") if self.is_local else self.fs.unstrip_protocol(self.root)

    def __reduce__(self) -> tuple[object, ...]:
        return _get_cached_location, (self.url,)

    def path(self, name: str) -> str:
        """Return the fsspec path of `name`, which is relative to the root."""
        return f"{self.root}/{name}"


@cache
def _get_cached_location(url: str) -> Location:
    return Location(url)


@contextmanager
def wrap_io_errors(prefix: str, error_type: type[PartseekError]) -> Iterator[None]:
    """Raise any I/O failure as `error_type("PREFIX: CAUSE")`. Object store clients raise more than `OSError`."""
    try:
        yield
    except PartseekError, MemoryError:
        raise
    except FileNotFoundError as error:
        raise error_type(f"{prefix}: it does not exist") from error
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise error_type(f"{prefix}: {cause}") from error
