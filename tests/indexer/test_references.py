"""Resolution of references, the refreshing of assemblies, their trees, and where-used."""

import pyarrow as pa
import pytest

import partseek
from partseek_indexer.extraction import loading
from partseek_indexer.sources.references import ListedFile, ReferenceResolver
from tests.support import jt_files, native_files
from tests.support.assemblies import (
    LARGE_SIZE,
    PIN_SIZE,
    PLATE_SIZE,
    Workspace,
    create_solidworks_assembly,
    create_solidworks_part,
    create_step_part,
    list_component_paths,
    list_tree,
    list_uses,
    list_visible_paths,
)
from tests.support.brep import StepBuilder, create_step_assembly
from tests.support.mesh_files import GltfFile

ORIGIN = (0, 0, 0)
PIN = create_step_part(PIN_SIZE)
PLATE = create_step_part(PLATE_SIZE)
NESTED_FILES = {
    "parts/Pin.step": PIN,
    "parts/plate.step": PLATE,
    "units/hinge.step": create_step_assembly(
        "hinge", ("..\\PARTS\\pin.STEP", ORIGIN), ("..\\PARTS\\pin.STEP", (0, 10, 0))
    ),
    "top.step": create_step_assembly(
        "top",
        *(("units/hinge.step", (0, 0, height)) for height in (10, 20, 30)),
        ("parts/Pin.step", (100, 0, 0)),
        ("parts/plate.step", ORIGIN),
    ),
}


def resolve_name(referrer, name, paths, excluded_paths=()):
    """Return the path among `paths` that `name` denotes in the file `referrer`, or None."""
    rows = [ListedFile(path, "", 0, "", b"", path.rpartition(".")[2])._asdict() for path in (referrer, *paths)]
    resolver = ReferenceResolver(
        pa.Table.from_pylist(rows),
        {referrer: [name]},
        lambda spellings: [path in excluded_paths for path in spellings],
        is_listing_complete=not excluded_paths,
        has_access_groups=False,
    )
    target = resolver.resolve_file(referrer).references.get(name)
    return target and target.file.path


@pytest.mark.parametrize(
    ("name", "paths", "expected_path"),
    [
        ("PIN.STEP", ["a/pin.step", "b/pin.step"], "a/pin.step"),
        ("..\\B\\pin.step", ["a/pin.step", "b/pin.step"], "b/pin.step"),
        ("C:\\old\\b\\pin.step", ["a/pin.step", "b/pin.step"], "b/pin.step"),
        ("\\\\server\\share\\pin.step", ["a/pin.step", "b/pin.step"], "a/pin.step"),
        ("C:\\old\\pin.step", ["b/pin.step"], "b/pin.step"),
        ("C:\\old\\pin.step", ["b/pin.step", "c/pin.step"], None),
        ("Pin.step", ["a/pin.step", "a/Pin.step"], "a/Pin.step"),
        ("tra\u0308ger.step", ["a/träger.step"], "a/träger.step"),
        ("pin.prt", ["a/pin.prt.7"], "a/pin.prt.7"),
        ("top.step", [], None),
        ("Scene.bin", ["a/scene.bin"], "a/scene.bin"),
        ("scene.bin", ["b/scene.bin"], None),
    ],
)
def test_name_resolves_to_the_best_matching_path(name, paths, expected_path):
    assert resolve_name("a/top.step", name, paths) == expected_path


@pytest.mark.parametrize(
    ("name", "excluded_path"),
    [("pin.step", "a/pin.step"), ("C:\\old\\pin.step", "a/pin.step"), ("C:\\cad\\c\\pin.step", "c/pin.step")],
)
def test_listed_file_does_not_replace_an_excluded_file_with_the_same_name(name, excluded_path):
    assert resolve_name("a/top.step", name, ["b/pin.step"], [excluded_path]) is None


@pytest.fixture(scope="module")
def nested(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("nested"))
    export = workspace.write_export("File,Part number,Cost", "top.step,A-1,900", "parts/Pin.step,P-1,2")
    assert workspace.run_index(NESTED_FILES, metadata=export).failures == []
    return workspace


def test_nested_components_are_placed(nested):
    assert nested.get_part("top.step").size == pytest.approx((130, 33, 20))


