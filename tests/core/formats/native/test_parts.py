"""Native part files, with and without a display mesh."""

import subprocess
import sys
import zlib
from compression import zstd
from io import BytesIO

import numpy as np
import pytest
import rhino3dm
from PIL import Image

from partseek_core.formats.native import binary
from partseek_core.formats.native.properties import select_properties
from partseek_core.formats.registry import READERS
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support import jt_files
from tests.support import native_files as files
from tests.support.native_containers import write_compound_file, write_master_storage

BOX = files.create_box()
SECOND_BOX = files.create_box((5, 5, 4), origin=(40, 0, 0))
DISPLAY_BOX = files.pack_display_body(BOX)
BOX_FILES = {
    "solidworks blocks": ("sldprt", files.write_solidworks_part(DISPLAY_BOX)),
    "solidworks ole": ("sldprt", files.write_solidworks_part(DISPLAY_BOX, is_ole=True)),
    "solidworks long header": ("sldprt", files.write_solidworks_part(files.pack_display_body(BOX, header_bytes=40))),
    "solidworks thread": (
        "sldprt",
        files.write_solidworks_part(DISPLAY_BOX + files.pack_display_face(SECOND_BOX, header_bytes=0)),
    ),
    "inventor": ("ipt", files.write_inventor_file([BOX])),
    "inventor without trailer": ("ipt", files.write_inventor_file([BOX], trailer=b"")),
    "inventor long trailer": ("ipt", files.write_inventor_file([BOX], trailer=b"\x01properties")),
    "inventor version 7": ("ipt", files.write_inventor_file([BOX], version=7)),
    "inventor zstd": ("ipt", files.write_inventor_file([BOX], compress=zstd.compress)),
    "solid edge": ("par", files.write_solid_edge_file(BOX)),
    "solid edge sheet metal": ("psm", files.write_solid_edge_file(BOX)),
    "catia": ("catpart", files.write_catia_part(files.pack_catia_mesh(BOX))),
    "rhino": ("3dm", files.create_rhino_model(BOX).ToByteArray()),
    "jt 8": ("jt", jt_files.write_jt_document(jt_files.pack_strips(BOX), version=8)),
}
OTHER_FILES = {
    "solidworks assembly": (
        "sldasm",
        files.write_solidworks_assembly(
            {"a.SLDASM": [("b.SLDPRT", np.eye(4), "")]}, files.pack_embedded_part("b.SLDPRT", BOX)
        ),
    ),
    "inventor assembly": ("iam", files.write_inventor_file(paths=["C:\\a.iam", "C:\\b.ipt"])),
    "jt 9": ("jt", jt_files.write_jt_document(jt_files.pack_tetrahedron())),
    "nx": ("prt", jt_files.write_nx_part()),
    "nx master storage": ("prt", jt_files.write_nx_part(write_container=write_master_storage)),
    "fusion": ("f3d", files.write_fusion_archive()),
}
ALL_FILES = BOX_FILES | OTHER_FILES | {"creo": ("prt", files.write_creo_file())}


def parse_file(format_name, data):
    return READERS[format_name].parse(data)


def compute_volume(mesh):
    """Return the signed volume about a point that lies on no face, so that any wrongly wound triangle changes it."""
    return np.linalg.det(mesh.vertices[mesh.faces] - [-7, -11, -13]).sum() / 6


@pytest.mark.parametrize("name", BOX_FILES)
def test_mesh_is_in_millimetres_and_wound_outwards(name):
    document = parse_file(*BOX_FILES[name])
    assert np.ptp(document.mesh.vertices, axis=0) == pytest.approx([10, 20, 30])
    assert compute_volume(document.mesh) == pytest.approx(6000)
    assert not document.is_unitless
    assert document.preview_image is None


@pytest.mark.parametrize(
    ("format_name", "data"),
    [
        ("sldprt", files.write_solidworks_part(DISPLAY_BOX + files.pack_display_body(SECOND_BOX))),
        ("ipt", files.write_inventor_file([BOX, SECOND_BOX])),
        ("catpart", files.write_catia_part(files.pack_catia_mesh(BOX) + files.pack_catia_mesh(SECOND_BOX))),
    ],
    ids=["sldprt", "ipt", "catpart"],
)
def test_bodies_are_separated(format_name, data):
    document = parse_file(format_name, data)
    assert [compute_volume(body.mesh) for body in document.bodies] == pytest.approx([6000, 100], rel=1e-5)
    assert compute_volume(document.mesh) == pytest.approx(6100)


