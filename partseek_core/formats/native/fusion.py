"""Fusion archives, which save no mesh."""

from io import BytesIO
from zipfile import ZipFile

from partseek_core.formats.document import Document
from partseek_core.formats.native.display_mesh import EXPORT_REMEDY, create_encrypted_document, is_encrypted
from partseek_core.formats.native.previews import find_preview

_MAX_PREVIEW_BYTES = 16 * 2**20


def read_archive(data: bytes) -> Document:
    """Parse the preview of an `.f3d` file."""
    if is_encrypted(data):
        return create_encrypted_document()
    preview = None
    with ZipFile(BytesIO(data)) as archive:
        if name := next((name for name in archive.namelist() if name.endswith("Previews/small.png")), None):
            with archive.open(name) as member:
                preview = find_preview(member.read(_MAX_PREVIEW_BYTES))
    return Document(
        preview_image=preview, missing_geometry_reason=f"Fusion files save no display mesh; {EXPORT_REMEDY}"
    )
