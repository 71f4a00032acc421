"""The names and roles that slicers give to the objects of a 3MF file. Modifier volumes are not part of the model."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from partseek_core.formats.meshes.threemf_package import Element, Package

_PRUSA_PATH = "metadata/slic3r_pe_model.config"
_BAMBU_PATH = "metadata/model_settings.config"  # OrcaSlicer writes it too
_CURA_MODIFIER_SETTINGS = ("anti_overhang_mesh", "cutting_mesh", "infill_mesh", "support_mesh")


class PartSettings(NamedTuple):
    """The settings of one component of an object."""

    name: str = ""
    is_modifier: bool = False


@dataclass
class ObjectSettings:
    """The settings of one object of the root model."""

    name: str = ""
    modifier_triangles: list[slice] = field(default_factory=list)
    # By the component's object ID, in the order of the components: several can share one mesh.
    parts: dict[str, list[PartSettings]] = field(default_factory=dict)


def read_slicer_settings(package: Package) -> dict[str, ObjectSettings]:
    """Return the settings of PrusaSlicer, Bambu Studio and OrcaSlicer, by object ID."""
    objects: defaultdict[str, ObjectSettings] = defaultdict(ObjectSettings)
    for element in package.find_elements(_PRUSA_PATH, "object") + package.find_elements(_BAMBU_PATH, "object"):
        settings = objects[element.get("id")]
        settings.name = _read_metadata(element).get("name", settings.name)
        for volume in element.iterfind("{*}volume"):
            metadata = _read_metadata(volume)
            if metadata.get("volume_type", "ModelPart") != "ModelPart" or metadata.get("modifier") == "1":
                triangles = slice(int(volume.attrib["firstid"]), int(volume.attrib["lastid"]) + 1)
                settings.modifier_triangles.append(triangles)
        for part in element.iterfind("{*}part"):
            is_modifier = part.get("subtype", "normal_part") != "normal_part"
            part_settings = PartSettings(_read_metadata(part).get("name", ""), is_modifier)
            settings.parts.setdefault(part.get("id"), []).append(part_settings)
    return dict(objects)


def is_cura_modifier(object_element: Element) -> bool:
    """Return whether the metadata of an `<object>` marks it as a modifier or a support of Cura."""
    return any(
        entry.get("name", "").removeprefix("cura:") in _CURA_MODIFIER_SETTINGS
        and (entry.text or "").strip().lower() in ("true", "1")
        for entry in object_element.iterfind("{*}metadatagroup/{*}metadata")
    )


def _read_metadata(element: Element) -> dict[str, str]:
    return {entry.get("key"): entry.get("value", "") for entry in element.iterfind("{*}metadata")}