def test_tree_has_counts_and_paths(nested):
    assert [(depth, count, path) for depth, _, count, path in list_tree(nested.get_part("top.step"))] == [
        (0, 3, "units/hinge.step"),
        (1, 2, "parts/Pin.step"),
        (0, 1, "parts/Pin.step"),
        (0, 1, "parts/plate.step"),
    ]


def test_where_used_counts_the_instances_at_all_levels(nested):
    assert list_uses(nested.get_part("parts/Pin.step")) == [("top.step", 7), ("units/hinge.step", 2)]


def test_subassembly_lists_its_parent(nested):
    assert list_uses(nested.get_part("units/hinge.step")) == [("top.step", 3)]


def test_search_returns_the_file_of_a_component_with_its_own_metadata(nested):
    result = nested.open_index().search(("pin.step", PIN))[0]
    assert (result.path, result.body, result.metadata) == ("parts/Pin.step", None, {"part_number": "P-1", "cost": "2"})


def test_upload_resolves_no_reference(nested):
    with pytest.raises(partseek.InputError, match="refers to other files"):
        nested.open_index().search(("top.step", NESTED_FILES["top.step"]))


def test_unchanged_run_reads_no_file(nested, monkeypatch):
    nested.run_index()  # a file that was modified just before a run is read once more
    monkeypatch.setattr(loading, "fetch_file", lambda *arguments: pytest.fail(f"fetched {arguments}"))
    assert nested.run_index().unchanged == len(NESTED_FILES)


def test_changed_component_refreshes_its_assemblies_at_all_levels(workspace):
    workspace.run_index(NESTED_FILES)
    assert workspace.run_index({"parts/Pin.step": create_step_part((80, 4, 3))}).processed == 3
    assert workspace.get_part("top.step").size[0] == pytest.approx(180)


def test_added_component_refreshes_its_assembly(workspace):
    assembly = create_step_assembly("top", ("pin.step", ORIGIN), ("plate.step", ORIGIN))
    (failure,) = workspace.run_index({"top.step": assembly, "pin.step": PIN}).failures
    assert (failure.path, failure.body) == ("top.step", "plate.step")
    assert workspace.run_index({"plate.step": PLATE}).failures == []
    assert workspace.get_part("top.step").size == pytest.approx(PLATE_SIZE)


def test_removed_component_refreshes_its_assembly(workspace):
    assembly = create_step_assembly("top", ("pin.step", ORIGIN), ("plate.step", ORIGIN))
    workspace.run_index({"top.step": assembly, "pin.step": PIN, "plate.step": PLATE})
    (workspace.vault / "plate.step").unlink()
    assert [failure.body for failure in workspace.run_index().failures] == ["plate.step"]
    assert workspace.get_part("top.step").size == pytest.approx(PIN_SIZE)


def test_files_outside_the_vault_are_not_read(workspace):
    outside_path = workspace.directory / "plate.step"
    outside_path.write_bytes(PLATE)
    names = ["pin.step", "../plate.step", str(outside_path)]
    assembly = create_step_assembly("top", *((name, ORIGIN) for name in names))
    report = workspace.run_index({"top.step": assembly, "pin.step": PIN})
    assert {failure.body for failure in report.failures} == set(names[1:])
    assert workspace.get_part("top.step").size == pytest.approx(PIN_SIZE)


def test_reference_that_closes_a_cycle_is_reported(workspace):
    files = {
        "a.step": create_step_assembly("a", ("b.step", ORIGIN), ("pin.step", ORIGIN)),
        "b.step": create_step_assembly("b", ("a.step", ORIGIN), ("pin.step", (0, 10, 0))),
        "pin.step": PIN,
    }
    assert {failure.body for failure in workspace.run_index(files).failures} == {"a.step"}
    assert list_uses(workspace.get_part("pin.step")) == [("a.step", 2), ("b.step", 1)]


def test_gltf_with_its_buffer_is_a_single_part(workspace):
    model = GltfFile()
    workspace.run_index({"box.gltf": model.encode_text("data/my%20box.bin"), "data/My Box.bin": model.buffer})
    part = workspace.get_part("box.gltf")
    assert (part.size, part.components) == (pytest.approx((4, 2, 1)), [])


