import numpy as np
import pytest
import trimesh

from partseek.datasets.solids import convert_to_mesh, create_box, create_cylinder, translate_solid
from partseek.datasets.vault import generate_part
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.rendering.cameras import FRONT_FRAMES, VIEW_FRAMES, compute_camera_frame
from partseek_core.rendering.views import render_views

CONTENT_SIZE = 120  # a view's 128 pixels, less its margins
TOP_CAMERA = compute_camera_frame(-90, 90)[None]


@pytest.fixture(scope="module")
def sphere_views():
    sphere = trimesh.creation.icosphere(4)
    return render_views(Mesh(np.array(sphere.vertices, np.float32), np.array(sphere.faces, np.int32)))


def test_sphere_silhouette_is_a_disc(sphere_views):
    assert sphere_views.silhouettes.sum(axis=(1, 2)) == pytest.approx(np.pi * (CONTENT_SIZE / 2) ** 2, rel=0.01)


def test_sphere_has_lines_only_on_its_contour(sphere_views):
    _, y, x = np.nonzero(sphere_views.lines)

    assert np.abs(np.hypot(x - 63, y - 63) - CONTENT_SIZE / 2).max() <= 2


def test_box_silhouette_has_the_projected_area_in_every_view():
    box = convert_to_mesh(create_box(1, 2, 3))
    side_areas = [6, 3, 2]

    for frame, silhouette in zip(VIEW_FRAMES, render_views(box).silhouettes, strict=True):
        pixels_per_unit = CONTENT_SIZE / np.ptp(box.vertices @ frame[:2].T, axis=0).max()
        assert silhouette.sum() == pytest.approx(np.abs(frame[2]) @ side_areas * pixels_per_unit**2, rel=0.02)


def test_pocket_is_visible_only_from_its_own_side():
    block = convert_to_mesh(create_box(4, 4, 1) - translate_solid(create_box(2, 2, 1), z=0.5))

    top_view, bottom_view = render_views(block, TOP_CAMERA).lines

    assert np.flatnonzero(top_view[64]).tolist() == [3, 33, 93, 123]
    assert np.flatnonzero(bottom_view[64]).tolist() == [3, 123]


def test_silhouette_excludes_a_through_hole():
    washer = convert_to_mesh(create_cylinder(2, 1, 128) - create_cylinder(1, 1, 128))

    silhouette = render_views(washer, TOP_CAMERA).silhouettes[0]

    assert silhouette.sum() == pytest.approx(np.pi * (60**2 - 30**2), rel=0.01)


def test_wire_thinner_than_a_pixel_is_drawn_along_its_full_length():
    lines = render_views(convert_to_mesh(create_box(1000, 1, 1)), TOP_CAMERA).lines[0]

    assert lines.any(axis=0).sum() >= CONTENT_SIZE


def test_lines_do_not_depend_on_face_winding():
    mesh = compute_canonical_pose(generate_part("bracket", 1)).mesh
    flipped_faces = mesh.faces.copy()
    flipped_faces[::2] = flipped_faces[::2, ::-1]

    assert (render_views(mesh).lines != render_views(Mesh(mesh.vertices, flipped_faces)).lines).mean() < 1e-3


def test_opposite_views_equal_direct_renderings_from_their_cameras():
    mesh = compute_canonical_pose(generate_part("lever", 1)).mesh
    pair_count = len(FRONT_FRAMES)

    derived = render_views(mesh).silhouettes[pair_count:]
    direct = render_views(mesh, VIEW_FRAMES[pair_count:]).silhouettes[:pair_count]

    assert (derived != direct).mean() < 1e-3
