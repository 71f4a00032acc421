"""The envelope of a solid: the region around its triangles in which its true surface lies.

Vertices are on the true surface, so the envelope has no thickness there, nor on a planar face. On a curved face:

- with an exact analytic surface, it is that surface;
- with a recovered one, it reaches from the triangle to that surface, since the mesh may really be a prism;
- otherwise, it reaches from the triangle to an estimate of the chord error, on the side to which the mesh curves.
"""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.half_edges import find_twin_half_edges
from partseek_core.geometry.solid import Solid
from partseek_core.geometry.surfaces import SurfaceType
from partseek_core.geometry.vector3 import (
    add_vectors,
    compute_dot,
    compute_length,
    compute_normal,
    get_triangle,
    get_vector,
    scale_vector,
    subtract_vectors,
)
from partseek_core.matching.projection import MAX_SAG_FACTOR, TINY, project_onto_surface

# The columns of `Envelope.bounds`, after the three of the triangle's unit normal. All are lengths.
ERROR_BELOW = 3  # the estimated chord error against the normal
ERROR_ABOVE = 4  # and along it
ANALYTIC_ERROR = 5  # the largest distance from the triangle to its analytic surface
LATERAL_ERROR = 6  # how far the true face may extend beyond an edge that approximates a curve
DECIMATION_ERROR = 7  # how far the whole triangle may be from the true surface; 0 except in a decimated preview
CORNER_ERROR = 8  # how far the true face may extend beyond a corner
WIDTH = 9  # the smallest altitude, less any error that makes the normal unreliable
_BOUND_COUNT = 10

TRIANGLES_PER_LEAF = 4
NO_SURFACE = -1
# The largest angle between adjacent normals, in radians, that is attributed to the tessellation of a curved surface.
# A regular 12-gon can therefore be a circle, and a 10-gon cannot.
MAX_CURVE_ANGLE = 0.56

_MAX_ANGLE_WITHIN_FACE = 1.5  # the same limit within one curved face of an exact model
_MIN_CURVE_ANGLE = 0.002
_MAX_WIDTH_RATIO = 3  # a triangle that is wider relative to its neighbour is on a larger face next to a fillet
_ERROR_MARGIN = 1.5  # the estimates are too low for doubly curved surfaces and uneven tessellations
_RELAXATION = 0.75  # the fraction of its neighbours' error that a triangle without a surface gets on both sides
# A recovered plane may be a facet of a curved surface if it has so few triangles, and is so few chord errors wide.
_MAX_FACET_TRIANGLES = 2
_MAX_FACET_WIDTH = 12
_MAX_FIT_ERROR_MM = 0.003  # a plane or an exact surface that misses a corner of its triangle by more is ignored
_MORTON_BITS = 16  # per axis
_SIZE_CLASS_COUNT = 3
_SIZE_CLASS_RATIO = 4
_FREEFORM = int(SurfaceType.FREEFORM)
_PLANE = int(SurfaceType.PLANE)
_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class Envelope(NamedTuple):
    """The envelope of m triangles, with a bounding volume hierarchy. Lengths are in millimetres.

    Attributes:
        vertices: (n, 3) coordinates, in the order of the solid's.
        vertex_errors: (n,) distances from the true surface: 0, except after decimation or a Boolean operation on
            meshes, which puts new vertices on the facets of a curved face.
        triangles: (m, 3) vertex indices, sorted so that consecutive triangles are close in space.
        twins: (3 * m,) the result of `find_twin_half_edges`.
        faces: (m,) the index of each triangle's face in `types` and `parameters`.
        curved_faces: (m,) the same if the triangle lies on a curved analytic surface, else `NO_SURFACE`.
        types: As in `Surfaces`.
        parameters: As in `Surfaces`.
        bounds: (m, 10) each triangle's normal and errors, indexed by the column constants of this module.
        boxes: The minimum and maximum corners of each node of a binary tree. The root is node 1, the children of
            node i are 2i and 2i + 1, and the second half of the array holds the leaves.
        is_exact: As in `Solid`.
    """

    vertices: np.ndarray
    vertex_errors: np.ndarray
    triangles: np.ndarray
    twins: np.ndarray
    faces: np.ndarray
    curved_faces: np.ndarray
    types: np.ndarray
    parameters: np.ndarray
    bounds: np.ndarray
    boxes: np.ndarray
    is_exact: bool


