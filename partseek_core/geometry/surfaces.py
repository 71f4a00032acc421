"""The analytic surfaces on which the triangles of a mesh lie."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

# The columns of `Surfaces.parameters`.
ORIGIN = slice(
    0, 3
)  # a point of a plane, a point on the axis of a cylinder or cone, or the centre of a sphere or torus
AXIS = slice(3, 6)  # a unit vector: the normal of a plane, or the axis of revolution
RADIUS = 6  # of a cylinder or sphere; of a cone at ORIGIN; the major radius of a torus
HALF_ANGLE = 7  # of a cone, in radians; positive if its radius grows along AXIS
MINOR_RADIUS = 8  # of a torus
PARAMETER_COUNT = 9


class SurfaceType(IntEnum):
    """The values are stored."""

    FREEFORM = 0  # any other curved surface; it has no parameters
    PLANE = 1
    CYLINDER = 2
    CONE = 3
    SPHERE = 4
    TORUS = 5


class Surfaces(NamedTuple):
    """The f faces of a mesh with m triangles, in the coordinates of that mesh."""

    triangle_faces: np.ndarray  # (m,) int32: the index of each triangle's face
    types: np.ndarray  # (f,) uint8 values of `SurfaceType`
    parameters: np.ndarray  # (f, PARAMETER_COUNT) float64; those that a type lacks are zero

    def transform(self, matrix: np.ndarray) -> Surfaces:
        """Return the surfaces after the (4, 4) similarity transform `matrix`, which maps column vectors."""
        linear = matrix[:3, :3]
        scale = abs(np.linalg.det(linear)) ** (1 / 3)
        parameters = self.parameters.copy()
        parameters[:, ORIGIN] = parameters[:, ORIGIN] @ linear.T + matrix[:3, 3]
        parameters[:, AXIS] = parameters[:, AXIS] @ linear.T / scale
        parameters[:, [RADIUS, MINOR_RADIUS]] *= scale
        return self._replace(parameters=parameters)


class Brep(NamedTuple):
    """What an exact model knows beyond its tessellation, in millimetres."""

    surfaces: Surfaces
    area: float
    volume: float  # NaN if the model is not closed
