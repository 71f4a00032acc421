"""Expansion of a layout or a block into lines and text. Each block is flattened once, however often it is placed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from ezdxf.entities import AttDef, Dimension, DXFEntity, DXFGraphic, Insert, MText, Text
from ezdxf.layouts import BlockLayout
from ezdxf.lldxf.const import DXFError
from ezdxf.math import Matrix44
from ezdxf.protocols import SupportsVirtualEntities, virtual_entities

from partseek_core.drawings.segments import check_segment_count, transform_points
from partseek_core.formats.autocad.curves import CURVE_TYPES, flatten_curve
from partseek_core.formats.autocad.pens import Pen, StyleTables, get_pen
from partseek_core.formats.autocad.texts import (
    TextLine,
    decode_text,
    format_dimension,
    lay_out_multiline_text,
    lay_out_text,
)
from partseek_core.imaging.page import check_complexity

# What ezdxf raises for a degenerate entity, which CAD programs also leave out.
ENTITY_ERRORS = (ArithmeticError, AttributeError, DXFError, IndexError, TypeError, ValueError)


@dataclass
class Figure:
    """The content of a layout or a block in its own coordinates, with all block references expanded."""

    segments: defaultdict[Pen, list[np.ndarray]] = field(default_factory=lambda: defaultdict(list))  # each (n, 2, 2)
    texts: list[tuple[Pen, TextLine]] = field(default_factory=list)
    attributes: list[tuple[Pen, dict[str, str]]] = field(default_factory=list)  # of each block reference, by tag
    measurements: list[tuple[Pen, float, str]] = field(default_factory=list)  # of linear dimensions: length and text
    entity_count: int = 0
    segment_count: int = 0

    def reserve_capacity(self, entity_count: int, segment_count: int = 0) -> None:
        """Count content that is about to be added, and raise `TooLargeError` if the total exceeds a limit."""
        self.entity_count += entity_count
        self.segment_count += segment_count
        check_complexity(self.entity_count, 0)
        check_segment_count(self.segment_count)


def project_matrix(matrix: Matrix44) -> np.ndarray:
    """Return the (3, 2) affine matrix with which `matrix` maps the XY plane to itself."""
    return np.array([matrix.get_row(index)[:2] for index in (0, 1, 3)])


class FigureCompiler:
    """Expands the entities of one drawing."""

    def __init__(self, tables: StyleTables) -> None:
        self._tables = tables
        self._blocks: dict[str, Figure] = {}

    def compile_figure(self, entities: Iterable[DXFEntity], depth: int = 0) -> Figure:
        """Return the figure of `entities`, which are inside `depth` block references."""
        check_complexity(0, depth)
        figure = Figure()
        for entity in entities:
            if isinstance(entity, DXFGraphic) and not entity.dxf.get("invisible"):
                with suppress(*ENTITY_ERRORS):
                    self._add_entity(figure, entity, depth)
        for batches in figure.segments.values():
            batches[:] = [np.concatenate(batches)]
        return figure

    def _add_entity(self, figure: Figure, entity: DXFGraphic, depth: int) -> None:
        pen = get_pen(entity)
        if entity.dxftype() in CURVE_TYPES:
            segments = flatten_curve(entity)
            figure.reserve_capacity(1, len(segments))
            figure.segments[pen].append(segments)
        elif isinstance(entity, Text | MText):
            lines = _lay_out_entity(entity)
            figure.reserve_capacity(len(lines))
            figure.texts += [(pen, line) for line in lines if line.text]
        elif isinstance(entity, Insert):
            self._add_reference(figure, entity, pen, depth)
        elif isinstance(entity, Dimension):
            self._add_dimension(figure, entity, pen, depth)
        elif isinstance(entity, SupportsVirtualEntities) and entity.dxftype() != "POINT":
            self._place_figure(figure, self.compile_figure(virtual_entities(entity), depth + 1), pen)

    def _add_reference(self, figure: Figure, reference: Insert, pen: Pen, depth: int) -> None:
        if reference.attribs:  # they are positioned in the coordinates of `figure`
            self._place_figure(figure, self.compile_figure(reference.attribs, depth + 1), pen)
            values = {attribute.dxf.tag: decode_text(attribute.dxf.text) for attribute in reference.attribs}
            figure.attributes.append((pen, values))
        if (block := reference.block()) is not None:
            content = self._compile_block(block, depth + 1)
            figure.reserve_capacity(reference.mcount)
            for matrix in _iter_placements(reference):
                self._place_figure(figure, content, pen, matrix)

    def _add_dimension(self, figure: Figure, dimension: Dimension, pen: Pen, depth: int) -> None:
        dimension.dxf.text_midpoint = dimension.dxf.get("text_midpoint", dimension.dxf.defpoint)  # ezdxf requires it
        content = self.compile_figure(dimension.virtual_entities(), depth + 1)
        if not content.entity_count:
            content.texts.append((pen, format_dimension(dimension)))
        # Exporters write a prefix, the value and each tolerance as separate entities.
        text = " ".join(line.text for _, line in content.texts)
        if content.texts:
            corners = np.concatenate([line.corners for _, line in content.texts])
            content.texts = [(content.texts[0][0], TextLine(text, corners))]
        self._place_figure(figure, content, pen)
        if dimension.dimtype in (Dimension.LINEAR, Dimension.ALIGNED):
            figure.measurements.append((pen, float(dimension.get_measurement()), text))

    def _compile_block(self, block: BlockLayout, depth: int) -> Figure:
        if block.name not in self._blocks:
            self._blocks[block.name] = self.compile_figure(block, depth)
        return self._blocks[block.name]

    def _place_figure(self, figure: Figure, content: Figure, reference: Pen, matrix: np.ndarray | None = None) -> None:
        """Add `content` to `figure` under a block reference with the pen `reference` and the (3, 2) `matrix`."""
        figure.reserve_capacity(content.entity_count, content.segment_count)
        matrix = np.eye(3, 2) if matrix is None else matrix
        inherit_pen = self._tables.inherit_pen
        for pen, (segments,) in content.segments.items():
            figure.segments[inherit_pen(pen, reference)].append(transform_points(segments, matrix))
        for pen, (text, corners) in content.texts:
            figure.texts.append((inherit_pen(pen, reference), TextLine(text, transform_points(corners, matrix))))
        figure.attributes += [(inherit_pen(pen, reference), values) for pen, values in content.attributes]


def _lay_out_entity(entity: Text | MText) -> list[TextLine]:
    if isinstance(entity, MText):
        return lay_out_multiline_text(entity)
    is_template = isinstance(entity, AttDef) and not entity.is_const  # a reference's ATTRIB replaces it
    return [] if is_template or getattr(entity, "is_invisible", False) else lay_out_text(entity)


def _iter_placements(reference: Insert) -> Iterator[np.ndarray]:
    """Yield the (3, 2) matrix of each element of the rectangular array `reference`, which usually has one."""
    for element in reference.multi_insert() if reference.mcount > 1 else [reference]:
        yield project_matrix(element.matrix44())
