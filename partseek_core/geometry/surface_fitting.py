"""Distances to analytic surfaces, and fits of such surfaces to points.

A surface is a value of `SurfaceType` and one row of `Surfaces.parameters`.
"""

import numba
import numpy as np

from partseek_core.geometry.small_matrices import compute_principal_axes, solve_least_squares
from partseek_core.geometry.surfaces import HALF_ANGLE, MINOR_RADIUS, PARAMETER_COUNT, RADIUS, SurfaceType
from partseek_core.geometry.vector3 import (
    Vector3,
    add_vectors,
    compute_cross,
    compute_dot,
    compute_length,
    compute_perpendiculars,
    get_vector,
    normalise_vector,
    remove_component,
    scale_vector,
    set_vector,
    subtract_vectors,
)

_MAX_ITERATIONS = 12
_MIN_ITERATIONS = 2  # for a cylinder; twice as many for the surfaces whose estimates are rougher
_MAX_ERROR_RATIO = 0.5  # a later iteration that leaves more of the squared error than this is the last
_DAMPING = 1e-12  # fixes the motions that map a surface to itself

_kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


@_kernel
def get_origin(surface: np.ndarray) -> Vector3:
    """Return the `ORIGIN` of the parameters `surface`."""
    return surface[0], surface[1], surface[2]


@_kernel
def get_axis(surface: np.ndarray) -> Vector3:
    """Return the `AXIS` of the parameters `surface`."""
    return surface[3], surface[4], surface[5]


@_kernel
def set_placement(surface: np.ndarray, origin: Vector3, axis: Vector3) -> None:
    """Write the `ORIGIN` and `AXIS` of the parameters `surface`."""
    surface[0], surface[1], surface[2] = origin
    surface[3], surface[4], surface[5] = axis


@numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False, forceinline=True)
def measure_distance(surface_type: int, surface: np.ndarray, point: Vector3) -> tuple[float, Vector3]:
    """Return the signed distance of `point` from a surface that is not freeform, and the gradient of that distance.

    The distance is positive on the convex side, and in front of a plane.
    """
    offset = subtract_vectors(point, get_origin(surface))
    if surface_type == SurfaceType.SPHERE:
        return compute_length(offset) - surface[RADIUS], normalise_vector(offset)
    axis = get_axis(surface)
    height = compute_dot(offset, axis)
    if surface_type == SurfaceType.PLANE:
        return height, axis
    radial = remove_component(offset, axis)
    excess = compute_length(radial) - surface[RADIUS]
    radial = normalise_vector(radial)
    if surface_type == SurfaceType.CYLINDER:
        return excess, radial
    if surface_type == SurfaceType.CONE:
        cosine = np.cos(surface[HALF_ANGLE])
        sine = np.sin(surface[HALF_ANGLE])
        return excess * cosine - height * sine, subtract_vectors(scale_vector(radial, cosine), scale_vector(axis, sine))
    from_tube_centre = add_vectors(scale_vector(radial, excess), scale_vector(axis, height))
    return compute_length(from_tube_centre) - surface[MINOR_RADIUS], normalise_vector(from_tube_centre)


@_kernel
def refine_surface(surface_type: int, surface: np.ndarray, points: np.ndarray) -> float:
    """Fit a curved `surface` to `points` (n, 3) in place, by Gauss-Newton steps. Return the largest distance left."""
    rows = np.zeros((len(points), 9))  # derivatives by translation, rotation and two shape parameters; the distance
    min_iterations = _MIN_ITERATIONS if surface_type == SurfaceType.CYLINDER else 2 * _MIN_ITERATIONS
    previous_error = np.inf
    max_distance = np.inf
    for iteration in range(_MAX_ITERATIONS + 1):
        origin = get_origin(surface)
        axis = get_axis(surface)
        lever = compute_length(subtract_vectors(get_vector(points, 0), origin)) + abs(surface[RADIUS])
        error = 0.0
        max_distance = 0.0
        for row in range(len(points)):
            point = get_vector(points, row)
            offset = subtract_vectors(point, origin)
            distance, normal = measure_distance(surface_type, surface, point)
            moment = compute_cross(offset, normal)
            for i in range(3):
                rows[row, i] = normal[i]
                rows[row, 3 + i] = moment[i] / lever
            radial = normalise_vector(remove_component(offset, axis))
            rows[row, 6] = 1.0 if surface_type == SurfaceType.SPHERE else compute_dot(normal, radial)
            if surface_type == SurfaceType.CONE:
                excess = compute_dot(offset, radial) - surface[RADIUS]
                angle = surface[HALF_ANGLE]
                rows[row, 7] = (excess * np.sin(angle) + compute_dot(offset, axis) * np.cos(angle)) / lever
            elif surface_type == SurfaceType.TORUS:
                rows[row, 7] = 1.0
            rows[row, 8] = distance
            error += distance * distance
            max_distance = max(max_distance, abs(distance))
        if not np.isfinite(error):
            return np.inf
        if iteration == _MAX_ITERATIONS or (iteration >= min_iterations and error >= _MAX_ERROR_RATIO * previous_error):
            break
        previous_error = error
        step = solve_least_squares(rows, _DAMPING)
        rotation = (step[3] / lever, step[4] / lever, step[5] / lever)
        axis = normalise_vector(add_vectors(axis, compute_cross(rotation, axis)))
        set_placement(surface, add_vectors(origin, (step[0], step[1], step[2])), axis)
        surface[RADIUS] += step[6]
        surface[HALF_ANGLE if surface_type == SurfaceType.CONE else MINOR_RADIUS] += (
            step[7] / lever if surface_type == SurfaceType.CONE else step[7]
        )
    return max_distance


