"""The command `partseek demo`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import partseek
from partseek.cli.index import format_report
from partseek.cli.output import print_stderr, print_stdout
from partseek.cli.progress import show_progress
from partseek.cli.search import print_results
from partseek.cli.serve import run_service

_DEFAULT_DIRECTORY = Path("partseek-demo")
_MARKER_FILENAME = ".partseek-demo"  # identifies a directory that the demo may overwrite
_SKETCHED_PART_SEED = 10**6  # differs from the seed of every part in the vault
_SKETCH_ACCURACY = 0.8


def run_demo(
    directory: Annotated[
        Path, typer.Option("--folder", metavar="DIRECTORY", help="The directory for the parts, store and sketches.")
    ] = _DEFAULT_DIRECTORY,
    part_count: Annotated[int, typer.Option("--parts", min=1, help="The number of parts to generate.")] = 300,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port of the web page; 0 selects a free port.")] = 0,
) -> None:
    """Generate mechanical parts, index them and search them with a sketch. On a terminal, also serve the web page."""
    from partseek.datasets.vault import write_vault
    from partseek.reports.results_image import save_results_image

    vault = directory / "vault"
    store = directory / "store"
    sketch_directory = directory / "sketches"
    image_path = directory / "results.png"

    _prepare_directory(directory, sketch_directory)
    print_stderr(f"Generating {part_count} parts in {vault}. The first run also compiles code, in about 30 seconds.")
    write_vault(vault, part_count)
    _write_sketches(sketch_directory)
    with show_progress("files") as progress:
        report = partseek.index(vault, store, classes_from_folders=True, progress=progress)
    for line in format_report(report, is_abbreviated=True):
        print_stdout(line)

    index = partseek.open(store)
    sketch = sketch_directory / "pillow-block.png"
    results = index.search(sketch)
    save_results_image(index, [sketch], results, image_path)
    print_stdout()
    print_stdout(f"Parts similar to {sketch}, a simulated sketch of a part that is not in the vault:")
    print_results(sketch.name, results)
    print_stdout()
    if sys.stdout.isatty():
        run_service(store, port=port, examples=sketch_directory, quiet=True)
        return
    print_stdout(f"{image_path} shows these results. Try another sketch, or one of your own:")
    print_stdout("  " + shlex.join(["partseek", "search", str(sketch_directory / "gear.png"), "--store", str(store)]))


def _prepare_directory(directory: Path, sketch_directory: Path) -> None:
    from partseek_core.utils.locations import wrap_io_errors

    marker = directory / _MARKER_FILENAME
    with wrap_io_errors(f"cannot write to {directory}", partseek.InputError):
        if directory.exists() and any(directory.iterdir()) and not marker.exists():
            raise partseek.InputError(f"{directory} contains other files; give --folder a new or empty directory")
        sketch_directory.mkdir(parents=True, exist_ok=True)
        marker.touch()


def _write_sketches(sketch_directory: Path) -> None:
    """Write one simulated sketch per part family."""
    import numpy as np
    from PIL import Image

    from partseek.datasets.families import FAMILIES
    from partseek.datasets.sketches import simulate_pictorial_sketch
    from partseek.datasets.vault import generate_part

    rng = np.random.default_rng(1)
    for family in FAMILIES:
        sketch = simulate_pictorial_sketch(generate_part(family, _SKETCHED_PART_SEED), rng, accuracy=_SKETCH_ACCURACY)
        Image.fromarray(sketch).save(sketch_directory / f"{family}.png")
