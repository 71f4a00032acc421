"""The catalogue: a row for each file of the vault and for each body in a file, in one Parquet partition per shard."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from partseek_core.storage.cache import fetch_file
from partseek_core.storage.manifest import Bundle, FileInfo, Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.scratch import create_scratch_directory
from partseek_core.utils.tables import create_buffer_reader

CATALOGUE_FILENAME = "catalogue.parquet"
FIELD_PREFIX = "field."  # of each further column, which holds one metadata field as text
BUFFER_SUFFIX = ".bin"  # of glTF buffers, which are dependencies but have no row
EVERYONE = "*"  # in the column `groups`: the group that contains every caller
NOBODY = ""  # in the column `groups`: a condition that no caller meets
ANNOTATIONS_ARTEFACT = "annotations"  # the key in `Manifest.artefacts`

PROPERTY_PREFIX = "property."
PROPERTY_NAMES = ("part_number", "revision", "material", "description", "drawing_number", "finish", "scale")

DRAWING_GEOMETRY_ERROR = "it is a drawing; give a model instead"  # in the column `geometry_error`
# In the column `problem` of a file that is skipped. Its row has no part, and only spares later runs from reading it.
NOT_A_DRAWING = "it is not a drawing"

_PATH_LIST = pa.list_(pa.field("element", pa.string()))
# A node of an assembly's tree, in depth-first order. Equal siblings are one node.
_TREE_NODE = pa.struct(
    [
        ("depth", pa.int16()),
        ("name", pa.string()),
        ("count", pa.int32()),  # instances in its parent
        ("total", pa.int64()),  # instances in the whole assembly
        ("path", pa.string()),  # the file that it refers to
    ]
)
# A model that a drawing may show. Of those that a caller may see, the ones with the lowest rank are its models.
_MODEL_LINK = pa.struct([("path", pa.string()), ("rank", pa.int16())])
# A part in one unit. The IDs are opaque, and valid across the partitions of one catalogue.
_SHAPE = pa.struct(
    [
        ("id", pa.int64()),
        ("group", pa.int64()),  # equal for the shapes that a chain of matches connects
        ("matches", pa.list_(pa.field("element", pa.int64()))),  # the higher IDs of the shapes proven the same
    ]
)
# What parsing a file reveals. It is equal for all files with the same part, and null in the row of a body.
CONTENT_SCHEMA = pa.schema(
    [
        ("unitless", pa.bool_()),  # whether the geometry has no length unit; null in format 1, where the format decides
        ("geometry_error", pa.string()),  # why the file has no geometry; its row in the shard is then empty
        ("page_count", pa.int32()),  # of a drawing; null for a model
        ("tree", pa.list_(pa.field("element", _TREE_NODE))),
        ("dependencies", _PATH_LIST),  # all files that it refers to, directly or indirectly
        ("unresolved_paths", _PATH_LIST),  # the possible paths of the components that it shows, but that have no file
        *((PROPERTY_PREFIX + name, pa.string()) for name in PROPERTY_NAMES),
    ]
)
# The result of reading one file. A row with an error has a part only if it keeps the part of an earlier run.
OUTCOME_SCHEMA = pa.schema(
    [
        ("path", pa.string()),
        ("stamp", pa.string()),  # the fingerprint (size and times, or ETag), which changes when the file does
        ("part", pa.string()),  # the part ID
        ("problem", pa.string()),  # the error message
        ("reader", pa.int16()),  # the version of the reader that failed; null if the error is transient
        ("references", _PATH_LIST),  # the names of other files, as this one writes them
        ("resolution", pa.string()),  # a fingerprint of the files that those names denoted
        *CONTENT_SCHEMA,
    ]
)
# These are null in the row of a file.
BODY_SCHEMA = pa.schema(
    [
        ("body", pa.string()),  # the body's name
        ("count", pa.int32()),  # its number of instances in the file
        ("whole", pa.string()),  # the part ID of the file
        ("source", pa.string()),  # the path of the referenced file that defines it
    ]
)
# Sorted by shard and row, then files before bodies, then by path. Rows without a part come last.
CATALOGUE_SCHEMA = pa.schema(
    [
        *OUTCOME_SCHEMA,
        *BODY_SCHEMA,
        ("shard", pa.int32()),
        ("row", pa.int32()),
        ("label", pa.string()),
        ("unit", pa.float32()),  # millimetres per unit of the measures in the shard
        ("location", pa.string()),  # the file that users open, if it differs from `path`
        ("aliases", _PATH_LIST),  # other paths of the file, which restrictions also match
        ("original", pa.string()),  # the path of the part file of a body
        ("shape", _SHAPE),
        ("models", pa.list_(pa.field("element", _MODEL_LINK))),  # of a drawing, in ascending order of rank
        # One condition per line, each a list of group names separated by ";". A caller must be in some group of every
        # condition. Null sets no condition.
        ("groups", pa.string()),
    ]
)


def serialise_parquet(table: pa.Table) -> bytes:
    """Return `table` as a zstd-compressed Parquet file."""
    stream = pa.BufferOutputStream()
    pq.write_table(table, stream, compression="zstd")
    return bytes(stream.getvalue())


def parse_parquet(data: bytes, columns: list[str] | None = None) -> pa.Table:
    """Return `columns` (default: all) of a Parquet file."""
    return pq.ParquetFile(create_buffer_reader(data)).read(columns)


def select_files(catalogue: pa.Table) -> pa.Table:
    """Return the rows of `catalogue` that describe files rather than bodies."""
    return catalogue.filter(catalogue["body"].is_null())


def omit_skipped(table: pa.Table) -> pa.Table:
    """Return the rows of a catalogue or of outcomes, without the files that were read and are not drawings."""
    return table.filter(pc.not_equal(table["problem"], NOT_A_DRAWING).fill_null(True))


def list_field_names(table: pa.Table) -> list[str]:
    """Return the names of the metadata fields in `table`, without their prefix."""
    return [name.removeprefix(FIELD_PREFIX) for name in table.column_names if name.startswith(FIELD_PREFIX)]


def create_null_column(name: str, row_count: int) -> pa.ChunkedArray:
    """Return nulls of the type of the catalogue's column `name`."""
    return pa.chunked_array([pa.nulls(row_count, _get_column_type(name))])


