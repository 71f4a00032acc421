"""The weight with which each occurrence matches each clause of a query."""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from partseek_core.text.synonyms import Phrase, Synonyms, iter_phrase_ranges
from partseek_core.text.terms import PART_NUMBER_PREFIX
from partseek_query.catalogue.words.clauses import Clause, WordQuery, list_phrase_clauses
from partseek_query.catalogue.words.inverted_index import InvertedIndex

# The factors of a posting's weight, in sixteenths. A whole word in any field outweighs a prefix in any field.
_WHOLE = 16
_EQUIVALENT = 14
_REVERSED = 14
_TARGET = 13
_PREFIX = 7
_INFIX = 4
_MIN_PREFIX_LENGTH = 3
_MIN_INFIX_LENGTH = 5  # finds "ballbearing" for "bearing", but not "piping" for "pin"

type Weights = np.ndarray  # (occurrences,) uint8, 0 where an occurrence does not match


class ClauseScorer:
    """Scores the clauses of one query for all occurrences, including hidden ones. Each row is scored on its own."""

    def __init__(self, index: InvertedIndex, synonyms: Synonyms) -> None:
        self._index = index
        self._synonyms = synonyms
        self._weights_by_terms: dict[tuple[range, ...], Weights] = {}

    def score_clauses(self, query: WordQuery) -> list[Weights]:
        """Return the weights for each clause of `query`. A synonym of several tokens matches all their clauses."""
        synonym_spans = list(self._score_synonyms(tuple(token.text for token in query.tokens)))
        clause_weights = []
        for clause in query.clauses:
            weights = self.score_terms(clause.terms).copy()
            for term_ids, factor in self._iter_weak_terms(clause):
                self._merge_postings(weights, term_ids, factor)
            for start, stop, synonym_weights in synonym_spans:
                if start <= clause.start and clause.stop <= stop:
                    np.maximum(weights, synonym_weights, out=weights)
            if clause.excluded_terms:
                weights[self.score_terms(clause.excluded_terms) > 0] = 0
            clause_weights.append(weights)
        return clause_weights

    def score_terms(self, terms: Iterable[str]) -> Weights:
        """Return the greatest weight of any of `terms`. The result must not be modified."""
        return self._score_term_ids(self._find_terms(terms))

    def score_part_number_fragment(self, fragment: str) -> Weights:
        """Return the weights of the part numbers that start with `fragment`, and lower ones if they only contain it."""
        weights = np.zeros(self._index.occurrence_count, np.uint8)
        self._merge_postings(weights, self._index.find_prefix(PART_NUMBER_PREFIX + fragment), _PREFIX)
        term_ids = self._index.find_prefix(PART_NUMBER_PREFIX)
        # Numbering schemes often have a fixed length, so a whole number that does not exist needs no scan.
        if self._index.compute_max_term_bytes(term_ids) > len((PART_NUMBER_PREFIX + fragment).encode()):
            postings = self._index.select_postings(term_ids, fragment)
            np.maximum.at(weights, postings.keys, _scale_weights(postings.weights, _INFIX))
        return weights

    def _find_terms(self, terms: Iterable[str]) -> tuple[range, ...]:
        return tuple(filter(None, map(self._index.find_term, terms)))

    def _score_term_ids(self, ranges: tuple[range, ...]) -> Weights:
        if ranges not in self._weights_by_terms:
            weights = self._weights_by_terms[ranges] = np.zeros(self._index.occurrence_count, np.uint8)
            for term_ids in ranges:
                self._merge_postings(weights, term_ids, _WHOLE)
        return self._weights_by_terms[ranges]

    def _iter_weak_terms(self, clause: Clause) -> Iterator[tuple[range, int]]:
        yield from ((term_ids, _REVERSED) for term_ids in self._find_terms(clause.reversed_terms))
        if len(clause.word) >= _MIN_PREFIX_LENGTH:
            yield self._index.find_prefix(clause.word)[len(self._index.find_term(clause.word)) :], _PREFIX
        if len(clause.word) >= _MIN_INFIX_LENGTH:
            yield from ((term_ids, _INFIX) for term_ids in self._index.find_infix(clause.word))

    def _score_synonyms(self, tokens: Phrase) -> Iterator[tuple[int, int, Weights]]:
        """Yield each range of `tokens` whose synonyms occur in the index, with their greatest weight."""
        for start, stop in iter_phrase_ranges(len(tokens)):
            for factor, phrases in (
                (_EQUIVALENT, self._synonyms.list_equivalents(tokens[start:stop])),
                (_TARGET, self._synonyms.list_targets(tokens[start:stop])),
            ):
                if phrase_weights := list(self._score_phrases(phrases)):
                    yield start, stop, _scale_weights(reduce(np.maximum, phrase_weights), factor)

    def _score_phrases(self, phrases: Iterable[Phrase]) -> Iterator[Weights]:
        for phrase in phrases:
            clause_ranges = [self._find_terms(clause.terms) for clause in list_phrase_clauses(phrase)]
            if all(clause_ranges):
                yield reduce(np.minimum, map(self._score_term_ids, clause_ranges))

    def _merge_postings(self, weights: Weights, term_ids: range, factor: int) -> None:
        postings = self._index.get_postings(term_ids)
        np.maximum.at(weights, postings.keys, _scale_weights(postings.weights, factor))


def _scale_weights(weights: np.ndarray, factor: int) -> np.ndarray:
    return weights if factor == _WHOLE else (np.multiply(weights, factor, dtype=np.uint16) // _WHOLE).astype(np.uint8)
