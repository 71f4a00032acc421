"""The suffixes that several CAD programs use, whose files are told apart by content."""

from partseek_core.formats.document import Document
from partseek_core.formats.native import creo, nx, solid_edge
from partseek_core.formats.native.compound_file import OLE_SIGNATURE
from partseek_core.formats.native.display_mesh import create_encrypted_document, is_encrypted
from partseek_core.utils.errors import InputError


def read_prt(data: bytes) -> Document:
    """Parse a Creo or NX `.prt` file."""
    if is_encrypted(data):
        return create_encrypted_document()
    if data.startswith(creo.CREO_SIGNATURE):
        return creo.read_model(data)
    if data.startswith((OLE_SIGNATURE, nx.MASTER_STORAGE_SIGNATURE)):
        return nx.read_part(data)
    raise InputError("not a Creo or NX part (its signature is unknown); export it as STEP, or exclude it")


def read_asm(data: bytes) -> Document:
    """Parse a Creo or Solid Edge `.asm` file."""
    if is_encrypted(data):
        return create_encrypted_document()
    if data.startswith(creo.CREO_SIGNATURE):
        return creo.read_model(data)
    if data.startswith(OLE_SIGNATURE):
        return solid_edge.read_assembly(data)
    raise InputError("not a Creo or Solid Edge assembly (its signature is unknown); export it as STEP, or exclude it")
