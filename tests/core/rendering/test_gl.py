from ctypes.util import find_library
from importlib.util import find_spec

import numpy as np
import pytest

from partseek.datasets.vault import generate_part
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.rendering.cameras import FRONT_FRAMES
from partseek_core.rendering.gl import GlRasteriser
from partseek_core.rendering.views import render_views
from partseek_core.utils.errors import PartseekError
from tests.support.helpers import FAMILIES, require_tool


@pytest.fixture(scope="module")
def gl_rasteriser():
    require_tool(find_spec("pyrender") and (find_library("EGL") or find_library("OSMesa")), "the `gl` extra, and Mesa")
    return GlRasteriser()


def compute_intersection_over_union(first, second, axis=None):
    return (first & second).sum(axis=axis) / (first | second).sum(axis=axis)


@pytest.mark.parametrize("family", FAMILIES)
def test_gl_views_match_the_default_rasteriser(gl_rasteriser, family):
    mesh = compute_canonical_pose(generate_part(family, 0)).mesh
    expected = render_views(mesh)

    actual = render_views(mesh, backend=gl_rasteriser)

    assert compute_intersection_over_union(actual.silhouettes, expected.silhouettes, axis=(1, 2)).min() >= 0.98
    assert compute_intersection_over_union(actual.lines, expected.lines) > 0.95


def test_gl_rendering_leaves_numpy_and_pyrender_unpatched(gl_rasteriser):
    from OpenGL import GL
    from pyrender import renderer

    render_views(generate_part("nut", 0), FRONT_FRAMES[:1], backend=gl_rasteriser)

    assert not hasattr(np, "infty")
    assert renderer.glEnable is GL.glEnable


def test_missing_gl_library_error_says_what_to_install(monkeypatch):
    monkeypatch.delenv("PYOPENGL_PLATFORM", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)

    with pytest.raises(PartseekError, match="apt-get install"):
        GlRasteriser()
