from io import BytesIO

import ezdxf
import numpy as np
import pytest
from ezdxf.lldxf.const import LINEWEIGHT_BYBLOCK, VSF_TURN_VIEWPORT_OFF
from ezdxf.math import Vec2
from ezdxf.render.mleader import ConnectionSide

from partseek_core.drawings.title_block import read_title_block
from partseek_core.imaging.page import MAX_ENTITIES
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.documents import read_document
from tests.support.vector_sheets import OUTLINE, collect_segments, encode_dxf, list_texts, measure_extents


@pytest.fixture
def drawing():
    """A drawing in millimetres with `OUTLINE` in model space."""
    drawing = ezdxf.new(units=ezdxf.units.MM)
    drawing.linetypes.add("TYPE7", [15, 12, -3])
    drawing.modelspace().add_lwpolyline(OUTLINE, close=True)
    return drawing


def read_sheets(drawing):
    return read_document(encode_dxf(drawing), "dxf").sheets


def read_sheet(drawing):
    (sheet,) = read_sheets(drawing)
    return sheet


def add_block_with_line(drawing, line_attributes, reference_attributes):
    """Add a line of length 500 within two nested blocks. The outer reference has `reference_attributes`."""
    drawing.blocks.new("inner").add_line((0, 0), (500, 0), line_attributes)
    inherited = {"linetype": "ByBlock", "lineweight": LINEWEIGHT_BYBLOCK}
    drawing.blocks.new("outer").add_blockref("inner", (0, 0), inherited)
    drawing.modelspace().add_blockref("outer", (0, 0), reference_attributes)


def add_paper_layout(drawing, name="Layout1", **viewport_attributes):
    """Give a layout a thick border, and a viewport that shows model space at 1:2."""
    layout = drawing.layout(name) if name in drawing.layouts else drawing.layouts.new(name)
    layout.page_setup(size=(297, 210), margins=(0, 0, 0, 0))
    layout.add_lwpolyline([(0, 0), (297, 0), (297, 210), (0, 210)], close=True, dxfattribs={"lineweight": 70})
    viewport = layout.add_viewport((100, 100), (100, 100), view_center_point=(50, 30), view_height=200)
    viewport.dxf.update(viewport_attributes)
    return viewport


def test_outline_is_distinguished_from_dimensions_and_dashed_lines(drawing):
    drawing.modelspace().add_linear_dim((0, -20), (0, 0), (100, 0)).render()
    drawing.modelspace().add_line((-50, 20), (150, 20), {"linetype": "TYPE7"})

    assert measure_extents(read_sheet(drawing), is_dashed=False, is_annotation=False) == pytest.approx([100, 60])


def test_y_axis_points_down(drawing):
    points = collect_segments(read_sheet(drawing)).reshape(-1, 2)

    assert np.ptp(points[points[:, 1] == points[:, 1].max(), 0]) == pytest.approx(100)


def test_linetype_without_gaps_is_solid_whatever_its_name(drawing):
    drawing.linetypes.add("DASHBOARD", [0.0])
    drawing.modelspace().add_line((0, 0), (500, 0), {"linetype": "DASHBOARD"})

    assert measure_extents(read_sheet(drawing), is_dashed=False) == pytest.approx([500, 60])


@pytest.mark.parametrize(
    ("line_attributes", "reference_attributes", "expected_style"),
    [
        ({}, {"layer": "Hidden"}, {"is_dashed": True, "width": 0.13, "group": "hidden"}),
        ({}, {"layer": "TITLE"}, {"is_annotation": True}),
        ({"linetype": "ByBlock"}, {"linetype": "TYPE7"}, {"is_dashed": True}),
        ({"lineweight": LINEWEIGHT_BYBLOCK}, {"lineweight": 50}, {"width": 0.5}),
        ({"layer": "Edges", "linetype": "ByBlock"}, {"layer": "Hidden"}, {"is_dashed": True, "group": "edges"}),
        ({"layer": "Edges"}, {"layer": "Hidden"}, {"is_dashed": False, "group": "edges"}),
    ],
)
def test_block_content_inherits_from_its_reference(drawing, line_attributes, reference_attributes, expected_style):
    drawing.layers.add("Hidden", linetype="TYPE7", lineweight=13)
    add_block_with_line(drawing, line_attributes, reference_attributes)

    assert measure_extents(read_sheet(drawing), **expected_style) == pytest.approx([500, 0])


@pytest.mark.parametrize(
    ("action", "line_layer", "expected_width"), [("freeze", "Edges", 100), ("off", "Edges", 500), ("off", "0", 100)]
)
def test_state_of_a_references_layer_applies_as_in_autocad(drawing, action, line_layer, expected_width):
    getattr(drawing.layers.add("Options"), action)()
    add_block_with_line(drawing, {"layer": line_layer}, {"layer": "Options"})

    assert measure_extents(read_sheet(drawing))[0] == pytest.approx(expected_width)


