"""Initial transforms between two shapes, from their landmarks, their principal axes and their vertices.

Each hypothesis maps a frame of one shape onto a frame of the other. A frame is an origin, a main direction and a second
direction. An unchanged patch, the anchor, gives the first two exactly, and another patch gives the third.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from partseek_core.matching.shape import Shape

type Chirality = Literal[1, -1]

_MAX_PATCHES = 48  # of the first shape, among which the anchors and the second patches are selected
_MAX_ANCHORS = 3
_MAX_ANCHOR_MATCHES = 8
_MAX_SECOND_PATCHES = 3
_MAX_SECOND_MATCHES = 24
_MAX_SIZE_MISMATCH = 0.06  # the sum of the log ratios of `Landmarks.sizes`, which tessellation can explain
_MAX_POSITION_MISMATCH = 0.02  # in RMS radii
_MIN_LEVER = 0.03  # of a second patch from the main axis, in RMS radii
_MIN_DIRECTION_SINE = 0.2  # between a second direction and the main one
_MAX_LARGE_PATCHES = 6
_MAX_VERTEX_MATCHES = 12
_SWEEP_ANGLES = np.radians(np.arange(0, 360, 5))
_MIN_SWEEP_SPREAD_RATIO = 0.95  # two principal axes with a higher ratio are not reliable
_ANGLE_RESOLUTION = 2e-3  # radians


class _Frame(NamedTuple):
    origin: np.ndarray  # (3,)
    axes: np.ndarray  # (3, 3) orthonormal rows; the first is the main direction


def iter_hypotheses(first: Shape, second: Shape, scale: float, chirality: Chirality) -> Iterator[np.ndarray]:
    """Yield batches (k, 4, 4) of transforms that may map `first` onto `second`, the likeliest batch first."""
    for anchor, matches in _select_anchors(first, second, scale):
        frame = _create_frame(first.landmarks.centres[anchor], first.landmarks.directions[anchor])
        targets = [
            _create_frame(second.landmarks.centres[match], sign * second.landmarks.directions[match], chirality)
            for match in matches
            for sign in (1, -1)
        ]
        yield _create_landmark_transforms(first, second, frame, targets, scale)

    frame = _create_frame(np.zeros(3), np.eye(3)[0])
    targets = [_create_frame(np.zeros(3), sign * np.eye(3)[0], chirality) for sign in (1, -1)]
    yield np.concatenate([_create_transforms(frame, target, np.array([0, np.pi]), scale) for target in targets])
    yield _create_landmark_transforms(first, second, frame, targets, scale)
    if len(first.envelope.vertices) == len(second.envelope.vertices):
        yield _create_vertex_transforms(first, second, scale, chirality)
    if min(first.spreads[1:]) > _MIN_SWEEP_SPREAD_RATIO * max(first.spreads[1:]):
        yield np.concatenate([_create_transforms(frame, target, _SWEEP_ANGLES, scale) for target in targets])


def _select_anchors(first: Shape, second: Shape, scale: float) -> list[tuple[int, np.ndarray]]:
    """Return large patches of `first` that have few counterparts in `second`, each with those counterparts."""
    sizes = first.landmarks.sizes[:_MAX_PATCHES] * scale
    mismatches = _compute_size_mismatches(sizes, second.landmarks.sizes)
    best_mismatches = mismatches.min(axis=1)
    is_match = mismatches <= 2 * best_mismatches[:, None] + _MAX_SIZE_MISMATCH / 2
    costs = is_match.sum(axis=1) * (best_mismatches + _MAX_SIZE_MISMATCH / 4) / sizes[:, 0]

    # Among patches of equal size, the distance from the centroid identifies the counterpart.
    first_radii = np.linalg.norm(first.landmarks.centres[:_MAX_PATCHES], axis=1) * scale
    second_radii = np.linalg.norm(second.landmarks.centres, axis=1)
    anchors = []
    for anchor in np.argsort(costs, kind="stable")[:_MAX_ANCHORS]:
        matches = np.flatnonzero(is_match[anchor])
        ranks = mismatches[anchor, matches] + np.abs(second_radii[matches] - first_radii[anchor]) / second.radius
        anchors.append((anchor, matches[np.argsort(ranks)[:_MAX_ANCHOR_MATCHES]]))
    return anchors


def _compute_size_mismatches(first_sizes: np.ndarray, second_sizes: np.ndarray) -> np.ndarray:
    first_logs, second_logs = np.log(first_sizes), np.log(second_sizes)
    return np.abs(first_logs[:, 0, None] - second_logs[:, 0]) + np.abs(first_logs[:, 1, None] - second_logs[:, 1])


def _create_landmark_transforms(
    first: Shape, second: Shape, frame: _Frame, targets: list[_Frame], scale: float
) -> np.ndarray:
    """Return the transforms from `frame` to each of `targets` that align a second pair of patches.

    The second patch is one with few counterparts, since only such a patch breaks a near symmetry.
    """
    patch_count = len(first.landmarks.sizes)
    # Patches of equal size are consecutive, so the largest steps in size border the rare ones.
    steps = -np.diff(np.log(first.landmarks.sizes[:, 0]), prepend=np.inf, append=-np.inf)
    patches = np.argsort(-np.minimum(steps[:-1], steps[1:]), kind="stable")[: _MAX_PATCHES // 2]
    patches = np.union1d(patches, np.linspace(0, patch_count - 1, _MAX_PATCHES // 2).astype(int))
    heights, offsets = _get_cylindrical_coordinates((first.landmarks.centres[patches] - frame.origin) * scale, frame)
    has_lever = np.abs(offsets) > _MIN_LEVER * second.radius
    patches, heights, offsets = patches[has_lever], heights[has_lever], offsets[has_lever]
    size_mismatches = _compute_size_mismatches(first.landmarks.sizes[patches] * scale, second.landmarks.sizes)
    rows, columns = np.nonzero(size_mismatches < _MAX_SIZE_MISMATCH)
    _, directions = _get_cylindrical_coordinates(first.landmarks.directions[:_MAX_PATCHES], frame)
    directions = directions[np.abs(directions) > _MIN_DIRECTION_SINE][:1]

    transforms = []
    for target in targets:
        target_heights, target_offsets = _get_cylindrical_coordinates(second.landmarks.centres - target.origin, target)
        mismatches = np.abs(heights[rows] - target_heights[columns])
        mismatches += np.abs(np.abs(offsets[rows]) - np.abs(target_offsets[columns]))
        is_match = mismatches < _MAX_POSITION_MISMATCH * second.radius
        match_counts = np.bincount(rows[is_match], minlength=len(patches))
        rankings = np.lexsort((-np.abs(offsets), match_counts))
        rotations = [np.ones(1, complex)] if len(directions) == 0 else []
        for row in rankings[match_counts[rankings] > 0][:_MAX_SECOND_PATCHES]:
            pairs = np.flatnonzero(is_match & (rows == row))
            pairs = pairs[np.argsort(mismatches[pairs])[:_MAX_SECOND_MATCHES]]
            rotations.append(target_offsets[columns[pairs]] / offsets[row])

        # The directions of large faces remain valid when an edit has changed their sizes.
        _, target_directions = _get_cylindrical_coordinates(second.landmarks.directions[:_MAX_PATCHES], target)
        for direction in directions:
            is_parallel = np.abs(np.abs(target_directions) - abs(direction)) < _MIN_DIRECTION_SINE / 4
            aligned = target_directions[is_parallel][:_MAX_LARGE_PATCHES] / direction
            rotations += [aligned, -aligned]
        angles = np.angle(np.concatenate(rotations))
        _, distinct = np.unique(np.rint(angles / _ANGLE_RESOLUTION), return_index=True)
        transforms.append(_create_transforms(frame, target, angles[distinct], scale))
    return np.concatenate(transforms)


def _create_vertex_transforms(first: Shape, second: Shape, scale: float, chirality: Chirality) -> np.ndarray:
    """Return transforms that align two vertices, for equal meshes that have neither landmarks nor distinct axes."""
    vertices, target_vertices = first.envelope.vertices * scale, second.envelope.vertices
    radii, target_radii = np.linalg.norm(vertices, axis=1), np.linalg.norm(target_vertices, axis=1)
    # The outermost or the innermost vertex, whichever has fewer others at a similar radius.
    anchor = np.abs(radii - np.median(radii)).argmax()
    anchor = anchor if radii[anchor] > _MIN_LEVER * second.radius else radii.argmax()
    frame = _create_frame(np.zeros(3), vertices[anchor] / radii[anchor])
    heights, offsets = _get_cylindrical_coordinates(vertices, frame)
    other = (np.abs(offsets) * np.abs(radii - np.median(radii))).argmax()

    transforms = []
    for match in np.argsort(np.abs(target_radii - radii[anchor]))[:_MAX_VERTEX_MATCHES]:
        target = _create_frame(np.zeros(3), target_vertices[match] / (target_radii[match] or 1), chirality)
        target_heights, target_offsets = _get_cylindrical_coordinates(target_vertices, target)
        mismatches = np.abs(target_heights - heights[other]) + np.abs(np.abs(target_offsets) - abs(offsets[other]))
        angles = np.angle(target_offsets[np.argsort(mismatches)[:_MAX_VERTEX_MATCHES]]) - np.angle(offsets[other])
        transforms.append(_create_transforms(frame, target, angles, scale))
    return np.concatenate(transforms)


def _create_frame(origin: np.ndarray, direction: np.ndarray, chirality: Chirality = 1) -> _Frame:
    """Return a frame with the unit vector `direction` and an arbitrary second direction."""
    x, y, z = direction.tolist()
    sign = 1.0 if z >= 0 else -1.0
    a = -1 / (sign + z)
    b = x * y * a
    axes = np.array([[x, y, z], [1 + sign * x * x * a, sign * b, -sign * x], [b, sign + y * y * a, -y]])
    axes[2] *= chirality
    return _Frame(origin, axes)


def _get_cylindrical_coordinates(vectors: np.ndarray, frame: _Frame) -> tuple[np.ndarray, np.ndarray]:
    """Return the components of `vectors` (k, 3) along the main direction, and across it as complex numbers."""
    heights, real_parts, imaginary_parts = frame.axes @ vectors.T
    return heights, real_parts + 1j * imaginary_parts


def _create_transforms(source: _Frame, target: _Frame, angles: np.ndarray, scale: float) -> np.ndarray:
    """Return the transforms that map `source` onto `target` rotated by each of `angles` about its main direction."""
    rotations = np.zeros((len(angles), 3, 3))
    rotations[:, 0, 0] = 1
    rotations[:, 1, 1] = rotations[:, 2, 2] = np.cos(angles)
    rotations[:, 2, 1] = np.sin(angles)
    rotations[:, 1, 2] = -rotations[:, 2, 1]
    transforms = np.zeros((len(angles), 4, 4))
    transforms[:, :3, :3] = scale * target.axes.T @ rotations @ source.axes
    transforms[:, :3, 3] = target.origin - transforms[:, :3, :3] @ source.origin
    transforms[:, 3, 3] = 1
    return transforms
