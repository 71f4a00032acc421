"""Each caller's groups, from the relations that `partseek standardize` last saved to the store."""

import threading
from functools import lru_cache
from weakref import WeakKeyDictionary

from partseek_core.storage.repository import SnapshotRepository
from partseek_core.storage.shape_relations import list_relation_files, read_relations
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.snapshot import Snapshot
from partseek_query.standardisation.grouping import derive_standardisation
from partseek_query.standardisation.model_files import ModelFiles
from partseek_query.standardisation.schemas import Standardisation


class SavedStandardisations:
    """Derives the groups of a catalogue once per saved file, and retains them for the lifetime of the catalogue."""

    def __init__(self) -> None:
        self._read_relations = lru_cache(1)(read_relations)
        self._results: WeakKeyDictionary[Catalogue, tuple[str, Standardisation]] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def get_page(self, snapshot: Snapshot, catalogue: Catalogue, offset: int, max_count: int) -> Standardisation:
        """Return the totals for `catalogue`, and up to `max_count` groups after the first `offset`."""
        result = self._get_result(snapshot.store, catalogue, snapshot.manifest.number)
        return result.model_copy(update={"groups": result.groups[offset : offset + max_count]})

    def _get_result(self, store: SnapshotRepository, catalogue: Catalogue, snapshot_number: int) -> Standardisation:
        names = list_relation_files(store)
        if not names:
            return Standardisation(snapshot=snapshot_number)
        with self._lock:
            if catalogue not in self._results or self._results[catalogue][0] != names[-1]:
                relations = self._read_relations(store, names[-1])
                files = ModelFiles(catalogue, {part_id for keys in relations.shapes for part_id, _ in keys})
                result = derive_standardisation(files, relations, snapshot_number)
                self._results[catalogue] = names[-1], result
            return self._results[catalogue][1]
