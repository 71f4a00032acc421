"""Build a large simulated store from the parts of a real one, and from blends of their embeddings.

The parts go into OUTPUT_DIRECTORY/store as the checkpoints of an interrupted run, which `partseek index` resumes.
"""

import argparse
import shutil
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from benchmarks.inputs import write_csv_file, write_tables
from benchmarks.measurement import measure_command, print_result
from partseek_core.features.registry import get_extractor_versions
from partseek_core.formats.registry import get_suffix
from partseek_core.storage.catalogue import read_catalogue
from partseek_core.storage.column_files import read_rows
from partseek_core.storage.columns import Columns, clear_rows
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.vectors import quantise_vectors
from partseek_indexer.extraction.checkpoints import RESULT_SCHEMA, get_checkpoint_directory, write_checkpoint
from partseek_indexer.lifecycle.leases import acquire_lease

_OTHER_PART_WEIGHT = np.float32(0.5)  # a blend then has a cosine of about 0.9 to its original
_GEOMETRY_COLUMNS = ("preview", "solid", "thumbnail", "faces", "holes")
_MAX_LOG_SCALE = 60  # of a blend's radius, so that the indexer compares it with no other part


def blend_parts(columns: Columns, offset: int) -> Columns:
    """Return new parts without geometry, each with its embeddings moved towards those of the row `offset` before it."""
    embeddings = {
        name: quantise_vectors(columns[name] + _OTHER_PART_WEIGHT * np.roll(columns[name], offset, axis=0))
        for name in ("codes", "synthetic")
    }
    part_ids = [sha256(part_id + offset.to_bytes(4)).hexdigest()[:32] for part_id in columns["ids"]]
    geometry = {name: clear_rows(columns[name], np.ones(len(part_ids), bool)) for name in _GEOMETRY_COLUMNS}
    scales = np.exp(np.random.default_rng(list(part_ids[0].encode())).uniform(1, _MAX_LOG_SCALE, len(part_ids)))
    measures = {"ids": np.array(part_ids, "S32"), "radius": (columns["radius"] * scales).astype(np.float32)}
    return columns | embeddings | geometry | measures


def iter_part_chunks(store: SnapshotRepository, manifest: Manifest) -> Iterator[tuple[list[str], Columns]]:
    """Yield one path per part and all columns, for successive chunks of the snapshot's parts."""
    catalogue = read_catalogue(store, manifest, ["path", "shard", "row"]).drop_null()
    for shard_index, shard in enumerate(manifest.shards):
        files = catalogue.filter(catalogue["shard"].to_numpy() == shard_index)
        rows, first_file_indices = np.unique(files["row"].to_numpy(), return_index=True)
        paths = iter(files["path"].take(first_file_indices).to_pylist())
        for columns in read_rows(store, shard.column_bundles, rows):
            yield list(islice(paths, len(columns["ids"]))), columns


def write_parts(store: SnapshotRepository, checkpoint_name: str, paths: list[str], columns: Columns) -> None:
    """Write a checkpoint whose fingerprints are those that `--files-from` gives to files that do not exist."""
    results = [
        {"path": path, "stamp": f"|{get_suffix(path)}", "part": part_id.decode(), "batch": checkpoint_name}
        for path, part_id in zip(paths, columns["ids"], strict=True)
    ]
    write_checkpoint(store, checkpoint_name, columns, pa.Table.from_pylist(results, RESULT_SCHEMA))


def write_checkpoints(source: SnapshotRepository, target: SnapshotRepository, part_count: int) -> list[str]:
    """Write the parts of `source` and enough blends for about `part_count` parts. Return the paths of all of them."""
    manifest = source.load_manifest()
    directory = get_checkpoint_directory(get_extractor_versions(manifest.features))
    all_paths = []
    with acquire_lease(target, None) as lease:
        for paths, columns in iter_part_chunks(source, manifest):
            write_parts(target, lease.allocate_name(directory), paths, columns)
            all_paths += paths
            for offset in range(1, round(part_count / manifest.parts)):
                blend_paths = [f"blend {offset}/{path}.stl" for path in paths]
                write_parts(target, lease.allocate_name(directory), blend_paths, blend_parts(columns, offset))
                all_paths += blend_paths
    return all_paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source_store", help="a store with the default features, such as one from benchmarks.scale")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("part_count", type=int, nargs="?", default=1_000_000)
    options = parser.parse_args()

    directory = options.output_directory
    shutil.rmtree(directory / "store", ignore_errors=True)
    (directory / "vault").mkdir(parents=True, exist_ok=True)
    store = SnapshotRepository(directory / "store")
    paths = write_checkpoints(SnapshotRepository(options.source_store), store, options.part_count)
    write_csv_file(directory / "files.csv", [("location", "name"), *((path, path) for path in paths)])
    write_tables(directory, paths)

    table_options = ["--files-from", directory / "files.csv", "--metadata", directory / "metadata.csv"]
    measurement = measure_command("index", directory / "vault", "--store", store.url, *table_options)
    manifest = store.load_manifest()
    print_result(
        job="simulated",
        parts=manifest.parts,
        seconds=measurement.seconds,
        cpu_seconds=measurement.cpu_seconds,
        driver_gb=measurement.driver_gb,
        worker_gb=measurement.worker_gb,
        stages=manifest.summary.seconds,
    )


if __name__ == "__main__":
    main()
