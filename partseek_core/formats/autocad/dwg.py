"""DWG reader, based on ezdwg. It copies the file's tables, blocks and layouts into an ezdxf document."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import ezdwg
import ezdxf
from ezdxf.document import Drawing
from ezdxf.entities import Insert
from ezdxf.layouts import BaseLayout
from ezdxf.lldxf.const import LINEWEIGHT_BYLAYER

from partseek_core.formats.autocad.dwg_entities import ENTITY_TYPES, add_attribute, add_entity, sanitise_name
from partseek_core.formats.autocad.figures import ENTITY_ERRORS
from partseek_core.formats.autocad.layouts import convert_layouts
from partseek_core.formats.document import Document
from partseek_core.imaging.page import check_complexity
from partseek_core.utils.errors import InputError
from partseek_core.utils.scratch import create_scratch_directory

_VERSIONS = (b"AC1012", b"AC1014", b"AC1015", b"AC1018", b"AC1021", b"AC1024", b"AC1027", b"AC1032")  # R13 to R2018
_PAPER_SPACE_MODE = 1  # of an entity in the active paper layout
_MODEL_SPACE_MODE = 2


def read_dwg(data: bytes) -> Document:
    """Return the sheets of the DWG file `data`. External references and images are not opened."""
    if not data.startswith(b"AC"):
        raise InputError("not a readable DWG file (it has no DWG header, and may be encrypted); export it again")
    if not data.startswith(_VERSIONS):
        raise InputError("the DWG version is not one of R13 to R2018; save it in one of these versions, or as DXF")
    with create_scratch_directory() as directory:
        path = directory / "drawing.dwg"
        path.write_bytes(data)
        try:
            drawing = _DrawingCopier(ezdwg.read(str(path))).copy_drawing()
        finally:
            ezdwg.clear_decode_caches()
    return Document(sheets=convert_layouts(drawing))


class _DrawingCopier:
    """Copies one DWG document. Blocks and linetypes are named by handle, since anonymous blocks share one name."""

    def __init__(self, source: ezdwg.Document) -> None:
        self._source = source
        self._target = ezdxf.new(units=source.insunits or 0)
        self._layer_names: dict[int, str] = {}
        self._linetype_names = {"bylayer": "ByLayer", "byblock": "ByBlock"}  # by the source's name in lower case
        self._containers: dict[int, BaseLayout] = {}  # layouts and blocks, by the handle of their block record
        self._active_paper_layout: BaseLayout = self._target.active_layout()

    def copy_drawing(self) -> Drawing:
        self._copy_tables()
        self._copy_containers()
        entities = sorted(self._source.entities().query(ENTITY_TYPES), key=lambda entity: entity.handle)
        check_complexity(len(entities), 0)
        block_handles = {
            handle: block for handle, _, block, _ in ezdwg.raw.decode_insert_write_properties(self._source.path)
        }
        references: dict[int | None, Insert] = {}
        for entity in entities:
            if entity.dxftype != "ATTRIB" and (container := self._find_container(entity.handle)) is not None:
                block_handle = block_handles.get(entity.handle, entity.dxf.get("anonymous_block_handle"))
                common = self._get_common_attributes(entity.dxf)
                with suppress(*ENTITY_ERRORS):
                    if isinstance(copy := add_entity(container, entity, common, f"BLOCK{block_handle}"), Insert):
                        references[entity.handle] = copy
        for entity in entities:
            if entity.dxftype == "ATTRIB" and (reference := references.get(entity.dxf["owner_handle"])) is not None:
                with suppress(*ENTITY_ERRORS):
                    add_attribute(reference, entity, self._get_common_attributes(entity.dxf))
        return self._target

    def _copy_tables(self) -> None:
        for name, linetype in self._source.linetypes().items():
            if linetype["dashes"]:
                self._linetype_names[name.lower()] = copy_name = f"LINETYPE{linetype['handle']}"
                self._target.linetypes.add(copy_name, [linetype["pattern_length"], *linetype["dashes"]])
        for layer in self._source.layers:
            name = self._layer_names[layer.handle] = sanitise_name(layer.name)
            copy = self._target.layers.get(name) if name in self._target.layers else self._target.layers.add(name)
            copy.dxf.update(
                {
                    "linetype": self._get_linetype(layer.linetype),
                    "lineweight": layer.lineweight,
                    "plot": int(layer.plot),
                }
            )
            if not layer.on:
                copy.off()
            if layer.frozen:
                copy.freeze()

    def _copy_containers(self) -> None:
        for block in ezdwg.raw.decode_write_blocks(self._source.path):
            handle = block["handle"]
            if block["name"].lower() == "*model_space":
                self._containers[handle] = self._target.modelspace()
            else:
                self._containers[handle] = self._target.blocks.new(f"BLOCK{handle}", block["base_point"])
        for name, layout in self._source.layouts().items():
            if not layout["model"]:
                layouts = self._target.layouts
                name = sanitise_name(name)
                copy = layouts.get(name) if name in layouts else layouts.new(name)
                copy.dxf_layout.dxf.update({"taborder": layout["tab_order"], "plot_paper_units": layout["paper_units"]})
                self._containers[layout["block_record_handle"]] = copy
                if layout["active"]:
                    self._active_paper_layout = copy

    def _find_container(self, handle: int) -> BaseLayout | None:
        mode, owner_handle = self._source.entity_placement(handle) or (_MODEL_SPACE_MODE, None)
        if mode == _MODEL_SPACE_MODE:
            return self._target.modelspace()
        return self._active_paper_layout if mode == _PAPER_SPACE_MODE else self._containers.get(owner_handle or 0)

    def _get_common_attributes(self, attributes: Mapping[str, Any]) -> dict[str, Any]:
        lineweight = attributes.get("lineweight")
        return {
            "layer": self._layer_names.get(attributes.get("layer_handle", 0), "0"),
            "linetype": self._get_linetype(attributes.get("linetype", "bylayer")),
            "lineweight": LINEWEIGHT_BYLAYER if lineweight is None else lineweight,
            "invisible": int(attributes.get("invisible", False)),
        }

    def _get_linetype(self, name: str | None) -> str:
        return self._linetype_names.get((name or "").lower(), "Continuous")