def test_system_layer_is_not_drawn(drawing):
    drawing.modelspace().add_line((0, 0), (500, 0), {"layer": "*ADSK_CONSTRAINTS"})

    assert measure_extents(read_sheet(drawing)) == pytest.approx([100, 60])


def test_block_array_is_scaled_rotated_and_repeated(drawing):
    drawing.blocks.new("pin", base_point=(5, 0)).add_line((5, 0), (15, 0), {"layer": "pins"})
    attributes = {"xscale": 2, "rotation": 90, "row_count": 3, "row_spacing": 7}
    drawing.modelspace().add_blockref("pin", (0, 0), attributes)

    assert measure_extents(read_sheet(drawing), group="pins") == pytest.approx([14, 20])


def test_mirrored_arc_is_in_its_own_coordinate_system(drawing):
    drawing.modelspace().add_arc((200, 0), 10, -90, 90, dxfattribs={"extrusion": (0, 0, -1)})

    assert measure_extents(read_sheet(drawing)) == pytest.approx([310, 70])


def test_bulges_ellipses_and_splines_are_flattened(drawing):
    model = drawing.modelspace()
    model.add_lwpolyline([(0, 0, 1), (20, 0, 0)], "xyb", dxfattribs={"layer": "bulge"})
    model.add_ellipse((0, 0), (30, 0), 0.5, dxfattribs={"layer": "ellipse"})
    model.add_open_spline([(0, 0), (10, 20), (20, 0)], degree=2, dxfattribs={"layer": "spline"})
    sheet = read_sheet(drawing)

    extents = [measure_extents(sheet, group=layer) for layer in ("bulge", "ellipse", "spline")]
    assert np.allclose(extents, [(20, 10), (60, 30), (20, 10)], atol=0.05)


def test_degenerate_entity_is_skipped(drawing):
    drawing.modelspace().add_mtext("No height").dxf.unprotected_set("char_height", 0)
    drawing.modelspace().add_lwpolyline([])

    assert measure_extents(read_sheet(drawing)) == pytest.approx([100, 60])


def test_stray_entity_does_not_enlarge_the_sheet(drawing):
    drawing.modelspace().add_line((1e6, 1e6), (1e6 + 1, 1e6))
    drawing.modelspace().add_text("stray").set_placement((-1e6, 0))

    assert read_sheet(drawing).size == pytest.approx((106, 66))


def test_every_paper_layout_is_a_sheet_before_model_space(drawing):
    add_paper_layout(drawing)
    add_paper_layout(drawing, "Detail")
    drawing.layouts.new("Unused").page_setup()

    assert [sheet.name for sheet in read_sheets(drawing)] == ["Layout1", "Detail", "Model"]


@pytest.mark.parametrize(
    ("viewport_attributes", "expected_extents"),
    [({}, [50, 30]), ({"width": 20}, [20, 30]), ({"view_twist_angle": 90, "view_center_point": (-30, 50)}, [30, 50])],
)
def test_viewport_scales_clips_and_twists_model_space(drawing, viewport_attributes, expected_extents):
    add_paper_layout(drawing, **viewport_attributes)

    assert measure_extents(read_sheets(drawing)[0], width=0.25) == pytest.approx(expected_extents)


def test_viewport_omits_its_frozen_layers(drawing):
    drawing.layers.add("Other")
    drawing.modelspace().add_circle((0, 0), 5, {"layer": "Other"})
    add_paper_layout(drawing).frozen_layers = ["Other"]

    assert [len(collect_segments(sheet, group="other")) > 0 for sheet in read_sheets(drawing)] == [False, True]


def test_viewport_that_is_off_shows_nothing(drawing):
    add_paper_layout(drawing, flags=VSF_TURN_VIEWPORT_OFF)

    assert [style.width for style, _ in read_sheets(drawing)[0].strokes] == [0.7]


def test_text_is_decoded_as_it_is_displayed(drawing):
    drawing.modelspace().add_text("4X %%c6.5 %%p0.1 \\U+00C4")
    drawing.modelspace().add_mtext(r"{\Fgdt;n}8\P{\H2x;1\S1#2;} in\P20\S+0.2^ -0.1;")

    assert list_texts(read_sheet(drawing)) == ["4X Ø6.5 ±0.1 Ä", "Ø8", "1 1/2 in", "20 +0.2 -0.1"]


@pytest.mark.parametrize("is_rendered", [True, False])
def test_dimension_gives_its_displayed_text(drawing, is_rendered):
    dimension = drawing.modelspace().add_linear_dim((0, -20), (0, 0), (100, 0), text="2X <>")
    if is_rendered:
        dimension.render()

    assert list_texts(read_sheet(drawing)) == ["2X 100"]


