import os
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from partseek.datasets.sketches import simulate_pictorial_sketch, simulate_three_view_sketches
from partseek.datasets.vault import generate_part
from partseek_core.geometry.mesh import Mesh

FAMILIES = ["bracket", "gear", "handwheel", "nut", "pillow-block", "shaft"]
UNSEEN_SEED = 998  # the seed of a part that no test vault holds
PARTSEEK_COMMAND = [sys.executable, "-m", "partseek"]


def require_tool(is_available, description):
    """Skip the test if a tool is missing, or fail it if PARTSEEK_TEST_ALL is set."""
    if not is_available:
        (pytest.fail if os.environ.get("PARTSEEK_TEST_ALL") else pytest.skip)(f"needs {description}")


def run_cli(*arguments, check=True, **options):
    command = [*PARTSEEK_COMMAND, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert "Traceback" not in result.stderr, result.stderr
    assert not check or result.returncode == 0, result.stderr
    return result


def encode_image(image, image_format="PNG", **options):
    file = BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, image_format, **options)
    return file.getvalue()


def create_sketch_image(family):
    return simulate_pictorial_sketch(generate_part(family, UNSEEN_SEED), np.random.default_rng(1))


def create_sketch_file(family):
    return f"{family}.png", encode_image(create_sketch_image(family))


def create_three_view_files(family, seed=0):
    return [
        (f"{n}.png", encode_image(sheet))
        for n, sheet in enumerate(
            simulate_three_view_sketches(generate_part(family, UNSEEN_SEED), np.random.default_rng(seed))
        )
    ]


def get_family(result):
    return result.path.split("/")[-2]


def transform_randomly(mesh, seed):
    """Return `mesh` rotated, scaled and translated at random."""
    from scipy.spatial.transform import Rotation

    rng = np.random.default_rng(seed)
    rotated = mesh.vertices @ Rotation.random(random_state=seed).as_matrix()
    return Mesh(rotated * rng.uniform(0.01, 100) + rng.uniform(-1e4, 1e4, 3), mesh.faces)


def create_assembly_file(file_type, **bodies):
    """Return a file with some instances of each body. `bodies` maps a name to a mesh and its instance count."""
    import trimesh

    scene, unit = trimesh.Scene(), 1 if file_type == "3mf" else 1e-3
    for name, (mesh, count) in bodies.items():
        scene.geometry[name] = trimesh.Trimesh(mesh.vertices * unit, mesh.faces, process=False)
        for _ in range(count):
            number = len(scene.graph.nodes_geometry)
            transform = trimesh.transformations.rotation_matrix(number, (1, 2, 3), (90 * unit, 0, 0))
            scene.graph.update(f"node {number}", matrix=transform, geometry=name)
    if file_type == "gltf":
        return trimesh.exchange.gltf.export_gltf(scene, embed_buffers=True)["model.gltf"]
    return scene.export(file_type=file_type)
