"""The thumbnail of an indexed part, the pages of a drawing, and the images and meshes that derive from a preview mesh.

Each function takes the part's path or ID as `name`.
"""

import cv2
import numpy as np

from partseek_core.drawings.page_images import unpack_pages
from partseek_core.geometry.preview import unpack_preview
from partseek_core.imaging.framing import undo_orientation
from partseek_core.rendering.cameras import VIEW_FRAMES
from partseek_core.rendering.views import render_views
from partseek_core.utils.errors import InputError, NotFoundError
from partseek_query.search.view import SnapshotView

_IMAGE_SIZE = 512  # pixels
_LINE_KERNEL = np.ones((2, 2))
_MIN_CONTOUR_POINTS = 7
_POLYLINE_TOLERANCE = 0.9  # pixels


def read_thumbnail(view: SnapshotView, name: str) -> bytes:
    """Return the part's thumbnail as a WebP image."""
    return view.shards.read_asset(view.catalogue.find_occurrence(name, requires_geometry=False).address, "thumbnail")


def read_page_png(view: SnapshotView, name: str, page_number: int) -> bytes:
    """Return the page `page_number` of a drawing as a greyscale PNG image. The first page is 1."""
    occurrence = view.catalogue.find_occurrence(name, requires_geometry=False)
    if not occurrence.is_drawing:
        raise InputError(f"{name} is a model and has no pages; give one of its drawings")
    pages = unpack_pages(view.shards.read_asset(occurrence.address, "sheet_pages"))
    if not 1 <= page_number <= len(pages):
        raise NotFoundError(f"{name} has no page {page_number}; give a number from 1 to {len(pages)}")
    return pages[page_number - 1]


def render_view_png(view: SnapshotView, name: str, view_index: int, orientation: int) -> bytes:
    """Return one view of the part as a PNG line drawing, aligned with a sketch that matched in `orientation`."""
    lines = cv2.dilate(_render_lines(view, name, view_index, orientation), _LINE_KERNEL)
    return bytes(cv2.imencode(".png", 255 - 255 * lines)[1])


def trace_view_strokes(view: SnapshotView, name: str, view_index: int, orientation: int) -> list[list[list[float]]]:
    """Return the drawing of `render_view_png` as closed polylines in the unit square, with y downwards."""
    lines = _render_lines(view, name, view_index, orientation)
    contours, _ = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    polygons = [
        cv2.approxPolyDP(contour, _POLYLINE_TOLERANCE, closed=True)[:, 0]
        for contour in contours
        if len(contour) >= _MIN_CONTOUR_POINTS
    ]
    return [(np.vstack([polygon, polygon[0]]) / _IMAGE_SIZE).round(4).tolist() for polygon in polygons]


def export_preview_stl(view: SnapshotView, name: str) -> bytes:
    """Return the preview mesh as binary STL: centred and of unit radius, but with the rotation of the file."""
    from trimesh import Trimesh
    from trimesh.exchange.stl import export_stl

    address = view.catalogue.find_occurrence(name).address
    (row,) = view.shards.read_values([address], ["preview", "axes"])
    mesh, axes = unpack_preview(row["preview"]), row["axes"].astype(np.float32)
    return export_stl(Trimesh(mesh.vertices @ axes, mesh.faces, process=False))


def _render_lines(view: SnapshotView, name: str, view_index: int, orientation: int) -> np.ndarray:
    """Return a uint8 image that is 1 on the lines and 0 elsewhere."""
    mesh = unpack_preview(view.shards.read_asset(view.catalogue.find_occurrence(name).address, "preview"))
    lines = render_views(mesh, VIEW_FRAMES[view_index][None], size=_IMAGE_SIZE).lines[0]
    return undo_orientation(lines, orientation).view(np.uint8)
