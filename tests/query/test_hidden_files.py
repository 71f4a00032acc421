"""No result or error tells a caller whether hidden files exist."""

import numpy as np
import pytest

import partseek
from partseek.datasets.solids import convert_to_mesh, create_box
from partseek.datasets.vault import generate_part, write_part, write_vault
from partseek_core.learning.kernels import ENSEMBLE_COLUMNS
from tests.support.helpers import FAMILIES, create_sketch_file
from tests.support.views import open_index, open_view

# The hidden rows have other spellings, other units, ambiguous numbers and fields of their own.
METADATA = """path;material;mass;width;finish;programme;part number;revision;length_mm
plates/a.stl;steel;1 kg;3,000;zinc;;;;
plates/b.stl;Steel;2 kg;2,000;;;;;
nuts/a.stl;brass;n/a;;paint;;;;
nuts/b.stl;alloy;4 kg;;;;;;
secret/a.stl;steel;1,200;1,000;12;Nightjar;7;A;1
secret/b.stl;steel;5 lb;;;Nightjar;7;B;2
secret/c.stl;brass;900 kg;;;;;;
secret/copy.stl;Unobtainium;;;paint;;;;
"""
CONDITIONS = [
    "programme=Nightjar",
    "programme=",
    "programm=x",
    "part_no=7",
    "material=unobtainium",
    "material!=steel",
    "mass>1",
    "width>1",
    "finish>1",
    "length_mm>35",
]
SKETCH = create_sketch_file("nut")
CALLS = {
    **{f"where {text}": lambda index, text=text: index.browse(where=text) for text in CONDITIONS},
    "latest": lambda index: index.browse(latest=True),
    "text": lambda index: index.browse(text="nightjar"),
    "browse": lambda index: index.browse(top=100),
    "fields": lambda index: index.fields(),
    "classes": lambda index: index.classes(),
    "info": lambda index: index.info().model_dump(exclude={"created"}),
    "hidden path": lambda index: index.part("secret/a.stl"),
    "hidden thumbnail": lambda index: index.thumbnail("secret/copy.stl"),
    "hidden class": lambda index: index.search(SKETCH, classes="secret"),
    "misspelt hidden class": lambda index: index.search(SKETCH, classes="secrte"),
    "sketch search": lambda index: index.search(SKETCH, top=100),
    "collapsed search": lambda index: index.search(like="plates/a.stl", fold=True),
    "duplicates": lambda index: index.duplicates("plates/a.stl"),
}
# These files hold all the labels "gear". Two unlabelled gears remain visible.
LABELLED_GEARS = [f"gear/gear-{number:03}.stl" for number in range(2, 8)]


@pytest.fixture(scope="module")
def index_pair(tmp_path_factory):
    """A restricted view of a store with a `secret` directory, and a store that was indexed without that directory."""
    directory = tmp_path_factory.mktemp("hidden")
    meshes = {
        "plates/a.stl": convert_to_mesh(create_box(30, 20, 5)),
        "plates/b.stl": convert_to_mesh(create_box(40, 20, 5)),
        "nuts/a.stl": generate_part("nut", 0),
        "nuts/b.stl": generate_part("nut", 1),
        "secret/a.stl": generate_part("gear", 0),
        "secret/b.stl": generate_part("nut", 2),
        "secret/c.stl": convert_to_mesh(create_box(60, 40, 10)),
        "secret/copy.stl": convert_to_mesh(create_box(30, 20, 5)),
    }
    for path, mesh in meshes.items():
        write_part(mesh, directory / "vault" / path)
    (directory / "metadata.csv").write_text(METADATA)
    options = {"metadata": directory / "metadata.csv", "classes_from_folders": True}
    partseek.index(directory / "vault", directory / "full", **options)
    partseek.index(directory / "vault", directory / "open", exclude="/secret/", **options)
    return open_index(directory / "full", "/secret/"), open_index(directory / "open")


@pytest.fixture(scope="module")
def clustered_store(tmp_path_factory):
    """A store without labels, whose classes are clustered families."""
    directory = tmp_path_factory.mktemp("clustered")
    write_vault(directory / "vault", 12, families=FAMILIES)
    partseek.index(directory / "vault", directory / "store")
    return directory / "store"


@pytest.fixture(scope="module")
def index_without_first_family(clustered_store):
    parts = partseek.open(clustered_store).search(SKETCH, classes="family 1", top=100)
    return open_index(clustered_store, *(part.path for part in parts))


@pytest.fixture(scope="module")
def index_without_gear_labels(store):
    return open_index(store, *LABELLED_GEARS)


@pytest.fixture(params=["index_without_first_family", "index_without_gear_labels"])
def restricted_index(request):
    return request.getfixturevalue(request.param)


def describe_outcome(call, index):
    """Return the result or the error as text, which also shows the order of dictionary keys."""
    try:
        return repr(call(index))
    except partseek.InputError as error:
        return repr(error)


@pytest.mark.parametrize("name", CALLS)
def test_outcome_equals_that_of_a_store_without_the_hidden_files(index_pair, name):
    restricted, reference = index_pair

    assert describe_outcome(CALLS[name], restricted) == describe_outcome(CALLS[name], reference)


@pytest.mark.parametrize("family", FAMILIES)
def test_class_probabilities_sum_to_one(restricted_index, family):
    classes = restricted_index.classify(create_sketch_file(family))

    assert sum(part_class.probability for part_class in classes) == pytest.approx(1, abs=1e-4)


def test_every_visible_part_has_a_visible_class(restricted_index):
    class_names = [part.class_name for part in restricted_index.browse(top=100)]

    expected = {part_class.name: part_class.parts for part_class in restricted_index.classes()}
    assert {name: class_names.count(name) for name in class_names} == expected


def test_family_numbers_have_no_gap_for_a_hidden_family(clustered_store, index_without_first_family):
    aliases = [part_class.alias for part_class in partseek.open(clustered_store).classes()]

    assert [part_class.alias for part_class in index_without_first_family.classes()] == aliases[:-1]


def test_predicted_probability_is_normalised_over_the_visible_classes(store, index_without_gear_labels):
    view = open_view(store)
    query = view.read_part_query(view.catalogue.find_occurrence("gear/gear-001.stl"))
    features = {name: query.get_column(name)[None] for name in ENSEMBLE_COLUMNS}
    probabilities = np.delete(view.snapshot.ensemble.classify_parts(features)[0], FAMILIES.index("gear"))

    part = index_without_gear_labels.part("gear/gear-001.stl")

    assert part.class_name == [family for family in FAMILIES if family != "gear"][probabilities.argmax()]
    assert part.probability == pytest.approx(probabilities.max() / probabilities.sum(), abs=0.002)


def test_ensemble_scores_are_not_discounted_for_a_hidden_class(restricted_index):
    for part in restricted_index.browse(top=100):
        best_class = restricted_index.search(like=part.path, method="ensemble", top=1)[0]

        # The most probable visible class has weight 1, and any other at most 0.01.
        assert best_class.score > 0.02


def test_caller_who_sees_nothing_gets_empty_results(store):
    index = open_index(store, "*")

    assert index.search(SKETCH, method="ensemble") == []
    assert index.classify(SKETCH) == index.classes() == index.fields() == index.browse() == []
