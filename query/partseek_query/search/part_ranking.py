"""Retrieval and reranking of the candidates of all shards, until they fill a page of results."""

from dataclasses import dataclass
from typing import override

from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.records import RowSelection
from partseek_query.inputs.appearance_queries import AppearanceQuery
from partseek_query.inputs.drawing_query import DrawingQuery
from partseek_query.inputs.queries import PartQuery, QueryInput, SketchQuery
from partseek_query.options import MAX_TOP, SearchOptions
from partseek_query.ranking.method import EncodedQuery
from partseek_query.schemas import Result
from partseek_query.search.drawing_ranking import EVIDENCE_DEPTH, add_matched_dimensions, rerank_by_evidence
from partseek_query.search.near_duplicates import COLLAPSE_DEPTH
from partseek_query.search.result_builder import ResultBuilder
from partseek_query.search.shards import Candidates, ShardRequest
from partseek_query.search.size_ranking import rerank_by_size
from partseek_query.search.view import SnapshotView

_DEPTH_GROWTH_FACTOR = 4


def rank_parts(
    view: SnapshotView,
    query: QueryInput | AppearanceQuery,
    encoded_query: EncodedQuery,
    options: SearchOptions,
    filters: Filters,
    selection: RowSelection,
) -> list[Result]:
    """Return the page of results that `options` request, among the parts in `selection`."""
    ranker = (
        _DrawingRanker(view, query, options)
        if isinstance(query, DrawingQuery) and "drawing" in encoded_query.arrays
        else _MethodRanker(view, query, options)
    )
    stop = options.offset + options.top
    depth = max(COLLAPSE_DEPTH if options.fold else stop, ranker.min_depth)
    while True:
        request = ShardRequest(options.method, encoded_query, depth, options.exact, selection)
        candidates = view.shards.search(request)
        if candidates is None:
            return []
        reranked, preferred_ids = ranker.rerank_candidates(request, candidates)
        reranked = reranked.take_best(depth)
        builder = ResultBuilder(view, reranked, filters, preferred_ids)
        # A file appears only once, so the bodies of a few assemblies can leave too few results at this depth.
        can_go_deeper = len(reranked.scores) == depth and depth <= MAX_TOP
        if options.fold or builder.result_count >= stop or not can_go_deeper:
            return ranker.build_results(builder, stop)
        depth *= _DEPTH_GROWTH_FACTOR


@dataclass(frozen=True)
class _MethodRanker[Query: QueryInput | AppearanceQuery]:
    """Reranks with the method that `options` name, and then by the size of a query model."""

    view: SnapshotView
    query: Query
    options: SearchOptions

    @property
    def min_depth(self) -> int:
        return self.view.methods[self.options.method].min_candidate_count

    def rerank_candidates(self, request: ShardRequest, candidates: Candidates) -> tuple[Candidates, set[bytes]]:
        """Return the new scores, and the IDs of the parts that should represent their near-duplicates."""
        method = self.view.methods[request.method]
        scores = method.refine_scores(request.query, candidates.scores, candidates.appearance)
        refined = candidates.take_best(len(scores))._replace(scores=scores).take_best(request.depth)
        reranked = refined._replace(scores=method.rerank(refined.scores, refined.synthetic))
        if isinstance(self.query, PartQuery) and method.prefers_same_size and not self.options.ignore_size:
            return rerank_by_size(self.view, self.query, reranked, method.min_candidate_count)
        return reranked, set()

    def build_results(self, builder: ResultBuilder, stop: int) -> list[Result]:
        skew_degrees = self.query.skew_degrees if isinstance(self.query, SketchQuery) else []
        return builder.build_results(self.options.offset, stop, skew_degrees, collapse=self.options.fold)


class _DrawingRanker(_MethodRanker[DrawingQuery]):
    """Reranks by the evidence of a drawing's views and dimensions."""

    @property
    @override
    def min_depth(self) -> int:
        return EVIDENCE_DEPTH

    @override
    def rerank_candidates(self, request: ShardRequest, candidates: Candidates) -> tuple[Candidates, set[bytes]]:
        return rerank_by_evidence(self.view, self.query, request, candidates), set()

    @override
    def build_results(self, builder: ResultBuilder, stop: int) -> list[Result]:
        results = builder.build_results(self.options.offset, stop, (), self.query.views, collapse=self.options.fold)
        return [add_matched_dimensions(self.query, result) for result in results]
