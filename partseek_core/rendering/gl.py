"""The optional OpenGL rasteriser: pyrender on EGL (a GPU or Mesa) or on OSMesa."""

import ctypes.util
import os
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from partseek_core.utils.errors import PartseekError

_INSTALL_HINT = (
    "install partseek with its `gl` extra, and a GL library: your GPU's EGL driver, "
    "or Mesa (on Debian, `apt-get install libegl1 libgl1-mesa-dri libglu1-mesa libosmesa6`)"
)
_MAX_CAUSE_LENGTH = 200  # characters of a library's error message
_SUBPIXEL_STEPS = 128
_CHANNEL_SHIFTS = np.array([0, 8, 16], np.int32)  # bit positions of red, green and blue in a face number


class GlRasteriser:
    """A `Rasteriser` that draws each face in a colour that encodes its index.

    Raises:
        PartseekError: pyrender or a GL library is missing, or no GL context can be created.
    """

    def __init__(self) -> None:
        # PyOpenGL and the drivers read these variables when they are loaded.
        os.environ["PYOPENGL_PLATFORM"] = _select_platform()
        os.environ.setdefault("LP_NUM_THREADS", "0")  # a worker has one core
        if assigned_gpu := os.environ.get("CUDA_VISIBLE_DEVICES", "").partition(",")[0]:  # set by Ray
            os.environ.setdefault("EGL_DEVICE_ID", assigned_gpu)
        try:
            import pyrender

            self._renderer = pyrender.OffscreenRenderer(1, 1)
        except Exception as error:  # each layer of the GL stack raises its own exception types
            cause = " ".join(str(error).split())[:_MAX_CAUSE_LENGTH]
            raise PartseekError(f"--renderer gl cannot start ({cause}); {_INSTALL_HINT}") from error

    def __call__(self, points: np.ndarray, faces: np.ndarray, size: int) -> np.ndarray:
        """Return the nearest and farthest face at each pixel, as `raster.rasterise_faces` does."""
        import pyrender

        primitive = pyrender.Primitive(
            _compute_device_coordinates(points, faces, size),
            color_0=_encode_face_colours(len(faces)),
            material=pyrender.MetallicRoughnessMaterial(alphaMode="OPAQUE", baseColorFactor=(1.0, 1.0, 1.0, 1.0)),
        )
        scene = pyrender.Scene(bg_color=(0.0, 0.0, 0.0, 0.0))
        node = scene.add(pyrender.Mesh([primitive]))
        scene.add(pyrender.OrthographicCamera(1, 1, znear=0.5, zfar=3.5))
        self._renderer.viewport_width = self._renderer.viewport_height = size

        flags = pyrender.RenderFlags.FLAT | pyrender.RenderFlags.SKIP_CULL_FACES
        face_buffers = []
        for z_sign in (1, -1):  # negating z makes the farthest faces the nearest
            scene.set_pose(node, np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, z_sign, -2], [0, 0, 0, 1]]))
            with _disable_multisampling():
                image, _ = self._renderer.render(scene, flags)
            face_buffers.append(_decode_face_colours(image))
        return np.array(face_buffers)


def _select_platform() -> str:
    """Return `PYOPENGL_PLATFORM` if it is set, else the first GL library that is installed."""
    if platform := os.environ.get("PYOPENGL_PLATFORM"):
        return platform
    for library in ("EGL", "OSMesa"):
        if ctypes.util.find_library(library):
            return library.lower()
    raise PartseekError(f"--renderer gl found neither EGL nor OSMesa; {_INSTALL_HINT}")


@contextmanager
def _disable_multisampling() -> Iterator[None]:
    """Intercept pyrender's request for multisampling, which would blend the colours of adjacent faces.

    pyrender enables it in every pass that draws vertex colours, and has no option to prevent that.
    """
    from OpenGL import GL
    from pyrender import renderer

    original_enable = renderer.glEnable

    def enable_unless_multisampling(capability: int) -> None:
        if capability == GL.GL_MULTISAMPLE:
            GL.glDisable(capability)
        else:
            original_enable(capability)

    renderer.glEnable = enable_unless_multisampling
    try:
        yield
    finally:
        renderer.glEnable = original_enable


def _compute_device_coordinates(points: np.ndarray, faces: np.ndarray, size: int) -> np.ndarray:
    """Return the (3 * m, 3) face corners, converted from pixels to the range -1 to 1 with y up."""
    # GL snaps vertices to 1/256 of a pixel. Snapping to odd multiples first stops that from moving an edge onto or
    # across a pixel centre.
    points = (np.ceil(points * _SUBPIXEL_STEPS) - 0.5) / _SUBPIXEL_STEPS
    corners = ((points - (size - 1) / 2) * np.array([2, -2, 2]) / size)[faces].reshape(-1, 3)
    corners[:, 2] /= np.abs(corners[:, 2]).max() + 1e-9
    return corners


def _encode_face_colours(face_count: int) -> np.ndarray:
    """Return an opaque RGBA colour for each face corner. RGB holds the face index plus 1; black is the background."""
    channels = np.arange(1, face_count + 1)[:, None] >> _CHANNEL_SHIFTS & 255
    return np.pad(channels.repeat(3, axis=0) / 255, ((0, 0), (0, 1)), constant_values=1)


def _decode_face_colours(image: np.ndarray) -> np.ndarray:
    """Return the face index at each pixel of `image`, or -1 for the background."""
    return image[..., :3].astype(np.int32) @ (1 << _CHANNEL_SHIFTS) - 1
