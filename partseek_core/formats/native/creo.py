"""Creo parts and assemblies, which save no mesh that can be read."""

import re

from partseek_core.formats.document import Document
from partseek_core.formats.native.binary import create_corruption_error
from partseek_core.formats.native.display_mesh import EXPORT_REMEDY
from partseek_core.formats.native.previews import find_preview
from partseek_core.formats.native.properties import select_properties

CREO_SIGNATURE = b"#UGC:"

_PART_HEADER = re.compile(rb"#UGC:\d+ PART")
_TEXT_PARAMETER = re.compile(rb"\xe3(\w{1,80})\0\xe2\x33([^\0]{0,500})\0")


def read_model(data: bytes) -> Document:
    """Parse the parameters of a Creo file, and the preview of a part. An assembly's shows every component."""
    if b"END_OF_UGC_HEADER" not in data:
        raise create_corruption_error("the Creo header has no end")
    is_part = _PART_HEADER.match(data) is not None
    parameters = _TEXT_PARAMETER.findall(data.rpartition(b"#NeuPrtSld")[2] if b"#NeuPrtSld" in data else b"")
    preview_offset = data.find(b"THMB_IMG_MAIN")
    return Document(
        properties=select_properties((name.decode(), value.decode(errors="replace")) for name, value in parameters),
        preview_image=find_preview(data[preview_offset:]) if is_part and preview_offset >= 0 else None,
        missing_geometry_reason=f"Creo files save no display mesh that can be read; {EXPORT_REMEDY}",
    )
