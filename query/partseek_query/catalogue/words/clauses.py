"""The parsing of a query's words into clauses, each of which an occurrence may match by several terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from partseek_core.text.synonyms import Synonyms, iter_phrase_ranges
from partseek_core.text.terms import PAIR_PREFIX, create_number_pair_term, iter_pairs, remove_coarse_pitches
from partseek_core.text.tokens import Token, find_tokens, normalise_characters, singularise_word, split_path
from partseek_query.catalogue.words.designations import find_attribute_spans

_STOP_WORDS = frozenset({"an", "and", "by", "for", "mm", "of", "rev", "revision", "the", "to", "with", "x"})
_PREPOSITIONS = frozenset({"for", "with"})  # the words after one qualify the part
_HAND_WORDS = frozenset({"left", "lh", "links"})  # a left-hand thread is another type of part
_STANDARD_PREFIXES = frozenset({"din", "en", "iso"})
_DESIGNATION_PREFIXES = _STANDARD_PREFIXES | {"m", "nema"}  # they form one designation with the next number
_FORM_LETTERS = frozenset("abcde")  # as in "DIN 125 A"
# The "hex" of "hex bolt" is the head's outline, and that of "hex socket" is a recess in a round head.
_HEXAGON_HEAD = re.compile(r"(?!.*socket).*\bhex(agon|agonal)? (head|bolt)")
_HEXAGON_SOCKET_TERMS = (f"{PAIR_PREFIX}hexsocket", f"{PAIR_PREFIX}hexagonsocket")
_MIN_INFLECTED_LENGTH = 3
_DIMENSION_SEPARATOR = re.compile(r" *(mm)? *(x|by) *l?", re.IGNORECASE)
_DIMENSION_START = re.compile(r"\d ?x ?$", re.IGNORECASE)
_SERIES_START = re.compile(r"[a-z]{2}$", re.IGNORECASE)
_CODE_SEPARATOR = re.compile(r"[-_.]")
_MAX_FRACTION_DIGITS = 2  # "1/4" is a fraction, and "2024/001" a path


class Clause(NamedTuple):
    """A condition on the tokens from `start` to `stop`. An optional one only raises the score."""

    start: int
    stop: int
    terms: tuple[str, ...]  # alternatives; the first is the query's own spelling
    is_required: bool
    reversed_terms: tuple[str, ...] = ()  # weaker alternatives: "40x20" for "20x40"
    excluded_terms: tuple[str, ...] = ()  # an occurrence with one of these does not match
    word: str = ""  # set if the token is a word outside any code, which may be completed, corrected or ignored
    is_form_letter: bool = False  # the variant of a standard, which names often omit, so it may be ignored
    attribute: str = ""  # the grade, material or coating that the tokens overlap, which may be ignored as a whole


class WordQuery(NamedTuple):
    """A normalised query, its tokens and their clauses."""

    text: str
    tokens: list[Token]
    clauses: list[Clause]

    @property
    def required_clauses(self) -> list[Clause]:
        """The clauses that every result must match, unless some are ignored."""
        return [clause for clause in self.clauses if clause.is_required]


def parse_query(text: str) -> WordQuery:
    """Return the clauses of the words and numbers in `text`."""
    text = remove_coarse_pitches(" ".join(normalise_characters(text).split()))
    _, _, suffix = split_path(text)
    tokens = find_tokens(f"{text.removesuffix(suffix)} {suffix[1:]}")
    texts = [token.text for token in tokens]
    pairs = {(first, second): (tokens[first], tokens[second]) for first, second, _ in iter_pairs(texts)}
    form_indices = {index for index in range(len(tokens)) if _is_form_letter(tokens, index)}
    bound_pairs = {
        indices
        for indices, pair in pairs.items()
        if _is_bound(text, *pair) and not _is_appendix(text, *pair) and form_indices.isdisjoint(indices)
    }
    code_indices = {index for indices, pair in pairs.items() if _is_code(text, *pair) for index in indices}
    attribute_spans = find_attribute_spans(text)
    clauses = []
    for clause in _create_clauses(texts, bound_pairs):
        first, last = tokens[clause.start], tokens[clause.stop - 1]
        if first is last and clause.start in form_indices:
            clause = clause._replace(word=first.text, is_form_letter=True)
        elif first is last and not first.is_number and len(first.text) > 1 and clause.start not in code_indices:
            clause = clause._replace(word=first.text)
        elif first.is_number and last.is_number and _DIMENSION_SEPARATOR.fullmatch(text, first.stop, last.start):
            is_thread = clause.start > 0 and texts[clause.start - 1] == "m"
            if not is_thread and first.text != last.text:
                clause = clause._replace(reversed_terms=(create_number_pair_term(last.text, first.text),))
        if first is last and first.text.startswith("hex") and _HEXAGON_HEAD.match(" ".join(texts)):
            clause = clause._replace(excluded_terms=_HEXAGON_SOCKET_TERMS)
        attributes = (text[start:stop] for start, stop in attribute_spans if start < last.stop and first.start < stop)
        clauses.append(clause._replace(attribute=next(attributes, "").casefold()))
    return WordQuery(text, tokens, clauses)


def find_part_type_indices(query: WordQuery, synonyms: Synonyms) -> set[int]:
    """Return the indices of the tokens that name the type of part, without which a result would be another type.

    They form a technical term such as "set screw" or "screw, set", or are the head noun, as in "ball valve for water".
    """
    texts = tuple(token.text for token in query.tokens)
    indices = {
        index
        for start, stop in iter_phrase_ranges(len(texts))
        if synonyms.is_technical_term(texts[start:stop]) or synonyms.is_technical_term(texts[start:stop][::-1])
        for index in range(start, stop)
    }
    indices |= {index for index, text in enumerate(texts) if text in _HAND_WORDS}
    words = [clause for clause in query.clauses if clause.word and not (clause.is_form_letter or clause.attribute)]
    phrase_stop = next((index for index, text in enumerate(texts) if text in _PREPOSITIONS), len(texts))
    head = next((clause for clause in reversed(words) if clause.start < phrase_stop), None)
    return indices | ({head.start} if head and singularise_word(head.word) in synonyms.words else set())


def list_ignorable_words(query: WordQuery, synonyms: Synonyms) -> dict[str, list[Clause]]:
    """Return the required clauses of each word or attribute that a search may ignore, in the order of the query.

    Other numbers and codes, and the words that name the type of part, are never ignored.
    """
    type_indices = find_part_type_indices(query, synonyms)
    words: dict[str, list[Clause]] = {}
    for clause in query.required_clauses:
        if clause.attribute or clause.is_form_letter or (clause.word and clause.start not in type_indices):
            words.setdefault(clause.attribute or clause.word, []).append(clause)
    return dict(sorted(words.items(), key=lambda item: item[1][0].start))


def list_phrase_clauses(phrase: Sequence[str]) -> list[Clause]:
    """Return the required clauses of a synonym. Its words may be in any order, unlike "o ring", "din 7" and "20x40"."""
    bound_pairs = {
        (first, second)
        for first, second, _ in iter_pairs(phrase)
        if (phrase[second][0].isdecimal() and (phrase[first][0].isdecimal() or phrase[first] in _DESIGNATION_PREFIXES))
        or any(len(token) == 1 and token.isalpha() and token != "x" for token in (phrase[first], phrase[second]))
    }
    return [clause for clause in _create_clauses(phrase, bound_pairs) if clause.is_required]


def _create_clauses(tokens: Sequence[str], bound_pairs: set[tuple[int, int]]) -> list[Clause]:
    """Return a clause for each pair, which is required if it is in `bound_pairs`, and one for each other token."""
    clauses = [
        Clause(first, second + 1, _list_pair_terms(term, tokens[second]), (first, second) in bound_pairs)
        for first, second, term in iter_pairs(tokens)
    ]
    bound_indices = {index for first, second in bound_pairs for index in range(first, second + 1)}
    has_only_stop_words = _STOP_WORDS.issuperset(tokens)
    for index, token in enumerate(tokens):
        if index not in bound_indices and (has_only_stop_words or token not in _STOP_WORDS):
            clauses.append(Clause(index, index + 1, _list_token_terms(tokens, index), is_required=True))
    return clauses


def _list_token_terms(tokens: Sequence[str], index: int) -> tuple[str, ...]:
    """A word also matches as two words, and as half of one: "pushbutton" and "push button" find each other."""
    token = tokens[index]
    if token[0].isdecimal():
        return (token,)
    forms = _list_inflections(token)
    compounds = [
        compound
        for start in range(max(index - 1, 0), min(index + 1, len(tokens) - 1))
        if (joined := tokens[start] + tokens[start + 1]).isalpha()
        for compound in _list_inflections(joined)
    ]
    return (*forms, *(PAIR_PREFIX + form for form in forms), *compounds)


def _list_pair_terms(term: str, second_token: str) -> tuple[str, ...]:
    terms = [term.removesuffix(second_token) + form for form in _list_inflections(second_token)[1:]]
    compounds = [word for pair in (term, *terms) if (word := pair.removeprefix(PAIR_PREFIX)).isalpha()]
    return (term, *terms, *compounds)


def _list_inflections(token: str) -> list[str]:
    """Return `token`, and its singular and plural if it is a word."""
    if len(token) < _MIN_INFLECTED_LENGTH or not token.isalpha():
        return [token]
    singular = singularise_word(token)
    plurals = (singular + "s", singular + "es", singular[:-1] + "ies")
    return list(dict.fromkeys([token, singular, *(form for form in plurals if singularise_word(form) == singular)]))


def _is_bound(text: str, first: Token, second: Token) -> bool:
    """Return whether two tokens of `text` must be adjacent in a part's text too, as in "M8", "8x30" and "12V"."""
    separator = text[first.stop : second.start]
    if first.is_number and second.is_number:
        is_fraction = separator == "/" and max(len(first.text), len(second.text)) <= _MAX_FRACTION_DIGITS
        return is_fraction or bool(_DIMENSION_SEPARATOR.fullmatch(separator) or _CODE_SEPARATOR.fullmatch(separator))
    if first.text in _DESIGNATION_PREFIXES and second.is_number:
        return True
    return not separator and all(
        token.is_number or (len(token.text) == 1 and token.text != "x") for token in (first, second)
    )


def _is_appendix(text: str, first: Token, second: Token) -> bool:
    """Return whether `second` is a grade or a series that names put elsewhere, as in "M6x25-8.8" and "HE200A"."""
    if second.is_number:
        return text[first.stop] == "-" and bool(_DIMENSION_START.search(text, 0, first.start))
    return first.is_number and bool(_SERIES_START.search(text, 0, first.start))


def _is_form_letter(tokens: Sequence[Token], index: int) -> bool:
    """Return whether the token at `index` is the letter of "DIN125A", and not that of a grade, as in "DIN 912 A2"."""
    letter = tokens[index]
    if (
        letter.text not in _FORM_LETTERS
        or index < 2
        or any(token.start == letter.stop and token.is_number for token in tokens)
    ):
        return False
    return tokens[index - 2].text in _STANDARD_PREFIXES and tokens[index - 1].is_number


def _is_code(text: str, first: Token, second: Token) -> bool:
    """Return whether a word and a number are written as one code, as in "608ZZ" or "ABC-123"."""
    is_joined = first.stop == second.start or _CODE_SEPARATOR.fullmatch(text, first.stop, second.start)
    return bool(is_joined) and first.is_number != second.is_number
