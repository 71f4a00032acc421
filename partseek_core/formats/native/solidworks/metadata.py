"""The configuration and custom properties of a SolidWorks file."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from partseek_core.formats.native.compound_file import parse_property_sets
from partseek_core.formats.native.properties import select_properties
from partseek_core.formats.native.solidworks.container import Container, read_xml


def find_active_configuration(tree: Element) -> Element | None:
    """Return the configuration of a feature tree or a component tree that was active when the file was saved."""
    return tree.find(".//{*}swConfiguration[@swMostRecentConfiguration='YES']")


def read_properties(container: Container, tree: Element) -> dict[str, str]:
    """Return the standard properties. Those of the active configuration in `tree` override the document's."""
    configuration = find_active_configuration(tree)
    configuration_id = "0" if configuration is None else configuration.get("swID")
    candidates = [
        *_iter_xml_properties(container, f"docProps/Config-{configuration_id}-Properties.xml"),
        *_iter_ole_properties(container, f"Config-{configuration_id}-Properties"),
        *_iter_xml_properties(container, "docProps/custom.xml"),
        *_iter_ole_properties(container, "\x05DocumentSummaryInformation"),
    ]
    materials = read_xml(container, "swXmlContents/MATERIALTREE").iterfind(".//{*}material")
    material_names = {material.get("name", "").rpartition("|")[2] for material in materials}  # "library|material"
    if len(material_names) == 1:  # otherwise it differs between configurations or bodies
        candidates.append(("material", material_names.pop()))
    own_file = tree.find(".//{*}swFile")
    return select_properties(candidates, [] if own_file is None else [own_file.get("swPath", "")])


def _iter_xml_properties(container: Container, name: str) -> Iterator[tuple[object, str]]:
    for element in read_xml(container, name).iterfind(".//{*}property"):
        for value in element.itertext():  # an expression and its evaluated value
            yield element.get("name"), value


def _iter_ole_properties(container: Container, name: str) -> Iterator[tuple[object, str]]:
    for property_set in parse_property_sets(container.read_stream(name) or b"").values():
        yield from property_set.items()
