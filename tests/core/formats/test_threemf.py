from zipfile import ZIP_BZIP2

import numpy as np
import pytest

from partseek_core.formats.meshes import threemf_package
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.documents import read_document, read_mesh
from tests.support.mesh_files import (
    BOX_FACES,
    BOX_MEASURES,
    BOX_VERTICES,
    SCHEMAS,
    create_3mf,
    create_zip,
    format_3mf_group,
    format_3mf_mesh,
    format_3mf_model,
    measure_mesh,
)

BOX = format_3mf_mesh(1)
TWO_ITEMS = ['objectid="1"', 'objectid="2"']


def format_large_box(attributes="", metadata=""):
    return format_3mf_mesh(2, attributes, BOX_VERTICES * 10, metadata=metadata)


@pytest.mark.parametrize(
    ("unit", "millimetres"), [("micron", 0.001), ("centimeter", 10), ("inch", 25.4), ("foot", 304.8), ("meter", 1000)]
)
def test_unit_applies_to_vertices_and_translations(unit, millimetres):
    data = create_3mf(BOX, ['objectid="1" transform="1 0 0 0 1 0 0 0 1 3 0 0"'], f'unit="{unit}"')

    assert read_mesh(data, "3mf").vertices.max() == pytest.approx(7 * millimetres)


@pytest.mark.parametrize("object_type", ["support", "solidsupport", "other"])
def test_non_model_object_is_omitted(object_type):
    data = create_3mf(BOX + format_large_box(f'type="{object_type}"'), TWO_ITEMS)

    assert measure_mesh(read_mesh(data, "3mf")) == BOX_MEASURES


def test_object_outside_the_build_is_omitted():
    document = read_document(create_3mf(BOX + format_large_box()), "3mf")

    assert measure_mesh(document.mesh) == BOX_MEASURES
    assert len(document.bodies) == 1


@pytest.mark.parametrize(
    "setting",
    [
        'key="volume_type" value="ParameterModifier"',
        'key="volume_type" value="SupportBlocker"',
        'key="modifier" value="1"',
    ],
)
def test_prusa_modifier_volume_is_omitted(setting):
    mesh = format_3mf_mesh(1, "", [*BOX_VERTICES, *BOX_VERTICES * 10], [*BOX_FACES, *BOX_FACES + 8])
    volumes = f'<volume firstid="0" lastid="11"/><volume firstid="12" lastid="23"><metadata {setting}/></volume>'
    config = f'<config><object id="1"><metadata key="name" value="clip"/>{volumes}</object></config>'

    document = read_document(create_3mf(mesh, entries={"Metadata/Slic3r_PE_model.config": config}), "3mf")

    assert measure_mesh(document.mesh) == BOX_MEASURES
    assert document.bodies[0].name == "clip"


@pytest.mark.parametrize("modifier_id", [1, 2])
@pytest.mark.parametrize("subtype", ["modifier_part", "negative_part", "support_enforcer"])
def test_bambu_modifier_part_is_omitted(subtype, modifier_id):
    group = format_3mf_group(5, [f'objectid="{object_id}" p:path="/3D/a.model"' for object_id in (1, modifier_id)])
    parts = f'<part id="1"><metadata key="name" value="clip"/></part><part id="{modifier_id}" subtype="{subtype}"/>'
    entries = {
        "3D/a.model": format_3mf_model(BOX + format_large_box()),
        "Metadata/model_settings.config": f'<config><object id="5">{parts}</object></config>',
    }

    document = read_document(create_3mf(group, ['objectid="5"'], entries=entries), "3mf")

    assert measure_mesh(document.mesh) == BOX_MEASURES
    assert [body.name for body in document.bodies] == ["clip"]


def test_cura_modifier_is_omitted():
    metadata = '<metadatagroup><metadata name="cura:infill_mesh">True</metadata></metadatagroup>'
    data = create_3mf(BOX + format_large_box(metadata=metadata), TWO_ITEMS)

    assert measure_mesh(read_mesh(data, "3mf")) == BOX_MEASURES


def test_item_path_selects_the_object_of_another_model_in_its_unit():
    other_model = format_3mf_model(BOX, ['objectid="1"'], 'unit="centimeter"')
    items = ['objectid="1"', 'objectid="1" p:path="/3d/A%20b.model"']

    mesh = read_mesh(create_3mf(BOX, items, 'requiredextensions="p"', {"3D/a b.model": other_model}), "3mf")

    assert measure_mesh(mesh) == pytest.approx((2828, 8008))


