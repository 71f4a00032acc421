"""Opens a store as a caller with restricted access sees it, without a service."""

from partseek.api.local_backend import LocalBackend
from partseek.api.searching import Index
from partseek_core.storage.repository import SnapshotRepository
from partseek_query.catalogue.access_rules import RuleVerdict
from partseek_query.catalogue.access_scope import UNRESTRICTED, AccessScope
from partseek_query.catalogue.source import CatalogueSource
from partseek_query.ranking.registry import METHODS
from partseek_query.search.view import SnapshotView
from partseek_query.snapshot import Snapshot
from tests.support.partitions import SerialisingTransport


def open_view(store, *hidden_patterns, methods=METHODS, partition_count=None):
    """Return a view of the newest snapshot of `store`, without the files that match `hidden_patterns`.

    With `partition_count`, the shards are in that many partitions, behind the wire format.
    """
    repository = SnapshotRepository(store)
    snapshot = Snapshot(repository, repository.load_manifest())
    source = CatalogueSource(snapshot, SerialisingTransport(snapshot, partition_count) if partition_count else None)
    scope = AccessScope((RuleVerdict(("*",), admits=True), RuleVerdict(hidden_patterns, admits=False)))
    return SnapshotView(snapshot, source.open_catalogue(scope if hidden_patterns else UNRESTRICTED), methods)


def open_index(store, *hidden_patterns, methods=METHODS, partition_count=None):
    """Return the Python API for the result of `open_view`."""
    return Index(LocalBackend(open_view(store, *hidden_patterns, methods=methods, partition_count=partition_count)))
