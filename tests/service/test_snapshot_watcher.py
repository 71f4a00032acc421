"""Which snapshot a service starts with when the newest one does not load."""

from types import SimpleNamespace

import pytest

import partseek
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import CorruptionError, ServiceError, StoreError
from partseek_query.service.snapshot_watcher import SnapshotWatcher


@pytest.fixture
def create_watcher(small_vault, small_store):
    """A function that returns a watcher of two snapshots, the second of which raises the given error."""
    partseek.index(small_vault, small_store, exclude=["gear/"])
    store = SnapshotRepository(small_store)

    def create_with_error(error):
        def load_snapshot(number, _):
            if number == 2:
                raise error
            return SimpleNamespace(manifest=store.read_manifest(number))

        return SnapshotWatcher(store, load_snapshot, poll_seconds=1)

    return create_with_error


@pytest.mark.parametrize("error", [CorruptionError("checksum"), ServiceError("no partition")])
def test_older_snapshot_replaces_one_that_cannot_be_served(create_watcher, error):
    watcher = create_watcher(error)

    watcher.poll()

    assert watcher.current.manifest.number == 1


def test_store_outage_does_not_bring_back_an_older_snapshot(create_watcher):
    watcher = create_watcher(StoreError("timeout"))

    with pytest.raises(StoreError, match="timeout"):
        watcher.poll()
    with pytest.raises(ServiceError, match="no snapshot is loaded"):
        _ = watcher.current
