"""Reading a PDM export: the metadata fields and the access groups of each file."""

import re
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import FIELD_PREFIX, NOBODY
from partseek_core.storage.fields import GROUPS, REVISION, resolve_field_name
from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files import LINE_COLUMN, Section, read_sections
from partseek_indexer.catalogue.access_groups import parse_groups, reject_unread_groups, select_group_keys
from partseek_indexer.catalogue.path_keys import list_cad_suffixes
from partseek_indexer.catalogue.table_join import VERSION, MetadataJoin, join_table

__all__ = ["MAX_FIELDS", "NOBODY", "MetadataJoin", "join_metadata", "read_metadata"]

MAX_FIELDS = 200

_PATH_KEYS = ("path", "full_path", "file_path", "filepath")
_NAME_KEYS = ("file", "filename", "file_name", "document", "name")
_DIRECTORY_KEYS = ("folder", "directory", "found_in")
_IDENTIFIER_KEY = re.compile(r"(number|nummer|revision|version)$|[._](id|no|nr|rev|code|index|item|pos|position)$")


def read_metadata(
    url: str, *, encoding: str | None = None, groups_column: str | None = None, data: bytes | None = None
) -> pa.Table:
    """Read the CSV, XLSX or Parquet export at `url`.

    Args:
        url: The export's path or URL.
        encoding: The value of `--encoding`.
        groups_column: The value of `--groups-column`; see `select_group_keys`.
        data: The export's content, if it has been read.

    Returns:
        The string columns `path`, `field.NAME` for each field, and `groups` if the export has access groups. `groups`
        is null for the rows of a sheet that lacks the column.
    """
    sections = read_sections(url, [(*_PATH_KEYS, *_NAME_KEYS)], encoding=encoding, data=data)
    keys = dict.fromkeys(key for section in sections for key in section.header.keys if key)
    group_keys = select_group_keys(url, list(keys), groups_column)
    reject_unread_groups(sections, group_keys, groups_column)
    table = pa.concat_tables((_convert_section(section, group_keys) for section in sections), promote_options="default")
    table = table.filter(table["path"].is_valid())
    if table.num_columns > MAX_FIELDS:
        raise InputError(f"{url} has {table.num_columns} columns, over the limit of {MAX_FIELDS}; export fewer")
    if not len(table):
        raise InputError(f"{url} names no file; export it again")
    return table


def join_metadata(paths: pa.ChunkedArray, metadata: pa.Table, url: str, vaults: dict[str, str]) -> MetadataJoin:
    """Join the result of `read_metadata` to the files `paths`, as `join_table` describes."""
    return join_table(paths, metadata, url, vaults)


def _convert_section(section: Section, group_keys: list[str]) -> pa.Table:
    table = section.table
    paths, path_keys = _build_paths(table)
    fields: dict[str, pa.ChunkedArray] = {}
    for key in table.column_names:
        if key not in (LINE_COLUMN, *path_keys, *group_keys):
            fields[resolve_field_name(key, taken=[*table.column_names, *fields])] = table[key]
    if VERSION in fields:
        fields.setdefault(REVISION, fields[VERSION])

    columns = {"path": paths}
    for name, cells in fields.items():
        column_name = FIELD_PREFIX + name
        columns[column_name] = cells if _IDENTIFIER_KEY.search(column_name) else _convert_decimal_commas(cells)
    if group_keys:
        columns[GROUPS] = parse_groups(section, group_keys, paths)
    return pa.table(columns)


def _find_key(table: pa.Table, keys: Iterable[str]) -> str | None:
    return next((key for key in keys if key in table.column_names), None)


def _build_paths(table: pa.Table) -> tuple[pa.ChunkedArray, list[str | None]]:
    """Return the file path of each row, and the keys of the columns that are not also metadata fields."""
    path_key = _find_key(table, _PATH_KEYS)
    name_key = _find_key(table, _NAME_KEYS)
    location_key = path_key or _find_key(table, _DIRECTORY_KEYS)
    if name_key is None or location_key is None:
        return table[path_key or name_key], [path_key or name_key]

    locations = table[location_key]
    names = table[name_key]
    paths = pc.coalesce(pc.binary_join_element_wise(locations, names, "/"), names)
    if path_key is None:
        return paths, [location_key, name_key]
    # Some systems list the directory under "path", and a directory's name can contain a dot.
    cad_suffix = rf"(?i)({'|'.join(map(re.escape, list_cad_suffixes()))})(\.\d+)?$"
    has_other_suffix = pc.and_not(
        pc.match_substring_regex(locations, r"\.[a-zA-Z]\w{1,9}$"),
        pc.match_substring_regex(names, cad_suffix).fill_null(False),
    )
    is_file_path = pc.or_(pc.match_substring_regex(locations, cad_suffix), has_other_suffix).fill_null(False)
    return pc.if_else(is_file_path, locations, paths), [path_key] if name_key == "name" else [path_key, name_key]


def _convert_decimal_commas(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Rewrite a column of numbers with decimal points, if it has decimal commas and no value is ambiguous."""

    def match_cells(pattern: str) -> pa.ChunkedArray:
        return pc.match_substring_regex(cells, f"^[-+]?({pattern})$")

    if not pc.all(match_cells(r"(\d+|[1-9]\d{0,2}([.\pZ]\d{3})+)(,\d+)?")).as_py():
        return cells
    if pc.all(match_cells(r"\d+|[1-9]\d{0,2}([.,\pZ]\d{3})+")).as_py():  # every comma may separate thousands
        return cells
    # "1.250" may have a decimal point, unless a value such as "1.250,5" shows that points separate thousands.
    if pc.any(match_cells(r"\d+\.\d+")).as_py() and not pc.any(match_cells(r"\d+\.\d+[.,].*")).as_py():
        return cells
    return pc.replace_substring(pc.replace_substring_regex(cells, r"[.\pZ]", ""), ",", ".")
