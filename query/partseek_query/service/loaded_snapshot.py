"""A snapshot that a standalone service or a gateway has loaded, and the view of it for each access scope."""

import logging
import threading
from contextlib import suppress
from typing import Self

from partseek_core.storage.cache import prune_cache
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError, PartseekError, ServiceError
from partseek_query.catalogue.access_scope import UNRESTRICTED, AccessScope
from partseek_query.catalogue.partitions import LocalTransport
from partseek_query.catalogue.source import CatalogueSource
from partseek_query.distributed.client import RemoteTransport
from partseek_query.distributed.replicas import Replicas
from partseek_query.options import SearchOptions, StrokeSketch
from partseek_query.ranking.registry import METHODS
from partseek_query.search.searching import search_parts
from partseek_query.search.view import SnapshotView
from partseek_query.snapshot import Snapshot

_WARM_UP_SKETCH: StrokeSketch = [[(0, 0), (2, 0), (0, 1), (0, 0)]]
_WARM_UP_HOLES = "0,0,1;1000,0,1"
_WARM_UP_TEXT = "bracket"

logger = logging.getLogger("partseek")


class LoadedSnapshot:
    """Snapshot `number` of `store`, verified and warmed up. With `replicas`, its parts stay on those servers.

    It shares the verified files of the `previous` snapshot, and its encoders if the feature settings are equal.
    """

    def __init__(
        self, store: SnapshotRepository, replicas: Replicas | None, number: int, previous: Self | None
    ) -> None:
        self.manifest = store.read_manifest(number)
        prune_cache(store, self.manifest)
        self._snapshot = snapshot = Snapshot(store, self.manifest)
        local_shard_numbers = range(0 if replicas else len(snapshot.shards))
        verified_names = previous._snapshot.verified_names if previous else ()
        snapshot.preload(local_shard_numbers, is_frontend=True, verified_names=verified_names)
        # Encoders load their weights in the warm-up, which scores nothing in a snapshot without parts.
        if previous and previous.manifest.parts and previous.manifest.features == self.manifest.features:
            snapshot.encoders = previous._snapshot.encoders

        self._transport = RemoteTransport(replicas, self.manifest) if replicas else LocalTransport(snapshot)
        if isinstance(self._transport, LocalTransport):
            self._transport.partition.table.load_columns()
        self._catalogue_source = CatalogueSource(snapshot, self._transport)
        self._checked_pattern_lists: set[tuple[str, ...]] = set()
        self._pattern_check_lock = threading.Lock()
        with suppress(ServiceError):  # spares the first caller the loading of the encoders and the kernels
            options = SearchOptions(classify=1, fold=True, lines_only=True)
            search_parts(self.open_view(UNRESTRICTED), [], options, [_WARM_UP_SKETCH])
        if snapshot.has_appearance:
            self._warm_up_deep_encoder()
        with suppress(InputError):  # raised if the snapshot has no holes
            search_parts(self.open_view(UNRESTRICTED), [], SearchOptions(holes=_WARM_UP_HOLES))
        search_parts(self.open_view(UNRESTRICTED), [], SearchOptions(text=_WARM_UP_TEXT))

    def open_view(self, scope: AccessScope) -> SnapshotView:
        """Return what `scope` may see. Raises `ServiceError` if an access rule cannot be applied to this snapshot."""
        try:
            self._log_unmatched_patterns(scope)
            catalogue = self._catalogue_source.open_catalogue(scope)
        except InputError as error:
            # The cause names the rule, which may name a hidden directory, so only the log gets it.
            fields = {"snapshot": self.manifest.number, "cause": str(error)}
            logger.error("an access rule cannot be applied", extra={"fields": fields})
            raise ServiceError("the access file is invalid; see the service log for the cause") from error
        return SnapshotView(self._snapshot, catalogue, METHODS)

    def refresh(self) -> None:
        """On a gateway, update the list of partition servers."""
        if isinstance(self._transport, RemoteTransport):
            self._transport.refresh_routing()

    def _warm_up_deep_encoder(self) -> None:
        """Only log a failure. Raising would leave an older snapshot in service, with its files and access groups."""
        try:
            with suppress(ServiceError):
                search_parts(self.open_view(UNRESTRICTED), [], SearchOptions(), [_WARM_UP_SKETCH])
        except PartseekError as error:
            fields = {"snapshot": self.manifest.number, "cause": str(error)}
            logger.error("cannot load the deep encoder", extra={"fields": fields})

    def _log_unmatched_patterns(self, scope: AccessScope) -> None:
        """Warn of each pattern that matches no file, on the first request under each set of rules."""
        patterns = tuple(dict.fromkeys(pattern for verdict in scope.verdicts for pattern in verdict.patterns))
        with self._pattern_check_lock:
            if not patterns or patterns in self._checked_pattern_lists:
                return
            for pattern in self._catalogue_source.find_unmatched_patterns(patterns):
                fields = {"snapshot": self.manifest.number, "pattern": pattern}
                logger.warning("an access rule pattern matches no file", extra={"fields": fields})
            self._checked_pattern_lists.add(patterns)