@pytest.mark.parametrize(("length_factor", "is_full_scale"), [(1, True), (2, False)])
def test_model_space_is_full_scale_unless_its_dimensions_disagree(drawing, length_factor, is_full_scale):
    drawing.modelspace().add_linear_dim((0, -20), (0, 0), (100, 0), override={"dimlfac": length_factor}).render()
    sheet = read_sheet(drawing)

    assert (sheet.is_full_scale, sheet.millimetres_per_unit) == (is_full_scale, 1)


def test_multileader_is_an_annotation_with_its_text(drawing):
    builder = drawing.modelspace().add_multileader_mtext("Standard")
    builder.set_content("M6 THRU")
    builder.add_leader_line(ConnectionSide.left, [Vec2(100, 30)])
    builder.build(insert=Vec2(150, 80))
    sheet = read_sheet(drawing)

    assert list_texts(sheet) == ["M6 THRU"]
    assert measure_extents(sheet, is_annotation=False) == pytest.approx([100, 60])


def test_attributes_give_the_title_block_fields(drawing):
    drawing.blocks.new("title").add_attdef("PART_NO", text="template")
    reference = drawing.modelspace().add_blockref("title", (0, 0))
    reference.add_attrib("PART_NO", "A-1042")
    reference.add_attrib("MATERIAL", "S235", dxfattribs={"flags": ezdxf.const.ATTRIB_INVISIBLE})
    sheet = read_sheet(drawing)

    assert list_texts(sheet) == ["A-1042"]
    assert read_title_block(sheet) == {"part_number": "A-1042", "material": "S235"}


def test_binary_file_gives_the_same_lines(drawing):
    buffer = BytesIO()
    drawing.write(buffer, fmt="bin")
    (sheet,) = read_document(buffer.getvalue(), "dxf").sheets

    assert np.array_equal(collect_segments(sheet), collect_segments(read_sheet(drawing)))


def test_polyline_without_subclass_markers_is_read():
    tags = "0 SECTION 2 ENTITIES 0 LWPOLYLINE 8 0 90 2 70 0 10 0 20 0 10 30 20 40 0 ENDSEC 0 EOF"
    (sheet,) = read_document("\n".join([*tags.split(), ""]).encode(), "dxf").sheets

    assert measure_extents(sheet) == pytest.approx([30, 40])


def test_file_without_its_last_record_is_repaired(drawing):
    (sheet,) = read_document(encode_dxf(drawing).removesuffix(b"  0\nEOF\n"), "dxf").sheets

    assert measure_extents(sheet) == pytest.approx([100, 60])


def test_text_is_decoded_with_the_declared_code_page():
    drawing = ezdxf.new("R2000")
    drawing.encoding = "gbk"
    drawing.modelspace().add_line((0, 0), (1, 1))
    drawing.modelspace().add_text("材料")

    assert list_texts(read_sheet(drawing)) == ["材料"]


def test_corrupt_file_is_rejected():
    with pytest.raises(InputError, match="not a readable DXF"):
        read_document(b"not a drawing", "dxf")


def test_drawing_with_only_text_is_rejected():
    drawing = ezdxf.new()
    drawing.modelspace().add_text("Words")

    with pytest.raises(InputError, match="no lines"):
        read_sheets(drawing)


def test_file_over_the_entity_limit_is_rejected():
    with pytest.raises(TooLargeError, match=f"{MAX_ENTITIES:,} entities"):
        read_document(b"0\nSECTION\n2\nENTITIES\n" + b"0\nLINE\n" * (MAX_ENTITIES + 1), "dxf")


def test_blocks_that_expand_over_the_entity_limit_are_rejected(drawing):
    drawing.blocks.new("0").add_line((0, 0), (1, 1))
    for level in range(1, 10):
        block = drawing.blocks.new(str(level))
        for _ in range(10):
            block.add_blockref(str(level - 1), (0, 0))
    drawing.modelspace().add_blockref("9", (0, 0))

    with pytest.raises(TooLargeError, match=f"{MAX_ENTITIES:,} entities"):
        read_sheets(drawing)


def test_block_that_contains_itself_is_rejected(drawing):
    drawing.blocks.new("cycle").add_blockref("cycle", (1, 1))
    drawing.modelspace().add_blockref("cycle", (0, 0))

    with pytest.raises(TooLargeError, match="nested over"):
        read_sheets(drawing)


def test_part_drawn_in_paper_space_is_read_as_in_model_space():
    drawing = ezdxf.new(units=ezdxf.units.IN)
    drawing.layout("Layout1").add_lwpolyline(OUTLINE, close=True)
    drawing.modelspace().add_point((0, 0))
    sheet = read_sheet(drawing)

    assert (sheet.name, sheet.is_full_scale, sheet.millimetres_per_unit) == ("Layout1", True, 25.4)