def build_envelope(solid: Solid, decimation_errors: np.ndarray | None = None) -> Envelope:
    """Return the envelope of `solid`, which is in millimetres. `decimation_errors` (n,) are those of a preview."""
    vertices = np.ascontiguousarray(solid.mesh.vertices, np.float64)
    triangles = solid.mesh.faces.astype(np.int32)
    longest_side = float(np.ptp(vertices))
    order = np.argsort(_compute_sort_keys((vertices - vertices.min()) / longest_side, triangles))
    triangles = triangles[order]
    bounds = np.zeros((len(triangles), _BOUND_COUNT))
    vertex_errors = np.zeros(len(vertices))
    if decimation_errors is not None:
        vertex_errors += _ERROR_MARGIN * decimation_errors
        bounds[:, DECIMATION_ERROR] = vertex_errors[triangles].max(axis=1)
    leaf_count = 1 << max(len(triangles) // TRIANGLES_PER_LEAF, 1).bit_length()
    envelope = Envelope(
        vertices,
        vertex_errors,
        triangles,
        find_twin_half_edges(triangles),
        solid.surfaces.triangle_faces[order].astype(np.int32),
        np.full(len(triangles), NO_SURFACE, np.int32),
        solid.surfaces.types.astype(np.uint8),
        solid.surfaces.parameters.astype(np.float64),
        bounds,
        np.tile(np.repeat([1e15, -1e15], 3), (2 * leaf_count, 1)),
        bool(solid.is_exact),
    )
    is_analytic = _fill_analytic_errors(envelope, min(_MAX_FIT_ERROR_MM, 1e-3 * longest_side))
    _fill_chord_errors(envelope, is_analytic)
    _fill_lateral_errors(envelope)
    _relax_errors(envelope, is_analytic)
    _fill_boxes(envelope)
    return envelope


@_kernel
def _compute_sort_keys(unit_vertices: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Return keys that sort by size class, so that long triangles inflate few boxes, then along a Z-order curve."""
    keys = np.zeros(len(triangles), np.int64)
    for index in range(len(triangles)):
        a, b, c = get_triangle(unit_vertices, triangles, index)
        size = 0.0
        for axis in range(3):
            size = max(size, max(a[axis], b[axis], c[axis]) - min(a[axis], b[axis], c[axis]))
            cell = int((a[axis] + b[axis] + c[axis]) / 3 * (2**_MORTON_BITS - 1))
            for bit in range(_MORTON_BITS):
                keys[index] |= (cell >> bit & 1) << (3 * bit + axis)
        for _ in range(_SIZE_CLASS_COUNT):
            size *= _SIZE_CLASS_RATIO
            if size > 1:
                keys[index] += 1 << 3 * _MORTON_BITS
    return keys


@_kernel
def _fill_analytic_errors(envelope: Envelope, max_fit_error: float) -> np.ndarray:
    """Set the normals, widths, `curved_faces` and analytic errors. Return whether each triangle's surface fits it."""
    bounds, types, parameters = envelope.bounds, envelope.types, envelope.parameters
    is_analytic = np.zeros(len(bounds), np.bool_)
    for index, face in enumerate(envelope.faces):
        a, b, c = get_triangle(envelope.vertices, envelope.triangles, index)
        normal = compute_normal(a, b, c)
        double_area = compute_length(normal) + TINY
        for axis in range(3):
            bounds[index, axis] = normal[axis] / double_area
        longest_edge = fit_error = sag = 0.0
        is_recovered_curve = types[face] > _PLANE and not envelope.is_exact
        for corner, (start, end) in enumerate(((a, b), (b, c), (c, a))):
            longest_edge = max(longest_edge, compute_length(subtract_vectors(end, start)))
            if types[face] != _FREEFORM:
                midpoint = scale_vector(add_vectors(start, end), 0.5)
                corner_error = abs(project_onto_surface(start, types, parameters, face)[0])
                if is_recovered_curve:
                    vertex = envelope.triangles[index, corner]
                    envelope.vertex_errors[vertex] = max(envelope.vertex_errors[vertex], corner_error)
                fit_error = max(fit_error, corner_error)
                sag = max(sag, abs(project_onto_surface(midpoint, types, parameters, face)[0]))
        bounds[index, WIDTH] = double_area / (longest_edge + TINY)
        is_analytic[index] = is_recovered_curve or (types[face] != _FREEFORM and fit_error <= max_fit_error)
        if is_analytic[index] and types[face] != _PLANE:
            envelope.curved_faces[index] = face
            bounds[index, ANALYTIC_ERROR] = _ERROR_MARGIN * max(sag, fit_error)
    return is_analytic


@_kernel
def _fill_chord_errors(envelope: Envelope, is_analytic: np.ndarray) -> None:
    """Estimate the chord errors from the angles between triangles.

    A chord of length `c` across an arc that turns through a small angle `a` lies `c * a / 8` below the arc. A face
    recovered from a mesh gets an estimate too if it is narrow, because it may be one facet of a curved surface.
    """
    vertices, triangles, bounds, faces = envelope.vertices, envelope.triangles, envelope.bounds, envelope.faces
    for half_edge, twin in enumerate(envelope.twins):
        index, neighbour = half_edge // 3, twin // 3
        if twin < 0 or (is_analytic[index] and (envelope.is_exact or faces[index] == faces[neighbour])):
            continue
        start = get_vector(vertices, triangles[index, half_edge % 3])
        edge = subtract_vectors(get_vector(vertices, triangles[index, (half_edge + 1) % 3]), start)
        edge = scale_vector(edge, 1 / (compute_length(edge) + TINY))
        inward = subtract_vectors(get_vector(vertices, triangles[index, (half_edge + 2) % 3]), start)
        inward = subtract_vectors(inward, scale_vector(edge, compute_dot(inward, edge)))
        outward = subtract_vectors(get_vector(vertices, triangles[neighbour, (twin + 2) % 3]), start)
        outward = subtract_vectors(outward, scale_vector(edge, compute_dot(outward, edge)))
        width, neighbour_width = compute_length(inward), compute_length(outward)
        drop = compute_dot(outward, get_vector(bounds, index))
        angle = np.arctan2(abs(drop), -compute_dot(inward, outward) / (width + TINY))

        is_within_face = envelope.is_exact and faces[index] == faces[neighbour]
        if not _MIN_CURVE_ANGLE < angle < (_MAX_ANGLE_WITHIN_FACE if is_within_face else MAX_CURVE_ANGLE):
            continue
        if is_analytic[index] and width > _MAX_WIDTH_RATIO * neighbour_width:
            continue
        error = _ERROR_MARGIN * min(width, _MAX_WIDTH_RATIO * neighbour_width) * angle / 8
        column = ERROR_ABOVE if drop < 0 else ERROR_BELOW
        bounds[index, column] = max(bounds[index, column], error)


@_kernel
def _fill_lateral_errors(envelope: Envelope) -> None:
    """Give each triangle the largest chord error of the triangles and face boundaries that meet at its corners."""
    vertices, triangles, bounds, faces = envelope.vertices, envelope.triangles, envelope.bounds, envelope.faces
    chord_errors = np.zeros(len(vertices))
    previous_neighbours = np.full(len(vertices), -1, np.int32)
    for half_edge, twin in enumerate(envelope.twins):
        index = half_edge // 3
        start, end = triangles[index, half_edge % 3], triangles[index, (half_edge + 1) % 3]
        chord_errors[start] = max(
            chord_errors[start], bounds[index, ERROR_BELOW], bounds[index, ERROR_ABOVE], bounds[index, ANALYTIC_ERROR]
        )
        if twin > half_edge or (twin >= 0 and (faces[index] == faces[twin // 3] or not envelope.is_exact)):
            continue
        for vertex, neighbour in ((start, end), (end, start)):
            if previous_neighbours[vertex] >= 0:
                position = get_vector(vertices, vertex)
                incoming = subtract_vectors(position, get_vector(vertices, previous_neighbours[vertex]))
                outgoing = subtract_vectors(get_vector(vertices, neighbour), position)
                lengths = compute_length(incoming), compute_length(outgoing)
                angle = np.arccos(min(abs(compute_dot(incoming, outgoing)) / (lengths[0] * lengths[1] + TINY), 1.0))
                if angle < MAX_CURVE_ANGLE:
                    chord_errors[vertex] = max(chord_errors[vertex], _ERROR_MARGIN * min(lengths) * angle / 8)
            previous_neighbours[vertex] = neighbour

    # In a flat sheet, the error of the outline must not reach a small hole through a long triangle.
    is_flat_sheet = len(envelope.types) == 1 and envelope.types[0] == _PLANE
    for index in range(len(triangles)):
        for corner, vertex in enumerate(triangles[index]):
            twins = envelope.twins[3 * index + corner], envelope.twins[3 * index + (corner + 2) % 3]
            if is_flat_sheet and min(twins) >= 0:
                continue
            bounds[index, LATERAL_ERROR] = max(bounds[index, LATERAL_ERROR], chord_errors[vertex])
            bounds[index, CORNER_ERROR] = max(
                bounds[index, CORNER_ERROR], _ERROR_MARGIN * envelope.vertex_errors[vertex]
            )


@_kernel
def _relax_errors(envelope: Envelope, is_analytic: np.ndarray) -> None:
    """Discount the normals of thin triangles, and widen the envelope wherever the surface is unknown.

    There, a long thin triangle can lie to either side of the surface, by more than the angles at its edges show.
    """
    bounds = envelope.bounds
    triangle_counts = np.bincount(envelope.faces)
    for index, face in enumerate(envelope.faces):
        if envelope.is_exact and is_analytic[index]:
            continue
        error = bounds[index, LATERAL_ERROR]
        is_facet = bounds[index, WIDTH] < _MAX_FACET_WIDTH * error and triangle_counts[face] <= _MAX_FACET_TRIANGLES
        bounds[index, WIDTH] = max(bounds[index, WIDTH] - 2 * error, 0.0)
        if bounds[index, DECIMATION_ERROR] > 0:  # decimation tilts triangles and collapses thin walls
            bounds[index, WIDTH] = 0
        is_flat = bounds[index, ERROR_BELOW] + bounds[index, ERROR_ABOVE] == 0
        if is_facet or not (is_analytic[index] or is_flat):
            bounds[index, ERROR_BELOW] += _RELAXATION * error
            bounds[index, ERROR_ABOVE] += _RELAXATION * error


@_kernel
def _fill_boxes(envelope: Envelope) -> None:
    boxes = envelope.boxes
    first_leaf = len(boxes) // 2
    for index in range(len(envelope.triangles)):
        a, b, c = get_triangle(envelope.vertices, envelope.triangles, index)
        margin = envelope.bounds[index, LATERAL_ERROR] + envelope.bounds[index, CORNER_ERROR]
        margin += MAX_SAG_FACTOR * max(envelope.bounds[index, ERROR_BELOW], envelope.bounds[index, ERROR_ABOVE])
        leaf = first_leaf + index // TRIANGLES_PER_LEAF
        for axis in range(3):
            boxes[leaf, axis] = min(boxes[leaf, axis], min(a[axis], b[axis], c[axis]) - margin)
            boxes[leaf, 3 + axis] = max(boxes[leaf, 3 + axis], max(a[axis], b[axis], c[axis]) + margin)
    for node in range(first_leaf - 1, 0, -1):
        for axis in range(3):
            boxes[node, axis] = min(boxes[2 * node, axis], boxes[2 * node + 1, axis])
            boxes[node, 3 + axis] = max(boxes[2 * node, 3 + axis], boxes[2 * node + 1, 3 + axis])
