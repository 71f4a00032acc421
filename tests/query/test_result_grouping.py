"""Files with the same geometry and no conflicting part number or material are one result."""

import shutil

import numpy as np
import pytest
import trimesh

import partseek
from partseek.datasets.solids import convert_to_mesh, create_box
from partseek.datasets.vault import write_part
from partseek_core.geometry.mesh import Mesh
from partseek_query.search.near_duplicates import count_sizes
from tests.support.views import open_index, open_view

METADATA = """path,part number,revision,status,material
revisions/a.stl,100,A,Obsolete,steel
revisions/b.stl,100,B,Released,Steel
revisions/c.stl,100,C,In work,
numbers/left.stl,200,,,
numbers/right.stl,201,,,
materials/brass.stl,,,,brass
materials/steel.stl,,,,steel
bytes/first.stl,300,,,
bytes/second.stl,301,,,
changed/a.stl,400,A,Obsolete,
changed/released.stl,400,B,Released,
"""
COPY_COUNT = 12
# Each directory has blocks of its own size. In a chain, only neighbours are within the tolerance of 0.02 mm.
SIZES = {
    **dict.fromkeys(["revisions/a.stl", "revisions/b.stl", "revisions/c.stl", "revisions/export.stl"], (30, 20, 5)),
    **dict.fromkeys(["numbers/left.stl", "numbers/right.stl", "numbers/exports/right.obj"], (40, 20, 5)),
    **dict.fromkeys(["materials/brass.stl", "materials/steel.stl"], (50, 20, 5)),
    "bytes/first.stl": (60, 20, 5),
    "changed/a.stl": (90, 20, 5),
    "changed/released.stl": (95, 20, 5),
    "chain/a.stl": (70, 20, 5),
    "chain/b.stl": (70.015, 20, 5),
    "chain/c.stl": (70.03, 20, 5),
    **{f"many/{number:02}.stl": (80, 20, 5) for number in range(COPY_COUNT)},
}


@pytest.fixture(scope="module")
def grouped_store(tmp_path_factory):
    directory = tmp_path_factory.mktemp("grouping")
    for offset, (path, size) in enumerate(SIZES.items()):
        mesh = convert_to_mesh(create_box(*size))
        write_part(Mesh(mesh.vertices + offset, mesh.faces), directory / "vault" / path)
    for path in ("bytes/second.stl", "bytes/inches.stl"):
        shutil.copy(directory / "vault/bytes/first.stl", directory / "vault" / path)
    (directory / "pdm.csv").write_text(METADATA)
    partseek.index(directory / "vault", directory / "store", metadata=directory / "pdm.csv", unit="inches.stl=in")
    return directory / "store"


@pytest.fixture(scope="module")
def grouped_index(grouped_store):
    return partseek.open(grouped_store)


def list_results(index, directory, **options):
    results = index.search(like="bytes/first.stl", top=100, **options)
    return sorted([result.path, *result.copies] for result in results if result.path.startswith(directory))


def list_members(index, directory):
    return sorted(map(sorted, list_results(index, directory)))


def test_released_revision_represents_the_others(grouped_index):
    expected = ["revisions/b.stl", "revisions/c.stl", "revisions/a.stl", "revisions/export.stl"]

    assert list_results(grouped_index, "revisions") == [expected]


def test_filter_selects_the_file_that_represents_a_part(grouped_index):
    assert list_results(grouped_index, "revisions", where="status=obsolete") == [["revisions/a.stl"]]


def test_part_number_finds_its_released_revision_before_one_of_another_shape(grouped_index):
    results = grouped_index.search(text="400")

    assert [result.path for result in results] == ["changed/released.stl", "changed/a.stl"]


def test_export_joins_the_part_number_that_has_its_name(grouped_index):
    expected = [["numbers/left.stl"], ["numbers/right.stl", "numbers/exports/right.obj"]]

    assert list_results(grouped_index, "numbers") == expected


def test_different_materials_are_separate_results(grouped_index):
    assert list_results(grouped_index, "materials") == [["materials/brass.stl"], ["materials/steel.stl"]]


