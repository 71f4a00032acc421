"""Saved properties, files without geometry, backup copies, and the choice of reader for native files."""

import shlex
from io import BytesIO

import pytest
from PIL import Image

import partseek
from partseek_core.formats.registry import NATIVE_SUFFIXES, READERS
from partseek_indexer import configuration
from tests.support import native_files
from tests.support.assemblies import (
    LARGE_SIZE,
    PIN_SIZE,
    PLATE_SIZE,
    Workspace,
    create_solidworks_part,
    create_step_part,
    list_visible_paths,
)
from tests.support.native_containers import create_image

PIN = create_solidworks_part(PIN_SIZE, PartNo="P-1", Material="Brass")
CREO_PART = native_files.write_creo_file()


@pytest.fixture
def converter(tmp_path):
    """A command that converts every file to a box of `LARGE_SIZE`."""
    output_path = tmp_path / "output.step"
    output_path.write_bytes(create_step_part(LARGE_SIZE))
    return shlex.join(["sh", "-c", 'cp "$0" "$2"', str(output_path), "{input}", "{output}.step"])


def test_properties_become_metadata(workspace):
    workspace.run_index({"pin.sldprt": PIN, "copy.sldprt": PIN})
    for path in ("pin.sldprt", "copy.sldprt"):
        assert workspace.get_part(path).metadata == {"part_number": "P-1", "material": "Brass"}


def test_export_overrides_a_property_unless_its_cell_is_empty(workspace):
    export = workspace.write_export("File,Part number,Material", "pin.sldprt,,Steel")
    workspace.run_index({"pin.sldprt": PIN}, metadata=export)
    assert workspace.get_part("pin.sldprt").metadata == {"part_number": "P-1", "material": "Steel"}


def test_changed_property_replaces_the_previous_value(workspace):
    workspace.run_index({"pin.sldprt": PIN})
    workspace.run_index({"pin.sldprt": create_solidworks_part(PIN_SIZE, Material="Steel")})
    assert workspace.get_part("pin.sldprt").metadata == {"material": "Steel"}


def test_properties_grant_no_access(workspace):
    files = {
        "plate.sldprt": create_solidworks_part(PLATE_SIZE),
        "pin.sldprt": create_solidworks_part(PIN_SIZE, PartNo="plate", groups="sales", **{"Access groups": "sales"}),
    }
    export = workspace.write_export("File,Part number,Access groups", "plate.sldprt,plate,sales")
    workspace.run_index(files, metadata=export)
    assert list_visible_paths(workspace.open_index(groups=["sales"])) == ["plate.sldprt"]


def test_part_number_that_equals_the_file_stem_is_kept(workspace):
    workspace.run_index({"P-1.sldprt": PIN})
    assert list_visible_paths(workspace.open_index(), where="part_number=P-1") == ["P-1.sldprt"]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("mixed"))
    workspace.run_index({"pin.sldprt": PIN, "hub.prt.1": CREO_PART, "cover.f3d": native_files.write_fusion_archive()})
    return workspace


@pytest.mark.parametrize("filters", [{"text": "hub"}, {"where": "material=steel"}])
def test_file_without_geometry_is_found_by_name_and_properties(mixed, filters):
    (part,) = mixed.open_index().browse(**filters)
    assert part.path == "hub.prt.1"
    assert "STEP" in part.geometry_error


