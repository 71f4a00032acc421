"""The operations that need no query shape."""

from partseek_query.catalogue.filters import Filters
from partseek_query.options import FilterOptions
from partseek_query.schemas import Part, SnapshotInfo
from partseek_query.search.view import SnapshotView


def browse_parts(view: SnapshotView, options: FilterOptions, max_count: int) -> list[Part]:
    """Return up to `max_count` parts that pass the filters in `options`, by their text and path length."""
    return view.catalogue.browse_parts(Filters.from_options(options), max_count)


def describe_snapshot(view: SnapshotView) -> SnapshotInfo:
    """Return the snapshot's number and methods, and the numbers of visible parts and files."""
    manifest = view.snapshot.manifest
    summary = view.catalogue.summary
    return SnapshotInfo(
        snapshot=manifest.number,
        created=manifest.created,
        parts=summary.part_count,
        files=summary.file_count,
        drawings=summary.drawing_count,
        encoder=manifest.features.encoder,
        has_appearance=view.snapshot.has_appearance,
        methods=[name for name, method in view.methods.items() if method.is_available(view.snapshot)],
    )
