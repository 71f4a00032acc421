import math
import random
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
import trimesh
from OCP.BRep import BRep_Builder
from OCP.BRepBuilderAPI import BRepBuilderAPI_GTransform, BRepBuilderAPI_NurbsConvert
from OCP.BRepPrimAPI import BRepPrimAPI_MakeCone, BRepPrimAPI_MakeSphere, BRepPrimAPI_MakeTorus
from OCP.gp import gp_Ax2, gp_Dir, gp_GTrsf, gp_Pnt
from OCP.TopAbs import TopAbs_FACE

from partseek_core.formats.brep.shapes import iter_children, iter_subshapes
from partseek_core.formats.registry import READERS
from partseek_core.geometry.surfaces import AXIS, HALF_ANGLE, MINOR_RADIUS, ORIGIN, RADIUS, SurfaceType
from partseek_core.utils.errors import InputError
from partseek_core.utils.sandbox import SandboxProcess
from tests.support.brep import create_iges_rectangle, create_step_boxes, create_step_rectangle
from tests.support.opencascade import (
    FreecadBuilder,
    create_block,
    create_drilled_plate,
    create_zip,
    serialize_iges,
    serialize_step,
    subtract_shape,
)

OBLIQUE_AXES = gp_Ax2(gp_Pnt(3, -4, 5), gp_Dir(1, 2, 3))


def serialize_fcstd(shape):
    builder = FreecadBuilder()
    builder.add_feature("Part", shape)
    return builder.serialize()


WRITERS = {"step": serialize_step, "iges": serialize_iges, "fcstd": serialize_fcstd}


def parse_shape(shape, format_name="step"):
    return READERS[format_name].parse(WRITERS[format_name](shape))


def compute_distances(points, surface_type, parameters):
    offsets = points - parameters[ORIGIN]
    heights = offsets @ parameters[AXIS]
    radii = np.linalg.norm(offsets - heights[:, None] * parameters[AXIS], axis=1)
    if surface_type == SurfaceType.PLANE:
        return heights
    if surface_type == SurfaceType.TORUS:
        return np.hypot(radii - parameters[RADIUS], heights) - parameters[MINOR_RADIUS]
    return radii - parameters[RADIUS] - heights * math.tan(parameters[HALF_ANGLE])


@pytest.mark.parametrize("format_name", WRITERS)
def test_area_and_volume_are_exact(format_name):
    brep = parse_shape(create_drilled_plate(), format_name).brep

    assert (brep.area, brep.volume) == pytest.approx((2200 + 8 * math.pi, 4000 - 80 * math.pi), rel=1e-5)


@pytest.mark.parametrize("format_name", WRITERS)
def test_mesh_is_watertight_and_wound_outwards(format_name):
    document = parse_shape(create_drilled_plate(), format_name)

    vertices, indices = np.unique(document.mesh.vertices, axis=0, return_inverse=True)
    mesh = trimesh.Trimesh(vertices, indices[document.mesh.faces], process=False)
    assert mesh.is_volume
    assert mesh.volume == pytest.approx(document.brep.volume, rel=1e-3)


@pytest.mark.parametrize("format_name", WRITERS)
def test_cavity_belongs_to_its_solid(format_name):
    document = parse_shape(subtract_shape(create_block(9, 9, 9), create_block(2, 2, 2, origin=(1, 1, 1))), format_name)

    assert [body.brep.volume for body in document.bodies] == pytest.approx([721])


def test_open_surface_has_no_volume():
    assert math.isnan(READERS["step"].parse(create_step_rectangle(3, 1)).brep.volume)


@pytest.mark.parametrize("is_b_spline", [False, True])
@pytest.mark.parametrize(
    ("shape", "expected_types"),
    [
        (create_drilled_plate(), {SurfaceType.PLANE, SurfaceType.CYLINDER}),
        (BRepPrimAPI_MakeCone(OBLIQUE_AXES, 6, 2, 9).Shape(), {SurfaceType.PLANE, SurfaceType.CONE}),
        (BRepPrimAPI_MakeSphere(OBLIQUE_AXES, 6).Shape(), {SurfaceType.SPHERE}),
        (BRepPrimAPI_MakeTorus(OBLIQUE_AXES, 6, 2).Shape(), {SurfaceType.TORUS}),
    ],
)
def test_triangles_lie_on_their_analytic_surfaces(shape, expected_types, is_b_spline):
    document = parse_shape(BRepBuilderAPI_NurbsConvert(shape).Shape() if is_b_spline else shape)

    triangle_faces, types, parameters = document.brep.surfaces
    assert set(types) == expected_types
    for face_index, surface_type in enumerate(types):
        points = document.mesh.vertices[document.mesh.faces[triangle_faces == face_index].ravel()]
        assert compute_distances(points, surface_type, parameters[face_index]) == pytest.approx(0, abs=1e-6)


def test_slightly_elliptical_hole_is_freeform():
    stretch = gp_GTrsf()
    stretch.SetValue(1, 1, 1.002)

    types = parse_shape(BRepBuilderAPI_GTransform(create_drilled_plate(), stretch).Shape()).brep.surfaces.types

    assert sorted(types) == [SurfaceType.FREEFORM] + [SurfaceType.PLANE] * 6


def test_solid_with_a_wrongly_trimmed_face_has_no_exact_geometry():
    block = create_block(9, 9, 1)
    bottom_face = list(iter_subshapes(block, TopAbs_FACE))[4]
    inner_face = list(iter_subshapes(create_block(7, 7, 1, origin=(1, 1, 0)), TopAbs_FACE))[4]
    bottom_face.Free(True)
    BRep_Builder().Add(bottom_face, next(iter_children(inner_face)))  # a hole that is wound like the outline

    assert parse_shape(block, "fcstd").brep is None


def test_tessellation_is_deterministic():
    data = serialize_step(create_drilled_plate())

    first, second = (READERS["step"].parse(data).mesh for _ in range(2))

    assert all(map(np.array_equal, first, second, strict=True))


def mutate_bytes(data, generator):
    """Change a few digits, which mostly keeps the syntax valid, and sometimes truncate the result."""
    mutated = bytearray(data)
    digit_offsets = [offset for offset, value in enumerate(data) if chr(value).isdecimal()]
    for offset in generator.sample(digit_offsets, 3):
        mutated[offset] = generator.choice(b"0123456789-#")
    return bytes(mutated[: generator.randrange(len(data))] if generator.random() < 0.2 else mutated)


def create_corrupt_file(format_name, generator):
    # OpenCascade's STEP and IGES writers include a counter and the date, which would make the corruption vary.
    if format_name == "step":
        return mutate_bytes(create_step_boxes(((0, 0, 0), (4, 2, 1))), generator)
    if format_name == "iges":
        return mutate_bytes(create_iges_rectangle(3, 1), generator)
    with ZipFile(BytesIO(serialize_fcstd(create_block(4, 2, 1)))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = generator.choice(["Document.xml", "Part.brp"])
    return create_zip(members | {name: mutate_bytes(members[name], generator)})


@pytest.fixture(scope="module")
def sandbox():
    return SandboxProcess(timeout_seconds=15)


@pytest.mark.parametrize("format_name", WRITERS)
def test_corrupt_file_gives_a_consistent_document_or_an_input_error(format_name, sandbox):
    generator = random.Random(0)
    for _ in range(12):
        try:
            document = READERS[format_name].read(create_corrupt_file(format_name, generator), sandbox)
        except InputError:
            continue
        if document.brep is not None:
            assert len(document.brep.surfaces.triangle_faces) == len(document.mesh.faces)