def test_equal_bytes_with_another_part_number_or_unit_are_separate_results(grouped_index):
    assert list_results(grouped_index, "bytes") == [["bytes/first.stl"], ["bytes/inches.stl"], ["bytes/second.stl"]]


def test_chain_of_matches_does_not_join_different_shapes(grouped_index):
    assert list_members(grouped_index, "chain") == [["chain/a.stl", "chain/b.stl"], ["chain/c.stl"]]


@pytest.mark.parametrize(
    ("hidden_path", "expected"),
    [("chain/b.stl", [["chain/a.stl"], ["chain/c.stl"]]), ("chain/a.stl", [["chain/b.stl", "chain/c.stl"]])],
)
def test_hidden_file_neither_joins_nor_separates_results(grouped_store, hidden_path, expected):
    assert list_members(open_index(grouped_store, hidden_path), "chain") == expected


def test_next_visible_file_represents_a_part(grouped_store):
    expected = ["revisions/c.stl", "revisions/a.stl", "revisions/export.stl"]

    assert list_results(open_index(grouped_store, "revisions/b.stl"), "revisions") == [expected]


def test_large_group_is_one_result_without_its_first_file(grouped_store):
    expected = [f"many/{number:02}.stl" for number in range(1, COPY_COUNT)]

    assert list_members(open_index(grouped_store, "many/00.stl"), "many") == [expected]


def test_browsing_has_the_results_of_a_search(grouped_index):
    parts = grouped_index.browse(top=100)

    assert sorted(sorted([part.path, *part.copies]) for part in parts) == list_members(grouped_index, "")


def test_copies_do_not_shorten_a_page(grouped_index):
    assert len(grouped_index.browse(top=2, where="length_mm=65..85")) == 2


def test_best_match_represents_equally_preferred_files(grouped_store):
    catalogue = open_view(grouped_store).catalogue
    first, second = (catalogue.find_occurrence(path) for path in ("chain/a.stl", "chain/b.stl"))

    results = catalogue.list_results(*np.array([second.address, first.address]).T)

    assert [(result.position, result.keys) for result in results] == [(0, [second.key, first.key])]


def test_requested_file_is_described_with_its_copies(grouped_index):
    part = grouped_index.part("chain/b.stl")

    assert (part.path, part.copies) == ("chain/b.stl", ["chain/a.stl"])


def test_unlike_rejects_every_file_of_a_part(grouped_index):
    assert list_results(grouped_index, "revisions", unlike="revisions/export.stl") == []


def test_check_lists_the_released_revision_first(grouped_index, grouped_store):
    assert grouped_index.check(grouped_store.parent / "vault/revisions/a.stl")[0].path == "revisions/b.stl"


def test_collapsed_parts_of_one_size_count_once(grouped_index):
    (result,) = grouped_index.search(like="numbers/left.stl", size=[40, 20, 5], fold=True)

    assert (result.alike_count, result.size_count) == (1, 1)


def test_collapsed_sizes_are_represented_by_the_size_of_the_query(tmp_path):
    def write_box(name, extents):
        trimesh.creation.box(extents).export(tmp_path / name)

    (tmp_path / "vault").mkdir()
    write_box("vault/same proportions.stl", [16, 10, 4])
    write_box("vault/same size.stl", [40, 25, 12])
    write_box("query.stl", [40, 25, 10])
    partseek.index(tmp_path / "vault", tmp_path / "store")
    index = partseek.open(tmp_path / "store")

    (by_size,) = index.search(tmp_path / "query.stl", fold=True)
    (by_shape,) = index.search(tmp_path / "query.stl", fold=True, ignore_size=True)

    assert (by_size.path, by_shape.path) == ("same size.stl", "same proportions.stl")


def test_sizes_differ_by_more_than_tessellation():
    extents = np.array([[30, 13, 13], [30, 13, 12.99], [35, 13, 13], [30, 13, 12]])

    assert count_sizes(extents) == 3


def test_classes_count_and_select_results_rather_than_files(grouped_index):
    for part_class in grouped_index.classes():
        results = grouped_index.search(like="bytes/first.stl", classes=part_class.name, top=100)

        assert [result.class_name for result in results] == [part_class.name] * part_class.parts
