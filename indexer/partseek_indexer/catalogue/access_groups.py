"""Finding and parsing the access groups of a metadata export.

The stored form is one condition per line, all of which a caller must meet. A condition lists group names joined by
";", and is met by a member of any of them.
"""

import re
from collections.abc import Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import EVERYONE, NOBODY
from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files import LINE_COLUMN, Section, normalise_heading
from partseek_indexer.catalogue.path_keys import has_cad_suffix

_NO_GROUPS_COLUMN = "none"
_STANDARD_KEYS = ("groups", "access_groups", "access_group", "accessgroups", "access", "acl")
_NAME_SEPARATOR = re.compile(r"[;,|\r\n]")
# An error value in any of Excel's languages or in LibreOffice, a column too narrow to display, or a formula's text.
_ERROR_VALUE = re.compile(r"#.*[!?]|#N[/.]?[ABDV]\.?|#+|Err:\d+|=.+")

_ACCESS_TERMS = (
    "permission|entitlement|privilege|need_?to_?know|shared_?with|who_(can|may)|(^|_)can_?(view|see|read|access)"
    "|(visible|restricted|viewable|readable|accessible)_?(to|for|by)|available_?to($|_)"
    "|security_?(clearance|class|label)|access_?(control|right|list|level|polic)|(^|_)acls?($|_)"
    "|berechtig|zugriff|sichtbar|habilitation|droits?_d_acc|permisos|permessi|toegang|behörighet"
)
_ACCESS_WORDS = (
    "access|security|authori[sz]ation|allowed|permitted|restricted|restrictions?|visibility|confidential(ity)?|rights"
    "|readers?|viewers?|audience|principals?|groups?|roles?|gruppen?|rollen|rechte|vertraulich(keit)?|groupes?|acc[eè]s"
    "|grupos?|acceso"
)
_QUALIFIERS = (
    "access|security|auth|authori[sz]ed|authori[sz]ation|allow|allowed|permitted|restricted|visibility|visible|deny"
    "|denied|read|readers?|view|viewers?|owner|user|member|a?ad|active_?directory|ldap|entra|azure|okta|keycloak|oidc|sso"
    "|iam|domain|windows|benutzer|nutzer|sicherheits"
)
_PRINCIPALS = "groups?|roles?|teams?|users|departments?|gruppen?|rollen?"
_FILLERS = r"names?|ids?|list|level|read|view|file|folder|document|pdm|vault|required|\d"
_CANDIDATE_KEY = re.compile(
    rf"{_ACCESS_TERMS}|^groups_|member_?of"
    rf"|^(({_FILLERS})_?)*({_ACCESS_WORDS})(_?({_FILLERS}))*$"  # "Roles", "Group names", but not "Product group"
    rf"|(^|_)({_QUALIFIERS})(_\w+)?_?({_PRINCIPALS})(_?({_FILLERS}))*($|_)"  # "AD Group", "Allowed roles"
    rf"|(^|_)({_PRINCIPALS})_(\w+_)?({_QUALIFIERS})($|_)"  # "Teams with access"
)
# Outside a header, words such as "Confidential" are usually a notice, so only these count as a heading.
_EXPLICIT_TERM = re.compile("group|gruppe|access|permission|acl")


def select_group_keys(url: str, keys: Sequence[str], groups_column: str | None) -> list[str]:
    """Return those of the column `keys` of the export `url` that hold access groups.

    `groups_column` is a heading, several headings separated by commas, or "none". Without it, a single column with a
    standard heading is selected, and any other heading that suggests access control raises `InputError`.
    """
    if not groups_column:
        candidates = [key for key in keys if _is_candidate(key)]
        if len(candidates) > 1 or not set(candidates).issubset(_STANDARD_KEYS):
            several = f" (--groups-column {','.join(candidates)} applies them all)" if len(candidates) > 1 else ""
            raise InputError(
                f"{url}: which column holds the access groups that may see each file: "
                f"{' or '.join(repr(key.replace('_', ' ')) for key in candidates)}? Name it with --groups-column NAME, "
                f"as in --groups-column {candidates[0]}{several}, or use --groups-column none if no column does"
            )
        return candidates
    if normalise_heading(groups_column) == _NO_GROUPS_COLUMN:
        return []
    headings = [groups_column] if normalise_heading(groups_column) in keys else groups_column.split(",")
    for heading in headings:
        if normalise_heading(heading) not in keys:
            raise InputError(
                f"{url} has no column {heading!r}, which --groups-column names; its columns are {', '.join(keys)}"
            )
    return [normalise_heading(heading) for heading in headings]