def test_catia_indices_take_two_bytes_above_255_vertices():
    document = parse_file("catpart", files.write_catia_part(files.pack_catia_mesh(BOX * 11)))
    assert compute_volume(document.mesh) == pytest.approx(11 * 6000)


@pytest.mark.parametrize("write_container", [write_compound_file, write_master_storage])
def test_nx_part_has_a_body_for_each_jt_document(write_container):
    document = parse_file("prt", jt_files.write_nx_part(2, write_container))
    assert [compute_volume(body.mesh) for body in document.bodies] == pytest.approx([1000, 1000])
    assert document.properties == {"part_number": "A-1"}


@pytest.mark.parametrize(
    ("format_name", "data", "cause"),
    [
        ("sldprt", files.write_solidworks_part(b""), "without a display mesh"),
        ("sldprt", files.write_solidworks_part(files.pack_display_body(BOX[1:], declared_count=6)), "incomplete"),
        (
            "sldprt",
            files.write_solidworks_part(b"", is_ole=True, extra_streams={"Contents/DisplayLists__Zip": b"0"}),
            "old SolidWorks version",
        ),
        ("ipt", files.write_inventor_file(), "without a display mesh"),
        ("ipt", files.write_inventor_file([BOX, SECOND_BOX], omitted_count=6), "6 of its 12 faces"),
        ("ipt", files.write_inventor_file([BOX], version=9), "version 9"),
        ("par", files.write_solid_edge_file(), "without a display mesh"),
        ("catpart", files.write_catia_part(b"empty"), "without a display mesh"),
        ("catpart", files.write_catia_part(files.pack_catia_mesh(BOX, omitted_count=1)), "incomplete"),
        ("prt", files.write_creo_file(), "Creo"),
        ("prt", jt_files.write_nx_part(0), "without a display mesh"),
        ("f3d", files.write_fusion_archive(), "Fusion"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_part_without_a_complete_mesh_has_a_cause_and_a_preview(format_name, data, cause):
    document = parse_file(format_name, data)
    assert document.mesh is None
    assert cause in document.missing_geometry_reason.partition(";")[0]
    image = Image.open(BytesIO(document.preview_image))
    assert image.format == "PNG"
    assert max(image.size) <= 512


@pytest.mark.parametrize(
    ("format_name", "data"),
    [
        ("asm", files.write_creo_file("ASSEMBLY")),
        ("asm", files.write_solid_edge_file()),
        ("prt", jt_files.write_nx_part(0, references=b"child.prt")),
        OTHER_FILES["inventor assembly"],
    ],
    ids=["creo", "solid edge", "nx", "inventor"],
)
def test_assembly_preview_is_not_returned(format_name, data):
    document = parse_file(format_name, data)
    assert document.missing_geometry_reason
    assert document.preview_image is None


@pytest.mark.parametrize("format_name", sorted({name for name, _ in ALL_FILES.values()} | {"asm"}))
def test_encrypted_file_is_reported_as_encrypted(format_name):
    data = b"HSKey.Co" + bytes(range(256))
    assert "encrypted" in parse_file(format_name, data).missing_geometry_reason
    assert READERS[format_name].list_references(data) == []


@pytest.mark.parametrize("is_ole", [False, True])
def test_solidworks_configuration_properties_override_those_of_the_document(is_ole):
    streams = {
        "docProps/custom.xml": files.pack_xml_properties({"Revision": "A", "Description": "Träger"}),
        "swXmlContents/MATERIALTREE": '<materials><material name="library|Brass"/></materials>'.encode("utf-16"),
    }
    properties = {"Revision": "B", "PartNo": "10-1", "Material": '"SW-Material@bracket.SLDPRT"'}
    data = files.write_solidworks_part(DISPLAY_BOX, properties, is_ole=is_ole, extra_streams=streams)
    expected = {"part_number": "10-1", "material": "Brass", "description": "Träger", "revision": "B"}
    assert parse_file("sldprt", data).properties == expected


def test_part_number_that_repeats_the_saved_file_name_is_omitted():
    assert parse_file("sldprt", files.write_solidworks_part(DISPLAY_BOX, {"Number": "Bracket"})).properties == {}
    data = files.write_inventor_file([BOX], {5: "bracket", 20: "Steel", 29: "Left"}, ["C:\\cad\\Bracket.ipt"])
    assert parse_file("ipt", data).properties == {"material": "Steel", "description": "Left"}


def test_solid_edge_and_creo_properties_are_read():
    data = files.write_solid_edge_file(BOX, {"Document Number": "7", "Material": "Zinc"})
    assert parse_file("par", data).properties == {"part_number": "7", "material": "Zinc"}
    assert parse_file("prt", files.write_creo_file()).properties == {"material": "STEEL"}


@pytest.mark.parametrize(
    "value", ["Material <not specified>", '$PRP:"SW-File Name"', '"D1@Sketch1@a.SLDPRT"', "=<Stock>", " - ", "Generic"]
)
def test_placeholders_and_expressions_are_not_properties(value):
    assert select_properties([("Material", value)]) == {}


def test_rhino_blocks_are_placed_and_hidden_objects_are_skipped():
    model = files.create_rhino_model(unit="Centimeters")
    mesh = files.create_rhino_mesh(files.create_box((1, 2, 3)))
    block = model.InstanceDefinitions.Add("pin", "", rhino3dm.Point3d(0, 0, 0), [mesh], [rhino3dm.ObjectAttributes()])
    for x in (0, 5):
        model.Objects.AddInstanceObject(block, rhino3dm.Transform.Translation(x, 0, 0))
    hidden = rhino3dm.ObjectAttributes()
    hidden.Visible = False
    model.Objects.AddMesh(mesh, hidden)
    document = parse_file("3dm", model.ToByteArray())
    assert [body.instance_count for body in document.bodies] == [2]
    assert np.ptp(document.mesh.vertices, axis=0) == pytest.approx([60, 20, 30])


def test_unnamed_rhino_objects_are_numbered():
    model = files.create_rhino_model()
    for size in ((1, 2, 3), (4, 5, 6)):
        model.Objects.AddMesh(files.create_rhino_mesh(files.create_box(size)))
    assert [body.name for body in parse_file("3dm", model.ToByteArray()).bodies] == ["body 1", "body 2"]


def test_rhino_model_with_an_unmeshed_solid_has_no_geometry():
    model = files.create_rhino_model(BOX)
    model.Objects.AddBrep(rhino3dm.Sphere(rhino3dm.Point3d(0, 0, 0), 1).ToBrep())
    assert "no render mesh" in parse_file("3dm", model.ToByteArray()).missing_geometry_reason


@pytest.mark.parametrize("name", BOX_FILES | OTHER_FILES)
@pytest.mark.parametrize("fraction", [0.1, 0.5, 0.8])
def test_truncated_file_raises_input_error(name, fraction):
    format_name, data = ALL_FILES[name]
    with pytest.raises(InputError):
        parse_file(format_name, data[: int(len(data) * fraction)])


@pytest.mark.parametrize("name", ALL_FILES)
def test_mutated_file_is_read_or_raises_input_error(name):
    format_name, data = ALL_FILES[name]
    rng = np.random.default_rng(0)
    for _ in range(60):
        mutated = bytearray(data)
        for offset in rng.integers(len(data) - 4, size=3):
            mutated[offset : offset + 4] = [b"\xff\xff\xff\x7f", bytes(4), rng.bytes(4)][rng.integers(3)]
        try:
            document = parse_file(format_name, bytes(mutated))
        except InputError:
            continue
        assert document.missing_geometry_reason or np.isfinite(document.mesh.vertices).all()


@pytest.mark.parametrize("name", ["solidworks blocks", "solidworks ole", "inventor", "solid edge", "jt 9"])
def test_decompression_is_capped(name, monkeypatch):
    monkeypatch.setattr(binary, "MAX_DECOMPRESSED_BYTES", 300)
    with pytest.raises(TooLargeError, match="decompresses"):
        parse_file(*ALL_FILES[name])


def test_stream_larger_than_declared_is_rejected():
    with pytest.raises(InputError, match="declared size"):
        binary.inflate_stream(zlib.compress(bytes(10_000)), 10)


def test_readers_import_no_heavy_library():
    modules = sorted({reader.parser.partition(":")[0] for reader in READERS.values() if "native." in reader.parser})
    imports = ", ".join(f"partseek_core.formats.{module}" for module in modules)
    code = f"import sys, {imports}; assert not {{'numba', 'cv2', 'trimesh', 'OCP'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
