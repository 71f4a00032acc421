"""Checks that stop a run from publishing the result of an accident, such as an unmounted share."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.errors import VaultError
from partseek_core.utils.tables import count_true, is_in
from partseek_indexer.catalogue.changes import compute_version_keys
from partseek_indexer.catalogue.stored_listing import StoredListing

_GENERIC_FORMATS = ("pdf", "svg", "tiff")
_REMOVAL_REMEDY = "Nothing was published. Check that all of it is mounted, or confirm with --allow-removal"


def check_removals(
    files: pa.Table, previous: pa.Table, retained_count: int, vault_urls: Mapping[str, str], listing: StoredListing
) -> None:
    """Raise `VaultError` if too many of the `previous` files are missing from `files`. A moved file is not missing.

    `retained_count` further files with a part are unchanged. `files` includes those that have a part of `previous`.
    """
    previous = previous.filter(previous["part"].is_valid())
    previous_count = len(previous) + retained_count
    is_present = pc.or_(is_in(previous["path"], files["path"]), is_in(previous["part"], files["part"]))
    missing_paths = previous["path"].filter(pc.invert(is_present)).sort()
    for prefix, url in vault_urls.items():
        if _has_prefix(missing_paths, prefix) and prefix not in listing.prefixes:
            raise VaultError(f"the vault {url} had CAD files and now lists none. {_REMOVAL_REMEDY}")
    for link in listing.dangling:
        if _has_prefix(missing_paths, f"{link}/"):
            raise VaultError(f"the link {link} led to CAD files, and its target is now missing. {_REMOVAL_REMEDY}")
    if len(missing_paths) > _compute_limit(previous_count, fraction=0.1, small_limit=20, minimum=2):
        raise VaultError(
            f"{len(missing_paths):,} of the vault's {previous_count:,} files are missing, such as "
            f"{missing_paths[len(missing_paths) // 2]}. {_REMOVAL_REMEDY}"
        )


def check_failures(files: pa.Table, previous: pa.Table, listing: pa.Table) -> None:
    """Raise `VaultError` if too many of the `files` that are new or changed since `previous` have failed.

    A file whose format in `listing` is not specific to CAD counts only once it is known to be a drawing. A vault may
    have any number of encrypted datasheets.
    """
    generic_paths = listing["path"].filter(pc.is_in(listing["format"], pa.array(_GENERIC_FORMATS)))
    files = files.filter(pc.or_(files["part"].is_valid(), pc.invert(is_in(files["path"], generic_paths))))
    keys = compute_version_keys(files)
    has_failed = files["problem"].is_valid()
    previous_failure_keys = compute_version_keys(previous.filter(previous["problem"].is_valid()))
    new_failures = files.filter(pc.and_(has_failed, pc.invert(is_in(keys, previous_failure_keys))))
    is_new_success = pc.invert(pc.or_(has_failed, is_in(keys, compute_version_keys(previous))))
    attempt_count = len(new_failures) + count_true(is_new_success)
    if len(new_failures) > _compute_limit(attempt_count, fraction=0.2, small_limit=50, minimum=9):
        raise VaultError(
            f"{len(new_failures):,} of {attempt_count:,} new or changed files failed, such as "
            f"{new_failures['path'][0]} ({new_failures['problem'][0]}). Nothing was published. Fix the cause and give "
            "--retry-failed, or confirm with --allow-failures"
        )


def _compute_limit(total: int, *, fraction: float, small_limit: int, minimum: int) -> float:
    """Return `fraction` of `total`. A small total tolerates up to `small_limit`, if that is at most half of it."""
    return max(fraction * total, min(total / 2, small_limit), minimum)


def _has_prefix(paths: pa.ChunkedArray, prefix: str) -> bool:
    return count_true(pc.starts_with(paths, prefix)) > 0
