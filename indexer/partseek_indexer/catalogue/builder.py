"""Assembly of the catalogue from the outcomes of the files. Annotations and links are added later."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import BODY_SCHEMA, CONTENT_SCHEMA, add_missing_columns, select_columns
from partseek_core.utils.tables import append_columns, drop_duplicates, take_by_key
from partseek_indexer.configuration import RunConfig
from partseek_indexer.sources.source_rules import compute_units

_BODY_COLUMNS = ["part", "problem", "reader", *BODY_SCHEMA.names]
_FILE_ONLY_COLUMNS = ["references", "resolution", *CONTENT_SCHEMA.names]  # a body inherits all others


def build_file_rows(outcomes: pa.Table, listing: pa.Table, config: RunConfig) -> pa.Table:
    """Return the catalogue row of each file in `outcomes`, without its address, annotations and links."""
    listed = take_by_key(listing, outcomes["path"], key_column="path")
    unitless_formats = pa.array([name for name, reader in config.readers.items() if reader.is_unitless], pa.string())
    is_unitless = pc.coalesce(outcomes["unitless"], pc.is_in(listed["format"], unitless_formats))
    units = compute_units(
        listed.append_column("is_unitless", is_unitless), config.sources.unit, config.vaults, config.roots
    )

    files = add_missing_columns(outcomes, BODY_SCHEMA.names).append_column("unit", pa.array(units, pa.float32()))
    return append_columns(files, listed.select(["location", "aliases"]))


def add_body_rows(files: pa.Table, known_tables: list[pa.Table]) -> pa.Table:
    """Append a row for each body of each of `files`, as some catalogues and batch results describe them."""
    bodies = pa.concat_tables(table.filter(table["body"].is_valid()).select(_BODY_COLUMNS) for table in known_tables)
    keys = pc.binary_join_element_wise(bodies["whole"], bodies["body"], bodies["part"].fill_null(""), "\0")
    bodies = drop_duplicates(bodies.append_column("key", keys), "key")
    file_indices = pa.table({"whole": files["part"], "file_index": np.arange(len(files))})
    bodies = bodies.join(file_indices, "whole", join_type="inner")
    inherited = files.take(bodies["file_index"]).drop_columns([*_BODY_COLUMNS, *_FILE_ONLY_COLUMNS])
    return pa.concat_tables([files, append_columns(inherited, bodies.select(_BODY_COLUMNS))], promote_options="default")


def are_rows_equal(rows: pa.Table, previous: pa.Table) -> bool:
    """Return whether a result of `add_body_rows` equals the same columns of `previous`, in any order."""
    if len(rows) != len(previous):
        return False
    sort_keys = [(name, "ascending") for name in ("path", "body", "part")]
    first, second = (select_columns(table, rows.column_names).sort_by(sort_keys) for table in (rows, previous))
    return bool(first.equals(second))