def test_part_that_cites_an_absent_native_file_is_complete(workspace):
    step = StepBuilder()
    step.attach_file(step.add_product("pin", step.add_box(ORIGIN, PIN_SIZE)), "pin.sldprt")
    assert workspace.run_index({"pin.step": step.serialize()}, exclude=["old/"]).failures == []


def create_jt_file(translation=ORIGIN, file_name=None):
    return jt_files.write_jt_document(jt_files.pack_tetrahedron(), translation=translation, file_name=file_name)


def test_jt_assembly_places_its_part_file(workspace):
    workspace.run_index(
        {"top.jt": create_jt_file(file_name=".\\top\\Far.jt"), "top/far.jt": create_jt_file((90, 0, 0))}
    )
    assert workspace.get_part("top.jt").size[0] > 80
    assert list_uses(workspace.get_part("top/far.jt")) == [("top.jt", 1)]


def test_jt_assembly_reports_a_missing_part_file(workspace):
    (failure,) = workspace.run_index({"top.jt": create_jt_file(file_name="far.jt")}).failures
    assert (failure.path, failure.body) == ("top.jt", "far.jt")


def test_inventor_assembly_is_linked_to_its_parts(workspace):
    assembly = native_files.write_inventor_file(paths=["C:\\cad\\top.iam", "C:\\cad\\pin.ipt"])
    workspace.run_index({"top.iam": assembly, "pin.ipt": native_files.write_inventor_file([native_files.create_box()])})
    assert list_component_paths(workspace.get_part("top.iam")) == ["pin.ipt"]
    assert [use.path for use in workspace.get_part("pin.ipt").used_in] == ["top.iam"]


def test_bodies_with_the_same_name_link_to_their_own_files(workspace):
    assembly = create_solidworks_assembly({"C:\\a\\pin.SLDPRT": PIN_SIZE, "C:\\b\\pin.SLDPRT": LARGE_SIZE})
    parts = {"a/pin.sldprt": create_solidworks_part(PIN_SIZE), "b/pin.sldprt": create_solidworks_part(LARGE_SIZE)}
    workspace.run_index({"top.sldasm": assembly, **parts})
    index = workspace.open_index()
    for path, size in [("a/pin.sldprt", PIN_SIZE), ("b/pin.sldprt", LARGE_SIZE)]:
        results = index.browse(size=size)
        assert [result.path for result in results if result.body is None and result.used_in] == [path]
        assert all(result.body is None for result in results)


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    """`unit.step` defines two different subassemblies with the same name, and `top.step` refers to it."""
    step = StepBuilder()
    unit = step.add_product("unit")
    for size in (PIN_SIZE, PLATE_SIZE):
        subassembly = step.add_product("gearbox")
        step.add_occurrence(subassembly, step.add_product(f"bar {size[0]}", step.add_box(ORIGIN, size)), ORIGIN)
        step.add_occurrence(unit, subassembly, (0, 0, size[0]))
    workspace = Workspace(tmp_path_factory.mktemp("embedded"))
    top = create_step_assembly("top", ("unit.step", ORIGIN), ("unit.step", (0, 99, 0)))
    export = workspace.write_export("File,Part number,Cost", "top.step,A-1,900", "unit.step,A-2,400")
    workspace.run_index({"unit.step": step.serialize(), "top.step": top}, metadata=export)
    return workspace


def test_different_subassemblies_with_the_same_name_are_separate_nodes(embedded):
    assert [(name, count) for _, name, count, _ in list_tree(embedded.get_part("unit.step"))] == [
        ("gearbox", 1),
        ("bar 30", 1),
        ("gearbox", 1),
        ("bar 40", 1),
    ]


def test_subassembly_without_a_file_is_found_by_name(embedded):
    assert list_visible_paths(embedded.open_index(), text="gearbox") == ["top.step", "unit.step"]


def test_body_of_a_subassembly_is_not_represented_by_that_assembly(embedded):
    result = embedded.open_index().search(("pin.step", PIN))[0]
    assert (result.body, result.size) == ("bar 30", pytest.approx(PIN_SIZE))
    assert list_uses(result) == [("top.step", 2), ("unit.step", 1)]


def test_body_does_not_show_the_metadata_of_its_assembly(embedded):
    assert embedded.open_index().search(("pin.step", PIN))[0].metadata == {}
