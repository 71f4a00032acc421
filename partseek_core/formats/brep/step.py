"""STEP files, and the files that they refer to."""

from dataclasses import replace
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from partseek_core.formats.assembly import MAX_NESTING_DEPTH, assemble_document
from partseek_core.formats.brep.bodies import BodyCollector, create_part_component
from partseek_core.formats.brep.step_model import Entity, StepModel, get_product_name, get_product_properties
from partseek_core.formats.brep.step_references import decompress_step, find_external_references
from partseek_core.formats.document import Component, Document
from partseek_core.formats.references import create_reference_error
from partseek_core.formats.registry import find_reader
from partseek_core.formats.source import Source
from partseek_core.geometry.mesh import Body
from partseek_core.utils.errors import InputError, TooLargeError, TransientInputError, wrap_parser_errors

_UNNAMED_PRODUCT = "body"
# A file with these is always healed fully: the mesher can take minutes on such a face if its edges are inconsistent.
_FREEFORM_ENTITIES = (b"B_SPLINE_SURFACE", b"OFFSET_SURFACE", b"BEZIER_SURFACE")


def read_step(source: Source) -> Document:
    """Parse a STEP file, and place the files in `source.references`. Other files are reported, and never opened."""
    builder = _TreeBuilder(is_fully_healed=False)
    content = builder.add_file(source, depth=0)
    if builder.collector.has_defects and builder.has_skipped_healing:
        builder = _TreeBuilder(is_fully_healed=True)
        content = builder.add_file(source, depth=0)
    if not builder.collector.bodies:
        if builder.missing_references:
            raise create_reference_error(list(builder.missing_references))
        if content.has_hidden_items:
            raise InputError("every body of the model is hidden; show the bodies and export it again")
    return replace(
        assemble_document(builder.collector.bodies, content.root.children),
        missing_references=tuple(builder.missing_references),
        name=content.name,
        properties=content.properties,
    )


def read_compressed_step(source: Source) -> Document:
    """Parse a `.stpz` file, as `read_step` does."""
    return read_step(replace(source, data=decompress_step(source.data)))


class _Product(NamedTuple):
    """A product definition, which any number of components may instantiate."""

    name: str
    children: tuple[Component, ...] = ()
    is_part: bool = False  # whether `children` are only its own bodies
    reference: str | None = None

    def instantiate(self, transform: np.ndarray) -> Component:
        if self.is_part:
            return create_part_component(self.name, transform, self.children)._replace(reference=self.reference)
        return Component(self.name, transform, children=self.children, reference=self.reference)


class _FileContent(NamedTuple):
    root: _Product
    name: str
    properties: dict[str, str]
    has_hidden_items: bool


class _TreeBuilder:
    """Joins the trees of a file and of its references. Each file is parsed once, however often it is placed."""

    def __init__(self, *, is_fully_healed: bool) -> None:
        self.collector = BodyCollector()
        self.missing_references: dict[str, None] = {}  # an ordered set
        self.has_skipped_healing = False
        self._is_fully_healed = is_fully_healed
        self._referenced_files: dict[int, _Product] = {}  # by the `id` of a source

    def add_file(self, source: Source, depth: int) -> _FileContent:
        """Add the bodies of the STEP file `source`, which is `depth` levels below the document's root."""
        is_fully_healed = self._is_fully_healed or any(name in source.data for name in _FREEFORM_ENTITIES)
        self.has_skipped_healing |= not is_fully_healed
        model = StepModel(source.data, is_fully_healed=is_fully_healed)
        references: dict[Entity, str] = {}  # by product definition
        for reference in find_external_references(source.data):
            entities = list(filter(None, map(model.find_product, reference.product_positions)))
            references |= dict.fromkeys(entities, reference.name)
            if not entities:  # it cannot be placed
                self.missing_references[reference.name] = None
        products: dict[Entity, _Product] = {}

        def build_product(entity: Entity, depth: int) -> _Product:
            if entity in products:
                return products[entity]
            if depth > MAX_NESTING_DEPTH:
                raise TooLargeError(f"the assembly is nested over {MAX_NESTING_DEPTH} levels deep; flatten it")
            name = get_product_name(entity) or _UNNAMED_PRODUCT
            bodies = self.collector.add_product(name, model.list_own_shapes(entity), model.get_solid_name)
            components = []
            for child_entity, transform in model.iter_components(entity):
                child = build_product(child_entity, depth + 1)
                if child.children or child.reference:
                    components.append(child.instantiate(transform))
            product = _Product(name, (*bodies, *components), is_part=not components)
            # A product with geometry of its own only cites the file, which is usually its native model.
            if not product.children and (reference := references.get(entity)):
                product = self._add_reference(reference, source, depth + 1)._replace(name=name, reference=reference)
            products[entity] = product
            return product

        built = [(entity, build_product(entity, depth)) for entity in model.root_products]
        roots = [(entity, product) for entity, product in built if product.children or product.reference]
        name = get_product_name(roots[0][0]) if roots else ""
        if len(roots) == 1 and roots[0][1].reference is None:
            entity, root = roots[0]
            return _FileContent(root, name, get_product_properties(entity), model.has_hidden_items)
        root = _Product(name, tuple(product.instantiate(np.eye(4)) for _, product in roots))
        return _FileContent(root, name, {}, model.has_hidden_items)

    def _add_reference(self, name: str, parent: Source, depth: int) -> _Product:
        """Return the content of the file that `parent` calls `name`. It is empty if that is missing or unreadable."""
        source = parent.references.get(name)
        if source is not None and id(source) not in self._referenced_files:
            self._referenced_files[id(source)] = self._read_referenced_file(name, source, depth)
        product = _Product(name) if source is None else self._referenced_files[id(source)]
        if not product.children:
            self.missing_references[name] = None
        return product

    def _read_referenced_file(self, name: str, source: Source, depth: int) -> _Product:
        reader = find_reader(name)
        if reader is None:
            return _Product(name)
        try:
            with wrap_parser_errors(reader.name):
                if reader.name == "stpz":
                    source = replace(source, data=decompress_step(source.data))
                if reader.name in ("step", "stpz"):
                    return self.add_file(source, depth).root
                document = reader.parse(source.data, source.references)
        except TooLargeError, TransientInputError:
            raise
        except InputError:  # the referenced file's own entry in the report gives the cause
            return _Product(name)
        if document.mesh is None:
            return _Product(name)
        self.missing_references |= dict.fromkeys(document.missing_references)
        body_name = document.name or PureWindowsPath(name).stem
        self.collector.bodies.append(Body(body_name, 0, document.mesh, document.brep))
        return _Product(name, (Component(body_name, np.eye(4), len(self.collector.bodies) - 1),), is_part=True)
