"""SVG reader. It does not run scripts, and does not open links, external images or external entities."""

import math
import re
from base64 import b64decode
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cv2
import numpy as np
import svgelements

from partseek_core.drawings.segments import check_segment_count, compute_box, transform_points
from partseek_core.drawings.sheet import LineStyle, SheetBuilder
from partseek_core.drawings.text_metrics import estimate_text_width
from partseek_core.formats.document import Document
from partseek_core.formats.raster_image import read_image_page
from partseek_core.formats.svg.shapes import SHAPE_TAGS, flatten_shape, read_point
from partseek_core.formats.svg.styles import (
    INITIAL_PROPERTIES,
    Properties,
    StyleSheet,
    get_tag,
    is_dashed,
    is_white,
    parse_length,
    resolve_paint,
)
from partseek_core.imaging.page import check_complexity
from partseek_core.utils.errors import InputError, TooLargeError

MAX_IMAGES = 64

# Every other element with children, such as `defs`, `symbol`, `marker`, `mask` or `pattern`, is not drawn in place.
_GROUP_TAGS = {"svg", "g", "a", "switch"}
_LINK_NAMES = ("href", "{http://www.w3.org/1999/xlink}href")
_MILLIMETRES_PER_PIXEL = 25.4 / 96
_PHYSICAL_LENGTH = re.compile(r".*(mm|cm|in|pt|pc)\s*")
_CAPITAL_HEIGHT = 0.7  # as a fraction of the font size
_ANCHOR_FRACTIONS = {"middle": 0.5, "end": 1.0}  # of a line's width that is left of its position
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


class _Context(NamedTuple):
    """What an element inherits."""

    properties: Properties
    matrix: np.ndarray  # (3, 2), from its coordinates to those of the sheet
    viewport_size: tuple[float, float]  # to which percentages refer

    def apply_transform(self, transform: str) -> _Context:
        """Return the context within an element whose `transform` attribute is given."""
        local = svgelements.Matrix(transform)
        linear = np.array([(local.a, local.b), (local.c, local.d)], float) @ self.matrix[:2]
        translation = transform_points(np.array([float(local.e), float(local.f)]), self.matrix)
        return self._replace(matrix=np.vstack([linear, translation]))


def read_svg(data: bytes) -> Document:
    """Return the sheet of the SVG file `data`, in CSS pixels."""
    root = ElementTree.fromstring(data)
    if get_tag(root) != "svg":
        raise InputError("not a readable SVG file (its root element is not svg); export it again")
    renderer = _Renderer(root)
    renderer.check_expanded_size()
    renderer.draw_element(root, _Context(INITIAL_PROPERTIES, np.eye(3, 2), (0.0, 0.0)))
    unit = _MILLIMETRES_PER_PIXEL if _PHYSICAL_LENGTH.fullmatch(root.get("width", "")) else None
    sheet = renderer.builder.build_sheet(millimetres_per_unit=unit)
    if not (sheet.strokes or sheet.images):
        raise InputError("the drawing has no lines; export the part's views")
    return Document(sheets=(sheet,))


