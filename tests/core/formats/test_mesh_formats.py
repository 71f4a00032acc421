"""Behaviour that several mesh formats share."""

import os
import re
from contextlib import suppress

import numpy as np
import pytest
import trimesh

from partseek.datasets.solids import convert_to_mesh, create_box, create_cylinder, translate_solid
from partseek.datasets.vault import generate_part
from partseek_core.matching.bodies import find_distinct_bodies
from partseek_core.utils.errors import InputError
from tests.support.documents import read_document, read_mesh
from tests.support.helpers import create_assembly_file
from tests.support.mesh_files import (
    BOX_FACES,
    BOX_VERTICES,
    CHANNEL,
    GltfFile,
    create_ply,
    create_zip,
    format_3mf_group,
    format_3mf_mesh,
    format_3mf_model,
    format_obj,
    format_off,
)

PLATE = convert_to_mesh(create_box(50, 30, 6) + translate_solid(create_cylinder(4, 25), 15, 8))
BOX = trimesh.Trimesh(BOX_VERTICES, BOX_FACES)
FUZZ_ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
FUZZ_NUMBERS = [b"0", b"-1", b"3", b"0.5", b"1e300", b"nan", b"999999999", b"99999999999999999999", b""]
# A 3MF sample is the XML of its model, because the checksum of the archive would reject every mutation.
FUZZ_SAMPLES = {
    "stl binary": BOX.export(file_type="stl"),
    "stl text": BOX.export(file_type="stl_ascii").encode(),
    "obj": format_obj(*CHANNEL, "{}/1", first_index=-16).encode(),
    "off polygons": format_off(*CHANNEL).encode(),
    "off triangles": format_off(BOX_VERTICES, BOX_FACES).encode(),
    "ply text": create_ply(*CHANNEL, "ascii"),
    "ply binary": create_ply(*CHANNEL, "binary_big_endian"),
    "gltf": GltfFile().encode_text(),
    "glb": GltfFile().encode_binary(),
    "3mf": format_3mf_model(
        format_3mf_mesh(1) + format_3mf_group(2, ['objectid="1" transform="0 2 0 2 0 0 0 0 2 1 1 1"']), ['objectid="2"']
    ).encode(),
}


def read_bodies(format_name, **bodies):
    return find_distinct_bodies(read_document(create_assembly_file(format_name, **bodies), format_name).bodies)


def mutate_bytes(data, rng):
    """Replace a number, overwrite bytes, or delete a range."""
    numbers = list(re.finditer(rb"\d+", data))
    start = rng.integers(len(data))
    match rng.integers(3):
        case 0 if numbers:
            number = numbers[rng.integers(len(numbers))]
            return data[: number.start()] + FUZZ_NUMBERS[rng.integers(len(FUZZ_NUMBERS))] + data[number.end() :]
        case 1:
            return data[:start] + rng.bytes(2) + data[start + 2 :]
        case _:
            return data[:start] + data[start + rng.geometric(0.02) :]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("sample_name", FUZZ_SAMPLES)
def test_corrupted_file_gives_a_valid_mesh_or_an_input_error(sample_name):
    format_name = sample_name.split()[0]
    rng = np.random.default_rng(0)
    for _ in range(FUZZ_ROUNDS):
        data = mutate_bytes(FUZZ_SAMPLES[sample_name], rng)
        with suppress(InputError):
            mesh = read_mesh(create_zip({"3D/3dmodel.model": data}) if format_name == "3mf" else data, format_name)
            assert np.isfinite(mesh.vertices[mesh.faces]).all()


@pytest.mark.parametrize("format_name", ["glb", "gltf", "3mf"])
class TestAssemblyBodies:
    def test_bodies_have_names_counts_and_millimetres(self, format_name):
        nut, plate = read_bodies(format_name, nut=(generate_part("nut", 0), 4), plate=(PLATE, 1))

        assert [(nut.name, nut.instance_count), (plate.name, plate.instance_count)] == [("nut", 4), ("plate", 1)]
        assert sorted(plate.posed.size) == pytest.approx([25, 30, 50], rel=1e-4)

    def test_body_has_the_same_part_id_in_another_assembly(self, format_name):
        _, plate = read_bodies(format_name, nut=(generate_part("nut", 0), 4), plate=(PLATE, 1))

        assert read_bodies(format_name, other=(PLATE, 2))[0].part_id == plate.part_id

    def test_single_instance_has_no_separate_body(self, format_name):
        assert read_bodies(format_name, alone=(PLATE, 1)) == []
