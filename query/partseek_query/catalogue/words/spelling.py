"""Correction and completion of words. Both count only the occurrences in a mask, so they reveal no hidden word."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.text.synonyms import read_packaged_synonyms
from partseek_query.catalogue.words.inverted_index import InvertedIndex

_MIN_LENGTH_FOR_ONE_EDIT = 4
_MIN_LENGTH_FOR_TWO_EDITS = 8


type WordCounts = tuple[int, int]  # the occurrences that have a word and the query's other words; all that have it


def count_near_words(
    index: InvertedIndex, word: str, mask: np.ndarray, has_other_words: np.ndarray
) -> dict[str, WordCounts]:
    """Count the words near `word` in `mask` (occurrences,), and in its subset `has_other_words`.

    The first letter is never changed, which keeps "rotor" from "motor" and "internal" from "external".
    """
    counts = {}
    for other in _measure_near_words(word, index.list_terms(index.find_prefix(word[0]))):
        term_ids = index.find_term(other)
        joint_count, count = (int(index.count_occurrences(term_ids, rows).sum()) for rows in (has_other_words, mask))
        if count:
            counts[other] = joint_count, count
    return counts


def correct_word(word: str, partition_counts: Sequence[Mapping[str, WordCounts]]) -> str:
    """Return the nearest word in `partition_counts` or in the packaged synonyms, or `word` if none is near.

    Of equally near words, the most frequent beside the query's other words is preferred.
    """
    trade_words = {other for other in read_packaged_synonyms().words if other[0] == word[0]}
    candidates = []
    for other, distance in _measure_near_words(word, trade_words.union(*partition_counts)).items():
        joint_count, count = np.sum([counts.get(other, (0, 0)) for counts in partition_counts], axis=0)
        candidates.append((distance, -joint_count, -count, other))
    return min(candidates)[-1] if candidates else word


def count_completions(index: InvertedIndex, prefix: str, mask: np.ndarray) -> pa.Table:
    """Return each longer `term` with `prefix` that an occurrence in `mask` (occurrences,) has, with their `count`."""
    term_ids = index.find_prefix(prefix)[len(index.find_term(prefix)) :]
    counts = index.count_occurrences(term_ids, mask)
    matched = np.flatnonzero(counts)
    return pa.table({"term": index.take_terms(term_ids.start + matched), "count": counts[matched]})


def select_completions(tables: Sequence[pa.Table], max_count: int) -> list[str]:
    """Return the terms with the highest total in the results `tables` of `count_completions`."""
    merged = pa.concat_tables(tables)
    if not len(merged):
        return []
    terms = merged["term"].combine_chunks().dictionary_encode()
    totals = pa.table({"term": terms.dictionary, "count": np.bincount(terms.indices, merged["count"])})
    best = pc.select_k_unstable(totals, max_count, [("count", "descending"), ("term", "ascending")])
    return terms.dictionary.take(best).to_pylist()


def _measure_near_words(word: str, choices: Iterable[str]) -> dict[str, int]:
    """Return the edit distance of each of `choices` that is near enough to be a correction of `word`."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    max_distance = (len(word) >= _MIN_LENGTH_FOR_ONE_EDIT) + (len(word) >= _MIN_LENGTH_FOR_TWO_EDITS)
    if not max_distance:
        return {}
    matches = process.extract_iter(word, list(choices), scorer=OSA.distance, score_cutoff=max_distance)
    return {other: int(distance) for other, distance, _ in matches}