def reject_unread_groups(sections: Sequence[Section], group_keys: Sequence[str], groups_column: str | None) -> None:
    """Raise `InputError` if access groups may be in a worksheet or a header row that is not among `sections`.

    `group_keys` is the result of `select_group_keys` for `groups_column`.
    """
    if groups_column and not group_keys:
        return
    skipped_sheets = sections[0].sheet.skipped_sheets
    for name, _, header in skipped_sheets:
        if header and any(key in group_keys or _is_candidate(key) for key in header.keys):
            raise InputError(f"{name} is hidden, but lists files with access groups; unhide the sheet or delete it")
    if group_keys:
        return
    unread_rows = [(sheet.name, row) for sheet in skipped_sheets for row in sheet.leading_rows[:-1]]
    unread_rows += [(section.sheet.name, row) for section in sections if (row := section.header.upper_row)]
    for name, (line, cells) in unread_rows:
        # The first cell of a row is usually the label of a property, as in "Group: Design" on a cover sheet.
        for cell in list(filter(None, cells))[1:]:
            key = normalise_heading(cell)
            if _EXPLICIT_TERM.search(key) and _is_candidate(key):
                raise InputError(
                    f"{name}, line {line}: {cell!r} may head a column of access groups, but is not in the header row "
                    "of a table of files; move the column there, or use --groups-column none to ignore it"
                )


def _is_candidate(key: str) -> bool:
    return key in _STANDARD_KEYS or _CANDIDATE_KEY.search(key) is not None


def combine_conditions(values: Iterable[str | None]) -> str | None:
    """Return the stored form that requires all of `values`. None states no condition, and results if all are None."""
    conditions = {condition for value in values if value is not None for condition in value.split("\n")}
    if not conditions:
        return None
    if NOBODY in conditions:
        return NOBODY
    return "\n".join(sorted(conditions - {EVERYONE})) or EVERYONE


def parse_groups(section: Section, group_keys: Sequence[str], paths: pa.ChunkedArray) -> pa.Array:
    """Return the stored form for each row of `section`, or nulls if it has none of the columns `group_keys`.

    `paths` holds each row's file path. Raises `InputError` if the groups of a file cannot be determined.
    """
    columns = [_parse_column(section, key, paths) for key in group_keys if key in section.table.column_names]
    if not columns:
        return pa.nulls(len(section.table), pa.string())
    return pa.array(
        columns[0] if len(columns) == 1 else map(combine_conditions, zip(*columns, strict=True)), pa.string()
    )


def _parse_column(section: Section, key: str, paths: pa.ChunkedArray) -> list[str]:
    cells = section.table[key].to_pylist()
    lines = section.table[LINE_COLUMN].to_pylist()
    names_by_cell = {cell: _split_names(cell) for cell in set(cells)}
    stored_by_cell = {cell: ";".join(sorted(names)) for cell, names in names_by_cell.items()}
    groups = [stored_by_cell[cell] for cell in cells]

    defects = section.find_defects(key)
    if error_cells := {cell for cell, names in names_by_cell.items() if any(map(_ERROR_VALUE.fullmatch, names))}:
        for line, cell in zip(lines, cells, strict=True):
            if cell in error_cells:
                defects[line] = f"{cell!r} is an error value or a formula; replace it with group names"
    last_line = section.get_unterminated_line(key)
    if lines[-1:] == [last_line] and _is_possibly_truncated(cells[-1], names_by_cell.values()):
        defects[lines[-1]] = (
            "the file ends in this cell without a line break, so it may be truncated; "
            "export it again, or end the last row with a line break"
        )

    for row, line in enumerate(lines if defects else ()):
        if line in defects:
            path = paths[row].as_py()
            if path and has_cad_suffix(path):
                raise InputError(
                    f"{section.sheet.name}, line {line}: the access groups of {path} are unknown: {defects[line]}"
                )
            groups[row] = NOBODY  # such a row is usually a footer
    _reject_detached_groups(section, key, paths)
    return groups


def _split_names(cell: str | None) -> list[str]:
    """Return the group names in `cell`. An empty cell allows everyone, and a cell of only separators no one."""
    return [name for name in map(str.strip, _NAME_SEPARATOR.split(cell or EVERYONE)) if name]


def _is_possibly_truncated(cell: str | None, name_lists: Iterable[list[str]]) -> bool:
    """Return whether `cell` is empty, or ends in the first characters of a longer name in `name_lists`."""
    if cell is None:
        return True
    last_name = _NAME_SEPARATOR.split(cell)[-1].strip()
    names = (name for names in name_lists for name in names)
    return bool(last_name) and any(name != last_name and name.startswith(last_name) for name in names)


def _reject_detached_groups(section: Section, key: str, paths: pa.ChunkedArray) -> None:
    """Raise if a row holds nothing but groups, which may be meant to restrict the file in the row above."""
    if not paths.null_count:
        return
    rows = section.table.filter(pc.and_(paths.is_null(), section.table[key].is_valid()))
    for row in rows.to_pylist():
        if all(value is None for name, value in row.items() if name not in (LINE_COLUMN, key)):
            raise InputError(
                f"{section.sheet.name}, line {row[LINE_COLUMN]}: the access groups {row[key]!r} belong to no file; "
                "add the file's path, or delete the row"
            )
