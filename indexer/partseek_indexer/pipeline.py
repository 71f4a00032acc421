"""An indexing run: it lists the vaults, builds a snapshot with `SnapshotBuilder`, and publishes it."""

from collections.abc import Sequence
from contextlib import suppress

from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError, StoreError
from partseek_core.utils.locations import Location, Url
from partseek_core.utils.timing import StageTimer
from partseek_indexer.catalogue.export_files import fetch_export_files
from partseek_indexer.catalogue.stored_listing import walk_vaults, write_listing
from partseek_indexer.catalogue.synonyms import read_synonym_lines
from partseek_indexer.configuration import resolve_config
from partseek_indexer.context import RunContext
from partseek_indexer.execution.provider import ExecutorProvider
from partseek_indexer.lifecycle.garbage_collection import delete_checkpoints
from partseek_indexer.lifecycle.leases import acquire_lease
from partseek_indexer.parent import load_parent
from partseek_indexer.progress import Progress
from partseek_indexer.settings import IndexSettings
from partseek_indexer.snapshot_builder import SnapshotBuilder
from partseek_indexer.sources.listing import assign_vault_prefixes, resolve_canonical_path

_MAX_PUBLISH_ATTEMPTS = 5


def index_vaults(
    urls: Sequence[Url], store: SnapshotRepository, settings: IndexSettings, progress: Progress
) -> Manifest:
    """Index the vaults at `urls` and publish a snapshot. If another run publishes first, start again on top of it."""
    vaults = assign_vault_prefixes(urls)
    if any(
        resolve_canonical_path(Location(store.url)).is_relative_to(resolve_canonical_path(vault))
        for vault in vaults.values()
    ):
        raise InputError(
            f"the store {store.url} is inside the vault, which is never written to; choose another location"
        )
    with fetch_export_files(settings) as exports:
        synonym_lines = read_synonym_lines(settings)
        store.objects.check_file_system()
        timer = StageTimer()
        for _ in range(_MAX_PUBLISH_ATTEMPTS):
            # The parent is read first, so that no snapshot has an older listing than its parent.
            parent = load_parent(store, settings)
            config = resolve_config(vaults, settings, parent.manifest)
            progress("list", 0, 0)
            with timer.measure("list"):
                lister = walk_vaults(config)
            gpu_count = settings.gpus if config.uses_gpu else 0
            with (
                acquire_lease(store, parent.manifest) as lease,
                ExecutorProvider(settings.address, settings.workers, gpu_count, progress, timer) as executors,
            ):
                context = RunContext(store, lease, executors, progress, timer)
                with timer.measure("list"):
                    listing = write_listing(context, config, lister, parent.file_count)
                del lister  # it holds the name of every file
                manifest = SnapshotBuilder(context, config, settings, parent, listing).build_manifest(
                    exports, synonym_lines
                )
                if lease.publish_manifest(store, manifest):
                    with suppress(StoreError):  # garbage collection deletes them otherwise
                        delete_checkpoints(store, lease)
                    return manifest
    raise StoreError(
        f"another run published to {store.url} first in {_MAX_PUBLISH_ATTEMPTS} attempts; schedule one run at a time"
    )
