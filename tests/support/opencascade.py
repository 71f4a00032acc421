"""Solids built with OpenCascade, and writers of STEP, IGES and FreeCAD files."""

import pyexpat  # noqa: F401 - it must be imported before OpenCascade
import struct
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from OCP.BinTools import BinTools
from OCP.BRepAlgoAPI import BRepAlgoAPI_Cut
from OCP.BRepPrimAPI import BRepPrimAPI_MakeBox, BRepPrimAPI_MakeCylinder
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Ax2, gp_Dir, gp_Pnt
from OCP.IGESControl import IGESControl_Writer
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer


def create_block(*size, origin=(0, 0, 0)):
    return BRepPrimAPI_MakeBox(gp_Pnt(*origin), *size).Shape()


def subtract_shape(shape, tool):
    return BRepAlgoAPI_Cut(shape, tool).Shape()


def create_drilled_plate():
    """Return a plate of 40 x 20 x 5 mm with a through hole of diameter 8 at (10, 10)."""
    drill = BRepPrimAPI_MakeCylinder(gp_Ax2(gp_Pnt(10, 10, -1), gp_Dir(0, 0, 1)), 4, 7).Shape()
    return subtract_shape(create_block(40, 20, 5), drill)


def serialize_step(shape):
    writer = STEPControl_Writer()
    writer.Transfer(shape, STEPControl_AsIs)
    return _capture_file(writer.Write)


def serialize_iges(shape):
    """Return `shape` as separate trimmed surfaces."""
    writer = IGESControl_Writer()
    writer.AddShape(shape)
    return _capture_file(writer.Write)


def _capture_file(write_file):
    with TemporaryDirectory() as directory:
        path = Path(directory) / "model"
        write_file(str(path))
        return path.read_bytes()


class FreecadBuilder:
    """A `.FCStd` file. A property is given as the XML of its value."""

    def __init__(self):
        self.members = {}
        self.document_properties = {}
        self._objects = {}
        self._visibilities = {}

    def add_object(self, name, type_name, position=(0, 0, 0), quaternion=(0, 0, 0, 1), is_visible=True, **properties):
        placement = 'Px="{}" Py="{}" Pz="{}" Q0="{}" Q1="{}" Q2="{}" Q3="{}"'.format(*position, *quaternion)
        self._objects[name] = (type_name, {"Placement": f"<PropertyPlacement {placement}/>", **properties})
        self._visibilities[name] = is_visible

    def add_feature(self, name, shape, type_name="Part::Feature", is_binary=False, **options):
        member_name = f"{name}.{'bin' if is_binary else 'brp'}"
        self.members[member_name] = _capture_file(
            lambda path: (BinTools if is_binary else BRepTools).Write_s(shape, path)
        )
        self.add_object(name, type_name, Shape=f'<Part file="{member_name}"/>', **options)

    def add_link(self, name, target, file="", **options):
        self.add_object(name, "App::Link", LinkedObject=f'<XLink file="{file}" name="{target}"/>', **options)

    def add_link_array(self, name, target, positions, **options):
        rows = (struct.pack("<7d", *position, 0, 0, 0, 1) for position in positions)
        self.members[name] = struct.pack("<I", len(positions)) + b"".join(rows)
        count = f'<Integer value="{len(positions)}"/>'
        self.add_link(name, target, ElementCount=count, PlacementList=f'<PlacementList file="{name}"/>', **options)

    def serialize(self, has_gui_document=True):
        types = "".join(f'<Object type="{item[0]}" name="{name}"/>' for name, item in self._objects.items())
        objects = "".join(
            f'<Object name="{name}">{_format_properties(item[1])}</Object>' for name, item in self._objects.items()
        )
        members = {
            "Document.xml": f"<Document>{_format_properties(self.document_properties)}<Objects>{types}</Objects>"
            f"<ObjectData>{objects}</ObjectData></Document>"
        }
        if has_gui_document:
            views = "".join(
                f'<ViewProvider name="{name}">{_format_properties({"Visibility": format_bool(value)})}</ViewProvider>'
                for name, value in self._visibilities.items()
            )
            members["GuiDocument.xml"] = f"<Document><ViewProviderData>{views}</ViewProviderData></Document>"
        return create_zip(members | self.members)


def format_bool(value):
    return f'<Bool value="{str(value).lower()}"/>'


def format_links(*names):
    return "<LinkList>" + "".join(f'<Link value="{name}"/>' for name in names) + "</LinkList>"


def create_zip(members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def _format_properties(properties):
    elements = "".join(f'<Property name="{name}">{value}</Property>' for name, value in properties.items())
    return f"<Properties>{elements}</Properties>"
