"""The triangle meshes that every reader produces."""

from typing import NamedTuple

import numpy as np

from partseek_core.geometry.surfaces import Brep
from partseek_core.utils.errors import InputError, TooLargeError

MAX_TRIANGLES = 16_000_000


class Mesh(NamedTuple):
    """An indexed triangle mesh."""

    vertices: np.ndarray  # (n, 3) floats
    faces: np.ndarray  # (m, 3) int32 indices into `vertices`


class Body(NamedTuple):
    """One solid of an assembly."""

    name: str
    instance_count: int
    mesh: Mesh  # in its own coordinates, and not yet validated
    brep: Brep | None = None


def validate_mesh(vertices: np.ndarray, faces: np.ndarray) -> Mesh:
    """Return a contiguous float64 and int32 mesh from a parser's `vertices` (n, 3) and `faces` (m, 3).

    Faces with a non-finite corner are dropped. So are unreferenced vertices, which would distort the bounding box.

    Raises:
        InputError: No face is usable, or a vertex index is out of range.
        TooLargeError: There are more than `MAX_TRIANGLES` faces.
    """
    if len(faces) == 0:
        raise InputError("the model has no surface (0 triangles); export it again as a solid or a mesh")
    if len(faces) > MAX_TRIANGLES:
        raise TooLargeError(
            f"the mesh has {len(faces):,} triangles, over the limit of {MAX_TRIANGLES:,}; "
            "export it with a coarser tessellation"
        )
    for index in (faces.min(), faces.max()):
        if not 0 <= index < len(vertices):
            raise InputError(
                f"a face refers to vertex index {index}, which the mesh does not have "
                f"(its vertex count is {len(vertices):,}); export it again"
            )
    if not np.isfinite(vertices).all():
        is_finite_vertex = np.isfinite(vertices).all(axis=1)
        faces = faces[is_finite_vertex[faces].all(axis=1)]
        if len(faces) == 0:
            raise InputError("every face has coordinates that are not numbers (NaN or infinity); export the mesh again")

    is_referenced = np.zeros(len(vertices), bool)
    is_referenced[faces] = True
    if not is_referenced.all():
        new_indices = np.cumsum(is_referenced) - 1
        vertices = vertices[is_referenced]
        faces = new_indices[faces]
    return Mesh(np.ascontiguousarray(vertices, np.float64), np.ascontiguousarray(faces, np.int32))
