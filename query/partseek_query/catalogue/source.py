"""The entry point to the catalogue of one snapshot, which opens a `Catalogue` for each access scope."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from partseek_core.utils.path_patterns import PathProbe
from partseek_query.catalogue.access_rules import CompiledRules, RuleVerdict, compile_rules, find_unmatched_patterns
from partseek_query.catalogue.access_scope import UNRESTRICTED, AccessScope, CompiledScope, collect_group_names
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.partition.scoped import CACHED_SCOPE_COUNT, ScopedPartition
from partseek_query.catalogue.partition.visibility import PathKind, list_paths
from partseek_query.catalogue.partitions import LocalTransport, Partitions, PartitionUnavailableError, Transport
from partseek_query.snapshot import Snapshot

_ANY_PATH = ""  # a regex
_ADMIT_ALL = RuleVerdict(("*",), admits=True)

type _PathSearch = Callable[[tuple[PathKind, ...], str, bool], bool]


class CatalogueSource:
    """The catalogue of `snapshot` in the partitions of `transport`, or by default in this process."""

    def __init__(self, snapshot: Snapshot, transport: Transport | None = None) -> None:
        self._manifest = snapshot.manifest
        partitions = Partitions(transport or LocalTransport(snapshot), CompiledScope(), range(len(snapshot.shards)))
        self._group_names = frozenset[str]().union(*partitions.call(list_group_names))
        # The caches do not refer to `self`: a reference cycle would keep a replaced snapshot in memory.
        self._search_paths = cache(partial(_search_paths, partitions))
        self._get_catalogue = lru_cache(CACHED_SCOPE_COUNT)(
            partial(_create_catalogue, snapshot, partitions.transport, self._search_paths)
        )

    def open_catalogue(self, scope: AccessScope = UNRESTRICTED) -> Catalogue:
        """Return the catalogue that `scope` may see. Raises `InputError` if a path rule cannot be interpreted."""
        return self._get_catalogue(scope.keep_groups(self._group_names))

    def find_unmatched_patterns(self, patterns: Sequence[str]) -> list[str]:
        """Return those of the access rule `patterns` that match no file."""
        has_path = _create_probe(self._search_paths, "files")
        return find_unmatched_patterns(patterns, self._manifest.vaults, self._manifest.roots, has_path)


@register_operation
def list_group_names(partition: ScopedPartition) -> frozenset[str]:
    """Return the case-folded names of the access groups of all files."""
    columns = (partition.table.get_column("groups"), partition.table.dependencies["groups"])
    return collect_group_names(cell for groups in columns for cell in groups.unique().drop_null().to_pylist())


@register_operation
def has_matching_path(partition: ScopedPartition, kinds: tuple[PathKind, ...], regex: str, with_aliases: bool) -> bool:
    """Return whether `regex` matches any path of the `kinds`, visible or not."""
    path_lists = (
        partition.get_cached(f"paths of {kind}", None, partial(list_paths, partition.table, kind)) for kind in kinds
    )
    return any(paths.has_match(regex, with_aliases) for paths in path_lists)


def _search_paths(partitions: Partitions, kinds: tuple[PathKind, ...], regex: str, with_aliases: bool) -> bool:
    results, missing = partitions.call_available(has_matching_path, kinds, regex, with_aliases)
    if missing and not any(results):
        raise PartitionUnavailableError(missing)
    return any(results)


def _create_probe(search_paths: _PathSearch, *kinds: PathKind) -> PathProbe:
    return lambda regex, /, with_aliases=True: search_paths(kinds, regex, with_aliases)


def _create_catalogue(
    snapshot: Snapshot, transport: Transport, search_paths: _PathSearch, scope: AccessScope
) -> Catalogue:
    manifest = snapshot.manifest

    def compile_for(verdicts: Sequence[RuleVerdict], kind: PathKind, *context: PathKind) -> CompiledRules | None:
        """Return the rules for the paths of `kind`, interpreted against those and the paths of the kinds `context`."""
        if not verdicts or not search_paths((kind,), _ANY_PATH, False):
            return None
        return compile_rules(verdicts, manifest.vaults, manifest.roots, _create_probe(search_paths, *context, kind))

    restrictions = [verdict for verdict in scope.verdicts if not verdict.admits]
    compiled_scope = CompiledScope(
        file_rules=compile_for(scope.verdicts, "files"),
        dependency_rules=compile_for(scope.verdicts, "dependencies", "files"),
        unresolved_rules=compile_for([_ADMIT_ALL, *restrictions] if restrictions else [], "unresolved"),
        groups=scope.groups,
    )
    return Catalogue(snapshot, Partitions(transport, compiled_scope, range(len(snapshot.shards))))
