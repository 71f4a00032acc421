"""Grow a vault of generated files in steps, and index it after each. An interrupted step resumes where it stopped.

The vault is DIRECTORY/vault, which may also hold real files, and the store is DIRECTORY/store.
"""

import argparse
from pathlib import Path

import partseek
from benchmarks.inputs import generate_vault
from benchmarks.measurement import measure_command, print_result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("file_counts", type=int, nargs="+", help="the number of generated files after each step")
    options = parser.parse_args()

    vault, store = options.directory / "vault", options.directory / "store"
    for file_count in options.file_counts:
        generate_vault(vault, range(file_count))
        measurement = measure_command("index", vault, "--store", store)
        report = partseek.report(store)
        print_result(
            benchmark="growth",
            parts=report.parts,
            processed=report.processed,
            resumed=report.resumed,
            failed=report.failed,
            seconds=measurement.seconds,
            cpu_seconds=measurement.cpu_seconds,
            driver_gb=measurement.driver_gb,
            worker_gb=measurement.worker_gb,
            stages=report.seconds,
        )


if __name__ == "__main__":
    main()