@_kernel
def estimate_surface(surface_type: int, points: np.ndarray, centres: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Return approximate parameters of a curved surface, as the starting point of `refine_surface`.

    Args:
        surface_type: The type of the surface.
        points: (n, 3) vertices on it.
        centres: (m, 3) circumcentres of some of its triangles.
        normals: (m, 3) unit normals of those. If two corners of a triangle lie on one parallel of a surface of
            revolution, the normal through its circumcentre meets the axis exactly.
    """
    surface = np.zeros(PARAMETER_COUNT)
    reference = get_vector(points, 0)
    if surface_type == SurfaceType.SPHERE:
        offsets = np.empty((len(points), 3))
        for row in range(len(points)):
            set_vector(offsets, row, subtract_vectors(get_vector(points, row), reference))
        centre, surface[RADIUS] = _fit_sphere(offsets)
        set_placement(surface, add_vectors(reference, (centre[0], centre[1], centre[2])), (0.0, 0.0, 1.0))
        return surface

    axis = _estimate_axis(surface_type, centres, normals)
    first, second = compute_perpendiculars(axis)
    if surface_type == SurfaceType.CYLINDER:
        section = np.empty((len(points), 2))
        for row in range(len(points)):
            offset = subtract_vectors(get_vector(points, row), reference)
            section[row, 0], section[row, 1] = compute_dot(offset, first), compute_dot(offset, second)
        centre, surface[RADIUS] = _fit_sphere(section)
        offset = add_vectors(scale_vector(first, centre[0]), scale_vector(second, centre[1]))
        set_placement(surface, add_vectors(reference, offset), axis)
        return surface

    rows = np.empty((len(centres), 3))
    for row in range(len(centres)):
        tangent = compute_cross(axis, get_vector(normals, row))
        offset = subtract_vectors(get_vector(centres, row), reference)
        set_vector(rows, row, (compute_dot(tangent, first), compute_dot(tangent, second), compute_dot(tangent, offset)))
    position = solve_least_squares(rows, _DAMPING)
    origin = add_vectors(reference, add_vectors(scale_vector(first, position[0]), scale_vector(second, position[1])))

    profile = np.empty((len(points), 2))  # height along the axis, and distance from it
    for row in range(len(points)):
        offset = subtract_vectors(get_vector(points, row), origin)
        profile[row, 0] = compute_dot(offset, axis)
        profile[row, 1] = compute_length(remove_component(offset, axis))
        surface[RADIUS] += profile[row, 1] / len(points)
    if surface_type == SurfaceType.TORUS:
        centre, surface[MINOR_RADIUS] = _fit_sphere(profile)
        origin = add_vectors(origin, scale_vector(axis, centre[0]))
        surface[RADIUS] = centre[1]
    else:
        rows = np.empty((len(points), 3))
        for row in range(len(points)):
            set_vector(rows, row, (1.0, profile[row, 0], profile[row, 1]))
        line = solve_least_squares(rows, 0.0)
        origin = add_vectors(origin, scale_vector(axis, (surface[RADIUS] - line[0]) / line[1]))
        surface[HALF_ANGLE] = np.arctan(line[1])
    set_placement(surface, origin, axis)
    return surface


@_kernel
def _estimate_axis(surface_type: int, centres: np.ndarray, normals: np.ndarray) -> Vector3:
    residuals = normals.copy()  # a cylinder's normals are perpendicular to its axis
    if surface_type == SurfaceType.CONE:  # they make a constant angle with it
        for i in range(3):
            total = 0.0
            for row in range(len(normals)):
                total += normals[row, i]
            for row in range(len(normals)):
                residuals[row, i] -= total / len(normals)
    elif surface_type == SurfaceType.TORUS:
        # Lines meet the axis if its direction times their moments is a linear function of their directions.
        rows = np.empty((len(normals), 4))
        for i in range(3):
            for row in range(len(normals)):
                normal = get_vector(normals, row)
                set_vector(rows, row, normal)
                rows[row, 3] = compute_cross(
                    subtract_vectors(get_vector(centres, row), get_vector(centres, 0)), normal
                )[i]
            linear = solve_least_squares(rows, _DAMPING)
            for row in range(len(normals)):
                residuals[row, i] = rows[row, 3] - compute_dot(get_vector(rows, row), (linear[0], linear[1], linear[2]))
    return get_vector(compute_principal_axes(residuals), 0)


@_kernel
def _fit_sphere(points: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the centre and radius of the algebraic fit of a circle to `points` (n, 2), or of a sphere to (n, 3)."""
    dimensions = points.shape[1]
    rows = np.zeros((len(points), dimensions + 2))
    for row in range(len(points)):
        rows[row, dimensions] = 1
        for i in range(dimensions):
            rows[row, i] = 2 * points[row, i]
            rows[row, dimensions + 1] += points[row, i] * points[row, i]
    solution = solve_least_squares(rows, 0.0)
    squared_radius = solution[dimensions]
    for i in range(dimensions):
        squared_radius += solution[i] * solution[i]
    return solution, np.sqrt(squared_radius)
