"""Exports and bodies are linked to their files by proven geometry."""

import pytest

import partseek
from partseek_indexer.duplicates import comparison_cache
from tests.support.brep import create_step_boxes
from tests.support.native_files import create_box, pack_display_body, write_solidworks_part

SIZE = (10, 20, 30)


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "vault").mkdir()
    return tmp_path / "vault"


def add_native_file(path, size=SIZE, **properties):
    path.write_bytes(write_solidworks_part(pack_display_body(create_box(size)), properties))


def add_export(path, size=SIZE):
    path.write_bytes(create_step_boxes(((5, 5, 5), size)))


def index_vault(vault, **settings):
    partseek.index(vault, vault.parent / "store", **settings)
    return partseek.open(vault.parent / "store")


def list_results(index, query):
    return sorted((hit.path, hit.copies) for hit in index.search(query))


def test_export_is_a_copy_of_its_native_file(vault):
    add_native_file(vault / "block.SLDPRT")
    add_export(vault / "for-supplier.step")

    assert list_results(index_vault(vault), vault / "for-supplier.step") == [("block.SLDPRT", ["for-supplier.step"])]


def test_outdated_export_is_a_separate_result(vault):
    add_native_file(vault / "block.SLDPRT")
    add_export(vault / "block.step", (10, 20, 30.1))

    assert list_results(index_vault(vault), vault / "block.step") == [("block.SLDPRT", []), ("block.step", [])]


def test_export_prefers_the_native_file_with_its_name(vault):
    for name in "abcdef":
        add_native_file(vault / f"{name}.SLDPRT", PartNo=f"10-{name}")
    add_export(vault / "e.step")

    assert index_vault(vault).part("e.SLDPRT").copies == ["e.step"]


def test_export_of_another_material_is_a_separate_result(vault):
    add_native_file(vault / "block.SLDPRT", Material="steel")
    add_export(vault / "block.step")
    (vault.parent / "export.csv").write_text("path,material\nblock.step,brass\n")

    index = index_vault(vault, metadata=vault.parent / "export.csv")

    assert list_results(index, vault / "block.step") == [("block.SLDPRT", []), ("block.step", [])]


def test_link_ends_when_the_native_file_changes(vault):
    add_native_file(vault / "block.SLDPRT")
    add_export(vault / "block.step")
    index_vault(vault)

    add_native_file(vault / "block.SLDPRT", (10, 20, 30.1))

    assert index_vault(vault).part("block.SLDPRT").copies == []


def test_unchanged_pair_is_not_compared_again(vault, monkeypatch):
    add_native_file(vault / "block.SLDPRT")
    add_export(vault / "block.step")
    index_vault(vault)
    monkeypatch.delattr(comparison_cache, "match_shapes")
    add_export(vault / "cube.step", (5, 5, 5))

    assert index_vault(vault).part("block.SLDPRT").copies == ["block.step"]


def test_part_file_lists_the_assembly_that_has_its_shape(vault):
    add_export(vault / "block.step")
    add_export(vault / "longer.step", (10, 20, 30.1))
    boxes = [((0, 0, 0), SIZE), ((50, 0, 0), (30, 10, 20)), ((0, 50, 0), (5, 5, 5))]
    (vault / "frame.step").write_bytes(create_step_boxes(*boxes))

    index = index_vault(vault)

    assert [(use.path, use.count) for use in index.part("block.step").used_in] == [("frame.step", 2)]
    assert index.part("longer.step").used_in == []


def test_body_is_found_by_its_name_rather_than_its_assembly(pdm):
    results = partseek.open(pdm / "store").browse(text="wheel")

    assert [(result.path, result.body) for result in results] == [("drive.3mf", "wheel")]
