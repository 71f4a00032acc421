"""Building a document from a tree of placed components."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from partseek_core.formats.document import Component, Document
from partseek_core.geometry.mesh import MAX_TRIANGLES, Body, validate_mesh
from partseek_core.geometry.surfaces import Brep, Surfaces
from partseek_core.utils.errors import TooLargeError

MAX_INSTANCES = 1_000_000
MAX_NESTING_DEPTH = 64

type _Instance = tuple[int, np.ndarray]  # a body index, and its (4, 4) transform to the document's coordinates


def assemble_document(bodies: Sequence[Body], components: Sequence[Component]) -> Document:
    """Return the model that `components` place. The `instance_count` of each of `bodies` is computed here.

    Raises `InputError` if they place no triangle, and `TooLargeError` if they exceed a limit.
    """
    instances = []
    triangle_count = 0
    for node_count, (body_index, transform) in enumerate(_iter_nodes(components, np.eye(4), depth=0), 1):
        if body_index is not None:
            instances.append((body_index, transform))
            triangle_count += len(bodies[body_index].mesh.faces)
        if node_count > MAX_INSTANCES or triangle_count > MAX_TRIANGLES:
            raise TooLargeError(
                f"the assembly is over the limit of {MAX_INSTANCES:,} components or {MAX_TRIANGLES:,} triangles; "
                "export its subassemblies separately"
            )
    vertices = [np.empty((0, 3))]
    faces = [np.empty((0, 3), np.int32)]
    vertex_count = 0
    for body_index, transform in instances:
        mesh = bodies[body_index].mesh
        is_reflection = np.linalg.det(transform[:3, :3]) < 0
        vertices.append(mesh.vertices @ transform[:3, :3].T + transform[:3, 3])
        faces.append((mesh.faces[:, ::-1] if is_reflection else mesh.faces) + vertex_count)
        vertex_count += len(mesh.vertices)
    instance_counts = Counter(body_index for body_index, _ in instances)
    return Document(
        validate_mesh(np.concatenate(vertices), np.concatenate(faces)),
        bodies=tuple(body._replace(instance_count=instance_counts[index]) for index, body in enumerate(bodies)),
        brep=_combine_breps(bodies, instances),
        components=tuple(components),
    )


def _iter_nodes(
    components: Sequence[Component], parent_transform: np.ndarray, depth: int
) -> Iterator[tuple[int | None, np.ndarray]]:
    if depth > MAX_NESTING_DEPTH:
        raise TooLargeError(f"the assembly is nested over {MAX_NESTING_DEPTH} levels deep; flatten it")
    for component in components:
        transform = parent_transform @ component.transform
        yield component.body_index, transform
        yield from _iter_nodes(component.children, transform, depth + 1)


def _combine_breps(bodies: Sequence[Body], instances: list[_Instance]) -> Brep | None:
    """Return the exact geometry of all instances, or None unless every body has some."""
    placed = []
    face_count = 0
    area = volume = 0.0
    for body_index, transform in instances:
        brep = bodies[body_index].brep
        if brep is None:
            return None
        surfaces = brep.surfaces.transform(transform)
        placed.append(surfaces._replace(triangle_faces=surfaces.triangle_faces + face_count))
        face_count += len(surfaces.types)
        volume_scale = abs(np.linalg.det(transform[:3, :3]))
        area += brep.area * volume_scale ** (2 / 3)
        volume += brep.volume * volume_scale
    return Brep(Surfaces(*map(np.concatenate, zip(*placed, strict=True))), area, volume)
