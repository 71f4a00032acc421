"""The standard metadata fields, and the aliases that PDM systems use for them."""

from collections.abc import Collection

from partseek_core.utils.table_files import normalise_heading

PART_NUMBER = "part_number"
REVISION = "revision"
MATERIAL = "material"
STATUS = "status"
GROUPS = "groups"

_ALIASES = {
    PART_NUMBER: ("part_no", "partnumber", "partno", "pn", "item_number", "item_no", "number"),
    REVISION: ("rev",),
    STATUS: ("state", "lifecycle_state", "lifecycle"),
    "link": ("url",),
}


def resolve_field_name(heading: str, taken: Collection[str] = ()) -> str:
    """Return the standard field of which `heading` is an alias, unless it is in `taken`; otherwise its own key."""
    key = normalise_heading(heading)
    for name, aliases in _ALIASES.items():
        if key in aliases and name not in taken:
            return name
    return key
