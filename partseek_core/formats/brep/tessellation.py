"""Converting one OpenCascade shape to a mesh and its exact geometry."""

import math
import struct
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from OCP.BinTools import BinTools, BinTools_FormatVersion
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepGProp import BRepGProp
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.GProp import GProp_GProps
from OCP.Poly import Poly_Triangulation
from OCP.TopAbs import TopAbs_FACE, TopAbs_REVERSED, TopAbs_SHELL, TopAbs_SOLID
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS, TopoDS_Face, TopoDS_Shape

from partseek_core.formats.brep.analytic_surfaces import identify_surface
from partseek_core.formats.brep.shapes import convert_to_matrix, create_compound, iter_subshapes
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.surfaces import Brep, Surfaces

LINEAR_DEFLECTION_MM = 0.1
ANGULAR_DEFLECTION_RADIANS = 0.4

# Faces with different locations compute a shared vertex with different rounding errors, which this grid removes.
_GRID_MM = 2.0**-30
_MAX_COORDINATE_MM = 1e12
_MAX_AREA_MISMATCH = 0.05  # relative; tessellation alone loses less, so more means that the faces are trimmed wrongly
_HASH_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)
_TRIANGULATION_HEADER = struct.Struct("<ii?d")  # vertex count, triangle count, whether it has UV, deflection
_UV_BYTES = 16


class Tessellation(NamedTuple):
    """The geometry of one shape, in that shape's coordinates."""

    mesh: Mesh  # it may have no triangles
    brep: Brep | None  # None if the file stores only triangles, or if the shape is too invalid to be measured
    is_exact: bool  # whether the file stores its surfaces
    is_defective: bool  # whether a face could not be meshed, or the mesh of a solid is not watertight


def tessellate_shape(shape: TopoDS_Shape) -> Tessellation:
    """Tessellate `shape`. The triangles of a closed shape are wound outwards."""
    all_faces = [TopoDS.Face(face) for face in iter_subshapes(shape, TopAbs_FACE)]
    is_exact = all(map(BRep_Tool.IsGeometric_s, all_faces))
    BRepMesh_IncrementalMesh(shape, LINEAR_DEFLECTION_MM, False, ANGULAR_DEFLECTION_RADIANS, False)
    faces, mesh, face_vertices, triangle_faces = _collect_triangles(all_faces)
    if not faces:
        return Tessellation(mesh, None, is_exact, is_defective=bool(all_faces))

    corner_hashes = _hash_vertices(mesh.vertices)[mesh.faces]
    is_watertight = _is_watertight(corner_hashes)
    is_solid = shape.ShapeType() == TopAbs_SOLID
    is_closed = is_watertight or (is_solid and all(map(BRep_Tool.IsClosed_s, iter_subshapes(shape, TopAbs_SHELL))))
    is_defective = len(faces) < len(all_faces) or (is_exact and is_solid and not is_watertight)

    # The triangles at the pole of a sphere or the apex of a cone have two equal corners.
    has_area = (corner_hashes != corner_hashes[:, [1, 2, 0]]).all(axis=1)
    mesh = mesh._replace(faces=mesh.faces[has_area])
    if is_closed and _is_wound_inwards(mesh):
        mesh = mesh._replace(faces=np.ascontiguousarray(mesh.faces[:, ::-1]))
    if not is_exact:
        return Tessellation(mesh, None, is_exact, is_defective)
    area = _compute_area(shape)
    if is_defective and not math.isclose(area, _compute_mesh_area(mesh), rel_tol=_MAX_AREA_MISMATCH):
        return Tessellation(mesh, None, is_exact, is_defective)

    types, parameters = zip(*map(identify_surface, faces, face_vertices, strict=True), strict=True)
    surfaces = Surfaces(triangle_faces[has_area], np.array(types, np.uint8), np.array(parameters, np.float64))
    volume = _compute_volume(shape) if is_closed else math.nan
    return Tessellation(mesh, Brep(surfaces, area, volume), is_exact, is_defective)


