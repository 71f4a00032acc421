"""A full run of `partseek index`, against the stock baseline."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import partseek
from benchmarks.inputs import generate_vault
from benchmarks.measurement import CPU_COUNT, measure_command, measure_store_size, print_result
from partseek_core.formats.registry import get_suffix

_GENERATED_PART_COUNT = 2000
_STOCK_SAMPLE_SIZE = 30
_MIN_MESH_BYTES = 200  # a smaller file may have no triangles, which the stock baseline cannot render


def measure_stock_seconds(vault: Path) -> float:
    """Return the stock baseline's time per part, for evenly spaced STL and OFF files of `vault`."""
    paths = [
        path
        for path in sorted(vault.rglob("*"))
        if get_suffix(path.name) in (".stl", ".off") and path.stat().st_size > _MIN_MESH_BYTES
    ]
    indices = np.linspace(0, len(paths) - 1, min(_STOCK_SAMPLE_SIZE, len(paths))).astype(int)
    output = subprocess.check_output([sys.executable, "-m", "benchmarks.stock", *(paths[index] for index in indices)])
    return sum(json.loads(output).values())


def measure_indexing(vault: Path, store: Path, index_options: list[str]) -> None:
    """Index `vault` into the new `store`, and print its times, memory and size."""
    stock_seconds = measure_stock_seconds(vault)
    measurement = measure_command("index", vault, "--store", store, *index_options)
    report = partseek.report(store)
    print_result(files=report.files, failed=report.failed, seconds=measurement.seconds, peak_gb=measurement.total_gb)

    core_seconds = measurement.seconds * CPU_COUNT / report.processed
    encoder_seconds = report.worker_seconds["encode"] / report.parts
    print_result(
        stock_ms=1e3 * stock_seconds,
        partseek_core_ms=1e3 * core_seconds,
        stock_over_partseek=stock_seconds / core_seconds,
        stock_over_encoder=stock_seconds / encoder_seconds,
    )
    ensemble_seconds = report.seconds["classes"] + report.worker_seconds["descriptors"] / CPU_COUNT
    ensemble_overhead = ensemble_seconds / (measurement.seconds - ensemble_seconds)
    print_result(ensemble_overhead=ensemble_overhead, stages=report.seconds, steps=report.worker_seconds)
    print_result(**measure_store_size(store, report.parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vault", type=Path, nargs="?", help="default: 2,000 generated parts")
    parser.add_argument("index_options", nargs=argparse.REMAINDER, help="options of partseek index")
    options = parser.parse_args()

    with TemporaryDirectory() as directory:
        # This run fills numba's cache.
        generate_vault(Path(directory, "warm-up-vault"), range(4))
        measure_command("index", Path(directory, "warm-up-vault"), "--store", Path(directory, "warm-up-store"))

        vault = options.vault or Path(directory, "vault")
        if options.vault is None:
            generate_vault(vault, range(_GENERATED_PART_COUNT))
        measure_indexing(vault, Path(directory, "store"), options.index_options)


if __name__ == "__main__":
    main()
