"""Comparison of drawings' views with models' views. The scores are stored, so that a run computes only new pairs."""

from collections.abc import Sequence
from itertools import batched
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.drawings.indexed_matching import convert_to_similarities, score_views
from partseek_core.features.encoders import get_packaged_encoders
from partseek_core.formats.indexed_pages import assign_slots, unpack_drawing_pages
from partseek_core.imaging.framing import generate_orientations
from partseek_core.learning.cosine_similarity import compute_cosines
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_core.storage.catalogue import read_table, write_table
from partseek_core.storage.column_files import read_rows
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, FeatureConfig, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.tables import take_by_key
from partseek_core.utils.vectors import quantise_vectors
from partseek_indexer.context import RunContext

STAGE_NAME = "link"
_SCORE_SCHEMA = pa.schema([("pair", pa.string()), ("score", pa.float32())])
_SECONDS_PER_DRAWING = 0.04  # on one core
_DRAWINGS_PER_TASK = 64


class ViewScores(NamedTuple):
    scores: np.ndarray  # (pairs,) from 0 to 1
    bundle: Bundle  # holds them for the next run


class _Address(NamedTuple):
    shard: int
    row: int


class _Comparison(NamedTuple):
    drawing: _Address
    models: list[_Address]


def compute_view_scores(
    context: RunContext,
    shards: list[Shard],
    features: FeatureConfig,
    drawings: pa.Table,
    models: pa.Table,
    stored: Bundle | None,
) -> ViewScores:
    """Score each row of `drawings` against the same row of `models`, unless the `stored` scores have that pair.

    Both are catalogue rows. The pairs of one drawing are consecutive.
    """
    keys = pc.binary_join_element_wise(drawings["part"], models["part"], features.line_revision, " ")
    known = read_table(context.store, stored) if stored else _SCORE_SCHEMA.empty_table()
    scores = take_by_key(known, keys, key_column="pair")["score"].to_numpy().copy()
    new_indices = np.flatnonzero(np.isnan(scores))
    if stored and not len(new_indices):
        return ViewScores(scores, stored)

    paths = drawings["path"].take(new_indices)
    groups = np.split(new_indices, np.flatnonzero(pc.not_equal(paths[1:], paths[:-1])) + 1)
    comparisons = [
        _Comparison(_get_address(drawings, group[0]), [_get_address(models, index) for index in group.tolist()])
        for group in groups
    ]
    tasks = [
        (context.store, shards, features, batch) for batch in batched(comparisons, _DRAWINGS_PER_TASK, strict=False)
    ]
    with context.start_stage(STAGE_NAME, _SECONDS_PER_DRAWING * len(comparisons)) as executor:
        scores[new_indices] = np.concatenate(executor.map(_compare_views, tasks))
    table = pa.table([keys, scores], schema=_SCORE_SCHEMA)
    directory = context.lease.allocate_name(BundleKind.ARTEFACT)
    return ViewScores(scores, write_table(context.store, directory, table, "view_scores.parquet"))


def _get_address(rows: pa.Table, index: int) -> _Address:
    return _Address(rows["shard"][index].as_py(), rows["row"][index].as_py())


def _compare_views(
    store: SnapshotRepository, shards: list[Shard], features: FeatureConfig, comparisons: Sequence[_Comparison]
) -> np.ndarray:
    """Return the scores of all `comparisons`, concatenated. This runs on a worker."""

    def read_value(address: _Address, name: str) -> Any:
        (chunk,) = read_rows(store, shards[address.shard].column_bundles, np.array([address.row]), [name])
        return chunk[name][0]

    scores = []
    for drawing, models in comparisons:
        slots = assign_slots(unpack_drawing_pages(read_value(drawing, "sheet_views")))
        cosines, weights = np.zeros((2, len(models), VIEW_COUNT))
        if len(slots.indices):
            embeddings = quantise_vectors(
                get_packaged_encoders(features).line.encode(generate_orientations(slots.images))
            )
            codes = np.array([read_value(model, "codes") for model in models])
            cosines[:, slots.indices] = compute_cosines(embeddings, codes, np.arange(len(codes))).max(axis=2).T
            weights[:, slots.indices] = slots.weights
        scores.append(score_views(convert_to_similarities(cosines), weights))
    return np.concatenate(scores)
