"""Compare the speed of this code with that of another partseek executable, such as a previous release.

The two alternate, each with its own store, on a copy of the vault. For each scenario this prints the median time of
each, and the median of the repeats' ratios. A ratio below 1 means that this code is faster.
"""

import argparse
import json
import os
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

import partseek
from benchmarks.measurement import print_result
from partseek.api.query_files import read_queries
from partseek.api.searching import read_file
from partseek.datasets.vault import write_part
from partseek_core.formats.registry import get_suffix
from partseek_core.geometry.mesh import Mesh
from partseek_query.inputs.decoding import read_posed_mesh
from tests.support.helpers import PARTSEEK_COMMAND

_CHANGED_FILE_COUNT = 10
_MESH_SUFFIXES = (".stl", ".obj", ".off", ".ply")


class Executable(NamedTuple):
    name: str
    command: list[str]
    environment: dict[str, str]

    def run_command(self, working_directory: Path, *arguments: object) -> tuple[float, str]:
        """Run a command on this executable's store in `working_directory`. Return its seconds and standard output."""
        command = [*self.command, *map(str, arguments), "--store", f"{self.name}-store", "--json"]
        start_time = time.perf_counter()
        process = subprocess.run(command, cwd=working_directory, env=self.environment, capture_output=True, text=True)
        seconds = time.perf_counter() - start_time
        if process.returncode:
            raise SystemExit(f"the {self.name} executable exited with {process.returncode}: {process.stderr}")
        return seconds, process.stdout


class Scenario(NamedTuple):
    name: str
    arguments: list[object]
    expected_processed_count: int | None = None


def create_executables(previous_path: Path) -> list[Executable]:
    """Return both executables, in environments without partseek's settings."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PARTSEEK_")}
    # PYTHONPATH could make the previous executable import this code.
    previous_environment = {name: value for name, value in environment.items() if name != "PYTHONPATH"}
    return [
        Executable("previous", [str(previous_path.absolute())], previous_environment),
        Executable("current", PARTSEEK_COMMAND, environment),
    ]


def iter_changed_meshes(vault: Path) -> Iterator[tuple[Path, Mesh]]:
    """Yield the relative path and a stretched version of each readable mesh file, in a seeded random order."""
    paths = [path for path in sorted(vault.rglob("*")) if get_suffix(path.name) in _MESH_SUFFIXES]
    rng = np.random.default_rng(0)
    for index in rng.permutation(len(paths)):
        try:
            mesh = read_posed_mesh(read_file(paths[index])).mesh
        except partseek.InputError:
            continue
        yield paths[index].relative_to(vault), Mesh(mesh.vertices * rng.uniform(0.8, 1.25, 3), mesh.faces)


def iter_scenarios(
    vault: Path, changed_meshes: dict[Path, Mesh], query_path: Path, query_files: list[Path]
) -> Iterator[Scenario]:
    """Yield the scenarios in order. Before the last one, overwrite the files `changed_meshes` in `vault`."""
    yield Scenario("full index", ["index", vault])
    yield Scenario("no change", ["index", vault], expected_processed_count=0)
    yield Scenario("batch search", ["search", "--batch", query_path])
    yield Scenario("single search", ["search", *query_files])
    for path, mesh in changed_meshes.items():
        write_part(mesh, vault / path)
    yield Scenario("ten changed files", ["index", vault], expected_processed_count=len(changed_meshes))


def measure_scenario(executable: Executable, scenario: Scenario, working_directory: Path) -> float:
    """Return the time in seconds. Exit if an indexing run did more or less work than `scenario` expects."""
    seconds, output = executable.run_command(working_directory, *scenario.arguments)
    expected_count = scenario.expected_processed_count
    if expected_count is not None and (count := json.loads(output)["processed"]) != expected_count:
        raise SystemExit(f"{scenario.name}: the {executable.name} executable processed {count}, not {expected_count}")
    return seconds


def warm_up(executables: list[Executable], meshes: dict[Path, Mesh], query_files: list[Path]) -> None:
    """Index `meshes` and search them with each executable, which fills numba's cache."""
    with TemporaryDirectory() as directory:
        for path, mesh in meshes.items():
            write_part(mesh, Path(directory, "vault", path))
        for executable in executables:
            executable.run_command(Path(directory), "index", "vault")
            executable.run_command(Path(directory), "search", *query_files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("previous_executable", type=Path)
    parser.add_argument("vault", type=Path, help="a directory with at least ten STL, OBJ, OFF or PLY files")
    parser.add_argument("query_file", type=Path, help="its first query with files is the single search")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    query_path = options.query_file.absolute()
    query_files = next((query.files for query in read_queries(query_path) if query.files), None)
    if query_files is None:
        parser.error(f"no query in {query_path} has files")
    changed_meshes = dict(islice(iter_changed_meshes(options.vault), _CHANGED_FILE_COUNT))
    if len(changed_meshes) < _CHANGED_FILE_COUNT:
        parser.error(f"{options.vault} has {len(changed_meshes)} readable mesh files, and needs {_CHANGED_FILE_COUNT}")
    executables = create_executables(options.previous_executable)
    warm_up(executables, changed_meshes, query_files)

    seconds: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))  # by scenario and executable
    for _ in range(options.repeats):
        with TemporaryDirectory() as directory:
            vault = shutil.copytree(options.vault, Path(directory, "vault"), copy_function=shutil.copyfile)
            for scenario in iter_scenarios(vault, changed_meshes, query_path, query_files):
                for executable in executables:
                    seconds[scenario.name][executable.name].append(measure_scenario(executable, scenario, vault.parent))
        executables.reverse()  # so that neither always runs first
    for name, times in seconds.items():
        ratio = float(np.median(np.divide(times["current"], times["previous"])))
        print_result(
            scenario=name, previous_s=median(times["previous"]), current_s=median(times["current"]), ratio=ratio
        )


if __name__ == "__main__":
    main()
