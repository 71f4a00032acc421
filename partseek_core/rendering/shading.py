"""Shaded views: a grey part with dark creases, on white."""

import cv2
import numpy as np

from partseek_core.geometry.mesh import Mesh
from partseek_core.rendering.lines import CREASE_DEGREES, compute_face_planes, trace_lines, trace_thin_faces
from partseek_core.rendering.raster import rasterise_faces
from partseek_core.rendering.views import project_vertices

_SUPERSAMPLING = 2
_LIGHT_DIRECTION = np.array([-0.3, -0.75, 0.59], np.float32)  # in image coordinates, where y points down
_AMBIENT_GREY = 150
_DIFFUSE_GREY = 85
_LINE_GREY = 40
_BACKGROUND_GREY = 255


def render_shaded_view(mesh: Mesh, frame: np.ndarray, size: int) -> np.ndarray:
    """Return a (size, size) uint8 image of `mesh` from the camera `frame` (3, 3). `size` must be even."""
    points = project_vertices(mesh.vertices, frame, _SUPERSAMPLING * size)
    face_buffer = rasterise_faces(points, mesh.faces, _SUPERSAMPLING * size)[0]
    planes = compute_face_planes(points, mesh.faces)

    face_greys = _AMBIENT_GREY + _DIFFUSE_GREY * planes[:, :3] @ _LIGHT_DIRECTION
    palette = np.append(face_greys, _BACKGROUND_GREY).astype(np.uint8)  # face index -1 selects the background
    image = palette[face_buffer]
    lines = trace_lines(face_buffer, planes, CREASE_DEGREES) | trace_thin_faces(points, mesh.faces, face_buffer)
    image[lines] = _LINE_GREY
    return cv2.resize(image, (size, size), interpolation=cv2.INTER_AREA)
