import gzip
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest

from partseek_core.formats.brep import step_references
from partseek_core.formats.registry import READERS
from partseek_core.formats.source import Source
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.matching.bodies import find_distinct_bodies
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.brep import (
    StepBuilder,
    create_iges_rectangle,
    create_step_assembly,
    create_step_boxes,
    create_step_rectangle,
)
from tests.support.documents import read_document, read_mesh

ORIGIN = (0, 0, 0)
BLOCK = create_step_boxes((ORIGIN, (4, 2, 1)))
parse_step = READERS["step"].parse
list_references = READERS["step"].list_references


def create_step_with_reference(name):
    return create_step_rectangle(3, 1).replace(
        b"ENDSEC;\nEND", f"#9999=DOCUMENT_FILE('{name}','',$,#1,'',$);\nENDSEC;\nEND".encode()
    )


def compress_zip(data):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("ISO-10303.p21", data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("format_name", "create_file"), [("step", create_step_rectangle), ("iges", create_iges_rectangle)]
)
def test_surface_is_tessellated_in_millimetres(format_name, create_file):
    size = compute_canonical_pose(read_mesh(create_file(30, 10), format_name)).size

    assert sorted(size) == pytest.approx([0, 10, 30], abs=1e-3)


@pytest.mark.parametrize("compress", [compress_zip, gzip.compress])
def test_compressed_step_is_read(compress):
    mesh = read_mesh(compress(create_step_rectangle(30, 10)), "stpz")

    assert np.ptp(mesh.vertices, axis=0).max() == pytest.approx(30)


def test_solids_of_one_product_are_bodies():
    data = create_step_boxes(((0, 0, 0), (40, 20, 2)), ((0, 0, 5), (3, 3, 30)), ((10, 0, 5), (3, 30, 3)))

    bodies = find_distinct_bodies(read_document(data, "step").bodies)

    sizes = {body.instance_count: sorted(body.posed.size) for body in bodies}
    assert sizes == {1: pytest.approx([2, 20, 40], rel=1e-4), 2: pytest.approx([3, 3, 30], rel=1e-4)}


def test_missing_reference_is_named():
    assert read_document(create_step_with_reference("bolt.stp"), "step").missing_references == ("bolt.stp",)


def test_referenced_file_is_not_opened(tmp_path):
    (tmp_path / "other.step").write_bytes(create_step_rectangle(1, 1))

    with pytest.raises(InputError, match="refers to other files"):
        read_mesh(create_step_with_reference(tmp_path / "other.step"), "step")


def test_invalid_step_error_names_the_format():
    with pytest.raises(InputError, match="not a readable STEP"):
        read_mesh(b"ISO-10303-21; nonsense", "step")


def get_bounds(document):
    return [document.mesh.vertices.min(axis=0).tolist(), document.mesh.vertices.max(axis=0).tolist()]


def parse_named_block(name, encoding="utf-8", **fields):
    step = StepBuilder()
    step.add_product(name, step.add_box(ORIGIN, (4, 2, 1)), **fields)
    return parse_step(step.serialize(encoding))


def test_decompression_is_capped(monkeypatch):
    monkeypatch.setattr(step_references, "MAX_DECOMPRESSED_BYTES", len(BLOCK) - 1)

    with pytest.raises(TooLargeError, match="decompressed"):
        READERS["stpz"].parse(gzip.compress(BLOCK))


@pytest.mark.parametrize("hide", [StepBuilder.hide_item, StepBuilder.hide_layer])
def test_hidden_solid_is_left_out(hide):
    step = StepBuilder()
    stock = step.add_box(ORIGIN, (50, 50, 50))
    step.add_product("part", step.add_box(ORIGIN, (4, 2, 1)), stock)
    hide(step, stock)

    assert parse_step(step.serialize()).brep.volume == pytest.approx(8)


def test_hiding_one_occurrence_keeps_the_others():
    step = StepBuilder()
    solid = step.add_box(ORIGIN, (4, 2, 1))
    part = step.add_product("part", solid)
    assembly = step.add_product("assembly")
    step.add_occurrence(assembly, part, (10, 0, 0))
    step.hide_item(solid, step.add_occurrence(assembly, part, (20, 0, 0)))

    assert get_bounds(parse_step(step.serialize()))[0] == [10, 0, 0]


def test_error_says_that_every_body_is_hidden():
    step = StepBuilder()
    solid = step.add_box(ORIGIN, (4, 2, 1))
    step.add_product("part", solid)
    step.hide_item(solid)

    with pytest.raises(InputError, match="hidden"):
        parse_step(step.serialize())


