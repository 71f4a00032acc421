"""The tasks that write the files of a shard. They run on workers."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

import numpy as np

from partseek_core.features.registry import EXTRACTORS
from partseek_core.learning.annoy_index import ANNOY_FILENAME, build_annoy_index
from partseek_core.learning.prototypes import fit_prototypes
from partseek_core.storage.column_files import CHUNK_ROWS, ColumnWriter, read_rows
from partseek_core.storage.columns import OFFSETS_SUFFIX, Columns, clear_rows, concatenate_columns, decode_rows
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, ColumnGroup, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.scratch import create_scratch_directory
from partseek_indexer.extraction.checkpoints import read_features
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.sharding.selection import CheckpointSelection, Selection, ShardSelection

_INDEXED_COLUMN = "codes"  # the candidate index is built from it


def build_shard(
    store: SnapshotRepository, lease: Lease, sources: list[Selection], versions: Mapping[str, str]
) -> tuple[Shard, np.ndarray]:
    """Write a shard of the rows in `sources`, which hold the extractors `versions`. Also return its part IDs."""
    with create_scratch_directory() as scratch:
        _write_chunks(scratch, (chunk for source in sources for chunk in _read_selection(store, source)))
        part_ids = np.load(scratch / "ids.npy")
        shard = Shard(
            row_count=len(part_ids),
            live_count=len(part_ids),
            ids=store.write_bundle(lease.allocate_name(BundleKind.COLUMNS), [scratch / "ids.npy"]),
            column_groups=_upload_column_groups(store, lease, scratch, versions),
            candidate_index=_write_candidate_index(store, lease, scratch / f"{_INDEXED_COLUMN}.npy"),
        )
    return shard, part_ids


def replace_columns(
    store: SnapshotRepository, lease: Lease, shard: Shard, sources: list[Selection], versions: Mapping[str, str]
) -> Shard:
    """Return `shard` with the columns of the extractors `versions` taken from `sources`. Other rows become empty."""
    store.verify_bundles(shard.ids)
    part_ids = concatenate_columns(read_rows(store, [shard.ids], np.arange(shard.row_count)))["ids"]
    with create_scratch_directory() as unordered, create_scratch_directory() as scratch:
        _write_chunks(unordered, (chunk for source in sources for chunk in _read_selection(store, source)))
        _write_chunks(scratch, _reorder_rows(unordered, part_ids))
        update: dict[str, object] = {
            "column_groups": shard.column_groups | _upload_column_groups(store, lease, scratch, versions)
        }
        if (indexed_path := scratch / f"{_INDEXED_COLUMN}.npy").exists():
            update["candidate_index"] = _write_candidate_index(store, lease, indexed_path)
    return shard.model_copy(update=update)


def purge_assets(store: SnapshotRepository, lease: Lease, live: ShardSelection) -> Shard:
    """Return the shard with assets for the `live` rows only, so that garbage collection can delete the others."""
    shard = live.shard
    groups = {name: group for name, group in shard.column_groups.items() if EXTRACTORS[name].is_asset}
    bundles = [group.bundle for group in groups.values()]
    store.verify_bundles(*bundles)
    all_rows = np.arange(shard.row_count)
    is_removed = ~np.isin(all_rows, live.rows)
    with create_scratch_directory() as scratch:
        writer = ColumnWriter(scratch)
        for chunk_index, chunk in enumerate(read_rows(store, bundles, all_rows)):
            is_cleared = is_removed[chunk_index * CHUNK_ROWS : (chunk_index + 1) * CHUNK_ROWS]
            writer.append({name: clear_rows(column, is_cleared) for name, column in chunk.items()})
        purged = _upload_column_groups(store, lease, scratch, {name: group.version for name, group in groups.items()})
    return shard.model_copy(update={"column_groups": shard.column_groups | purged, "unpurged_count": 0})


def _write_chunks(directory: Path, chunks: Iterable[Columns]) -> None:
    writer = ColumnWriter(directory)
    for chunk in chunks:
        writer.append(chunk)


def _read_selection(store: SnapshotRepository, source: Selection) -> Iterator[Columns]:
    if isinstance(source, CheckpointSelection):
        columns = read_features(store, source.name)
        is_selected = np.isin(columns["ids"], source.rows)
        yield {name: column[is_selected] for name, column in columns.items()}
    else:
        store.verify_bundles(*source.shard.column_bundles)  # corruption must not be copied under a new checksum
        yield from read_rows(store, source.shard.column_bundles, source.rows)


def _reorder_rows(directory: Path, part_ids: np.ndarray) -> Iterator[Columns]:
    """Yield the columns in `directory` in the order of `part_ids`, with an empty row for a part that they lack."""
    arrays = {path.stem: np.load(path, mmap_mode="r") for path in directory.iterdir()}
    row_by_part = {part_id: row for row, part_id in enumerate(arrays.pop("ids").tolist())}
    source_rows = np.array([row_by_part.get(part_id, -1) for part_id in part_ids.tolist()])

    def read_range(name: str, start: int, stop: int) -> np.ndarray:
        return arrays[name][start:stop]

    def take_rows(name: str, rows: np.ndarray) -> np.ndarray:
        is_variable = name + OFFSETS_SUFFIX in arrays
        values = [decode_rows(read_range, name, row, row + 1, is_variable=is_variable) for row in rows.clip(0)]
        return clear_rows(np.concatenate(values), rows < 0)

    for start in range(0, len(source_rows), CHUNK_ROWS):
        rows = source_rows[start : start + CHUNK_ROWS]
        yield {name: take_rows(name, rows) for name in arrays if not name.endswith(OFFSETS_SUFFIX)}


def _upload_column_groups(
    store: SnapshotRepository, lease: Lease, scratch: Path, versions: Mapping[str, str]
) -> dict[str, ColumnGroup]:
    directories = {kind: lease.allocate_name(kind) for kind in (BundleKind.COLUMNS, BundleKind.ASSETS)}
    groups = {}
    for name, version in versions.items():
        extractor = EXTRACTORS[name]
        paths = [path for column in extractor.columns for path in scratch.glob(f"{column}.*")]
        directory = directories[BundleKind.ASSETS if extractor.is_asset else BundleKind.COLUMNS]
        groups[name] = ColumnGroup(version=version, bundle=store.write_bundle(directory, paths))
    return groups


def _write_candidate_index(store: SnapshotRepository, lease: Lease, embeddings_path: Path) -> Bundle:
    row_count = len(np.load(embeddings_path, mmap_mode="r"))

    def iter_chunks() -> Iterator[np.ndarray]:
        # Each chunk has its own memory map, so that the pages of the earlier ones are released.
        for start in range(0, row_count, CHUNK_ROWS):
            yield np.load(embeddings_path, mmap_mode="r")[start : start + CHUNK_ROWS]

    with create_scratch_directory() as scratch:
        build_annoy_index(chain.from_iterable(iter_chunks()), scratch / ANNOY_FILENAME)
        for name, array in fit_prototypes(iter_chunks, row_count).items():
            np.save(scratch / f"{name}.npy", array)
        return store.write_bundle(lease.allocate_name(BundleKind.CANDIDATE_INDEX), scratch.iterdir())
