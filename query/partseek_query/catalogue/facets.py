"""Counts of the metadata values of the visible files."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.fields import PART_NUMBER, REVISION
from partseek_core.utils.errors import InputError
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.partition.numbers import NumberSummary, merge_number_summaries, summarise_numbers
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partition.table import normalise_text
from partseek_query.catalogue.partitions import Partitions
from partseek_query.schemas import Facet

_MAX_LISTED_VALUES = 50
_SPELLINGS_PER_PAGE = 500_000  # of all partitions; a field such as the part number has a value for each file
_MIN_NUMERIC_FRACTION = 0.5  # a field has a span if more than this fraction of its non-empty cells are numbers
# Ties are ordered by text, because the order of a column's values depends on hidden files.
_MOST_FREQUENT_FIRST = [("count", "descending"), ("text", "ascending")]


def count_facet(partitions: Partitions, name: str) -> Facet:
    """Count the values of the field `name`. Those that differ only in letter case count as their commonest spelling."""
    distinct_count = 0
    listed = pa.table({"text": pa.array([], pa.string()), "count": pa.array([], pa.int64())})
    for page in _iter_spelling_pages(partitions, name):
        spellings = _sum_counts(page, "text").sort_by(_MOST_FREQUENT_FIRST)
        values = _sum_counts(spellings, "normalised").select(listed.column_names)
        distinct_count += len(values)
        listed = pa.concat_tables([listed, values]).sort_by(_MOST_FREQUENT_FIRST).slice(0, _MAX_LISTED_VALUES)
    return Facet(
        name=name,
        distinct=distinct_count,
        values={row["text"]: row["count"] for row in listed.to_pylist()},
        span=None if name in (PART_NUMBER, REVISION) else _compute_span(partitions, name),
    )


def summarise_field(partitions: Partitions, name: str, *, includes_bodies: bool = True) -> NumberSummary:
    """Return the summary of the numbers that the visible occurrences have in the field `name`."""
    return merge_number_summaries(partitions.call(summarise_own_cells, name, includes_bodies))


@register_operation
def summarise_own_cells(partition: ScopedPartition, name: str, includes_bodies: bool) -> NumberSummary:
    """Implement `summarise_field` for one partition."""
    mask = partition.scoped.is_counted & (includes_bodies | partition.table.is_file)
    return summarise_numbers(partition.table.get_field(name), mask)


@register_operation
def list_spellings(partition: ScopedPartition, name: str, after: str | None, count: int) -> tuple[pa.Table, str | None]:
    """Return the `normalised` form, the `text` and the `count` of about `count` values of the field `name`.

    They are the first whose form follows `after`, with all spellings of the last form. That form is returned too if
    further ones follow.
    """

    def sort_spellings() -> pa.Table:
        column = partition.table.get_field(name)
        counts = column.count_values(partition.scoped.is_counted & partition.table.is_file)
        texts = column.values.filter(counts > 0)
        spellings = pa.table({"normalised": normalise_text(texts), "text": texts, "count": counts[counts > 0]})
        return spellings.sort_by("normalised")

    spellings = partition.get_cached("spellings", name, sort_spellings)
    start = 0 if after is None else _count_forms_up_to(spellings, after)
    if start + count >= len(spellings):
        return spellings[start:], None
    last_form = spellings["normalised"][start + count - 1].as_py()
    return spellings[start : _count_forms_up_to(spellings, last_form)], last_form


def _count_forms_up_to(spellings: pa.Table, last_form: str) -> int:
    return bisect_right(spellings["normalised"], last_form, key=lambda form: str(form.as_py()))


def _iter_spelling_pages(partitions: Partitions, name: str) -> Iterator[pa.Table]:
    """Yield the spellings of all partitions in tables that share no normalised form."""
    count = max(_SPELLINGS_PER_PAGE // partitions.transport.partition_count, 1)
    after = None
    while True:
        tables, last_forms = zip(*partitions.call(list_spellings, name, after, count), strict=True)
        page = pa.concat_tables(tables)
        after = min((form for form in last_forms if form is not None), default=None)
        if after is None:
            yield page
            return
        yield page.filter(pc.less_equal(page["normalised"], after))


def _sum_counts(rows: pa.Table, column: str) -> pa.Table:
    """Return the first of the `rows` with each value of `column`, with the sum of their `count`."""
    codes = rows[column].combine_chunks().dictionary_encode().indices.to_numpy()
    _, first_indices = np.unique(codes, return_index=True)
    totals = np.bincount(codes, rows["count"].to_numpy()).astype(np.int64)
    return rows.drop_columns("count").take(first_indices).append_column("count", pa.array(totals))


def _compute_span(partitions: Partitions, name: str) -> tuple[float, float] | None:
    summary = summarise_field(partitions, name, includes_bodies=False)
    try:
        summary.check_comparable()
    except InputError:
        return None
    is_numeric = summary.finite_count > _MIN_NUMERIC_FRACTION * summary.cell_count
    return (summary.minimum, summary.maximum) if is_numeric else None
