"""Change detection: which listed files must be read, and the outcome for each file."""

from collections.abc import Mapping
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.formats.reader import Reader
from partseek_core.storage.catalogue import CONTENT_SCHEMA, NOT_A_DRAWING, OUTCOME_SCHEMA, select_files
from partseek_core.utils.tables import is_in, replace_column, take_by_key

_ORIGINAL_LOST_MESSAGE = "a worker died while it read another file with the same content"


class Changes(NamedTuple):
    unchanged: pa.Table  # the earlier outcomes that are still valid
    to_read: pa.Table  # rows of the listing


def select_outcomes(*tables: pa.Table) -> pa.Table:
    """Return the outcome of each file in some catalogues or batch results."""
    return pa.concat_tables(select_files(table).select(OUTCOME_SCHEMA.names) for table in tables)


def compute_version_keys(table: pa.Table) -> pa.ChunkedArray:
    """Return a key that identifies the path and the fingerprint in each row."""
    return pc.binary_join_element_wise(table["path"], table["stamp"], "\0")


def add_reader_versions(files: pa.Table, readers: Mapping[str, Reader]) -> pa.Table:
    """Extend the fingerprints in a listing by their readers' versions, so that a new version changes its files."""
    fingerprints = files["stamp"]
    for name, reader in readers.items():
        if reader.version > 1:
            extended = pc.binary_join_element_wise(fingerprints, f"v{reader.version}", "|")
            fingerprints = pc.if_else(pc.equal(files["format"], name), extended, fingerprints)
    return replace_column(files, "stamp", fingerprints)


def detect_changes(
    files: pa.Table, outcomes: pa.Table, stored_parts: pa.ChunkedArray, *, retry_failed: bool
) -> Changes:
    """Compare the listing `files` with earlier `outcomes`. `stored_parts` are the parts whose features are stored."""
    reusable = [outcomes.filter(pc.and_(outcomes["problem"].is_null(), is_in(outcomes["part"], stored_parts)))]
    if not retry_failed:
        is_permanent_failure = pc.and_(outcomes["problem"].is_valid(), outcomes["reader"].is_valid())
        reusable.append(outcomes.filter(is_permanent_failure))
    candidates = pa.concat_tables(reusable)
    candidates = candidates.append_column("key", compute_version_keys(candidates))
    matches = take_by_key(candidates, compute_version_keys(files), key_column="key").drop_columns("key")
    return Changes(matches.filter(matches["path"].is_valid()), files.filter(matches["path"].is_null()))


def resolve_outcomes(
    outcomes: pa.Table, previous: pa.Table, known: pa.Table, stored_parts: pa.ChunkedArray
) -> pa.Table:
    """Complete the `outcomes` of this run's files.

    A copy, which is hashed but not parsed, takes the error or the content of a file with the same part in `outcomes`
    or `known`. A file with an error keeps the part that it had in the `previous` outcomes, unless it is no longer a
    drawing.
    """
    has_failed = outcomes["problem"].is_valid()
    is_failed_copy = pc.and_(pc.invert(has_failed), pc.invert(is_in(outcomes["part"], stored_parts)))
    originals = take_by_key(outcomes.filter(has_failed), outcomes["part"], key_column="part")
    errors = pc.if_else(is_failed_copy, originals["problem"].fill_null(_ORIGINAL_LOST_MESSAGE), outcomes["problem"])
    reader_versions = pc.if_else(is_failed_copy, originals["reader"], outcomes["reader"])

    previous = previous.filter(is_in(previous["part"], stored_parts)).select(["path", "part"])
    previous_parts = take_by_key(previous, outcomes["path"], key_column="path")["part"]
    previous_parts = pc.if_else(pc.equal(errors, NOT_A_DRAWING), None, previous_parts)
    resolved = replace_column(outcomes, "part", pc.if_else(errors.is_valid(), previous_parts, outcomes["part"]))
    resolved = replace_column(replace_column(resolved, "problem", errors), "reader", reader_versions)
    return fill_content(resolved, [outcomes, known])


def fill_content(table: pa.Table, sources: list[pa.Table]) -> pa.Table:
    """Return `table` with the columns of `CONTENT_SCHEMA` from the first parsed file in `sources` with each part."""
    columns = ["part", *CONTENT_SCHEMA.names]
    parsed = pa.concat_tables(source.select(columns).filter(source["unitless"].is_valid()) for source in sources)
    content = take_by_key(parsed, table["part"], key_column="part")
    for name in CONTENT_SCHEMA.names:
        table = replace_column(table, name, content[name])
    return table
