"""The decisions about a query's words that depend on all partitions: corrections, ignored words and suggestions."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from partseek_core.text.synonyms import Synonyms
from partseek_core.text.terms import PART_NUMBER_PREFIX, create_part_number_term
from partseek_query.catalogue.filters import WordPlan
from partseek_query.catalogue.operations import register_message, register_operation
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.partitions import Partitions
from partseek_query.catalogue.word_ranking import WordSearch, select_allowed
from partseek_query.catalogue.words.clauses import Clause, list_ignorable_words, parse_query
from partseek_query.catalogue.words.designations import count_standards
from partseek_query.catalogue.words.scoring import ClauseScorer
from partseek_query.catalogue.words.spelling import (
    WordCounts,
    correct_word,
    count_completions,
    count_near_words,
    select_completions,
)

_MAX_SUGGESTIONS = 5
_MIN_COMPLETED_LENGTH = 2
# Four or more characters with a digit. A size or a standard is complete: "M8x3" is not a fragment of "M8x30".
_PART_NUMBER_FRAGMENT = re.compile(r"(?!.*\dx\d|(?:m|din|en|iso)\d)(?=.*\d).{4,}")

register_message(Clause)


@register_message
class PartialMatch(NamedTuple):
    """How well an occurrence matches a query of which words may be ignored. A greater tuple is a better match."""

    word_count: int
    score: int
    has_words: list[bool]  # from the last ignorable word to the first, so that the later words are kept


def plan_words(partitions: Partitions, synonyms: Synonyms, text: str) -> tuple[WordPlan, bool]:
    """Return how to evaluate `text`, and whether a visible occurrence then matches.

    If nothing matches `text` as it is, search inside part numbers, and then correct the words.
    """
    plan = WordPlan(text)
    if any(partitions.call(has_word_match, plan)):
        return plan, True
    fragment = create_part_number_term(text).removeprefix(PART_NUMBER_PREFIX)
    if _PART_NUMBER_FRAGMENT.fullmatch(fragment) and any(partitions.call(has_number_fragment, fragment)):
        return plan._replace(fragment=fragment), True
    corrected_text = _correct_spelling(partitions, synonyms, plan)
    if corrected_text == parse_query(text).text:
        return plan, False
    plan = WordPlan(corrected_text, is_corrected=True)
    return plan, any(partitions.call(has_word_match, plan))


def ignore_words(partitions: Partitions, synonyms: Synonyms, plan: WordPlan) -> WordPlan:
    """Return `plan` without the fewest words that leave a result, or unchanged if that is over half of them.

    The attributes of a designation do not count towards that half.
    """
    query = parse_query(plan.text)
    words = list_ignorable_words(query, synonyms)
    best = max(filter(None, partitions.call(find_partial_match, plan)), default=None) if words else None
    if best is None:
        return plan
    ignored_words = tuple(word for word, is_kept in zip(words, reversed(best.has_words), strict=True) if not is_kept)
    ignored = {clause for word in ignored_words for clause in words[word]}
    plain_words = {clause for clause in query.required_clauses if clause.word and not clause.attribute}
    if 2 * len(ignored & plain_words) > len(plain_words) + count_standards(query.text):
        return plan
    return plan._replace(ignored_words=ignored_words)


def list_suggestions(partitions: Partitions, search: WordSearch) -> list[str]:
    """Return the queries that complete the last token, and match the most occurrences that `search` allows."""
    query = parse_query(search.plan.text)
    last_clauses = [clause for clause in query.required_clauses if clause.stop == len(query.tokens)]
    if not last_clauses or len(last_clauses[0].terms[0]) < _MIN_COMPLETED_LENGTH:
        return []
    others = [clause for clause in query.required_clauses if clause not in last_clauses]
    prefix = last_clauses[0].terms[0]
    text = query.text[: query.tokens[-1].stop]
    suggestions = []
    for term in select_completions(partitions.call(count_longer_terms, search, others, prefix), _MAX_SUGGESTIONS + 1):
        suggestion = text + term.removeprefix(prefix)
        # A plural finds nothing new, and an ending may be parsed differently, as after "2.50".
        parsed = parse_query(suggestion)
        is_reachable = any(clause.terms[0] == term for clause in parsed.clauses if clause.stop == len(parsed.tokens))
        if is_reachable and term not in last_clauses[0].terms:
            suggestions.append(suggestion)
    return suggestions[:_MAX_SUGGESTIONS]


def _correct_spelling(partitions: Partitions, synonyms: Synonyms, plan: WordPlan) -> str:
    """Return the query with a correction of each word that matches nothing visible and is in no synonym rule."""
    query = parse_query(plan.text)
    clauses = [
        clause
        for clause in query.required_clauses
        if clause.word and clause.word not in synonyms.words and not clause.attribute
    ]
    is_matched = np.any(partitions.call(find_matched_clauses, plan, clauses), axis=0)
    unknown = [clause for clause, matches in zip(clauses, is_matched, strict=True) if not matches]
    partition_counts = partitions.call(count_corrections, plan, unknown) if unknown else []
    text = query.text
    for index, clause in reversed(list(enumerate(unknown))):
        token = query.tokens[clause.start]
        if (word := correct_word(clause.word, [counts[index] for counts in partition_counts])) != clause.word:
            text = text[: token.start] + word + text[token.stop :]
    return text


@register_operation
def has_word_match(partition: ScopedPartition, plan: WordPlan) -> bool:
    """Return whether a visible occurrence matches `plan`."""
    return bool((partition.match_words(plan).mask & partition.table.is_own).any())


@register_operation
def has_number_fragment(partition: ScopedPartition, fragment: str) -> bool:
    """Return whether the part number of a visible occurrence contains `fragment`."""
    scorer = ClauseScorer(partition.table.text_index, partition.snapshot.synonyms)
    return bool(scorer.score_part_number_fragment(fragment)[partition.scoped.is_counted].any())


@register_operation
def find_matched_clauses(partition: ScopedPartition, plan: WordPlan, clauses: list[Clause]) -> list[bool]:
    """Return for each of the `clauses` of `plan` whether a visible occurrence matches it."""
    match = partition.match_words(plan)
    return [bool((match.match_all([clause]) & partition.table.is_own).any()) for clause in clauses]


@register_operation
def count_corrections(partition: ScopedPartition, plan: WordPlan, unknown: list[Clause]) -> list[dict[str, WordCounts]]:
    """Return `count_near_words` for the word of each of the clauses `unknown`."""
    match, mask = partition.match_words(plan), partition.scoped.is_counted
    has_other_words = mask & match.match_all(clause for clause in match.query.required_clauses if clause not in unknown)
    return [count_near_words(partition.table.text_index, clause.word, mask, has_other_words) for clause in unknown]


@register_operation
def find_partial_match(partition: ScopedPartition, plan: WordPlan) -> PartialMatch | None:
    """Return the best match among the visible occurrences that match every clause that cannot be ignored."""
    match = partition.match_words(plan)
    words = list_ignorable_words(match.query, partition.snapshot.synonyms)
    ignorable = {clause for clauses in words.values() for clause in clauses}
    mask = match.match_all(clause for clause in match.query.required_clauses if clause not in ignorable)
    mask &= partition.table.is_own
    if not mask.any():
        return None
    word_masks = [match.match_all(clauses) for clauses in words.values()]
    counts = sum(word_masks, np.zeros(len(mask), np.uint8))
    keys = np.flatnonzero(mask & (counts == (counts * mask).max()))
    scores, _ = match.compute_scores(keys)
    is_matched = np.array([word_mask[keys[scores == scores.max()]] for word_mask in word_masks])
    has_words = is_matched[::-1, np.lexsort(is_matched)[-1]].tolist()
    return PartialMatch(sum(has_words), int(scores.max()), has_words)


@register_operation
def count_longer_terms(partition: ScopedPartition, search: WordSearch, clauses: list[Clause], prefix: str) -> pa.Table:
    """Return `count_completions` for the occurrences that `search` allows and that match `clauses`."""
    mask = select_allowed(partition, search) & partition.match_words(search.plan).match_all(clauses)
    return count_completions(partition.table.text_index, prefix, mask & partition.table.is_own)
