"""Inventor parts and assemblies."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath
from uuid import UUID

import numpy as np

from partseek_core.formats.document import Component, Document
from partseek_core.formats.native.compound_file import OLE_SIGNATURE, CompoundFile, PropertySet, parse_property_sets
from partseek_core.formats.native.display_mesh import (
    EXPORT_REMEDY,
    MissingGeometryError,
    create_encrypted_document,
    create_part_document,
    is_encrypted,
)
from partseek_core.formats.native.inventor_graphics import read_body_meshes
from partseek_core.formats.native.previews import find_preview
from partseek_core.formats.native.properties import select_properties
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError

_DESIGN_TRACKING_SET = UUID("32853f0f-3444-11d1-9e93-0060b03c1ca6")
_SUMMARY_SET = UUID("3d38de39-0588-4c14-bb37-18f4d5dd31c7")
_PROPERTY_IDS = {
    "part_number": (_DESIGN_TRACKING_SET, 5),
    "material": (_DESIGN_TRACKING_SET, 20),
    "description": (_DESIGN_TRACKING_SET, 29),
    "revision": (_SUMMARY_SET, 9),
}
_MODEL_SUFFIX = re.compile(rb"\.\0i\0(?:p\0t|a\0m)\0", re.IGNORECASE)
_MAX_PATH_LENGTH = 1024


def read_part(data: bytes) -> Document:
    """Parse an `.ipt` file."""
    if is_encrypted(data):
        return create_encrypted_document()
    file = _open_file(data)
    properties = _read_properties(file)
    try:
        return replace(create_part_document(read_body_meshes(file)), properties=properties)
    except MissingGeometryError as error:
        preview = find_preview(*file.read_property_streams())
        return Document(properties=properties, preview_image=preview, missing_geometry_reason=str(error))


def list_assembly_references(data: bytes) -> list[str]:
    """Return the paths of the parts and subassemblies of an `.iam` file."""
    return [] if is_encrypted(data) else _list_component_paths(_open_file(data))


def read_assembly(source: Source) -> Document:
    """Parse an `.iam` file into one unplaced component for each referenced file, without geometry or preview."""
    if is_encrypted(source.data):
        return create_encrypted_document()
    file = _open_file(source.data)
    return Document(
        components=tuple(
            Component(PureWindowsPath(path).stem, np.eye(4), reference=path) for path in _list_component_paths(file)
        ),
        properties=_read_properties(file),
        missing_geometry_reason=f"only the component list of an Inventor assembly is read; {EXPORT_REMEDY}",
    )


def _open_file(data: bytes) -> CompoundFile:
    if data.startswith(OLE_SIGNATURE):
        file = CompoundFile(data)
        if any(name.startswith("RSeStorage/") for name in file.stream_names):
            return file
    raise InputError("not an Inventor file (it has no RSeStorage); save it again")


def _read_properties(file: CompoundFile) -> dict[str, str]:
    property_sets: dict[UUID, PropertySet] = {}
    for stream in file.read_property_streams():
        property_sets |= parse_property_sets(stream)
    candidates = [
        (name, property_sets.get(format_id, {}).get(property_id, ""))
        for name, (format_id, property_id) in _PROPERTY_IDS.items()
    ]
    return select_properties(candidates, _list_paths(file)[:1])


def _list_component_paths(file: CompoundFile) -> list[str]:
    paths = _list_paths(file)
    # A reference is followed by its display name, which is a file name without a directory.
    names = {PureWindowsPath(path).name for path in paths if PureWindowsPath(path).name != path}
    return [path for path in paths[1:] if path not in names]


def _list_paths(file: CompoundFile) -> list[str]:
    """Return the distinct model paths among the length-prefixed strings of `UFRxDoc`. The file's own is the first."""
    stream = file.read_stream("UFRxDoc") or b""
    paths: dict[str, None] = {}
    for match in _MODEL_SUFFIX.finditer(stream):
        end = match.end()
        # The upper half of the 32-bit length is the nearest preceding code unit that is zero.
        for length in range(1, min(_MAX_PATH_LENGTH, end // 2 - 1)):
            start = end - 2 * length
            if stream.endswith(b"\0\0", 0, start):
                if stream.endswith(length.to_bytes(4, "little"), 0, start):
                    paths[stream[start:end].decode("utf-16-le", "replace")] = None
                break
    return list(paths)
