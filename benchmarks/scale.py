"""Time every job on a vault of a given size: full and incremental runs, metadata, labels, maintenance and duplicates.

The store remains in OUTPUT_DIRECTORY/store. It contains the real vaults, and generated parts up to PART_COUNT.
"""

import argparse
import shutil
from functools import partial
from pathlib import Path

import partseek
from benchmarks.inputs import generate_vault, write_tables
from benchmarks.measurement import CPU_COUNT, measure_command, measure_store_size, print_result

_CHANGED_FRACTION = 0.01


def measure_job(store: Path, part_count: int, job_name: str, command: str, *arguments: object) -> float:
    """Run `partseek COMMAND ARGUMENTS` on `store`, print its measurements, and return its time in seconds."""
    measurement = measure_command(command, *arguments, "--store", store)
    print_result(
        job=job_name,
        parts=part_count,
        seconds=measurement.seconds,
        core_ms=1e3 * measurement.seconds * CPU_COUNT / part_count,
        driver_gb=measurement.driver_gb,
        worker_gb=measurement.worker_gb,
        stages=partseek.report(store).seconds if command == "index" else {},
    )
    return measurement.seconds


def list_files(directory: Path) -> list[str]:
    """Return the sorted relative paths of all files under `directory`."""
    return sorted(path.relative_to(directory).as_posix() for path in directory.rglob("*") if path.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("part_count", type=int)
    parser.add_argument("real_vaults", type=Path, nargs="*")
    options = parser.parse_args()

    directory = options.output_directory
    part_count = options.part_count
    vault = directory / "vault"
    store = directory / "store"
    for real_vault in options.real_vaults:
        shutil.copytree(real_vault, vault / real_vault.name, dirs_exist_ok=True)
    real_file_count = sum(len(list_files(real_vault)) for real_vault in options.real_vaults)
    generated_paths = generate_vault(vault, range(part_count - real_file_count))
    changed_count = max(1, round(_CHANGED_FRACTION * part_count))
    changed_paths = generated_paths[:: len(generated_paths) // changed_count][:changed_count]
    replacements = generate_vault(directory / "replacements", range(part_count, part_count + changed_count))
    write_tables(directory, list_files(vault))
    shutil.rmtree(store, ignore_errors=True)

    run_job = partial(measure_job, store, part_count)
    full_seconds = run_job("full run", "index", vault)
    print_result(**measure_store_size(store, part_count))
    no_change_seconds = run_job("no change", "index", vault)
    for replacement, path in zip(replacements, changed_paths, strict=True):
        replacement.replace(path)
    changed_seconds = run_job("1% changed", "index", vault)
    print_result(no_change_over_full=no_change_seconds / full_seconds, changed_over_full=changed_seconds / full_seconds)
    run_job("metadata", "index", vault, "--metadata", directory / "metadata.csv")
    run_job("labels", "index", vault, "--labels", directory / "labels.csv")
    run_job("verify", "snapshots", "verify")
    run_job("gc", "snapshots", "gc", "--keep", 1, "--grace-hours", 0)
    run_job("duplicates", "duplicates", "--json")
    for path in changed_paths:  # the next run of this benchmark generates the original files again
        path.unlink()


if __name__ == "__main__":
    main()
