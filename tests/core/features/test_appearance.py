"""The deep encoder with its real network, which the first test downloads."""

import subprocess
import sys
from ctypes.util import find_library
from importlib.util import find_spec

import numpy as np
import pytest

from partseek.datasets.vault import generate_part
from partseek_core.features.appearance.images import prepare_photo, render_part_images
from partseek_core.features.appearance.model_files import MODEL_FILENAME, get_model_directory
from partseek_core.features.encoders import get_packaged_encoders, use_packaged_weights
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.imaging.object_photos import find_object_box
from partseek_core.imaging.sketches import extract_single_sketch
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.vectors import normalise_vectors
from tests.support.deep_model import require_deep_extra, write_random_model
from tests.support.helpers import create_sketch_image, require_tool, transform_randomly
from tests.support.object_photos import simulate_object_photo

pytestmark = pytest.mark.deep

FAMILIES = ["nut", "gear", "shaft"]


def create_posed_mesh(family):
    return compute_canonical_pose(generate_part(family, 0)).mesh


@pytest.fixture(scope="module")
def encoder():
    require_deep_extra()
    return get_packaged_encoders(use_packaged_weights(FeatureConfig(encoder="deep"))).appearance


@pytest.fixture(scope="module")
def part_vectors(encoder):
    return normalise_vectors(np.array([encoder.encode_part(create_posed_mesh(family)) for family in FAMILIES]))


def test_sketch_is_nearest_to_its_family(encoder, part_vectors):
    vector = encoder.encode_sketches([extract_single_sketch(create_sketch_image("gear"))])

    assert FAMILIES[(part_vectors @ vector).argmax()] == "gear"


def test_photo_is_nearest_to_its_family(encoder, part_vectors):
    photo = simulate_object_photo("shaft", seed=1)
    vector = encoder.encode_photos([prepare_photo(photo, find_object_box(photo))])

    assert FAMILIES[(part_vectors @ vector).argmax()] == "shaft"


@pytest.mark.parametrize(("description", "family"), [("Toothed wheel", "gear"), ("hex nut", "nut")])
def test_description_is_nearest_to_its_family(encoder, part_vectors, description, family):
    assert FAMILIES[(part_vectors @ encoder.encode_description(description)).argmax()] == family


def test_vector_does_not_depend_on_the_pose_of_the_file(encoder, part_vectors):
    posed = compute_canonical_pose(transform_randomly(generate_part("shaft", 0), seed=1))

    assert normalise_vectors(encoder.encode_part(posed.mesh)) @ part_vectors[FAMILIES.index("shaft")] > 0.95


def test_precision_of_this_machine_agrees_with_float32(encoder):
    from partseek_core.features.appearance.precision import select_device
    from partseek_core.features.appearance.siglip import ImageTower

    model_path = get_model_directory() / MODEL_FILENAME
    images = render_part_images(create_posed_mesh("nut"))[:1]

    (actual,), (expected,) = (
        ImageTower(model_path, *device).embed_images(images) for device in (select_device(), ("cpu", "float32"))
    )

    assert actual @ expected > 0.98


@pytest.mark.parametrize("precision", ["float16", "bfloat16"])
def test_16_bit_precision_on_the_cpu_agrees_with_float32(tmp_path, precision):
    model_path = write_random_model(tmp_path) / MODEL_FILENAME
    from partseek_core.features.appearance.siglip import ImageTower

    images = np.random.default_rng(0).integers(0, 256, (1, 32, 32), np.uint8)

    (actual,), (expected,) = (
        ImageTower(model_path, "cpu", name).embed_images(images) for name in (precision, "float32")
    )

    assert actual.dtype == np.float32
    assert actual @ expected > 0.999


def test_network_loads_after_rendering_with_gl(tmp_path, monkeypatch):
    """Mesa and PyTorch's compiler each link their own LLVM, and a process that loads both crashes."""
    require_tool(find_spec("pyrender") and (find_library("EGL") or find_library("OSMesa")), "the `gl` extra, and Mesa")
    monkeypatch.setenv("PARTSEEK_DEEP_MODEL", str(write_random_model(tmp_path)))
    script = """
from dataclasses import replace
from partseek.datasets.vault import generate_part
from partseek_core.features.registry import run_extractors
from tests.support.documents import create_part_model
part = replace(create_part_model(generate_part("nut", 0), encoder="deep"), renderer="gl")
print(*run_extractors(part, ["view_embeddings", "appearance"]))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)

    assert result.stdout.split() == ["codes", "appearance"]
