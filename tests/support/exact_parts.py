"""Parametric exact models for the tests of comparison, built with OpenCascade. Each parameter changes one feature."""

import pyexpat  # noqa: F401 - it fails to load after OpenCascade, which bundles an older libexpat
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from OCP.BRep import BRep_Tool
from OCP.BRepAlgoAPI import BRepAlgoAPI_Cut, BRepAlgoAPI_Fuse
from OCP.BRepBuilderAPI import (
    BRepBuilderAPI_Copy,
    BRepBuilderAPI_MakeFace,
    BRepBuilderAPI_MakePolygon,
    BRepBuilderAPI_Transform,
)
from OCP.BRepFilletAPI import BRepFilletAPI_MakeChamfer, BRepFilletAPI_MakeFillet
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepPrimAPI import (
    BRepPrimAPI_MakeBox,
    BRepPrimAPI_MakeCylinder,
    BRepPrimAPI_MakePrism,
    BRepPrimAPI_MakeSphere,
    BRepPrimAPI_MakeTorus,
)
from OCP.gp import gp_Ax2, gp_Dir, gp_Pnt, gp_Trsf, gp_Vec
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from OCP.StlAPI import StlAPI_Writer
from OCP.TopAbs import TopAbs_EDGE
from OCP.TopExp import TopExp, TopExp_Explorer
from OCP.TopoDS import TopoDS
from scipy.spatial.transform import Rotation

from partseek_core.formats.registry import READERS
from partseek_core.geometry.solid import build_solid


def create_block(size, corner=(0, 0, 0)):
    return BRepPrimAPI_MakeBox(gp_Pnt(*corner), *size).Shape()


def create_rod(diameter, length, base=(0, 0, 0), direction=(0, 0, 1)):
    return BRepPrimAPI_MakeCylinder(gp_Ax2(gp_Pnt(*base), gp_Dir(*direction)), diameter / 2, length).Shape()


def create_prism(side_count, diameter, length):
    outline = BRepBuilderAPI_MakePolygon()
    for angle in np.linspace(0, 2 * np.pi, side_count, endpoint=False):
        outline.Add(gp_Pnt(diameter / 2 * np.cos(angle), diameter / 2 * np.sin(angle), 0))
    outline.Close()
    return BRepPrimAPI_MakePrism(BRepBuilderAPI_MakeFace(outline.Wire()).Face(), gp_Vec(0, 0, length)).Shape()


def cut_shapes(shape, *tools):
    for tool in tools:
        shape = BRepAlgoAPI_Cut(shape, tool).Shape()
    return shape


def break_edge(shape, point, *, fillet=0.0, chamfer=0.0):
    """Return `shape` with a fillet or a chamfer on the edge whose two ends have their midpoint at `point`."""
    if not (fillet or chamfer):
        return shape
    builder = BRepFilletAPI_MakeFillet(shape) if fillet else BRepFilletAPI_MakeChamfer(shape)
    explorer = TopExp_Explorer(shape, TopAbs_EDGE)
    while True:
        edge = TopoDS.Edge(explorer.Current())
        ends = [BRep_Tool.Pnt_s(vertex).Coord() for vertex in (TopExp.FirstVertex_s(edge), TopExp.LastVertex_s(edge))]
        if np.allclose(np.mean(ends, axis=0), point):
            builder.Add(fillet or chamfer, edge)
            return builder.Shape()
        explorer.Next()


def create_plate(length=80.0, diameter=9.0, pin=(30, 12), extra_hole=0.0, fillet=0.0, chamfer=0.0, pocket_depth=2.0):
    """Return a chiral plate with four corner holes of `diameter`, a pin hole of 5 and a pocket."""
    plate = break_edge(create_block((length, 50, 8)), (0, 0, 4), fillet=fillet, chamfer=chamfer)
    holes = [create_rod(diameter, 8, (x, y, 0)) for x in (10, 68) for y in (10, 40)] + [create_rod(5, 8, (*pin, 0))]
    if extra_hole:
        holes.append(create_rod(extra_hole, 8, (52, 25, 0)))
    return cut_shapes(plate, *holes, create_block((12, 9, 8), (24, 26, 8 - pocket_depth)))


def create_bushing(bore=20.0, length=25.0, chamfer=0.0):
    tube = break_edge(create_rod(30, length), (15, 0, 0), chamfer=chamfer)
    return cut_shapes(tube, create_rod(bore, length))


def create_stepped_shaft(journal=25.0, fillet=0.0):
    shaft = BRepAlgoAPI_Fuse(create_rod(32, 200), create_rod(journal, 40, (0, 0, 200))).Shape()
    return break_edge(shaft, (journal / 2, 0, 200), fillet=fillet)


def create_sphere(diameter=40.0):
    return BRepPrimAPI_MakeSphere(diameter / 2).Shape()


def create_o_ring(section=4.0):
    return BRepPrimAPI_MakeTorus(20, section / 2).Shape()


def move_randomly(shape, seed, scale=1.0):
    """Return `shape` in a random pose. A negative `scale` mirrors it."""
    rng = np.random.default_rng(seed)
    transform = gp_Trsf()
    transform.SetValues(*np.column_stack([Rotation.random(rng=rng).as_matrix() * scale, rng.uniform(-99, 99, 3)]).flat)
    return BRepBuilderAPI_Transform(shape, transform, True).Shape()


def export_step(shape):
    writer = STEPControl_Writer()
    writer.Transfer(shape, STEPControl_AsIs)
    with TemporaryDirectory() as directory:
        writer.Write(f"{directory}/part.step")
        return Path(directory, "part.step").read_bytes()


def export_stl(shape, chord_error=0.2, angle=0.5):
    shape = BRepBuilderAPI_Copy(shape).Shape()
    BRepMesh_IncrementalMesh(shape, chord_error, False, angle)
    writer = StlAPI_Writer()
    writer.ASCIIMode = False
    with TemporaryDirectory() as directory:
        writer.Write(shape, f"{directory}/part.stl")
        return Path(directory, "part.stl").read_bytes()


def read_solid(shape, file_type="step", **tessellation):
    """Return the solid that results from exporting `shape` as "step" or "stl" and reading the file."""
    document = READERS[file_type].parse(
        export_step(shape) if file_type == "step" else export_stl(shape, **tessellation)
    )
    return build_solid(document.mesh, document.brep)
