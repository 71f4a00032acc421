"""A part's geometry at full precision: a welded mesh, and the analytic surfaces on which its triangles lie."""

from compression import zstd
from typing import NamedTuple

import numpy as np

from partseek_core.geometry.face_recovery import recover_surfaces
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.orientation import orient_outwards
from partseek_core.geometry.surfaces import PARAMETER_COUNT, Brep, Surfaces
from partseek_core.geometry.welding import compute_bounding_cube, find_coincident_vertices

_QUANTISATION_STEPS = 2**24 - 1  # along the longest side of the bounding box
_COMPRESSION_LEVEL = 1
_HEADER = np.dtype([("origin", "<f8", 3), ("step", "<f8"), ("counts", "<i8", 3), ("is_exact", "?")])


class Solid(NamedTuple):
    """A part in its file's coordinates and units.

    Attributes:
        mesh: Welded float64 mesh whose vertices are the file's. It is wound outwards where it is closed.
        surfaces: The faces of `mesh`, each with at least one triangle. The signs of their axes are arbitrary.
        is_exact: Whether `surfaces` were read from the file, rather than recovered from the vertices.
    """

    mesh: Mesh
    surfaces: Surfaces
    is_exact: bool


def build_solid(mesh: Mesh, brep: Brep | None) -> Solid:
    """Return the solid of a validated `mesh`, whose faces are those of `brep` or else recovered from its vertices."""
    welded, is_kept = _weld_coincident_vertices(mesh)
    oriented, twins = orient_outwards(welded)
    if brep is None:
        return Solid(oriented, recover_surfaces(oriented, twins), is_exact=False)
    triangle_faces = brep.surfaces.triangle_faces[is_kept]
    is_used = np.bincount(triangle_faces, minlength=len(brep.surfaces.types)) > 0
    face_indices = (np.cumsum(is_used) - 1).astype(np.int32)
    surfaces = Surfaces(face_indices[triangle_faces], brep.surfaces.types[is_used], brep.surfaces.parameters[is_used])
    return Solid(oriented, surfaces, is_exact=True)


def pack_solid(solid: Solid) -> bytes:
    """Serialise `solid`. Each coordinate of a vertex is rounded by at most 3e-8 of the solid's longest side."""
    vertices, faces = solid.mesh
    triangle_faces, types, parameters = solid.surfaces
    origin, longest_side = compute_bounding_cube(solid.mesh)
    step = longest_side / _QUANTISATION_STEPS
    header = np.array((origin, step, (len(vertices), len(faces), len(types)), solid.is_exact), _HEADER)
    grid_points = np.rint((vertices - origin) / step).astype(np.int32)
    integers = np.concatenate([*grid_points.T, faces.ravel(), triangle_faces], dtype=np.int32)
    sections = [header.tobytes(), parameters.astype("<f8").tobytes(), types.tobytes(), _encode_integers(integers)]
    return zstd.compress(b"".join(sections), _COMPRESSION_LEVEL)


def unpack_solid(data: bytes) -> Solid:
    """Parse the result of `pack_solid`."""
    content = zstd.decompress(data)
    header = np.frombuffer(content, _HEADER, 1)[0]
    vertex_count, triangle_count, face_count = header["counts"].tolist()
    parameters = np.frombuffer(content, "<f8", face_count * PARAMETER_COUNT, _HEADER.itemsize)
    types = np.frombuffer(content, np.uint8, face_count, _HEADER.itemsize + parameters.nbytes)
    integers = _decode_integers(
        np.frombuffer(content, np.uint8, offset=_HEADER.itemsize + parameters.nbytes + face_count)
    )
    grid_points, faces, triangle_faces = np.split(integers, np.cumsum([3 * vertex_count, 3 * triangle_count]))
    vertices = np.ascontiguousarray(grid_points.reshape(3, -1).T) * header["step"] + header["origin"]
    surfaces = Surfaces(triangle_faces, types.copy(), parameters.reshape(-1, PARAMETER_COUNT).copy())
    return Solid(Mesh(vertices, faces.reshape(-1, 3)), surfaces, bool(header["is_exact"]))


def _weld_coincident_vertices(mesh: Mesh) -> tuple[Mesh, np.ndarray]:
    """Return the welded mesh, and a mask (m,) of the triangles that it keeps."""
    labels, first_vertices = find_coincident_vertices(mesh)
    faces = labels.take(mesh.faces)
    is_kept = (faces[:, 0] != faces[:, 1]) & (faces[:, 1] != faces[:, 2]) & (faces[:, 2] != faces[:, 0])
    if not is_kept.any():  # the part is thinner than the welding tolerance
        return Mesh(mesh.vertices.astype(np.float64), mesh.faces.astype(np.int32)), ~is_kept
    vertices = mesh.vertices.take(first_vertices, axis=0).astype(np.float64, copy=False)
    return Mesh(vertices, faces.compress(is_kept, axis=0)), is_kept


def _encode_integers(values: np.ndarray) -> bytes:
    """Return the zigzag-coded differences of the int32 `values`, one byte plane after another, which compress well."""
    differences = np.diff(values, prepend=np.int32(0))
    zigzag = (differences << 1) ^ (differences >> 31)
    return zigzag.astype("<i4", copy=False).view(np.uint8).reshape(-1, 4).T.tobytes()


def _decode_integers(byte_planes: np.ndarray) -> np.ndarray:
    zigzag = np.stack(list(byte_planes.reshape(4, -1)), axis=1).view("<i4").ravel()
    return np.cumsum((zigzag >> 1) ^ -(zigzag & 1), dtype=np.int32)
