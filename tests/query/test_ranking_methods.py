"""The contract that every registered ranking method fulfils, and the extension point itself."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import partseek
from partseek_core.features import registry as extractor_registry
from partseek_query.distributed.wire import pack_message, unpack_message
from partseek_query.inputs import queries
from partseek_query.inputs.decoding import read_query
from partseek_query.options import QueryFile
from partseek_query.ranking.method import EncodedQuery, QueryContext, RankingMethod, RowScores
from partseek_query.ranking.registry import METHODS
from partseek_query.ranking.view_matching import ViewMatching, ViewMatchingParameters
from tests.support.helpers import FAMILIES, create_sketch_file, create_three_view_files, get_family
from tests.support.views import open_index, open_view

CHANCE_PRECISION = 1 / len(FAMILIES)
QUERY_KINDS = [(name, kind) for name, method in METHODS.items() for kind in method.query_kinds]


class LargestAreaFirst(RankingMethod):
    query_kinds = ("sketch",)
    required_columns = ("area",)

    def encode_query(self, query, context):
        return EncodedQuery({})

    def score(self, snapshot, query, shard, rows):
        return RowScores.from_scores(snapshot.shards[shard].columns["area"][rows])


@pytest.fixture(scope="module")
def view(store):
    return open_view(store)


@pytest.fixture(scope="module")
def three_view_files():
    return {family: create_three_view_files(family) for family in FAMILIES}


@pytest.fixture(scope="module", params=QUERY_KINDS, ids="-".join)
def encoded(request, view, vault):
    """A method, and its encoding of one kind of query."""
    name, kind = request.param
    if kind == "indexed_part":
        query = view.read_part_query(view.catalogue.find_occurrence("nut/nut-001.stl"))
    else:
        file = create_sketch_file("gear") if kind == "sketch" else ("a.stl", (vault / "nut/nut-001.stl").read_bytes())
        query = read_query(view.snapshot, [QueryFile(*file)])
    assert query.kind == kind
    method = METHODS[name]
    encoded_query = method.encode_query(query, QueryContext(view.snapshot, view.catalogue))
    if method.requires_row_classes:
        encoded_query.arrays["classes.0"] = view.snapshot.shards[0].model_outputs["classes"]["predicted"]
    return SimpleNamespace(method=method, query=encoded_query)


def compute_precision(results, family):
    return np.mean([get_family(result) == family for result in results[:5]])


def list_methods(query_kind):
    return [name for name, method in METHODS.items() if query_kind in method.query_kinds]


def search_by_kind(index, vault, query_kind, **options):
    """Search for a nut with a query of `query_kind`."""
    if query_kind == "indexed_part":
        return index.search(like="nut/nut-001.stl", **options)
    file = create_sketch_file("nut") if query_kind == "sketch" else vault / "nut/nut-001.stl"
    return index.search(file, **options)


def list_rows(view):
    return np.arange(view.snapshot.shards[0].row_count)


def test_score_is_finite_with_one_value_per_row(view, encoded):
    rows = list_rows(view)

    scores, views = encoded.method.score(view.snapshot, encoded.query, 0, rows)

    assert scores.shape == rows.shape
    assert np.isfinite(scores).all()
    assert views.ndim == 2
    assert len(views) == len(rows)


def test_score_is_independent_of_the_other_rows(view, encoded):
    rows = list_rows(view)

    all_scores = encoded.method.score(view.snapshot, encoded.query, 0, rows).scores
    subset_scores = encoded.method.score(view.snapshot, encoded.query, 0, rows[1::3].copy()).scores

    assert subset_scores == pytest.approx(all_scores[1::3], rel=1e-6)


def test_score_needs_only_the_declared_columns_and_models(view, encoded):
    method = encoded.method
    shard = view.snapshot.shards[0]
    reduced_shard = SimpleNamespace(
        columns={name: shard.columns[name] for name in method.required_columns},
        model_outputs={name: shard.model_outputs[name] for name in method.required_models},
    )
    reduced_snapshot = SimpleNamespace(manifest=view.snapshot.manifest, shards=[reduced_shard])

    actual = method.score(reduced_snapshot, encoded.query, 0, list_rows(view))

    np.testing.assert_equal(actual, method.score(view.snapshot, encoded.query, 0, list_rows(view)))


def test_encoded_query_scores_the_same_after_the_wire(view, encoded):
    query = unpack_message(pack_message(encoded.query))

    actual = encoded.method.score(view.snapshot, query, 0, list_rows(view))

    np.testing.assert_equal(actual, encoded.method.score(view.snapshot, encoded.query, 0, list_rows(view)))


def test_candidates_are_ascending_allowed_rows(view, encoded):
    allowed = list_rows(view) % 2 == 0

    rows = encoded.method.select_candidates(view.snapshot, encoded.query, 0, allowed, 100)

    assert rows.tolist() == np.flatnonzero(allowed).tolist()


@pytest.mark.parametrize("method", list_methods("sketch"))
def test_sketches_rank_better_than_chance(index, three_view_files, method):
    precisions = [
        compute_precision(index.search(files, method=method), family) for family, files in three_view_files.items()
    ]

    assert np.mean(precisions) > 2 * CHANCE_PRECISION


@pytest.mark.parametrize("method", list_methods("indexed_part"))
def test_indexed_parts_rank_better_than_chance(index, method):
    precisions = [
        compute_precision(index.search(like=f"{family}/{family}-001.stl", method=method), family) for family in FAMILIES
    ]

    assert np.mean(precisions) > 3 * CHANCE_PRECISION


@pytest.mark.parametrize("method", list_methods("mesh"))
def test_model_gives_the_requested_number_of_results(index, vault, method):
    assert len(index.search(vault / "nut/nut-001.stl", method=method)) == 10


@pytest.mark.parametrize("method", METHODS)
def test_short_result_list_is_a_prefix_of_the_full_ranking(index, vault, method):
    query_kind = METHODS[method].query_kinds[0]

    ranking = search_by_kind(index, vault, query_kind, method=method, top=1000)

    scores = [result.score for result in ranking]
    assert len(ranking) == 48
    assert scores == sorted(scores, reverse=True)
    assert search_by_kind(index, vault, query_kind, method=method, top=3) == ranking[:3]


@pytest.mark.parametrize("name", [name for name, method in METHODS.items() if method.index_extra])
def test_method_without_its_model_names_the_index_option(pdm, name):
    index = partseek.open(pdm / "store")

    assert name not in index.info().methods
    with pytest.raises(partseek.InputError, match=f"no {name} model; index again --with {METHODS[name].index_extra}"):
        index.search(like="left.stl", method=name)


@pytest.mark.parametrize(
    ("method", "expected"),
    [("default", ["view_embeddings", "measures"]), ("manifold", ["synthetic_views"]), ("bof", [])],
)
def test_mesh_query_runs_only_the_extractors_that_the_method_needs(index, vault, monkeypatch, method, expected):
    extractor_names = []

    def record_and_run(part, names):
        extractor_names.extend(names)
        return extractor_registry.run_extractors(part, names)

    monkeypatch.setattr(queries, "run_extractors", record_and_run)
    index.search(vault / "nut/nut-001.stl", method=method)

    assert extractor_names == expected


def test_new_method_needs_only_a_registry_entry(store):
    index = open_index(store, methods={**METHODS, "area": LargestAreaFirst()})

    areas = [result.area for result in index.search(create_sketch_file("nut"), method="area")]

    assert areas == sorted(areas, reverse=True)
    assert "area" in index.info().methods


def test_undeclared_query_kind_is_rejected(store):
    index = open_index(store, methods={"area": LargestAreaFirst()})

    with pytest.raises(partseek.InputError, match="accepts sketch queries, not indexed_part"):
        index.search(like="nut/nut-001.stl", method="area")


@pytest.mark.parametrize("change", [{"temperature": 1e-4}, {"perpendicular_weight": 0}, {"use_diffusion": False}])
def test_view_matching_uses_its_parameters(store, index, three_view_files, change):
    method = ViewMatching(replace(ViewMatchingParameters(), **change))
    files = three_view_files["bracket"]

    assert open_index(store, methods={"default": method}).search(files, top=48) != index.search(files, top=48)
