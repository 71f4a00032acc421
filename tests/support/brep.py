"""Minimal STEP and IGES files, written without OpenCascade."""

from itertools import product

_BOX_LOOPS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]  # -x, +x, -y, ...


class StepBuilder:
    """A STEP file in millimetres. Each `add_*` method returns the reference (`#N`) of the entity that it adds."""

    def __init__(self):
        self._entities = []
        self._representations = {}  # by product definition
        self._application = self.add_entity("APPLICATION_CONTEXT('design')")
        unit = self.add_entity("(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))")
        self._context = self.add_entity(
            f"(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT(({unit}))REPRESENTATION_CONTEXT('',''))"
        )
        self._origin = self._add_placement((0, 0, 0))

    def add_entity(self, text):
        self._entities.append(text)
        return f"#{len(self._entities)}"

    def add_face(self, points, normal):
        plane = self.add_entity(f"PLANE('',{self._add_placement(points[0], normal)})")
        loop = self.add_entity(f"POLY_LOOP('',({','.join(points)}))")
        bound = self.add_entity(f"FACE_OUTER_BOUND('',{loop},.T.)")
        return self.add_entity(f"FACE_SURFACE('',({bound}),{plane},.T.)")

    def add_point(self, coordinates):
        return self.add_entity(f"CARTESIAN_POINT('',{_format_reals(coordinates)})")

    def add_box(self, origin, size, name=""):
        points = list(map(self.add_point, _list_corners(origin, size)))
        faces = []
        for side, loop in enumerate(_BOX_LOOPS):
            normal = [0, 0, 0]
            normal[side // 2] = 1 if side % 2 else -1
            faces.append(self.add_face([points[corner] for corner in loop], normal))
        shell = self.add_entity(f"CLOSED_SHELL('',({','.join(faces)}))")
        return self.add_entity(f"FACETED_BREP('{name}',{shell})")

    def add_tessellated_box(self, origin, size):
        points = self.add_entity(
            f"COORDINATES_LIST('',8,({','.join(map(_format_reals, _list_corners(origin, size)))}))"
        )
        triangles = ",".join(f"({a + 1},{b + 1},{c + 1}),({a + 1},{c + 1},{d + 1})" for a, b, c, d in _BOX_LOOPS)
        face = self.add_entity(f"TRIANGULATED_FACE('',{points},8,(),$,(1,2,3,4,5,6,7,8),({triangles}))")
        return self.add_entity(f"TESSELLATED_SOLID('',({face}),$)")

    def add_product(self, name, *items, part_number=None, description="", revision="", representation="SHAPE"):
        """Add a product whose shape has `items`, and return its definition."""
        add_entity = self.add_entity
        context = add_entity(f"PRODUCT_CONTEXT('',{self._application},'mechanical')")
        master = add_entity(f"PRODUCT('{part_number or name}','{name}','{description}',({context}))")
        formation = add_entity(f"PRODUCT_DEFINITION_FORMATION('{revision}','',{master})")
        stage = add_entity(f"PRODUCT_DEFINITION_CONTEXT('part definition',{self._application},'design')")
        definition = add_entity(f"PRODUCT_DEFINITION('','',{formation},{stage})")
        shape = add_entity(f"PRODUCT_DEFINITION_SHAPE('','',{definition})")
        self._representations[definition] = self._add_representation(representation, *items, self._origin)
        add_entity(f"SHAPE_DEFINITION_REPRESENTATION({shape},{self._representations[definition]})")
        return definition

    def add_occurrence(self, parent, child, position):
        """Place the product `child` in `parent`, and return the relationship between their representations."""
        add_entity = self.add_entity
        usage = add_entity(f"NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{parent},{child},$)")
        shape = add_entity(f"PRODUCT_DEFINITION_SHAPE('','',{usage})")
        transform = add_entity(f"ITEM_DEFINED_TRANSFORMATION('','',{self._origin},{self._add_placement(position)})")
        relationship = add_entity(
            f"(REPRESENTATION_RELATIONSHIP('','',{self._representations[child]},{self._representations[parent]})"
            f"REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({transform})SHAPE_REPRESENTATION_RELATIONSHIP())"
        )
        add_entity(f"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relationship},{shape})")
        return relationship

    def attach_tessellation(self, definition, item):
        representation = self._add_representation("TESSELLATED_SHAPE", item)
        self.add_entity(
            f"SHAPE_REPRESENTATION_RELATIONSHIP('','',{self._representations[definition]},{representation})"
        )

    def attach_file(self, definition, file_name):
        document_type = self.add_entity("DOCUMENT_TYPE('')")
        document = self.add_entity(f"DOCUMENT_FILE('{file_name}','','',{document_type},'',$)")
        self.add_entity(f"APPLIED_DOCUMENT_REFERENCE({document},'',({definition}))")

    def hide_item(self, item, occurrence=None):
        """Hide `item` everywhere, or in the one `occurrence` that `add_occurrence` returned."""
        styles = self.add_entity("PRESENTATION_STYLE_ASSIGNMENT((NULL_STYLE(.NULL.)))")
        style = self.add_entity(f"STYLED_ITEM('',({styles}),{item})")
        if occurrence:
            style = self.add_entity(
                f"CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',({styles}),{item},{style},({occurrence}))"
            )
        self.add_entity(f"INVISIBILITY(({style}))")

    def hide_layer(self, item):
        layer = self.add_entity(f"PRESENTATION_LAYER_ASSIGNMENT('1','',({item}))")
        self.add_entity(f"INVISIBILITY(({layer}))")

    def serialize(self, encoding="utf-8"):
        header = "FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));"
        data = "\n".join(f"#{number}={entity};" for number, entity in enumerate(self._entities, 1))
        return f"ISO-10303-21;\nHEADER;\n{header}\nENDSEC;\nDATA;\n{data}\nENDSEC;\nEND-ISO-10303-21;\n".encode(
            encoding
        )

    def _add_placement(self, origin, normal=(0, 0, 1)):
        point = origin if isinstance(origin, str) else self.add_point(origin)
        direction = self.add_entity(f"DIRECTION('',{_format_reals(normal)})")
        return self.add_entity(f"AXIS2_PLACEMENT_3D('',{point},{direction},$)")

    def _add_representation(self, kind, *items):
        return self.add_entity(f"{kind}_REPRESENTATION('',({','.join(items)}),{self._context})")


def create_step_rectangle(width, height):
    step = StepBuilder()
    points = [step.add_point((x, y, 0)) for x, y in [(0, 0), (width, 0), (width, height), (0, height)]]
    shell = step.add_entity(f"OPEN_SHELL('',({step.add_face(points, (0, 0, 1))}))")
    step.add_product("sheet", step.add_entity(f"SHELL_BASED_SURFACE_MODEL('',({shell}))"))
    return step.serialize()


def create_step_boxes(*boxes):
    """Return one product, "sheet", with a solid for each (origin, size) in `boxes`."""
    step = StepBuilder()
    step.add_product("sheet", *(step.add_box(*box) for box in boxes))
    return step.serialize()


def create_step_assembly(name, *placed_files):
    """Return an assembly with an external component for each (file name, position) in `placed_files`."""
    step = StepBuilder()
    assembly = step.add_product(name)
    products = {}
    for file_name, position in placed_files:
        if file_name not in products:
            products[file_name] = step.add_product(file_name.rpartition(".")[0])
            step.attach_file(products[file_name], file_name)
        step.add_occurrence(assembly, products[file_name], position)
    return step.serialize()


def _list_corners(origin, size):
    return list(product(*((start, start + length) for start, length in zip(origin, size, strict=True))))


def _format_reals(values):
    return "(" + ",".join(f"{value:.6f}" for value in values) + ")"


def create_iges_rectangle(width, height):
    """Return one bilinear B-spline surface."""
    parameters = [
        "128,1,1,1,1,0,0,1,0,0,0,0,1,1,0,0,1,1,1,1,1,1,",
        f"0,0,0,{width},0,0,0,{height},0,{width},{height},0,0,1,0,1;",
    ]
    sections = {
        "S": [""],
        "G": ["1H,,1H;,,,,,32,38,6,308,15,,1.,2,2HMM,1,1.,,0.001,100.,,,11,0;"],
        "D": [
            "".join(f"{field:>8}" for field in row)
            for row in ([128, 1, 0, 0, 0, 0, 0, 0, "00000000"], [128, 0, 0, 2, 0])
        ],
        "P": [f"{line:<64}{1:>8}" for line in parameters],
    }
    sections["T"] = ["".join(f"{letter}{len(lines):>7}" for letter, lines in sections.items())]
    return "".join(
        f"{line:<72}{letter}{n:>7}\n" for letter, lines in sections.items() for n, line in enumerate(lines, 1)
    ).encode()
