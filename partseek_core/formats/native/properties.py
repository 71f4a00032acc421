"""Selecting a document's standard properties from those that its author named."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

_MAX_VALUE_LENGTH = 500
# In order of precedence, in lower case, and without spaces or punctuation.
_SPELLINGS = {
    "part_number": (
        *("partnumber", "partno", "partnum", "partnr", "pn", "dbpartno", "itemnumber", "itemno", "number"),
        *("documentnumber", "teilenummer", "artikelnummer", "sachnummer"),
    ),
    "material": ("material", "materialname", "ptcmastermaterial", "nxmaterial", "werkstoff", "matériau", "matière"),
    "description": (
        *("description", "partdescription", "dbpartdesc", "desc"),
        *("beschreibung", "benennung", "bezeichnung", "descripción", "désignation"),
    ),
    "revision": ("revision", "rev", "revisionnumber", "revno", "dbpartrev", "révision", "revisión"),
}
# SolidWorks links ($PRP:"Name", "SW-Material@Part1.SLDPRT"), Inventor and Solid Edge formulas, and prompts.
_EXPRESSION = re.compile(r'\$PRP|\bSW-\w[^@]*@|@[^"]*\.SLD(?:PRT|ASM)|^=|%\{|<[^<>\d]+>', re.IGNORECASE)
_PLACEHOLDERS = {"na", "none", "default", "generic", "generisch", "notspecified", "ptcsystemmtrlprops"}


def select_properties(candidates: Iterable[tuple[object, str]], saved_paths: Iterable[str] = ()) -> dict[str, str]:
    """Return `Document.properties` from (name, value) pairs, of which the first with a resolved value is used.

    A part number is omitted if it only repeats the file name in one of `saved_paths`, the file's own paths.
    """
    values: dict[str, str] = {}
    for name, raw_value in candidates:
        value = " ".join(raw_value[:_MAX_VALUE_LENGTH].split())
        if isinstance(name, str) and _is_resolved(value):
            values.setdefault(_normalise_name(name), value)
    paths = [PureWindowsPath(path.casefold()) for path in saved_paths]
    file_names = {name for path in paths for name in (path.name, path.stem)}
    properties: dict[str, str] = {}
    for key, spellings in _SPELLINGS.items():
        for value in filter(None, map(values.get, spellings)):
            if key != "part_number" or value.casefold() not in file_names:
                properties.setdefault(key, value)
    return properties


def _normalise_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().replace("#", "no"))


def _is_resolved(value: str) -> bool:
    normalised = _normalise_name(value)
    return bool(normalised) and normalised not in _PLACEHOLDERS and not _EXPRESSION.search(value)
