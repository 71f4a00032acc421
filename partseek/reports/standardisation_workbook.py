"""The standardisation report as a workbook with a row for each part, in which users record their decisions."""

import shutil
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from uuid import uuid4
from zipfile import ZipFile

from partseek.reports.decisions import DECISION, HEADINGS, METADATA_LABEL, SUMMARY_SHEET, Annotation, Decisions
from partseek.reports.spreadsheets import add_table_sheets, add_text_sheet, name_metadata_columns
from partseek_core.storage.fields import PART_NUMBER
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_core.utils.table_files import normalise_heading
from partseek_query.standardisation.schemas import Standardisation, StandardisationGroup, StandardisationMember

_SUGGESTED_DECISIONS = ["replace", "keep", "investigate"]
_WIDTHS = {
    "group": 9,
    "part_number": 26,
    "preferred_part": 26,
    **dict.fromkeys(("decision_note", "saving_note", "conflicts", "reason"), 30),
    **dict.fromkeys(("differences", "used_in", "path", "other_files"), 44),
}
_OPTIONS = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}


def write_workbook(path: Path, result: Standardisation, decisions: Decisions, field_names: Sequence[str]) -> None:
    """Replace `path` atomically with the workbook of `result`, which has a column for each of `field_names`.

    A file that a user has saved is first copied to a name with its modification time, because its formatting, formulas
    and further sheets are not carried over.
    """
    from xlsxwriter import Workbook

    path = path.resolve()
    temporary_path = path.with_name(f".{uuid4().hex}.xlsx")
    with wrap_io_errors(f"cannot write {path} (close it if it is open)", InputError):
        try:
            with Workbook(temporary_path, _OPTIONS) as workbook:
                # XlsxWriter gives the time of creation as that of the last change too, which any later save updates.
                workbook.set_properties({"created": datetime.combine(datetime.now(), datetime.min.time())})
                _add_sheets(workbook, result, decisions, [name for name in field_names if name != PART_NUMBER])
            if path.exists():
                shutil.copymode(path, temporary_path)
                if _is_saved_by_user(path):
                    _create_backup(path)
            temporary_path.replace(path)
        finally:
            temporary_path.unlink(missing_ok=True)


def _is_saved_by_user(path: Path) -> bool:
    from openpyxl.packaging.core import DocumentProperties
    from openpyxl.xml.constants import ARC_CORE
    from openpyxl.xml.functions import fromstring

    with ZipFile(path) as archive:
        if ARC_CORE not in archive.namelist():
            return True
        properties = DocumentProperties.from_tree(fromstring(archive.read(ARC_CORE)))
    return bool(properties.created != properties.modified or properties.created.time() != datetime.min.time())


def _create_backup(path: Path) -> None:
    stem = f"{path.stem}.{datetime.fromtimestamp(path.stat().st_mtime):%Y%m%d-%H%M%S}"
    while path.with_stem(stem).exists():
        stem += "+"
    shutil.copy2(path, path.with_stem(stem))


def _add_sheets(workbook: Any, result: Standardisation, decisions: Decisions, field_names: list[str]) -> None:
    user_headings = decisions.user_headings
    metadata_headings = name_metadata_columns(field_names, {*HEADINGS, *map(normalise_heading, user_headings)})
    # The user's columns follow the decision and its note.
    split = HEADINGS.index("preferred_part")
    headings = [*HEADINGS[:split], *user_headings, *HEADINGS[split:], *metadata_headings]

    def iter_rows() -> Iterator[list[object]]:
        for group in result.groups:
            for member in group.members:
                cells = _describe_member(group, member)
                cells |= zip(metadata_headings, map(member.metadata.get, field_names), strict=True)
                if annotation := decisions.by_path.get(member.path):
                    cells |= annotation.entries
                yield [cells.get(heading) for heading in headings]

    column = headings.index(DECISION)
    for sheet in add_table_sheets(workbook, "Parts", headings, iter_rows(), _WIDTHS):
        sheet.freeze_panes(1, 2)
        validation = {"validate": "list", "source": _SUGGESTED_DECISIONS, "show_error": False}
        sheet.data_validation(1, column, sheet.xls_rowmax - 1, column, validation)
    _add_summary(workbook, result, metadata_headings)
    if decisions.unmatched:
        headings = [PART_NUMBER, *HEADINGS[column:split], *user_headings, "preferred_part", "path"]
        rows = [list(map(_describe_annotation(annotation).get, headings)) for annotation in decisions.unmatched]
        add_table_sheets(workbook, "Earlier decisions", headings, rows, _WIDTHS)


def _add_summary(workbook: Any, result: Standardisation, metadata_headings: list[str]) -> None:
    rows = [
        ("Snapshot", result.snapshot),
        ("Groups", result.group_count),
        ("Replaceable parts", result.replaceable_count),
        *((f"Saving {saving.currency or ''}".strip(), saving.amount) for saving in result.savings),
        ("Formula", result.formula),
        ("Criteria", result.criteria),
        ("Decisions", "Fill in decision and decision_note, or add columns. A later run on this file keeps them."),
        (METADATA_LABEL, ", ".join(metadata_headings)),
    ]
    sheet = add_text_sheet(workbook, SUMMARY_SHEET)
    sheet.set_column(0, 0, 20, workbook.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 100, workbook.add_format({"text_wrap": True, "align": "left"}))
    for row_index, row in enumerate(rows):
        sheet.write_row(row_index, 0, row)


def _describe_member(group: StandardisationGroup, member: StandardisationMember) -> dict[str, object]:
    return {
        "group": group.rank,
        "part_number": member.part_number,
        "relation": member.relation,
        "preferred_part": group.members[0].part_number,
        "earlier_preferred_part": member.earlier_preferred_part,
        "saving": member.saving.amount if member.saving else None,
        "applied_currency": member.unit_cost.currency if member.unit_cost else None,
        "applied_cost": member.unit_cost.amount if member.unit_cost else None,
        "applied_quantity": member.quantity,
        "saving_note": member.saving_note,
        "max_deviation_mm": member.max_deviation_mm,
        "differences": "; ".join(member.differences),
        "conflicts": "; ".join(member.conflicts),
        "reason": group.reason if member.relation == "preferred" else None,
        "used_in": "; ".join(f"{use.path} ({use.count})" for use in member.used_in),
        "path": member.path,
        "other_files": "; ".join(member.other_files),
        **dict(zip(("length_mm", "width_mm", "thickness_mm"), member.size, strict=True)),
    }


def _describe_annotation(annotation: Annotation) -> dict[str, object]:
    keys = {PART_NUMBER: annotation.part_number, "path": annotation.path, "preferred_part": annotation.preferred_part}
    return keys | annotation.entries
