"""Naming of groups of parts by the phrases that are frequent in one group and rare in the others."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa

from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_core.text.tokens import find_tokens, normalise_characters, singularise_word, split_path

MEMBER_COLUMNS = ("path", "body", FIELD_PREFIX + "description")

type Phrase = tuple[str, ...]  # singular words in lower case

_MAX_PHRASE_WORDS = 5
_MAX_PHRASES_PER_NAME = 3
_MAX_TEXT_LENGTH = 120  # the remainder of a text is ignored
_MAX_WORD_LENGTH = 30
_MIN_WORD_LENGTH = 3  # a shorter word, as in "HE-B profile", counts only beside a longer one
_MAX_ACRONYM_LENGTH = 3
_DIRECTORY_WEIGHTS = (0.6, 0.3)  # of the parent directory and of its parent; a name has weight 1
_LENGTH_EXPONENT = 0.5  # a phrase of two words precedes either word unless it has a fifth fewer members
_COVERAGE_EXPONENT = 1.5
_SUFFICIENT_COVERAGE = 0.7  # phrases are added to a name until this fraction of the members has one
_MIN_COVERAGE = 0.3  # of a whole name
_MIN_PHRASE_COVERAGE = 0.1
_MIN_QUALIFIER_MARGIN = 0.3
_MODIFIER_WEIGHT = 0.8  # of a phrase that other words follow, since the noun usually comes last
_MAX_GROUP_FRACTION = 0.5  # a phrase that is typical of more groups, such as a company's prefix, names none
_MIN_GROUP_LIMIT = 3
# A phrase must be in most names of a group, or have this share of its occurrences there. A project's directory has not.
_TYPICAL_COVERAGE = 0.62
_MIN_SHARE = 0.15
_CACHED_TEXT_COUNT = 4096
_STOP_WORDS = frozenset(
    """and for the with without from of to in on und mit fur von de du la x mm cm inch dia
    part body solid component assembly asm assy model file item product shape mesh object feature import export
    copy new old final rev revision version default generic misc other untitled class type size serie metric
    compound clone fillet chamfer extrude revolve fusion mirror micro
    cad stl step stp iges obj sldprt library vault project released din iso en ansi asme jis bs gb""".split()  # noqa: SIM905
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_HEXADECIMAL_ID = re.compile(r"(?<![a-z0-9])(?=[a-f-]*\d)[0-9a-f][0-9a-f-]{7,}(?![a-z0-9])", re.IGNORECASE)


class Member(NamedTuple):
    """The texts of a file or body."""

    path: str
    body: str | None = None
    description: str | None = None


class _Occurrence(NamedTuple):
    weight: float
    spelling: str


type _Phrases = dict[Phrase, _Occurrence]


def list_members(rows: pa.Table) -> list[Member]:
    """Return the texts of the catalogue `rows`, which may lack the last of `MEMBER_COLUMNS`."""
    return [Member(*map(row.get, MEMBER_COLUMNS)) for row in rows.to_pylist()]


def name_groups(groups: Sequence[Sequence[Member]]) -> list[str | None]:
    """Return a name for each of `groups`, or None if its members have no distinctive words.

    Groups with the same name are distinguished by a further phrase if there is one, so the names may still repeat.
    """
    phrases_by_group = [[_extract_member_phrases(member) for member in group] for group in groups]
    coverages = [_measure_coverages(members, len(members)) for members in phrases_by_group]
    totals: defaultdict[Phrase, float] = defaultdict(float)
    for coverage in coverages:
        for phrase, fraction in coverage.items():
            totals[phrase] += fraction
    max_total = max(_MAX_GROUP_FRACTION * len(groups), _MIN_GROUP_LIMIT)
    base_names = []
    for members, coverage in zip(phrases_by_group, coverages, strict=True):
        rarities = {
            phrase: math.log(1 + len(groups) / max(totals[phrase], 1))
            for phrase, fraction in coverage.items()
            if totals[phrase] <= max_total and fraction >= min(_TYPICAL_COVERAGE, _MIN_SHARE * totals[phrase])
        }
        base_names.append(_compose_name(members, rarities))

    names = list(base_names)
    for index, name in enumerate(base_names):
        namesakes = [coverages[other] for other, text in enumerate(base_names) if text == name and other != index]
        if name and namesakes and (qualifier := _find_qualifier(coverages[index], namesakes, name)):
            names[index] = f"{name} ({_choose_spelling(phrases_by_group[index], qualifier)})"
    return names


def list_words(member: Member) -> dict[str, float]:
    """Return the words of `member` that a name may contain, each with a weight of up to 1."""
    return {phrase[0]: found.weight for phrase, found in _extract_member_phrases(member).items() if len(phrase) == 1}


def _compose_name(members: list[_Phrases], rarities: dict[Phrase, float]) -> str | None:
    """Join the best phrase of `members`, the best of those that lack it, and so on."""
    spellings: list[str] = []
    remaining = members
    max_remaining_count = (1 - _SUFFICIENT_COVERAGE) * len(members)
    is_small = len(members) <= _MAX_PHRASES_PER_NAME  # otherwise one member's phrase is no evidence
    min_coverage = 0 if is_small else max(_MIN_PHRASE_COVERAGE, 1 / len(members))
    while len(spellings) < _MAX_PHRASES_PER_NAME and len(remaining) > max_remaining_count:
        scores = {
            phrase: coverage**_COVERAGE_EXPONENT * len(phrase) ** _LENGTH_EXPONENT * rarities[phrase]
            for phrase, coverage in _measure_coverages(remaining, len(members)).items()
            if coverage > min_coverage and phrase in rarities
        }
        if not scores:
            break
        best = max(sorted(scores), key=scores.__getitem__)
        others = [member for member in remaining if best not in member]
        is_only_phrase = not spellings and len(others) <= max_remaining_count
        spellings.append((is_only_phrase and _list_kinds(members, best)) or _choose_spelling(remaining, best))
        remaining = others
    if len(remaining) > (1 - _MIN_COVERAGE) * len(members) or not spellings:
        return None
    return " / ".join([*spellings, *(["other"] if len(remaining) >= len(members) / 2 else [])])


def _list_kinds(members: list[_Phrases], noun: Phrase) -> str | None:
    """Return a name such as "ball / linear bearing", if a few longer phrases that end in `noun` cover `members`."""
    longest = Counter(
        max((phrase for phrase in member if phrase[-len(noun) :] == noun), key=len, default=noun) for member in members
    )
    kinds = sorted((phrase for phrase in longest if phrase != noun), key=lambda phrase: (-longest[phrase], phrase))
    kinds = [phrase for phrase in kinds[:_MAX_PHRASES_PER_NAME] if longest[phrase] > 1]
    if len(kinds) <= 1 or sum(longest[phrase] for phrase in kinds) < _SUFFICIENT_COVERAGE * len(members):
        return None
    modifiers = sorted(_choose_spelling(members, phrase).rsplit(" ", len(noun))[0] for phrase in kinds)
    return f"{' / '.join(modifiers)} {_choose_spelling(members, noun)}"


def _find_qualifier(coverage: dict[Phrase, float], others: list[dict[Phrase, float]], name: str) -> Phrase | None:
    """Return the phrase outside `name` whose `coverage` most exceeds that in the `others`, if it does so clearly."""
    name_words = set(name.lower().split())
    margins = {
        phrase: fraction - max(other.get(phrase, 0) for other in others)
        for phrase, fraction in coverage.items()
        if name_words.isdisjoint(phrase)
    }
    best = max(sorted(margins), key=margins.__getitem__, default=None)
    return best if best and margins[best] >= _MIN_QUALIFIER_MARGIN else None


def _measure_coverages(members: list[_Phrases], group_size: int) -> dict[Phrase, float]:
    coverages: dict[Phrase, float] = {}
    for member in members:
        for phrase, occurrence in member.items():
            coverages[phrase] = coverages.get(phrase, 0) + occurrence.weight / group_size
    return coverages


def _choose_spelling(members: list[_Phrases], phrase: Phrase) -> str:
    counts = Counter(member[phrase].spelling for member in members if phrase in member)
    return max(sorted(counts), key=counts.__getitem__)


def _extract_member_phrases(member: Member) -> _Phrases:
    directory, filename, _ = split_path(member.path)
    directories = list(zip(reversed(directory.split("/")), _DIRECTORY_WEIGHTS, strict=False))
    if member.body is None:
        texts = [(filename, 1.0), (member.description or "", 1.0), *directories]
    else:
        texts = [(member.body, 1.0), (filename, _DIRECTORY_WEIGHTS[-1])]
    phrases: _Phrases = {}
    for text, weight in reversed(texts):
        phrases |= _extract_phrases(_mask_numbers(text[:_MAX_TEXT_LENGTH]), weight)
    return phrases


@lru_cache(_CACHED_TEXT_COUNT)
def _mask_numbers(text: str) -> str:
    """Return the normalised `text` with "0" for each number and ID, so that all sizes of a part have one text."""
    return _NUMBER.sub("0", _HEXADECIMAL_ID.sub("0", normalise_characters(text)))


@lru_cache(_CACHED_TEXT_COUNT)
def _extract_phrases(text: str, weight: float) -> _Phrases:
    phrases = {}
    for words in _iter_word_runs(text):
        for stop in range(1, len(words) + 1):
            for start in range(max(stop - _MAX_PHRASE_WORDS, 0), stop):
                if len(words[stop - 1]) >= _MIN_WORD_LENGTH:
                    spelling = " ".join(words[start:stop])
                    phrases[tuple(spelling.lower().split())] = _Occurrence(
                        weight * (1 if stop == len(words) else _MODIFIER_WEIGHT), spelling
                    )
    return phrases


def _iter_word_runs(text: str) -> Iterator[list[str]]:
    """Yield the runs of singular words between numbers and stop words. Only acronyms keep their capitals."""
    words: list[str] = []
    for token in find_tokens(text):
        word = singularise_word(token.text)
        is_code = len(word) <= _MAX_ACRONYM_LENGTH and (
            text[token.start - 1 : token.start].isdigit() or text[token.stop : token.stop + 1].isdigit()
        )
        if token.is_number or is_code or word in _STOP_WORDS or len(word) > _MAX_WORD_LENGTH:
            yield words
            words = []
        else:
            is_acronym = len(word) <= _MAX_ACRONYM_LENGTH and text[token.start : token.stop].isupper()
            words.append(word.upper() if is_acronym and not text.isupper() else word)
    yield words
