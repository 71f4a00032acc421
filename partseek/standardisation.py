"""The Python API for finding interchangeable parts with different part numbers, and writing reports of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from partseek.reports.decisions import Annotation, apply_decisions, match_annotations, read_annotations
from partseek.reports.report_files import check_report_paths, list_paths
from partseek.reports.standardisation_html import render_standardisation_html
from partseek.reports.standardisation_workbook import write_workbook
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.storage.shape_relations import StandardisationSettings, save_relations
from partseek_core.utils.errors import InputError, StoreError
from partseek_core.utils.limits import DEFAULT_NEAR_MM, DEFAULT_NEAR_PERCENT, DEFAULT_TOLERANCE_MM
from partseek_core.utils.locations import Url, wrap_io_errors
from partseek_core.utils.table_files import normalise_heading
from partseek_core.utils.timing import StageTimer
from partseek_core.utils.validation import wrap_validation_errors
from partseek_indexer.duplicates.shared_shapes import find_shape_relations
from partseek_indexer.execution.provider import ExecutorProvider
from partseek_indexer.progress import Progress
from partseek_query.search.assets import read_thumbnail
from partseek_query.search.view import create_local_view
from partseek_query.snapshot import Snapshot
from partseek_query.standardisation.grouping import derive_standardisation
from partseek_query.standardisation.model_files import ModelFiles
from partseek_query.standardisation.schemas import Money, Standardisation, StandardisationGroup, StandardisationMember

__all__ = ["Money", "Standardisation", "StandardisationGroup", "StandardisationMember", "standardize"]


def standardize(
    store: Url,
    *,
    reports: Url | Iterable[Url] = (),
    decisions: Url | Iterable[Url] = (),
    tolerance_mm: float = DEFAULT_TOLERANCE_MM,
    near_mm: float = DEFAULT_NEAR_MM,
    near_percent: float = DEFAULT_NEAR_PERCENT,
    cost_column: str | None = None,
    quantity_column: str | None = None,
    currency: str | None = None,
    rates: Mapping[str, float] | None = None,
    save: bool = True,
    snapshot: int | None = None,
    address: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Standardisation:
    """Return the groups of identical and nearly identical parts with different part numbers, ranked by saving.

    Args:
        store: A directory or an `s3://` prefix.
        reports: Files to write, each ending in `.html` or `.xlsx`. An existing workbook keeps its decisions.
        decisions: Further workbooks to read decisions from. They are not changed.
        tolerance_mm: The largest deviation between parts that are identical.
        near_mm: The largest deviation between parts that are nearly identical. 0 finds only identical parts.
        near_percent: The limit of that deviation relative to the part's length, and of the difference in volume.
        cost_column: The heading of the unit cost in the metadata, if it is not a usual one.
        quantity_column: Likewise for the quantity.
        currency: The currency of costs that name none, and that to which `rates` convert.
        rates: The value in `currency` of one unit of other currencies, such as `{"USD": 0.92}`.
        save: Whether to save the comparisons to the store, for the service. It is ignored with `snapshot`.
        snapshot: The number of the snapshot, by default the live one.
        address: A Ray cluster to join. Without it, a local Ray starts only if there are many pairs to compare.
        workers: The number of Ray workers, by default one per CPU.
        progress: Called with a stage name, the number of completed comparisons and the total.
    """
    with wrap_validation_errors():
        settings = StandardisationSettings(
            tolerance_mm=tolerance_mm,
            near_mm=near_mm,
            near_percent=near_percent,
            cost_column=cost_column,
            quantity_column=quantity_column,
            currency=currency,
            rates=dict(rates or {}),
        )
    report_paths = list_paths(reports)
    check_report_paths(report_paths, (".html", ".xlsx"))
    repository = SnapshotRepository(store)
    manifest = repository.load_manifest(snapshot)
    view = create_local_view(Snapshot(repository, manifest))
    view.snapshot.require_column("solid", "standardisation")
    files = ModelFiles(view.catalogue)
    _check_columns([cost_column, quantity_column], files.field_names)
    read_workbooks = partial(_read_workbooks, list_paths(decisions), report_paths, files.field_names)
    read_workbooks()  # fails before the comparisons, which can take long

    progress = progress or (lambda *_: None)
    with ExecutorProvider(address, workers, gpu_count=0, progress=progress, timer=StageTimer()) as executors:
        relations = find_shape_relations(
            repository, manifest, executors, workers, progress, files.table, files.number_labels, settings
        )
    result = derive_standardisation(files, relations, manifest.number)

    matched = match_annotations(result, *read_workbooks())  # a user may have saved further decisions meanwhile
    result = apply_decisions(result, matched)
    for path in sorted(report_paths, key=_is_workbook, reverse=True):
        if _is_workbook(path):
            write_workbook(path, result, matched, files.field_names)
        else:
            page = render_standardisation_html(result, partial(read_thumbnail, view))
            with wrap_io_errors(f"cannot write {path}", InputError):
                path.write_bytes(page)
    if save and snapshot is None:
        try:
            save_relations(repository, relations)
        except StoreError as error:
            raise StoreError(f"{error}; with a read-only store, give --no-save") from error
    return result


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def _check_columns(headings: Iterable[str | None], field_names: Sequence[str]) -> None:
    for heading in filter(None, headings):
        if normalise_heading(heading) not in field_names:
            raise InputError(
                f"the metadata has no column {heading!r}; its columns are: {', '.join(field_names) or 'none'}"
            )


def _read_workbooks(
    decision_paths: list[Path], report_paths: list[Path], field_names: Sequence[str]
) -> tuple[list[Annotation], list[str]]:
    """Return the rows and the user's headings of `decision_paths`, and of the reports that would be overwritten."""
    paths = [*(path for path in report_paths if _is_workbook(path) and path.exists()), *decision_paths]
    workbooks = [read_annotations(path, field_names) for path in dict.fromkeys(paths)]
    return [row for rows, _ in workbooks for row in rows], [name for _, headings in workbooks for name in headings]
