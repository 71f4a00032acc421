"""Helpers for building DXF files and sheets, and for inspecting sheets."""

from io import StringIO

import numpy as np

from partseek_core.drawings.sheet import LineStyle, SheetBuilder

OUTLINE = [(0, 0), (100, 0), (100, 30), (40, 30), (40, 60), (0, 60)]
A4_LANDSCAPE = (0, 0, 297, 210)


def encode_dxf(drawing):
    """Return the ezdxf document `drawing` as an ASCII DXF file."""
    buffer = StringIO()
    drawing.write(buffer)
    return drawing.encode(buffer.getvalue())


def collect_segments(sheet, **style_fields):
    """Return the (n, 2, 2) segments of `sheet` whose style has all of `style_fields`."""
    selected = [segments for style, segments in sheet.strokes if style_fields.items() <= style._asdict().items()]
    return np.concatenate([np.empty((0, 2, 2)), *selected])


def measure_extents(sheet, **style_fields):
    """Return the width and height of the lines of `sheet` whose style has all of `style_fields`."""
    return np.ptp(collect_segments(sheet, **style_fields), axis=(0, 1)).tolist()


def list_texts(sheet):
    return [item.text for item in sheet.texts]


class PageBuilder(SheetBuilder):
    """Builds an A4 landscape sheet in millimetres."""

    def add_rectangle(self, left, top, right, bottom):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self.add_polyline(np.array(corners, float), LineStyle(0.25))

    def add_circle(self, x, y, radius):
        angles = np.linspace(0, 2 * np.pi, 49)
        self.add_polyline(np.column_stack([np.cos(angles), np.sin(angles)]) * radius + (x, y), LineStyle(0.5))

    def add_line_of_text(self, text, left, top, height=2.5):
        self.add_text(text, (left, top, left + 0.6 * height * len(text), top + height))

    def add_labelled_cells(self, values_by_label):
        """Add a column of cells in the bottom right corner, each with a label above its value."""
        for row, (label, value) in enumerate(values_by_label.items()):
            bottom = 200 - 10 * row
            self.add_rectangle(217, bottom - 10, 287, bottom)
            self.add_line_of_text(label, 218, bottom - 9.5, height=2)
            self.add_line_of_text(value, 230, bottom - 5.5, height=3.5)

    def add_table(self, rows, left, top):
        """Add a table with one text in each cell."""
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                x, y = left + 35 * column, top + 6 * row
                self.add_rectangle(x, y, x + 35, y + 6)
                self.add_line_of_text(text, x + 1, y + 2)

    def build_page(self):
        return self.build_sheet(A4_LANDSCAPE, millimetres_per_unit=1.0)
