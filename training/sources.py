"""Pack openly licensed models and illustrations into one file, from which samples are generated.

The input directory has `parts` (mechanical models), `objects` (other models, with y upwards), `illustrations`, which
has a subdirectory of SVG files for each collection, and `doodles`, with a Quick, Draw! bitmap file for each class.
Illustrations named SUBJECT.ANYTHING.svg in one collection show the same subject.
"""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.geometry.preview import pack_preview, unpack_preview
from partseek_core.utils.errors import InputError

_Y_UP_TO_Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
_DOODLE_SIZE = 28  # pixels
_DOODLES_PER_CLASS = 100
_STRETCH = 0.6  # the standard deviation of each axis's log scale, at a noise level of 1
_BEND_AMPLITUDE = 0.3  # in RMS radii, at a noise level of 1
_BEND_FREQUENCY = 0.8  # radians per RMS radius


class Illustration(NamedTuple):
    """An SVG image."""

    style: int  # the positive index of its collection
    subject: int  # unique across collections
    svg: str


class Sources(NamedTuple):
    """The real data for training. Meshes have an RMS radius of 1."""

    parts: list[Mesh]
    objects: list[Mesh]
    illustrations: list[Illustration]
    doodles: list[np.ndarray]  # for each class, (n, size, size) uint8 images of people's drawings, white on black


@cache
def load_sources(path: Path) -> Sources:
    """Read the file that `pack_sources` wrote."""
    sources = Sources([], [], [], [])
    subjects: dict[tuple[int, str], int] = {}
    for row in pq.read_table(path).to_pylist():
        if row["category"] == "illustrations":
            subject = subjects.setdefault((row["style"], row["subject"]), len(subjects))
            sources.illustrations.append(Illustration(row["style"], subject, row["data"].decode(errors="replace")))
        elif row["category"] == "doodles":
            sources.doodles.append(np.frombuffer(row["data"], np.uint8).reshape(-1, _DOODLE_SIZE, _DOODLE_SIZE))
        else:
            getattr(sources, row["category"]).append(unpack_preview(row["data"]))
    return sources


def pack_sources(source_directory: Path, output_path: Path) -> None:
    """Write the decimated models, the illustrations and the doodles in `source_directory` to a Parquet file."""
    rows = [
        {"category": category, "style": 0, "subject": "", "data": pack_preview(mesh)}
        for category in ("parts", "objects")
        for mesh in _read_meshes(source_directory / category, is_upright=category == "objects")
    ]
    for style, collection in enumerate(sorted((source_directory / "illustrations").iterdir()), 1):
        rows += [
            {"category": "illustrations", "style": style, "subject": path.name.split(".")[0], "data": path.read_bytes()}
            for path in sorted(collection.glob("*.svg"))
        ]
    for path in sorted((source_directory / "doodles").glob("*.npy")):
        rows.append({"category": "doodles", "data": np.load(path)[:_DOODLES_PER_CLASS].tobytes()})
    pq.write_table(pa.Table.from_pylist(rows), output_path, compression="zstd", compression_level=9)


def deform_mesh(mesh: Mesh, rng: np.random.Generator, noise_level: float, *, bends: bool) -> Mesh:
    """Return `mesh` stretched along each axis and, with `bends`, displaced by a smooth random field."""
    vertices = mesh.vertices * np.exp(rng.normal(0, _STRETCH * noise_level, 3))
    if bends:
        phases = vertices @ rng.normal(0, _BEND_FREQUENCY, (3, 3)) + rng.uniform(0, 2 * np.pi, 3)
        vertices += np.sin(phases) @ rng.normal(0, _BEND_AMPLITUDE * noise_level, (3, 3))
    return Mesh(vertices, mesh.faces)


def _read_meshes(directory: Path, *, is_upright: bool) -> Iterator[Mesh]:
    """Yield the readable models in `directory`, with z upwards if `is_upright`, and else in their canonical pose."""
    from partseek_core.formats.registry import find_reader  # generating samples needs no reader's libraries

    for path in sorted(directory.rglob("*.*")):
        try:
            posed = compute_canonical_pose(find_reader(path.name).parse(path.read_bytes()).mesh)
        except InputError as error:
            print(f"skipped {path}: {error}")
            continue
        vertices, faces = posed.mesh
        yield Mesh((vertices @ posed.axes @ _Y_UP_TO_Z_UP).astype(np.float32), faces) if is_upright else posed.mesh


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source_directory", type=Path)
    parser.add_argument("output_path", type=Path)
    arguments = parser.parse_args()
    pack_sources(arguments.source_directory, arguments.output_path)


if __name__ == "__main__":
    main()
