"""The greyscale images that the deep encoder sees, each (IMAGE_SIZE, IMAGE_SIZE) uint8."""

from math import ceil, floor

import cv2
import numpy as np
from PIL import Image, ImageOps

from partseek_core.geometry.mesh import Mesh
from partseek_core.imaging.framing import draw_points
from partseek_core.imaging.masks import convert_to_grey, get_border_pixels
from partseek_core.rendering.cameras import compute_camera_frame
from partseek_core.rendering.shading import render_shaded_view
from partseek_core.utils.errors import InputError

IMAGE_SIZE = 160  # half the cost of the network's native 224 pixels, which pays for twice the views
_MARGIN = 4  # pixels
_CONTENT_SIZE = IMAGE_SIZE - 2 * _MARGIN
_WHITE = 255
_MIN_PHOTO_SIZE = 8  # pixels
_MIN_PHOTO_CONTRAST = 8  # grey levels
_UPSIDE_DOWN = np.array([[-1], [-1], [1]])

# The axes x, y and z are the part's longest, middle and shortest. It stands on each, and on both of its broad sides.
_FRAMES = np.array(
    [
        compute_camera_frame(60, -20, up=0) * _UPSIDE_DOWN,
        compute_camera_frame(155, -20, up=1) * _UPSIDE_DOWN,
        compute_camera_frame(120, 45, up=2),
        compute_camera_frame(320, -30, up=2) * _UPSIDE_DOWN,
    ]
)


def render_part_images(mesh: Mesh) -> np.ndarray:
    """Return four shaded views of the posed `mesh`, which depend on its shape and not on the axes of its file."""
    lower, upper = mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)
    # Each axis points to the side that extends further from the centroid: legs or a shank, which are drawn downwards.
    axes = np.diag(np.where(lower + upper < 0, -1.0, 1.0))[np.argsort(lower - upper, kind="stable")]
    views = [render_shaded_view(mesh, frame @ axes, _CONTENT_SIZE) for frame in _FRAMES]
    return np.array([np.pad(view, _MARGIN, constant_values=_WHITE) for view in views])


def draw_sketch_image(points: np.ndarray) -> np.ndarray:
    """Return the sketch `points` (n, 2) in black on white, with strokes 1.5 pixels wide."""
    ink = cv2.dilate(draw_points(points, 2 * _CONTENT_SIZE).view(np.uint8) * np.uint8(_WHITE), None)
    return _WHITE - np.pad(cv2.resize(ink, (_CONTENT_SIZE, _CONTENT_SIZE), interpolation=cv2.INTER_AREA), _MARGIN)


def prepare_photo(pixels: np.ndarray, box: tuple[float, float, float, float]) -> np.ndarray:
    """Return images (n, size, size) of the part of the uint8 image `pixels` within `box`, padded to a square.

    `box` is the left, top, right and bottom, in fractions of the width and height.
    """
    height, width = pixels.shape[:2]
    left, top, right, bottom = box
    region = pixels[floor(top * height) : ceil(bottom * height), floor(left * width) : ceil(right * width)]
    grey = convert_to_grey(region) if region.size else region
    if min(grey.shape) < _MIN_PHOTO_SIZE or np.ptp(grey) < _MIN_PHOTO_CONTRAST:
        raise InputError(
            f"the photo is blank or under {_MIN_PHOTO_SIZE} pixels wide within the crop box "
            f"{left:g},{top:g},{right:g},{bottom:g}; give a photo and a box that show the part"
        )
    scale = IMAGE_SIZE / max(grey.shape)
    resized = Image.fromarray(grey).resize([max(round(side * scale), 1) for side in grey.shape[::-1]])
    image = np.asarray(ImageOps.pad(resized, (IMAGE_SIZE, IMAGE_SIZE), color=int(np.median(get_border_pixels(grey)))))
    return np.array([image, image.T])  # a part lies in any direction
