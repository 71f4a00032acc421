"""The extension point for ranking methods."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from partseek_core.storage.columns import Row
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.catalogue.operations import register_message
from partseek_query.inputs.queries import QueryInput, QueryKind
from partseek_query.snapshot import Snapshot


@dataclass(frozen=True)
class QueryContext:
    """What a method may use, besides the query itself, to encode it."""

    snapshot: Snapshot
    catalogue: Catalogue
    selected_classes: Sequence[int] = ()  # the indices of the classes that the search is restricted to
    includes_mirror_images: bool = True
    is_lines_only: bool = False  # whether to leave out the deep encoder
    liked_parts: Sequence[Row] = ()  # relevance feedback, as the stored columns of each part
    unliked_parts: Sequence[Row] = ()


@register_message
@dataclass(frozen=True)
class EncodedQuery:
    """A query in the form that one method scores. It holds only arrays, so that it can be sent to partition servers.

    Only that method interprets it.
    """

    arrays: dict[str, np.ndarray]
    liked: list[np.ndarray] = field(default_factory=list)  # one array per part, all of one shape
    unliked: list[np.ndarray] = field(default_factory=list)


class RowScores(NamedTuple):
    """The result of scoring some rows of a shard."""

    scores: np.ndarray  # (rows,); higher is better
    # (rows, sketches): the index of the matching view, plus `VIEW_COUNT` times the orientation of the sketch. The last
    # dimension is 0 for a method that matches no single view.
    views: np.ndarray

    @classmethod
    def from_scores(cls, scores: np.ndarray) -> RowScores:
        """Return `scores` without matching views."""
        return cls(scores, np.empty((len(scores), 0), int))


class RankingMethod(ABC):
    """Ranks parts in four steps: `encode_query`, then `select_candidates` and `score` per shard, then `rerank`.

    The steps for a shard may run on a partition server, which does not have the encoders.
    """

    query_kinds: tuple[QueryKind, ...] = ("sketch", "mesh", "indexed_part")
    required_columns: tuple[str, ...] = ()  # the extractor columns that every shard must have
    required_models: tuple[str, ...] = ()
    index_extra: str | None = None  # the value of `partseek index --with` that adds them, if they are optional
    accepts_feedback: bool = False  # whether it uses the liked and unliked parts
    prefers_same_size: bool = False  # whether the size of a query model then reorders the best candidates
    # Whether the query gains "classes.N" for the shard N: the caller's class index of each row, or `NO_CLASS`.
    requires_row_classes: bool = False
    min_candidate_count: int = 100  # `rerank` receives at least this many candidates, if there are so many

    def is_available(self, snapshot: Snapshot) -> bool:
        """Return whether `snapshot` has the required models and columns."""
        has_models = all(name in snapshot.models for name in self.required_models)
        return has_models and all(name in shard.columns for shard in snapshot.shards for name in self.required_columns)

    @abstractmethod
    def encode_query(self, query: QueryInput, context: QueryContext) -> EncodedQuery:
        """Compute the features of `query` that the other steps need. It runs once per search."""

    def select_candidates(
        self, snapshot: Snapshot, query: EncodedQuery, shard: int, allowed: np.ndarray, depth: int
    ) -> np.ndarray:
        """Return the ascending rows to score: those in the mask `allowed` that may be among the best `depth`."""
        return np.flatnonzero(allowed)

    @abstractmethod
    def score(self, snapshot: Snapshot, query: EncodedQuery, shard: int, rows: np.ndarray) -> RowScores:
        """Score `rows` of one shard. A row's score must not depend on the other rows, or sharding would change it."""

    def refine_scores(self, query: EncodedQuery, scores: np.ndarray, appearance_vectors: np.ndarray) -> np.ndarray:
        """Return new values for the descending `scores` of all shards, before `rerank`.

        Trailing candidates for which it returns no score are not results.
        """
        return scores

    def rerank(self, scores: np.ndarray, synthetic_views: np.ndarray) -> np.ndarray:
        """Return the final scores of the best candidates of all shards.

        `scores` (candidates,) are in descending order. `synthetic_views` has shape (candidates, views, 160).
        """
        return scores
