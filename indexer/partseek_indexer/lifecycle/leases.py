"""Leases, which protect the files that a run reads and writes from garbage collection."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from partseek_core.storage.layout import (
    LEASE_DIRECTORY,
    RUN_ID_PATTERN,
    BundleKind,
    create_run_id,
    get_manifest_name,
    parse_start_time,
)
from partseek_core.storage.manifest import Manifest, Record
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import StoreError

_HEARTBEAT_SECONDS = 60
_TIMEOUT_MINUTES = 15


class Lease(Record):
    """Covers the directories in `uses`, and every name that `allocate_name` returns."""

    run: str  # the run ID
    uses: list[str]

    @property
    def record_name(self) -> str:
        return f"{LEASE_DIRECTORY}/{self.run}.json"

    @property
    def heartbeat_name(self) -> str:
        return f"{LEASE_DIRECTORY}/{self.run}.beat"

    def allocate_name(self, parent_directory: str) -> str:
        """Return an unused name in `parent_directory` that starts with the run ID."""
        return f"{parent_directory}/{self.run}-{uuid4().hex[:8]}"

    def publish_manifest(self, store: SnapshotRepository, manifest: Manifest) -> bool:
        """Publish `manifest` if the lease is still valid. Return False if another run has published first."""
        # Garbage collection deletes an expired lease before any file that it covered.
        if not store.objects.exists(self.record_name):
            raise StoreError(
                f"run {self.run} sent no heartbeat to {store.url} for {_TIMEOUT_MINUTES} minutes, so its files were "
                "garbage-collected; run it again"
            )
        return store.publish_manifest(manifest)

    def is_expired(self, store: SnapshotRepository) -> bool:
        """Return whether the run has stopped sending heartbeats."""
        if store.objects.exists(self.heartbeat_name):
            last_heartbeat = datetime.fromisoformat(store.objects.read(self.heartbeat_name).decode())
        else:
            last_heartbeat = parse_start_time(self.run)
        return datetime.now(UTC) - last_heartbeat > timedelta(minutes=_TIMEOUT_MINUTES)


@contextmanager
def acquire_lease(store: SnapshotRepository, source: Manifest | None) -> Iterator[Lease]:
    """Yield a lease on the files of the snapshot `source`, and renew it until the block exits."""
    directories = {bundle.directory for bundle in source.iter_bundles()} if source else set()
    lease = Lease(run=create_run_id(), uses=sorted(directories))
    _register_lease(store, lease)
    released = threading.Event()

    def send_heartbeats() -> None:
        while not released.wait(_HEARTBEAT_SECONDS):
            with suppress(StoreError):
                store.objects.write(lease.heartbeat_name, datetime.now(UTC).isoformat().encode())

    threading.Thread(target=send_heartbeats, daemon=True).start()
    try:
        # Garbage collection deletes a manifest first, then reads the leases, and then deletes the snapshot's files.
        if source and not store.objects.exists(get_manifest_name(source.number)):
            raise StoreError(f"snapshot {source.number} has just been garbage-collected; try again")
        yield lease
    finally:
        released.set()
        with suppress(StoreError):  # garbage collection deletes them otherwise
            prefix = f"{BundleKind.TEMPORARY}/{lease.run}-"
            names = store.objects.list_files(BundleKind.TEMPORARY)
            store.objects.delete(name for name in names if name.startswith(prefix))
        with suppress(StoreError):  # the lease then expires
            store.objects.delete([lease.record_name, lease.heartbeat_name])


def read_leases(store: SnapshotRepository) -> list[Lease]:
    """Return all leases in the store, including expired ones."""
    leases = []
    for name in store.objects.list_files(LEASE_DIRECTORY):
        if re.fullmatch(rf"{LEASE_DIRECTORY}/{RUN_ID_PATTERN}\.json", name):
            try:
                leases.append(Lease.model_validate_json(store.objects.read(name)))
            except StoreError:
                if store.objects.exists(name):  # otherwise its run has just ended
                    raise
    return leases


def _register_lease(store: SnapshotRepository, lease: Lease) -> None:
    """Create the lease's record twice, which also checks that the store rejects the second of two publishers."""
    content = lease.model_dump_json().encode()
    store.objects.create(lease.record_name, content)
    if store.objects.create(lease.record_name, content + b"\n"):
        store.objects.delete([lease.record_name])
        raise StoreError(
            f"{store.url} ignores conditional writes, so one run could overwrite another; upgrade its server"
        )
