"""Conversion of polygons, triangle strips and triangle fans to triangles."""

import numpy as np

from partseek_core.formats.meshes.records import compute_offsets
from partseek_core.geometry.mesh import Mesh, validate_mesh

_AREA_TOLERANCE = 1e-9  # a triangle below this fraction of its polygon's area is degenerate
_QUAD_TRIANGLES = np.array([[0, 1, 2], [2, 3, 0]])


def create_polygon_mesh(vertices: np.ndarray, indices: np.ndarray, corner_counts: np.ndarray) -> Mesh:
    """Return the validated mesh of polygons. The arguments are those of `triangulate_polygons`."""
    return validate_mesh(vertices, triangulate_polygons(vertices, indices, corner_counts))


def triangulate_polygons(vertices: np.ndarray, indices: np.ndarray, corner_counts: np.ndarray) -> np.ndarray:
    """Return (m, 3) vertex indices that cover polygons, which may be concave or non-planar, and keep their winding.

    `indices` holds the polygons' concatenated indices into `vertices` (n, 3), and `corner_counts` the length of each.
    Points and line segments are skipped.
    """
    if (corner_counts == 3).all():
        return indices.reshape(-1, 3)
    starts = compute_offsets(corner_counts)
    faces = [np.empty((0, 3), np.int64)]
    for corner_count in np.unique(corner_counts[corner_counts >= 3]):
        polygons = indices[starts[corner_counts == corner_count, None] + np.arange(corner_count)]
        with np.errstate(all="ignore"):  # `validate_mesh` drops the faces that are not finite
            faces.append(polygons if corner_count == 3 else _triangulate_equal_polygons(vertices, polygons))
    return np.concatenate(faces)


def triangulate_fans(fans: np.ndarray) -> np.ndarray:
    """Return the (m, 3) triangles of `fans` (n, corners), which share the first corner of their row."""
    apexes = np.broadcast_to(fans[:, :1], fans[:, 2:].shape)
    return np.stack([apexes, fans[:, 1:-1], fans[:, 2:]], axis=-1).reshape(-1, 3)


def triangulate_strips(indices: np.ndarray) -> np.ndarray:
    """Return the (m, 3) triangles of the strips in `indices`, which are separated by -1."""
    triangles = np.column_stack([indices[:-2], indices[1:-1], indices[2:]])
    positions = np.arange(len(triangles))
    strip_starts = np.maximum.accumulate(np.where(triangles[:, 0] == -1, positions + 1, 0))
    is_reversed = (positions - strip_starts) % 2 == 1
    triangles[is_reversed] = triangles[is_reversed, ::-1]
    return triangles[(triangles != -1).all(axis=1)]


def _triangulate_equal_polygons(vertices: np.ndarray, polygons: np.ndarray) -> np.ndarray:
    """Triangulate `polygons` (n, corners). A fan is exact unless one of its triangles is wound against the polygon."""
    corners = vertices.take(polygons, axis=0, mode="clip")  # `validate_mesh` reports an index that is out of range
    spokes = corners[:, 1:] - corners[:, :1]
    fan_normals = np.cross(spokes[:, :-1], spokes[:, 1:])
    normals = fan_normals.sum(axis=1)
    area_fractions = np.einsum("ptx,px->pt", fan_normals, normals) / np.vecdot(normals, normals)[:, None]
    is_fan_invalid = (area_fractions < -_AREA_TOLERANCE).any(axis=1)
    if polygons.shape[1] == 4:
        quads = np.where(is_fan_invalid[:, None], np.roll(polygons, 1, axis=1), polygons)  # the other diagonal
        return np.concatenate([quads[:, triangle] for triangle in _QUAD_TRIANGLES])
    outlines = _project_polygons(corners[is_fan_invalid], normals[is_fan_invalid])
    clipped = [
        polygon[_clip_ears(outline)] for polygon, outline in zip(polygons[is_fan_invalid], outlines, strict=True)
    ]
    return np.concatenate([triangulate_fans(polygons[~is_fan_invalid]), *clipped])


def _project_polygons(corners: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Return `corners` (n, corners, 3) as anticlockwise 2D outlines, viewed along `normals` (n, 3)."""
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    x_axes = np.cross(normals, np.eye(3)[np.abs(normals).argmin(axis=1)])
    return (corners - corners[:, :1]) @ np.stack([x_axes, np.cross(normals, x_axes)], axis=-1)


def _clip_ears(outline: np.ndarray) -> np.ndarray:
    """Return the anticlockwise triangles (m, 3) of an anticlockwise `outline` (corners, 2)."""
    from mapbox_earcut import triangulate_float64

    corner_count = len(outline)
    triangles = triangulate_float64(outline, np.array([corner_count], np.uint32)).reshape(-1, 3).astype(np.int64)
    if len(triangles) in (0, corner_count - 2):
        return triangles
    # earcut omits collinear corners. Triangles without projected area reconnect them to the adjacent polygons.
    used = np.unique(triangles)
    omitted = np.setdiff1d(np.arange(corner_count), used)
    slivers = np.column_stack([used[np.searchsorted(used, omitted) - 1], omitted, (omitted + 1) % corner_count])
    areas = np.abs(np.linalg.det(outline[slivers[:, 1:]] - outline[slivers[:, :1]]))
    return np.concatenate([triangles, slivers[areas <= _AREA_TOLERANCE * np.ptp(outline, axis=0).prod()]])
