import numpy as np
import pytest
import trimesh

from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.geometry.solid import build_solid, pack_solid, unpack_solid
from partseek_core.geometry.surfaces import PARAMETER_COUNT, Brep, Surfaces, SurfaceType


def create_triangle_soup(triangles):
    return validate_mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))


def create_box_triangles(size=10, offset=0):
    return trimesh.creation.box((size, size, size)).triangles + offset


def compute_signed_volume(mesh):
    return trimesh.Trimesh(*mesh, process=False).volume


def test_welding_moves_no_vertex():
    triangles = create_box_triangles() + np.random.default_rng(0).normal(0, 1e-9, (12, 3, 3))
    solid = build_solid(create_triangle_soup(triangles), None)
    assert len(solid.mesh.vertices) == 8
    assert np.isin(solid.mesh.vertices, triangles).all()


@pytest.mark.parametrize("reversed_count", [0, 3, 12])
def test_solid_is_wound_outwards(reversed_count):
    triangles = create_box_triangles()
    triangles[:reversed_count] = triangles[:reversed_count, ::-1]
    assert compute_signed_volume(build_solid(create_triangle_soup(triangles), None).mesh) == pytest.approx(1000)


@pytest.mark.parametrize(("offset", "expected_volume"), [(0, 992), (20, 1008)])
def test_inverted_shell_is_a_void_only_inside_another_shell(offset, expected_volume):
    triangles = np.concatenate([create_box_triangles(), create_box_triangles(2, offset)[:, ::-1]])
    solid = build_solid(create_triangle_soup(triangles), None)
    assert compute_signed_volume(solid.mesh) == pytest.approx(expected_volume)


def test_exact_faces_follow_their_triangles_when_a_degenerate_one_is_dropped():
    triangles = np.concatenate([np.zeros((1, 3, 3)), create_box_triangles()])
    types = np.array([SurfaceType.CONE, SurfaceType.FREEFORM], np.uint8)
    surfaces = Surfaces(np.array([0] + [1] * 12, np.int32), types, np.zeros((2, PARAMETER_COUNT)))
    solid = build_solid(create_triangle_soup(triangles), Brep(surfaces, 600, 1000))
    assert solid.is_exact
    assert solid.surfaces.types.tolist() == [SurfaceType.FREEFORM]
    assert solid.surfaces.triangle_faces.tolist() == [0] * 12


@pytest.mark.parametrize("offset", [0, 1e6])
def test_packing_is_precise_wherever_the_part_lies(offset):
    sphere = trimesh.creation.icosphere(2, radius=5)
    solid = build_solid(Mesh(sphere.vertices + offset, sphere.faces.astype(np.int32)), None)
    unpacked = unpack_solid(pack_solid(solid))
    assert np.abs(unpacked.mesh.vertices - solid.mesh.vertices).max() < 1e-7 * 10
    assert np.array_equal(unpacked.mesh.faces, solid.mesh.faces)
    assert all(map(np.array_equal, unpacked.surfaces, solid.surfaces, strict=True))
    assert not unpacked.is_exact
