"""The objects of a FreeCAD document, read without OpenCascade."""

from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from partseek_core.utils.errors import TooLargeError

MAX_DECOMPRESSED_BYTES = 2**30  # of all the members that are read
MAX_XML_BYTES = 256 * 2**20

_GUI_DOCUMENT = "GuiDocument.xml"
_THUMBNAIL = "thumbnails/Thumbnail.png"
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_OPERAND_PROPERTIES = ("Base", "Tool", "Shapes", "Links", "BaseFeature")


class FreecadObject(NamedTuple):
    """An object of a document, or the document itself."""

    type_name: str
    properties: dict[str, Element]  # the element that holds each property's value

    def get_value(self, property_name: str, attribute: str = "value") -> str:
        """Return an attribute of a property's value, or an empty string."""
        element = self.properties.get(property_name)
        return "" if element is None else element.get(attribute, "")

    def list_links(self, property_name: str) -> list[str]:
        """Return the names of the objects in a link or link list property."""
        element = self.properties.get(property_name)
        return [] if element is None else [name for link in element.iter("Link") if (name := link.get("value"))]


class FreecadArchive:
    """A `.FCStd` file: a zip archive of XML documents and of one member for each shape."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._remaining_bytes = MAX_DECOMPRESSED_BYTES
        root = self._parse_member("Document.xml")
        self.document = FreecadObject("App::Document", _get_properties(root))
        type_names = {element.get("name"): element.get("type", "") for element in root.iterfind("Objects/Object")}
        self.objects = {
            element.attrib["name"]: FreecadObject(type_names.get(element.get("name"), ""), _get_properties(element))
            for element in root.iterfind("ObjectData/Object")
        }

    def read_member(self, name: str, max_bytes: int = MAX_DECOMPRESSED_BYTES) -> bytes:
        """Return the content of the member `name`. Raise `TooLargeError` past `max_bytes` or the archive's limit."""
        max_bytes = min(max_bytes, self._remaining_bytes)
        member = self._archive.getinfo(name)
        if member.file_size > max_bytes:
            raise TooLargeError(
                f"the decompressed document is over the limit of {MAX_DECOMPRESSED_BYTES // 2**20:,} MB, or "
                f"{MAX_XML_BYTES // 2**20:,} MB of XML; export it as STEP"
            )
        self._remaining_bytes -= member.file_size
        with self._archive.open(member) as file:
            return file.read(member.file_size)  # the size also caps a member that understates it

    def read_thumbnail(self) -> bytes | None:
        """Return the saved PNG thumbnail, if there is one."""
        content = self.read_member(_THUMBNAIL) if _THUMBNAIL in self._archive.namelist() else b""
        return content if content.startswith(_PNG_SIGNATURE) else None

    def find_hidden_objects(self) -> set[str]:
        """Return the names of the objects that FreeCAD does not display."""
        visibilities = {name: item.get_value("Visibility") for name, item in self.objects.items()}
        if _GUI_DOCUMENT in self._archive.namelist():
            for provider in self._parse_member(_GUI_DOCUMENT).iterfind("ViewProviderData/ViewProvider"):
                view = FreecadObject("", _get_properties(provider))
                visibilities[provider.attrib["name"]] = view.get_value("Visibility")
        else:  # it was saved by a script, and only the user interface hides the operands of an operation
            for item in self.objects.values():
                for property_name in _OPERAND_PROPERTIES:
                    visibilities |= dict.fromkeys(item.list_links(property_name), "false")
        return {name for name, visibility in visibilities.items() if visibility == "false"}

    def _parse_member(self, name: str) -> Element:
        return fromstring(self.read_member(name, MAX_XML_BYTES))


def list_fcstd_references(data: bytes) -> list[str]:
    """Return the names of the documents that the links of a FreeCAD document refer to."""
    names = (item.get_value("LinkedObject", "file") for item in FreecadArchive(data).objects.values())
    return list(dict.fromkeys(filter(None, names)))


def _get_properties(owner: Element) -> dict[str, Element]:
    return {element.attrib["name"]: element[0] for element in owner.iterfind("Properties/Property") if len(element)}
