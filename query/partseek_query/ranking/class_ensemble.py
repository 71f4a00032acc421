"""The method of Hou and Ramani, which combines a shape distance with the probability of a part's class."""

from dataclasses import dataclass
from itertools import permutations
from typing import override

import numpy as np

from partseek_core.imaging.shape_descriptors import SHAPE_DESCRIPTOR_NAMES
from partseek_core.learning.kernels import ENSEMBLE_COLUMNS, compute_spread
from partseek_core.rendering.cameras import FACE_VIEWS
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.catalogue.probabilities import MIN_PROBABILITY, restrict_probabilities
from partseek_query.inputs.queries import QueryInput, SketchQuery
from partseek_query.ranking.method import EncodedQuery, QueryContext, RankingMethod, RowScores
from partseek_query.snapshot import Snapshot


@dataclass(frozen=True)
class ClassEnsemble(RankingMethod):
    """Scores a part by the weight of its class, divided by one plus its shape distance from the query."""

    # Without selected classes, every class but the most probable has its weight multiplied by this factor.
    other_class_factor: float = 0.01

    required_columns = SHAPE_DESCRIPTOR_NAMES
    required_models = ("classes",)
    requires_row_classes = True

    @override
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        probabilities = compute_class_probabilities(context.snapshot, context.catalogue, query) + MIN_PROBABILITY
        is_selected = np.isin(np.arange(len(probabilities)), context.selected_classes or probabilities.argmax())
        weights = probabilities * np.where(is_selected, 1, self.other_class_factor) / probabilities[is_selected].sum()
        support = context.snapshot.ensemble.support
        return EncodedQuery(
            {
                **query.shape_descriptors,
                "classes": np.append(weights, 0),  # the last weight is for `NO_CLASS`, which is -1
                "spreads": np.array([compute_spread(name, support[name]) for name in SHAPE_DESCRIPTOR_NAMES]),
            }
        )

    @override
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        arrays = query.arrays
        image_count = len(arrays[SHAPE_DESCRIPTOR_NAMES[0]])
        assignments = np.array(list(permutations(range(3), image_count)))  # of the images to a part's three axes
        distances = np.zeros((len(rows), len(assignments)))
        for name, spread in zip(SHAPE_DESCRIPTOR_NAMES, arrays["spreads"], strict=True):
            query_roots = np.sqrt(arrays[name].astype(np.float32))
            part_roots = np.sqrt(snapshot.shards[shard].columns[name][rows].astype(np.float32))
            squared_distances = ((part_roots[:, assignments] - query_roots) ** 2).sum(axis=(2, 3))
            distances += np.sqrt(squared_distances * 3 / (image_count * spread))
        class_weights = arrays["classes"][arrays[f"classes.{shard}"][rows]]
        views = FACE_VIEWS[assignments[distances.argmin(axis=1)], 0]
        return RowScores(class_weights / (1 + distances.min(axis=1)), views)


def compute_class_probabilities(snapshot: Snapshot, catalogue: Catalogue, query: QueryInput) -> np.ndarray:
    """Return the probability (classes,) that `query` belongs to each class. The classes of `catalogue` sum to 1."""
    if isinstance(query, SketchQuery):
        probabilities = snapshot.ensemble.classify_sketches(query.embeddings, query.shape_descriptors)
    else:
        features = {name: query.get_column(name)[None] for name in ENSEMBLE_COLUMNS}
        probabilities = snapshot.ensemble.classify_parts(features)[0]
    class_mask = np.isin(np.arange(len(probabilities)), list(catalogue.get_classes()))
    if not class_mask.any():
        return np.zeros_like(probabilities)
    return restrict_probabilities(probabilities, class_mask)
