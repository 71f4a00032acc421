"""Checkpoints: completed batches that no shard holds yet. An interrupted run resumes from them.

Each is an `.npz` file of features, followed by a Parquet table with the result for each file and body.
"""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from zipfile import BadZipFile

import pyarrow as pa

from partseek_core.storage.catalogue import BODY_SCHEMA, OUTCOME_SCHEMA, parse_parquet, serialise_parquet
from partseek_core.storage.columns import Columns, pack_columns, unpack_columns
from partseek_core.storage.layout import CHECKPOINT_DIRECTORY
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import StoreError

# `batch` names the checkpoint with the part's features. It is null for a copy, whose features are elsewhere.
RESULT_SCHEMA = pa.schema([*OUTCOME_SCHEMA, *BODY_SCHEMA, ("batch", pa.string())])
_READ_THREAD_COUNT = 16


def get_checkpoint_directory(extractor_versions: Mapping[str, str]) -> str:
    """Return the directory of the checkpoints that hold the columns of exactly these extractors."""
    digest = sha256(json.dumps(extractor_versions, sort_keys=True).encode()).hexdigest()
    return f"{CHECKPOINT_DIRECTORY}/{digest[:12]}"


def write_checkpoint(store: SnapshotRepository, name: str, features: Columns | None, results: pa.Table) -> None:
    """Write one checkpoint. `features` is None if the batch extracted no part."""
    if features:
        store.objects.write(f"{name}.npz", pack_columns(features))
    store.objects.write(f"{name}.parquet", serialise_parquet(results))


def read_features(store: SnapshotRepository, name: str) -> Columns:
    """Return the features in a checkpoint. A corrupt checkpoint is discarded, so that the next run repeats it."""
    if store.objects.exists(f"{name}.npz"):
        try:
            return unpack_columns(store.objects.read(f"{name}.npz"))
        except BadZipFile, ValueError, EOFError:
            pass
    store.objects.delete([f"{name}.parquet"])
    raise StoreError(f"{store.url}: the checkpoint {name}.npz is missing or corrupt; run again to recompute it")


def read_results(store: SnapshotRepository, directory: str) -> pa.Table:
    """Return the results of all checkpoints in `directory`."""

    def read_table(name: str) -> pa.Table:
        try:
            return parse_parquet(store.objects.read(name))
        except StoreError, pa.ArrowException, OSError:  # its files are read again
            return RESULT_SCHEMA.empty_table()

    names = sorted(name for name in store.objects.list_files(directory) if name.endswith(".parquet"))
    with ThreadPoolExecutor(_READ_THREAD_COUNT) as pool:
        return pa.concat_tables([RESULT_SCHEMA.empty_table(), *pool.map(read_table, names)]).combine_chunks()


def select_extracted(results: pa.Table) -> pa.Table:
    """Return the rows of `results` whose features are in a checkpoint."""
    return results.filter(results["batch"].is_valid())