def _collect_triangles(faces: list[TopoDS_Face]) -> tuple[list[TopoDS_Face], Mesh, list[np.ndarray], np.ndarray]:
    """Return those of `faces` that have triangles, their mesh, each one's vertices, and each triangle's face index."""
    meshed_faces = []
    triangulations = []
    for face in faces:
        triangulation = BRep_Tool.Triangulation_s(face, TopLoc_Location())
        if triangulation is not None and triangulation.HasGeometry():
            meshed_faces.append(face)
            triangulations.append(triangulation)
    if not meshed_faces:
        return [], Mesh(np.empty((0, 3)), np.empty((0, 3), np.int32)), [], np.empty(0, np.int32)

    face_vertices, face_triangles = _convert_to_arrays(triangulations)
    triangle_faces = np.repeat(np.arange(len(meshed_faces), dtype=np.int32), list(map(len, face_triangles)))
    offsets = np.cumsum([0, *map(len, face_vertices)], dtype=np.int32)
    triangles = np.concatenate(face_triangles) - 1 + offsets[triangle_faces, None]
    vertices = np.concatenate(face_vertices)
    face_vertices = [vertices[start:stop] for start, stop in pairwise(offsets.tolist())]
    is_reversed = np.array([face.Orientation() == TopAbs_REVERSED for face in meshed_faces])
    for face_index, face in enumerate(meshed_faces):
        if not (location := face.Location()).IsIdentity():
            matrix = convert_to_matrix(location)
            points = face_vertices[face_index]
            points[:] = points @ matrix[:3, :3].T + matrix[:3, 3]
            is_reversed[face_index] ^= location.Transformation().IsNegative()
    if not np.abs(vertices).max() < _MAX_COORDINATE_MM:
        raise ValueError(f"a coordinate is not a number, or is over {_MAX_COORDINATE_MM:g} mm")
    vertices[:] = np.rint(vertices / _GRID_MM) * _GRID_MM + 0.0  # adding zero turns -0.0 into 0.0

    triangles = np.where(is_reversed[triangle_faces, None], triangles[:, ::-1], triangles)
    return meshed_faces, Mesh(vertices, triangles), face_vertices, triangle_faces


def _convert_to_arrays(triangulations: list[Poly_Triangulation]) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return the vertices (n, 3) and the one-based triangles (m, 3) of each of `triangulations`.

    The bindings have no bulk accessor, so they are copied through OpenCascade's binary format.
    """
    builder = BRep_Builder()
    faces = [TopoDS_Face() for _ in triangulations]
    for face, triangulation in zip(faces, triangulations, strict=True):
        builder.MakeFace(face, triangulation.Copy())  # one that two faces share would be written once
    stream = BytesIO()
    BinTools.Write_s(
        create_compound(faces), stream, True, False, BinTools_FormatVersion.BinTools_FormatVersion_VERSION_3
    )
    data = stream.getvalue()
    section_title = b"\nTriangulations %d\n" % len(triangulations)
    offset = data.index(section_title) + len(section_title)
    vertices = []
    triangles = []
    for _ in triangulations:
        vertex_count, triangle_count, has_uv, _ = _TRIANGULATION_HEADER.unpack_from(data, offset)
        offset += _TRIANGULATION_HEADER.size
        vertices.append(np.ndarray((vertex_count, 3), "<f8", data, offset))
        offset += vertices[-1].nbytes + (_UV_BYTES * vertex_count if has_uv else 0)
        triangles.append(np.ndarray((triangle_count, 3), "<i4", data, offset))
        offset += triangles[-1].nbytes
    return vertices, triangles


def _hash_vertices(vertices: np.ndarray) -> np.ndarray:
    """Return a uint64 for each of `vertices` (n, 3) that depends on its coordinates alone."""
    return _mix_bits(_mix_bits(vertices.view(np.uint64)) @ _HASH_MULTIPLIERS)


def _mix_bits(values: np.ndarray) -> np.ndarray:
    values = (values ^ (values >> 32)) * _HASH_MULTIPLIERS[0]
    return values ^ (values >> 29)


def _is_watertight(corner_hashes: np.ndarray) -> bool:
    """Return whether each edge is used equally often in both directions, given `corner_hashes` (m, 3)."""
    differences = corner_hashes - corner_hashes[:, [1, 2, 0]]
    return bool(_mix_bits(differences).sum() == _mix_bits(-differences).sum())


def _is_wound_inwards(mesh: Mesh) -> bool:
    first, second, third = (mesh.vertices - mesh.vertices[0])[mesh.faces.T]
    return bool((first * np.cross(second, third)).sum() < 0)


def _compute_mesh_area(mesh: Mesh) -> float:
    first, second, third = mesh.vertices[mesh.faces.T]
    return np.linalg.norm(np.cross(second - first, third - first), axis=1).sum() / 2


def _compute_area(shape: TopoDS_Shape) -> float:
    properties = GProp_GProps()
    BRepGProp.SurfaceProperties_s(shape, properties)
    return properties.Mass()


def _compute_volume(shape: TopoDS_Shape) -> float:
    properties = GProp_GProps()
    BRepGProp.VolumeProperties_s(shape, properties)
    return abs(properties.Mass())
