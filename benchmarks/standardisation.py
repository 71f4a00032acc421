"""The time of `partseek standardize` with both reports, on PART_COUNT simulated parts and on a quarter of them.

Each generated shape comes in 40 sizes. Of the parts, 5% are copies in another pose, 2% are stretched by 0.2 mm, and 5%
are second files of a part number. The store has only the columns that the command reads, so nothing is encoded.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import batched
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa

import partseek
from benchmarks.measurement import measure_command, print_result
from partseek.datasets.vault import write_vault
from partseek_core.features.encoders import get_packaged_encoders
from partseek_core.features.part import PartModel
from partseek_core.features.registry import EXTRACTORS
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.storage.catalogue import CATALOGUE_FILENAME, CATALOGUE_SCHEMA, add_missing_columns, write_table
from partseek_core.storage.column_files import CHUNK_ROWS, write_columns
from partseek_core.storage.columns import Row, stack_rows
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.storage.repository import SnapshotRepository
from tests.support.similar_parts import apply_random_pose
from training.perturbed_generator import PerturbedGenerator
from training.shapes import generate_shape

BUDGET_SECONDS = 300  # for 100,000 parts
_EXTRACTOR_NAMES = ("pose", "measures", "solid", "thumbnail")
_SIZE_COUNT = 40
_SIZE_RATIO = 1.05  # between neighbouring sizes
_MIN_LENGTH_MM = 25
_STRETCH_MM = 0.2
_PLANTED_FRACTIONS = {"copy": 0.05, "near": 0.02, "format": 0.05}

type _File = tuple[str, str, float, Row]  # a part number, a path, millimetres per unit, and the columns


def extract_row(mesh: Mesh) -> Row:
    """Return the columns of `mesh`."""
    mesh = validate_mesh(*mesh)
    config = FeatureConfig()
    part = PartModel(compute_canonical_pose(mesh), config, get_packaged_encoders(config), source_mesh=mesh)
    return {column: value for name in _EXTRACTOR_NAMES for column, value in EXTRACTORS[name].extract(part).items()}


def generate_family(seed: int) -> list[_File]:
    """Return the files of one shape. Its sizes differ only in their unit, so they are extracted once."""
    rng = np.random.default_rng(seed)
    vertices, faces = generate_shape(PerturbedGenerator(seed), is_loose=False)
    vertices = vertices * rng.uniform(0.8, 1.25, 3)
    extents = np.ptp(vertices, axis=0)
    mesh = Mesh(vertices * _MIN_LENGTH_MM / extents.max(), faces)
    original, copy = extract_row(mesh), extract_row(apply_random_pose(mesh, seed, distance=10))
    files = []
    for size in range(_SIZE_COUNT):
        number = f"{seed:05}-{size:02}"
        unit = _SIZE_RATIO**size
        files.append((number, f"{number}.stl", unit, original))
        match rng.choice(
            [*_PLANTED_FRACTIONS, ""], p=[*_PLANTED_FRACTIONS.values(), 1 - sum(_PLANTED_FRACTIONS.values())]
        ):
            case "copy":
                files.append((f"{number}-copy", f"{number}-copy.stl", unit, copy))
            case "format":
                files.append((number, f"{number}.obj", unit, copy))
            case "near":
                scales = 1 + (extents == extents.max()) * _STRETCH_MM / (_MIN_LENGTH_MM * unit)
                files.append(
                    (f"{number}-near", f"{number}-near.stl", unit, extract_row(Mesh(mesh.vertices * scales, faces)))
                )
    return files


def generate_files(part_count: int) -> list[_File]:
    """Return `part_count` files, each a part of its own."""
    family_count = 1 + round(part_count / _SIZE_COUNT / (1 + 0.9 * sum(_PLANTED_FRACTIONS.values())))
    with Pool() as pool:
        return [file for files in pool.imap(generate_family, range(family_count), 8) for file in files][:part_count]


def publish_files(store: SnapshotRepository, files: list[_File]) -> None:
    """Publish a snapshot of `files` in one shard, with the settings of the live snapshot."""
    manifest = store.load_manifest()
    number = manifest.number + 1
    part_ids = [f"{index:032x}" for index in range(len(files))]

    def iter_chunks() -> Iterator[dict[str, np.ndarray]]:
        for chunk in batched(files, CHUNK_ROWS, strict=False):
            yield stack_rows([row for *_, row in chunk])

    bundle = write_columns(store, f"shards/{number}", iter_chunks())
    column_groups = {
        name: group.model_copy(update={"bundle": bundle.select_columns(EXTRACTORS[name].columns)})
        for name, group in manifest.shards[0].column_groups.items()
        if name in _EXTRACTOR_NAMES
    }
    ids = write_columns(store, f"shards/ids-{number}", [{"ids": np.array(part_ids, "S32")}])
    counts = {"row_count": len(files), "live_count": len(files)}
    shard = manifest.shards[0].model_copy(
        update={"ids": ids, "column_groups": column_groups, "model_outputs": {}, **counts}
    )

    rng = np.random.default_rng(0)
    part_numbers, paths, units, _ = zip(*files, strict=True)
    columns = {
        "path": paths,
        "part": part_ids,
        "shard": np.zeros(len(files), np.int32),
        "row": np.arange(len(files), dtype=np.int32),
        "unit": np.array(units, np.float32),
        "field.part_number": part_numbers,
        "field.material": rng.choice(["steel", "brass"], len(files), p=[0.9, 0.1]),
        "field.cost_eur": [f"{cost:.2f}" for cost in rng.uniform(1, 20, len(files))],
        "field.annual_quantity": rng.integers(1, 2000, len(files)).astype(str),
    }
    table = add_missing_columns(pa.table(columns), CATALOGUE_SCHEMA.names)
    catalogue = write_table(store, f"catalogues/{number}", table, CATALOGUE_FILENAME)
    update = {"number": number, "catalogue": catalogue, "shards": [shard], "models": {}, "artefacts": {}}
    store.publish_manifest(manifest.model_copy(update=update))


def measure_standardisation(store: SnapshotRepository, files: list[_File], directory: Path, *options: object) -> float:
    """Run the command on `files`, print its time and how many planted parts it finds, and return the seconds."""
    publish_files(store, files)
    reports = [
        argument for suffix in ("html", "xlsx") for argument in ("--report", directory / f"{len(files)}.{suffix}")
    ]
    measurement = measure_command("standardize", "--store", store.url, "--json", *reports, *options)
    groups = [
        [member["part_number"] for member in json.loads(line)["members"]] for line in measurement.stdout.splitlines()
    ]
    planted = {number for number, *_ in files if number.endswith(("-copy", "-near"))}
    found = {number for group in groups for number in group if number in planted and number.rpartition("-")[0] in group}
    print_result(
        parts=len(files),
        seconds=measurement.seconds,
        driver_gb=measurement.driver_gb,
        groups=len(groups),
        planted=len(planted),
        planted_found=len(found),
    )
    return measurement.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part_count", type=int, nargs="?", default=100_000)
    parser.add_argument("--workers", type=int, help="for the command")
    options = parser.parse_args()

    files = generate_files(options.part_count)
    worker_options = ["--workers", options.workers] if options.workers else []
    with TemporaryDirectory() as name:
        directory = Path(name)
        write_vault(directory / "vault", 1)
        partseek.index(directory / "vault", directory / "store")
        store = SnapshotRepository(directory / "store")
        quarter_seconds = measure_standardisation(store, files[: len(files) // 4], directory, *worker_options)
        seconds = measure_standardisation(store, files, directory, *worker_options)
    print_result(seconds_over_quarter=seconds / quarter_seconds, budget_seconds=BUDGET_SECONDS)


if __name__ == "__main__":
    main()
