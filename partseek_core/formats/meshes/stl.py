"""STL, binary and text."""

import re

import numpy as np

from partseek_core.formats.document import Document
from partseek_core.formats.meshes.text import PADDING_BYTES, UTF16_MARKS, normalise_encoding, parse_numbers
from partseek_core.formats.meshes.triangulation import create_polygon_mesh
from partseek_core.geometry.mesh import Mesh, validate_mesh
from partseek_core.utils.errors import InputError

_COUNT_OFFSET = 80  # after free text
_HEADER_BYTES = 84
_TRIANGLE_DTYPE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_TEXT_PROBE_BYTES = 512
# Other data that is read as float32 mostly has magnitudes outside this range.
_MIN_COORDINATE = 1e-30
_MAX_COORDINATE = 1e9
_MAX_OUTLIER_FRACTION = 0.1  # of the undeclared records, when they are classified as triangles or as other data


def read_stl(data: bytes) -> Document:
    """Parse an STL file. All solids of a text file form one mesh."""
    declared_count = int.from_bytes(data[_COUNT_OFFSET:_HEADER_BYTES], "little")
    expected_bytes = _HEADER_BYTES + declared_count * _TRIANGLE_DTYPE.itemsize
    if expected_bytes <= len(data):
        corners = _view_corners(data, _HEADER_BYTES)[:declared_count]
        if len(data) - expected_bytes >= _TRIANGLE_DTYPE.itemsize:
            corners = np.concatenate([corners, _read_undeclared_triangles(data[expected_bytes:], declared_count)])
    elif data.startswith(UTF16_MARKS) or b"\0" not in data.rstrip(b"\0")[:_TEXT_PROBE_BYTES]:
        return Document(_parse_text(normalise_encoding(data).lower()))
    elif _has_closed_surface(data):
        corners = _view_corners(data, _HEADER_BYTES)
    else:
        raise InputError(
            f"the file is truncated or not an STL file ({len(data):,} of the {expected_bytes:,} bytes that its "
            "header's triangle count requires); export it again"
        )
    vertices = corners.reshape(-1, 3)
    return Document(validate_mesh(vertices, np.arange(len(vertices), dtype=np.int32).reshape(-1, 3)))


def _view_corners(data: bytes, offset: int) -> np.ndarray:
    """Return the corners (n, 3, 3) of all complete records from `offset` on."""
    return np.frombuffer(data, _TRIANGLE_DTYPE, (len(data) - offset) // _TRIANGLE_DTYPE.itemsize, offset)["corners"]


def _read_undeclared_triangles(trailer: bytes, declared_count: int) -> np.ndarray:
    """Return the triangles (n, 3, 3) in the bytes after the declared ones: none if those are padding or other data."""
    corners = _view_corners(trailer, 0)
    content = trailer.strip(PADDING_BYTES)
    if not content or re.fullmatch(rb"[ -~\s]+", trailer.rstrip(PADDING_BYTES)):
        return corners[:0]
    is_triangle = _find_plausible_triangles(corners)
    nonzero_count = np.count_nonzero(corners.view(np.uint32).any(axis=(1, 2)))
    partial_record = trailer[len(corners) * _TRIANGLE_DTYPE.itemsize :]
    if is_triangle.sum() >= (1 - _MAX_OUTLIER_FRACTION) * nonzero_count:
        if re.fullmatch(rb"[ -~\s]*", partial_record.rstrip(PADDING_BYTES)):
            return corners[is_triangle]
    elif is_triangle.sum() <= _MAX_OUTLIER_FRACTION * nonzero_count and not _is_binary_stl(trailer):
        return corners[:0]
    raise InputError(
        f"the header's triangle count is {declared_count:,}, but {len(trailer):,} more bytes follow that are neither "
        "complete triangles nor padding; export the file again"
    )


def _find_plausible_triangles(corners: np.ndarray) -> np.ndarray:
    """Return a mask of the records whose `corners` (n, 3, 3) are ordinary coordinates and not a single point."""
    with np.errstate(invalid="ignore"):
        magnitudes = np.abs(corners)
        is_coordinate = (magnitudes == 0) | ((magnitudes > _MIN_COORDINATE) & (magnitudes < _MAX_COORDINATE))
        return is_coordinate.all(axis=(1, 2)) & (corners != corners[:, :1]).any(axis=(1, 2))


def _is_binary_stl(data: bytes) -> bool:
    """Return whether `data` starts with a header and the triangles that it declares, as concatenated files do."""
    count = int.from_bytes(data[_COUNT_OFFSET:_HEADER_BYTES], "little")
    if count == 0 or len(data) < _HEADER_BYTES + count * _TRIANGLE_DTYPE.itemsize:
        return False
    return bool(_find_plausible_triangles(_view_corners(data, _HEADER_BYTES)[:count]).mean() > _MAX_OUTLIER_FRACTION)


def _has_closed_surface(data: bytes) -> bool:
    """Return whether a binary file ends after a complete record, and each of its edges has an opposite one."""
    if len(data) <= _HEADER_BYTES or (len(data) - _HEADER_BYTES) % _TRIANGLE_DTYPE.itemsize:
        return False
    points, indices = np.unique(_view_corners(data, _HEADER_BYTES).reshape(-1, 3), axis=0, return_inverse=True)
    starts = indices.reshape(-1, 3)
    ends = np.roll(starts, 1, axis=1)
    edges = np.sort(starts * len(points) + ends, axis=None)
    opposite_edges = np.sort(ends * len(points) + starts, axis=None)
    return len(points) > 3 and np.array_equal(edges, opposite_edges)


def _parse_text(text: bytes) -> Mesh:
    if b"solid" not in text:
        raise InputError("not an STL file; export it again")
    if text.rfind(b"endsolid") < max(text.rfind(b"facet normal"), text.rfind(b"endloop")):
        raise InputError("the file is truncated (no 'endsolid' after the last triangle); export it again")
    loops = re.findall(rb"loop\s++vertex([^d]*+)", text)  # each match ends with the "en" of "endloop"
    coordinates = parse_numbers(b"".join(loops).replace(b"vertex", b" ").replace(b"en", b"  "))
    corner_counts = np.full(len(loops), 3)
    if len(coordinates) != 3 * corner_counts.sum():  # some exporters write larger polygons
        corner_counts = np.array([loop.count(b"vertex") + 1 for loop in loops])
    if len(coordinates) != 3 * corner_counts.sum():
        raise InputError("a vertex does not have 3 coordinates; export the file again")
    return create_polygon_mesh(coordinates.reshape(-1, 3), np.arange(corner_counts.sum()), corner_counts)
