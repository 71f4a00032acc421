"""Reading what users entered in a standardisation workbook, and assigning it to the members of a later run."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_core.utils.table_files import normalise_heading
from partseek_core.utils.table_files.cell_formats import format_value
from partseek_query.standardisation.schemas import Standardisation, StandardisationMember

DECISION = "decision"
DECISION_NOTE = "decision_note"
# The headings of the columns that every workbook has.
HEADINGS = (
    *("group", "part_number", "relation", DECISION, DECISION_NOTE, "preferred_part", "earlier_preferred_part"),
    *("saving", "applied_currency", "applied_cost", "applied_quantity", "saving_note"),
    *("max_deviation_mm", "differences", "conflicts", "reason", "used_in", "path", "other_files"),
    *("length_mm", "width_mm", "thickness_mm"),
)
SUMMARY_SHEET = "Summary"
METADATA_LABEL = "Metadata columns"  # starts the row of the summary that distinguishes them from the user's columns

_KEY_HEADINGS = {"part_number", "path"}
_MAX_TITLE_ROWS = 40
_SEPARATOR = " | "  # between different entries for one cell

type _Row = Sequence[object]


@dataclass
class Annotation:
    """One row of a workbook.

    Attributes:
        preferred_part: The part that was preferred when the decision was made.
        entries: The non-empty cells of the decision, its note and the user's own columns, by heading.
    """

    part_number: str
    path: str
    preferred_part: str
    entries: dict[str, object] = field(default_factory=dict)

    def merge_entries(self, other: Annotation) -> None:
        """Add the entries of `other`. Where both have one and they differ, the cell gets both."""
        if DECISION in other.entries and DECISION not in self.entries:
            self.preferred_part = other.preferred_part
        for heading, value in other.entries.items():
            if self.entries.setdefault(heading, value) != value:
                texts = f"{format_value(self.entries[heading])}{_SEPARATOR}{format_value(value)}".split(_SEPARATOR)
                self.entries[heading] = _SEPARATOR.join(dict.fromkeys(texts))


@dataclass
class Decisions:
    """The annotations of a run's members by path, those that match no member, and the user's own headings."""

    by_path: dict[str, Annotation]
    unmatched: list[Annotation]
    user_headings: list[str]


def read_annotations(path: Path, field_names: Collection[str]) -> tuple[list[Annotation], list[str]]:
    """Return the rows of all tables of parts in the workbook `path`, and the headings of the user's own columns.

    Columns are found by their headings, and hidden rows and sheets are read. `field_names` are taken as the metadata
    columns if the summary has been deleted.
    """
    import openpyxl

    with wrap_io_errors(f"cannot read the decisions in {path}", InputError), path.open("rb") as file:
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs declare a wrong size
        sheets = {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in workbook.worksheets}
    listed = [row[1:] for row in sheets.get(SUMMARY_SHEET, []) if row[:1] == (METADATA_LABEL,)]
    generated = {*HEADINGS, *(format_value(listed[0][0] if listed[0] else "").split(", ") if listed else field_names)}

    tables = [
        table for title, rows in sheets.items() if (table := _parse_table(f"{path}, sheet {title!r}", rows, generated))
    ]
    if not tables:
        raise InputError(
            f"{path} is not a standardisation workbook: no sheet has the headings part_number and decision; "
            "restore them, or use another file name"
        )
    return [row for rows, _ in tables for row in rows], [heading for _, headings in tables for heading in headings]


def match_annotations(result: Standardisation, annotations: list[Annotation], user_headings: list[str]) -> Decisions:
    """Assign `annotations` to the members of `result` by part number or file, whichever groups they are now in."""
    members = [member for group in result.groups for member in group.members]
    members_by_file = {file: member for member in members for file in (member.path, *member.other_files)}
    members_by_number = {member.part_number.casefold(): member for member in members}
    # A number from a file name can denote several parts.
    earlier_counts = Counter(number for number, _ in {(row.part_number.casefold(), row.path) for row in annotations})
    counts = Counter(member.part_number.casefold() for member in members)

    def find_member(annotation: Annotation) -> StandardisationMember | None:
        number = annotation.part_number.casefold()
        member = members_by_number.get(number)
        if member and (not member.is_number_derived or counts[number] == earlier_counts[number] == 1):
            return member
        return members_by_file.get(annotation.path)

    by_path: dict[str, Annotation] = {}
    unmatched: dict[tuple[str, str], Annotation] = {}
    for annotation in annotations:
        if annotation.entries:
            empty = Annotation(annotation.part_number, annotation.path, annotation.preferred_part)
            member = find_member(annotation)
            key = annotation.part_number, annotation.path
            target = by_path.setdefault(member.path, empty) if member else unmatched.setdefault(key, empty)
            target.merge_entries(annotation)
    return Decisions(by_path, list(unmatched.values()), list(dict.fromkeys(user_headings)))


def apply_decisions(result: Standardisation, decisions: Decisions) -> Standardisation:
    """Return `result` with the `decision` and the `earlier_preferred_part` of its members."""

    def update_member(member: StandardisationMember, preferred_part: str) -> StandardisationMember:
        annotation = decisions.by_path.get(member.path)
        if annotation is None or DECISION not in annotation.entries:
            return member
        is_current = annotation.preferred_part.casefold() in ("", preferred_part.casefold())
        decision = format_value(annotation.entries[DECISION])
        return member.model_copy(
            update={"decision": decision, "earlier_preferred_part": None if is_current else annotation.preferred_part}
        )

    groups = [
        group.model_copy(
            update={"members": [update_member(member, group.members[0].part_number) for member in group.members]}
        )
        for group in result.groups
    ]
    return result.model_copy(update={"groups": groups})


def _parse_table(name: str, rows: list[_Row], generated: set[str]) -> tuple[list[Annotation], list[str]] | None:
    """Return the rows and the user's headings of a sheet, or None if it is not a table of parts."""
    for index, row in enumerate(islice(rows, _MAX_TITLE_ROWS)):
        keys = {normalise_heading(format_value(cell)) for cell in row}
        if keys & _KEY_HEADINGS and keys & {DECISION, "preferred_part"}:
            headings = list(_iter_headings(row, max(map(len, rows)), generated))
            annotations = [_parse_row(zip(headings, cells, strict=False), generated) for cells in rows[index + 1 :]]
            named = [heading for heading, cell in zip(headings, row, strict=False) if cell and heading not in generated]
            used = {heading for annotation in annotations for heading in annotation.entries} - generated
            return annotations, [heading for heading in headings if heading in {*named, *used}]
        if {DECISION, "preferred_part"} <= keys:
            raise InputError(f"{name} has decisions, but no column part_number or path; restore one of them")
    return None


def _iter_headings(cells: _Row, column_count: int, generated: set[str]) -> Iterator[str]:
    """Yield a distinct heading for each column: the key of a generated one, or else the user's text."""
    seen = set()
    for column in range(column_count):
        text = format_value(cells[column]).strip() if column < len(cells) else ""
        heading = normalise_heading(text) if normalise_heading(text) in generated else text or "untitled"
        while heading in seen:
            heading += " (2)"
        seen.add(heading)
        yield heading


def _parse_row(cells: Iterable[tuple[str, Any]], generated: set[str]) -> Annotation:
    values = {heading: value for heading, value in cells if format_value(value).strip()}
    return Annotation(
        part_number=format_value(values.get("part_number")).strip(),
        path=format_value(values.get("path")),
        preferred_part=format_value(values.get("earlier_preferred_part") or values.get("preferred_part")),
        entries={
            heading: value
            for heading, value in values.items()
            if heading in (DECISION, DECISION_NOTE) or heading not in generated
        },
    )
