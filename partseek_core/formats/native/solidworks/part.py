"""SolidWorks parts."""

from dataclasses import replace

from partseek_core.formats.document import Document
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MissingGeometryError,
    create_encrypted_document,
    create_part_document,
    is_encrypted,
)
from partseek_core.formats.native.previews import find_preview
from partseek_core.formats.native.solidworks.container import Container, open_container, read_xml
from partseek_core.formats.native.solidworks.display_lists import DISPLAY_LISTS_STREAM, find_bodies
from partseek_core.formats.native.solidworks.metadata import read_properties
from partseek_core.geometry.mesh import Mesh

FEATURE_TREE_STREAM = "swXmlContents/Features"


def read_part(data: bytes) -> Document:
    """Parse a `.sldprt` file. Its mesh is that of the configuration that was active when it was saved."""
    if is_encrypted(data):
        return create_encrypted_document()
    container = open_container(data)
    properties = read_properties(container, read_xml(container, FEATURE_TREE_STREAM))
    try:
        return replace(create_part_document(read_body_meshes(container)), properties=properties)
    except MissingGeometryError as error:
        preview = find_preview(container.read_stream("PreviewPNG"), container.read_stream("Preview"))
        return Document(properties=properties, preview_image=preview, missing_geometry_reason=str(error))


def read_body_meshes(container: Container) -> list[Mesh]:
    """Return a mesh for each body of a part, in millimetres. Raise `MissingGeometryError` if there is none."""
    if f"{DISPLAY_LISTS_STREAM}__Zip" in container.stream_names:
        raise MissingGeometryError(
            f"this old SolidWorks version compresses its mesh in an unsupported way; save it again, {EXPORT_REMEDY}"
        )
    bodies = find_bodies(container.read_stream(DISPLAY_LISTS_STREAM) or b"")
    if not bodies:
        raise MissingGeometryError(
            "the file was saved without a display mesh; enable 'Save tessellation with part document' in SolidWorks "
            f"and save it again, {EXPORT_REMEDY}"
        )
    return [body.build_mesh() for body in bodies]
