"""The stock baseline: the published method, assembled from standard libraries and run on one core.

It loads each mesh with trimesh, renders 42 silhouettes of 256 px with pyrender, and computes 300 OpenCV SIFT
descriptors per view. `python -m benchmarks.stock MESH...` prints the mean seconds per part of each stage.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

os.environ.update(PYOPENGL_PLATFORM="osmesa", LP_NUM_THREADS="0", OMP_NUM_THREADS="1")

import cv2
import numpy as np
import pyrender
import trimesh

np.infty = np.inf  # noqa: NPY201 - pyrender uses this alias, which NumPy 2 removed

_IMAGE_SIZE = 256
_KEYPOINT_COUNT = 300
_KEYPOINT_SIZES = (4, 8, 16)
_CAMERA_DISTANCE = 3


def compute_camera_poses() -> list[np.ndarray]:
    """Return the (4, 4) poses of cameras that face the origin from the 42 vertices of an icosphere."""
    directions = trimesh.creation.icosphere(subdivisions=1).vertices
    poses = [trimesh.geometry.align_vectors([0, 0, 1], direction) for direction in directions]
    for pose in poses:
        pose[:3, 3] = _CAMERA_DISTANCE * pose[:3, 2]
    return poses


def load_normalised_mesh(path: Path) -> trimesh.Trimesh:
    """Return the mesh at `path`, centred and scaled to fit the unit sphere."""
    mesh = trimesh.load_mesh(path)
    mesh.apply_translation(-mesh.bounds.mean(axis=0))
    mesh.apply_scale(1 / np.linalg.norm(mesh.vertices, axis=1).max())
    return mesh


def render_silhouettes(
    renderer: pyrender.OffscreenRenderer, mesh: trimesh.Trimesh, poses: list[np.ndarray]
) -> list[np.ndarray]:
    """Return a uint8 image of `mesh` for each of the camera `poses`."""
    scene = pyrender.Scene()
    scene.add(pyrender.Mesh([pyrender.Primitive(mesh.vertices, indices=mesh.faces)]))
    camera = scene.add(pyrender.OrthographicCamera(1, 1, znear=1, zfar=5))
    silhouettes = []
    for pose in poses:
        scene.set_pose(camera, pose)
        depth = renderer.render(scene, pyrender.RenderFlags.DEPTH_ONLY | pyrender.RenderFlags.SKIP_CULL_FACES)
        silhouettes.append((depth > 0).astype(np.uint8) * 255)
    return silhouettes


def sample_keypoints(rng: np.random.Generator) -> list[cv2.KeyPoint]:
    """Return keypoints at uniformly random positions in an image."""
    positions = rng.uniform(0, _IMAGE_SIZE, (_KEYPOINT_COUNT, 2))
    return [cv2.KeyPoint(x, y, _KEYPOINT_SIZES[index % len(_KEYPOINT_SIZES)]) for index, (x, y) in enumerate(positions)]


def measure_stages(paths: list[Path]) -> dict[str, float]:
    """Return the mean seconds per file of the stages load, render and sift."""
    cv2.setNumThreads(1)
    renderer = pyrender.OffscreenRenderer(_IMAGE_SIZE, _IMAGE_SIZE)
    sift = cv2.SIFT_create()
    rng = np.random.default_rng(0)
    poses = compute_camera_poses()

    total_seconds = Counter()
    for path in paths:
        start_time = time.perf_counter()
        mesh = load_normalised_mesh(path)
        load_end_time = time.perf_counter()
        silhouettes = render_silhouettes(renderer, mesh, poses)
        render_end_time = time.perf_counter()
        for silhouette in silhouettes:
            sift.compute(silhouette, sample_keypoints(rng))
        total_seconds.update(
            load=load_end_time - start_time,
            render=render_end_time - load_end_time,
            sift=time.perf_counter() - render_end_time,
        )
    return {stage: seconds / len(paths) for stage, seconds in total_seconds.items()}


if __name__ == "__main__":
    print(json.dumps(measure_stages([Path(argument) for argument in sys.argv[1:]])))
