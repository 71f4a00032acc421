"""Conversion of a PDF's path objects to straight segments."""

import ctypes

import numpy as np
import pypdfium2
from pypdfium2 import raw

_SEGMENTS_PER_CURVE = 6
_PARAMETERS = np.linspace(0, 1, _SEGMENTS_PER_CURVE + 1)[:, None]
_BERNSTEIN_BASIS = np.array([1, 3, 3, 1]) * _PARAMETERS ** np.arange(4) * (1 - _PARAMETERS) ** np.arange(4)[::-1]


def read_path_vertices(path: pypdfium2.PdfObject, matrix: pypdfium2.PdfMatrix) -> list[tuple[float, float, int]]:
    """Return the x and y, transformed by `matrix`, and the PDFium segment type of each vertex of `path`."""
    a, b, c, d, e, f = matrix.get()
    handle = path.raw
    x, y = ctypes.c_float(), ctypes.c_float()
    vertices = []
    # PDFium ends a closed subpath with a line to its start, so the flag that closes it is not needed.
    for index in range(raw.FPDFPath_CountSegments(handle)):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        segment_type = raw.FPDFPathSegment_GetType(segment) if index else raw.FPDF_SEGMENT_MOVETO
        vertices.append((a * x.value + c * y.value + e, b * x.value + d * y.value + f, segment_type))
    return vertices


def flatten_path_vertices(vertices: np.ndarray) -> np.ndarray:
    """Return the (m, 2, 2) segments, in the order of drawing, of the (n, 3) `vertices` of `read_path_vertices`."""
    points = vertices[:, :2]
    line_ends = np.flatnonzero(vertices[:, 2] == raw.FPDF_SEGMENT_LINETO)
    curve_ends = np.flatnonzero(vertices[:, 2] == raw.FPDF_SEGMENT_BEZIERTO)[2::3]  # a cubic curve has three vertices
    curves = _BERNSTEIN_BASIS @ points[curve_ends[:, None] + np.arange(-3, 1)]
    curve_segments = np.stack([curves[:, :-1], curves[:, 1:]], axis=2).reshape(-1, 2, 2)
    segments = np.concatenate([points[line_ends[:, None] + np.arange(-1, 1)], curve_segments])
    return segments[np.argsort(np.concatenate([line_ends, curve_ends.repeat(_SEGMENTS_PER_CURVE)]), kind="stable")]
