"""Indexing under three specific workloads."""

import argparse
import math
import time
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import trimesh

import partseek
from benchmarks.inputs import generate_vault
from benchmarks.measurement import CPU_COUNT, measure_command, print_result
from partseek.datasets.vault import write_part
from partseek_core.formats.registry import READERS, get_suffix
from partseek_core.utils.errors import InputError

_RING_SECTION_RATIO = 2.5  # of the sections around the ring to those around its tube


def measure_worker_scaling(vault: Path, scratch_directory: Path, part_count: int) -> None:
    """Index `part_count` generated parts with one worker and with two."""
    generate_vault(vault, range(part_count))
    one_worker = measure_command("index", vault, "--store", scratch_directory / "store-1", "--workers", 1)
    two_workers = measure_command("index", vault, "--store", scratch_directory / "store-2", "--workers", 2)
    speedup = one_worker.seconds / two_workers.seconds
    print_result(one_worker_s=one_worker.seconds, two_workers_s=two_workers.seconds, speedup=speedup)


def measure_large_mesh(vault: Path, scratch_directory: Path, triangle_count: int) -> None:
    """Index one rippled torus of about `triangle_count` triangles."""
    tube_sections = round(math.sqrt(triangle_count / 2 / _RING_SECTION_RATIO))
    ring = trimesh.creation.torus(50, 15, round(_RING_SECTION_RATIO * tube_sections), tube_sections)
    ring.vertices *= 1 + 0.02 * np.sin(ring.vertices[:, [1, 2, 0]] / 3)
    vault.mkdir(parents=True, exist_ok=True)
    ring.export(vault / "ring.stl")

    measurement = measure_command("index", vault, "--store", scratch_directory / "store")
    report = partseek.report(scratch_directory / "store")
    print_result(
        triangles=len(ring.faces),
        parts=report.parts,
        seconds=measurement.seconds,
        peak_gb=measurement.total_gb,
        driver_gb=measurement.driver_gb,
        worker_gb=measurement.worker_gb,
    )
    print_result(stages=report.seconds, steps=report.worker_seconds)


def measure_step_overhead(vault: Path, scratch_directory: Path) -> None:
    """Compare the extra core time of indexing STEP files rather than their meshes with that of tessellation alone."""
    step_paths = [path for path in sorted(vault.rglob("*")) if get_suffix(path.name) in READERS["step"].suffixes]
    mesh_vault = scratch_directory / "meshes"
    tasks = [(path, mesh_vault / f"{index}.stl") for index, path in enumerate(step_paths)]
    with Pool() as pool:
        tessellation_seconds = sum(pool.starmap(convert_step_file, tasks, chunksize=1))
    mesh_seconds = CPU_COUNT * measure_command("index", mesh_vault, "--store", scratch_directory / "mesh-store").seconds
    step_seconds = CPU_COUNT * measure_command("index", vault, "--store", scratch_directory / "step-store").seconds

    report = partseek.report(scratch_directory / "step-store")
    print_result(files=len(step_paths), parts=report.parts, failed=report.failed, steps=report.worker_seconds)
    print_result(
        tessellation_s=tessellation_seconds,
        mesh_s=mesh_seconds,
        step_s=step_seconds,
        extra_over_tessellation=(step_seconds - mesh_seconds) / tessellation_seconds,
    )


def convert_step_file(step_path: Path, mesh_path: Path) -> float:
    """Write the tessellation of a STEP file, if it has one. Return the seconds that tessellating took."""
    content = step_path.read_bytes()
    start_time = time.perf_counter()
    try:
        document = READERS["step"].parse(content)
    except InputError:
        return time.perf_counter() - start_time
    seconds = time.perf_counter() - start_time
    write_part(document.mesh, mesh_path)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    workloads = parser.add_subparsers(dest="workload", required=True)
    workers = workloads.add_parser("workers", help="two workers against one")
    workers.add_argument("vault", type=Path, help="the directory to generate the parts in")
    workers.add_argument("part_count", type=int, nargs="?", default=10_000)
    large = workloads.add_parser("large", help="one very large mesh")
    large.add_argument("vault", type=Path, help="the directory to write the mesh to")
    large.add_argument("triangle_count", type=int, nargs="?", default=5_000_000)
    step = workloads.add_parser("step", help="STEP files against their tessellation alone")
    step.add_argument("vault", type=Path, help="a directory of STEP files")
    options = parser.parse_args()

    with TemporaryDirectory() as directory:
        match options.workload:
            case "workers":
                measure_worker_scaling(options.vault, Path(directory), options.part_count)
            case "large":
                measure_large_mesh(options.vault, Path(directory), options.triangle_count)
            case "step":
                measure_step_overhead(options.vault, Path(directory))


if __name__ == "__main__":
    main()
