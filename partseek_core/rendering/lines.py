"""Detection of contours and creases in a face buffer: an image of the face index at each pixel, or -1.

Working in image space needs no mesh connectivity, so triangle soups and flipped normals render like clean solids.
"""

import math

import numba
import numpy as np

from partseek_core.rendering.raster import gather_corners
from partseek_core.utils.simd import (
    LANE_COUNT,
    Vector,
    append_set_lanes,
    convert_to_floats,
    convert_to_integers,
    gather_column,
    get_lane,
    get_lane_indices,
    load_vector,
    pack_mask,
    select_lanes,
    store_vector,
)

type _Plane = tuple[Vector, Vector, Vector, Vector]  # the unit normal, and the offset

CREASE_DEGREES = 33.0  # minimum angle between two faces' normals for their shared edge to be drawn
_MIN_DEPTH_STEP = 0.25  # in pixels, beyond the step that the angle between the two faces explains
_MIN_NORMAL_Z = 1e-4  # keeps the depth of an edge-on face finite
_SEGMENT_LIST_LENGTH = 256

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
_inline = numba.njit(forceinline=True, error_model="numpy")


@_kernel
def compute_face_planes(points: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Return the (m, 4) plane of each face: its unit normal, flipped towards the viewer, and its offset.

    `points` are from `project_vertices`.
    """
    planes = np.empty((len(faces) + LANE_COUNT, 4), np.float32)
    for first_face in range(0, len(faces), LANE_COUNT):
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = gather_corners(points, faces, first_face)
        ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
        x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
        length = math.sqrt(x * x + y * y + z * z + 1e-30)
        scale = 1 / select_lanes(z < 0, 0 - length, length)
        x, y, z = x * scale, y * scale, max(z * scale, _MIN_NORMAL_Z)
        offset = x * ax + y * ay + z * az
        for lane in range(LANE_COUNT):
            face = np.uint64(first_face + lane)
            planes[face, 0], planes[face, 1] = get_lane(x, lane), get_lane(y, lane)
            planes[face, 2], planes[face, 3] = get_lane(z, lane), get_lane(offset, lane)
    return planes[: len(faces)]


@_kernel
def trace_lines(face_buffer: np.ndarray, planes: np.ndarray, crease_degrees: float) -> np.ndarray:
    """Return a mask of the pixels that a contour or crease separates from their right or lower neighbour.

    `face_buffer` and the mask are (size, size), where size is at least 4. `planes` is from `compute_face_planes`.
    """
    size = len(face_buffer)
    crease_cosine = np.float32(np.cos(np.radians(crease_degrees)))
    faces = face_buffer.ravel().reshape(-1, 1)

    # List every change of face, then test only those pixels.
    pixels = np.empty(size * size + LANE_COUNT, np.int32)
    count = np.intp(0)
    for vector_start in range(0, size * (size - 1), LANE_COUNT):
        start = min(vector_start, size * (size - 1) - LANE_COUNT)
        face = load_vector(faces, start)
        is_change = (face != load_vector(faces, start + 1)) | (face != load_vector(faces, start + size))
        count = append_set_lanes(pixels, count, is_change, start)
    store_vector(pixels, count, 0)

    lines = np.zeros(size * size, np.bool_)
    for start in range(0, count, LANE_COUNT):
        pixel = load_vector(pixels, start)
        y = convert_to_floats(convert_to_integers((convert_to_floats(pixel) + 0.5) / size))
        x = convert_to_floats(pixel) - y * size
        face, right, lower = (
            gather_column(faces, pixel, 0),
            gather_column(faces, pixel, 1),
            gather_column(faces, pixel, size),
        )
        plane = _gather_plane(planes, face)
        has_right_edge = _has_edge_between(plane, _gather_plane(planes, right), x, y, 1, 0, crease_cosine)
        has_lower_edge = _has_edge_between(plane, _gather_plane(planes, lower), x, y, 0, 1, crease_cosine)
        has_right_edge = (face != right) & (has_right_edge | (min(face, right) < 0))
        has_lower_edge = (face != lower) & (has_lower_edge | (min(face, lower) < 0))
        bits = pack_mask((has_right_edge | has_lower_edge) & (x < size - 1))
        for lane in range(LANE_COUNT):
            lines[np.uint32(pixels[np.uint64(start + lane)])] = bits >> lane & 1
    return lines.reshape(size, size)


@_inline
def _gather_plane(planes: np.ndarray, faces: Vector) -> _Plane:
    rows = max(faces, 0)  # the background's plane is not used
    return (
        gather_column(planes, rows, 0),
        gather_column(planes, rows, 1),
        gather_column(planes, rows, 2),
        gather_column(planes, rows, 3),
    )


@_inline
def _has_edge_between(
    plane: _Plane, neighbour: _Plane, x: Vector, y: Vector, dx: int, dy: int, crease_cosine: float
) -> Vector:
    """Return whether a line separates `plane` at pixel (x, y) from the plane `neighbour` at (x + dx, y + dy)."""
    (px, py, pz, p_offset), (qx, qy, qz, q_offset) = plane, neighbour
    cosine = px * qx + py * qy + pz * qz
    dz = (q_offset - qx * (x + dx) - qy * (y + dy)) / qz - (p_offset - px * x - py * y) / pz
    # The distance from each surface point to the other face's plane. If the faces are connected, the smaller distance
    # is at most half the distance between the points, times the sine of the angle between the faces.
    plane_distance = min(abs(px * dx + py * dy + pz * dz), abs(qx * dx + qy * dy + qz * dz))
    excess = 2 * (plane_distance - _MIN_DEPTH_STEP)
    is_depth_step = (excess > 0) & (excess * excess > (1 + dz * dz) * (1 - cosine * cosine))
    return (cosine < crease_cosine) | is_depth_step


@numba.njit(cache=True, nogil=True)
def find_set_pixels(image: np.ndarray) -> np.ndarray:
    """Return the flat uint32 indices of the ones in `image`, a uint8 array of 0 and 1 whose size is a multiple of 8.

    This skips eight blank pixels at a time, so on a sparse image it is several times faster than `np.flatnonzero`.
    """
    pixels = image.ravel()
    indices = np.empty(len(pixels) + 1, np.uint32)
    count = 0
    for word_index, word in enumerate(pixels.view(np.uint64)):
        if word:
            for pixel in range(8 * word_index, 8 * word_index + 8):
                # Branchless append: the index of a blank pixel is overwritten by the next one.
                indices[np.uint64(count)] = pixel
                count += pixels[np.uint64(pixel)]
    return indices[:count]


@_kernel
def trace_thin_faces(points: np.ndarray, faces: np.ndarray, face_buffer: np.ndarray) -> np.ndarray:
    """Return a (size, size) mask of wires and edge-on sheets, which fall between the pixel centres.

    `points` are from `project_vertices`. Only background pixels of `face_buffer` are set.
    """
    size = len(face_buffer)
    flat_lines = np.zeros(size * size, np.bool_)
    segments = np.empty((5, _SEGMENT_LIST_LENGTH), np.float32)  # x, y, their steps, and the number of steps
    thin_segments = np.empty(_SEGMENT_LIST_LENGTH + LANE_COUNT, np.int32)
    lanes = convert_to_floats(get_lane_indices())
    for first_face in range(0, len(faces), _SEGMENT_LIST_LENGTH):
        # List a segment for each face that is at least one pixel long and at most one pixel wide.
        count = np.intp(0)
        for start in range(0, min(_SEGMENT_LIST_LENGTH, len(faces) - first_face), LANE_COUNT):
            (ax, ay, _), (bx, by, _), (cx, cy, _) = gather_corners(points, faces, first_face + start)
            ux, uy, vx, vy = bx - ax, by - ay, cx - ax, cy - ay
            is_v_longer = abs(vx) + abs(vy) > abs(ux) + abs(uy)
            dx, dy = select_lanes(is_v_longer, vx, ux), select_lanes(is_v_longer, vy, uy)
            length = max(abs(dx), abs(dy))
            step_count = convert_to_floats(convert_to_integers(length) + 1)
            for row, values in enumerate((ax, ay, dx / step_count, dy / step_count, step_count)):
                store_vector(segments, row * _SEGMENT_LIST_LENGTH + start, values)
            count = append_set_lanes(thin_segments, count, length >= max(abs(ux * vy - uy * vx), 1), start)

        for index in range(count):
            segment = np.uint32(thin_segments[index])
            for first_step in range(0, int(segments[4, segment]) + 1, LANE_COUNT):
                steps = min(lanes + first_step, segments[4, segment])
                x = convert_to_integers(segments[0, segment] + steps * segments[2, segment])
                y = convert_to_integers(segments[1, segment] + steps * segments[3, segment])
                pixels = y * size + x
                for lane in range(LANE_COUNT):
                    flat_lines[np.uint32(get_lane(pixels, lane))] = True

    lines = flat_lines.reshape(size, size)
    # Keep a pixel only if its 2 x 2 block is all background (-1): only then is the bitwise AND negative.
    for y in range(size - 1):
        line_row = lines[y]
        row, next_row = face_buffer[y], face_buffer[y + 1]
        for x in range(size - 1):
            line_row[x] &= (row[x] & row[x + 1] & next_row[x] & next_row[x + 1]) < 0
    return lines
