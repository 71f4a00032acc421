"""Search and classification through the Python API, on the six families of the `store` fixture."""

import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

import partseek
from partseek.datasets.vault import generate_part, write_part
from tests.support.helpers import (
    FAMILIES,
    UNSEEN_SEED,
    create_sketch_file,
    create_sketch_image,
    create_three_view_files,
    encode_image,
    get_family,
    transform_randomly,
)

PART_COUNT = 48
NUT_SKETCH = create_sketch_file("nut")


def compute_mean_rank(index, family, **feedback):
    results = index.search(create_sketch_file("handwheel"), top=PART_COUNT, **feedback)
    return np.mean([rank for rank, result in enumerate(results) if get_family(result) == family])


def list_imported_modules(code):
    script = f"import sys, partseek\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


@pytest.mark.parametrize("family", FAMILIES)
def test_one_sketch_finds_its_family(index, family):
    assert get_family(index.search(create_sketch_file(family))[0]) == family


@pytest.mark.parametrize("family", FAMILIES)
def test_three_sketches_find_their_family(index, family):
    assert get_family(index.search(create_three_view_files(family))[0]) == family


@given(st.sampled_from(FAMILIES), st.integers(0, 3), st.booleans())
def test_rotated_or_mirrored_sketch_finds_its_family(index, family, quarter_turns, is_mirrored):
    image = np.rot90(create_sketch_image(family), quarter_turns)
    image = np.fliplr(image) if is_mirrored else image

    assert get_family(index.search(("a.png", encode_image(image.copy())))[0]) == family


@given(st.sampled_from(FAMILIES), st.integers(1, 7))
def test_model_at_any_scale_finds_itself_first_if_size_is_ignored(index, tmp_path, family, seed):
    query_path = write_part(transform_randomly(generate_part(family, seed), seed), tmp_path / "query.off")

    (best,) = index.search(query_path, top=1, ignore_size=True)

    assert best.path == f"{family}/{family}-{seed:03}.stl"
    assert best.score > 0.97


@given(st.sampled_from(FAMILIES), st.integers(1, 7), st.sampled_from([1, 1 / 25.4, 1 / 1000]))
def test_model_in_any_pose_and_unit_finds_itself_first(index, tmp_path, family, seed, scale):
    mesh = generate_part(family, seed)
    vertices = scale * Rotation.random(random_state=seed).apply(mesh.vertices + 100)

    (best,) = index.search(write_part(mesh._replace(vertices=vertices), tmp_path / "query.off"), top=1)

    assert best.path == f"{family}/{family}-{seed:03}.stl"
    assert best.score > 0.97


def test_ranking_ignores_the_order_of_three_sketches(index):
    orders = permutations(create_three_view_files("bracket"))

    assert len({tuple(result.path for result in index.search(*files)) for files in orders}) == 1


def test_result_lists_its_copies(index, vault):
    (best,) = index.search(vault / "gear/spare.stl", top=1)

    assert (best.path, best.copies) == ("gear/gear-000.stl", ["gear/spare.stl"])


def test_three_sketches_match_face_views_along_three_axes(index):
    views = index.search(create_three_view_files("pillow-block"))[0].views

    assert [view.kind for view in views] == ["face"] * 3
    assert sorted(str(view)[1:] for view in views) == ["x", "y", "z"]


def test_liked_part_raises_its_family(index):
    assert compute_mean_rank(index, "shaft", like="shaft/shaft-000.stl") < compute_mean_rank(index, "shaft") - 5


def test_unliked_part_lowers_its_family(index):
    assert compute_mean_rank(index, "gear", unlike="gear/gear-001.stl") > compute_mean_rank(index, "gear") + 5


def test_unliked_part_is_excluded(index):
    results = index.search(create_sketch_file("gear"), top=PART_COUNT, unlike="gear/gear-001.stl")

    assert "gear/gear-001.stl" not in [result.path for result in results]


