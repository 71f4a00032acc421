"""The contract that every registered reader meets."""

import pytest
import trimesh

from partseek.datasets.vault import generate_part, write_part
from partseek_core.formats.registry import READERS, find_reader, get_suffix
from partseek_core.utils.errors import InputError, TooLargeError
from partseek_core.utils.sandbox import SandboxProcess
from tests.support.documents import read_mesh


@pytest.mark.parametrize("name", READERS)
def test_reader_is_found_by_each_suffix_in_any_letter_case(name):
    assert {find_reader(f"a.b{suffix.upper()}").name for suffix in READERS[name].suffixes} == {name}


@pytest.mark.parametrize("name", READERS)
def test_empty_file_is_rejected(name):
    with pytest.raises(InputError, match="empty"):
        READERS[name].parse(b"")


@pytest.mark.parametrize("name", READERS)
def test_unrelated_content_raises_input_error(name):
    with pytest.raises(InputError):
        READERS[name].parse(b"Dear colleague, " * 20)


def test_file_over_the_size_limit_is_rejected_before_parsing():
    reader = READERS["svg"]

    with pytest.raises(TooLargeError, match="limit of 32 MB"):
        reader.read(bytes(reader.max_bytes + 1), SandboxProcess())


@pytest.mark.parametrize("suffix", ["stl", "obj", "off", "ply", "glb", "3mf"])
def test_mesh_format_preserves_area_and_declares_its_unit(suffix, tmp_path):
    part = generate_part("flange", 0)
    data = write_part(part, tmp_path / f"part.{suffix}").read_bytes()
    millimetres_per_unit = 1000 if suffix == "glb" else 1
    expected_area = trimesh.Trimesh(*part).area * millimetres_per_unit**2

    assert trimesh.Trimesh(*read_mesh(data, suffix)).area == pytest.approx(expected_area, rel=1e-5)
    assert READERS[suffix].parse(data).is_unitless == (suffix not in ("glb", "3mf"))


@pytest.mark.parametrize(
    ("filename", "suffix"), [("a.PRT.3", ".prt"), ("a.asm.12", ".asm"), ("a.stl.3", ".3"), ("a.SLDPRT", ".sldprt")]
)
def test_suffix_ignores_only_creo_version_numbers(filename, suffix):
    assert get_suffix(filename) == suffix
