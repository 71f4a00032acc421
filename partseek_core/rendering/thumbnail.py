"""Shaded thumbnails, by which users recognise a part in search results."""

from io import BytesIO

import numpy as np
from PIL import Image

from partseek_core.geometry.pose import PosedMesh
from partseek_core.rendering.cameras import compute_camera_frame
from partseek_core.rendering.shading import render_shaded_view

THUMBNAIL_SIZE = 160  # in pixels
_AZIMUTH_DEGREES = -55
_ELEVATION_DEGREES = 28


def render_thumbnail(posed: PosedMesh) -> bytes:
    """Return a grey-on-white WebP image of `posed`, `THUMBNAIL_SIZE` pixels square.

    The camera is above a corner, and the canonical axis nearest to the file's +z points up.
    """
    up_axis = int(np.abs(posed.axes[:, 2]).argmax())
    up_sign = np.sign(posed.axes[up_axis, 2])
    frame = compute_camera_frame(_AZIMUTH_DEGREES, _ELEVATION_DEGREES * up_sign, up_axis) * [[up_sign], [up_sign], [1]]

    output = BytesIO()
    Image.fromarray(render_shaded_view(posed.mesh, frame, THUMBNAIL_SIZE)).save(output, "WEBP", quality=60, method=0)
    return output.getvalue()