def add_missing_columns(table: pa.Table, names: Sequence[str]) -> pa.Table:
    """Append a column of nulls for each catalogue column in `names` that `table` lacks, as an earlier format does."""
    for name in names:
        if name not in table.column_names:
            table = table.append_column(name, create_null_column(name, len(table)))
    return table


def write_table(
    store: SnapshotRepository, directory: str, table: pa.Table, filename: str, reusable: Iterable[Bundle] = ()
) -> Bundle:
    """Write `table` as a bundle of one Parquet file, unless a bundle in `reusable` has that file."""
    data = serialise_parquet(table)
    files = {filename: FileInfo(size=len(data), sha256=sha256(data).hexdigest())}
    if stored := next((bundle for bundle in reusable if bundle.files == files), None):
        return stored
    with create_scratch_directory() as scratch:
        (scratch / filename).write_bytes(data)
        return store.write_bundle(directory, [scratch / filename])


def read_table(store: SnapshotRepository, bundle: Bundle, columns: list[str] | None = None) -> pa.Table:
    """Verify a bundle of one Parquet file, and return those of `columns` (default: all) that it has."""
    store.verify_bundles(bundle)
    (name,) = bundle.names
    return parse_parquet(store.objects.read(name), columns)


def read_partition(
    store: SnapshotRepository,
    manifest: Manifest,
    number: int,
    columns: Sequence[str] | None = None,
    *,
    with_fields: bool = False,
) -> pa.Table:
    """Verify and return the catalogue rows of shard `number`, or those without a part if it is the number of shards.

    The result has `columns`, followed by every metadata field if `with_fields` is set. The default is all columns and
    fields. A column that the snapshot lacks is null.
    """
    shard = pa.scalar(number if number < len(manifest.shards) else None, pa.int32())
    names = _list_columns(store, manifest, columns, with_fields=with_fields)
    table = _open_file(store, manifest.get_catalogue_bundle(number)).read([*names, "shard"])
    if "shard" in table.column_names:
        table = table.filter(pc.equal(table["shard"], shard) if shard.is_valid else table["shard"].is_null())
    else:
        table = table.append_column("shard", pa.repeat(shard, len(table)))
    return select_columns(table, names)


def read_catalogue(
    store: SnapshotRepository, manifest: Manifest, columns: Sequence[str] | None = None, *, with_fields: bool = False
) -> pa.Table:
    """Return the concatenation of `read_partition` for all partitions."""
    names = _list_columns(store, manifest, columns, with_fields=with_fields)
    if isinstance(manifest.catalogue, Bundle):
        return select_columns(_open_file(store, manifest.catalogue).read(names), names)
    return pa.concat_tables(read_partition(store, manifest, n, names) for n in range(len(manifest.shards) + 1))


def read_field_names(store: SnapshotRepository, manifest: Manifest) -> list[str]:
    """Return the names of the metadata fields in the catalogue of `manifest`, without their prefix."""
    if isinstance(manifest.catalogue, Bundle):
        return list_field_names(_open_file(store, manifest.catalogue).schema_arrow.empty_table())
    return manifest.catalogue.fields


def select_columns(table: pa.Table, names: Sequence[str]) -> pa.Table:
    """Return the catalogue columns `names` of `table` in their current types, with nulls for those that it lacks."""
    table = add_missing_columns(table, names).select(names)
    return table.cast(pa.schema([(name, _get_column_type(name)) for name in names]))


def write_partition(store: SnapshotRepository, directory: str, rows: pa.Table, reusable: Iterable[Bundle]) -> Bundle:
    """Write the sorted catalogue `rows` of one shard to `directory`, unless a bundle in `reusable` has that content.

    The file omits the shard's number, which changes when other shards are compacted, and the fields without a value.
    """
    fields = [FIELD_PREFIX + name for name in sorted(list_field_names(rows))]
    names = [name for name in CATALOGUE_SCHEMA.names if name != "shard"]
    names += [name for name in fields if rows[name].null_count < len(rows)]
    return write_table(store, directory, select_columns(rows, names).combine_chunks(), CATALOGUE_FILENAME, reusable)


def split_catalogue(catalogue: pa.Table, shard_count: int) -> list[pa.Table]:
    """Return the `shard_count` + 1 partitions of the sorted `catalogue`."""
    starts = np.searchsorted(catalogue["shard"].drop_null().to_numpy(), np.arange(shard_count + 1)).tolist()
    return [catalogue.slice(start, stop - start) for start, stop in pairwise([*starts, len(catalogue)])]


def _get_column_type(name: str) -> pa.DataType:
    return pa.string() if name.startswith(FIELD_PREFIX) else CATALOGUE_SCHEMA.field(name).type


def _list_columns(
    store: SnapshotRepository, manifest: Manifest, columns: Sequence[str] | None, *, with_fields: bool
) -> list[str]:
    fields = read_field_names(store, manifest) if with_fields or columns is None else []
    return list(dict.fromkeys([*(columns or CATALOGUE_SCHEMA.names), *(FIELD_PREFIX + name for name in fields)]))


def _open_file(store: SnapshotRepository, bundle: Bundle) -> pq.ParquetFile:
    return pq.ParquetFile(fetch_file(store, bundle, CATALOGUE_FILENAME, verify=True))
