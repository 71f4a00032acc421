"""Comparison of two parts, similar parts and tolerances, through the Python and HTTP APIs."""

import numpy as np
import pytest

import partseek
from partseek.datasets.vault import write_part
from tests.support.exact_parts import create_bushing, create_plate, create_prism, create_rod, export_step, export_stl
from tests.support.service import create_bearer_header, format_access_file, serve_in_process
from tests.support.similar_parts import apply_random_pose, create_bracket

PLATE = "plate.step", export_step(create_plate())
EDITED_PLATE = "edited.step", export_step(create_plate(diameter=9.2))
HOLE_CHANGE = "hole Ø9.0 → Ø9.2 (4\u00d7)"


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """A `vault` and its `store`, and an access file under which the token `guest` sees only `public/`."""
    directory = tmp_path_factory.mktemp("comparison")
    contents = {
        "plate.step": PLATE[1],
        "public/longer.step": export_step(create_plate(length=84)),
        # Each bore is within the default tolerance of the next, but not of the one after it.
        **{f"bushing-{bore}.step": export_step(create_bushing(bore)) for bore in (20, 20.03, 20.06, 20.09)},
        "prism.step": export_step(create_prism(48, 90, 30)),
        "prism.stl": export_stl(create_prism(48, 90, 30)),
        "rod.step": export_step(create_rod(90, 30)),
    }
    (directory / "vault/public").mkdir(parents=True)
    for name, content in contents.items():
        (directory / "vault" / name).write_bytes(content)
    write_part(create_bracket(), directory / "vault/bracket.stl")
    for name, scale in (("large", 2.5), ("inches", 1 / 25.4)):
        write_part(apply_random_pose(create_bracket(length=63), 1, scale, 1), directory / f"vault/{name}.stl")
    partseek.index(directory / "vault", directory / "store")
    (directory / "access.toml").write_text(format_access_file({"guest": []}, {"public/": ["*"]}))
    return directory


@pytest.fixture(scope="module")
def local_index(directory):
    return partseek.open(directory / "store")


@pytest.fixture(scope="module")
def post_as_guest(directory):
    with serve_in_process(directory / "store", access=directory / "access.toml") as service:
        yield lambda path, **options: service.http.post(path, headers=create_bearer_header("guest"), **options)


def test_files_are_compared_without_a_store():
    comparison = partseek.compare(PLATE, EDITED_PLATE)

    assert (comparison.relation, comparison.max_deviation_mm) == ("different", 0.1)
    assert comparison.differences == [HOLE_CHANGE]
    assert comparison.first.mesh is None


def test_indexed_part_is_compared_with_a_file(local_index):
    assert local_index.compare("plate.step", EDITED_PLATE).differences == [HOLE_CHANGE]


def test_deviations_are_returned_on_request(local_index):
    mesh = local_index.compare("plate.step", "public/longer.step", deviations=True).second.mesh

    assert mesh.vertex_deviations_mm == pytest.approx(np.where(np.array(mesh.vertices)[:, 0] > 83, 4, 0), abs=0.002)


@pytest.mark.parametrize("tolerance_mm", [0, -1, 11, float("nan")])
def test_tolerance_out_of_range_is_rejected(tolerance_mm):
    with pytest.raises(partseek.InputError, match="tolerance"):
        partseek.compare(PLATE, PLATE, tolerance_mm=tolerance_mm)


def test_check_lists_similar_parts_nearest_first(local_index):
    result = local_index.check(EDITED_PLATE)

    assert result == []
    assert [(part.path, part.max_deviation_mm) for part in result.similar] == [
        ("plate.step", 0.1),
        ("public/longer.step", 4),
    ]
    assert result.similar[0].differences == [HOLE_CHANGE]


def test_check_applies_the_tolerance(local_index):
    result = local_index.check(EDITED_PLATE, tolerance_mm=0.11)

    assert [(match.kind, match.path, match.verified) for match in result] == [("same", "plate.step", True)]
    assert [part.path for part in result.similar] == ["public/longer.step"]


def test_groups_do_not_chain_matches(directory):
    groups = [set(group.paths) for group in partseek.duplicates(directory / "store") if group.kind == "same"]

    assert any("bushing-20.03.step" in group for group in groups)
    assert not any({"bushing-20.step", "bushing-20.09.step"} <= group for group in groups)
    assert not any({"prism.step", "rod.step"} <= group for group in groups)


def test_groups_apply_the_tolerance(directory):
    groups = partseek.duplicates(directory / "store", tolerance_mm=0.05)

    assert [f"bushing-{bore}.step" for bore in (20.03, 20.06, 20.09, 20)] in [group.paths for group in groups]


@pytest.mark.parametrize(
    ("ignore_size", "expected"), [(False, {"inches.stl", "bracket.stl"}), (True, {"inches.stl", "large.stl"})]
)
def test_model_search_prefers_its_size_in_any_unit(local_index, tmp_path, ignore_size, expected):
    query = write_part(create_bracket(length=63), tmp_path / "query.stl")

    assert {result.path for result in local_index.search(query, top=2, ignore_size=ignore_size)} == expected


def test_route_compares_an_upload_with_a_visible_part(post_as_guest):
    response = post_as_guest("/v1/compare", files={"first_file": PLATE}, data={"second_part": "public/longer.step"})

    assert response.json()["differences"] == ["length 80 → 84"]


def test_route_treats_a_hidden_part_as_missing(post_as_guest):
    hidden, missing = (
        post_as_guest("/v1/compare", data={"first_part": "public/longer.step", "second_part": name})
        for name in ("plate.step", "other.step")
    )

    assert (hidden.status_code, hidden.text) == (404, missing.text.replace("other.step", "plate.step"))


def test_route_requires_one_source_for_each_side(post_as_guest):
    response = post_as_guest("/v1/compare", data={"first_part": "public/longer.step"})

    assert (response.status_code, response.json()["error"]) == (422, "give either second_file or second_part")


def test_similar_parts_exclude_hidden_ones(post_as_guest):
    response = post_as_guest("/v1/check", files={"files": EDITED_PLATE})

    assert [part["path"] for part in response.json()["similar"]] == ["public/longer.step"]
