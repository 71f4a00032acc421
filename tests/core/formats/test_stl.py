import numpy as np
import pytest
import trimesh

from partseek_core.utils.errors import InputError
from tests.support.documents import read_mesh
from tests.support.mesh_files import BOX_FACES, BOX_MEASURES, BOX_QUADS, BOX_VERTICES, format_rows, measure_mesh

BOX = trimesh.Trimesh(BOX_VERTICES, BOX_FACES)
BINARY = BOX.export(file_type="stl")
TEXT = BOX.export(file_type="stl_ascii").encode()


def set_count(data, triangle_count):
    return data[:80] + triangle_count.to_bytes(4, "little") + data[84:]


def format_solid(name, polygons):
    loops = [format_rows(BOX_VERTICES[polygon], "vertex ") for polygon in polygons]
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    return f"solid {name}\n{facets}endsolid {name}\n".encode()


VARIANTS = {
    "short padding": BINARY + bytes(30),
    "long padding": BINARY + bytes(340),
    "padding of 0xff": BINARY + b"\xff" * 340,
    "text trailer": BINARY + b"ENDSOLID PART 12345 " * 9 + bytes(9),
    "binary trailer": BINARY + np.random.default_rng(0).bytes(5000),
    "binary with the header solid": b"solid" + BINARY[5:],
    "count of zero": set_count(BINARY, 0),
    "count too small": set_count(BINARY, 11),
    "count too small with padding": set_count(BINARY, 8) + bytes(340),
    "count too large for a closed surface": set_count(BINARY, 36),
    "text": TEXT,
    "upper case": TEXT.upper(),
    "crlf": TEXT.replace(b"\n", b"\r\n"),
    "one line": TEXT.replace(b"\n", b" "),
    "decimal commas": TEXT.replace(b".", b","),
    "utf-16": TEXT.decode().encode("utf-16"),
    "padded text": TEXT + bytes(200),
    "several solids": format_solid("a", BOX_FACES[:5]) + format_solid("vertex 1", BOX_FACES[5:]),
    "quads": format_solid("a", BOX_QUADS),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variant_is_read(name):
    mesh = read_mesh(VARIANTS[name], "stl")

    assert len(mesh.faces) == 12
    assert measure_mesh(mesh) == BOX_MEASURES


def test_every_truncation_of_a_binary_file_is_rejected():
    for length in range(len(BINARY)):
        with pytest.raises(InputError):
            read_mesh(BINARY[:length], "stl")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (BINARY[:-60], "truncated"),
        (BINARY[:-50], "truncated"),
        (set_count(BINARY, 0)[:-10], "triangle count is 0"),
        (BINARY + BINARY, "triangle count is 12"),
        (TEXT[:400], "truncated"),
        (TEXT + TEXT[:400], "truncated"),
        (TEXT.replace(b"vertex 0.0 ", b"vertex ", 3), "3 coordinates"),
        (BINARY[:84] + b"\xff" * (len(BINARY) - 84), "not numbers"),
        (b"Dear colleague, " * 20, "not an STL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_error_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_mesh(data, "stl")
