"""The component tree of a parsed assembly, with its references resolved to files of the vault."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from partseek_core.formats.assembly import assemble_document
from partseek_core.formats.document import Component, Document
from partseek_indexer.sources.references import ResolvedFile

MAX_TREE_NODES = 10_000
_ALL_WITHHELD_REASON = "none of its components is among the indexed files; add them, or remove their exclusion"


class _Scope(NamedTuple):
    """The files that can have written the references at one level of a tree, innermost first."""

    files: tuple[ResolvedFile, ...]

    def find_target(self, component: Component) -> ResolvedFile | None:
        name = component.reference
        if name is None:
            return None
        return next((file.references[name] for file in self.files if name in file.references), None)

    def enter_component(self, component: Component) -> _Scope:
        """Return the scope of the children of `component`."""
        target = self.find_target(component)
        if target is None:
            return self
        return _Scope(
            (target, *(resolved_file for resolved_file in self.files if resolved_file.file.embeds_components))
        )

    def is_withheld(self, component: Component) -> bool:
        if any(component.reference in file.withheld for file in self.files):
            return True
        # An assembly in another format is read as one mesh, from which no embedded component can be removed.
        target = self.find_target(component)
        if target is None or component.body_index is None:
            return False
        return any(
            resolved_file.withheld and resolved_file.file.embeds_components
            for resolved_file in (target, *target.dependencies.values())
        )


class _Node(NamedTuple):
    """A component without its placement, so that all instances of it are equal."""

    name: str
    path: str | None
    body_index: int | None
    children: tuple[tuple[_Node, int], ...]  # with their instance counts


def remove_withheld_components(document: Document, resolved: ResolvedFile) -> Document:
    """Return `document` without the geometry, names and preview image of the withheld components.

    Their references are added to its `missing_references`.
    """
    if not resolved.all_withheld:
        return document
    removed_references: list[str] = []
    components = _prune_tree(document.components, _Scope((resolved,)), removed_references)
    missing_references = tuple(dict.fromkeys([*document.missing_references, *removed_references]))
    pruned = replace(document, components=components, preview_image=None, missing_references=missing_references)
    if document.mesh is None:  # the reader's reason can name the missing files
        return replace(pruned, missing_geometry_reason=_ALL_WITHHELD_REASON) if document.missing_references else pruned
    if not removed_references:
        return pruned
    if all(component.body_index is None for component, _ in _iter_components(components, _Scope((resolved,)))):
        return replace(pruned, mesh=None, bodies=(), brep=None, missing_geometry_reason=_ALL_WITHHELD_REASON)
    assembled = assemble_document(document.bodies, components)
    return replace(pruned, mesh=assembled.mesh, bodies=assembled.bodies, brep=assembled.brep)


def describe_tree(document: Document, resolved: ResolvedFile) -> list[dict[str, Any]] | None:
    """Return the first `MAX_TREE_NODES` nodes for the catalogue's column `tree`, or None for a single part."""
    scope = _Scope((resolved,))
    is_assembly = sum(body.instance_count for body in document.bodies) > 1 or any(
        component.reference for component, _ in _iter_components(document.components, scope)
    )
    if not is_assembly:
        return None
    rows = _iter_rows(_count_nodes(document.components, scope), depth=0, parent_total=1)
    return list(islice(rows, MAX_TREE_NODES)) or None


def find_body_files(document: Document, resolved: ResolvedFile) -> dict[int, str]:
    """Return the path of each referenced file that consists of one body, by the index of that body."""
    if not resolved.references:
        return {}
    paths = {}
    for component, scope in _iter_components(document.components, _Scope((resolved,))):
        target = scope.find_target(component)
        if target and (body_index := _get_single_body_index(component)) is not None:
            paths[body_index] = target.file.path
    return paths


def _get_single_body_index(component: Component) -> int | None:
    """Return the index of the only body of `component`, unless it has other content or refers to a further file."""
    while component.body_index is None and len(component.children) == 1 and component.children[0].reference is None:
        component = component.children[0]
    return None if component.children else component.body_index


def _count_nodes(components: Sequence[Component], scope: _Scope) -> tuple[tuple[_Node, int], ...]:
    counts: Counter[_Node] = Counter()
    for component in components:
        target = scope.find_target(component)
        is_part_file = target is not None and _get_single_body_index(component) is not None
        children = () if is_part_file else _count_nodes(component.children, scope.enter_component(component))
        counts[_Node(component.name, target.file.path if target else None, component.body_index, children)] += 1
    return tuple(counts.items())


def _iter_rows(nodes: Sequence[tuple[_Node, int]], depth: int, parent_total: int) -> Iterator[dict[str, Any]]:
    for node, count in nodes:
        total = count * parent_total
        yield {"depth": depth, "name": node.name, "count": count, "total": total, "path": node.path}
        yield from _iter_rows(node.children, depth + 1, total)


def _prune_tree(components: Sequence[Component], scope: _Scope, removed_references: list[str]) -> tuple[Component, ...]:
    """Return `components` without the withheld ones, whose references are appended to `removed_references`."""
    kept = []
    for component in components:
        if component.reference and scope.is_withheld(component):
            removed_references.append(component.reference)
            continue
        children = _prune_tree(component.children, scope.enter_component(component), removed_references)
        # A group such as an array is usually named after its members, so it is removed with the last of them.
        is_emptied_group = component.children and not children and component.reference is None
        if not is_emptied_group or component.body_index is not None:
            kept.append(component._replace(children=children))
    return tuple(kept)


def _iter_components(components: Sequence[Component], scope: _Scope) -> Iterator[tuple[Component, _Scope]]:
    """Yield each component at every level, with the scope of its reference."""
    for component in components:
        yield component, scope
        yield from _iter_components(component.children, scope.enter_component(component))
