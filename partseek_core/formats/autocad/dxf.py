"""DXF reader. It does not open external references or images."""

import re
from io import BytesIO, TextIOWrapper

from ezdxf import recover
from ezdxf.document import Drawing
from ezdxf.filemanagement import dxf_stream_info
from ezdxf.lldxf.const import DXFError
from ezdxf.lldxf.tagger import binary_tags_loader

from partseek_core.formats.autocad.layouts import convert_layouts
from partseek_core.formats.document import Document
from partseek_core.imaging.page import check_complexity

_BINARY_SIGNATURE = b"AutoCAD Binary DXF"
_COMMON_ENTITY = re.compile(rb"0\r?\n(?:LINE|ARC|CIRCLE|ELLIPSE|SPLINE|(?:LW)?POLYLINE|3DFACE|M?TEXT|INSERT)\r?\n")
_SUBCLASS_MARKERS = {b"LWPOLYLINE": b"AcDbPolyline", b"SPLINE": b"AcDbSpline"}


def read_dxf(data: bytes) -> Document:
    """Return the sheets of the ASCII or binary DXF file `data`."""
    if data.startswith(_BINARY_SIGNATURE):
        drawing = Drawing.load(binary_tags_loader(data))
    else:
        check_complexity(len(_COMMON_ENTITY.findall(data)), 0)  # a hundred times faster than parsing
        drawing = _load_ascii_drawing(_add_subclass_markers(data))
    return Document(sheets=convert_layouts(drawing))


def _load_ascii_drawing(data: bytes) -> Drawing:
    """Parse `data`, and repair it only if that fails: repair takes three times as long, and drops some dimensions."""
    try:
        encoding = dxf_stream_info(TextIOWrapper(BytesIO(data), "utf-8", "ignore")).encoding
        return Drawing.read(TextIOWrapper(BytesIO(data), encoding, "replace"))
    except DXFError, LookupError, TypeError, ValueError:
        return recover.read(BytesIO(data))[0]


def _add_subclass_markers(data: bytes) -> bytes:
    """Return `data` with the markers that ezdxf requires, and that minimal writers omit."""
    for entity_type, marker in _SUBCLASS_MARKERS.items():
        if marker not in data:
            data = re.sub(rb"\n *0\r?\n%b\r?\n" % entity_type, rb"\g<0>100\nAcDbEntity\n100\n%b\n" % marker, data)
    return data
