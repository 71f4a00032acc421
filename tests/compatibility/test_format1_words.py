"""A format 1 store has no text index, and is searched by words all the same."""

import partseek


def test_every_file_is_found_by_its_path(format1_directory):
    index = partseek.open(format1_directory / "store")
    paths = [part.path for part in index.browse(top=100)]

    assert paths
    assert [index.search(text=path)[0].path for path in paths] == paths
