"""Splitting the shapes of a file into bodies, each of which is tessellated once."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepBuilderAPI import BRepBuilderAPI_Sewing
from OCP.collections import IndexedMap_TopoDS_Shape_TopTools_ShapeMapHasher as ShapeMap
from OCP.ShapeFix import ShapeFix_Solid
from OCP.TopAbs import TopAbs_COMPOUND, TopAbs_COMPSOLID, TopAbs_FACE, TopAbs_SHELL, TopAbs_SOLID
from OCP.TopoDS import TopoDS, TopoDS_Shape, TopoDS_Solid

from partseek_core.formats.assembly import MAX_INSTANCES
from partseek_core.formats.brep.shapes import (
    convert_to_matrix,
    create_compound,
    iter_children,
    iter_subshapes,
    remove_location,
)
from partseek_core.formats.brep.tessellation import Tessellation, tessellate_shape
from partseek_core.formats.document import Component
from partseek_core.geometry.mesh import Body
from partseek_core.utils.errors import TooLargeError

_SEWING_TOLERANCE_MM = 0.005
_MAX_SEWN_FACES = 5_000  # sewing takes superlinear time; the faces of a larger surface model stay separate
_DUPLICATE_TOLERANCE = 0.02  # between the bounding boxes of a solid and its stored tessellation, relative to their size


class _Instance(NamedTuple):
    shape: TopoDS_Shape
    shape_index: int
    transform: np.ndarray  # (4, 4)


class BodyCollector:
    """Accumulates the distinct `bodies` of one document."""

    def __init__(self) -> None:
        self.bodies: list[Body] = []
        self.has_defects = False
        self._shapes = ShapeMap()
        self._tessellations: dict[int, Tessellation] = {}  # by index in `_shapes`
        self._body_indices: dict[int, int] = {}  # by index in `_shapes`

    def add_product(
        self, name: str, shapes: Sequence[TopoDS_Shape], get_name: Callable[[TopoDS_Shape], str] = lambda _: ""
    ) -> list[Component]:
        """Return a component for each body in `shapes`, which are the solids, shells and faces of one product.

        Each solid is a body, and the open surfaces together are another. A single body is called `name`. Each of
        several is called `get_name(shape)` or, if that is empty, `name` and a number.
        """
        instances = [self._create_instance(shape) for shape in _group_into_bodies(shapes)]
        instances = self._remove_stored_tessellations(
            [instance for instance in instances if len(self._tessellations[instance.shape_index].mesh.faces)]
        )
        components = []
        for number, (shape, shape_index, transform) in enumerate(instances, 1):
            if shape_index not in self._body_indices:
                body_name = name if len(instances) == 1 else get_name(shape) or f"{name} {number}".lstrip()
                tessellation = self._tessellations[shape_index]
                self._body_indices[shape_index] = len(self.bodies)
                self.bodies.append(Body(body_name, 0, tessellation.mesh, tessellation.brep))
            body_index = self._body_indices[shape_index]
            components.append(Component(self.bodies[body_index].name, transform, body_index))
        return components

    def _create_instance(self, shape: TopoDS_Shape) -> _Instance:
        local_shape = remove_location(shape)
        shape_index = self._shapes.Add(local_shape)
        if shape_index not in self._tessellations:
            self._tessellations[shape_index] = tessellate_shape(local_shape)
            self.has_defects |= self._tessellations[shape_index].is_defective
        return _Instance(shape, shape_index, convert_to_matrix(shape.Location()))

    def _remove_stored_tessellations(self, instances: list[_Instance]) -> list[_Instance]:
        """Drop each triangle-only instance whose bounding box is that of an exact instance, or of all of them."""
        is_exact = np.array([self._tessellations[instance.shape_index].is_exact for instance in instances])
        if is_exact.all() or not is_exact.any():
            return instances
        bounds = np.array([self._compute_bounds(instance) for instance in instances])
        overall_bounds = [bounds[is_exact, 0].min(axis=0), bounds[is_exact, 1].max(axis=0)]
        exact_bounds = np.array([*bounds[is_exact], overall_bounds])
        return [
            instance
            for instance, box, is_kept in zip(instances, bounds, is_exact, strict=True)
            if is_kept
            or np.abs(exact_bounds - box).max(axis=(1, 2)).min() > _DUPLICATE_TOLERANCE * (box[1] - box[0]).max()
        ]

    def _compute_bounds(self, instance: _Instance) -> np.ndarray:
        vertices = self._tessellations[instance.shape_index].mesh.vertices @ instance.transform[:3, :3].T
        return np.array([vertices.min(axis=0), vertices.max(axis=0)]) + instance.transform[:3, 3]


def list_leaf_shapes(
    shape: TopoDS_Shape, is_excluded: Callable[[TopoDS_Shape], bool] = lambda _: False
) -> list[TopoDS_Shape]:
    """Return the solids of `shape`, and its shells and faces outside them, skipping subshapes that `is_excluded`."""
    leaves: list[TopoDS_Shape] = []
    pending = [shape]
    for _ in range(MAX_INSTANCES):
        if not pending:
            return leaves
        current = pending.pop()
        if current.IsNull() or is_excluded(current):
            continue
        if current.ShapeType() in (TopAbs_COMPOUND, TopAbs_COMPSOLID):
            pending += reversed(list(iter_children(current)))
        elif current.ShapeType() in (TopAbs_SOLID, TopAbs_SHELL, TopAbs_FACE):
            leaves.append(current)
    raise TooLargeError(f"the model is over the limit of {MAX_INSTANCES:,} shapes; export its parts separately")


def create_part_component(name: str, transform: np.ndarray, children: Sequence[Component]) -> Component:
    """Return one instance of a part whose bodies are `children`. A part with a single body is one node."""
    if len(children) == 1:
        return Component(name, transform @ children[0].transform, children[0].body_index)
    return Component(name, transform, children=tuple(children))


def _group_into_bodies(shapes: Sequence[TopoDS_Shape]) -> Iterator[TopoDS_Shape]:
    exact_surfaces = []
    triangulated_surfaces = []
    for shape in shapes:
        if shape.ShapeType() == TopAbs_SOLID:
            yield shape
        elif all(BRep_Tool.IsGeometric_s(TopoDS.Face(face)) for face in iter_subshapes(shape, TopAbs_FACE)):
            exact_surfaces.append(shape)
        else:
            triangulated_surfaces.append(shape)
    if exact_surfaces:
        yield from _sew_surfaces(create_compound(exact_surfaces))
    if triangulated_surfaces:
        yield create_compound(triangulated_surfaces)


def _sew_surfaces(surfaces: TopoDS_Shape) -> Iterator[TopoDS_Shape]:
    """Yield the solids that `surfaces` enclose, and then one compound of the rest."""
    if sum(1 for _ in iter_subshapes(surfaces, TopAbs_FACE)) > _MAX_SEWN_FACES:
        yield surfaces
        return
    sewing = BRepBuilderAPI_Sewing(_SEWING_TOLERANCE_MM)
    sewing.Add(surfaces)
    sewing.Perform()
    builder = BRep_Builder()
    solid = TopoDS_Solid()
    builder.MakeSolid(solid)
    open_surfaces = []
    for shape in list_leaf_shapes(sewing.SewedShape()):
        if shape.ShapeType() == TopAbs_SHELL and BRep_Tool.IsClosed_s(shape):
            builder.Add(solid, shape)
        else:
            open_surfaces.append(shape)
    if solid.NbChildren():
        fixer = ShapeFix_Solid(solid)  # it separates outer shells, and makes a shell inside another a cavity
        fixer.Perform()
        yield from list_leaf_shapes(fixer.Shape())
    if open_surfaces:
        yield create_compound(open_surfaces)
