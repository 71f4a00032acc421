"""Hidden files take no candidate slot from the files that a caller may see."""

import numpy as np
import pyarrow as pa
import pytest

import partseek
from partseek_indexer.drawings.lengths import SizeIndex
from partseek_indexer.drawings.names import NameIndex, parse_file_name
from partseek_indexer.duplicates.access_partitions import MAX_PARTITIONS, AccessLabels, PartitionedTree
from partseek_query.standardisation.saved import SavedStandardisations
from tests.support.native_files import create_box, pack_display_body, write_solidworks_part
from tests.support.views import open_index, open_view


def create_labels(files):
    paths, groups = zip(*files, strict=True)
    return AccessLabels.from_rows(pa.table({"path": paths, "groups": pa.array(groups, pa.string())}))


def index_boxes(directory, boxes):
    """Index a box for each path, access group, length and origin. `secret` directories hold the hidden files."""
    rows = ["path,groups"]
    for path, group, length, origin in boxes:
        file = directory / "vault" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(write_solidworks_part(pack_display_body(create_box((10, 20, length), (origin, 0, 0)))))
        rows.append(f"{path},{group}")
    (directory / "export.csv").write_text("\n".join(rows))
    partseek.index(directory / "vault", directory / "store", metadata=directory / "export.csv", workers=1)
    return directory / "store"


HIDDEN_FILES = {
    "by groups": lambda index: (f"a/secret/{index}/part", "research"),
    "by path": lambda index: ("a/secret/part", "design"),
}


@pytest.mark.parametrize("hiding", HIDDEN_FILES)
def test_hidden_copies_do_not_split_a_result(tmp_path, hiding):
    hidden = [(f"{path}{index}.SLDPRT", group) for index in range(8) for path, group in [HIDDEN_FILES[hiding](index)]]
    visible = [(f"visible/directory {index % 2}/block {index}.SLDPRT", "design") for index in range(6)]
    store = index_boxes(tmp_path, [(*file, 30, index) for index, file in enumerate([*hidden, *visible])])

    results = open_index(store, "a/secret/**").browse()

    assert [len(result.copies) for result in results] == [len(visible) - 1]


def test_hidden_variants_do_not_displace_a_nearly_identical_part(tmp_path):
    hidden = [(f"hidden {index}.SLDPRT", "research", 30 + 0.045 * index, 0) for index in range(1, 10)]
    store = index_boxes(tmp_path, [*hidden, ("short.SLDPRT", "design", 30, 0), ("long.SLDPRT", "design", 30.45, 0)])
    partseek.standardize(store, workers=1)

    assert list_saved_groups(store, "hidden*") == [["long.SLDPRT", "short.SLDPRT"]]


def list_saved_groups(store, hidden_pattern):
    view = open_view(store, hidden_pattern)
    result = SavedStandardisations().get_page(view.snapshot, view.catalogue, 0, 10)
    return [sorted(member.path for member in group.members) for group in result.groups]


@pytest.mark.parametrize("hidden_file", [("pump/hidden.stl", "research"), ("secret/hidden.stl", "design")])
def test_hidden_models_of_one_size_do_not_displace_a_drawing_s_model(hidden_file):
    labels = create_labels([*[hidden_file] * 20, ("pump/base.stl", "design"), ("pump/scan.pdf", "design")])
    extents = np.array([*[(5, 40, 60)] * 20, (5, 40, 60.1)])
    size_index = SizeIndex(extents, labels.take(np.arange(21)))

    assert 20 in size_index.find_models(np.array([40.0, 60.0]), labels.take(np.array([21])))


def test_hidden_namesakes_do_not_discard_a_drawing_s_model():
    files = [*((f"{index}/base.stl", "research") for index in range(60)), ("pump/base.stl", "design")]
    labels = create_labels(files)
    name_index = NameIndex([parse_file_name(path) for path, _ in files], labels)

    assert name_index.find_models(parse_file_name("sheets/base.pdf"), labels.group_sets[-1]) == {60}


@pytest.mark.parametrize("set_count", [2, MAX_PARTITIONS, 3 * MAX_PARTITIONS])
def test_neighbours_in_a_file_s_own_groups_are_those_without_other_files(set_count):
    rng = np.random.default_rng(set_count)
    points = rng.random((600, 2))
    labels = create_labels([(f"{index}/part.stl", str(rng.integers(set_count))) for index in range(len(points))])
    visible = np.flatnonzero(labels.group_sets == np.bincount(labels.group_sets).argmin())
    queries = points[visible], labels.take(visible)

    pairs, _ = PartitionedTree(points, labels).find_neighbours(*queries, count=3, radius=1)
    expected, _ = PartitionedTree(*queries).find_neighbours(*queries, count=3, radius=1)

    assert pairs[np.isin(pairs[:, 1], visible), 1].tolist() == visible[expected[:, 1]].tolist()
    assert len(pairs) <= 3 * (MAX_PARTITIONS + 2) * len(visible)
