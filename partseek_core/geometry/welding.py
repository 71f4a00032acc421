"""Vertex welding by grid clustering, in linear time."""

import numba
import numpy as np

from partseek_core.geometry.mesh import Mesh

MAX_RESOLUTION = 2**16 - 1  # grid cells along the longest side; a cell coordinate takes 16 bits
_CELL_BITS = 16
_FINE_CELL_BITS = 21  # three cell coordinates fill an int64
_CELL_OFFSET = 0.382  # not 0.5, which would put the centre of a symmetric part on a cell boundary
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing: 2**64 divided by the golden ratio


def weld_vertices(mesh: Mesh, resolution: int = MAX_RESOLUTION) -> Mesh:
    """Merge the vertices in each grid cell into their mean, and drop the faces that become degenerate.

    `resolution` is the number of cells along the longest side of the bounding box.
    """
    cell_indices, cell_count = assign_grid_cells(mesh, resolution)
    return Mesh(*_merge_vertices(mesh.vertices, mesh.faces, cell_indices, cell_count))


def assign_grid_cells(mesh: Mesh, resolution: int) -> tuple[np.ndarray, int]:
    """Return each vertex's index in `weld_vertices(mesh, resolution)`, and the number of occupied cells."""
    origin, longest_side = compute_bounding_cube(mesh)
    keys = _compute_cell_keys(mesh.vertices, origin, resolution / longest_side, _CELL_BITS)
    cell_indices, first_vertices = factorise_keys(keys)
    return cell_indices, len(first_vertices)


def find_coincident_vertices(mesh: Mesh) -> tuple[np.ndarray, np.ndarray]:
    """Group the vertices that differ only by rounding: by up to about 5e-7 of the bounding box's longest side.

    Returns the group of each vertex, and the index of each group's first vertex.
    """
    origin, longest_side = compute_bounding_cube(mesh)
    cells_per_unit = (2**_FINE_CELL_BITS - 2) / longest_side
    labels, first_vertices = factorise_keys(_compute_cell_keys(mesh.vertices, origin, cells_per_unit, _FINE_CELL_BITS))
    # A second grid, offset by half a cell, joins the groups that a boundary of the first separates.
    keys = _compute_cell_keys(
        mesh.vertices[first_vertices], origin - 0.5 / cells_per_unit, cells_per_unit, _FINE_CELL_BITS
    )
    merged_labels, first_labels = factorise_keys(keys)
    return merged_labels[labels], first_vertices[first_labels]


def compute_bounding_cube(mesh: Mesh) -> tuple[np.ndarray, float]:
    """Return the minimum corner (3,) of the mesh's bounding box, and the length of the box's longest side."""
    minimum, maximum = _compute_bounds(mesh.vertices)
    return minimum, float((maximum - minimum).max())


@numba.njit(cache=True, nogil=True)
def factorise_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Label the distinct values of the int64 array `keys` 0, 1, 2, ... in order of first occurrence.

    Returns the label of each key, and the index in `keys` of each label's first occurrence.
    """
    # An open-addressing hash table with linear probing. Each slot holds an index into `keys`.
    table_bits = int(np.log2(1.5 * len(keys) + 1)) + 1
    table = np.full(1 << table_bits, -1, np.int32)
    labels = np.empty(len(keys), np.int32)
    first_indices = np.empty(len(keys), np.int32)
    label_count = 0
    for index, key in enumerate(keys):
        slot = np.int64((np.uint64(key) * _HASH_MULTIPLIER) >> np.uint64(64 - table_bits))
        while table[slot] >= 0 and keys[table[slot]] != key:
            slot = (slot + 1) & (len(table) - 1)
        if table[slot] < 0:
            table[slot] = index
            labels[index] = label_count
            first_indices[label_count] = index
            label_count += 1
        else:
            labels[index] = labels[table[slot]]
    return labels, first_indices[:label_count]


@numba.njit(cache=True, nogil=True)
def _compute_bounds(vertices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    minimum = np.full(3, np.inf)
    maximum = np.full(3, -np.inf)
    for vertex in range(len(vertices)):
        for axis in range(3):
            minimum[axis] = min(minimum[axis], vertices[vertex, axis])
            maximum[axis] = max(maximum[axis], vertices[vertex, axis])
    return minimum, maximum


@numba.njit(cache=True, nogil=True)
def _compute_cell_keys(vertices: np.ndarray, origin: np.ndarray, cells_per_unit: float, cell_bits: int) -> np.ndarray:
    """Pack each vertex's three cell coordinates into one integer."""
    keys = np.zeros(len(vertices), np.int64)
    for vertex in range(len(vertices)):
        for axis in range(3):
            coordinate = int((vertices[vertex, axis] - origin[axis]) * cells_per_unit + _CELL_OFFSET)
            keys[vertex] = keys[vertex] << cell_bits | coordinate
    return keys


@numba.njit(cache=True, nogil=True)
def _merge_vertices(
    vertices: np.ndarray, faces: np.ndarray, cell_indices: np.ndarray, cell_count: int
) -> tuple[np.ndarray, np.ndarray]:
    sums = np.zeros((cell_count, 3))
    vertex_counts = np.zeros((cell_count, 1))
    for vertex, cell in enumerate(cell_indices):
        vertex_counts[cell, 0] += 1
        for axis in range(3):
            sums[cell, axis] += vertices[vertex, axis]

    merged_faces = np.empty((len(faces), 3), np.int32)
    face_count = 0
    for face in range(len(faces)):
        a, b, c = cell_indices[faces[face, 0]], cell_indices[faces[face, 1]], cell_indices[faces[face, 2]]
        merged_faces[face_count, 0], merged_faces[face_count, 1], merged_faces[face_count, 2] = a, b, c
        if a != b and b != c and c != a:
            face_count += 1
    return sums / vertex_counts, merged_faces[:face_count]
