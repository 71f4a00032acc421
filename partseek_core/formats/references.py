"""References from one model file to others."""

from collections.abc import Sequence

from partseek_core.formats.document import Document
from partseek_core.geometry.mesh import Mesh
from partseek_core.utils.errors import InputError

_MAX_LISTED_NAMES = 5


def create_reference_error(names: Sequence[str]) -> InputError:
    """Return the error for a file that cannot be used without the files `names`."""
    listed = ", ".join(names[:_MAX_LISTED_NAMES])
    if len(names) > _MAX_LISTED_NAMES:
        listed += f" and {len(names) - _MAX_LISTED_NAMES:,} more"
    return InputError(f"the model refers to other files ({listed}); export it as one file")


def get_complete_mesh(document: Document) -> Mesh:
    """Return the mesh of a model. Raise `InputError` if some of its geometry is in other files."""
    if document.missing_references:
        raise create_reference_error(document.missing_references)
    if document.mesh is None:
        raise InputError(document.missing_geometry_reason)
    return document.mesh
