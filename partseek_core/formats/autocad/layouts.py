"""Conversion of a drawing's layouts, with their viewports, to sheets."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from ezdxf.document import Drawing
from ezdxf.entities import Viewport
from ezdxf.layouts import Layout
from ezdxf.lldxf.const import VSF_TURN_VIEWPORT_OFF

from partseek_core.drawings.segments import check_segment_count, clip_segments, compute_box, transform_points
from partseek_core.drawings.sheet import Box, Sheet, SheetBuilder
from partseek_core.formats.autocad.figures import Figure, FigureCompiler, project_matrix
from partseek_core.formats.autocad.pens import StyleTables
from partseek_core.utils.errors import InputError, TooLargeError

MAX_VIEWPORTS = 1000

_FLIP_Y = np.array([(1.0, 0.0), (0.0, -1.0), (0.0, 0.0)])
# By $INSUNITS. Metres are omitted: templates and libraries declare them by default, whatever the unit of the part.
_MILLIMETRES_PER_MODEL_UNIT = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0}
_MILLIMETRES_PER_PAPER_UNIT = {0: 25.4, 1: 1.0}  # by `plot_paper_units`
_PAPER_VIEWPORT_ID = 1
_IDENTITY_TOLERANCE = 1e-3
_NUMBER = re.compile(r"\d*[.,]?\d+")
_ROUNDING_TOLERANCE = 0.02  # between a dimension's text and its length, relative
# Model space is cropped to the box with most of its line length, enlarged on each side by a multiple of its size.
_STRAY_LENGTH_FRACTION = 0.01
_MAX_STRAY_DISTANCE = 10
_LENGTH_SAMPLE_COUNT = 1000


class _Window(NamedTuple):
    """How a figure appears on a sheet."""

    figure: Figure
    matrix: np.ndarray = _FLIP_Y  # (3, 2), from the figure to the sheet
    box: Box | None = None  # on the sheet; nothing is shown outside it
    frozen_layers: frozenset[str] = frozenset()


def convert_layouts(drawing: Drawing) -> tuple[Sheet, ...]:
    """Return a sheet for each paper layout of `drawing` in tab order, and then one for its model space.

    Layouts without lines are omitted, as are those with only viewports, which add nothing to the model space.
    """
    tables = StyleTables(drawing)
    compiler = FigureCompiler(tables)
    model = compiler.compile_figure(drawing.modelspace())
    layouts = [drawing.layout(name) for name in drawing.layout_names_in_taborder()]
    paper_layouts = [layout for layout in layouts if layout.is_any_paperspace]
    if (viewport_count := sum(len(layout.query("VIEWPORT")) for layout in paper_layouts)) > MAX_VIEWPORTS:
        raise TooLargeError(
            f"the drawing has {viewport_count:,} viewports and the limit is {MAX_VIEWPORTS:,}; export fewer layouts"
        )

    sheets = []
    segment_count = 0
    for layout in paper_layouts:
        paper = compiler.compile_figure(layout)
        if not paper.entity_count:
            continue
        if model.segment_count:
            sheet = _draw_sheet([_Window(paper), *_iter_viewport_windows(layout, model)], tables)
            unit = _MILLIMETRES_PER_PAPER_UNIT.get(layout.dxf_layout.dxf.plot_paper_units)
            sheet = replace(sheet, millimetres_per_unit=unit)
        else:  # some exporters draw the part itself in paper space
            sheet = _draw_part_sheet(paper, tables, drawing.units)
        sheets.append(replace(sheet, name=layout.name))
        segment_count += sum(len(strokes.segments) for strokes in sheet.strokes)
        check_segment_count(segment_count)
    sheets.append(replace(_draw_part_sheet(model, tables, drawing.units), name="Model"))

    if not any(sheet.strokes for sheet in sheets):
        raise InputError("the drawing has no lines; export the part's views, or export a 3D solid as STEP")
    return tuple(sheet for sheet in sheets if sheet.strokes)


def _iter_viewport_windows(layout: Layout, model: Figure) -> Iterator[_Window]:
    """Yield the view of `model` in each viewport of `layout` that is on and looks along the Z axis."""
    viewports = [entity for entity in layout if isinstance(entity, Viewport)]
    paper_viewport = _find_paper_viewport(viewports)
    for viewport in viewports:
        if viewport.is_top_view and viewport is not paper_viewport and not viewport.dxf.flags & VSF_TURN_VIEWPORT_OFF:
            corners = np.array([(corner.x, corner.y) for corner in viewport.clipping_rect()])
            yield _Window(
                model,
                matrix=project_matrix(viewport.get_transformation_matrix()) @ _FLIP_Y[:2],
                box=compute_box(transform_points(corners, _FLIP_Y)),
                frozen_layers=frozenset(name.lower() for name in viewport.frozen_layers),
            )


def _find_paper_viewport(viewports: list[Viewport]) -> Viewport | None:
    """Return the viewport that shows the layout itself.

    DWG files and inactive layouts have the ID 0 throughout. It is then the first that maps each point to itself.
    """
    candidates = [viewport for viewport in viewports if viewport.dxf.id in (0, _PAPER_VIEWPORT_ID)]

    def rank_candidate(viewport: Viewport) -> tuple[bool, bool]:
        matrix = project_matrix(viewport.get_transformation_matrix())
        return viewport.dxf.id == _PAPER_VIEWPORT_ID, np.allclose(matrix, np.eye(3, 2), atol=_IDENTITY_TOLERANCE)

    return max(candidates, key=rank_candidate, default=None)


def _draw_part_sheet(figure: Figure, tables: StyleTables, unit_code: int) -> Sheet:
    """Return the sheet of a `figure` in the drawing's unit, whose $INSUNITS code is `unit_code`."""
    sheet = _draw_sheet([_Window(figure, box=_compute_content_box(figure))], tables)
    unit = _MILLIMETRES_PER_MODEL_UNIT.get(unit_code)
    return replace(sheet, millimetres_per_unit=unit, is_full_scale=_is_full_scale(figure, tables))


