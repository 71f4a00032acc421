"""Recovery of the analytic faces of a mesh from its vertices, which lie on the true surface.

Coplanar triangles form facets. Curved faces are grown over the facets. The facets that remain are planes, or parts of
freeform faces.
"""

import numba
import numpy as np

from partseek_core.geometry.curved_faces import UNASSIGNED, find_curved_faces, is_smooth_edge, label_smooth_components
from partseek_core.geometry.facets import Facets, find_facets
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.surfaces import AXIS, ORIGIN, PARAMETER_COUNT, Surfaces, SurfaceType
from partseek_core.geometry.vector3 import compute_cross, compute_length, get_vector
from partseek_core.geometry.welding import compute_bounding_cube

_SIZE_TOLERANCE = 2e-6  # of the longest side
_COORDINATE_TOLERANCE = 4e-7  # of the largest coordinate: a few roundings to float32
_MAX_TOLERANCE = 3e-4  # of the longest side
_SAMPLED_VERTEX_COUNT = 128
_MIN_TEXT_DIGITS = 5  # a text format is assumed to keep at least this many significant digits of the part's size
_TEXT_DIGITS = 6  # significant digits that the `%g` format keeps

_MIN_FREEFORM_FACETS = 5  # fewer facets that meet at shallow angles are planes
# A facet with smooth edges is a plane if it is this many times as large as its neighbours,
_MIN_PLANE_AREA_RATIO = 5
# or if it has this many triangles, and the bend at its edges would move them by this many tolerances.
_MIN_PLANE_TRIANGLES = 5
_MIN_PLANE_BEND = 100


def recover_surfaces(mesh: Mesh, twins: np.ndarray) -> Surfaces:
    """Return the faces of a welded, consistently wound `mesh`, given the `twins` of its half-edges.

    A regular prism of ten or more sides is a cylinder.
    """
    tolerance = estimate_vertex_tolerance(mesh)
    facets = find_facets(mesh, twins, tolerance)
    facet_faces, curved_types, curved_parameters = find_curved_faces(facets, tolerance)

    is_remaining = facet_faces == UNASSIGNED
    components = label_smooth_components(facets, is_remaining & ~_find_evident_planes(facets, tolerance))
    is_freeform = components >= 0
    is_freeform[is_freeform] = np.bincount(components[is_freeform])[components[is_freeform]] >= _MIN_FREEFORM_FACETS
    planes = np.flatnonzero(is_remaining & ~is_freeform)
    freeform_components, freeform_faces = np.unique(components[is_freeform], return_inverse=True)

    first_freeform = len(curved_types) + len(planes)
    facet_faces[planes] = np.arange(len(curved_types), first_freeform)
    facet_faces[is_freeform] = first_freeform + freeform_faces
    types = np.full(first_freeform + len(freeform_components), SurfaceType.FREEFORM, np.uint8)
    parameters = np.zeros((len(types), PARAMETER_COUNT))
    types[: len(curved_types)] = curved_types
    parameters[: len(curved_types)] = curved_parameters
    types[facet_faces[planes]] = SurfaceType.PLANE
    parameters[facet_faces[planes], ORIGIN] = facets.centroids[planes]
    parameters[facet_faces[planes], AXIS] = facets.normals[planes]
    # A facet without area has no normal.
    types[(types == SurfaceType.PLANE) & ~parameters[:, AXIS].any(axis=1)] = SurfaceType.FREEFORM
    return Surfaces(facet_faces[facets.labels], types, parameters)


def estimate_vertex_tolerance(mesh: Mesh) -> float:
    """Return how far rounding, to float32 or to a text format's decimals, may have moved a vertex off its surface."""
    origin, size = compute_bounding_cube(mesh)
    sample = np.abs(mesh.vertices[:: 1 + len(mesh.vertices) // _SAMPLED_VERTEX_COUNT]).ravel()
    largest = max(float(sample.max()), float(np.abs(origin).max()))
    tolerance = _SIZE_TOLERANCE * size + _COORDINATE_TOLERANCE * largest

    sample = sample[sample > 0]
    fixed_step = 10 ** (np.floor(np.log10(size)) + 1 - _MIN_TEXT_DIGITS)
    relative_steps = 10 ** (np.floor(np.log10(sample)) + 1 - _TEXT_DIGITS)
    for steps in (fixed_step / 10, relative_steps, fixed_step):
        remainders = np.abs(sample - np.rint(sample / steps) * steps)
        if (remainders <= np.minimum(sample * np.finfo(np.float32).eps, steps / 4)).all():
            tolerance = max(tolerance, 2 * float(np.max(steps, initial=0)))
    return min(tolerance, _MAX_TOLERANCE * size)


@numba.njit(cache=True, nogil=True)
def _find_evident_planes(facets: Facets, tolerance: float) -> np.ndarray:
    """Return a mask of the facets that are too large, or too flat, to be part of a tessellated curve."""
    is_plane = np.zeros(len(facets.areas), np.bool_)
    for facet in range(len(is_plane)):
        triangle_count = facets.starts[facet + 1] - facets.starts[facet]
        if triangle_count == 1:
            continue
        neighbour_count = 0
        neighbour_area = 0.0
        bend = 0.0
        for other in facets.neighbours[3 * facets.starts[facet] : 3 * facets.starts[facet + 1]]:
            if other >= 0 and is_smooth_edge(facets.normals, facet, np.int64(other)):
                neighbour_count += 1
                neighbour_area += facets.areas[other]
                bend += compute_length(
                    compute_cross(get_vector(facets.normals, facet), get_vector(facets.normals, other))
                )
        is_large = facets.areas[facet] * neighbour_count >= _MIN_PLANE_AREA_RATIO * neighbour_area
        is_flat = bend * np.sqrt(facets.areas[facet]) >= _MIN_PLANE_BEND * tolerance * neighbour_count
        is_plane[facet] = is_large or (is_flat and triangle_count >= _MIN_PLANE_TRIANGLES)
    return is_plane
