"""IGES files."""

from tempfile import NamedTemporaryFile

from OCP.IFSelect import IFSelect_RetDone
from OCP.IGESControl import IGESControl_Reader

from partseek_core.formats.assembly import assemble_document
from partseek_core.formats.brep.bodies import BodyCollector, list_leaf_shapes
from partseek_core.formats.document import Document


def read_iges(data: bytes) -> Document:
    """Parse an IGES file. Its faces are sewn into solids, and its blanked entities are left out."""
    reader = IGESControl_Reader()
    reader.SetReadVisible(True)
    with NamedTemporaryFile(suffix=".igs") as file:  # OpenCascade cannot read IGES from a stream
        file.write(data)
        file.flush()
        if reader.ReadFile(file.name) != IFSelect_RetDone:
            raise ValueError("invalid syntax")
    reader.TransferRoots()
    collector = BodyCollector()
    components = collector.add_product("body", list_leaf_shapes(reader.OneShape()))
    return assemble_document(collector.bodies, components)
