"""Traversing OpenCascade's shapes. Importing this module silences OpenCascade's console messages."""

from collections.abc import Iterable, Iterator

import numpy as np
from OCP.BRep import BRep_Builder
from OCP.Message import Message
from OCP.TopAbs import TopAbs_ShapeEnum
from OCP.TopExp import TopExp_Explorer
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Compound, TopoDS_Iterator, TopoDS_Shape

Message.DefaultMessenger_s().ChangePrinters().Clear()


def iter_subshapes(shape: TopoDS_Shape, shape_type: TopAbs_ShapeEnum) -> Iterator[TopoDS_Shape]:
    """Yield each occurrence of `shape_type` in `shape`, at any depth."""
    explorer = TopExp_Explorer(shape, shape_type)
    while explorer.More():
        yield explorer.Current()
        explorer.Next()


def iter_children(shape: TopoDS_Shape) -> Iterator[TopoDS_Shape]:
    """Yield the direct subshapes of `shape`, with its location and orientation applied."""
    iterator = TopoDS_Iterator(shape)
    while iterator.More():
        yield iterator.Value()
        iterator.Next()


def create_compound(shapes: Iterable[TopoDS_Shape]) -> TopoDS_Compound:
    """Return one shape that contains `shapes`."""
    compound = TopoDS_Compound()
    builder = BRep_Builder()
    builder.MakeCompound(compound)
    for shape in shapes:
        builder.Add(compound, shape)
    return compound


def remove_location(shape: TopoDS_Shape) -> TopoDS_Shape:
    """Return `shape` in its own coordinates."""
    return shape.Located(TopLoc_Location())


def convert_to_matrix(location: TopLoc_Location) -> np.ndarray:
    """Return `location` as a (4, 4) matrix that maps column vectors."""
    matrix = np.eye(4)
    if not location.IsIdentity():
        transformation = location.Transformation()
        matrix[:3] = [[transformation.Value(row, column) for column in (1, 2, 3, 4)] for row in (1, 2, 3)]
    return matrix