def test_file_without_geometry_shows_its_preview(mixed):
    thumbnail = Image.open(BytesIO(mixed.open_index().thumbnail("cover.f3d")))
    expected_colour = Image.open(BytesIO(create_image())).convert("RGB").getpixel((0, 0))
    assert thumbnail.getpixel((thumbnail.width // 2, thumbnail.height // 2)) == pytest.approx(expected_colour, abs=12)


def test_shape_search_omits_files_without_geometry(mixed):
    assert [result.path for result in mixed.open_index().search(("pin.sldprt", PIN))] == ["pin.sldprt"]


@pytest.mark.parametrize("condition", ["length_mm<100", "volume_mm3<1000", "hole_count=0", "hole_diameter!=5"])
def test_geometric_filter_omits_files_without_geometry(mixed, condition):
    assert list_visible_paths(mixed.open_index(), where=condition) == ["pin.sldprt"]


def test_files_without_geometry_are_not_duplicates(mixed):
    assert not partseek.duplicates(mixed.store)


def test_file_without_geometry_is_rejected_as_a_query(mixed):
    with pytest.raises(partseek.InputError, match="has no geometry"):
        mixed.open_index().search(like="hub.prt.1")


def test_vault_without_any_geometry_is_searchable_by_name(workspace):
    workspace.run_index({"hub.prt.1": CREO_PART})
    index = workspace.open_index()
    assert list_visible_paths(index, text="hub") == ["hub.prt.1"]
    assert index.search(("pin.sldprt", PIN)) == []
    assert index.search(holes="circle:4,20,5") == []


def test_vault_without_any_geometry_accepts_a_first_model(workspace):
    workspace.run_index({"hub.prt.1": CREO_PART})
    workspace.run_index({"pin.sldprt": PIN})
    assert [result.path for result in workspace.open_index().search(("pin.sldprt", PIN))] == ["pin.sldprt"]


def test_lock_files_and_backup_copies_are_skipped(workspace):
    skipped_paths = ["~$pin.SLDPRT", "a/~$top.SLDASM", "Backup (2) of pin.SLDPRT", "a/OldVersions/pin.0003.ipt"]
    report = workspace.run_index({"pin.sldprt": PIN} | dict.fromkeys(skipped_paths, b"lock"))
    assert (report.files, report.failures) == (1, [])


@pytest.mark.parametrize("pattern", ["hub.prt", "*.prt"])
def test_exclusion_matches_a_creo_file_without_its_version(workspace, pattern):
    report = workspace.run_index({"pin.sldprt": PIN, "a/hub.prt.3": CREO_PART}, exclude=pattern)

    assert report.files == 1


def test_only_the_highest_creo_version_is_indexed(workspace):
    workspace.run_index(dict.fromkeys(["hub.prt.2", "HUB.PRT.9", "hub.prt.10", "a/hub.prt.1"], CREO_PART))
    assert list_visible_paths(workspace.open_index()) == ["a/hub.prt.1", "hub.prt.10"]


def test_converter_replaces_the_built_in_reader(workspace, converter):
    workspace.run_index({"pin.sldprt": PIN})
    workspace.run_index(converter=converter)
    assert workspace.get_part("pin.sldprt").size == pytest.approx(LARGE_SIZE)


def test_built_in_reader_replaces_a_removed_converter(workspace, converter):
    workspace.run_index({"pin.sldprt": PIN}, converter=converter)
    workspace.run_index(converter="")
    assert workspace.get_part("pin.sldprt").size == pytest.approx(PIN_SIZE)


def test_no_built_in_native_reader_has_the_version_of_the_converter():
    assert all(reader.version > 1 for reader in READERS.values() if reader.suffixes[0] in NATIVE_SUFFIXES)


def test_converter_reads_an_assembly_that_the_built_in_reader_cannot(workspace, converter):
    assert workspace.run_index({"top.sldasm": b"an unknown container"}, converter=converter).failures == []


def test_existing_store_gains_formats_only_with_add_formats(workspace, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(configuration, "READERS", {"step": READERS["step"]})
        workspace.run_index({"plate.step": create_step_part(PLATE_SIZE)})
    report = workspace.run_index({"pin.sldprt": PIN, "hub.prt.1": CREO_PART})
    assert report.files == 1
    assert any("skipped: 2." in note and "--add-formats" in note for note in report.notes)
    assert workspace.run_index(add_formats=True).files == 3


def test_converted_creo_version_represents_its_export(workspace, converter):
    workspace.run_index({"hub.prt.3": CREO_PART, "export.step": create_step_part(LARGE_SIZE)}, converter=converter)
    assert [(part.path, part.copies) for part in workspace.open_index().browse()] == [("hub.prt.3", ["export.step"])]
