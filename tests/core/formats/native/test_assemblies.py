"""SolidWorks and Inventor assemblies."""

import numpy as np
import pytest

from partseek_core.formats.registry import READERS
from partseek_core.formats.source import Source
from partseek_core.utils.errors import TooLargeError
from tests.support import native_files as files

READER = READERS["sldasm"]
ROOT = "C:\\cad\\frame.SLDASM"
SUBASSEMBLY = "C:\\cad\\hinge.SLDASM"
PIN = "C:\\cad\\pin.SLDPRT"
PLATE = "C:\\cad\\plate.SLDPRT"
BOX = files.create_box()
IDENTITY = np.eye(4)
TRANSLATION = np.array([[1, 0, 0, 100], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], float)
ROTATION = np.array([[0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], float)


def write_assembly(paths, display_lists=b""):
    return files.write_solidworks_assembly({ROOT: [(path, IDENTITY, "") for path in paths]}, display_lists)


def test_nested_components_are_placed_and_keep_their_references():
    models = {ROOT: [(SUBASSEMBLY, ROTATION, ""), (PIN, IDENTITY, "")], SUBASSEMBLY: [(PIN, TRANSLATION, "")]}
    data = files.write_solidworks_assembly(models, files.pack_embedded_part(PIN, BOX))
    document = READER.parse(data)
    assert [(body.name, body.instance_count) for body in document.bodies] == [("pin", 2)]
    assert [(part.name, part.reference) for part in document.components] == [("hinge", SUBASSEMBLY), ("pin", PIN)]
    assert document.components[0].children[0].reference == PIN
    assert document.mesh.vertices.min(axis=0) == pytest.approx([-20, 0, 0])
    assert document.mesh.vertices.max(axis=0) == pytest.approx([10, 110, 30])
    assert document.preview_image is None
    assert READER.list_references(data) == [SUBASSEMBLY, PIN]


@pytest.mark.parametrize("attribute", ['swSuppressed="YES"', 'swHidden="YES"'])
def test_suppressed_and_hidden_components_are_skipped(attribute):
    display_lists = files.pack_embedded_part(PIN, BOX) + files.pack_embedded_part(PLATE, BOX)
    data = files.write_solidworks_assembly({ROOT: [(PIN, IDENTITY, ""), (PLATE, IDENTITY, attribute)]}, display_lists)
    assert [body.name for body in READER.parse(data).bodies] == ["pin"]
    assert READER.list_references(data) == [PIN]


@pytest.mark.parametrize(("stamps", "is_found"), [((7, 1001), True), ((6, 1001), True), ((7, 5), False)])
def test_renamed_part_is_matched_by_its_stamps(stamps, is_found):
    document = READER.parse(write_assembly([PIN], files.pack_embedded_part("C:\\old.SLDPRT", BOX, stamps=stamps)))
    assert (document.mesh is not None) == is_found


def test_part_does_not_receive_the_mesh_of_another_file_of_the_same_name():
    namesake = "D:\\restricted\\pin.SLDPRT"
    document = READER.parse(write_assembly([PIN, namesake], files.pack_embedded_part(namesake, BOX)))
    assert document.missing_references == (PIN,)


def test_part_does_not_receive_the_faces_of_an_unrecognised_component():
    display_lists = files.pack_embedded_part(PIN, BOX) + files.pack_embedded_part("C:\\other.ipt", BOX)
    assert len(READER.parse(write_assembly([PIN], display_lists)).mesh.faces) == 12


def test_component_without_an_embedded_mesh_is_read_from_its_file():
    part = Source(files.write_solidworks_part(files.pack_display_body(BOX)))
    subassembly = Source(write_assembly([PLATE], files.pack_embedded_part(PLATE, BOX)))
    document = READER.parse(write_assembly([PIN, SUBASSEMBLY]), {PIN: part, SUBASSEMBLY: subassembly})
    assert document.missing_references == ()
    assert [body.name for body in document.bodies] == ["pin", "plate"]
    plate = document.components[1].children[0]
    assert (plate.reference, plate.body_index) == (PLATE, 1)


@pytest.mark.parametrize(
    "references",
    [
        {},
        {PIN: Source(b"corrupt")},
        {PIN: Source(files.write_solidworks_part(files.pack_display_body(BOX), configuration="Long"))},
    ],
    ids=["absent", "corrupt", "other configuration"],
)
def test_component_without_a_usable_file_is_missing(references):
    document = READER.parse(write_assembly([PIN], files.pack_embedded_part(PIN, BOX, "Long")), references)
    assert document.missing_references == (PIN,)
    assert document.components[0].reference == PIN
    assert document.missing_geometry_reason
    assert document.preview_image is None


def test_cyclic_tree_is_rejected():
    with pytest.raises(TooLargeError, match="nested"):
        READER.parse(write_assembly([ROOT]))


def test_exponential_tree_is_rejected():
    models = {f"{level}.SLDASM": [(f"{level + 1}.SLDASM", IDENTITY, "")] * 2 for level in range(40)}
    with pytest.raises(TooLargeError, match="components"):
        READER.parse(files.write_solidworks_assembly(models))


def test_inventor_assembly_lists_its_components():
    paths = ["C:\\cad\\Träger.ipt", "C:\\cad\\hinge.iam"]
    data = files.write_inventor_file(paths=["C:\\cad\\frame.iam", paths[0], "Träger.ipt", paths[1], paths[0]])
    document = READERS["iam"].parse(data)
    assert [(part.name, part.reference) for part in document.components] == [("Träger", paths[0]), ("hinge", paths[1])]
    assert READERS["iam"].list_references(data) == paths
