"""The Python API for indexing vaults and reading the report of a run."""

from collections.abc import Iterable
from datetime import datetime
from os import PathLike
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import omit_skipped, read_partition
from partseek_core.storage.manifest import Manifest, Record, RunSummary
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.locations import Url
from partseek_core.utils.validation import wrap_validation_errors
from partseek_indexer.progress import Progress
from partseek_indexer.settings import IndexSettings


class Failure(Record):
    """A file, or one body of a file, that could not be indexed."""

    path: str
    body: str | None  # the body's name, if the rest of the file was indexed
    cause: str  # the error message
    retried: bool  # whether the next run reads the file again even if it is unchanged
    searchable: bool  # whether the shape from an earlier run is still indexed


class FileWithoutGeometry(Record):
    """A valid file that is found by its name and properties, but not by shape. It does not count as failed."""

    path: str
    cause: str  # why it has no geometry, and the remedy


class Report(RunSummary):
    """The summary of the run that published a snapshot, with every failure and every file without geometry."""

    snapshot: int
    created: datetime
    parts: int
    drawings: int
    failures: list[Failure]
    without_geometry: list[FileWithoutGeometry]


def index(vaults: Url | Iterable[Url], store: Url, *, progress: Progress | None = None, **settings: Any) -> Report:
    """Index the changes in `vaults`, and publish a new snapshot in `store`.

    Args:
        vaults: One or more directories or `s3://` prefixes, which are only read.
        store: A directory or an `s3://` prefix.
        progress: Called with a stage name, the number of completed files and the total.
        settings: The options of `partseek index`, such as `labels="classes.csv"` or `exclude=["old/"]`.
    """
    # These are slow to import, and `report` does not need them.
    from partseek_core.utils.kernel_cache import enable_lazy_kernel_cache

    enable_lazy_kernel_cache()
    from partseek_indexer.pipeline import index_vaults

    vault_urls = [vaults] if isinstance(vaults, str | PathLike) else list(vaults)
    with wrap_validation_errors():
        validated_settings = IndexSettings.model_validate(settings)
    repository = SnapshotRepository(store)
    manifest = index_vaults(vault_urls, repository, validated_settings, progress or (lambda *_: None))
    return _build_report(repository, manifest)


def report(store: Url, snapshot: int | None = None) -> Report:
    """Return the report of the run that published the snapshot numbered `snapshot`, by default the live one."""
    repository = SnapshotRepository(store)
    return _build_report(repository, repository.load_manifest(snapshot))


def _select_reported_rows(rows: pa.Table) -> pa.Table:
    lacks_geometry = pc.and_(rows["geometry_error"].is_valid(), rows["page_count"].is_null())
    return rows.filter(pc.or_(rows["problem"].is_valid(), lacks_geometry))


def _build_report(repository: SnapshotRepository, manifest: Manifest) -> Report:
    columns = ["path", "problem", "reader", "part", "body", "geometry_error", "page_count"]
    partitions = (read_partition(repository, manifest, number, columns) for number in range(len(manifest.shards) + 1))
    catalogue = omit_skipped(pa.concat_tables(map(_select_reported_rows, partitions)))
    failed_rows = catalogue.filter(catalogue["problem"].is_valid()).sort_by("path").to_pylist()
    failures = [
        Failure(
            path=row["path"],
            body=row["body"],
            cause=row["problem"],
            retried=row["reader"] is None,
            searchable=row["part"] is not None and (row["geometry_error"] is None or row["page_count"] is not None),
        )
        for row in failed_rows
    ]
    rows_without_geometry = catalogue.filter(catalogue["geometry_error"].is_valid()).sort_by("path").to_pylist()
    without_geometry = [
        FileWithoutGeometry(path=row["path"], cause=row["geometry_error"])
        for row in rows_without_geometry
        if row["problem"] is None and row["page_count"] is None
    ]
    return Report(
        **dict(manifest.summary),
        snapshot=manifest.number,
        created=manifest.created,
        parts=manifest.parts,
        drawings=manifest.drawing_count,
        failures=failures,
        without_geometry=without_geometry,
    )
