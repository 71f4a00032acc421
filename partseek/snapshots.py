"""The Python API for maintaining the snapshots of a store."""

from datetime import timedelta

from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Url
from partseek_indexer.lifecycle.difference import Difference, compare_snapshots
from partseek_indexer.lifecycle.garbage_collection import CollectionResult, collect_garbage
from partseek_indexer.lifecycle.rollback import release_rollback, roll_back

__all__ = ["diff", "gc", "manifests", "release", "rollback", "verify"]


def manifests(store: Url) -> list[Manifest]:
    """Return the intact manifests of `store`, oldest first. Raise `StoreError` if there is none."""
    repository = SnapshotRepository(store)
    intact_manifests = [manifest for manifest in repository.read_history().values() if manifest]
    return intact_manifests or [repository.load_manifest()]  # which raises an error that names the cause


def diff(store: Url, older: int | None = None, newer: int | None = None) -> Difference:
    """Return the files that differ between two snapshots.

    `newer` defaults to the live snapshot, and `older` to the one that precedes `newer`.
    """
    repository = SnapshotRepository(store)
    newer_manifest = repository.load_manifest(newer)
    if not older:
        earlier_numbers = [number for number in repository.list_snapshot_numbers() if number < newer_manifest.number]
        if not earlier_numbers:
            raise InputError(f"{repository.url} has no snapshot before {newer_manifest.number} to compare it with")
        older = max(earlier_numbers)
    return compare_snapshots(repository, repository.load_manifest(older), newer_manifest)


def verify(store: Url, snapshot: int | None = None) -> list[str]:
    """Check each file of `snapshot`, by default the live one, against its checksum. Return a message per mismatch."""
    repository = SnapshotRepository(store)
    return repository.find_corruption(*repository.load_manifest(snapshot).iter_bundles())


def rollback(store: Url, snapshot: int) -> int:
    """Publish the earlier `snapshot` again and return its new number. Indexing is rejected until `release`."""
    return roll_back(SnapshotRepository(store), snapshot).number


def release(store: Url) -> int:
    """Allow indexing again after a rollback. Return the number of the live snapshot."""
    return release_rollback(SnapshotRepository(store)).number


def gc(store: Url, *, keep: int = 7, grace: timedelta = timedelta(days=1), dry_run: bool = False) -> CollectionResult:
    """Delete old snapshots and the files that only they reference.

    The newest `keep` snapshots remain, as does any that was live within the period `grace`. With `dry_run`, nothing is
    deleted and the result describes what would be.
    """
    return collect_garbage(SnapshotRepository(store), keep, grace, dry_run=dry_run)
