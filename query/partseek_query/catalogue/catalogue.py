"""The occurrences of one snapshot that one access scope may see."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache, partial

import numpy as np
import pyarrow as pa

from partseek_core.storage.fields import PART_NUMBER, REVISION
from partseek_core.utils.errors import InputError
from partseek_query.catalogue import classes, facets, lookup, results
from partseek_query.catalogue.components import build_tree
from partseek_query.catalogue.conditions import parse_condition
from partseek_query.catalogue.filters import NO_FILTERS, Filters, ResolvedFilters, WordPlan
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.part_records import build_parts, build_variants
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.records import (
    DocumentSet,
    Occurrence,
    OccurrenceBatch,
    OccurrenceKey,
    ResultMembers,
    RowSelection,
    WordMatches,
)
from partseek_query.catalogue.summary import ScopeSummary, summarise_scope
from partseek_query.catalogue.word_planning import ignore_words, list_suggestions, plan_words
from partseek_query.catalogue.word_ranking import WordSearch, rank_results
from partseek_query.catalogue.words.clauses import parse_query
from partseek_query.schemas import Facet, Part, PartClass, Variant
from partseek_query.snapshot import RowAddress, Snapshot

_CACHED_PLAN_COUNT = 16  # the web page repeats the same filters after every stroke


class Catalogue:
    """The occurrences in `partitions`, which are bound to an access scope. It holds no state for each part.

    Every path, field, class and count in a response comes from it, so no other layer has to apply access control.
    Hidden occurrences affect no result and no error. Any method may raise `PartitionUnavailableError`.
    """

    def __init__(self, snapshot: Snapshot, partitions: Partitions) -> None:
        self._snapshot = snapshot
        self._set_partitions(partitions)

    def omit_shards(self, shards: Collection[int]) -> Catalogue:
        """Return the catalogue without the rows of `shards`. It keeps the names and counts that are already known."""
        catalogue = copy(self)
        catalogue._set_partitions(self.partitions.omit_shards(shards))
        return catalogue

    @cached_property
    def summary(self) -> ScopeSummary:
        """The visible fields and classes, and the numbers of parts, files and drawings."""
        return summarise_scope(self.partitions)

    def select_rows(
        self,
        filters: Filters = NO_FILTERS,
        documents: DocumentSet = "geometry",
        class_indices: Collection[int] = (),
        excluded: Collection[RowAddress] = (),
    ) -> RowSelection:
        """Describe the `documents` that have an occurrence that passes `filters`, without the parts `excluded`.

        With `class_indices`, a part must have one of those classes. Raises `InputError` for an invalid filter.
        """
        resolved = self._resolve_filters(filters)
        return RowSelection(resolved, self.summary.known_classes, documents, tuple(class_indices), tuple(excluded))

    def find_occurrence(self, name: str, *, requires_geometry: bool = True) -> Occurrence:
        """Return the occurrence with the part ID or file path `name`.

        Raises `NotFoundError` if there is none, and with `requires_geometry`, `InputError` if it has no geometry.
        """
        return lookup.find_occurrence(self.partitions, name, requires_geometry=requires_geometry)

    def find_addresses(self, part_ids: Sequence[str]) -> set[RowAddress]:
        """Return the locations of the visible parts among `part_ids`."""
        return lookup.find_addresses(self.partitions, part_ids)

    def list_occurrences(self, shards: np.ndarray, rows: np.ndarray) -> OccurrenceBatch:
        """Return the occurrences of the parts at `shards` and `rows`, both of shape (parts,)."""
        return results.list_occurrences(self.partitions, shards, rows)

    def list_results(
        self, shards: np.ndarray, rows: np.ndarray, filters: Filters = NO_FILTERS, units: np.ndarray | None = None
    ) -> list[ResultMembers]:
        """Return the distinct results of the ranked parts at `shards` and `rows`, in that order.

        Only the occurrences that pass `filters` count, and with `units` only those with that many millimetres per unit.
        Among equally preferred files, the best ranked comes first. A part file replaces its instances.
        """
        return results.list_results(self.partitions, shards, rows, units, self._resolve_filters(filters))

    def list_result_addresses(self, occurrence: Occurrence) -> list[RowAddress]:
        """Return the part of `occurrence`, and every part that shares a result with it."""
        return results.list_result_addresses(self.partitions, occurrence.address)

    def sort_by_preference(self, keys: Sequence[OccurrenceKey]) -> list[OccurrenceKey]:
        """Return the occurrences `keys`, starting with the released, latest file."""
        return results.sort_by_preference(self.partitions, keys)

    def get_parts(self, occurrence_groups: Sequence[Sequence[OccurrenceKey]]) -> list[Part]:
        """Describe one part per group of its occurrences. The first of a group is primary; the others are copies."""
        if not occurrence_groups:
            return []
        return build_parts(self.partitions, occurrence_groups, self.summary.known_classes, self._class_names.names)

    def get_variants(self, keys: Sequence[OccurrenceKey]) -> tuple[list[Variant], np.ndarray]:
        """Return the path, ID and size of each occurrence, and their extents (occurrences, 3) without rounding."""
        return build_variants(self.partitions, keys)

    def find_part(self, name: str) -> Part:
        """Describe the result of `find_occurrence(name)`, with the other occurrences of its result as copies."""
        occurrence = self.find_occurrence(name, requires_geometry=False)
        key = occurrence.key
        if name == occurrence.part_id:
            key = self.sort_by_preference(self.list_occurrences(*np.array([occurrence.address]).T).keys.tolist())[0]
        (part,) = self._describe_results([key])
        return part.model_copy(update={"components": build_tree(self.partitions, key, part.path)})

    def browse_parts(self, filters: Filters, max_count: int) -> list[Part]:
        """Return up to `max_count` parts that pass `filters`, by their text and then shortest path first.

        Each file appears once.
        """
        if filters.text:
            return self.search_words(filters, range(max_count)).parts
        return self._describe_results(
            results.browse_results(self.partitions, self._resolve_filters(filters), max_count)
        )

    def search_words(
        self, filters: Filters, page: range, selections: Sequence[RowSelection] = (), *, can_ignore_words: bool = False
    ) -> WordMatches:
        """Return the ranks `page` of the results that pass `filters`, ordered by how well they match its text.

        With `selections`, a part must be in one of them. With `can_ignore_words`, leave out the fewest words if no part
        has them all. An empty `page` gets no suggestions.
        """
        other_filters = self._resolve_filters(filters._replace(text=""))
        plan, has_match = self._plan_words(filters.text)
        search = WordSearch(plan, other_filters, tuple(selections))
        suggestions = list_suggestions(self.partitions, search) if page else []
        if can_ignore_words and not has_match:
            search = search._replace(plan=ignore_words(self.partitions, self._snapshot.synonyms, plan))
        ranked = rank_results(self.partitions, search, page.stop)
        return WordMatches(
            self._describe_results(ranked.keys[page.start :]),
            ranked.scores[page.start :],
            ranked.total,
            parse_query(plan.text).text if plan.is_corrected else None,
            list(search.plan.ignored_words),
            suggestions,
        )

    def iter_batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Yield the named columns of every visible occurrence, in one or more batches.

        They are as large as the catalogue, so a service must not call it.
        """
        for table in self.partitions.call(read_own_columns, list(columns)):
            yield pa.record_batch([column.combine_chunks() for column in table.columns], schema=table.schema)

    def count_facets(self) -> list[Facet]:
        """Return the metadata fields in which some file has a value, with their most frequent values."""
        return self._facets

    def get_classes(self) -> Mapping[int, PartClass]:
        """Return the classes that have a part, by their index in the classifier's output."""
        return self._classes

    def find_class_examples(self, shards: np.ndarray, rows: np.ndarray) -> dict[int, classes.ClassExample]:
        """Return for each class index the result of the first of the parts at `shards` and `rows` that has it."""
        return classes.find_class_examples(self.partitions, self.summary.known_classes, shards, rows)

    @cached_property
    def _facets(self) -> list[Facet]:
        counted = (facets.count_facet(self.partitions, name) for name in self.summary.field_names)
        return [facet for facet in counted if facet.distinct]

    @cached_property
    def _class_names(self) -> classes.ClassNames:
        if not self.summary.visible_classes:
            return classes.ClassNames([], [])
        return classes.name_classes(self._snapshot, self.partitions, self.summary)

    @cached_property
    def _classes(self) -> dict[int, PartClass]:
        if not self.summary.visible_classes:
            return {}
        return classes.summarise_classes(self.partitions, self.summary.known_classes, self._class_names)

    def _set_partitions(self, partitions: Partitions) -> None:
        self.partitions = partitions
        # The caches do not refer to `self`: a reference cycle would keep a replaced snapshot in memory.
        self._plan_words = lru_cache(_CACHED_PLAN_COUNT)(partial(_plan_words, self._snapshot, partitions))
        self._summarise_field = lru_cache(_CACHED_PLAN_COUNT)(partial(facets.summarise_field, partitions))

    def _resolve_filters(self, filters: Filters) -> ResolvedFilters:
        field_names = self.summary.field_names
        conditions = [
            parse_condition(text, self._snapshot, field_names, self._summarise_field) for text in filters.where
        ]
        if filters.latest and not {PART_NUMBER, REVISION} <= set(field_names):
            raise InputError("latest needs a part number and a revision; index with --metadata that has both columns")
        plan = self._plan_words(filters.text)[0] if filters.text else None
        return ResolvedFilters(filters.size, filters.tolerance, tuple(conditions), plan, filters.latest, filters.kind)

    def _describe_results(self, keys: Sequence[OccurrenceKey]) -> list[Part]:
        return self.get_parts(results.add_copies(self.partitions, keys))


@register_operation
def read_own_columns(partition: ScopedPartition, columns: list[str]) -> pa.Table:
    """Implement `Catalogue.iter_batches` for one partition."""
    return partition.table.select_columns(columns).filter(partition.scoped.is_counted)


def _plan_words(snapshot: Snapshot, partitions: Partitions, text: str) -> tuple[WordPlan, bool]:
    return plan_words(partitions, snapshot.synonyms, text)
