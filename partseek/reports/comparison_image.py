"""A picture of two compared parts, with their changed faces in colour."""

from pathlib import Path, PurePath

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.matching.lengths import ARROW, DIAMETER_SIGN, TIMES
from partseek_core.rendering.cameras import compute_camera_frame
from partseek_core.rendering.lines import CREASE_DEGREES, compute_face_planes, trace_lines
from partseek_core.rendering.raster import rasterise_faces
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_query.schemas import Comparison, DeviationMesh

_VIEW_SIZE = 480  # pixels
_SUPERSAMPLING = 2
_MARGIN = 24
_LINE_HEIGHT = 22
_FONT_SIZE = 16
_MAX_NAME_LENGTH = 50
_VIEW_ANGLES = ((-55, 35), (125, -35))  # the azimuth and elevation of two opposite corners, in degrees
_LIGHT_DIRECTION = np.array([-0.3, -0.75, 0.59])  # in image coordinates, where y points down
_AMBIENT_LIGHT = 0.8
_DIFFUSE_LIGHT = 0.2
_UNCHANGED_COLOUR = (225, 225, 225)
_LOW_COLOUR = np.array([255, 200, 0])
_HIGH_COLOUR = np.array([220, 20, 20])
_LINE_COLOUR = (70, 70, 70)
_HIDDEN_OPACITY = 0.25  # of a changed face that is behind another face
_LEGEND_WIDTH = 240
# The default font has none of these signs.
_ASCII_SIGNS = str.maketrans({ARROW: "->", TIMES: "x", DIAMETER_SIGN: "D"})


def save_comparison_image(comparison: Comparison, output_path: Path) -> None:
    """Draw each part from two opposite corners, above the differences. `comparison` must include the meshes."""
    parts = (comparison.first, comparison.second)
    meshes = [part.mesh for part in parts if part.mesh]
    lines = [f"{comparison.relation}, largest deviation {comparison.max_deviation_mm:g} mm", *comparison.differences]
    views_top = _MARGIN + _LINE_HEIGHT
    text_top = views_top + len(_VIEW_ANGLES) * _VIEW_SIZE + _MARGIN
    width = 2 * _VIEW_SIZE + 3 * _MARGIN
    image = Image.new("RGB", (width, text_top + _LINE_HEIGHT * max(len(lines), 2) + _MARGIN), "white")
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(_FONT_SIZE)

    lefts = (_MARGIN, _VIEW_SIZE + 2 * _MARGIN)
    for left, part in zip(lefts, parts, strict=True):
        name = " ".join(PurePath(part.name).name[:_MAX_NAME_LENGTH].split())
        draw.text((left + _VIEW_SIZE / 2, _MARGIN), name, "black", font, "mm")
    for row, views in enumerate(_render_views(meshes, comparison.max_deviation_mm)):
        for left, view in zip(lefts, views, strict=True):
            image.paste(Image.fromarray(view), (left, views_top + row * _VIEW_SIZE))
    for row, line in enumerate(lines):
        draw.text((_MARGIN, text_top + row * _LINE_HEIGHT), line.translate(_ASCII_SIGNS), "black", font)

    if comparison.relation == "different":
        left = width - _MARGIN - _LEGEND_WIDTH
        ramp = _interpolate_colours(np.linspace(0, 1, _LEGEND_WIDTH)).astype(np.uint8)
        image.paste(Image.fromarray(np.tile(ramp, (_FONT_SIZE, 1, 1))), (left, text_top))
        draw.text((left, text_top + _LINE_HEIGHT), "0", "black", font)
        maximum = f"{comparison.max_deviation_mm:g} mm"
        draw.text((left + _LEGEND_WIDTH, text_top + _LINE_HEIGHT), maximum, "black", font, "ra")
    try:
        with wrap_io_errors(f"cannot write {output_path}", InputError):
            image.save(output_path)
    except ValueError as error:
        raise InputError(f"cannot write {output_path}: {error}; end its name in .png") from error


def _render_views(meshes: list[DeviationMesh], max_deviation: float) -> list[list[np.ndarray]]:
    """Return an RGB image of each mesh for each view. The images of one view have the same camera and scale."""
    vertex_arrays = [np.array(mesh.vertices) for mesh in meshes]
    triangle_arrays = [np.array(mesh.triangles, np.int32) for mesh in meshes]
    posed = compute_canonical_pose(Mesh(vertex_arrays[-1], triangle_arrays[-1]))
    size = _SUPERSAMPLING * _VIEW_SIZE
    rows = []
    for azimuth, elevation in _VIEW_ANGLES:
        frame = compute_camera_frame(azimuth, elevation, int(posed.size.argmin())) @ posed.axes
        projections = [vertices @ frame.T * [1, -1, 1] for vertices in vertex_arrays]
        all_points = np.concatenate(projections)
        centre = (all_points.min(axis=0) + all_points.max(axis=0)) / 2
        scale = (size - _SUPERSAMPLING * _MARGIN) / np.ptp(all_points[:, :2], axis=0).max()
        rows.append(
            [
                _render_mesh(((points - centre) * scale + size / 2).astype(np.float32), triangles, mesh, max_deviation)
                for points, triangles, mesh in zip(projections, triangle_arrays, meshes, strict=True)
            ]
        )
    return rows


def _render_mesh(points: np.ndarray, triangles: np.ndarray, mesh: DeviationMesh, max_deviation: float) -> np.ndarray:
    size = _SUPERSAMPLING * _VIEW_SIZE
    deviations = np.array(mesh.triangle_deviations_mm)
    changed = np.flatnonzero(deviations)
    colours = np.tile(np.array(_UNCHANGED_COLOUR, float), (len(triangles), 1))
    colours[changed] = _interpolate_colours(deviations[changed] / max_deviation)

    face_buffer = rasterise_faces(points, triangles, size)[0]
    planes = compute_face_planes(points, triangles)
    brightness = _AMBIENT_LIGHT + _DIFFUSE_LIGHT * np.nan_to_num(planes[:, :3] @ _LIGHT_DIRECTION).clip(-1, 1)
    image = np.vstack([colours * brightness[:, None], [255, 255, 255]])[face_buffer]  # index -1 is the background
    is_line = trace_lines(face_buffer, planes, CREASE_DEGREES)
    image[is_line] = _LINE_COLOUR

    # Changed faces show through the others, and a thin one is not hidden by its own outline.
    changed_buffer = rasterise_faces(points, triangles[changed], size)[0]
    is_covered = changed_buffer >= 0
    covering = changed[changed_buffer[is_covered]]
    opacity = np.where(is_line[is_covered] & (face_buffer[is_covered] == covering), 1, _HIDDEN_OPACITY)
    image[is_covered] += opacity[:, None] * (colours[covering] - image[is_covered])
    return cv2.resize(image.astype(np.uint8), (_VIEW_SIZE, _VIEW_SIZE), interpolation=cv2.INTER_AREA)


def _interpolate_colours(fractions: np.ndarray) -> np.ndarray:
    return _LOW_COLOUR + fractions[:, None] * (_HIGH_COLOUR - _LOW_COLOUR)
