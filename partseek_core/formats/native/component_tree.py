"""Collecting the bodies and references of a native assembly while its tree is built."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from partseek_core.formats.assembly import MAX_INSTANCES, MAX_NESTING_DEPTH, assemble_document
from partseek_core.formats.document import Component, Document
from partseek_core.formats.native.display_mesh import EXPORT_REMEDY
from partseek_core.formats.source import Source
from partseek_core.geometry.mesh import Body, Mesh
from partseek_core.utils.errors import InputError, TooLargeError, wrap_parser_errors


class TreeBuilder:
    """Creates prototypes: components with the identity transform, which the caller copies for each instance."""

    def __init__(self) -> None:
        self._bodies: list[Body] = []
        self._missing_references: dict[str, None] = {}  # an ordered set

    @staticmethod
    def check_depth(depth: int) -> None:
        """Raise `TooLargeError` if `depth` exceeds the nesting limit, as it does in a cyclic tree."""
        if depth > MAX_NESTING_DEPTH:
            raise TooLargeError(f"the assembly is nested over {MAX_NESTING_DEPTH} levels deep; flatten it")

    def add_part(self, name: str, mesh: Mesh, reference: str | None = None) -> Component:
        """Add `mesh`, in millimetres, as the body `name`."""
        self._bodies.append(Body(name, 0, mesh))
        return Component(name, np.eye(4), len(self._bodies) - 1, reference=reference)

    def add_reference(self, name: str, path: str, parent: Source, parse: Callable[[Source], Document]) -> Component:
        """Add the file that `parent` calls `path`. It is recorded as missing unless `parse` returns its mesh."""
        document = Document()
        if path in parent.references:
            try:
                with wrap_parser_errors("component"):
                    document = parse(parent.references[path])
            except TooLargeError:
                raise
            except InputError:
                pass  # the referenced file's own entry in the report gives the cause
        if document.mesh is None:
            self._missing_references[path] = None
            return Component(name, np.eye(4), reference=path)
        self._missing_references |= dict.fromkeys(document.missing_references)
        if not _has_references(document.components):
            return self.add_part(name, document.mesh, path)
        children = _offset_body_indices(document.components, len(self._bodies))
        self._bodies += document.bodies
        return Component(name, np.eye(4), children=children, reference=path)

    def build_document(self, components: Sequence[Component]) -> Document:
        """Return the assembly whose top level is `components`. It has no geometry if no body was added."""
        missing_references = tuple(self._missing_references)
        if self._bodies:
            return replace(assemble_document(self._bodies, components), missing_references=missing_references)
        if _count_nodes(tuple(components), {}) > MAX_INSTANCES:
            raise TooLargeError(f"the assembly is over the limit of {MAX_INSTANCES:,} components; split it")
        reason = f"the assembly has no visible component with a mesh; {EXPORT_REMEDY}"
        if missing_references:
            reason = (
                "the assembly saves no meshes, and its components' files are missing or have none; "
                f"add them to the vault, {EXPORT_REMEDY}"
            )
        return Document(
            components=tuple(components), missing_references=missing_references, missing_geometry_reason=reason
        )


def _has_references(components: Sequence[Component]) -> bool:
    return any(component.reference or _has_references(component.children) for component in components)


def _count_nodes(components: tuple[Component, ...], counts: dict[int, int]) -> int:
    """Return the size of a tree without expanding shared subtrees, whose sizes `counts` caches by `id`."""
    if id(components) not in counts:
        counts[id(components)] = sum(1 + _count_nodes(component.children, counts) for component in components)
    return counts[id(components)]


def _offset_body_indices(components: Sequence[Component], offset: int) -> tuple[Component, ...]:
    return tuple(
        component._replace(
            body_index=None if component.body_index is None else component.body_index + offset,
            children=_offset_body_indices(component.children, offset),
        )
        for component in components
    )
