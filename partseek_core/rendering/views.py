"""Rendering of a mesh's line drawings and silhouettes, each scaled to fill its image."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.mesh import Mesh
from partseek_core.rendering.cameras import FRONT_FRAMES, VIEW_MARGIN, VIEW_SIZE
from partseek_core.rendering.lines import CREASE_DEGREES, compute_face_planes, trace_lines, trace_thin_faces
from partseek_core.rendering.raster import rasterise_faces

# A function with the contract of `rasterise_faces`.
type Rasteriser = Callable[[np.ndarray, np.ndarray, int], np.ndarray]

_MIN_EXTENT = 1e-3  # limits the magnification of a mesh that projects to a point


class Views(NamedTuple):
    """Rendered views, as two boolean arrays of shape (views, size, size)."""

    lines: np.ndarray
    silhouettes: np.ndarray


def render_views(
    mesh: Mesh,
    frames: np.ndarray = FRONT_FRAMES,
    *,
    size: int = VIEW_SIZE,
    backend: Rasteriser = rasterise_faces,
    crease_degrees: float = CREASE_DEGREES,
) -> Views:
    """Render `mesh` from each of the k cameras in `frames`, then from each opposite camera: 2 * k views in all.

    Args:
        mesh: The mesh to render.
        frames: (k, 3, 3) cameras from `compute_camera_frame`.
        size: Side of each view in pixels, a multiple of 4.
        backend: The rasteriser.
        crease_degrees: Minimum angle between two faces' normals for their shared edge to be drawn.
    """
    lines = np.empty((2, len(frames), size, size), bool)
    silhouettes = np.empty_like(lines)
    for view, frame in enumerate(frames):
        points = project_vertices(mesh.vertices, frame, size)
        _draw_opposite_views(
            points, mesh.faces, backend(points, mesh.faces, size), crease_degrees, view, lines, silhouettes
        )
    return Views(lines.reshape(-1, size, size), silhouettes.reshape(-1, size, size))


@numba.njit(cache=True, nogil=True)
def _draw_opposite_views(
    points: np.ndarray,
    faces: np.ndarray,
    face_buffers: np.ndarray,
    crease_degrees: float,
    view: int,
    lines: np.ndarray,
    silhouettes: np.ndarray,
) -> None:
    """Write the index `view` of `lines` and `silhouettes`, which are both (2, views, size, size)."""
    size = face_buffers.shape[1]
    planes = compute_face_planes(points, faces)
    thin_lines = trace_thin_faces(points, faces, face_buffers[0])
    for side in range(2):
        traced_lines = trace_lines(face_buffers[side], planes, crease_degrees)
        for y in range(size):
            row = size - 1 - y if side else y  # the opposite camera sees the farthest faces, flipped vertically
            line_row, silhouette_row = lines[side, view, row], silhouettes[side, view, row]
            for x in range(size):
                line_row[x] = traced_lines[y, x] | thin_lines[y, x]
            for x in range(size):
                silhouette_row[x] = face_buffers[0, y, x] >= 0


@numba.njit(cache=True, nogil=True, fastmath=True)
def project_vertices(vertices: np.ndarray, frame: np.ndarray, size: int) -> np.ndarray:
    """Project `vertices` (n, 3) through the camera `frame` (3, 3) into an image `size` pixels square.

    Returns (n, 3) float32 pixel coordinates, with y down and z towards the viewer. The projection is centred, and its
    longer side spans the image except for `VIEW_MARGIN`.
    """
    points = np.empty((len(vertices), 3), np.float32)
    left = top = np.float32(1e30)
    right = bottom = np.float32(-1e30)
    rotation = frame.astype(np.float32)
    for i in range(len(vertices)):
        vx, vy, vz = vertices[i, 0], vertices[i, 1], vertices[i, 2]
        x = rotation[0, 0] * vx + rotation[0, 1] * vy + rotation[0, 2] * vz
        y = -(rotation[1, 0] * vx + rotation[1, 1] * vy + rotation[1, 2] * vz)
        z = rotation[2, 0] * vx + rotation[2, 1] * vy + rotation[2, 2] * vz
        points[i, 0], points[i, 1], points[i, 2] = x, y, z
        left, right = min(left, x), max(right, x)
        top, bottom = min(top, y), max(bottom, y)

    extent = max(float(right - left), float(bottom - top), _MIN_EXTENT)
    scale = np.float32(size * (1 - 2 * VIEW_MARGIN) / extent)
    centre_x, centre_y = np.float32((left + right) / 2), np.float32((top + bottom) / 2)
    image_centre = np.float32(size - 1) / 2
    for i in range(len(points)):
        points[i, 0] = (points[i, 0] - centre_x) * scale + image_centre
        points[i, 1] = (points[i, 1] - centre_y) * scale + image_centre
        points[i, 2] *= scale
    return points
