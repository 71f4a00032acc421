"""Face adjacency of a welded mesh, in linear time.

Half-edge `3 * face + corner` runs from that corner of the face to the next corner. Its twin is the half-edge of the
adjacent face along the same edge.
"""

import numba
import numpy as np

from partseek_core.geometry.welding import factorise_keys

BOUNDARY = -1  # the edge belongs to one face
NON_MANIFOLD = -2  # the edge belongs to more than two faces


@numba.njit(cache=True, nogil=True)
def find_twin_half_edges(faces: np.ndarray) -> np.ndarray:
    """Return the twin of each half-edge of `faces` (m, 3), or `BOUNDARY` or `NON_MANIFOLD`, as a (3 * m,) array."""
    edge_keys = np.empty(faces.size, np.int64)
    for half_edge in range(faces.size):
        face = half_edge // 3
        start, end = faces[face, half_edge % 3], faces[face, (half_edge + 1) % 3]
        edge_keys[half_edge] = np.int64(min(start, end)) << 32 | max(start, end)
    edges, first_half_edges = factorise_keys(edge_keys)

    twins = np.full(faces.size, BOUNDARY, np.int32)
    for half_edge, edge in enumerate(edges):
        first = first_half_edges[edge]
        if first == half_edge:
            continue
        if twins[first] == BOUNDARY:
            twins[first] = half_edge
            twins[half_edge] = first
        else:
            if twins[first] >= 0:
                twins[twins[first]] = NON_MANIFOLD
            twins[first] = twins[half_edge] = NON_MANIFOLD
    return twins
