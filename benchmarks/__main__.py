"""Run the benchmarks of docs/performance.md. Write results.jsonl and performance.svg into the output directory."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.plots import plot_results


def list_benchmarks(options: argparse.Namespace) -> list[list[object]]:
    """Return the module name and the arguments of each benchmark. Later ones use the stores of earlier ones."""
    small = options.output_directory / "small"
    large = options.output_directory / "large"
    million = options.output_directory / "million"
    return [
        ["indexing"],
        *(["indexing", vault] for vault in options.meshes),
        *(["workloads", "step", vault] for vault in options.step),
        ["workloads", "large", options.output_directory / "ring"],
        ["workloads", "workers", small / "vault"],
        ["scale", small, 10_000],
        ["scale", large, 100_000, *options.meshes],
        ["million", large / "store", million],
        ["serving", small / "store", "--page"],
        *(["serving", directory / "store"] for directory in (large, million)),
        *(["recall", directory / "store", *options.queries] for directory in (large, million)),
        ["candidates", large / "store"],
        ["incremental"],
        ["holes"],
        ["words"],
        ["appearance"],
        ["comparison"],
        ["standardisation"],
        ["faults"],
        ["network_faults"],
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--meshes", nargs="*", default=[], help="real vaults, to index alone and among 100,000 parts")
    parser.add_argument("--step", nargs="*", default=[], help="directories of STEP files")
    parser.add_argument("--queries", nargs="*", default=[], help="query files for the real vaults")
    options = parser.parse_args()

    options.output_directory.mkdir(parents=True, exist_ok=True)
    results_path = options.output_directory / "results.jsonl"
    with results_path.open("w") as results:
        for name, *arguments in list_benchmarks(options):
            print(name, *arguments, flush=True)
            command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]
            subprocess.run(command, stdout=results, check=True)
    plot_results(results_path, options.output_directory / "performance.svg")


if __name__ == "__main__":
    main()
