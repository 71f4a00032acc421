from collections import Counter

import manifold3d
import numpy as np
import pytest
import trimesh

from partseek_core.geometry.small_matrices import compute_principal_axes
from partseek_core.geometry.surfaces import HALF_ANGLE, MINOR_RADIUS, RADIUS, SurfaceType
from tests.support.machined_parts import (
    build_mesh_solid,
    create_box,
    create_cone,
    create_cylinder,
    create_sphere,
    create_torus,
    cut_shapes,
    fuse_shapes,
    move_randomly,
    read_solid,
)


def count_types(solid):
    return Counter(SurfaceType(value).name.lower() for value in solid.surfaces.types)


def get_parameter(solid, surface_type, column):
    return sorted(np.abs(solid.surfaces.parameters[solid.surfaces.types == surface_type, column]))


def convert_manifold(manifold):
    mesh = manifold.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)


@pytest.mark.parametrize("step_degrees", [4, 12, 20])
@pytest.mark.parametrize(
    ("shape", "surface_type", "column", "expected", "plane_count"),
    [
        (create_cylinder(32, 200), SurfaceType.CYLINDER, RADIUS, 16, 2),
        (create_cone(40, 20, 10), SurfaceType.CONE, HALF_ANGLE, np.pi / 4, 2),
        (create_cone(20, 0, 10), SurfaceType.CONE, HALF_ANGLE, np.pi / 4, 1),
        (create_sphere(50), SurfaceType.SPHERE, RADIUS, 25, 0),
        (create_torus(30, 5), SurfaceType.TORUS, MINOR_RADIUS, 5, 0),
    ],
    ids=["cylinder", "frustum", "cone", "sphere", "torus"],
)
def test_primitive_is_recovered_at_any_density(shape, surface_type, column, expected, plane_count, step_degrees):
    solid = read_solid(move_randomly(shape, step_degrees), "stl", step_degrees)
    assert count_types(solid) == Counter({surface_type.name.lower(): 1, "plane": plane_count})
    assert get_parameter(solid, surface_type, column) == pytest.approx([expected], abs=1e-3)


@pytest.mark.parametrize(
    ("side_count", "expected"),
    [(6, {"plane": 8}), (8, {"plane": 10}), (10, {"plane": 2, "cylinder": 1}), (2000, {"plane": 2, "cylinder": 1})],
)
def test_prism_is_a_cylinder_only_with_many_sides(side_count, expected):
    prism = trimesh.creation.cylinder(5, 20, sections=side_count)
    assert count_types(build_mesh_solid(prism)) == expected


def test_narrow_flat_on_a_shaft_is_a_plane():
    shaft = cut_shapes(create_cylinder(20, 50), create_box((5, 20, 50), (9.7, -10, 0)))
    assert count_types(read_solid(move_randomly(shaft, 0), "stl", 4)) == {"plane": 3, "cylinder": 1}


def test_tangent_planes_are_not_part_of_a_cylinder():
    link = fuse_shapes(create_box((30, 10, 4), (0, -5, 0)), create_cylinder(10, 4), create_cylinder(10, 4, (30, 0, 0)))
    assert count_types(read_solid(move_randomly(link, 0), "stl")) == {"plane": 4, "cylinder": 2}


def test_chamfered_edges_are_planes():
    outline = manifold3d.CrossSection([[(0, 0), (10, 0), (12, 1), (19, 8), (0, 8)]])
    assert count_types(build_mesh_solid(convert_manifold(outline.extrude(5)))) == {"plane": 7}


def test_cylinders_that_were_intersected_as_meshes_are_recovered():
    shaft = manifold3d.Manifold.cylinder(40, 10, quality=48, center=True)
    drill = manifold3d.Manifold.cylinder(40, 3, quality=24, center=True).rotate((90, 0, 10))
    solid = build_mesh_solid(convert_manifold(shaft - drill))
    assert get_parameter(solid, SurfaceType.CYLINDER, RADIUS) == pytest.approx([3, 10], abs=1e-3)
    assert count_types(solid) == {"plane": 2, "cylinder": 2}


def test_t_junctions_do_not_split_faces():
    prism = trimesh.creation.cylinder(5, 20, sections=32)
    vertices, faces = trimesh.remesh.subdivide(
        prism.vertices, prism.faces, face_index=np.arange(0, len(prism.faces), 3)
    )
    assert count_types(build_mesh_solid(trimesh.Trimesh(vertices, faces, process=False))) == {"plane": 2, "cylinder": 1}


@pytest.mark.parametrize("number_format", ["%.3f", "%.4f", "%g", "%e"])
def test_coordinates_that_were_rounded_to_text_are_recovered(number_format):
    tube = trimesh.creation.annulus(8, 20, 30, sections=48, transform=trimesh.transformations.euler_matrix(1, 2, 3))
    rounded = trimesh.Trimesh(np.char.mod(number_format, tube.vertices).astype(float), tube.faces, process=False)
    assert count_types(build_mesh_solid(rounded)) == {"plane": 2, "cylinder": 2}


def test_organic_surface_is_one_freeform_face():
    blob = trimesh.creation.icosphere(4)
    blob.vertices *= 1 + 0.2 * np.sin(3 * blob.vertices @ [[1], [0.7], [0.3]]) * np.cos(2 * blob.vertices[:, 1:2])
    assert count_types(build_mesh_solid(blob)) == {"freeform": 1}


@pytest.mark.parametrize("seed", range(5))
def test_principal_axes_are_in_ascending_order(seed):
    vectors = np.random.default_rng(seed).normal(size=(5, 3))
    expected = np.linalg.eigh(vectors.T @ vectors)[1]
    assert np.abs(compute_principal_axes(vectors) @ expected) == pytest.approx(np.eye(3), abs=1e-9)