@pytest.mark.parametrize(("tessellation_origin", "expected_body_count"), [(ORIGIN, 1), ((10, 0, 0), 2)])
def test_stored_tessellation_counts_unless_it_repeats_a_solid(tessellation_origin, expected_body_count):
    step = StepBuilder()
    part = step.add_product("part", step.add_box(ORIGIN, (4, 2, 1)))
    step.attach_tessellation(part, step.add_tessellated_box(tessellation_origin, (4, 2, 1)))

    assert len(parse_step(step.serialize()).bodies) == expected_body_count


def test_tessellated_file_has_a_mesh_and_no_exact_geometry():
    step = StepBuilder()
    step.add_product("part", step.add_tessellated_box(ORIGIN, (4, 2, 1)), representation="TESSELLATED_SHAPE")

    document = parse_step(step.serialize())

    assert get_bounds(document) == [[0, 0, 0], [4, 2, 1]]
    assert document.brep is None


@pytest.mark.parametrize("file_name", ["finish.pdf", "notes.docx", "part.CATPart"])
def test_part_that_cites_a_file_is_complete(file_name):
    step = StepBuilder()
    step.attach_file(step.add_product("part", step.add_box(ORIGIN, (4, 2, 1))), file_name)

    assert parse_step(step.serialize()).missing_references == ()


def test_solids_take_the_product_name_unless_they_have_their_own():
    step = StepBuilder()
    step.add_product("frame", *(step.add_box(ORIGIN, (4, 2, 1), name) for name in ("SOLID_11", "gusset", "")))

    assert [body.name for body in parse_step(step.serialize()).bodies] == ["frame 1", "gusset", "frame 3"]


@pytest.mark.parametrize(
    ("literal", "encoding"),
    [("Gehäuse", "utf-8"), ("Gehäuse", "cp1252"), (r"Geh\X2\00E4\X0\use", "ascii"), (r"Geh\X\E4use", "ascii")],
)
def test_non_ascii_names_are_decoded(literal, encoding):
    step = StepBuilder()
    step.attach_file(step.add_product("part"), f"{literal}.stp")

    assert parse_named_block(literal, encoding).name == "Gehäuse"
    assert list_references(step.serialize(encoding)) == ["Gehäuse.stp"]


def test_product_fields_are_properties():
    document = parse_named_block("bracket", part_number="P-100", description="Motor bracket", revision="C")

    assert document.properties == {"part_number": "P-100", "description": "Motor bracket", "revision": "C"}


def test_exporter_placeholders_are_not_properties():
    fields = {"part_number": "Open CASCADE STEP translator 7.5 1", "description": "NOT SPECIFIED", "revision": "ANY"}

    assert parse_named_block("bracket", **fields).properties == {}


def test_scanner_lists_models_and_ignores_comments_and_documents():
    data = create_step_assembly("top", ("a.stp", ORIGIN), ("b.pdf", ORIGIN), ("it''s.jt", ORIGIN))
    data = data.replace(b"DATA;", b"DATA;/* #900=DOCUMENT_FILE('c.stp','',$,#1,'',$); */")

    assert list_references(data) == ["a.stp", "it's.jt"]


def test_nested_references_are_placed():
    pair = Source(create_step_assembly("pair", ("a.stp", ORIGIN), ("a.stp", (0, 5, 0))), {"a.stp": Source(BLOCK)})

    document = parse_step(create_step_assembly("top", ("pair.stp", (10, 0, 0))), {"pair.stp": pair})

    (component,) = document.components
    assert (component.name, component.reference) == ("pair", "pair.stp")
    assert [child.reference for child in component.children] == ["a.stp", "a.stp"]
    assert [body.instance_count for body in document.bodies] == [2]
    assert get_bounds(document) == [[10, 0, 0], [14, 7, 1]]
    assert document.missing_references == ()


def test_reference_to_another_format_is_placed():
    references = {"a.igs": Source(create_iges_rectangle(3, 1))}

    document = parse_step(create_step_assembly("top", ("a.igs", (10, 0, 0))), references)

    assert get_bounds(document) == [[10, 0, 0], [13, 1, 0]]


@pytest.mark.parametrize("others", [{}, {"b.stp": Source(b"corrupt")}])
def test_unusable_component_is_missing(others):
    data = create_step_assembly("top", ("a.stp", ORIGIN), ("b.stp", ORIGIN))

    document = parse_step(data, {"a.stp": Source(BLOCK), **others})

    assert document.missing_references == ("b.stp",)
    assert [component.reference for component in document.components] == ["a.stp", "b.stp"]


def test_component_file_on_disk_is_not_opened(tmp_path):
    (tmp_path / "a.stp").write_bytes(BLOCK)

    with pytest.raises(InputError, match="refers to other files"):
        parse_step(create_step_assembly("top", (str(tmp_path / "a.stp"), ORIGIN)))
