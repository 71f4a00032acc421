"""The duplicate report as CSV or XLSX, with one row per member of a group."""

from collections.abc import Iterator
from io import BytesIO, StringIO

from partseek.reports.member_metadata import MemberMetadata, read_member_metadata
from partseek.reports.spreadsheets import add_table_sheets, name_metadata_columns
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.table_files import write_csv
from partseek_indexer.duplicates.groups import Group

_COLUMN_WIDTHS = {
    "group": 9,
    "kind": 9,
    "variant": 10,
    "path": 80,
    "body": 24,
    "length_mm": 13,
    "width_mm": 13,
    "thickness_mm": 13,
}


def render_duplicates_csv(groups: list[Group], repository: SnapshotRepository, manifest: Manifest) -> bytes:
    """Return UTF-8 CSV with a byte-order mark, without which Excel assumes another encoding."""
    metadata = read_member_metadata(groups, repository, manifest)
    output = StringIO()
    write_csv(output, [_list_headings(metadata), *_iter_rows(groups, metadata)])
    return output.getvalue().encode("utf-8-sig")


def render_duplicates_xlsx(groups: list[Group], repository: SnapshotRepository, manifest: Manifest) -> bytes:
    """Return a workbook with as many sheets as the rows need, and at least one."""
    from xlsxwriter import Workbook

    metadata = read_member_metadata(groups, repository, manifest)
    output = BytesIO()
    with Workbook(output, {"constant_memory": True}) as workbook:
        add_table_sheets(workbook, "Duplicates", _list_headings(metadata), _iter_rows(groups, metadata), _COLUMN_WIDTHS)
    return output.getvalue()


def _list_headings(metadata: MemberMetadata) -> list[str]:
    return [*_COLUMN_WIDTHS, *name_metadata_columns(metadata.field_names, taken=_COLUMN_WIDTHS)]


def _iter_rows(groups: list[Group], metadata: MemberMetadata) -> Iterator[tuple[object, ...]]:
    for number, group in enumerate(groups, 1):
        for member in group.members:
            rounded_extents = (float(f"{extent:.5g}") for extent in member.size)
            values = map(metadata.get_fields(member).get, metadata.field_names)
            yield number, group.kind, member.variant, member.path, member.body, *rounded_extents, *values
