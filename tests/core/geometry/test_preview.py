import numpy as np
import pytest
import trimesh

from partseek.datasets.vault import generate_part
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.geometry.preview import MAX_PREVIEW_FACES, pack_preview, unpack_preview


@pytest.fixture(scope="module", params=["coarse", "dense"])
def posed_mesh(request):
    mesh = generate_part("housing", 0) if request.param == "coarse" else trimesh.creation.icosphere(6)
    return compute_canonical_pose(Mesh(np.array(mesh.vertices), np.array(mesh.faces, np.int32))).mesh


def compute_area(mesh):
    return trimesh.Trimesh(*mesh, process=False).area


def test_preview_size_is_bounded(posed_mesh):
    packed = pack_preview(posed_mesh)

    assert len(packed) < 40_000
    assert len(unpack_preview(packed).faces) <= MAX_PREVIEW_FACES


def test_preview_preserves_the_surface_area(posed_mesh):
    preview = unpack_preview(pack_preview(posed_mesh))

    assert compute_area(preview) == pytest.approx(compute_area(posed_mesh), rel=0.01)
