"""The mesh of a model file or an indexed part, for display and for selecting its faces."""

import math

from pydantic import Field

from partseek_core.geometry.preview import pack_preview, unpack_preview
from partseek_core.matching.regions import FacedSolid
from partseek_core.utils.errors import InputError
from partseek_query.inputs.decoding import read_mesh_query
from partseek_query.inputs.queries import PartQuery
from partseek_query.options import QueryFile
from partseek_query.schemas import ApiModel
from partseek_query.search.view import SnapshotView

MAX_DISPLAY_TRIANGLES = 250_000  # a larger mesh is decimated
_SIGNIFICANT_DIGITS = 5  # of a coordinate, relative to the part's RMS radius


class DisplayMesh(ApiModel):
    """A part's triangles in millimetres, in the coordinates of its file."""

    size: list[float] = Field(description="The extents in the canonical pose, longest first.")
    vertices: list[float] = Field(description="x, y and z of each vertex.")
    triangles: list[int] = Field(description="Three vertex indices per triangle.")
    triangle_faces: list[int] | None = Field(description="The face ID of each triangle; null for a decimated mesh.")


def export_mesh(view: SnapshotView, source: QueryFile | str, unit: str = "mm") -> DisplayMesh:
    """Return the mesh of `source`: a model file, whose length unit is `unit` if it has none, or a part's path or ID."""
    query: PartQuery
    if isinstance(source, str):
        query = view.read_part_query(view.catalogue.find_occurrence(source))
    else:
        query = read_mesh_query(view.snapshot, source, unit)
    shape = query.read_shape()
    if shape is None:
        raise InputError(f"the store has only an empty preview of {source}; index the vault again")

    triangle_faces = None
    if shape.is_preview or len(shape.solid.mesh.faces) > MAX_DISPLAY_TRIANGLES:
        vertices, triangles = unpack_preview(pack_preview(shape.solid.mesh))
        vertices = vertices.astype(float) * shape.millimetres_per_unit
    else:
        solid = FacedSolid(shape.solid, shape.millimetres_per_unit)
        vertices, triangles = solid.mesh
        triangle_faces = solid.surfaces.triangle_faces.tolist()
    decimals = _SIGNIFICANT_DIGITS - math.floor(math.log10(shape.radius))
    return DisplayMesh(
        size=sorted(query.extents.astype(float).round(decimals).tolist(), reverse=True),
        vertices=vertices.round(decimals).ravel().tolist(),
        triangles=triangles.ravel().tolist(),
        triangle_faces=triangle_faces,
    )
