"""The 42 orthographic cameras from which a posed part is rendered.

They are the directions from which people draw: 6 face views, 12 edge views and 24 pictorial views (each of 6 faces
on top, seen from each of 4 corners). The set has the symmetry of a cube, so the order of the pose's axes does not
matter. Views `i` and `i + 21` are opposite, and one pass of the rasteriser produces both.
"""

import numpy as np

VIEW_SIZE = 128  # side of a view, in pixels
VIEW_MARGIN = 1 / 32  # blank border on each side, as a fraction of the view's size
_MIN_UPRIGHT_COSINE = 0.8  # between an axis and the image's up direction
_MIN_ELEVATION_SINE = -0.25  # a camera that is further below the horizon does not show the part upright


def compute_camera_frame(azimuth: float, elevation: float, up: int = 2) -> np.ndarray:
    """Return a (3, 3) rotation whose rows point right, up and towards the viewer.

    `azimuth` and `elevation` are in degrees. `up` is the index of the vertical axis, which the camera orbits.
    """
    azimuth, elevation = np.radians([azimuth, elevation])
    right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
    backward = np.array([np.cos(azimuth) * np.cos(elevation), np.sin(azimuth) * np.cos(elevation), np.sin(elevation)])
    return np.roll([right, np.cross(backward, right), backward], up + 1, axis=1)


_UP_AXES = (2, 0, 1)
FRONT_FRAMES = np.array(  # one camera of each opposite pair
    [compute_camera_frame(0, 0, up) for up in _UP_AXES]
    + [compute_camera_frame(azimuth, 0, up) for up in _UP_AXES for azimuth in (45, 135)]
    + [compute_camera_frame(azimuth, 30, up) for up in _UP_AXES for azimuth in (45, 135, 225, 315)]
)
VIEW_FRAMES = np.concatenate([FRONT_FRAMES, FRONT_FRAMES * [[1], [-1], [-1]]])
VIEW_COUNT = len(VIEW_FRAMES)
VIEW_KINDS = (["face"] * 3 + ["edge"] * 6 + ["pictorial"] * 12) * 2
FACE_VIEWS = np.array([[0, 21], [1, 22], [2, 23]])  # indices of the two views along each axis


def compute_upright_orientations(axes: np.ndarray) -> np.ndarray:
    """Return a uint8 bit mask for each view, given the (3, 3) `axes` of a `PosedMesh`.

    Bit k is set if a sketch that matches the view in orientation k was drawn with the file's y or z axis pointing up.
    The 8 orientations are in the order of `imaging.framing.generate_orientations`.
    """
    # Each is (views, 2): the components of the file's y and z axes along one camera axis.
    right, up, backward = np.moveaxis(VIEW_FRAMES @ axes[:, 1:], 1, 0)
    # A 90 degree rotation maps the sketch's up direction to the left, and mirroring then maps it to the right.
    cosines = np.array([up, up, -right, right, -up, -up, right, -right])
    is_upright = (cosines > _MIN_UPRIGHT_COSINE) & (backward > _MIN_ELEVATION_SINE)
    return np.asarray(np.packbits(is_upright.any(axis=2), axis=0, bitorder="little")[0])
