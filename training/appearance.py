"""Fit the deep encoder's projection on generated shapes, and overwrite the packaged file.

The network's embedding says more about the medium, the light and the viewpoint than about the part. The projection
subtracts the mean of each medium, and attenuates the directions in which images of one shape differ.
"""

from contextlib import suppress

import cv2
import numpy as np
from numpy.random import Generator

from partseek.datasets.sketches import simulate_strokes
from partseek_core.features.appearance.encoder import PROJECTION_FILENAME
from partseek_core.features.appearance.images import IMAGE_SIZE, draw_sketch_image, render_part_images
from partseek_core.features.appearance.model_files import MODEL_FILENAME, get_model_directory
from partseek_core.features.appearance.precision import select_device
from partseek_core.features.appearance.siglip import ImageTower
from partseek_core.features.line_encoder import WEIGHTS_DIRECTORY
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.imaging.framing import sample_strokes
from partseek_core.rendering.cameras import compute_camera_frame
from partseek_core.rendering.lines import compute_face_planes
from partseek_core.rendering.raster import rasterise_faces
from partseek_core.rendering.views import project_vertices
from partseek_core.utils.errors import InputError
from training.perturbed_generator import PerturbedGenerator
from training.shapes import generate_shape

_SHAPE_COUNT = 160
_REGULARISATION = 3  # as a multiple of the mean variance
_PHOTO_MARGIN = 12  # pixels of the supersampled image


def simulate_photo(mesh: Mesh, frame: np.ndarray, rng: Generator) -> np.ndarray:
    """Return a greyscale image of `mesh` from the camera `frame`, with a random tone, light, shadow and background."""
    size = 2 * IMAGE_SIZE

    def create_noise(grid_size: int, max_deviation: float) -> np.ndarray:
        grid = rng.normal(0, rng.uniform(0, max_deviation), (grid_size, grid_size))
        return cv2.resize(grid, (size, size), interpolation=cv2.INTER_CUBIC)

    points = project_vertices(mesh.vertices, frame, size - 2 * _PHOTO_MARGIN) + np.float32(_PHOTO_MARGIN)
    face_buffer = rasterise_faces(points, mesh.faces, size)[0]
    normals = compute_face_planes(points, mesh.faces)[:, :3]
    light = rng.normal([0, -0.5, 0.8], 0.4)
    diffuse_fraction = rng.uniform(0.3, 0.7)
    shading = 1 - diffuse_fraction * (1 - (normals @ light / np.linalg.norm(light)).clip(0, 1))

    is_object = face_buffer >= 0
    shadow = np.roll(cv2.blur(is_object.astype(float), (21, 21)), rng.integers([0, -10], [14, 10]), axis=(0, 1))
    background = rng.uniform(90, 290) + create_noise(3, 20) + create_noise(int(rng.integers(8, 150)), 8)
    scene = np.where(
        is_object, rng.uniform(50, 255) * shading[face_buffer], background * (1 - rng.uniform(0.1, 0.5) * shadow)
    )
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.3, 1.2)) + create_noise(IMAGE_SIZE, 3)
    return cv2.resize(scene.clip(0, 255).astype(np.uint8), (IMAGE_SIZE, IMAGE_SIZE), interpolation=cv2.INTER_AREA)


def generate_images(shape_count: int) -> np.ndarray:
    """Return (shapes, 4, size, size) images: two of each shape's views, a sketch and a photo."""
    images = []
    for seed in range(shape_count):
        rng = np.random.default_rng(seed)
        frames = [compute_camera_frame(rng.uniform(0, 360), rng.uniform(5, 50), rng.integers(3)) for _ in range(2)]
        with suppress(InputError):  # a cut removed the whole solid
            mesh = compute_canonical_pose(generate_shape(PerturbedGenerator(seed), is_loose=False)).mesh
            sketch = draw_sketch_image(sample_strokes(simulate_strokes(mesh, frames[0], rng, rng.uniform(0.4, 0.9))))
            images.append(
                [*rng.permutation(render_part_images(mesh))[:2], sketch, simulate_photo(mesh, frames[1], rng)]
            )
    return np.array(images)


def fit_projection(embeddings: np.ndarray) -> dict[str, np.ndarray]:
    """Return each medium's mean and the (width, width) projection, from the `embeddings` of `generate_images`."""
    view, sketch, photo = embeddings[:, :2].mean(axis=(0, 1)), *embeddings[:, 2:].mean(axis=0)
    centred = embeddings - np.array([view, view, sketch, photo])
    differences = (centred - centred.mean(axis=1, keepdims=True)).reshape(-1, len(view))
    variances, directions = np.linalg.eigh(differences.T @ differences)
    gains = (1 + variances / (_REGULARISATION * variances.mean())) ** -0.5
    # Rotating back spreads the variance over all components, which suits int8.
    return {"view": view, "sketch": sketch, "photo": photo, "projection": directions * gains @ directions.T}


def main() -> None:
    model_directory = get_model_directory()
    tower = ImageTower(model_directory / MODEL_FILENAME, *select_device())
    arrays = fit_projection(np.array([tower.embed_images(images) for images in generate_images(_SHAPE_COUNT)]))
    np.savez(WEIGHTS_DIRECTORY / PROJECTION_FILENAME, **{name: np.float16(array) for name, array in arrays.items()})


if __name__ == "__main__":
    main()
