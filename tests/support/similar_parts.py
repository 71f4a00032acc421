"""Parametric parts for the tests of duplicate detection. Each parameter changes one feature.

`side_count` is always the number of segments per circle, so it changes only the tessellation.
"""

import numpy as np
from manifold3d import Manifold
from scipy.spatial.transform import Rotation

from partseek.datasets.solids import (
    convert_to_mesh,
    create_box,
    create_cylinder,
    create_through_hole,
    extrude_outline,
    repeat_circular,
    repeat_grid,
    revolve_profile,
    translate_solid,
)
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.geometry.preview import pack_preview
from partseek_core.geometry.solid import build_solid
from partseek_core.geometry.welding import weld_vertices
from partseek_core.matching.shape import Shape
from partseek_core.matching.signature import ShapeRecord, compute_measures


def create_shape_record(mesh):
    """Pose and measure `mesh`, and return the columns that duplicate detection reads."""
    posed = compute_canonical_pose(validate_mesh(*mesh))
    welded = weld_vertices(posed.mesh)
    measures = compute_measures(welded, posed.radius)
    return ShapeRecord(measures["signature"], measures["roughness"], measures["radius"])


def create_shape(mesh, millimetres_per_unit=1.0):
    return Shape(build_solid(validate_mesh(*mesh), None), millimetres_per_unit)


def create_preview_shape(mesh):
    """Return the shape of `mesh` as a format 1 store has it."""
    posed = compute_canonical_pose(validate_mesh(*mesh))
    return Shape.from_preview(pack_preview(weld_vertices(posed.mesh)), posed.radius)


def apply_random_pose(mesh, seed=0, scale=1.0, distance=1e3):
    """Return `mesh` as a shuffled triangle soup, randomly rotated and translated by up to `distance` along each axis.

    A negative `scale` mirrors it.
    """
    rng = np.random.default_rng(seed)
    vertices = mesh.vertices @ Rotation.random(rng=rng).as_matrix() * scale + rng.uniform(-distance, distance, 3)
    corners = vertices[rng.permutation(mesh.faces)].reshape(-1, 3)
    return Mesh(corners, np.arange(len(corners), dtype=np.int32).reshape(-1, 3))


def create_bar(length=100.0):
    return convert_to_mesh(create_box(length, 20, 10))


def create_shaft(length=100.0):
    return convert_to_mesh(create_cylinder(5, length))


def create_folded_plate(rise=10.0):
    """Return a plate with one shallow fold, which must not be mistaken for the tessellation of a curve."""
    return convert_to_mesh(extrude_outline([(0, 0), (50, 0), (100, rise), (100, rise + 2), (50, 2), (0, 2)], 60))


def create_perforated_plate(side_count=48, hole_x=0.0):
    """Return a plate with so many faces that its preview is decimated."""
    hole_grid = repeat_grid(create_through_hole(5, side_count), 8, 6, 30, 30)
    small_hole = translate_solid(create_through_hole(2, side_count), hole_x, 90)
    return convert_to_mesh(create_box(300, 200, 5) - hole_grid - small_hole)


def create_bracket(side_count=32, length=60.0, hole=4.0):
    """Return a chiral L-bracket. `hole` is the radius of the larger of its two holes."""
    solid = create_box(length, 40, 5) + translate_solid(create_box(length, 5, 30), y=17.5)
    large_hole = translate_solid(create_through_hole(hole, side_count), 15, -5)
    small_hole = translate_solid(create_through_hole(2, side_count), -20, -12)
    return convert_to_mesh(solid - large_hole - small_hole)


def create_panel(side_count=32, hole_x=100.0, hole_radius=1.5, thickness=2.0):
    """Return a large plate with a fixed large hole and an adjustable small hole."""
    small_hole = translate_solid(create_through_hole(hole_radius, side_count), hole_x, 60)
    large_hole = translate_solid(create_through_hole(20, side_count), -150, 0)
    return convert_to_mesh(create_box(500, 300, thickness) - small_hole - large_hole)


def create_flange(side_count=32, pin_angle=20.0):
    """Return a round part with an ambiguous pose, made chiral by a pin hole `pin_angle` degrees from a keyway."""
    solid = create_cylinder(50, 8, side_count) + create_cylinder(20, 25, side_count)
    bore = create_through_hole(10, side_count)
    bolt_holes = repeat_circular(create_through_hole(4, side_count), 6, 38)
    pin_hole = translate_solid(create_through_hole(1, side_count), 28).rotate((0, 0, pin_angle))
    keyway = translate_solid(create_box(3, 2, 100), 10, z=-50)
    return convert_to_mesh(solid - bore - bolt_holes - pin_hole - keyway)


def create_screw(side_count=32, length=40.0, turns=16):
    """Return a screw whose thread is modelled as `turns` circular grooves."""
    pitch = 1.25
    grooves = [point for turn in range(turns) for point in ((4, pitch * turn), (3.25, pitch * (turn + 0.5)))]
    shank_and_head = [(4, pitch * turns), (4, length), (6.5, length), (6.5, length + 8), (0, length + 8)]
    return convert_to_mesh(revolve_profile([(0, 0), *grooves, *shank_and_head], side_count))


def create_washer(side_count=32, bore_radius=5.3):
    return convert_to_mesh(create_cylinder(10, 2, side_count) - create_through_hole(bore_radius, side_count))


def create_cube(side_count=32, hole_depth=3.0):
    """Return a cube with nearly isotropic moments, made chiral by three unequal blind holes."""
    holes = (
        create_cylinder(1, hole_depth, side_count),
        create_cylinder(1.2, 3, side_count).rotate((0, 90, 0)),
        create_cylinder(1.4, 3, side_count).rotate((-90, 0, 0)),
    )
    face_centres = ((0, 0, -20), (-20, 0, 0), (0, -20, 0))
    solid = Manifold.cube((40, 40, 40), center=True)
    for hole, face_centre in zip(holes, face_centres, strict=True):
        solid -= translate_solid(hole, *face_centre)
    return convert_to_mesh(solid)


def create_ball(side_count=32, angle=60.0):
    """Return a sphere with two blind holes, `angle` degrees apart."""
    small_hole = translate_solid(create_cylinder(2, 10, side_count), z=15)
    large_hole = small_hole.scale((1.5, 1.5, 1)).rotate((angle, 0, 0))
    return convert_to_mesh(Manifold.sphere(20, side_count) - small_hole - large_hole)


def create_sheet(side_count=32, hole_x=10.0):
    """Return an open surface: a flat disc with one hole."""
    vertices, faces = convert_to_mesh(
        create_cylinder(30, 1, side_count) - translate_solid(create_through_hole(3, side_count), hole_x)
    )
    is_bottom_face = (vertices[faces, 2] == 0).all(axis=1)
    return Mesh(vertices, faces[is_bottom_face])
