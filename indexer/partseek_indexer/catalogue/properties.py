"""The properties saved in files, as metadata fields. A value in the PDM export overrides them."""

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import FIELD_PREFIX, PROPERTY_NAMES, PROPERTY_PREFIX
from partseek_core.utils.tables import replace_column


def add_property_fields(files: pa.Table) -> pa.Table:
    """Return the catalogue rows `files`, with each empty field filled from the property of the same name."""
    for name in PROPERTY_NAMES:
        values = files[PROPERTY_PREFIX + name]
        column = FIELD_PREFIX + name
        if column in files.column_names:
            files = replace_column(files, column, pc.coalesce(files[column], values))
        elif values.null_count < len(values):
            files = files.append_column(column, values)
    return files


def remove_property_fields(files: pa.Table) -> pa.Table:
    """Return the catalogue rows `files`, without the field values that equal a property."""
    for name in PROPERTY_NAMES:
        column = FIELD_PREFIX + name
        if column in files.column_names:
            is_property = pc.equal(files[column], files[PROPERTY_PREFIX + name]).fill_null(False)
            files = replace_column(files, column, pc.if_else(is_property, None, files[column]))
    return files
