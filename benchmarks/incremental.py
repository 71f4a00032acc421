"""Time and memory of incremental runs on a large vault, beside the time of its bare listing.

The vault's files are hard links, and are listed for real. Their catalogue is simulated: each is a distinct part with
random measures and no features. The changed files are read and hashed, and are copies of two new parts. Needs Linux.
"""

import argparse
import multiprocessing
import os
import re
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa

import partseek
from benchmarks.measurement import print_result
from partseek.datasets.vault import generate_part, write_part, write_vault
from partseek_core.storage.catalogue import write_partition
from partseek_core.storage.column_files import write_columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, ColumnGroup, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer import pipeline  # noqa: F401 - so that no run includes the time of the imports
from partseek_indexer.execution.in_process import InProcessExecutor
from partseek_indexer.lifecycle.leases import Lease, acquire_lease
from partseek_indexer.sources.listing import FileListing, VaultLister, assign_vault_prefixes

INODE_COUNT = 200  # ext4 allows 65,000 links to each
FILES_PER_DIRECTORY = 100
CASES = ("unchanged", "changed", "metadata")


def get_path(index: int) -> str:
    directory = index // FILES_PER_DIRECTORY
    return f"projects/project {directory // 100:04}/assembly {directory % 100:02}/bracket {index:08}.stl"


def write_links(directory: Path, file_count: int) -> None:
    """Add `file_count` links to the vault. Each file in `directory / "inodes"` has the same number of them."""
    inodes = [directory / f"inodes/{index}.stl" for index in range(INODE_COUNT)]
    inodes[0].parent.mkdir()
    for inode in inodes:
        inode.touch()
    for index in range(file_count):
        path = f"{directory}/vault/{get_path(index)}"
        if index % FILES_PER_DIRECTORY == 0:
            Path(path).parent.mkdir(parents=True)
        os.link(inodes[index % INODE_COUNT], path)


def write_shard(store: SnapshotRepository, lease: Lease, template: Shard, listing: FileListing) -> tuple[Shard, Bundle]:
    """Return a simulated shard and its partition, with a part for each file of `listing`."""
    row_count = len(listing.files)
    rng = np.random.default_rng(list(listing.files["path"][0].as_py().encode()))
    ids = np.frombuffer(rng.bytes(16 * row_count).hex().encode(), "S32")
    measures = {
        "ids": ids,
        "signature": rng.uniform(0, [100, 100, 100, 100, 1, 1], (row_count, 6)).astype(np.float32),
        "roughness": np.zeros((row_count, 3), np.float32),
        "radius": np.exp(rng.uniform(0, 60, row_count)).astype(np.float32),  # so that no two parts are compared
        "size": np.ones((row_count, 3), np.float32),
    }
    bundle = write_columns(store, lease.allocate_name(BundleKind.COLUMNS), [measures])
    groups = {
        name: ColumnGroup(
            version=group.version, bundle=bundle.select_columns([f.split(".")[0] for f in group.bundle.files])
        )
        for name, group in template.column_groups.items()
    }
    counts = {"row_count": row_count, "live_count": row_count}
    shard = template.model_copy(update={"ids": bundle.select_columns(["ids"]), "column_groups": groups, **counts})
    columns = {
        "path": listing.files["path"],
        "stamp": listing.files["stamp"],
        "part": pa.array(ids).cast(pa.string()),
        "row": np.arange(row_count),
        "unit": np.ones(row_count),
        "unitless": np.ones(row_count, bool),
    }
    return shard, write_partition(store, lease.allocate_name(BundleKind.CATALOGUE), pa.table(columns), reusable=())


def write_store(directory: Path, file_count: int) -> None:
    """Index a few real parts, and publish a second snapshot that also has `file_count` simulated ones."""
    write_vault(directory / "vault", 12)
    partseek.index(directory / "vault", directory / "store")
    write_links(directory, file_count)
    store = SnapshotRepository(directory / "store")
    manifest = store.load_manifest()
    lister = VaultLister(assign_vault_prefixes([directory / "vault"]), {".stl": "stl"}, include=["/projects/"])
    with acquire_lease(store, manifest) as lease:
        chunks = lister.list_files(InProcessExecutor(), partial(write_shard, store, lease, manifest.shards[0])).chunks
    shards = [shard.model_copy(update={"slot": index + 1}) for index, (shard, _) in enumerate(chunks)]
    real_partition, last_partition = manifest.catalogue_bundles
    partitions = [real_partition, *(bundle for _, bundle in chunks), last_partition]
    update = {
        "number": 2,
        "shards": [*manifest.shards, *shards],
        "catalogue": manifest.catalogue.model_copy(update={"partitions": partitions}),
    }
    store.publish_manifest(manifest.model_copy(update=update))


def write_export(path: Path, file_count: int) -> Path:
    with path.open("w") as file:
        file.write("path,part number,material,groups\n")
        file.writelines(f"{get_path(i)},{i:08},alloy {i % 20},team {i % 50}\n" for i in range(file_count))
    return path


def read_peak_gb(process_id: int) -> float:
    """Return the highest resident size that a process has had."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())
    return int(kibibytes) * 1024 / 1e9


def measure_listing(vault: Path) -> dict[str, float]:
    """Time a listing in one process that hashes and stores nothing."""
    start_time, start_cpu_time = time.perf_counter(), time.process_time()
    VaultLister(assign_vault_prefixes([vault]), {".stl": "stl"}).list_files(InProcessExecutor(), lambda _: None)
    return {"seconds": time.perf_counter() - start_time, "driver_cpu_seconds": time.process_time() - start_cpu_time}


def measure_run(directory: Path, **settings: object) -> dict[str, object]:
    """Run `partseek.index`, which must be the first call in this process."""
    worker_peaks = [0.0]

    def sample_workers() -> None:
        while True:
            for child in psutil.Process().children(recursive=True):
                with suppress(OSError, ValueError):  # it has just exited
                    worker_peaks.append(read_peak_gb(child.pid))
            time.sleep(1)

    threading.Thread(target=sample_workers, daemon=True).start()
    start_time, start_cpu_time = time.perf_counter(), time.process_time()
    report = partseek.index(directory / "vault", directory / "store", **settings)
    return {
        "seconds": time.perf_counter() - start_time,
        "driver_cpu_seconds": time.process_time() - start_cpu_time,
        "driver_gb": read_peak_gb(os.getpid()),
        "worker_gb": max(worker_peaks),
        "processed": report.processed,
        "stages": report.seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.incremental", description=__doc__)
    parser.add_argument("file_count", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES, help="'changed' changes 1%% of the files")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as name,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        directory = Path(name)
        write_store(directory, options.file_count)
        listing = measure_listing(directory / "vault")
        print_result(benchmark="incremental", case="listing", files=options.file_count, **listing)
        for case in options.cases:
            settings = {"workers": options.workers}
            if case == "changed":
                for index in range(INODE_COUNT // 100):
                    content = write_part(generate_part("lever", 100 + index), directory / "new.stl").read_bytes()
                    (directory / f"inodes/{index}.stl").write_bytes(content)
            elif case == "metadata":
                settings["metadata"] = write_export(directory / "export.csv", options.file_count)
            result = pool.submit(measure_run, directory, **settings).result()
            ratio = result["seconds"] / listing["seconds"]
            print_result(benchmark="incremental", case=case, files=options.file_count, listing_ratio=ratio, **result)


if __name__ == "__main__":
    main()
