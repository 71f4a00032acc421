"""Building a document from the display meshes of a part."""

from collections.abc import Sequence

import numpy as np

from partseek_core.formats.assembly import assemble_document
from partseek_core.formats.document import Component, Document
from partseek_core.formats.native.binary import create_corruption_error
from partseek_core.geometry.mesh import Body, Mesh, validate_mesh

MILLIMETRES_PER_METRE = 1000.0
EXPORT_REMEDY = "export it as STEP, or index with --converter"

_ENCRYPTION_SIGNATURE = b"HSKey"


class MissingGeometryError(Exception):
    """A valid file has no complete mesh. A reader returns the message as `Document.missing_geometry_reason`."""


def is_encrypted(data: bytes) -> bool:
    """Return whether `data` has the header of a known file encryption product."""
    return data.startswith(_ENCRYPTION_SIGNATURE)


def create_encrypted_document() -> Document:
    return Document(missing_geometry_reason="the file is encrypted; decrypt it, or save an unencrypted copy")


def triangulate_strips(strip_lengths: np.ndarray) -> np.ndarray:
    """Return the consistently wound triangles (m, 3) of consecutive strips, as indices into their joined vertices."""
    lengths = strip_lengths.astype(np.int64)
    triangle_counts = np.maximum(lengths - 2, 0)
    ranks = np.arange(triangle_counts.sum()) - np.repeat(np.cumsum(triangle_counts) - triangle_counts, triangle_counts)
    first = np.repeat(np.cumsum(lengths) - lengths, triangle_counts) + ranks
    parity = ranks % 2
    return np.stack([first + parity, first + 1 - parity, first + 2], axis=1)


def merge_meshes(meshes: Sequence[Mesh], scale: float = 1.0) -> Mesh:
    """Return the concatenation of `meshes`, multiplied by `scale`. Raise `InputError` if any triangle is invalid."""
    vertex_counts = np.array([len(mesh.vertices) for mesh in meshes])
    face_counts = [len(mesh.faces) for mesh in meshes]
    faces = np.concatenate([mesh.faces for mesh in meshes], dtype=np.int64)
    if ((faces < 0) | (faces >= np.repeat(vertex_counts, face_counts)[:, None])).any():
        raise create_corruption_error("a triangle has a vertex index that is out of range")
    faces += np.repeat(np.cumsum(vertex_counts) - vertex_counts, face_counts)[:, None]
    with np.errstate(invalid="ignore", over="ignore"):
        vertices = np.concatenate([mesh.vertices for mesh in meshes], dtype=np.float64) * scale
    if not np.isfinite(vertices).all():
        raise create_corruption_error("a vertex has a coordinate that is NaN or infinite")
    # Strips repeat vertices in order to turn, which yields triangles without area.
    corners = vertices.view("V24")[:, 0][faces]
    return validate_mesh(vertices, faces[(corners != np.roll(corners, 1, axis=1)).all(axis=1)])


def create_part_document(body_meshes: Sequence[Mesh]) -> Document:
    """Return the part whose bodies are `body_meshes`, which are validated and in millimetres."""
    if len(body_meshes) == 1:
        return Document(body_meshes[0])
    bodies = [Body(f"body {number}", 1, mesh) for number, mesh in enumerate(body_meshes, 1)]
    return assemble_document(bodies, [Component(body.name, np.eye(4), index) for index, body in enumerate(bodies)])
