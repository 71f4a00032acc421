"""An assembly reveals no component that is excluded, or that the caller may not see."""

import shlex

import pytest

from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import NotFoundError
from partseek_indexer.lifecycle.rollback import roll_back
from tests.support import native_files
from tests.support.assemblies import (
    LARGE_SIZE,
    PIN_SIZE,
    PLATE_SIZE,
    Workspace,
    create_solidworks_assembly,
    create_solidworks_part,
    create_step_part,
    list_tree,
    list_uses,
    list_visible_paths,
)
from tests.support.brep import create_step_assembly

ORIGIN = (0, 0, 0)
PLATE = "C:\\cad\\plate.SLDPRT"
PIN = "C:\\cad\\pin.SLDPRT"
ROTOR = "C:\\cad\\secret\\rotor.SLDPRT"
VIRTUAL_ROTOR = "C:\\Users\\ann\\AppData\\Local\\Temp\\swx12\\VC~~\\top\\rotor^top.SLDPRT"
OPEN_FILES = {
    "top.sldasm": create_solidworks_assembly({PLATE: PLATE_SIZE, PIN: PIN_SIZE, ROTOR: LARGE_SIZE}),
    "plate.sldprt": create_solidworks_part(PLATE_SIZE),
    "pin.sldprt": create_solidworks_part(PIN_SIZE),
}
FILES = OPEN_FILES | {"secret/rotor.sldprt": create_solidworks_part(LARGE_SIZE, Material="Inconel")}


def assert_rotor_is_hidden(index):
    assert index.browse(text="rotor") == []
    assert index.browse(where="length_mm>100") == []
    assert "Inconel" not in str(index.fields())
    for path in list_visible_paths(index):
        assert "rotor" not in index.part(path).model_dump_json()


@pytest.fixture(scope="module")
def restricted(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("restricted"))
    rows = [f"{path}," for path in OPEN_FILES]
    workspace.run_index(FILES, metadata=workspace.write_export("File,Access groups", "secret/rotor.sldprt,lab", *rows))
    return workspace


@pytest.fixture(params=["rule", "groups"])
def outsider(request, restricted):
    return restricted.open_index("secret/") if request.param == "rule" else restricted.open_index(groups=["sales"])


def test_caller_who_may_see_every_component_sees_the_assembly(restricted):
    index = restricted.open_index(groups=["lab"])
    assert index.part("top.sldasm").size == pytest.approx(LARGE_SIZE)
    assert list_uses(index.part("pin.sldprt")) == [("top.sldasm", 1)]


def test_hidden_component_hides_its_assembly(outsider):
    assert list_visible_paths(outsider) == ["pin.sldprt", "plate.sldprt"]
    assert_rotor_is_hidden(outsider)


def test_where_used_omits_a_hidden_assembly(outsider):
    assert outsider.part("pin.sldprt").used_in == []


def test_search_returns_no_body_of_a_hidden_assembly(outsider):
    results = outsider.search(("rotor.step", create_step_part(LARGE_SIZE)))
    assert "top.sldasm" not in str(results)


def test_thumbnail_of_a_hidden_assembly_is_not_found_by_its_id(outsider, restricted):
    with pytest.raises(NotFoundError):
        outsider.thumbnail(restricted.get_part("top.sldasm").part)


def test_file_count_omits_a_hidden_assembly(outsider):
    assert outsider.info().files == 2


def test_rule_hides_an_embedded_component_whose_file_is_absent(workspace):
    workspace.run_index(OPEN_FILES)
    assert_rotor_is_hidden(workspace.open_index("secret/"))
    assert workspace.open_index("other/").part("top.sldasm").size == pytest.approx(LARGE_SIZE)


def test_excluded_component_is_removed_although_it_is_embedded(workspace, tmp_path):
    (failure,) = workspace.run_index(FILES, exclude=["secret/"]).failures
    assert (failure.path, failure.body) == ("top.sldasm", ROTOR)
    assert_rotor_is_hidden(workspace.open_index())
    control = Workspace(tmp_path / "control")
    control.run_index({"top.sldasm": create_solidworks_assembly({PLATE: PLATE_SIZE, PIN: PIN_SIZE})})
    assert workspace.open_index().thumbnail("top.sldasm") == control.open_index().thumbnail("top.sldasm")


def test_later_exclusion_removes_the_component(workspace):
    workspace.run_index(FILES)
    workspace.run_index(exclude=["secret/"])
    assert workspace.get_part("top.sldasm").size == pytest.approx(PLATE_SIZE)
    assert_rotor_is_hidden(workspace.open_index())


def test_removing_the_exclusion_restores_the_component(workspace):
    workspace.run_index(FILES, exclude=["secret/"])
    workspace.run_index(remove_exclude=["secret/"])
    assert workspace.get_part("top.sldasm").size == pytest.approx(LARGE_SIZE)


@pytest.mark.parametrize("first_files", [FILES, OPEN_FILES], ids=["indexed", "absent"])
def test_rollback_does_not_restore_an_excluded_component(workspace, first_files):
    workspace.run_index(first_files)
    workspace.run_index(FILES, exclude=["secret/"])
    roll_back(SnapshotRepository(workspace.store), 1)
    assert_rotor_is_hidden(workspace.open_index())


def test_rollback_applies_the_later_groups_of_a_component(workspace):
    workspace.run_index(FILES)
    rows = [f"{path}," for path in OPEN_FILES]
    workspace.run_index(metadata=workspace.write_export("File,Access groups", "secret/rotor.sldprt,lab", *rows))
    roll_back(SnapshotRepository(workspace.store), 1)
    assert_rotor_is_hidden(workspace.open_index(groups=["sales"]))