def test_crop_is_rejected_in_a_search_by_an_indexed_part(index):
    with pytest.raises(partseek.InputError, match="crop does not apply to a search by an indexed part"):
        index.search(like="gear/gear-001.stl", crop=["auto"])


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([], {}, "one to 3 sketches"),
        ([NUT_SKETCH] * 4, {}, "one to 3 sketches"),
        ([NUT_SKETCH, ("a.stl", b"")], {}, "or one 3D model"),
        (["missing.png"], {}, "missing.png: it cannot be read"),
        ([("a.stl", b"")], {}, "a.stl: the file is empty"),
        ([NUT_SKETCH], {"method": "magic"}, "choose from default"),
        ([NUT_SKETCH], {"like": "nowhere.stl"}, "no indexed part"),
        ([NUT_SKETCH], {"like": "nut/nut-001.stl", "method": "bof"}, "use method default"),
        ([NUT_SKETCH], {"classes": "gaer"}, "did you mean 'gear'"),
        ([NUT_SKETCH], {"same_size": True}, "takes the size from a model"),
        ([NUT_SKETCH], {"mirror": False}, "no left or right hand"),
        ([NUT_SKETCH], {"top": 0}, "top: Input should be greater"),
    ],
)
def test_invalid_query_names_its_cause(index, files, options, message):
    with pytest.raises(partseek.InputError, match=message):
        index.search(*files, **options)


def test_unlabelled_parts_get_a_predicted_class(index):
    for result in index.search(NUT_SKETCH, top=PART_COUNT):
        is_unlabelled = result.path.endswith(("0.stl", "1.stl"))
        assert result.class_name == get_family(result)
        assert result.predicted == is_unlabelled
        assert (result.probability is not None) == is_unlabelled


def test_classes_have_counts_and_an_example(index):
    summaries = [(item.name, item.parts, item.labelled, item.example.split("/")[0]) for item in index.classes()]

    assert summaries == [(family, 8, 6, family) for family in FAMILIES]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("query_kind", "max_rank"), [("model", 1), ("one sketch", 1), ("two views", 3), ("three views", 1)]
)
def test_classify_ranks_the_family_highly(index, tmp_path, family, query_kind, max_rank):
    create_files = {
        "model": lambda: [write_part(generate_part(family, UNSEEN_SEED), tmp_path / "part.stl")],
        "one sketch": lambda: [create_sketch_file(family)],
        "two views": lambda: create_three_view_files(family)[:2],
        "three views": lambda: create_three_view_files(family),
    }[query_kind]

    classes = index.classify(create_files())

    assert family in [part_class.name for part_class in classes[:max_rank]]
    assert sum(part_class.probability for part_class in classes) == pytest.approx(1, abs=1e-4)


@given(st.sampled_from(FAMILIES), st.integers(0, 100), st.permutations(range(3)))
def test_classify_ignores_the_order_of_three_sketches(index, family, seed, order):
    def compute_probabilities(files):
        return {part_class.name: part_class.probability for part_class in index.classify(files)}

    sketches = create_three_view_files(family, seed)
    reordered = [sketches[position] for position in order]

    assert compute_probabilities(reordered) == pytest.approx(compute_probabilities(sketches), abs=1e-4)


@pytest.mark.parametrize("method", ["default", "ensemble"])
def test_only_selected_classes_are_ranked(index, method):
    results = index.search(create_three_view_files("gear"), top=PART_COUNT, classes=["Shaft", "gear"], method=method)

    assert [get_family(result) for result in results] == ["gear"] * 8 + ["shaft"] * 8


def test_search_and_service_do_not_import_ray(store):
    code = f"import partseek_query.service.server\npartseek.open({str(store)!r}).search(like='nut/nut-001.stl')"

    assert "ray" not in list_imported_modules(code)


def test_connect_imports_neither_numba_nor_a_unix_only_module():
    # A module that is None in `sys.modules` fails to import, as it does on Windows.
    script = (
        "import sys\n"
        "sys.modules.update(dict.fromkeys(['resource', 'fcntl', 'pwd', 'grp', 'termios', 'numba']))\n"
        "import partseek\n"
        "partseek.connect('http://localhost')\n"
        "partseek.Result, partseek.Twin"
    )

    subprocess.run([sys.executable, "-c", script], check=True)
