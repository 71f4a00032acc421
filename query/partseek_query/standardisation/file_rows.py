"""Reading of the catalogue rows of the visible model files, in the partitions that own them."""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa

from partseek_core.identity import NO_VALUE, read_identities
from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_core.storage.fields import PART_NUMBER
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partition.stored_rows import match_values
from partseek_query.catalogue.partitions import Partitions
from partseek_query.standardisation.file_names import normalise_number, parse_file_name

_NUMBER_COLUMN = FIELD_PREFIX + PART_NUMBER


def read_file_rows(partitions: Partitions, columns: Sequence[str], part_ids: Collection[str] | None) -> pa.Table:
    """Return `columns` of the visible files that have geometry, in no defined order.

    With `part_ids`, return only the files of those parts, and the files whose part number may be that of one of them.
    """
    numbers = None if part_ids is None else set[str]().union(*partitions.call(list_part_numbers, list(part_ids)))
    return pa.concat_tables(partitions.call(read_own_files, list(columns), numbers))


def list_field_values(partitions: Partitions, field: str) -> list[str]:
    """Return the distinct values of the metadata `field` in the visible files that have geometry."""
    return sorted(set[str]().union(*partitions.call(list_own_values, field)))


@register_operation
def list_part_numbers(partition: ScopedPartition, part_ids: list[str]) -> set[str]:
    """Return the normalised numbers of the own files that have one of `part_ids`."""
    has_part = match_values(partition.table.get_column("part"), pa.array(part_ids, pa.string()))
    return set(_list_numbers(partition, np.flatnonzero(_select_files(partition) & has_part)))


@register_operation
def read_own_files(partition: ScopedPartition, columns: list[str], numbers: Collection[str] | None) -> pa.Table:
    """Return `columns` of the own files, or of those whose normalised number is among `numbers`."""
    keys = np.flatnonzero(_select_files(partition))
    if numbers is not None:
        keys = keys[np.array([number in numbers for number in _list_numbers(partition, keys)], bool)]
    return partition.table.select_columns(columns).take(keys)


@register_operation
def list_own_values(partition: ScopedPartition, field: str) -> list[str]:
    """Implement `list_field_values` for one partition."""
    column = partition.table.get_field(field)
    return column.values.filter(column.count_values(_select_files(partition)) > 0).to_pylist()


def _select_files(partition: ScopedPartition) -> np.ndarray:
    return partition.scoped.is_counted & partition.table.is_file & partition.table.has_geometry


def _list_numbers(partition: ScopedPartition, keys: np.ndarray) -> list[str]:
    """Return the normalised number of each of `keys`: that in its metadata, or else that in its file name."""
    table = partition.table
    rows = table.select_columns(list(filter(table.has_column, ("path", "body", _NUMBER_COLUMN)))).take(keys)
    has_number = read_identities(rows).part_numbers != NO_VALUE
    texts = rows[_NUMBER_COLUMN].to_pylist() if has_number.any() else []
    return [
        normalise_number(texts[index] if has_number[index] else parse_file_name(path).number)
        for index, path in enumerate(rows["path"].to_pylist())
    ]
