"""A snapshot as one caller sees it, which is the first argument of every operation in this package."""

from dataclasses import dataclass
from functools import cached_property, partial

from partseek_core.matching.shape import Shape
from partseek_core.matching.stored import decode_shape, get_geometry_column
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.catalogue.records import Occurrence
from partseek_query.catalogue.source import CatalogueSource
from partseek_query.inputs.queries import IndexedPartQuery
from partseek_query.ranking.registry import METHODS, RankingMethods
from partseek_query.search.shards import Shards
from partseek_query.snapshot import RowAddress, Snapshot


@dataclass(frozen=True)
class SnapshotView:
    """A snapshot, the caller's catalogue of it, and the ranking methods by name."""

    snapshot: Snapshot
    catalogue: Catalogue
    methods: RankingMethods

    @cached_property
    def shards(self) -> Shards:
        """The shards, which are in the same partitions as the catalogue."""
        return Shards(self.catalogue.partitions, self.methods)

    def read_part_query(self, occurrence: Occurrence) -> IndexedPartQuery:
        """Return an indexed part as a query."""
        columns = self.shards.read_features(occurrence.address)
        columns["preview"] = self.shards.read_asset(occurrence.address, "preview")
        unit = occurrence.millimetres_per_unit
        return IndexedPartQuery(columns, unit, partial(self.read_shape, occurrence.address, unit))

    def read_shape(self, address: RowAddress, millimetres_per_unit: float) -> Shape | None:
        """Return the most precise geometry of an indexed part, or None if that is an empty preview."""
        name = get_geometry_column(self.snapshot.shards[address.shard].columns.names)
        return decode_shape(self.shards.read_values([address], [name, "radius"])[0], millimetres_per_unit)


def create_local_view(snapshot: Snapshot, methods: RankingMethods = METHODS) -> SnapshotView:
    """Return a view of every file in `snapshot`, which is searched in this process."""
    return SnapshotView(snapshot, CatalogueSource(snapshot).open_catalogue(), methods)
