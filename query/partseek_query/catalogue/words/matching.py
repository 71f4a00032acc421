"""The visible occurrences of a partition that match a query's words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from partseek_core.text.segments import MAX_WEIGHT
from partseek_core.text.synonyms import Synonyms
from partseek_core.text.terms import create_part_number_term
from partseek_query.catalogue.filters import WordPlan
from partseek_query.catalogue.words.clauses import Clause, WordQuery, list_ignorable_words, parse_query
from partseek_query.catalogue.words.inverted_index import InvertedIndex
from partseek_query.catalogue.words.scoring import ClauseScorer, Weights

_REQUIRED_FACTOR = 4  # the weight of a required clause, relative to that of an optional one


@dataclass(frozen=True)
class WordMatch:
    """The evaluation of `query` for the occurrences in `is_visible`. All arrays have shape (occurrences,)."""

    is_visible: np.ndarray
    query: WordQuery
    clause_weights: dict[Clause, Weights]
    part_number_weights: Weights  # for the whole query as a part number

    @cached_property
    def mask(self) -> np.ndarray:
        """The visible occurrences that match every required clause, or have the query as their part number."""
        if not self.query.tokens:
            return np.zeros_like(self.is_visible)
        required_clauses = (clause for clause in self.clause_weights if clause.is_required)
        return self.match_all(required_clauses) | (self.is_visible & (self.part_number_weights > 0))

    def compute_scores(self, keys: np.ndarray) -> tuple[np.ndarray, int]:
        """Return the integer scores of the occurrences `keys`, and the maximum that an exact part number exceeds."""
        totals = {is_required: np.zeros(len(self.is_visible), np.uint16) for is_required in (True, False)}
        for clause, weights in self.clause_weights.items():
            totals[clause.is_required] += weights
        limit = MAX_WEIGHT * sum(_REQUIRED_FACTOR if clause.is_required else 1 for clause in self.clause_weights)
        scores = totals[True][keys].astype(np.int32) * _REQUIRED_FACTOR + totals[False][keys]
        part_number_weights = self.part_number_weights[keys]
        exact_indices = np.flatnonzero(part_number_weights)
        scores[exact_indices] = limit + part_number_weights[exact_indices].astype(np.int32)
        return scores, limit

    def match_all(self, clauses: Iterable[Clause]) -> np.ndarray:
        """Return the mask of the visible occurrences that match all `clauses`."""
        weights = (self.clause_weights[clause] for clause in clauses)
        return reduce(np.minimum, weights, self.is_visible.view(np.uint8)) > 0


def match_words(index: InvertedIndex, synonyms: Synonyms, plan: WordPlan, is_visible: np.ndarray) -> WordMatch:
    """Evaluate `plan` for the occurrences in the mask `is_visible`."""
    scorer = ClauseScorer(index, synonyms)
    query = parse_query(plan.text)
    clause_weights = dict(zip(query.clauses, scorer.score_clauses(query), strict=True))
    if plan.fragment:
        fragment_weights = scorer.score_part_number_fragment(plan.fragment)
        clause_weights = {clause: np.maximum(weights, fragment_weights) for clause, weights in clause_weights.items()}
    if plan.ignored_words:
        words = list_ignorable_words(query, synonyms)
        ignored = {clause for word in plan.ignored_words for clause in words[word]}
        # An ignored attribute still raises the score, so that "A2-70" prefers a part that states "A2".
        clause_weights = {
            clause._replace(is_required=False) if clause in ignored else clause: weights
            for clause, weights in clause_weights.items()
            if clause.attribute or clause not in ignored
        }
    return WordMatch(is_visible, query, clause_weights, scorer.score_terms([create_part_number_term(plan.text)]))
