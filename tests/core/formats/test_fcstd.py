import math

import numpy as np
import pytest

from partseek_core.formats.brep import fcstd_archive
from partseek_core.formats.registry import READERS
from partseek_core.formats.source import Source
from partseek_core.utils.errors import TooLargeError
from tests.support.opencascade import FreecadBuilder, create_block, format_bool, format_links

QUARTER_TURN = (0, 0, math.sqrt(0.5), math.sqrt(0.5))  # about z
READER = READERS["fcstd"]


def create_builder(**options):
    builder = FreecadBuilder()
    builder.add_feature("Block", create_block(4, 2, 1), **options)
    return builder


def assert_bounds(document, expected):
    vertices = document.mesh.vertices
    np.testing.assert_allclose([vertices.min(axis=0), vertices.max(axis=0)], expected, atol=1e-9)


@pytest.mark.parametrize("is_binary", [False, True])
def test_shape_is_placed(is_binary):
    builder = create_builder(position=(10, 0, 0), quaternion=QUARTER_TURN, is_binary=is_binary)

    assert_bounds(READER.parse(builder.serialize()), [[8, 0, 0], [10, 4, 1]])


def test_hidden_objects_and_features_of_a_body_are_left_out():
    builder = create_builder(type_name="PartDesign::Body", Group=format_links("Pad"), Label='<String value="Lever"/>')
    builder.add_feature("Pad", create_block(4, 2, 1))
    builder.add_feature("Stock", create_block(9, 9, 9), is_visible=False)

    assert [body.name for body in READER.parse(builder.serialize()).bodies] == ["Lever"]


def test_operands_are_left_out_of_a_document_saved_by_a_script():
    builder = create_builder(Base='<Link value="Stock"/>')
    builder.add_feature("Stock", create_block(9, 9, 9))

    assert READER.parse(builder.serialize(has_gui_document=False)).brep.volume == pytest.approx(8)


def test_part_places_its_members():
    builder = create_builder(position=(1, 0, 0))
    builder.add_object("Part", "App::Part", (0, 0, 5), QUARTER_TURN, Group=format_links("Block"))

    assert_bounds(READER.parse(builder.serialize()), [[-2, 1, 5], [0, 5, 6]])


@pytest.mark.parametrize(("keeps_placement", "expected_x"), [(False, 10), (True, 110)])
def test_link_replaces_or_extends_the_placement_of_its_target(keeps_placement, expected_x):
    builder = create_builder(position=(100, 0, 0), is_visible=False)
    builder.add_link("Link", "Block", position=(10, 0, 0), LinkTransform=format_bool(keeps_placement))

    assert_bounds(READER.parse(builder.serialize()), [[expected_x, 0, 0], [expected_x + 4, 2, 1]])


def test_link_array_repeats_one_body():
    builder = create_builder(is_visible=False)
    positions = [(0, 0, 0), (10, 0, 0), (20, 0, 0)]
    builder.add_link_array("Array", "Block", positions, VisibilityList='<BoolList value="011"/>')

    document = READER.parse(builder.serialize())

    assert [body.instance_count for body in document.bodies] == [2]
    assert_bounds(document, [[0, 0, 0], [14, 2, 1]])


@pytest.fixture
def assembly():
    builder = FreecadBuilder()
    builder.add_link("Link", "Block", "block.FCStd", position=(10, 0, 0))
    return builder.serialize()


def test_linked_document_is_placed(assembly):
    document = READER.parse(assembly, {"block.FCStd": Source(create_builder().serialize())})

    assert READER.list_references(assembly) == ["block.FCStd"]
    assert document.components[0].reference == "block.FCStd"
    assert_bounds(document, [[10, 0, 0], [14, 2, 1]])


def test_unresolved_document_is_missing(assembly):
    document = READER.parse(assembly)

    assert document.missing_references == ("block.FCStd",)
    assert "block.FCStd" in document.missing_geometry_reason


def test_cyclic_link_is_rejected():
    builder = FreecadBuilder()
    builder.add_link("Link", "Link")

    with pytest.raises(TooLargeError, match="nested"):
        READER.parse(builder.serialize())


def test_document_fields_are_properties():
    builder = create_builder()
    builder.document_properties = {
        "Id": '<String value="P-100"/>',
        "Comment": '<String value="Lever"/>',
        "Meta": '<Map><Item key="Revision" value="B"/></Map>',
    }

    expected = {"part_number": "P-100", "description": "Lever", "revision": "B"}
    assert READER.parse(builder.serialize()).properties == expected


def test_document_without_a_solid_has_a_reason_and_its_thumbnail():
    builder = create_builder(is_visible=False)
    thumbnail = builder.members["thumbnails/Thumbnail.png"] = b"\x89PNG\r\n\x1a\n..."

    document = READER.parse(builder.serialize())

    assert (document.mesh, document.preview_image) == (None, thumbnail)
    assert "no visible solid" in document.missing_geometry_reason


def test_decompression_is_capped(monkeypatch):
    monkeypatch.setattr(fcstd_archive, "MAX_DECOMPRESSED_BYTES", 1000)

    with pytest.raises(TooLargeError, match="decompressed"):
        READER.parse(create_builder().serialize())
