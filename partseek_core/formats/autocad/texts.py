"""The displayed lines of DXF text entities, and their positions."""

import math
import re
import textwrap
from typing import NamedTuple

import numpy as np
from ezdxf.entities import Dimension, MText, Text
from ezdxf.lldxf import const
from ezdxf.lldxf.encoding import decode_dxf_unicode
from ezdxf.math import Vec3
from ezdxf.tools.text import plain_mtext, plain_text

from partseek_core.drawings.text_metrics import CHARACTER_WIDTH, estimate_text_width

_LINE_SPACING = 5 / 3  # of multiline text, as a multiple of its height
_WRAP_MARGIN = 1.3  # widths are estimates, and a line must not be wrapped if it fits in a narrow font
# The fraction of a line's width that is left of its anchor, and of its height that is below it, by alignment code.
_HORIZONTAL_FRACTIONS = {const.CENTER: 0.5, const.RIGHT: 1.0, 4: 0.5}
_VERTICAL_FRACTIONS = {const.MIDDLE: 0.5, const.TOP: 1.0}
# AutoCAD's GDT fonts have symbols at the code points of letters.
_SYMBOL_FONT_RUN = re.compile(r"(\\[Ff](?i:a?m?gdt)[^;]*;(?:\\[ACHQTW][^;]*;)*)([a-z]+)")
_STACK = re.compile(r"(?<!\\)\\S([^;]{0,99});")  # a fraction, divided by "/" or "#", or two tolerances, by "^"
_SYMBOLS = str.maketrans("nvwxoz", "Ø⌴⌵↧□⌳")
_DIMENSION_PREFIXES = {Dimension.DIAMETER: "Ø", Dimension.RADIUS: "R"}


class TextLine(NamedTuple):
    """One displayed line of text."""

    text: str
    corners: np.ndarray  # (n, 2) x, y of the corners of the rectangles that it occupies


def lay_out_text(entity: Text) -> list[TextLine]:
    """Return the line of a TEXT, ATTRIB or ATTDEF `entity`."""
    attributes = entity.dxf
    text = decode_text(attributes.text)
    _, anchor, end = entity.get_placement()
    width = estimate_text_width(text, attributes.height) * attributes.width if end is None else anchor.distance(end)
    left = -width * _HORIZONTAL_FRACTIONS.get(attributes.halign, 0.0)
    bottom = -attributes.height * _VERTICAL_FRACTIONS.get(attributes.valign, 0.0)
    axes = entity.ocs()
    direction = axes.to_wcs(Vec3.from_deg_angle(attributes.rotation))
    frame = _create_frame(axes.to_wcs(anchor), direction, axes.uz)
    return [TextLine(text, _compute_corners(frame, left, bottom, width, attributes.height))]


def lay_out_multiline_text(entity: MText) -> list[TextLine]:
    """Return the lines of an MTEXT `entity`, wrapped at its width."""
    attributes = entity.dxf
    height = attributes.char_height
    content = _SYMBOL_FONT_RUN.sub(lambda run: run[1] + run[2].translate(_SYMBOLS), entity.text)
    content = _STACK.sub(
        lambda stack: " " + re.sub(r"\^ ?", " ", stack[1]).replace("#", "/"), decode_dxf_unicode(content)
    )
    lines = [_normalise_text(line) for line in plain_mtext(content, split=True)]
    if (column_count := int(_WRAP_MARGIN * attributes.get("width", 0) / (CHARACTER_WIDTH * height))) > 0:
        lines = [
            part
            for line in lines
            for part in textwrap.wrap(line, column_count, break_long_words=False, break_on_hyphens=False) or [""]
        ]

    row, column = divmod(attributes.attachment_point - 1, 3)
    spacing = height * _LINE_SPACING * attributes.line_spacing_factor
    first_bottom = (spacing * (len(lines) - 1) + height) * row / 2 - height
    frame = _create_frame(attributes.insert, entity.get_text_direction(), attributes.extrusion)
    widths = [estimate_text_width(line, height) for line in lines]
    return [
        TextLine(line, _compute_corners(frame, -width * column / 2, first_bottom - index * spacing, width, height))
        for index, (line, width) in enumerate(zip(lines, widths, strict=True))
    ]


def format_dimension(entity: Dimension) -> TextLine:
    """Return the text of a dimension that was saved without its block of lines and text."""
    attributes = entity.dxf
    style = entity.override()
    measurement = entity.get_measurement()
    if isinstance(measurement, Vec3):  # an ordinate dimension
        value = f"{abs(measurement.x if attributes.dimtype & Dimension.ORDINATE_TYPE else measurement.y):g}"
    elif entity.dimtype in (Dimension.ANGULAR, Dimension.ANGULAR_3P):
        value = f"{measurement:g}°"
    else:
        value = f"{_DIMENSION_PREFIXES.get(entity.dimtype, '')}{measurement * abs(style.get('dimlfac', 1.0)):g}"
    text = _normalise_text(str(plain_mtext(decode_dxf_unicode(attributes.text or "<>").replace("<>", value))))
    height = style.get("dimtxt", 1.0) * (style.get("dimscale", 1.0) or 1.0)
    width = estimate_text_width(text, height)
    frame = _create_frame(attributes.text_midpoint, Vec3(1, 0), Vec3(0, 0, 1))
    return TextLine(text, _compute_corners(frame, -width / 2, -height / 2, width, height))


def decode_text(text: str) -> str:
    """Return the content `text` of a single-line entity without control codes."""
    return _normalise_text(plain_text(decode_dxf_unicode(text)))


def _normalise_text(text: str) -> str:
    """Collapse white space, and replace the surrogates that stand for bytes outside the file's code page."""
    return " ".join(text.encode(errors="replace").decode().split())


def _create_frame(anchor: Vec3, direction: Vec3, normal: Vec3) -> np.ndarray:
    """Return the (3, 2) affine matrix of text at `anchor` that runs along `direction` in the plane with `normal`."""
    angle = direction.angle
    cosine, sine, handedness = math.cos(angle), math.sin(angle), math.copysign(1, normal.z)
    return np.array([(cosine, sine), (-sine * handedness, cosine * handedness), (anchor.x, anchor.y)])


def _compute_corners(frame: np.ndarray, left: float, bottom: float, width: float, height: float) -> np.ndarray:
    return np.array([(x, y, 1) for x in (left, left + width) for y in (bottom, bottom + height)]) @ frame
