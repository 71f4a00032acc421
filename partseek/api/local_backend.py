"""The backend that searches a snapshot in this process."""

from collections.abc import Sequence

from partseek.api.backend import Backend
from partseek_query.options import CheckOptions, CompareOptions, FilterOptions, QueryFile, SearchOptions
from partseek_query.schemas import (
    Comparison,
    DuplicateList,
    DuplicateMatch,
    FaceList,
    Facet,
    Part,
    PartClass,
    SearchResponse,
    SnapshotInfo,
)
from partseek_query.search.view import SnapshotView


class LocalBackend(Backend):
    """Applies each operation to `view`. Its module is imported on first use, which shortens a single command."""

    def __init__(self, view: SnapshotView) -> None:
        self._view = view

    def search_parts(self, files: Sequence[QueryFile], options: SearchOptions) -> SearchResponse:
        from partseek_query.search import searching

        return searching.search_parts(self._view, files, options)

    def check_model(self, file: QueryFile, options: CheckOptions) -> DuplicateList:
        from partseek_query.search import duplicates

        return duplicates.check_model(self._view, file, options)

    def compare_parts(self, first: QueryFile | str, second: QueryFile | str, options: CompareOptions) -> Comparison:
        from partseek_query.search import comparing

        return comparing.compare_parts(self._view, first, second, options)

    def find_part_duplicates(self, name: str, tolerance_mm: float) -> list[DuplicateMatch]:
        from partseek_query.search import duplicates

        return duplicates.find_part_duplicates(self._view, name, tolerance_mm)

    def browse_parts(self, options: FilterOptions, max_count: int) -> list[Part]:
        from partseek_query.search import browsing

        return browsing.browse_parts(self._view, options, max_count)

    def count_facets(self) -> list[Facet]:
        return self._view.catalogue.count_facets()

    def classify_files(self, files: Sequence[QueryFile]) -> list[PartClass]:
        from partseek_query.search import classification

        return classification.classify_files(self._view, files)

    def list_classes(self) -> list[PartClass]:
        from partseek_query.search import classification

        return classification.list_classes(self._view)

    def find_part(self, name: str) -> Part:
        return self._view.catalogue.find_part(name)

    def list_part_faces(self, name: str) -> FaceList:
        from partseek_query.search import region_search

        return region_search.list_part_faces(self._view, name)

    def read_thumbnail(self, name: str) -> bytes:
        from partseek_query.search import assets

        return assets.read_thumbnail(self._view, name)

    def describe_snapshot(self) -> SnapshotInfo:
        from partseek_query.search import browsing

        return browsing.describe_snapshot(self._view)
