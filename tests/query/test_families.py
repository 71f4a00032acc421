"""The classes of a vault without labels."""

import pytest

import partseek
from partseek.datasets.vault import generate_part, write_part
from tests.support.helpers import create_sketch_file
from tests.support.views import open_index

PARTS_PER_FAMILY = 5
# The shafts and the nuts have only numbers, and one nut's name is secret.
PATHS = {
    "gear": [f"Spur_Gear_Z{number}.stl" for number in range(PARTS_PER_FAMILY)],
    "bracket": [f"wall-bracket-{number}.stl" for number in range(PARTS_PER_FAMILY)],
    "shaft": [f"100{number}.stl" for number in range(PARTS_PER_FAMILY)],
    "nut": ["2000.stl", *(f"secret/nightjar {number}.stl" for number in range(1, PARTS_PER_FAMILY))],
}
SKETCH = create_sketch_file("gear")


@pytest.fixture(scope="module")
def family_store(tmp_path_factory):
    directory = tmp_path_factory.mktemp("families")
    for family, paths in PATHS.items():
        for seed, path in enumerate(paths):
            write_part(generate_part(family, seed), directory / "vault" / path)
    partseek.index(directory / "vault", directory / "store")
    return directory / "store"


@pytest.fixture(scope="module")
def family_index(family_store):
    return partseek.open(family_store)


@pytest.mark.parametrize(("family", "expected"), [("gear", "spur gear"), ("bracket", "wall bracket")])
def test_family_is_named_by_the_words_of_its_members(family_index, family, expected):
    assert {family_index.part(path).class_name for path in PATHS[family]} == {expected}


def test_numbered_family_is_named_by_its_shape(family_index):
    assert family_index.part(PATHS["shaft"][0]).class_name.startswith("long part")


def test_hidden_words_name_no_family(family_store, family_index):
    restricted = open_index(family_store, "/secret/")

    assert "nightjar" in repr(family_index.classes())
    assert "nightjar" not in repr([restricted.classes(), restricted.classify(SKETCH), restricted.browse(top=100)])


@pytest.mark.parametrize("attribute", ["name", "alias"])
def test_name_and_alias_select_exactly_their_family(family_index, attribute):
    for part_class in family_index.classes():
        results = family_index.search(SKETCH, classes=getattr(part_class, attribute).upper(), top=100)

        assert [result.class_name for result in results] == [part_class.name] * part_class.parts


@pytest.mark.parametrize("path", PATHS["gear"][:2])
def test_class_is_pictured_by_its_best_match(family_store, family_index, path):
    classes = family_index.classify(family_store.parent / "vault" / path)

    assert (classes[0].example, classes[0].example_part) == (path, family_index.part(path).part)