def test_root_model_is_found_through_its_relationship():
    relationships = f'<Relationships><Relationship Type="{SCHEMAS}/2013/01/3dmodel" Target="/a.model"/></Relationships>'
    data = create_zip({"_rels/.rels": relationships, "a.model": format_3mf_model(BOX, ['objectid="1"'])})

    assert measure_mesh(read_mesh(data, "3mf")) == BOX_MEASURES


def test_nested_components_form_a_tree_of_rigid_transforms():
    objects = (
        format_3mf_mesh(1, 'name="pad"')
        + format_3mf_group(2, ['objectid="1"', 'objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"'], 'name="pair"')
        + format_3mf_group(3, ['objectid="2" transform="0 2 0 -2 0 0 0 0 2 0 0 0"'], 'name="top"')
    )

    document = read_document(create_3mf(objects, ['objectid="3"']), "3mf")

    (top,) = document.components
    (pair,) = top.children
    assert [top.name, pair.name, *(child.name for child in pair.children)] == ["top", "pair", "pad", "pad"]
    assert np.linalg.det(pair.transform) == pytest.approx(1)
    assert pair.children[1].transform[:3, 3] == pytest.approx([10, 0, 0])
    assert document.mesh.vertices.min(axis=0) == pytest.approx([-4, 0, 0])
    assert document.mesh.vertices.max(axis=0) == pytest.approx([0, 18, 2])


def test_mirrored_instance_is_a_separate_body_with_outward_faces():
    data = create_3mf(BOX, ['objectid="1"', 'objectid="1" transform="-1 0 0 0 1 0 0 0 1 -1 0 0"'])

    document = read_document(data, "3mf")

    assert measure_mesh(document.mesh) == pytest.approx((56, 16))
    assert document.mesh.vertices.min(axis=0) == pytest.approx([-5, 0, 0])
    assert [measure_mesh(body.mesh) for body in document.bodies] == [BOX_MEASURES, BOX_MEASURES]


def test_solidworks_body_takes_the_name_of_its_part():
    objects = format_3mf_mesh(2, 'name="body41"') + format_3mf_group(1, ['objectid="2"'], 'name="lid(Default)State 1"')

    assert read_document(create_3mf(objects), "3mf").bodies[0].name == "lid"


def test_decompression_is_limited(monkeypatch):
    monkeypatch.setattr(threemf_package, "MAX_DECOMPRESSED_BYTES", 2**20)

    with pytest.raises(TooLargeError, match="limit of 1 MB"):
        read_mesh(create_3mf(BOX + " " * 2**20), "3mf")


def test_exponential_instancing_is_rejected_before_expansion():
    groups = "".join(format_3mf_group(index + 1, [f'objectid="{index}"'] * 2) for index in range(1, 50))

    with pytest.raises(TooLargeError, match="1,000,000 components"):
        read_mesh(create_3mf(BOX + groups, ['objectid="50"']), "3mf")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"not a zip", "not a readable 3MF"),
        (create_3mf(BOX, attributes=f'xmlns:b="{SCHEMAS}/beamlattice/2017/02" requiredextensions="b"'), "beamlattice"),
        (create_3mf(BOX, attributes='unit="cubit"'), "cubit"),
        (create_3mf(BOX, TWO_ITEMS), "object 2 is used"),
        (create_3mf(BOX + BOX), "two objects"),
        (create_3mf(BOX, ['objectid="1" p:path="/3D/a.model"']), "lacks its entry 3d/a.model"),
        (create_3mf(BOX, ['objectid="1" transform="1 0 0"']), "3 values"),
        (create_3mf(BOX, []), "no surface"),
        (create_3mf(format_3mf_group(1, ['objectid="1"'])), "contains itself"),
        (create_3mf(format_3mf_mesh(1, faces=BOX_FACES + 1) + format_large_box(), TWO_ITEMS), "does not have"),
        (create_zip({"3D/3dmodel.model": format_3mf_model(BOX)}, ZIP_BZIP2), "compression method"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_error_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_mesh(data, "3mf")
