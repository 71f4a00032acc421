"""Deletion of the files that no snapshot, server or run needs."""

import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from partseek_core.storage.layout import (
    BUNDLE_FILENAME_PATTERN,
    CHECKPOINT_DIRECTORY,
    LEASE_DIRECTORY,
    RUN_ID_PATTERN,
    BundleKind,
    get_manifest_name,
    parse_start_time,
)
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.object_store import TEMPORARY_SUFFIX_PATTERN
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_indexer.lifecycle.leases import Lease, read_leases

_RUN = rf"(?P<run>{RUN_ID_PATTERN})"
_TEMPORARY = rf"({TEMPORARY_SUFFIX_PATTERN})?"
_BUNDLE_FILE = re.compile(rf"[a-z]+/{_RUN}-[0-9a-f]{{8}}/{BUNDLE_FILENAME_PATTERN}{_TEMPORARY}")
_CHECKPOINT_FILE = re.compile(rf"{CHECKPOINT_DIRECTORY}/[0-9a-f]{{12}}/{_RUN}-[0-9a-f]{{8}}\.(npz|parquet){_TEMPORARY}")
_LEASE_FILE = re.compile(rf"{LEASE_DIRECTORY}/{_RUN}\.(json|beat){_TEMPORARY}")


class CollectionResult(NamedTuple):
    """What was deleted."""

    snapshots: list[int]
    files: int
    size: int  # bytes


def collect_garbage(
    store: SnapshotRepository, keep_count: int, grace_period: timedelta, *, dry_run: bool = False
) -> CollectionResult:
    """Keep the last `keep_count` snapshots and those that were live within `grace_period`, and delete the rest."""
    if keep_count < 1:
        raise InputError("--keep must be at least 1, because the live snapshot is never deleted")
    # The order matters. The writer of a listed file has a lease that is read below, has published, or has died.
    file_sizes: dict[str, int] = {}
    for directory in (*BundleKind, CHECKPOINT_DIRECTORY, LEASE_DIRECTORY):
        file_sizes |= store.objects.list_files(directory)
    live = store.load_manifest()
    expired_numbers = _find_expired_snapshots(store, live, keep_count, grace_period)
    if not dry_run:
        store.objects.delete(map(get_manifest_name, expired_numbers))

    leases = read_leases(store)
    active_leases = {lease.run: lease for lease in leases if not lease.is_expired(store)}
    if not dry_run:
        store.objects.delete(lease.record_name for lease in leases if lease.run not in active_leases)
    leased_directories = {directory for lease in active_leases.values() for directory in lease.uses}
    referenced_names = {
        name
        for number, manifest in store.read_history().items()
        if manifest and number not in expired_numbers
        for bundle in manifest.iter_bundles()
        for name in bundle.names
    }

    def is_garbage(name: str) -> bool:
        if match := _CHECKPOINT_FILE.fullmatch(name):
            # Any run may resume from any checkpoint, until a later snapshot has been published.
            return not active_leases and parse_start_time(match["run"]) <= live.created
        match = _BUNDLE_FILE.fullmatch(name) or _LEASE_FILE.fullmatch(name)
        if match is None or match["run"] in active_leases:
            return False
        return name not in referenced_names and name.rpartition("/")[0] not in leased_directories

    garbage = list(filter(is_garbage, file_sizes))
    if not dry_run:
        _delete_tables_first(store, garbage)
    return CollectionResult(expired_numbers, len(garbage), sum(file_sizes[name] for name in garbage))


def delete_checkpoints(store: SnapshotRepository, publisher: Lease) -> None:
    """Delete all checkpoints after `publisher` has published, unless another active run may depend on them."""
    names = [name for name in store.objects.list_files(CHECKPOINT_DIRECTORY) if _CHECKPOINT_FILE.fullmatch(name)]
    if all(lease == publisher or lease.is_expired(store) for lease in read_leases(store)):
        _delete_tables_first(store, names)


def _find_expired_snapshots(
    store: SnapshotRepository, live: Manifest, keep_count: int, grace_period: timedelta
) -> list[int]:
    """A server may still use a snapshot until `grace_period` after the publication of its successor."""
    history = store.read_history()
    deletable = set(list(history)[:-keep_count])
    return [
        number
        for number, successor in pairwise(history)
        if number in deletable and datetime.now(UTC) - (history[successor] or live).created >= grace_period
    ]


def _delete_tables_first(store: SnapshotRepository, names: list[str]) -> None:
    """If this is interrupted, no checkpoint's result table refers to features that have been deleted."""
    store.objects.delete(name for name in names if name.endswith(".parquet"))
    store.objects.delete(name for name in names if not name.endswith(".parquet"))
