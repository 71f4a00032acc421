import ezdwg
import numpy as np
import pytest

from partseek_core.drawings.title_block import read_title_block
from partseek_core.utils.errors import InputError
from tests.support.documents import read_document
from tests.support.vector_sheets import OUTLINE, list_texts, measure_extents


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A file with a layer for each type of curve, a dimension, a title block, and a viewport at 1:2."""
    drawing = ezdwg.new()
    drawing.linetypes["TYPE7"] = {"dashes": [12, -3]}
    drawing.layers |= {name: {"lineweight": 50} for name in ("outline", "arc", "bulge", "ellipse", "spline")}
    drawing.layers |= {"hidden": {"linetype": "TYPE7"}, "frozen": {"frozen": True}}

    model = drawing.modelspace()
    model.add_lwpolyline(OUTLINE, closed=True, layer="outline")
    model.add_arc((20, 20), 10, 0, 180, layer="arc")
    model.add_lwpolyline([(0, 20), (20, 20)], bulges=[1, 0], layer="bulge")
    model.add_ellipse((30, 30), (30, 0, 0), 0.5, layer="ellipse")
    model.add_spline([(0, 0, 0), (10, 20, 0), (20, 0, 0)], degree=2, layer="spline")
    model.add_circle((0, 0), 5, layer="frozen")
    drawing.blocks.new("line", base_point=(5, 0, 0)).add_line((5, 0), (15, 0))
    model.add_blockref("line", (10, 10), scale=(2, 2, 2), rotation=90, layer="hidden")
    model.add_linear_dim((0, -20), (0, 0), (100, 0))

    drawing.set_paper(297, 210)
    paper = drawing.paperspace()
    paper.add_viewport((100, 100), 100, 100, view_center=(50, 30), view_height=200)
    drawing.blocks.new("title").add_line((0, 0), (80, 0))
    reference = paper.add_blockref("title", (200, 10))
    paper.add_attrib(reference, "PARTNO", "A-1042", (200, 12))
    paper.add_attrib(reference, "REV", "C", (240, 12))

    path = tmp_path_factory.mktemp("dwg") / "drawing.dwg"
    drawing.save(str(path))
    return path.read_bytes()


@pytest.fixture(scope="module")
def sheets(data):
    return {sheet.name: sheet for sheet in read_document(data, "dwg").sheets}


def test_curves_keep_their_size_layer_and_lineweight(sheets):
    layers = ("outline", "arc", "bulge", "ellipse", "spline")
    extents = [measure_extents(sheets["Model"], group=layer, width=0.5) for layer in layers]

    assert np.allclose(extents, [(100, 60), (20, 10), (20, 10), (60, 30), (20, 10)], atol=0.05)


def test_block_inherits_the_dashed_layer_of_its_reference(sheets):
    assert measure_extents(sheets["Model"], is_dashed=True) == pytest.approx([0, 20], abs=1e-4)


def test_frozen_layer_is_not_drawn(sheets):
    assert "frozen" not in {style.group for style, _ in sheets["Model"].strokes}


def test_dimension_is_an_annotation_with_its_text(sheets):
    assert [float(text) for text in list_texts(sheets["Model"])] == [100]
    assert measure_extents(sheets["Model"], is_annotation=True)[0] == pytest.approx(100)


def test_viewport_shows_model_space_at_its_scale(sheets):
    assert measure_extents(sheets["Layout1"], group="outline") == pytest.approx([50, 30])


def test_attributes_give_the_title_block_fields(sheets):
    assert read_title_block(sheets["Layout1"]) == {"part_number": "A-1042", "revision": "C"}


@pytest.mark.parametrize(("header", "expected_message"), [(b"AC1009", "R13 to R2018"), (b"HSKey.", "encrypted")])
def test_unsupported_header_is_rejected_with_its_cause(data, header, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_document(header + data[len(header) :], "dwg")


def test_truncated_file_is_rejected(data):
    with pytest.raises(InputError, match="not a readable DWG"):
        read_document(data[: len(data) // 2], "dwg")
