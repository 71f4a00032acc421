import shutil
from pathlib import Path

import pytest

import partseek


@pytest.fixture(scope="module")
def format1_index(tmp_path_factory):
    directory = tmp_path_factory.mktemp("format1")
    shutil.unpack_archive(Path(__file__).parents[1] / "compatibility/format1/store.tar.xz", directory)
    return partseek.open(directory / "store")


@pytest.mark.parametrize(
    "run_query",
    [
        lambda index, _: index.search(holes="0,0,5"),
        lambda index, _: index.browse(where="hole_count>0"),
        lambda index, path: index.search(like=path, hole_ids=[0]),
        lambda index, path: index.search(like=path, face_ids=[0]),
        lambda index, path: index.faces(path),
    ],
)
def test_store_without_holes_or_faces_says_to_index_again(format1_index, run_query):
    with pytest.raises(partseek.InputError, match="run `partseek index`"):
        run_query(format1_index, format1_index.browse()[0].path)


def test_holes_of_a_part_are_unknown_rather_than_absent(format1_index):
    part = format1_index.browse()[0]
    assert (part.holes, part.hole_count) == (None, None)
