"""The ZIP container of a 3MF file."""

from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from partseek_core.utils.errors import InputError, TooLargeError

MAX_DECOMPRESSED_BYTES = 2**30  # of all the XML that is read
XML_OPTIONS: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_blank_text": True}

_MODEL_RELATIONSHIP = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
_CONVENTIONAL_MODEL_PATH = "3d/3dmodel.model"

type Element = Any  # lxml has no type annotations


def normalise_path(path: str) -> str:
    """Return the form of a path in a package that is independent of letter case and percent-encoding."""
    return unquote(path).replace("\\", "/").lstrip("/").lower()


class Package:
    """Opens the entries of a 3MF file by normalised path, within a total decompressed size."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._entries = {normalise_path(entry.filename): entry for entry in self._archive.infolist()}
        self._decompressed_bytes = 0

    def open_entry(self, path: str) -> IO[bytes]:
        """Return a stream of the entry at `path`. It yields no more than the size that the archive declares."""
        entry = self._entries.get(path)
        if entry is None:
            raise InputError(f"the 3MF package lacks its entry {path}; export it again")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # `zipfile` does not bound the others' output
            raise InputError(f"the entry {path} uses a compression method that 3MF does not allow; export it again")
        self._decompressed_bytes += entry.file_size
        if self._decompressed_bytes > MAX_DECOMPRESSED_BYTES:
            raise TooLargeError(
                f"the decompressed size is over the limit of {MAX_DECOMPRESSED_BYTES // 2**20:,} MB; "
                "export the file with less detail"
            )
        return self._archive.open(entry)

    def find_elements(self, path: str, tag: str) -> list[Element]:
        """Return the root's children named `tag` in the XML entry at `path`, or none if there is no such entry."""
        if path not in self._entries:
            return []
        with self.open_entry(path) as stream:
            return etree.parse(stream, etree.XMLParser(**XML_OPTIONS)).findall(f"{{*}}{tag}")

    def find_root_model_path(self) -> str:
        """Return the path of the model that has the build."""
        for relationship in self.find_elements("_rels/.rels", "Relationship"):
            if relationship.get("Type") == _MODEL_RELATIONSHIP:
                return normalise_path(relationship.attrib["Target"])
        return _CONVENTIONAL_MODEL_PATH