def _draw_sheet(windows: list[_Window], tables: StyleTables) -> Sheet:
    builder = SheetBuilder()
    attributes = []
    segment_count = 0
    for figure, matrix, box, frozen_layers in windows:
        for pen, (figure_segments,) in figure.segments.items():
            if tables.is_visible(pen, frozen_layers):
                segments = transform_points(figure_segments, matrix)
                segments = clip_segments(segments, box) if box else segments
                segment_count += len(segments)
                check_segment_count(segment_count)
                builder.add_segments(segments, tables.resolve_style(pen))
        for pen, (text, corners) in figure.texts:
            text_box = compute_box(transform_points(corners, matrix))
            if tables.is_visible(pen, frozen_layers) and (box is None or _is_centre_inside(text_box, box)):
                builder.add_text(text, text_box)
        if figure is windows[0].figure:
            attributes += [values for pen, values in figure.attributes if tables.is_visible(pen)]
    return replace(builder.build_sheet(), attributes=tuple(attributes))


def _is_centre_inside(inner: Box, outer: Box) -> bool:
    return all(outer[axis] <= (inner[axis] + inner[axis + 2]) / 2 <= outer[axis + 2] for axis in (0, 1))


def _compute_content_box(figure: Figure) -> Box | None:
    """Return a box on the sheet that excludes stray entities far from the drawing, which would shrink it to a dot."""
    segments = np.concatenate([np.empty((0, 2, 2)), *(batches[0] for batches in figure.segments.values())])
    distances = np.nan_to_num(np.hypot(*(segments[:, 1] - segments[:, 0]).T), posinf=0).cumsum()
    if not distances.any():
        return None
    sample = segments[distances.searchsorted(np.linspace(0, distances[-1], _LENGTH_SAMPLE_COUNT)[1:-1])]
    points = transform_points(sample, _FLIP_Y).reshape(-1, 2)
    corners = np.quantile(points, (_STRAY_LENGTH_FRACTION, 1 - _STRAY_LENGTH_FRACTION), axis=0)
    margin = _MAX_STRAY_DISTANCE * np.ptp(corners, axis=0).max()
    return compute_box(corners + np.array([[-margin], [margin]]))


def _is_full_scale(figure: Figure, tables: StyleTables) -> bool:
    """Return whether most dimensions state their own length. Many exporters draw a scaled sheet in model space."""
    agreements = [
        any(math.isclose(float(number.replace(",", ".")), length, rel_tol=_ROUNDING_TOLERANCE) for number in numbers)
        for pen, length, text in figure.measurements
        if tables.is_visible(pen) and (numbers := _NUMBER.findall(text))
    ]
    return not agreements or 2 * sum(agreements) > len(agreements)
