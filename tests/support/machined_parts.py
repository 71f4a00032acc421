"""Machined parts with known dimensions, built with OpenCascade, as STEP or as meshes of any density."""

import tempfile
from pathlib import Path

import numpy as np
import trimesh
from OCP.BRepAlgoAPI import BRepAlgoAPI_Cut, BRepAlgoAPI_Fuse
from OCP.BRepBuilderAPI import BRepBuilderAPI_Transform
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepPrimAPI import (
    BRepPrimAPI_MakeBox,
    BRepPrimAPI_MakeCone,
    BRepPrimAPI_MakeCylinder,
    BRepPrimAPI_MakeSphere,
    BRepPrimAPI_MakeTorus,
)
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Ax2, gp_Dir, gp_Pnt, gp_Trsf
from OCP.IMeshTools import IMeshTools_Parameters
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from OCP.StlAPI import StlAPI_Writer
from scipy.spatial.transform import Rotation

from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.solid import build_solid
from tests.support.documents import read_document

UP = (0, 0, 1)
DOWN = (0, 0, -1)


def create_box(size, corner=(0, 0, 0)):
    return BRepPrimAPI_MakeBox(gp_Pnt(*corner), *size).Shape()


def create_cylinder(diameter, length, start=(0, 0, 0), direction=UP):
    return BRepPrimAPI_MakeCylinder(_create_axis(start, direction), diameter / 2, length).Shape()


def create_cone(start_diameter, end_diameter, length, start=(0, 0, 0), direction=UP):
    return BRepPrimAPI_MakeCone(_create_axis(start, direction), start_diameter / 2, end_diameter / 2, length).Shape()


def create_sphere(diameter):
    return BRepPrimAPI_MakeSphere(diameter / 2).Shape()


def create_torus(major_radius, minor_radius):
    return BRepPrimAPI_MakeTorus(major_radius, minor_radius).Shape()


def cut_shapes(shape, *tools):
    for tool in tools:
        shape = BRepAlgoAPI_Cut(shape, tool).Shape()
    return shape


def fuse_shapes(shape, *others):
    for other in others:
        shape = BRepAlgoAPI_Fuse(shape, other).Shape()
    return shape


def create_plate(holes, size=(100, 80, 10)):
    """Return a plate whose top is centred on the origin, with a through hole for each (x, y, diameter)."""
    length, width, thickness = size
    drills = [create_cylinder(diameter, thickness, (x, y, 0), DOWN) for x, y, diameter in holes]
    return cut_shapes(create_box(size, (-length / 2, -width / 2, -thickness)), *drills)


def move_randomly(shape, seed):
    generator = np.random.default_rng(seed)
    matrix = np.column_stack([Rotation.random(rng=generator).as_matrix(), generator.uniform(-200, 200, 3)])
    transform = gp_Trsf()
    transform.SetValues(*matrix.ravel())
    return BRepBuilderAPI_Transform(shape, transform, True).Shape()


def export_step(shape):
    writer = STEPControl_Writer()
    writer.Transfer(shape, STEPControl_AsIs)
    return _capture_file(writer.Write)


def export_stl(shape, step_degrees=12):
    """Return binary STL whose facets turn by at most `step_degrees`."""
    BRepTools.Clean_s(shape)
    parameters = IMeshTools_Parameters()
    parameters.Deflection = 10
    parameters.MinSize = 1e-4
    parameters.Angle = parameters.AngleInterior = np.radians(2 * step_degrees)
    BRepMesh_IncrementalMesh(shape, parameters)
    writer = StlAPI_Writer()
    writer.ASCIIMode = False
    return _capture_file(lambda path: writer.Write(shape, path))


def read_model(shape, file_type, step_degrees=12):
    """Return the document that results from exporting `shape` as "step" or "stl"."""
    return read_document(export_step(shape) if file_type == "step" else export_stl(shape, step_degrees), file_type)


def read_solid(shape, file_type, step_degrees=12):
    document = read_model(shape, file_type, step_degrees)
    return build_solid(document.mesh, document.brep)


def build_mesh_solid(mesh: trimesh.Trimesh):
    return build_solid(Mesh(np.array(mesh.vertices, float), np.array(mesh.faces, np.int32)), None)


def _create_axis(start, direction):
    return gp_Ax2(gp_Pnt(*start), gp_Dir(*direction))


def _capture_file(write):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "shape"
        write(str(path))
        return path.read_bytes()
