import numpy as np
import pytest

from partseek_core.geometry.surfaces import SurfaceType
from partseek_core.matching.regions import FacedSolid, Region, select_feature_faces
from tests.support.machined_parts import (
    DOWN,
    create_box,
    create_cylinder,
    create_plate,
    cut_shapes,
    fuse_shapes,
    move_randomly,
    read_solid,
)

STOCK = create_plate([], (50, 40, 12))
HOST = create_plate([(45, 30, 6), (-45, 30, 8)], (120, 90, 20))


def add_pocket(stock, length=20, depth=5):
    return cut_shapes(stock, create_box((length, 12, depth), (-10, -6, -depth)))


def add_keyway(stock, length=20):
    ends = [create_cylinder(8, 4, (x, 0, 0), DOWN) for x in (-10, length - 10)]
    return cut_shapes(stock, create_box((length, 8, 4), (-10, -4, -4)), *ends)


def add_blind_hole(stock, diameter=10):
    return cut_shapes(stock, create_cylinder(diameter, 6, direction=DOWN))


def add_bosses(stock, pitch=20):
    return fuse_shapes(stock, create_cylinder(6, 5, (-10, 0, 0)), create_cylinder(8, 5, (pitch - 10, 0, 0)))


def add_chiral_pockets(stock, side=1):
    centres = [(-10, 0), (10, 0), (10, 12 * side)]
    return cut_shapes(stock, *(create_cylinder(4 + i, 5, (x, y, 0), DOWN) for i, (x, y) in enumerate(centres)))


def read_feature(shape):
    solid = FacedSolid(read_solid(move_randomly(shape, 1), "step"))
    return Region(solid, select_feature_faces(solid))


def has_region(shape, region, file_type="step", allows_mirror=True):
    target = FacedSolid(read_solid(move_randomly(shape, 2), file_type, 20))
    return region.measure_deviation(target, 0.1, allows_mirror=allows_mirror) is not None


@pytest.mark.parametrize("file_type", ["step", "stl"])
@pytest.mark.parametrize(
    ("add_feature", "change"),
    [
        (add_pocket, {"length": 20.5}),
        (add_pocket, {"depth": 5.3}),
        (add_keyway, {"length": 20.5}),
        (add_blind_hole, {"diameter": 10.3}),
        (add_bosses, {"pitch": 20.5}),
    ],
)
def test_feature_is_found_only_with_its_dimensions(add_feature, change, file_type):
    region = read_feature(add_feature(STOCK))
    assert has_region(add_feature(HOST), region, file_type)
    assert not has_region(add_feature(HOST, **change), region, file_type)
    assert not has_region(HOST, region, file_type)


def test_mirror_image_is_found_only_if_allowed():
    region = read_feature(add_chiral_pockets(STOCK))
    mirrored = add_chiral_pockets(HOST, side=-1)
    assert has_region(add_chiral_pockets(HOST), region, allows_mirror=False)
    assert has_region(mirrored, region)
    assert not has_region(mirrored, region, allows_mirror=False)


def test_boss_does_not_match_a_hole_of_its_size():
    assert not has_region(fuse_shapes(HOST, create_cylinder(10, 6)), read_feature(add_blind_hole(STOCK)))


@pytest.mark.parametrize("add_feature", [add_pocket, add_keyway, add_blind_hole])
def test_every_single_face_is_found_in_a_mesh_of_its_part(add_feature):
    shape = add_feature(create_plate([], (40, 40, 12)))
    solid = FacedSolid(read_solid(shape, "step"))
    assert all(has_region(shape, Region(solid, [face]), "stl") for face in range(len(solid.table)))


def test_split_faces_are_merged():
    solid = FacedSolid(read_solid(fuse_shapes(create_cylinder(10, 5), create_cylinder(10, 5, (0, 0, 5))), "step"))
    assert np.sort(solid.surfaces.types).tolist() == [SurfaceType.PLANE, SurfaceType.PLANE, SurfaceType.CYLINDER]
