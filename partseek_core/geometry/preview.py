"""Previews: decimated, compressed copies of posed meshes, for drawing and comparing parts without the vault.

A packed preview is `_HEADER` followed by one zstd frame. The frame holds a sequence of 16-bit integers: the quantised
x, y and z coordinates and decimation errors of the vertices, one column after another, then the faces' vertex indices.
The sequence is delta-encoded, and all its low bytes precede all its high bytes.
"""

import struct
from typing import NamedTuple

import numba
import numpy as np
import pyarrow as pa

from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.vector3 import (
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
    subtract_vectors,
)
from partseek_core.geometry.welding import (
    MAX_RESOLUTION,
    assign_grid_cells,
    compute_bounding_cube,
    factorise_keys,
    weld_vertices,
)

MAX_PREVIEW_FACES = 6000  # maximum face count
_MAX_DECIMATION_RESOLUTION = 1024  # grid cells along the longest side
_RESOLUTION_FACTOR_RANGE = (0.25, 0.8)  # limits on the change of resolution between two decimation attempts
_MIN_INTERMEDIATE_FACES = 16 * MAX_PREVIEW_FACES
_ERROR_STEPS_PER_CELL = 16  # quantisation of the decimation errors
_HEADER = struct.Struct("<II5f")  # vertex count, face count, minimum corner (3), quantisation step, cell size


class Preview(NamedTuple):
    """A decoded preview. Lengths are in RMS radii.

    Attributes:
        mesh: The decimated mesh.
        quantisation_step: Spacing of the grid to which coordinates were rounded.
        cell_size: Side of the grid cells within which vertices were merged.
        decimation_errors: (n,) maximum distance of each vertex from the planes of the faces that it was merged from.
    """

    mesh: Mesh
    quantisation_step: float
    cell_size: float
    decimation_errors: np.ndarray


def pack_preview(mesh: Mesh) -> bytes:
    """Decimate the posed `mesh` to at most `MAX_PREVIEW_FACES` faces, and encode it."""
    origin, longest_side = compute_bounding_cube(mesh)
    decimated, resolution, errors = _decimate_mesh(mesh)

    # With vertices in order of first use, consecutive indices and coordinates differ little, and compress well.
    vertex_indices, first_uses = factorise_keys(decimated.faces.ravel().astype(np.int64))
    used_vertices = decimated.faces.ravel()[first_uses]
    coordinates = (decimated.vertices[used_vertices] - origin) * MAX_RESOLUTION / longest_side
    error_steps = errors[used_vertices] * resolution * _ERROR_STEPS_PER_CELL / longest_side
    vertex_columns = np.rint(np.column_stack([coordinates, error_steps]).T).astype(np.int32)

    values = np.concatenate([vertex_columns.ravel(), vertex_indices])
    deltas = np.diff(values, prepend=0).astype("<u2")
    byte_planes = deltas.view(np.uint8).reshape(-1, 2).T.tobytes()
    header = _HEADER.pack(
        len(used_vertices), len(decimated.faces), *origin, longest_side / MAX_RESOLUTION, longest_side / resolution
    )
    return header + pa.compress(byte_planes, "zstd", asbytes=True)


def read_preview(data: bytes) -> Preview:
    """Decode `data`, the output of `pack_preview`."""
    vertex_count, face_count, *origin, quantisation_step, cell_size = _HEADER.unpack_from(data)
    value_count = 4 * vertex_count + 3 * face_count
    byte_planes = np.frombuffer(pa.decompress(data[_HEADER.size :], 2 * value_count, "zstd"), np.uint8)
    deltas = byte_planes.reshape(2, -1).T.copy().view("<u2")
    values = np.cumsum(deltas, dtype=np.uint16).astype(np.int32)

    coordinates, error_steps, vertex_indices = np.split(values, [3 * vertex_count, 4 * vertex_count])
    vertices = np.ascontiguousarray(coordinates.reshape(3, -1).T * quantisation_step + origin, np.float32)
    errors = error_steps * (cell_size / _ERROR_STEPS_PER_CELL)
    return Preview(Mesh(vertices, vertex_indices.reshape(-1, 3)), quantisation_step, cell_size, errors)


def unpack_preview(data: bytes) -> Mesh:
    """Decode the mesh in `data`, the output of `pack_preview`."""
    return read_preview(data).mesh


def _decimate_mesh(mesh: Mesh) -> tuple[Mesh, int, np.ndarray]:
    """Weld `mesh` on successively coarser grids until it has at most `MAX_PREVIEW_FACES` faces.

    Large planar faces are preserved. Returns the mesh, the last grid's resolution, and each vertex's decimation error.
    """
    resolution = MAX_RESOLUTION
    source = decimated = weld_vertices(mesh)
    while len(decimated.faces) > MAX_PREVIEW_FACES:
        if len(decimated.faces) > _MIN_INTERMEDIATE_FACES:
            source = decimated  # still far finer than the result, and faster to weld than the original
        factor = np.clip((MAX_PREVIEW_FACES / len(decimated.faces)) ** 0.5, *_RESOLUTION_FACTOR_RANGE)
        resolution = min(_MAX_DECIMATION_RESOLUTION, int(resolution * factor))
        decimated = _remove_duplicate_faces(weld_vertices(source, resolution))

    if resolution == MAX_RESOLUTION:
        return decimated, resolution, np.zeros(len(decimated.vertices))
    cell_indices, _ = assign_grid_cells(source, resolution)
    errors = _measure_decimation_errors(source.vertices, source.faces, decimated.vertices, cell_indices)
    return decimated, resolution, errors


def _remove_duplicate_faces(mesh: Mesh) -> Mesh:
    """Keep the first of the faces that welding has given the same three vertices, in any order."""
    a, b, c = mesh.faces.T.astype(np.int64)
    lowest = np.minimum(np.minimum(a, b), c)
    highest = np.maximum(np.maximum(a, b), c)
    middle = a + b + c - lowest - highest
    vertex_count = len(mesh.vertices)
    _, first_faces = factorise_keys((lowest * vertex_count + middle) * vertex_count + highest)
    return mesh._replace(faces=mesh.faces.take(first_faces, axis=0))


@numba.njit(cache=True, nogil=True, fastmath=True)
def _measure_decimation_errors(
    vertices: np.ndarray, faces: np.ndarray, merged_vertices: np.ndarray, cell_indices: np.ndarray
) -> np.ndarray:
    errors = np.zeros(len(merged_vertices))
    for face in range(len(faces)):
        a, b, c = get_triangle(vertices, faces, face)
        normal = compute_normal(a, b, c)
        for corner in range(3):
            merged = cell_indices[faces[face, corner]]
            offset = subtract_vectors(get_vector(merged_vertices, merged), a)
            distance = abs(compute_dot(offset, normal)) / (compute_length(normal) + 1e-30)
            errors[merged] = max(errors[merged], distance)
    return errors
