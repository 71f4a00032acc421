"""Constructive solid geometry helpers. Solids combine with `+` (union), `-` (difference) and `^` (intersection).

Unless stated otherwise, a primitive is centred on the z axis with its base at z = 0.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from manifold3d import CrossSection, Manifold, OpType

from partseek_core.geometry.mesh import Mesh

type Polygon = Sequence[tuple[float, float]] | np.ndarray

_CIRCLE_SIDE_COUNT = 28
_THROUGH_HOLE_LENGTH = 100


def create_box(size_x: float, size_y: float, size_z: float) -> Manifold:
    """Return a box with the given extents."""
    return Manifold.cube((size_x, size_y, size_z)).translate((-size_x / 2, -size_y / 2, 0))


def create_cylinder(radius: float, height: float, side_count: int = _CIRCLE_SIDE_COUNT) -> Manifold:
    """Return a cylinder, approximated by a regular prism with `side_count` sides and circumradius `radius`."""
    return Manifold.cylinder(height, radius, radius, side_count)


def create_through_hole(radius: float, side_count: int = _CIRCLE_SIDE_COUNT) -> Manifold:
    """Return a cylinder from z = -50 to z = 50, to be subtracted from a part."""
    return Manifold.cylinder(_THROUGH_HOLE_LENGTH, radius, radius, side_count, center=True)


def create_plate(size_x: float, size_y: float, size_z: float, corner_radius: float) -> Manifold:
    """Return a box whose vertical edges are rounded to `corner_radius`."""
    inner_rectangle = CrossSection.square((size_x - 2 * corner_radius, size_y - 2 * corner_radius), center=True)
    return inner_rectangle.offset(corner_radius, quality=_CIRCLE_SIDE_COUNT).extrude(size_z)


def extrude_outline(outline: Polygon, height: float) -> Manifold:
    """Extrude the closed polygon `outline`, given as (x, y) points, from z = 0 to `height`."""
    return _create_cross_section(outline).extrude(height)


def revolve_profile(profile: Polygon, side_count: int = _CIRCLE_SIDE_COUNT, degrees: float = 360) -> Manifold:
    """Revolve the closed polygon `profile`, given as (radius, z) points, by `degrees` about the z axis."""
    return _create_cross_section(profile).revolve(side_count, degrees)


def translate_solid(solid: Manifold, x: float = 0, y: float = 0, z: float = 0) -> Manifold:
    """Return `solid` translated by (x, y, z)."""
    return solid.translate((x, y, z))


def align_with_x(solid: Manifold) -> Manifold:
    """Rotate `solid` about the y axis so that its z axis points along x."""
    return solid.rotate((0, 90, 0))


def align_with_y(solid: Manifold) -> Manifold:
    """Rotate `solid` about the x axis so that its z axis points along y."""
    return solid.rotate((-90, 0, 0))


def unite_solids(solids: Iterable[Manifold]) -> Manifold:
    """Return the union of `solids`."""
    return Manifold.batch_boolean(list(solids), OpType.Add)


def repeat_circular(solid: Manifold, count: int, radius: float) -> Manifold:
    """Return a circular pattern of `count` copies of `solid`, at `radius` from the z axis."""
    return unite_solids(translate_solid(solid, radius).rotate((0, 0, 360 * i / count)) for i in range(count))


def repeat_grid(solid: Manifold, column_count: int, row_count: int, pitch_x: float, pitch_y: float) -> Manifold:
    """Return a centred rectangular pattern of `solid`, with columns `pitch_x` apart and rows `pitch_y` apart."""
    return unite_solids(
        translate_solid(solid, (column - (column_count - 1) / 2) * pitch_x, (row - (row_count - 1) / 2) * pitch_y)
        for column in range(column_count)
        for row in range(row_count)
    )


def convert_to_mesh(solid: Manifold) -> Mesh:
    """Convert `solid` to a triangle mesh."""
    mesh = solid.to_mesh()
    return Mesh(np.array(mesh.vert_properties[:, :3], np.float64, order="C"), np.array(mesh.tri_verts, np.int32))


def _create_cross_section(polygon: Polygon) -> CrossSection:
    return CrossSection.non_zero([np.array(polygon, float)])