class _Renderer:
    """Adds the elements of one document to a sheet."""

    def __init__(self, root: Element) -> None:
        self.builder = SheetBuilder()
        self._root = root
        self._style_sheet = StyleSheet(root)
        self._elements_by_link = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
        self._segment_count = 0
        self._image_count = 0

    def check_expanded_size(self) -> None:
        """Apply the complexity limits with every `use` expanded: a few can expand to billions of elements."""

        def iter_depths(element: Element, depth: int) -> Iterator[int]:
            yield depth
            for child in self._list_children(element):
                yield from iter_depths(child, depth + 1)

        for element_count, depth in enumerate(iter_depths(self._root, 0)):
            check_complexity(element_count, depth)

    def draw_element(self, element: Element, parent: _Context, use: Element | None = None) -> None:
        """Draw `element` and its descendants. `use` is the element that refers to it, if any."""
        properties = self._style_sheet.compute_properties(element, parent.properties)
        if _is_hidden(properties):
            return
        context = parent._replace(properties=properties)
        if "transform" in properties:
            context = context.apply_transform(properties["transform"])

        tag = get_tag(element)
        if tag == "use":
            x, y = read_point(element, ("x", "y"), context.viewport_size)
            for target in self._list_children(element):
                self.draw_element(target, context.apply_transform(f"translate({x} {y})"), element)
        elif tag in _GROUP_TAGS or (tag == "symbol" and use is not None):
            context = _enter_viewport(element, context, use) if tag in ("svg", "symbol") else context
            for child in element:
                self.draw_element(child, context)
        elif properties["visibility"] not in ("hidden", "collapse"):
            if tag in SHAPE_TAGS:
                self._draw_shape(element, context)
            elif tag == "text":
                self._draw_text(element, context)
            elif tag == "image":
                self._draw_image(element, context)

    def _list_children(self, element: Element) -> list[Element]:
        if get_tag(element) != "use":
            return list(element)
        target = self._elements_by_link.get(_get_link(element))
        return [] if target is None else [target]

    def _draw_shape(self, element: Element, context: _Context) -> None:
        properties = context.properties
        stroke, fill = resolve_paint(properties, "stroke"), resolve_paint(properties, "fill")
        if stroke and (width := parse_length(properties["stroke-width"])) > 0:
            if properties.get("vector-effect") != "non-scaling-stroke":
                (a, b), (c, d) = context.matrix[:2].tolist()
                width *= math.sqrt(abs(a * d - b * c))
            # White lines are kept, since CAD programs export them on a dark background.
            style = LineStyle(float(f"{width:.2g}"), is_dashed(properties), group=stroke)
        elif fill and not is_white(fill) and get_tag(element) != "line":
            style = LineStyle(is_filled=True, is_annotation=_is_background(element, context), group=fill)
        else:
            return
        segments = flatten_shape(element, context.viewport_size)
        self._segment_count += len(segments)
        check_segment_count(self._segment_count)
        self.builder.add_segments(transform_points(segments, context.matrix), style)

    def _draw_text(self, element: Element, context: _Context) -> None:
        """Add a line of text for `element`, and one for each descendant that has its own position."""
        lines: list[tuple[np.ndarray, Properties, list[str]]] = []

        def collect_text(span: Element, properties: Properties) -> None:
            if not lines or any(name in span.attrib for name in ("x", "y", "dy")):
                position = lines[-1][0] if lines else np.zeros(2)
                is_given = [name in span.attrib for name in ("x", "y")]
                position = np.where(is_given, read_point(span, ("x", "y"), context.viewport_size), position)
                lines.append((position + read_point(span, ("dx", "dy"), context.viewport_size), properties, []))
            lines[-1][2].append(span.text or "")
            for child in span:
                child_properties = self._style_sheet.compute_properties(child, properties)
                if get_tag(child) in ("tspan", "textPath", "a") and not _is_hidden(child_properties):
                    collect_text(child, child_properties)
                lines[-1][2].append(child.tail or "")

        collect_text(element, context.properties)
        for position, properties, fragments in lines:
            text = " ".join("".join(fragments).split())
            height = _CAPITAL_HEIGHT * parse_length(properties["font-size"])
            size = np.array([estimate_text_width(text, height), height])
            corners = position + (_UNIT_SQUARE - (_ANCHOR_FRACTIONS.get(properties["text-anchor"], 0), 1)) * size
            self.builder.add_text(text, compute_box(transform_points(corners, context.matrix)))

    def _draw_image(self, element: Element, context: _Context) -> None:
        header, _, content = _get_link(element).partition(",")
        size = read_point(element, ("width", "height"), context.viewport_size)
        if not (header.startswith("data:") and header.endswith(";base64") and (size > 0).all()):
            return
        self._image_count += 1
        if self._image_count > MAX_IMAGES:
            raise TooLargeError(f"the drawing exceeds the limit of {MAX_IMAGES} images; export only the part's views")
        try:
            pixels = read_image_page(b64decode(content)).pixels
        except TooLargeError:
            raise
        except InputError, ValueError:  # viewers also draw the rest of the file
            return
        image_size = np.array(pixels.shape[1::-1])
        origin = read_point(element, ("x", "y"), context.viewport_size)
        if element.get("preserveAspectRatio") != "none":
            fitted_size = image_size * (size / image_size).min()
            origin, size = origin + (size - fitted_size) / 2, fitted_size
        corners = transform_points(origin + _UNIT_SQUARE * size, context.matrix)
        # The transform may rotate or mirror the image within its box.
        targets = (corners - corners.min(axis=0)) * (image_size / size).max() / np.linalg.norm(context.matrix[:2], 2)
        warp = cv2.getAffineTransform(
            (_UNIT_SQUARE * image_size)[:3].astype(np.float32), targets[:3].astype(np.float32)
        )
        shape = np.clip(targets.max(axis=0), 1, image_size.sum()).astype(int).tolist()
        self.builder.add_image(cv2.warpAffine(pixels, warp, shape, borderValue=(255,) * 4), compute_box(corners))


def _get_link(element: Element) -> str:
    return next((element.attrib[name].strip() for name in _LINK_NAMES if name in element.attrib), "")


def _is_hidden(properties: Properties) -> bool:
    return properties.get("display") == "none" or not parse_length(properties.get("opacity", "1")) > 0


def _is_background(element: Element, context: _Context) -> bool:
    """Return whether `element` is a rectangle that fills its viewport."""
    size = read_point(element, ("width", "height"), context.viewport_size)
    return get_tag(element) == "rect" and all(context.viewport_size) and bool((size >= context.viewport_size).all())


def _enter_viewport(element: Element, context: _Context, use: Element | None) -> _Context:
    """Return the context within the `svg` or `symbol` `element`. A size on the `use` that shows it takes precedence."""
    overrides = {name: use.attrib[name] for name in ("width", "height") if use is not None and name in use.attrib}
    frame = Element("svg", {"width": "100%", "height": "100%"} | element.attrib | overrides)
    x, y = read_point(frame, ("x", "y"), context.viewport_size).tolist()
    width, height = read_point(frame, ("width", "height"), context.viewport_size).tolist()
    view_box = [parse_length(item) for item in element.get("viewBox", "").replace(",", " ").split()]
    if len(view_box) != 4 or min(view_box[2:]) <= 0:
        return context.apply_transform(f"translate({x} {y})")._replace(viewport_size=(width, height))
    view_width, view_height = view_box[2:]
    # The outermost element has no enclosing viewport, so a size that it omits is that of its view box.
    scale = width / view_width or height / view_height or 1.0
    size = (width or scale * view_width, height or scale * view_height)
    transform = svgelements.Viewbox.viewbox_transform(x, y, *size, *view_box, element.get("preserveAspectRatio"))
    return context.apply_transform(transform)._replace(viewport_size=(view_width, view_height))