def test_file_with_the_same_name_does_not_expose_an_excluded_mesh(workspace):
    assembly = create_solidworks_assembly({PLATE: PLATE_SIZE, "D:\\old\\rotor.SLDPRT": LARGE_SIZE})
    files = FILES | {"top.sldasm": assembly, "toys/rotor.sldprt": create_solidworks_part(PIN_SIZE)}
    workspace.run_index(files, exclude=["secret/"])
    assert workspace.get_part("top.sldasm").size == pytest.approx(PLATE_SIZE)


def test_component_that_a_referenced_subassembly_embeds_is_removed(workspace):
    inner_path = "C:\\cad\\inner.SLDASM"
    files = FILES | {
        "top.sldasm": create_solidworks_assembly({"C:\\cad\\middle.SLDASM": None}),
        "middle.sldasm": create_solidworks_assembly(
            {inner_path: None, PLATE: PLATE_SIZE, ROTOR: LARGE_SIZE}, {inner_path: [PLATE, ROTOR]}
        ),
        "inner.sldasm": create_solidworks_assembly({PLATE: PLATE_SIZE}),
    }
    workspace.run_index(files, exclude=["secret/"])
    assert workspace.get_part("top.sldasm").size == pytest.approx(PLATE_SIZE)
    assert_rotor_is_hidden(workspace.open_index())


def test_step_assembly_does_not_show_what_a_solidworks_subassembly_embeds(workspace):
    assembly = create_step_assembly("plant", ("top.sldasm", ORIGIN), ("pin.sldprt", ORIGIN))
    workspace.run_index(FILES | {"plant.step": assembly}, exclude=["secret/"])
    assert_rotor_is_hidden(workspace.open_index())


def test_excluded_name_does_not_remove_another_file_from_a_subassembly(workspace):
    files = {
        "top.step": create_step_assembly("top", ("pin.step", ORIGIN), ("unit/unit.step", ORIGIN)),
        "pin.step": create_step_part(LARGE_SIZE),
        "unit/unit.step": create_step_assembly("unit", ("pin.step", ORIGIN)),
        "unit/pin.step": create_step_part(PIN_SIZE),
    }
    workspace.run_index(files, exclude=["/pin.step", "!unit/pin.step"])
    assert workspace.get_part("top.step").size == pytest.approx(PIN_SIZE)


def test_inventor_assembly_does_not_name_an_excluded_component(workspace):
    assembly = native_files.write_inventor_file(paths=["C:\\cad\\top.iam", "C:\\cad\\secret\\rotor.ipt"])
    workspace.run_index({"top.iam": assembly}, exclude=["secret/"])
    assert_rotor_is_hidden(workspace.open_index())


def test_freecad_assembly_does_not_name_an_excluded_component(workspace):
    from tests.support.opencascade import FreecadBuilder

    assembly = FreecadBuilder()
    assembly.add_link_array("rotors", "Body", [ORIGIN, (9, 0, 0)], file="secret/rotor.FCStd")
    workspace.run_index({"top.FCStd": assembly.serialize()}, exclude=["secret/"])
    assert workspace.get_part("top.FCStd").geometry_error
    assert_rotor_is_hidden(workspace.open_index())


def test_converted_assembly_with_an_excluded_component_is_not_indexed(workspace, tmp_path):
    output_path = tmp_path / "output.step"
    output_path.write_bytes(create_step_part(LARGE_SIZE))
    converter = shlex.join(["sh", "-c", 'cp "$0" "$2"', str(output_path), "{input}", "{output}.step"])
    workspace.run_index(FILES, converter=converter)
    (failure,) = workspace.run_index(converter=converter, exclude=["secret/"]).failures
    assert (failure.path, failure.searchable) == ("top.sldasm", False)


def test_virtual_component_is_kept_in_a_store_with_exclusions(workspace):
    assembly = create_solidworks_assembly({PLATE: PLATE_SIZE, VIRTUAL_ROTOR: LARGE_SIZE})
    assert workspace.run_index(OPEN_FILES | {"top.sldasm": assembly}, exclude=["temp/"]).failures == []
    assert list_tree(workspace.get_part("top.sldasm"))[1] == (0, "rotor^top", 1, None)


@pytest.mark.parametrize("pattern", ["unit.sldasm", "rotor*"])
def test_virtual_component_is_excluded_with_its_subassembly_or_by_name(workspace, pattern):
    unit_path = "C:\\cad\\unit.SLDASM"
    assembly = create_solidworks_assembly(
        {PLATE: PLATE_SIZE, unit_path: None, VIRTUAL_ROTOR: LARGE_SIZE}, {unit_path: [VIRTUAL_ROTOR]}
    )
    unit = create_solidworks_assembly({VIRTUAL_ROTOR: LARGE_SIZE})
    workspace.run_index(OPEN_FILES | {"top.sldasm": assembly, "unit.sldasm": unit}, exclude=[pattern])
    assert_rotor_is_hidden(workspace.open_index())


def test_embedded_component_whose_file_is_absent_is_removed_in_a_store_with_groups(workspace):
    export = workspace.write_export("File,Access groups", *(f"{path},sales" for path in OPEN_FILES))
    workspace.run_index(OPEN_FILES, metadata=export)
    assert_rotor_is_hidden(workspace.open_index(groups=["sales"]))
