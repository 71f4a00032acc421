"""Generated vaults, tables and sketches for the benchmarks."""

import csv
from functools import lru_cache
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from partseek.datasets.families import FAMILIES
from partseek.datasets.sketches import simulate_pictorial_sketch
from partseek.datasets.vault import generate_part, write_part
from partseek_core.geometry.mesh import Mesh
from tests.support.helpers import encode_image
from training.perturbed_generator import PerturbedGenerator
from training.shapes import generate_shape

_VARIANTS_PER_SHAPE = 4  # real parts come in several sizes, so each shape is stretched in several ways
_FILES_PER_DIRECTORY = 1000
_SHAPE_SCALE_MM = 40
_FIRST_SHAPE_SEED = 10**8  # above every seed that the encoder was trained on
_FIRST_SKETCH_SEED = 10**7  # above the seed of every part in a vault
_CLASS_COUNT = 100
_MATERIALS = ("steel", "brass", "nylon")


def generate_vault(directory: Path, part_numbers: range) -> list[Path]:
    """Write a distinct small mesh for each of `part_numbers`, unless its file exists. Return all their paths."""
    paths = [directory / f"{number // _FILES_PER_DIRECTORY:03}/{number}.stl" for number in part_numbers]
    with Pool() as pool:
        pool.map(_write_generated_part, [path for path in paths if not path.exists()], chunksize=200)
    return paths


def write_tables(directory: Path, paths: list[str]) -> None:
    """Write metadata.csv and labels.csv for the files `paths`.

    The filter tenth=0 selects 10% of the files, and thousandth=0 selects 0.1%. Consecutive paths share a label.
    """
    metadata_rows = [
        (path, f"{index:07}", "A", _MATERIALS[index % len(_MATERIALS)], index % 10, index % 1000)
        for index, path in enumerate(paths)
    ]
    headings = ("path", "part number", "revision", "material", "tenth", "thousandth")
    write_csv_file(directory / "metadata.csv", [headings, *metadata_rows])
    label_rows = [(path, f"class {index // _VARIANTS_PER_SHAPE % _CLASS_COUNT}") for index, path in enumerate(paths)]
    write_csv_file(directory / "labels.csv", [("path", "class"), *label_rows])


def write_csv_file(path: Path, rows: list[tuple[object, ...]]) -> None:
    """Write `rows` as UTF-8 CSV."""
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def simulate_sketch_files(count_per_family: int) -> list[tuple[str, bytes]]:
    """Return the name and PNG content of sketches of parts that are in no vault."""
    rng = np.random.default_rng(7)
    seeds = range(_FIRST_SKETCH_SEED, _FIRST_SKETCH_SEED + count_per_family)
    meshes = (generate_part(family, seed) for seed in seeds for family in FAMILIES)
    return [("sketch.png", encode_image(simulate_pictorial_sketch(mesh, rng))) for mesh in meshes]


def _write_generated_part(path: Path) -> None:
    part_number = int(path.stem)
    mesh = _generate_shape(part_number // _VARIANTS_PER_SHAPE)
    axis_scales = np.random.default_rng(part_number).uniform(0.8, 1.25, 3)
    write_part(Mesh(mesh.vertices * axis_scales, mesh.faces), path)


@lru_cache(1)
def _generate_shape(shape_number: int) -> Mesh:
    vertices, faces = generate_shape(PerturbedGenerator(_FIRST_SHAPE_SEED + shape_number), is_loose=False)
    return Mesh(_SHAPE_SCALE_MM * vertices, faces)
