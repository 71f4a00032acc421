"""Cylinders, cones, spheres and tori among the facets of a mesh, by region growing.

A surface is proposed at a seed facet, grown over every connected facet whose vertices lie on it, and refitted as it
grows. Each smooth component of the mesh gets a limited number of failed proposals, so an organic shape costs little.
"""

from typing import NamedTuple

import numba
import numpy as np

from partseek_core.geometry.facets import Facets
from partseek_core.geometry.surface_fitting import (
    estimate_surface,
    get_axis,
    get_origin,
    measure_distance,
    refine_surface,
    set_placement,
)
from partseek_core.geometry.surfaces import PARAMETER_COUNT, RADIUS, SurfaceType
from partseek_core.geometry.vector3 import (
    Vector3,
    add_vectors,
    compute_cross,
    compute_dot,
    compute_length,
    get_triangle,
    get_vector,
    normalise_vector,
    remove_component,
    scale_vector,
    set_vector,
    subtract_vectors,
)

UNASSIGNED = -1

_MIN_SMOOTH_COSINE = float(np.cos(np.radians(37)))  # between the sides of a decagon, but not of an octagon
_MIN_FACET_COSINE = float(np.cos(np.radians(30)))  # between a facet's normal and its surface's at its vertices
_MIN_SLIVER_COSINE = float(np.cos(np.radians(70)))  # the same for a single triangle, which may be skewed
_MAX_RELATIVE_DEPTH = 0.18  # a facet's distance from its surface, over its radius; 0.16 for the side of a decagon
_MAX_DEPTH_RATIO = 6  # a facet that is this much deeper than the geometric mean is a flat that was cut into the surface
_LOOSE_TOLERANCE_FACTOR = 8  # CAD systems approximate the intersection curves of curved faces

# A seed's patch takes facets of similar area until it has enough of them, and their normals differ enough.
_MAX_PATCH_AREA_RATIO = 4
_PATCH_FACET_COUNT = 12
_MAX_PATCH_FACETS = 4096
_PATCH_COSINE = float(np.cos(np.radians(12)))
_MAX_PATCH_COSINE = float(np.cos(np.radians(2)))  # a flatter patch fits any large surface
_MIN_POINT_COUNTS = (0, 0, 8, 10, 10, 13)  # by `SurfaceType`: enough to test a fit, not only to determine it
_MIN_FACE_FACETS = 4  # or one fewer if their areas are equal
_MIN_STRIP_DEPTH = 3  # in tolerances; a few shallower facets of any smooth surface fit a cylinder
_MAX_FIT_POINTS = 48
_MAX_GROWTH_ROUNDS = 40
_FAILURES_PER_COMPONENT = 12
_FAILURES_PER_SUCCESS = 6
_MIN_REWARDED_FACETS = 8  # smaller faces occur by chance in a noisy scan
_STRIP_FAILURE_WEIGHT = 0.1  # a cylinder along an edge needs no fit
# In one pass over the seeds, only cylinders are proposed after this many failures, less those that successes earn back.
_MAX_GENERAL_FAILURES = 32
_MAX_FAILURES = 2000

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
# For kernels that allocate nothing. Otherwise a call would count references to each array of `Facets`, atomically.
_leaf_kernel = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False, forceinline=True)


class _State(NamedTuple):
    faces: np.ndarray  # (f,) the face of each facet, or UNASSIGNED
    members: np.ndarray  # (f,) its start holds the facets of the current patch or face
    rejected: np.ndarray  # (f,) its start holds the neighbours of the current face that are not on its surface
    facet_visits: np.ndarray  # (f,) the last traversal that reached each facet
    vertex_visits: np.ndarray  # (n,) likewise for each vertex
    traversal: np.ndarray  # (1,) the number of the current traversal


