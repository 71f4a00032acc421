"""Generate training samples: views of a shape, simulated sketches of those views, and a picture for the teacher.

A sample has two *variants* of one shape, with slightly different dimensions, each seen from the same two cameras.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from partseek.datasets.sketches import draw_strokes, simulate_strokes, trace_sketch
from partseek_core.features.appearance.images import IMAGE_SIZE, draw_sketch_image
from partseek_core.features.edge_grid import compute_edge_grids
from partseek_core.geometry.mesh import Mesh
from partseek_core.imaging.framing import draw_points
from partseek_core.rendering.cameras import VIEW_FRAMES, VIEW_KINDS, compute_camera_frame
from partseek_core.rendering.shading import render_shaded_view
from partseek_core.rendering.views import render_views
from partseek_core.utils.errors import InputError
from training.illustrations import render_illustration, trace_doodle
from training.perturbed_generator import PerturbedGenerator
from training.shapes import generate_shape
from training.sources import Illustration, Sources, deform_mesh, load_sources

VARIANT_COUNT = 2
CAMERA_COUNT = 2
# Indices along the last axis of a sample's images.
VIEW_INDEX = 0
SKETCH_INDEX = 1

GRID_QUANTISATION = 128  # uint8 steps per unit of an edge grid
_SKETCH_IMAGE_SIZE = 240
_DOODLE_STYLE = -1
_VIEW_KIND_PROBABILITIES = {"face": 0.4, "edge": 0.1, "pictorial": 0.5}
_VIEW_PROBABILITIES = np.array([_VIEW_KIND_PROBABILITIES[kind] / VIEW_KINDS.count(kind) for kind in VIEW_KINDS])
# People rarely draw an object from below or tilted, so cameras that show z upwards are more probable for objects.
_UPRIGHT_VIEW_PROBABILITIES = _VIEW_PROBABILITIES * np.where(VIEW_FRAMES[:, 1, 2] > 0.8, 6, 1)
_UPRIGHT_VIEW_PROBABILITIES /= _UPRIGHT_VIEW_PROBABILITIES.sum()


class Kind(IntEnum):
    """The origin of a sample. Parts are sketched accurately, as from a drawing; the others loosely, as from memory."""

    GENERATED_PART = 0
    REAL_PART = 1
    GENERATED_OBJECT = 2
    REAL_OBJECT = 3
    ILLUSTRATION = 4
    DOODLE = 5


PART_KINDS = (Kind.GENERATED_PART, Kind.REAL_PART)
_SAMPLES_PER_FILE = (500, 15, 25, 110, 190, 50)  # of each kind


class Sample(NamedTuple):
    """One training sample or, with a leading axis on each field, several."""

    grids: np.ndarray  # (VARIANT_COUNT, CAMERA_COUNT, 2, *grid shape) uint8 edge grids of views and sketches
    picture: np.ndarray  # (IMAGE_SIZE, IMAGE_SIZE) uint8
    kind: int
    style: int  # 0 for a shaded view, -1 for a doodle, and a positive index for each collection of illustrations
    identity: int  # equal for samples of one real model, subject of illustrations or class of doodles


def generate_sample(kind: Kind, index: int, sources: Sources) -> Sample:
    """Return sample `index` of `kind`; successive ones cycle through the sources. Raise `InputError` if it is empty."""
    seed = index * len(Kind) + kind
    rng = np.random.default_rng([seed, 1])
    if kind is Kind.ILLUSTRATION:
        return _generate_illustration_sample(sources.illustrations[index % len(sources.illustrations)], rng)
    if kind is Kind.DOODLE:
        return _generate_doodle_sample(index % len(sources.doodles), sources, rng)
    is_part = kind in PART_KINDS
    noise_level = rng.uniform(0.04, 0.3) if is_part else rng.uniform(0.15, 0.45)
    if kind in (Kind.REAL_PART, Kind.REAL_OBJECT):
        meshes = sources.parts if is_part else sources.objects
        identity = index % len(meshes)
        variants = [deform_mesh(meshes[identity], rng, noise_level, bends=not is_part) for _ in range(VARIANT_COUNT)]
    else:
        identity = seed
        generators = [PerturbedGenerator(seed), PerturbedGenerator(seed, noise_level, noise_seed=1)]
        variants = [generate_shape(generator, is_loose=not is_part) for generator in generators]
    variants = [Mesh(mesh.vertices.astype(np.float32), mesh.faces) for mesh in variants]

    probabilities = _VIEW_PROBABILITIES if is_part else _UPRIGHT_VIEW_PROBABILITIES
    frames = rng.choice(VIEW_FRAMES, CAMERA_COUNT, replace=False, p=probabilities)
    images = []
    for mesh in variants:
        for frame in frames:
            accuracy = rng.uniform(0.1, 0.95) if is_part else rng.uniform(-0.4, 0.6)
            sketch = _draw_sketch(simulate_strokes(mesh, frame, rng, accuracy))
            images += [render_views(mesh, frame[None]).lines[0], sketch]
    picture_frame = compute_camera_frame(rng.choice([-135, -45, 45, 135]) + rng.uniform(-15, 15), rng.uniform(10, 30))
    picture = render_shaded_view(variants[0], picture_frame, IMAGE_SIZE)
    return Sample(_compute_sample_grids(images), picture, kind, 0, identity)


def write_samples(output_directory: Path, source_path: Path, file_index: int) -> None:
    """Write the samples with the seeds of `file_index` to one file, omitting those that are empty."""
    cv2.setNumThreads(1)
    sources = load_sources(source_path)
    samples = []
    for kind, count in zip(Kind, _SAMPLES_PER_FILE, strict=True):
        for index in range(file_index * count, (file_index + 1) * count):
            with suppress(InputError):
                samples.append(generate_sample(kind, index, sources))
    columns = dict(zip(Sample._fields, map(np.array, zip(*samples, strict=True)), strict=True))
    partial_path = output_directory / f"partial-{file_index:05}.npz"
    np.savez(partial_path, **columns)
    partial_path.rename(output_directory / f"samples-{file_index:05}.npz")


def _generate_illustration_sample(illustration: Illustration, rng: np.random.Generator) -> Sample:
    picture, lines, interior = render_illustration(illustration.svg, IMAGE_SIZE)
    images = []
    for _ in range(VARIANT_COUNT * CAMERA_COUNT):
        # An accurate tracing with the line width of a rendering replaces the view.
        images.append(_draw_sketch(trace_sketch(lines, interior, rng, rng.uniform(0.6, 1)), int(rng.integers(1, 3))))
        images.append(_draw_sketch(trace_sketch(lines, interior, rng, rng.uniform(-0.4, 0.4))))
    return Sample(_compute_sample_grids(images), picture, Kind.ILLUSTRATION, illustration.style, illustration.subject)


def _generate_doodle_sample(identity: int, sources: Sources, rng: np.random.Generator) -> Sample:
    """Return different people's drawings of one class in place of the views and the sketches."""
    bitmaps = rng.choice(sources.doodles[identity], 2 * VARIANT_COUNT * CAMERA_COUNT, replace=False)
    point_sets = [trace_doodle(bitmap) for bitmap in bitmaps]
    grids = _compute_sample_grids([draw_points(points) for points in point_sets])
    return Sample(grids, draw_sketch_image(point_sets[0]), Kind.DOODLE, _DOODLE_STYLE, identity)


def _draw_sketch(strokes: list[np.ndarray], line_width: int = 1) -> np.ndarray:
    pixels = draw_strokes(strokes, _SKETCH_IMAGE_SIZE, line_width)
    return draw_points(np.argwhere(pixels == 0)[:, ::-1])  # as (x, y)


def _compute_sample_grids(images: list[np.ndarray]) -> np.ndarray:
    grids = np.rint(compute_edge_grids(np.array(images)) * GRID_QUANTISATION).clip(0, 255).astype(np.uint8)
    return grids.reshape(VARIANT_COUNT, CAMERA_COUNT, 2, *grids.shape[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source_path", type=Path, help="the output of training.sources")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--files", type=int, default=62, help=f"each holds up to {sum(_SAMPLES_PER_FILE)} samples")
    parser.add_argument("--workers", type=int, help="the number of processes (default: one per CPU)")
    arguments = parser.parse_args()
    arguments.output_directory.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(arguments.workers) as executor:
        write_file = partial(write_samples, arguments.output_directory, arguments.source_path)
        list(executor.map(write_file, range(arguments.files)))


if __name__ == "__main__":
    main()
