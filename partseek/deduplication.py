"""The Python API for finding the duplicates in a store and writing reports of them."""

from collections.abc import Callable, Iterable

from partseek.reports.duplicates_html import render_duplicates_html
from partseek.reports.duplicates_spreadsheets import render_duplicates_csv, render_duplicates_xlsx
from partseek.reports.report_files import check_report_paths, list_paths
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_core.utils.locations import Url, wrap_io_errors
from partseek_core.utils.timing import StageTimer
from partseek_core.utils.validation import wrap_validation_errors
from partseek_indexer.duplicates.groups import Group, Member, find_groups
from partseek_indexer.duplicates.verifier import PairVerifier
from partseek_indexer.execution.provider import ExecutorProvider
from partseek_indexer.progress import Progress
from partseek_query.options import CheckOptions

__all__ = ["Group", "Member", "duplicates"]


def duplicates(
    store: Url,
    *,
    reports: Url | Iterable[Url] = (),
    snapshot: int | None = None,
    address: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    tolerance_mm: float = DEFAULT_TOLERANCE_MM,
) -> list[Group]:
    """Return the groups of files and bodies that are identical in shape, mirror images, or scaled copies.

    Args:
        store: A directory or an `s3://` prefix.
        reports: Files to write, each ending in `.csv`, `.xlsx` or `.html`.
        snapshot: The number of the snapshot, by default the live one.
        address: A Ray cluster to join. Without it, a local Ray starts only if there are many pairs to compare.
        workers: The number of Ray workers, by default one per CPU.
        progress: Called with a stage name, the number of completed parts and the total.
        tolerance_mm: The largest deviation between parts that are the same.
    """
    with wrap_validation_errors():
        options = CheckOptions(tolerance_mm=tolerance_mm)
    renderers: dict[str, Callable[[list[Group], SnapshotRepository, Manifest], bytes]] = {
        ".csv": render_duplicates_csv,
        ".xlsx": render_duplicates_xlsx,
        ".html": render_duplicates_html,
    }
    report_paths = list_paths(reports)
    check_report_paths(report_paths, renderers)  # before the comparison, which can take a long time

    repository = SnapshotRepository(store)
    manifest = repository.load_manifest(snapshot)
    progress = progress or (lambda *_: None)
    with ExecutorProvider(address, workers, gpu_count=0, progress=progress, timer=StageTimer()) as executors:
        verifier = PairVerifier(repository, manifest.shards, executors, workers, progress, options.tolerance_mm)
        groups = find_groups(repository, manifest, verifier)
    for path in report_paths:
        content = renderers[path.suffix.lower()](groups, repository, manifest)
        with wrap_io_errors(f"cannot write {path}", InputError):
            path.write_bytes(content)
    return groups