def find_curved_faces(facets: Facets, tolerance: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the face of each facet or `UNASSIGNED`, and the type and parameters of each face.

    `tolerance` is the distance from a surface within which a vertex lies on it.
    """
    count = len(facets.areas)
    state = _State(
        faces=np.full(count, UNASSIGNED, np.int32),
        members=np.zeros(count, np.int32),
        rejected=np.zeros(count, np.int32),
        facet_visits=np.zeros(count, np.int32),
        vertex_visits=np.zeros(len(facets.vertices), np.int32),
        traversal=np.zeros(1, np.int32),
    )
    types = np.zeros(count // (_MIN_FACE_FACETS - 1) + 1, np.uint8)
    parameters = np.zeros((len(types), PARAMETER_COUNT))
    seeds = np.argsort(-facets.areas)
    face_count = 0
    # Patches come first, because each row of a torus is also a cone, and each column nearly a cylinder. They are
    # tried again at the end, when the faces that were tangent to them are out of the way.
    for uses_patches in (True, False):
        face_count = _find_faces(facets, state, seeds, uses_patches, tolerance, types, parameters, face_count)
    if face_count:
        face_count = _find_faces(facets, state, seeds, True, tolerance, types, parameters, face_count)
        _absorb_remaining_facets(facets, state, types, parameters, _LOOSE_TOLERANCE_FACTOR * tolerance)
    return state.faces, types[:face_count], parameters[:face_count]


@_leaf_kernel
def is_smooth_edge(normals: np.ndarray, facet: int, other: int) -> bool:
    """Return whether two adjacent facets meet at an angle that the tessellation of a curved surface can have."""
    return compute_dot(get_vector(normals, facet), get_vector(normals, other)) >= _MIN_SMOOTH_COSINE


@_kernel
def label_smooth_components(facets: Facets, is_included: np.ndarray) -> np.ndarray:
    """Label each facet in the mask `is_included` with one facet of its smooth component, and the others with -1."""
    starts, neighbours, normals = facets.starts, facets.neighbours, facets.normals
    labels = np.full(len(is_included), -1, np.int32)
    stack = np.empty(len(is_included), np.int32)
    for seed in range(len(labels)):
        if labels[seed] >= 0 or not is_included[seed]:
            continue
        labels[seed] = stack[0] = seed
        size = 1
        while size:
            size -= 1
            facet = np.int64(stack[size])
            for edge in range(3 * starts[facet], 3 * starts[facet + 1]):
                other = np.int64(neighbours[edge])
                if other >= 0 and labels[other] < 0 and is_included[other] and is_smooth_edge(normals, facet, other):
                    labels[other] = seed
                    stack[size] = other
                    size += 1
    return labels


@_kernel
def _find_faces(
    facets: Facets,
    state: _State,
    seeds: np.ndarray,
    uses_patches: bool,
    tolerance: float,
    types: np.ndarray,
    parameters: np.ndarray,
    face_count: int,
) -> int:
    """Append faces to `types` and `parameters`, and return their new count.

    A proposal is fitted to a patch around the seed if `uses_patches`. Otherwise it is a cylinder along a seed's edge.
    """
    faces, starts, neighbours = state.faces, facets.starts, facets.neighbours
    is_seed = np.empty(len(faces), np.bool_)
    for facet in range(len(faces)):
        is_seed[facet] = faces[facet] == UNASSIGNED and (uses_patches or starts[facet + 1] - starts[facet] > 1)
    components = label_smooth_components(facets, is_seed)
    failure_counts = np.zeros(len(faces), np.float32)  # by component
    total_failure_count = 0
    general_failure_limit = _MAX_GENERAL_FAILURES
    for seed in seeds:
        component = components[seed]
        if not is_seed[seed] or faces[seed] != UNASSIGNED or failure_counts[component] >= _FAILURES_PER_COMPONENT:
            continue
        if uses_patches:
            patch_size = _collect_patch(facets, state, seed)
            if patch_size < _MIN_FACE_FACETS - 1:
                continue
            is_general = total_failure_count < general_failure_limit
            last_type = SurfaceType.TORUS.value if is_general else SurfaceType.CYLINDER.value
            surface_type, surface = _fit_patch(facets, state, patch_size, last_type, tolerance)
            size = _grow_face(facets, state, seed, surface_type, surface, tolerance) if surface_type else 0
        else:
            surface_type = np.int64(SurfaceType.CYLINDER.value)
            size, surface = _grow_strips(facets, state, seed, surface_type, tolerance)

        if size:
            for facet in state.members[:size]:
                faces[facet] = face_count
            types[face_count] = surface_type
            for column in range(PARAMETER_COUNT):
                parameters[face_count, column] = surface[column]
            face_count += 1
            if size >= _MIN_REWARDED_FACETS:
                failure_counts[component] -= _FAILURES_PER_SUCCESS
                general_failure_limit += _FAILURES_PER_SUCCESS
        elif not uses_patches:
            failure_counts[component] += _STRIP_FAILURE_WEIGHT
        else:
            failure_counts[component] += 1
            total_failure_count += 1
            if total_failure_count == _MAX_FAILURES:
                break
            for other in neighbours[3 * starts[seed] : 3 * starts[seed + 1]]:
                if other >= 0:
                    is_seed[other] = False
    return face_count


@_leaf_kernel
def _start_traversal(state: _State, seed: int) -> int:
    state.traversal[0] += 1
    state.members[0] = seed
    state.facet_visits[seed] = state.traversal[0]
    return state.traversal[0]


@_leaf_kernel
def _collect_patch(facets: Facets, state: _State, seed: int) -> int:
    """Write the facets around `seed` to `state.members`, and return their count."""
    traversal = _start_traversal(state, seed)
    size = np.int64(1)
    min_cosine = 1.0
    for head in range(_MAX_PATCH_FACETS):
        if head == size or (size >= _PATCH_FACET_COUNT and min_cosine <= _PATCH_COSINE):
            break
        facet = np.int64(state.members[head])
        for edge in range(3 * facets.starts[facet], 3 * facets.starts[facet + 1]):
            other = np.int64(facets.neighbours[edge])
            if other < 0 or state.facet_visits[other] == traversal or state.faces[other] != UNASSIGNED:
                continue
            ratio = facets.areas[other] / facets.areas[seed]
            if 1 / _MAX_PATCH_AREA_RATIO < ratio < _MAX_PATCH_AREA_RATIO and is_smooth_edge(
                facets.normals, facet, other
            ):
                state.facet_visits[other] = traversal
                state.members[size] = other
                size += 1
                cosine = compute_dot(get_vector(facets.normals, seed), get_vector(facets.normals, other))
                min_cosine = min(min_cosine, cosine)
    return int(size)


@_kernel
def _sample_vertices(facets: Facets, state: _State, size: int) -> np.ndarray:
    """Return about `_MAX_FIT_POINTS` distinct vertices (n, 3) of the first `size` members, or all if fewer."""
    state.traversal[0] += 1
    points = np.empty((2 * _MAX_FIT_POINTS, 3))
    count = 0
    facet_count = min(size, _MAX_FIT_POINTS // 2)
    for step in range(facet_count):
        facet = state.members[step * (size - 1) // max(facet_count - 1, 1)]
        limit = (step + 1) * len(points) // facet_count
        for position in range(facets.starts[facet], facets.starts[facet + 1]):
            for corner in range(3):
                vertex = facets.corners[facets.triangles[position], corner]
                if count < limit and state.vertex_visits[vertex] != state.traversal[0]:
                    state.vertex_visits[vertex] = state.traversal[0]
                    set_vector(points, count, get_vector(facets.vertices, vertex))
                    count += 1
    return points[:count]


@_kernel
def _fit_patch(facets: Facets, state: _State, size: int, last_type: int, tolerance: float) -> tuple[int, np.ndarray]:
    """Return the simplest surface up to `last_type` through the first `size` members. Its type is 0 if none fits."""
    points = _sample_vertices(facets, state, size)
    count = min(size, _MAX_FIT_POINTS)
    centres = np.empty((count, 3))
    normals = np.empty((count, 3))
    for row in range(count):
        facet = state.members[row * size // count]
        a, b, c = get_triangle(facets.vertices, facets.corners, facets.triangles[facets.starts[facet]])
        set_vector(centres, row, _compute_circumcentre(a, b, c))
        set_vector(normals, row, get_vector(facets.normals, facet))
    min_cosine = 1.0
    for row in range(count):
        min_cosine = min(min_cosine, compute_dot(get_vector(normals, 0), get_vector(normals, row)))
    if min_cosine > _MAX_PATCH_COSINE:
        return 0, np.zeros(PARAMETER_COUNT)
    # Two coaxial circles always lie on a sphere, so a cone takes precedence.
    for surface_type in range(SurfaceType.CYLINDER.value, last_type + 1):
        if len(points) >= _MIN_POINT_COUNTS[surface_type]:
            surface = estimate_surface(surface_type, points, centres, normals)
            if refine_surface(surface_type, surface, points) <= tolerance and surface[RADIUS] > 0:
                return surface_type, surface
    return 0, np.zeros(PARAMETER_COUNT)


@_kernel
def _compute_circumcentre(a: Vector3, b: Vector3, c: Vector3) -> Vector3:
    u = subtract_vectors(b, a)
    v = subtract_vectors(c, a)
    normal = compute_cross(u, v)
    direction = subtract_vectors(scale_vector(v, compute_dot(u, u)), scale_vector(u, compute_dot(v, v)))
    return add_vectors(a, scale_vector(compute_cross(direction, normal), 0.5 / compute_dot(normal, normal)))


@_kernel
def _grow_strips(
    facets: Facets, state: _State, seed: int, surface_type: int, tolerance: float
) -> tuple[int, np.ndarray]:
    """Grow a cylinder of which `seed` and a neighbour are strips. Return its facet count, and its parameters."""
    surface = np.zeros(PARAMETER_COUNT)
    previous = np.int64(-1)
    for edge in range(3 * facets.starts[seed], 3 * facets.starts[seed + 1]):
        other = np.int64(facets.neighbours[edge])
        if other < 0 or other == previous or state.faces[other] != UNASSIGNED:
            continue
        previous = other
        ratio = facets.areas[other] / facets.areas[seed]
        if not 1 / _MAX_PATCH_AREA_RATIO < ratio < _MAX_PATCH_AREA_RATIO or not is_smooth_edge(
            facets.normals, seed, other
        ):
            continue
        triangle = facets.triangles[edge // 3]
        start = get_vector(facets.vertices, facets.corners[triangle, edge % 3])
        end = get_vector(facets.vertices, facets.corners[triangle, (edge + 1) % 3])
        axis = normalise_vector(subtract_vectors(end, start))
        seed_chord = _find_chord(facets, seed, start, axis)
        centre = _compute_circumcentre((0.0, 0.0, 0.0), seed_chord, _find_chord(facets, other, start, axis))
        set_placement(surface, add_vectors(start, centre), axis)
        surface[RADIUS] = compute_length(centre)
        if compute_dot(seed_chord, seed_chord) / (8 * surface[RADIUS]) < _MIN_STRIP_DEPTH * tolerance:
            continue
        size = _grow_face(facets, state, seed, surface_type, surface, tolerance)
        if size:
            return size, surface
    return 0, surface


@_leaf_kernel
def _find_chord(facets: Facets, facet: int, origin: Vector3, axis: Vector3) -> Vector3:
    """Return the longest perpendicular from the line through `origin` along `axis` to a vertex of `facet`."""
    chord = (0.0, 0.0, 0.0)
    for position in range(facets.starts[facet], facets.starts[facet + 1]):
        for point in get_triangle(facets.vertices, facets.corners, facets.triangles[position]):
            offset = remove_component(subtract_vectors(point, origin), axis)
            if compute_dot(offset, offset) > compute_dot(chord, chord):
                chord = offset
    return chord


@_kernel
def _grow_face(
    facets: Facets, state: _State, seed: int, surface_type: int, surface: np.ndarray, tolerance: float
) -> int:
    """Write the connected facets on `surface` to `state.members`, refitting it. Return their count, or 0 if too few."""
    members, rejected, visits, faces = state.members, state.rejected, state.facet_visits, state.faces
    side = np.sign(_compute_alignment(facets, seed, surface_type, surface))
    if not _is_on_surface(facets, seed, seed, surface_type, surface, side, tolerance):
        return 0
    traversal = _start_traversal(state, seed)
    size = np.int64(1)
    head = 0
    rejected_count = 0
    for _ in range(_MAX_GROWTH_ROUNDS):
        while head < size:
            facet = members[head]
            head += 1
            for edge in range(3 * facets.starts[facet], 3 * facets.starts[facet + 1]):
                other = np.int64(facets.neighbours[edge])
                if other < 0 or visits[other] == traversal or faces[other] != UNASSIGNED:
                    continue
                visits[other] = traversal
                if _is_on_surface(facets, other, seed, surface_type, surface, side, tolerance):
                    members[size] = other
                    size += 1
                else:
                    rejected[rejected_count] = other
                    rejected_count += 1
        if size < _MIN_FACE_FACETS - 1:
            return 0
        _refit_surface(_sample_vertices(facets, state, size), surface_type, surface, tolerance)
        candidate_count = rejected_count
        rejected_count = 0
        for index in range(candidate_count):
            other = np.int64(rejected[index])
            if _is_on_surface(facets, other, seed, surface_type, surface, side, tolerance):
                members[size] = other
                size += 1
            else:
                rejected[rejected_count] = other
                rejected_count += 1
        if head == size:
            break

    size = _remove_flats(facets, members, size, surface_type, surface, tolerance)
    if size == _MIN_FACE_FACETS - 1:  # any symmetric chamfer and its two neighbours lie on a cylinder
        first, second, third = facets.areas[members[0]], facets.areas[members[1]], facets.areas[members[2]]
        return size if max(first, second, third) < 1.02 * min(first, second, third) else 0
    return size if size >= _MIN_FACE_FACETS else 0


@_kernel
def _refit_surface(points: np.ndarray, surface_type: int, surface: np.ndarray, tolerance: float) -> None:
    """Fit `surface` to those of `points` that are on it, unless that fails. The others lie on chords."""
    count = 0
    for row in range(len(points)):
        point = get_vector(points, row)
        if abs(measure_distance(surface_type, surface, point)[0]) <= tolerance:
            set_vector(points, count, point)
            count += 1
    refined = surface.copy()
    if count >= _MIN_POINT_COUNTS[surface_type] and refine_surface(surface_type, refined, points[:count]) <= tolerance:
        for column in range(PARAMETER_COUNT):
            surface[column] = refined[column]


@_leaf_kernel
def _compute_alignment(facets: Facets, facet: int, surface_type: int, surface: np.ndarray) -> float:
    """Return the cosine between the normal of `facet` and the convex side of `surface` at its largest triangle."""
    normal_sum = (0.0, 0.0, 0.0)
    for point in get_triangle(facets.vertices, facets.corners, facets.triangles[facets.starts[facet]]):
        normal_sum = add_vectors(normal_sum, measure_distance(surface_type, surface, point)[1])
    return compute_dot(normalise_vector(normal_sum), get_vector(facets.normals, facet))


@_leaf_kernel
def _is_on_surface(
    facets: Facets, facet: int, member: int, surface_type: int, surface: np.ndarray, side: float, tolerance: float
) -> bool:
    """Return whether `facet` can be part of the same tessellation of `surface` as the facet `member`.

    `side` is 1 for a convex face, and -1 for a concave one.
    """
    start, stop = facets.starts[facet], facets.starts[facet + 1]
    min_cosine = _MIN_FACET_COSINE if stop - start > 1 else _MIN_SLIVER_COSINE
    if not side * _compute_alignment(facets, facet, surface_type, surface) >= min_cosine:
        return False
    centroid = get_vector(facets.centroids, facet)
    normal = get_vector(facets.normals, facet)
    origin = get_origin(surface)
    axis = get_axis(surface)
    is_cylinder = surface_type == SurfaceType.CYLINDER
    # A T-junction, or a Boolean operation on meshes, leaves vertices on the chords of a cylinder. Such a facet is
    # recognised as a side of the same regular prism.
    apothem = compute_dot(subtract_vectors(centroid, origin), normal)
    member_offset = subtract_vectors(get_vector(facets.centroids, member), origin)
    is_prism_side = abs(apothem - compute_dot(member_offset, get_vector(facets.normals, member))) <= tolerance
    radius = 0.0  # of the facet, across the directions in which the surface curves
    for position in range(start, stop):
        for point in get_triangle(facets.vertices, facets.corners, facets.triangles[position]):
            distance, _ = measure_distance(surface_type, surface, point)
            offset = subtract_vectors(point, centroid)
            tilt = abs(compute_dot(normal, axis) * compute_dot(offset, axis))
            if distance > tolerance or (
                distance < -tolerance and not (is_cylinder and is_prism_side and tilt <= tolerance)
            ):
                return False
            radius = max(radius, compute_length(remove_component(offset, axis) if is_cylinder else offset))
    return _measure_depth(facets, facet, surface_type, surface) <= _MAX_RELATIVE_DEPTH * radius + tolerance


@_leaf_kernel
def _measure_depth(facets: Facets, facet: int, surface_type: int, surface: np.ndarray) -> float:
    """Return the distance of the largest triangle of `facet` from `surface`. A ring's centroid lies outside it."""
    a, b, c = get_triangle(facets.vertices, facets.corners, facets.triangles[facets.starts[facet]])
    return abs(measure_distance(surface_type, surface, scale_vector(add_vectors(add_vectors(a, b), c), 1 / 3))[0])


@_kernel
def _remove_flats(
    facets: Facets, members: np.ndarray, size: int, surface_type: int, surface: np.ndarray, tolerance: float
) -> int:
    """Remove from `members` the polygons that lie much deeper than the other facets, and return the new count."""
    depths = np.zeros(size)  # of the facets with several triangles
    polygon_count = 0
    max_triangle_depth = 0.0
    for index in range(size):
        facet = np.int64(members[index])
        depth = _measure_depth(facets, facet, surface_type, surface)
        if facets.starts[facet + 1] - facets.starts[facet] > 1:
            depths[index] = depth + tolerance
            polygon_count += 1
        else:
            max_triangle_depth = max(max_triangle_depth, depth)
    log_depth_sum = 0.0
    for depth in depths:
        if depth > 0:
            log_depth_sum += np.log(depth)
    typical_depth = np.exp(log_depth_sum / polygon_count) if polygon_count > 2 else tolerance
    limit = max(_MAX_DEPTH_RATIO * typical_depth, 2 * max_triangle_depth)
    kept_count = 0
    for index in range(size):
        if depths[index] <= limit:
            members[kept_count] = members[index]
            kept_count += 1
    return kept_count


@_leaf_kernel
def _absorb_remaining_facets(
    facets: Facets, state: _State, types: np.ndarray, parameters: np.ndarray, tolerance: float
) -> None:
    """Add each unassigned single triangle to an adjacent face whose surface is within `tolerance` of its vertices."""
    faces, stack = state.faces, state.members
    size = 0
    for seed in range(len(faces)):
        if faces[seed] != UNASSIGNED:
            stack[size] = seed
            size += 1
    while size:
        size -= 1
        facet = np.int64(stack[size])
        for edge in range(3 * facets.starts[facet], 3 * facets.starts[facet + 1]):
            other = np.int64(facets.neighbours[edge])
            if other < 0 or faces[other] != UNASSIGNED or facets.starts[other + 1] - facets.starts[other] > 1:
                continue
            surface_type = np.int64(types[faces[facet]])
            surface = parameters[faces[facet]]
            side = np.sign(_compute_alignment(facets, facet, surface_type, surface))
            if _is_on_surface(facets, other, facet, surface_type, surface, side, tolerance):
                faces[other] = faces[facet]
                stack[size] = other
                size += 1
