"""The meshes of components that an assembly saves in its own display lists."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection
from pathlib import PureWindowsPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from partseek_core.formats.native.display_mesh import MissingGeometryError, merge_meshes
from partseek_core.formats.native.solidworks.display_lists import DisplayBody, find_bodies
from partseek_core.geometry.mesh import Mesh

_STRING_HEADER = re.compile(rb"\xff\xfe\xff(?:\xff([^\xfe].)|([^\xff]))", re.DOTALL)  # an 8-bit or 16-bit length
_INSTANCE_NAME = re.compile(r"-\d+@")  # "bracket-1@frame"
_STAMP_BYTES = 8
_MAX_STRING_LENGTH = 1024


class _String(NamedTuple):
    offset: int
    text: str


class EmbeddedMeshes:
    """Finds the mesh of a part in one configuration. It is stored once, after its first instance."""

    def __init__(self, stream: bytes, files: Collection[Element]) -> None:
        """Index the display lists `stream` of an assembly whose `swFile` elements are `files`."""
        self._listed_paths = {file.get("swPath") for file in files}
        self._creation_time_counts = Counter(file.get("swCreationTime") for file in files)
        # Paths and bodies, by configuration name and by each of the file name, both stamps, and the creation time.
        self._candidates: dict[tuple[str, str | bytes], list[tuple[str, list[DisplayBody]]]] = {}
        try:
            bodies = find_bodies(stream)
        except MissingGeometryError:
            return
        strings = _find_strings(stream)
        start_offsets = [0]
        sections: list[list[DisplayBody]] = [[]]
        for configuration, name, last in zip(strings, strings[1:], strings[2:], strict=False):
            is_path = last.text.lower().endswith((".sldprt", ".sldasm"))
            # An instance name also ends a section, so that no part receives the faces of an unrecognised successor.
            if is_path or _INSTANCE_NAME.search(last.text):
                start_offsets.append(last.offset)
                sections.append([])
            if is_path:
                stamps = stream[name.offset - _STAMP_BYTES : name.offset]
                for key in (_get_file_name(last.text), stamps, stamps[4:]):
                    self._candidates.setdefault((configuration.text, key), []).append((last.text, sections[-1]))
        for body in bodies:
            sections[bisect(start_offsets, body.offset) - 1].append(body)

    def find_mesh(self, model: Element, file: Element) -> Mesh | None:
        """Return the mesh of a `swModel` of the `swFile` `file`, in millimetres, if exactly one stored part matches."""
        configuration = model.get("swConfigurationName", "")
        path = file.get("swPath", "")
        creation_time = _pack_stamp(file.get("swCreationTime"))
        # A part that was moved or renamed keeps its previous path here. Copies of a file share its creation time.
        keys: list[str | bytes] = [_get_file_name(path), _pack_stamp(model.get("swLastModifiedStamp")) + creation_time]
        if self._creation_time_counts[file.get("swCreationTime")] == 1:
            keys.append(creation_time)
        for key in keys:
            sections: dict[str, list[DisplayBody]] = {}
            for stored_path, bodies in self._candidates.get((configuration, key), ()):
                if bodies and (stored_path == path or stored_path not in self._listed_paths):
                    sections.setdefault(stored_path, bodies)
            if path in sections or len(sections) == 1:
                return merge_meshes([body.build_mesh() for body in sections.get(path) or sections.popitem()[1]])
        return None


def _pack_stamp(value: str | None) -> bytes:
    return (int(value or 0) % 2**32).to_bytes(4, "little")


def _get_file_name(path: str) -> str:
    return PureWindowsPath(path).name.lower()


def _find_strings(stream: bytes) -> list[_String]:
    strings = []
    for match in _STRING_HEADER.finditer(stream):
        length = min(int.from_bytes(match[1] or match[2], "little"), _MAX_STRING_LENGTH)
        text = stream[match.end() : match.end() + 2 * length].decode("utf-16-le", "replace")
        strings.append(_String(match.start(), text))
    return strings
