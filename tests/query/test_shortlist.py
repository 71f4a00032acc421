"""Shortlists on a shard of random embeddings, in clusters that are each other's true neighbours."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.learning.annoy_index import ANNOY_FILENAME, NeighbourIndex, build_annoy_index
from partseek_core.learning.prototypes import fit_prototypes
from partseek_core.utils.vectors import quantise_vectors
from partseek_query.ranking.method import EncodedQuery
from partseek_query.ranking.shortlist import ShortlistParameters, take_best_rows
from partseek_query.ranking.view_matching import ViewMatching, ViewMatchingParameters

CLUSTER_COUNT = 60
CLUSTER_SIZE = 50
ROWS = np.arange(CLUSTER_COUNT * CLUSTER_SIZE)
DEPTH = 100
PARAMETERS = ShortlistParameters(min_rows_per_shard=0, min_total_rows=0)


@pytest.fixture(scope="module")
def cluster_views():
    return np.tile(np.random.default_rng(0).normal(size=(CLUSTER_COUNT, 2, 160)), (1, 21, 1))


@pytest.fixture(scope="module")
def snapshot(cluster_views, tmp_path_factory):
    """One shard of a snapshot so large that the shard's shortlist has the minimum length."""
    noise = np.random.default_rng(1).normal(0, 0.5, (len(ROWS), 42, 160))
    embeddings = quantise_vectors(np.repeat(cluster_views, CLUSTER_SIZE, axis=0) + noise)
    annoy_path = tmp_path_factory.mktemp("candidate_index") / ANNOY_FILENAME
    build_annoy_index(embeddings, annoy_path)
    shard = SimpleNamespace(
        candidate_index=fit_prototypes(lambda: [embeddings], len(ROWS)),
        neighbours=NeighbourIndex(annoy_path),
        row_count=len(ROWS),
        columns={
            "codes": embeddings,
            "upright": np.zeros((len(ROWS), 42), np.uint8),
            "synthetic": embeddings[:, :8].copy(),
        },
    )
    return SimpleNamespace(shards=[shard], manifest=SimpleNamespace(parts=10**9))


def select_rows(snapshot, arrays, allowed, depth=DEPTH, **changes):
    method = ViewMatching(ViewMatchingParameters(shortlist=replace(PARAMETERS, **changes)))
    return method.select_candidates(snapshot, EncodedQuery(arrays), 0, allowed, depth)


@pytest.mark.parametrize(
    ("key", "use_annoy"), [("sketches", False), ("drawing", False), ("model", False), ("model", True)]
)
@given(cluster=st.integers(0, CLUSTER_COUNT - 1), allowed_step=st.sampled_from([1, 2, 10, 1000]))
def test_shortlist_is_short_and_has_the_nearest_allowed_rows(
    snapshot, cluster_views, key, use_annoy, cluster, allowed_step
):
    allowed = ROWS % allowed_step == 0
    is_neighbour = cluster == ROWS // CLUSTER_SIZE
    views = cluster_views[cluster] if key == "model" else cluster_views[cluster, :1]
    arrays = {key: quantise_vectors(views[:, None]), "weights": np.ones(1), "view_ids": np.zeros(1, int)}

    rows = select_rows(snapshot, arrays, allowed, use_annoy=use_annoy)

    assert allowed[rows].all()
    assert (np.diff(rows) > 0).all()
    assert len(rows) == min(2 * DEPTH, allowed.sum())
    assert is_neighbour[rows].sum() >= 0.95 * (is_neighbour & allowed).sum()


@given(st.sampled_from(ROWS.tolist()))
def test_shortlist_tells_apart_rows_that_share_their_prototypes(snapshot, row):
    sketch = quantise_vectors(snapshot.shards[0].columns["codes"][row, :1].astype(float))

    rows = select_rows(
        snapshot,
        {"sketches": sketch[None]},
        ROWS >= 0,
        depth=0,
        min_rows_per_shard=5,
        refinement_factor=40,
        views_per_row=42,
    )

    assert row in rows


def test_drawing_shortlist_has_the_rows_that_match_only_one_of_its_views(snapshot, cluster_views):
    arrays = {"drawing": quantise_vectors(cluster_views[:6, :1]), "weights": np.ones(6), "view_ids": np.arange(6)}

    rows = select_rows(snapshot, arrays, ROWS >= 0, depth=3 * CLUSTER_SIZE)

    assert rows.tolist() == list(range(6 * CLUSTER_SIZE))


@given(st.lists(st.sampled_from([-np.inf, 0.0, 1.0, 2.0]), min_size=1), st.integers(1, 20))
def test_best_rows_keep_their_order_and_earlier_rows_win_ties(scores, count):
    rows, count = 10 * np.arange(len(scores)), min(count, len(scores))

    expected_rows = np.sort(rows[np.argsort(-np.array(scores), kind="stable")[:count]])

    assert take_best_rows(rows, np.array(scores), count).tolist() == expected_rows.tolist()
